//! The rules by which failures of one kind fall into groups.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::wording::{skeleton, telling_lines};
use super::{Cause, Failing, Kind, Passes, Trait};
use crate::outcome::Symptom;

/// A dtype or a form is a cause only if its failures are of at least this many sets of ops.
const FEWEST_OPS_OF_A_BROAD_CAUSE: usize = 5;
/// At least this share of its cases must fail too, and this many times the share of the others.
const LEAST_RATE: f64 = 0.2;
const LEAST_LIFT: f64 = 3.0;
/// Above this share of all cases, the backend is broken as a whole.
const NEARLY_ALL: f64 = 0.9;
/// A graph of several ops is blamed on one that fails alone, in at least this share of its cases.
const LEAST_RATE_OF_AN_OP: f64 = 0.05;
const NAMED_OPS: usize = 3;

/// Every failure is in one of them. Wrong values come first, and within a kind the commonest.
pub(crate) fn causes(failing: &[Failing], passes: &Passes) -> Vec<Cause> {
    let mut causes = Vec::new();
    for (kind, members) in grouped(0..failing.len(), |at| failing[at].kind) {
        let mut grouping = Grouping { failing, passes, kind, causes: Vec::new() };
        if kind.is_known_by_its_words() {
            grouping.by_words(members);
        } else if kind == Kind::Symptom(Symptom::Accepted) {
            // An engine that checks little would fill the list with an entry for each op.
            grouping.add(grouping.list_of_ops(&members), members, None);
        } else {
            let rest = grouping.by_broad_traits(members);
            grouping.by_ops(rest);
        }
        causes.append(&mut grouping.causes);
    }
    causes.sort_by_key(|cause| (cause.kind, Reverse(cause.members.len())));
    causes
}

fn grouped<K: Ord>(
    members: impl IntoIterator<Item = usize>,
    key: impl Fn(usize) -> K,
) -> BTreeMap<K, Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    members.into_iter().for_each(|at| groups.entry(key(at)).or_default().push(at));
    groups
}

fn rate(failed: usize, passed: usize) -> f64 {
    failed as f64 / (failed + passed).max(1) as f64
}

struct Grouping<'a> {
    failing: &'a [Failing<'a>],
    passes: &'a Passes,
    kind: Kind,
    causes: Vec<Cause>,
}

