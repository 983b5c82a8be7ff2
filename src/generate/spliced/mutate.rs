//! Changes one thing that a rewrite must check. The caller keeps only what the reference accepts;
//! what it would accept and ONNX forbids, such as a list where a scalar belongs, is never made.

use std::sync::Arc;

use crate::generate::Sample;
use crate::ir::{Attr, Block, Extension, Node, ValueId};
use crate::ops::signature::{self, AttrKind};
use crate::tensor::{DType, Rng, Tensor};

/// The ops whose operands may have any shapes that broadcast.
const BROADCASTING: &str = "Add Sub Mul Div Pow Max Min Sum Mean Where And Or Xor Equal Less \
    Greater LessOrEqual GreaterOrEqual";
const FLAGS: &str = "keepdims transA transB count_include_pad exclusive reverse largest upper \
    noop_with_empty_axes select_last_index allowzero";

/// `None` if the change that was drawn does not apply.
type Mutation = fn(&mut Rng, &mut Sample) -> Option<()>;

/// With repeats, as weights.
const MUTATIONS: [Mutation; 10] = [
    constant_value,
    constant_value,
    constant_shape,
    constant_shape,
    constant_is_fed,
    attribute,
    attribute,
    operand_order,
    extra_output,
    second_reader,
];

pub(super) fn mutant(rng: &mut Rng, sample: &Sample) -> Option<Sample> {
    let mut mutant = sample.clone();
    rng.pick(&MUTATIONS)(rng, &mut mutant).map(|()| mutant)
}

fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|it| it == word)
}

fn body(sample: &mut Sample) -> &mut Block {
    Arc::make_mut(&mut sample.graph.body)
}

fn any<T>(rng: &mut Rng, items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = Vec::from_iter(items);
    (!items.is_empty()).then(|| items.swap_remove(rng.below(items.len())))
}

/// One element of it, or all.
fn constant_value(rng: &mut Rng, sample: &mut Sample) -> Option<()> {
    let (_, tensor) = any(rng, body(sample).constants.iter_mut().filter(|it| it.1.len() > 0))?;
    let (old, dtype, only) = (tensor.clone(), tensor.dtype(), rng.below(tensor.len()));
    let everywhere = dtype.is_float() && rng.one_in(2);
    let is_changed = |i| everywhere || i == only;
    *tensor = if dtype.is_float() {
        let changes: [fn(f64) -> f64; 7] =
            [|x| -x, |x| -x, |x| 2.0 * x, |x| x / 2.0, |x| x + 1.0, |_| 0.0, |_| 1.0];
        let change = rng.pick(&changes);
        Tensor::from_fn(dtype, old.shape(), |i| match is_changed(i) {
            true => change(old.at(i)),
            false => old.at(i),
        })
    } else {
        let (x, range) = (old.at::<i128>(only), dtype.integer_range());
        let new = any(rng, [x + 1, x - 1, -x, 0].into_iter().filter(|it| range.contains(it)))?;
        Tensor::from_fn(dtype, old.shape(), |i| if is_changed(i) { new } else { old.at(i) })
    };
    (*tensor != old).then_some(())
}

/// It gains or loses an axis of extent 1, its axes change places, or one element becomes several.
fn constant_shape(rng: &mut Rng, sample: &mut Sample) -> Option<()> {
    let extents: Vec<_> = sample.inputs.values().flat_map(Tensor::shape).copied().collect();
    let Block { constants, nodes, .. } = body(sample);
    let broadcasts = |value: ValueId| {
        let mut readers = nodes.iter().filter(|node| node.reads().any(|read| read == value));
        readers.all(|node| is_among(BROADCASTING, &node.op))
    };
    let (_, tensor) = any(rng, constants.iter_mut().filter(|(value, _)| broadcasts(*value)))?;
    let (old, mut shape) = (tensor.clone(), tensor.shape().to_vec());
    match rng.below(5) {
        0 => shape = [vec![1; 1 + rng.below(4)], shape].concat(),
        1 => shape.push(1),
        2 => _ = shape.remove(shape.iter().position(|&extent| extent == 1)?),
        3 => rng.shuffle(&mut shape),
        _ if old.len() == 1 && old.dtype().is_float() => {
            shape = [vec![any(rng, extents)?], vec![1; rng.below(3)]].concat();
            *tensor = Tensor::from_fn(old.dtype(), shape, |i| old.at::<f64>(0) + i as f64);
            return Some(());
        }
        _ => return None,
    }
    *tensor = old.reshaped(shape);
    (*tensor != old).then_some(())
}

