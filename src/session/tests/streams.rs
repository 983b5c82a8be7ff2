//! The counts of streams come from the plan, so they notice a step that is missing.

use std::sync::Arc;

use crate::compile::CompileOptions;
use crate::ir::{GraphBuilder, NodeSpec};
use crate::plan::Action;
use crate::session::segment::Work;
use crate::session::{Program, Session};
use crate::tensor::DType;

fn counts_without(is_dropped: fn(&Action) -> bool) -> [usize; 2] {
    let mut builder = GraphBuilder::new();
    builder.input("a", DType::I32, [3]).unwrap();
    builder.input("b", DType::I32, [3]).unwrap();
    builder.node(NodeSpec::new("Add", &["a", "b"], &["y"])).unwrap();
    let graph = builder.finish(&["y"]).unwrap();
    let mut program = Program::compile(&graph, &CompileOptions::default()).unwrap();

    let segment = Arc::get_mut(&mut program.0).unwrap().only_segment.as_mut().unwrap();
    let Work::Device { compiled, .. } = &mut Arc::get_mut(segment).unwrap().work else {
        panic!("the graph has no loop");
    };
    compiled.plan.steps.retain(|step| !is_dropped(&step.action));
    let counts = Session::open(&program).describe(&[]).unwrap().op_counts.unwrap();
    ["HostLoad", "HostStore"].map(|name| counts[name])
}

#[test]
fn a_missing_load_or_store_is_not_counted() {
    assert_eq!(counts_without(|_| false), [2, 1]);
    assert_eq!(counts_without(|action| matches!(action, Action::Load { input: 1, .. })), [1, 1]);
    assert_eq!(counts_without(|action| matches!(action, Action::Store { .. })), [2, 0]);
}