impl<'a> Grouping<'a> {
    fn ops(&self, at: usize) -> Vec<&'a str> {
        let op = |it: &'a Trait| if let Trait::Op(op) = it { Some(&**op) } else { None };
        self.failing[at].traits.iter().filter_map(op).collect()
    }

    fn by_words(&mut self, members: Vec<usize>) {
        let groups = grouped(members, |at| {
            let said = &self.failing[at].said;
            // A death without last words says nothing of where it came from.
            let is_mute = self.kind == Kind::Symptom(Symptom::Crashed)
                && matches!(said[..], [only] if only.contains("ended"));
            (
                BTreeSet::from_iter(said.iter().flat_map(|line| skeleton(line))),
                if is_mute { self.ops(at) } else { Vec::new() },
            )
        });
        let smallest = |members: &Vec<usize>| {
            members.iter().map(|&at| &self.failing[at]).min_by_key(|it| it.size)
        };
        let messages: Vec<_> =
            groups.values().filter_map(smallest).map(|it| &it.said[..]).collect();
        for (members, words) in groups.into_values().zip(telling_lines(&messages)) {
            self.add(self.list_of_ops(&members), members, Some(words));
        }
    }

    /// Takes out the failures that a dtype or a form explains whatever their ops, and gives the rest.
    fn by_broad_traits(&mut self, mut rest: Vec<usize>) -> Vec<usize> {
        let is_broad = |this: &Self, members: &[usize]| {
            BTreeSet::from_iter(members.iter().map(|&at| this.ops(at))).len()
                >= FEWEST_OPS_OF_A_BROAD_CAUSE
        };
        loop {
            let mut holders = BTreeMap::<_, Vec<_>>::new();
            for &at in &rest {
                let broad = self.failing[at].traits.iter().filter(|it| !matches!(it, Trait::Op(_)));
                broad.for_each(|it| holders.entry(it).or_default().push(at));
            }
            let share = |(it, members): (&Trait, Vec<usize>)| {
                let (failed, passed) = (members.len(), self.passes.with(it));
                let (own, others) =
                    (rate(failed, passed), rate(rest.len() - failed, self.passes.all - passed));
                let stands_out =
                    own >= LEAST_RATE && own >= LEAST_LIFT * others && self.passes.all > passed;
                (stands_out && is_broad(self, &members)).then_some((own, members))
            };
            let best = holders.into_iter().filter_map(share).max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, members)) = best else { break };
            rest.retain(|at| members.binary_search(at).is_err());
            self.add(self.list_of_ops(&members), members, None);
        }
        if rate(rest.len(), self.passes.all) >= NEARLY_ALL
            && self.passes.all > 0
            && is_broad(self, &rest)
        {
            self.add("nearly every op".to_owned(), std::mem::take(&mut rest), None);
        }
        rest
    }

    fn by_ops(&mut self, members: Vec<usize>) {
        let mut counts = BTreeMap::<_, usize>::new();
        members
            .iter()
            .flat_map(|&at| self.ops(at))
            .for_each(|op| *counts.entry(op).or_default() += 1);
        let alone: BTreeSet<_> =
            members.iter().map(|&at| self.ops(at)).filter(|ops| ops.len() == 1).flatten().collect();
        let groups = grouped(members, |at| match self.ops(at)[..] {
            [only] => only,
            ref ops => {
                let rated = |&op: &&'a str| {
                    (rate(counts[op], self.passes.with(&Trait::Op(op.to_owned()))), op)
                };
                let suspects = ops.iter().filter(|op| alone.contains(*op)).map(rated);
                let likeliest = suspects
                    .filter(|it| it.0 >= LEAST_RATE_OF_AN_OP)
                    .max_by(|a, b| a.0.total_cmp(&b.0));
                likeliest.map_or(&*self.failing[at].family, |(_, op)| op)
            }
        });
        groups.into_iter().for_each(|(place, members)| self.add(place.to_owned(), members, None));
    }

    /// Those that all the members have, or else the commonest.
    fn list_of_ops(&self, members: &[usize]) -> String {
        let mut counts = BTreeMap::<_, usize>::new();
        members
            .iter()
            .flat_map(|&at| self.ops(at))
            .for_each(|op| *counts.entry(op).or_default() += 1);
        if counts.values().any(|&count| count == members.len()) {
            counts.retain(|_, count| *count == members.len());
        }
        let mut ops = Vec::from_iter(counts);
        ops.sort_by_key(|&(_, count)| Reverse(count));
        let named = Vec::from_iter(ops.iter().take(NAMED_OPS).map(|(op, _)| *op)).join(", ");
        match ops.len().saturating_sub(NAMED_OPS) {
            0 => named,
            more => format!("{named} and {more} more"),
        }
    }

    fn add(&mut self, place: String, mut members: Vec<usize>, words: Option<String>) {
        members.sort_by_key(|&at| self.failing[at].size);
        let is_shared =
            |it: &&Trait| members.iter().all(|&at| self.failing[at].traits.contains(it));
        let (mut dtypes, mut form) = (Vec::new(), String::new());
        for shared in self.failing[members[0]].traits.iter().filter(is_shared) {
            match shared {
                Trait::DType(dtype) => dtypes.push(&**dtype),
                Trait::Form(it) => form = format!(", in the form {}", it.name()),
                Trait::Op(_) => {}
            }
        }
        let after =
            |word: &str, it: String| if it.is_empty() { it } else { format!(" {word} {it}") };
        let shared = after("in", place)
            + &after("on", dtypes.join(if dtypes.len() > 2 { ", " } else { " and " }))
            + &form;
        self.causes.push(Cause { kind: self.kind, shared, words, members });
    }
}
