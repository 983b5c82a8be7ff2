//! `--baseline`, `--update-baseline` and `--shard`.

use serde_json::json;

use crate::project::{FAILS, INVALID, PASSES, Project, UNSUPPORTED, text};

const STORED: &str = include_str!("../data/baseline/format_1.yaml");
const CHECK: &[&str] = &["--baseline", "known.yaml"];
const UPDATE: &[&str] = &["--baseline", "known.yaml", "--update-baseline"];

/// The cases that the stored baseline is true of, with some replaced or added.
fn project(changes: &[(&str, &str)]) -> Project {
    let mut cases = vec![
        ("fine", PASSES),
        ("gelu_folded", PASSES),
        ("gelu_plain", UNSUPPORTED),
        ("star*", FAILS),
        ("wrong_1", FAILS),
        ("wrong_2", FAILS),
    ];
    cases.retain(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    cases.extend(changes);
    Project::new().cases("cases/a.yaml", &cases).file("known.yaml", STORED)
}

fn read(project: &Project, file: &str) -> String {
    std::fs::read_to_string(project.path(file)).unwrap()
}

#[test]
fn known_failures_keep_their_status_and_fail_nothing() {
    let project = project(&[]);
    let ran = project.run(&[CHECK, &["--strict", "--junit", "junit.xml"]].concat());
    assert_eq!(ran.says("4 known, 0 changed").exit, 0);
    assert_eq!(ran.cases()[4]["status"], "failed");
    assert_eq!(ran.cases()[4]["baseline"], json!({"expected": "failed", "reason": "rounds twice"}));
    assert!(read(&project, "junit.xml").contains(r#"failures="0" errors="0" skipped="4""#));
    project.run(UPDATE).says("0 added, 2 changed, 0 removed");
    project.run(UPDATE).says("is up to date");
    let updated = read(&project, "known.yaml");
    assert_eq!(updated.matches(": wrong type").count(), 2, "{updated}");
    assert_eq!(updated.replace(": wrong type", ""), STORED);
}

#[test]
fn every_kind_of_change_fails_until_it_is_recorded() {
    for (change, report, update) in [
        (("starry", FAILS), "new: the baseline expects a pass", "added a::starry: failed"),
        (("fine", UNSUPPORTED), "UNSUPPORTED a::fine", "added a::fine: unsupported"),
        (("star*", UNSUPPORTED), "expects failed (rounds twice)", "changed a::star*: was failed"),
        (("wrong_1", PASSES), "PASSED a::wrong_1", "removed a::wrong_1: was failed"),
        (("gelu_folded", UNSUPPORTED), "UNSUPPORTED a::gelu_folded", "added a::gelu_folded"),
    ] {
        let project = project(&[change]);
        let ran = project.run(&[CHECK, &["--junit", "junit.xml"]].concat());
        assert_eq!(ran.says(report).says("1 changed").exit, 1);
        assert!(read(&project, "junit.xml").contains(r#"failures="1""#));
        assert_eq!(project.run(UPDATE).says(update).exit, 0);
        assert_eq!(project.run(CHECK).exit, 0);
        let updated = read(&project, "known.yaml");
        for kept in ["a::wrong_?", "a::gelu_*", "see #12", "# Only on x86.", "# not a glob"] {
            assert!(updated.contains(kept), "no {kept} in {updated}");
        }
    }
}

#[test]
fn a_false_glob_goes_only_when_all_its_cases_have_run() {
    let project = project(&[("gelu_plain", PASSES)]);
    for part in [&["--filter", "gelu"][..], &["cases/a.yaml"]] {
        project.run(&[UPDATE, part].concat());
        let updated = read(&project, "known.yaml");
        assert!(updated.contains("- a::gelu_*\n") && updated.ends_with("- a::gelu_plain\n"));
    }
    project.run(UPDATE).says("removed the glob a::gelu_*").says("# Waiting for a kernel.");
    assert!(!read(&project, "known.yaml").contains("gelu"));
    assert_eq!(project.run(CHECK).exit, 0);
}

#[test]
fn a_baseline_excuses_neither_mistakes_nor_checking_nothing() {
    assert_eq!(project(&[("wrong_1", INVALID)]).run(CHECK).exit, 2);
    assert_eq!(project(&[("wrong_1", INVALID)]).run(UPDATE).exit, 2);
    assert_eq!(project(&[]).run(&[CHECK, &["--filter", "gelu_plain"]].concat()).exit, 2);

    let broken = project(&[]).file("known.yaml", "format: 1\nknown: 3\n");
    let ran = broken.run(UPDATE);
    assert!(ran.exit == 2 && ran.stderr.contains("known.yaml:2:8: expected a list"), "{ran:?}");
    assert_eq!(read(&broken, "known.yaml"), "format: 1\nknown: 3\n");
}

#[test]
fn only_an_update_creates_a_baseline() {
    let project = Project::new().cases("cases/a.yaml", &[("x", FAILS), ("y", FAILS)]);
    let ran = project.run(CHECK);
    assert!(ran.exit == 2 && ran.stderr.contains("does not exist"), "{ran:?}");
    assert_eq!(project.run(UPDATE).says("2 added").exit, 0);
    let listed = "cases:\n      - a::x: wrong type\n      - a::y: wrong type\n";
    assert!(read(&project, "known.yaml").ends_with(listed));
}

#[test]
fn shards_hold_each_entry_once() {
    let project = project(&[]).file("cases/broken.yaml", "cases: [");
    let ids = |arguments: &[&str]| -> Vec<String> {
        project.run(arguments).cases().iter().map(|case| text(&case["id"]).to_owned()).collect()
    };
    let shards = ["1/3", "2/3", "3/3"].map(|shard| ids(&["--shard", shard]));
    assert!(shards.iter().all(|shard| shard.len() < 7));
    let mut all = shards.concat();
    all.sort();
    assert_eq!(all, ids(&[]));
}

#[test]
fn an_empty_shard_is_fine_but_an_empty_selection_is_not() {
    let project = Project::new().cases("cases/a.yaml", &[("x", PASSES)]);
    for shard in ["1/2", "2/2"] {
        assert_eq!(project.run(&["--shard", shard]).exit, 0);
        assert_eq!(project.run(&["--shard", shard, "--filter", "y"]).exit, 2);
        assert_eq!(project.run(&["--shard", shard, "mistyped"]).exit, 2);
    }
}
