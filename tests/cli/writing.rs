//! The commands of the daily job: init, check, list, show, record, completions and `run --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::project::{FAILS, INVALID, PASSES, Project};

/// Runs a command line, and requires its exit status and these fragments. Gives all it printed.
#[track_caller]
fn says(project: &Project, line: &str, exit: i32, fragments: &[&str]) -> String {
    let (status, text) = project.prints(&Vec::from_iter(line.split(' ')));
    assert_eq!(status, exit, "{text}");
    for fragment in fragments {
        assert!(text.contains(fragment), "no {fragment:?} in:\n{text}");
    }
    text
}

/// A one-dimensional f32 `.npy`.
fn npy(values: &[f32]) -> Vec<u8> {
    let header =
        format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({},)}}\n", values.len());
    let mut bytes =
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    bytes
}

fn negates(x: &str, y: &str) -> String {
    format!(
        "inputs: {{x: {{{x}}}}}, graph: [{{op: Neg, in: x, out: y}}], \
         expect: {{outputs: {{y: {{{y}}}}}}}"
    )
}

const X: &str = "dtype: f32, data: [1, -2]";

#[test]
fn a_starter_suite_passes_and_overwrites_nothing() {
    let project = Project::new();
    says(&project, "init new", 0, &["tensorcase run new"]);
    says(&project, "run new/cases", 0, &["6 passed"]);
    assert_eq!(says(&project, "check new/cases", 0, &[]), "6 valid\n");
    let project = project.file("old/cases/starter.yaml", "mine");
    says(&project, "init old", 2, &["exists already"]);
    assert_eq!(fs::read(project.path("old/cases/starter.yaml")).unwrap(), b"mine");
    assert!(!project.path("old/fixtures").exists());
}

#[test]
fn init_writes_the_standard_suite_or_nothing() {
    let project = Project::new().file("old/fixtures/greater/row.npy", "mine");
    says(&project, "init --standard new", 0, &["tensorcase run new"]);
    says(&project, "run new/cases/ops/greater.yaml --strict", 0, &["passed"]);
    assert!(project.path("new/adapters/onnxruntime_backend.py").is_file());
    says(&project, "init --standard old", 2, &["row.npy exists already"]);
    assert!(!project.path("old/cases").exists());
}

#[test]
fn check_runs_nothing_and_words_mistakes_as_run_does() {
    let project = Project::new().cases("cases/a.yaml", &[("f", FAILS)]).file("empty/x.txt", "");
    says(&project, "check", 0, &["1 valid"]);
    says(&project, "check empty", 2, &["no case was found"]);
    let project = project.cases("cases/a.yaml", &[("bad", INVALID)]);
    let [checked, ran] = ["check", "run"].map(|line| says(&project, line, 2, &["shap"]));
    assert_eq!(checked.split_once("1 invalid").unwrap().0, ran.split_once("1 invalid").unwrap().0);
}

#[test]
fn a_fixture_is_unused_only_if_every_case_was_read() {
    let project = Project::new()
        .cases("cases/a.yaml", &[("c", &negates("npy: x.npy", "npz: y.npz, key: a"))])
        .cases("cases/sub/b.yaml", &[("c", &negates(X, "npz: y.npz, key: b"))])
        .file("fixtures/x.npy", npy(&[1.0]))
        .file("fixtures/spare.npy", npy(&[1.0]));
    says(&project, "record a::c --backend reference", 0, &[]);
    says(&project, "record sub::b::c --backend reference", 0, &[]);
    let text = says(&project, "check", 0, &["spare.npy", "2 valid"]);
    assert_eq!(text.matches("no case uses").count(), 1, "{text}");
    assert!(!says(&project, "check cases/sub", 0, &[]).contains("no case uses"));
    let project = project.cases("cases/sub/b.yaml", &[("c", INVALID)]);
    assert!(!says(&project, "check", 2, &[]).contains("no case uses"));
    let project = project.cases("cases/sub/b.yaml", &[("c", PASSES)]);
    says(&project, "check", 0, &["y.npz, key 'b'"]);
}

#[test]
fn list_selects_as_run_does() {
    let tagged = format!("tags: [slow], {FAILS}");
    let project = Project::new().cases("cases/a.yaml", &[("z", PASSES), ("t", &tagged)]);
    assert_eq!(says(&project, "list", 0, &[]), "a::t\na::z\n");
    assert_eq!(says(&project, "list --tag slow", 0, &[]), "a::t\n");
    says(&project, "list --filter nothing", 2, &["none was selected"]);
    says(&project.cases("cases/b.yaml", &[("bad", INVALID)]), "list", 2, &["a::z", "b.yaml:2"]);
}

#[test]
fn show_summarises_and_abridges() {
    let long: Vec<_> = (0..1000u16).map(f32::from).collect();
    let project =
        Project::new().file("a.npy", npy(&[f32::NAN, 2.5, -1.0])).file("long.npy", npy(&long));
    says(&project, "show a.npy", 0, &["3 elements, from -1.0 to 2.5, 1 NaN", "NaN   2.5  -1.0"]);
    assert!(!says(&project, "show long.npy", 0, &["...", "995.0"]).contains("500.0"));
    says(&project, "show long.npy --full", 0, &["500.0"]);
    says(&project, "show a.npy key", 2, &["no keys"]);
    says(&project, "show absent.npz", 2, &["does not exist"]);
}

