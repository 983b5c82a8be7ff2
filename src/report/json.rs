//! The JSON report. Users store these, so a field may be added but never renamed or reinterpreted.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::accuracy::{WorstUlp, worst_ulp};
use super::{Reported, SideBySide, digest};
use crate::backend::Identity;
use crate::compare::{Difference, Extent, Mismatch};
use crate::error::{Error, Result};
use crate::file;
use crate::outcome::{
    BaselineMatch, Evidence, Given, Incomplete, Outcome, Results, Status, Symptom, Symptoms,
};
use crate::profile::Claims;
use crate::suite::Shard;

const FORMAT: u32 = 1;

type DTypesByOp = BTreeMap<String, BTreeSet<String>>;

#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    format: u32,
    backend: Backend,
    /// The count of each status.
    summary: BTreeMap<String, usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    strict: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<Claims>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    claims: Option<Score>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    empty_shard: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    shards: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    selection: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    incomplete: Option<Incomplete>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(default)]
    seconds: Option<f64>,
    #[serde(skip_deserializing, skip_serializing_if = "BTreeMap::is_empty")]
    worst_ulp: WorstUlp,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    comparison: Option<Comparison>,
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    causes: Vec<Cause>,
    cases: Vec<Case>,
}

#[derive(Serialize)]
struct Score {
    passed: usize,
    of: usize,
}

#[derive(Serialize)]
struct Cause {
    title: String,
    count: usize,
    /// The smallest first.
    cases: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Backend {
    name: String,
    version: String,
}

#[derive(Serialize, Deserialize)]
struct Case {
    id: String,
    file: String,
    line: Option<usize>,
    status: String,
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symptom: Option<StoredSymptoms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    excused: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    breaks_claim: bool,
    seconds: f64,
    tags: Vec<String>,
    ops: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    exercises: DTypesByOp,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    steering: DTypesByOp,
    #[serde(skip_serializing_if = "Option::is_none")]
    worst_ulp: Option<u64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    ulp_by_dtype: BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worst_abs_error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_bytes: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    against_reference: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unchecked: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<Baseline>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rerun: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doc: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpt: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<Box<Given>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mismatches: Vec<WrongOutput>,
}

/// What a baseline said of a case. The case is known if `expected` is its status, unless it has
/// `changed`.
#[derive(Serialize, Deserialize)]
struct Baseline {
    expected: String,
    reason: String,
    /// How its symptom differs from the known one.
    #[serde(skip_serializing_if = "Option::is_none")]
    changed: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredSymptoms {
    kinds: Vec<String>,
    #[serde(flatten)]
    extent: Option<Extent>,
}

#[derive(Serialize, Deserialize)]
struct WrongOutput {
    subject: String,
    dtype: String,
    shape: Vec<usize>,
    differing: usize,
    worst: Vec<WrongElement>,
    map: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct WrongElement {
    index: Vec<usize>,
    got: String,
    want: String,
    ulp: Option<u64>,
}

#[derive(Serialize)]
struct Comparison {
    runs: Vec<ComparedRun>,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct ComparedRun {
    files: Vec<String>,
    backend: Backend,
    summary: BTreeMap<String, usize>,
}

#[derive(Serialize)]
struct Change {
    id: String,
    change: &'static str,
    statuses: Vec<Option<&'static str>>,
}

pub(crate) fn json(reported: Reported) -> String {
    inert(&serde_json::to_string_pretty(&Report::of(reported)).expect("every key is a string"))
        + "\n"
}

/// The same JSON, spelt so that it holds no command for a CI runner that reads it in a log.
pub(super) fn inert(json: &str) -> String {
    json.replace("##", "#\\u0023")
}

pub(crate) fn read_json(path: &Path) -> Result<Results> {
    let text = file::read_text(path, usize::MAX).map_err(|error| error.message);
    text.and_then(|text| parse(&text))
        .map_err(|why| Error::invalid(format!("{}: {why}", path.display())))
}

fn parse(text: &str) -> Result<Results, String> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a 'format'")]
    struct Header {
        format: u64,
    }
    let malformed = |error| format!("this is not a tensorcase JSON report: {error}");
    let Header { format } = serde_json::from_str(text).map_err(malformed)?;
    file::check_format(format.into(), FORMAT)?;
    serde_json::from_str::<Report>(text).map_err(malformed)?.into_results()
}

impl Report {
    pub(super) fn of(reported: Reported) -> Self {
        let results = reported.latest();
        let cause = |cause: &crate::cause::Cause| Cause {
            title: cause.title(),
            count: cause.members.len(),
            cases: cause.members.iter().map(|&at| results.outcomes[at].id.clone()).collect(),
        };
        Self {
            format: FORMAT,
            backend: backend(results),
            summary: summary(results),
            strict: results.strict,
            profile: results.profile.clone(),
            claims: results
                .profile
                .as_ref()
                .map(|_| results.score())
                .map(|(passed, of)| Score { passed, of }),
            causes: digest::causes(results).iter().map(cause).collect(),
            empty_shard: results.empty_shard,
            shards: results.shards.iter().map(Shard::to_string).collect(),
            selection: results.selection.clone(),
            incomplete: reported.judged().incomplete.clone(),
            notes: results.notes.clone(),
            seconds: Some(seconds(results.elapsed)),
            worst_ulp: worst_ulp(results),
            comparison: match reported {
                Reported::One(_) => None,
                Reported::Comparison(sides) => Some(Comparison::of(sides)),
            },
            cases: results.outcomes.iter().cloned().map(Case::of).collect(),
        }
    }

