//! An explanation as text.

use std::collections::BTreeMap;

use super::Explanation;
use crate::compile::Compiled;
use crate::ir::{Block, Node, NodeId, Table, ValueId};
use crate::ops::{Flow, InPlace, registry};
use crate::plan::{Action, Kernel, Placement, Plan, Step};
use crate::session::description::variant_name;
use crate::session::segment::Work;

/// Beyond this many tiles, only the fullest are listed with what they hold.
const MOST_TILES_LISTED: usize = 8;

const MOST_NODES_LISTED: usize = 50;

impl Explanation {
    /// A large program gets only its summary, unless it is asked for `in_full`.
    pub(crate) fn text(&self, in_full: bool) -> String {
        let mut lines = Vec::new();
        section("summary", self.summary(), &mut lines);
        let has_details = in_full || self.node_count() <= MOST_NODES_LISTED;
        if !has_details {
            lines.push("--full adds each pass, inplacing decision, step and tile; --memory draws memory over time\n".to_owned());
        }
        for (index, segment) in self.segments.iter().enumerate().filter(|_| has_details) {
            if self.segments.len() > 1 {
                lines.push(format!("== segment {} of {} ==\n", index + 1, self.segments.len()));
            }
            match &segment.work {
                Work::Loop(node) => lines.push(format!(
                    "{} is driven by the host, {}. What it holds runs on the device, as follows.\n",
                    node.label(&self.names),
                    why_on_the_host(node)
                )),
                Work::Device { compiled, .. } => {
                    let specialised: Vec<_> =
                        segment.specialised_on().map(|value| &self.names[value]).collect();
                    if !specialised.is_empty() {
                        lines.push(format!(
                            "specialised on the value of: {}\n",
                            specialised.join(", ")
                        ));
                    }
                    history(compiled, &mut lines);
                    section("inplacing", decisions(compiled), &mut lines);
                    section(
                        "schedule",
                        schedule(compiled, &compiled.plan.nodes(), &compiled.plan.steps),
                        &mut lines,
                    );
                    section("memory", self.memory(compiled), &mut lines);
                }
            }
        }
        lines.extend(self.stopped.iter().map(|error| format!("the run stopped here: {error}\n")));
        lines.join("\n")
    }

    fn memory(&self, compiled: &Compiled) -> Vec<String> {
        let (plan, capacity) = (&compiled.plan, self.device.tile_memory());
        let mut tiles: Vec<_> =
            (0..plan.tile_bytes.len()).filter(|&tile| plan.tile_bytes[tile] > 0).collect();
        let (peak, used, all) = (compiled.peak_bytes, tiles.len(), plan.tile_bytes.len());
        let mut lines =
            vec![format!("at most {peak} bytes are live at once, on {used} of {all} tiles")];
        tiles.sort_by_key(|&tile| std::cmp::Reverse(plan.tile_bytes[tile]));
        let mut others = tiles.split_off(tiles.len().min(MOST_TILES_LISTED));
        tiles.sort_unstable();
        others.sort_unstable();

        let usage = |tile: usize| {
            let full = if plan.tile_bytes[tile] > capacity { ", so it is full" } else { "" };
            format!("{} of {capacity} bytes{full}", plan.tile_bytes[tile])
        };
        let occupants = occupants(plan);
        for tile in tiles {
            lines.push(format!("tile {tile}: {}", usage(tile)));
            for (index, buffer) in plan.buffers.iter().enumerate() {
                let holds = occupants
                    .get(&index)
                    .map_or("(staged for a task)".to_owned(), |names| names.join(", "));
                let pieces = buffer.pieces.iter().filter(|piece| piece.tile == tile);
                lines.extend(pieces.map(|piece| {
                    format!(
                        "  bytes {:?}: elements {:?} of {holds}",
                        buffer.bytes(piece),
                        piece.elements
                    )
                }));
            }
        }
        for alike in
            others.chunk_by(|&a, &b| a + 1 == b && plan.tile_bytes[a] == plan.tile_bytes[b])
        {
            lines.push(format!(
                "tiles {} to {}: {} each",
                alike[0],
                alike[alike.len() - 1],
                usage(alike[0])
            ));
        }
        lines
    }
}

fn why_on_the_host(node: &Node) -> &'static str {
    match registry::flow(&node.op) {
        Some(Flow::Attention) => "which computes the attention and calls its modifiers",
        Some(Flow::Map) => "which takes its sequences apart",
        Some(Flow::Scan) => "which slices its inputs and stacks its outputs",
        Some(Flow::Loop | Flow::Branch) | None => "because its shapes are not fixed",
    }
}

fn section(title: &str, body: Vec<String>, lines: &mut Vec<String>) {
    lines.push(format!("{title}:"));
    lines.extend(body.into_iter().map(|line| format!("  {line}")));
    lines.push(String::new());
}

