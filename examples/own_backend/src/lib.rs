//! A toy backend: Neg, Add, Sub and Mul on f32, with NumPy's broadcasting.

use std::collections::BTreeMap;

use tensorcase::{Backend, DType, Error, ErrorKind, NodeView, Reply, Request, Stage, Tensor};

pub struct Toy;

impl Backend for Toy {
    fn run(&self, request: &Request<'_>) -> Result<Reply, Error> {
        let (graph, fed) = (request.graph(), request.inputs());
        let mut values: BTreeMap<_, _> =
            graph.constants().map(|(name, tensor)| (name, tensor.clone())).collect();
        if fed.keys().any(|name| graph.input_dtype(name).is_none()) {
            return Err(rejected("an input was fed that the graph does not have"));
        }
        for name in graph.inputs() {
            let fits = |tensor: &&Tensor| {
                graph.input_dtype(name) == Some(tensor.dtype())
                    && graph.input_shape(name).is_none_or(|it| admits(&it, tensor.shape()))
            };
            let tensor = fed.get(name).filter(fits);
            values.insert(name, tensor.ok_or_else(|| rejected("an input does not fit"))?.clone());
        }
        for node in graph.nodes() {
            let operands: Vec<_> = node.inputs().flatten().map(|name| &values[name]).collect();
            let result = evaluate(node, &operands)?;
            let [Some(name)] = node.outputs().collect::<Vec<_>>()[..] else {
                return Err(rejected("each of these ops has one result"));
            };
            values.insert(name, result);
        }
        Ok(Reply::new(graph.outputs().map(|name| (name, values[name].clone()))))
    }
}

/// A symbolic extent is `None`, and admits any size.
fn admits(declared: &[Option<usize>], shape: &[usize]) -> bool {
    declared.len() == shape.len()
        && declared.iter().zip(shape).all(|(declared, &own)| declared.is_none_or(|it| it == own))
}

fn evaluate(node: NodeView<'_>, operands: &[&Tensor]) -> Result<Tensor, Error> {
    let op = node.op();
    // What the toy has not learnt is unsupported. Rejecting it would pass cases that expect errors.
    if operands.iter().any(|tensor| tensor.dtype() != DType::F32) || node.opset() < 7 {
        return Err(unsupported("the toy has only f32, from opset 7"));
    }
    match (op, operands) {
        ("Neg", [a]) => broadcast(a, a, |a, _| -a),
        ("Add", [a, b]) => broadcast(a, b, |a, b| a + b),
        ("Sub", [a, b]) => broadcast(a, b, |a, b| a - b),
        ("Mul", [a, b]) => broadcast(a, b, |a, b| a * b),
        ("Neg" | "Add" | "Sub" | "Mul", _) => Err(rejected("wrong number of operands")),
        _ => Err(unsupported(&format!("the toy has no {op}"))),
    }
}

fn broadcast(a: &Tensor, b: &Tensor, op: fn(f32, f32) -> f32) -> Result<Tensor, Error> {
    let extent = |tensor: &Tensor, back| tensor.shape().iter().rev().nth(back).map_or(1, |&n| n);
    let joined = |back| match (extent(a, back), extent(b, back)) {
        (1, n) | (n, 1) => Ok(n),
        (m, n) if m == n => Ok(n),
        _ => Err(rejected("the shapes do not broadcast")),
    };
    let rank = a.shape().len().max(b.shape().len());
    let shape = (0..rank).rev().map(joined).collect::<Result<Vec<_>, _>>()?;

    // The element of an operand that the result reads at a position.
    let source = |tensor: &Tensor, mut position: usize| {
        let (mut index, mut stride) = (0, 1);
        for (own, whole) in tensor.shape().iter().rev().zip(shape.iter().rev()) {
            index += position % whole % own * stride;
            (position, stride) = (position / whole, stride * own);
        }
        index
    };
    let (left, right) = (a.to_vec::<f32>()?, b.to_vec::<f32>()?);
    let positions = 0..shape.iter().product();
    let result: Vec<_> = positions.map(|i| op(left[source(a, i)], right[source(b, i)])).collect();
    Tensor::new(shape, &result)
}

fn rejected(why: &str) -> Error {
    Error::new(ErrorKind::Rejected(Stage::Run), why)
}

fn unsupported(why: &str) -> Error {
    Error::new(ErrorKind::Unsupported, why)
}
