//! `tensorcase diagnose`.

use std::fs;
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::backend::{AgainstArgument, BackendArguments, ProfileArgument};
use super::feeds::FeedArguments;
use super::limits::LimitArguments;
use super::{FAILED, UNUSABLE, finish, progress, report_paths};
use crate::case::{Run, Subject};
use crate::diagnose::{Diagnosis, FedModel, Finding, Progress, Verdict, diagnose, page};
use crate::error::{Error, Result};
use crate::file::write_atomically;
use crate::run::Runner;
use crate::suite::find_case;
use crate::{interrupt, text};

/// The most findings that the terminal spells out, and the most bytes of each one's message.
const SHOWN: usize = 10;
const MOST_MESSAGE: usize = 800;

/// Find the nodes of a model that a backend gets wrong, with no tolerance to choose
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the backend is right within rounding; 1 if it is not; 2 \
    if that cannot be told."
)]
pub(super) struct Arguments {
    /// An .onnx file, or the whole id of a case
    #[arg(value_name = "MODEL.onnx|CASE_ID")]
    subject: String,
    /// Where to search for the case [default: cases]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    feeds: FeedArguments,
    /// Where to write a case for each finding, and the HTML page; no file there is overwritten
    /// [default: a new directory named diagnosis]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the findings as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Where fixtures are [default: fixtures/ beside cases/]
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// How many pieces to judge at once [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    backend: BackendArguments,
    #[command(flatten)]
    against: AgainstArgument,
    #[command(flatten)]
    profile: ProfileArgument,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        if let Err(error) = self.claim_json() {
            return finish(Err(error));
        }
        let mut runner = match self.backend.runner_against(&self.against, limits) {
            Ok(runner) => Runner { jobs: self.jobs, ..runner },
            Err(error) => return super::without_backend(&error),
        };
        if let Err(error) = self.profile.add_to(&mut runner) {
            return finish(Err(error));
        }
        let written = self.diagnosis(&runner, limits).and_then(|mut diagnosis| {
            let account = interrupt::finish(|| self.write(&runner, &mut diagnosis))?;
            Ok((account, diagnosis))
        });
        match written {
            Ok((account, diagnosis)) => match (finish(Ok(account)), verdict(&diagnosis)) {
                (ExitCode::SUCCESS, "wrong") => FAILED.into(),
                (ExitCode::SUCCESS, "right") => ExitCode::SUCCESS,
                _ => UNUSABLE.into(),
            },
            Err(error) => finish(Err(error)),
        }
    }

    /// An earlier file goes at once, lest it be read as this run's.
    fn claim_json(&self) -> Result<()> {
        let Some(path) = &self.json else { return Ok(()) };
        // The file may be meant for a directory that this command makes.
        if self.out.as_deref().is_some_and(|out| path.parent() == Some(out)) {
            self.directory()?;
        }
        let inputs = self.feeds.files().chain([self.subject.as_ref()]).map(Path::to_owned);
        report_paths::claim(
            path,
            &Vec::from_iter(inputs.chain(self.backend.files())),
            &mut Vec::new(),
        )?;
        let unfinished =
            json!({"format": 1, "verdict": "unknown", "doubt": "the command did not finish"});
        if path.is_file() { write(path, format!("{unfinished}\n")) } else { Ok(()) }
    }

    /// Of a case's first run that is not cleared.
    fn diagnosis(&self, runner: &Runner, limits: &LimitArguments) -> Result<Diagnosis> {
        if !runner.backend.capabilities().computes_apart_from_reference && runner.against.is_none()
        {
            return Err(Error::invalid("the reference interpreter cannot be compared with itself"));
        }
        let (path, chosen) = (Path::new(&self.subject), limits.chosen());
        let models = match path.is_file() || self.subject.to_lowercase().ends_with(".onnx") {
            true if !self.paths.is_empty() => {
                return Err(Error::invalid(
                    "a model takes no PATH; give it a file with --input NAME=FILE",
                ));
            }
            true => vec![self.feeds.model(path, chosen)?],
            false => {
                let paths = if self.paths.is_empty() { &["cases".into()] } else { &self.paths[..] };
                match find_case(paths, &self.subject, &limits.load_options(&self.fixtures))?
                    .1
                    .subject
                {
                    Subject::Graph(case) => {
                        if case.runs.iter().any(Run::expects_gradients) {
                            eprintln!(
                                "note: only the forward graph is diagnosed; `tensorcase shrink` takes its gradients too"
                            );
                        }
                        FedModel::of_case(&case, &self.feeds.given(chosen)?, &chosen)?
                    }
                    Subject::Unsupported(reason) => return Err(Error::unsupported(reason)),
                    Subject::Shapes(_) => return Err(Error::invalid("a shape case has no nodes")),
                }
            }
        };
        let (doing, mut last) = (Progress::default(), None);
        for model in &models {
            let diagnosis = progress::showing(&doing, || diagnose(runner, model, &doing));
            if verdict(last.insert(diagnosis)) != "right" {
                break;
            }
        }
        Ok(last.expect("there is at least one model"))
    }

    /// Writes the files, and gives what is to be printed.
    fn write(&self, runner: &Runner, diagnosis: &mut Diagnosis) -> Result<String> {
        let directory = self.directory()?;
        let backend = runner.backend.identity();
        let doc = format!(
            "Found in {} on {}. The expected values are {}'s.",
            self.name(),
            backend.name,
            runner.reference_name()
        );
        for finding in &mut diagnosis.findings {
            finding.case =
                Some(finding.reproducer.write(&finding.nodes.join(" "), &doc, &directory)?);
        }
        let mut names = numbered("diagnosis").map(|stem| directory.join(format!("{stem}.html")));
        let html = names.find(|it| it.symlink_metadata().is_err()).expect("an endless list");
        write(&html, page(diagnosis, &format!("{} on {}", self.name(), backend.name)))?;
        if let Some(path) = &self.json {
            let finding = |it: &Finding| {
                let case = it.case.as_ref().map(|path| path.to_string_lossy());
                json!({"nodes": it.nodes, "ops": it.ops, "excess": it.excess, "message": it.message, "case": case, "reproduces": it.reproducer.fails})
            };
            let report = json!({
                "format": 1,
                "backend": {"name": backend.name, "version": backend.version},
                "verdict": verdict(diagnosis),
                "doubt": diagnosis.doubt,
                "findings": Vec::from_iter(diagnosis.findings.iter().map(finding)),
                "page": html.to_string_lossy(),
            });
            write(path, format!("{report:#}\n"))?;
        }
        Ok(text::printable(&account(diagnosis, &html)))
    }

    fn name(&self) -> String {
        Path::new(&self.subject).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn directory(&self) -> Result<PathBuf> {
        let made = match &self.out {
            Some(out) => fs::create_dir_all(out).map(|()| out.clone()),
            None => {
                let mut tries =
                    numbered("diagnosis").map(|name| fs::create_dir(&name).map(|()| name.into()));
                let is_taken = |tried: &std::io::Result<_>| {
                    tried.as_ref().is_err_and(|it| it.kind() == ErrorKind::AlreadyExists)
                };
                tries.find(|tried| !is_taken(tried)).expect("an endless list")
            }
        };
        made.map_err(|error| {
            Error::invalid(format!("cannot make a directory to write in: {error}"))
        })
    }
}

