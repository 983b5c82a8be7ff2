//! Writes a failure as an ordinary case.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::probe::{Attempt, Probe};
use super::specimen::Specimen;
use super::yaml_text::{Writer, entry, is_word, list, scalar, section};
use crate::bounds::{Bounds, Rules};
use crate::compare::{Comparison, Tolerance};
use crate::compile::CompileOptions;
use crate::error::{Error, Result};
use crate::ir::{DEFAULT_OPSET, Dim, Extension, Graph, InputType, ValueId};
use crate::outcome::Status;
use crate::outcome::Symptom;
use crate::run::Runner;
use crate::suite::Selection;
use crate::tensor::{DType, Tensor, npy};

/// The longest stem of a file's name.
const MOST_STEM: usize = 80;

pub(crate) struct Saved {
    pub(crate) path: PathBuf,
    /// Whether the backend failed again when the file was run as a case.
    pub(crate) reproduces: bool,
}

/// Writes a new file in `directory`, unless one there says the same. `origin` opens its `doc`.
pub(crate) fn save(
    runner: &Runner,
    failure: &Failure,
    origin: &str,
    directory: &Path,
) -> Result<Saved> {
    let probe = Probe { runner, rules: failure.rules };
    let failure = &without_open_elements(probe, failure).unwrap_or_else(|| failure.clone());
    // A case is tagged unless it also fails by ONNX's rules alone.
    let by_onnx = |specimen| Probe { runner, rules: Rules::Onnx }.attempt(specimen);
    let house_rule = failure.rules == Rules::House
        && !matches!(by_onnx(failure.specimen.clone()), Attempt::Failed(_));
    let path = write(failure, origin, house_rule, directory).map_err(|error| {
        Error::invalid(format!("cannot write a case in {}: {error}", directory.display()))
    })?;
    let outcomes = runner.run(std::slice::from_ref(&path), &Selection::default()).outcomes;
    let fails = |status| matches!(status, Status::Failed | Status::Crashed | Status::Timeout);
    Ok(Saved { path, reproduces: outcomes.iter().any(|outcome| fails(outcome.status)) })
}

fn write(
    failure: &Failure,
    origin: &str,
    house_rule: bool,
    directory: &Path,
) -> io::Result<PathBuf> {
    let signature = failure.signature().to_ascii_lowercase();
    let words = signature.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let mut name = words.collect::<Vec<_>>().join("_");
    name.truncate(MOST_STEM);
    fs::create_dir_all(directory)?;
    let mut copy = 0;
    loop {
        copy += 1;
        let stem = if copy == 1 { name.clone() } else { format!("{name}_{copy}") };
        let (path, data) = (directory.join(format!("{stem}.yaml")), directory.join(&stem));
        let names = &failure.specimen.graph.names;
        let mut writer = Writer { names, directory: &stem, files: Vec::new() };
        let text = document(&mut writer, failure, origin, house_rule);
        if writer.files.is_empty()
            && path.is_file()
            && fs::read(&path).is_ok_and(|it| it == text.as_bytes())
        {
            return Ok(path);
        } else if path.symlink_metadata().is_ok() || data.symlink_metadata().is_ok() {
            continue;
        }
        for (position, tensor) in writer.files.iter().enumerate() {
            fs::create_dir_all(&data)?;
            let mut file = BufWriter::new(File::create_new(data.join(format!("{position}.npy")))?);
            npy::write(tensor, &mut file)?;
            file.flush()?;
        }
        File::create_new(&path)?.write_all(text.as_bytes())?;
        return Ok(path);
    }
}

