//! Reads one case, once its defaults are merged and its variables replaced.

use std::sync::Arc;

use super::control::controlled;
use super::fields::Fields;
use super::mistakes::{self, Mistakes};
use super::nodes::NodeReader;
use super::outputs::outputs;
use super::read::{self, Read, mistake};
use super::runs::RunReader;
use super::scope::Scope;
use super::tensors::TensorReader;
use super::tolerances::tolerances;
use super::{answers, gradients, keys, onnx_model, op_names, program};
use crate::case::data::{
    BlockSource, Case, Form, Forms, GraphCase, GraphSource, Located, Run, ShapeAnswer, ShapeCase,
    ShapeQuestion, Subject, WrittenGraph,
};
use crate::ir::DEFAULT_OPSET;
use crate::yaml::{Error, Node};

/// `subject` is the one of [`keys::SUBJECTS`] that the case has.
pub(super) fn case(node: &Node, subject: &str, tensors: &TensorReader) -> Read<Case> {
    let case = Fields::of(node, &keys::CASE)?;
    case.check_subject(subject)?;
    case.need(subject)?;
    let subject = match expect(case, subject) {
        Ok(expect) => read_subject(case, subject, expect, tensors)
            .and_then(|read| with_control(read, case, subject, tensors)),
        Err(error) if subject == "graph" => {
            mistakes::both(Err::<(), _>(error), read_subject(case, subject, None, tensors))
                .map(|((), subject)| subject)
        }
        Err(error) => Err(error),
    };
    let reasons = mistakes::both(reason(case, "skip"), reason(case, "xfail"));
    let (subject, (skip, xfail)) = mistakes::both(subject, reasons)?;
    let doc = case.optional("doc", read::text)?.map(str::to_owned);
    let mut forms = Forms::new();
    for node in read::one_or_many(case.get("forms")) {
        forms.extend(
            Form::parse_list(read::text(node)?).map_err(|why| Error::new(node.place, why))?,
        );
    }
    Ok(Case { doc, skip, xfail, forms, form: None, subject })
}

fn read_subject(
    case: Fields,
    subject: &str,
    expect: Option<Fields>,
    tensors: &TensorReader,
) -> Read<Subject> {
    let body = case.need(subject)?;
    Ok(match (subject, expect) {
        ("broadcast", Some(expect)) => {
            let (shapes, label) = broadcast(body)?;
            let question = ShapeQuestion::Broadcast { shapes, label };
            Subject::Shapes(ShapeCase {
                question,
                expect: shape_answer(expect, "shape")?,
                opset: DEFAULT_OPSET,
            })
        }
        ("reduction_axes", Some(expect)) => {
            let (input, output) = reduction_axes(body)?;
            let question = ShapeQuestion::ReductionAxes { input, output };
            Subject::Shapes(ShapeCase {
                question,
                expect: shape_answer(expect, "axes")?,
                opset: DEFAULT_OPSET,
            })
        }
        ("model", _) => onnx_model::model(case, expect, tensors)?,
        _ => Subject::Graph(Arc::new(graph(case, expect, tensors)?)),
    })
}

