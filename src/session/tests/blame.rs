//! A pass that is broken on purpose must be named, with the node where the runs part.

use std::collections::BTreeMap;

use crate::compile::{CompileOptions, Pass};
use crate::error::ErrorKind;
use crate::ir::{Block, Graph, GraphBuilder, NodeSpec};
use crate::limits::Limits;
use crate::session::{Program, blame};
use crate::tensor::{DType, Tensor};

/// `y = -(|a| - b)`
fn graph() -> Graph {
    let mut builder = GraphBuilder::new();
    builder.input("a", DType::I32, [2]).unwrap();
    builder.input("b", DType::I32, [2]).unwrap();
    builder.node(NodeSpec::new("Abs", &["a"], &["p"])).unwrap();
    builder.node(NodeSpec::new("Sub", &["p", "b"], &["q"])).unwrap();
    builder.node(NodeSpec::new("Neg", &["q"], &["y"])).unwrap();
    builder.finish(&["y"]).unwrap()
}

fn broken(pass: Pass, damage: fn(&mut Block)) -> CompileOptions {
    CompileOptions { sabotage: Some((pass, damage)), ..CompileOptions::default() }
}

fn blamed(options: &CompileOptions) -> Option<String> {
    let input =
        |name: &str, values: [i32; 2]| (name.to_owned(), Tensor::new([2], &values).unwrap());
    blame(
        &graph(),
        options,
        &BTreeMap::from([input("a", [-5, 7]), input("b", [1, 2])]),
        &Limits::default(),
    )
}

#[test]
fn a_pass_that_swaps_operands_is_named_with_the_node() {
    for pass in [Pass::Fold, Pass::Simplify, Pass::Cse, Pass::Dce] {
        let message = blamed(&broken(pass, |block| block.nodes[1].inputs.reverse())).unwrap();
        let named = format!("the first pass that changes the result is `{}`", pass.name());
        assert_eq!(message, format!("{named}; the first node that differs is Sub making 'q'"));
    }
}

#[test]
fn sound_passes_are_not_blamed() {
    assert_eq!(blamed(&CompileOptions::default()), None);
}

#[test]
fn the_verifier_stops_a_pass_that_loses_a_definition() {
    let error = Program::compile(&graph(), &broken(Pass::Dce, |block| _ = block.nodes.remove(0)))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Internal);
    assert_eq!(
        error.to_string(),
        "the pass `dce` broke the graph: 'p' is read where it is not defined"
    );
}

#[test]
fn the_verifier_stops_a_pass_that_changes_a_type() {
    let damage = |block: &mut Block| {
        block.nodes[1].op = "Less".to_owned();
        block.nodes[2].op = "Not".to_owned();
    };
    let error = Program::compile(&graph(), &broken(Pass::Cse, damage)).unwrap_err();
    assert_eq!(error.to_string(), "the pass `cse` broke the graph: 'q' was i32[2] and is bool[2]");
}
