//! The ordering and counting that the formats share.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::cause::{Cause, causes_among, skeleton};
use crate::outcome::{BaselineMatch, Conclusion, Outcome, Results, Status};
use crate::profile::claim_lines;
use crate::suite::Shard;
use crate::text;

/// Cases that share a status and match the baseline in the same way.
pub(super) struct Group<'a> {
    pub(super) status: Status,
    pub(super) label: String,
    pub(super) fails: bool,
    pub(super) outcomes: Vec<&'a Outcome>,
}

/// The status, with whether a baseline expected it.
pub(super) fn label(outcome: &Outcome) -> String {
    let name = outcome.status.name();
    match &outcome.baseline {
        Some(BaselineMatch::Known { .. }) => format!("{name} (known)"),
        Some(BaselineMatch::Changed { expected: Status::Passed, .. }) => format!("{name} (new)"),
        Some(BaselineMatch::Changed { .. } | BaselineMatch::Worse { .. }) => {
            format!("{name} (changed)")
        }
        None if outcome.breaks_claim => format!("{name} (claimed)"),
        None => name.to_owned(),
    }
}

/// From best to worst.
pub(super) fn groups(results: &Results) -> Vec<Group<'_>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for outcome in &results.outcomes {
        let key = (outcome.fails_run(results.strict), outcome.status, label(outcome));
        groups.entry(key).or_default().push(outcome);
    }
    let group = |((fails, status, label), outcomes)| Group { status, label, fails, outcomes };
    groups.into_iter().map(group).collect()
}

impl Group<'_> {
    pub(super) fn count(&self) -> String {
        format!("{} {}", self.outcomes.len(), self.label)
    }

    /// Each reason with its number of cases, the commonest first.
    pub(super) fn reasons(&self) -> Vec<(String, usize)> {
        let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for outcome in &self.outcomes {
            let reason = reason(outcome);
            // A backend's own words name each value and shape.
            let is_backends = self.status == Status::Unsupported && outcome.baseline.is_none();
            let key = if is_backends { skeleton(reason) } else { [reason].into() };
            alike.entry(key).or_default().push(reason);
        }
        let counted = |all: Vec<&str>| {
            let like = if all.iter().all(|it| *it == all[0]) { "" } else { "like: " };
            (format!("{like}{}", all[0]), all.len())
        };
        let mut counts = Vec::from_iter(alike.into_values().map(counted));
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    }
}

/// Why a case did not pass, in one line and without the place that makes each message unique.
pub(super) fn reason(outcome: &Outcome) -> &str {
    let mut lines = match (&outcome.baseline, &outcome.message) {
        (Some(BaselineMatch::Known { reason }), _) => reason.lines(),
        (Some(BaselineMatch::Worse { how, .. }), _) => how.lines(),
        (Some(_), None) => return "the baseline does not expect a pass",
        (_, message) => message.as_deref().unwrap_or_default().lines(),
    };
    match (lines.next().unwrap_or_default(), lines.next()) {
        (first, Some(second)) if first.ends_with(':') => second.trim_start(),
        (first, _) => first,
    }
}

/// What fails the run, for a format with little room. Wrong values come first: a crash or a
/// refusal would be noticed anyway, and they would not.
pub(super) fn ranked_failures(results: &Results) -> Vec<&Outcome> {
    let mut failures: Vec<_> =
        results.outcomes.iter().filter(|outcome| outcome.fails_run(results.strict)).collect();
    failures.sort_by_key(|o| (o.evidence.mismatches.is_empty(), Reverse(o.status)));
    failures
}

/// Of the cases that fail the run, but for the invalid ones, whose cause is in their own files.
pub(super) fn causes(results: &Results) -> Vec<Cause> {
    causes_among(&results.outcomes, |it| {
        it.fails_run(results.strict) && it.status != Status::Invalid
    })
}

