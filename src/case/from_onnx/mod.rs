//! Reads an ONNX test directory as one case: `model.onnx`, and a run for each `test_data_set*`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::data::{
    Case, ExpectedOutput, ExpectedValue, GraphCase, GraphSource, Located, Location, ModelSource,
    Run, RunAnswer, Subject, TensorSource, Values,
};
use super::paths::is_case_file;
use super::{LoadOptions, MODEL_FILE};
use crate::compare::Tolerance;
use crate::compile::CompileOptions;
use crate::error::{Error, ErrorKind, Result};
use crate::file::read_text;
use crate::limits::Limits;
use crate::onnx::{self, Outline};
use crate::tensor::DType;

const NUMBERED_DATA_SET: &str = "test_data_set_";
const OLD_DATA_SET: &str = "test_data_";
const SETTINGS_FILE: &str = "data.json";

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

pub(crate) fn is_data_set(path: &Path) -> bool {
    // ONNX's runner takes any ending. Away from a model, `test_data_sets/` may well hold tests.
    let is_beside_model = || !is_case_file(path) && path.with_file_name(MODEL_FILE).exists();
    let letters = || name(path).to_ascii_lowercase().replace(['_', '-', ' '], "");
    number(path, NUMBERED_DATA_SET, "").is_some()
        || letters().starts_with("testdataset") && is_beside_model()
}

fn is_old_data_set(path: &Path) -> bool {
    name(path).starts_with(OLD_DATA_SET) && name(path).ends_with(".npz")
}

fn is_named_like_a_tensor(path: &Path) -> bool {
    let name = name(path).to_ascii_lowercase();
    let mut endings = ["input", "output"].into_iter().filter_map(|side| name.strip_prefix(side));
    endings.any(|ending| ending.starts_with('_') || ending.ends_with(".pb"))
}

/// Beside a model, a file with another extension may be its external data.
fn is_misplaced_tensor(path: &Path) -> bool {
    name(path).ends_with(".pb") && is_named_like_a_tensor(path)
}

/// Whether an entry of a test's directory says what is to be checked.
pub(crate) fn is_test_part(path: &Path) -> bool {
    is_data_set(path)
        || is_old_data_set(path)
        || is_misplaced_tensor(path)
        || path.ends_with(SETTINGS_FILE)
}

/// `parts` has each of the directory's entries that [`is_test_part`]. An error means that the test
/// is invalid.
pub(crate) fn load_onnx_test(
    directory: &Path,
    parts: &[PathBuf],
    options: &LoadOptions,
) -> Result<Case> {
    let subject = match graph_case(directory, parts, options.limits) {
        Ok(case) => Subject::Graph(Arc::new(case)),
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            Subject::Unsupported(error.to_string())
        }
        Err(error) => return Err(error),
    };
    Ok(Case { doc: None, skip: None, xfail: None, forms: Default::default(), form: None, subject })
}

fn graph_case(directory: &Path, parts: &[PathBuf], limits: Limits) -> Result<GraphCase> {
    let mut data_sets: Vec<_> = parts.iter().filter(|path| is_data_set(path)).collect();
    data_sets
        .sort_by_key(|&path| (number(path, NUMBERED_DATA_SET, "").unwrap_or(usize::MAX), path));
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
    // ONNX's runner checks these too, so passing over one could hide a failure.
    if let Some(path) = parts.iter().find(|path| is_old_data_set(path)) {
        return Err(Error::unsupported(format!("{}: .npz data sets are not read", path.display())));
    }
    let written = parts.iter().find(|path| path.ends_with(SETTINGS_FILE));
    let settings = written.map(|path| settings(path, limits)).transpose()?.unwrap_or_default();
    let mut model = ModelSource::read(directory.join(MODEL_FILE), limits)?;
    let runs = data_sets.iter().map(|path| run(path, &model.outline, settings, limits));
    let mut runs = runs.collect::<Result<Vec<_>>>()?;

    let feeds = |run: &Run, name: &str| run.inputs.iter().any(|(fed, _)| fed == name);
    for default in model.override_defaults(|name| runs.iter().any(|run| feeds(run, name)))? {
        for run in runs.iter_mut().filter(|run| !feeds(run, &default.0)) {
            run.inputs.push(default.clone());
        }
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

fn run(data_set: &Path, model: &Outline, settings: Settings, limits: Limits) -> Result<Run> {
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
    let inputs = assign(
        data_set,
        &entries,
        "input",
        &all,
        &needed,
        &|at| model.graph.input_types.get(at).map(|it| it.dtype),
        limits,
    )?;
    let outputs: Vec<_> = model.outputs.iter().map(String::as_str).collect();
    let expected = |(name, source): (String, TensorSource)| {
        let Settings { rtol, atol, .. } = settings;
        let rtol = if source.ty.dtype == DType::BF16 { rtol.max(BF16_RTOL) } else { rtol };
        let tolerance = Tolerance::Within { ulp: None, rtol, atol }.into();
        let value = ExpectedValue::Tensor(source);
        Located::new(Location::NOWHERE, ExpectedOutput { name, value, tolerance })
    };
    let outputs = assign(
        data_set,
        &entries,
        "output",
        &outputs,
        &outputs,
        &|at| *model.output_dtypes.get(at)?,
        limits,
    )?;
    let tolerance = Tolerance::Within { ulp: None, rtol: settings.rtol, atol: settings.atol };
    for (name, source) in &outputs {
        let invalid = |why| Error::invalid(format!("{SETTINGS_FILE}, for '{name}': {why}"));
        tolerance.check_can_fail(source.ty.dtype).map_err(invalid)?;
    }
    Ok(Run { inputs, expect: RunAnswer::Outputs(outputs.into_iter().map(expected).collect()) })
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
    declared: &dyn Fn(usize) -> Option<DType>,
    limits: Limits,
) -> Result<Named> {
    let invalid = |cause: String| Error::invalid(format!("{}: {cause}", data_set.display()));
    let mut tensors = Named::new();
    for (number, path) in numbered(entries, &format!("{side}_"), ".pb") {
        if number != tensors.len() {
            return Err(invalid(format!("{side}_{}.pb is missing", tensors.len())));
        }
        if let Some(dtype) = declared(number).filter(|it| it.is_container()) {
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

fn name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

fn number(path: &Path, prefix: &str, suffix: &str) -> Option<usize> {
    path.file_name()?.to_str()?.strip_prefix(prefix)?.strip_suffix(suffix)?.parse().ok()
}
