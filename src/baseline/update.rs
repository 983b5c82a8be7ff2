//! Makes a baseline true of a run, changing as little of it as will do.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::path::Path;

use super::document::{BaselineEntry, Document, Listed};
use super::update_symptoms::record_symptoms;
use super::{Baseline, read_document, recorded_status};
use crate::cause::causes_among;
use crate::error::{Error, Result};
use crate::file::write_atomically;
use crate::glob::Pattern;
use crate::limits::Limits;
use crate::outcome::{Outcome, Status};
use crate::text;

/// The most cases of one cause that the account of an update names.
const NAMED: usize = 3;
/// Comes before the reason that a case had under its earlier status.
const EARLIER: &str = "; when it was ";

/// Rewrites the file if it is out of date, marks the outcomes against what it now says, and
/// gives an account of the changes. `whole` means that no case of the suite was left out.
pub(crate) fn update(
    path: &Path,
    outcomes: &mut [Outcome],
    whole: bool,
    limits: &Limits,
) -> Result<String> {
    let _turn = wait_for_turn(path);
    let before = read_document(path, limits)?;
    let mut document = before.clone().unwrap_or_default();
    let mut log = revise(&mut document, outcomes, whole);
    let verdict = if before.as_ref() == Some(&document) {
        "is up to date".to_owned()
    } else {
        write_atomically(path, document.text())
            .map_err(|error| Error::invalid(format!("cannot write {}: {error}", path.display())))?;
        format!("is updated: {} added, {} changed, {} removed", log.added, log.changed, log.removed)
    };
    log.lines.push(format!("the baseline {} {verdict}", path.display()));

    let baseline = Baseline::of(&document);
    outcomes.iter_mut().for_each(|outcome| baseline.mark(outcome));
    Ok(log.lines.iter().map(|line| text::one_line(line) + "\n").collect())
}

/// Shards and nextest's processes may update one file at once. The file is replaced, so the lock
/// is on its directory, where the system allows that.
fn wait_for_turn(path: &Path) -> Option<File> {
    let directory = File::open(std::path::absolute(path).ok()?.parent()?).ok()?;
    directory.lock().ok().map(|()| directory)
}

#[derive(Debug, Default)]
pub(super) struct Log {
    pub(super) lines: Vec<String>,
    added: usize,
    pub(super) changed: usize,
    removed: usize,
}

impl Log {
    fn lose<'a>(&mut self, comments: impl IntoIterator<Item = &'a String>) {
        let lines = comments.into_iter().map(|text| format!("removed with its cases: {text}"));
        self.lines.extend(lines);
    }
}

pub(super) fn revise(document: &mut Document, outcomes: &[Outcome], whole: bool) -> Log {
    let mut log = Log::default();
    let old = Baseline::of(document);
    // An invalid entry may stand for a whole file of cases.
    let whole = whole && outcomes.iter().all(|outcome| outcome.status != Status::Invalid);
    if whole {
        remove_false_globs(document, outcomes, &mut log);
        let ran: HashSet<_> = outcomes.iter().map(|outcome| &outcome.id).collect();
        let mut strays: Vec<_> = old.ids.keys().filter(|id| !ran.contains(id)).collect();
        strays.sort();
        log.lines.extend(strays.iter().map(|id| format!("kept {id}, though no case has that id")));
    }

    let current = Baseline::of(document);
    let mut unlisted = HashSet::new();
    let mut listed = BTreeMap::new();
    let (titles, mut added) = (titles_of_changes(&old, outcomes), BTreeMap::<_, Vec<_>>::new());
    for outcome in outcomes {
        let (id, (was, old_reason)) = (&outcome.id, old.expects(&outcome.id));
        let Some(status) = recorded_status(outcome, was) else { continue };
        let summary = || titles.get(&**id).map_or(old_reason, String::as_str);
        let (by_glob, glob_reason) = current.entry(current.first_glob(id));
        let needless = status == Status::Passed && by_glob == Status::Passed;
        if needless || was != status {
            unlisted.insert(id);
        }
        if was == status && (old.ids.contains_key(id) || by_glob == status) {
            continue;
        }
        let reason = match status {
            Status::Passed => String::new(),
            _ if by_glob == status => glob_reason.to_owned(),
            _ if was == Status::Passed => summary().to_owned(),
            // The earlier reason may be someone's diagnosis, and may or may not still apply.
            _ => match old_reason.split_once(EARLIER) {
                Some((_, first)) => format!("{}{EARLIER}{first}", summary()),
                None => format!("{}{EARLIER}{}: {old_reason}", summary(), was.name()),
            },
        };
        let (before, now) = (was.name(), status.name());
        if was == Status::Passed {
            log.added += 1;
            added.entry((status, reason.clone())).or_default().push(id);
        } else if status == Status::Passed {
            log.removed += 1;
            log.lines.push(format!("removed {id}: was {before}"));
        } else {
            log.changed += 1;
            log.lines.push(format!("changed {id}: was {before}, now {now}"));
        }
        if by_glob != status {
            listed.insert(id.clone(), (status, reason));
        }
    }
    for ((status, reason), ids) in added {
        let what = format!("{}: {reason}", status.name());
        match ids.len() {
            ..=NAMED => log.lines.extend(ids.iter().map(|id| format!("added {id}: {what}"))),
            count => log.lines.push(format!("added {} and {} more: {what}", ids[0], count - 1)),
        }
    }
    relist(document, &unlisted, listed, &mut log);
    record_symptoms(document, &old, outcomes, whole, &mut log);
    log
}

