//! Inference through subgraphs. Each method returns whether the node can be part of a plan.

use super::Refusals;
use super::walk::Inference;
use crate::ir::{Node, ValueId};
use crate::ops::control::{LoopParts, ScanParts, branch, check_batch, expect_one_element};
use crate::ops::{Flex, OpResult, ensure};
use crate::tensor::DType;

impl<'a> Inference<'a> {
    pub(super) fn branch(&mut self, node: &'a Node) -> OpResult<bool> {
        let condition = node.input(0).expect("a required operand");
        self.one_element("the condition", Some(condition))?;
        let (then, otherwise) = (branch(node, true), branch(node, false));
        let (a, b, made) = (then.outputs.len(), otherwise.outputs.len(), node.outputs.len());
        ensure!(then.params.is_empty() && otherwise.params.is_empty(), "a branch takes no params");
        ensure!(a == b, "then_branch gives {a} outputs but else_branch gives {b}");
        ensure!(a == made, "its branches give {a} outputs, but it has {made}");

        let resolved = [self.arm(node, false)?, self.arm(node, true)?];
        let mut one_type = resolved == [true, true];
        for (slot, (&a, &b)) in then.outputs.iter().zip(&otherwise.outputs).enumerate() {
            if let (Some(a), Some(b)) = (self.dtype(a), self.dtype(b)) {
                ensure!(a == b, "output {slot} is {a} in then_branch but {b} in else_branch");
            }
            if let (Some(a), Some(b), ..11) = (self.shape(a), self.shape(b), node.opset) {
                ensure!(
                    a == b,
                    "before opset 11, output {slot} cannot have shape {a:?} in then_branch but {b:?} in else_branch"
                );
            }
            one_type &= self.shape(a) == self.shape(b);
        }

        // Branches with no one type are legal, but then the plan is specialised on the condition.
        let typed = !one_type && self.facts.types.contains(condition);
        let decided =
            typed.then(|| self.value(condition).ok()).flatten().map(|flag| flag.bits(0) != 0);
        *self.facts.decided.slot(node.id) = decided;
        for (slot, result) in node.outputs.iter().enumerate() {
            let dtype = self.dtype(then.outputs[slot]).or(self.dtype(otherwise.outputs[slot]));
            let shape = self.shape(branch(node, decided.unwrap_or(true)).outputs[slot]);
            if let Some(result) = *result {
                self.set(result, dtype, shape);
            }
        }
        Ok(one_type || decided.is_some_and(|taken| resolved[usize::from(taken)]))
    }

    fn arm(&mut self, node: &'a Node, condition: bool) -> OpResult<bool> {
        let refusals = self.refusals;
        let flag = node.input(0).expect("a required operand");
        let surely_taken = || {
            self.facts.types.contains(flag)
                && self.value(flag).is_ok_and(|flag| (flag.bits(0) != 0) == condition)
        };
        if refusals == Refusals::FailIfReachable && self.is_computed(flag) && !surely_taken() {
            self.refusals = Refusals::Defer;
        }
        let resolved = self.block(branch(node, condition));
        self.refusals = refusals;
        Ok(resolved?)
    }

    pub(super) fn repeat(&mut self, node: &'a Node) -> OpResult<bool> {
        let parts = LoopParts::of(node);
        parts.check_counts(node)?;
        self.one_element("the trip count", parts.trip_count)?;
        self.one_element("the condition", parts.condition)?;
        let body = parts.body;
        self.set(body.params[0], Some(DType::I64), Some(Vec::new()));
        self.set(body.params[1], Some(DType::Bool), Some(Vec::new()));
        let resolved = self.carry(node, &parts.initial, 2, 1, 0)?;

        if let Some(dtype) = self.dtype(body.outputs[0]) {
            ensure!(dtype == DType::Bool, "the body's condition must be bool, but is {dtype}");
        }
        self.one_element("the body's condition", Some(body.outputs[0]))?;
        // A scan output is as long as the loop turns out to be.
        for (result, &output) in
            node.outputs.iter().zip(&body.outputs[1..]).skip(parts.initial.len())
        {
            if let Some(result) = *result {
                self.set(result, self.dtype(output), None);
            }
        }
        // In a plan, each carried value rests in a result between trips, so each needs one.
        Ok(resolved && node.outputs.len() == parts.initial.len() && !node.outputs.contains(&None))
    }

    /// A Scan is never part of a plan: the host slices its inputs and counts the trips.
    pub(super) fn scan(&mut self, node: &'a Node) -> OpResult<bool> {
        let parts = ScanParts::of(node)?;
        let (body, carried) = (parts.body, parts.initial.len());
        if parts.is_batched {
            let known = |&value: &ValueId| self.facts.types.get(value);
            let others = parts.initial.iter().chain(&parts.scanned).filter_map(known);
            check_batch(node.input(0).as_ref().and_then(known), others)?;
        }
        let types: Vec<_> = parts.scanned.iter().map(|&x| self.facts.types.get(x)).collect();
        let (slices, _) = parts.slices(&types)?;
        for ((&param, &x), slice) in body.params[carried..].iter().zip(&parts.scanned).zip(slices) {
            self.set(param, self.dtype(x), slice.map(|slice| slice.shape));
        }
        self.carry(node, &parts.initial, 0, 0, usize::from(parts.is_batched))?;

        for (scan, &output) in body.outputs[carried..].iter().enumerate() {
            if let Some(shape) = self.shape(output) {
                parts.output_axis(scan, shape.len())?;
            }
            if let Some(result) = node.outputs[carried + scan] {
                self.set(result, self.dtype(output), None);
            }
        }
        Ok(false)
    }

