//! What must hold for every op, tried on seeded nodes that are built from its signature alone.
//! The values that ops give are checked by the files under `cases/`.

use std::collections::BTreeMap;

use super::signature::{self, Arity, AttrKind, Signature};
use super::{Meaning, OpResult, check_node, prepare, registry};
use crate::ir::{Attr, Node, NodeId, ValueId};
use crate::tensor::{DType, Tensor};

const TRIALS: usize = 3000;
const MOST_ELEMENTS: usize = 4096;
const INTEGERS: [i64; 14] = [0, 0, 0, 1, 1, 1, 1, 2, 3, -1, -2, 1 << 40, i64::MAX, i64::MIN];
const FLOATS: [f64; 6] = [0.0, -0.0, 1.5, -1e300, f64::INFINITY, f64::NAN];
const STRINGS: &[&str] = &["", "SAME_LOWER", "LEFT", "linear", "nesterov"];

/// Marsaglia's xorshift.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 32) as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn list<T: Copy>(&mut self, longest: usize, choices: &[T]) -> Vec<T> {
        (0..self.below(longest + 1)).map(|_| self.pick(choices)).collect()
    }

    /// Small, or else empty with one vast extent.
    fn shape(&mut self) -> Vec<usize> {
        let mut shape = self.list(4, &[0, 1, 1, 1, 2, 2, 3]);
        if shape.contains(&0) && self.below(2) == 0 {
            shape.insert(self.below(shape.len() + 1), 1 << 50);
        }
        shape
    }

    fn tensor(&mut self, dtype: DType, shape: Vec<usize>) -> Tensor {
        if let Some(item) = dtype.item() {
            let count = self.below(if dtype.is_optional() { 2 } else { 3 });
            let items = Vec::from_iter((0..count).map(|_| self.tensor(item, shape.clone())));
            Tensor::from_items(dtype, &items).unwrap()
        } else if dtype == DType::String {
            Tensor::from_bits(dtype, shape, |_| {
                crate::tensor::strings::handle(self.pick(&["", "1", "a b"])).unwrap()
            })
        } else if dtype.is_float() {
            Tensor::from_fn(dtype, shape, |_| self.pick(&FLOATS))
        } else {
            Tensor::from_fn(dtype, shape, |_| i128::from(self.pick(&INTEGERS)))
        }
    }

    fn attr(&mut self, kind: AttrKind) -> Option<Attr> {
        Some(match kind {
            AttrKind::Int => Attr::Int(self.pick(&INTEGERS)),
            AttrKind::DType => Attr::Int(self.pick(&DType::ALL).onnx_code()),
            AttrKind::Float => Attr::Float(self.pick(&FLOATS)),
            AttrKind::String => Attr::String(self.pick(STRINGS).to_owned()),
            AttrKind::Ints => Attr::Ints(self.list(3, &INTEGERS)),
            AttrKind::Floats => Attr::Floats(self.list(3, &FLOATS)),
            AttrKind::Tensor => Attr::Tensor(self.tensor(DType::F32, vec![1])),
            AttrKind::Strings | AttrKind::Graph | AttrKind::Type | AttrKind::Other => return None,
        })
    }

    fn operands(&mut self, signature: &Signature) -> Vec<Tensor> {
        let repeats = signature.inputs.last().is_some_and(is_variadic);
        let most = signature.inputs.len() + if repeats { 3 } else { 0 };
        let count = signature.min_inputs + self.below(most - signature.min_inputs + 1);
        let (shared_shape, list_len) = (self.shape(), self.below(3));
        // Operands that need differing ranks seldom agree on their extents unless all are 1.
        let all_ones = self.below(4) == 0;
        let mut dtypes = BTreeMap::new();
        let operand = |slot: &signature::Slot| {
            let mut dtype = self.pick(&slot.dtypes);
            if !slot.variable.is_empty() {
                dtype = *dtypes.entry(slot.variable).or_insert(dtype);
            }
            let holds_indices = slot.dtypes.len() <= 2 && dtype.is_signed_integer();
            let coherent = coherent_shape(signature.name, slot.name).filter(|_| self.below(8) != 0);
            if let Some(shape) = coherent {
                return self.tensor(dtype, shape.to_vec());
            }
            let shape = match self.below(4) {
                _ if all_ones => self.list(4, &[1]),
                0 => self.shape(),
                _ if holds_indices => vec![list_len],
                _ => shared_shape.clone(),
            };
            self.tensor(dtype, shape)
        };
        (0..count).filter_map(|position| signature.input(position)).map(operand).collect()
    }

    fn node(&mut self, signature: &Signature, operands: usize) -> Node {
        let mut attrs = BTreeMap::new();
        for attr in &signature.attrs {
            if attr.required || self.below(3) == 0 {
                attrs.extend(self.attr(attr.kind).map(|value| (attr.name.to_owned(), value)));
            }
        }
        for (name, value) in coherent_attrs(signature.name) {
            if self.below(8) != 0 {
                attrs.insert(name.to_owned(), value);
            }
        }
        let repeats = signature.outputs.last().is_some_and(is_variadic);
        let results = signature.outputs.len() + if repeats { self.below(3) } else { 0 };
        let values =
            |range: std::ops::Range<usize>| range.map(|i| Some(ValueId(i as u32))).collect();
        Node {
            id: NodeId(0),
            priority: Default::default(),
            inserted: false,
            must_make: Default::default(),
            op: signature.name.to_owned(),
            opset: signature.since,
            name: String::new(),
            inputs: values(0..operands),
            outputs: values(operands..operands + results),
            attrs,
        }
    }
}

