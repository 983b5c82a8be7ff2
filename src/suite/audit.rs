//! What must be known of a selection as a whole, before it is cut into shards.

use std::cell::Cell;
use std::path::PathBuf;

use super::select::{dtypes_of, ops_of};
use super::shard::hash;
use super::{Found, Selected, Selection, find};
use crate::case::{LoadOptions, load_file};
use crate::error::{Error, Result};
use crate::panic::catch_panic;

impl Selection {
    /// Fails if a filter, a tag, an op or a dtype takes no case, since a misspelt one would drop cases in silence.
    pub(crate) fn check_each_selects(
        &self,
        paths: &[PathBuf],
        options: &LoadOptions,
    ) -> Result<()> {
        let (mut filters, mut tags) = (self.filters.clone(), self.tags.clone());
        let (mut ops, mut dtypes) = (self.ops.clone(), self.dtypes.clone());
        // A lone one that takes nothing leaves nothing to check, which is an error of its own.
        if [filters.len(), tags.len(), ops.len(), dtypes.len()].iter().all(|&count| count <= 1) {
            return Ok(());
        }
        let whole = Self { shard: None, ..self.clone() };
        for group in find(paths) {
            for Selected { loaded, .. } in whole.load(&group, options) {
                // An invalid case may be the one that was meant, and fails the run anyway.
                let Ok(case) = &loaded.case else { return Ok(()) };
                ops.retain(|op| !ops_of(case).contains(op));
                dtypes.retain(|dtype| dtypes_of(case).is_some_and(|own| !own.contains(dtype)));
                filters.retain(|filter| !self.fits(filter, &loaded.id));
                tags.retain(|tag| !loaded.tags.contains(tag));
            }
            if filters.is_empty() && tags.is_empty() && ops.is_empty() && dtypes.is_empty() {
                return Ok(());
            }
        }
        let filters = filters.iter().map(|filter| format!("--filter '{filter}'"));
        let mut idle: Vec<_> =
            filters.chain(tags.iter().map(|tag| format!("--tag '{tag}'"))).collect();
        idle.extend(ops.iter().map(|op| format!("--op '{op}'")));
        idle.extend(dtypes.iter().map(|dtype| format!("--dtype {dtype}")));
        Err(Error::invalid(format!("no case is selected by {}", idle.join(", nor by "))))
    }

    /// A text that the shards of one run share: their tags and forms, and a digest of the ids that pass their
    /// filters. Paths are no part of it, since they differ between machines.
    pub(crate) fn fingerprint(&self, groups: &[Vec<Found>], options: &LoadOptions) -> String {
        let (count, digest) = (Cell::new(0u64), Cell::new(0u64));
        // The loader shows every id to its filter. Wanting none spares validating them.
        let note = |id: &str| {
            if self.passes_filters(id) {
                count.set(count.get() + 1);
                digest.set(digest.get().wrapping_add(hash(id)));
            }
            false
        };
        for file in groups.iter().flatten().filter(|file| file.problem.is_none()) {
            match file.test_parts {
                Some(_) => _ = note(&file.id),
                None => _ = catch_panic(|| Ok(load_file(&file.path, file.root(), options, &note))),
            }
        }
        let mut text = format!("{} ids ({:016x})", count.get(), digest.get());
        let dtypes = Vec::from_iter(self.dtypes.iter().map(|dtype| dtype.to_string()));
        for (flag, tags) in [
            ("--tag", &self.tags),
            ("--skip-tag", &self.skip_tags),
            ("--op", &self.ops),
            ("--dtype", &dtypes),
        ] {
            let sorted = std::collections::BTreeSet::from_iter(tags);
            text.extend(sorted.into_iter().map(|tag| format!(" {flag} {tag}")));
        }
        text.extend(self.forms.iter().map(|form| format!(" --forms {}", form.name())));
        text
    }
}
