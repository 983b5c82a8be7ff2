//! A report that fits a pull-request comment. Users' text appears only as code, where it can be
//! neither markup nor a mention.

use super::{Reported, SideBySide, digest};
use crate::cause::Cause;
use crate::outcome::{Conclusion, Outcome, Results, Status};
use crate::text;

/// GitHub refuses a comment of over 65,536 characters. The rest is left for closing lines.
const BUDGET: usize = 60_000;
const CAUSES: usize = 60;
/// How many failures are given in full.
const IN_FULL: usize = 10;
const MESSAGE_BYTES: usize = 2_000;
const CODE_BYTES: usize = 200;
const REASONS: usize = 5;

pub(crate) fn markdown(reported: Reported) -> String {
    let mut page = Page::default();
    match reported {
        Reported::One(results) => run(results, &mut page),
        Reported::Comparison(sides) => comparison(sides, &mut page),
    }
    if page.is_full {
        page.text += "\nThe rest does not fit here. The HTML and JSON reports have every case.\n";
    }
    page.text
}

/// Takes whole pieces until one does not fit, and none after it.
#[derive(Default)]
struct Page {
    text: String,
    is_full: bool,
}

impl Page {
    fn add(&mut self, piece: &str) {
        let piece = text::inert(piece);
        self.is_full |= self.text.len() + piece.len() > BUDGET;
        if !self.is_full {
            self.text += &piece;
        }
    }
}

fn run(results: &Results, page: &mut Page) {
    let failures = digest::ranked_failures(results);
    let verdict = match results.conclusion() {
        Conclusion::Success => match digest::lone_shard(results) {
            Some(shard) => format!("no failure in shard {shard}"),
            None => "success".to_owned(),
        },
        Conclusion::Incomplete => "incomplete".to_owned(),
        Conclusion::NothingChecked => "nothing was checked".to_owned(),
        _ => format!("{} of {} cases failing", failures.len(), results.outcomes.len()),
    };
    let backend = code(&format!("{} {}", results.backend.name, results.backend.version));
    page.add(&format!("## tensorcase on {backend}: {verdict}\n\n"));
    let groups = digest::groups(results);
    page.add(&groups.iter().map(digest::Group::count).collect::<Vec<_>>().join(", "));
    page.add("\n");
    remarks(results, page);

    let causes = digest::causes(results);
    if causes.len() < failures.len() || failures.len() > IN_FULL {
        by_cause(results, &causes, page);
    }
    // Every cause has its smallest case shown before any has a second.
    let mut shown: Vec<_> = causes.iter().flat_map(|it| it.members.iter().enumerate()).collect();
    shown.sort_by_key(|(rank, _)| *rank);
    let shown = shown.into_iter().map(|(_, &at)| &results.outcomes[at]).take(IN_FULL);
    let invalid = failures.iter().copied().filter(|outcome| outcome.status == Status::Invalid);
    for outcome in shown.chain(invalid.take(IN_FULL)) {
        let (heading, place) = (heading(outcome), code(&outcome.place()));
        page.add(&format!("\n{heading} at {place}\n\n{}", block(&outcome.explanation())));
    }
    if failures.len() > IN_FULL {
        page.add("\nThe HTML and JSON reports have every case.\n");
    }
    for group in groups.iter().filter(|group| !group.fails && group.status != Status::Passed) {
        let reasons = group.reasons();
        let line = |(reason, count): &(String, usize)| format!("- {count}: {}\n", code(reason));
        let mut list: String = reasons.iter().take(REASONS).map(line).collect();
        let rest: usize = reasons.iter().skip(REASONS).map(|(_, count)| count).sum();
        if rest > 0 {
            list += &format!("- {rest} for other reasons\n");
        }
        page.add(&format!(
            "\n<details><summary>{}</summary>\n\n{list}\n</details>\n",
            group.count()
        ));
    }
}

fn by_cause(results: &Results, causes: &[Cause], page: &mut Page) {
    if !causes.is_empty() {
        page.add("\n| cases | cause | the smallest |\n|--:|---|---|\n");
    }
    let (shown, rest) = causes.split_at(causes.len().min(CAUSES));
    for cause in shown {
        let smallest = &results.outcomes[cause.members[0]].id;
        page.add(&format!(
            "| {} | {} | {} |\n",
            cause.members.len(),
            code(&cause.title()),
            code(smallest)
        ));
    }
    for rest in rest.chunk_by(|a, b| a.kind == b.kind) {
        let count: usize = rest.iter().map(|cause| cause.members.len()).sum();
        page.add(&format!(
            "| {count} | {}, for {} more causes | |\n",
            rest[0].kind.words(),
            rest.len()
        ));
    }
}

fn remarks(results: &Results, page: &mut Page) {
    digest::claims(results).inspect(|claims| page.add(&format!("\n{}", block(claims))));
    digest::alarm(results).inspect(|alarm| page.add(&format!("\n{}", block(alarm))));
    digest::caveats(results).iter().for_each(|caveat| page.add(&format!("\nNote: {caveat}.\n")));
    results.notes.iter().for_each(|note| page.add(&format!("\nNote: {}\n", code(note))));
}

fn heading(outcome: &Outcome) -> String {
    let wrong = if outcome.evidence.mismatches.is_empty() { "" } else { ", wrong values" };
    format!("**{}{wrong}** {}", digest::label(outcome), code(&outcome.id))
}

fn comparison(sides: &SideBySide, page: &mut Page) {
    page.add(&format!("## tensorcase: {}\n\n", sides.verdict()));
    for (index, row) in sides.totals(code).iter().enumerate() {
        page.add(&format!("| {} |\n", row.join(" | ")));
        if index == 0 {
            page.add(&format!("|---|{}\n", "--:|".repeat(row.len() - 1)));
        }
    }
    sides.earlier_alarm().inspect(|alarm| page.add(&format!("\n{}", block(alarm))));
    remarks(&sides.last().results, page);
    for (change, rows) in sides.by_change() {
        page.add(&format!("\n### {}: {}\n\n", change.words(), rows.len()));
        for row in rows {
            let reason = sides.reason(row).map(|why| format!(": {}", code(why)));
            let statuses = row.status_names().join(" → ");
            page.add(&format!("- {} {statuses}{}\n", code(&row.id), reason.unwrap_or_default()));
        }
    }
}

/// One line of code, which is safe in a table's cell too.
fn code(raw: &str) -> String {
    let line = text::one_line(&text::clipped(raw, CODE_BYTES));
    if !line.is_empty() && !line.contains(['`', '|']) {
        return format!("`{line}`");
    }
    let literal = |c: char| match c.is_ascii_punctuation() {
        true => format!("&#{};", u32::from(c)),
        false => c.to_string(),
    };
    format!("<code>{}</code>", line.chars().map(literal).collect::<String>())
}

/// A fence that is longer than any run of backticks inside it.
fn block(raw: &str) -> String {
    let body = text::clipped(&text::printable(raw), MESSAGE_BYTES);
    let longest = body.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{body}\n{fence}\n")
}
