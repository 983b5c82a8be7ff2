//! The bounds of ops that combine many elements.

use super::interval::{epsilon, largest, smallest_normal, working};
use super::{BoundedNode, Bounds, Rules, variance};
use crate::ir::Attr;
use crate::ops::{self, Accumulator, Rounding, Unspecified};
use crate::tensor::{DType, Rng, Tensor, Wide};

const SAMPLES: usize = 12;
/// Random corners fall short of the worst one.
const SAMPLING_MARGIN: f64 = 3.0;

/// The relative error of combining this many terms in any order.
fn accumulated(terms: usize, dtype: DType) -> f64 {
    (8.0 + (terms as f64).sqrt()) * epsilon(working(dtype))
}

/// The op in f64, on `size(magnitude, radius)` of each element. An open one is infinite.
fn on_magnitudes(bounded: &BoundedNode, size: impl Fn(f64, f64) -> f64) -> Option<Tensor> {
    let mut node = bounded.node.clone();
    for attr in node.attrs.values_mut() {
        if let Attr::Float(factor) = attr {
            *factor = factor.abs();
        }
    }
    // Axes keep their values. The signature tells them from data, which shares one type variable.
    let (_, signature) = ops::resolve(&node).ok()?;
    let type_variable = |slot| signature.input(slot).map(|slot| slot.variable);
    let stand_in = |slot, bounds: &Bounds| match type_variable(slot) != type_variable(0) {
        true => bounds.centre.clone(),
        false => Tensor::from_fn(DType::F64, bounds.centre.shape(), |i| {
            let value = Some(bounds.centre.at::<f64>(i).abs()).filter(|value| value.is_finite());
            bounds.radius(i).map_or(f64::INFINITY, |radius| size(value.unwrap_or(1.0), radius))
        }),
    };
    bounded.evaluate_as(&node, stand_in).ok()?.results.pop()
}

/// For sums and products, whose error is bounded by the same op on the magnitudes of the elements.
pub(super) fn sum(
    bounded: &BoundedNode,
    centre: Tensor,
    terms: usize,
    accumulator: Accumulator,
) -> Bounds {
    let dtype = centre.dtype();
    if !dtype.is_float() && bounded.is_exact() && bounded.rules == Rules::House {
        return Bounds::exact(centre);
    }
    let plain = on_magnitudes(bounded, |value, _| value);
    let (Some(plain), Some(grown)) =
        (plain, on_magnitudes(bounded, |value, radius| value + radius))
    else {
        return Bounds::open(centre);
    };
    // In some order, a product's large factors overflow before its small ones are met.
    let extremes = matches!(bounded.op.rounding, Rounding::Product(_)).then(|| {
        let small = |value: f64, _| if value == 0.0 { 1.0 } else { value.min(1.0) };
        on_magnitudes(bounded, |value, radius| (value + radius).max(1.0))
            .zip(on_magnitudes(bounded, small))
    });
    let (relative, work) = (accumulated(terms, dtype), working(dtype));
    // A mean's sum, or a product that alpha scales, is larger than the result.
    let headroom = terms.saturating_add(bounded.operands.len());
    let scaled = matches!(bounded.op.rounding, Rounding::ScaledSum(_));
    let most = largest(if dtype.is_float() { work } else { dtype })
        / if scaled { headroom as f64 } else { 1.0 + 1e-5 };
    let steps = if accumulator == Accumulator::OwnDtype { terms.min(64) as f64 } else { 0.0 };
    // A factor that follows may be folded into the weights, which rounds each of them.
    let steps = steps + f64::from(u8::from(bounded.is_read && bounded.rules == Rules::Onnx));
    let is_exact = bounded.is_exact();
    Bounds::spanning(centre, |i, value| {
        let (plain, grown): (f64, f64) = (plain.at(i), grown.at(i));
        let in_range = extremes.iter().flatten().all(|(large, small)| {
            large.at::<f64>(i) < most && small.at::<f64>(i) > smallest_normal(work)
        });
        if grown.is_nan() || grown >= most || !in_range {
            return None;
        } else if !dtype.is_float() {
            return Some((value, value));
        } else if !value.is_finite() {
            let overflowed = grown >= largest(dtype);
            return (is_exact && !overflowed).then_some((value, value));
        }
        let by_step = if dtype.is_narrow_float() { steps * epsilon(dtype) } else { 0.0 };
        let slack = (grown - plain) + grown * (relative + by_step) + rounding(dtype, value);
        Some((value - slack, value + slack))
    })
}

