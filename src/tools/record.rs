//! Writes a case's expected fixtures from what a backend gives.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::backend::{Execution, Job, Observation};
use crate::case::{
    Destination, ExpectedOutput, ExpectedValue, FixtureLog, GraphCase, LoadOptions, Subject,
};
use crate::compare::Comparison;
use crate::error::{Error, Result};
use crate::file::{real_path, write_atomically};
use crate::interrupt;
use crate::panic::catch_panic;
use crate::run::Runner;
use crate::suite::find_case;
use crate::tensor::{Tensor, npy};
use crate::trial::backward;

/// What became of one fixture.
pub(crate) struct Recorded {
    /// The path, and the key if there is one.
    pub(crate) name: String,
    pub(crate) action: Action,
}

pub(crate) enum Action {
    Written,
    Replaced,
    /// The backend's value passes against the stored one.
    Kept,
    /// It does not, for this reason, and overwriting was not allowed.
    Differs(String),
}

/// A file under its real name, and a plain key in it.
type Place = (PathBuf, Option<String>);

/// One fixture, and every value that is held against it.
struct Slot<'a> {
    place: Place,
    destination: &'a Destination,
    /// Never empty. The first is the value to write.
    values: Vec<(&'a ExpectedOutput, &'a Tensor)>,
}

/// Every refusal comes before the first write.
pub(crate) fn record(
    runner: &Runner,
    paths: &[PathBuf],
    id: &str,
    overwrite: bool,
) -> Result<Vec<Recorded>> {
    let log = Arc::new(FixtureLog::default());
    let options = LoadOptions { log: Some(log.clone()), recording: true, ..runner.load.clone() };
    let (loaded, case) = find_case(paths, id, &options)?;
    if loaded.case.is_ok_and(|case| case.form.is_some()) {
        return Err(Error::invalid(format!("{id} is a form; record the case as it is written")));
    }
    let nothing = || Error::invalid(format!("{id} expects no output from an .npy or .npz file"));
    let case = match &case.subject {
        Subject::Graph(case) if destinations(case).next().is_some() => case,
        Subject::Unsupported(reason) => return Err(Error::unsupported(reason)),
        _ => return Err(nothing()),
    };
    let observed = catch_panic(|| observe(runner, case))?;
    let slots = slots(case, &observed)?;
    let inputs: Vec<Place> =
        log.take().into_keys().map(|input| (real_path(&input.path), input.key)).collect();

    let mut recorded = Vec::new();
    for (index, slot) in slots.iter().enumerate() {
        if slots[..index].iter().any(|other| overlap(&other.place, &slot.place)) {
            return Err(refusal(slot.destination, "it is named both as an .npy and as an .npz"));
        }
        let action = slot.decide(runner, &inputs, overwrite)?;
        recorded.push(Recorded { name: name(slot.destination), action });
    }
    let is_due = |(_, recorded): &(_, &Recorded)| {
        matches!(recorded.action, Action::Written | Action::Replaced)
    };
    interrupt::finish(|| {
        slots.iter().zip(&recorded).filter(is_due).try_for_each(|(slot, _)| slot.write())
    })?;
    Ok(recorded)
}

/// Each output that is expected from a file, after the index of its run.
fn destinations(case: &GraphCase) -> impl Iterator<Item = (usize, &ExpectedOutput, &Destination)> {
    case.runs.iter().enumerate().flat_map(|(index, run)| {
        run.expected().filter_map(move |output| match &output.value.value {
            ExpectedValue::Tensor(source) => Some((index, &output.value, source.destination()?)),
            _ => None,
        })
    })
}

/// What each execution gives for each run. The one that the case configures comes first.
fn observe(runner: &Runner, case: &GraphCase) -> Result<Vec<Vec<Observation>>> {
    let job = Job::new(case.graph.build_to_send()?, case.options.clone());
    let mut job =
        Job { is_run_once: case.runs.len() == 1, ..job.with_file(case.graph.model_file()) };
    if !runner.backend.capabilities().differentiates {
        if destinations(case).any(|(run, output, _)| {
            case.runs[run].gradients.iter().any(|it| std::ptr::eq(&it.value, output))
        }) {
            return Err(Error::invalid("the backend gives no gradients to record"));
        }
    } else {
        job.backward = backward::asked_by(&case.runs, &job, &runner.limits())?;
    }
    let mut loaded = runner.backend.load(&job, runner.limits());
    let mut runs = Vec::<Vec<Observation>>::new();
    for run in &case.runs {
        let before = runs.last().map(|it| &it[0]);
        let given = before.and_then(Observation::values).cloned().unwrap_or_default();
        let mut feeds = run.load(&given).ok_or_else(|| {
            let why = before.and_then(Observation::error).map(|it| format!(": {it}"));
            Error::invalid(format!(
                "run {} gave nothing to feed the next{}",
                runs.len(),
                why.unwrap_or_default()
            ))
        })??;
        backward::add_seeds(&mut feeds, run, &job, &runner.limits())?
            .map_err(|it| Error::invalid(it.value))?;
        let mut observations = loaded.observe(Some(&feeds));
        observations.sort_by_key(|observation| observation.execution != Execution::Configured);
        runs.push(observations);
    }
    Ok(runs)
}