#[test]
fn completions_know_the_subcommands() {
    says(&Project::new(), "completions bash", 0, &["record", "--overwrite"]);
}

#[test]
fn record_writes_what_is_missing_and_replaces_only_when_told() {
    let project = Project::new().cases("cases/a.yaml", &[("c", &negates(X, "npy: new/y.npy"))]);
    says(&project, "run", 2, &["tensorcase record"]);
    says(&project, "record a::c", 2, &["--backend"]);
    says(&project, "record a::c --backend embedded", 0, &["wrote"]);
    says(&project, "show fixtures/new/y.npy", 0, &["-1.0   2.0"]);

    let stored = |project: &Project| fs::read(project.path("fixtures/new/y.npy")).unwrap();
    let (near, far) = (npy(&[-1.0, 2f32.next_up()]), npy(&[-1.0, 3.0]));
    let project = project.file("fixtures/new/y.npy", &near);
    says(&project, "record a::c --backend reference --overwrite", 0, &["kept"]);
    assert_eq!(stored(&project), near);
    let project = project.file("fixtures/new/y.npy", &far);
    says(&project, "record a::c --backend reference", 1, &["--overwrite"]);
    assert_eq!(stored(&project), far);
    says(&project, "record a::c --backend reference --overwrite", 0, &["replaced"]);
    says(&project, "run", 0, &["1 passed"]);
}

#[test]
fn record_keeps_the_other_members_of_an_archive() {
    let second = negates("npz: d.npz, key: a", "npz: d.npz, key: b");
    let project = Project::new()
        .cases("cases/a.yaml", &[("a", &negates(X, "npz: d.npz, key: a")), ("b", &second)]);
    says(&project, "record a::a --backend reference", 0, &["wrote"]);
    says(&project, "run", 2, &["tensorcase record"]);
    says(&project, "record a::b --backend reference", 0, &["wrote"]);
    let other = negates("dtype: f32, data: [7]", "npz: d.npz, key: a");
    let project = project.cases("cases/a.yaml", &[("a", &other)]);
    says(&project, "record a::a --backend reference --overwrite", 0, &["replaced"]);
    says(&project, "show fixtures/d.npz", 0, &["a: f32", "-7.0", "b: f32", "1.0  -2.0"]);
}

#[test]
fn record_refuses_what_would_lose_a_file_or_spoil_the_case() {
    let two_runs = "inputs: {x: {dtype: f32, shape: [1]}}, graph: [{op: Neg, in: x, out: y}], runs: [\
        {inputs: {x: {dtype: f32, data: [1]}}, expect: {outputs: {y: {npy: y.npy}}}}, \
        {inputs: {x: {dtype: f32, data: [2]}}, expect: {outputs: {y: {npy: y.npy}}}}]";
    let refusals = [
        (negates("npy: x.npy", "npy: ../fixtures/x.npy"), "also reads it as an input"),
        (negates("npy: absent.npy", "npy: y.npy"), "does not exist"),
        (negates(X, "npy: y.npy, dtype: f16"), "says f16"),
        (negates(X, "npy: y.npy, shape: [3]"), "says shape [3]"),
        (negates("dtype: bf16, data: [1]", "npy: y.npy"), "dtype: bf16"),
        (negates(X, "npy: ./a.yaml"), "not an .npy"),
        (negates(X, "npz: x.npy, key: y"), "not an .npz archive"),
        (negates(X, X), "expects no output from"),
        (two_runs.to_owned(), "two values"),
    ];
    for (case, why) in refusals {
        let project = Project::new()
            .cases("cases/a.yaml", &[("c", &case)])
            .file("fixtures/x.npy", npy(&[1.0]));
        says(&project, "record a::c --backend reference --overwrite", 2, &[why]);
        assert_eq!(fs::read(project.path("fixtures/x.npy")).unwrap(), npy(&[1.0]));
        assert!(!project.path("fixtures/y.npy").exists());
    }
}

struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn watch_reruns_only_what_changed() {
    let project = Project::new()
        .cases("cases/a.yaml", &[("c", &negates(X, "npy: y.npy"))])
        .cases("cases/b.yaml", &[("c", PASSES)]);
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = project.command(&["--watch"]);
    command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
    let _watching = Watching(command.spawn().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    // The limit only keeps a broken watcher from hanging the tests.
    let lines = || std::iter::repeat_with(|| lines.recv_timeout(Duration::from_secs(120)).unwrap());
    let round = |last: &str| {
        let round: Vec<_> = lines().take_while(|line| !line.contains("waiting for")).collect();
        assert!(round.last().is_some_and(|line| line.starts_with(last)), "{round:#?}");
    };
    let save = |path: &str, contents: &[u8]| {
        fs::create_dir_all(project.path("fixtures")).unwrap();
        fs::write(project.path("draft"), contents).unwrap();
        fs::rename(project.path("draft"), project.path(path)).unwrap();
    };
    lines().find(|line| line.contains("waiting for"));
    save("fixtures/y.npy", &npy(&[-1.0, 2.0]));
    round("1 passed in");
    save("fixtures/y.npy", &npy(&[5.0]));
    round("1 failed in");
    save("cases/new.yaml", b"cases: [");
    round("1 invalid in");
    fs::remove_file(project.path("cases/new.yaml")).unwrap();
    round("note: cases");
    save("cases/b.yaml", format!("cases: [{{{PASSES}}}, {{{PASSES}}}]").as_bytes());
    round("2 passed in");
}
