//! `tensorcase report`, and the formats that are made from stored reports.

use serde_json::{Value, json};

use crate::project::{FAILS, INVALID, PASSES, Project, Ran, UNSUPPORTED};

/// These were written by earlier releases. Never edit one; add another.
const FIRST_FIELDS: &str = include_str!("../data/reports/first_fields.json");
const FORMAT_1: &str = include_str!("../data/reports/format_1.json");
const SHARD: &str = include_str!("../data/reports/shard.json");
const SYMPTOMS: &str = include_str!("../data/reports/symptoms.json");
const EMPTY_SHARD: &str = include_str!("../data/reports/empty_shard.json");

fn case(id: &str, status: &str, message: &str) -> Value {
    json!({"id": id, "file": "a.yaml", "line": 2, "status": status, "message": message,
           "seconds": 0, "tags": [], "ops": []})
}

fn stored(version: &str, cases: Vec<Value>) -> String {
    let backend = json!({"name": "engine", "version": version});
    json!({"format": 1, "backend": backend, "summary": {}, "cases": cases}).to_string()
}

/// Each case is written as `id:status`.
fn brief(version: &str, cases: &str) -> String {
    let cases = cases.split_whitespace().filter_map(|word| word.split_once(':'));
    stored(version, cases.map(|(id, status)| case(id, status, "why")).collect())
}

fn report(project: &Project, words: &str) -> Ran {
    report_in(project, words, "false")
}

fn report_in(project: &Project, words: &str, github_actions: &str) -> Ran {
    let mut command = project.program(&["report"]);
    command.env("GITHUB_ACTIONS", github_actions);
    let output = command.args(words.split(' ')).args(["--json", "out.json"]).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    let report = serde_json::from_str(&read(project, "out.json")).unwrap_or_default();
    Ran { exit: output.status.code().unwrap(), stdout, stderr, report }
}

fn read(project: &Project, path: &str) -> String {
    std::fs::read_to_string(project.path(path)).unwrap_or_default()
}

#[test]
fn reports_of_earlier_releases_open_and_lose_nothing() {
    let project = Project::new().file("first.json", FIRST_FIELDS).file("full.json", FORMAT_1);
    report(&project, "first.json").is(1, &["a::bad failed", "a::good passed"]).says("want [3]");
    let ran = report(&project, "full.json --ulp");
    ran.says("1 failed (new)").says("1 failed (known)").says("\nNeg          1 ");

    for (stored, exit) in [(FORMAT_1, 2), (SHARD, 1), (EMPTY_SHARD, 0), (SYMPTOMS, 2)] {
        let mut ran = report(&Project::new().file("r.json", stored), "r.json");
        // These are worked out afresh from the cases.
        ran.report
            .as_object_mut()
            .unwrap()
            .retain(|key, _| key != "causes" || stored.contains("causes"));
        assert_eq!((ran.exit, ran.report), (exit, serde_json::from_str(stored).unwrap()));
    }
}

