//! Outputs, which every execution must get right.

use super::ObservedRun;
use super::findings::{About, Findings, Objection, Verdict, require};
use crate::backend::{Execution, Job, Observation, Outputs, Streams};
use crate::bounds::{Bounds, Rules};
use crate::case::{Allowance, Tolerances};
use crate::compare::{Comparison, Extent, Tolerance};
use crate::error::{Error, ErrorKind, Result};
use crate::gradient::gradient_name;
use crate::noise::{Excess, Leeway, Scale, Scales};
use crate::outcome::Symptom;
use crate::tensor::{Tensor, TensorType};
use crate::trial::{TrialOutput, Unchecked, Wanted};

/// Each execution must finish and give the graph's outputs, whether or not the case looks at them.
pub(super) fn completion(seen: &ObservedRun, job: &Job, findings: &mut Findings) {
    for observation in seen.observations {
        let verdict = match &observation.result {
            Ok(Outputs::Values(values)) => same_names(values, job),
            Ok(Outputs::Types(_)) => Ok(()),
            Err(error) => Err(error.into()),
        };
        if verdict.is_err() {
            let about = seen.about(seen.run.at, "the outputs");
            findings.add(&about, Some(observation.execution), verdict);
        }
    }
}

pub(super) fn survival(seen: &ObservedRun, findings: &mut Findings) {
    for observation in seen.observations {
        let broke_down =
            |error: &&Error| matches!(error.kind(), ErrorKind::Internal | ErrorKind::Timeout);
        if let Some(error) = observation.error().filter(broke_down) {
            let about = seen.about(seen.run.at, "the first run, on other inputs");
            findings.add(&about, Some(observation.execution), Err(error.into()));
        }
    }
}

pub(super) fn same_names(values: &Streams, job: &Job) -> Verdict {
    let want = job.result_names();
    let missing = job.backward.wanted.iter().find(|it| !values.contains_key(&gradient_name(it)));
    if let Some(value) = missing {
        return Err(Objection::failed(
            Symptom::WrongType,
            format!("there is no gradient of '{value}'"),
        ));
    }
    require(values.keys().eq(&want), Symptom::WrongType, || {
        format!("got {:?}, want {:?}", Vec::from_iter(values.keys()), Vec::from_iter(&want))
    })
}

/// An execution that ended in an error has its finding already, and is passed over.
pub(super) fn output(
    seen: &ObservedRun,
    output: &TrialOutput,
    findings: &mut Findings,
) -> Result<()> {
    let topic = match output.gradient_of {
        Some(value) => format!("the gradient of '{value}'"),
        None => format!("output '{}'", output.name),
    };
    let (about, key) = (seen.about(output.at, &topic), output.key());
    let finished = seen.observations.iter().filter(|it| it.result.is_ok()).collect();
    let leeway = seen.leeways.and_then(|all| all.get(output.name));
    let mut judge = OutputJudge {
        name: output.name,
        key,
        about,
        finished,
        noise: seen.noise,
        leeway,
        findings,
    };
    match &output.wanted {
        Wanted::Type(ty) => judge.has_type(ty),
        Wanted::Values(source, tolerances) => judge.has_values(&source.load()?, tolerances)?,
        Wanted::Reference(tolerances) => judge.matches_reference(seen, tolerances)?,
        Wanted::Numeric(tolerances) => {
            judge.matches_differences(seen.estimates.get(output.name), tolerances)?
        }
        Wanted::Within(bounds, rules) => judge.is_within(bounds, *rules),
    }
    Ok(())
}

/// One output, in each execution that finished.
pub(super) struct OutputJudge<'a> {
    pub(super) name: &'a str,
    /// Where it stands under `expect`.
    key: String,
    pub(super) about: About,
    pub(super) finished: Vec<&'a Observation>,
    pub(super) noise: Option<&'a Result<Scales>>,
    pub(super) leeway: Option<&'a Leeway>,
    pub(super) findings: &'a mut Findings,
}