fn is_variadic(slot: &signature::Slot) -> bool {
    matches!(slot.arity, Arity::Repeated | Arity::Mixed)
}

/// Shapes that chance would seldom get right together. An operand mostly takes its own.
fn coherent_shape(op: &str, slot: &str) -> Option<&'static [usize]> {
    Some(match (op, slot) {
        ("AffineGrid", "theta") => &[1, 2, 3],
        ("AffineGrid", "size") => &[4],
        ("DequantizePacked", "x") => &[18],
        ("GridSample", "X" | "grid") | ("RoiAlign", "X") => &[1, 2, 3, 2],
        ("NonMaxSuppression", "boxes") => &[1, 3, 4],
        ("NonMaxSuppression", "scores") => &[1, 2, 3],
        ("QLinearConv", "x" | "w") => &[1, 1, 2],
        ("QLinearConv", _) | ("RoiAlign", "batch_indices") => &[1],
        ("Resize" | "Upsample", "X") => &[3],
        ("Resize" | "Upsample", "scales" | "sizes") => &[1],
        ("RoiAlign", "rois") => &[1, 4],
        _ => return None,
    })
}

/// Attributes that chance would never get right together. A node takes most of them.
fn coherent_attrs(op: &str) -> Vec<(&'static str, Attr)> {
    let (zero, one) = (|| Attr::Ints(vec![0]), || Attr::Ints(vec![1]));
    let zeros = |dtype| Attr::Tensor(Tensor::zeros(dtype, [1]));
    match op {
        "DequantizePacked" => {
            vec![("format", Attr::String("gguf:q4_0".into())), ("shape", Attr::Ints(vec![32]))]
        }
        "TfIdfVectorizer" => vec![
            ("mode", Attr::String("TF".into())),
            ("min_gram_length", Attr::Int(1)),
            ("ngram_counts", zero()),
            ("ngram_indexes", one()),
            ("pool_int64s", one()),
        ],
        "ai.onnx.ml.TreeEnsemble" => vec![
            ("n_targets", Attr::Int(2)),
            ("tree_roots", zero()),
            ("leaf_targetids", zero()),
            ("leaf_weights", zeros(DType::F32)),
            ("nodes_modes", zeros(DType::U8)),
            ("nodes_splits", zeros(DType::F32)),
            ("nodes_featureids", zero()),
            ("nodes_falseleafs", one()),
            ("nodes_falsenodeids", zero()),
            ("nodes_trueleafs", one()),
            ("nodes_truenodeids", zero()),
        ],
        _ => Vec::new(),
    }
}

/// Whether the node was small enough to evaluate.
fn try_node(node: &Node, signature: &'static Signature, operands: &[Tensor]) -> OpResult<bool> {
    let Some(Meaning::Plain(meaning)) = registry::find(&node.op).map(|op| op.meaning) else {
        unreachable!("only plain ops are tried")
    };
    let operand = |value: ValueId| &operands[usize::from(value)];
    check_node(node, signature, &|value| Some(operand(value).dtype()))?;
    let types: Vec<_> = operands.iter().map(|tensor| Some(tensor.ty())).collect();
    let prepared = prepare(node, signature, meaning, &types, &|value| Ok(operand(value).clone()))?;
    if prepared.outputs.iter().any(|ty| ty.len() > MOST_ELEMENTS) {
        return Ok(false);
    }
    let results = prepared.evaluate(&operands.iter().cloned().map(Some).collect::<Vec<_>>())?;
    assert!(results.iter().map(Tensor::ty).eq(&prepared.outputs), "{node:?} on {operands:?}");
    Ok(true)
}

#[test]
fn awkward_nodes_are_refused_or_give_their_declared_types() {
    // These mean nothing without a graph, inside them or around them.
    for op in registry::all().filter(|op| op.flow().is_none() && op.name != super::GRADIENT) {
        let mut random = Random(0x5eed);
        let mut evaluated = 0;
        for trial in 0..100 * TRIALS {
            if trial >= TRIALS && evaluated > 0 {
                break;
            }
            let opset = random.pick(&[1, 6, 7, 9, 10, 11, 12, 13, 17, 21, 29]);
            let Some(signature) = signature::in_force(op.name, opset) else { continue };
            // Some versions take only optionals or sequences.
            if signature.inputs.iter().any(|slot| slot.dtypes.is_empty()) {
                continue;
            }
            let operands = random.operands(signature);
            let node = random.node(signature, operands.len());
            evaluated += usize::from(matches!(try_node(&node, signature, &operands), Ok(true)));
        }
        assert!(evaluated > 0, "no {} node was ever evaluated", op.name);
    }
}
