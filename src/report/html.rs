//! One self-contained page: the JSON report, and a script that shows it as text nodes only.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::json::{self, Report};
use super::junit::escaped;
use super::side_by_side::Change;
use super::{Reported, digest};
use crate::ops::{OPSETS, signature};
use crate::outcome::Status;
use crate::tensor::DType;
use crate::text;

const PAGE: &str = include_str!("html/page.html");
const STYLE: &str = include_str!("html/style.css");
const SCRIPT: &str = include_str!("html/script.js");

#[derive(Serialize)]
struct Data {
    report: Report,
    /// From best to worst.
    groups: Vec<Group>,
    /// The position in `groups` of each of the report's cases.
    group_of: Vec<usize>,
    caveats: Vec<String>,
    /// Each kind of change in a comparison, and whether it is for the worse.
    changes: Vec<(&'static str, bool)>,
    dtypes: Vec<&'static str>,
    /// The dtypes that each op may be given.
    legal: BTreeMap<&'static str, BTreeSet<&'static str>>,
}

#[derive(Serialize)]
struct Group {
    label: String,
    tone: &'static str,
}

pub(crate) fn html(reported: Reported) -> String {
    let results = reported.latest();
    let groups: Vec<_> = digest::groups(results).into_iter().map(Group::of).collect();
    let position = |label: String| groups.iter().position(|group| group.label == label);
    let kind = |change: Change| (change.words(), change.is_regression());
    let data = Data {
        report: Report::of(reported),
        group_of: results.outcomes.iter().map(digest::label).filter_map(position).collect(),
        groups,
        caveats: digest::caveats(results)
            .into_iter()
            .chain(results.notes.iter().map(|note| text::one_line(note)))
            .collect(),
        changes: match reported {
            Reported::One(_) => Vec::new(),
            Reported::Comparison(sides) => sides.by_change().into_keys().map(kind).collect(),
        },
        dtypes: DType::ALL.map(DType::name).into(),
        legal: signature::defined_ops().map(|op| (op, legal_dtypes(op))).collect(),
    };
    // Without a `<`, nothing in the data can end its element or open a comment.
    let data = serde_json::to_string(&data).expect("every key is a string").replace('<', "\\u003c");
    // The alarm is plain HTML, so that it shows where scripts are blocked.
    let alarm = reported
        .alarm()
        .map(|alarm| format!("<p id=\"alarm\" role=\"alert\">{}</p>", escaped(&alarm)));
    // Users' text goes in last, so that nothing in it is taken for a placeholder. Each of its two
    // placeholders has a character that the other's text cannot hold.
    (PAGE.replacen("/* style */", STYLE, 1).replacen("/* script */", SCRIPT, 1))
        .replacen("<!-- alarm -->", &text::inert(&alarm.unwrap_or_default()), 1)
        .replacen("\"data goes here\"", &json::inert(&data), 1)
}

impl Group {
    fn of(group: digest::Group) -> Self {
        let tone = match group.status {
            _ if group.fails => "bad",
            Status::Passed => "good",
            Status::Skipped | Status::Unsupported => "idle",
            _ => "known",
        };
        Self { label: group.label, tone }
    }
}

/// Those of any operand in any opset that we read, or of the results if there is no operand.
fn legal_dtypes(op: &str) -> BTreeSet<&'static str> {
    let slots = OPSETS.filter_map(|opset| signature::in_force(op, opset)).flat_map(|version| {
        if version.inputs.is_empty() { &version.outputs } else { &version.inputs }
    });
    slots.flat_map(|slot| &slot.dtypes).map(|dtype| dtype.name()).collect()
}
