//! Walks a layout in row-major order, a run of evenly spaced elements at a time.

use crate::tensor::{Layout, Positions};

pub(super) struct Cursor {
    /// The spacing within a run.
    pub(super) stride: isize,
    /// Where the runs after the first start, if there are any.
    later_runs: Option<Box<Positions>>,
    run_len: usize,
    position: usize,
    left_in_run: usize,
}

impl Cursor {
    /// `first` takes the place of the layout's offset.
    pub(super) fn starting_at(first: usize, layout: &Layout) -> Self {
        let (mut outer, mut run_len, mut stride) = (0, 1, 1);
        for (axis, (&extent, &next)) in layout.shape.iter().zip(&layout.strides).enumerate().rev() {
            if extent == 1 {
                continue;
            } else if run_len == 1 {
                stride = next;
            } else if next != stride * run_len as isize {
                outer = axis + 1;
                break;
            }
            run_len *= extent;
        }
        let mut later_runs = (outer > 0)
            .then(|| Box::new(Layout { offset: first, ..layout.leading(outer) }.positions()));
        let is_empty = later_runs.as_mut().is_some_and(|starts| starts.next().is_none());
        let left_in_run = if is_empty { 0 } else { run_len };
        Self { stride, later_runs, run_len, position: first, left_in_run }
    }

    /// The next position, and how many elements follow evenly from it. `None` at the end.
    #[inline]
    pub(super) fn peek(&mut self) -> Option<(usize, usize)> {
        if self.left_in_run == 0 {
            self.position = self.later_runs.as_mut()?.next().filter(|_| self.run_len > 0)?;
            self.left_in_run = self.run_len;
        }
        Some((self.position, self.left_in_run))
    }

    #[inline]
    pub(super) fn advance(&mut self, count: usize) {
        self.position = self.position.wrapping_add_signed(self.stride * count as isize);
        self.left_in_run -= count;
    }

    /// Fills `into` with the next elements of `memory`, which are `width` bytes each.
    pub(super) fn read(&mut self, memory: &[u8], width: usize, mut into: &mut [u8]) {
        while !into.is_empty() {
            let (first, count) = self.take(into.len() >> width.trailing_zeros());
            let chunk = into.split_off_mut(..count * width).expect("room");
            gather(memory, width, first, self.stride, chunk);
        }
    }

    /// The reverse of [`Cursor::read`].
    pub(super) fn write(&mut self, memory: &mut [u8], width: usize, mut from: &[u8]) {
        while !from.is_empty() {
            let (first, count) = self.take(from.len() >> width.trailing_zeros());
            let chunk = from.split_off(..count * width).expect("enough");
            scatter(memory, width, first, self.stride, chunk);
        }
    }

    #[inline]
    fn take(&mut self, most: usize) -> (usize, usize) {
        let (first, in_run) = self.peek().expect("an element for each place");
        self.advance(in_run.min(most));
        (first, in_run.min(most))
    }
}

/// Fills `into` with the elements of `memory` that lie `stride` apart from element `first` on.
pub(super) fn gather(memory: &[u8], width: usize, first: usize, stride: isize, into: &mut [u8]) {
    fn spaced<const WIDTH: usize>(memory: &[u8], first: usize, stride: isize, into: &mut [u8]) {
        let (memory, into) = (memory.as_chunks::<WIDTH>().0, into.as_chunks_mut::<WIDTH>().0);
        if stride == 0 {
            return into.fill(memory[first]);
        }
        for (i, element) in into.iter_mut().enumerate() {
            *element = memory[first.wrapping_add_signed(i as isize * stride)];
        }
    }
    match (stride, width) {
        (1, _) => into.copy_from_slice(&memory[first * width..][..into.len()]),
        (_, 1) => spaced::<1>(memory, first, stride, into),
        (_, 2) => spaced::<2>(memory, first, stride, into),
        (_, 4) => spaced::<4>(memory, first, stride, into),
        _ => spaced::<8>(memory, first, stride, into),
    }
}

/// The reverse of [`gather`].
pub(super) fn scatter(memory: &mut [u8], width: usize, first: usize, stride: isize, from: &[u8]) {
    fn spaced<const WIDTH: usize>(memory: &mut [u8], first: usize, stride: isize, from: &[u8]) {
        let memory = memory.as_chunks_mut::<WIDTH>().0;
        for (i, element) in from.as_chunks::<WIDTH>().0.iter().enumerate() {
            memory[first.wrapping_add_signed(i as isize * stride)] = *element;
        }
    }
    match (stride, width) {
        (1, _) => memory[first * width..][..from.len()].copy_from_slice(from),
        (_, 1) => spaced::<1>(memory, first, stride, from),
        (_, 2) => spaced::<2>(memory, first, stride, from),
        (_, 4) => spaced::<4>(memory, first, stride, from),
        _ => spaced::<8>(memory, first, stride, from),
    }
}
