use super::*;
use crate::ir::{GraphBuilder, NodeSpec};

/// The gradient of `x` when ones arrive at `y`, whose shape is that of `x`.
fn of(nodes: &[(&str, &[&str], &str)], x: &[f32]) -> Result<Estimate> {
    let (mut builder, shape) = (GraphBuilder::new(), [x.len()]);
    builder.input("x", DType::F32, shape)?;
    builder.constant("zero", Tensor::scalar(DType::F32, 0.0))?;
    for (op, inputs, output) in nodes {
        builder.node(NodeSpec::new(op, inputs, &[output]))?;
    }
    let inputs = [("x".to_owned(), Tensor::new(shape, x)?)].into();
    let seeds = [("y".to_owned(), Tensor::from_fn(DType::F32, shape, |_| 1.0))].into();
    estimate(&builder.finish(&["y"])?, &inputs, &seeds, "x", &Limits::default())
}

fn obstacle(nodes: &[(&str, &[&str], &str)], x: &[f32]) -> String {
    let error = of(nodes, x).err().expect("no estimate");
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    error.to_string()
}

#[test]
fn a_smooth_function_is_estimated_closely_at_every_size() {
    let x = [1e-9, 1e-3, 0.7, 3.0, 1e6];
    let Estimate { gradient, errors } = of(&[("Log", &["x"], "y")], &x).unwrap();
    for (i, x) in x.into_iter().enumerate() {
        assert_eq!(gradient.at::<f64>(i), f64::from(1.0 / x));
        assert!(errors[i] < 1e-5 * f64::from(1.0 / x).max(1.0), "{}", errors[i]);
    }
}

#[test]
fn a_kink_or_a_jump_at_or_beside_the_point_leaves_no_estimate() {
    for (op, x) in
        [("Relu", 0.0), ("Abs", 0.0), ("Floor", 2.0), ("Floor", 2.000001), ("HardSwish", 3.00001)]
    {
        let why = obstacle(&[(op, &["x"], "y")], &[0.5, x]);
        assert!(why.contains("element 1 is too near a kink of") && why.contains(op), "{why}");
    }
    assert!(of(&[("Relu", &["x"], "y")], &[1.0, 2.0, 3.0, 1e-6, -1e-6]).is_ok());
}

#[test]
fn kinks_that_cancel_are_seen() {
    let nodes: [(_, &[_], _); 4] = [
        ("Neg", &["x"], "n"),
        ("Relu", &["x"], "a"),
        ("Relu", &["n"], "b"),
        ("Sub", &["a", "b"], "y"),
    ];
    assert!(obstacle(&nodes, &[0.0]).contains("too near a kink"));
}

#[test]
fn an_edge_that_does_not_move_is_seen_but_a_kink_that_does_not_move_is_harmless() {
    let then = |op| [("Mul", &["x", "zero"][..], "z"), (op, &["z"][..], "y")];
    assert!(obstacle(&then("Sqrt"), &[1.0]).contains("edge of the domain"));
    assert_eq!(of(&then("Relu"), &[1.0]).unwrap().gradient.at::<f64>(0), 0.0);
}

#[test]
fn an_overflow_of_the_graphs_own_dtype_leaves_no_estimate() {
    assert!(obstacle(&[("Exp", &["x"], "e"), ("Log", &["e"], "y")], &[100.0]).contains("overflow"));
}

#[test]
fn a_step_that_is_swallowed_does_not_pass_for_a_slope_of_zero() {
    let nodes: [(_, &[_], _); 3] =
        [("ReduceMax", &["x"], "m"), ("Add", &["x", "m"], "s"), ("Sub", &["s", "m"], "y")];
    assert!(obstacle(&nodes, &[1.0, 1.0, 1e30]).contains("lost in rounding"));
    // The true slope, 2 exp(-49) / sqrt(pi), is 5.9e-22.
    assert!(of(&[("Erf", &["x"], "y")], &[7.0]).unwrap().errors[0] > 5.9e-22);
}

#[test]
fn a_tiny_element_is_stepped_far_enough_to_be_felt() {
    assert_eq!(of(&[("Sigmoid", &["x"], "y")], &[1e-12]).unwrap().gradient.at::<f64>(0), 0.25);
}

#[test]
fn ones_that_cancel_check_nothing() {
    assert!(obstacle(&[("Softmax", &["x"], "y")], &[1.0, 2.0]).contains("give unequal ones"));
}
