//! Shape and dtype inference over whole graphs, and what follows from it: liveness and region maps.
//!
//! Inference goes as far as it can. A node whose shapes wait for a value stays *unresolved*, as does
//! everything downstream of it, while their dtypes are still checked.

mod control;
mod known;
mod linked;
mod liveness;
mod regions;
mod roles;
mod walk;

use std::collections::BTreeMap;

use crate::error::{Error, Result};
use crate::ir::{Block, Graph, Names, NodeId, Table, ValueId};
use crate::limits::case_deadline;
use crate::ops::{self, Access, Op, Prepared};
use crate::tensor::{DType, Tensor, TensorType, work};

pub(crate) use liveness::Liveness;
pub(crate) use regions::{map_region, operand_box};
pub(crate) use roles::{data_dtypes, data_operands, parameters};

/// What is known of a value that a block takes from outside.
#[derive(Clone, Debug)]
pub(crate) enum Given {
    DType(DType),
    Type(TensorType),
    /// The host holds it, so a shape may be specialised on it.
    Fed(Tensor),
}

/// What becomes of a node that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusals {
    /// The graph is refused, even if the node would never run.
    Fail,
    /// As `Fail`, except in a branch that a computed condition may rule out.
    FailIfReachable,
    /// The node stays unresolved and keeps its error, in case it is reached.
    Defer,
}

/// A node whose types are all known, those inside its subgraphs too.
#[derive(Clone)]
pub(crate) struct Resolved {
    pub(crate) op: &'static Op,
    /// `None` for an op that runs subgraphs.
    pub(crate) prepared: Option<Prepared>,
}

#[derive(Clone, Default)]
pub(crate) struct Facts {
    pub(crate) types: Table<ValueId, TensorType>,
    /// Known for more values than `types` is.
    pub(crate) dtypes: Table<ValueId, DType>,
    pub(crate) nodes: Table<NodeId, Resolved>,
    /// Each If that has no one type for both branches, and whose condition is known.
    pub(crate) decided: Table<NodeId, bool>,
    pub(crate) deferred: Table<NodeId, Error>,
    /// The fed values that these facts rest on.
    pub(crate) consulted: Vec<ValueId>,
    /// The values that some node's shapes depend on.
    pub(crate) shape_values: Table<ValueId, Tensor>,
}

impl Facts {
    /// Checks a whole graph without fed values.
    pub(crate) fn of_graph(graph: &Graph) -> Result<Self> {
        work::until(case_deadline(), || {
            // A verdict of "refused" must not hide that part of the graph was never understood.
            for node in graph.body.all_nodes() {
                ops::resolve(node)?;
            }
            let refusals = if graph.excuses_untaken_branches {
                Refusals::FailIfReachable
            } else {
                Refusals::Fail
            };
            Self::of_block(&graph.body, &graph.names, &declared_inputs(graph), refusals)
        })
    }

    /// `given` covers the block's params and captures.
    pub(crate) fn of_block(
        block: &Block,
        names: &Names,
        given: &[(ValueId, Given)],
        refusals: Refusals,
    ) -> Result<Self> {
        walk::infer(block, names, given, refusals)
    }

    pub(crate) fn prepared(&self, node: NodeId) -> Option<&Prepared> {
        self.nodes.get(node)?.prepared.as_ref()
    }

    pub(crate) fn access(&self, node: NodeId) -> Option<&Access> {
        Some(&self.prepared(node)?.access)
    }

    /// The types of the output streams that are known without running.
    pub(crate) fn output_types(&self, graph: &Graph) -> BTreeMap<String, TensorType> {
        let typed = |&value| Some((graph.names[value].to_owned(), self.types.get(value)?.clone()));
        graph.body.outputs.iter().filter_map(typed).collect()
    }
}

pub(crate) fn declared_inputs(graph: &Graph) -> Vec<(ValueId, Given)> {
    let given =
        graph.input_types.iter().map(|ty| ty.fixed().map_or(Given::DType(ty.dtype), Given::Type));
    graph.body.params.iter().copied().zip(given).collect()
}

/// The types that a loop body would give for these arguments, as [`ops::Bodies`] asks.
pub(crate) fn body_output_types(
    body: &Block,
    names: &Names,
    arguments: &[TensorType],
    captured: impl Fn(ValueId) -> Option<Tensor>,
) -> Result<Vec<TensorType>> {
    let captures =
        body.captures().into_iter().filter_map(|value| Some((value, Given::Fed(captured(value)?))));
    let params = body.params.iter().copied().zip(arguments.iter().cloned().map(Given::Type));
    let given: Vec<_> = params.chain(captures).collect();
    let facts = Facts::of_block(body, names, &given, Refusals::Defer)?;
    let type_of = |&value: &ValueId| match (facts.types.get(value), facts.dtypes.get(value)) {
        (Some(ty), _) => Ok(ty.clone()),
        (None, Some(&dtype)) => Ok(TensorType::new(dtype, [])),
        (None, None) => Err(Error::unsupported(format!(
            "the dtype of '{}' cannot be told when its body never runs",
            &names[value]
        ))),
    };
    body.outputs.iter().map(type_of).collect()
}
