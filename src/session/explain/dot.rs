//! An explanation as a Graphviz drawing. Values that share storage share a colour, and a bold edge
//! leads from each to the node that takes its storage.

use std::collections::BTreeMap;

use super::Explanation;
use super::text::occupants;
use crate::compile::Compiled;
use crate::ir::{Block, ValueId};
use crate::plan::Placement;
use crate::session::description::variant_name;

/// The number of colours in Graphviz's scheme `set312`.
const COLOURS: usize = 12;

impl Explanation {
    pub(crate) fn dot(&self) -> String {
        let mut lines =
            vec!["digraph {".to_owned(), "node [shape=box, colorscheme=set312]".to_owned()];
        for (segment, compiled) in
            self.segments.iter().filter_map(|segment| segment.compiled()).enumerate()
        {
            let shared = occupants(&compiled.plan).into_iter().filter(|(_, names)| names.len() > 1);
            let groups = shared.enumerate().map(|(group, (buffer, _))| (buffer, group)).collect();
            let mut drawing =
                Drawing { compiled, segment, groups, lines: &mut lines, edges: Vec::new() };
            drawing.block(
                &compiled.plan.graph,
                &format!("segment{segment}"),
                &format!("segment {}", segment + 1),
            );
            // Outside every cluster, or an edge would draw the values that it joins into its own.
            let mut edges = drawing.edges;
            lines.append(&mut edges);
        }
        lines.push("}\n".to_owned());
        lines.join("\n")
    }
}

struct Drawing<'a> {
    compiled: &'a Compiled,
    segment: usize,
    /// A number for each buffer that holds more than one value.
    groups: BTreeMap<usize, usize>,
    lines: &'a mut Vec<String>,
    edges: Vec<String>,
}

impl Drawing<'_> {
    fn block(&mut self, block: &Block, id: &str, title: &str) {
        self.lines.push(format!("subgraph cluster_{id} {{\nlabel=\"{}\"", escape(title)));
        block.params.iter().for_each(|&value| self.value(value, "input", block));
        block.constants.iter().for_each(|(value, _)| self.value(*value, "constant", block));
        for node in &block.nodes {
            let placement = self
                .compiled
                .decisions
                .get(node.id)
                .map_or(Placement::Own, |decision| decision.placement);
            for (position, result) in node.outputs.iter().enumerate() {
                let Some(result) = *result else { continue };
                self.value(result, &variant_name(self.compiled, node), block);
                for (slot, operand) in node.inputs.iter().enumerate() {
                    let takes = placement == Placement::Over(slot)
                        || placement == Placement::View && slot == 0;
                    operand.inspect(|&operand| {
                        self.edge(operand, result, if takes { "penwidth=3" } else { "" })
                    });
                }
                for (_, inner) in node.blocks() {
                    // A subgraph's last outputs are the node's results.
                    let skipped = inner.outputs.len().saturating_sub(node.outputs.len());
                    inner
                        .outputs
                        .get(skipped + position)
                        .inspect(|&&output| self.edge(output, result, "style=dashed"));
                }
            }
            for (index, (name, inner)) in node.blocks().enumerate() {
                self.block(inner, &format!("{}_{}_{index}", self.segment, node.id.0), name);
            }
        }
        self.lines.push("}".to_owned());
    }

    fn value(&mut self, value: ValueId, maker: &str, block: &Block) {
        let plan = &self.compiled.plan;
        let mut label = format!(
            "{}\\n{}: {}",
            escape(maker),
            escape(plan.name(value)),
            plan.facts.types[value]
        );
        let mut style =
            format!("peripheries={}", if block.outputs.contains(&value) { 2 } else { 1 });
        if let Some(group) = self.groups.get(&plan.homes[value].buffer.0) {
            label += &format!("\\nstorage {}", group + 1);
            style += &format!(", style=filled, fillcolor={}", group % COLOURS + 1);
        }
        self.lines.push(format!("v{}_{} [label=\"{label}\", {style}]", self.segment, value.0));
    }

    fn edge(&mut self, from: ValueId, to: ValueId, style: &str) {
        self.edges.push(format!("v{0}_{1} -> v{0}_{2} [{style}]", self.segment, from.0, to.0));
    }
}

/// Graphviz reads entities, as well as backslashes, inside a quoted label.
fn escape(text: &str) -> String {
    let plain: String = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    plain.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