fn with_control(
    mut read: Subject,
    case: Fields,
    subject: &str,
    tensors: &TensorReader,
) -> Read<Subject> {
    let (Some(entry), Subject::Graph(refused)) = (case.entry("control"), &mut read) else {
        return Ok(read);
    };
    if !refused.runs.iter().any(Run::expects_error) {
        mistake!(entry.place, "a 'control' goes with an expected 'error', and this case has none");
    }
    if entry.value.as_mapping().is_some_and(<[_]>::is_empty) && case.get("runs").is_none() {
        mistake!(entry.place, "the 'control' changes nothing, so it is the case itself");
    }
    let valid = controlled(case, &entry.value, subject)?;
    match read_subject(Fields::of(&valid, &keys::CASE)?, subject, None, tensors)? {
        Subject::Graph(control) => {
            Arc::make_mut(refused).control = Some(Located::new(entry.place, control))
        }
        unsupported => return Ok(unsupported),
    }
    Ok(read)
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
        // `skip: false` must not skip a case for the reason "false", nor Python's `None` excuse one.
        let answers = ["", "true", "false", "yes", "no", "y", "n", "on", "off", "0", "1"];
        let nothings = ["none", "null", "nil", "undefined", "nan", "na", "00"];
        let word = reason.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        if answers.contains(&&*word) || nothings.contains(&&*word) {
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
    let answer = ["outputs", "every_output", "gradients", "error"]
        .into_iter()
        .find_map(|key| expect.entry(key));
    if let Some(entry) = answer.filter(|_| has_runs) {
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

fn graph(case: Fields, expect: Option<Fields>, tensors: &TensorReader) -> Read<GraphCase> {
    let mut scope = Scope::default();
    let mut mistakes = Mistakes::default();
    let inputs = mistakes.keep_each(read::named(case.get("inputs"))?.iter().map(|entry| {
        scope.define(&entry.key, entry.place)?;
        let (ty, source) = tensors.input(&entry.value)?;
        if source.is_none()
            && ty.fixed().is_none()
            && expect.is_some()
            && case.get("runs").is_none()
        {
            mistake!(
                entry.place,
                "'{}' is {ty}, so it needs 'runs' to bind its extents",
                entry.key
            );
        }
        Ok(((entry.key.to_string(), ty), (entry.key.to_string(), source)))
    }));
    let has_all_inputs = mistakes.is_empty();
    let opsets = op_names::opsets(case.get("opset"))?;
    let body = NodeReader { tensors, opsets: &opsets, scope: &mut scope }.block(case, 0);
    let body = mistakes.keep(body);

    let tolerance = case.optional("tolerance", |node| tolerances(node, tensors));
    let tolerance = mistakes.keep(tolerance).flatten().unwrap_or_default();
    let (declared, sources): (Vec<_>, Vec<_>) = inputs.into_iter().unzip();
    // A mistake in these is reported below.
    let own_outputs = body.as_ref().and_then(|body| outputs(case, body, &[], &scope).ok());
    let own_outputs = &own_outputs.unwrap_or_default();
    let constants =
        body.iter().flat_map(|body| &body.constants).map(|(name, it)| (name, it.ty.dtype));
    let leaves = declared.iter().map(|(name, ty)| (name, ty.dtype)).chain(constants);
    let leaves = &Vec::from_iter(leaves.map(|(name, dtype)| (name.clone(), dtype)));
    // Where the expectations could not be read, it would seem to go with none.
    let has_expectations = has_all_inputs && (expect.is_some() || case.get("runs").is_some());
    let backward = case.get("backward").filter(|_| has_expectations);
    let reader = RunReader {
        tensors,
        scope: &scope,
        inputs: &sources,
        tolerance,
        outputs: own_outputs,
        leaves,
        backward,
    };
    // A run would seem to feed an unknown name, were that input left out for its mistake.
    let listed = case.get("runs").filter(|_| has_all_inputs);
    let runs = mistakes.keep(reader.all(listed, expect)).unwrap_or_default();
    let fed = reader.own_inputs();
    let runnable = listed.is_some() || fed.len() == sources.len();
    scope.has_gradients = runs.iter().any(Run::expects_gradients) || !mistakes.is_empty();

    let outputs = body.as_ref().and_then(|body| mistakes.keep(outputs(case, body, &runs, &scope)));
    let options = mistakes.keep(program::options(case, &scope));
    let (Some(body), Some(options)) = (body, options) else {
        return Err(mistakes.or(()).expect_err("a part is missing for its mistake"));
    };
    if runs.is_empty()
        && mistakes.is_empty()
        && let Some(every) = expect.and_then(|it| it.entry("every_output").or(it.entry("outputs")))
    {
        mistake!(every.place, "the graph has no outputs, so '{}' checks nothing", every.key);
    }
    let body = BlockSource { outputs: outputs.unwrap_or_default(), ..body };
    mistakes.keep(gradients::check_something_arrives(&runs, &body.outputs));
    let graph = GraphSource::Written(WrittenGraph { opsets, inputs: declared, body });
    let properties =
        expect.map(|expect| program::properties(expect, &graph, &scope, options.device));
    let properties =
        properties.and_then(|properties| mistakes.keep(properties)).unwrap_or_default();
    mistakes.or(GraphCase {
        graph,
        options,
        runnable,
        runs,
        inputs: fed,
        properties,
        control: None,
    })
}
