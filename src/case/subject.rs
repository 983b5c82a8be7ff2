//! Reads one case, once its defaults are merged and its variables replaced.

use std::collections::HashSet;

use super::fields::Fields;
use super::graph_source::{BlockSource, WrittenGraph};
use super::nodes::NodeReader;
use super::read::{self, Read, mistake};
use super::runs::RunReader;
use super::scope::Scope;
use super::tensors::TensorReader;
use super::{
    Case, GraphCase, GraphSource, Located, Run, RunAnswer, ShapeAnswer, Subject, answers, checks,
    keys, op_names,
};
use crate::yaml::{self, Node, Place};

/// `subject` is the one of [`keys::SUBJECTS`] that the case has.
pub(super) fn case(node: &Node, subject: &str, tensors: &TensorReader) -> Read<Case> {
    let case = Fields::of(node, &keys::CASE)?;
    case.check_subject(subject)?;
    let body = case.need(subject)?;
    let expect = expect(case, subject)?;
    let subject = match (subject, expect) {
        ("broadcast", Some(expect)) => {
            let (shapes, label) = broadcast(body)?;
            Subject::Broadcast { shapes, label, expect: shape_answer(expect, "shape")? }
        }
        ("reduction_axes", Some(expect)) => {
            let (input, output) = reduction_axes(body)?;
            Subject::ReductionAxes { input, output, expect: shape_answer(expect, "axes")? }
        }
        ("model", _) => model(body, tensors)?,
        _ => Subject::Graph(Box::new(graph(case, expect, tensors)?)),
    };
    let doc = case.optional("doc", read::text)?.map(str::to_owned);
    Ok(Case { doc, skip: reason(case, "skip")?, xfail: reason(case, "xfail")?, subject })
}

/// The name of a shape case that has none.
pub(super) fn made_name(subject: &str, body: &Node) -> Read<String> {
    let spell = |shape: &Vec<usize>| match &shape[..] {
        [] => "scalar".to_owned(),
        _ => shape.iter().map(usize::to_string).collect::<Vec<_>>().join("x"),
    };
    if subject == "reduction_axes" {
        let (input, output) = reduction_axes(body)?;
        return Ok(format!("{}_to_{}", spell(&input), spell(&output)));
    }
    let (shapes, label) = broadcast(body)?;
    let name = shapes.iter().map(spell).collect::<Vec<_>>().join("_with_");
    // A label is free text, but a name is not.
    let label = label.replace(|c: char| c == ':' || c.is_control(), "_");
    Ok(if label.is_empty() { name } else { format!("{name}_on_{label}") })
}

fn reason(case: Fields, key: &str) -> Read<Option<String>> {
    case.optional(key, |node| {
        let reason = read::text(node)?;
        // `skip: false` must not skip a case for the reason "false".
        let answers = ["", "true", "false", "yes", "no", "on", "off", "0", "1"];
        if answers.contains(&&*reason.trim().to_lowercase()) {
            mistake!(node.place, "'{key}' takes a reason, or null for none; found '{reason}'");
        }
        Ok(reason.to_owned())
    })
}

/// `None` only beside `runs`.
fn expect<'a>(case: Fields<'a>, subject: &str) -> Read<Option<Fields<'a>>> {
    let expect = case.optional("expect", |node| Fields::of(node, &keys::EXPECT))?;
    let has_runs = case.get("runs").is_some();
    // Unsetting a default's only expectation leaves an `expect` of nulls.
    let all_unset = |expect: &Fields| !expect.written().is_empty() && expect.present().count() == 0;
    let Some(expect) = expect.filter(|expect| !(has_runs && all_unset(expect))) else {
        return if has_runs { Ok(None) } else { case.need("expect").map(|_| None) };
    };
    expect.check_subject(subject)?;
    answers::check_expect(expect)?;
    if let Some(entry) = expect.entry("outputs").or(expect.entry("error")).filter(|_| has_runs) {
        mistake!(entry.place, "with 'runs', '{}' belongs in each run's own 'expect'", entry.key);
    }
    Ok(Some(expect))
}

fn broadcast(node: &Node) -> Read<(Vec<Vec<usize>>, String)> {
    let fields = Fields::of(node, &keys::BROADCAST)?;
    let list = fields.need("shapes")?;
    let shapes = read::list_of(list, read::shape)?;
    if shapes.len() < 2 {
        mistake!(list.place, "'shapes' needs two or more shapes, but has {}", shapes.len());
    }
    Ok((shapes, fields.optional("label", read::text)?.unwrap_or_default().to_owned()))
}

