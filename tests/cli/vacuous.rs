//! Checks that cannot fail, or that hold only on a technicality.

use crate::project::{FAILS, Project};

fn negation(dtype: &str, more: &str) -> String {
    format!(
        "inputs: {{a: {{dtype: {dtype}, data: [1]}}}}, graph: [{{op: Neg, in: a, out: y}}], {more}"
    )
}

#[track_caller]
fn is(keys: &str, exit: i32, status: &str) {
    let ran = Project::new().cases("cases/a.yaml", &[("c", keys)]).run(&[]);
    assert_eq!((ran.exit, &ran.cases()[0]["status"]), (exit, &status.into()), "{keys}");
}

#[test]
fn a_tolerance_that_admits_anything_is_invalid() {
    for (dtype, too_wide, wide) in [
        ("f16", "{ulp: 65536}", "{ulp: 2000}"),
        ("bf16", "{ulp: 1, bf16: {ulp: 40000}}", "{ulp: 1, f32: {ulp: 40000}}"),
        ("f32", "{rtol: 1}", "{rtol: 0.9}"),
        ("f16", "{atol: 65504}", "{atol: 1000}"),
        ("f32", "{atol: 1e39}", "{atol: 65504}"),
    ] {
        let expect = format!("expect: {{outputs: {{y: {{dtype: {dtype}, data: [-1]}}}}}}");
        is(&negation(dtype, &format!("tolerance: {too_wide}, {expect}")), 2, "invalid");
        is(&negation(dtype, &format!("tolerance: {wide}, {expect}")), 0, "passed");
        let reference = format!("tolerance: {too_wide}, expect: {{outputs: {{y: reference}}}}");
        is(&negation(dtype, &reference), 2, "invalid");
    }
}

#[test]
fn so_is_wording_that_any_message_has() {
    let error = |error| format!("broadcast: {{shapes: [[2], [3]]}}, expect: {{error: {error}}}");
    for any in
        ["'.*'", "'^'", "'.+'", "'(?s).'", "'aligned|'", "'x?'", "'[3, 4]'", "'.{2,}'", r"'\S'"]
    {
        is(&error(format!("{{matches: {any}}}")), 2, "invalid");
    }
    is(&error("{contains: ' '}".to_owned()), 2, "invalid");
    is(&error("{matches: '.*aligned'}".to_owned()), 0, "passed");
}

#[test]
fn a_word_for_no_reason_excuses_nothing() {
    for key in ["xfail", "skip"] {
        for word in ["None", "none", "False", "no", ".nan", "<NA>"] {
            is(&format!("{key}: {word}, {FAILS}"), 2, "invalid");
        }
        is(&format!("{key}: null, {FAILS}"), 1, "failed");
    }
}

#[test]
fn a_count_holds_with_and_without_the_variants_that_it_does_not_name() {
    for (ops, exit, status) in [
        ("{Neg: 0}", 1, "failed"),
        ("{Neg: 1}", 1, "failed"),
        ("{Neg: {max: 1}}", 0, "passed"),
        ("{Neg: 0, NegInplace: 1}", 0, "passed"),
    ] {
        is(&negation("f32", &format!("expect: {{ops: {ops}}}")), exit, status);
    }
}
