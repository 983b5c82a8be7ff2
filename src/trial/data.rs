//! Trials as plain data.

use std::borrow::Cow;

use crate::backend::{Job, Observation};
use crate::bounds::{Bounds, Rules};
use crate::case::{
    ExpectedError, Located, Location, Property, Run, ShapeCase, TensorSource, Tolerances,
};
use crate::tensor::TensorType;

/// Inputs by name, which are made only when their run comes.
pub(crate) type Feeds<'a> = Cow<'a, [(String, TensorSource)]>;

pub(crate) enum Trial<'a> {
    /// A question for the shape functions that the backend infers with.
    Shapes(&'a ShapeCase),
    Graph(Box<GraphTrial<'a>>),
}

/// One compiled graph, its runs, and what is expected of the program.
pub(crate) struct GraphTrial<'a> {
    pub(crate) job: Job,
    pub(crate) runs: Vec<TrialRun<'a>>,
    pub(crate) properties: Vec<&'a Located<Property>>,
    /// What to feed if there are no runs, and yet the program cannot be described without one.
    pub(crate) sample: Option<Feeds<'a>>,
    /// What the case expects and this backend cannot be asked.
    pub(crate) unchecked: Vec<Unchecked>,
}

pub(crate) struct TrialRun<'a> {
    /// Its place among the case's runs, from 1, if the case has several.
    pub(crate) number: Option<usize>,
    /// `None` compiles the graph without running it.
    pub(crate) feeds: Option<Feeds<'a>>,
    /// The run as the case has it, if more is fed than that: what the run before gave, or the
    /// gradients that arrive.
    pub(crate) written: Option<&'a Run>,
    /// Whether zeros stand in for inputs to which the case gives no values.
    pub(crate) has_zeros: bool,
    /// Where the expectation is written.
    pub(crate) at: Location,
    pub(crate) expect: Expectation<'a>,
}

pub(crate) enum Expectation<'a> {
    /// The run succeeds and gives the graph's outputs, of which these are looked at.
    Outputs(Vec<TrialOutput<'a>>),
    Refusal(ExpectedRefusal<'a>),
    /// The backend runs it. If not, its refusal of the case proves nothing.
    Control,
    /// The backend may give or say anything, but must not crash or hang.
    Survival,
    /// The reference interpreter does not refuse it. If it does, the case is invalid.
    ValidControl,
}

pub(crate) struct TrialOutput<'a> {
    pub(crate) name: &'a str,
    /// The input or constant that it is the gradient of, if it is one.
    pub(crate) gradient_of: Option<&'a str>,
    pub(crate) at: Location,
    pub(crate) wanted: Wanted<'a>,
}

