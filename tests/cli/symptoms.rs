//! A known failure is known by how it fails, in a baseline and in a comparison.

use crate::project::Project;

const STORED: &str = include_str!("../data/baseline/symptoms.yaml");
const CHECK: &[&str] = &["--baseline", "known.yaml"];
const UPDATE: &[&str] = &["--baseline", "known.yaml", "--update-baseline"];

/// Two steps from what Neg gives, in one element.
const SLIGHT: &str = "{dtype: f16, data: [-1026, -1024, -1024]}";
const DRIFTED: &str = "{dtype: f16, data: [-1027, -1026, -1024]}";
const WORSE: [&str; 4] = [
    "{dtype: f16, data: [7, -1024, -1024]}",
    "{dtype: f16, data: [nan, -1024, -1024]}",
    "{dtype: f32, data: [-1026, -1024, -1024]}",
    "{dtype: f16, data: [-1026]}",
];

fn wanting(project: Project, want: &str) -> Project {
    let keys = format!(
        "inputs: {{a: {{dtype: f16, shape: [3], fill: 1024}}}}, \
         graph: [{{op: Neg, in: a, out: y}}], expect: {{outputs: {{y: {want}}}}}"
    );
    project.cases("cases/a.yaml", &[("neg", &keys)])
}

#[test]
fn a_stored_baseline_allows_drift_and_nothing_worse() {
    let project = |want| wanting(Project::new(), want).file("known.yaml", STORED);
    for want in [SLIGHT, DRIFTED] {
        assert_eq!(project(want).run(CHECK).says("1 known, 0 changed").exit, 0);
        project(want).run(UPDATE).says("is up to date");
    }
    for want in WORSE {
        let project = project(want);
        let ran = project.run(&[CHECK, &["--junit", "out.xml"]].concat());
        assert!(ran.is(1, &["a::neg failed"]).cases()[0]["baseline"]["changed"].is_string());
        let xml = std::fs::read_to_string(project.path("out.xml")).unwrap();
        assert!(xml.contains(r#"failures="1""#), "{xml}");
        assert_eq!(project.prints(&["report", "report.json"]).0, 1);
        assert_eq!(project.run(UPDATE).says("changed the symptom of a::neg").exit, 0);
    }
}

#[test]
fn an_old_entry_opens_and_an_update_gives_it_a_symptom() {
    for listed in ["a::neg", "a::*"] {
        let old = format!("format: 1\nknown: [{{status: failed, reason: r, cases: '{listed}'}}]");
        let project = wanting(Project::new(), SLIGHT).file("known.yaml", old);
        assert_eq!((project.run(CHECK).exit, project.run(UPDATE).exit), (0, 0));
        assert_eq!(wanting(project, WORSE[0]).run(CHECK).says("0 known, 1 changed").exit, 1);
    }
}

#[test]
fn a_comparison_tells_drift_from_a_worse_failure() {
    for (want, exit) in WORSE.map(|want| (want, 1)).into_iter().chain([(DRIFTED, 0)]) {
        let project = wanting(Project::new(), SLIGHT);
        project.prints(&["run", "--json", "before.json"]);
        let project = wanting(project, want);
        project.prints(&["run", "--json", "after.json"]);
        let (got, printed) = project.prints(&["report", "before.json", "after.json"]);
        assert_eq!((got, printed.contains("changed: 1")), (exit, exit == 1), "{printed}");
    }
}

#[test]
fn no_baseline_excuses_a_run_in_which_every_case_timed_out() {
    let project = wanting(Project::new(), SLIGHT);
    for flags in [UPDATE, CHECK] {
        let ran = project.run(&[flags, &["--timeout", "1e-9"]].concat());
        ran.is(2, &["a::neg timeout"]).says("nothing was checked");
    }
}

#[test]
fn a_symptom_without_its_size_gets_one() {
    for listed in ["a::neg", "a::*"] {
        let entry = format!("{{status: failed, reason: r, cases: ['{listed}': wrong values]}}");
        let vague = format!("format: 1\nknown: [{entry}]");
        let project = wanting(Project::new(), SLIGHT).file("known.yaml", vague);
        assert_eq!(project.run(UPDATE).exit, 0);
        assert_eq!(wanting(project, WORSE[0]).run(CHECK).exit, 1);
    }
}

#[test]
fn an_xfail_has_a_symptom_too() {
    let marked = |project: Project, want| {
        let project = wanting(project, want);
        let yaml = std::fs::read_to_string(project.path("cases/a.yaml")).unwrap();
        project.file("cases/a.yaml", format!("defaults: {{xfail: rounds twice}}\n{yaml}"))
    };
    let project = marked(Project::new(), SLIGHT).file("known.yaml", "format: 1\nknown: []");
    assert_eq!((project.run(CHECK).exit, project.run(UPDATE).exit), (0, 0));
    marked(project, WORSE[0]).run(CHECK).is(1, &["a::neg xfailed"]);
}

#[test]
fn a_run_that_checked_nothing_does_not_wipe_out_symptoms() {
    let project = wanting(Project::new(), SLIGHT).file("known.yaml", STORED);
    assert_eq!(project.run(&[UPDATE, &["--timeout", "1e-9"]].concat()).exit, 2);
    assert_eq!(std::fs::read_to_string(project.path("known.yaml")).unwrap(), STORED);
}
