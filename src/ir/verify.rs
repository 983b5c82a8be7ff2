//! The structural rules of a graph:
//!
//! 1. Each value is defined once, and each node appears once.
//! 2. A value is read only after its definition, in its own block or one nested inside it.

use super::{Block, Names, NodeId, Table, ValueId};

pub(crate) fn verify_scopes(block: &Block, names: &Names) -> Result<(), String> {
    Scopes { names, in_scope: Table::default(), nodes: Table::default() }.block(block)
}

struct Scopes<'a> {
    names: &'a Names,
    /// False once the value's block has ended.
    in_scope: Table<ValueId, bool>,
    nodes: Table<NodeId, ()>,
}

impl Scopes<'_> {
    fn block(&mut self, block: &Block) -> Result<(), String> {
        let constants = block.constants.iter().map(|(value, _)| value);
        block.params.iter().chain(constants).try_for_each(|&value| self.define(value))?;
        for node in &block.nodes {
            if self.nodes.insert(node.id, ()).is_some() {
                return Err(format!("a {} node appears twice", node.op));
            }
            node.operands().try_for_each(|value| self.read(value))?;
            node.blocks().try_for_each(|(_, inner)| self.block(inner))?;
            node.results().try_for_each(|value| self.define(value))?;
        }
        block.outputs.iter().try_for_each(|&value| self.read(value))?;
        for value in block.defined() {
            self.in_scope.insert(value, false);
        }
        Ok(())
    }

    fn name(&self, value: ValueId) -> Result<&str, String> {
        let name = self.names.0.get(usize::from(value));
        name.map(String::as_str).ok_or_else(|| "a subgraph belongs to another graph".to_owned())
    }

    fn define(&mut self, value: ValueId) -> Result<(), String> {
        let defined_before = self.in_scope.insert(value, true).is_some();
        let name = self.name(value)?;
        if defined_before { Err(format!("'{name}' is defined twice")) } else { Ok(()) }
    }

    fn read(&self, value: ValueId) -> Result<(), String> {
        match self.in_scope.get(value) {
            Some(true) => Ok(()),
            _ => Err(format!("'{}' is read where it is not defined", self.name(value)?)),
        }
    }
}
