//! Baselines as they are read, matched and written.

use super::document::{BaselineEntry, Document, Listed};
use super::*;
use crate::outcome::Symptom;
use crate::run::{Progress, Runner};
use crate::suite::Selection;

fn parse(text: &str) -> Result<Document, yaml::Error> {
    Document::parse(text, &Limits::default())
}

fn baseline(entries: &str) -> Baseline {
    Baseline::of(&parse(&format!("format: 1\nknown:\n{entries}")).unwrap())
}

#[test]
fn globs_match_whole_ids() {
    let matches = |glob: &str, id: &str| Pattern::parse(glob).unwrap().matches(id);
    for (glob, id) in
        [("*", "a::b"), ("a*b", "ab"), ("a*bc", "abxbc"), ("?::*", "é::"), (r"\**", "*x")]
    {
        assert!(matches(glob, id), "{glob} {id}");
    }
    for (glob, id) in
        [("a", "ab"), ("b*", "ab"), ("a*b", "abc"), ("a?", "a"), (r"\*", "x"), ("[ab]", "a")]
    {
        assert!(!matches(glob, id), "{glob} {id}");
    }
    assert!(!matches(&("*a".repeat(50) + "b"), &"a".repeat(200)));
}

#[test]
fn an_id_wins_then_the_longest_glob_then_the_first() {
    let baseline = baseline(
        "- {status: failed, reason: short, cases: 'a*'}
- {status: failed, reason: first, cases: 'ab*'}
- {status: failed, reason: second, cases: ['a*c', 'abd*']}
- {status: failed, reason: exact, cases: abd}",
    );
    let reasons = ["ax", "abc", "axc", "abd", "x"].map(|id| baseline.expects(id).1);
    assert_eq!(reasons, ["short", "first", "second", "exact", ""]);
}

#[test]
fn any_text_survives_being_written() {
    let texts = [
        "a*b?[c]\\",
        "null",
        "~",
        "a: b",
        "a #b",
        "#",
        "- a",
        "a:",
        "\"'",
        "é\u{2028}\u{feff}\u{1b}\t😀",
        "a\nb",
        "*a",
        "&a",
        "1e3",
        "a, {b}",
        "<<",
        &"long".repeat(300),
    ];
    for text in texts {
        let symptoms = Symptoms { kinds: [Symptom::Refused].into(), extent: None };
        let plain = Listed::new(Pattern::exact(&format!("{text}{text}")));
        let listed = Listed { symptoms, ..Listed::new(Pattern::exact(text)) };
        let (reason, cases) = (text.to_owned(), vec![listed, plain]);
        let entry = BaselineEntry { status: Status::Failed, reason, cases, comments: Vec::new() };
        let document = Document { entries: vec![entry], ..Document::default() };
        assert_eq!(parse(&document.text()).as_ref(), Ok(&document), "{text}");
        assert_eq!(Baseline::of(&document).expects(text), (Status::Failed, text));
    }
}

#[test]
fn comments_are_told_from_text_and_kept() {
    let stored = include_str!("../../tests/data/baseline/format_1.yaml");
    assert_eq!(parse(stored).unwrap().text(), stored);
    let odd = "known: # one
- cases: [a#b, 'c # d'] # two
  reason: | # three
    # text
  status: failed # four
format: 1 # five # six
";
    let text = parse(odd).unwrap().text();
    for kept in ["# one", "# two", "# three", "# four", "# five # six", "# text", "a#b", "c # d"] {
        assert_eq!(text.matches(kept).count(), 1, "{kept} in {text}");
    }
}

#[test]
fn a_stored_baseline_keeps_every_status() {
    let stored = include_str!("../../tests/data/baseline/every_status.yaml");
    let baseline = Baseline::of(&parse(stored).unwrap());
    let statuses = ["a::mended", "a::slow", "a::odd"].map(|id| baseline.expects(id).0);
    assert_eq!(statuses, [Status::Xpassed, Status::Timeout, Status::Crashed]);
}

#[test]
fn progress_counts_as_failing_only_what_fails_the_run() {
    let directory = tempfile::tempdir().unwrap();
    let cases = "defaults: {broadcast: {shapes: [[2], [1]]}, expect: {shape: [3]}}
cases: [{name: known_1}, {name: known_2}, {name: new}]";
    std::fs::write(directory.path().join("a.yaml"), cases).unwrap();
    let known = baseline("- {status: failed, reason: r, cases: 'a::known*'}");
    for (baseline, failing) in [(None, 3), (Some(known.into()), 1)] {
        let runner = Runner { progress: Progress::new(false, baseline), ..Runner::default() };
        runner.run(&[directory.path().into()], &Selection::default());
        assert_eq!(runner.progress.to_string(), format!("file 1 of 1: 3 done, {failing} failing"));
    }
}

#[test]
fn mistakes_are_placed() {
    let entry = |keys: &str| format!("format: 1\nknown:\n- {{{keys}}}");
    for (text, message) in [
        ("format: 2\nnew: 1".to_owned(), "1:9: format 2 needs a newer"),
        ("known: []".to_owned(), "1:1: a baseline is a mapping with 'format: 1'"),
        ("format: 1\nknow: []".to_owned(), "2:1: unknown key 'know'"),
        (entry("status: invalid, reason: r, cases: a"), "3:12: expected one of unsupported,"),
        (entry("status: failed, cases: a"), "3:3: an entry needs a 'reason'"),
        (entry("status: passed, cases: []"), "3:27: 'cases' is empty"),
        (entry("status: passed, cases: [a, a]"), "3:31: 'a' is listed twice"),
        (entry(r"status: passed, cases: a\b"), "3:27: a backslash must"),
        (entry("status: passed, status: failed"), "3:20: the key 'status' is repeated"),
    ] {
        let error = parse(&text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
