//! A node as its op sees it: operand types, attributes, and those values that shapes depend on.

use std::cell::Cell;

use super::signature::Signature;
use super::{OpResult, ensure, refuse, unsupported};
use crate::ir::{Attr, Node, ValueId};
use crate::tensor::{DType, Tensor, TensorType};

/// By the time an op sees this, the node fits its signature: the required inputs and attributes are
/// there, each attribute is of its kind, and the operands' dtypes are legal and agree.
pub(crate) struct Call<'a> {
    pub(super) node: &'a Node,
    pub(super) signature: &'static Signature,
    pub(super) types: &'a [Option<&'a TensorType>],
    pub(super) value_of: &'a dyn Fn(ValueId) -> OpResult<Tensor>,
    /// A bit per written attribute, in name order. One that stays unread makes the node unsupported.
    pub(super) read: Cell<u64>,
}

impl<'a> Call<'a> {
    /// The opset in which the version in force came in.
    pub(crate) fn version(&self) -> u32 {
        self.signature.since
    }

    pub(crate) fn input_count(&self) -> usize {
        self.types.len()
    }

    pub(crate) fn output_count(&self) -> usize {
        self.node.outputs.len()
    }

    /// Whether the node has this output slot and does not leave it out.
    pub(crate) fn wants_output(&self, slot: usize) -> bool {
        matches!(self.node.outputs.get(slot), Some(Some(_)))
    }

    /// The type of a required operand.
    pub(crate) fn input(&self, slot: usize) -> &'a TensorType {
        self.optional_input(slot).expect("a required operand")
    }

    pub(crate) fn optional_input(&self, slot: usize) -> Option<&'a TensorType> {
        *self.types.get(slot)?
    }

    /// The types of the operands that are present.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &'a TensorType> {
        self.types.iter().flatten().copied()
    }

    /// The spec's name for an input slot.
    pub(crate) fn input_name(&self, slot: usize) -> &'static str {
        self.signature.input(slot).map_or("input", |slot| slot.name)
    }

    /// The value of an operand, or `None` if its slot is left out. Ask only when a shape depends on
    /// it: the program is then specialised on that value.
    pub(crate) fn optional_value(&self, slot: usize) -> OpResult<Option<Tensor>> {
        self.node.input(slot).map(self.value_of).transpose()
    }

    /// As [`Call::optional_value`], for a required operand.
    pub(crate) fn value(&self, slot: usize) -> OpResult<Tensor> {
        Ok(self.optional_value(slot)?.expect("a required operand"))
    }

    /// The value of an operand that lists integers, such as axes or a shape.
    pub(crate) fn int_list(&self, slot: usize) -> OpResult<Option<Vec<i64>>> {
        if let Some(ty) = self.optional_input(slot) {
            ensure!(ty.rank() == 1, "{} must have rank 1, but is {ty}", self.input_name(slot));
        }
        let list =
            |tensor: Tensor| (0..tensor.len()).map(|i| tensor.at::<i128>(i) as i64).collect();
        Ok(self.optional_value(slot)?.map(list))
    }

    /// A list of integers that older opsets hold in an attribute, and newer ones in an operand.
    pub(crate) fn ints_or_list(&self, name: &str, slot: usize) -> OpResult<Option<Vec<i64>>> {
        match self.ints(name) {
            Some(list) => Ok(Some(list.to_vec())),
            None => self.int_list(slot),
        }
    }

    /// The value of an operand in which opset 1 holds counts or an axis as floats.
    pub(crate) fn whole_floats(&self, slot: usize) -> OpResult<Option<Vec<i64>>> {
        let Some(floats) = self.optional_value(slot)?.map(|it| it.widen::<f64>()) else {
            return Ok(None);
        };
        let name = self.input_name(slot);
        ensure!(floats.iter().all(|it| it.fract() == 0.0), "{name} {floats:?} must be whole");
        Ok(Some(floats.into_iter().map(|it| it as i64).collect()))
    }

    /// Refuses an operand that is present and does not hold exactly one element.
    pub(crate) fn expect_one_element(&self, slot: usize) -> OpResult<()> {
        if let Some(ty) = self.optional_input(slot) {
            ensure!(ty.len() == 1, "{} must hold one element, but is {ty}", self.input_name(slot));
        }
        Ok(())
    }

    /// Refuses an operand that is present and has another shape.
    pub(crate) fn expect_shape(&self, slot: usize, shape: &[usize]) -> OpResult<()> {
        if let Some(ty) = self.optional_input(slot) {
            let name = self.input_name(slot);
            ensure!(ty.shape == shape, "{name} must have shape {shape:?}, but is {ty}");
        }
        Ok(())
    }

    /// Reading an attribute, by this or any method below, marks it as implemented.
    pub(crate) fn attr(&self, name: &str) -> Option<&'a Attr> {
        let (position, (_, attr)) =
            self.node.attrs.iter().enumerate().find(|(_, (key, _))| *key == name)?;
        self.read.set(self.read.get() | 1 << position);
        Some(attr)
    }

    pub(crate) fn int(&self, name: &str) -> Option<i64> {
        if let Attr::Int(value) = self.attr(name)? { Some(*value) } else { None }
    }

    /// An integer attribute that is a switch.
    pub(crate) fn flag(&self, name: &str, default: bool) -> OpResult<bool> {
        match self.int(name) {
            None => Ok(default),
            Some(value @ (0 | 1)) => Ok(value == 1),
            Some(other) => refuse!("{name} must be 0 or 1, not {other}"),
        }
    }

    pub(crate) fn ints(&self, name: &str) -> Option<&'a [i64]> {
        if let Attr::Ints(values) = self.attr(name)? { Some(values) } else { None }
    }

    pub(crate) fn float(&self, name: &str) -> Option<f64> {
        if let Attr::Float(value) = self.attr(name)? { Some(self.as_stored(*value)) } else { None }
    }

    pub(crate) fn floats(&self, name: &str) -> Option<Vec<f64>> {
        let Attr::Floats(values) = self.attr(name)? else { return None };
        Some(values.iter().map(|&value| self.as_stored(value)).collect())
    }

    pub(crate) fn string(&self, name: &str) -> Option<&'a str> {
        if let Attr::String(value) = self.attr(name)? { Some(value) } else { None }
    }

    pub(crate) fn strings(&self, name: &str) -> Option<&'a [String]> {
        if let Attr::Strings(values) = self.attr(name)? { Some(values) } else { None }
    }

    pub(crate) fn tensor(&self, name: &str) -> Option<&'a Tensor> {
        if let Attr::Tensor(value) = self.attr(name)? { Some(value) } else { None }
    }

    pub(crate) fn dtype(&self, name: &str) -> OpResult<Option<DType>> {
        let code = match self.attr(name) {
            Some(&Attr::Int(code)) => code,
            Some(Attr::String(written)) => code_of_type_name(written)?,
            _ => return Ok(None),
        };
        match (DType::from_onnx_code(code), DType::foreign_name(code)) {
            (Some(dtype), _) => Ok(Some(dtype)),
            (None, Some(foreign)) => unsupported!("the dtype {foreign} is not implemented"),
            (None, None) => refuse!("{name} is {code}, which names no dtype"),
        }
    }

    /// A model file holds float attributes as f32, and a case must mean the same once exported.
    fn as_stored(&self, value: f64) -> f64 {
        if self.signature.own { value } else { (value as f32).into() }
    }
}