fn reduction_axes(node: &Node) -> Read<(Vec<usize>, Vec<usize>)> {
    let fields = Fields::of(node, &keys::REDUCTION_AXES)?;
    Ok((read::shape(fields.need("input")?)?, read::shape(fields.need("output")?)?))
}

fn shape_answer(expect: Fields, key: &str) -> Read<Located<ShapeAnswer>> {
    if let Some(entry) = expect.entry("error") {
        let Located { at, value } = answers::error(entry, Some("a shape case is never run"))?;
        return Ok(Located { at, value: ShapeAnswer::Error(value) });
    }
    let node = expect.need(key)?;
    let what = if key == "axes" { "an axis" } else { "a dimension" };
    let list = read::list_of(node, |item| read::integer(item, what))?;
    Ok(Located::new(node.place, ShapeAnswer::List(list)))
}

fn model(node: &Node, tensors: &TensorReader) -> Read<Subject> {
    let path = tensors.path(node)?;
    crate::file::open(&path)
        .map_err(|cause| yaml::Error::new(node.place, format!("{}: {cause}", path.display())))?;
    Ok(Subject::Unsupported("reading an ONNX model is not implemented".to_owned()))
}

fn graph(case: Fields, expect: Option<Fields>, tensors: &TensorReader) -> Read<GraphCase> {
    let mut scope = Scope::default();
    let mut inputs = Vec::new();
    for entry in read::named(case.get("inputs"))? {
        scope.define(&entry.key, entry.place)?;
        inputs.push((entry, tensors.given(&entry.value)?));
    }
    let opsets = op_names::opsets(case.get("opset"))?;
    let mut body = NodeReader { tensors, opsets: &opsets, scope: &mut scope }.block(case, 0)?;

    let tolerance = case.optional("tolerance", answers::tolerance)?.unwrap_or_default();
    let reader = RunReader { tensors, scope: &scope, inputs: &inputs, tolerance };
    let listed = case.get("runs");
    let runs = match (listed, expect) {
        (Some(node), _) if read::list(node)?.is_empty() => {
            mistake!(node.place, "'runs' is empty, so nothing would be run")
        }
        (Some(node), _) => read::list_of(node, |run| reader.listed(run))?,
        (None, Some(expect)) => reader.single(expect)?.into_iter().collect(),
        (None, None) => Vec::new(),
    };
    let fed = reader.own_inputs();
    let runnable = listed.is_some() || fed.len() == inputs.len();

    body.outputs = outputs(case, &body, &runs, &scope)?;
    let declared = inputs.iter().map(|(entry, input)| (entry.key.to_string(), input.ty.clone()));
    let graph = GraphSource::Written(WrittenGraph { opsets, inputs: declared.collect(), body });
    let options = checks::options(case, &scope)?;
    let checks = match expect {
        Some(expect) => checks::checks(expect, &graph, &scope, options.device)?,
        None => Vec::new(),
    };
    Ok(GraphCase { graph, options, runnable, runs, inputs: fed, checks })
}

/// The graph's output streams: those listed, or else the expected names and the unread results.
fn outputs(case: Fields, body: &BlockSource, runs: &[Run], scope: &Scope) -> Read<Vec<String>> {
    let mut expected = runs.iter().flat_map(|run| match &run.expect {
        RunAnswer::Outputs(outputs) => &outputs[..],
        RunAnswer::Error(_) => &[],
    });
    let mut seen = HashSet::new();
    let mut names = Vec::new();
    let listed = case.get("outputs");
    for node in read::one_or_many(listed) {
        let name = read::text(node)?;
        scope.check_top_level(name, node.place)?;
        if !seen.insert(name) {
            mistake!(node.place, "the output '{name}' is listed twice");
        }
        names.push(name.to_owned());
    }
    if listed.is_none() {
        let results = body.nodes.iter().flat_map(|node| &node.spec.outputs);
        let unread = results.filter(|name| scope.is_unread(name));
        let all = expected.map(|output| &output.value.name).chain(unread);
        names.extend(all.filter(|name| seen.insert(name.as_str())).cloned());
    } else if let Some(output) = expected.find(|output| !seen.contains(&*output.value.name)) {
        let place = Place { line: output.at.line as u32, column: output.at.column as u32 };
        mistake!(
            place,
            "'{}' is expected, but is not among the case's 'outputs'",
            output.value.name
        );
    }
    // A node without results is for the compiler to refuse, so a case may expect that.
    if names.is_empty() && (listed.is_some() || body.nodes.is_empty()) {
        let place = listed.unwrap_or(case.need("graph")?).place;
        mistake!(place, "the graph has no outputs, so it computes nothing");
    }
    Ok(names)
}
