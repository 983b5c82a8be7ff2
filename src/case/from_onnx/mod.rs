//! Reads an ONNX test directory as one case: a model, and a run for each data set.

mod archive;
mod layout;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::LoadOptions;
use super::data::{
    Case, ExpectedOutput, ExpectedValue, GraphCase, GraphSource, Located, Location, ModelSource,
    Run, RunAnswer, Subject, TensorSource, Values,
};
use crate::compare::Tolerance;
use crate::compile::CompileOptions;
use crate::error::{Error, ErrorKind, Result};
use crate::file::read_text;
use crate::limits::Limits;
use crate::onnx::{self, Outline};
use crate::tensor::DType;

pub(crate) use archive::is_other_archive;
use layout::{
    ARCHIVED_DATA_SET, NUMBERED_DATA_SET, SETTINGS_FILE, is_misplaced_tensor,
    is_named_like_a_tensor, name, number,
};
pub(crate) use layout::{
    belongs_to_test, is_archived_data_set, is_data_set, is_model, is_test_part,
};

/// Older tools had no array type for the first of each pair, and stored its bits as the second.
const STORED_AS_BITS: &[(DType, DType)] = &[(DType::BF16, DType::U16)];

/// ONNX's runner allows a bf16 output at least two ULP.
const BF16_RTOL: f64 = 1.0 / 64.0;

/// `data.json`, with the defaults of ONNX's runner.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    rtol: f64,
    atol: f64,
    /// ONNX writes these two for a model that is to be downloaded.
    #[serde(rename = "url")]
    _url: IgnoredAny,
    #[serde(rename = "model_name")]
    _model_name: IgnoredAny,
}

impl Default for Settings {
    fn default() -> Self {
        Self { rtol: 1e-3, atol: 1e-7, _url: IgnoredAny, _model_name: IgnoredAny }
    }
}

type Named = Vec<(String, TensorSource)>;

/// `parts` has each of the directory's entries that [`is_test_part`]. An error means that the test
/// is invalid.
pub(crate) fn load_onnx_test(
    directory: &Path,
    parts: &[PathBuf],
    options: &LoadOptions,
) -> Result<Case> {
    let subject = match graph_case(directory, parts, options) {
        Ok(case) => Subject::Graph(Arc::new(case)),
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            Subject::Unsupported(error.to_string())
        }
        Err(error) => return Err(error),
    };
    Ok(Case { doc: None, skip: None, xfail: None, forms: Default::default(), form: None, subject })
}

fn graph_case(directory: &Path, parts: &[PathBuf], options: &LoadOptions) -> Result<GraphCase> {
    let limits = options.limits;
    let mut data_sets: Vec<_> =
        parts.iter().filter(|path| is_data_set(path) || is_archived_data_set(path)).collect();
    data_sets.sort_by_key(|&path| {
        let number =
            number(path, NUMBERED_DATA_SET, "").or(number(path, ARCHIVED_DATA_SET, ".npz"));
        (is_archived_data_set(path), number.unwrap_or(usize::MAX), path)
    });
    if data_sets.is_empty() {
        return Err(Error::invalid(format!(
            "there is no {NUMBERED_DATA_SET}0, so nothing would be checked"
        )));
    }
    if let Some(path) = parts.iter().find(|path| is_misplaced_tensor(path)) {
        return Err(Error::invalid(format!(
            "{} is in no data set, so it would not be read",
            path.display()
        )));
    }
    let written = parts.iter().find(|path| path.ends_with(SETTINGS_FILE));
    let settings = written.map(|path| settings(path, limits)).transpose()?.unwrap_or_default();
    let mut model = ModelSource::read(layout::model_among(directory, parts)?, limits)?;
    let runs = data_sets.iter().map(|path| run(path, &model.outline, settings, options));
    let mut runs = runs.collect::<Result<Vec<_>>>()?;

    let feeds = |run: &Run, name: &str| run.inputs.iter().any(|(fed, _)| fed == name);
    for default in model.override_defaults(|name| runs.iter().any(|run| feeds(run, name)))? {
        for run in runs.iter_mut().filter(|run| !feeds(run, &default.0)) {
            run.inputs.push(default.clone());
        }
    }
    // Some exporters give every open extent one name, such as `None`, and runtimes do not mind.
    if !runs.iter().all(|run| fits(run, &model)) {
        model.untie_symbols();
    }
    Ok(GraphCase {
        graph: GraphSource::Model(model),
        // A test directory cannot name a device, and one weight of VGG fills a default tile.
        options: CompileOptions::default().device(crate::plan::DeviceSpec::roomy(4)),
        runnable: true,
        runs,
        inputs: Vec::new(),
        properties: Vec::new(),
        control: None,
    })
}

