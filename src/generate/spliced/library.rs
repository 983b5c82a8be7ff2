//! The patterns of a suite: the subgraphs that optimisers match, each with its near misses.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::case::{
    LoadOptions, LoadedCase, SEPARATOR, Subject, file_id, is_case_file, load_all, load_file,
};
use crate::error::{Error, Result};
use crate::generate::{Palette, Sample};
use crate::infer::Facts;
use crate::ops::signature;
use crate::run::pool;
use crate::tensor::DType;
use crate::tensor::Rng;

/// A case that is fed more than this would slow the search down.
const MOST_ELEMENTS: usize = 4096;

/// For each written case, the cases that it expands to, in the order written.
#[derive(Default)]
pub(crate) struct Patterns(Vec<Vec<Sample>>);

impl Patterns {
    /// Those under `directory` that keep to the palette. Their expected values are never read.
    pub(crate) fn load(directory: &Path, palette: &Palette) -> Result<Self> {
        let files = case_files(directory).map_err(|error| {
            Error::invalid(format!("cannot read the patterns in {}: {error}", directory.display()))
        })?;
        let options = LoadOptions { recording: true, ..LoadOptions::default() };
        let load = |file: &PathBuf| {
            let mut patterns = BTreeMap::<_, Vec<_>>::new();
            let parts = file_id(file, None).split(SEPARATOR).count() + 1;
            for loaded in load_file(file, None, &options, &|_| true) {
                let name: Vec<_> = loaded.id.split(SEPARATOR).take(parts).collect();
                if let Some(sample) = sample(&loaded)?.filter(|it| palette.admits(&it.graph)) {
                    patterns.entry(name.join(SEPARATOR)).or_default().push(sample);
                }
            }
            Ok(patterns)
        };
        let loaded = pool::map(pool::default_workers(), &[&files], |it| it.iter().collect(), load);
        let by_file = loaded.into_iter().collect::<Result<Vec<_>>>()?;
        Ok(Self(BTreeMap::from_iter(by_file.into_iter().flatten()).into_values().collect()))
    }

    /// Every pattern is as likely as any other, however many cases it has. Its first case is the one
    /// that a rewrite is meant for, and so is the likeliest.
    pub(super) fn draw(&self, rng: &mut Rng) -> Option<&Sample> {
        let cases = (!self.0.is_empty()).then(|| rng.pick(&self.0))?;
        Some(if rng.one_in(3) { &cases[0] } else { rng.pick(cases) })
    }
}

fn case_files(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(case_files(&path)?);
        } else if is_case_file(&path) {
            files.push(path);
        }
    }
    Ok(files)
}

/// The graph with its first feed, if it is a small one in plain ONNX that should run.
fn sample(loaded: &LoadedCase) -> Result<Option<Sample>> {
    let case = loaded.case.as_ref().map_err(|_| {
        Error::invalid(format!("the pattern {} is invalid; `tensorcase check` says why", loaded.id))
    })?;
    let Subject::Graph(written) = &case.subject else { return Ok(None) };
    let Some(run) = written.runs.iter().find(|run| !run.expects_error()) else { return Ok(None) };
    let is_set_aside = case.skip.is_some()
        || case.xfail.is_some()
        || loaded.tags.iter().any(|tag| tag == "house-rule");
    let elements: usize = run.inputs.iter().map(|(_, source)| source.ty.len()).sum();
    if is_set_aside || !written.runnable || elements > MOST_ELEMENTS {
        return Ok(None);
    }
    let (graph, inputs) = (written.graph.build()?, load_all(&run.inputs)?);
    let is_onnx = graph.body.all_nodes().iter().all(|node| {
        signature::in_force(&node.op, node.opset).is_some_and(|signature| !signature.own)
    });
    // The fuzzer judges by rounding bounds, which know no others.
    let is_classic = |dtype: &DType| dtype.is_classic();
    let dtypes = Facts::of_graph(&graph).map(|facts| facts.dtypes).unwrap_or_default();
    let values = graph.body.all_blocks().flat_map(|block| block.defined());
    let has_classic_dtypes = values.filter_map(|value| dtypes.get(value)).all(is_classic);
    Ok((is_onnx && has_classic_dtypes).then_some(Sample { graph, inputs }))
}
