//! The other end of the protocol: answers requests with the embedded compiler and device.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use super::wire::{self, Answer, DTypes, Files, Greeting, PROTOCOL, Question};
use super::{Embedded, Executor, Identity};
use crate::compile::CompileOptions;
use crate::error::{Error, ErrorKind, Result};
use crate::file::Stamp;
use crate::limits::Limits;
use crate::onnx::Model;
use crate::panic::catch_panic;
use crate::session::{Program, Session};
use crate::tensor::{DType, npy};

/// Answers each line of `input`, until it ends.
pub(crate) fn serve(input: impl BufRead, mut output: impl Write, limits: Limits) -> io::Result<()> {
    let mut server = Server { limits, arrays: npy::Reader::default(), compiled: None };
    for line in input.split(b'\n') {
        let line = line?;
        if !line.trim_ascii().is_empty() {
            output.write_all(server.respond(&line).map_err(io::Error::other)?.as_bytes())?;
            output.flush()?;
        }
    }
    Ok(())
}

struct Server {
    limits: Limits,
    arrays: npy::Reader,
    /// The last model, which serves again for as long as requests name it and feed the same names.
    compiled: Option<(ModelUse, Session)>,
}

type ModelUse = (PathBuf, Stamp, Vec<String>);

impl Server {
    fn respond(&mut self, line: &[u8]) -> Result<String> {
        let answer = match serde_json::from_slice(line) {
            Ok(Question::Hello { protocol: PROTOCOL }) => {
                let Identity { name, version } = Embedded.identity();
                let unusual = DType::ALL.into_iter().filter(|it| !it.is_classic()).map(DType::name);
                let dtypes = unusual.chain(["seq", "optional"]).map(str::to_owned).collect();
                return wire::line(&Greeting { name, version: Some(version), dtypes });
            }
            Ok(Question::Hello { protocol }) => Err(Error::invalid(format!(
                "this program speaks protocol {PROTOCOL}, not {protocol}"
            ))),
            Ok(Question::Run { model, inputs, output_dir, dtypes, .. }) => {
                catch_panic(|| self.run(&model, &inputs, &dtypes, &output_dir))
            }
            Err(error) => Err(Error::invalid(format!("the request is not understood: {error}"))),
        };
        wire::line(&answer.unwrap_or_else(|error| failure(&error)))
    }

    fn run(
        &mut self,
        model: &Path,
        inputs: &Files,
        dtypes: &DTypes,
        output_dir: &Path,
    ) -> Result<Answer> {
        let wanted = (model.to_owned(), Stamp::of(model), inputs.keys().cloned().collect());
        let session = match self.compiled.take().filter(|(last, _)| *last == wanted) {
            Some((_, session)) => session,
            None => compile(model, inputs, self.limits)?,
        };
        let (_, session) = self.compiled.insert((wanted, session));
        let fed = wire::read_tensors(inputs, dtypes, &self.arrays, &self.limits)?;
        let outputs = session.run_within(&fed, &self.limits)?;
        Ok(Answer::Ok {
            dtypes: wire::unusual_dtypes(outputs.iter().map(|(name, it)| (&**name, it.dtype()))),
            outputs: wire::write_tensors(&outputs, output_dir)?,
            program: Default::default(),
        })
    }
}

fn compile(model: &Path, inputs: &Files, limits: Limits) -> Result<Session> {
    let model = Model::read(model, limits)?;
    let outline = model.outline()?;
    let streams: Vec<_> = (outline.inputs.iter())
        .filter(|input| !input.has_default || inputs.contains_key(&input.name))
        .map(|input| (input.name.clone(), input.ty.clone()))
        .collect();
    let graph = model.graph(&streams, &outline.outputs)?;
    Ok(Session::open(&Program::compile(&graph, &CompileOptions { limits, ..Default::default() })?))
}

fn failure(error: &Error) -> Answer {
    let message = Some(error.to_string());
    match error.kind() {
        ErrorKind::Rejected(stage) => Answer::Rejected { stage: Some(stage.to_string()), message },
        // The protocol names no device, so a full tile says nothing against the model.
        ErrorKind::Unsupported | ErrorKind::Limit | ErrorKind::TileFull(_) => {
            Answer::Unsupported { message }
        }
        ErrorKind::Invalid | ErrorKind::Timeout | ErrorKind::Internal => Answer::Error { message },
    }
}
