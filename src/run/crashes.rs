//! Finds the case to blame for a crash. One that corrupts a backend's memory may well answer first,
//! and leave the next to die.

use super::Runner;
use crate::backend::Processes;
use crate::outcome::{Outcome, Status, Symptom};
use crate::suite::{Found, Selection};
use crate::text;

impl Runner {
    /// Tries again each case that crashed a process which had served another. Either it or the case
    /// before it ends as `crashed`.
    pub(super) fn trace_crashes(&self, groups: &[Vec<Found>]) {
        let Some(processes) = self.backend.processes() else { return };
        let crashed: Vec<_> = self.progress.revise(|outcomes| {
            outcomes
                .iter()
                .filter(|it| it.status == Status::Crashed)
                .map(|it| it.id.clone())
                .collect()
        });
        let suspects =
            crashed.into_iter().filter_map(|id| Some((processes.served_before_crash(&id)?, id)));
        let suspects: Vec<_> = suspects.collect();
        for (id, how) in processes.died_after_answering() {
            self.revise(&id, |culprit| blame(culprit, &how));
        }
        for (before, id) in suspects {
            self.trace(processes, groups, &before, &id);
        }
    }

    fn trace(
        &self,
        processes: &dyn Processes,
        groups: &[Vec<Found>],
        before: &str,
        id: &str,
    ) -> Option<()> {
        let run = |id: &str| {
            let selection = Selection::default().narrowed_to(id);
            let mut cases = groups.iter().flat_map(|group| selection.load(group, &self.load));
            cases.find(|it| it.loaded.id == id).map(|it| self.run_selected(&it))
        };
        processes.retire();
        let alone = run(id).filter(|alone| alone.status != Status::Crashed)?;
        processes.retire();
        run(before)?;
        let replayed = run(id)?;
        if replayed.status != Status::Crashed {
            let note =
                format!("\nit did not crash again, either in a fresh process or after {before}");
            self.revise(id, |outcome| outcome.message.get_or_insert_default().push_str(&note));
            return None;
        }
        // It may have been blamed for another crash by now, and must then stay so.
        let is_blamed = |it: &Outcome| it.message.as_ref().is_some_and(|it| it.starts_with(BLAME));
        self.revise(id, |outcome| {
            if !is_blamed(outcome) {
                *outcome = alone.clone()
            }
        });
        let crash = text::indented(&replayed.detail().join("\n"));
        let how = format!(
            "'{id}' crashes after it in the same process, and not in a fresh one:\n{crash}"
        );
        let also = text::command(&[format!("--filter={before}"), "--jobs=1".to_owned()]);
        self.revise(before, |culprit| {
            blame(culprit, &how);
            culprit.rerun =
                replayed.rerun.as_ref().zip(also.as_ref()).map(|(it, also)| format!("{it} {also}"));
            culprit.evidence.victim = Some(id.to_owned());
        });
        Some(())
    }

    fn revise(&self, id: &str, change: impl Fn(&mut Outcome)) {
        self.progress.revise(|all| all.iter_mut().filter(|it| it.id == id).for_each(change))
    }
}

const BLAME: &str = "it leaves the backend unfit to go on";

fn blame(culprit: &mut Outcome, how: &str) {
    let own = culprit
        .message
        .take()
        .map(|it| format!("\nits own result was {}:\n{it}", culprit.status.name()));
    culprit.message = Some(format!("{BLAME}\n{how}{}", own.unwrap_or_default()));
    (culprit.status, culprit.is_excused, culprit.breaks_claim) = (Status::Crashed, false, false);
    culprit.symptoms.kinds.insert(Symptom::Crashed);
    culprit.symptoms.kinds.remove(&Symptom::PartlyChecked);
}
