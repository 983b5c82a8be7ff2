//! Gathers the mistakes of one case that do not follow from one another.

use super::read::Read;
use crate::yaml::Error;

/// More would not be read, and each costs a search for a near name.
const MOST: usize = 10;

#[derive(Default)]
pub(super) struct Mistakes(Vec<Error>);

impl Mistakes {
    /// The value, or else `None` with the mistake noted.
    pub(super) fn keep<T>(&mut self, read: Read<T>) -> Option<T> {
        read.map_err(|error| self.add(error)).ok()
    }

    pub(super) fn add(&mut self, mut error: Error) {
        let others = std::mem::take(&mut error.others);
        for error in std::iter::once(error).chain(others) {
            // An alias brings one mistake to several places of a case.
            if !self.is_full() && self.0.iter().all(|known| known.place != error.place) {
                self.0.push(error);
            }
        }
    }

    /// The values that could be read.
    pub(super) fn keep_each<T>(&mut self, reads: impl IntoIterator<Item = Read<T>>) -> Vec<T> {
        let mut values = Vec::new();
        for read in reads {
            values.extend(self.keep(read));
            if self.is_full() {
                break;
            }
        }
        values
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= MOST
    }

    /// The value if there was no mistake; or else the first, which carries the others.
    pub(super) fn or<T>(self, value: T) -> Read<T> {
        let mut errors = self.0.into_iter();
        match errors.next() {
            Some(first) => Err(Error { others: errors.collect(), ..first }),
            None => Ok(value),
        }
    }
}

/// As `collect`, but goes on past a mistake.
pub(super) fn all<T>(reads: impl IntoIterator<Item = Read<T>>) -> Read<Vec<T>> {
    let mut mistakes = Mistakes::default();
    let values = mistakes.keep_each(reads);
    mistakes.or(values)
}

/// Both values, or the mistakes of both.
pub(super) fn both<A, B>(a: Read<A>, b: Read<B>) -> Read<(A, B)> {
    let mut mistakes = Mistakes::default();
    let values = mistakes.keep(a).zip(mistakes.keep(b));
    mistakes.or(values).map(|values| values.expect("a value or a mistake"))
}
