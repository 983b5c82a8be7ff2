//! A case: its subject, what is fed to it, and what it expects.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use regex::Regex;

use super::{
    CaseFile, Diagnostic, Form, Forms, GraphSource, Location, TensorSource, Tolerances, load_all,
};
use crate::compile::CompileOptions;
use crate::error::{Result, Stage};
use crate::gradient::differentiated_in;
use crate::infer::{Facts, Given, Refusals};
use crate::ir::Graph;
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{Region, Tensor, TensorType};

/// One case after `each` and `matrix` have been expanded, or one mistake that spoils a whole file.
#[derive(Clone, Debug)]
pub(crate) struct LoadedCase {
    /// Unique within its file.
    pub(crate) id: String,
    pub(crate) file: Arc<CaseFile>,
    /// Where the case starts or, if it is invalid, the line of the mistake.
    pub(crate) line: usize,
    pub(crate) tags: Vec<String>,
    pub(crate) case: Result<Case, Diagnostic>,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) doc: Option<String>,
    /// The reason not to run the case.
    pub(crate) skip: Option<String>,
    /// The reason that the case is known to fail.
    pub(crate) xfail: Option<String>,
    /// The forms that the case asks for itself.
    pub(crate) forms: Forms,
    /// If there is one, the subject is still as written; `form::present` changes it.
    pub(crate) form: Option<Form>,
    pub(crate) subject: Subject,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Shapes(ShapeCase),
    Graph(Arc<GraphCase>),
    /// A well-formed case that needs something we lack, with the reason.
    Unsupported(String),
}

