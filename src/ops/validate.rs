//! Holds a node against its signature, before and after its op sees it.

use std::cell::Cell;

use smallvec::SmallVec;

use super::signature::{Arity, AttrKind, Signature, Slot};
use super::{Call, Fault, OpResult, Prepared, ensure, refuse, unsupported};
use crate::error::Error;
use crate::ir::{Attr, Node, ValueId};
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{DType, Tensor, TensorType};

/// Checks the node's slots and attributes, and the dtypes of the operands whose dtype is known.
pub(crate) fn check_node(
    node: &Node,
    signature: &Signature,
    dtype_of: &dyn Fn(ValueId) -> Option<DType>,
) -> OpResult<()> {
    check_attrs(node, signature)?;
    let (given, least) = (node.inputs.len(), signature.min_inputs);
    for position in 0..given.max(least) {
        let Some(slot) = signature.input(position) else {
            refuse!("it takes at most {} inputs, but has {given}", signature.inputs.len())
        };
        let present = node.input(position).is_some();
        ensure!(present || slot.arity == Arity::Optional, "the input {} is missing", slot.name);
    }
    let made = node.outputs.len();
    ensure!(node.results().next().is_some(), "it has no output");
    let most = signature.outputs.len();
    ensure!(
        signature.output(made - 1).is_some(),
        "it makes at most {most} outputs, but has {made}"
    );

    let typed = typed_inputs(node, signature, dtype_of);
    for (position, &(slot, dtype)) in typed.iter().enumerate() {
        let linked = |(other, _): &&(&Slot, DType)| shares_dtype(slot, other);
        if let Some((first, expected)) = typed[..position].iter().find(linked) {
            let (a, b) = (first.name, slot.name);
            ensure!(
                dtype == *expected,
                "{a} is {expected} but {b} is {dtype}; operands are never promoted"
            );
        }
    }
    typed.into_iter().try_for_each(|(slot, dtype)| check_dtype(slot, dtype, node))
}

/// The dtype of a result where the signature alone settles it.
pub(crate) fn implied_dtype(
    node: &Node,
    signature: &Signature,
    output: usize,
    dtype_of: &dyn Fn(ValueId) -> Option<DType>,
) -> Option<DType> {
    let slot = signature.output(output)?;
    if let [only] = slot.dtypes[..] {
        return Some(only);
    }
    let mut typed = typed_inputs(node, signature, dtype_of).into_iter();
    typed.find(|(input, _)| shares_dtype(slot, input)).map(|(_, dtype)| dtype)
}

/// Runs a plain op's own checks and inference on a node that passed [`check_node`].
pub(crate) fn prepare(
    node: &Node,
    signature: &'static Signature,
    meaning: fn(&Call) -> OpResult<Prepared>,
    types: &[Option<&TensorType>],
    value_of: &dyn Fn(ValueId) -> OpResult<Tensor>,
) -> OpResult<Prepared> {
    let call = Call { node, signature, types, value_of, read: Cell::new(0) };
    // A hint about storage in the oldest opsets, which changes no result.
    call.attr("consumed_inputs");
    let mut prepared = meaning(&call)?;
    let all = || types.iter().flatten().copied().chain(prepared.outputs.first());
    if prepared.idiom.is_some() && (node.outputs.len() != 1 || all().any(|ty| ty.len() == 0)) {
        prepared.idiom = None;
    }
    let mut attrs = node.attrs.keys().enumerate();
    if let Some((_, name)) = attrs.find(|(position, _)| call.read.get() >> position & 1 == 0) {
        unsupported!("the attribute {name} is not implemented");
    }
    let (made, given) = (prepared.outputs.len(), node.outputs.len());
    ensure!(made >= given, "it makes {made} outputs, but has {given}");
    for (position, ty) in prepared.outputs[..given].iter().enumerate() {
        check_dtype(signature.output(position).expect("a checked slot"), ty.dtype, node)?;
        check_addressable(ty)?;
    }
    Ok(prepared)
}

/// Refuses a type whose size would overflow the arithmetic of everything downstream.
pub(crate) fn check_addressable(ty: &TensorType) -> Result<(), Error> {
    if ty.rank() > MAX_RANK {
        return Err(Error::limit(format!("rank {} is over the limit of {MAX_RANK}", ty.rank())));
    }
    match ty.checked_bytes() {
        Some(_) => Ok(()),
        None => Err(Error::limit(format!("{ty} is over the limit of what can be addressed"))),
    }
}

fn typed_inputs<'a>(
    node: &Node,
    signature: &'a Signature,
    dtype_of: &dyn Fn(ValueId) -> Option<DType>,
) -> SmallVec<[(&'a Slot, DType); 4]> {
    let typed = |position| Some((signature.input(position)?, dtype_of(node.input(position)?)?));
    (0..node.inputs.len()).filter_map(typed).collect()
}

fn shares_dtype(a: &Slot, b: &Slot) -> bool {
    !a.variable.is_empty() && a.variable == b.variable && a.arity != Arity::Mixed
}

fn check_dtype(slot: &Slot, dtype: DType, node: &Node) -> OpResult<()> {
    // A pass may copy any value, though no Identity of ONNX takes them all.
    if !node.inserted && !slot.dtypes.contains(&dtype) {
        // Containers are too many to list beside the tensors.
        let is_listed = |it: &&DType| it.is_container() == dtype.is_container();
        let mut legal: Vec<_> = slot.dtypes.iter().filter(is_listed).map(|it| it.name()).collect();
        if dtype.is_container() && legal.is_empty() {
            legal.push("only tensors");
        }
        let legal = if legal.is_empty() { "no plain tensor".to_owned() } else { legal.join(", ") };
        refuse!("{} cannot be {dtype}; opset {} allows {legal}", slot.name, node.opset);
    }
    Ok(())
}

fn check_attrs(node: &Node, signature: &Signature) -> OpResult<()> {
    for (name, attr) in &node.attrs {
        let invalid = |why: &str| {
            Err(Fault::Other(Error::invalid(format!(
                "the attribute '{name}' of {} {why}",
                node.op
            ))))
        };
        let Some(declared) = signature.attr(name) else {
            return invalid(&format!("is not defined in opset {}", node.opset));
        };
        match (declared.kind, attr) {
            (AttrKind::Int | AttrKind::DType, Attr::Int(_))
            | (AttrKind::Float, Attr::Float(_))
            | (AttrKind::String | AttrKind::Type, Attr::String(_))
            | (AttrKind::Ints, Attr::Ints(_))
            | (AttrKind::Floats, Attr::Floats(_))
            | (AttrKind::Strings, Attr::Strings(_))
            | (AttrKind::Tensor, Attr::Tensor(_))
            | (AttrKind::Graph, Attr::Graph(_)) => {}
            (AttrKind::Other, _) => unsupported!("the attribute {name} is not implemented"),
            (kind, _) => return invalid(&format!("must be of kind {kind:?}").to_lowercase()),
        }
    }
    let mut required = signature.attrs.iter().filter(|attr| attr.required);
    match required.find(|attr| !node.attrs.contains_key(attr.name)) {
        Some(missing) => refuse!("the attribute {} is missing", missing.name),
        None => Ok(()),
    }
}
