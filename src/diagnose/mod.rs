//! Finds the nodes of a model that a backend gets wrong, by more than their rounding explains.
//!
//! The backend is always given the whole model, with some of its values made outputs too. A piece
//! between such values is then judged on the backend's own operands, so errors do not compound.

mod examiner;
mod extract;
mod inputs;
mod page;
mod pieces;
mod reproducer;
mod search;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

pub(crate) use extract::extract;
pub(crate) use inputs::Given;
pub(crate) use page::page;
pub(crate) use reproducer::Reproducer;
pub(crate) use search::diagnose;

use crate::backend::Streams;
use crate::case::{GraphCase, load_all};
use crate::error::{Error, Result};
use crate::form::without_carrying;
use crate::ir::{Graph, Names, Node};
use crate::limits::Limits;
use crate::onnx::{self, ModelFile};
use crate::text;

/// A graph, and what to feed it.
pub(crate) struct FedModel {
    pub(crate) graph: Graph,
    pub(crate) inputs: Streams,
    /// What the backend is sent while no value is added to the outputs.
    pub(crate) file: Option<ModelFile>,
}

impl FedModel {
    /// Also gives the names of the inputs that had to be made.
    pub(crate) fn read(path: &Path, given: &Given, limits: Limits) -> Result<(Self, Vec<String>)> {
        let model = onnx::Model::read(path, limits)?;
        let outline = model.outline()?;
        let is_fed =
            |input: &&onnx::Input| !input.has_default || given.tensors.contains_key(&input.name);
        let streams: Vec<_> = outline
            .inputs
            .iter()
            .filter(is_fed)
            .map(|it| (it.name.clone(), it.ty.clone()))
            .collect();
        let graph = model.graph(&streams, &outline.outputs)?;
        let (inputs, made) = given.completed(&graph, &limits)?;
        let file =
            Some(ModelFile { path: path.to_owned(), outputs: outline.outputs, obstacle: None });
        Ok((Self { graph, inputs, file }, made))
    }

    /// One for each run that should succeed.
    pub(crate) fn of_case(case: &GraphCase, given: &Given, limits: &Limits) -> Result<Vec<Self>> {
        let case = &without_carrying(case, limits)?;
        let runs = case.runs.iter().filter(|run| !run.expects_error()).map(|run| &run.inputs);
        let feeds: Vec<_> = runs.chain(case.runs.is_empty().then_some(&case.inputs)).collect();
        if feeds.is_empty() {
            return Err(Error::invalid("the case expects only an error"));
        }
        let graph = case.graph.build()?;
        let model = |sources: &Vec<_>| {
            let mut tensors = load_all(sources)?;
            tensors.extend(given.tensors.clone());
            let (inputs, _) =
                Given { tensors, extents: given.extents.clone() }.completed(&graph, limits)?;
            Ok(Self { graph: graph.clone(), inputs, file: case.graph.model_file() })
        };
        feeds.into_iter().map(model).collect()
    }
}

/// What came of judging some nodes together.
#[derive(Clone)]
pub(crate) enum Verdict {
    /// The error as a multiple of its bound, which is at most 1.
    Right(f64),
    /// The error is within a bound that is too wide to mean anything, for this reason.
    Vague(String),
    Unjudged(String),
    /// The error as a multiple of its bound; infinite for a wrong type or a refusal.
    Wrong(f64, String),
}

impl Verdict {
    /// One line of raw text.
    pub(crate) fn words(&self) -> String {
        match self {
            Verdict::Right(excess) => format!("right, at {excess:.2} of its bound"),
            Verdict::Vague(why) | Verdict::Unjudged(why) => {
                format!("not judged: {}", text::headline(why))
            }
            Verdict::Wrong(excess, _) if excess.is_finite() => {
                format!("wrong, by {excess:.1} times its bound")
            }
            Verdict::Wrong(_, message) => format!("wrong: {}", text::headline(message)),
        }
    }
}

pub(crate) struct Finding {
    /// In the model's order.
    pub(crate) nodes: Vec<String>,
    pub(crate) ops: Vec<String>,
    /// The error as a multiple of its bound.
    pub(crate) excess: f64,
    pub(crate) message: String,
    pub(crate) reproducer: Reproducer,
    /// Where that was written, once it has been.
    pub(crate) case: Option<PathBuf>,
}

impl Finding {
    /// One line of raw text.
    pub(crate) fn heading(&self) -> String {
        const SHOWN: usize = 6;
        let named =
            self.ops.iter().zip(&self.nodes).take(SHOWN).map(|(op, name)| format!("{op} '{name}'"));
        let more = (self.nodes.len() > SHOWN).then(|| format!("{} more", self.nodes.len() - SHOWN));
        let by =
            self.excess.is_finite().then(|| format!(", by {:.1} times the bound", self.excess));
        format!("{}: wrong{}", Vec::from_iter(named.chain(more)).join(", "), by.unwrap_or_default())
    }
}

pub(crate) struct Diagnosis {
    pub(crate) whole: Verdict,
    /// Each node's name, its op, and its verdict on the backend's own operands.
    pub(crate) nodes: Vec<(String, String, Verdict)>,
    /// The largest error first.
    pub(crate) findings: Vec<Finding>,
    /// Why a lack of findings does not clear the backend, if it does not.
    pub(crate) doubt: Option<String>,
}

/// A node without a name goes by its first result's.
fn name_of(node: &Node, names: &Names) -> String {
    let result = node.results().next().filter(|_| node.name.is_empty());
    result.map_or(&*node.name, |value| &names[value]).to_owned()
}

/// What is being done, for another thread to show, and when the search must end.
#[derive(Default)]
pub(crate) struct Progress {
    doing: Mutex<String>,
    deadline: Option<Instant>,
}

impl Progress {
    pub(crate) fn until(deadline: Option<Instant>) -> Self {
        Self { deadline, ..Self::default() }
    }

    pub(crate) fn set(&self, doing: impl Into<String>) {
        *self.doing.lock().unwrap_or_else(PoisonError::into_inner) = doing.into();
    }

    pub(crate) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.doing.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
