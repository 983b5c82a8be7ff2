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
use crate::tensor::{DType, Tensor, npy};

pub(super) const PROTOCOL: u32 = 1;

/// By stream name.
pub(super) type Files = BTreeMap<String, Stored>;
pub(super) type DTypes = BTreeMap<String, String>;

/// An optional is stored as what it holds, or as nothing.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a path, a list of paths or null")]
pub(super) enum Stored {
    Tensor(PathBuf),
    Sequence(Vec<Stored>),
    Nothing,
}

impl Stored {
    pub(super) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        match self {
            Stored::Tensor(path) => vec![path],
            Stored::Sequence(items) => items.iter_mut().flat_map(Self::paths_mut).collect(),
            Stored::Nothing => Vec::new(),
        }
    }
}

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
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        dtypes: DTypes,
        /// The case expects something of the compiled program.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        describe: bool,
        /// The inputs and initializers whose gradients are wanted.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        gradients: Vec<String>,
        /// The gradient that arrives at each of these outputs.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        backward: Files,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Greeting {
    pub(super) name: String,
    pub(super) version: Option<String>,
    /// Those that it takes beyond the classic ones, and `seq` and `optional` if it takes those.
    #[serde(default)]
    pub(super) dtypes: Vec<String>,
    /// Whether it may be asked for any.
    #[serde(default)]
    pub(super) gradients: bool,
}

/// Whether a program that announced these `names` takes a dtype.
pub(super) fn announces(names: &[String], dtype: DType) -> bool {
    let has = |kind| names.iter().any(|name| name == kind);
    match dtype.item() {
        Some(item) => {
            has(if dtype.is_optional() { "optional" } else { "seq" }) && announces(names, item)
        }
        None => {
            dtype.is_classic() || names.iter().any(|name| DType::from_name(name) == Some(dtype))
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub(super) enum Answer {
    Ok {
        outputs: Files,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        gradients: Files,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        dtypes: DTypes,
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

/// Files are numbered after the `prefix`, since a stream's name may be any text.
pub(super) fn write_tensors(tensors: &Streams, directory: &Path, prefix: &str) -> Result<Files> {
    let write = |(number, (name, tensor)): (usize, (&String, _))| {
        Ok((name.clone(), write_value(tensor, directory, format!("{prefix}{number}"))?))
    };
    tensors.iter().enumerate().map(write).collect()
}

fn write_value(value: &Tensor, directory: &Path, stem: String) -> Result<Stored> {
    if !value.dtype().is_container() {
        let path = directory.join(stem + ".npy");
        let written = File::create(&path).and_then(|file| npy::write(value, BufWriter::new(file)));
        return written.map_err(|error| cannot_write(&path, &error)).map(|()| Stored::Tensor(path));
    }
    let items = value.to_items()?;
    let write = |(number, item)| write_value(item, directory, format!("{stem}_{number}"));
    let mut items = items.iter().enumerate().map(write).collect::<Result<Vec<_>>>()?;
    Ok(if value.dtype().is_optional() {
        items.pop().unwrap_or(Stored::Nothing)
    } else {
        Stored::Sequence(items)
    })
}

/// The dtypes that a file alone would not tell.
pub(super) fn unusual_dtypes<'a>(streams: impl Iterator<Item = (&'a str, DType)>) -> DTypes {
    streams
        .filter(|(_, it)| !it.is_classic())
        .map(|(name, it)| (name.to_owned(), it.to_string()))
        .collect()
}

pub(super) fn read_tensors(
    files: &Files,
    dtypes: &DTypes,
    arrays: &npy::Reader,
    limits: &Limits,
) -> Result<Streams> {
    let read = |(name, stored): (&String, &Stored)| {
        let named = |text: &String| {
            DType::from_name(text).ok_or_else(|| Error::invalid(format!("'{text}' is no dtype")))
        };
        let value = dtypes
            .get(name)
            .map(named)
            .transpose()
            .and_then(|it| read_value(stored, it, arrays, limits));
        let unreadable = |error| Error::internal(format!("cannot read '{name}': {error}"));
        Ok((name.clone(), value.map_err(unreadable)?))
    };
    files.iter().map(read).collect()
}

fn read_value(
    stored: &Stored,
    dtype: Option<DType>,
    arrays: &npy::Reader,
    limits: &Limits,
) -> Result<Tensor> {
    let (item, most) = (dtype.and_then(DType::item), limits.max_tensor_bytes);
    let items = match (stored, dtype) {
        (Stored::Nothing, Some(dtype)) if dtype.is_optional() => Vec::new(),
        (_, Some(dtype)) if dtype.is_optional() => vec![read_value(stored, item, arrays, limits)?],
        (Stored::Tensor(path), None) => return arrays.read_untyped(path, None, most),
        (Stored::Tensor(path), _) => {
            return arrays.read(npy::Source { path, key: None, dtype }, most);
        }
        (Stored::Sequence(items), _) => {
            items.iter().map(|it| read_value(it, item, arrays, limits)).collect::<Result<_>>()?
        }
        (Stored::Nothing, _) => {
            return Err(Error::invalid("it is null, but its dtype is no optional"));
        }
    };
    // What the files hold counts for more than what the reply says.
    let item = items.first().map(Tensor::dtype).or(item);
    let dtype = item.and_then(if dtype.is_some_and(DType::is_optional) {
        DType::optional
    } else {
        DType::sequence
    });
    Tensor::from_items(
        dtype.ok_or_else(|| Error::invalid("it needs its dtype, such as seq(f32)"))?,
        &items,
    )
}

pub(super) fn cannot_write(path: &Path, error: &std::io::Error) -> Error {
    match error.kind() {
        std::io::ErrorKind::Unsupported => Error::unsupported(error.to_string()),
        _ => Error::internal(format!("cannot write {}: {error}", path.display())),
    }
}
