//! Makes the inputs that a user does not give.

use std::collections::BTreeMap;

use crate::backend::Streams;
use crate::error::{Error, Result};
use crate::infer::{self, Facts, Refusals};
use crate::ir::{Dim, Graph, InputType, ValueId};
use crate::limits::Limits;
use crate::tensor::random::split_mix;
use crate::tensor::{DType, Tensor, TensorType, strings, unit_draw};

/// Tried in turn for the symbolic extents that nothing settles, until the graph takes one.
const EXTENTS: [usize; 4] = [16, 64, 224, 1];
/// Ops through which an index is followed to the table that it is for.
const KEEPS_INDICES: [&str; 7] =
    ["Cast", "Flatten", "Identity", "Reshape", "Squeeze", "Transpose", "Unsqueeze"];

/// What the user says of a model's inputs.
#[derive(Default)]
pub(crate) struct Given {
    pub(crate) tensors: Streams,
    /// By the name of the symbol.
    pub(crate) extents: BTreeMap<String, usize>,
}

impl Given {
    /// Every input of the graph, and the names of those that were made.
    pub(super) fn completed(
        &self,
        graph: &Graph,
        limits: &Limits,
    ) -> Result<(Streams, Vec<String>)> {
        let mut bound = self.bound_extents(graph)?;
        // A symbol that is a batch in one input is a batch in all.
        for dims in graph.input_types.iter().flat_map(|ty| &ty.dims) {
            if let [Dim::Symbol(symbol), _, ..] = &dims[..]
                && !symbol.is_empty()
            {
                bound.entry(symbol).or_insert(1);
            }
        }
        let missing: Vec<_> = (graph.body.params.iter().zip(graph.inputs()))
            .filter(|(_, (name, _))| !self.tensors.contains_key(*name))
            .collect();
        let types = |open| -> Result<Vec<_>> {
            missing.iter().map(|(_, (name, ty))| settled(name, ty, &bound, open)).collect()
        };
        let fits = |types: &Vec<TensorType>| {
            let made = missing.iter().zip(types).map(|((value, _), ty)| (**value, ty.clone()));
            let own = graph
                .body
                .params
                .iter()
                .filter_map(|&it| Some((it, self.tensors.get(&graph.names[it])?.ty().clone())));
            let given: Vec<_> =
                made.chain(own).map(|(it, ty)| (it, infer::Given::Type(ty))).collect();
            let facts =
                Facts::of_block(&graph.body, &graph.names, &given, Refusals::FailIfReachable);
            !facts.is_err_and(|error| error.stage().is_some())
        };
        let types = EXTENTS
            .into_iter()
            .filter_map(|open| types(open).ok())
            .find(fits)
            .map_or_else(|| types(EXTENTS[0]), Ok)?;

        let mut inputs = self.tensors.clone();
        let longest = types
            .iter()
            .chain(self.tensors.values().map(Tensor::ty))
            .filter_map(|ty| ty.shape.get(1))
            .max()
            .copied();
        for (&(&value, (name, _)), ty) in missing.iter().zip(types) {
            limits.check_size(&ty)?;
            inputs.insert(name.to_owned(), plausible(graph, value, ty, longest.unwrap_or(1))?);
        }
        graph.bind_inputs(&inputs).map_err(|error| Error::invalid(error.to_string()))?;
        Ok((inputs, missing.iter().map(|(_, (name, _))| (*name).to_owned()).collect()))
    }

    /// The extents that are given, and those that the given tensors imply.
    fn bound_extents<'a>(&'a self, graph: &'a Graph) -> Result<BTreeMap<&'a str, usize>> {
        let dims = || graph.input_types.iter().flat_map(|ty| &ty.dims).flatten();
        let inputs = || {
            Vec::from_iter(graph.inputs().map(|(name, ty)| format!("'{name}' is {ty}"))).join(", ")
        };
        if let Some(name) = self.tensors.keys().find(|name| graph.inputs().all(|it| it.0 != *name))
        {
            return Err(Error::invalid(format!("there is no input '{name}': {}", inputs())));
        } else if let Some(name) =
            self.extents.keys().find(|&name| !dims().any(|it| *it == Dim::Symbol(name.clone())))
        {
            return Err(Error::invalid(format!("no input has the extent '{name}': {}", inputs())));
        }
        let mut bound = self.extents.iter().map(|(name, &extent)| (&**name, extent)).collect();
        for (name, ty) in graph.inputs() {
            if let Some(tensor) =
                self.tensors.get(name).filter(|it| !ty.accepts(it.ty(), &mut bound))
            {
                return Err(Error::invalid(format!(
                    "the input '{name}' is {ty}, which {} does not fit",
                    tensor.ty()
                )));
            }
        }
        Ok(bound)
    }
}

