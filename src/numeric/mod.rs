//! Gradients by central differences in f64. Nothing here knows a gradient rule: it only runs the
//! forward graph, a step and two steps to either side of each element.
//!
//! The four points also tell whether the graph is smooth there. Where it is not, a correct backward
//! pass may give any of several values, and so there is no estimate.

mod edges;
mod evaluate;
mod stencil;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Graph, ValueId};
use crate::limits::Limits;
use crate::tensor::{DType, Tensor, TensorType};
use evaluate::{Dependents, Trace};
use stencil::Stencil;

type Streams = BTreeMap<String, Tensor>;

/// A step, as a share of the element. It balances truncation against f64's rounding.
const LEAST_STEP: f64 = 1.0 / (1 << 17) as f64;
/// How many roundings of f64 may part two evaluations of one element.
const ROUNDINGS: f64 = 8.0;
/// The most elements that all the runs for one gradient may compute.
const MOST_WORK: usize = 1 << 26;
/// An estimate is of no use if it may be off by this share of its largest sum of terms.
const USELESS_SHARE: f64 = 1.0 / 1024.0;
/// But an error of this share of what arrives is always small enough, so that zeros can be judged.
const NEGLIGIBLE_SHARE: f64 = 1e-6;

pub(crate) struct Estimate {
    /// Rounded to the dtype of the value that it is the gradient of.
    pub(crate) gradient: Tensor,
    /// How far each element may be from the true gradient, before that rounding.
    pub(crate) errors: Vec<f64>,
}

/// The gradient of the input or constant `name`, when `seeds` arrive at the outputs of their names.
/// Fails with `Unsupported`, and the reason, if there is no sound estimate.
pub(crate) fn estimate(
    graph: &Graph,
    inputs: &Streams,
    seeds: &Streams,
    name: &str,
    limits: &Limits,
) -> Result<Estimate> {
    let estimated = || {
        let named = |name: &str| graph.values_named(name)[0];
        let seeds = Vec::from_iter(seeds.iter().map(|(name, seed)| (named(name), seed.widen())));
        let outputs = Vec::from_iter(seeds.iter().map(|(output, _)| *output));
        Differences::new(Dependents::of(graph, inputs, named(name), &outputs, limits)?, seeds)?
            .all()
    };
    estimated().map_err(|error| match error.kind() {
        ErrorKind::Internal => error,
        _ => Error::unsupported(format!("no numeric gradient: {error}")),
    })
}

struct Differences<'a> {
    dependents: Dependents<'a>,
    seeds: Vec<(ValueId, Vec<f64>)>,
    ty: TensorType,
    point: Vec<f64>,
    centre: Trace,
    /// As a share of the element. It is at least as wide as the backend's rounding, which could
    /// otherwise carry a value over a kink that the steps do not reach.
    step: f64,
    /// How far f64's rounding may move the sum of the outputs times what arrives. An element that
    /// seems not to move counts too, since a vast addend may have swallowed the step.
    rounding: f64,
}

/// One element of the gradient.
struct Slope {
    value: f64,
    error: f64,
    /// The sum of its terms' sizes.
    reach: f64,
}

impl<'a> Differences<'a> {
    fn new(dependents: Dependents<'a>, seeds: Vec<(ValueId, Vec<f64>)>) -> Result<Self> {
        let (ty, point) = (dependents.leaf().ty().clone(), dependents.leaf().widen());
        let step = LEAST_STEP.max(0.5f64.powi(dependents.least_precision()? as i32 - 1));
        let centre = dependents.at(&point)?;
        if centre.work().saturating_mul(4 * point.len()) > MOST_WORK {
            let runs = 4 * point.len();
            return Err(Error::unsupported(format!(
                "it would take {runs} runs of too large a graph"
            )));
        }
        edges::check(&dependents, &centre, step)?;
        let jittered = [dependents.jittered(&point, 1)?, dependents.jittered(&point, 2)?];
        let mut rounding = 0.0;
        for (output, seed) in &seeds {
            let Some(y) = centre.position(*output).map(|at| &centre.0[at].1) else { continue };
            let others = jittered.each_ref().map(|it| {
                it.position(*output).map(|at| &it.0[at].1).filter(|it| it.ty() == y.ty())
            });
            for (i, seed) in seed.iter().enumerate().filter(|it| *it.1 != 0.0) {
                let strayed = others
                    .map(|it| it.map_or(f64::NAN, |it| (it.at::<f64>(i) - y.at::<f64>(i)).abs()));
                rounding +=
                    seed.abs() * (strayed[0] + strayed[1] + f64::EPSILON * y.at::<f64>(i).abs());
            }
        }
        if !rounding.is_finite() {
            return Err(Error::unsupported(
                "an output is not finite, or rounding decides its shape",
            ));
        }
        Ok(Self { dependents, seeds, ty, point, centre, step, rounding })
    }