/// What the backend claimed and how much of it holds, if it had a profile. Raw text.
pub(super) fn claims(results: &Results) -> Option<String> {
    let lines = claim_lines(results.profile.as_ref()?);
    let claims =
        if lines.is_empty() { "it claims everything".to_owned() } else { lines.join("; ") };
    let (passed, all) = results.score();
    let share = share(results).map(|share| format!(" ({share})"));
    Some(format!(
        "profile: {claims}\n{passed} of the {all} cases inside its claims passed{}",
        share.unwrap_or_default()
    ))
}

/// Of the claims that passed, if there were any. It is rounded down, so that 100% means all.
pub(super) fn share(results: &Results) -> Option<String> {
    let (passed, all) = results.profile.as_ref().map(|_| results.score())?;
    (1000 * passed).checked_div(all).map(|it| format!("{}.{}%", it / 10, it % 10))
}

/// Why the run as a whole cannot be trusted, whatever its cases say. One line of printable text.
pub(super) fn alarm(results: &Results) -> Option<String> {
    let why = match (&results.incomplete, results.conclusion()) {
        (Some(incomplete), _) => return Some(text::one_line(&incomplete.to_string())),
        (_, Conclusion::NothingChecked) if results.outcomes.is_empty() => {
            "no case was found, or none was selected"
        }
        (_, Conclusion::NothingChecked) => {
            "every case was skipped or unsupported, crashed or timed out"
        }
        _ => return None,
    };
    Some(format!("nothing was checked: {why}"))
}

/// What a reader must know before trusting the counts. Only notes and the alarm hold users' text,
/// and they are not among these.
pub(super) fn caveats(results: &Results) -> Vec<String> {
    let mut caveats = Vec::new();
    let by_reference = results.outcomes.iter().filter(|o| !o.against_reference.is_empty()).count();
    if by_reference > 0 {
        let cases = if by_reference == 1 { "case takes" } else { "cases take" };
        caveats
            .push(format!("{by_reference} {cases} expected values from the reference interpreter"));
    }
    // Only a report of release 0.1.0 has such passes.
    let in_part = |o: &&Outcome| o.status == Status::Passed && !o.unchecked.is_empty();
    if let count @ 1.. = results.outcomes.iter().filter(in_part).count() {
        caveats.push(format!("{count} passed with expectations that this backend cannot check"));
    }
    let matches = results.outcomes.iter().filter_map(|outcome| outcome.baseline.as_ref());
    let (known, changed): (Vec<_>, Vec<_>) =
        matches.partition(|matched| matches!(matched, BaselineMatch::Known { .. }));
    if let (known, changed) = (known.len(), changed.len())
        && known + changed > 0
    {
        caveats.push(format!("against the baseline: {known} known, {changed} changed"));
    }
    if results.empty_shard {
        caveats.push("this shard is empty: every case falls to another".into());
    }
    if let Some(shard) = lone_shard(results) {
        caveats.push(format!(
            "this is shard {shard} alone; `tensorcase report --merge` judges the shards together"
        ));
    }
    caveats
}

/// The one part that the results hold of a run that has others.
pub(super) fn lone_shard(results: &Results) -> Option<&Shard> {
    let is_alone = results.shards.len() == 1 && Shard::first_missing(&results.shards).is_some();
    results.shards.first().filter(|_| is_alone)
}

/// The first column to the left and the others to the right, as suits numbers.
pub(super) fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    // The formatter refuses a very great width, and no terminal could show it.
    let widths: Vec<_> = (0..rows[0].len()).map(|c| width(c).unwrap_or(0).min(100)).collect();
    let cell = |(column, (cell, &width)): (usize, (&String, &usize))| match column {
        0 => format!("{cell:width$}"),
        _ => format!("  {cell:>width$}"),
    };
    let line = |row: &Vec<_>| row.iter().zip(&widths).enumerate().map(cell).collect::<String>();
    rows.iter().map(|row| line(row) + "\n").collect()
}
