//! Finds graphs on which a backend parts from the reference interpreter by more than rounding can
//! explain, shrinks them, and writes them as cases.

mod campaign;
mod case_file;
mod failing_case;
mod failure;
mod gradients;
mod presentation;
mod probe;
#[cfg(test)]
mod rewrite_tests;
mod shrink;
mod specimen;
#[cfg(test)]
mod tests;

pub(crate) use campaign::{Campaign, Tally};
pub(crate) use case_file::{doc, save, write};
pub(crate) use failing_case::{Shrunk, shrink_case};
pub(crate) use failure::Failure;
pub(crate) use shrink::Watch;
