//! The report for people: what was left out, the causes of failure, a few failures in full, and the
//! counts.

use std::collections::HashMap;

use super::digest::{self, Group};
use super::{Reported, SideBySide};
use crate::cause::Cause;
use crate::outcome::{Outcome, Results, Status};
use crate::text;

/// A group of more cases than this is summarised by reason.
const LISTED: usize = 20;
/// How many different mistakes at one place are shown, and how many of the cases that share one.
const ALIKE: usize = 3;
/// More failures than this are given by their causes alone, of which there is room for so many.
const IN_FULL: usize = 10;
const CAUSES: usize = 100;
const WHERE_THE_REST_IS: &str = "\nto see every failure in full, add --last-failed --verbose, and narrow that with --op, --dtype or --filter\n--html and --json list the cases of every cause\n\n";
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

/// `verbose` gives every failure in full, however many there are.
pub(crate) fn terminal(reported: Reported, colour: bool, verbose: bool) -> String {
    match reported {
        Reported::One(results) => run(results, Brush(colour), verbose),
        Reported::Comparison(sides) => comparison(sides, Brush(colour)),
    }
}

fn run(results: &Results, brush: Brush, verbose: bool) -> String {
    let groups = digest::groups(results);
    let mut report = String::new();
    // What a baseline knows is no news, so it is only counted.
    let is_news = |group: &Group| {
        !group.fails && group.status != Status::Passed && group.outcomes[0].baseline.is_none()
    };
    for group in groups.iter().filter(|group| is_news(group)) {
        report += &briefly(group, brush);
    }
    if !report.is_empty() {
        report.push('\n');
    }
    let causes = digest::causes(results);
    let failures: usize = causes.iter().map(|cause| cause.members.len()).sum();
    let is_in_full = verbose || failures <= IN_FULL;
    if failures > IN_FULL || causes.len() < failures {
        report += &by_cause(results, &causes, brush);
        report += if is_in_full { "\n" } else { WHERE_THE_REST_IS };
    }
    for group in groups.iter().filter(|it| it.fails && (is_in_full || it.status == Status::Invalid))
    {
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

fn by_cause(results: &Results, causes: &[Cause], brush: Brush) -> String {
    let count = |causes: &[Cause]| causes.iter().map(|cause| cause.members.len()).sum::<usize>();
    let heading = format!("{} failing, by cause, each with its smallest case:", count(causes));
    let mut lines = vec![brush.paint(RED, &heading)];
    // Every kind gets its turn, so that many wrong values cannot crowd out a crash.
    let kinds: Vec<_> = causes.chunk_by(|a, b| a.kind == b.kind).collect();
    let fits = |most: &usize| kinds.iter().map(|it| it.len().min(*most)).sum::<usize>() <= CAUSES;
    let most = (1..=CAUSES).rev().find(fits).unwrap_or(1);
    for of_one_kind in kinds {
        let (shown, rest) = of_one_kind.split_at(of_one_kind.len().min(most));
        for cause in shown {
            let smallest = &results.outcomes[cause.members[0]];
            let how = cause
                .words
                .is_none()
                .then(|| format!(": {}", text::clipped(digest::reason(smallest), REASON_BYTES)));
            lines.push(text::one_line(&format!("{:>7}  {}", cause.members.len(), cause.title())));
            lines.push(text::one_line(&format!(
                "{:9}{} ({}){}",
                "",
                smallest.id,
                smallest.place(),
                how.unwrap_or_default()
            )));
        }
        if let [first, ..] = rest {
            lines.push(format!(
                "{:>7}  {}, for {} rarer causes",
                count(rest),
                first.kind.words(),
                rest.len()
            ));
        }
    }
    lines.join("\n") + "\n"
}

fn remarks(results: &Results, brush: Brush) -> String {
    let notes = results.notes.iter().map(|note| format!("note: {}", text::one_line(note)));
    let alarm = digest::alarm(results).map(|alarm| brush.paint(RED, &alarm));
    let claims = digest::claims(results).map(|claims| text::printable(&claims));
    notes
        .chain(claims)
        .chain(digest::caveats(results))
        .chain(alarm)
        .map(|line| line + "\n")
        .collect()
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
