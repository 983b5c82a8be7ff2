//! The other end of the protocol: answers requests with the embedded compiler and device.

use std::io::{self, BufRead, Write};
use std::path::Path;

use super::wire::{self, Answer, Files, Greeting, PROTOCOL, Question};
use super::{Embedded, Executor, Identity};
use crate::compile::CompileOptions;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::onnx::Model;
use crate::panic::catch_panic;
use crate::session::{Program, Session};
use crate::tensor::npy;

/// Answers each line of `input`, until it ends.
pub(crate) fn serve(input: impl BufRead, mut output: impl Write, limits: Limits) -> io::Result<()> {
    let arrays = npy::Reader::default();
    for line in input.split(b'\n') {
        let line = line?;
        if !line.trim_ascii().is_empty() {
            output
                .write_all(respond(&line, &arrays, limits).map_err(io::Error::other)?.as_bytes())?;
            output.flush()?;
        }
    }
    Ok(())
}

fn respond(line: &[u8], arrays: &npy::Reader, limits: Limits) -> Result<String> {
    let outputs = match serde_json::from_slice(line) {
        Ok(Question::Hello { protocol: PROTOCOL }) => {
            let Identity { name, version } = Embedded.identity();
            return wire::line(&Greeting { name, version: Some(version) });
        }
        Ok(Question::Hello { protocol }) => {
            Err(Error::invalid(format!("this program speaks protocol {PROTOCOL}, not {protocol}")))
        }
        Ok(Question::Run { model, inputs, output_dir }) => {
            catch_panic(|| run(&model, &inputs, &output_dir, arrays, limits))
        }
        Err(error) => Err(Error::invalid(format!("the request is not understood: {error}"))),
    };
    wire::line(&outputs.map_or_else(|error| failure(&error), |outputs| Answer::Ok { outputs }))
}

fn run(
    model: &Path,
    inputs: &Files,
    output_dir: &Path,
    arrays: &npy::Reader,
    limits: Limits,
) -> Result<Files> {
    let model = Model::read(model, limits)?;
    let outline = model.outline()?;
    let streams: Vec<_> = (outline.inputs.iter())
        .filter(|input| !input.has_default || inputs.contains_key(&input.name))
        .map(|input| (input.name.clone(), input.ty.clone()))
        .collect();
    let graph = model.graph(&streams, &outline.outputs)?;
    let program = Program::compile(&graph, &CompileOptions { limits, ..Default::default() })?;
    let fed = wire::read_tensors(inputs, arrays, &limits)?;
    wire::write_tensors(&Session::open(&program).run_within(&fed, &limits)?, output_dir)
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
