//! The names of a graph's values, while it is read and afterwards.

use foldhash::{HashMap, HashSet};

use super::read::{self, Read, mistake};
use crate::gradient::differentiated_in;
use crate::ir::Graph;
use crate::yaml::{Node, Place};

#[derive(Default)]
pub(super) struct Scope<'a> {
    /// What a node could read now; once the graph has been read, its top-level values.
    visible: HashMap<&'a str, Definition>,
    /// The visible names, in the order of their definitions.
    stack: Vec<&'a str>,
    /// Every name, those of subgraphs included.
    all: HashSet<&'a str>,
    /// The operands of the nodes that make each name. Sibling subgraphs may share a name.
    makers: HashMap<&'a str, Vec<&'a str>>,
    /// A mistake hid some names, so one that is missing may not be a mistake of its own.
    incomplete: bool,
    /// If so, the compiled program also has a `grad(x)` for a top-level value `x`.
    pub(super) has_gradients: bool,
}

struct Definition {
    place: Place,
    read: bool,
}

impl<'a> Scope<'a> {
    /// The names of a graph that comes whole from the model named at `place`.
    pub(super) fn of_graph(graph: &'a Graph, place: Place) -> Self {
        let name = |value| &graph.names[value];
        let stack: Vec<_> = graph.body.defined().map(name).collect();
        let visible = stack.iter().map(|&name| (name, Definition { place, read: false })).collect();
        let makers = graph.body.all_nodes().into_iter().flat_map(|node| {
            node.results().map(move |result| (name(result), node.operands().map(name).collect()))
        });
        let all = graph.names.0.iter().map(String::as_str).collect();
        Self {
            visible,
            stack,
            all,
            makers: makers.collect(),
            incomplete: false,
            has_gradients: false,
        }
    }

    pub(super) fn define(&mut self, name: &'a str, place: Place) -> Read<()> {
        if name.is_empty() {
            mistake!(place, "a value needs a name");
        } else if let Some(first) = self.visible.insert(name, Definition { place, read: false }) {
            mistake!(place, "the value '{name}' is already defined, on line {}", first.place.line);
        }
        self.stack.push(name);
        self.all.insert(name);
        Ok(())
    }

    pub(super) fn define_result(&mut self, name: &'a Node, operands: &'a [Node]) -> Read<()> {
        let text = read::text(name)?;
        self.makers.entry(text).or_default().extend(operands.iter().filter_map(Node::as_str));
        self.define(text, name.place)
    }

    /// Defines what it can of the results of a node that could not be read.
    pub(super) fn salvage(&mut self, node: &'a Node) {
        let results = read::one_or_many(node.get("out").filter(|out| !out.is_null()));
        self.incomplete |= results.is_empty();
        for name in results.iter().filter(|name| name.as_str() != Some("")) {
            self.incomplete |= self.define_result(name, &[]).is_err();
        }
    }

    pub(super) fn read(&mut self, name: &str, place: Place) -> Read<()> {
        let Some(definition) = self.visible.get_mut(name) else {
            if self.incomplete {
                return Ok(());
            }
            let hint = self.hint(name);
            mistake!(place, "no value named '{name}' is defined before this point{hint}")
        };
        definition.read = true;
        Ok(())
    }

    /// A mark to [`close`](Self::close) a subgraph at.
    pub(super) fn open(&self) -> usize {
        self.stack.len()
    }

    pub(super) fn close(&mut self, mark: usize) {
        for name in self.stack.drain(mark..) {
            self.visible.remove(name);
        }
    }

    pub(super) fn is_unread(&self, name: &str) -> bool {
        self.visible.get(name).is_some_and(|definition| !definition.read)
    }

    pub(super) fn check_top_level(&self, name: &str, place: Place) -> Read<()> {
        if !self.visible.contains_key(name) && !self.incomplete {
            mistake!(place, "the graph has no top-level value named '{name}'{}", self.hint(name));
        }
        Ok(())
    }

    pub(super) fn check_anywhere(&self, name: &str, place: Place) -> Read<()> {
        if let Some(value) = self.differentiated_in(name) {
            return self.check_top_level(value, place);
        } else if !self.all.contains(name) && !self.incomplete {
            let hint = read::suggestion(name, &self.all);
            mistake!(place, "the graph has no value named '{name}'{hint}");
        }
        Ok(())
    }

    pub(super) fn is_result(&self, name: &str) -> bool {
        self.makers.contains_key(name) || self.differentiated_in(name).is_some()
    }

    fn differentiated_in<'n>(&self, name: &'n str) -> Option<&'n str> {
        differentiated_in(name).filter(|_| self.has_gradients && !self.all.contains(name))
    }

    /// Whether one node has this operand and this result.
    pub(super) fn feeds(&self, operand: &str, result: &str) -> bool {
        self.makers.get(result).is_some_and(|operands| operands.contains(&operand))
    }

    fn hint(&self, name: &str) -> String {
        if self.all.contains(name) {
            "; the one in a subgraph is not visible outside it".to_owned()
        } else {
            read::suggestion(name, &self.stack)
        }
    }
}