/// One step of the result's dtype, or a flush to zero.
fn rounding(dtype: DType, value: f64) -> f64 {
    value.abs() * epsilon(dtype) + f64::decode(dtype, 1) + smallest_normal(working(dtype))
}

/// For any other op: evaluates it at random corners of its operands' bounds, each a little wider,
/// since a stable kernel gives the exact result of operands that are slightly off.
pub(super) fn sampled(
    bounded: &BoundedNode,
    centres: Vec<Tensor>,
    terms: Option<usize>,
) -> Vec<Bounds> {
    // For an op that does not count its terms, the size of its largest operand is an estimate.
    let terms = terms.or_else(|| bounded.present().map(|it| it.centre.len()).max()).unwrap_or(0);
    let rounds_halves = bounded.rules == Rules::Onnx
        && matches!(bounded.op.rounding, Rounding::Composite | Rounding::StashedInF32);
    let mut rng = Rng::new(0);
    let sample = |round| {
        bounded.evaluate(|_, bounds| {
            let dtype = bounds.centre.dtype();
            let step = if rounds_halves && dtype.is_float() { epsilon(dtype) } else { 0.0 };
            let nudge = step.max(2.0 * epsilon(working(dtype)));
            bounds.corner(|low, high| match round == 0 || round > 1 && rng.one_in(2) {
                true => low - low.abs() * nudge,
                false => high + high.abs() * nudge,
            })
        })
    };
    let samples: Result<Vec<_>, _> = (0..SAMPLES).map(sample).collect();
    let is_closed = bounded.present().all(|it| it.open_count() == 0);
    let bound = |(slot, centre): (usize, Tensor)| {
        let alike =
            |samples: &&Vec<Vec<Tensor>>| samples.iter().all(|it| it[slot].ty() == centre.ty());
        let Some(samples) = samples.as_ref().ok().filter(alike).filter(|_| is_closed) else {
            return Bounds::open(centre);
        };
        let dtype = centre.dtype();
        let finite = centre.widen::<f64>().into_iter().filter(|value| value.is_finite());
        let peak = finite.fold(1.0, |peak: f64, value| peak.max(value.abs()));
        let work = if bounded.op.rounding == Rounding::StashedInF32 { DType::F32 } else { dtype };
        let has_variance = bounded.leaves_unspecified(Unspecified::CancellingVariance);
        let mut cancelled = Vec::new();
        if has_variance && bounded.rules == Rules::Onnx {
            // The other results are the statistics themselves.
            match (slot == 0).then(|| variance::extremes(bounded, working(work))).flatten() {
                Some(extremes) => cancelled.extend(extremes),
                None => return Bounds::open(centre),
            }
        }
        let by_step = if rounds_halves && dtype.is_narrow_float() { epsilon(dtype) } else { 0.0 };
        let (relative, cancels) =
            (accumulated(terms, work) + by_step, bounded.op.rounding != Rounding::NoCancellation);
        Bounds::spanning(centre, |i, value| {
            let mut spread: f64 = 0.0;
            for other in samples.iter().map(|sample| sample[slot].at::<f64>(i)) {
                if other != value && !(other.is_nan() && value.is_nan()) {
                    spread = spread.max(Some((other - value).abs()).filter(|it| it.is_finite())?);
                }
            }
            let slack = match dtype.is_float() && value.is_finite() {
                true => {
                    relative * if cancels { peak } else { value.abs() } + rounding(dtype, value)
                }
                false => 0.0,
            };
            let mut lost: f64 = 0.0;
            for other in cancelled.iter().map(|extreme| extreme.at::<f64>(i)) {
                lost = lost.max(Some((other - value).abs()).filter(|it| it.is_finite())?);
            }
            let slack = slack + lost + SAMPLING_MARGIN * spread;
            Some((value - slack, value + slack))
        })
    };
    centres.into_iter().enumerate().map(bound).collect()
}