/// A leading extent that is left open is taken for a batch, of one.
fn settled(
    name: &str,
    ty: &InputType,
    bound: &BTreeMap<&str, usize>,
    open: usize,
) -> Result<TensorType> {
    if ty.dtype.is_container() {
        return Err(Error::invalid(format!(
            "the input '{name}' is {ty}, which can be neither made nor read from a file; write a case \
             that feeds it, and use `tensorcase shrink`"
        )));
    }
    let Some(dims) = &ty.dims else {
        return Err(Error::invalid(format!(
            "the input '{name}' has no rank; give it with --input"
        )));
    };
    let extent = |(axis, dim): (usize, &Dim)| match dim {
        Dim::Fixed(extent) => *extent,
        Dim::Symbol(symbol) => {
            let is_batch = symbol.to_lowercase().contains("batch") || axis == 0 && dims.len() > 1;
            bound.get(&**symbol).copied().unwrap_or(if is_batch { 1 } else { open })
        }
    };
    Ok(TensorType::new(ty.dtype, Vec::from_iter(dims.iter().enumerate().map(extent))))
}

/// Floats lie between -1 and 1. Integers go by what reads them, or else by their name. Strings are
/// numerals, which a Cast can read.
fn plausible(graph: &Graph, input: ValueId, ty: TensorType, length: usize) -> Result<Tensor> {
    let (name, TensorType { dtype, shape }) = (graph.names[input].to_lowercase(), ty);
    let draw = |i| unit_draw(split_mix(1, input.0.into()), i);
    if dtype == DType::String {
        let numeral = |i| strings::handle(&((draw(i) * 100.0) as u8).to_string());
        return Tensor::try_from_bits(dtype, shape, numeral);
    }
    let last = shape.last().map_or(1, |&extent| extent.max(1));
    let element: Box<dyn Fn(usize) -> f64> = match table_rows(graph, input) {
        _ if name.contains("mask") || dtype == DType::Bool => Box::new(|_| 1.0),
        _ if dtype.is_float() && (name.contains("scale") || dtype == DType::F8E8M0) => {
            Box::new(|i| 0.5 + draw(i) / 2.0)
        }
        _ if dtype.is_float() => Box::new(|i| 2.0 * draw(i) - 1.0),
        rows if name.contains("position") => {
            Box::new(move |i| (i % last % rows.unwrap_or(last)) as f64)
        }
        Some(rows) => Box::new(move |i| (draw(i) * rows as f64).floor()),
        None if name.contains("len") => Box::new(|_| length as f64),
        None if dtype.bits() == 8 => Box::new(|i| (draw(i) * 128.0).floor()),
        None if dtype.is_packed() => {
            let least = *dtype.integer_range().start() as f64;
            Box::new(move |i| least + (draw(i) * f64::from(1 << dtype.bits())).floor())
        }
        None => Box::new(|_| 1.0),
    };
    Ok(Tensor::from_fn(dtype, shape, element))
}

/// The rows of the smallest constant that a Gather looks this value up in.
fn table_rows(graph: &Graph, input: ValueId) -> Option<usize> {
    let (mut indices, mut rows) = (vec![input], Vec::new());
    let mut tables: BTreeMap<_, _> =
        graph.body.constants.iter().map(|(value, it)| (*value, it)).collect();
    for node in graph.body.all_nodes() {
        let is_index = |slot| node.input(slot).is_some_and(|value| indices.contains(&value));
        let table = node.input(0).and_then(|value| tables.get(&value)).copied();
        match (&*node.op, table) {
            ("Gather", Some(table)) if is_index(1) => rows.extend(table.shape().first()),
            // A table may be stored in fewer bits.
            ("Cast" | "DequantizeLinear", Some(table)) => {
                tables.extend(node.output(0).zip(Some(table)))
            }
            (op, _) if KEEPS_INDICES.contains(&op) && is_index(0) => indices.extend(node.results()),
            _ => {}
        }
    }
    rows.into_iter().min().filter(|&rows| rows > 0)
}