    /// A SequenceMap is never part of a plan: the host takes its sequences apart.
    pub(super) fn map(&mut self, node: &'a Node) -> OpResult<bool> {
        let body = node.block("body").expect("a required attribute");
        let (takes, gives) = (body.params.len(), body.outputs.len());
        let (has, makes) = (node.inputs.len(), node.outputs.len());
        ensure!(
            takes == has && gives == makes,
            "the body takes {takes} and gives {gives}, but it has {has} inputs and {makes} outputs"
        );
        for (&param, operand) in body.params.iter().zip(node.operands()) {
            match self.dtype(operand).map(|dtype| (dtype, dtype.item())) {
                Some((dtype, None)) => self.set(param, Some(dtype), self.shape(operand)),
                dtypes => self.set(param, dtypes.and_then(|(_, item)| item), None),
            }
        }
        self.block(body)?;
        for (result, &output) in node.outputs.iter().zip(&body.outputs) {
            result.inspect(|&it| self.set(it, self.dtype(output).and_then(DType::sequence), None));
        }
        Ok(false)
    }

    /// A FlexAttention with modifiers is never part of a plan: the host calls them.
    pub(super) fn attention(&mut self, node: &'a Node) -> OpResult<bool> {
        let types: Vec<_> = node.operands().map(|value| self.facts.types.get(value)).collect();
        let flex = if types.contains(&None) { None } else { Some(Flex::of(node, &types)?) };
        for (name, body) in node.blocks() {
            let (takes, gives) = (body.params.len(), body.outputs.len());
            ensure!(
                takes == 1 && gives == 1,
                "{name} must take one tensor and give one, but takes {takes} and gives {gives}"
            );
            let scores = flex.as_ref().map(|flex| flex.scores.clone());
            self.set(body.params[0], scores.as_ref().map(|ty| ty.dtype), scores.map(|ty| ty.shape));
            self.block(body)?;
            if let (Some(flex), Some(given)) = (&flex, self.facts.types.get(body.outputs[0])) {
                flex.check_modified(name, given)?;
            }
        }
        let dtype = node.input(0).and_then(|query| self.dtype(query));
        node.results().for_each(|result| self.set(result, dtype, None));
        Ok(false)
    }

    /// Walks a body whose carried values start at `first_param` and come back at `first_output`,
    /// giving up on the shape of each one that changes, and types the node's leading results. The
    /// body does not see the first `batch_axes` axes.
    fn carry(
        &mut self,
        node: &'a Node,
        initial: &[ValueId],
        first_param: usize,
        first_output: usize,
        batch_axes: usize,
    ) -> OpResult<bool> {
        let body = node.block("body").expect("a required attribute");
        let params = &body.params[first_param..][..initial.len()];
        for (&param, &value) in params.iter().zip(initial) {
            let shape = self.shape(value).map(|shape| shape[batch_axes..].to_vec());
            self.set(param, self.dtype(value), shape);
        }
        let (mut resolved, mut settled) = (false, false);
        while !settled {
            (resolved, settled) = (self.block(body)?, true);
            for (slot, (&param, &next)) in
                params.iter().zip(&body.outputs[first_output..]).enumerate()
            {
                if let (Some(a), Some(b)) = (self.dtype(param), self.dtype(next)) {
                    ensure!(
                        a == b || b.optional() == Some(a),
                        "carried value {slot} enters the body as {a} but leaves as {b}"
                    );
                }
                if self.shape(param).is_some() && self.shape(param) != self.shape(next) {
                    self.set(param, self.dtype(param), None);
                    settled = false;
                }
            }
        }
        let nexts = &body.outputs[first_output..];
        for (((result, &param), &value), &next) in
            node.outputs.iter().zip(params).zip(initial).zip(nexts)
        {
            // An optional may leave as its element, unless there is no trip.
            let may_change = |it: &DType| it.is_optional() && self.dtype(next) != Some(*it);
            if let Some(result) = *result {
                // A shape that the body keeps is the one that came in.
                let shape = self.shape(param).and(self.shape(value));
                self.set(result, self.dtype(param).filter(|it| !may_change(it)), shape);
            }
        }
        Ok(resolved && params.iter().all(|&param| self.facts.types.contains(param)))
    }

    fn one_element(&self, what: &str, value: Option<ValueId>) -> OpResult<()> {
        let ty = value.and_then(|value| self.facts.types.get(value));
        ty.map_or(Ok(()), |ty| expect_one_element(what, ty))
    }
}
