//! Reads a case whose graph is an ONNX model.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::fields::Fields;
use super::gradients::check_something_arrives;
use super::outputs::{listed_outputs, unlisted_output};
use super::program;
use super::read::{self, Read, mistake};
use super::runs::RunReader;
use super::scope::Scope;
use super::tensors::TensorReader;
use super::tolerances::tolerances;
use crate::case::data::{GraphCase, GraphSource, ModelSource, Run, Subject};
use crate::error::ErrorKind;
use crate::tensor::TensorType;
use crate::yaml::{Entry, Node};

pub(super) fn model(case: Fields, expect: Option<Fields>, tensors: &TensorReader) -> Read<Subject> {
    let node = case.need("model")?;
    let mut model = match tensors.model(tensors.path(node)?) {
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            return Ok(Subject::Unsupported(error.to_string()));
        }
        model => read::at(node.place, model)?,
    };
    let outline = model.outline.clone();
    // Regions are named by a node's operand and result, and an opaque model shows no nodes.
    if let Some(opaque) = &outline.opaque
        && expect.is_some_and(|expect| expect.get("regions").is_some())
    {
        return Ok(Subject::Unsupported(opaque.reason.to_string()));
    }
    let mut scope = Scope::of_graph(&outline.graph, node.place);

    let mut given = HashMap::default();
    for entry in read::named(case.get("inputs"))? {
        let names = || outline.inputs.iter().map(|input| &*input.name);
        if !names().any(|name| name == &*entry.key) {
            let hint = read::suggestion(&entry.key, names());
            mistake!(entry.place, "the model has no input named '{}'{hint}", entry.key);
        }
        given.insert(&*entry.key, (entry, tensors.given(&entry.value)?));
    }
    let listed = case.get("runs");
    let feeds = |run: &Node, name: &str| run.get("inputs").and_then(|fed| fed.get(name)).is_some();
    let is_fed = |name: &str| {
        given.contains_key(name) || read::one_or_many(listed).iter().any(|run| feeds(run, name))
    };
    let mut defaults = read::at(node.place, model.override_defaults(is_fed))?;
    let inputs = model.streams.iter().map(|(name, _)| {
        let own = given.get(&**name).map(|(_, input)| input.source());
        (name.clone(), own.unwrap_or_else(|| defaults.remove(name)))
    });
    let inputs: Vec<_> = inputs.collect();

    let tolerance =
        case.optional("tolerance", |node| tolerances(node, tensors))?.unwrap_or_default();
    if let Some(listed) = case.get("outputs") {
        model.outputs = listed_outputs(listed, &scope)?;
    }
    let leaves = &Vec::from_iter(model.streams.iter().map(|(name, ty)| (name.clone(), ty.dtype)));
    let (outputs, backward) = (&model.outputs, case.get("backward"));
    let reader =
        RunReader { tensors, scope: &scope, inputs: &inputs, tolerance, outputs, leaves, backward };
    let (runs, fed) = (reader.all(listed, expect)?, reader.own_inputs());
    let runnable = listed.is_some() || fed.len() == inputs.len();
    scope.has_gradients = runs.iter().any(Run::expects_gradients);

    let outputs: HashSet<_> = model.outputs.iter().map(String::as_str).collect();
    if let Some((place, name)) = unlisted_output(&runs, &outputs) {
        mistake!(place, "'{name}' is not an output; to use it, list it in the case's 'outputs'");
    }
    check_something_arrives(&runs, &model.outputs)?;
    let options = program::options(case, &scope)?;
    let properties = match expect {
        Some(expect) => {
            program::properties(expect, &GraphSource::Model(model.clone()), &scope, options.device)?
        }
        None => Vec::new(),
    };
    // A compiled program can be described only once its shapes are settled.
    if listed.is_none() && (!runnable || !properties.is_empty()) {
        let types = given.iter().map(|(&name, (entry, input))| (name, (*entry, &input.ty)));
        settle_shapes(&mut model, &types.collect())?;
    }
    let graph = GraphSource::Model(model);
    Ok(Subject::Graph(Arc::new(GraphCase {
        graph,
        options,
        runnable,
        runs,
        inputs: fed,
        properties,
        control: None,
    })))
}

/// Binds the model's symbolic dimensions to the shapes that the case gives its inputs.
fn settle_shapes(
    model: &mut ModelSource,
    given: &HashMap<&str, (&Entry, &TensorType)>,
) -> Read<()> {
    let (declared, mut symbols) = (model.streams.clone(), BTreeMap::new());
    for ((name, declared), (_, settled)) in declared.iter().zip(&mut model.streams) {
        let Some(&(entry, ty)) = given.get(&**name) else { continue };
        if !declared.accepts(ty, &mut symbols) {
            mistake!(entry.place, "the model's input '{name}' is {declared}, but is given {ty}");
        }
        *settled = ty.clone().into();
    }
    Ok(())
}
