//! A case as one of ONNX's backend tests. That format says less than a case can, so each way in
//! which the test differs from its case leaves a note.

mod data;
#[cfg(test)]
mod tests;
mod tolerance;

use std::fmt::Write;
use std::path::PathBuf;

use crate::case::{
    Case, LoadOptions, LoadedCase, Run, SEPARATOR, ShapeAnswer, ShapeCase, ShapeQuestion, Subject,
};
use crate::compare::Closeness;
use crate::error::{Error, Result};
use crate::form::without_carrying;
use crate::infer::Facts;
use crate::limits::Limits;
use crate::onnx::export::{DataSet, TestFiles, Typing, broadcast_graph};
use crate::suite::{Selection, find};
use crate::tensor::{DType, Tensor, TensorType};

const NO_ERRORS: &str = "a test directory cannot expect an error";

pub(crate) struct Exported {
    pub(crate) files: TestFiles,
    /// How the files differ from the case.
    pub(crate) notes: Vec<String>,
}

/// Fails with `Unsupported` for a case that a test directory cannot express.
pub(crate) fn as_test(case: &Case, limits: &Limits) -> Result<Exported> {
    let mut notes = Vec::new();
    let files = match &case.subject {
        Subject::Graph(case) => {
            if case.runs.iter().any(|run| !run.carried.is_empty()) {
                notes
                    .push("each input 'from' the run before is the reference interpreter's".into());
            }
            if case.runs.iter().any(Run::expects_gradients) {
                notes.push("the gradients are left out".into());
            }
            let (graph, data_sets, tolerances) =
                data::of_case(&without_carrying(case, limits)?, limits, &mut notes)?;
            if !case.properties.is_empty() {
                notes.push("what the case expects of the compiled program is left out".into());
            }
            let closeness = tolerance::covering(&tolerances, &mut notes)?;
            TestFiles::new(&graph, &data_sets, closeness, limits)?
        }
        Subject::Shapes(ShapeCase {
            question: ShapeQuestion::Broadcast { shapes, label },
            expect,
            opset,
        }) => {
            let ShapeAnswer::List(shape) = &expect.value else {
                return Err(Error::unsupported(NO_ERRORS));
            };
            let graph = broadcast_graph(shapes, label, *opset)?;
            let filled = |name: &str, shape: &[usize], value: usize| {
                limits.check_size(&TensorType::new(DType::F32, shape))?;
                Ok((name.to_owned(), Tensor::from_fn(DType::F32, shape, |_| value as f64)))
            };
            let ones = graph.inputs().zip(shapes).map(|((name, _), shape)| filled(name, shape, 1));
            let sums = graph.output_names().map(|name| filled(name, shape, shapes.len()));
            let data = DataSet {
                inputs: ones.collect::<Result<_>>()?,
                outputs: sums.collect::<Result<_>>()?,
            };
            TestFiles::new(&graph, &[data], Closeness::EQUAL, limits)?
        }
        other => return Err(no_graph(other)),
    };
    notes.extend(case.xfail.as_ref().map(|reason| format!("the case is marked xfail: {reason}")));
    Ok(Exported { files, notes })
}

/// The model that another backend is sent for this case.
pub(crate) fn as_model(case: &Case, limits: &Limits) -> Result<Exported> {
    let (graph, expects_error) = match &case.subject {
        Subject::Graph(case) => {
            let refused = case.runs.iter().any(Run::expects_error);
            (case.graph.build()?, refused)
        }
        Subject::Shapes(ShapeCase {
            question: ShapeQuestion::Broadcast { shapes, label },
            expect,
            opset,
        }) => {
            (broadcast_graph(shapes, label, *opset)?, matches!(expect.value, ShapeAnswer::Error(_)))
        }
        other => return Err(no_graph(other)),
    };
    let typing = if expects_error {
        Typing::expecting_error(&Facts::of_graph(&graph))
    } else {
        Typing::Inferred
    };
    let note = "the case expects an error, so the model declares no types for its outputs";
    let notes = Vec::from_iter((typing == Typing::AsWritten).then(|| note.to_owned()));
    Ok(Exported { files: TestFiles::model_only(&graph, typing, limits)?, notes })
}

fn no_graph(subject: &Subject) -> Error {
    match subject {
        Subject::Unsupported(reason) => Error::unsupported(reason),
        _ => Error::unsupported("no ONNX op gives reduction axes"),
    }
}

/// The chosen cases, loaded a file at a time.
pub(crate) fn chosen_cases<'a>(
    paths: &[PathBuf],
    selection: &'a Selection,
    options: &'a LoadOptions,
) -> impl Iterator<Item = LoadedCase> + use<'a> {
    let groups = find(paths).into_iter();
    groups.flat_map(|group| selection.load(&group, options)).map(|chosen| chosen.loaded)
}

/// The case, if it is meant to pass. A test directory has no way to say otherwise.
pub(crate) fn passing_case(loaded: &LoadedCase) -> Result<&Case> {
    match &loaded.case {
        Err(mistake) => Err(Error::invalid(mistake.to_string())),
        Ok(Case { skip: Some(why), .. } | Case { xfail: Some(why), .. }) => {
            Err(Error::unsupported(format!("it is marked skip or xfail: {why}")))
        }
        Ok(case) => Ok(case),
    }
}

/// One file name per id: its parts joined by dots, with `%XX` for any byte that is not plain.
pub(crate) fn directory_name(id: &str) -> String {
    let escaped = |part: &str| {
        let mut text = String::new();
        for byte in part.bytes() {
            match byte {
                b'_' | b'-' => text.push(byte.into()),
                _ if byte.is_ascii_alphanumeric() => text.push(byte.into()),
                _ => _ = write!(text, "%{byte:02X}"),
            }
        }
        text
    };
    id.split(SEPARATOR).map(escaped).collect::<Vec<_>>().join(".")
}