/// Before opset 6, Cast's `to` is a name in ONNX's list of element types, whose codes start at 1.
fn code_of_type_name(written: &str) -> OpResult<i64> {
    const NAMES: [&str; 13] = [
        "FLOAT", "UINT8", "INT8", "UINT16", "INT16", "INT32", "INT64", "STRING", "BOOL", "FLOAT16",
        "DOUBLE", "UINT32", "UINT64",
    ];
    match NAMES.iter().position(|&name| name == written) {
        Some(position) => Ok(position as i64 + 1),
        None => refuse!("'{written}' is none of ONNX's names for a dtype, such as FLOAT or INT64"),
    }
}

/// An axis counted from the front, given one that may be counted from the back.
pub(crate) fn axis(axis: i64, rank: usize) -> OpResult<usize> {
    let signed_rank = rank as i64;
    ensure!(
        (-signed_rank..signed_rank).contains(&axis),
        "axis {axis} is out of range for rank {rank}"
    );
    Ok(axis.rem_euclid(signed_rank) as usize)
}

/// As [`axis`], for a list in which none may repeat. The order is kept.
pub(crate) fn axes(axes: &[i64], rank: usize) -> OpResult<Vec<usize>> {
    let mut resolved = Vec::new();
    for &written in axes {
        let axis = axis(written, rank)?;
        ensure!(!resolved.contains(&axis), "axes {axes:?} name axis {axis} twice");
        resolved.push(axis);
    }
    Ok(resolved)
}

/// A list of extents, none of which may be negative.
pub(crate) fn extents(what: &str, extents: &[i64]) -> OpResult<Vec<usize>> {
    ensure!(extents.iter().all(|&extent| extent >= 0), "{what} {extents:?} has a negative extent");
    Ok(extents.iter().map(|&extent| extent as usize).collect())
}

/// An op's `axes`, which older opsets hold in an attribute and newer ones in the second operand.
pub(super) fn written_axes(call: &Call) -> OpResult<Option<Vec<i64>>> {
    call.ints_or_list("axes", 1)
}

/// The extents that follow an operand's batch and channel axes.
pub(super) fn spatial(x: &TensorType) -> OpResult<&[usize]> {
    ensure!(x.rank() >= 3, "X must have batch, channel and spatial axes, but is {x}");
    Ok(&x.shape[2..])
}
