//! Lowers a case to an older opset in which it means the same.
//!
//! Most new versions of an op only add dtypes or attributes, but some change what it does. So where
//! a version differs, the reference interpreter must make the same of the case in both opsets.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::subgraphs_give_legal_dtypes;
use crate::case::{GraphCase, GraphSource, Located, ShapeCase, Subject, TensorSource, load_all};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Attr, Block, Graph, Node};
use crate::limits::Limits;
use crate::ops::{OPSETS, registry, signature};
use crate::reference::Interpreter;
use crate::tensor::{Tensor, TensorType};

type Streams = BTreeMap<String, Tensor>;

/// The first opset in which Add broadcasts as NumPy does.
const NUMPY_BROADCASTING: u32 = 7;

pub(crate) fn lowered(subject: Subject, newest: u32, limits: &Limits) -> Result<Subject> {
    match subject {
        Subject::Shapes(case) if case.opset > newest && newest >= NUMPY_BROADCASTING => {
            Ok(Subject::Shapes(ShapeCase { opset: newest, ..case }))
        }
        Subject::Shapes(case) if case.opset > newest => Err(no_opset(newest, "Add differs")),
        Subject::Graph(case) => Ok(Subject::Graph(lowered_case(case, newest, limits)?)),
        other => Ok(other),
    }
}

fn no_opset(newest: u32, why: &str) -> Error {
    Error::unsupported(format!("no opset up to {newest} gives the case its meaning: {why}"))
}

fn lowered_case(case: Arc<GraphCase>, newest: u32, limits: &Limits) -> Result<Arc<GraphCase>> {
    let is_old = |case: &GraphCase| case.graph.outline().opset <= newest;
    if is_old(&case) && case.control.as_ref().is_none_or(|control| is_old(&control.value)) {
        return Ok(case);
    }
    let mut case = Arc::unwrap_or_clone(case);
    if let Some(Located { value: control, .. }) = &mut case.control {
        *control = lowered_case(control.clone(), newest, limits)?;
    }
    if !is_old(&case) {
        let feeds = match (case.runnable, &case.runs[..]) {
            (false, _) => Vec::new(),
            (true, []) => vec![&case.inputs[..]],
            (true, runs) => runs
                .iter()
                .filter(|run| run.carried.is_empty())
                .map(|run| &run.inputs[..])
                .collect(),
        };
        case.graph =
            GraphSource::Built(lowered_graph(&case.graph.build()?, &feeds, newest, limits)?);
    }
    Ok(Arc::new(case))
}

/// The graph in the newest opset up to `newest` in which it does the same with each of the `feeds`.
pub(crate) fn lowered_graph(
    graph: &Graph,
    feeds: &[&[(String, TensorSource)]],
    newest: u32,
    limits: &Limits,
) -> Result<Graph> {
    let (own, mut tried, mut first_obstacle) = (versions(graph), None, None);
    if graph.opsets[""] <= newest {
        return Ok(graph.clone());
    } else if graph.opsets[""] > *OPSETS.end() {
        let why = format!("what opset {} changes is not known", graph.opsets[""]);
        return Err(no_opset(newest, &why));
    }
    for opset in (*OPSETS.start()..=newest).rev() {
        let older = in_opset(graph, opset);
        let versions = versions(&older);
        if versions == own {
            return Ok(older);
        } else if tried.as_ref() == Some(&versions) {
            continue;
        }
        let mut changed = own.iter().zip(&versions).filter(|(own, older)| own != older);
        if let Some((_, (op, _))) = changed.clone().find(|(_, (_, version))| version.is_none()) {
            first_obstacle.get_or_insert(format!("there is no {op} in opset {opset}"));
        } else if let Some(op) = newly_ahead(graph, &older) {
            first_obstacle
                .get_or_insert(format!("ONNX does not define this {op} in opset {opset}"));
        } else if behaves_alike(graph, &older, feeds, limits)? {
            return Ok(older);
        } else if let Some((_, (op, _))) = changed.next_back() {
            first_obstacle.get_or_insert(format!("an op such as {op} differs in opset {opset}"));
        }
        tried = Some(versions);
    }
    Err(no_opset(newest, &first_obstacle.unwrap_or_default()))
}

