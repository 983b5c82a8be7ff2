//! Which operand elements an op reads for which result elements.

use crate::tensor::{Layout, Region};

/// The compiler splits work across tiles, finds views and maps regions from this alone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Access {
    /// Any result element may read any operand element.
    Opaque,
    /// The result depends on no operand's elements.
    Nothing,
    /// Every operand is broadcast to the one result. The evaluation must take its shapes from its
    /// operands, because the device gives it one tile's part at a time.
    Elementwise,
    /// Results are made of operand elements, unchanged.
    Move(Vec<Part>),
    /// The first operand is folded along `axes`, which ascend. The evaluation must take its shapes
    /// from that operand and read no other, because the device gives it one slab at a time.
    Reduce { axes: Vec<usize>, fold: Option<Fold> },
    /// NumPy's matmul of the two operands.
    MatMul,
}

impl Access {
    /// Whether the op reads an operand's elements when it runs. It does not read a shape or axes
    /// that inference has already used.
    pub(crate) fn reads(&self, slot: usize) -> bool {
        match self {
            Access::Nothing => false,
            // A Concat of thousands has a part for each slot, in order.
            Access::Move(parts) => {
                parts.get(slot).into_iter().chain(parts).any(|part| part.input == slot)
            }
            Access::Reduce { .. } => slot == 0,
            Access::Opaque | Access::Elementwise | Access::MatMul => true,
        }
    }
}

/// A reduction that can be done in parts and joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Sum,
    /// Of floats only.
    Mean,
    Product,
    Max,
    Min,
}

/// One operand's contribution to one result.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub(crate) input: usize,
    pub(crate) output: usize,
    /// The box of the result that this fills.
    pub(crate) target: Region,
    pub(crate) source: Source,
}

/// How the elements of a box are drawn from an operand.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    /// All of them, in row-major order.
    InOrder,
    /// One walk per axis of the box. Each axis of the operand is walked once, or has extent 1.
    Walks(Vec<Walk>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Walk {
    /// Index `i` reads index `start + i * step` of the operand's `axis`.
    Along { axis: usize, start: usize, step: isize },
    /// Every index reads the same elements.
    Repeat,
}

impl Walk {
    pub(crate) fn whole(axis: usize) -> Self {
        Walk::Along { axis, start: 0, step: 1 }
    }
}

impl Part {
    /// All of the first result, drawn from the first operand.
    pub(crate) fn only(shape: &[usize], source: Source) -> Self {
        Self { input: 0, output: 0, target: Region::whole(shape), source }
    }

    /// Where the target's elements lie, given where the operand's do. `None` for `InOrder`, which
    /// strides cannot always express.
    pub(crate) fn walked(&self, operand: &Layout) -> Option<Layout> {
        let Source::Walks(walks) = &self.source else { return None };
        let mut layout = Layout::row_major(&self.target.shape());
        layout.offset = operand.offset;
        for (stride, walk) in layout.strides.iter_mut().zip(walks) {
            *stride = 0;
            if let Walk::Along { axis, start, step } = *walk {
                *stride = operand.strides[axis] * step;
                layout.offset =
                    layout.offset.wrapping_add_signed(operand.strides[axis] * start as isize);
            }
        }
        Some(layout)
    }
}
