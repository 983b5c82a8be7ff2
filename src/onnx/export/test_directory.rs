//! The files of one of ONNX's backend tests, and how they reach the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{StreamTypes, Typing, encode, encode_model, lenient_facts, model, values};
use crate::compare::Closeness;
use crate::error::{Error, Result};
use crate::ir::Graph;
use crate::limits::Limits;
use crate::tensor::Tensor;

const MODEL: &str = "model.onnx";

/// What one run is fed and must give, by stream name.
pub(crate) struct DataSet {
    pub(crate) inputs: BTreeMap<String, Tensor>,
    pub(crate) outputs: BTreeMap<String, Tensor>,
}

impl DataSet {
    fn types(&self) -> StreamTypes {
        let streams = self.outputs.iter().chain(&self.inputs);
        streams.map(|(name, tensor)| (name.clone(), tensor.ty().clone())).collect()
    }
}

/// Paths within a directory, each with its contents. The model is last, so that a directory whose
/// writing was cut short is never taken for a test.
pub(crate) struct TestFiles(Vec<(PathBuf, Vec<u8>)>);

impl TestFiles {
    pub(crate) fn model_only(graph: &Graph, typing: Typing, limits: &Limits) -> Result<Self> {
        Ok(Self(vec![(MODEL.into(), model(graph, typing, &StreamTypes::new(), limits)?)]))
    }

    /// Each data set holds every stream of the graph, and they agree on each stream's rank. Fails
    /// if inference refuses the graph, since ONNX's checker would.
    pub(crate) fn new(
        graph: &Graph,
        data_sets: &[DataSet],
        closeness: Closeness,
        limits: &Limits,
    ) -> Result<Self> {
        let facts = lenient_facts(graph)?;
        let nodes = graph.body.all_nodes();
        let mut errors = nodes.iter().filter_map(|node| facts.deferred.get(node.id));
        if let Some(refusal) = errors.find(|error| error.stage().is_some()) {
            return Err(Error::invalid(format!("its graph is refused: {refusal}")));
        }

        let inputs: Vec<_> = graph.inputs().map(|(name, _)| name).collect();
        let mut seen = BTreeSet::new();
        let outputs: Vec<_> = graph.output_names().filter(|&name| seen.insert(name)).collect();
        let mut files = Vec::new();
        for (number, data) in data_sets.iter().enumerate() {
            let sides = [("input", &inputs, &data.inputs), ("output", &outputs, &data.outputs)];
            for (side, names, tensors) in sides {
                for (position, &name) in names.iter().enumerate() {
                    let path = format!("test_data_set_{number}/{side}_{position}.pb");
                    let bytes = match &tensors[name] {
                        value if value.dtype().is_container() => {
                            encode(&values::container(name, value)?)
                        }
                        tensor => encode(&values::tensor(name, tensor)),
                    };
                    files.push((path.into(), bytes?));
                }
            }
        }
        let tolerance = serde_json::json!({"atol": closeness.atol, "rtol": closeness.rtol});
        files.push(("data.json".into(), format!("{tolerance}\n").into_bytes()));
        let sample = data_sets.first().map(DataSet::types).unwrap_or_default();
        let model = encode_model(graph, &facts, Typing::Inferred, &sample, limits)?;
        files.push((MODEL.into(), model));
        Ok(Self(files))
    }

    /// Writes into a directory that is new or empty. No file is ever replaced.
    pub(crate) fn write(&self, directory: &Path) -> Result<()> {
        Self::require_vacant(directory)?;
        for (name, contents) in &self.0 {
            let path = directory.join(name);
            fs::create_dir_all(path.parent().expect("a file in a directory"))
                .and_then(|()| File::create_new(&path)?.write_all(contents))
                .map_err(|error| cannot_write(&path, &error))?;
        }
        Ok(())
    }

    /// Files that were there already could be taken for part of the test.
    pub(crate) fn require_vacant(directory: &Path) -> Result<()> {
        // An empty path would be joined onto as the current directory, but cannot be listed.
        match fs::read_dir(Path::new(".").join(directory)).map(|mut entries| entries.next()) {
            Ok(None) => Ok(()),
            Ok(Some(_)) => Err(Error::invalid(format!(
                "{} is not empty; name a new or empty directory",
                directory.display()
            ))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(cannot_write(directory, &error)),
        }
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::invalid(format!("cannot write {}: {error}", path.display()))
}
