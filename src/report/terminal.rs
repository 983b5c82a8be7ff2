//! The report for people: what was left out, then each failure in full, then the counts.

use std::collections::HashMap;

use super::digest::{self, Group};
use super::{Reported, SideBySide};
use crate::outcome::{Outcome, Results, Status};
use crate::text;

/// A group of more cases than this is summarised by reason.
const LISTED: usize = 20;
/// How many different mistakes at one place are shown, and how many of the cases that share one.
const ALIKE: usize = 3;
const REASONS: usize = 10;
const REASON_BYTES: usize = 200;

const RED: u8 = 31;
const GREEN: u8 = 32;
const YELLOW: u8 = 33;

/// Whether to use colour.
#[derive(Clone, Copy)]
struct Brush(bool);

impl Brush {
    fn paint(self, code: u8, text: &str) -> String {
        if self.0 { format!("\x1b[1;{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

pub(crate) fn terminal(reported: Reported, colour: bool) -> String {
    match reported {
        Reported::One(results) => run(results, Brush(colour)),
        Reported::Comparison(sides) => comparison(sides, Brush(colour)),
    }
}

fn run(results: &Results, brush: Brush) -> String {
    let groups = digest::groups(results);
    // Unsupported cases fail a strict run, but thousands of them are no more worth reading.
    let is_brief = |group: &Group| {
        !group.fails || (group.status == Status::Unsupported && group.outcomes.len() > LISTED)
    };
    let mut report = String::new();
    // What a baseline knows is no news, so it is only counted.
    let is_news = |group: &Group| {
        group.fails || (group.status != Status::Passed && group.outcomes[0].baseline.is_none())
    };
    for group in groups.iter().filter(|group| is_news(group) && is_brief(group)) {
        report += &briefly(group, brush);
    }
    if !report.is_empty() {
        report.push('\n');
    }
    for group in groups.iter().filter(|group| !is_brief(group)) {
        let status = brush.paint(RED, &group.status.name().to_uppercase());
        for (outcome, alike) in folded(&group.outcomes) {
            let heading = text::one_line(&format!("{} ({})", outcome.id, outcome.place()));
            // Indented, so that no line of a message can pose as a line of the report.
            let body = text::indented(&text::printable(&outcome.explanation()));
            report += &format!("{status} {heading}\n{body}\n{}\n", also_in(&alike));
        }
    }
    report += &remarks(results, brush);
    if groups.is_empty() {
        return report;
    }
    let counts: Vec<_> = groups.iter().map(|g| brush.paint(colour(g), &g.count())).collect();
    report + &format!("{} in {:.2}s\n", counts.join(", "), results.elapsed.as_secs_f64())
}

fn remarks(results: &Results, brush: Brush) -> String {
    let notes = results.notes.iter().map(|note| format!("note: {}", text::one_line(note)));
    let alarm = digest::alarm(results).map(|alarm| brush.paint(RED, &alarm));
    notes.chain(digest::caveats(results)).chain(alarm).map(|line| line + "\n").collect()
}

/// The outcomes to show, each with the ids of the cases that a mistake at the same place spoils.
/// One slip in `defaults` or a matrix can spoil thousands.
fn folded<'a>(outcomes: &[&'a Outcome]) -> Vec<(&'a Outcome, Vec<&'a str>)> {
    let mut shown: Vec<(&Outcome, Vec<&str>)> = Vec::new();
    let mut places: HashMap<_, Vec<usize>> = HashMap::new();
    for &outcome in outcomes {
        if let Some(excerpt) = &outcome.excerpt {
            let marked: Vec<_> = excerpt.lines().take(2).collect();
            let here = places.entry((&outcome.file, marked)).or_default();
            let says = |o: &'a Outcome| (&o.message, &o.excerpt);
            let same = here.iter().find(|&&at| says(shown[at].0) == says(outcome));
            if let Some(&at) = same.or(here.get(ALIKE - 1)) {
                shown[at].1.push(&outcome.id);
                continue;
            }
            here.push(shown.len());
        }
        shown.push((outcome, Vec::new()));
    }
    shown
}

fn also_in(ids: &[&str]) -> String {
    if ids.is_empty() {
        return String::new();
    }
    let mut line = format!("a mistake here also spoils {}", ids[..ids.len().min(ALIKE)].join(", "));
    if ids.len() > ALIKE {
        line += &format!(" and {} more", ids.len() - ALIKE);
    }
    text::indented(&text::one_line(&line)) + "\n"
}

fn colour(group: &Group) -> u8 {
    match group.status {
        _ if group.fails => RED,
        Status::Passed => GREEN,
        _ => YELLOW,
    }
}

fn briefly(group: &Group, brush: Brush) -> String {
    let mut lines = String::new();
    if group.outcomes.len() <= LISTED {
        let label = brush.paint(colour(group), &group.label);
        for outcome in &group.outcomes {
            let rest = text::one_line(&format!("{}: {}", outcome.id, digest::reason(outcome)));
            lines += &format!("{label} {rest}\n");
        }
        return lines;
    }
    lines += &format!("{}, by reason:\n", brush.paint(colour(group), &group.count()));
    let reasons = group.reasons();
    for (reason, count) in reasons.iter().take(REASONS) {
        lines += &format!("{count:>7}  {}\n", text::one_line(&text::clipped(reason, REASON_BYTES)));
    }
    let rest: usize = reasons.iter().skip(REASONS).map(|(_, count)| count).sum();
    if rest > 0 {
        lines += &format!("{rest:>7}  for other reasons; --json and --html list every case\n");
    }
    lines
}

fn comparison(sides: &SideBySide, brush: Brush) -> String {
    let mut report = String::new();
    let kinds = sides.by_change();
    for (change, rows) in kinds.iter().rev() {
        let (code, shown) =
            if change.is_regression() { (RED, rows.len()) } else { (GREEN, LISTED) };
        report +=
            &format!("{}\n", brush.paint(code, &format!("{}: {}", change.words(), rows.len())));
        for row in rows.iter().take(shown) {
            let line = format!("  {}: {}", row.id, row.status_names().join(" -> "));
            report += &(text::one_line(&line) + "\n");
            if let Some(reason) = sides.reason(row) {
                report += &format!("      {}\n", text::one_line(reason));
            }
        }
        if rows.len() > shown {
            report += &format!("  and {} more\n", rows.len() - shown);
        }
        report.push('\n');
    }
    report += &digest::aligned(&sides.totals(text::one_line));
    report.push('\n');
    report += &remarks(&sides.last().results, brush);
    report.extend(sides.earlier_alarm().map(|alarm| brush.paint(RED, &alarm) + "\n"));
    report + &sides.verdict() + "\n"
}
