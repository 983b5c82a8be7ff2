//! Bounds on every value of a graph, within which any correct backend stays.
//!
//! Each node widens its operands' bounds by what it does to them, and by its own rounding. So an
//! error that later nodes amplify is amplified in the bounds too, and an element that rounding could
//! send either way, such as a comparison near a tie, is left open and is not judged.

mod elementwise;
mod house;
mod interval;
mod lanes;
mod quantised;
mod resampled;
#[cfg(test)]
mod tests;
mod variance;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use interval::Bounds;

use crate::error::{Error, Result, Stage};
use crate::infer::Facts;
use crate::ir::edit::{self, FedGraph};
use crate::ir::{Attr, Block, Graph, Names, Node, Table, ValueId};
use crate::limits::Limits;
use crate::ops::{self, Access, Flow, Meaning, Op, Rounding, Unspecified};
use crate::reference::Interpreter;
use crate::tensor::{Claim, DType, Tensor};

/// What a backend is held to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rules {
    /// Only what ONNX says.
    Onnx,
    /// The embedded backend's rules too.
    House,
}

/// The bounds of every value; for one inside a loop, on its last trip.
pub(crate) type Envelope = Table<ValueId, Bounds>;

/// Fails if a node does, or if a correct backend might take another path or give another shape.
pub(crate) fn envelope(
    graph: &Graph,
    inputs: &BTreeMap<String, Tensor>,
    rules: Rules,
    limits: &Limits,
) -> Result<Envelope> {
    let body = &graph.body;
    let read = body.all_nodes().into_iter().flat_map(|node| {
        node.operands().chain(node.blocks().flat_map(|(_, block)| block.outputs.iter().copied()))
    });
    let mut propagation =
        Propagation { graph, rules, limits, read: read.collect(), values: Table::default() };
    let fed = graph.bind_inputs(inputs)?;
    limits.timing(|| propagation.block(body, fed.into_iter().map(Bounds::exact).collect()))?;
    if rules == Rules::Onnx {
        // A backend may refuse a division by zero that it can foresee, even if it is never reached.
        let dtypes = Facts::of_graph(graph)?.dtypes;
        let is_unreached_integer = |it| {
            !propagation.values.contains(it) && dtypes.get(it).is_some_and(|it| !it.is_float())
        };
        let divides = |op: &Op| op.unspecified.contains(&Unspecified::ZeroDivisor);
        let mut divisions = body.all_nodes();
        divisions.retain(|it| {
            ops::registry::find(&it.op).is_some_and(divides)
                && it.results().any(is_unreached_integer)
        });
        divisions.first().map_or(Ok(()), |node| Err(unstable(node)))?;
    }
    Ok(propagation.values)
}

fn unstable(node: &Node) -> Error {
    Error::unsupported(format!("rounding or a house rule decides what {} does", node.op))
}

/// Carries bounds from a graph's inputs through its nodes.
struct Propagation<'a> {
    graph: &'a Graph,
    rules: Rules,
    limits: &'a Limits,
    /// The values that a node reads or a subgraph returns.
    read: BTreeSet<ValueId>,
    values: Envelope,
}

