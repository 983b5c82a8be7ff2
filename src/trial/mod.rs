//! A trial is what is put to one backend and what must come of it. [`trials`] makes them from a
//! case and the backend's capabilities; the fuzzer makes its own. Nothing here runs a backend.

pub(crate) mod backward;
mod data;
mod feeds;
mod of_case;

pub(crate) use data::{
    Expectation, ExpectedRefusal, GraphTrial, Proof, Trial, TrialOutput, TrialRun, Unchecked,
    Wanted,
};
pub(crate) use of_case::{control_validation, trials};