    fn all(&self) -> Result<Estimate> {
        let mut sizes =
            Vec::from_iter(self.point.iter().map(|it| it.abs()).filter(|it| it.is_normal()));
        sizes.sort_unstable_by(f64::total_cmp);
        let typical = sizes.get(sizes.len() / 2).copied().unwrap_or(1.0);
        // A small element is first stepped as its fellows are, since it may be added to their like.
        let slope = |(i, x): (usize, &f64)| match self.slope(i, x.abs().max(typical)) {
            Err(_) if x.is_normal() && x.abs() < typical => self.slope(i, x.abs()),
            // A tiny one, such as an epsilon, may need a larger step to be felt at all.
            Ok(slope)
                if x.abs().max(typical) < 1.0 && slope.error > NEGLIGIBLE_SHARE * slope.reach =>
            {
                Ok(self.slope(i, 1.0).ok().filter(|it| it.error < slope.error).unwrap_or(slope))
            }
            slope => slope,
        };
        let slopes = self.point.iter().enumerate().map(slope).collect::<Result<Vec<_>>>()?;

        // One element's error may look small by chance, so each also bears the usual one.
        let mut errors = Vec::from_iter(slopes.iter().map(|it| it.error));
        errors.sort_unstable_by(f64::total_cmp);
        let usual = errors.get(errors.len() / 2).copied().unwrap_or(0.0);
        let errors = Vec::from_iter(slopes.iter().map(|it| it.error + usual));
        let reach = slopes.iter().map(|it| it.reach).fold(0.0, f64::max);
        let arriving =
            self.seeds.iter().flat_map(|(_, it)| it).map(|it| it.abs()).fold(0.0, f64::max);
        let useful = (USELESS_SHARE * reach).max(NEGLIGIBLE_SHARE * arriving);
        let gradient = Tensor::from_fn(self.ty.dtype, &self.ty.shape[..], |i| slopes[i].value);
        if let Some(i) = (0..errors.len()).find(|&i| !gradient.at::<f64>(i).is_finite()) {
            return Err(Error::unsupported(format!(
                "element {i} is not finite in {}",
                self.ty.dtype
            )));
        } else if let Some(i) = errors.iter().position(|&error| error > useful) {
            return Err(Error::unsupported(format!(
                "the differences at element {i} are lost in rounding"
            )));
        }
        let is_even = |(_, seed): &(_, Vec<f64>)| seed.iter().all(|it| *it == seed[0]);
        let cancels = slopes.iter().zip(&errors).all(|(it, &error)| it.value.abs() <= error);
        if cancels && reach > useful && self.seeds.iter().all(is_even) {
            return Err(Error::unsupported(
                "the equal gradients that arrive cancel out; give unequal ones under 'backward'",
            ));
        }
        Ok(Estimate { gradient, errors })
    }

    /// `unit` is the size of which the step is a share.
    fn slope(&self, element: usize, unit: f64) -> Result<Slope> {
        if !unit.is_finite() {
            return Err(Error::unsupported(format!("element {element} is not finite")));
        }
        // A power of two leaves the four points exact.
        let step = (self.step * unit).log2().ceil().exp2();
        let too_near = |place: &str| {
            Error::unsupported(format!("element {element} is too near a kink{place}"))
        };
        let moved = |steps: f64| {
            let mut point = self.point.clone();
            point[element] += steps * step;
            self.dependents
                .at(&point)
                .map_err(|error| if error.stage().is_some() { too_near("") } else { error })
        };
        let traces = [moved(-2.0)?, moved(-1.0)?, moved(1.0)?, moved(2.0)?];
        // Kinks that cancel in an output still part the backward pass from the differences.
        for (position, (value, centre)) in self.centre.0.iter().enumerate() {
            let around =
                traces.each_ref().map(|trace| trace.0.get(position).filter(|it| it.0 == *value));
            let is_smooth = around.iter().all(Option::is_some)
                && Stencil::new(centre, around.map(|it| &it.expect("checked").1), step)
                    .is_smooth(unit);
            if !is_smooth {
                return Err(too_near(&self.dependents.place_of(*value)));
            }
        }
        let mut slope = Slope { value: 0.0, error: self.rounding / step, reach: 0.0 };
        for (output, seed) in &self.seeds {
            let Some(position) = self.centre.position(*output) else { continue };
            let stencil = Stencil::new(
                &self.centre.0[position].1,
                traces.each_ref().map(|it| &it.0[position].1),
                step,
            );
            for (i, difference) in stencil.differences() {
                slope.value += seed[i] * difference.slope;
                slope.reach += (seed[i] * difference.slope).abs();
                slope.error += seed[i].abs() * 2.0 * difference.residual;
            }
        }
        Ok(slope)
    }
}

fn widened(tensor: &Tensor) -> Tensor {
    match tensor.dtype() {
        dtype if dtype.is_float() && dtype != DType::F64 => {
            Tensor::from_fn(DType::F64, tensor.shape(), |i| tensor.at::<f64>(i))
        }
        _ => tensor.clone(),
    }
}
