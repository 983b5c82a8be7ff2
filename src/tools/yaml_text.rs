//! Graphs and tensors in the words of a case file.

use std::fmt::Write;

use crate::ir::{Attr, Block, Names, Node, Priority, ValueId};
use crate::ops::signature::{self, AttrKind};
use crate::tensor::{DType, Tensor, Wide};
use crate::text;
use crate::yaml;

/// A tensor with more elements goes to a file.
const MOST_INLINE: usize = 128;

pub(crate) fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// A scalar that reads back as this text, with no variable in it.
pub(crate) fn scalar(text: &str) -> String {
    const KEYWORDS: [&str; 6] = ["null", "true", "false", "nan", "inf", "infinity"];
    if is_word(text) && !KEYWORDS.contains(&text.to_ascii_lowercase().as_str()) {
        return text.to_owned();
    }
    yaml::quoted(&text.replace('$', "$$"))
}

pub(crate) fn entry(name: &str, value: &str) -> String {
    format!("{}: {value}", scalar(name))
}

pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

/// Nothing if there are no lines.
pub(crate) fn section(heading: &str, lines: &[String]) -> Vec<String> {
    let whole = || format!("{heading}:\n{}", text::indented(&lines.join("\n")));
    Vec::from_iter((!lines.is_empty()).then(whole))
}

pub(crate) struct Writer<'a> {
    pub(crate) names: &'a Names,
    /// The directory, beside the case file, of the tensors that are too large to write inline.
    pub(crate) directory: &'a str,
    /// Each goes to `<position>.npy`.
    pub(crate) files: Vec<Tensor>,
}

impl Writer<'_> {
    pub(crate) fn tensor(&mut self, tensor: &Tensor) -> String {
        format!("{{{}}}", self.tensor_keys(tensor))
    }

    pub(crate) fn tensor_keys(&mut self, tensor: &Tensor) -> String {
        let (dtype, shape, len) = (tensor.dtype(), tensor.shape(), tensor.len());
        let values = if let Ok(items) = tensor.to_items() {
            format!("data: {}", list(Vec::from_iter(items.iter().map(|item| self.tensor(item)))))
        } else if dtype == DType::String && len > 0 {
            format!(
                "shape: {shape:?}, data: {}",
                list((0..len).map(|i| crate::yaml::quoted(&tensor.text(i))))
            )
        } else if len > 4 && (1..len).all(|i| tensor.bits(i) == tensor.bits(0)) {
            format!("shape: {shape:?}, fill: {}", tensor.element_text(0))
        } else if len == 0 {
            format!("shape: {shape:?}, data: []")
        } else if len > MOST_INLINE {
            self.files.push(tensor.clone());
            format!("npy: ./{}/{}.npy", self.directory, self.files.len() - 1)
        } else if (0..len).any(|i| is_odd_nan(tensor, i)) {
            let bits = list((0..len).map(|i| format!("{:#x}", tensor.bits(i))));
            format!("shape: {shape:?}, bits: {bits}")
        } else {
            let mut items: Vec<_> = (0..len).map(|i| tensor.element_text(i)).collect();
            for &extent in shape.iter().rev() {
                items = items.chunks(extent).map(|row| list(row.to_vec())).collect();
            }
            format!("data: {}", items[0])
        };
        format!("dtype: {dtype}, {values}")
    }

    pub(crate) fn tensors(&mut self, heading: &str, tensors: &[(ValueId, Tensor)]) -> Vec<String> {
        let line =
            |(value, tensor): &(ValueId, Tensor)| entry(&self.names[*value], &self.tensor(tensor));
        section(heading, &tensors.iter().map(line).collect::<Vec<_>>())
    }

    pub(crate) fn values(&self, values: &[ValueId]) -> String {
        list(values.iter().map(|&value| scalar(&self.names[value])))
    }

    /// Its `constants` and its `graph`.
    pub(crate) fn block(&mut self, block: &Block) -> Vec<String> {
        let constants = self.tensors("constants", &block.constants);
        let nodes: Vec<_> = block.nodes.iter().map(|node| self.node(node)).collect();
        let graph =
            if nodes.is_empty() { vec!["graph: []".to_owned()] } else { section("graph", &nodes) };
        [constants, graph].concat()
    }

    fn node(&mut self, node: &Node) -> String {
        let name = |slot: &Option<ValueId>| scalar(slot.map_or("", |value| &self.names[value]));
        let slots = |slots: &[Option<ValueId>]| match slots {
            [only] => name(only),
            _ => list(slots.iter().map(name)),
        };
        let (op, inputs, outputs) = (scalar(&node.op), slots(&node.inputs), slots(&node.outputs));
        let mut keys =
            vec![format!("op: {op}"), format!("in: {inputs}"), format!("out: {outputs}")];
        keys.extend((!node.name.is_empty()).then(|| format!("name: {}", scalar(&node.name))));
        let Priority { lhs, rhs } = node.priority;
        let is_set = node.priority != Priority::default();
        keys.extend(is_set.then(|| format!("priority: {{lhs: {lhs:?}, rhs: {rhs:?}}}")));
        let attrs: Vec<_> = node.attrs.iter().map(|(name, it)| self.attr(node, name, it)).collect();
        if node.blocks().next().is_some() {
            keys.extend(section("attrs", &attrs));
            return format!("- {}", text::indented(&keys.join("\n")).trim_start());
        }
        let mut line = keys.join(", ");
        if !attrs.is_empty() {
            let _ = write!(line, ", attrs: {{{}}}", attrs.join(", "));
        }
        format!("- {{{line}}}")
    }

    fn attr(&mut self, node: &Node, name: &str, attr: &Attr) -> String {
        let declared = signature::in_force(&node.op, node.opset).and_then(|it| it.attr(name));
        let is_dtype = declared.is_some_and(|declared| declared.kind == AttrKind::DType);
        let value = match attr {
            Attr::Int(code) => match DType::from_onnx_code(*code).filter(|_| is_dtype) {
                Some(dtype) => dtype.to_string(),
                None => code.to_string(),
            },
            Attr::Float(value) => format!("{value:?}"),
            Attr::String(text) => scalar(text),
            Attr::Ints(values) => format!("{values:?}"),
            Attr::Floats(values) => format!("{values:?}"),
            Attr::Strings(texts) => list(texts.iter().map(|text| scalar(text))),
            Attr::Tensor(tensor) => self.tensor(tensor),
            Attr::Graph(block) => {
                let params = format!("params: {}", self.values(&block.params));
                let mut lines = Vec::from_iter((!block.params.is_empty()).then_some(params));
                lines.extend(self.block(block));
                lines.push(format!("outputs: {}", self.values(&block.outputs)));
                return section(&scalar(name), &lines).concat();
            }
        };
        entry(name, &value)
    }
}

/// A NaN whose payload the text `NaN` would lose.
fn is_odd_nan(tensor: &Tensor, i: usize) -> bool {
    let dtype = tensor.dtype();
    let magnitude = tensor.bits(i) & !dtype.sign_bit();
    tensor.at::<f64>(i).is_nan() && magnitude != f64::NAN.encode(dtype)
}
