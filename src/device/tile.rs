//! What a task sees: its own tile, and on it the bytes behind each of its views.

use std::ops::Range;

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::fault;
use super::memory::Memory;
use super::store::HostSlice;
use crate::error::Result;
use crate::plan::{Plan, View};
use crate::tensor::{Bytes, DType, Layout, Tensor, TensorType};

pub(super) struct Tile<'a> {
    pub(super) memory: &'a mut Memory,
    pub(super) plan: &'a Plan,
    pub(super) index: usize,
}

/// A view as bytes of the tile.
struct Placed<'a> {
    dtype: DType,
    layout: &'a Layout,
    span: Range<usize>,
    /// The element of `span` that has index 0.
    first: usize,
}

pub(super) struct Operand<'a> {
    pub(super) dtype: DType,
    /// Its offset is in the view's buffer; in the bytes at hand, that is `first`.
    pub(super) layout: &'a Layout,
    pub(super) first: usize,
    origin: Origin<'a>,
}

enum Origin<'a> {
    Tile(&'a [u8]),
    Host(Box<HostSlice>, usize),
    /// The target's bytes, so that it sees what has been written so far.
    Target,
}

/// Where a task's result goes. The fields are as an operand's.
pub(super) struct Target<'a> {
    pub(super) dtype: DType,
    pub(super) layout: &'a Layout,
    pub(super) first: usize,
    pub(super) bytes: &'a mut [u8],
}

/// By slot.
pub(super) type Operands<'a> = SmallVec<[Option<Operand<'a>>; 3]>;

impl Tile<'_> {
    /// Fills `operands`, which starts empty. The caller must write every element of the target.
    pub(super) fn open<'a>(
        &'a mut self,
        views: &'a [Option<View>],
        result: &'a View,
        operands: &mut Operands<'a>,
    ) -> Result<Target<'a>> {
        let mut placed = SmallVec::<[_; 3]>::new();
        for view in views.iter().flatten() {
            placed.push(self.place(view)?);
        }
        let result = self.place(result)?;
        let shared = hull(&result.span, &placed);
        let is_askew = |it: &Placed| {
            overlap(&it.span, &shared) && shared.start & (it.dtype.storage_bytes() - 1) != 0
        };
        if is_askew(&result) || placed.iter().any(is_askew) {
            return Err(fault("a result lies over elements of another width"));
        }

        let store = self.memory.store(self.index)?;
        let mut present = placed.iter();
        for view in views {
            operands.push(view.as_ref().and_then(|_| present.next()).map(|operand| {
                let Placed { dtype, layout, ref span, first } = *operand;
                // Reading the host's copy must not hide a write that comes before the read.
                let in_step = || *span == result.span && layout == result.layout;
                let host_slice =
                    store.host_slice(span).filter(|_| !overlap(span, &shared) || in_step());
                let origin =
                    host_slice.map(|host_slice| Origin::Host(Box::new(host_slice), span.len()));
                let origin = origin.unwrap_or_else(|| {
                    store.materialised(span.clone());
                    Origin::Target
                });
                Operand { dtype, layout, first, origin }
            }));
        }
        match result.layout.is_row_major() {
            true => store.overwrite(result.span.clone()),
            false => store.materialised(result.span.clone()),
        };

        let (below, rest) = store.raw().split_at_mut(shared.start);
        let (bytes, above) = rest.split_at_mut(shared.len());
        let (below, above) = (&*below, &*above);
        let first_in_shared = |it: &Placed| {
            it.first + ((it.span.start - shared.start) >> it.dtype.storage_bytes().trailing_zeros())
        };
        for (operand, placed @ Placed { span, .. }) in operands.iter_mut().flatten().zip(&placed) {
            match operand.origin {
                Origin::Host(..) => {}
                _ if span.end <= shared.start => {
                    operand.origin = Origin::Tile(&below[span.clone()])
                }
                _ if span.start >= shared.end => {
                    operand.origin = Origin::Tile(&above[span.start - shared.end..][..span.len()]);
                }
                _ => operand.first = first_in_shared(placed),
            }
        }
        let Placed { dtype, layout, .. } = result;
        Ok(Target { dtype, layout, first: first_in_shared(&result), bytes })
    }

    pub(super) fn read_tensor(&mut self, view: &View) -> Result<Tensor> {
        let Placed { dtype, layout, span, .. } = self.place(view)?;
        let host_slice = self.memory.store(self.index)?.host_slice(&span);
        match host_slice.map(|host_slice| host_slice.tensor) {
            Some(whole)
                if (whole.dtype(), whole.as_bytes().len()) == (dtype, span.len())
                    && layout.is_row_major() =>
            {
                Ok(whole.reshaped(&layout.shape[..]))
            }
            _ => self.memory.read_tensor(self.plan, view),
        }
    }

    pub(super) fn write_tensor(&mut self, view: &View, tensor: &Tensor) -> Result<()> {
        self.place(view)?;
        self.memory.write_tensor(self.plan, view, tensor)
    }

    fn place<'v>(&self, view: &'v View) -> Result<Placed<'v>> {
        let (buffer, layout) = (self.plan.buffer(view.buffer), &view.layout);
        let (dtype, Range { start, end }) = (buffer.dtype, layout.span());
        if (start, end) == (0, 0) {
            return Ok(Placed { dtype, layout, span: 0..0, first: 0 });
        }
        let piece = self.memory.piece_at(buffer, self.memory.is_live(view.buffer), start)?;
        if piece.tile != self.index || end > piece.elements.end {
            return Err(fault(format!("tile {} reached outside its own memory", self.index)));
        }
        let address =
            |position| piece.address + (position - piece.elements.start) * dtype.storage_bytes();
        Ok(Placed {
            dtype,
            layout,
            span: address(start)..address(end),
            first: layout.offset - start,
        })
    }
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The least range around `seed` that each of `others` lies either inside or outside.
fn hull(seed: &Range<usize>, others: &[Placed]) -> Range<usize> {
    let mut hull = seed.clone();
    let crosses = |hull: &Range<usize>, span: &Range<usize>| {
        overlap(hull, span) && (span.start < hull.start || span.end > hull.end)
    };
    while let Some(Placed { span, .. }) = others.iter().find(|it| crosses(&hull, &it.span)) {
        hull = hull.start.min(span.start)..hull.end.max(span.end);
    }
    hull
}

