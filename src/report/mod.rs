//! Reports, each a pure function of a run's results. Nothing here knows how cases are executed.

mod accuracy;
mod annotations;
mod combine;
mod digest;
mod html;
mod json;
mod junit;
mod markdown;
mod ops;
mod side_by_side;
mod tensor;
mod terminal;

pub(crate) use accuracy::ulp_table;
pub(crate) use annotations::annotations;
pub(crate) use combine::{Labelled, Mode, combine};
pub(crate) use html::html;
pub(crate) use json::{json, read_json};
pub(crate) use junit::{escaped, junit};
pub(crate) use markdown::markdown;
pub(crate) use ops::OpListing;
pub(crate) use side_by_side::SideBySide;
pub(crate) use tensor::describe_tensor;
pub(crate) use terminal::terminal;

use crate::outcome::Results;

/// What every format is made from.
#[derive(Clone, Copy)]
pub(crate) enum Reported<'a> {
    One(&'a Results),
    Comparison(&'a SideBySide),
}

impl<'a> Reported<'a> {
    /// The run itself, or the last of those compared.
    pub(crate) fn latest(self) -> &'a Results {
        match self {
            Reported::One(results) => results,
            Reported::Comparison(sides) => &sides.last().results,
        }
    }

    /// Why there is no verdict to trust, if there is none.
    fn alarm(self) -> Option<String> {
        let earlier =
            if let Reported::Comparison(sides) = self { sides.earlier_alarm() } else { None };
        digest::alarm(self.latest()).or(earlier)
    }

    /// The cases, with only those failing that fail the command.
    pub(crate) fn judged(self) -> &'a Results {
        match self {
            Reported::One(results) => results,
            Reported::Comparison(sides) => &sides.judged,
        }
    }
}
