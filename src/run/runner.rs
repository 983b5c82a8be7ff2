//! Takes each selected case from its file to its outcome.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Bench, Progress, conduct, pool};
use crate::backend::{Capabilities, Embedded, Executor, Reference};
use crate::case::{Case, Form, LoadOptions, LoadedCase, Run, Subject};
use crate::error::Result;
use crate::form::present;
use crate::judge::{self, Findings};
use crate::limits::{DEFAULT_TIMEOUT, Limits};
use crate::noise::Precision;
use crate::outcome::{Evidence, Incomplete, Outcome, Results, Status, Symptoms};
use crate::panic::catch_panic;
use crate::profile::{Claimed, Profile, claim_lines};
use crate::suite::{Found, NO_LINE, Search, Selected, Selection, search};
use crate::text;
use crate::trial::{Trial, control_validation, trials};

pub(crate) struct Runner {
    pub(crate) backend: Box<dyn Executor>,
    /// The program that takes the place of the reference interpreter, if any does.
    pub(crate) against: Option<Box<dyn Executor>>,
    /// The arguments that chose the backend and the time limit, for the command that reruns a case.
    pub(crate) backend_flags: Vec<String>,
    /// How long one case may take.
    pub(crate) timeout: Duration,
    pub(crate) load: LoadOptions,
    /// The newest opset that the backend is sent.
    pub(crate) opset: Option<u32>,
    /// What the backend claims. Without one, it is asked everything and claims nothing.
    pub(crate) profile: Option<Profile>,
    /// Holds another backend to the choices that tags would excuse it from.
    pub(crate) house_rules: bool,
    /// Starts no case once one has failed the run.
    pub(crate) fail_fast: bool,
    /// Runs the cases that say `skip` too.
    pub(crate) include_skipped: bool,
    /// Whether an unsupported case fails the run.
    pub(crate) strict: bool,
    /// How many cases run at once; by default, one per core.
    pub(crate) jobs: Option<NonZeroUsize>,
    /// What to call the program in the command that reruns a case.
    pub(crate) program: String,
    pub(crate) progress: Arc<Progress>,
}

impl Default for Runner {
    fn default() -> Self {
        Self {
            backend: Box::new(Embedded),
            against: None,
            backend_flags: Vec::new(),
            timeout: DEFAULT_TIMEOUT,
            load: LoadOptions { limits: Limits::affordable(), ..LoadOptions::default() },
            opset: None,
            profile: None,
            house_rules: false,
            fail_fast: false,
            include_skipped: false,
            strict: false,
            jobs: None,
            program: env!("CARGO_PKG_NAME").to_owned(),
            progress: Arc::default(),
        }
    }
}

impl Runner {
    pub(crate) fn run(&self, paths: &[PathBuf], selection: &Selection) -> Results {
        let (start, Search { groups, notes }) = (Instant::now(), search(paths));
        let fingerprint = selection.shard.map(|_| {
            let opset = self.opset.map(|opset| format!(" --opset {opset}"));
            let claims = self
                .profile
                .as_ref()
                .map(|it| format!(" --profile {}", claim_lines(&it.claims()).join("; ")));
            let rules = self.house_rules.then(|| " --house-rules".to_owned());
            selection.fingerprint(&groups, &self.load)
                + &String::from_iter([opset, claims, rules].into_iter().flatten())
        });
        let results = self.run_found(&groups, selection);
        let empty_shard =
            results.outcomes.is_empty() && selection.others_have_cases(paths, &self.load);
        Results { empty_shard, selection: fingerprint, notes, elapsed: start.elapsed(), ..results }
    }

    pub(super) fn run_found(&self, groups: &[Vec<Found>], selection: &Selection) -> Results {
        let start = Instant::now();
        self.progress.found(groups.iter().map(Vec::len).sum());
        let is_cut_short = AtomicBool::new(false);
        let goes_on = || {
            let stops = self.fail_fast && self.progress.has_failure();
            !(is_cut_short.fetch_or(stops, Ordering::Relaxed) || stops)
        };
        pool::map(
            self.workers(),
            groups,
            |group| {
                self.progress.opened(group.len());
                if goes_on() { selection.load(group, &self.load) } else { Vec::new() }
            },
            |selected| goes_on().then(|| self.progress.finished(self.run_selected(&selected))),
        );
        self.trace_crashes(groups);
        let results = self.no_results(selection).with_outcomes(self.progress.take_outcomes());
        let incomplete = is_cut_short.into_inner().then_some(Incomplete::Stopped);
        Results { elapsed: start.elapsed(), incomplete, ..results }
    }

