//! The other end of the protocol: answers requests with the embedded compiler and device.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use super::wire::{self, Answer, Greeting, PROTOCOL, Question};
use super::{Embedded, Executor, Identity, Streams};
use crate::compile::CompileOptions;
use crate::error::{Error, ErrorKind, Result};
use crate::file::Stamp;
use crate::gradient::{Backward, differentiated, gradient_name, seed_name};
use crate::ir::Graph;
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
                return wire::line(&Greeting {
                    name,
                    version: Some(version),
                    dtypes,
                    gradients: true,
                });
            }
            Ok(Question::Hello { protocol }) => Err(Error::invalid(format!(
                "this program speaks protocol {PROTOCOL}, not {protocol}"
            ))),
            Ok(Question::Run {
                model, inputs, output_dir, dtypes, gradients, backward, ..
            }) => catch_panic(|| {
                let read = |files| wire::read_tensors(files, &dtypes, &self.arrays, &self.limits);
                let (mut fed, seeds) = (read(&inputs)?, read(&backward)?);
                let backward =
                    Backward { seeded: seeds.keys().cloned().collect(), wanted: gradients };
                fed.extend(seeds.into_iter().map(|(name, seed)| (seed_name(&name), seed)));
                answer(self.run(&model, &fed, &backward)?, &backward, &output_dir)
            }),
            Err(error) => Err(Error::invalid(format!("the request is not understood: {error}"))),
        };
        wire::line(&answer.unwrap_or_else(|error| failure(&error)))
    }

    fn run(&mut self, model: &Path, fed: &Streams, backward: &Backward) -> Result<Streams> {
        let wanted = (model.to_owned(), Stamp::of(model), fed.keys().cloned().collect());
        let is_alike = |(last, _): &(ModelUse, _)| *last == wanted && backward.is_empty();
        if let Some((_, session)) = self.compiled.as_mut().filter(|it| is_alike(it)) {
            return session.run_within(fed, &self.limits);
        }
        self.compiled = None;
        let graph = read_graph(model, fed, self.limits)?;
        let options = CompileOptions { limits: self.limits, ..Default::default() };
        let mut session = Session::open(&Program::compile(
            &differentiated(&graph, backward, Some(fed))?,
            &options,
        )?);
        let results = session.run_within(fed, &self.limits);
        // A backward pass may suit these feeds alone.
        self.compiled = (!backward.changes(&graph)).then_some((wanted, session));
        results
    }
}

fn read_graph(model: &Path, fed: &Streams, limits: Limits) -> Result<Graph> {
    let model = Model::read(model, limits)?;
    let outline = model.outline()?;
    let streams: Vec<_> = (outline.inputs.iter())
        .filter(|input| !input.has_default || fed.contains_key(&input.name))
        .map(|input| (input.name.clone(), input.ty.clone()))
        .collect();
    model.graph(&streams, &outline.outputs)
}

fn answer(mut outputs: Streams, backward: &Backward, directory: &Path) -> Result<Answer> {
    let take = |name: &String| Some((name.clone(), outputs.remove(&gradient_name(name))?));
    let gradients = backward.wanted.iter().filter_map(take).collect();
    Ok(Answer::Ok {
        dtypes: wire::unusual_dtypes(outputs.iter().map(|(name, it)| (&**name, it.dtype()))),
        outputs: wire::write_tensors(&outputs, directory, "")?,
        gradients: wire::write_tensors(&gradients, directory, "gradient")?,
        program: Default::default(),
    })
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
