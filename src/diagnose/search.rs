//! The order in which pieces are tried: each node, then each with its reader, then runs of nodes.
//!
//! Making a value an output keeps an optimiser from fusing it away. So a fault that no single node
//! shows is looked for again with more and more values left hidden.

use std::collections::BTreeSet;
use std::ops::Range;

use super::examiner::{Examiner, Piece, Values, judge};
use super::pieces::Wiring;
use super::{Diagnosis, FedModel, Finding, Progress, Reproducer, Verdict, name_of};
use crate::backend::Reference;
use crate::error::{Error, Result};
use crate::ir::ValueId;
use crate::ir::edit::FedGraph;
use crate::noise::Scale;
use crate::ops::registry::draws_at_random;
use crate::run::{Runner, pool};

/// Longer than the patterns that optimisers fuse into one kernel, attention aside.
const WINDOW: usize = 32;
/// The most runs that are spent on hiding single values. Two or three hide nearly all.
const MOST_ROUNDS: usize = 5;
/// Only the first findings have their reproducers tried, and grown until they fail.
const MOST_CONFIRMED: usize = 3;

/// A piece that is wrong, with the values of the run in which it was.
struct Fault {
    piece: Piece,
    verdict: Verdict,
    operands: Option<FedGraph>,
}

/// The model as it is.
struct Whole {
    verdict: Verdict,
    /// The backend ran it and it gave numbers, so only its noise can keep it from being judged.
    may_be_cleared_by_nodes: bool,
}

struct Search<'a> {
    examiner: Examiner<'a>,
    wiring: Wiring<'a>,
    /// Every value, from the run that exposed them all.
    seen: Values,
    progress: &'a Progress,
}

pub(crate) fn diagnose(runner: &Runner, model: &FedModel, progress: &Progress) -> Diagnosis {
    let (examiner, wiring) = (Examiner { model, runner }, Wiring::of(&model.graph));
    let mut search = Search { examiner, wiring, seen: Values::default(), progress };
    let each: Vec<_> = search.wiring.live.iter().map(|&it| search.wiring.piece(vec![it])).collect();
    let every_value = each.iter().flat_map(|piece| piece.outputs.clone()).collect();
    let (Whole { verdict: whole, may_be_cleared_by_nodes }, exposed) =
        search.whole_and_exposed(&every_value);
    progress.set("judging each node");
    let (mut verdicts, mut faults, mut doubt) = (Vec::new(), Vec::new(), None);
    match exposed {
        Ok(values) => {
            search.seen = values;
            verdicts = search.judge_all(&each, &search.seen);
            faults = search.faults(&each, &verdicts, &search.seen);
        }
        Err(error) if whole.is_wrong() && Verdict::of_error(&error).is_wrong() => {
            let reference = runner.against.as_deref().unwrap_or(&Reference);
            search.seen = search.examiner.run(reference, &every_value).unwrap_or_default();
            faults.extend(search.first_node_not_run());
        }
        Err(error) => {
            doubt = Some(format!("with every value as an output, the backend says: {error}"))
        }
    }
    if faults.is_empty() && !verdicts.is_empty() {
        faults = search.with_values_hidden();
    }
    if faults.is_empty() && whole.is_wrong() {
        faults.push(search.anywhere(whole.clone()));
    }

    let nodes = search.examiner.nodes();
    let judged = || search.wiring.live.iter().map(|&position| &nodes[position]).zip(&verdicts);
    // A lone op's bound follows from its operands however vague it is, but a subgraph's does not.
    let unjudged = judged().find_map(|(node, (verdict, _))| {
        let why = match verdict {
            Verdict::Unjudged(why) if !draws_at_random(&node.op) => why,
            Verdict::Vague(why) if node.blocks().next().is_some() => why,
            _ => return None,
        };
        Some(format!("{} is not judged: {why}", node.label(&model.graph.names)))
    });
    if let Verdict::Unjudged(why) | Verdict::Vague(why) = &whole {
        let is_any_right = verdicts.iter().any(|(it, _)| matches!(it, Verdict::Right(_)));
        let nodes_can_clear = may_be_cleared_by_nodes && is_any_right && doubt.is_none();
        doubt = if nodes_can_clear { unjudged } else { Some(why.clone()) };
    }
    doubt = doubt.or(progress.is_late().then(|| "the time ran out".to_owned()));
    let row = |(node, (verdict, _)): (_, &(Verdict, _))| {
        (name_of(node, &model.graph.names), node.op.clone(), verdict.clone())
    };
    Diagnosis {
        nodes: judged().map(row).collect(),
        findings: search.findings(faults),
        whole,
        doubt,
    }
}

type Judged = (Verdict, Option<ValueId>);

