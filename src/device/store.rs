//! One tile's bytes.
//!
//! It behaves as a plain array, for good plans and bad ones. But poisoning a large range, or copying
//! a host tensor into it, is put off until something touches those addresses. Most such ranges are
//! overwritten whole or only read, and then the fill is never done.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::tensor::{Bytes, Tensor};

/// Huge as any float or integer, and not a bool. All ones would be NaN, which a case may expect.
const POISON: u8 = 0x7b;

/// Less than this is filled at once. Unit tests lower it, so that their small graphs defer too.
const BLOCK: usize = if cfg!(test) { 16 } else { 32 << 10 };

/// Some bytes of a host tensor, from an offset on.
#[derive(Clone)]
pub(super) struct Loan {
    pub(super) tensor: Tensor,
    pub(super) offset: usize,
}

impl Loan {
    pub(super) fn bytes(&self, len: usize) -> &[u8] {
        &self.tensor.as_bytes()[self.offset..][..len]
    }

    fn skipping(&self, bytes: usize) -> Self {
        Self { tensor: self.tensor.clone(), offset: self.offset + bytes }
    }
}

/// A fill that is owed to the bytes from its key up to `end`.
struct Owed {
    end: usize,
    /// `None` for poison.
    loan: Option<Loan>,
}

pub(super) struct Store {
    bytes: Bytes,
    owed: BTreeMap<usize, Owed>,
}

impl Store {
    /// All poison. `None` if the host has no room.
    pub(super) fn new(len: usize) -> Option<Self> {
        let mut store = Self { bytes: Bytes::try_zeroed(len)?, owed: BTreeMap::new() };
        store.poison(0..len);
        Some(store)
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn poison(&mut self, range: Range<usize>) {
        if range.len() < BLOCK {
            return self.overwrite(range).fill(POISON);
        }
        self.forgive(range.clone());
        self.owed.insert(range.start, Owed { end: range.end, loan: None });
    }

    /// Makes the range hold a host tensor's bytes from `offset` on.
    pub(super) fn copy_in(&mut self, range: Range<usize>, tensor: &Tensor, offset: usize) {
        let source = &tensor.as_bytes()[offset..][..range.len()];
        if range.len() < BLOCK {
            return self.overwrite(range).copy_from_slice(source);
        }
        self.forgive(range.clone());
        // A tensor that is gathered from several tiles becomes one loan again.
        if let Some((&start, Owed { end, loan: Some(earlier) })) =
            self.owed.range_mut(..range.start).next_back()
            && *end == range.start
            && std::ptr::eq(earlier.bytes(*end - start).as_ptr_range().end, source.as_ptr())
            && std::ptr::eq(earlier.tensor.as_bytes(), tensor.as_bytes())
        {
            *end = range.end;
            return;
        }
        let loan = Some(Loan { tensor: tensor.clone(), offset });
        self.owed.insert(range.start, Owed { end: range.end, loan });
    }

    /// The host's bytes, if they still stand for the whole range.
    #[inline]
    pub(super) fn loan(&self, range: &Range<usize>) -> Option<Loan> {
        if self.owed.is_empty() {
            return None;
        }
        let (start, owed) = self.owed.range(..=range.start).next_back()?;
        Some(owed.loan.as_ref().filter(|_| range.end <= owed.end)?.skipping(range.start - start))
    }

    /// The range, with what it holds.
    #[inline]
    pub(super) fn settled(&mut self, range: Range<usize>) -> &mut [u8] {
        if !self.owed.is_empty() {
            self.settle(&range);
        }
        &mut self.bytes[range]
    }

    /// The range, for a caller that will write every byte of it.
    #[inline]
    pub(super) fn overwrite(&mut self, range: Range<usize>) -> &mut [u8] {
        if range.len() >= BLOCK {
            self.forgive(range.clone());
            return &mut self.bytes[range];
        }
        self.settled(range)
    }

    /// Every byte. Only those of ranges that were just settled or written mean anything.
    pub(super) fn raw(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// Pays whole blocks, so that many small writes do not cut a debt into as many parts.
    fn settle(&mut self, range: &Range<usize>) {
        let blocks = range.start / BLOCK * BLOCK..range.end.next_multiple_of(BLOCK);
        while let Some((due, loan)) = self.take_one(range, &blocks) {
            match loan {
                Some(loan) => self.bytes[due.clone()].copy_from_slice(loan.bytes(due.len())),
                None => self.bytes[due].fill(POISON),
            }
        }
    }

    fn forgive(&mut self, range: Range<usize>) {
        while self.take_one(&range, &range).is_some() {}
    }

    /// Finds a debt that overlaps `range`, and removes the part of it that lies in `around`.
    fn take_one(
        &mut self,
        range: &Range<usize>,
        around: &Range<usize>,
    ) -> Option<(Range<usize>, Option<Loan>)> {
        let last = self.owed.range(..range.end).next_back();
        let (&start, _) = last.filter(|(_, owed)| owed.end > range.start && !range.is_empty())?;
        let Owed { end, loan } = self.owed.remove(&start)?;
        let taken = start.max(around.start)..end.min(around.end);
        let from = |address: usize| loan.as_ref().map(|loan| loan.skipping(address - start));
        for left in [start..taken.start, taken.end..end] {
            if !left.is_empty() {
                self.owed.insert(left.start, Owed { end: left.end, loan: from(left.start) });
            }
        }
        Some((taken.clone(), from(taken.start)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tensor::{DType, unit_draw};

    #[test]
    fn it_behaves_as_a_plain_array() {
        const LEN: usize = 12 * BLOCK;
        let hosts = [1, 3].map(|step| Tensor::from_bits(DType::U8, [LEN], |i| (i * step) as u64));
        let mut loans = 0;
        for seed in 0..200 {
            let mut draws = (0..).map(|index| unit_draw(seed, index));
            let mut below = |bound: usize| (draws.next().unwrap() * bound as f64) as usize;
            let (mut store, mut plain) = (Store::new(LEN).unwrap(), vec![POISON; LEN]);
            for turn in 0..60 {
                // Starts and lengths on a grid make ranges that touch.
                let start = below(LEN / 8) * 8;
                let range = start..LEN.min(start + [8, 24, 32, below(LEN)][below(4)]);
                match below(6) {
                    0 => {
                        store.poison(range.clone());
                        plain[range].fill(POISON);
                    }
                    1 | 2 => {
                        let (host, offset) = (&hosts[below(2)], [start, 0][below(2)]);
                        store.copy_in(range.clone(), host, offset);
                        let len = range.len();
                        plain[range].copy_from_slice(&host.as_bytes()[offset..][..len]);
                    }
                    3 => {
                        store.overwrite(range.clone()).fill(turn);
                        plain[range].fill(turn);
                    }
                    4 => assert_eq!(store.settled(range.clone()), &plain[range], "seed {seed}"),
                    _ => {
                        if let Some(loan) = store.loan(&range) {
                            loans += 1;
                            assert_eq!(loan.bytes(range.len()), &plain[range], "seed {seed}");
                        }
                    }
                }
            }
            assert_eq!(store.settled(0..LEN), plain, "seed {seed}");
        }
        assert!(loans > 50, "only {loans} loans were read");
    }
}
