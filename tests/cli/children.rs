//! Backend programs that misbehave, and what a run leaves behind.
#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::backends::serve;
use crate::project::{PASSES, Project, Ran, UNSUPPORTED, text};

pub const HELLO: &str = r#"read line; echo '{"name": "mock", "version": "1", "later": true}'"#;
const REJECT: &str = r#"echo '{"status": "rejected", "stage": "compile", "message": "no"}'"#;
const NEG: &str = "inputs: {../a: {dtype: f32, data: [1]}}, graph: [{op: Neg, in: ../a, out: y}], \
    expect: {outputs: {y: {dtype: f32, data: [-1]}}}";
const ONE_NEG: &str = "inputs: {a: {dtype: f32, data: [1]}}, graph: [{op: Neg, in: a, out: y}]";
const MOCK: [&str; 4] = ["--backend-cmd", "sh mock.sh", "--jobs", "1"];

/// The first child meets its first request with `misdeed`. Any later one is a sound backend.
fn once(misdeed: &str, cases: &[(&str, &str)]) -> Project {
    let script = format!(
        "[ -e started ] && exec {}\ntouch started\n{HELLO}\nread line\n\
         out=${{line##*\\\"output_dir\\\":\\\"}}; out=${{out%%\\\"*}}\n\
         ok() {{ echo \"{{\\\"status\\\": \\\"ok\\\", \\\"outputs\\\": {{$1}}}}\"; }}\n{misdeed}\n",
        serve()
    );
    Project::new().cases("cases/a.yaml", cases).file("mock.sh", script).file("tmp/.keep", "")
}

#[track_caller]
fn costs_one_case(misdeed: &str, status: &str, fragment: &str) {
    let timeout = if status == "timeout" { "2" } else { "60" };
    let ran: Ran = once(misdeed, &[("first", NEG), ("second", PASSES)])
        .run(&[&MOCK[..], &["--timeout", timeout]].concat());
    ran.is(1, &[&format!("a::first {status}"), "a::second passed"]).says(fragment);
}