impl Search<'_> {
    /// The verdict on the model as it is, and the values of a run that exposes `every_value`.
    fn whole_and_exposed(&self, every_value: &BTreeSet<ValueId>) -> (Whole, Result<Values>) {
        self.progress.set("judging the whole model");
        let Examiner { model, runner } = self.examiner;
        let fed = FedGraph { graph: model.graph.clone(), inputs: model.inputs.clone() };
        let run = |exposed| self.examiner.run(&*runner.backend, exposed);
        let nothing = BTreeSet::new();
        // The noise is measured while the backend is busy.
        let (scales, (plain, exposed)) = pool::both(
            runner.workers(),
            || self.examiner.scales(&fed, false),
            || (run(&nothing), run(every_value)),
        );
        let is_blank = scales.as_ref().is_ok_and(|all| all.values().all(Scale::has_no_number));
        let may_be_cleared_by_nodes = plain.is_ok() && !is_blank;
        let verdict = match (plain, scales) {
            (Ok(values), scales) => match judge(&fed.graph, scales, |it| values.get(it).cloned()).0
            {
                Verdict::Right(_) if is_blank => Verdict::Unjudged(
                    "on these inputs every output is empty or NaN, which hides any fault"
                        .to_owned(),
                ),
                verdict => verdict,
            },
            // A model that the reference refuses too is itself at fault, or its inputs are.
            (Err(_), Err(own)) if own.stage().is_some() => {
                Verdict::Unjudged(format!("the reference refuses it too: {own}"))
            }
            (Err(error), _) => Verdict::of_error(&error),
        };
        (Whole { verdict, may_be_cleared_by_nodes }, exposed)
    }

    fn cut(&self, piece: &Piece, values: &Values) -> Option<FedGraph> {
        let constant = |value| self.seen.get(value).filter(|_| self.wiring.is_constant(value));
        self.examiner.cut(piece, |value| values.get(value).or_else(|| constant(value)).cloned())
    }

    fn judge_all(&self, pieces: &[Piece], values: &Values) -> Vec<Judged> {
        let judge = |(number, piece): (usize, &Piece)| match self.cut(piece, values) {
            Some(fed) => (number, self.examiner.judge(&fed, true, |it| values.get(it).cloned())),
            None => (number, (Verdict::Unjudged("the backend lost an operand".to_owned()), None)),
        };
        let workers = self.examiner.runner.workers();
        let mut judged =
            pool::map(workers, &[pieces], |all| all.iter().enumerate().collect(), judge);
        judged.sort_by_key(|(number, _)| *number);
        judged.into_iter().map(|(_, verdict)| verdict).collect()
    }

    fn faults(&self, pieces: &[Piece], judged: &[Judged], values: &Values) -> Vec<Fault> {
        let fault = |(piece, (verdict, output)): (&Piece, &Judged)| {
            let piece = self.wiring.behind(piece, output.filter(|_| verdict.is_wrong())?);
            Some(Fault { operands: self.cut(&piece, values), piece, verdict: verdict.clone() })
        };
        pieces.iter().zip(judged).filter_map(fault).collect()
    }

    /// Runs the model with just these pieces' ends as added outputs.
    fn try_pieces(&self, pieces: &[Piece]) -> Result<(Vec<Judged>, Values)> {
        if self.progress.is_late() {
            return Err(Error::limit("the time is up"));
        }
        let values =
            self.examiner.run(&*self.examiner.runner.backend, &self.wiring.boundaries(pieces))?;
        Ok((self.judge_all(pieces, &values), values))
    }

    fn faults_among(&self, pieces: &[Piece]) -> Vec<Fault> {
        self.try_pieces(pieces)
            .map_or_else(|_| Vec::new(), |(judged, values)| self.faults(pieces, &judged, &values))
    }

    fn with_values_hidden(&self) -> Vec<Fault> {
        let is_float = |value| self.seen.get(value).is_some_and(|it| it.dtype().is_float());
        let mut waiting = self.wiring.inner_values(is_float);
        for round in 1..=MOST_ROUNDS {
            self.progress.set(format!("judging nodes with their readers, round {round}"));
            let pieces = self.wiring.hide(&mut waiting);
            let faults = if pieces.is_empty() { Vec::new() } else { self.faults_among(&pieces) };
            if !faults.is_empty() {
                return faults
                    .into_iter()
                    .enumerate()
                    .map(|(i, it)| if i < MOST_CONFIRMED { self.pared(it) } else { it })
                    .collect();
            }
        }
        let count = self.wiring.varying.len();
        for first in [WINDOW, WINDOW / 2].into_iter().filter(|_| count > WINDOW / 2) {
            self.progress.set("judging runs of nodes");
            let ends: Vec<_> =
                [0].into_iter().chain((first..count).step_by(WINDOW)).chain([count]).collect();
            let windows: Vec<_> =
                ends.windows(2).map(|it| self.wiring.window(it[0]..it[1])).collect();
            let Ok((judged, values)) = self.try_pieces(&windows) else { continue };
            if let Some(wrong) = judged.iter().position(|(verdict, _)| verdict.is_wrong()) {
                let found = self.faults(&windows[wrong..=wrong], &judged[wrong..=wrong], &values);
                return found
                    .into_iter()
                    .map(|it| self.narrowed(ends[wrong]..ends[wrong + 1], it))
                    .collect();
            }
        }
        Vec::new()
    }

    /// For a model that is wrong as a whole, though no small piece is.
    fn anywhere(&self, verdict: Verdict) -> Fault {
        let FedModel { graph, inputs, .. } = self.examiner.model;
        let piece = Piece { nodes: self.wiring.live.clone(), outputs: graph.body.outputs.clone() };
        let operands = Some(FedGraph { graph: graph.clone(), inputs: inputs.clone() });
        self.narrowed(0..self.wiring.varying.len(), Fault { piece, verdict, operands })
    }

    /// Bisects for the earliest end, and then the latest start, of a run that is still wrong.
    fn narrowed(&self, Range { mut start, mut end }: Range<usize>, mut fault: Fault) -> Fault {
        let mut is_wrong = |range: Range<usize>| {
            self.progress.set(format!("bisecting, at {} nodes", range.len()));
            self.faults_among(&[self.wiring.window(range)])
                .pop()
                .map(|found| fault = found)
                .is_some()
        };
        let mut too_early = start;
        while end - too_early > 1 {
            let middle = too_early.midpoint(end);
            *if is_wrong(start..middle) { &mut end } else { &mut too_early } = middle;
        }
        let mut too_late = end;
        while too_late - start > 1 {
            let middle = start.midpoint(too_late);
            *if is_wrong(middle..end) { &mut start } else { &mut too_late } = middle;
        }
        self.pared(fault)
    }

    /// Leaves out each node of a small piece that the fault does not need.
    fn pared(&self, mut fault: Fault) -> Fault {
        let nodes = fault.piece.nodes.clone();
        for position in
            &nodes[..if (3..=WINDOW).contains(&nodes.len()) { nodes.len() - 1 } else { 0 }]
        {
            let mut smaller = fault.piece.clone();
            if smaller.nodes.extract_if(.., |it| it == position).count() > 0 {
                let smaller = self.wiring.behind(&smaller, smaller.outputs[0]);
                fault = self.faults_among(&[smaller]).pop().unwrap_or(fault);
            }
        }
        fault
    }

    /// For a model that the backend refuses or crashes on: the last node of the shortest start of it
    /// that does the same.
    fn first_node_not_run(&self) -> Option<Fault> {
        let (live, mut found) = (&self.wiring.live, None);
        let (mut runs, mut fails) = (0, live.len() + 1);
        while fails - runs > 1 {
            let middle = runs.midpoint(fails);
            self.progress.set(format!("bisecting, at {middle} nodes"));
            let start = self.cut(&self.wiring.piece(live[..middle].to_vec()), &self.seen)?;
            match self.examiner.on_backend(&start).err().map(|error| Verdict::of_error(&error)) {
                Some(verdict) if verdict.is_wrong() => (fails, found) = (middle, Some(verdict)),
                _ => runs = middle,
            }
        }
        let verdict = found?;
        let piece = self.wiring.piece(vec![live[fails - 1]]);
        Some(Fault { operands: self.cut(&piece, &self.seen), piece, verdict })
    }

    fn findings(&self, mut faults: Vec<Fault>) -> Vec<Finding> {
        self.progress.set("making a case of each finding");
        faults.sort_by(|a, b| b.verdict.gravity().total_cmp(&a.verdict.gravity()));
        // A hidden value that is wrong spoils each of its readers.
        let mut blamed = BTreeSet::new();
        faults.retain(|fault| blamed.insert(fault.piece.nodes.first().copied()));
        let (all, names) = (self.examiner.nodes(), &self.examiner.model.graph.names);
        let finding = |(number, Fault { piece, verdict, operands }): (usize, Fault)| {
            let Verdict::Wrong(excess, message) = verdict else { unreachable!("a fault is wrong") };
            let mut reproducer = Reproducer::new(&self.examiner, operands);
            if number < MOST_CONFIRMED && !self.progress.is_late() {
                reproducer = reproducer.confirmed(&self.examiner, &self.wiring, &piece, &self.seen);
            }
            let nodes = piece.nodes.iter().map(|&position| &all[position]);
            let (nodes, ops) = nodes.map(|node| (name_of(node, names), node.op.clone())).unzip();
            Finding { nodes, ops, excess, message, reproducer, case: None }
        };
        faults.into_iter().enumerate().map(finding).collect()
    }
}
