//! The messages of the backend protocol, and its tensor files. Users' programs speak it, so a
//! field may be added but never renamed or reinterpreted.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Streams;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::plan::{Decision, Description, Placement};
use crate::tensor::npy;

pub(super) const PROTOCOL: u32 = 1;

/// Tensor files by stream name.
pub(super) type Files = BTreeMap<String, PathBuf>;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Question {
    Hello {
        protocol: u32,
    },
    Run {
        model: PathBuf,
        inputs: Files,
        output_dir: PathBuf,
        /// The case expects something of the compiled program.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        describe: bool,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Greeting {
    pub(super) name: String,
    pub(super) version: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub(super) enum Answer {
    Ok {
        outputs: Files,
        #[serde(flatten)]
        program: Program,
    },
    Rejected {
        stage: Option<String>,
        message: Option<String>,
    },
    Unsupported {
        message: Option<String>,
    },
    Error {
        message: Option<String>,
    },
}

/// What a reply may say of the compiled program.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Program {
    #[serde(skip_serializing_if = "Option::is_none")]
    inplace: Option<BTreeMap<String, Storage>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ops: Option<BTreeMap<String, usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_bytes: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", expecting = "inplace takes \"lhs\", \"rhs\", true or false")]
enum Storage {
    Lhs,
    Rhs,
    #[serde(untagged)]
    IsShared(bool),
}

impl From<Program> for Description {
    fn from(Program { inplace, ops, peak_bytes }: Program) -> Self {
        let decision = |storage| match storage {
            Storage::Lhs => Placement::Over(0).into(),
            Storage::Rhs => Placement::Over(1).into(),
            Storage::IsShared(true) => Decision { is_vague: true, ..Placement::View.into() },
            Storage::IsShared(false) => Placement::Own.into(),
        };
        Self {
            storage: inplace
                .into_iter()
                .flatten()
                .map(|(name, it)| (name, vec![decision(it)]))
                .collect(),
            ignores_variants: !ops.iter().flatten().any(|(op, _)| op.ends_with("Inplace")),
            op_counts: ops,
            peak_bytes,
            ..Self::default()
        }
    }
}

/// One line, with its newline. Fails on a path that is not UTF-8.
pub(super) fn line(message: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(message)
        .map_err(|error| Error::internal(format!("cannot write a message as JSON: {error}")))?;
    Ok(json + "\n")
}

/// Files are numbered, since a stream's name may be any text.
pub(super) fn write_tensors(tensors: &Streams, directory: &Path) -> Result<Files> {
    let write = |(number, (name, tensor)): (usize, (&String, _))| {
        let path = directory.join(format!("{number}.npy"));
        File::create(&path)
            .and_then(|file| npy::write(tensor, BufWriter::new(file)))
            .map_err(|error| cannot_write(&path, &error))?;
        Ok((name.clone(), path))
    };
    tensors.iter().enumerate().map(write).collect()
}

pub(super) fn read_tensors(
    files: &Files,
    arrays: &npy::Reader,
    limits: &Limits,
) -> Result<Streams> {
    let read = |(name, path): (&String, &PathBuf)| {
        let tensor = arrays.read_untyped(path, None, limits.max_tensor_bytes);
        let unreadable = |error| Error::internal(format!("cannot read '{name}': {error}"));
        Ok((name.clone(), tensor.map_err(unreadable)?))
    };
    files.iter().map(read).collect()
}

pub(super) fn cannot_write(path: &Path, error: &std::io::Error) -> Error {
    Error::internal(format!("cannot write {}: {error}", path.display()))
}
