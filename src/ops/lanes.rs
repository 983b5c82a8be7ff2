//! A lane is the set of elements whose indices differ only along some chosen axes.

use crate::tensor::{Layout, Positions, Tensor, Wide};

/// How many elements a lane along `axes` has.
pub(super) fn lane_len(shape: &[usize], axes: &[usize]) -> usize {
    axes.iter().map(|&axis| shape[axis]).product()
}

/// The positions in each lane along `axes`. Lanes come in row-major order of the other axes.
///
/// An empty tensor may have a vast number of empty lanes: return early if the result is empty.
pub(super) fn lanes(shape: &[usize], axes: &[usize]) -> impl Iterator<Item = Positions> + use<> {
    let whole = Layout::row_major(shape);
    let others: Vec<_> = (0..shape.len()).filter(|axis| !axes.contains(axis)).collect();
    let lane = whole.permuted(axes);
    let starts = whole.permuted(&others).positions();
    let from_zero = lane.positions();
    starts.map(move |start| from_zero.shifted(start))
}

/// A tensor like `x`, with each lane along `axes` widened, rewritten and rounded once.
pub(super) fn map_lanes<W: Wide>(x: &Tensor, axes: &[usize], rewrite: impl Fn(&mut [W])) -> Tensor {
    let mut result = Tensor::zeros(x.dtype(), x.shape());
    if result.len() == 0 {
        return result;
    }
    let (mut values, mut writer) = (Vec::new(), result.writer());
    if axes == [x.rank().wrapping_sub(1)] {
        let len = lane_len(x.shape(), axes);
        for start in (0..x.len()).step_by(len) {
            x.widen_into(start..start + len, &mut values);
            rewrite(&mut values);
            writer.set_run(start, &values);
        }
        return result;
    }
    for lane in lanes(x.shape(), axes) {
        x.widen_into(lane.clone(), &mut values);
        rewrite(&mut values);
        for (position, &value) in lane.zip(&values) {
            writer.set(position, value);
        }
    }
    result
}
