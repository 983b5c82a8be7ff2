//! One self-contained page: an overview in plain HTML, the JSON report, and a script that shows the
//! report as text nodes only.

mod overview;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::json::{self, Report};
use super::side_by_side::Change;
use super::{Reported, digest};
use crate::ops::{OPSETS, signature};
use crate::outcome::Status;
use crate::tensor::DType;

const PAGE: &str = include_str!("html/page.html");
const STYLE: &str = include_str!("html/style.css");
const SCRIPT: &str = concat!(
    include_str!("html/elements.js"),
    include_str!("html/cases.js"),
    include_str!("html/view.js"),
    include_str!("html/keyboard.js"),
    include_str!("html/grid.js"),
    include_str!("html/detail.js"),
    include_str!("html/list.js"),
    include_str!("html/main.js"),
);

#[derive(Serialize)]
struct Data {
    report: Report,
    /// From best to worst.
    groups: Vec<Group>,
    /// The position in `groups` of each of the report's cases.
    group_of: Vec<usize>,
    /// Each kind of change in a comparison, and its tone.
    changes: Vec<(&'static str, &'static str)>,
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
    let groups: Vec<_> = digest::groups(results).iter().map(Group::of).collect();
    let position = |label: String| groups.iter().position(|group| group.label == label);
    let kind = |change: Change| (change.words(), tone_of_change(change));
    let data = Data {
        report: Report::of(reported),
        group_of: results.outcomes.iter().map(digest::label).filter_map(position).collect(),
        groups,
        changes: match reported {
            Reported::One(_) => Vec::new(),
            Reported::Comparison(sides) => sides.by_change().into_keys().map(kind).collect(),
        },
        dtypes: DType::ALL.map(DType::name).into(),
        legal: signature::defined_ops().map(|op| (op, legal_dtypes(op))).collect(),
    };
    // Without a `<`, nothing in the data can end its element or open a comment.
    let data = serde_json::to_string(&data).expect("every key is a string").replace('<', "\\u003c");
    filled(&[
        ("<!-- title -->", &overview::title(results)),
        ("/* style */", STYLE),
        ("<!-- overview -->", &overview::overview(reported)),
        ("\"data goes here\"", &json::inert(&data)),
        ("/* script */", SCRIPT),
    ])
}

/// Takes the placeholders in the page's order. What is put in is never searched, so users' text
/// cannot be taken for one.
fn filled(parts: &[(&str, &str)]) -> String {
    let (mut page, mut rest) = (String::new(), PAGE);
    for &(placeholder, text) in parts {
        let (before, after) = rest.split_once(placeholder).expect("the page has each placeholder");
        page.extend([before, text]);
        rest = after;
    }
    page + rest
}

fn tone_of_change(change: Change) -> &'static str {
    match change {
        _ if change.is_regression() => "bad",
        Change::NewlyPasses => "good",
        _ => "idle",
    }
}

impl Group {
    fn of(group: &digest::Group) -> Self {
        let tone = match group.status {
            _ if group.fails => "bad",
            Status::Passed => "good",
            Status::Skipped | Status::Unsupported => "idle",
            _ => "known",
        };
        Self { label: group.label.clone(), tone }
    }
}

/// Those of any operand in any opset that we read, or of the results if there is no operand.
fn legal_dtypes(op: &str) -> BTreeSet<&'static str> {
    let slots = OPSETS.filter_map(|opset| signature::in_force(op, opset)).flat_map(|version| {
        if version.inputs.is_empty() { &version.outputs } else { &version.inputs }
    });
    slots.flat_map(|slot| &slot.dtypes).map(|dtype| dtype.name()).collect()
}