#[test]
fn a_child_that_breaks_down_costs_one_case() {
    costs_one_case("echo 'last words' >&2; exit 3", "crashed", "last words");
    costs_one_case("sleep 600 & exit 3", "crashed", "exit status: 3");
    costs_one_case("echo thinking >&2; sleep 600", "timeout", "thinking");
    costs_one_case("echo 'loading...'; sleep 600", "crashed", "`loading...`");
    costs_one_case(r#"echo '{"status": "fine"}'; sleep 600"#, "crashed", "fine");
    costs_one_case("cat /dev/zero", "crashed", "a line of over");
    costs_one_case("yes", "crashed", "`y`");
    costs_one_case("yes | head -c 3000000 >&2; echo end >&2", "crashed", "end");
}

#[test]
fn outputs_are_taken_as_they_are() {
    let rest = format!("exec {}", serve());
    let replies = [
        ("ok ''", "failed", "the output is missing"),
        (r#"ok "\"y\": \"$out/../0.npy\", \"z\": \"$out/../0.npy\"""#, "failed", r#"["y", "z"]"#),
        (r#"ok "\"y\": \"$out/none.npy\"""#, "crashed", "does not exist"),
        (r#"cp "$out/../0.npy" old.npy; ok "\"y\": \"$PWD/old.npy\"""#, "crashed", "outside"),
        (r#"echo '{"status": "error", "message": "my fault"}'"#, "crashed", "my fault"),
        (REJECT, "failed", "refused at the compile stage: no"),
    ];
    for (reply, status, fragment) in replies {
        costs_one_case(&format!("{reply}; {rest}"), status, fragment);
    }
}

#[test]
fn refusing_an_op_that_nobody_defines_is_judged_by_its_words() {
    once(REJECT, &[("gelu", UNSUPPORTED)]).run(&MOCK).is(1, &["a::gelu failed"]);
}

#[test]
fn a_program_that_cannot_serve_is_one_error() {
    let project = Project::new().cases("cases/a.yaml", &[("one", PASSES), ("two", PASSES)]);
    for (command, fragment) in [
        ("./absent", "cannot start"),
        ("", "is empty"),
        ("sh 'x", "unclosed quote"),
        ("sh -c 'echo no module >&2'", "no module"),
        ("cat", "missing field `name`"),
        ("sleep 600", "did not say hello"),
    ] {
        let ran = project.run(&["--backend-cmd", command, "--timeout", "1"]);
        assert_eq!((ran.exit, ran.stderr.matches("error: ").count()), (2, 1), "{ran:?}");
        assert!(ran.stderr.contains(fragment) && ran.cases().is_empty(), "{ran:?}");
        assert_eq!(ran.report["incomplete"]["cause"], "not_started");
    }
}

#[test]
fn a_long_message_is_cut() {
    let reply = r#"printf '{"status": "error", "message": "first %0999999d last"}\n' 0; sleep 600"#;
    let ran = once(reply, &[("one", NEG)]).run(&MOCK);
    let message = text(&ran.cases()[0]["message"]);
    assert!(message.len() < 16 << 10 && message.contains("first") && message.contains("last"));
}

#[test]
fn the_runs_of_a_case_share_one_model_path_and_other_cases_have_their_own() {
    let run = "{expect: {outputs: {y: {dtype: f32, data: [-1]}}}}";
    let twice = format!("{ONE_NEG}, runs: [{run}, {run}]");
    let project = Project::new()
        .cases("cases/a.yaml", &[("one", &twice), ("two", &twice)])
        .file("mock.sh", format!("tee requests | {}", serve()));
    project.run(&MOCK).is(0, &["a::one passed", "a::two passed"]);
    let requests = fs::read_to_string(project.path("requests")).unwrap();
    let model = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["model"].clone();
    let models: Vec<_> = requests.lines().skip(1).map(model).collect();
    let [a, b, c, d] = &models[..] else { panic!("{requests}") };
    assert!(a == b && c == d && a != c, "{requests}");
}

#[test]
fn a_child_that_dies_between_the_runs_of_a_case_has_crashed() {
    let script = format!("{REJECT}; exit 139");
    let run = "{expect: {error: {contains: 'no'}}}";
    let keys = format!("{ONE_NEG}, runs: [{run}, {run}]");
    once(&script, &[("one", &keys)]).run(&MOCK).is(2, &["a::one crashed"]);
}

#[test]
fn what_was_right_beside_a_known_crash_or_an_unchecked_key_must_stay_right() {
    let want = "outputs: {y: {dtype: f32, data: [-1]}}";
    let twice = format!("{ONE_NEG}, runs: [{{expect: {{{want}}}}}, {{expect: {{{want}}}}}]");
    let partial = format!("{ONE_NEG}, expect: {{{want}, tiles: {{y: [0]}}}}");
    // The mock answers the first request in one way or the other, and dies at the second.
    let right = format!("echo \"$line\" | {}", serve());
    let echo = r#"ok "\"y\": \"$out/../0.npy\"""#;
    let lacks = r#"echo '{"status": "unsupported", "message": "no Neg"}'"#;
    for (keys, worse) in [(twice, echo), (partial, lacks)] {
        let project = |answer: &str| {
            let script = format!("{answer}; read line; echo \"$line\" | grep -q 2/out && exit 1");
            let rest = format!("{script}; (echo \"$line\"; cat) | {}", serve());
            once(&rest, &[("one", &keys), ("two", PASSES)])
        };
        let (before, flags) = (project(&right), [&MOCK[..], &["--baseline", "known"]].concat());
        assert_eq!(before.run(&[&flags[..], &["--update-baseline"]].concat()).exit, 0);
        let known = fs::read(before.path("known")).unwrap();
        assert_eq!(project(&right).file("known", &known).run(&flags).exit, 0);
        project(worse).file("known", &known).run(&flags).says("0 known, 1 changed");
    }
}

#[test]
fn one_child_serves_many_cases() {
    let refused = "broadcast: {shapes: [[2], [3]]}, expect: {error: {stage: compile}}";
    let script = format!("{REJECT}; while read line; do {REJECT}; done; touch exited");
    let project = once(&script, &[("one", refused), ("two", PASSES)]);
    let ran = project.run(&MOCK);
    ran.is(1, &["a::one unsupported", "a::two failed"]);
    assert_eq!(text(&ran.report["backend"]["name"]), "mock");
    assert!(project.path("exited").exists());
}

pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let pause = |_| {
        !holds() && {
            thread::sleep(Duration::from_millis(20));
            true
        }
    };
    assert!(!(0..3000).all(pause), "never: {what}");
}

#[test]
fn nothing_outlives_a_run_however_it_ends() {
    for signal in [None, Some(("INT", 2)), Some(("TERM", 15))] {
        // The grandchild holds a FIFO open, so reading that ends only when it has gone.
        let answer = if signal.is_none() { REJECT } else { ":" };
        let script = format!("sleep 600 > held & touch \"$out/junk\" asked; {answer}; wait");
        let project = once(&script, &[("one", PASSES)]);
        assert!(Command::new("mkfifo").arg(project.path("held")).status().unwrap().success());
        let held = project.path("held");
        let (opened, has_opened) = std::sync::mpsc::channel();
        let reader = thread::spawn(move || {
            let mut fifo = fs::File::open(held).unwrap();
            opened.send(()).unwrap();
            std::io::copy(&mut fifo, &mut std::io::sink())
        });

        let mut command = project.command(&MOCK);
        let mut run =
            command.env("TMPDIR", project.path("tmp")).stdout(Stdio::null()).spawn().unwrap();
        eventually("the request arrives", || project.path("asked").exists());
        has_opened.recv_timeout(Duration::from_secs(60)).unwrap();
        if let Some((name, _)) = signal {
            let kill = format!("kill -{name} {}", run.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
        assert_eq!(run.wait().unwrap().signal(), signal.map(|(_, number)| number));
        eventually("the grandchild ends", || reader.is_finished());
        assert_eq!(fs::read_dir(project.path("tmp")).unwrap().count(), 1, "only .keep may be left");
    }
}
