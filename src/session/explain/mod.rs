//! Shows how a program was compiled, as text or as a drawing.

mod dot;
mod summary;
mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::segment::Segment;
use super::segments::Segments;
use super::{Program, Session};
use crate::compile::{CompileOptions, Pass};
use crate::error::Result;
use crate::ir::{Graph, Names};
use crate::limits::Limits;
use crate::plan::DeviceSpec;
use crate::tensor::Tensor;

pub(crate) struct Explanation {
    names: Names,
    device: DeviceSpec,
    /// In the order in which they run. The segments of a loop's body follow the loop's own.
    segments: Vec<Arc<Segment>>,
    /// Why the run that was needed to find the segments stopped early.
    stopped: Option<String>,
    /// At their peak. `None` if the pass is off.
    activations_without_inplacing: Option<usize>,
}

impl Explanation {
    /// `inputs` is called only if the program's shapes depend on fed values.
    pub(crate) fn of(
        graph: &Graph,
        options: &CompileOptions,
        inputs: impl Fn() -> Result<BTreeMap<String, Tensor>>,
        limits: &Limits,
    ) -> Result<Self> {
        let mut explanation = Self::alone(graph, options, &inputs, limits)?;
        if options.passes.contains(&Pass::Inplace) {
            let mut without = options.clone();
            without.passes.retain(|&pass| pass != Pass::Inplace);
            let other = Self::alone(graph, &without, &inputs, limits).ok();
            explanation.activations_without_inplacing = other.map(|it| it.peak_activations());
        }
        Ok(explanation)
    }

    fn alone(
        graph: &Graph,
        options: &CompileOptions,
        inputs: &dyn Fn() -> Result<BTreeMap<String, Tensor>>,
        limits: &Limits,
    ) -> Result<Self> {
        // A program that overfills a tile is the one that most needs explaining.
        let options = CompileOptions {
            keep_history: true,
            unlimited_memory: true,
            limits: *limits,
            ..options.clone()
        };
        let mut session = Session::open(&Program::compile(graph, &options)?);
        let mut stopped = None;
        if session.segments.loaded.is_empty() {
            match session.run_within(&inputs()?, limits) {
                Err(error) if session.segments.loaded.is_empty() => return Err(error),
                ended => stopped = ended.err().map(|error| error.to_string()),
            }
        }
        let mut segments = Vec::new();
        collect(&session.segments, &mut segments);
        Ok(Self {
            names: graph.names.clone(),
            device: options.device,
            segments,
            stopped,
            activations_without_inplacing: None,
        })
    }
}

fn collect(segments: &Segments, all: &mut Vec<Arc<Segment>>) {
    for loaded in &segments.loaded {
        all.push(loaded.segment.clone());
        loaded.bodies.values().for_each(|(_, body)| collect(body, all));
    }
}