    pub(super) fn run_selected(&self, Selected { loaded, named }: &Selected) -> Outcome {
        self.run_case(loaded, || self.rerun(&loaded.id, named))
    }

    pub(crate) fn precision(&self) -> &Precision {
        self.profile.as_ref().map_or(Precision::USUAL, |profile| &profile.precision)
    }

    pub(crate) fn workers(&self) -> NonZeroUsize {
        self.jobs.unwrap_or_else(pool::default_workers)
    }

    /// The results of a run before any of its cases.
    pub(crate) fn no_results(&self, selection: &Selection) -> Results {
        let shards = selection.shard.into_iter().collect();
        let profile = self.profile.as_ref().map(Profile::claims);
        Results { strict: self.strict, shards, profile, ..Results::empty(self.backend.identity()) }
    }

    /// `rerun` gives the words of the command that runs this case alone.
    pub(crate) fn run_case(
        &self,
        loaded: &LoadedCase,
        rerun: impl FnOnce() -> Vec<String>,
    ) -> Outcome {
        let mut outcome = Outcome {
            id: loaded.id.clone(),
            file: loaded.file.path.clone(),
            line: (loaded.line != NO_LINE).then_some(loaded.line),
            status: Status::Invalid,
            message: None,
            symptoms: Symptoms::default(),
            is_excused: false,
            breaks_claim: false,
            refusal: None,
            excerpt: None,
            doc: None,
            rerun: None,
            elapsed: Duration::ZERO,
            tags: loaded.tags.clone(),
            ops: Vec::new(),
            worst_ulp: None,
            worst_abs_error: None,
            peak_bytes: None,
            against_reference: Vec::new(),
            unchecked: Vec::new(),
            evidence: Evidence::default(),
            baseline: None,
        };
        match &loaded.case {
            Err(mistake) if outcome.line.is_none() => {
                outcome.message = Some(format!("{}: {}", outcome.place(), mistake.message));
            }
            Err(mistake) => {
                outcome.message = Some(mistake.to_string());
                outcome.excerpt = Some(mistake.excerpt.clone()).filter(|text| !text.is_empty());
            }
            Ok(case) => {
                self.decide(case, &mut outcome);
                if outcome.status > Status::Skipped {
                    outcome.doc = case.doc.clone();
                    outcome.rerun = text::command(&rerun());
                }
                if outcome.status.is_failure() {
                    let split = case.form.and_then(|_| Form::split_id(&loaded.id));
                    let written = split.map_or(&*loaded.id, |(written, _)| written);
                    outcome.evidence.source = loaded.file.quote_case(loaded.line, written);
                }
            }
        }
        outcome
    }

    fn decide(&self, case: &Case, outcome: &mut Outcome) {
        if let Subject::Graph(graph_case) = &case.subject {
            outcome.ops = graph_case.graph.ops();
        }
        if case.skip.is_some() && !self.include_skipped {
            (outcome.status, outcome.message) = (Status::Skipped, case.skip.clone());
            return;
        }
        let start = Instant::now();
        let findings = self.findings(case, outcome);
        outcome.elapsed = start.elapsed();

        let mut message = findings.message(&outcome.file);
        if case.form.is_some() && findings.status().is_failure() {
            message += &match self.findings(&Case { form: None, ..case.clone() }, outcome).status()
            {
                Status::Passed => "\nas it is written, the case passes".to_owned(),
                status => {
                    format!("\nas it is written, the case does not pass either: {}", status.name())
                }
            };
        }
        let is_lenient = !self.house_rules && !self.backend.capabilities().is_built_in;
        let excuse =
            judge::excuse(&outcome.tags, &findings).filter(|_| is_lenient && case.xfail.is_none());
        outcome.is_excused = excuse.is_some();
        (outcome.status, outcome.message) = match (findings.status(), case.xfail.as_deref()) {
            (Status::Passed, None) => (Status::Passed, None),
            // What the mark is about may show only in the case as it is written.
            (Status::Passed, Some(_)) if case.form.is_some() => (Status::Passed, None),
            (Status::Passed, Some(reason)) => {
                (Status::Xpassed, Some(format!("the case passes, but is marked xfail: {reason}")))
            }
            (Status::Failed, xfail) => match xfail.or(excuse) {
                Some(reason) => (Status::Xfailed, Some(format!("{reason}\n{message}"))),
                None => (Status::Failed, Some(message)),
            },
            (status, _) => (status, Some(message)),
        };
        outcome.breaks_claim = self.profile.is_some()
            && findings.lacks_a_feature
            && outcome.status == Status::Unsupported;
        outcome.symptoms = findings.symptoms();
        outcome.refusal = findings.refusal;
        outcome.evidence = findings.evidence;
        // The ops that a form adds are not what the case is about.
        for uses in [&mut outcome.evidence.exercises, &mut outcome.evidence.steering] {
            uses.retain(|(op, _)| case.form.is_none() || outcome.ops.contains(op));
        }
        outcome.unchecked = findings.unchecked.into_keys().collect();
        outcome.worst_ulp = findings.worst_ulp;
        outcome.worst_abs_error = findings.worst_ulp.and(Some(findings.worst_abs_error));
        outcome.peak_bytes = findings.peak_bytes;
        outcome.against_reference = findings.against_reference.into_iter().collect();
    }

