//! Which operand elements lie behind which result elements, for the ops that have an [`Idiom`].
//!
//! An element is behind another if it could change it, for some values of the other operands. So a
//! gather's whole axis is, and so is a key that a mask hides.

use std::ops::Range;

use smallvec::SmallVec;

use super::idiom::{Attention, Gathering, Idiom, Lanes, Slide};
use crate::tensor::{DType, Dims};

/// How one axis of an operand follows the result.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Link {
    Whole,
    /// Each run of `results` indices on the result's `axis` reads its own run of `operands`.
    Runs {
        axis: usize,
        results: usize,
        operands: usize,
    },
    /// Each `group` of runs of `width` reads one such run, index for index.
    Shared {
        axis: usize,
        width: usize,
        group: usize,
    },
    Window {
        axis: usize,
        slide: Slide,
    },
}

pub(crate) type Links = SmallVec<[Link; 4]>;

fn along(axis: usize) -> Link {
    Link::Runs { axis, results: 1, operands: 1 }
}

/// Of an operand that broadcasts to a result of this rank.
fn broadcast(operand: &[usize], rank: usize) -> Links {
    let link = |(axis, &extent)| {
        if extent == 1 { Link::Whole } else { along(axis + rank - operand.len()) }
    };
    operand.iter().enumerate().map(link).collect()
}

impl Link {
    /// The result's axis that it follows.
    pub(crate) fn axis(self) -> Option<usize> {
        match self {
            Link::Whole => None,
            Link::Runs { axis, .. } | Link::Shared { axis, .. } | Link::Window { axis, .. } => {
                Some(axis)
            }
        }
    }

    /// The least range of an axis of this `extent` that holds all that these results read. It takes
    /// shared runs whole.
    pub(crate) fn span(self, results: Range<usize>, extent: usize) -> Range<usize> {
        let runs = |of_results: usize, of_operands: usize| {
            results.start / of_results * of_operands..results.end.div_ceil(of_results) * of_operands
        };
        match self {
            Link::Whole => 0..extent,
            Link::Runs { results, operands, .. } => runs(results, operands),
            Link::Shared { width, group, .. } => runs(width * group, width),
            Link::Window { slide: Slide { taps, stride, dilation, pad, .. }, .. } => {
                let inside = |padded: usize| padded.saturating_sub(pad).min(extent);
                inside(results.start * stride)
                    ..inside((results.end - 1) * stride + (taps - 1) * dilation + 1)
            }
        }
    }
}

impl Idiom {
    /// One for each axis of the operand in `slot`, which has this shape. `first` is the shape of the
    /// first operand. `None` for an elementwise op.
    pub(crate) fn links(
        &self,
        slot: usize,
        operand: &[usize],
        first: &[usize],
        result: &[usize],
    ) -> Option<Links> {
        let each = |link: &dyn Fn(usize) -> Link| (0..operand.len()).map(link).collect();
        let outside = |axes: Range<usize>| {
            each(&|axis| if axes.contains(&axis) { Link::Whole } else { along(axis) })
        };
        let windows = |channels: Link, slides: &[Slide]| {
            each(&|axis| match axis {
                0 => along(0),
                1 => channels,
                _ => Link::Window { axis, slide: slides[axis - 2] },
            })
        };
        let by_channel = || each(&|axis| if axis == 0 { along(1) } else { Link::Whole });
        Some(match (self, slot) {
            (Idiom::Convolution(it), 0) => windows(
                Link::Runs {
                    axis: 1,
                    results: result[1] / it.groups,
                    operands: operand[1] / it.groups,
                },
                &it.axes,
            ),
            (Idiom::Convolution(_), _) => by_channel(),
            (Idiom::Pool(slides, _), _) => windows(along(1), slides),
            (Idiom::GlobalPool(_), _) => outside(2..operand.len()),
            (Idiom::Softmax { axes, .. }, _) => outside(axes.clone()),
            (Idiom::Standardisation { lanes, .. }, _) => match (*lanes, slot) {
                (Lanes::Trailing { axis, .. }, 0) => outside(axis..operand.len()),
                (Lanes::Trailing { .. }, _) => broadcast(operand, result.len()),
                (Lanes::Channels(run), 0) => each(&|axis| match axis {
                    0 => along(0),
                    1 => Link::Runs { axis, results: run, operands: run },
                    _ => Link::Whole,
                }),
                (Lanes::Given, 0) => outside(0..0),
                _ => by_channel(),
            },
            (Idiom::Gemm(gemm), 0 | 1) => {
                let kept = slot ^ usize::from(gemm.transposes[slot]);
                each(&|axis| if axis == kept { along(slot) } else { Link::Whole })
            }
            (Idiom::Gemm(_), _) => broadcast(operand, 2),
            (Idiom::Attention(attention), _) => attention.links(slot, operand),
            (Idiom::Gather(gathering), _) => {
                each(&|axis| gathering.link(slot, axis, first.len(), result.len(), operand.len()))
            }
            (Idiom::Coefficients(_), _) => return None,
        })
    }

