//! A model that holds something which the IR cannot, such as a sparse tensor. Its inputs and outputs
//! are still known, which is enough to send the file to another backend and judge what comes back.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::order;
use super::proto::{FunctionProto, GraphProto, NodeProto};
use super::scope::{self, Opsets};
use crate::error::{Error, Result};
use crate::ir::{Graph, GraphBuilder, InputType, NodeSpec};

/// Stands for all of the model's nodes. No backend has such an op.
const PLACEHOLDER: &str = "tensorcase.OpaqueModel";

#[derive(Debug)]
pub(crate) struct Opaque {
    /// What the importer lacks. Its kind is `Unsupported`.
    pub(crate) reason: Error,
    /// Sorted and distinct, with those of the functions that are called.
    pub(crate) ops: Vec<String>,
    /// The names that a case may use, those of subgraphs included.
    values: BTreeSet<String>,
    opsets: Opsets,
}

impl Opaque {
    pub(super) fn new(
        reason: Error,
        graph: &GraphProto,
        functions: &[FunctionProto],
        opsets: Opsets,
    ) -> Self {
        let graphs = std::iter::once(graph).chain(order::subgraphs(&graph.node));
        let values = graphs.flat_map(order::defined).map(str::to_owned).collect();
        Self { reason, ops: ops(graph, functions), values, opsets }
    }

    /// A graph of one node, which takes the `streams` and makes every other value.
    pub(crate) fn placeholder(
        &self,
        streams: &[(String, InputType)],
        outputs: &[String],
    ) -> Result<Graph> {
        let mut builder = GraphBuilder::with_opsets(self.opsets.clone());
        streams.iter().try_for_each(|(name, ty)| builder.declare_input(name, ty.clone()))?;
        let inputs = Vec::from_iter(streams.iter().map(|(name, _)| &**name));
        let made = self.values.iter().map(String::as_str).filter(|name| !builder.is_visible(name));
        builder.node(NodeSpec::new(PLACEHOLDER, &inputs, &Vec::from_iter(made)))?;
        let mut seen = BTreeSet::new();
        builder
            .finish(&Vec::from_iter(outputs.iter().map(|it| &**it).filter(|it| seen.insert(*it))))
    }
}

fn ops(graph: &GraphProto, functions: &[FunctionProto]) -> Vec<String> {
    fn op_and_overload<'a>(domain: &str, name: &str, overload: &'a str) -> (String, &'a str) {
        (scope::qualified(domain, name), overload)
    }
    // A body is taken out when it is first called, which leaves `None`.
    let mut bodies: HashMap<_, _> = (functions.iter())
        .map(|it| (op_and_overload(&it.domain, &it.name, &it.overload), Some(&it.node[..])))
        .collect();
    let (mut ops, mut waiting): (_, Vec<&[NodeProto]>) = (BTreeSet::new(), vec![&graph.node]);
    while let Some(nodes) = waiting.pop() {
        for node in nodes.iter().chain(order::subgraphs(nodes).into_iter().flat_map(|it| &it.node))
        {
            let key = op_and_overload(&node.domain, &node.op_type, &node.overload);
            match bodies.get_mut(&key) {
                Some(body) => waiting.extend(body.take()),
                None => _ = ops.insert(key.0),
            }
        }
    }
    ops.into_iter().collect()
}
