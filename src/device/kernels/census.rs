//! Which ops the device computes with arithmetic of its own. A kernel is chosen for a node, not for
//! an op, so this makes a plain node of each op and asks the functions that choose.

use super::{elementwise, has_kernel};
use crate::ir::{Attr, Node, NodeId, ValueId};
use crate::ops::signature::{self, Arity, AttrKind, AttrSignature, Signature, Slot};
use crate::ops::{self, Access, Meaning, Op};
use crate::tensor::{DType, Tensor};

/// The ranks of a plain node's first operand and of its others, and whether it has the optional ones.
type Form = ([usize; 2], bool);
const FORMS: [Form; 5] =
    [([3, 3], false), ([2, 2], false), ([4, 4], false), ([3, 1], false), ([3, 0], true)];

/// The dtypes of its data in which a plain node of the op, in its newest version, has such a kernel.
pub(crate) fn dtypes_with_own_kernel(op: &Op) -> Vec<DType> {
    let Some(newest) = signature::versions(op.name).iter().rfind(|version| !version.removed) else {
        return Vec::new();
    };
    let data = newest.inputs.iter().find(|slot| slot.dtypes.len() > 1).or(newest.inputs.first());
    let dtypes = data.into_iter().flat_map(|slot| slot.dtypes.iter().copied());
    let has_one =
        |&dtype: &DType| FORMS.iter().any(|&form| has_own_kernel(op, newest, dtype, form));
    dtypes.filter(has_one).collect()
}

fn has_own_kernel(op: &Op, signature: &'static Signature, dtype: DType, form: Form) -> bool {
    let Meaning::Plain(meaning) = op.meaning else { return false };
    let Some((node, operands)) = plain_node(signature, dtype, form) else { return false };
    let operand = |value: ValueId| &operands[usize::from(value)];
    let types: Vec<_> = operands.iter().map(|tensor| Some(tensor.ty())).collect();
    let prepared = ops::check_node(&node, signature, &|value| Some(operand(value).dtype()))
        .and_then(|()| {
            ops::prepare(&node, signature, meaning, &types, &|value| Ok(operand(value).clone()))
        });
    prepared.is_ok_and(|prepared| match prepared.access {
        // The op itself says what the elements are, or where they come from.
        Access::Nothing | Access::Move(_) => false,
        Access::Elementwise => {
            let dtypes: Vec<_> = operands.iter().map(|tensor| Some(tensor.dtype())).collect();
            elementwise::typed(op, &dtypes, prepared.outputs[0].dtype).is_some()
        }
        _ => has_kernel(&prepared),
    })
}

/// A node with only the attributes that are required, and its operands: one element each, in `dtype` where legal.
fn plain_node(
    signature: &Signature,
    dtype: DType,
    (ranks, is_full): Form,
) -> Option<(Node, Vec<Tensor>)> {
    let repeats = signature.inputs.last().is_some_and(|slot| slot.arity == Arity::Repeated);
    let count = if repeats { signature.min_inputs.max(2) } else { signature.min_inputs };
    let count = if is_full { count.max(signature.inputs.len()) } else { count };
    let operand = |position: usize, slot: &Slot| {
        let dtype = slot.dtypes.iter().find(|&&legal| legal == dtype).or(slot.dtypes.first())?;
        Some(Tensor::from_fn(*dtype, vec![1; ranks[position.min(1)]], |_| 1.0))
    };
    let operands = (0..count).map(|position| operand(position, signature.input(position)?));
    let operands = operands.collect::<Option<_>>()?;
    let attr = |attr: &AttrSignature| {
        // A Cast to the operand's own dtype is only a copy.
        let another = if dtype == DType::F32 { DType::F64 } else { DType::F32 };
        let value = match attr.kind {
            AttrKind::Int => Attr::Int(1),
            AttrKind::Ints => Attr::Ints(vec![1]),
            AttrKind::DType => Attr::Int(another.onnx_code()),
            _ => return None,
        };
        Some((attr.name.to_owned(), value))
    };
    let node = Node {
        id: NodeId(0),
        op: signature.name.to_owned(),
        opset: signature.since,
        name: String::new(),
        inputs: (0..count as u32).map(|value| Some(ValueId(value))).collect(),
        outputs: vec![Some(ValueId(count as u32))],
        attrs: signature.attrs.iter().filter(|it| it.required).map(attr).collect::<Option<_>>()?,
        priority: Default::default(),
        inserted: false,
        must_make: Default::default(),
    };
    Some((node, operands))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ops::registry;

    #[test]
    fn each_way_of_choosing_a_kernel_is_seen() {
        use DType::*;
        let dtypes = |name| dtypes_with_own_kernel(registry::find(name).unwrap());
        for name in ["Exp", "Pow", "Gelu", "Clip"] {
            assert_eq!(dtypes(name), [F32], "{name}");
        }
        for name in ["Conv", "Softmax", "MaxPool", "Gemm", "Attention", "BatchNormalization"] {
            assert_eq!(dtypes(name), [F16, BF16, F32], "{name}");
        }
        assert_eq!(dtypes("ReduceMean"), [F16, BF16, F32, F64]);
        for name in ["Add", "Max", "Where", "ReduceSum", "SumTo", "MatMul", "Cast", "Gather"] {
            assert!(dtypes(name).contains(&I32), "{name}");
        }
        for name in ["Atan", "ReduceL2", "LpPool", "Transpose", "Shape", "Loop"] {
            assert_eq!(dtypes(name), [], "{name}");
        }
    }
}
