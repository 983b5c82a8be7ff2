//! Turns a model into a suite, with one case for each distinct node.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::examiner::Examiner;
use super::pieces::Wiring;
use super::{FedModel, name_of};
use crate::backend::Reference;
use crate::error::Result;
use crate::ir::edit::FedGraph;
use crate::ir::{Attr, Node};
use crate::ops::registry::draws_at_random;
use crate::run::Runner;
use crate::tensor::Tensor;
use crate::tensor::shape::MAX_RANK;
use crate::tools::new_case::{case_text, write_file};
use crate::tools::yaml_text::{entry, scalar, section};

/// Writes a file for each op. Gives the number of cases, and of the nodes that they stand for.
pub(crate) fn extract(
    runner: &Runner,
    model: &FedModel,
    origin: &str,
    directory: &Path,
) -> Result<(usize, usize)> {
    let (examiner, wiring) = (Examiner { model, runner }, Wiring::of(&model.graph));
    let pieces: Vec<_> = wiring.live.iter().map(|&position| wiring.piece(vec![position])).collect();
    let values =
        examiner.run(&Reference, &pieces.iter().flat_map(|it| it.outputs.clone()).collect())?;
    let (mut seen, mut by_op, mut nodes) = (BTreeSet::new(), BTreeMap::<_, Vec<_>>::new(), 0);
    for piece in &pieces {
        let node = &examiner.nodes()[piece.nodes[0]];
        let is_drawn = draws_at_random(&node.op)
            && node.input(0).and_then(|it| values.get(it)) != values.get(piece.outputs[0]);
        if node.op != "Constant" && !is_drawn {
            nodes += 1;
            let fed = examiner.cut(piece, |value| values.get(value).cloned());
            let fresh = fed.filter(|fed| seen.insert(what_tells_apart(node, fed)));
            by_op.entry(&node.op).or_default().extend(fresh.map(|fed| (node, fed)));
        }
    }
    let names = &model.graph.names;
    for (op, cases) in &by_op {
        write_file(directory, op, names, |writer| {
            let case = |(number, (node, FedGraph { graph, inputs })): (
                usize,
                &(&Node, FedGraph),
            )| {
                let doc = format!(
                    "The node '{}' of {origin}. The expected values are the reference interpreter's.",
                    name_of(node, names)
                );
                let keys = [format!("doc: {}", scalar(&doc)), "tolerance: derived".to_owned()];
                let expected: Vec<_> = graph
                    .body
                    .outputs
                    .iter()
                    .map(|&it| entry(&names[it], &writer.tensor(&values[it])))
                    .collect();
                case_text(
                    writer,
                    &format!("node_{number}"),
                    &keys,
                    graph,
                    inputs,
                    &section("outputs", &expected),
                )
            };
            (1..).zip(cases).map(case).collect()
        })?;
    }
    Ok((seen.len(), nodes))
}

/// The op, its attributes, and its operands' types. A small constant of integers is a shape or axes,
/// and so counts by its values.
fn what_tells_apart(node: &Node, FedGraph { graph, inputs }: &FedGraph) -> String {
    let described = |tensor: &Tensor, is_constant: bool| {
        let is_list = is_constant
            && !tensor.dtype().is_float()
            && tensor.len() <= MAX_RANK
            && tensor.dtype().bits() > 8;
        format!("{} {is_constant} {:?}", tensor.ty(), is_list.then(|| tensor.as_bytes()))
    };
    let operand = |slot: &Option<_>| {
        let constant = graph.body.constants.iter().find(|(it, _)| Some(*it) == *slot);
        constant
            .map(|(_, it)| described(it, true))
            .or_else(|| Some(described(inputs.get(&graph.names[(*slot)?])?, false)))
    };
    let attr = |(name, attr): (&String, &Attr)| match attr {
        Attr::Tensor(tensor) => format!("{name} {} {:?}", tensor.ty(), tensor.as_bytes()),
        Attr::Graph(_) => format!("{name} {:?}", node.id),
        plain => format!("{name} {plain:?}"),
    };
    let (operands, attrs) = (
        Vec::from_iter(node.inputs.iter().map(operand)),
        Vec::from_iter(node.attrs.iter().map(attr)),
    );
    format!("{} {} {operands:?} {attrs:?} {}", node.op, node.opset, graph.body.outputs.len())
}
