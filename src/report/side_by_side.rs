//! Several runs of one suite, and what changed from the first to the last.

use std::collections::BTreeMap;

use super::{Labelled, digest};
use crate::outcome::{BaselineMatch, Conclusion, Outcome, Results, Status};
use crate::text;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    NewlyFails,
    /// It passed, and is now skipped or unsupported.
    NoLongerChecked,
    Vanished,
    /// It did not pass before either, but now has a new symptom or a clearly larger error.
    Changed,
    NewlyPasses,
    Added,
    /// Any other difference, one that only a run in between shows included.
    Differs,
}

impl Change {
    fn between(before: Option<Status>, after: Option<Status>) -> Self {
        let fails = |status: Option<Status>| status.is_some_and(|status| status.fails_run(false));
        match (before, after) {
            _ if before == after => Change::Differs,
            (Some(Status::Xpassed), Some(now)) if now != Status::Passed => {
                Self::between(Some(Status::Passed), after)
            }
            (Some(Status::Invalid), _) if fails(after) => Change::NewlyFails,
            _ if fails(after) && !fails(before) => Change::NewlyFails,
            // The entry of a broken file goes when the file is mended.
            (Some(Status::Invalid), None) => Change::Differs,
            (_, None) => Change::Vanished,
            (None, _) => Change::Added,
            (Some(Status::Failed), Some(Status::Timeout | Status::Crashed)) => Change::Changed,
            (Some(Status::Timeout | Status::Crashed), _) if fails(after) => Change::Changed,
            (Some(Status::Passed), Some(Status::Xfailed)) => Change::NewlyFails,
            (Some(Status::Passed), _) => Change::NoLongerChecked,
            (_, Some(Status::Passed)) => Change::NewlyPasses,
            _ => Change::Differs,
        }
    }

    /// The JSON report holds these, so they never change.
    pub(super) fn words(self) -> &'static str {
        match self {
            Change::NewlyFails => "newly failing",
            Change::NoLongerChecked => "no longer checked",
            Change::Vanished => "vanished",
            Change::Changed => "changed",
            Change::NewlyPasses => "newly passing",
            Change::Added => "added",
            Change::Differs => "otherwise different",
        }
    }

    pub(super) fn is_regression(self) -> bool {
        self <= Change::Changed
    }
}

/// A case on which the runs disagree.
pub(super) struct Row {
    pub(super) id: String,
    pub(super) change: Change,
    /// One for each run; `None` where it lacks the case.
    pub(super) statuses: Vec<Option<Status>>,
    /// How a failure has become worse under the same status.
    worse: Option<String>,
}

impl Row {
    pub(super) fn status_names(&self) -> Vec<&'static str> {
        self.statuses.iter().map(|status| status.map_or("absent", Status::name)).collect()
    }
}

pub(crate) struct SideBySide {
    /// Two or more.
    pub(super) runs: Vec<Labelled>,
    /// Sorted by id.
    pub(super) rows: Vec<Row>,
    /// The last run, with the first as its baseline and a failure for each case that it lost.
    pub(super) judged: Results,
}

impl SideBySide {
    pub(crate) fn new(runs: Vec<Labelled>) -> Self {
        let mut statuses: BTreeMap<&str, Vec<Option<Status>>> = BTreeMap::new();
        for (column, run) in runs.iter().enumerate() {
            for outcome in &run.results.outcomes {
                let row = statuses.entry(&outcome.id).or_insert_with(|| vec![None; runs.len()]);
                row[column] = row[column].max(Some(outcome.status));
            }
        }
        let (first, last) = (&runs[0].results, &runs[runs.len() - 1].results);
        let row = |(id, statuses): (&str, Vec<_>)| {
            let pair = find(first, id).zip(find(last, id)).filter(|(a, b)| {
                let is_xfail_change = a.status == Status::Failed && b.status == Status::Xfailed;
                a.status == b.status || is_xfail_change
            });
            let worse = pair.and_then(|(before, after)| after.symptoms.beyond(&before.symptoms));
            let change = match worse {
                Some(_) => Change::Changed,
                None if statuses.iter().all(|status| *status == statuses[0]) => return None,
                None => Change::between(statuses[0], statuses[runs.len() - 1]),
            };
            Some(Row { id: id.to_owned(), change, statuses, worse })
        };
        let rows: Vec<_> = statuses.into_iter().filter_map(row).collect();
        let judged = judge(first, last, &rows);
        let incomplete = runs.iter().rev().find_map(|run| run.results.incomplete.clone());
        let judged = Results { incomplete, ..judged };
        Self { runs, rows, judged }
    }

    pub(super) fn last(&self) -> &Labelled {
        &self.runs[self.runs.len() - 1]
    }

