//! One run of a trial, as each execution gave it.

use std::collections::BTreeMap;

use super::findings::About;
use crate::backend::Observation;
use crate::case::Location;
use crate::error::Result;
use crate::noise::{Leeways, Scales};
use crate::numeric::Estimate;
use crate::trial::TrialRun;

/// By the name of each gradient that is held to central differences.
pub(crate) type Estimates = BTreeMap<String, Result<Estimate>>;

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
    pub(crate) estimates: &'a Estimates,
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
