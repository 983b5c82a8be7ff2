//! What the reports hold, and that users' text stays text in each.

use serde_json::json;

use crate::project::{FAILS, INVALID, PASSES, Project, UNSUPPORTED, text};

fn negation(want: &str) -> String {
    format!(
        "inputs: {{a: {{dtype: f16, data: [1024]}}}}, graph: [{{op: Neg, in: a, out: y}}], \
         expect: {{outputs: {{y: {want}}}}}"
    )
}

#[test]
fn json_describes_each_case() {
    let near = format!("tags: [t], {}", negation("{dtype: f16, data: [-1025]}"));
    let cases = [("near", near.as_str()), ("trusting", &negation("reference"))];
    let ran = Project::new().cases("cases/a.yaml", &cases).run(&[]);
    ran.says("1 case takes expected values from the reference interpreter");
    let mut report = ran.report.clone();
    assert!(report.as_object_mut().unwrap().remove("seconds").unwrap().is_number());
    for case in report["cases"].as_array_mut().unwrap() {
        assert!(case.as_object_mut().unwrap().remove("seconds").unwrap().is_number());
        case["file"] = text(&case["file"]).replace('\\', "/").into();
    }
    let want = json!({
        "format": 1,
        "backend": {"name": "embedded", "version": env!("CARGO_PKG_VERSION")},
        "summary": {"passed": 2, "failed": 0, "invalid": 0, "crashed": 0, "timeout": 0,
                    "unsupported": 0, "skipped": 0, "xfailed": 0, "xpassed": 0},
        "worst_ulp": {"Neg": {"f16": 1}},
        "cases": [
            {"id": "a::near", "file": "cases/a.yaml", "line": 2, "status": "passed",
             "message": null, "tags": ["t"], "ops": ["Neg"], "worst_ulp": 1,
             "worst_abs_error": 1.0, "exercises": {"Neg": ["f16"]}, "ulp_by_dtype": {"f16": 1}},
            {"id": "a::trusting", "file": "cases/a.yaml", "line": 3, "status": "passed",
             "message": null, "tags": [], "ops": ["Neg"], "worst_ulp": 0,
             "worst_abs_error": 0.0, "exercises": {"Neg": ["f16"]}, "ulp_by_dtype": {"f16": 0},
             "against_reference": ["y"]},
        ],
    });
    assert_eq!(report, want);
}

#[test]
fn junit_marks_each_status_and_counts_them() {
    let cases = [("f", FAILS), ("i", INVALID), ("p", PASSES), ("u", UNSUPPORTED)];
    let project = Project::new().cases("a.yaml", &cases);
    for (strict, unsupported, counts) in [
        (None, "skipped", ["4", "1", "1", "1"]),
        (Some("--strict"), "failure", ["4", "2", "1", "0"]),
    ] {
        project
            .run(&["a.yaml", "--junit", "out.xml"].into_iter().chain(strict).collect::<Vec<_>>());
        let xml = std::fs::read_to_string(project.path("out.xml")).unwrap();
        let document = roxmltree::Document::parse(&xml).unwrap();
        let suite = document.root_element().first_element_child().unwrap();
        let totals = ["tests", "failures", "errors", "skipped"];
        assert_eq!(totals.map(|name| suite.attribute(name).unwrap()), counts);

        let cases: Vec<_> = (suite.children().filter(|node| node.is_element()))
            .map(|case| {
                let marker = case.first_element_child().map_or("", |child| child.tag_name().name());
                (case.attribute("file").unwrap(), case.attribute("line").unwrap(), marker)
            })
            .collect();
        let want = [("2", "failure"), ("3", "error"), ("4", ""), ("5", unsupported)];
        assert_eq!(cases, want.map(|(line, marker)| ("a.yaml", line, marker)));
    }
}

#[test]
fn pedantic_junit_has_only_the_schemas_attributes_and_still_gives_the_place() {
    let project = Project::new().cases("a.yaml", &[("f", FAILS)]);
    project.run(&["a.yaml", "--junit", "out.xml", "--junit-pedantic"]);
    let xml = std::fs::read_to_string(project.path("out.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let case = document.descendants().find(|node| node.has_tag_name("testcase")).unwrap();
    let names: Vec<_> = case.attributes().map(|attribute| attribute.name()).collect();
    assert_eq!(names, ["name", "classname", "time"]);
    assert!(case.first_element_child().unwrap().text().unwrap().starts_with("a.yaml:2\n"));
}

#[test]
fn markup_and_control_characters_stay_text() {
    let keys =
        r#"broadcast: {shapes: [[2], [3]]}, expect: {error: "\e[2J\0]]></failure>\r\uFFFF"}"#;
    let project = Project::new().cases("cases/a.yaml", &[(r#"'<b a="&">'"#, keys)]);
    let ran = project.run(&["--junit", "out.xml"]);
    let shown = r"\u{1b}[2J\u{0}]]></failure>\r\u{ffff}";
    ran.is(1, &[r#"a::<b a="&"> failed"#]).says(shown);
    assert!(!ran.stdout.contains(|c: char| c.is_control() && c != '\n'));
    assert!(text(&ran.cases()[0]["message"]).contains("\x1b[2J\0"));

    let xml = std::fs::read_to_string(project.path("out.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert_eq!(failure.parent().unwrap().attribute("name"), Some(r#"a::<b a="&">"#));
    assert!(failure.text().unwrap().contains(shown));
}

#[test]
fn an_invalid_case_shows_its_line_with_a_caret() {
    let ran = Project::new().cases("a.yaml", &[("i", INVALID)]).run(&["a.yaml"]);
    let lines: Vec<_> = ran.stdout.lines().collect();
    let source = lines.iter().position(|line| line.contains(INVALID)).unwrap();
    assert_eq!(lines[source + 1].find('^'), lines[source].find("shap:"));
}

#[cfg(unix)]
#[test]
fn the_printed_command_reruns_that_case_alone() {
    let header = "{'descr': '<f2', 'fortran_order': False, 'shape': (1,), }\n";
    let zero = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &[0, 0]];
    let cases = [(r#""it's $$(x) *""#, &*negation("{npy: zero.npy}")), ("other", FAILS)];
    let project =
        Project::new().cases("my suite/-a.yaml", &cases).file("my data/zero.npy", zero.concat());
    let ran = project.run(&["my suite", "--fixtures", "my data"]);
    let command = text(&ran.cases()[0]["rerun"]);
    ran.says(&format!("rerun: {command}\n"));

    let mut shell = std::process::Command::new("sh");
    let again = shell.args(["-c", command]).current_dir(project.path("")).output().unwrap();
    let again = String::from_utf8(again.stdout).unwrap();
    assert!(again.contains("got -1024.0, want 0.0") && again.contains("\n1 failed in"), "{again}");
}

#[cfg(unix)]
#[test]
fn a_report_is_written_through_a_link() {
    let project = Project::new().cases("cases/a.yaml", &[("p", PASSES)]).file("real.json", "old");
    std::os::unix::fs::symlink("real.json", project.path("report.json")).unwrap();
    project.run(&[]).is(0, &["a::p passed"]);
    assert!(project.path("report.json").is_symlink());
}

#[test]
fn a_closed_pipe_changes_nothing() {
    let project = Project::new().cases("cases/a.yaml", &[("f", FAILS)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = project.command(&["--json", "out.json"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(1), &[][..]));
    assert!(project.path("out.json").exists());
}
