//! What a case expects of the compiled program: storage, op counts, tiles, memory and region maps.

use super::Findings;
use super::findings::{About, Fault, Verdict, require};
use crate::backend::{Described, Kind, Observed, Placement, Way};
use crate::case::{Bounds, Check, ExpectedInPlace, GraphCase};
use crate::infer::map_region;
use crate::ir::Graph;
use crate::session::{Sharing, Storage, Summary};
use crate::tensor::Region;

/// How many boxes a message lists.
const SHOWN_BOXES: usize = 6;

pub(in crate::run) fn program(
    case: &GraphCase,
    graph: &Graph,
    observed: &Observed,
    kind: Kind,
    findings: &mut Findings,
) {
    if kind != Kind::Embedded {
        return as_described(case, observed, findings);
    }
    let configured = observed.executions.iter().find(|execution| execution.way == Way::Configured);
    if let (Some(first), Some(Err(error))) =
        (case.checks.first(), configured.map(|execution| &execution.compiled))
    {
        let about = About { at: first.at, subject: "the compiled program".to_owned() };
        return findings.add(&about, Some(Way::Configured), Err(error.into()));
    }
    let summary = match &observed.summary {
        Some(summary) => summary.as_ref().map_err(Fault::from),
        None => Err(Fault::unsupported("the backend does not describe its compiled program")),
    };
    findings.peak_bytes = summary.as_ref().ok().map(|summary| summary.peak_bytes());
    for check in &case.checks {
        let about = About { at: check.at, subject: subject(&check.value) };
        // A region map is read from the graph as written, not from any execution.
        let way = (!matches!(check.value, Check::Region { .. })).then_some(Way::Configured);
        findings.add(&about, way, judge(&check.value, graph, summary.clone()));
    }
}

/// Judges what another backend chose to say of its program, and leaves the rest unchecked.
fn as_described(case: &GraphCase, observed: &Observed, findings: &mut Findings) {
    for check in &case.checks {
        let (subject, verdict) = match &observed.described {
            Some(Ok(described)) => {
                (subject(&check.value), judge_described(&check.value, described))
            }
            Some(Err(error)) => {
                let about = About { at: check.at, subject: "the compiled program".to_owned() };
                return findings.add(&about, Some(Way::Foreign), Err(error.into()));
            }
            None => (String::new(), None),
        };
        match verdict {
            Some(verdict) => {
                findings.add(&About { at: check.at, subject }, Some(Way::Foreign), verdict)
            }
            None => {
                let key = key(&check.value);
                let why = format!("the backend does not report {key}");
                findings.leave_unchecked(key, why);
            }
        }
    }
}

fn judge_described(check: &Check, described: &Described) -> Option<Verdict> {
    match check {
        Check::InPlace { value, expect } => {
            let sharing = match *described.placements.get(value)? {
                Placement::Own => Sharing::Own,
                Placement::Over(slot) => Sharing::Over(slot),
                Placement::View => Sharing::View,
            };
            Some(in_place(&Storage { sharing, refusals: Vec::new() }, *expect))
        }
        Check::OpCount { op, count } => {
            // Few backends have ops for their streams.
            let unlisted = (!matches!(&**op, "HostLoad" | "HostStore")).then_some(0);
            Some(within(described.op_counts.as_ref()?.get(op).copied().or(unlisted)?, count))
        }
        _ => None,
    }
}

/// Where the check stands under `expect`.
fn key(check: &Check) -> String {
    match check {
        Check::InPlace { value, .. } => format!("inplace.{value}"),
        Check::OpCount { op, .. } => format!("ops.{op}"),
        Check::Region { .. } => "regions".to_owned(),
        Check::Tiles { value, .. } => format!("tiles.{value}"),
        Check::PeakBytes(_) => "memory.peak_bytes".to_owned(),
        Check::ExchangedBytes(_) => "memory.exchanged_bytes".to_owned(),
    }
}

fn subject(check: &Check) -> String {
    match check {
        Check::InPlace { value, .. } => format!("the storage of '{value}'"),
        Check::OpCount { op, .. } => format!("the count of {op}"),
        Check::Region { from, to, forward, region, .. } => {
            let direction = if *forward { "forward" } else { "backward" };
            format!("the {direction} map of {region} from '{from}' to '{to}'")
        }
        Check::Tiles { value, .. } => format!("the tiles of '{value}'"),
        Check::PeakBytes(_) => "peak_bytes".to_owned(),
        Check::ExchangedBytes(_) => "exchanged_bytes".to_owned(),
    }
}

fn judge(check: &Check, graph: &Graph, summary: Result<&Summary, Fault>) -> Verdict {
    match check {
        Check::InPlace { value, expect } => {
            each_value(&summary?.storage(value), |storage| in_place(storage, *expect))
        }
        Check::OpCount { op, count } => within(summary?.op_count(op), count),
        Check::Region { from, to, region, gives, .. } => {
            let got = map_region(graph, from, to, region).map_err(|error| Fault::from(&error))?;
            same_elements(&got, gives)
        }
        Check::Tiles { value, tiles } => each_value(&summary?.tiles(value), |got| {
            require(got == tiles, || format!("got {got:?}, want {tiles:?}"))
        }),
        Check::PeakBytes(bounds) => within(summary?.peak_bytes(), bounds),
        Check::ExchangedBytes(bounds) => within(summary?.exchanged_bytes(), bounds),
    }
}

fn within(got: usize, want: &Bounds) -> Verdict {
    require(want.contains(got), || format!("got {got}, want {want}"))
}

/// Subgraphs may each have a value of one name; the expectation is of them all.
fn each_value<T>(values: &[T], judge: impl Fn(&T) -> Verdict) -> Verdict {
    require(!values.is_empty(), || "a pass removed this value from the program".to_owned())?;
    values.iter().try_for_each(judge)
}

fn in_place(storage: &Storage, want: ExpectedInPlace) -> Verdict {
    let (holds, wanted) = match want {
        ExpectedInPlace::Lhs => (storage.sharing == Sharing::Over(0), describe(&Sharing::Over(0))),
        ExpectedInPlace::Rhs => (storage.sharing == Sharing::Over(1), describe(&Sharing::Over(1))),
        ExpectedInPlace::Own => (storage.sharing == Sharing::Own, describe(&Sharing::Own)),
        ExpectedInPlace::Shared => (storage.sharing != Sharing::Own, "in place".to_owned()),
    };
    require(holds, || {
        let refusals = storage.refusals.iter().map(|refusal| format!("\nrefused: {refusal}"));
        let refusals: String = refusals.collect();
        format!("it is {}; want it {wanted}{refusals}", describe(&storage.sharing))
    })
}

fn describe(sharing: &Sharing) -> String {
    match sharing {
        Sharing::Own => "in storage of its own".to_owned(),
        Sharing::Over(0) => "written over the lhs".to_owned(),
        Sharing::Over(1) => "written over the rhs".to_owned(),
        Sharing::Over(slot) => format!("written over operand {slot}"),
        Sharing::View => "a view of its input".to_owned(),
    }
}

fn same_elements(got: &[Region], want: &[Region]) -> Verdict {
    let both = || format!("got  {}\nwant {}", boxes(got), boxes(want));
    let rank = got.iter().chain(want).next().map(Region::rank);
    let same_rank = got.iter().chain(want).all(|region| Some(region.rank()) == rank);
    require(same_rank, || format!("{}\nthe ranks differ", both()))?;

    let (extra, missing) = (Region::difference(got, want), Region::difference(want, got));
    require(extra.is_empty() && missing.is_empty(), || {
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