    /// Whether a result of this dtype can be computed a block at a time. An f64 has nothing wider to
    /// work in, so it keeps the op's own compensated sums, which take whole operands.
    pub(crate) fn has_blocks(&self, dtype: DType) -> bool {
        matches!(dtype, DType::F16 | DType::BF16 | DType::F32)
            && !matches!(self, Idiom::Gather(_) | Idiom::Coefficients(_))
    }

    /// For each axis of the result, the multiples at which a block may start and end.
    pub(crate) fn grains(&self, result: &[usize]) -> Dims {
        let grain =
            |axis: usize| match *self {
                Idiom::Convolution(ref it) if axis == 1 && it.groups > 1 => result[1] / it.groups,
                Idiom::Softmax { ref axes, .. } if axes.contains(&axis) => result[axis],
                Idiom::Standardisation { lanes: Lanes::Trailing { axis: first, .. }, .. }
                    if axis >= first =>
                {
                    result[axis]
                }
                Idiom::Standardisation { lanes: Lanes::Channels(run), .. } if axis > 0 => {
                    if axis == 1 { run } else { result[axis] }
                }
                Idiom::Attention(Attention { is_packed, group, widths, .. }) => {
                    match (is_packed, axis) {
                        (true, 2) => group * widths[1],
                        (false, 1) => group,
                        (false, 3) => widths[1],
                        _ => 1,
                    }
                }
                _ => 1,
            };
        (0..result.len()).map(grain).collect()
    }
}

impl Attention {
    fn links(self, slot: usize, operand: &[usize]) -> Links {
        let Self { is_packed, group, widths: [key, value], .. } = self;
        let heads = |results, operands| Link::Runs {
            axis: if is_packed { 2 } else { 1 },
            results,
            operands,
        };
        let (batch, whole) = (along(0), Link::Whole);
        match (is_packed, slot) {
            (false, 0) => [batch, along(1), along(2), whole][..].into(),
            (false, 1) => [batch, heads(group, 1), whole, whole][..].into(),
            (false, 2) => [batch, heads(group, 1), whole, along(3)][..].into(),
            (true, 0) => [batch, along(1), heads(value, key)][..].into(),
            (true, 1) => [batch, whole, heads(group * value, key)][..].into(),
            (true, 2) => [batch, whole, Link::Shared { axis: 2, width: value, group }][..].into(),
            _ => {
                let of_scores = if is_packed {
                    [batch, heads(value, 1), along(1), whole]
                } else {
                    [batch, along(1), along(2), whole]
                };
                let aligned = operand.iter().zip(&of_scores[4 - operand.len()..]);
                aligned.map(|(&extent, &link)| if extent == 1 { whole } else { link }).collect()
            }
        }
    }
}

impl Gathering {
    /// The last three arguments are the ranks of the table, the result and this operand.
    fn link(self, slot: usize, own: usize, table: usize, result: usize, rank: usize) -> Link {
        let from_the_end = || along(own + result - table);
        match (self, slot) {
            (Gathering::Slices { axis } | Gathering::Elements { axis }, 0) if own == axis => {
                Link::Whole
            }
            (Gathering::Slices { axis }, 0) if own > axis => from_the_end(),
            (Gathering::Slices { axis }, 1) => along(axis + own),
            (Gathering::Tuples { batch, width }, 0) if own >= batch => {
                if own < batch + width {
                    Link::Whole
                } else {
                    from_the_end()
                }
            }
            (Gathering::Tuples { .. }, 1) if own + 1 == rank => Link::Whole,
            _ => along(own),
        }
    }
}
