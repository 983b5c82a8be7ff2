//! Remembers which cases failed, for `--last-failed`. The list is in the user's cache directory, so
//! that a run leaves nothing in the project.

use std::collections::BTreeSet;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::backend::Identity;
use crate::error::{Error, Result};
use crate::file::write_atomically;
use crate::outcome::{Results, Status};
use crate::suite::hash;

/// There is one for each working directory and backend.
fn file(backend: &Identity) -> Option<PathBuf> {
    let key = format!("{}\n{}", std::env::current_dir().ok()?.display(), backend.name);
    let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
    Some(cache.join(env!("CARGO_PKG_NAME")).join(format!("failed-{:016x}.json", hash(&key))))
}

fn remembered(backend: &Identity) -> BTreeSet<String> {
    let bytes = file(backend).and_then(|path| std::fs::read(path).ok());
    bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

pub(super) fn read(backend: &Identity) -> Result<BTreeSet<String>> {
    let none = || {
        Error::invalid(format!(
            "no case has failed here on {}, as far as is remembered",
            backend.name
        ))
    };
    Some(remembered(backend)).filter(|ids| !ids.is_empty()).ok_or_else(none)
}

/// A case that did not run stays as it was. A cache that cannot be written costs the run nothing.
pub(super) fn record(results: &Results) {
    let before = remembered(&results.backend);
    let mut ids = before.clone();
    for outcome in results.outcomes.iter().filter(|it| it.status != Status::Skipped) {
        if outcome.fails_run(results.strict) {
            ids.insert(outcome.id.clone())
        } else {
            ids.remove(&outcome.id)
        };
    }
    // A case that spoils a process shows it only in front of another.
    ids.extend(
        results
            .outcomes
            .iter()
            .filter(|it| it.fails_run(false))
            .filter_map(|it| it.evidence.victim.clone()),
    );
    let Some(path) = file(&results.backend).filter(|_| ids != before) else { return };
    let _ = match ids.is_empty() {
        true => std::fs::remove_file(path),
        false => (path.parent().map_or(Ok(()), std::fs::create_dir_all))
            .and_then(|()| write_atomically(&path, serde_json::json!(ids).to_string())),
    };
}
