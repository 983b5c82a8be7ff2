//! Groups failures by their symptom and by what they share, so that a report can list causes and
//! not cases. A group is a guess at one fault: it may hold two, and one fault may make several.

mod group;
mod of_outcomes;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::{BTreeSet, HashMap};

pub(crate) use group::causes;
pub(crate) use of_outcomes::causes_among;
pub(crate) use wording::skeleton;

use crate::case::Form;
use crate::outcome::{Status, Symptom};

/// What a case may have in common with others.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Trait {
    Form(Form),
    DType(String),
    Op(String),
}

pub(crate) type Traits = BTreeSet<Trait>;

/// How a case went wrong. The order is that of a report: a crash or a refusal would be noticed
/// anyway, and wrong values would not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Symptom(Symptom),
    /// Of a case with no symptom, such as an unsupported one.
    Status(Status),
}

impl Kind {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Kind::Symptom(Symptom::Accepted) => "an invalid graph is accepted",
            Kind::Symptom(symptom) => symptom.words(),
            Kind::Status(status) => status.name(),
        }
    }

    /// Whether the backend's own words tell one cause from another.
    fn is_known_by_its_words(self) -> bool {
        use Symptom::*;
        matches!(
            self,
            Kind::Symptom(Refused | Crashed | FullTile)
                | Kind::Status(Status::Unsupported | Status::Xfailed | Status::Xpassed)
        )
    }
}

pub(crate) struct Failing<'a> {
    pub(crate) kind: Kind,
    pub(crate) traits: Traits,
    /// The lines of what the backend or the judge said.
    pub(crate) said: Vec<&'a str>,
    /// What to call a graph of several ops, none of which is to blame.
    pub(crate) family: String,
    /// Nodes, then elements.
    pub(crate) size: (usize, usize),
}

/// How many cases with each trait passed. A trait is a cause only if few of its cases do.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Passes {
    all: usize,
    with: HashMap<Trait, usize>,
}

impl Passes {
    pub(crate) fn add(&mut self, traits: Traits) {
        self.all += 1;
        traits.into_iter().for_each(|it| *self.with.entry(it).or_default() += 1);
    }

    fn with(&self, it: &Trait) -> usize {
        self.with.get(it).copied().unwrap_or(0)
    }
}

#[derive(Debug)]
pub(crate) struct Cause {
    pub(crate) kind: Kind,
    /// What its failures share, such as `in Resize on f16`. Raw text.
    shared: String,
    /// The line that sets its message apart, if it is known by its words. Raw text.
    pub(crate) words: Option<String>,
    /// Positions among the failures, the smallest case first.
    pub(crate) members: Vec<usize>,
}

impl Cause {
    /// One line of raw text.
    pub(crate) fn title(&self) -> String {
        let words = self.words.as_ref().map(|words| format!(": {words}")).unwrap_or_default();
        format!("{}{}{words}", self.kind.words(), self.shared)
    }
}