fn fits(run: &Run, model: &ModelSource) -> bool {
    let mut symbols = BTreeMap::new();
    let mut streams = model.streams.iter();
    streams.all(|(name, ty)| run.feed(name).is_none_or(|fed| ty.accepts(&fed.ty, &mut symbols)))
}

fn settings(path: &Path, limits: Limits) -> Result<Settings> {
    let invalid = |cause: String| Error::invalid(format!("{}: {cause}", path.display()));
    let text = read_text(path, limits.max_file_bytes).map_err(|error| invalid(error.message))?;
    // serde would also fill a struct from a list.
    if !text.trim_start().starts_with('{') {
        return Err(invalid(r#"it must hold an object, such as {"rtol": 0.001}"#.to_owned()));
    }
    let settings: Settings =
        serde_json::from_str(&text).map_err(|error| invalid(error.to_string()))?;
    if settings.rtol < 0.0 || settings.atol < 0.0 {
        return Err(invalid("a tolerance cannot be negative".to_owned()));
    }
    if settings.rtol >= 1.0 {
        return Err(invalid(format!(
            "an rtol of {} would let 0 pass for any value; it must be below 1",
            settings.rtol
        )));
    }
    Ok(settings)
}

/// The inputs and the outputs in a directory of `.pb` files.
fn directory_tensors(data_set: &Path, model: &Outline, limits: Limits) -> Result<[Named; 2]> {
    let all: Vec<_> = model.inputs.iter().map(|input| &*input.name).collect();
    let needed: Vec<_> = model.graph.inputs().map(|(name, _)| name).collect();
    let entries = list(data_set)?;
    let is_read =
        |path| is_tensor(path) || entries.iter().any(|it| is_tensor(it) && mentions(it, path));
    if let Some(path) =
        entries.iter().filter(|path| is_named_like_a_tensor(path) && !is_read(path)).min()
    {
        return Err(Error::invalid(format!(
            "{} would not be read; a tensor's file is input_N.pb or output_N.pb",
            path.display()
        )));
    }
    let dtypes = Vec::from_iter(model.graph.inputs().map(|(_, ty)| Some(ty.dtype)));
    let inputs = assign(data_set, &entries, "input", &all, &needed, &dtypes, limits)?;
    let outputs: Vec<_> = model.outputs.iter().map(String::as_str).collect();
    let dtypes = &model.output_dtypes;
    Ok([inputs, assign(data_set, &entries, "output", &outputs, &outputs, dtypes, limits)?])
}

/// The inputs and the outputs of a data set in either form.
fn tensors(data_set: &Path, model: &Outline, options: &LoadOptions) -> Result<[Named; 2]> {
    let inputs = Vec::from_iter(model.inputs.iter().map(|it| (&*it.name, Some(it.ty.dtype))));
    let names = model.outputs.iter().map(String::as_str);
    let outputs = Vec::from_iter(names.zip(model.output_dtypes.iter().copied()));
    if is_archived_data_set(data_set) {
        let needed = Vec::from_iter(model.graph.inputs().map(|(name, ty)| (name, Some(ty.dtype))));
        return Ok([
            archive::rows(data_set, "inputs", &inputs, &needed, options)?,
            archive::rows(data_set, "outputs", &outputs, &outputs, options)?,
        ]);
    }
    let mut sides = directory_tensors(data_set, model, options.limits)?;
    for (side, declared) in sides.iter_mut().zip([inputs, outputs]) {
        for (name, source) in side {
            let is_meant = |&&(meant, stored): &&(DType, DType)| {
                source.ty.dtype == stored && declared.contains(&(&**name, Some(meant)))
            };
            if let Some(&(meant, _)) = STORED_AS_BITS.iter().find(is_meant) {
                source.values = Values::BitsOf(Arc::new(source.clone()));
                source.ty.dtype = meant;
            }
        }
    }
    Ok(sides)
}

fn run(data_set: &Path, model: &Outline, settings: Settings, options: &LoadOptions) -> Result<Run> {
    let [inputs, outputs] = tensors(data_set, model, options)?;
    let expected = |(name, source): (String, TensorSource)| {
        let Settings { rtol, atol, .. } = settings;
        let rtol = if source.ty.dtype == DType::BF16 { rtol.max(BF16_RTOL) } else { rtol };
        let tolerance = Tolerance::Within { ulp: None, rtol, atol }.into();
        let value = ExpectedValue::Tensor(source);
        Located::new(Location::NOWHERE, ExpectedOutput { name, value, tolerance })
    };
    let tolerance = Tolerance::Within { ulp: None, rtol: settings.rtol, atol: settings.atol };
    for (name, source) in &outputs {
        let invalid = |why| Error::invalid(format!("{SETTINGS_FILE}, for '{name}': {why}"));
        tolerance.check_can_fail(source.ty.dtype).map_err(invalid)?;
    }
    Ok(Run::new(inputs, RunAnswer::Outputs(outputs.into_iter().map(expected).collect())))
}

fn is_tensor(path: &Path) -> bool {
    ["input_", "output_"].iter().any(|side| number(path, side, ".pb").is_some())
}

/// Whether a tensor's file holds another's name, as it does if that one has its external data.
fn mentions(tensor: &Path, other: &Path) -> bool {
    // A tensor without its elements is small.
    const MOST_BYTES: u64 = 1 << 12;
    let is_small = fs::metadata(tensor).is_ok_and(|it| it.is_file() && it.len() <= MOST_BYTES);
    is_small
        && fs::read(tensor)
            .is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(&*name(other)))
}

/// Gives each of a data set's inputs or outputs its name in the model, which has `all` of these
/// and cannot do without the `needed`.
fn assign(
    data_set: &Path,
    entries: &[PathBuf],
    side: &str,
    all: &[&str],
    needed: &[&str],
    declared: &[Option<DType>],
    limits: Limits,
) -> Result<Named> {
    let invalid = |cause: String| Error::invalid(format!("{}: {cause}", data_set.display()));
    let mut tensors = Named::new();
    for (number, path) in numbered(entries, &format!("{side}_"), ".pb") {
        if number != tensors.len() {
            return Err(invalid(format!("{side}_{}.pb is missing", tensors.len())));
        }
        // Nothing in a file tells a sequence from a tensor.
        if let Some(&Some(dtype)) = declared.get(number)
            && dtype.is_container()
        {
            let (name, value) = onnx::read_container(path, dtype, limits)?;
            tensors.push((name, value.into()));
            continue;
        }
        let (name, ty, small) = onnx::peek_tensor(path, limits)?;
        let values = small.map_or_else(|| Values::Proto(path.into()), Values::Literal);
        tensors.push((name, TensorSource { ty, values }));
    }
    // Many data sets hold no names or stale ones, so names count only if they are all right.
    let known: HashSet<_> = all.iter().copied().collect();
    let own: HashSet<_> = tensors.iter().map(|(name, _)| &**name).collect();
    if own.len() == tensors.len()
        && own.is_subset(&known)
        && needed.iter().all(|name| own.contains(name))
    {
        return Ok(tensors);
    }
    let Some(names) = [needed, all].into_iter().find(|names| names.len() == tensors.len()) else {
        let (found, needed) = (tensors.len(), needed.len());
        return Err(invalid(format!("it has {found} {side} files, but the model needs {needed}")));
    };
    Ok(names.iter().zip(tensors).map(|(&name, (_, source))| (name.to_owned(), source)).collect())
}

fn list(directory: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(directory).and_then(|all| all.map(|it| Ok(it?.path())).collect());
    entries.map_err(|error| Error::invalid(format!("cannot list {}: {error}", directory.display())))
}

/// The entries that are named by a number between `prefix` and `suffix`, in order.
fn numbered<'a>(entries: &'a [PathBuf], prefix: &str, suffix: &str) -> BTreeSet<(usize, &'a Path)> {
    entries.iter().filter_map(|path| Some((number(path, prefix, suffix)?, &**path))).collect()
}
