//! The part of an update that says how each listed case fails.

use super::document::{Document, Listed};
use super::update::Log;
use super::{Baseline, recorded_status};
use crate::compare::Extent;
use crate::glob::Pattern;
use crate::outcome::{Outcome, Status, Symptom, Symptoms};

/// The document has every status right by now. `old` is what it said before the update.
pub(super) fn record_symptoms(
    document: &mut Document,
    old: &Baseline,
    outcomes: &[Outcome],
    whole: bool,
    log: &mut Log,
) {
    let failed =
        outcomes.iter().filter(|outcome| outcome.status == Status::Failed || outcome.is_excused);
    if whole {
        describe_globs(document, failed, log);
    }
    let (current, mut exceptions) = (Baseline::of(document), Vec::new());
    for outcome in
        outcomes.iter().filter(|outcome| recorded_status(outcome, outcome.status).is_some())
    {
        let Outcome { id, symptoms, .. } = outcome;
        let Some(listing) = current.listing(id) else { continue };
        if !is_outdated(&listing.symptoms, outcome) {
            continue;
        } else if current.ids.contains_key(id) {
            document.entries[listing.entry].cases[listing.position].symptoms = symptoms.clone();
        } else {
            let listed = Listed { symptoms: symptoms.clone(), ..Listed::new(Pattern::exact(id)) };
            exceptions.push((listing.entry, listed));
        }
        if recorded_status(outcome, old.expects(id).0) == Some(old.expects(id).0) {
            let how = symptoms.beyond(&listing.symptoms).unwrap_or_else(|| symptoms.words());
            log.lines.push(format!("changed the symptom of {id}: {how}"));
            log.changed += 1;
        }
    }
    exceptions.into_iter().for_each(|(entry, listed)| document.entries[entry].insert(listed));
}

/// An error that has become clearly smaller is recorded too, so that it cannot grow back unseen.
pub(super) fn is_outdated(known: &Symptoms, outcome: &Outcome) -> bool {
    let [known, now] = [known, &outcome.symptoms].map(|it| it.with_status(outcome.status));
    known.kinds != now.kinds
        || known.extent.is_some() != now.extent.is_some()
        || now.beyond(&known).is_some()
        || known.beyond(&now).is_some()
}

fn is_vague(Symptoms { kinds, extent }: &Symptoms) -> bool {
    kinds.is_empty() || kinds.contains(&Symptom::WrongValues) && extent.is_none()
}

/// A glob without symptoms would excuse anything in a case that is added later. It gets all the
/// kinds that its cases show, and the largest extent.
fn describe_globs<'a>(
    document: &mut Document,
    failed: impl Iterator<Item = &'a Outcome>,
    log: &mut Log,
) {
    let current = Baseline::of(document);
    for Outcome { id, symptoms: own, .. } in failed {
        let Some(glob) = current.first_glob(id) else { continue };
        let entry = &mut document.entries[glob.entry];
        if entry.status == Status::Failed && is_vague(&glob.symptoms) {
            let Listed { pattern, symptoms, .. } = &mut entry.cases[glob.position];
            if *symptoms == glob.symptoms {
                log.lines.push(format!("gave the glob {} its cases' symptoms", pattern.text()));
                log.changed += 1;
            }
            symptoms.kinds.extend(&own.kinds);
            symptoms.extent = symptoms.extent.into_iter().chain(own.extent).reduce(Extent::max);
        }
    }
}