fn slots<'a>(case: &'a GraphCase, observed: &'a [Vec<Observation>]) -> Result<Vec<Slot<'a>>> {
    let mut slots: Vec<Slot> = Vec::new();
    for (run, output, destination) in destinations(case) {
        // A backend may have several executions, and all must pass against what is written.
        let mut values = Vec::new();
        for observation @ Observation { execution, .. } in &observed[run] {
            if let Some(error) = observation.error() {
                let why = format_args!("{execution} gave no outputs: {error}");
                return Err(refusal(destination, why));
            }
            let value =
                observation.values().and_then(|all| all.get(&output.name)).ok_or_else(|| {
                    refusal(
                        destination,
                        format_args!("{execution} gave no output '{}'", output.name),
                    )
                })?;
            check_type(destination, value)?;
            values.push((output, value));
        }
        let key = destination.key.as_deref().map(|key| npy::plain_key(key).to_owned());
        let place = (real_path(&destination.path), key);
        match slots.iter_mut().find(|slot| slot.place == place) {
            Some(slot) => slot.values.append(&mut values),
            None => slots.push(Slot { place, destination, values }),
        }
    }
    Ok(slots)
}

/// Refuses a value that would make the case invalid once it is stored.
fn check_type(destination: &Destination, value: &Tensor) -> Result<()> {
    let written = match (destination.dtype, &destination.shape) {
        (Some(dtype), _) if dtype != value.dtype() => format!("says {dtype}"),
        (_, Some(shape)) if shape != value.shape() => format!("says shape {shape:?}"),
        (None, _) if value.dtype().numpy_descr().contains('V') => {
            format!("lacks 'dtype: {}' beside the path", value.dtype())
        }
        _ => return Ok(()),
    };
    Err(refusal(
        destination,
        format_args!("the backend gave {}, but the case {written}", value.ty()),
    ))
}

impl Slot<'_> {
    fn decide(&self, runner: &Runner, inputs: &[Place], overwrite: bool) -> Result<Action> {
        let Self { destination, place, .. } = self;
        let mut action = Action::Written;
        if !destination.is_missing() {
            let stored =
                runner.load.arrays.read(destination.source(), runner.load.limits.max_tensor_bytes);
            let fault = match &stored {
                Ok(stored) => self.mismatch(stored)?,
                Err(error) => Some(error.to_string()),
            };
            match fault {
                None => return Ok(Action::Kept),
                Some(why) if !overwrite => return Ok(Action::Differs(why)),
                Some(_) => action = Action::Replaced,
            }
            // A slip in the path must not cost a file that holds something else.
            if destination.key.is_some() {
                npy::keys(&destination.path)?;
            } else if stored.is_err() && destination.path.extension().is_none_or(|e| e != "npy") {
                return Err(refusal(destination, "the file that is there is not an .npy"));
            }
        }
        if inputs.iter().any(|input| overlap(input, place)) {
            return Err(refusal(destination, "the case also reads it as an input"));
        }
        match self.mismatch(self.values[0].1)? {
            Some(why) => {
                Err(refusal(destination, format_args!("it would have to hold two values: {why}")))
            }
            None => Ok(action),
        }
    }

    /// Why the case would fail if the fixture held `want`.
    fn mismatch(&self, want: &Tensor) -> Result<Option<String>> {
        for (output, got) in &self.values {
            let allowance = output.tolerance.of(want.dtype());
            let atols = if got.ty() == want.ty() { allowance.atols(want)? } else { None };
            let comparison = Comparison::with_atols(got, want, allowance.tolerance, atols);
            if !comparison.matches() {
                return Ok(Some(comparison.to_string()));
            }
        }
        Ok(None)
    }

    fn write(&self) -> Result<()> {
        let (Destination { path, key, .. }, value) = (self.destination, self.values[0].1);
        let failed = |error| refusal(self.destination, error);
        let mut bytes = Vec::new();
        match key {
            Some(key) => bytes = npy::archive_with(path, key, value)?,
            None => npy::write(value, &mut bytes).map_err(failed)?,
        }
        fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).map_err(failed)?;
        write_atomically(path, bytes).map_err(failed)
    }
}

/// Whether writing one would change the other.
fn overlap((a, a_key): &Place, (b, b_key): &Place) -> bool {
    a == b && (a_key == b_key || a_key.is_none() || b_key.is_none())
}

fn name(destination: &Destination) -> String {
    fixture_name(&destination.path, destination.key.as_deref())
}

pub(super) fn fixture_name(path: &Path, key: Option<&str>) -> String {
    let key = key.map(|key| format!(", key '{key}'")).unwrap_or_default();
    format!("{}{key}", path.display())
}

fn refusal(destination: &Destination, why: impl Display) -> Error {
    Error::invalid(format!("cannot record {}: {why}", name(destination)))
}