    fn into_results(self) -> Result<Results, String> {
        let total = self.seconds.unwrap_or_else(|| self.cases.iter().map(|c| c.seconds).sum());
        let shard =
            |text: &String| text.parse().map_err(|why| format!("the shard '{text}': {why}"));
        let mut results = Results {
            backend: Identity { name: self.backend.name, version: self.backend.version },
            outcomes: self.cases.into_iter().map(Case::into_outcome).collect::<Result<_, _>>()?,
            strict: self.strict,
            profile: self.profile,
            empty_shard: self.empty_shard,
            shards: self.shards.iter().map(shard).collect::<Result<_, _>>()?,
            selection: self.selection,
            incomplete: self.incomplete,
            notes: self.notes,
            elapsed: duration(total)?,
        };
        results.empty_shard &= results.outcomes.is_empty();
        results.outcomes.sort_by(|a, b| a.id.cmp(&b.id));
        // A report that lost its failures must not open as a success.
        for (name, said) in self.summary {
            let found = Status::from_name(&name).map_or(said, |status| results.count(status));
            if found != said {
                return Err(format!("the summary says {said} {name}, but the cases hold {found}"));
            }
        }
        Ok(results)
    }
}

impl Comparison {
    fn of(sides: &SideBySide) -> Self {
        let runs = sides.runs.iter().map(|run| ComparedRun {
            files: run.files.clone(),
            backend: backend(&run.results),
            summary: summary(&run.results),
        });
        let changes = sides.rows.iter().map(|row| Change {
            id: row.id.clone(),
            change: row.change.words(),
            statuses: row.statuses.iter().map(|status| status.map(Status::name)).collect(),
        });
        Self { runs: runs.collect(), changes: changes.collect() }
    }
}

impl Case {
    fn of(outcome: Outcome) -> Self {
        let Evidence { exercises, steering, ulp_by_dtype, mismatches, source, given, .. } =
            outcome.evidence;
        let baseline = |matched| {
            let (expected, reason, changed) = match matched {
                BaselineMatch::Known { reason } => (outcome.status, reason, None),
                BaselineMatch::Worse { reason, how } => (outcome.status, reason, Some(how)),
                BaselineMatch::Changed { expected, reason } => (expected, reason, None),
            };
            Baseline { expected: expected.name().to_owned(), reason, changed }
        };
        Self {
            id: outcome.id,
            file: outcome.file.to_string_lossy().into_owned(),
            line: outcome.line,
            status: outcome.status.name().to_owned(),
            message: outcome.message,
            symptom: StoredSymptoms::of(&outcome.symptoms),
            refusal: outcome.refusal,
            seconds: seconds(outcome.elapsed),
            tags: outcome.tags,
            ops: outcome.ops,
            exercises: by_op(exercises),
            steering: by_op(steering),
            excused: outcome.is_excused,
            breaks_claim: outcome.breaks_claim,
            given,
            worst_ulp: outcome.worst_ulp,
            worst_abs_error: outcome.worst_abs_error,
            peak_bytes: outcome.peak_bytes,
            ulp_by_dtype: ulp_by_dtype.into_iter().collect(),
            against_reference: outcome.against_reference,
            baseline: outcome.baseline.map(baseline),
            unchecked: outcome.unchecked,
            rerun: outcome.rerun,
            doc: outcome.doc,
            excerpt: outcome.excerpt,
            source,
            mismatches: mismatches.into_iter().map(WrongOutput::of).collect(),
        }
    }

