//! Choosing cases by op, dtype, glob and name, stopping early, and running again what failed.

use crate::project::{FAILS, PASSES, Project};

#[test]
fn cases_are_chosen_by_op_by_the_dtype_of_their_data_and_by_name() {
    let case = |dtype, graph| {
        format!(
            "inputs: {{x: {{dtype: {dtype}, data: [1]}}}}, constants: {{s: {{dtype: i64, data: [1]}}}}, \
             graph: [{graph}], expect: {{outputs: reference}}"
        )
    };
    let by_own_shape = "{op: Shape, in: x, out: n}, {op: Mul, in: [n, s], out: m}, {op: Reshape, in: [x, m], out: y}";
    let cases = [
        ("neg_long", &*case("i64", "{op: Neg, in: x, out: y}")),
        ("neg_single", &case("f32", "{op: Neg, in: x, out: y}")),
        ("reshape", &case("f32", by_own_shape)),
    ];
    let project = Project::new().cases("cases/a.yaml", &cases);
    for (flags, ids) in [
        ("--op Neg", "neg_long neg_single"),
        ("--dtype i64", "neg_long"),
        ("--op Neg,Reshape --dtype f32", "neg_single reshape"),
        ("--filter a::*e", "neg_single reshape"),
        ("--skip neg_l --skip *shape", "neg_single"),
        ("--skip a::neg --exact", "neg_long neg_single reshape"),
    ] {
        let (exit, printed) =
            project.prints(&Vec::from_iter(["list"].into_iter().chain(flags.split(' '))));
        assert_eq!((exit, printed.trim().replace("a::", "").replace('\n', " ")), (0, ids.into()));
    }
    let (exit, printed) = project.prints(&["run", "--op", "Neg,Ngg"]);
    assert!(exit == 2 && printed.contains("--op 'Ngg'"), "{printed}");
}

#[test]
fn a_run_may_stop_at_its_first_failure_and_says_so() {
    let project =
        Project::new().cases("cases/a.yaml", &[("a", PASSES), ("b", FAILS), ("c", FAILS)]);
    let ran = project.run(&["--fail-fast", "-j1"]);
    ran.is(1, &["a::a passed", "a::b failed"]).says("stopped at the first failure");
    assert_eq!(ran.report["incomplete"]["cause"], "stopped");
}

#[test]
fn a_failure_is_remembered_until_its_case_passes() {
    let project =
        Project::new().cases("cases/a.yaml", &[("a", PASSES), ("b", FAILS), ("c", FAILS)]);
    assert_eq!(project.run(&["--last-failed"]).exit, 2);
    project.run(&[]);
    project.run(&["--filter", "a::a"]).is(0, &["a::a passed"]);
    let project = project.cases("cases/a.yaml", &[("a", PASSES), ("b", PASSES), ("c", FAILS)]);
    project.run(&["--last-failed"]).is(1, &["a::b passed", "a::c failed"]);
    project.run(&["--last-failed"]).is(1, &["a::c failed"]);
}
