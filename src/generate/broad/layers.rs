//! Recipes for reductions, products and windows.

use std::ops::RangeInclusive;

use super::{Draft, Recipe, Value, values};
use crate::tensor::{DType, Tensor};

pub(super) const RECIPES: &[(&str, Recipe)] = &[
    ("ReduceSum ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd", reduce),
    ("ReduceL1 ReduceL2 ReduceSumSquare ReduceLogSum ReduceLogSumExp", reduce),
    ("ArgMax ArgMin", arg),
    ("TopK", top_k),
    ("CumSum", cum_sum),
    ("Softmax LogSoftmax Hardmax", |draft, x| draft.axis(x).map(drop)),
    ("MatMul MatMul", matmul),
    ("Gemm", gemm),
    ("Conv Conv ConvTranspose", conv),
    ("MaxPool AveragePool", pool),
    ("GlobalAveragePool GlobalMaxPool", |_, _| Some(())),
];

/// The ranks that an op's first operand may have.
pub(super) fn ranks(op: &str) -> RangeInclusive<usize> {
    match op {
        "Gemm" => 2..=2,
        "DepthToSpace" | "SpaceToDepth" | "Resize" | "LRN" | "Attention" | "RotaryEmbedding" => {
            4..=4
        }
        "Trilu" | "BatchNormalization" | "MatMulInteger" | "QLinearMatMul" => 2..=5,
        "InstanceNormalization" | "GroupNormalization" | "QLinearConv" => 3..=5,
        "MatMul" | "CumSum" | "Slice" | "Pad" => 1..=5,
        _ if op.starts_with("Conv") || op.ends_with("Pool") => 3..=5,
        _ => 0..=5,
    }
}

fn reduce(draft: &mut Draft, x: &Value) -> Option<()> {
    draft.maybe("keepdims", &[0]);
    match draft.rng.below(8) {
        0 => {}
        _ if draft.signature.attr("axes").is_some() => {
            let axes = draft.axes(x.shape().len());
            draft.set("axes", Some(axes).filter(|axes| !axes.is_empty())?);
        }
        1 => {
            draft.integers(&[]);
            draft.maybe("noop_with_empty_axes", &[1]);
        }
        _ => {
            let axes = draft.axes(x.shape().len());
            draft.integers(&axes);
        }
    }
    Some(())
}

fn arg(draft: &mut Draft, x: &Value) -> Option<()> {
    draft.maybe("keepdims", &[0]);
    draft.maybe("select_last_index", &[1]);
    draft.axis(x).map(drop)
}

fn top_k(draft: &mut Draft, x: &Value) -> Option<()> {
    let extent = x.shape()[draft.axis(x)?];
    let k = draft.choose(&Vec::from_iter(1..=extent as i64))?;
    draft.integers(&[k]);
    draft.maybe("largest", &[0]);
    draft.results = 2;
    Some(())
}

fn cum_sum(draft: &mut Draft, x: &Value) -> Option<()> {
    let axis = draft.axes(x.shape().len())[0];
    draft.constant(Tensor::scalar(DType::I64, i128::from(axis)));
    draft.maybe("exclusive", &[1]);
    draft.maybe("reverse", &[1]);
    Some(())
}

fn matmul(draft: &mut Draft, x: &Value) -> Option<()> {
    let (&depth, rest) = x.shape().split_last()?;
    let mut shape = vec![depth];
    if !draft.rng.one_in(5) {
        let batch = values::partner(draft.rng, &rest[..rest.len().saturating_sub(1)]);
        shape = [batch, vec![depth, values::extent(draft.rng).min(17)]].concat();
    }
    draft.operand(x.dtype(), &shape);
    Some(())
}

fn gemm(draft: &mut Draft, x: &Value) -> Option<()> {
    let (flip_a, flip_b) = (draft.rng.below(2), draft.rng.below(2));
    let (rows, depth) = (x.shape()[flip_a], x.shape()[1 - flip_a]);
    let columns = values::extent(draft.rng).min(17);
    draft.operand(x.dtype(), &if flip_b == 1 { [columns, depth] } else { [depth, columns] });
    if !draft.rng.one_in(3) {
        let shape = values::narrower(draft.rng, &[rows, columns]);
        draft.operand(x.dtype(), &shape);
    }
    draft.set("transA", flip_a as i64);
    draft.set("transB", flip_b as i64);
    if x.dtype().is_float() {
        draft.maybe("alpha", &[0.5, -1.0, 2.0]);
        draft.maybe("beta", &[0.5, -1.0, 2.0]);
    }
    Some(())
}

/// Sets a window's attributes and gives its kernel. Every window holds an element of `x`.
pub(super) fn window(draft: &mut Draft, x: &Value) -> Option<Vec<usize>> {
    let space = Some(&x.shape()[2..]).filter(|_| !x.shape()[1..].contains(&0))?;
    let kernel: Vec<_> = space.iter().map(|&extent| 1 + draft.rng.below(extent.min(3))).collect();
    let strides: Vec<_> = space.iter().map(|_| 1 + draft.rng.below(2) as i64).collect();
    draft.set("kernel_shape", crate::generate::signed(&kernel));
    draft.set("strides", strides);
    let fits = space.iter().zip(&kernel).all(|(&extent, &taps)| 2 * taps - 1 <= extent);
    if fits && draft.rng.one_in(3) {
        draft.set("dilations", vec![2; space.len()]);
    } else if draft.spec.op != "ConvTranspose" && draft.rng.one_in(4) {
        draft.maybe("auto_pad", &["SAME_UPPER", "SAME_LOWER", "VALID"]);
        return Some(kernel);
    }
    let pads: Vec<_> = kernel.repeat(2).iter().map(|&taps| draft.rng.below(taps) as i64).collect();
    draft.set("pads", pads);
    Some(kernel)
}

fn conv(draft: &mut Draft, x: &Value) -> Option<()> {
    let (kernel, channels) = (window(draft, x)?, x.shape()[1]);
    let (groups, each) = (draft.rng.factors(channels)[0], 1 + draft.rng.below(3));
    let leading = match draft.spec.op.as_str() {
        "Conv" => [groups * each, channels / groups],
        _ => [channels, each],
    };
    draft.set("group", groups as i64);
    draft.operand(x.dtype(), &[&leading, kernel.as_slice()].concat());
    if draft.rng.one_in(2) {
        draft.operand(x.dtype(), &[groups * each]);
    }
    Some(())
}

/// Engines disagree on `ceil_mode` together with `count_include_pad`, so they never meet.
fn pool(draft: &mut Draft, x: &Value) -> Option<()> {
    window(draft, x)?;
    if draft.spec.op == "AveragePool" && draft.rng.one_in(2) {
        draft.set("count_include_pad", 1);
    } else if draft.spec.attrs.contains_key("pads") {
        draft.maybe("ceil_mode", &[1]);
    }
    Some(())
}
