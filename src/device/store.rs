//! One tile's bytes.
//!
//! It behaves as a plain array, for good plans and bad ones. But poisoning a large range, or copying
//! a host tensor into it, is put off until something touches those addresses. Most such ranges are
//! overwritten whole or only read, and then the fill is never done.

use std::ops::Range;

use crate::tensor::{Bytes, Tensor};

/// Huge as any float or integer, and not a bool. All ones would be NaN, which a case may expect.
const POISON: u8 = 0x7b;

/// Less than this is filled at once. Unit tests lower it, so that their small graphs defer too.
const BLOCK: usize = if cfg!(test) { 16 } else { 32 << 10 };

/// Some bytes of a host tensor, from an offset on.
#[derive(Clone)]
pub(super) struct HostSlice {
    pub(super) tensor: Tensor,
    pub(super) offset: usize,
}

impl HostSlice {
    pub(super) fn bytes(&self, len: usize) -> &[u8] {
        &self.tensor.as_bytes()[self.offset..][..len]
    }

    fn skipping(&self, bytes: usize) -> Self {
        Self { tensor: self.tensor.clone(), offset: self.offset + bytes }
    }
}

/// A fill that has been put off.
struct DeferredFill {
    start: usize,
    end: usize,
    /// `None` for poison.
    host_slice: Option<HostSlice>,
}

pub(super) struct Store {
    bytes: Bytes,
    /// In order of address. They are few, and are looked up far more often than they change.
    deferred: Vec<DeferredFill>,
}

impl Store {
    /// All poison. `None` if the host has no room.
    pub(super) fn new(len: usize) -> Option<Self> {
        let mut store = Self { bytes: Bytes::try_zeroed(len)?, deferred: Vec::new() };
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
        self.cancel_fills(range.clone());
        self.defer(range, None);
    }

    /// Makes the range hold a host tensor's bytes from `offset` on.
    pub(super) fn copy_in(&mut self, range: Range<usize>, tensor: &Tensor, offset: usize) {
        let source = &tensor.as_bytes()[offset..][..range.len()];
        if range.len() < BLOCK {
            return self.overwrite(range).copy_from_slice(source);
        }
        self.cancel_fills(range.clone());
        // A tensor that is gathered from several tiles becomes one deferred fill again.
        if let Some(last) = self.last_before(range.start)
            && let DeferredFill { start, end, host_slice: Some(earlier) } = &mut self.deferred[last]
            && *end == range.start
            && std::ptr::eq(earlier.bytes(*end - *start).as_ptr_range().end, source.as_ptr())
            && std::ptr::eq(earlier.tensor.as_bytes(), tensor.as_bytes())
        {
            *end = range.end;
            return;
        }
        self.defer(range, Some(HostSlice { tensor: tensor.clone(), offset }));
    }

    fn defer(&mut self, Range { start, end }: Range<usize>, host_slice: Option<HostSlice>) {
        let place = self.last_before(start).map_or(0, |last| last + 1);
        self.deferred.insert(place, DeferredFill { start, end, host_slice });
    }

    /// The last deferred fill that starts before this address.
    #[inline]
    fn last_before(&self, address: usize) -> Option<usize> {
        self.deferred.partition_point(|fill| fill.start < address).checked_sub(1)
    }

    /// A host tensor and an offset in it, if their copy into the whole range is still deferred.
    #[inline]
    pub(super) fn deferred_copy(&self, range: &Range<usize>) -> Option<(&Tensor, usize)> {
        let fill = &self.deferred[self.last_before(range.start + 1)?];
        let HostSlice { tensor, offset } =
            fill.host_slice.as_ref().filter(|_| range.end <= fill.end)?;
        Some((tensor, offset + range.start - fill.start))
    }

    #[inline]
    pub(super) fn host_bytes(&self, range: &Range<usize>) -> Option<&[u8]> {
        self.deferred_copy(range)
            .map(|(tensor, offset)| &tensor.as_bytes()[offset..][..range.len()])
    }

    #[inline]
    pub(super) fn host_slice(&self, range: &Range<usize>) -> Option<HostSlice> {
        self.deferred_copy(range)
            .map(|(tensor, offset)| HostSlice { tensor: tensor.clone(), offset })
    }

    /// The range, after any deferred fills of it have been done.
    #[inline]
    pub(super) fn materialised(&mut self, range: Range<usize>) -> &mut [u8] {
        if self.overlapping(&range).is_some() {
            self.materialise(&range);
        }
        &mut self.bytes[range]
    }

    /// The range, for a caller that will write every byte of it.
    #[inline]
    pub(super) fn overwrite(&mut self, range: Range<usize>) -> &mut [u8] {
        if range.len() >= BLOCK {
            self.cancel_fills(range.clone());
            return &mut self.bytes[range];
        }
        self.materialised(range)
    }

    /// Every byte. Only those of ranges that were just materialised or written mean anything.
    pub(super) fn raw(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// Does the deferred fills that touch a range. It fills whole blocks, so that many small writes
    /// do not cut one fill into as many parts.
    fn materialise(&mut self, range: &Range<usize>) {
        let blocks = range.start / BLOCK * BLOCK..range.end.next_multiple_of(BLOCK);
        while let Some((part, host_slice)) = self.take_one(range, &blocks) {
            match host_slice {
                Some(host_slice) => {
                    self.bytes[part.clone()].copy_from_slice(host_slice.bytes(part.len()))
                }
                None => self.bytes[part].fill(POISON),
            }
        }
    }

    fn cancel_fills(&mut self, range: Range<usize>) {
        while self.take_one(&range, &range).is_some() {}
    }

    #[inline]
    fn overlapping(&self, range: &Range<usize>) -> Option<usize> {
        let last = self.last_before(range.end);
        last.filter(|&last| self.deferred[last].end > range.start && !range.is_empty())
    }

    /// Finds a deferred fill that overlaps `range`, and removes the part of it that lies in `around`.
    fn take_one(
        &mut self,
        range: &Range<usize>,
        around: &Range<usize>,
    ) -> Option<(Range<usize>, Option<HostSlice>)> {
        let found = self.overlapping(range)?;
        let DeferredFill { start, end, host_slice } = self.deferred.remove(found);
        let taken = start.max(around.start)..end.min(around.end);
        let from = |address: usize| {
            host_slice.as_ref().map(|host_slice| host_slice.skipping(address - start))
        };
        for left in [start..taken.start, taken.end..end] {
            if !left.is_empty() {
                self.defer(left.clone(), from(left.start));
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
        let mut host_slices = 0;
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
                    4 => {
                        assert_eq!(store.materialised(range.clone()), &plain[range], "seed {seed}")
                    }
                    _ => {
                        if let Some(host_slice) = store.host_slice(&range) {
                            host_slices += 1;
                            assert_eq!(host_slice.bytes(range.len()), &plain[range], "seed {seed}");
                        }
                    }
                }
            }
            assert_eq!(store.materialised(0..LEN), plain, "seed {seed}");
        }
        assert!(host_slices > 50, "only {host_slices} host slices were read");
    }
}