fn numbered(stem: &str) -> impl Iterator<Item = String> {
    (1..).map(move |copy| if copy == 1 { stem.to_owned() } else { format!("{stem}_{copy}") })
}

fn write(path: &Path, text: String) -> Result<()> {
    write_atomically(path, text)
        .map_err(|error| Error::invalid(format!("cannot write {}: {error}", path.display())))
}

/// The JSON holds these words, so they never change.
fn verdict(diagnosis: &Diagnosis) -> &'static str {
    match (&diagnosis.findings[..], &diagnosis.doubt) {
        ([], None) => "right",
        ([], Some(_)) => "unknown",
        _ => "wrong",
    }
}

pub(super) fn describe(finding: &Finding) -> String {
    let mut lines = vec![text::clipped(finding.message.trim_end(), MOST_MESSAGE)];
    lines.extend(finding.case.as_ref().map(|path| format!("case: {}", path.display())));
    if finding.reproducer.fails == Some(false) {
        lines.push(
            "warning: the fault shows only inside the model, and not in that case".to_owned(),
        );
    }
    format!("{}\n{}\n\n", text::one_line(&finding.heading()), text::indented(&lines.join("\n")))
}

fn account(Diagnosis { whole, nodes, findings, doubt }: &Diagnosis, page: &Path) -> String {
    let mut text: String = findings.iter().take(SHOWN).map(describe).collect();
    let count = |is: fn(&Verdict) -> bool| nodes.iter().filter(|(.., verdict)| is(verdict)).count();
    let (right, wrong) =
        (count(|it| matches!(it, Verdict::Right(_))), count(|it| matches!(it, Verdict::Wrong(..))));
    text += &format!("the whole model: {}\n", whole.words());
    text += &format!(
        "each node alone: {right} right, {wrong} wrong, {} not judged\n",
        nodes.len() - right - wrong
    );
    text += &format!("page: {}\n", page.display());
    text + &match (findings.len(), doubt) {
        (0, None) => "the backend is right, within rounding\n".to_owned(),
        (0, Some(doubt)) => format!("no fault was found, but not all could be judged: {doubt}\n"),
        (1, _) => "1 finding\n".to_owned(),
        (count, _) => format!("{count} findings\n"),
    }
}