    /// For the `doc` of a case whose expected values it gave.
    pub(crate) fn reference_name(&self) -> String {
        self.against
            .as_ref()
            .map_or("the reference interpreter".to_owned(), |it| it.identity().name)
    }

    /// The limits of a case that starts now.
    pub(crate) fn limits(&self) -> Limits {
        self.load.limits.starting_now(self.timeout)
    }

    fn findings(&self, case: &Case, Outcome { id, tags, .. }: &Outcome) -> Findings {
        let conducted = || {
            let limits = &self.limits();
            let subject = present(case, self.opset, limits)?;
            let Some(profile) = &self.profile else { return self.conduct_trials(id, &subject) };
            match profile.admit(subject, tags, limits)? {
                Claimed::Inside(subject) => self.conduct_trials(id, &subject),
                Claimed::Outside(claim) => {
                    let mut findings = Findings::default();
                    findings.add_note(Status::Skipped, claim);
                    Ok(findings)
                }
            }
        };
        catch_panic(conducted).unwrap_or_else(Findings::from)
    }

    fn conduct_trials(&self, id: &str, subject: &Subject) -> Result<Findings> {
        let mut can = self.backend.capabilities();
        can.computes_apart_from_reference |= self.against.is_some();
        let findings = self.conduct_as(can, id, subject)?;
        // A backward pass that cannot be made must not hide wrong outputs.
        let checks_both = matches!(subject, Subject::Graph(case)
            if case.runs.iter().any(Run::expects_gradients) && case.runs.iter().any(|run| !run.outputs().is_empty()));
        if checks_both && can.differentiates && findings.has(Status::Unsupported) {
            let forward =
                self.conduct_as(Capabilities { differentiates: false, ..can }, id, subject)?;
            if forward.status() > findings.status() {
                return Ok(forward);
            }
        }
        Ok(findings)
    }

    fn conduct_as(&self, can: Capabilities, id: &str, subject: &Subject) -> Result<Findings> {
        let mut findings = Findings::default();
        let own = Bench {
            backend: &*self.backend,
            against: self.against.as_deref(),
            precision: self.precision(),
        };
        for mut trial in trials(subject, can, &self.limits())? {
            if let Trial::Graph(trial) = &mut trial {
                trial.job.case = id.to_owned();
            }
            let bench = if trial.validates_case() { Bench::of(&Reference) } else { own };
            conduct(&trial, bench, self.limits(), &mut findings)?;
            if findings.has(Status::Invalid) {
                break;
            }
        }
        Ok(findings)
    }

    /// Whether the reference interpreter refuses the case's control, or that cannot be built.
    pub(crate) fn has_invalid_control(&self, case: &Case) -> bool {
        let mut findings = Findings::default();
        let conducted = catch_panic(|| {
            let trial = control_validation(&case.subject)?;
            trial.map_or(Ok(()), |trial| {
                conduct(&trial, Bench::of(&Reference), self.limits(), &mut findings)
            })
        });
        conducted.map_or_else(Findings::from, |()| findings).has(Status::Invalid)
    }

    fn rerun(&self, id: &str, named: &Path) -> Vec<String> {
        // A word that starts with a hyphen would be read as an option.
        let option = |name: &str, value: &str| match value.starts_with('-') {
            true => vec![format!("{name}={value}")],
            false => vec![name.to_owned(), value.to_owned()],
        };
        let named = named.to_string_lossy();
        let prefix = if named.starts_with('-') { "./" } else { "" };
        let mut words = vec![self.program.clone(), "run".to_owned(), format!("{prefix}{named}")];
        words.extend(option("--filter", id));
        words.push("--exact".to_owned());
        if let Some(fixtures) = &self.load.fixtures {
            words.extend(option("--fixtures", &fixtures.to_string_lossy()));
        }
        words.extend(self.opset.iter().flat_map(|opset| option("--opset", &opset.to_string())));
        words.extend(self.backend_flags.iter().cloned());
        words.extend(self.house_rules.then(|| "--house-rules".to_owned()));
        words.extend(self.include_skipped.then(|| "--include-skipped".to_owned()));
        words
    }
}