/// A glob that is still true of some case stays, and the others become exceptions to it.
fn remove_false_globs(document: &mut Document, outcomes: &[Outcome], log: &mut Log) {
    for BaselineEntry { status, cases, .. } in &mut document.entries {
        let is_false = |listed: &mut Listed| {
            let mut matched = outcomes.iter().filter(|o| listed.pattern.matches(&o.id)).peekable();
            listed.pattern.id().is_none()
                && matched.peek().is_some()
                && matched
                    .all(|outcome| recorded_status(outcome, *status).is_some_and(|s| s != *status))
        };
        for Listed { pattern, above, beside, .. } in cases.extract_if(.., is_false) {
            let (glob, status) = (pattern.text(), status.name());
            log.lines.push(format!("removed the glob {glob}: none of its cases is {status}"));
            log.lose(above.iter().chain(&beside));
        }
    }
}

/// Takes ids out of their entries, and puts ids in the entries with their status and reason.
fn relist(
    document: &mut Document,
    unlisted: &HashSet<&String>,
    listed: BTreeMap<String, (Status, String)>,
    log: &mut Log,
) {
    let mut taken = BTreeMap::new();
    let mut homes = BTreeMap::new();
    for (index, entry) in document.entries.iter_mut().enumerate() {
        let goes =
            |listed: &mut Listed| listed.pattern.id().is_some_and(|id| unlisted.contains(&id));
        taken.extend(entry.cases.extract_if(.., goes).map(|gone| (gone.pattern.clone(), gone)));
        homes.entry((entry.status, entry.reason.clone())).or_insert(index);
    }
    for (id, (status, reason)) in listed {
        let home = *homes.entry((status, reason.clone())).or_insert_with(|| {
            document.entries.push(BaselineEntry {
                status,
                reason,
                cases: Vec::new(),
                comments: Vec::new(),
            });
            document.entries.len() - 1
        });
        let fresh = Listed::new(Pattern::exact(&id));
        let (above, beside) =
            taken.remove(&fresh.pattern).map(|it| (it.above, it.beside)).unwrap_or_default();
        document.entries[home].insert(Listed { above, beside, ..fresh });
    }
    for Listed { above, beside, .. } in taken.values() {
        log.lose(above.iter().chain(beside));
    }
    for entry in document.entries.extract_if(.., |entry| entry.cases.is_empty()) {
        log.lose(&entry.comments);
    }
}

/// The title of its cause, for each case whose status is new, so that like cases share an entry.
fn titles_of_changes<'a>(old: &Baseline, outcomes: &'a [Outcome]) -> HashMap<&'a str, String> {
    let is_new = |outcome: &Outcome| {
        let (was, _) = old.expects(&outcome.id);
        recorded_status(outcome, was).is_some_and(|now| now != was && now != Status::Passed)
    };
    let mut titles = HashMap::new();
    for cause in causes_among(outcomes, is_new) {
        titles.extend(cause.members.iter().map(|&at| (&*outcomes[at].id, cause.title())));
    }
    titles
}
