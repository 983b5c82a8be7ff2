//! The worst ULP error of each op in each dtype.

use std::collections::{BTreeMap, BTreeSet};

use super::digest::aligned;
use crate::outcome::Results;
use crate::text;

/// By op, then by the output's dtype.
pub(super) type WorstUlp = BTreeMap<String, BTreeMap<String, u64>>;

/// Only a case with a single op can say whose error it is.
pub(super) fn worst_ulp(results: &Results) -> WorstUlp {
    let mut table = WorstUlp::new();
    for outcome in &results.outcomes {
        let [op] = &outcome.ops[..] else { continue };
        for &(ref dtype, steps) in &outcome.evidence.ulp_by_dtype {
            let worst = table.entry(op.clone()).or_default().entry(dtype.clone()).or_default();
            *worst = steps.max(*worst);
        }
    }
    table
}

pub(crate) fn ulp_table(results: &Results) -> String {
    let table = worst_ulp(results);
    if table.is_empty() {
        return "no single-op case compared floats, so there are no ULP errors to show\n\n".into();
    }
    let dtypes: BTreeSet<_> = table.values().flat_map(BTreeMap::keys).collect();
    let mut rows = vec![vec!["worst ULP".to_owned()]];
    rows[0].extend(dtypes.iter().map(|dtype| text::one_line(dtype)));
    for (op, worst) in &table {
        let cell = |dtype: &&String| worst.get(*dtype).map_or("-".to_owned(), u64::to_string);
        rows.push([text::one_line(op)].into_iter().chain(dtypes.iter().map(cell)).collect());
    }
    aligned(&rows) + "\n"
}