    pub(crate) fn conclusion(&self) -> Conclusion {
        match self.last().results.conclusion() {
            _ if self.judged.incomplete.is_some() => Conclusion::Incomplete,
            unusable @ (Conclusion::Invalid | Conclusion::NothingChecked) => unusable,
            _ if self.rows.iter().any(|row| row.change.is_regression()) => Conclusion::Failure,
            _ => Conclusion::Success,
        }
    }

    /// Against a run that is incomplete, a case that it lacks would look merely added.
    pub(super) fn earlier_alarm(&self) -> Option<String> {
        let earlier = &self.runs[..self.runs.len() - 1];
        let run = earlier.iter().find(|run| run.results.incomplete.is_some())?;
        Some(format!("{}: {}", text::one_line(&run.label()), digest::alarm(&run.results)?))
    }

    /// Within each kind of change, wrong values come first.
    pub(super) fn by_change(&self) -> BTreeMap<Change, Vec<&Row>> {
        let mut kinds: BTreeMap<_, Vec<_>> = BTreeMap::new();
        self.rows.iter().for_each(|row| kinds.entry(row.change).or_default().push(row));
        let is_wrong = |outcome: &Outcome| !outcome.evidence.mismatches.is_empty();
        for rows in kinds.values_mut() {
            rows.sort_by_cached_key(|row| {
                !find(&self.last().results, &row.id).is_some_and(is_wrong)
            });
        }
        kinds
    }

    /// What the last run says of a regression.
    pub(super) fn reason<'a>(&'a self, row: &'a Row) -> Option<&'a str> {
        let outcome = find(&self.last().results, &row.id).filter(|_| row.change.is_regression());
        row.worse.as_deref().or(outcome.map(digest::reason))
    }

    pub(super) fn verdict(&self) -> String {
        let count = |(change, rows): (Change, Vec<_>)| format!("{} {}", rows.len(), change.words());
        match self.rows.is_empty() {
            _ if self.conclusion() == Conclusion::Incomplete => "incomplete".to_owned(),
            _ if self.conclusion() == Conclusion::NothingChecked => {
                "nothing was checked".to_owned()
            }
            true => "no case changed its status".to_owned(),
            false => self.by_change().into_iter().map(count).collect::<Vec<_>>().join(", "),
        }
    }

    /// A heading, then a row of counts for each run.
    pub(super) fn totals(&self, escape: fn(&str) -> String) -> Vec<Vec<String>> {
        let occurs = |status: &Status| self.runs.iter().any(|run| run.results.count(*status) > 0);
        let statuses: Vec<_> = Status::ALL.into_iter().filter(occurs).collect();
        let mut table = vec![vec!["run".to_owned()]];
        table[0].extend(statuses.iter().map(|status| status.name().to_owned()));
        let has_profiles = self.runs.iter().any(|run| run.results.profile.is_some());
        table[0].extend(has_profiles.then(|| "of its claims".to_owned()));
        for run in &self.runs {
            let counts = statuses.iter().map(|&status| run.results.count(status).to_string());
            let share = has_profiles.then(|| digest::share(&run.results).unwrap_or_default());
            table.push([escape(&run.label())].into_iter().chain(counts).chain(share).collect());
        }
        table
    }
}

fn find<'a>(results: &'a Results, id: &str) -> Option<&'a Outcome> {
    let position = results.outcomes.binary_search_by_key(&id, |outcome| &outcome.id).ok()?;
    Some(&results.outcomes[position])
}

fn judge(first: &Results, last: &Results, rows: &[Row]) -> Results {
    let mut judged = Results { strict: false, ..last.clone() };
    let regressions: BTreeMap<_, _> =
        rows.iter().filter(|row| row.change.is_regression()).map(|row| (&row.id, row)).collect();
    let vanished = regressions.values().filter(|row| row.change == Change::Vanished);
    let lost = |old: &Outcome| Outcome {
        message: None,
        rerun: None,
        evidence: Default::default(),
        ..old.clone()
    };
    judged.outcomes.extend(vanished.filter_map(|row| find(first, &row.id)).map(lost));
    for outcome in &mut judged.outcomes {
        let Some(row) = regressions.get(&outcome.id) else {
            let reason = || "no worse than in the first run".to_owned();
            let excused = outcome.status.fails_run(false) && outcome.status != Status::Invalid;
            outcome.baseline = excused.then(|| BaselineMatch::Known { reason: reason() });
            continue;
        };
        let change = format!("{}: {}", row.change.words(), row.status_names().join(" -> "));
        let parts = [Some(change), row.worse.clone(), outcome.message.take()];
        outcome.message = Some(parts.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        outcome.status = outcome.status.max(Status::Failed);
        outcome.baseline = None;
    }
    judged.outcomes.sort_by(|a, b| a.id.cmp(&b.id));
    judged
}
