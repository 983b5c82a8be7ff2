//! Reads the gradients that a run expects, and those that arrive at its outputs.

use super::read::{self, Read, mistake};
use super::scope::Scope;
use super::tensors::TensorReader;
use super::{answers, mistakes};
use crate::case::data::{Arriving, ExpectedOutput, ExpectedValue, Located, Run, Tolerances};
use crate::gradient::gradient_name;
use crate::tensor::DType;
use crate::yaml::{Entry, Node};

/// An input or a top-level constant. A model's weights are not read until it runs, and are left out.
pub(super) type Leaf = (String, DType);

/// With `none` at each of the `outputs`, every gradient is zero whatever the graph does.
pub(super) fn check_something_arrives(runs: &[Run], outputs: &[String]) -> Read<()> {
    for run in runs {
        let is_shut =
            |output: &String| run.arriving_at(output).is_some_and(|it| it.value.gradient.is_none());
        if let Some(first) =
            run.backward.first().filter(|_| !outputs.is_empty() && outputs.iter().all(is_shut))
        {
            mistake!(
                first.at.into(),
                "no gradient arrives at any output, so none would be checked"
            );
        }
    }
    Ok(())
}

pub(super) struct GradientReader<'a> {
    pub(super) tensors: &'a TensorReader,
    pub(super) scope: &'a Scope<'a>,
    pub(super) tolerance: &'a Tolerances,
    /// The inputs come first.
    pub(super) leaves: &'a [Leaf],
    pub(super) inputs: usize,
}

impl GradientReader<'_> {
    /// A single word is expected of each float input.
    pub(super) fn gradients(&self, node: &Node) -> Read<Vec<Located<ExpectedOutput>>> {
        if node.as_str().is_none() {
            return mistakes::all(read::named(Some(node))?.iter().map(|it| self.gradient(it)));
        }
        let floats = self.leaves[..self.inputs].iter().filter(|(_, dtype)| dtype.is_float());
        let entry = |(name, _): &Leaf| Entry {
            key: name.as_str().into(),
            place: node.place,
            value: node.clone(),
        };
        let all = mistakes::all(floats.map(|leaf| self.gradient(&entry(leaf))))?;
        if all.is_empty() {
            mistake!(node.place, "no input holds floats, so 'gradients' checks nothing");
        }
        Ok(all)
    }

    fn gradient(&self, entry: &Entry) -> Read<Located<ExpectedOutput>> {
        let Entry { key: name, place, value: node } = entry;
        self.scope.check_top_level(name, *place)?;
        match self.leaves.iter().find(|leaf| leaf.0 == **name) {
            None if self.scope.is_result(name) => {
                mistake!(
                    *place,
                    "'{name}' is made by a node; only an input or a constant has a gradient to expect"
                )
            }
            Some((_, dtype)) if !dtype.is_float() => {
                mistake!(*place, "'{name}' is {dtype}, so it has no gradient")
            }
            _ => {}
        }
        // A backward pass is a whole graph, and correct ones round in different ways.
        let oracle = |value| {
            Located::new(
                *place,
                ExpectedOutput {
                    name: String::new(),
                    value,
                    tolerance: self.tolerance.or_derived(),
                },
            )
        };
        let mut expected = match node.as_str() {
            Some("numeric") => oracle(ExpectedValue::Numeric),
            Some("reference") => oracle(ExpectedValue::Reference),
            Some(text) => {
                let (found, hint) =
                    (node.describe(), read::suggestion(text, ["numeric", "reference"]));
                mistake!(
                    node.place,
                    "expected a tensor, 'numeric' or 'reference', found {found}{hint}"
                )
            }
            None => answers::output(entry, self.tolerance, self.tensors)?,
        };
        expected.value.name = gradient_name(name);
        Ok(expected)
    }

    pub(super) fn backward(&self, node: Option<&Node>) -> Read<Vec<Located<Arriving>>> {
        mistakes::all(read::named(node)?.iter().map(|Entry { key, place, value }| {
            self.scope.check_top_level(key, *place)?;
            let gradient = match value.as_str() {
                Some("none") => None,
                Some(_) => {
                    mistake!(value.place, "expected a tensor or 'none', found {}", value.describe())
                }
                None => Some(self.tensors.with_values(value, "a gradient that arrives")?),
            };
            if let Some(dtype) = gradient.as_ref().map(|it| it.ty.dtype).filter(|it| !it.is_float())
            {
                mistake!(value.place, "a gradient holds floats, but this is {dtype}");
            }
            Ok(Located::new(*place, Arriving { output: key.to_string(), gradient }))
        }))
    }
}
