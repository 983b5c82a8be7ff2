//! A lane is the set of elements whose indices differ only along some chosen axes.

use crate::tensor::{Layout, Positions, Tensor, Wide};

/// The positions in each lane along `axes`. Lanes come in row-major order of the other axes.
///
/// An empty tensor may have a vast number of empty lanes: return early if the result is empty.
pub(in crate::ops) fn lanes(
    shape: &[usize],
    axes: &[usize],
) -> impl Iterator<Item = Positions> + use<> {
    let whole = Layout::row_major(shape);
    let others: Vec<_> = (0..shape.len()).filter(|axis| !axes.contains(axis)).collect();
    let lane = whole.permuted(axes);
    let starts = whole.permuted(&others).positions();
    starts.map(move |offset| Layout { offset, ..lane.clone() }.positions())
}

/// A tensor like `x`, with each lane along `axes` widened, rewritten and rounded once.
pub(in crate::ops) fn map_lanes<W: Wide>(
    x: &Tensor,
    axes: &[usize],
    rewrite: impl Fn(&mut [W]),
) -> Tensor {
    let mut result = Tensor::zeros(x.dtype(), x.shape());
    if result.len() == 0 {
        return result;
    }
    let mut values = Vec::new();
    for lane in lanes(x.shape(), axes) {
        values.clear();
        values.extend(lane.clone().map(|position| x.at::<W>(position)));
        rewrite(&mut values);
        for (position, value) in lane.zip(&values) {
            result.set_bits(position, value.encode(x.dtype()));
        }
    }
    result
}
