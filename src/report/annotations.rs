//! GitHub Actions' workflow commands, which put a failure beside its line in a pull request.

use std::path::Path;

use super::{Reported, digest};
use crate::outcome::Outcome;
use crate::text;

/// GitHub shows no more than ten errors of a step.
const SHOWN: usize = 10;
const MESSAGE_BYTES: usize = 3_000;

/// `place` gives a file's path from the root of the repository.
pub(crate) fn annotations(reported: Reported, place: impl Fn(&Path) -> String) -> String {
    let annotation = |outcome: &Outcome| {
        let title = format!("{} {}", digest::label(outcome), outcome.id);
        let message = text::clipped(&text::printable(&outcome.explanation()), MESSAGE_BYTES);
        format!(
            "::error file={}{},title={}::{}\n",
            property(&place(&outcome.file)),
            outcome.line.map(|line| format!(",line={line}")).unwrap_or_default(),
            property(&title),
            data(&message),
        )
    };
    let alarm =
        reported.alarm().map(|alarm| format!("::error title=tensorcase::{}\n", data(&alarm)));
    let failures = digest::ranked_failures(reported.judged()).into_iter().map(annotation);
    alarm.into_iter().chain(failures).take(SHOWN).collect()
}

fn data(printable: &str) -> String {
    text::inert(printable).replace('%', "%25").replace('\n', "%0A")
}

fn property(raw: &str) -> String {
    data(&text::one_line(raw)).replace(':', "%3A").replace(',', "%2C")
}