fn constant_is_fed(rng: &mut Rng, sample: &mut Sample) -> Option<()> {
    let position = any(rng, 0..sample.graph.body.constants.len())?;
    let (value, tensor) = body(sample).constants.remove(position);
    body(sample).params.push(value);
    let types = sample.graph.input_types.iter().cloned();
    sample.graph.input_types = types.chain([tensor.ty().clone().into()]).collect();
    sample.inputs.insert(sample.graph.names[value].to_owned(), tensor);
    Some(())
}

fn attribute(rng: &mut Rng, sample: &mut Sample) -> Option<()> {
    let node = any(rng, &mut body(sample).nodes)?;
    let declared = any(rng, &signature::in_force(&node.op, node.opset)?.attrs)?;
    let is_pool = node.op.ends_with("Pool");
    let new = match (declared.name, node.attrs.get(declared.name).cloned()) {
        ("axis", _) => Attr::Int(rng.below(7) as i64 - 3),
        ("axes", Some(Attr::Ints(mut axes))) => {
            *any(rng, &mut axes)? = rng.below(7) as i64 - 3;
            Attr::Ints(axes)
        }
        ("perm", Some(Attr::Ints(mut order))) => {
            rng.shuffle(&mut order);
            Attr::Ints(order)
        }
        // A pool's padding must be shorter than its window.
        ("pads", Some(Attr::Ints(mut pads))) => {
            let pad = any(rng, &mut pads)?;
            *pad = if is_pool { 0 } else { (*pad + 1) % 3 };
            Attr::Ints(pads)
        }
        ("strides" | "dilations", Some(Attr::Ints(mut steps))) => {
            let step = any(rng, &mut steps)?;
            *step = *step % 2 + 1;
            Attr::Ints(steps)
        }
        ("mode", _) if node.op == "Pad" => Attr::String((*rng.pick(&["constant", "edge"])).into()),
        ("to", _) => {
            use DType::*;
            Attr::Int(rng.pick(&[Bool, I8, U8, I32, I64, F16, F32, F64]).onnx_code())
        }
        // Engines disagree on the two together.
        ("count_include_pad", _) if node.attrs.contains_key("ceil_mode") => return None,
        (name, Some(Attr::Int(flag))) if is_among(FLAGS, name) => Attr::Int(i64::from(flag == 0)),
        (name, None) if is_among(FLAGS, name) => Attr::Int(rng.below(2) as i64),
        ("alpha" | "beta" | "epsilon", _) if declared.kind == AttrKind::Float => {
            Attr::Float(*rng.pick(&[0.25, 0.5, 2.0]))
        }
        _ => return None,
    };
    node.attrs.insert(declared.name.to_owned(), new);
    Some(())
}

fn operand_order(rng: &mut Rng, sample: &mut Sample) -> Option<()> {
    let has_peers = |node: &&mut Node| {
        node.inputs.len() > 1
            && (is_among(BROADCASTING, &node.op) || is_among("MatMul Gemm Concat", &node.op))
    };
    let node = any(rng, body(sample).nodes.iter_mut().filter(has_peers))?;
    let first = usize::from(node.op == "Where");
    node.inputs.swap(first, first + 1);
    Some(())
}

fn intermediate(rng: &mut Rng, sample: &Sample) -> Option<ValueId> {
    let Block { nodes, outputs, .. } = &*sample.graph.body;
    any(rng, nodes.iter().flat_map(Node::results).filter(|it| !outputs.contains(it)))
}

fn extra_output(rng: &mut Rng, sample: &mut Sample) -> Option<()> {
    let value = intermediate(rng, sample)?;
    body(sample).outputs.insert(0, value);
    Some(())
}

fn second_reader(rng: &mut Rng, sample: &mut Sample) -> Option<()> {
    let (value, mut graph) = (intermediate(rng, sample)?, Extension::of(&sample.graph));
    let op = *rng.pick(&["Neg", "Abs", "Transpose", "Identity"]);
    let result = graph.apply(op, &[value], Vec::new());
    graph.body.outputs.insert(0, result);
    sample.graph = graph.finish();
    Some(())
}