impl Propagation<'_> {
    fn block(&mut self, block: &Block, arguments: Vec<Bounds>) -> Result<Vec<Bounds>> {
        let constants = block.constants.iter().map(|(id, it)| (*id, Bounds::exact(it.clone())));
        for (value, bounds) in block.params.iter().copied().zip(arguments).chain(constants) {
            self.values.insert(value, bounds);
        }
        for node in &block.nodes {
            self.limits.check_deadline()?;
            for (value, bounds) in node.outputs.iter().zip(self.node(node)?) {
                require_classic(bounds.centre.dtype())?;
                value.inspect(|&value| _ = self.values.insert(value, bounds));
            }
        }
        Ok(block.outputs.iter().map(|&value| self.values[value].clone()).collect())
    }

    fn node(&mut self, node: &Node) -> Result<Vec<Bounds>> {
        let (op, _) = ops::resolve(node)?;
        node.operands().try_for_each(|value| require_classic(self.values[value].centre.dtype()))?;
        // An op's own rule may not know the dtype that it is told to make.
        let named = ["to", "dtype", "output_dtype"].into_iter().filter_map(|name| {
            match node.attrs.get(name)? {
                Attr::Int(code) => DType::from_onnx_code(*code),
                _ => None,
            }
        });
        named.into_iter().try_for_each(require_classic)?;
        let operands = node.inputs.iter().map(|slot| slot.map(|value| self.values[value].clone()));
        let mut bounded = BoundedNode {
            node,
            op,
            operands: operands.collect(),
            rules: self.rules,
            is_read: node.results().any(|value| self.read.contains(&value)),
            names: &self.graph.names,
            limits: self.limits,
        };
        match op.flow() {
            None => bounded.bounds(),
            Some(Flow::Branch) => {
                let taken = decided(node, bounded.operands[0].as_ref())? != Some(0);
                self.block(ops::control::branch(node, taken), Vec::new())
            }
            Some(Flow::Loop) => self.repeat(node, bounded.operands),
            Some(Flow::Scan) if self.rules == Rules::Onnx => {
                // ONNX wants each state to keep its type, which the reference does not insist on.
                let results = self.alone(node)?;
                let parts = ops::control::ScanParts::of(node).map_err(|_| unstable(node))?;
                let states = parts.initial.iter().map(|&value| &self.values[value]);
                let is_steady = states.zip(&results).all(|(it, last)| it.centre.ty() == last.ty());
                let open = results.into_iter().map(Bounds::open);
                if is_steady { Ok(open.collect()) } else { Err(unstable(node)) }
            }
            Some(_) => Ok(self.alone(node)?.into_iter().map(Bounds::open).collect()),
        }
    }

    /// The results of a node that runs subgraphs, from the reference interpreter.
    fn alone(&self, node: &Node) -> Result<Vec<Tensor>> {
        let centre = |value| Some(self.values.get(value)?.centre.clone());
        let alone = edit::extract(self.graph, vec![node.clone()], node.results().collect(), centre);
        let FedGraph { graph, inputs } = alone.ok_or_else(|| unstable(node))?;
        let results = Interpreter::new(&graph)?.run(&inputs, self.limits)?;
        let result = |slot: &Option<ValueId>| Some(results[&graph.names[(*slot)?]].clone());
        node.outputs.iter().map(result).collect::<Option<_>>().ok_or_else(|| unstable(node))
    }

    fn repeat(&mut self, node: &Node, operands: Vec<Option<Bounds>>) -> Result<Vec<Bounds>> {
        use crate::tensor::DType::{Bool, I64};
        let centres = self.alone(node)?;
        let body = node.block("body").ok_or_else(|| unstable(node))?;
        let slot = |slot: usize| operands.get(slot).and_then(Option::as_ref);
        let (trips, mut going) = (decided(node, slot(0))?, decided(node, slot(1))?);
        let mut carried: Vec<_> = operands.iter().skip(2).flatten().cloned().collect();
        let mut scanned = vec![Vec::new(); centres.len().saturating_sub(carried.len())];
        let mut trip = 0;
        let mut scratch = Claim::default();
        while trips.is_none_or(|trips| trip < trips) && going != Some(0) {
            self.limits.check_deadline()?;
            let counters = [Tensor::scalar(I64, trip), Tensor::scalar(Bool, 1i128)];
            let mut results =
                self.block(body, [&counters.map(Bounds::exact), &*carried].concat())?;
            going = decided(node, Some(&results.remove(0)))?;
            // Without a condition operand, engines differ on whether the body's is heeded.
            if slot(1).is_none() && going == Some(0) {
                if self.rules == Rules::Onnx {
                    return Err(unstable(node));
                }
                going = None;
            }
            for (stack, bounds) in scanned.iter_mut().zip(results.split_off(carried.len())) {
                scratch.add::<Option<(f64, f64)>>(bounds.centre.len());
                stack.extend((0..bounds.centre.len()).map(|i| bounds.span(i)));
            }
            (carried, trip) = (results, trip + 1);
        }
        let agrees = carried.iter().zip(&centres).all(|(ours, centre)| ours.centre == *centre);
        for (stack, centre) in scanned.iter().zip(centres.into_iter().skip(carried.len())) {
            if stack.len() != centre.len() || trip == 0 && self.rules == Rules::Onnx {
                return Err(unstable(node));
            }
            carried.push(Bounds::spanning(centre, |i, _| stack[i]));
        }
        if agrees { Ok(carried) } else { Err(unstable(node)) }
    }
}

