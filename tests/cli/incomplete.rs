//! A run that is not whole says so in every format.
#![cfg(unix)]

use std::fs::read_to_string;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::children::{HELLO, eventually};
use crate::project::{PASSES, Project};

const REPORTS: [&str; 8] =
    ["--json", "r.json", "--junit", "r.xml", "--markdown", "r.md", "--html", "r.html"];

/// It has the reports of a green run.
fn project() -> Project {
    let project = Project::new().cases("cases/a.yaml", &[("one", PASSES), ("two", PASSES)]);
    assert!(project.command(&REPORTS).output().unwrap().status.success());
    project
}

#[track_caller]
fn every_format_says(project: &Project, cause: &str, words: &str) -> Value {
    let read = |name| read_to_string(project.path(name)).unwrap();
    for name in ["r.xml", "r.md", "r.html"] {
        assert!(read(name).contains(words), "no {words:?} in {name}");
    }
    assert!(read("r.xml").contains("<error"));
    let (exit, printed) = project.prints(&["report", "r.json"]);
    assert!(exit == 2 && printed.contains(words), "{printed}");
    let report: Value = serde_json::from_str(&read("r.json")).unwrap();
    assert_eq!(report["incomplete"]["cause"], cause);
    report
}

#[test]
fn a_run_that_cannot_start_replaces_the_old_reports() {
    for flags in [["--backend-cmd", "./absent"], ["--baseline", "absent.yaml"]] {
        let project = project();
        assert_eq!(project.prints(&[&["run"][..], &flags, &REPORTS].concat()).0, 2);
        every_format_says(&project, "not_started", "could not start");
    }
}

#[test]
fn a_merge_that_lacks_a_shard_says_which() {
    let project = project();
    project.prints(&["run", "--shard", "1/2", "--json", "1.json"]);
    assert_eq!(project.prints(&[&["report", "--merge", "1.json"][..], &REPORTS].concat()).0, 2);
    every_format_says(&project, "missing_shard", "lacks shard 2/2");
}

#[test]
fn a_signal_keeps_the_results_so_far_and_a_kill_leaves_no_old_ones() {
    let answer = r#"echo '{"status": "unsupported", "message": "not yet"}'"#;
    let script = format!("{HELLO}\nread line; {answer}; read line; touch asked; read line");
    for (signal, cause, words, cases) in [
        ("INT", "interrupted", "was interrupted", 1),
        ("TERM", "interrupted", "was interrupted", 1),
        ("KILL", "unfinished", "was killed", 0),
    ] {
        let project = project().file("mock.sh", &script).file("tmp/.keep", "");
        let mut command = project.command(&["--backend-cmd", "sh mock.sh", "--jobs", "1"]);
        command.args(REPORTS).env("TMPDIR", project.path("tmp")).stdout(Stdio::piped());
        let run = command.spawn().unwrap();
        eventually("the second case starts", || project.path("asked").exists());
        let kill = format!("kill -{signal} {}", run.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let printed = String::from_utf8(run.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(printed.matches("a::one: ").count(), cases, "{printed}");
        let report = every_format_says(&project, cause, words);
        assert_eq!(report["cases"].as_array().unwrap().len(), cases);
    }
}
