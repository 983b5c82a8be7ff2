//! JUnit XML in the dialect of the Jenkins xUnit plugin's `junit-10.xsd`: a suite per case file.

use std::collections::BTreeMap;
use std::path::Path;

use super::Reported;
use crate::outcome::{Outcome, Status};
use crate::text;

/// Its present version has no `file` or `line` on a case, though other readers want them.
/// `pedantic` leaves them out.
pub(crate) fn junit(reported: Reported, pedantic: bool) -> String {
    let (results, alarm) = (reported.judged(), reported.alarm());
    let mut files: BTreeMap<&Path, Vec<&Outcome>> = BTreeMap::new();
    for outcome in &results.outcomes {
        files.entry(&outcome.file).or_default().push(outcome);
    }
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!(
        "<testsuites name=\"{}\" {} time=\"{:.3}\">\n",
        attribute(&format!("tensorcase on {}", results.backend.name)),
        totals(&results.outcomes.iter().collect::<Vec<_>>(), results.strict, alarm.iter().len()),
        results.elapsed.as_secs_f64(),
    );
    xml.extend(alarm.map(|alarm| alarm_suite(&alarm)));
    for (file, outcomes) in files {
        xml += &suite(file, &outcomes, results.strict, pedantic);
    }
    // References keep the text as it is, but out of the sight of a CI runner that reads a log.
    text::defused(&xml, "&#58;:").replace("##", "#&#35;") + "</testsuites>\n"
}

/// The element that marks a case's status, if any does.
fn marker(outcome: &Outcome, strict: bool) -> Option<&'static str> {
    match (outcome.status, outcome.fails_run(strict)) {
        (Status::Passed, false) => None,
        (_, false) => Some("skipped"),
        (Status::Invalid | Status::Crashed | Status::Timeout, _) => Some("error"),
        _ => Some("failure"),
    }
}

fn count(outcomes: &[&Outcome], element: &str, strict: bool) -> usize {
    outcomes.iter().filter(|outcome| marker(outcome, strict) == Some(element)).count()
}

/// The schema allows no `skipped` on the root, so that is left to each suite.
fn totals(outcomes: &[&Outcome], strict: bool, alarms: usize) -> String {
    let [failures, errors] = ["failure", "error"].map(|element| count(outcomes, element, strict));
    format!(
        "tests=\"{}\" failures=\"{failures}\" errors=\"{}\"",
        outcomes.len() + alarms,
        errors + alarms
    )
}

/// JUnit's readers look at cases alone, so a fault of the run as a whole must be one.
fn alarm_suite(alarm: &str) -> String {
    let (totals, alarm) = (totals(&[], false, 1), attribute(alarm));
    format!(
        "  <testsuite name=\"tensorcase\" {totals} skipped=\"0\" time=\"0.000\">\n    \
         <testcase name=\"the run as a whole\" classname=\"tensorcase\" time=\"0.000\">\n      \
         <error type=\"run\" message=\"{alarm}\">{alarm}</error>\n    </testcase>\n  </testsuite>\n"
    )
}

fn suite(file: &Path, outcomes: &[&Outcome], strict: bool, pedantic: bool) -> String {
    let name = attribute(&file.to_string_lossy());
    let seconds: f64 = outcomes.iter().map(|outcome| outcome.elapsed.as_secs_f64()).sum();
    let (totals, skipped) = (totals(outcomes, strict, 0), count(outcomes, "skipped", strict));
    let cases: String = outcomes.iter().map(|outcome| case(outcome, strict, pedantic)).collect();
    format!(
        "  <testsuite name=\"{name}\" file=\"{name}\" {totals} skipped=\"{skipped}\" \
         time=\"{seconds:.3}\">\n\
         {cases}  </testsuite>\n"
    )
}

fn case(outcome: &Outcome, strict: bool, pedantic: bool) -> String {
    // Jenkins takes what precedes a class name's last dot as its package.
    let class = outcome.file.with_extension("").to_string_lossy().replace(['/', '\\'], ".");
    let line = outcome.line.map(|line| format!(" line=\"{line}\"")).unwrap_or_default();
    let place = format!(" file=\"{}\"{line}", attribute(&outcome.file.to_string_lossy()));
    let start = format!(
        "    <testcase name=\"{}\" classname=\"{}\"{} time=\"{:.3}\"",
        attribute(&outcome.id),
        attribute(class.trim_start_matches('.')),
        if pedantic { "" } else { &place },
        outcome.elapsed.as_secs_f64(),
    );
    let inner = match marker(outcome, strict) {
        Some(element) => format!(
            "<{element} type=\"{}\" message=\"{}\">{}</{element}>",
            outcome.status.name(),
            attribute(&outcome.headline()),
            escaped(&text::printable(&format!("{}\n{}", outcome.place(), outcome.explanation()))),
        ),
        None if outcome.against_reference.is_empty() => return start + "/>\n",
        None => format!(
            "<system-out>compared with the reference interpreter: {}</system-out>",
            attribute(&outcome.against_reference.join(", ")),
        ),
    };
    format!("{start}>\n      {inner}\n    </testcase>\n")
}

/// XML 1.0 cannot hold most control characters even as references, so they become Rust's escapes.
fn attribute(value: &str) -> String {
    escaped(&text::one_line(value))
}

pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
