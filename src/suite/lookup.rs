//! Finds one case by its id, for the subcommands that work on a single case.

use std::path::PathBuf;

use super::Selection;
use super::find::find;
use crate::case::{Case, LoadOptions, LoadedCase};
use crate::error::{Error, Result};
use crate::form::present;

const MOST_SUGGESTIONS: usize = 5;

/// The valid case with this id, in the form that the id names. The error for a wrong id suggests near ones.
pub(crate) fn find_case(
    paths: &[PathBuf],
    id: &str,
    options: &LoadOptions,
) -> Result<(LoadedCase, Case)> {
    let groups = find(paths);
    let load = |selection: Selection| {
        groups
            .iter()
            .flat_map(|group| selection.load(group, options))
            .map(|found| found.loaded)
            .collect::<Vec<_>>()
    };
    let mut found = load(Selection::default().narrowed_to(id));
    // What is left after the case itself is a broken file that might have held it.
    found.sort_by_key(|loaded| loaded.id != id);
    if let Some(loaded) = found.into_iter().next() {
        let case = loaded.case.clone().map_err(|mistake| Error::invalid(mistake.to_string()))?;
        let subject = present(&case, None, &options.limits)?;
        return Ok((loaded, Case { form: None, subject, ..case }));
    }

    let mut ids: Vec<_> = load(Selection::default()).into_iter().map(|loaded| loaded.id).collect();
    ids.sort_by_cached_key(|other| (!other.contains(id), strsim::levenshtein(id, other)));
    ids.retain(|other| other.contains(id) || strsim::normalized_levenshtein(id, other) > 0.6);
    ids.truncate(MOST_SUGGESTIONS);
    let near =
        if ids.is_empty() { String::new() } else { format!("; near it: {}", ids.join(", ")) };
    Err(Error::invalid(format!("no case has the id '{id}'{near}")))
}
