//! What a case expects of the compiled program: storage, op counts, tiles, memory and region maps.

use std::collections::BTreeMap;

use super::findings::{About, Findings, Objection, Verdict, require};
use crate::case::{CountRange, ExpectedInPlace, Located, Property, VARIANT_SUFFIXES};
use crate::error::Result;
use crate::infer::map_region;
use crate::ir::Graph;
use crate::outcome::Symptom;
use crate::plan::{Decision, Description, Placement};
use crate::tensor::Region;
use crate::trial::Unchecked;

/// How many boxes a message lists.
const SHOWN_BOXES: usize = 6;

/// `description` is an error if the graph could not be compiled.
pub(crate) fn program(
    properties: &[&Located<Property>],
    graph: &Graph,
    description: &Result<Description>,
    findings: &mut Findings,
) {
    let description = match description {
        Ok(description) => description,
        Err(error) => {
            let about = About { at: properties[0].at, topic: "the compiled program".to_owned() };
            return findings.add(&about, None, Err(error.into()));
        }
    };
    findings.peak_bytes = description.peak_bytes;
    for Located { at, value: property } in properties {
        let obstacle = || description.obstacle.as_ref().map(|error| Err(error.into()));
        match judge(property, properties, graph, description).or_else(obstacle) {
            Some(verdict) => {
                findings.add(&About { at: *at, topic: topic(property) }, None, verdict)
            }
            None => findings.leave(Unchecked::not_reported(property)),
        }
    }
}

fn topic(property: &Property) -> String {
    match property {
        Property::InPlace { value, .. } => format!("the storage of '{value}'"),
        Property::OpCount { op, .. } => format!("the count of {op} in the compiled program"),
        Property::Region { from, to, forward, region, .. } => {
            let direction = if *forward { "forward" } else { "backward" };
            format!("the {direction} map of {region} from '{from}' to '{to}'")
        }
        Property::Tiles { value, .. } => format!("the tiles of '{value}'"),
        Property::PeakBytes(_) => "peak_bytes".to_owned(),
        Property::ExchangedBytes(_) => "exchanged_bytes".to_owned(),
    }
}

/// `None` if the description lacks the part that would tell.
fn judge(
    property: &Property,
    all: &[&Located<Property>],
    graph: &Graph,
    got: &Description,
) -> Option<Verdict> {
    Some(match property {
        Property::InPlace { value, expect } => {
            let decisions = got.storage.get(value)?;
            let names_a_side = matches!(expect, ExpectedInPlace::Lhs | ExpectedInPlace::Rhs);
            if names_a_side && decisions.iter().any(|decision| decision.is_vague) {
                return None;
            }
            each_value(decisions, |decision| in_place(decision, *expect))
        }
        Property::OpCount { op, .. } if got.ignores_variants && op.ends_with("Inplace") => {
            return None;
        }
        Property::OpCount { op, count } => op_count(op, count, all, got.op_counts.as_ref()?)?,
        // A region map is read from the graph as written, not from the compiled program.
        Property::Region { from, to, region, gives, .. } => map_region(graph, from, to, region)
            .map_err(|error| Objection::from(&error))
            .and_then(|got| same_elements(&got, gives)),
        Property::Tiles { value, tiles } => each_value(got.tiles.get(value)?, |got| {
            holds(got == tiles, || format!("got {got:?}, want {tiles:?}"))
        }),
        Property::PeakBytes(range) => within(got.peak_bytes?, range),
        Property::ExchangedBytes(range) => within(got.exchanged_bytes?, range),
    })
}