fn document(writer: &mut Writer, failure: &Failure, origin: &str, house_rule: bool) -> String {
    let Specimen { graph, options, form, .. } = &failure.specimen;
    let doc = format!("{origin} The expected values are the reference interpreter's.");
    let mut keys = vec![format!("doc: {}", scalar(&doc))];
    keys.push(format!("tags: [shrunk{}]", if house_rule { ", house-rule" } else { "" }));
    keys.extend(opsets(graph));
    keys.extend(settings(options));
    keys.extend(form.map(|form| format!("forms: {}", form.name())));
    let mut run = writer.tensors("inputs", &failure.specimen.leaves()[..graph.body.params.len()]);
    let has_symbols = failure.specimen.has_symbols();
    keys.extend(if has_symbols { declared_inputs(graph) } else { std::mem::take(&mut run) });
    keys.extend(writer.block(&graph.body));
    keys.push(format!("outputs: {}", writer.values(&graph.body.outputs)));
    let expect = |&value: &ValueId| entry(&graph.names[value], &expected(writer, failure, value));
    let outputs: Vec<_> = graph.body.outputs.iter().map(expect).collect();
    run.extend(section("expect", &section("outputs", &outputs)));
    let item = format!("- {}", crate::text::indented(&run.join("\n")).trim_start());
    keys.extend(if has_symbols { section("runs", &[item]) } else { run });
    let case = format!("- name: shrunk\n{}", crate::text::indented(&keys.join("\n")));
    format!("{}\n", section("cases", &[case]).concat())
}

fn declared_inputs(graph: &Graph) -> Vec<String> {
    let declared = |(position, (name, ty)): (usize, (&str, &InputType))| {
        let extent = |(axis, dim): (usize, &Dim)| match dim {
            Dim::Fixed(extent) => extent.to_string(),
            Dim::Symbol(name) if is_word(name) => scalar(name),
            // A model's names need not be ones that a case may have.
            Dim::Symbol(_) => format!("input{position}_axis{axis}"),
        };
        let shape = list(ty.dims.iter().flatten().enumerate().map(extent));
        entry(name, &format!("{{dtype: {}, shape: {shape}}}", ty.dtype))
    };
    section("inputs", &graph.inputs().enumerate().map(declared).collect::<Vec<_>>())
}

/// The versions that the nodes use, which an inlined function's may have changed.
fn opsets(graph: &Graph) -> Option<String> {
    let nodes = graph.body.all_nodes();
    let domain = |op: &str| op.rsplit_once('.').map_or("", |(domain, _)| domain).to_owned();
    let used: std::collections::BTreeMap<_, _> =
        nodes.iter().map(|node| (domain(&node.op), node.opset)).collect();
    match (used.len(), used.get("")) {
        (0, _) | (1, Some(&DEFAULT_OPSET)) => None,
        (1, Some(version)) => Some(format!("opset: {version}")),
        _ => {
            let entries = used.iter().map(|(domain, version)| entry(domain, &version.to_string()));
            Some(format!("opset: {{{}}}", entries.collect::<Vec<_>>().join(", ")))
        }
    }
}

fn settings(options: &CompileOptions) -> Vec<String> {
    let (default, device, mut keys) = (CompileOptions::default(), options.device, Vec::new());
    if device != default.device {
        let (tiles, memory) = (device.tiles(), device.tile_memory());
        keys.push(format!("device: {{tiles: {tiles}, tile_memory: {memory}}}"));
    }
    if options.passes != default.passes {
        let passes = list(options.passes.iter().map(|pass| pass.name().to_owned()));
        keys.push(format!("compile: {{passes: {passes}}}"));
    }
    let mapped =
        options.mapping.iter().map(|(name, tile)| entry(name, &format!("{{tile: {tile}}}")));
    keys.extend(section("mapping", &mapped.collect::<Vec<_>>()));
    keys
}

