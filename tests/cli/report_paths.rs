//! A report costs the user no file.

use std::fs::read_to_string;

use crate::project::{PASSES, Project};

fn project() -> Project {
    Project::new().cases("cases/a.yaml", &[("p", PASSES)])
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_run() {
    for path in ["missing/out.xml", "cases", "./report.json"] {
        let ran = project().run(&["--junit", path]);
        assert_eq!((ran.exit, ran.stdout.as_str()), (2, ""));
        assert!(ran.stderr.starts_with(&format!("error: cannot write a report to {path}: ")));
    }
}

#[test]
fn a_report_never_replaces_what_is_read() {
    let baseline = "format: 1\nknown: []\n";
    let project = project().file("known", baseline).file("fixtures/x.npy", "x");
    let project = project.file("t/model.onnx", "m").file("t/data.json", "{}");
    for path in ["cases/a.yaml", "known", "fixtures/x.npy", "t/model.onnx", "t/data.json"] {
        let before = read_to_string(project.path(path)).unwrap();
        for flag in ["--json", "--junit", "--markdown", "--html"] {
            assert_eq!(project.prints(&["run", "--baseline", "known", flag, path]).0, 2);
            assert_eq!(read_to_string(project.path(path)).unwrap(), before, "{flag} {path}");
        }
    }
    let stored = project.run(&[]).report;
    assert_eq!(project.prints(&["report", "report.json", "--html", "report.json"]).0, 2);
    let kept = read_to_string(project.path("report.json")).unwrap();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&kept).unwrap(), stored);
}

#[test]
fn a_step_summary_is_added_to() {
    let project = project().file("summary", "# Build\n").file("other.md", "# Build\n");
    for (file, keeps) in [("summary", true), ("other.md", false)] {
        let mut command = project.command(&["--markdown", file]);
        assert!(command.env("GITHUB_STEP_SUMMARY", "summary").output().unwrap().status.success());
        let written = read_to_string(project.path(file)).unwrap();
        assert_eq!((written.starts_with("# Build\n"), written.contains("passed")), (keeps, true));
    }
}
