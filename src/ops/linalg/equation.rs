//! Einsum's equation, read against the shapes of its operands.

use std::collections::BTreeMap;

use crate::ops::{OpResult, ensure, refuse};
use crate::tensor::TensorType;

/// The name of an axis. They sort as an implicit output lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    /// One of the axes that `...` stands for.
    Dots(usize),
    Letter(char),
}

pub(super) struct Equation {
    /// A label per axis of each operand.
    pub(super) inputs: Vec<Vec<Label>>,
    pub(super) output: Vec<Label>,
    pub(super) extents: BTreeMap<Label, usize>,
}

impl Equation {
    pub(super) fn parse(text: &str, operands: &[&TensorType]) -> OpResult<Self> {
        let text = text.replace(' ', "");
        let (left, right) = text.split_once("->").map_or((&*text, None), |(l, r)| (l, Some(r)));
        let (terms, given) = (left.split(',').count(), operands.len());
        ensure!(terms == given, "the equation {text:?} has {terms} terms for {given} operands");

        let (mut inputs, mut extents, mut dots) = (Vec::new(), BTreeMap::new(), 0);
        for (term, ty) in left.split(',').zip(operands) {
            let spare = ty.rank().saturating_sub(labels(term, 0)?.len());
            let labels = labels(term, spare)?;
            ensure!(labels.len() == ty.rank(), "the term {term:?} does not fit the rank of {ty}");
            ensure!(
                spare == 0 || dots == 0 || spare == dots,
                "'...' stands for {dots} axes, but for {spare} in {ty}"
            );
            dots = dots.max(spare);
            let mut own = BTreeMap::new();
            for (&label, &extent) in labels.iter().zip(&ty.shape) {
                let diagonal = *own.entry(label).or_insert(extent);
                ensure!(diagonal == extent, "the term {term:?} needs a square diagonal of {ty}");
                let known = extents.entry(label).or_insert(1);
                ensure!(
                    *known == 1 || extent == 1 || *known == extent,
                    "the term {term:?} of {ty} has extent {extent} where an earlier one has {known}"
                );
                if *known == 1 {
                    *known = extent;
                }
            }
            inputs.push(labels);
        }

        let uses = |label: &Label| inputs.iter().flatten().filter(|other| *other == label).count();
        let is_implied = |label: &Label| matches!(label, Label::Dots(_)) || uses(label) == 1;
        let output = match right {
            Some(term) => labels(term, dots)?,
            None => extents.keys().copied().filter(is_implied).collect(),
        };
        for (position, label) in output.iter().enumerate() {
            if let Label::Letter(letter) = label {
                ensure!(
                    uses(label) > 0,
                    "the output of {text:?} has '{letter}', but no input does"
                );
                let repeats = output[..position].contains(label);
                ensure!(!repeats, "the output of {text:?} has '{letter}' twice");
            }
        }
        Ok(Self { inputs, output, extents })
    }

    /// How many products are added up for one element of the output.
    pub(super) fn terms(&self) -> usize {
        let summed = self.extents.iter().filter(|(label, _)| !self.output.contains(label));
        summed.fold(1, |terms, (_, &extent)| terms.saturating_mul(extent))
    }

    pub(super) fn shape(&self, labels: &[Label]) -> Vec<usize> {
        labels.iter().map(|label| self.extents[label]).collect()
    }
}

/// The labels of a term in which `...`, if it is there, stands for `dots` axes.
fn labels(term: &str, dots: usize) -> OpResult<Vec<Label>> {
    let (before, after, dots) = term.split_once("...").map_or((term, "", 0), |(b, a)| (b, a, dots));
    if let Some(stray) = before.chars().chain(after.chars()).find(|c| !c.is_ascii_alphabetic()) {
        refuse!("the term {term:?} has {stray:?}; it may hold only letters and one '...'");
    }
    let labels = before.chars().map(Label::Letter).chain((0..dots).map(Label::Dots));
    Ok(labels.chain(after.chars().map(Label::Letter)).collect())
}
