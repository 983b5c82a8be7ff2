//! Random graphs around the patterns of a suite. Nodes go before and after a pattern and never
//! between its own, so that the rewrite which it is for can still fire.

mod library;
mod mutate;

use std::collections::BTreeMap;

pub(crate) use library::Patterns;

use super::broad::{Growth, Value, values};
use super::{Palette, Sample};
use crate::error::Result;
use crate::ir::{Attr, Block, Graph, GraphBuilder, NodeSpec, ValueId, edit};
use crate::limits::Limits;
use crate::ops::signature;
use crate::reference::Interpreter;
use crate::tensor::{DType, Rng, Tensor};

const MAX_TENSOR_BYTES: usize = 256 << 10;
/// How often a change, or a second pattern, is drawn in the hope of one that fits.
const TRIES: usize = 12;

type Tensors = BTreeMap<String, Tensor>;

/// `None` if there are no patterns.
pub(super) fn sample(
    rng: &mut Rng,
    palette: &Palette,
    patterns: &Patterns,
) -> Result<Option<Sample>> {
    let Some(pattern) = patterns.draw(rng) else { return Ok(None) };
    let mut growth = Growth::new(rng, palette, pattern.graph.opsets[""]);
    growth.is_tame = true;
    let mut first = varied(&mut growth, pattern);
    let mut feeds = Vec::new();
    for name in input_names(&first) {
        feeds.push(feed(&mut growth, &mut first, &name)?);
    }
    splice(&mut growth, &first, feeds)?;
    if growth.rng.one_in(4) {
        follow(&mut growth, patterns)?;
    }
    let after = *growth.rng.pick(&[0, 0, 1, 1, 2, 3]);
    growth.add_nodes(after)?;
    growth.finish().map(Some)
}

fn input_names(sample: &Sample) -> Vec<String> {
    sample.graph.inputs().map(|(name, _)| name.to_owned()).collect()
}

/// What the reference gives, with the extents fixed at those that are fed.
fn outputs(sample: &Sample) -> Result<Tensors> {
    let fixed = edit::with_leaves(&sample.graph, &edit::leaves(&sample.graph, &sample.inputs));
    let limits = Limits { max_tensor_bytes: MAX_TENSOR_BYTES, ..Limits::default() };
    Interpreter::new(&fixed.graph)?.run(&fixed.inputs, &limits)
}

fn is_sound(palette: &Palette, sample: &Sample) -> bool {
    palette.admits(&sample.graph)
        && outputs(sample).is_ok_and(|it| it.values().all(values::is_tame))
}

/// With fresh values for its inputs, and sometimes one mutation.
fn varied(growth: &mut Growth, pattern: &Sample) -> Sample {
    let (palette, rng) = (growth.palette, &mut *growth.rng);
    let mut fresh = pattern.clone();
    fresh.inputs.values_mut().for_each(|tensor| *tensor = values::like(rng, tensor));
    let whole = if is_sound(palette, &fresh) { fresh } else { pattern.clone() };
    // A mutant could make a Loop endless.
    let has_loop = whole.graph.body.all_nodes().iter().any(|node| node.op == "Loop");
    let tries = if !has_loop && rng.below(5) < 2 { TRIES } else { 0 };
    let mutant = |_| mutate::mutant(rng, &whole).filter(|it| is_sound(palette, it));
    (0..tries).find_map(mutant).unwrap_or(whole)
}

/// The value that stands for one of the pattern's inputs: an input, or a random node that reads one.
fn feed(growth: &mut Growth, pattern: &mut Sample, input: &str) -> Result<String> {
    let (name, tensor) = (growth.name("x"), pattern.inputs[input].clone());
    let fed = growth.input(name, tensor.clone())?;
    if !values::is_data(&tensor) || !growth.rng.one_in(4) {
        return Ok(fed.name);
    }
    let palette = growth.palette;
    let suits = |result: &Tensor| {
        let mut trial = pattern.clone();
        trial.inputs.insert(input.to_owned(), result.clone());
        result.dtype() == tensor.dtype() && is_sound(palette, &trial)
    };
    let Value { name, tensor, .. } = growth.add_node(None, Some(&fed), suits)?.unwrap_or(fed);
    pattern.inputs.insert(input.to_owned(), tensor);
    Ok(name)
}

/// Adds a second pattern whose first input is the newest value, if one is found that takes it.
fn follow(growth: &mut Growth, patterns: &Patterns) -> Result<()> {
    let (Some(newest), opset) = (growth.newest(), growth.opset) else { return Ok(()) };
    let version = |op: &str, opset| signature::in_force(op, opset).map(|it| it.since);
    for _ in 0..TRIES {
        let Some(pattern) = patterns.draw(growth.rng) else { break };
        let (names, nodes) = (input_names(pattern), pattern.graph.body.all_nodes());
        let dtype: Option<DType> = names.first().map(|name| pattern.inputs[name].dtype());
        if dtype != Some(newest.tensor.dtype())
            || nodes.iter().any(|node| version(&node.op, node.opset) != version(&node.op, opset))
        {
            continue;
        }
        let mut second = pattern.clone();
        second.inputs.insert(names[0].clone(), newest.tensor.clone());
        if is_sound(growth.palette, &second) {
            let mut feeds = vec![newest.name];
            for name in &names[1..] {
                feeds.push(feed(growth, &mut second, name)?);
            }
            return splice(growth, &second, feeds);
        }
    }
    Ok(())
}

/// Copies the pattern in, with the values named in `feeds` for its inputs.
fn splice(growth: &mut Growth, pattern: &Sample, feeds: Vec<String>) -> Result<()> {
    let (graph, results, prefix) = (&pattern.graph, outputs(pattern)?, growth.name("p"));
    let name = |value: ValueId| match graph.body.params.iter().position(|&it| it == value) {
        Some(position) => feeds[position].clone(),
        None => format!("{prefix}_{}", &graph.names[value]),
    };
    copy(&mut growth.builder, &graph.body, &name)?;
    growth.note_read(&feeds);
    for (&value, written) in graph.body.outputs.iter().zip(Graph::output_names(graph)) {
        growth.offer(name(value), results[written].clone());
    }
    Ok(())
}

fn copy(builder: &mut GraphBuilder, block: &Block, name: &dyn Fn(ValueId) -> String) -> Result<()> {
    for (value, tensor) in &block.constants {
        builder.constant(&name(*value), tensor.clone())?;
    }
    let slots = |slots: &[Option<ValueId>]| {
        slots.iter().map(|slot| slot.map(name).unwrap_or_default()).collect()
    };
    for node in &block.nodes {
        let mut attrs = node.attrs.clone();
        for (role, inner) in node.blocks() {
            builder.open_subgraph()?;
            inner.params.iter().try_for_each(|&value| builder.param(&name(value)))?;
            copy(builder, inner, name)?;
            let outputs: Vec<_> = inner.outputs.iter().copied().map(name).collect();
            attrs.insert(role.to_owned(), Attr::Graph(builder.close_subgraph(&outputs)?));
        }
        let (inputs, outputs) = (slots(&node.inputs), slots(&node.outputs));
        builder.node(NodeSpec { inputs, outputs, attrs, ..NodeSpec::new(&node.op, &[], &[]) })?;
    }
    Ok(())
}