fn expected(writer: &mut Writer, failure: &Failure, value: ValueId) -> String {
    let bounds = &failure.envelope[value];
    let want = &bounds.centre;
    if bounds.open_count() > 0 {
        return format!("{{dtype: {}, shape: {:?}}}", want.dtype(), want.shape());
    } else if !want.dtype().is_float() || want.len() == 0 {
        let steps = (0..want.len()).filter_map(|i| bounds.radius(i)).fold(0.0, f64::max);
        let tolerance = (steps > 0.0).then(|| format!(", tolerance: {{steps: {steps}}}"));
        return format!("{{{}{}}}", writer.tensor_keys(want), tolerance.unwrap_or_default());
    }
    let wrong = failure
        .wrong
        .as_ref()
        .filter(|it| it.0 == value && failure.symptom == Symptom::WrongValues);
    let values = writer.tensor_keys(want);
    let tolerance = match bounds.tolerance(failure.rules) {
        (Tolerance::Bits, _) => "bits".to_owned(),
        (_, None) => "exact".to_owned(),
        (_, Some(radii)) => plain_tolerance(bounds, &radii, wrong.map(|(_, got)| got))
            .unwrap_or_else(|| format!("{{atol: {}}}", writer.tensor(&radii))),
    };
    format!("{{{values}, tolerance: {tolerance}}}")
}

/// One short number that admits all the bounds, is not much wider, and still rejects `got`.
fn plain_tolerance(bounds: &Bounds, radii: &Tensor, got: Option<&Tensor>) -> Option<String> {
    let want = &bounds.centre;
    let covering = |scale: &dyn Fn(usize) -> f64| {
        let loose = (0..want.len()).filter(|&i| radii.at::<f64>(i) > 0.0);
        let most = loose.map(|i| radii.at::<f64>(i) / scale(i)).fold(0.0, f64::max);
        // Two digits lose up to a twentieth.
        format!("{:.1e}", most * 1.06).parse().unwrap_or(f64::INFINITY)
    };
    let (rtol, atol): (f64, f64) = (covering(&|i| want.at::<f64>(i).abs()), covering(&|_| 1.0));
    let rejects = |rtol, atol| {
        let tolerance = Tolerance::Within { ulp: None, rtol, atol };
        got.is_none_or(|got| !Comparison::of(&bounds.masked(got), want, tolerance).matches())
    };
    let tight = if want.dtype().is_narrow_float() { 0.05 } else { 1e-4 };
    if rtol < tight && rejects(rtol, 0.0) {
        return Some(format!("{{rtol: {rtol:e}}}"));
    }
    (atol.is_finite() && rejects(0.0, atol)).then(|| format!("{{atol: {atol:e}}}"))
}

/// A case cannot leave single elements unjudged, so this gathers the others from a wrong output.
/// Nor can it give each integer its own tolerance, so codes that are looser than the error go too.
fn without_open_elements(probe: Probe, failure: &Failure) -> Option<Failure> {
    let (wrong, got) =
        failure.wrong.as_ref().filter(|_| failure.symptom == Symptom::WrongValues)?;
    let bounds = Some(&failure.envelope[*wrong]).filter(|it| it.centre.ty() == got.ty())?;
    let (all, got) = (0..got.len(), bounds.masked(got));
    let error = |i| got.at::<i128>(i).abs_diff(bounds.centre.at(i)) as f64;
    let worst = if got.dtype().is_float() {
        f64::INFINITY
    } else {
        all.clone().map(error).fold(0.0, f64::max)
    };
    let judged: Vec<_> = all.filter(|&i| bounds.radius(i).is_some_and(|it| it < worst)).collect();
    if judged.len() == got.len() {
        return None;
    }

    let mut specimen = failure.specimen.clone();
    let mut graph = Extension::of(&specimen.graph);
    let (shape, flat) = (graph.index("flat_shape", -1), graph.value("flat"));
    graph.node("Reshape", &[*wrong, shape], Vec::new(), &[flat]);
    let positions = Tensor::from_fn(DType::I64, [judged.len()], |i| judged[i] as i128);
    let (positions, result) =
        (graph.constant("judged_positions", positions), graph.value("judged"));
    graph.node("Gather", &[flat, positions], Vec::new(), &[result]);
    graph.body.outputs.iter_mut().filter(|it| *it == wrong).for_each(|it| *it = result);
    specimen.graph = graph.finish();
    if let Attempt::Failed(failure) = probe.attempt(specimen) { Some(*failure) } else { None }
}
