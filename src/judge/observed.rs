//! One run of a trial, as each execution gave it.

use super::findings::About;
use crate::backend::Observation;
use crate::case::Location;
use crate::error::Result;
use crate::noise::{Leeways, Scales};
use crate::trial::TrialRun;

pub(crate) struct ObservedRun<'a> {
    pub(crate) run: &'a TrialRun<'a>,
    /// Those of the backend on trial.
    pub(crate) observations: &'a [Observation],
    /// The source of values that are expected to be the reference interpreter's.
    pub(crate) reference: Option<&'a Observation>,
    /// Measured if a tolerance is to be derived from it.
    pub(crate) noise: Option<&'a Result<Scales>>,
    /// Measured if the backend says that it computes in a lower precision.
    pub(crate) leeways: Option<&'a Leeways>,
}

impl ObservedRun<'_> {
    pub(super) fn about(&self, at: Location, topic: &str) -> About {
        let topic = match self.run.number {
            Some(number) => format!("run {number}, {topic}"),
            None => topic.to_owned(),
        };
        About { at, topic }
    }
}