pub(crate) enum Wanted<'a> {
    /// The dtype and the shape alone.
    Type(Cow<'a, TensorType>),
    Values(&'a TensorSource, &'a Tolerances),
    /// Whatever the reference interpreter gives.
    Reference(&'a Tolerances),
    /// Whatever central differences give.
    Numeric(&'a Tolerances),
    /// Anything that rounding explains.
    Within(&'a Bounds, Rules),
}

pub(crate) struct ExpectedRefusal<'a> {
    pub(crate) error: &'a ExpectedError,
    pub(crate) proof: Proof,
    /// The backend has no tiles, so it is not asked if the error proves to be a full one.
    pub(crate) unless_a_tile_fills: bool,
}

/// What shows that a backend refuses a case for its fault, and not for some reason of its own.
#[derive(Clone, Copy)]
pub(crate) enum Proof {
    /// The refusal has the expected wording and stage.
    AsWritten,
    /// The backend runs a valid twin of the case, so its own words will do.
    Control,
    /// Nothing can, so only the lack of a refusal has a verdict.
    Nothing,
}

/// An expectation that is beyond the backend.
#[derive(Clone)]
pub(crate) struct Unchecked {
    /// Where it stands under `expect`, such as `inplace.y`.
    pub(crate) key: String,
    pub(crate) why: String,
}

impl Unchecked {
    pub(crate) fn new(key: impl Into<String>, why: impl Into<String>) -> Self {
        Self { key: key.into(), why: why.into() }
    }

    pub(crate) fn not_reported(property: &Property) -> Self {
        let key = property.key();
        let kind = key.split('.').next().unwrap_or_default();
        Self { why: format!("the backend does not report {kind}"), key }
    }
}

impl GraphTrial<'_> {
    /// Whether any run is fed from the one before.
    pub(crate) fn is_chained(&self) -> bool {
        self.runs.iter().filter_map(|run| run.written).any(|run| !run.carried.is_empty())
    }

    /// A trial that expects nothing of the program.
    pub(crate) fn of_runs(job: Job, runs: Vec<TrialRun<'_>>) -> GraphTrial<'_> {
        let job = Job { is_run_once: runs.len() == 1, ..job };
        GraphTrial { job, runs, properties: Vec::new(), sample: None, unchecked: Vec::new() }
    }
}

impl Trial<'_> {
    /// Whether it tests the case itself, on the reference interpreter, and not the backend.
    pub(crate) fn validates_case(&self) -> bool {
        let Trial::Graph(trial) = self else { return false };
        trial.runs.iter().any(|run| matches!(run.expect, Expectation::ValidControl))
    }
}

impl<'a> TrialOutput<'a> {
    pub(crate) fn new(name: &'a str, at: Location, wanted: Wanted<'a>) -> Self {
        Self { name, gradient_of: None, at, wanted }
    }

    /// Where it stands under `expect`.
    pub(crate) fn key(&self) -> String {
        self.gradient_of
            .map_or_else(|| format!("outputs.{}", self.name), |it| format!("gradients.{it}"))
    }
}

impl<'a> TrialRun<'a> {
    /// The only run of its trial.
    pub(crate) fn new(feeds: Option<Feeds<'a>>, at: Location, expect: Expectation<'a>) -> Self {
        Self { number: None, feeds, written: None, has_zeros: false, at, expect }
    }

    /// An output that inference shows to be of no type that the input which it feeds could take.
    pub(crate) fn misfit(&self, job: &Job) -> Option<Located<String>> {
        let run = self.written.filter(|run| !run.carried.is_empty() && !run.expects_error())?;
        let types = job.facts.as_ref().ok()?.output_types(&job.graph);
        run.carried.iter().find_map(|Located { at, value }| {
            let (ty, (input, declared)) =
                (types.get(&value.output)?, job.graph.inputs().find(|it| it.0 == value.input)?);
            let why =
                || format!("'{}' is {ty}, but the input '{input}' is {declared}", value.output);
            (!declared.accepts(ty, &mut Default::default())).then(|| Located::new(*at, why()))
        })
    }

    /// Empty unless it expects outputs.
    pub(crate) fn outputs(&self) -> &[TrialOutput<'a>] {
        if let Expectation::Outputs(outputs) = &self.expect { outputs } else { &[] }
    }

    /// Whether the judge needs the graph's rounding noise on these feeds.
    pub(crate) fn needs_noise(&self) -> bool {
        let is_derived = |output: &TrialOutput| match output.wanted {
            Wanted::Values(_, tolerances)
            | Wanted::Reference(tolerances)
            | Wanted::Numeric(tolerances) => tolerances.may_be_derived(),
            Wanted::Type(_) | Wanted::Within(..) => false,
        };
        self.outputs().iter().any(is_derived)
    }

    /// Whether the judge needs the reference interpreter's result beside these.
    pub(crate) fn needs_reference(&self, observations: &[Observation]) -> bool {
        let is_refused = |it: &Observation| it.error().is_some_and(|error| error.stage().is_some());
        let is_wanted = |output: &TrialOutput| matches!(output.wanted, Wanted::Reference(_));
        self.has_zeros && observations.iter().any(is_refused)
            || self.outputs().iter().any(is_wanted)
    }
}
