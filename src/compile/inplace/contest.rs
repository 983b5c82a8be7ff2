//! Chooses among the candidates, one priority at a time.
//!
//! Aliases can be worked out only in graph order, since a value's storage follows from its
//! operand's. So each priority takes a walk of the whole graph, with its own candidates and the
//! winners so far. If that walk shuts an earlier winner out, bisection finds the candidate at fault.

use std::ops::Range;

use super::aliases::{Aliases, Refusal};
use super::candidate::Candidate;
use crate::compile::{CompileOptions, Unit};
use crate::error::Result;
use crate::ir::{NodeId, Table};
use crate::plan::{Decision, Placement};

/// The positions of a block's nodes, in the order in which they run.
type Schedule = Vec<usize>;

enum State {
    Untried,
    Won,
    /// With the reason.
    Lost(String),
}

pub(super) struct Contest<'a> {
    unit: &'a Unit,
    options: &'a CompileOptions,
    /// In graph order.
    candidates: Vec<Candidate<'a>>,
    states: Vec<State>,
    /// The positions of each node's candidates.
    of_node: Table<NodeId, Range<usize>>,
}

/// One walk of the graph.
struct Attempt<'a> {
    aliases: Aliases<'a>,
    taken: Table<NodeId, usize>,
    refused: Vec<(usize, Refusal)>,
}

impl<'a> Contest<'a> {
    pub(super) fn new(unit: &'a Unit, options: &'a CompileOptions) -> Self {
        let (mut candidates, mut of_node) = (Vec::new(), Table::default());
        unit.block.visit_nodes(&mut |node| {
            let first = candidates.len();
            candidates.extend(Candidate::all_of(node, &unit.facts));
            of_node.insert(node.id, first..candidates.len());
        });
        let state = |it: &Candidate| match it.priority() > 0.0 {
            true => State::Untried,
            false => State::Lost("its priority is 0".to_owned()),
        };
        Self { unit, options, states: candidates.iter().map(state).collect(), candidates, of_node }
    }

    /// Gives each node's decision, and the order of each block's nodes.
    pub(super) fn decide(mut self) -> Result<(Table<NodeId, Decision>, Vec<Schedule>)> {
        let mut levels = Vec::from_iter(self.candidates.iter().map(Candidate::priority));
        levels.sort_by(|a, b| b.total_cmp(a));
        levels.dedup();
        let mut last = None;
        for level in levels.into_iter().filter(|&level| level > 0.0) {
            last = Some(self.settle(level)?);
        }
        let last = last.map_or_else(|| self.attempt(&[]), Ok)?;
        Ok((self.decisions(), last.aliases.sites.schedules()))
    }

    fn settle(&mut self, level: f64) -> Result<Attempt<'a>> {
        loop {
            let is_open = |&index: &usize| {
                let candidate = &self.candidates[index];
                candidate.priority() == level
                    && matches!(self.states[index], State::Untried)
                    && self.winner_of(candidate.node.id).is_none()
            };
            let open = Vec::from_iter((0..self.candidates.len()).filter(is_open));
            let mut attempt = self.attempt(&open)?;
            let Some(mut shut_out) = self.shut_out(&attempt) else {
                self.record(&mut attempt);
                return Ok(attempt);
            };
            // The first `harmless` candidates shut no winner out, and the first `harmful` do.
            let (mut harmless, mut harmful) = (0, open.len());
            while harmful - harmless > 1 {
                let middle = harmless.midpoint(harmful);
                match self.shut_out(&self.attempt(&open[..middle])?) {
                    Some(found) => (harmful, shut_out) = (middle, found),
                    None => harmless = middle,
                }
            }
            let (loser, winner) = (open[harmless], shut_out);
            self.states[loser] =
                State::Lost(format!("it rules out its rival; {}", self.victory(winner, loser)));
        }
    }

    /// Tries the winners so far, and the `open` candidates, which ascend.
    fn attempt(&self, open: &[usize]) -> Result<Attempt<'a>> {
        self.options.limits.check_deadline()?;
        let mut aliases = Aliases::new(self.unit, self.options);
        let (mut taken, mut refused) = (Table::default(), Vec::new());
        for site in aliases.sites.in_order.clone() {
            let node = aliases.sites.node(site).expect("a node");
            let is_tried = |&index: &usize| {
                matches!(self.states[index], State::Won) || open.binary_search(&index).is_ok()
            };
            for index in self.of_node[node.id].clone().filter(is_tried) {
                let outcome = match self.candidates[index].placement {
                    Placement::Over(slot) => aliases.write_over(site, slot),
                    _ => aliases.view(site),
                };
                match outcome {
                    Ok(()) => _ = taken.insert(node.id, index),
                    Err(refusal) => refused.push((index, refusal)),
                }
                if taken.contains(node.id) {
                    break;
                }
            }
            if !taken.contains(node.id) {
                let protected = self.unit.facts.nodes[node.id].op.constant.then_some("a constant");
                node.results().for_each(|value| aliases.own_storage(value, protected));
            }
        }
        Ok(Attempt { aliases, taken, refused })
    }

    /// The first earlier winner that an attempt refused.
    fn shut_out(&self, attempt: &Attempt) -> Option<usize> {
        let mut refused = attempt.refused.iter().map(|(index, _)| *index);
        refused.find(|&index| matches!(self.states[index], State::Won))
    }

    fn record(&mut self, attempt: &mut Attempt) {
        for (index, candidate) in self.candidates.iter().enumerate() {
            if attempt.taken.get(candidate.node.id) == Some(&index) {
                self.states[index] = State::Won;
            }
        }
        for (index, Refusal { why, rival }) in attempt.refused.drain(..) {
            self.states[index] = State::Lost(match rival.and_then(|it| self.winner_of(it)) {
                Some(winner) => format!("{why}; {}", self.victory(winner, index)),
                None => why,
            });
        }
    }

    fn winner_of(&self, node: NodeId) -> Option<usize> {
        self.of_node[node].clone().find(|&index| matches!(self.states[index], State::Won))
    }

    fn victory(&self, winner: usize, loser: usize) -> String {
        let (winner, loser) = (&self.candidates[winner], &self.candidates[loser]);
        let (own, other) = (winner.priority(), loser.priority());
        let reason = match own > other {
            true => format!("with priority {own} against {other}"),
            false => "since it comes first".to_owned(),
        };
        let result = &self.unit.names[winner.node.output(0).expect("one result")];
        format!("{} making '{result}' won, {reason}", winner.variant())
    }

    fn decisions(&self) -> Table<NodeId, Decision> {
        let mut decisions = Table::default();
        self.unit.block.visit_nodes(&mut |node| {
            let (own, winner) = (self.of_node[node.id].clone(), self.winner_of(node.id));
            let mut decision =
                Decision::from(winner.map_or(Placement::Own, |it| self.candidates[it].placement));
            if own.is_empty() {
                let op = self.unit.facts.nodes[node.id].op;
                decision.refusals.push(format!("{} has no in-place variant", op.name));
            }
            for index in own {
                let candidate = &self.candidates[index];
                let outranks = |&it: &usize| self.candidates[it].priority() > candidate.priority();
                let why = match &self.states[index] {
                    State::Lost(why) => Some(why.clone()),
                    _ => winner.filter(outranks).map(|winner| self.victory(winner, index)),
                };
                decision.refusals.extend(why.map(|why| format!("{}: {why}", candidate.variant())));
            }
            decisions.insert(node.id, decision);
        });
        decisions
    }
}
