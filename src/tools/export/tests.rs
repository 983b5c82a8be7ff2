//! Every case in `cases/`, exported and read back.

use std::collections::BTreeSet;

use super::*;
use crate::backend::Streams;
use crate::case::load_all;
use crate::compare::{Comparison, Tolerance};
use crate::error::ErrorKind;
use crate::ir::Graph;
use crate::onnx::Model;
use crate::ops::signature;
use crate::reference::Interpreter;
use crate::run::pool;

fn read_back(graph: &Graph, typing: Typing) -> Result<Graph> {
    let directory = tempfile::tempdir().unwrap();
    TestFiles::model_only(graph, typing, &Limits::default())?.write(directory.path())?;
    let model = Model::read(&directory.path().join("model.onnx"), Limits::default())?;
    let outline = model.outline()?;
    let inputs: Vec<_> = outline.inputs.into_iter().map(|input| (input.name, input.ty)).collect();
    model.graph(&inputs, &outline.outputs)
}

fn interpret(graph: &Graph, fed: &Streams) -> Result<Streams> {
    Interpreter::new(graph)?.run(fed, &Limits::default())
}

fn own_ops(graph: &Graph) -> impl Iterator<Item = String> {
    let ops = graph.body.all_nodes().into_iter().map(|node| node.op.clone());
    ops.filter(|op| signature::versions(op).iter().any(|version| version.own))
}

/// Gives the project's own ops that the export spelt out in standard ones.
fn export_and_compare(LoadedCase { id, case, .. }: LoadedCase) -> Vec<String> {
    let Ok(Case { subject: Subject::Graph(case), skip: None, .. }) = case else {
        return Vec::new();
    };
    let graph = case.graph.build().unwrap();
    let copy = match read_back(&graph, Typing::expecting_error(&Facts::of_graph(&graph))) {
        Ok(copy) => copy,
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::Unsupported, "{id}: {error}");
            assert!(Interpreter::new(&graph).is_err(), "{id}: {error}");
            return Vec::new();
        }
    };
    assert!(graph.inputs().eq(copy.inputs()), "{id}");
    assert_eq!(own_ops(&copy).next(), None, "{id}");
    for run in case.runs.iter().filter(|run| case.runnable && run.carried.is_empty()) {
        let fed = load_all(&run.inputs).unwrap();
        match (interpret(&copy, &fed), interpret(&graph, &fed)) {
            (Ok(got), Ok(want)) => {
                assert!(got.keys().eq(want.keys()), "{id}");
                for (name, want) in &want {
                    let comparison = Comparison::of(&got[name], want, Tolerance::Bits);
                    assert!(comparison.matches(), "{id}, '{name}': {comparison}");
                }
            }
            (got, want) => {
                let kind = |error: &Error| error.kind();
                let (got, want) = (got.as_ref().err(), want.as_ref().err());
                assert_eq!(got.map(kind), want.map(kind), "{id}: {got:?}, {want:?}");
            }
        }
    }
    own_ops(&graph).collect()
}

#[test]
#[ignore = "slow, since it takes every standard case; .ci/run runs it"]
fn a_model_gives_the_bits_of_its_graph_or_is_refused_like_it() {
    let (selection, options) = (Selection::default(), LoadOptions::default());
    let load = |group: &Vec<_>| selection.load(group, &options);
    let files = find(&[crate::standard_suite()]);
    let spelt_out =
        pool::map(pool::default_workers(), &files, load, |it| export_and_compare(it.loaded));
    let spelt_out: BTreeSet<_> = spelt_out.into_iter().flatten().collect();
    let own = signature::defined_ops().filter(|op| signature::versions(op)[0].own);
    assert!(own.eq(&spelt_out), "only {spelt_out:?} were exported");
}