impl OutputJudge<'_> {
    pub(super) fn unchecked(&self, why: impl Into<String>) -> Unchecked {
        Unchecked::new(&self.key, why)
    }

    fn has_type(&mut self, want: &TensorType) {
        for observation in &self.finished {
            let got = match &observation.result {
                Ok(Outputs::Types(types)) => types.get(self.name).ok_or_else(|| {
                    Objection::unsupported(
                        "its shape is unknown without running; give the inputs values",
                    )
                }),
                _ => value(observation, self.name).map(Tensor::ty),
            };
            let verdict = got.and_then(|got| same_type(got, want));
            self.findings.add(&self.about, Some(observation.execution), verdict);
        }
    }

    fn has_values(&mut self, want: &Tensor, tolerances: &Tolerances) -> Result<()> {
        let allowance = tolerances.of(want.dtype().innermost());
        if allowance.is_derived {
            self.is_within_noise(want);
            return Ok(());
        } else if want.dtype().is_container() {
            return self.has_items(want, allowance);
        }
        let atols = allowance.atols(want)?;
        match self.leeway.filter(|leeway| leeway.scale.centre.ty() == want.ty()) {
            Some(leeway) => self.is_within_leeway(leeway, want, allowance.tolerance, atols),
            None => self.compare(|got| {
                Comparison::with_atols(got, want, allowance.tolerance, atols.clone())
            }),
        }
        Ok(())
    }

    /// A sequence or an optional, each of whose tensors is held to the tolerance.
    fn has_items(&mut self, want: &Tensor, allowance: &Allowance) -> Result<()> {
        let mut largest = Extent::default();
        for observation in &self.finished {
            let pairs = value(observation, self.name).and_then(|got| paired_items(got, want, ""));
            let mut extent = Extent::default();
            for (place, got, want) in pairs.as_deref().unwrap_or_default() {
                let about = About { topic: format!("{}{place}", self.about.topic), ..self.about };
                let comparison =
                    Comparison::with_atols(got, want, allowance.tolerance, allowance.atols(want)?);
                self.findings.note_comparison(&about, self.name, got, &comparison);
                extent = extent.and(comparison.extent);
                if !comparison.matches() {
                    self.findings.add(
                        &about,
                        Some(observation.execution),
                        matching(got, &comparison),
                    );
                }
            }
            largest = std::cmp::max_by_key(largest, extent, |it| it.elements);
            self.findings.add(&self.about, Some(observation.execution), pairs.map(drop));
        }
        if largest.elements > 0 {
            self.findings.note_extent(largest);
        }
        Ok(())
    }

    /// The case's own tolerance, widened by what the backend's precision explains.
    pub(super) fn is_within_leeway(
        &mut self,
        leeway: &Leeway,
        want: &Tensor,
        tolerance: Tolerance,
        atols: Option<Tensor>,
    ) {
        let own = |got: &Tensor| Comparison::with_atols(got, want, tolerance, atols.clone());
        let needs_leeway = |got: &&Tensor| got.ty() == want.ty() && !own(got).matches();
        let width = |i| match &atols {
            _ if !want.dtype().is_float() => tolerance.integer_steps() as f64,
            Some(atols) => tolerance.with_atol(atols.at(i)).width_at(want.dtype(), want.at(i)),
            None => tolerance.width_at(want.dtype(), want.at(i)),
        };
        let given = self.finished.iter().filter_map(|it| value(it, self.name).ok());
        if let Some(why) =
            given.filter(needs_leeway).find_map(|got| leeway.scale.obstacle(got, want))
        {
            self.findings.leave(self.unchecked(format!("in the profile's precision, {why}")));
        }
        self.about.topic.push_str(", allowing for the profile's precision");
        self.compare(|got| match needs_leeway(&got) {
            true => own(&leeway.forgiving(got, want, width)).with_worst_errors_of(&own(got)),
            false => own(got),
        });
    }

    /// An error beyond the bound fails even where the bound is too wide for a pass to mean much.
    fn is_within_noise(&mut self, want: &Tensor) {
        let key = self.key.clone();
        let unchecked = |why: String| Unchecked::new(&key, why);
        let scale = match self.noise.expect("the run asked for it") {
            Ok(scales) => &scales[self.name],
            Err(error) => {
                let why = format!(
                    "no tolerance can be derived: {error}; if an op is missing, --against-cmd can run it"
                );
                self.findings.leave(unchecked(why));
                return self.has_type_of(want);
            }
        };
        if !scale.centre.has_type_of(want) {
            let given = scale.centre.whole_type();
            let why = format!("no tolerance can be derived, since the graph gives {given}");
            self.findings.leave(unchecked(why));
            return self.has_type_of(want);
        }
        let (whole, want) = (want, &want.elements());
        let elements = |got: &Tensor| same_whole_type(got, whole).map(|()| got.elements());
        match whole.dtype().is_container() {
            true => self.compare_parts(elements, |got| scale.comparison(got, want)),
            false => self.compare(|got| scale.comparison(got, want)),
        }
        let mut largest = None;
        for observation in self.finished.clone() {
            let Ok(got) = &value(observation, self.name).and_then(elements) else { continue };
            if let Some(why) = scale.obstacle(got, want) {
                self.findings.leave(unchecked(why.to_owned()));
            }
            largest = self.holds_on_average(scale, observation, got, want).or(largest);
        }
        largest.into_iter().for_each(|extent| self.findings.note_extent(extent));
    }

    /// Gives the extent of the failure, if there is one.
    pub(super) fn holds_on_average(
        &mut self,
        scale: &Scale,
        observation: &Observation,
        got: &Tensor,
        want: &Tensor,
    ) -> Option<Extent> {
        let Excess { worst, average } = scale.excess(got, want);
        (worst <= 1.0 && average > 1.0).then(|| {
            let detail = format!(
                "no one element is out of bounds, but on average they are off by {average:.1} times what rounding explains"
            );
            let verdict = Err(Objection::failed(Symptom::WrongValues, detail));
            self.findings.add(&self.about, Some(observation.execution), verdict);
            Extent { elements: want.len(), worst: average, ..Extent::default() }
        })
    }

    fn matches_reference(&mut self, seen: &ObservedRun, tolerances: &Tolerances) -> Result<()> {
        let reference = seen.reference;
        self.findings.against_reference.insert(self.name.to_owned());
        let Some(want) = reference.and_then(|it| it.values()?.get(self.name)) else {
            // The error of an execution on trial is a finding already.
            if self.finished.len() < seen.observations.len() {
                return Ok(());
            }
            let cause = reference.and_then(Observation::error).map(|error| format!(": {error}"));
            let what = if self.key.starts_with("gradients.") { "gradient" } else { "value" };
            let why = format!("the reference gave no {what}{}", cause.unwrap_or_default());
            self.findings.leave(self.unchecked(why));
            return Ok(());
        };
        if reference.is_some_and(|it| it.execution == Execution::Reference) {
            self.about.topic.push_str(" against the reference interpreter's");
            self.finished.retain(|observation| observation.execution != Execution::Reference);
        } else {
            self.about.topic.push_str(" against the other program's");
        }
        self.has_values(want, tolerances)
    }

    fn is_within(&mut self, bounds: &Bounds, rules: Rules) {
        let ((tolerance, radii), want) = (bounds.tolerance(rules), &bounds.centre);
        self.compare(|got| {
            let judged = if got.ty() == want.ty() { bounds.masked(got) } else { got.clone() };
            Comparison::with_atols(&judged, want, tolerance, radii.clone())
        });
    }

    pub(super) fn has_type_of(&mut self, want: &Tensor) {
        for observation in &self.finished {
            let verdict = value(observation, self.name).and_then(|got| same_whole_type(got, want));
            self.findings.add(&self.about, Some(observation.execution), verdict);
        }
    }

    pub(super) fn compare(&mut self, compare: impl Fn(&Tensor) -> Comparison) {
        self.compare_parts(|got| Ok(got.clone()), compare);
    }

    /// `part` takes from an output what is to be compared.
    fn compare_parts(
        &mut self,
        part: impl Fn(&Tensor) -> Result<Tensor, Objection>,
        compare: impl Fn(&Tensor) -> Comparison,
    ) {
        // Executions that agree share their tensors, so one comparison usually serves them all.
        let mut last: Option<(Tensor, Comparison)> = None;
        let mut largest = Extent::default();
        for observation in &self.finished {
            let verdict = value(observation, self.name).and_then(&part).and_then(|got| {
                let got = &got;
                last.take_if(|(compared, _)| compared != got);
                let (_, comparison) = last.get_or_insert_with(|| (got.clone(), compare(got)));
                self.findings.note_comparison(&self.about, self.name, got, comparison);
                largest = std::cmp::max_by_key(largest, comparison.extent, |it| it.elements);
                matching(got, comparison)
            });
            self.findings.add(&self.about, Some(observation.execution), verdict);
        }
        if largest.elements > 0 {
            self.findings.note_extent(largest);
        }
    }
}

