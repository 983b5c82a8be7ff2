//! Walks a view in row-major order, a run of evenly spaced elements at a time.

use crate::plan::{BufferId, View};
use crate::tensor::{Layout, Positions};

pub(super) struct Cursor {
    pub(super) buffer: BufferId,
    /// The spacing within a run.
    pub(super) stride: isize,
    run_starts: Positions,
    run_len: usize,
    position: usize,
    left_in_run: usize,
}

impl Cursor {
    pub(super) fn new(view: &View) -> Self {
        Self::over(view.buffer, &view.layout)
    }

    pub(super) fn over(buffer: BufferId, layout: &Layout) -> Self {
        let mut outer = layout.clone();
        let (mut run_len, mut stride) = (1, 1);
        while let (Some(&extent), Some(&next)) = (outer.shape.last(), outer.strides.last()) {
            if run_len == 1 {
                stride = next;
            } else if extent != 1 && next != stride * run_len as isize {
                break;
            }
            run_len *= extent;
            outer.shape.pop();
            outer.strides.pop();
        }
        Self { buffer, stride, run_starts: outer.positions(), run_len, position: 0, left_in_run: 0 }
    }

    /// The next position, and how many elements follow evenly from it. `None` at the end.
    #[inline]
    pub(super) fn peek(&mut self) -> Option<(usize, usize)> {
        if self.left_in_run == 0 {
            self.position = self.run_starts.next().filter(|_| self.run_len > 0)?;
            self.left_in_run = self.run_len;
        }
        Some((self.position, self.left_in_run))
    }

    #[inline]
    pub(super) fn advance(&mut self, count: usize) {
        self.position = self.position.wrapping_add_signed(self.stride * count as isize);
        self.left_in_run -= count;
    }
}