#[test]
fn a_report_that_cannot_be_trusted_is_refused_with_its_name() {
    for (contents, why) in [
        ("\n", "the file is empty"),
        (&FIRST_FIELDS[..200], "EOF while parsing"),
        ("{}", "missing field `format`"),
        (r#"{"format": 2}"#, "format 2 needs a newer tensorcase"),
        (&FIRST_FIELDS.replace("0.0002", "-1"), "is no number of seconds"),
        (&FIRST_FIELDS.replace(r#""failed": 1"#, r#""failed": 2"#), "the summary says 2 failed"),
        (&brief("1", "a:fine"), "'a' has the status 'fine'"),
    ] {
        let ran = report(&Project::new().file("r.json", contents), "r.json");
        assert!(ran.stderr.starts_with("error: r.json: ") && ran.stderr.contains(why), "{ran:?}");
        assert!(ran.exit == 2 && ran.report["incomplete"]["cause"] == "not_started");
    }
    report(&Project::new().file("r.json", brief("1", "")), "r.json").is(2, &[]);
}

#[test]
fn shards_merge_into_the_whole_run_even_if_some_are_empty() {
    let project = Project::new().cases("cases/a.yaml", &[("f", FAILS), ("p", PASSES)]);
    for shard in 1..=3 {
        let words = ["--shard", &format!("{shard}/3"), "--json", &format!("{shard}.json")];
        project.command(&words).output().unwrap();
    }
    report(&project, "--merge 1.json 2.json 3.json").is(1, &["a::f failed", "a::p passed"]);
    for (words, missing) in [("1.json 3.json", "2/3"), ("--merge 2.json", "1/3")] {
        let ran = report(&project, words);
        assert!(ran.exit == 2 && ran.stdout.contains(&format!("lacks shard {missing}")), "{ran:?}");
    }
    assert_eq!(report(&project, "1.json").stderr, "");
    report(&project, "1.json 2.json 3.json 1.json 2.json 3.json").says("no case changed");
}

#[test]
fn a_shard_that_checks_nothing_fails_alone_but_not_once_merged() {
    // These two ids fall to different shards.
    let project = Project::new().cases("cases/a.yaml", &[("p", PASSES), ("u", UNSUPPORTED)]);
    let run = |shard| {
        project.prints(&[
            "run",
            "--shard",
            &format!("{shard}/3"),
            "--json",
            &format!("{shard}.json"),
        ])
    };
    let unusable: Vec<_> = (1..=3).map(run).filter(|(exit, _)| *exit != 0).collect();
    let [(2, text)] = &unusable[..] else { panic!("{unusable:?}") };
    assert!(text.contains("`tensorcase report --merge` judges the shards together"), "{text}");
    report(&project, "--merge 1.json 2.json 3.json").is(0, &["a::p passed", "a::u unsupported"]);
}

#[test]
fn a_repeated_id_is_never_dropped() {
    let project = Project::new()
        .file("a.json", brief("1", "x:passed y:passed"))
        .file("b.json", brief("1", "y:failed"))
        .file("c.json", brief("2", "z:passed"));
    let ran = report(&project, "a.json b.json");
    assert_eq!(ran.stderr, "note: compared, not merged: 'y' is in both a.json and b.json\n");
    assert_eq!(ran.says("1 newly failing, 1 vanished").exit, 1);
    for (other, why) in [("b.json", "'y' is in both"), ("c.json", "c.json is of engine 2")] {
        let ran = report(&project, &format!("--merge a.json {other}"));
        assert!(ran.exit == 2 && ran.stderr.contains(why), "{ran:?}");
    }
}

#[test]
fn a_comparison_fails_on_what_got_worse_and_on_nothing_else() {
    for (before, after, change, exit) in [
        ("x:passed", "x:crashed", "newly failing", 1),
        ("x:passed", "x:xfailed", "newly failing", 1),
        ("", "x:failed", "newly failing", 1),
        ("x:passed", "x:unsupported", "no longer checked", 1),
        ("x:passed", "", "vanished", 1),
        ("x:failed", "x:passed", "newly passing", 0),
        ("", "x:passed", "added", 0),
        ("x:invalid", "", "otherwise different", 0),
        ("x:failed", "x:timeout", "changed", 1),
        ("x:xpassed", "x:failed", "newly failing", 1),
        ("x:xpassed", "x:xfailed", "newly failing", 1),
        ("x:invalid", "x:failed", "newly failing", 1),
        ("x:failed", "x:skipped", "otherwise different", 0),
    ] {
        let project = Project::new()
            .file("a.json", brief("1", &format!("old:failed {before}")))
            .file("b.json", brief("2", &format!("old:failed {after}")));
        let ran = report(&project, "a.json b.json --junit out.xml --markdown out.md");
        assert_eq!(ran.says(&format!("{change}: 1\n  x: ")).exit, exit, "{before} to {after}");
        assert_eq!(ran.report["comparison"]["changes"][0]["change"], change);
        assert!(read(&project, "out.md").contains(&format!("### {change}: 1\n\n- `x`")));
        let xml = read(&project, "out.xml");
        assert_eq!(xml.matches("<failure").count() + xml.matches("<error").count(), exit as usize);
    }
}

#[test]
fn long_reports_are_summarised_with_wrong_values_first() {
    let long = "é`".repeat(400);
    let mut cases: Vec<_> =
        (0..1000).map(|i| case(&format!("a{i}{long}"), "crashed", &long)).collect();
    cases.extend(
        (0..3000).map(|i| case(&format!("u{i}"), "unsupported", &format!("{i}:\n  no Gelu"))),
    );
    let mut wrong = case("z", "failed", "");
    wrong["mismatches"] = json!([{"subject": "output 'y'", "dtype": "f32", "shape": [],
                                  "differing": 1, "worst": [], "map": ["9"]}]);
    cases.push(wrong);
    let project = Project::new().file("r.json", stored("1", cases));
    let ran = report(&project, "r.json --markdown out.md");
    ran.says("3000 unsupported, by reason:\n   3000  no Gelu\n");
    assert!(!ran.stdout.contains("u2999"));
    let markdown = read(&project, "out.md");
    assert!(markdown.len() < 65_536 && markdown.contains("\n| 1000 | "), "{markdown}");
    assert!(ran.stdout.lines().count() < 30, "{}", ran.stdout);
    assert!(markdown[markdown.find("**").unwrap()..].starts_with("**failed, wrong values** `z`"));
}

#[test]
fn names_and_messages_are_neither_commands_nor_markup() {
    let id = "@team `|</script>, 5%\n::notice::x";
    let message = "first\n  ::warning::x\r::warning::y ##[error]z\n```\n@team \x1b";
    let project = Project::new().file("r.json", stored("1", vec![case(id, "failed", message)]));
    let ran = report_in(&project, "r.json --markdown o.md --html o.html --junit o.xml", "true");
    let (annotation, terminal) = ran.stdout.split_once('\n').unwrap();
    assert_eq!(
        annotation,
        "::error file=a.yaml,line=2,title=failed @team `|</script>%2C 5%25\\n%3A%3Anotice%3A%3Ax::\
         first%0A  \\::warning::x\\r::warning::y ##\\[error]z%0A```%0A@team \\u{1b}"
    );
    let [markdown, html, xml, json] =
        ["o.md", "o.html", "o.xml", "out.json"].map(|f| read(&project, f));
    for output in [terminal, &markdown, &html, &xml, &json] {
        assert!(!output.contains("##[") && !output.contains(['\r', '\x1b']));
        assert!(!output.lines().any(|line| line.trim_start().starts_with("::")));
    }
    assert!(markdown.contains("<code>&#64;team &#96;&#124;&#60;&#47;script&#62;"), "{markdown}");
    assert!(markdown.contains("\n````text\nfirst\n") && markdown.ends_with("\\u{1b}\n````\n"));
    assert_eq!(html.matches("</script>").count(), 2);
    assert_eq!(ran.cases()[0]["message"], message);
    assert!(!report(&project, "r.json").stdout.contains("::error"));
}

#[test]
fn a_failure_keeps_its_own_yaml_and_where_its_errors_lie() {
    let wrong = "  - name: wrong
    inputs: {a: {dtype: i32, data: [[1, 2], [3, 4]]}}

    graph: [{op: Neg, in: a, out: y}]
    expect: {outputs: {y: {dtype: i32, data: [[-1, -2], [3, -4]]}}}";
    let yaml =
        format!("defaults:\n  tags: [t]\ncases:\n{wrong}\n  # next\n  - {{name: z, {INVALID}}}\n");
    let ran = Project::new().file("cases/a.yaml", yaml).run(&[]);
    assert_eq!(ran.cases()[0]["source"], format!("defaults:\n  tags: [t]\n# ...\n{wrong}"));
    let want = json!([{"subject": "output 'y'", "dtype": "i32", "shape": [2, 2], "differing": 1,
        "worst": [{"index": [1, 0], "got": "-3", "want": "3", "ulp": null}], "map": ["00", "90"]}]);
    assert_eq!(ran.cases()[0]["mismatches"], want);
}

#[test]
fn shards_merge_only_if_their_selections_agree() {
    let tagged = format!("tags: [x], {PASSES}");
    let project = Project::new().cases("cases/a.yaml", &[("p", &tagged), ("q", FAILS)]);
    let shard = |part: &str, more: &[&str]| {
        let words = ["--shard", &format!("{part}/2"), "--json", &format!("{part}.json")];
        project.command(&[&words, more].concat()).output().unwrap();
    };
    shard("1", &[]);
    for other in [["--filter", "a::p"], ["--tag", "x"], ["--skip-tag", "x"]] {
        shard("2", &other);
        for words in ["1.json 2.json", "--merge 1.json 2.json"] {
            let ran = report(&project, words);
            assert!(
                ran.exit == 2 && ran.stderr.contains("cannot merge: 1.json is a shard of"),
                "{ran:?}"
            );
        }
    }
}
