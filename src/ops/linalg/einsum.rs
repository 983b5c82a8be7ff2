//! Einsum, taken two operands at a time so that a chain of products costs no more than its links.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::equation::{Equation, Label};
use super::gradient;
use crate::error::Error;
use crate::ops::sum::sum;
use crate::ops::{Call, OpResult, Operands, Prepared};
use crate::tensor::{Claim, Layout, Tensor, TensorType, Wide, shape, widened};

/// The most elements in a partial product that is larger than every operand and the result.
const MOST_PARTIAL: usize = 1 << 24;

pub(super) fn einsum(call: &Call) -> OpResult<Prepared> {
    let text = call.string("equation").expect("a required attribute");
    let equation = Arc::new(Equation::parse(text, &call.inputs().collect::<Vec<_>>())?);
    let for_rule = equation.clone();
    let dtype = call.input(0).dtype;
    let (shape, terms) = (equation.shape(&equation.output), equation.terms());
    let prepared = Prepared::single(TensorType::new(dtype, shape), move |operands| {
        widened!(dtype, evaluate(&equation, operands))
    })?;
    Ok(prepared.with_terms(terms).with_rule(move |tape| gradient::einsum(tape, &for_rule)))
}

/// An operand or a partial product.
struct Factor<W> {
    labels: Vec<Label>,
    shape: Vec<usize>,
    values: Values<W>,
}

enum Values<W> {
    Operand(Tensor),
    Partial { values: Vec<W>, _claim: Claim },
}

impl<W: Wide> Values<W> {
    fn at(&self, position: usize) -> W {
        match self {
            Values::Operand(tensor) => tensor.at(position),
            Values::Partial { values, .. } => values[position],
        }
    }
}

impl<W: Wide> Factor<W> {
    /// Its elements along `labels`: repeated along one that it lacks or has with extent 1, and
    /// taken from the diagonal along one that it has twice.
    fn along(&self, equation: &Equation, labels: &[Label]) -> impl Iterator<Item = W> {
        let own = Layout::row_major(&self.shape).broadcast(&equation.shape(&self.labels));
        let stride = |label: &Label| {
            let axes = self.labels.iter().zip(&own.strides);
            axes.filter(|(other, _)| *other == label).map(|(_, stride)| stride).sum::<isize>()
        };
        let strides = labels.iter().map(stride).collect();
        let layout = Layout { offset: 0, shape: equation.shape(labels).into(), strides };
        layout.positions().map(|position| self.values.at(position))
    }

    /// The product with `other`, if there is one, summed over every label but `kept`.
    fn contracted(&self, other: Option<&Self>, kept: &[Label], equation: &Equation) -> Self {
        let mut summed = labels_of([self].into_iter().chain(other));
        summed.retain(|label| !kept.contains(label));
        let summed = Vec::from_iter(summed);
        let (shape, depth) = (equation.shape(kept), shape::count(&equation.shape(&summed)));
        let order = [kept, &summed].concat();
        let mut others = other.map(|other| other.along(equation, &order));
        let mut terms = self.along(equation, &order).map(|value| {
            others.as_mut().and_then(Iterator::next).map_or(value, |other| value.times(other))
        });
        let _claim = Claim::of::<W>(shape::count(&shape));
        let values = if summed.is_empty() {
            terms.collect()
        } else {
            (0..shape::count(&shape)).map(|_| sum(terms.by_ref().take(depth))).collect()
        };
        Self { labels: kept.to_vec(), shape, values: Values::Partial { values, _claim } }
    }
}

fn labels_of<'a, W: 'a>(factors: impl IntoIterator<Item = &'a Factor<W>>) -> BTreeSet<Label> {
    factors.into_iter().flat_map(|factor| &factor.labels).copied().collect()
}

/// The labels of the `chosen` factors that the output or another factor still needs.
fn needed<W>(factors: &[Factor<W>], chosen: &[usize], equation: &Equation) -> Vec<Label> {
    let others = (0..factors.len()).filter(|i| !chosen.contains(i)).map(|i| &factors[i]);
    let (own, others) = (labels_of(chosen.iter().map(|&i| &factors[i])), labels_of(others));
    own.into_iter().filter(|l| others.contains(l) || equation.output.contains(l)).collect()
}

fn evaluate<W: Wide>(equation: &Equation, operands: &Operands) -> OpResult<Tensor> {
    let (dtype, shape) = (operands[0].dtype(), equation.shape(&equation.output));
    if operands.iter().any(|operand| operand.len() == 0) {
        return Ok(Tensor::zeros(dtype, shape));
    }
    let most = operands.iter().map(Tensor::len).fold(shape::count(&shape), usize::max);
    let size = |labels: &[Label]| shape::checked_count(&equation.shape(labels));
    let factor = |(tensor, labels): (&Tensor, &Vec<Label>)| Factor::<W> {
        labels: labels.clone(),
        shape: tensor.shape().to_vec(),
        values: Values::Operand(tensor.clone()),
    };
    let mut factors: Vec<_> = operands.iter().zip(&equation.inputs).map(factor).collect();
    for i in 0..factors.len() {
        let kept = needed(&factors, &[i], equation);
        let stretches = equation.shape(&factors[i].labels) != factors[i].shape;
        if kept.len() < factors[i].labels.len() && !stretches {
            factors[i] = factors[i].contracted(None, &kept, equation);
        }
    }
    while let last @ 1.. = factors.len() - 1 {
        let options = (0..last).map(|i| (i, needed(&factors, &[i, last], equation)));
        let fits = |kept: &[Label]| size(kept).is_some_and(|size| size <= most.max(MOST_PARTIAL));
        let best = options.filter(|(_, kept)| fits(kept)).min_by_key(|(_, kept)| size(kept));
        let Some((i, kept)) = best else {
            let why = format!("an Einsum step is over the limit of {MOST_PARTIAL} elements");
            return Err(Error::limit(why).into());
        };
        let other = factors.pop();
        factors[i] = factors[i].contracted(other.as_ref(), &kept, equation);
    }
    let result = factors[0].contracted(None, &equation.output, equation);
    Ok(Tensor::from_fn(dtype, shape, |i| result.values.at(i)))
}
