//! The report for people: what was left out, then each failure in full, then the counts.

use crate::run::{Conclusion, Outcome, Results, Standing, Status, text};

pub(crate) fn terminal(results: &Results, colour: bool) -> String {
    let paint = |status: Status, text: &str| {
        let code = match status {
            _ if !colour => return text.to_owned(),
            Status::Passed => 32,
            _ if status.fails_run(results.strict) => 31,
            _ => 33,
        };
        format!("\x1b[1;{code}m{text}\x1b[0m")
    };
    let (failures, excused): (Vec<&Outcome>, Vec<&Outcome>) = (results.outcomes.iter())
        .filter(|outcome| outcome.status != Status::Passed || outcome.baseline.is_some())
        .filter(|outcome| !matches!(outcome.baseline, Some(Standing::Known { .. })))
        .partition(|outcome| outcome.fails_run(results.strict));

    let mut report = String::new();
    for outcome in &excused {
        let reason = text::headline(outcome.message.as_deref().unwrap_or_default());
        let rest = text::one_line(&format!("{}: {reason}", outcome.id));
        report += &format!("{} {rest}\n", paint(outcome.status, outcome.status.name()));
    }
    if !excused.is_empty() {
        report.push('\n');
    }
    for outcome in failures {
        let status = paint(outcome.status, &outcome.status.name().to_uppercase());
        let heading = text::one_line(&format!("{} ({})", outcome.id, outcome.place()));
        // Indented, so that no line of a message can pose as a line of the report.
        let body = text::indented(&text::printable(&outcome.explanation()));
        report += &format!("{status} {heading}\n{body}\n\n");
    }

    let by_reference = results.outcomes.iter().filter(|o| !o.against_reference.is_empty()).count();
    if by_reference > 0 {
        let cases = if by_reference == 1 { "case takes" } else { "cases take" };
        report +=
            &format!("{by_reference} {cases} expected values from the reference interpreter\n");
    }
    let standings = results.outcomes.iter().filter_map(|outcome| outcome.baseline.as_ref());
    let (known, changed): (Vec<_>, Vec<_>) =
        standings.partition(|standing| matches!(standing, Standing::Known { .. }));
    if known.len() + changed.len() > 0 {
        report +=
            &format!("against the baseline: {} known, {} changed\n", known.len(), changed.len());
    }
    if results.empty_shard {
        return report + "this shard is empty: every case falls to another\n";
    } else if results.outcomes.is_empty() {
        return report + "nothing was checked: no case was found, or none was selected\n";
    } else if results.conclusion() == Conclusion::NothingChecked {
        report += "nothing was checked: every case is skipped or unsupported\n";
    }
    let counts: Vec<_> = (Status::ALL.into_iter())
        .map(|status| (status, results.count(status)))
        .filter(|&(_, count)| count > 0)
        .map(|(status, count)| paint(status, &format!("{count} {}", status.name())))
        .collect();
    report + &format!("{} in {:.2}s\n", counts.join(", "), results.elapsed.as_secs_f64())
}
