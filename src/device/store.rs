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

/// A fill that has been put off, of the bytes from its key in the map up to `end`.
struct DeferredFill {
    end: usize,
    /// `None` for poison.
    host_slice: Option<HostSlice>,
}

pub(super) struct Store {
    bytes: Bytes,
    deferred: BTreeMap<usize, DeferredFill>,
}

impl Store {
    /// All poison. `None` if the host has no room.
    pub(super) fn new(len: usize) -> Option<Self> {
        let mut store = Self { bytes: Bytes::try_zeroed(len)?, deferred: BTreeMap::new() };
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
        self.deferred.insert(range.start, DeferredFill { end: range.end, host_slice: None });
    }

    /// Makes the range hold a host tensor's bytes from `offset` on.
    pub(super) fn copy_in(&mut self, range: Range<usize>, tensor: &Tensor, offset: usize) {
        let source = &tensor.as_bytes()[offset..][..range.len()];
        if range.len() < BLOCK {
            return self.overwrite(range).copy_from_slice(source);
        }
        self.cancel_fills(range.clone());
        // A tensor that is gathered from several tiles becomes one deferred fill again.
        if let Some((&start, DeferredFill { end, host_slice: Some(earlier) })) =
            self.deferred.range_mut(..range.start).next_back()
            && *end == range.start
            && std::ptr::eq(earlier.bytes(*end - start).as_ptr_range().end, source.as_ptr())
            && std::ptr::eq(earlier.tensor.as_bytes(), tensor.as_bytes())
        {
            *end = range.end;
            return;
        }
        let host_slice = Some(HostSlice { tensor: tensor.clone(), offset });
        self.deferred.insert(range.start, DeferredFill { end: range.end, host_slice });
    }

    /// A host tensor and an offset in it, if their copy into the whole range is still deferred.
    #[inline]
    pub(super) fn deferred_copy(&self, range: &Range<usize>) -> Option<(&Tensor, usize)> {
        if self.deferred.is_empty() {
            return None;
        }
        let (start, fill) = self.deferred.range(..=range.start).next_back()?;
        let HostSlice { tensor, offset } =
            fill.host_slice.as_ref().filter(|_| range.end <= fill.end)?;
        Some((tensor, offset + range.start - start))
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
        if !self.deferred.is_empty() {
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

    /// Finds a deferred fill that overlaps `range`, and removes the part of it that lies in `around`.
    fn take_one(
        &mut self,
        range: &Range<usize>,
        around: &Range<usize>,
    ) -> Option<(Range<usize>, Option<HostSlice>)> {
        let last = self.deferred.range(..range.end).next_back();
        let (&start, _) = last.filter(|(_, fill)| fill.end > range.start && !range.is_empty())?;
        let DeferredFill { end, host_slice } = self.deferred.remove(&start)?;
        let taken = start.max(around.start)..end.min(around.end);
        let from = |address: usize| {
            host_slice.as_ref().map(|host_slice| host_slice.skipping(address - start))
        };
        for left in [start..taken.start, taken.end..end] {
            if !left.is_empty() {
                self.deferred.insert(
                    left.start,
                    DeferredFill { end: left.end, host_slice: from(left.start) },
                );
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