/// An op that runs in place is not gone, so the count must hold with and without the variants that
/// the case does not count by themselves.
fn op_count(
    op: &str,
    want: &CountRange,
    all: &[&Located<Property>],
    counts: &BTreeMap<String, usize>,
) -> Option<Verdict> {
    // Few backends have ops for their streams, so one that lists none is not held to 0.
    let unlisted = (!matches!(op, "HostLoad" | "HostStore")).then_some(0);
    let plain = counts.get(op).copied().or(unlisted)?;
    let is_named = |name: &str| {
        all.iter().any(|it| matches!(&it.value, Property::OpCount { op, .. } if op == name))
    };
    let variants = VARIANT_SUFFIXES.map(|suffix| format!("{op}{suffix}"));
    let unnamed: Vec<_> = (variants.iter().filter(|name| !is_named(name)))
        .filter_map(|name| Some((name, *counts.get(name).filter(|&&count| count > 0)?)))
        .collect();
    let total = unnamed.iter().fold(plain, |total, (_, count)| total.saturating_add(*count));
    Some(holds(want.contains(plain) && want.contains(total), || {
        let others: String = unnamed.iter().map(|(name, n)| format!(" and {n} {name}")).collect();
        let hint = if others.is_empty() { "" } else { "; count a variant by its own name" };
        format!("got {plain}{others}, want {want}{hint}")
    }))
}

fn holds(condition: bool, detail: impl FnOnce() -> String) -> Verdict {
    require(condition, Symptom::WrongProgram, detail)
}

fn within(got: usize, want: &CountRange) -> Verdict {
    holds(want.contains(got), || format!("got {got}, want {want}"))
}

/// Subgraphs may each have a value of one name; the expectation is of them all.
fn each_value<T>(values: &[T], judge: impl Fn(&T) -> Verdict) -> Verdict {
    holds(!values.is_empty(), || "a pass removed this value from the program".to_owned())?;
    values.iter().try_for_each(judge)
}

fn in_place(decision: &Decision, want: ExpectedInPlace) -> Verdict {
    let (is_so, wanted) = match want {
        ExpectedInPlace::Lhs => {
            (decision.placement == Placement::Over(0), describe(&Placement::Over(0)))
        }
        ExpectedInPlace::Rhs => {
            (decision.placement == Placement::Over(1), describe(&Placement::Over(1)))
        }
        ExpectedInPlace::Own => (decision.placement == Placement::Own, describe(&Placement::Own)),
        ExpectedInPlace::Shared => (decision.placement != Placement::Own, "in place".to_owned()),
    };
    holds(is_so, || {
        let refusals = decision.refusals.iter().map(|refusal| format!("\nrefused: {refusal}"));
        let refusals: String = refusals.collect();
        let place =
            if decision.is_vague { "in place".to_owned() } else { describe(&decision.placement) };
        format!("it is {place}; want it {wanted}{refusals}")
    })
}

fn describe(placement: &Placement) -> String {
    match placement {
        Placement::Own => "in storage of its own".to_owned(),
        Placement::Over(0) => "written over the lhs".to_owned(),
        Placement::Over(1) => "written over the rhs".to_owned(),
        Placement::Over(slot) => format!("written over operand {slot}"),
        Placement::View => "a view of its input".to_owned(),
    }
}

fn same_elements(got: &[Region], want: &[Region]) -> Verdict {
    let both = || format!("got  {}\nwant {}", boxes(got), boxes(want));
    let rank = got.iter().chain(want).next().map(Region::rank);
    let same_rank = got.iter().chain(want).all(|region| Some(region.rank()) == rank);
    holds(same_rank, || format!("{}\nthe ranks differ", both()))?;

    let (extra, missing) = (Region::difference(got, want), Region::difference(want, got));
    holds(extra.is_empty() && missing.is_empty(), || {
        format!("{}\nnot wanted: {}\nnot reached: {}", both(), boxes(&extra), boxes(&missing))
    })
}

fn boxes(regions: &[Region]) -> String {
    let mut shown: Vec<_> = regions.iter().take(SHOWN_BOXES).map(Region::to_string).collect();
    if regions.len() > SHOWN_BOXES {
        shown.push(format!("and {} more", regions.len() - SHOWN_BOXES));
    }
    format!("[{}]", shown.join(", "))
}
