//! How operands line up before opsets 7 and 8, which brought NumPy's broadcasting. The result
//! always has the first operand's shape.

use crate::ops::{Call, OpResult, ensure, refuse};
use crate::tensor::shape;

/// Refuses operands that the node's version does not broadcast. Gives the shape under which NumPy's
/// rule puts the second operand where that version does, if its own shape will not do.
pub(super) fn second_shape(call: &Call) -> OpResult<Option<Vec<usize>>> {
    match (call.signature.name, call.version()) {
        ("Max" | "Mean" | "Min" | "Sum", ..8) => same_shapes(call, "before opset 8"),
        ("PRelu", _) if has_slope_per_channel(call) => along_channels(call),
        _ if call.signature.attr("broadcast").is_some() => by_attributes(call),
        _ => Ok(None),
    }
}

fn same_shapes(call: &Call, when: &str) -> OpResult<Option<Vec<usize>>> {
    let first = call.input(0);
    match call.inputs().find(|other| other.shape != first.shape) {
        Some(other) => refuse!("{when}, {first} and {other} must have the same shape"),
        None => Ok(None),
    }
}

/// With `broadcast`, the second operand's axes are the first's from `axis` on, or else its last.
fn by_attributes(call: &Call) -> OpResult<Option<Vec<usize>>> {
    let (a, b, axis) = (call.input(0), call.input(1), call.int("axis"));
    if !call.flag("broadcast", false)? {
        return same_shapes(call, "unless broadcast is 1");
    }
    let Some(spare) = a.rank().checked_sub(b.rank()) else {
        refuse!("only the second operand is broadcast, but {b} has more axes than {a}")
    };
    if b.len() == 1 {
        return Ok(None);
    }
    let axis = axis.unwrap_or(spare as i64);
    ensure!((0..=spare as i64).contains(&axis), "axis {axis} leaves no room for {b} in {a}");
    let trailing = spare - axis as usize;
    let aligned = [&b.shape[..], &vec![1; trailing]].concat();
    ensure!(shape::broadcasts_to(&aligned, &a.shape), "{b} does not match {a} from axis {axis}");
    Ok((trailing > 0).then_some(aligned))
}

/// Before opset 7, PRelu's list of slopes runs along the channels, not along the last axis.
pub(super) fn has_slope_per_channel(call: &Call) -> bool {
    let (x, slope) = (call.input(0), call.input(1));
    call.version() < 7 && slope.rank() == 1 && slope.len() != 1 && x.rank() > 2
}

fn along_channels(call: &Call) -> OpResult<Option<Vec<usize>>> {
    let (x, slope) = (call.input(0), call.input(1));
    ensure!(slope.len() == x.shape[1], "slope is {slope}, but {x} has {} channels", x.shape[1]);
    Ok(Some([&slope.shape[..], &vec![1; x.rank() - 2]].concat()))
}
