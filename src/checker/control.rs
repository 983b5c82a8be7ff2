//! Replays If and Loop, for every path through them.

use std::collections::BTreeSet;

use super::{Proof, Replay, operand, require};
use crate::ir::{Block, Node, ValueId};
use crate::ops::Flow;
use crate::ops::control::{LoopParts, branch};
use crate::plan::{Action, Payload, Step, Transfer, View};

impl<'a> Replay<'a> {
    pub(super) fn branch(
        &mut self,
        node: &Node,
        condition: &View,
        arms: &'a [Vec<Step>; 2],
    ) -> Proof {
        require(
            self.plan.facts.nodes[node.id].op.flow() == Some(Flow::Branch),
            "the op is no branch",
        )?;
        self.read_value(condition, operand(node, 0)?)?;
        let (before, live_before) = (self.shadow.clone(), self.live.clone());
        self.body(node, &arms[0], None, &branch(node, false).outputs)?;
        let after_else = std::mem::replace(&mut self.shadow, before);
        let live_after_else = std::mem::replace(&mut self.live, live_before);
        self.body(node, &arms[1], None, &branch(node, true).outputs)?;
        self.shadow.meet(&after_else);
        require(self.live == live_after_else, "the branches leave different buffers alive")
    }

    pub(super) fn repeat(
        &mut self,
        node: &Node,
        bounds: [&Option<View>; 2],
        initial: &[Transfer],
        steps: &'a [Step],
    ) -> Proof {
        require(self.plan.facts.nodes[node.id].op.flow() == Some(Flow::Loop), "the op is no loop")?;
        let parts = LoopParts::of(node);
        let results: Vec<_> = node.results().collect();
        self.by_slot(initial, &parts.initial, &node.outputs)?;
        for (view, value) in bounds.into_iter().zip([parts.trip_count, parts.condition]) {
            require(view.is_some() == value.is_some(), "a loop's bounds are not its node's")?;
            view.iter().zip(value).try_for_each(|(view, value)| self.read_value(view, value))?;
        }

        let (first, rest) = steps.split_first().ok_or("a loop has no body")?;
        let Action::Enter { trip, condition, carried } = &first.action else {
            return Err("a loop body does not take its params".to_owned());
        };
        let params = &parts.body.params;
        let per_trip = defined_within(parts.body);
        let live_before = self.live.clone();
        // What is known here is known after any number of trips, including none.
        loop {
            let mut known = self.shadow.clone();
            self.step(first, |replay, _| {
                let targets: Vec<_> = params[2..].iter().copied().map(Some).collect();
                replay.by_slot(carried, &results, &targets)?;
                replay.write(trip, &replay.labels(params[0])?)?;
                replay.write(condition, &replay.labels(params[1])?)
            })?;
            self.shadow.forget(|value| results.contains(&value));
            self.body(node, rest, Some(parts.body.outputs[0]), &parts.body.outputs[1..])?;
            let partial = |value| self.partial_cuts.contains(value);
            self.shadow.forget(|value| per_trip.contains(&value) || partial(value));
            require(self.live == live_before, "a trip changes which buffers are alive")?;
            let lost = known.meet(&self.shadow);
            self.shadow = known;
            if !lost {
                return Ok(());
            }
        }
    }

    /// Replays the steps of a subgraph, the last of which must hand its outputs to the node.
    fn body(
        &mut self,
        node: &Node,
        steps: &'a [Step],
        going: Option<ValueId>,
        outputs: &[ValueId],
    ) -> Proof {
        let (last, steps) = steps.split_last().ok_or("a subgraph has no steps")?;
        let Action::Yield { condition, results } = &last.action else {
            return Err("a subgraph does not give its outputs".to_owned());
        };
        require(!last.idle && condition.is_some() == going.is_some(), "a subgraph ends wrongly")?;
        self.steps(steps)?;
        self.step(last, |replay, _| {
            replay.by_slot(results, outputs, &node.outputs)?;
            condition.iter().zip(going).try_for_each(|(view, value)| replay.read_value(view, value))
        })
    }

    fn by_slot(
        &mut self,
        transfers: &[Transfer],
        sources: &[ValueId],
        targets: &[Option<ValueId>],
    ) -> Proof {
        for transfer in transfers {
            let Payload::Slot(slot) = transfer.payload else {
                return Err("a transfer has no slot".to_owned());
            };
            let (Some(&source), Some(&Some(target))) = (sources.get(slot), targets.get(slot))
            else {
                return Err("a transfer has a slot that the node lacks".to_owned());
            };
            self.transfer(transfer, &self.labels(source)?, &self.labels(target)?)?;
        }
        Ok(())
    }
}

/// The values that each trip makes anew.
fn defined_within(body: &Block) -> BTreeSet<ValueId> {
    let params = body.all_blocks().flat_map(|block| block.params.iter().copied());
    params.chain(body.all_nodes().into_iter().flat_map(Node::results)).collect()
}