pub(super) fn value<'a>(observation: &'a Observation, name: &str) -> Result<&'a Tensor, Objection> {
    let value = observation.values().and_then(|values| values.get(name));
    value.ok_or_else(|| Objection::failed(Symptom::WrongType, "the output is missing"))
}

/// The tensors in two containers, each pair with words for its place, if the two hold as many.
fn paired_items(
    got: &Tensor,
    want: &Tensor,
    place: &str,
) -> Result<Vec<(String, Tensor, Tensor)>, Objection> {
    if !want.dtype().is_container() {
        return Ok(vec![(place.to_owned(), got.clone(), want.clone())]);
    }
    require(got.dtype() == want.dtype(), Symptom::WrongType, || {
        format!("got {}, want {}", got.ty(), want.ty())
    })?;
    let items = |it: &Tensor| {
        it.to_items().map_err(|why| Objection::failed(Symptom::WrongType, why.to_string()))
    };
    let (given, wanted) = (items(got)?, items(want)?);
    let counts =
        || format!("got {} with a count of {}, want {}", got.ty(), given.len(), wanted.len());
    require(given.len() == wanted.len(), Symptom::WrongType, counts)
        .map_err(|it| it.of_shape_alone(true))?;
    let mut pairs = Vec::new();
    for (number, pair) in given.iter().zip(&wanted).enumerate() {
        let place =
            if want.dtype().is_optional() { place.to_owned() } else { format!(", item {number}") };
        pairs.extend(paired_items(pair.0, pair.1, &place)?);
    }
    Ok(pairs)
}

fn matching(got: &Tensor, comparison: &Comparison) -> Verdict {
    same_type(got.ty(), comparison.wanted_type())?;
    require(comparison.matches(), Symptom::WrongValues, || comparison.to_string())
}

fn same_whole_type(got: &Tensor, want: &Tensor) -> Verdict {
    let words = || format!("got {}, want {}", got.whole_type(), want.whole_type());
    require(got.has_type_of(want), Symptom::WrongType, words)
        .map_err(|objection| objection.of_shape_alone(got.dtype() == want.dtype()))
}

fn same_type(got: &TensorType, want: &TensorType) -> Verdict {
    let verdict = require(got == want, Symptom::WrongType, || format!("got {got}, want {want}"));
    verdict.map_err(|objection| objection.of_shape_alone(got.dtype == want.dtype))
}
