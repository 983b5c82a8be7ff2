//! Failures in groups, and the case that is to blame for a crash.

use std::fs::read_to_string;

use crate::backends::serve;
use crate::children::HELLO;
use crate::project::{Project, text};

fn many_failures() -> Project {
    let cases = "cases:
  - name: wrong
    matrix: {op: [Neg, Abs], n: [9, 2, 3, 4, 5, 6, 7, 8]}
    inputs: {x: {dtype: f32, shape: [$n], fill: 1}}
    graph: [{op: $op, in: x, out: y}]
    expect: {outputs: {y: {dtype: f32, shape: [$n], fill: 7}}}
  - {name: refused, broadcast: {shapes: [[2], [3]]}, expect: {shape: [2]}}
";
    Project::new().file("cases/a.yaml", cases)
}

#[test]
fn every_report_leads_with_causes_and_their_smallest_cases() {
    let project = many_failures();
    let ran = project.run(&["--markdown", "r.md"]);
    ran.says("      8  wrong values in Abs on f32\n         a::wrong::Abs::2 (")
        .says("      1  refused: ");
    assert!(!ran.stdout.contains("FAILED") && ran.stdout.lines().count() < 15, "{}", ran.stdout);
    assert_eq!(ran.report["causes"][1]["cases"][0], "a::wrong::Neg::2");
    let markdown = read_to_string(project.path("r.md")).unwrap();
    assert!(
        markdown.contains("| 8 | `wrong values in Neg on f32` | `a::wrong::Neg::2` |"),
        "{markdown}"
    );
    let ran = project.run(&["--last-failed", "--verbose", "--op", "Neg"]);
    assert_eq!(ran.stdout.matches("FAILED").count(), 8);
}

#[test]
fn a_baseline_gets_an_entry_for_each_cause() {
    let project = many_failures();
    project
        .run(&["--baseline", "known.yaml", "--update-baseline"])
        .says("and 7 more: failed: wrong values in Abs");
    assert_eq!(read_to_string(project.path("known.yaml")).unwrap().matches("reason:").count(), 3);
}

/// A sound backend but for `misdeed`, which sees the model's op as `$op`.
fn backend_that(misdeed: &str) -> Project {
    let case = |op| {
        format!(
            "inputs: {{x: {{dtype: f32, data: [1]}}}}, graph: [{{op: {op}, in: x, out: y}}], expect: {{outputs: reference}}"
        )
    };
    let script = format!(
        "{HELLO}\nwhile read line; do\nmodel=${{line##*\\\"model\\\":\\\"}}\n\
         op=$(grep -aoE 'Abs|Neg|Relu' \"${{model%%\\\"*}}\" | head -1)\n\
         answer() {{ echo \"$line\" | {}; }}\n{misdeed}\ndone\n",
        serve()
    );
    let cases = [("a", &*case("Abs")), ("b", &case("Neg")), ("c", &case("Relu"))];
    Project::new().cases("cases/a.yaml", &cases).file("mock.sh", script)
}

const MOCK: [&str; 4] = ["--backend-cmd", "sh mock.sh", "--jobs", "1"];

#[cfg(unix)]
#[test]
fn a_crash_is_blamed_on_the_case_that_spoilt_the_process() {
    let at_the_next = "[ $spoilt ] && exit 9; [ $op = Neg ] && spoilt=1; answer";
    let after_answering = "answer; [ $op = Neg ] && exit 9";
    for misdeed in [at_the_next, after_answering] {
        let project = backend_that(misdeed);
        let ran = project.run(&MOCK);
        ran.is(1, &["a::a passed", "a::b crashed", "a::c passed"]).says("'a::c' crashes after it");
        project
            .run(&[&MOCK[..], &["--last-failed"]].concat())
            .is(1, &["a::b crashed", "a::c passed"]);
    }
}

#[cfg(unix)]
#[test]
fn a_crash_that_is_the_cases_own_or_does_not_return_stays_where_it_fell() {
    let statuses = ["a::a passed", "a::b crashed", "a::c passed"];
    backend_that("[ $op = Neg ] && exit 9; answer").run(&MOCK).is(1, &statuses);
    let once = "[ $op = Neg ] && mkdir died 2>&- && exit 9; answer";
    backend_that(once).run(&MOCK).is(1, &statuses).says("did not crash again");
}

#[cfg(unix)]
#[test]
fn the_line_that_gives_the_cause_outlasts_a_long_backtrace() {
    let panics = "{ echo non-fatal: cold; echo 'thread panicked at a.rs:1:'; echo no such axis; seq 9000; } >&2; exit 9";
    let ran = backend_that(panics).run(&MOCK);
    assert!(text(&ran.cases()[0]["message"]).contains("panicked at a.rs:1: no such axis"));
    assert_eq!(ran.report["causes"][0]["count"], 3);
}