impl Operand<'_> {
    /// `None` if they are the target's.
    #[inline]
    pub(super) fn own_bytes(&self) -> Option<&[u8]> {
        match &self.origin {
            Origin::Tile(bytes) => Some(bytes),
            Origin::Host(host_slice, len) => Some(host_slice.bytes(*len)),
            Origin::Target => None,
        }
    }

    /// For a kernel that cannot work in place.
    pub(super) fn bytes(&self) -> Result<&[u8]> {
        self.own_bytes().ok_or_else(|| fault("a result lies over an operand"))
    }

    pub(super) fn to_tensor(&self) -> Result<Tensor> {
        let ty = TensorType::new(self.dtype, &self.layout.shape[..]);
        let mut dense = Bytes::zeroed(ty.len() * ty.dtype.storage_bytes());
        Cursor::starting_at(self.first, self.layout).read(
            self.bytes()?,
            ty.dtype.storage_bytes(),
            &mut dense,
        );
        Tensor::from_storage(ty, dense).map_err(fault)
    }
}

impl Target<'_> {
    /// Writes all the elements, given in row-major order.
    pub(super) fn write(&mut self, elements: &[u8]) {
        Cursor::starting_at(self.first, self.layout).write(
            self.bytes,
            self.dtype.storage_bytes(),
            elements,
        );
    }

    /// Has `make` write all the elements in row-major order, in place if they lie so.
    pub(super) fn fill<R>(&mut self, make: impl FnOnce(&mut [u8]) -> R) -> R {
        let width = self.dtype.storage_bytes();
        let len = self.layout.len() * width;
        if self.layout.is_row_major() {
            return make(&mut self.bytes[self.first * width..][..len]);
        }
        let mut dense = Bytes::zeroed(len);
        let made = make(&mut dense);
        self.write(&dense);
        made
    }
}