/// The op of a node that the reference interpreter runs in the older opset only by a house rule.
fn newly_ahead<'a>(graph: &Graph, older: &'a Graph) -> Option<&'a str> {
    let is_ahead = |node| registry::is_ahead_of_its_opset(node) || is_settled_later(node);
    let mut pairs = graph.body.all_nodes().into_iter().zip(older.body.all_nodes());
    pairs.find(|(own, older)| is_ahead(older) && !is_ahead(own)).map(|(_, older)| older.op.as_str())
}

/// Whether only a later text gives a result that the reference interpreter gives in every opset.
fn is_settled_later(node: &Node) -> bool {
    let has_zero_beta = matches!(node.attrs.get("beta"), Some(&Attr::Float(0.0)));
    match node.op.as_str() {
        // A shift by the dtype's width or more.
        "BitShift" => node.opset < 28,
        // That C is ignored, even where it is NaN.
        "Gemm" => node.opset < 29 && has_zero_beta && node.input(2).is_some(),
        _ => false,
    }
}

/// Each node's op, with the opset in which its version came in.
fn versions(graph: &Graph) -> Vec<(String, Option<u32>)> {
    let version = |op: &str, opset| signature::in_force(op, opset).map(|signature| signature.since);
    graph
        .body
        .all_nodes()
        .iter()
        .map(|node| (node.op.clone(), version(&node.op, node.opset)))
        .collect()
}

fn in_opset(graph: &Graph, opset: u32) -> Graph {
    fn lower(block: &mut Block, opset: u32) {
        for node in &mut block.nodes {
            // Other domains have versions of their own.
            if !node.op.contains('.') {
                node.opset = node.opset.min(opset);
            }
            node.blocks_mut().for_each(|inner| lower(inner, opset));
        }
    }
    let mut graph = graph.clone();
    graph.opsets.insert(String::new(), opset);
    lower(Arc::make_mut(&mut graph.body), opset);
    graph
}

/// What the reference interpreter makes of a graph.
#[derive(PartialEq)]
enum Behaviour {
    Compiles(BTreeMap<String, TensorType>),
    Gives(Streams),
    Refuses(String),
}

/// Runs the graph, or with no `fed` only compiles it. `None` if the reference interpreter lacks one
/// of its ops or attributes.
fn behaviour(graph: &Graph, fed: Option<&Streams>, limits: &Limits) -> Result<Option<Behaviour>> {
    let observed = Interpreter::new(graph).and_then(|reference| match fed {
        Some(fed) => reference.run(fed, limits).map(Behaviour::Gives),
        None => Ok(Behaviour::Compiles(reference.output_types())),
    });
    match observed {
        Err(error) if error.stage().is_some() => {
            // A refusal may name the opset.
            let opset = format!("opset {}", graph.opsets[""]);
            Ok(Some(Behaviour::Refuses(error.to_string().replace(&opset, ""))))
        }
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Invalid) => {
            Ok(None)
        }
        observed => observed.map(Some),
    }
}

fn behaves_alike(
    graph: &Graph,
    older: &Graph,
    feeds: &[&[(String, TensorSource)]],
    limits: &Limits,
) -> Result<bool> {
    for sources in [None].into_iter().chain(feeds.iter().map(Some)) {
        let fed = sources.map(|sources| load_all(sources)).transpose()?;
        let Some(own) = behaviour(graph, fed.as_ref(), limits)? else {
            return Err(Error::unsupported(format!(
                "the reference interpreter cannot run the case, so it cannot tell whether opset {} \
                 means the same",
                older.opsets[""]
            )));
        };
        if Some(own) != behaviour(older, fed.as_ref(), limits)? {
            return Ok(false);
        }
    }
    Ok(subgraphs_give_legal_dtypes(older))
}