/// The value of a condition or a trip count, which rounding must not be able to change.
fn decided(node: &Node, bounds: Option<&Bounds>) -> Result<Option<i128>> {
    match bounds {
        Some(it) if !it.is_exact() || it.centre.len() != 1 => Err(unstable(node)),
        _ => Ok(bounds.map(|bounds| bounds.centre.at(0))),
    }
}

/// One node without subgraphs, and its operands' bounds by slot.
struct BoundedNode<'a> {
    node: &'a Node,
    op: &'static Op,
    operands: Vec<Option<Bounds>>,
    rules: Rules,
    /// Another node reads a result, so a backend may fuse the two and never round it.
    is_read: bool,
    names: &'a Names,
    limits: &'a Limits,
}

struct Evaluated {
    results: Vec<Tensor>,
    access: Access,
    /// The most terms in one result element, if the op counts them.
    terms: Option<usize>,
    /// As in [`ops::Prepared`].
    second_shape: Option<Vec<usize>>,
}

impl BoundedNode<'_> {
    fn leaves_unspecified(&self, what: Unspecified) -> bool {
        self.op.unspecified.contains(&what)
    }

    fn present(&self) -> impl Iterator<Item = &Bounds> {
        self.operands.iter().flatten()
    }

    fn is_exact(&self) -> bool {
        self.present().all(Bounds::is_exact)
    }

    /// Evaluates `node` on one stand-in for each operand, which may have another dtype.
    fn evaluate_as(
        &self,
        node: &Node,
        mut stand_in: impl FnMut(usize, &Bounds) -> Tensor,
    ) -> Result<Evaluated> {
        let (op, signature) = ops::resolve(node)?;
        let Meaning::Plain(meaning) = op.meaning else { return Err(unstable(node)) };
        let slots = self.operands.iter().enumerate();
        let operands: Vec<_> = slots.map(|(slot, it)| Some(stand_in(slot, it.as_ref()?))).collect();
        let types: Vec<_> = operands.iter().map(|it| it.as_ref().map(Tensor::ty)).collect();
        let value_of = |value| {
            let slot = node.inputs.iter().position(|&input| input == Some(value));
            Ok(slot.and_then(|slot| operands[slot].clone()).expect("an operand of the node"))
        };
        let at = |fault: ops::Fault| fault.at(node, self.names, Stage::Run);
        ops::check_node(node, signature, &|_| None).map_err(at)?;
        let prepared = ops::prepare(node, signature, meaning, &types, &value_of).map_err(at)?;
        prepared.outputs.iter().try_for_each(|ty| self.limits.check_size(ty))?;
        let mut results = prepared.evaluate(&operands).map_err(at)?;
        results.truncate(node.outputs.len());
        let terms = prepared.term_count(&operands);
        Ok(Evaluated {
            results,
            terms,
            access: prepared.access,
            second_shape: prepared.second_shape,
        })
    }

    fn evaluate(&self, stand_in: impl FnMut(usize, &Bounds) -> Tensor) -> Result<Vec<Tensor>> {
        Ok(self.evaluate_as(self.node, stand_in)?.results)
    }

    fn bounds(&mut self) -> Result<Vec<Bounds>> {
        let Evaluated { results: mut centres, access, terms, second_shape } =
            self.evaluate_as(self.node, |_, it| it.centre.clone())?;
        // MaxPool's indices and a scatter that reduces do more than select.
        let only_selects = centres.len() == 1 && !self.node.attrs.contains_key("reduction");
        let keeps_ranges = matches!(access, Access::Move(_))
            || self.op.rounding == Rounding::Dequantised
            || only_selects && matches!(self.op.rounding, Rounding::Selection(_));
        if !keeps_ranges {
            self.operands.iter_mut().flatten().for_each(Bounds::open_ranges_of_codes);
        }
        if house::may_trap(self, &centres) {
            return Err(unstable(self.node));
        } else if self.rules == Rules::Onnx && house::decides_node(self) {
            return Ok(centres.into_iter().map(Bounds::open).collect());
        }
        match (&access, self.op.rounding) {
            (Access::Nothing, _) if self.op.exact => {
                Ok(centres.into_iter().map(Bounds::exact).collect())
            }
            (Access::Move(_), _) => self.selected(centres, |slot| access.reads(slot)),
            (_, Rounding::Selection(data)) if only_selects => {
                self.selected(centres, |slot| data.contains(&slot))
            }
            (_, Rounding::Sum(total) | Rounding::ScaledSum(total) | Rounding::Product(total)) => {
                let uncounted = || Error::internal(format!("{} counts no terms", self.op.name));
                Ok(vec![lanes::sum(self, centres.remove(0), terms.ok_or_else(uncounted)?, total)])
            }
            (_, Rounding::Resampled) => resampled::bounds(self, centres),
            (_, Rounding::Quantised) => Ok(vec![quantised::quantised(self, centres.remove(0))?]),
            (_, Rounding::Dequantised) => {
                Ok(vec![quantised::dequantised(self, centres.remove(0))?])
            }
            (_, Rounding::Requantised) => Ok(vec![quantised::requantised(self, centres.remove(0))]),
            _ if access == Access::Elementwise || second_shape.is_some() => {
                Ok(vec![elementwise::bounds(self, centres.remove(0), second_shape.as_deref())?])
            }
            _ if self.op.exact && self.is_exact() => {
                Ok(centres.into_iter().map(Bounds::exact).collect())
            }
            (_, Rounding::ShapeFromValues) if !self.is_exact() => Err(unstable(self.node)),
            _ if self.op.exact => Ok(centres.into_iter().map(Bounds::open).collect()),
            _ => Ok(lanes::sampled(self, centres, terms)),
        }
    }

    /// An op that selects is monotonic in its `data` operands, so evaluating it on their lower
    /// bounds and on their upper bounds gives those of its results.
    fn selected(&self, centres: Vec<Tensor>, data: impl Fn(usize) -> bool) -> Result<Vec<Bounds>> {
        let mut slots = self.operands.iter().enumerate();
        if self.is_exact() {
            return Ok(centres.into_iter().map(Bounds::exact).collect());
        } else if slots
            .any(|(slot, it)| !data(slot) && it.as_ref().is_some_and(|it| !it.is_exact()))
        {
            return Err(unstable(self.node));
        } else if self.leaves_unspecified(Unspecified::RankOfNan)
            && self.present().any(|it| it.open_count() > 0)
        {
            return Ok(centres.into_iter().map(Bounds::open).collect());
        }
        let lows = self.evaluate(|_, bounds| bounds.low.clone())?;
        let highs = self.evaluate(|_, bounds| bounds.high.clone())?;
        let ends = lows.iter().zip(&highs);
        Ok(centres
            .into_iter()
            .zip(ends)
            .map(|(it, (lo, hi))| Bounds::between(it, lo, hi))
            .collect())
    }
}

fn require_classic(dtype: DType) -> Result<()> {
    match dtype.is_classic() {
        true => Ok(()),
        false => {
            Err(Error::unsupported(format!("rounding bounds are not implemented for {dtype}")))
        }
    }
}
