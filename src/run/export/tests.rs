//! Every case in `cases/`, exported and read back.

use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::backend::Streams;
use crate::compare::{Comparison, Tolerance};
use crate::error::ErrorKind;
use crate::ir::Graph;
use crate::onnx::Model;
use crate::ops::signature;
use crate::reference::Interpreter;
use crate::run::runner::streams;

fn read_back(graph: &Graph, typing: Typing) -> Result<Graph> {
    let directory = tempfile::tempdir().unwrap();
    TestFiles::model_only(graph, typing)?.write(directory.path())?;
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

#[test]
fn a_model_gives_the_bits_of_its_graph_or_is_refused_like_it() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    let (selection, options) = Default::default();
    let mut spelt_out = BTreeSet::new();
    for Entry { id, case, .. } in entries(&[cases], &selection, &options) {
        let Ok(Case { subject: Subject::Graph(case), skip: None, .. }) = case else { continue };
        let graph = case.graph.build().unwrap();
        for typing in [Typing::Inferred, Typing::AsWritten] {
            let copy = match read_back(&graph, typing) {
                Ok(copy) => copy,
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Unsupported, "{id}: {error}");
                    assert!(Interpreter::new(&graph).is_err(), "{id}: {error}");
                    continue;
                }
            };
            assert!(graph.inputs().eq(copy.inputs()), "{id}");
            assert_eq!(own_ops(&copy).next(), None, "{id}");
            spelt_out.extend(own_ops(&graph));

            for run in case.runs.iter().filter(|_| case.runnable) {
                let fed = streams(&run.inputs).unwrap();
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
        }
    }
    let own = signature::defined_ops().filter(|op| signature::versions(op)[0].own);
    assert!(own.eq(&spelt_out), "only {spelt_out:?} were exported");
}