/// A case about a shape function, which runs no graph.
#[derive(Clone, Debug)]
pub(crate) struct ShapeCase {
    pub(crate) question: ShapeQuestion,
    pub(crate) expect: Located<ShapeAnswer>,
    /// Of the graph that stands for the question on another backend.
    pub(crate) opset: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum ShapeQuestion {
    /// Two or more shapes, folded from the left. An empty label is no label.
    Broadcast {
        shapes: Vec<Vec<usize>>,
        label: String,
    },
    ReductionAxes {
        input: Vec<usize>,
        output: Vec<usize>,
    },
}

/// Something that a case expects, with the place where it is written.
#[derive(Clone, Debug)]
pub(crate) struct Located<T> {
    pub(crate) at: Location,
    pub(crate) value: T,
}

impl<T> Located<T> {
    pub(crate) fn new(at: impl Into<Location>, value: T) -> Self {
        Self { at: at.into(), value }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ShapeAnswer {
    /// The broadcast shape, or the reduction axes.
    List(Vec<usize>),
    /// A shape function's refusal counts as one at the compile stage.
    Error(ExpectedError),
}

#[derive(Clone, Debug)]
pub(crate) struct GraphCase {
    pub(crate) graph: GraphSource,
    pub(crate) options: CompileOptions,
    /// False if an input has no values and there are no `runs` to give them. The graph is then
    /// compiled but never run: `runs` holds at most one entry, which expects only
    /// [`ExpectedValue::Type`]s or an error of the compile stage.
    pub(crate) runnable: bool,
    /// In order, all on one compiled program. A case without `runs` has one if it expects `outputs`
    /// or `error`, and otherwise none.
    pub(crate) runs: Vec<Run>,
    /// The case's own inputs that have values, for a case without runs whose shapes depend on them.
    pub(crate) inputs: Vec<(String, TensorSource)>,
    /// What is expected of the compiled program, in the order written.
    pub(crate) properties: Vec<Located<Property>>,
    /// A valid case that differs from this one by its fault alone. It has no runs of its own.
    pub(crate) control: Option<Located<Arc<GraphCase>>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// Everything to feed: the run's own values, else the case's. Only a run that expects an error,
    /// or that of a case which is not `runnable`, may lack an input.
    pub(crate) inputs: Vec<(String, TensorSource)>,
    /// The further inputs, which the run before gives.
    pub(crate) carried: Vec<Located<Carried>>,
    pub(crate) expect: RunAnswer,
    /// Each is named as the gradient of an input or a constant is. Empty unless the run expects
    /// [`RunAnswer::Outputs`].
    pub(crate) gradients: Vec<Located<ExpectedOutput>>,
    /// Ones arrive at each float output that this does not name.
    pub(crate) backward: Vec<Located<Arriving>>,
}

/// An input that is fed an output of the run before, as the backend gave it.
#[derive(Clone, Debug)]
pub(crate) struct Carried {
    pub(crate) input: String,
    pub(crate) output: String,
}

/// The gradient that arrives at an output, if any does.
#[derive(Clone, Debug)]
pub(crate) struct Arriving {
    pub(crate) output: String,
    pub(crate) gradient: Option<TensorSource>,
}

#[derive(Clone, Debug)]
pub(crate) enum RunAnswer {
    /// Each is one of the graph's outputs. Empty only if the run expects gradients, or feeds the next.
    Outputs(Vec<Located<ExpectedOutput>>),
    Error(Located<ExpectedError>),
    /// The run is there only to leave state behind for the next.
    Unjudged,
}

impl Run {
    pub(crate) fn new(inputs: Vec<(String, TensorSource)>, expect: RunAnswer) -> Self {
        Self { inputs, carried: Vec::new(), expect, gradients: Vec::new(), backward: Vec::new() }
    }

    /// The inputs and constants whose gradients it expects.
    pub(crate) fn differentiated(&self) -> impl Iterator<Item = &str> {
        self.gradients.iter().filter_map(|it| differentiated_in(&it.value.name))
    }

    /// The outputs, and then the gradients.
    pub(crate) fn expected(&self) -> impl Iterator<Item = &Located<ExpectedOutput>> {
        self.outputs().iter().chain(&self.gradients)
    }

    /// Its inputs, given the outputs of the run `before`. `None` if one that it needs is not there.
    pub(crate) fn load(
        &self,
        before: &BTreeMap<String, Tensor>,
    ) -> Option<Result<BTreeMap<String, Tensor>>> {
        let carry = |it: &Located<Carried>| {
            Some((it.value.input.clone(), before.get(&it.value.output)?.clone()))
        };
        let carried = self.carried.iter().map(carry).collect::<Option<Vec<_>>>()?;
        Some(load_all(&self.inputs).map(|inputs| inputs.into_iter().chain(carried).collect()))
    }

    pub(crate) fn expects_gradients(&self) -> bool {
        !self.gradients.is_empty()
    }

    pub(crate) fn arriving_at(&self, output: &str) -> Option<&Located<Arriving>> {
        self.backward.iter().find(|it| it.value.output == output)
    }

    /// Empty unless the run expects outputs.
    pub(crate) fn outputs(&self) -> &[Located<ExpectedOutput>] {
        if let RunAnswer::Outputs(outputs) = &self.expect { outputs } else { &[] }
    }

    pub(crate) fn feed(&self, input: &str) -> Option<&TensorSource> {
        self.inputs.iter().find(|(name, _)| name == input).map(|(_, source)| source)
    }

    /// What inference can tell of a graph from this run's types, and from the values of any input
    /// that is small enough to be a shape.
    pub(crate) fn facts(&self, graph: &Graph) -> Option<Facts> {
        const LONGEST_SHAPE: usize = 2 * MAX_RANK;
        let given = |&value| match self.feed(&graph.names[value])? {
            source if source.ty.len() <= LONGEST_SHAPE => {
                Some((value, Given::Fed(source.load().ok()?)))
            }
            source => Some((value, Given::Type(source.ty.clone()))),
        };
        let given: Vec<_> = graph.body.params.iter().map(given).collect::<Option<_>>()?;
        Facts::of_block(&graph.body, &graph.names, &given, Refusals::Defer).ok()
    }

    pub(crate) fn expects_error(&self) -> bool {
        matches!(self.expect, RunAnswer::Error(_))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ExpectedOutput {
    pub(crate) name: String,
    pub(crate) value: ExpectedValue,
    /// The tensor's own, else the case's.
    pub(crate) tolerance: Tolerances,
}

#[derive(Clone, Debug)]
pub(crate) enum ExpectedValue {
    Tensor(TensorSource),
    /// The dtype and the shape alone.
    Type(TensorType),
    /// Whatever the reference interpreter gives.
    Reference,
    /// Of a gradient: what central differences give.
    Numeric,
}

impl ExpectedValue {
    pub(crate) fn ty(&self) -> Option<&TensorType> {
        match self {
            ExpectedValue::Tensor(source) => Some(&source.ty),
            ExpectedValue::Type(ty) => Some(ty),
            ExpectedValue::Reference | ExpectedValue::Numeric => None,
        }
    }
}

/// A refusal. At least one field is set, and all that are set must hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct ExpectedError {
    /// The whole message.
    pub(crate) equals: Option<String>,
    pub(crate) contains: Option<String>,
    pub(crate) matches: Option<Regex>,
    pub(crate) stage: Option<Stage>,
}

impl ExpectedError {
    pub(crate) fn has_wording(&self) -> bool {
        self.equals.is_some() || self.contains.is_some() || self.matches.is_some()
    }
}

/// One expectation about the compiled program. A value's name may belong to a subgraph.
#[derive(Clone, Debug)]
pub(crate) enum Property {
    InPlace {
        value: String,
        expect: ExpectedInPlace,
    },
    /// `op` is an op, a variant, `HostLoad` or `HostStore`.
    OpCount {
        op: String,
        count: CountRange,
    },
    /// One node has `from` as an operand and `to` as a result (`forward`), or the reverse. Whether
    /// the boxes fit those values' shapes is for the judge to check.
    Region {
        from: String,
        to: String,
        forward: bool,
        region: Region,
        gives: Vec<Region>,
    },
    /// Ascending, distinct, and all on the device.
    Tiles {
        value: String,
        tiles: Vec<usize>,
    },
    PeakBytes(CountRange),
    ExchangedBytes(CountRange),
}

/// What the name of an in-place variant adds to its op's.
pub(crate) const VARIANT_SUFFIXES: [&str; 3] = ["Inplace", "LhsInplace", "RhsInplace"];

impl Property {
    /// Where it stands under `expect`.
    pub(crate) fn key(&self) -> String {
        match self {
            Property::InPlace { value, .. } => format!("inplace.{value}"),
            Property::OpCount { op, .. } => format!("ops.{op}"),
            Property::Region { .. } => "regions".to_owned(),
            Property::Tiles { value, .. } => format!("tiles.{value}"),
            Property::PeakBytes(_) => "memory.peak_bytes".to_owned(),
            Property::ExchangedBytes(_) => "memory.exchanged_bytes".to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExpectedInPlace {
    Lhs,
    Rhs,
    /// `true`: over some operand, or a view of it.
    Shared,
    /// `false`: in storage of its own.
    Own,
}

/// An inclusive range that some number falls outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CountRange {
    pub(crate) min: usize,
    pub(crate) max: Option<usize>,
}

impl CountRange {
    pub(crate) fn contains(&self, number: usize) -> bool {
        self.min <= number && self.max.is_none_or(|max| number <= max)
    }
}

impl fmt::Display for CountRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (min, Some(max)) if min == max => write!(f, "{min}"),
            (0, Some(max)) => write!(f, "at most {max}"),
            (min, Some(max)) => write!(f, "{min} to {max}"),
            (min, None) => write!(f, "at least {min}"),
        }
    }
}
