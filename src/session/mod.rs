//! Compiled programs, and sessions that run them on a simulated device.
//!
//! Shapes are static within a plan. A graph whose shapes depend on values is run in segments: each
//! compiles what can be typed with the values that the host holds by then, and is compiled again
//! when those change. Every plan passes the checker before it runs.

mod blame;
mod description;
mod explain;
mod segment;
mod segments;
#[cfg(test)]
mod tests;
mod window;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::compile::{CompileOptions, settle_faults};
use crate::device::Observer;
use crate::error::{Error, Result};
use crate::gradient;
use crate::infer::{self, Facts};
use crate::ir::{Block, Graph, Table};
use crate::limits::Limits;
use crate::ops::TripPath;
use crate::plan::Description;
use crate::tensor::Tensor;
use segment::{Context, Segment};
use segments::{RunState, Segments, Usage};

pub(crate) use blame::blame;
pub(crate) use explain::Explanation;

/// A graph that has been checked and compiled for a device. Clones are cheap.
#[derive(Clone)]
pub struct Program(Arc<Parts>);

struct Parts {
    graph: Graph,
    options: CompileOptions,
    /// The whole program, unless its shapes depend on fed values.
    only_segment: Option<Arc<Segment>>,
}

impl Program {
    /// Infers and checks every type, runs the passes, and plans tiles and memory.
    pub fn compile(graph: &Graph, options: &CompileOptions) -> Result<Self> {
        let (graph, facts) = gradient::inferred(graph)?;
        Self::of_inferred(&graph, facts, options)
    }

    /// `facts` are those of [`Facts::of_graph`].
    pub(crate) fn of_inferred(
        graph: &Graph,
        facts: Arc<Facts>,
        options: &CompileOptions,
    ) -> Result<Self> {
        options.limits.timing(|| Self::planned(graph, facts, options))
    }

    fn planned(graph: &Graph, facts: Arc<Facts>, options: &CompileOptions) -> Result<Self> {
        for (name, &tile) in &options.mapping {
            if !graph.names.0.contains(name) {
                return Err(Error::invalid(format!(
                    "'{name}' is mapped to a tile, but the graph has no such value"
                )));
            } else if tile >= options.device.tiles() {
                let tiles = options.device.tiles();
                return Err(Error::invalid(format!(
                    "'{name}' is mapped to tile {tile} of a device with {tiles}"
                )));
            }
        }
        let is_static = graph.body.params.iter().all(|&value| facts.types.contains(value))
            && graph.body.nodes.iter().all(|node| facts.nodes.contains(node.id));
        let context = Context { names: &graph.names, options, protected: &|_| None };
        let (mut graph, mut body) = (graph.clone(), Block::clone(&graph.body));
        settle_faults(&mut body, context.names, &facts, options);
        let only_segment = if is_static {
            Some(Arc::new(Segment::plan(body, infer::declared_inputs(&graph), facts, &context)?))
        } else {
            graph.body = Arc::new(body);
            None
        };
        Ok(Self(Arc::new(Parts { graph, options: options.clone(), only_segment })))
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Program").field("options", &self.0.options).finish_non_exhaustive()
    }
}

/// A program loaded on a simulated device of its own, ready for any number of runs.
///
/// ```
/// use tensorcase::{CompileOptions, DType, GraphBuilder, NodeSpec, Program, Session, Tensor};
///
/// let mut builder = GraphBuilder::new();
/// builder.input("x", DType::I32, [3])?;
/// builder.node(NodeSpec::new("Neg", &["x"], &["y"]))?;
/// let program = Program::compile(&builder.finish(&["y"])?, &CompileOptions::default())?;
///
/// let outputs = Session::open(&program).run([("x", Tensor::new([3], &[1, -2, 3])?)])?;
/// assert_eq!(outputs["y"].to_vec::<i32>()?, [-1, 2, -3]);
/// # Ok::<(), tensorcase::Error>(())
/// ```
pub struct Session {
    program: Program,
    segments: Segments,
    /// The most that any run has used; `None` until one has succeeded.
    usage: Option<Usage>,
}

impl Session {
    /// Opens a device for the program. It takes memory at the first run.
    pub fn open(program: &Program) -> Self {
        Self {
            program: program.clone(),
            segments: Segments::starting_with(program.0.only_segment.clone()),
            usage: None,
        }
    }

    /// Feeds every input stream, runs the program, and returns each output stream by name.
    ///
    /// An input that is missing, unexpected or of another type is refused. The session stays usable
    /// after any error.
    pub fn run<N: Into<String>>(
        &mut self,
        inputs: impl IntoIterator<Item = (N, Tensor)>,
    ) -> Result<BTreeMap<String, Tensor>> {
        let fed = inputs.into_iter().map(|(name, tensor)| (name.into(), tensor)).collect();
        self.run_within(&fed, &Limits::affordable())
    }

    pub(crate) fn run_within(
        &mut self,
        fed: &BTreeMap<String, Tensor>,
        limits: &Limits,
    ) -> Result<BTreeMap<String, Tensor>> {
        self.run_observed(fed, limits, None)
    }

    fn run_observed(
        &mut self,
        fed: &BTreeMap<String, Tensor>,
        limits: &Limits,
        observer: Option<Observer>,
    ) -> Result<BTreeMap<String, Tensor>> {
        let Parts { graph, options, .. } = &*self.program.0;
        let mut run = RunState {
            names: &graph.names,
            options,
            limits,
            observer,
            usage: Usage::default(),
            trips: TripPath::default(),
            held: Table::default(),
        };
        let inputs = graph.bind_inputs(fed)?;
        let outputs = limits.timing(|| self.segments.run(&graph.body, inputs, &mut run))?;
        self.usage = Some(run.usage.most(self.usage.unwrap_or_default()));
        Ok(graph.output_names().map(str::to_owned).zip(outputs).collect())
    }

    /// Frees the devices' memory. The next run, if there is one, takes it again.
    pub(crate) fn close_devices(&mut self) {
        self.segments.close_devices();
    }

    /// What was compiled, where the named `values` are kept, and what the runs so far have used.
    pub(crate) fn describe(&self, values: &[String]) -> Result<Description> {
        let Parts { graph, only_segment, .. } = &*self.program.0;
        let usage = self
            .usage
            .or_else(|| Some(Usage::planned(only_segment.as_ref()?.compiled()?)))
            .ok_or_else(|| {
                Error::unsupported(
                    "the program's shapes depend on fed values, so it has no plan until it has run",
                )
            })?;
        Ok(description::describe(graph, &self.segments, usage, values))
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Session").field("program", &self.program).finish_non_exhaustive()
    }
}
