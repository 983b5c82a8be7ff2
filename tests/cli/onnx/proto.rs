//! Writes ONNX's files field by field, with the numbers of `onnx.proto`, so that the tests share
//! nothing with the reader.

pub(super) type Message = Vec<u8>;

pub(super) fn varint(mut value: u64) -> Message {
    let mut bytes = Vec::new();
    while value >= 128 {
        bytes.push(value as u8 | 128);
        value >>= 7;
    }
    [bytes, vec![value as u8]].concat()
}

pub(super) fn int(number: u64, value: u64) -> Message {
    [varint(number << 3), varint(value)].concat()
}

pub(super) fn field(number: u64, bytes: impl AsRef<[u8]>) -> Message {
    let bytes = bytes.as_ref();
    [&varint(number << 3 | 2), &varint(bytes.len() as u64), bytes].concat()
}

pub(super) fn each(number: u64, items: &[impl AsRef<[u8]>]) -> Message {
    items.iter().flat_map(|item| field(number, item)).collect()
}

pub(super) fn floats(values: &[f32]) -> Message {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(super) fn header(name: &str, len: u64) -> Message {
    [int(1, len), int(2, 1), field(8, name)].concat()
}

pub(super) fn tensor(name: &str, values: &[f32]) -> Message {
    [header(name, values.len() as u64), field(9, floats(values))].concat()
}

/// A vector of n elements, of the dtype with this code.
pub(super) fn vector(name: &str, dtype: u64) -> Message {
    let shape = field(2, field(1, field(2, "n")));
    [field(1, name), field(2, field(1, [int(1, dtype), shape].concat()))].concat()
}

pub(super) fn node(op: &str, inputs: &[&str], output: &str, attrs: &[Message]) -> Message {
    let (domain, op) = op.rsplit_once('.').unwrap_or(("", op));
    [each(1, inputs), field(2, output), field(4, op), each(5, attrs), field(7, domain)].concat()
}

/// From x to y, unless `rest` adds to that.
pub(super) fn model(opset: u64, nodes: &[Message], rest: Message) -> Message {
    let graph = [each(1, nodes), field(11, vector("x", 1)), field(12, vector("y", 1)), rest];
    [field(7, graph.concat()), field(8, [field(1, "ai.onnx"), int(2, opset)].concat())].concat()
}

/// `my.NAME`, from a to b.
pub(super) fn function(name: &str, nodes: &[Message], rest: Message) -> Message {
    let parts = [field(1, name), field(4, "a"), field(5, "b"), each(7, nodes), field(10, "my")];
    field(25, [parts.concat(), rest].concat())
}

pub(super) fn adds(weight: Message) -> Message {
    model(21, &[node("Add", &["x", "w"], "y", &[])], field(5, weight))
}

pub(super) fn negates(opset: u64) -> Message {
    model(opset, &[node("Neg", &["x"], "y", &[])], Vec::new())
}

pub(super) fn external(location: &str) -> Message {
    let entry = |key, value| field(13, [field(1, key), field(2, value)].concat());
    adds([header("w", 2), entry("location", location), entry("offset", "4"), int(14, 1)].concat())
}

/// A model from `x` and `z` to their difference, in the dtype with this code.
pub(super) fn subtracts(dtype: u64) -> Message {
    let inputs = each(11, &[vector("x", dtype), vector("z", dtype)]);
    let graph =
        [field(1, node("Sub", &["x", "z"], "y", &[])), inputs, field(12, vector("y", dtype))];
    [field(7, graph.concat()), field(8, int(2, 21))].concat()
}

pub(super) fn attribute(name: &str, kind: u64, value: Message) -> Message {
    [field(1, name), int(20, kind), value].concat()
}

pub(super) fn imports(domain: &str, version: i64) -> Message {
    field(8, [field(1, domain), int(2, version as u64)].concat())
}

pub(super) fn sparse(name: &str) -> Message {
    let indices = [int(1, 1), int(2, 7), int(7, 0)].concat();
    field(15, [field(1, tensor(name, &[0.0])), field(2, indices), int(3, 2)].concat())
}