fn history(compiled: &Compiled, lines: &mut Vec<String>) {
    let mut previous = None;
    for (pass, graph) in &compiled.history {
        let title = pass.map_or("as written".to_owned(), |pass| format!("after {}", pass.name()));
        if previous.replace(graph) == Some(graph) {
            lines.push(format!("{title}: unchanged\n"));
        } else {
            section(&title, graph.lines().map(str::to_owned).collect(), lines);
        }
    }
}

fn decisions(compiled: &Compiled) -> Vec<String> {
    let plan = &compiled.plan;
    let mut lines = Vec::new();
    for node in plan.graph.all_nodes() {
        let Some(decision) = compiled.decisions.get(node.id) else {
            return vec!["the pass is off".to_owned()];
        };
        let operand = |slot| node.input(slot).map_or("", |value| plan.name(value));
        let taken = match decision.placement {
            Placement::Own if plan.facts.nodes[node.id].op.in_place == InPlace::Never => continue,
            Placement::Own => "storage of its own".to_owned(),
            Placement::Over(slot) => format!("written over '{}'", operand(slot)),
            Placement::View => format!("a view of '{}'", operand(0)),
        };
        lines.push(format!("{}: {taken}", call(compiled, node)));
        lines.extend(decision.refusals.iter().map(|why| format!("  refused {why}")));
    }
    if lines.is_empty() { vec!["no op has an in-place variant".to_owned()] } else { lines }
}

fn call(compiled: &Compiled, node: &Node) -> String {
    let list = |values: &mut dyn Iterator<Item = ValueId>| {
        values.map(|value| compiled.plan.name(value)).collect::<Vec<_>>().join(", ")
    };
    format!(
        "{} = {}({})",
        list(&mut node.results()),
        variant_name(compiled, node),
        list(&mut node.operands())
    )
}

fn schedule(compiled: &Compiled, nodes: &Table<NodeId, &Node>, steps: &[Step]) -> Vec<String> {
    let plan = &compiled.plan;
    let mut lines = Vec::new();
    for step in steps {
        let subject = step.node.map(|node| call(compiled, nodes[node])).unwrap_or_default();
        let (kind, what) = match &step.action {
            Action::Load { input, .. } => ("load", plan.name(plan.graph.params[*input]).to_owned()),
            Action::Store { output, .. } => {
                ("store", plan.name(plan.graph.outputs[*output]).to_owned())
            }
            Action::Literal { .. } => ("write", subject),
            Action::Alias => ("view", subject),
            Action::Exchange(_) => ("exchange", subject),
            Action::Lookup { .. } => ("look up", subject),
            Action::Compute { kernel, tasks } => {
                let mut tiles: Vec<_> = tasks.iter().map(|task| task.tile).collect();
                tiles.sort_unstable();
                tiles.dedup();
                let how = match kernel {
                    Kernel::ReducePart { .. } => " in parts",
                    Kernel::ReduceJoin { .. } => " from its parts",
                    Kernel::Block => " in blocks",
                    Kernel::Whole => ", not split",
                    _ => "",
                };
                let place = if let [tile] = tiles[..] {
                    format!("tile {tile}")
                } else {
                    format!("{} tiles", tiles.len())
                };
                ("compute", format!("{subject}{how}, on {place}"))
            }
            Action::Branch { .. } => ("branch", subject),
            Action::Loop { .. } => ("loop", subject),
            Action::Enter { .. } => {
                ("exchange", "the carried values, to the body's params".to_owned())
            }
            Action::Yield { .. } => {
                ("exchange", "the subgraph's outputs, to the results".to_owned())
            }
        };
        let note = match step.exchanged_bytes {
            _ if step.idle => " (skipped: it feeds no output)".to_owned(),
            0 => String::new(),
            bytes => format!(" ({bytes} bytes between tiles)"),
        };
        lines.push(format!("{kind:9}{what}{note}"));
        let titles: &[&str] = if kind == "branch" { &["then", "else"] } else { &["each trip"] };
        for (title, body) in titles.iter().zip(step.action.bodies().iter().rev()) {
            lines.push(format!("  {title}:"));
            lines.extend(
                schedule(compiled, nodes, body).into_iter().map(|line| format!("    {line}")),
            );
        }
    }
    lines
}

/// The names of the values in each buffer, in the order in which they arrive.
pub(super) fn occupants(plan: &Plan) -> BTreeMap<usize, Vec<&str>> {
    let mut occupants = BTreeMap::<_, Vec<_>>::new();
    for value in plan.graph.all_blocks().flat_map(Block::defined) {
        occupants.entry(plan.homes[value].buffer.0).or_default().push(plan.name(value));
    }
    occupants
}
