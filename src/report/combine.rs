//! Decides which stored reports are shards of one run, and joins them.

use std::collections::BTreeMap;

use crate::error::{Error, Result};
use crate::outcome::{Incomplete, Outcome, Results, Status};
use crate::suite::Shard;

/// A run, and the files that it was read from.
pub(crate) struct Labelled {
    pub(crate) files: Vec<String>,
    pub(crate) results: Results,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Joins what can be joined.
    Automatic,
    /// Anything that cannot be joined is an error.
    Merge,
    /// Joins nothing.
    Compare,
}

/// The runs, in the order of their first files, and why any of one backend were kept apart.
pub(crate) fn combine(reports: Vec<Labelled>, mode: Mode) -> Result<(Vec<Labelled>, Vec<String>)> {
    let (mut runs, mut notes) = (Vec::<Labelled>::new(), Vec::new());
    for report in reports {
        let fits = |run: &Labelled| mode != Mode::Compare && run.obstacle(&report).is_none();
        if let Some(run) = runs.iter_mut().find(|run| fits(run)) {
            run.absorb(report);
            continue;
        }
        let rival = runs.iter().find(|run| mode == Mode::Merge || run.same_backend(&report));
        // Different parts of a run have no case in common, so there is nothing to compare.
        let mode = match rival {
            Some(run) if mode == Mode::Automatic && run.is_other_part(&report) => Mode::Merge,
            _ => mode,
        };
        match (mode, rival.and_then(|run| run.obstacle(&report))) {
            (Mode::Merge, Some(why)) => return Err(Error::invalid(format!("cannot merge: {why}"))),
            (Mode::Automatic, Some(why)) => notes.push(format!("compared, not merged: {why}")),
            _ => {}
        }
        runs.push(report);
    }
    runs.iter_mut().for_each(|run| run.check_whole(mode));
    Ok((runs, notes))
}

impl Labelled {
    pub(super) fn label(&self) -> String {
        format!("{} ({})", self.backend(), self.origin())
    }

    /// Marks it as incomplete if it is meant as a whole run, but lacks a shard. One shard may be
    /// looked at alone.
    fn check_whole(&mut self, mode: Mode) {
        let Results { shards, incomplete, .. } = &mut self.results;
        let missing =
            Shard::first_missing(shards).filter(|_| mode == Mode::Merge || shards.len() > 1);
        if incomplete.is_none() {
            *incomplete = missing.map(|shard| Incomplete::MissingShard(shard.to_string()));
        }
    }

    fn backend(&self) -> String {
        format!("{} {}", self.results.backend.name, self.results.backend.version)
    }

    fn origin(&self) -> String {
        match self.files.len() {
            1 => self.files[0].clone(),
            count => format!("{} and {} more", self.files[0], count - 1),
        }
    }

    fn same_backend(&self, other: &Self) -> bool {
        let (a, b) = (&self.results.backend, &other.results.backend);
        (&a.name, &a.version) == (&b.name, &b.version)
    }

    fn is_other_part(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.results.shards, &other.results.shards);
        !ours.is_empty() && !theirs.is_empty() && ours.is_disjoint(theirs)
    }

    /// Why the two cannot be shards of one run.
    fn obstacle(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (self.origin(), other.origin());
        // A shard that never started knows neither its backend nor its cases.
        let is_blank = |run: &Self| {
            run.results.incomplete.is_some()
                && run.results.outcomes.is_empty()
                && !run.results.shards.is_empty()
        };
        if is_blank(self) || is_blank(other) {
            return None;
        } else if !self.same_backend(other) {
            let (a, b) = (self.backend(), other.backend());
            return Some(format!("{ours} is of {a}, but {theirs} is of {b}"));
        }
        if let (Some(a), Some(b)) = (&self.results.selection, &other.results.selection)
            && a != b
        {
            return Some(format!("{ours} is a shard of {a}, but {theirs} of {b}"));
        }
        // With no id to tell by, it would otherwise join the wrong one of two runs.
        let twice = self.results.shards.intersection(&other.results.shards).next();
        if let Some(shard) = twice.filter(|_| other.results.empty_shard) {
            return Some(format!("shard {shard} is in both {ours} and {theirs}"));
        }
        let seen: BTreeMap<_, _> = self.results.outcomes.iter().map(|o| (&o.id, o)).collect();
        // Every shard that reads a broken file reports it.
        let clashes = |new: &&Outcome| {
            let is_invalid = |outcome: &Outcome| outcome.status == Status::Invalid;
            seen.get(&new.id).is_some_and(|old| !(is_invalid(old) && is_invalid(new)))
        };
        let repeated = other.results.outcomes.iter().find(clashes)?;
        Some(format!("'{}' is in both {ours} and {theirs}", repeated.id))
    }

    fn absorb(&mut self, other: Self) {
        let results = &mut self.results;
        if results.incomplete.is_some() && results.outcomes.is_empty() {
            results.backend = other.results.backend;
        }
        self.files.extend(other.files);
        results.empty_shard &= other.results.empty_shard;
        results.shards.extend(other.results.shards);
        results.selection = results.selection.take().or(other.results.selection);
        // Whether a shard is still missing is worked out afresh.
        let causes = [results.incomplete.take(), other.results.incomplete].into_iter().flatten();
        results.incomplete =
            causes.into_iter().find(|it| !matches!(it, Incomplete::MissingShard(_)));
        results.notes.extend(other.results.notes);
        results.notes.sort();
        results.notes.dedup();
        results.profile = results.profile.take().or(other.results.profile);
        results.strict |= other.results.strict;
        results.elapsed = results.elapsed.saturating_add(other.results.elapsed);
        results.outcomes.extend(other.results.outcomes);
        results.outcomes.sort_by(|a, b| a.id.cmp(&b.id));
    }
}
