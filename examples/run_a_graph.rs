//! Builds a graph, compiles it and runs it on the simulated device, with no YAML.
//!
//! `cargo run --example run_a_graph`

use tensorcase::{
    CompileOptions, DType, DeviceSpec, Error, GraphBuilder, NodeSpec, Program, Session, Tensor,
};

fn main() -> Result<(), Error> {
    // y = if squared { x ^ 2 } else { -x }
    let mut graph = GraphBuilder::new();
    graph.input("x", DType::F32, [2, 2])?;
    graph.input("squared", DType::Bool, [])?;
    graph.constant("two", Tensor::new([], &[2.0f32])?)?;
    let square = graph
        .subgraph(&[], &["a"], |branch| branch.node(NodeSpec::new("Pow", &["x", "two"], &["a"])))?;
    let negate =
        graph.subgraph(&[], &["b"], |branch| branch.node(NodeSpec::new("Neg", &["x"], &["b"])))?;
    graph.node(
        NodeSpec::new("If", &["squared"], &["y"])
            .attr("then_branch", square)
            .attr("else_branch", negate),
    )?;
    let graph = graph.finish(&["y"])?;

    let options =
        CompileOptions::default().device(DeviceSpec::new(2, 64 << 10)?).map_to_tile("y", 1);
    let mut session = Session::open(&Program::compile(&graph, &options)?);

    let x = Tensor::new([2, 2], &[1.0f32, 2.0, 3.0, 4.0])?;
    for squared in [true, false] {
        let outputs = session.run([("x", x.clone()), ("squared", Tensor::new([], &[squared])?)])?;
        println!("squared: {squared}, y: {:?}", outputs["y"].to_vec::<f32>()?);
    }
    Ok(())
}
