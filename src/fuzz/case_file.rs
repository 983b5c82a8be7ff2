//! Writes a failure as an ordinary case.

use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::probe::{Attempt, Probe};
use super::specimen::Specimen;
use crate::bounds::{Bounds, Rules};
use crate::compare::{Comparison, Tolerance};
use crate::compile::CompileOptions;
use crate::error::Result;
use crate::ir::{Extension, ValueId};
use crate::outcome::Symptom;
use crate::run::Runner;
use crate::suite::Selection;
use crate::tensor::{DType, Tensor};
use crate::tools::new_case::{case_text, write_file};
use crate::tools::yaml_text::{Writer, entry, list, scalar, section};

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
    let doc = if failure.specimen.differentiates { origin.to_owned() } else { doc(runner, origin) };
    let path = write(failure, &doc, house_rule, directory)?;
    let outcomes = runner.run(std::slice::from_ref(&path), &Selection::default()).outcomes;
    Ok(Saved { path, reproduces: outcomes.iter().any(|outcome| outcome.status.is_failure()) })
}

pub(crate) fn doc(runner: &Runner, origin: &str) -> String {
    format!("{origin} The expected values are {}'s.", runner.reference_name())
}

/// Writes the case without trying it.
pub(crate) fn write(
    failure: &Failure,
    doc: &str,
    house_rule: bool,
    directory: &Path,
) -> Result<PathBuf> {
    let Specimen { graph, inputs, options, form, differentiates } = &failure.specimen;
    let mut keys = vec![format!("doc: {}", scalar(doc))];
    keys.push(format!("tags: [shrunk{}]", if house_rule { ", house-rule" } else { "" }));
    keys.extend(settings(options));
    keys.extend(form.map(|form| format!("forms: {}", form.name())));
    write_file(directory, &failure.signature(), &graph.names, |writer| {
        if *differentiates {
            let seeds = failure.specimen.seeds(&failure.envelope);
            let seeds =
                Vec::from_iter(seeds.iter().map(|(name, it)| entry(name, &writer.tensor(it))));
            let keys = [keys.clone(), section("backward", &seeds)].concat();
            let judged = failure.specimen.judged_inputs(failure.rules);
            let judged = Vec::from_iter(judged.iter().map(|it| entry(it.0, "numeric")));
            let expect = section("gradients", &judged);
            return vec![case_text(writer, "shrunk", &keys, graph, inputs, &expect)];
        }
        let expect =
            |&value: &ValueId| entry(&graph.names[value], &expected(writer, failure, value));
        let outputs: Vec<_> = graph.body.outputs.iter().map(expect).collect();
        vec![case_text(writer, "shrunk", &keys, graph, inputs, &section("outputs", &outputs))]
    })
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
    // Before opset 5, the shape is an attribute.
    let (operands, attrs) = match graph.opset() {
        ..5 => (vec![*wrong], vec![("shape", crate::ir::Attr::Ints(vec![-1]))]),
        _ => (vec![*wrong, graph.index("flat_shape", -1)], Vec::new()),
    };
    let flat = graph.value("flat");
    graph.node("Reshape", &operands, attrs, &[flat]);
    let positions = Tensor::from_fn(DType::I64, [judged.len()], |i| judged[i] as i128);
    let (positions, result) =
        (graph.constant("judged_positions", positions), graph.value("judged"));
    graph.node("Gather", &[flat, positions], Vec::new(), &[result]);
    graph.body.outputs.iter_mut().filter(|it| *it == wrong).for_each(|it| *it = result);
    specimen.graph = graph.finish();
    if let Attempt::Failed(failure) = probe.attempt(specimen) { Some(*failure) } else { None }
}
