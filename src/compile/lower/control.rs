//! Lowers If and Loop. Their results have storage of their own, which the subgraphs copy into.

use super::Lowering;
use crate::error::Result;
use crate::ir::{Node, ValueId};
use crate::ops::control::{LoopParts, branch};
use crate::plan::{Action, Payload, Step, Transfer};

impl Lowering<'_> {
    pub(super) fn branch(&mut self, node: &Node) -> Result<()> {
        let mut arm = |condition| {
            let block = branch(node, condition);
            self.nested(|lowering| {
                lowering.block(block)?;
                // An output that feeds nothing may never have been computed.
                let wanted = node
                    .outputs
                    .iter()
                    .map(|slot| slot.filter(|&result| lowering.live.value(result)));
                let results = lowering.by_slot(block.outputs.iter().copied().map(Some), wanted);
                lowering.emit(Some(node), Action::Yield { condition: None, results });
                Ok(())
            })
        };
        let arms = [arm(false)?, arm(true)?];
        let condition = self.homes[node.input(0).expect("a required operand")].clone();
        self.emit(Some(node), Action::Branch { condition, arms });
        Ok(())
    }

    pub(super) fn repeat(&mut self, node: &Node) -> Result<()> {
        let LoopParts { trip_count, condition, initial, body } = LoopParts::of(node);
        let results = || node.outputs.iter().copied();
        let steps = self.nested(|lowering| {
            let params = body
                .params
                .iter()
                .map(|&param| lowering.own_home(param))
                .collect::<Result<Vec<_>>>()?;
            let carried = lowering.by_slot(results(), body.params[2..].iter().copied().map(Some));
            lowering.emit(
                Some(node),
                Action::Enter { trip: params[0].clone(), condition: params[1].clone(), carried },
            );
            lowering.block(body)?;
            let condition = Some(lowering.homes[body.outputs[0]].clone());
            let results = lowering.by_slot(body.outputs[1..].iter().copied().map(Some), results());
            lowering.emit(Some(node), Action::Yield { condition, results });
            Ok(())
        })?;
        let [trip_count, condition] =
            [trip_count, condition].map(|value| Some(self.homes[value?].clone()));
        let initial = self.by_slot(initial.into_iter().map(Some), results());
        self.emit(Some(node), Action::Loop { trip_count, condition, initial, body: steps });
        Ok(())
    }

    /// The steps that `lower` emits, kept apart from those of the enclosing block.
    fn nested(&mut self, lower: impl FnOnce(&mut Self) -> Result<()>) -> Result<Vec<Step>> {
        let (steps, fresh) = (std::mem::take(&mut self.steps), std::mem::take(&mut self.fresh));
        lower(self)?;
        self.fresh = fresh;
        Ok(std::mem::replace(&mut self.steps, steps))
    }

    fn by_slot(
        &self,
        sources: impl Iterator<Item = Option<ValueId>>,
        targets: impl Iterator<Item = Option<ValueId>>,
    ) -> Vec<Transfer> {
        let transfer = |(slot, (from, to)): (usize, (Option<ValueId>, Option<ValueId>))| {
            Some(Transfer {
                from: self.homes[from?].clone(),
                to: self.homes[to?].clone(),
                payload: Payload::Slot(slot),
            })
        };
        sources.zip(targets).enumerate().filter_map(transfer).collect()
    }
}
