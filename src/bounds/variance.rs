//! What a normalisation loses where squares cancel. ONNX's function bodies take the square of the
//! mean from the mean of the squares, and kernels of LRN keep a running total as the window slides.
//! Either leaves an error in the divisor that follows the largest square, not the divisor.

use super::interval::epsilon;
use super::{BoundedNode, Bounds};
use crate::ir::Attr;
use crate::tensor::{DType, Tensor};

/// The first result with the divisor's error added, and with it taken away. `None` if it is open.
pub(super) fn extremes(bounded: &BoundedNode, work: DType) -> Option<[Tensor; 2]> {
    let x = &bounded.present().next()?.centre;
    let attr = |name: &str, default| match bounded.node.attrs.get(name) {
        Some(Attr::Float(value)) => *value,
        _ => default,
    };
    // The attribute that is added to the divisor stands in for the error.
    let (name, default, weight) = match bounded.node.attrs.contains_key("size") {
        true => ("bias", 1.0, attr("alpha", 1e-4).abs()),
        false => ("epsilon", 1e-5, 1.0),
    };
    let square = x.widen::<f64>().into_iter().fold(0.0, |most, x| (x * x).max(most));
    let error = (3.0 + (x.len() as f64).sqrt() / 4.0) * epsilon(work) * square * weight;
    // A divisor that crosses zero shows as NaN under a square root, but not under every power.
    if name == "bias" && error >= attr(name, default) {
        return None;
    }
    let with = |error: f64| {
        let mut node = bounded.node.clone();
        node.attrs.insert(name.to_owned(), Attr::Float(attr(name, default) + error));
        Some(bounded.evaluate_as(&node, |_, it| it.centre.clone()).ok()?.results.swap_remove(0))
    };
    Some([with(error)?, with(-error)?]).filter(|_| !ignores_its_data(bounded))
}

/// So it does if each lane has one element. A kernel may then cancel terms that only epsilon keeps
/// finite.
fn ignores_its_data(bounded: &BoundedNode) -> bool {
    let on_ramp = |sign: f64| {
        let results = bounded.evaluate(|slot, Bounds { centre, .. }| match slot {
            0 => Tensor::from_fn(centre.dtype(), centre.shape(), |i| sign * (1 + i % 251) as f64),
            _ => centre.clone(),
        });
        results.ok().map(|mut results| results.swap_remove(0))
    };
    on_ramp(1.0) == on_ramp(-1.0)
}
