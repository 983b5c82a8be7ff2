//! The requests of one job to a backend program, and the files that they pass.

use std::fs;
use std::path::{Path, PathBuf};

use super::child::Child;
use super::workspace::Workspace;
use super::{Command, lock};
use crate::backend::wire::{self, Answer, Files, Question, cannot_write};
use crate::backend::{Reply, Request};
use crate::error::{Error, ErrorKind, Result, Stage};

/// The runs of one job. They go to one child with one model path, so that it compiles once.
pub(super) struct Conversation<'a> {
    command: &'a Command,
    /// The model's path, and the first run's workspace, which must last as long.
    model: Option<(PathBuf, Workspace<'a>)>,
    child: Option<Child>,
}

impl<'a> Conversation<'a> {
    pub(super) fn new(command: &'a Command) -> Self {
        Self { command, model: None, child: None }
    }

    pub(super) fn run(&mut self, request: &Request<'_>) -> Result<Reply> {
        let workspace = self.command.workspaces.take()?;
        let model = match &self.model {
            Some((model, _)) => model.clone(),
            None => model_path(workspace.path(), request)?,
        };
        let result = self.run_in(&workspace, model.clone(), request);
        self.model.get_or_insert((model, workspace));
        result
    }

    fn run_in(
        &mut self,
        workspace: &Workspace<'_>,
        model: PathBuf,
        request: &Request<'_>,
    ) -> Result<Reply> {
        let (directory, output_dir) = (workspace.path(), workspace.output_dir());
        let inputs = wire::write_tensors(request.inputs(), directory, "")?;
        let backward = wire::write_tensors(request.backward(), directory, "backward")?;
        let fed = request.inputs().iter().map(|(name, tensor)| (&**name, tensor.dtype()));
        let dtypes = wire::unusual_dtypes(fed.chain(request.job.output_dtypes()));
        let (describe, gradients) = (request.job.is_described, request.gradients().to_vec());
        let question = Question::Run {
            model,
            inputs,
            output_dir: output_dir.clone(),
            dtypes,
            describe,
            gradients,
            backward,
        };
        let question = wire::line(&question)?;

        let was_kept = self.child.is_some();
        let mut child =
            self.child.take().map_or_else(|| self.command.take_child(&request.job.case), Ok)?;
        let answer = match was_kept && !child.is_ready() {
            true => Err(Error::internal(
                child.with_stderr(
                    "the backend exited, or wrote a stray line, between two runs of the case"
                        .to_owned(),
                ),
            )),
            false => child.ask(question, self.command.timeout).map_err(|error| {
                Error::new(error.kind(), format!("the backend gave no answer: {error}"))
            }),
        };
        let said = |message: Option<String>| message.unwrap_or_else(|| "no message".to_owned());
        let result = answer.and_then(|answer| match answer {
            Answer::Ok { outputs, gradients, dtypes, program } => {
                let read = |files| {
                    let files = written_for(directory, &output_dir, files)?;
                    wire::read_tensors(&files, &dtypes, &self.command.arrays, &request.limits)
                };
                let broken = |error: Error| Error::internal(child.with_stderr(error.to_string()));
                let both = read(outputs).and_then(|outputs| Ok((outputs, read(gradients)?)));
                let (outputs, gradients) = both.map_err(broken)?;
                Ok(Reply { outputs, gradients, description: program.into() })
            }
            Answer::Rejected { stage, message } => Err(match stage.as_deref() {
                Some("compile") => Error::rejected(Stage::Compile, said(message)),
                Some("run") => Error::rejected(Stage::Run, said(message)),
                _ => Error::rejected_at_no_stated_stage(said(message)),
            }),
            Answer::Unsupported { message } => Err(Error::unsupported(said(message))),
            Answer::Error { message } => Err(Error::internal(child.with_stderr(said(message)))),
        });
        match result {
            // Whatever went wrong may have left it unfit for the next case, so it is not kept.
            Err(error) if error.stage().is_none() && error.kind() != ErrorKind::Unsupported => {
                Err(self.command.crash(&child, error))
            }
            result => {
                child.forget_stderr();
                self.child = Some(child);
                result
            }
        }
    }
}

impl Drop for Conversation<'_> {
    fn drop(&mut self) {
        lock(&self.command.idle).extend(self.child.take());
    }
}

fn model_path(directory: &Path, request: &Request<'_>) -> Result<PathBuf> {
    if let Some(file) = request.model_file() {
        return std::path::absolute(file)
            .map_err(|error| Error::internal(format!("cannot find {}: {error}", file.display())));
    }
    let path = directory.join("model.onnx");
    fs::write(&path, request.onnx()?).map_err(|error| cannot_write(&path, &error))?;
    Ok(path)
}

/// Refuses a file from outside this request's directory, which could be left from any other run.
pub(super) fn written_for(
    directory: &Path,
    output_dir: &Path,
    mut outputs: Files,
) -> Result<Files> {
    let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    for (name, stored) in &mut outputs {
        for path in stored.paths_mut() {
            *path = output_dir.join(&path);
            if path.exists() && !real(path).starts_with(real(directory)) {
                let path = path.display();
                return Err(Error::internal(format!(
                    "'{name}' is in {path}, outside its output_dir"
                )));
            }
        }
    }
    Ok(outputs)
}
