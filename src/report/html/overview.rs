//! The top of the page, which must show where scripts are blocked. The script makes its buttons and
//! links work, and finds them by their `data-` attributes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Group;
use crate::cause::Cause;
use crate::outcome::{Results, Status};
use crate::report::junit::escaped;
use crate::report::{Reported, digest};
use crate::text;

/// How many are shown at first.
const CAUSES: usize = 8;
const OPS: usize = 10;

pub(super) fn title(results: &Results) -> String {
    let shard = digest::lone_shard(results).map(|shard| format!(", shard {shard}"));
    let backend = format!("{} {}", results.backend.name, results.backend.version);
    format!("tensorcase on {}{}", shown(&backend), shard.unwrap_or_default())
}

pub(super) fn overview(reported: Reported) -> String {
    let results = reported.latest();
    let alarm =
        reported.alarm().map(|it| format!("<p id=\"alarm\" role=\"alert\">{}</p>", shown(&it)));
    let time =
        format!("{} in {:.2} s", cases(results.outcomes.len()), results.elapsed.as_secs_f64());
    let facts = [time].into_iter().chain(digest::caveats(results)).chain(results.notes.clone());
    format!(
        "<header>\n<h1>{}</h1>\n{}<p id=\"facts\" class=\"quiet\">{}</p>\n{}{}</header>\n\
         <div id=\"overview\">\n\
         <section id=\"causes\">\n<h2>Causes</h2>\n{}</section>\n\
         <section id=\"worst\">\n<h2>Worst ops</h2>\n{}</section>\n</div>",
        title(results),
        alarm.unwrap_or_default(),
        shown(&Vec::from_iter(facts).join(" · ")),
        score(results),
        totals(results),
        causes(results),
        worst_ops(results),
    )
}

fn score(results: &Results) -> String {
    let (passed, all) = results.score();
    // Rounded down, so that 100% means all.
    let share = (1000 * passed).checked_div(all).map(|it| format!("{}.{}%", it / 10, it % 10));
    let scope = match results.profile {
        Some(_) => "inside the profile's claims",
        None => "judged, which leaves out any that are skipped, unsupported, excused or invalid",
    };
    let rate = share.map(|share| {
        format!(
            "<p id=\"rate\"><b>{share}</b> passed <span class=\"quiet\">{} of {} {scope}</span></p>\n",
            number(passed),
            cases(all),
        )
    });
    // The second line of the claims is the pass rate again.
    let profile = digest::claims(results).and_then(|claims| {
        Some(format!("<p id=\"profile\">{}</p>\n", shown(claims.rsplit_once('\n')?.0)))
    });
    rate.into_iter().chain(profile).collect()
}

fn totals(results: &Results) -> String {
    let (mut bar, mut chips) = (String::new(), String::new());
    for group in digest::groups(results) {
        let (Group { label, tone }, count) = (Group::of(&group), group.outcomes.len());
        bar += &format!("<div class=\"{tone}\" style=\"flex: {count}\"></div>");
        chips += &format!(
            "<button class=\"{tone}\" data-status=\"{label}\" disabled><b>{}</b> {label}</button>\n",
            number(count),
        );
    }
    format!(
        "<div id=\"bar\" aria-hidden=\"true\">{bar}</div>\n\
         <div id=\"totals\" class=\"chips\" role=\"toolbar\" aria-label=\"Filter by status\">\n{chips}</div>\n"
    )
}

fn causes(results: &Results) -> String {
    let item = |(cause, position): (&Cause, usize)| {
        format!(
            "<li><b>{}</b> <a data-cause=\"{position}\">{}</a> <code class=\"quiet\">{}</code></li>\n",
            number(cause.members.len()),
            shown(&cause.title()),
            shown(cause.members.first().map_or("", |&smallest| &results.outcomes[smallest].id)),
        )
    };
    let items = Vec::from_iter(digest::causes(results).iter().zip(1..).map(item));
    let (first, rest) = items.split_at(items.len().min(CAUSES));
    let mut html = String::new();
    if !first.is_empty() {
        html += &format!(
            "<p class=\"quiet\">Wrong values first, each with its number of cases and the smallest.</p>\n\
             <ol>\n{}</ol>\n",
            first.concat(),
        );
    }
    if !rest.is_empty() {
        let (count, items) = (number(rest.len()), rest.concat());
        html += &format!("<details><summary>{count} more</summary><ol>\n{items}</ol></details>\n");
    }
    if let invalid @ 1.. = results.count(Status::Invalid) {
        html += &format!("<p>{} could not be used as written.</p>\n", cases(invalid));
    }
    if html.is_empty() { "<p class=\"quiet\">No case fails this run.</p>\n".into() } else { html }
}

#[derive(Default)]
struct Tally {
    all: usize,
    failing: usize,
    /// The failing cases that have no other op to blame.
    alone: usize,
}

fn worst_ops(results: &Results) -> String {
    let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
    for outcome in &results.outcomes {
        let fails = outcome.fails_run(results.strict);
        for op in &outcome.ops {
            let tally = tallies.entry(op).or_default();
            tally.all += 1;
            tally.failing += usize::from(fails);
            tally.alone += usize::from(fails && outcome.ops.len() == 1);
        }
    }
    let mut worst = Vec::from_iter(tallies.into_iter().filter(|(_, tally)| tally.failing > 0));
    if worst.is_empty() {
        return "<p class=\"quiet\">No op is in a failing case.</p>\n".into();
    }
    // Mul and Add are in most graphs that fail, and are seldom the reason.
    worst.sort_by_key(|(_, tally)| (Reverse((tally.alone, tally.failing)), tally.all));
    let row = |(op, tally): &(&str, Tally)| {
        let [failing, alone, all] = [tally.failing, tally.alone, tally.all].map(number);
        // As JSON, the name reaches the script unchanged, whatever characters it has.
        let name = escaped(&crate::report::json::inert(&serde_json::json!(op).to_string()));
        format!(
            "<tr><td><a data-op=\"{name}\">{}</a></td><td>{alone}</td><td>{failing}</td><td>{all}</td></tr>\n",
            shown(op),
        )
    };
    format!(
        "<table class=\"plain\">\n\
         <tr><th>op</th><th>fails alone</th><th>in any graph</th><th>cases</th></tr>\n{}</table>\n",
        String::from_iter(worst.iter().take(OPS).map(row)),
    )
}

/// Users' text, as one line that is neither markup nor a command for a CI runner.
fn shown(raw: &str) -> String {
    escaped(&text::inert(&text::one_line(raw)))
}

fn cases(count: usize) -> String {
    format!("{} {}", number(count), if count == 1 { "case" } else { "cases" })
}

/// With commas between thousands, as the script writes it.
fn number(value: usize) -> String {
    match value {
        0..1000 => value.to_string(),
        _ => format!("{},{:03}", number(value / 1000), value % 1000),
    }
}