    fn into_outcome(self) -> Result<Outcome, String> {
        let status = |name: &str| {
            Status::from_name(name).ok_or_else(|| {
                format!(
                    "'{}' has the status '{name}', which this tensorcase does not know",
                    self.id
                )
            })
        };
        let matched =
            |Baseline { expected, reason, changed }| match (expected == self.status, changed) {
                (true, None) => Ok(BaselineMatch::Known { reason }),
                (true, Some(how)) => Ok(BaselineMatch::Worse { reason, how }),
                (false, _) => {
                    status(&expected).map(|expected| BaselineMatch::Changed { expected, reason })
                }
            };
        Ok(Outcome {
            status: status(&self.status)?,
            baseline: self.baseline.map(matched).transpose()?,
            id: self.id,
            file: Path::new(&self.file).into(),
            line: self.line,
            message: self.message,
            symptoms: self
                .symptom
                .map(StoredSymptoms::into_symptoms)
                .transpose()?
                .unwrap_or_default(),
            refusal: self.refusal,
            is_excused: self.excused,
            breaks_claim: self.breaks_claim,
            excerpt: self.excerpt,
            doc: self.doc,
            rerun: self.rerun,
            elapsed: duration(self.seconds)?,
            tags: self.tags,
            ops: self.ops,
            worst_ulp: self.worst_ulp,
            worst_abs_error: self.worst_abs_error,
            peak_bytes: self.peak_bytes,
            against_reference: self.against_reference,
            unchecked: self.unchecked,
            evidence: Evidence {
                exercises: pairs(self.exercises),
                steering: pairs(self.steering),
                given: self.given,
                victim: None,
                ulp_by_dtype: self.ulp_by_dtype.into_iter().collect(),
                mismatches: self.mismatches.into_iter().map(WrongOutput::into_mismatch).collect(),
                source: self.source,
            },
        })
    }
}

impl StoredSymptoms {
    fn of(Symptoms { kinds, extent }: &Symptoms) -> Option<Self> {
        let kinds: Vec<_> = kinds.iter().map(|kind| kind.words().to_owned()).collect();
        (!kinds.is_empty()).then_some(Self { kinds, extent: *extent })
    }

    fn into_symptoms(self) -> Result<Symptoms, String> {
        let kind = |words: &String| {
            Symptom::from_words(words)
                .ok_or_else(|| format!("this tensorcase does not know the symptom '{words}'"))
        };
        Ok(Symptoms {
            kinds: self.kinds.iter().map(kind).collect::<Result<_, _>>()?,
            extent: self.extent,
        })
    }
}

impl WrongOutput {
    fn of((subject, Mismatch { dtype, shape, differing, worst, map }): (String, Mismatch)) -> Self {
        let element = |Difference { index, got, want, ulp }| WrongElement { index, got, want, ulp };
        let worst = worst.into_iter().map(element).collect();
        Self { subject, dtype, shape, differing, worst, map }
    }

    fn into_mismatch(self) -> (String, Mismatch) {
        let Self { subject, dtype, shape, differing, worst, map } = self;
        let element = |WrongElement { index, got, want, ulp }| Difference { index, got, want, ulp };
        let worst = worst.into_iter().map(element).collect();
        (subject, Mismatch { dtype, shape, differing, worst, map })
    }
}

fn by_op(pairs: Vec<(String, String)>) -> DTypesByOp {
    let mut dtypes = DTypesByOp::new();
    pairs.into_iter().for_each(|(op, dtype)| _ = dtypes.entry(op).or_default().insert(dtype));
    dtypes
}

fn pairs(dtypes: DTypesByOp) -> Vec<(String, String)> {
    let of_op =
        |(op, dtypes): (String, BTreeSet<_>)| dtypes.into_iter().map(move |it| (op.clone(), it));
    dtypes.into_iter().flat_map(of_op).collect()
}

fn backend(results: &Results) -> Backend {
    Backend { name: results.backend.name.clone(), version: results.backend.version.clone() }
}

fn summary(results: &Results) -> BTreeMap<String, usize> {
    Status::ALL.map(|status| (status.name().to_owned(), results.count(status))).into()
}

/// Rounded to the microsecond, so that a report is written back as it was read.
fn seconds(elapsed: Duration) -> f64 {
    (elapsed.as_secs_f64() * 1e6).round() / 1e6
}

fn duration(seconds: f64) -> Result<Duration, String> {
    Duration::try_from_secs_f64(seconds).map_err(|_| format!("{seconds} is no number of seconds"))
}
