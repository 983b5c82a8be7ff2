//! The normalisations that divide by a deviation. They work in f64, and round once.

use multiversion::multiversion;

use super::Block;
use super::product::{claim_copy, dense, lies_dense, rounding, stretched};
use super::reduce::fold_lane;
use crate::device::tile::Target;
use crate::error::Result;
use crate::ops::Lanes;
use crate::tensor::{Claim, shape, work};

pub(super) fn run(lanes: Lanes, epsilon: f64, block: &Block, target: &mut Target) -> Result<()> {
    let (x, extents) = (block.operand(0), &block.operand(0).layout.shape[..]);
    let _copy = claim_copy::<f32>(x, lies_dense::<f32>(x));
    let x = dense::<f32>(x)?;
    let Lanes::Trailing { axis, centred } = lanes else {
        return by_channel(lanes, epsilon, &x, block, target);
    };
    // Scale and bias are mostly the same for every lane.
    let ranks =
        (1..3).filter_map(|slot| block.optional_operand(slot)).map(|it| it.layout.shape.len());
    let covered = &extents[axis.min(extents.len() - ranks.max().unwrap_or(0))..];
    let _parameters = Claim::of::<[f64; 2]>(shape::count(covered));
    let scale = stretched(block.operand(1), covered)?;
    // Only -0 leaves every value as it is.
    let bias = block
        .optional_operand(2)
        .map_or_else(|| Ok(vec![-0.0; scale.len()]), |it| stretched(it, covered))?;
    let lane = shape::count(&extents[axis..]);
    rounding(target, |results| by_element(&x, results, [&scale, &bias], lane, centred, epsilon));
    Ok(())
}

/// The mean, and the reciprocal of the deviation.
#[inline(always)]
fn moments(lane: &[f32], is_centred: bool, epsilon: f64) -> (f64, f64) {
    work::spend(lane.len());
    let (count, add) = (lane.len() as f64, |a: f64, b: f64| a + b);
    let mean = if is_centred { fold_lane(lane, 0.0, f64::from, add) / count } else { 0.0 };
    let squares = fold_lane(lane, 0.0, |x| (f64::from(x) - mean) * (f64::from(x) - mean), add);
    (mean, (squares / count + epsilon).sqrt().recip())
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn by_element(
    x: &[f32],
    results: &mut [f32],
    parameters: [&[f64]; 2],
    lane: usize,
    is_centred: bool,
    epsilon: f64,
) {
    let parameters = parameters[0].chunks_exact(lane).zip(parameters[1].chunks_exact(lane)).cycle();
    for ((x, results), (scale, bias)) in
        x.chunks_exact(lane).zip(results.chunks_exact_mut(lane)).zip(parameters)
    {
        let (mean, inverse) = moments(x, is_centred, epsilon);
        for ((result, &x), (scale, bias)) in results.iter_mut().zip(x).zip(scale.iter().zip(bias)) {
            *result = ((f64::from(x) - mean) * inverse * scale + bias) as f32;
        }
    }
}

fn by_channel(
    lanes: Lanes,
    epsilon: f64,
    x: &[f32],
    block: &Block,
    target: &mut Target,
) -> Result<()> {
    let parameters = (1..block.operands.len()).map(|slot| dense::<f64>(block.operand(slot)));
    let parameters = parameters.collect::<Result<Vec<_>>>()?;
    let (channels, plane) = (target.layout.shape[1], shape::count(&target.layout.shape[2..]));
    let run = if let Lanes::Channels(run) = lanes { run } else { 1 };
    rounding(target, |results: &mut [f32]| {
        let lanes_of_channels =
            x.chunks_exact(run * plane).zip(results.chunks_exact_mut(run * plane));
        for (first, (x, results)) in (0..channels).step_by(run).cycle().zip(lanes_of_channels) {
            let given = matches!(lanes, Lanes::Given)
                .then(|| (parameters[2][first], (parameters[3][first] + epsilon).sqrt().recip()));
            let [scale, bias] = [0, 1].map(|slot| &parameters[slot][first..first + run]);
            one_lane(x, results, [scale, bias], given, epsilon);
        }
    });
    Ok(())
}

/// The lane is cut evenly among the `parameters`. Its moments may be `given`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn one_lane(
    x: &[f32],
    results: &mut [f32],
    parameters: [&[f64]; 2],
    given: Option<(f64, f64)>,
    epsilon: f64,
) {
    let (mean, inverse) = match given {
        Some(given) => given,
        None => moments(x, true, epsilon),
    };
    let (plane, parameters) =
        (x.len() / parameters[0].len(), parameters[0].iter().zip(parameters[1]));
    for ((x, results), (scale, bias)) in
        x.chunks_exact(plane).zip(results.chunks_exact_mut(plane)).zip(parameters)
    {
        for (result, &x) in results.iter_mut().zip(x) {
            *result = ((f64::from(x) - mean) * inverse * scale + bias) as f32;
        }
    }
}
