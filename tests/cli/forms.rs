//! `--forms`: which forms are made, and how they are chosen, reported and recorded.

use serde_json::Value;

use crate::backends::serve;
use crate::project::{PASSES, Project, text};

const SUM: &str = "inputs: {a: {dtype: f32, data: [[1, 2]]}, b: {dtype: f32, data: [3]}}, \
    constants: {c: {dtype: f32, data: 10}}, graph: [{op: Sum, in: [a, b, c], out: y}]";
const RIGHT: &str = "expect: {outputs: {y: {dtype: f32, data: [[14, 15]]}}}";
const WRONG: &str = "expect: {outputs: {y: {dtype: f32, data: [[14, 16]]}}}";
const ALL: &str = "again constants dynamic fed folded inside nested";

fn project(keys: &str) -> Project {
    Project::new().cases("cases/a.yaml", &[("c", keys)])
}

fn list(project: &Project, flags: &[&str]) -> Vec<String> {
    project.prints(&[&["list"], flags].concat()).1.lines().map(str::to_owned).collect()
}

#[test]
fn a_result_that_few_ops_take_needs_no_written_dtype() {
    for last in ["op: SplitToSequence", "op: Optional", "op: Cast, attrs: {to: i4}"] {
        let keys = format!(
            "inputs: {{x: {{dtype: f32, data: [1, 2]}}}}, expect: {{outputs: reference}}, \
             graph: [{{op: Neg, in: x, out: n}}, {{{last}, in: n, out: y}}]"
        );
        let ran = project(&keys).run(&["--forms", "all", "--strict"]);
        assert!(ran.exit == 0 && ran.cases().len() > 4, "{}", ran.stdout);
    }
}

#[test]
fn no_form_is_made_that_changes_or_checks_nothing() {
    let neg = "graph: [{op: Neg, in: a, out: y}], expect: {outputs: {y: reference}}";
    let run = |b| {
        format!(
            "{{inputs: {{b: {{dtype: f32, data: [{b}]}}}}, expect: {{outputs: {{y: reference}}}}}}"
        )
    };
    for (keys, forms) in [
        (format!("{SUM}, {RIGHT}"), ALL),
        (format!("inputs: {{a: {{dtype: f32, data: 1}}}}, {neg}"), "again folded inside nested"),
        (format!("constants: {{a: {{dtype: f32, data: 1}}}}, {neg}"), "fed inside nested"),
        (
            format!("{SUM}, runs: [{}, {}]", run(1), run(2)),
            "again dynamic fed folded inside nested",
        ),
        (format!("{SUM}, runs: [{}, {}]", run(1), run(1)), ALL),
        (
            format!("inputs: {{a: {{dtype: f32, data: 1}}}}, {}", neg.replace("Neg", "Bernoulli")),
            "folded inside nested",
        ),
        (format!("{SUM}, expect: {{ops: {{Sum: 1}}}}"), ""),
        (format!("{SUM}, expect: {{error: {{contains: aligned}}}}"), ""),
        (PASSES.to_owned(), ""),
    ] {
        let ids = list(&project(&keys), &["--forms", "all"]);
        let made: Vec<_> = ids.iter().filter_map(|id| id.strip_prefix("a::c@")).collect();
        assert_eq!((made.join(" "), &*ids[0]), (forms.to_owned(), "a::c"), "{keys}");
    }
}

#[test]
fn a_wrong_value_fails_every_form_on_every_backend_and_a_right_one_none() {
    for backend in [["--backend", "embedded"], ["--backend-cmd", &serve()]] {
        let flags = [&backend[..], &["--forms", "all"]].concat();
        project(&format!("{SUM}, {RIGHT}")).run(&flags).says("8 passed in");
        let ran = project(&format!("{SUM}, {WRONG}")).run(&flags);
        ran.says("8 failed in").says("as it is written, the case does not pass either: failed");
    }
}

#[test]
fn the_standard_cases_of_several_nodes_pass_in_every_form() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/cases");
    let parts =
        ["control_flow", "export", "patterns/softmax.yaml"].map(|it| format!("{root}/{it}"));
    let ran = Project::new().run(&[&parts[0], &parts[1], &parts[2], "--forms", "all", "--strict"]);
    assert!(ran.exit == 0 && ran.cases().len() > 300, "{}", ran.stdout);
}

