//! Reverse-mode differentiation, as a change to a graph. The rules are the ops' own.
//!
//! The result is an ordinary graph, in which the gradients that arrive are further inputs and the
//! ones that are asked for are further outputs. Rules need shapes, so a graph whose shapes wait for
//! its feeds is differentiated for one run's feeds, and is right only for those.

mod branch;
mod builder;
mod gradient_op;
mod reverse;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::error::{Error, ErrorKind, Result};
use crate::infer::{Facts, Given, Refusals, declared_inputs};
use crate::ir::{Graph, InputType, Table, ValueId};
use crate::ops::GRADIENT;
use crate::tensor::Tensor;
use builder::Builder;
use reverse::Reverse;

type Feeds = BTreeMap<String, Tensor>;

/// The gradients that are asked of a graph. The default asks for none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Backward {
    /// The outputs at which a gradient arrives.
    pub(crate) seeded: Vec<String>,
    /// The inputs and top-level constants whose gradients are wanted.
    pub(crate) wanted: Vec<String>,
}

/// The name of the stream that brings an output the gradient that arrives there.
pub(crate) fn seed_name(output: &str) -> String {
    format!("backward({output})")
}

/// The name of a value's gradient.
pub(crate) fn gradient_name(value: &str) -> String {
    format!("grad({value})")
}

/// The value whose gradient has this name.
pub(crate) fn differentiated_in(name: &str) -> Option<&str> {
    name.strip_prefix("grad(")?.strip_suffix(')')
}

impl Backward {
    pub(crate) fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    /// Whether [`differentiated`] would change this graph.
    pub(crate) fn changes(&self, graph: &Graph) -> bool {
        !self.is_empty() || graph.body.nodes.iter().any(|node| node.op == GRADIENT)
    }

    /// Fails with `Invalid` unless each name is that of a float value, and its stream's name is free.
    pub(crate) fn check(&self, graph: &Graph, facts: &Facts) -> Result<()> {
        let top_level = BTreeMap::from_iter(graph.body.defined().map(|it| (&graph.names[it], it)));
        let taken = BTreeSet::from_iter(graph.names.0.iter());
        let seeds = self.seeded.iter().map(|name| (name, seed_name(name)));
        for (name, stream) in
            seeds.chain(self.wanted.iter().map(|name| (name, gradient_name(name))))
        {
            let is_float =
                |value: &ValueId| facts.dtypes.get(*value).is_none_or(|it| it.is_float());
            if taken.contains(&stream) {
                return Err(Error::invalid(format!(
                    "the name '{stream}' is needed for a gradient"
                )));
            } else if !top_level.get(&**name).is_some_and(is_float) {
                return Err(Error::invalid(format!(
                    "'{name}' is no float value of the graph, so it has no gradient"
                )));
            }
        }
        Ok(())
    }

    /// The feeds of the graph as written, and the gradients that arrive, by their outputs' names.
    pub(crate) fn split(&self, feeds: &Feeds) -> (Feeds, Feeds) {
        let mut inputs = feeds.clone();
        let take = |output: &String| Some((output.clone(), inputs.remove(&seed_name(output))?));
        let seeds = self.seeded.iter().filter_map(take).collect();
        (inputs, seeds)
    }
}

/// Replaces each of ONNX's Gradient nodes, and adds the backward pass that is asked for. Fails with
/// `Unsupported` if a gradient reaches an op that has no rule, or a shape that is not known.
///
/// The `feeds` are looked at only if the graph cannot be differentiated for all feeds alike.
pub(crate) fn differentiated(
    graph: &Graph,
    backward: &Backward,
    feeds: Option<&Feeds>,
) -> Result<Graph> {
    match for_feeds(graph, backward, None) {
        Err(error) if feeds.is_some() && error.kind() == ErrorKind::Unsupported => {
            for_feeds(graph, backward, feeds)
        }
        for_all => for_all,
    }
}

/// The graph without Gradient nodes, and what inference makes of it.
pub(crate) fn inferred(graph: &Graph) -> Result<(Graph, Arc<Facts>)> {
    let (mut graph, mut facts) = (graph.clone(), Facts::of_graph(graph)?);
    if Backward::default().changes(&graph) {
        graph = for_feeds(&graph, &Backward::default(), None)?;
        facts = Facts::of_graph(&graph)?;
    }
    Ok((graph, Arc::new(facts)))
}

fn for_feeds(graph: &Graph, backward: &Backward, feeds: Option<&Feeds>) -> Result<Graph> {
    let inputs = feeds.map(|feeds| backward.split(feeds).0);
    let mut graph = graph.clone();
    while let Some(position) = graph.body.nodes.iter().position(|node| node.op == GRADIENT) {
        graph = gradient_op::expanded(&graph, &facts(&graph, inputs.as_ref())?, position)?;
    }
    if backward.is_empty() {
        Ok(graph)
    } else {
        with_backward_pass(&graph, &facts(&graph, inputs.as_ref())?, backward)
    }
}

/// What inference can tell of a graph, from its feeds if there are any.
pub(crate) fn facts(graph: &Graph, inputs: Option<&Feeds>) -> Result<Facts> {
    let fed = |tensors: Vec<Tensor>| {
        graph.body.params.iter().copied().zip(tensors.into_iter().map(Given::Fed)).collect()
    };
    let given =
        inputs.map_or_else(|| Ok(declared_inputs(graph)), |it| graph.bind_inputs(it).map(fed))?;
    Facts::of_block(&graph.body, &graph.names, &given, Refusals::Defer)
}

fn with_backward_pass(graph: &Graph, facts: &Facts, backward: &Backward) -> Result<Graph> {
    backward.check(graph, facts)?;
    let top_level = BTreeMap::from_iter(graph.body.defined().map(|it| (&graph.names[it], it)));
    let wanted = Vec::from_iter(backward.wanted.iter().map(|name| top_level[&**name]));
    let builder = Builder::new(graph, facts);
    let reverse =
        Reverse::new(graph, &builder, facts, &graph.body.nodes, &wanted, &BTreeSet::new())?;
    let mut gradients = Table::default();
    for name in &backward.seeded {
        let output = top_level[&**name];
        let ty = facts.types.get(output).cloned().map(InputType::from);
        let ty = ty.or_else(|| Some(InputType { dtype: *facts.dtypes.get(output)?, dims: None }));
        let seed =
            builder.input(&seed_name(name), ty.ok_or_else(|| reverse.unknown_shape(output))?);
        reverse.add(&mut gradients, output, seed)?;
    }
    reverse.through(&graph.body.nodes, &mut gradients)?;
    let output = |&value: &ValueId| {
        Ok(builder.named(reverse.total(&gradients, value)?, &gradient_name(&graph.names[value])))
    };
    let outputs = wanted.iter().map(output).collect::<Result<Vec<_>>>()?;
    reverse.name(&gradients, &graph.body.nodes);
    Ok(builder.finish(&outputs, |body, nodes| {
        body.nodes.extend(nodes);
        body.outputs.extend(&outputs);
    }))
}
