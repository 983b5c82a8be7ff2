//! Prints a block for people, one node to a line.

use std::fmt::Write;

use super::{Attr, Block, Names, ValueId};

impl Block {
    /// `describe` gives the type to print beside a definition, where one is known.
    pub(crate) fn print(
        &self,
        names: &Names,
        describe: &dyn Fn(ValueId) -> Option<String>,
    ) -> String {
        let mut printer = Printer { names, describe, text: String::new() };
        printer.block(self, 0);
        printer.text
    }
}

struct Printer<'a> {
    names: &'a Names,
    describe: &'a dyn Fn(ValueId) -> Option<String>,
    text: String,
}

impl Printer<'_> {
    fn block(&mut self, block: &Block, depth: usize) {
        for &param in &block.params {
            self.line(depth, format!("input {}", self.definition(param)));
        }
        for (value, tensor) in &block.constants {
            self.line(depth, format!("constant {} = {tensor:?}", &self.names[*value]));
        }
        for node in &block.nodes {
            let results = list(&node.outputs, |value| self.definition(value));
            let operands = list(&node.inputs, |value| self.names[value].to_owned());
            let mut line = format!("{results} = {}({operands})", node.op);
            for (name, attr) in &node.attrs {
                if let Some(text) = attr_text(attr) {
                    let _ = write!(line, " {name}={text}");
                }
            }
            self.line(depth, line);
            for (name, inner) in node.blocks() {
                self.line(depth + 1, format!("{name}:"));
                self.block(inner, depth + 2);
            }
        }
        let outputs: Vec<_> = block.outputs.iter().map(|&value| &self.names[value]).collect();
        self.line(depth, format!("return {}", outputs.join(", ")));
    }

    fn definition(&self, value: ValueId) -> String {
        match (self.describe)(value) {
            Some(ty) => format!("{}: {ty}", &self.names[value]),
            None => self.names[value].to_owned(),
        }
    }

    fn line(&mut self, depth: usize, line: String) {
        let _ = writeln!(self.text, "{}{line}", "  ".repeat(depth));
    }
}

fn list(slots: &[Option<ValueId>], text: impl Fn(ValueId) -> String) -> String {
    let slots: Vec<_> = slots.iter().map(|slot| slot.map_or("_".to_owned(), &text)).collect();
    slots.join(", ")
}

fn attr_text(attr: &Attr) -> Option<String> {
    Some(match attr {
        Attr::Int(value) => value.to_string(),
        Attr::Float(value) => format!("{value:?}"),
        Attr::String(value) => format!("{value:?}"),
        Attr::Ints(values) => format!("{values:?}"),
        Attr::Floats(values) => format!("{values:?}"),
        Attr::Strings(values) => format!("{values:?}"),
        Attr::Tensor(tensor) => format!("{tensor:?}"),
        Attr::Graph(_) => return None,
    })
}
