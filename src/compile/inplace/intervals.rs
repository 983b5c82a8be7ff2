//! Finds the items whose ranges may meet a range, without a look at all the others.

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) struct Intervals<T> {
    /// By the bits in the range's length, its start, and the order in which they were added.
    items: BTreeMap<(u32, usize, usize), (usize, T)>,
    added: usize,
}

impl<T> Default for Intervals<T> {
    fn default() -> Self {
        Self { items: BTreeMap::new(), added: 0 }
    }
}

impl<T: Copy> Intervals<T> {
    pub(super) fn add(&mut self, range: Range<usize>, item: T) {
        self.items.insert((bits(&range), range.start, self.added), (range.end, item));
        self.added += 1;
    }

    /// In the order in which they were added.
    pub(super) fn meeting(&self, range: &Range<usize>) -> Vec<T> {
        let mut found = Vec::from_iter(self.keys_meeting(range));
        found.sort_unstable_by_key(|key| key.2);
        found.iter().map(|key| self.items[key].1).collect()
    }

    /// Removes those that meet the range and are not to be kept.
    pub(super) fn retain_within(&mut self, range: &Range<usize>, keep: impl Fn(T) -> bool) {
        let lost = Vec::from_iter(self.keys_meeting(range).filter(|key| !keep(self.items[key].1)));
        lost.iter().for_each(|key| _ = self.items.remove(key));
    }

    fn keys_meeting(&self, range: &Range<usize>) -> impl Iterator<Item = (u32, usize, usize)> {
        let class_from = |least| self.items.range((least, 0, 0)..).next().map(|(key, _)| key.0);
        let classes = std::iter::successors(class_from(0), move |class| class_from(class + 1));
        let near = classes.flat_map(|class| {
            let earliest = range.start.saturating_sub(1 << class);
            self.items.range((class, earliest, 0)..(class, range.end, 0))
        });
        near.filter(|(_, (end, _))| *end > range.start).map(|(key, _)| *key)
    }
}

fn bits(range: &Range<usize>) -> u32 {
    usize::BITS - range.len().leading_zeros()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tensor::Rng;

    #[test]
    fn it_finds_what_a_scan_finds() {
        let mut rng = Rng::new(1);
        let mut draw = || {
            let (start, longest) = (rng.below(200), *rng.pick(&[1, 4, 100]));
            start..start + 1 + rng.below(longest)
        };
        let (ranges, mut intervals) =
            (Vec::from_iter((0..80).map(|_| draw())), Intervals::default());
        ranges.iter().enumerate().for_each(|(i, range)| intervals.add(range.clone(), i));
        for asked in (0..200).map(|_| draw()) {
            let meets = |&i: &usize| ranges[i].start < asked.end && asked.start < ranges[i].end;
            assert_eq!(intervals.meeting(&asked), Vec::from_iter((0..80).filter(meets)));
        }
    }
}
