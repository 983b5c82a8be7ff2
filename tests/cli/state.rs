//! Runs that are fed from the run before.

use crate::backends::serve;
use crate::project::{Project, Ran};

fn doubling(runs: &str, arguments: &[&str]) -> Ran {
    let graph = "inputs: {x: {dtype: i32, data: 3}}, graph: [{op: Add, in: [x, x], out: y}, {op: Neg, in: y, out: z}]";
    Project::new()
        .cases("cases/a.yaml", &[("c", &format!("{graph}, runs: [{runs}]"))])
        .run(arguments)
}

const CARRY: &str = "inputs: {x: {from: y}}";

#[test]
fn each_run_takes_what_the_one_before_gave() {
    for backend in [&[][..], &["--backend-cmd", &serve()]] {
        let ending_in = |z| {
            format!(
                "{{}}, {{{CARRY}}}, {{{CARRY}, expect: {{outputs: {{z: {{dtype: i32, data: {z}}}}}}}}}"
            )
        };
        doubling(&ending_in(-24), backend).is(0, &["a::c passed"]);
        doubling(&ending_in(-12), backend).is(1, &["a::c failed"]).says("run 3, output 'z'");
    }
}

#[test]
fn a_run_with_nothing_to_take_is_invalid() {
    let expect = "expect: {outputs: reference}";
    for (runs, words) in [
        (format!("{{{CARRY}, {expect}}}"), "the first run has no run before it"),
        (
            format!("{{expect: {{error: bad}}}}, {{{CARRY}, {expect}}}"),
            "the run before expects an error",
        ),
        (format!("{{}}, {{inputs: {{x: {{from: w}}}}, {expect}}}"), "no top-level value named 'w'"),
        (
            format!("{{}}, {{inputs: {{x: {{from: y, dtype: i32}}}}, {expect}}}"),
            "'dtype' cannot stand beside it",
        ),
        (format!("{{}}, {{{expect}}}"), "a run needs 'expect'"),
        (format!("{{}}, {{{CARRY}}}"), "a run needs 'expect'"),
        ("{expect: {outputs: {y: {from: y}}}}".to_owned(), "only an input of one of the 'runs'"),
    ] {
        doubling(&runs, &[]).is(2, &["a::c invalid"]).says(words);
    }
}

#[test]
fn derived_tolerances_allow_for_the_errors_that_add_up() {
    // mpmath's 1.0009765625 ^ 1024. Each squaring doubles the error so far.
    let graph = "inputs: {x: {dtype: f32, data: 1.0009765625}}, graph: [{op: Mul, in: [x, x], out: y}], tolerance: derived";
    let ending_in = |y| {
        let between = format!("{{{CARRY}}}, ").repeat(8);
        let runs = format!(
            "{{}}, {between}{{{CARRY}, expect: {{outputs: {{y: {{dtype: f32, data: {y}}}}}}}}}"
        );
        Project::new().cases("cases/a.yaml", &[("c", &format!("{graph}, runs: [{runs}]"))]).run(&[])
    };
    ending_in(2.716955729).is(0, &["a::c passed"]);
    ending_in(2.72).is(1, &["a::c failed"]);
}