#[test]
fn a_form_is_chosen_like_any_other_case() {
    let project = project(&format!("{SUM}, {RIGHT}"));
    project.run(&["--filter", "a::c@fed", "--exact"]).is(0, &["a::c@fed passed"]);
    assert_eq!(list(&project, &["--forms", "fed,folded", "--filter", "@fo"]), ["a::c@folded"]);
    let shard = |shard| list(&project, &["--forms", "all", "--shard", shard]);
    let mut ids = ["1/3", "2/3", "3/3"].map(shard).concat();
    ids.sort();
    assert_eq!(ids, list(&project, &["--forms", "all"]));
    assert_eq!(project.prints(&["run", "--forms", "dinamic"]).0, 2);
    assert_eq!(project.prints(&["record", "a::c@fed", "--backend", "embedded"]).0, 2);
}

#[test]
fn a_case_may_ask_for_forms_and_a_written_id_wins() {
    let own = format!("{SUM}, {RIGHT}, forms: [fed, inside]");
    let project = Project::new().cases("cases/a.yaml", &[("c", &own), ("c@fed", PASSES)]);
    let ran = project.run(&[]);
    ran.is(0, &["a::c passed", "a::c@fed passed", "a::c@inside passed"]);
    assert_eq!((&ran.cases()[1]["line"], &ran.cases()[2]["line"]), (&3.into(), &2.into()));
    assert_eq!(list(&project, &["--filter", "inside"]), ["a::c@inside"]);
}

#[test]
fn expectations_of_the_program_stay_behind_and_a_form_is_never_xpassed() {
    let keys = format!("{SUM}, xfail: r, {}, ops: {{Sum: 7}}}}", RIGHT.strip_suffix('}').unwrap());
    project(&keys).run(&["--forms", "dynamic"]).is(0, &["a::c xfailed", "a::c@dynamic passed"]);
}

#[test]
fn an_update_touches_only_the_forms_that_ran() {
    let project = project(&format!("{SUM}, {WRONG}"));
    let update =
        |flags: &[&str]| project.run(&[flags, &["--baseline", "k", "--update-baseline"]].concat());
    update(&["--forms", "all"]).says("8 added");
    let listed = std::fs::read_to_string(project.path("k")).unwrap();
    let glob = "  - {status: crashed, reason: r, cases: '*@nested'}\n";
    std::fs::write(project.path("k"), listed + glob).unwrap();
    let ran = update(&[]);
    assert!(!ran.says("is up to date").stdout.contains('@'), "{}", ran.stdout);
}

#[test]
fn a_form_exports_as_a_test_that_passes() {
    let project = project(&format!("{SUM}, {RIGHT}"));
    let (exit, printed) = project.prints(&["export", "a::c", "out", "--forms", "all"]);
    assert!(exit == 0 && printed.contains("7 written, 1 left out"), "{printed}");
    project.run(&["out"]).says("7 passed in");
}

/// Gives the requests that a backend is sent for one form.
#[cfg(unix)]
fn requests(form: &str) -> Vec<Value> {
    let project =
        project(&format!("{SUM}, {RIGHT}")).file("spy.sh", format!("tee seen | {}", serve()));
    let id = format!("a::c@{form}");
    assert_eq!(project.run(&["--backend-cmd", "sh spy.sh", "--filter", &id, "--exact"]).exit, 0);
    let seen = std::fs::read_to_string(project.path("seen")).unwrap();
    seen.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[cfg(unix)]
#[test]
fn each_form_feeds_what_it_says() {
    for (form, fed) in [("constants", "a"), ("folded", ""), ("fed", "a b c"), ("again", "a b, a b")]
    {
        let names = |request: &Value| {
            Vec::from_iter(request["inputs"].as_object().unwrap().keys().cloned()).join(" ")
        };
        let requests = requests(form);
        assert_eq!(Vec::from_iter(requests.iter().map(names)).join(", "), fed);
        assert!(requests.iter().all(|it| text(&it["model"]) == text(&requests[0]["model"])));
    }
}
