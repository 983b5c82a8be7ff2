//! Makes a trial of a specimen, in which each output must stay within its rounding bounds.

use super::failure::Failure;
use super::specimen::Specimen;
use crate::backend::Job;
use crate::bounds::{Bounds, Envelope, Rules, envelope};
use crate::case::Location;
use crate::error::Error;
use crate::ir::ValueId;
use crate::judge::Findings;
use crate::outcome::{Status, Symptom};
use crate::panic::catch_panic;
use crate::reference::Interpreter;
use crate::run::{Runner, conduct};
use crate::trial::{Expectation, GraphTrial, Trial, TrialOutput, TrialRun, Wanted};

/// What came of putting one specimen to a backend.
pub(super) enum Attempt {
    /// With the number of elements that were judged, and of those that may be anything.
    Agreed {
        judged: usize,
        open: usize,
    },
    /// There is no telling what a correct backend would do.
    Unjudged(Error),
    Unsupported,
    Failed(Box<Failure>),
}

/// A backend, and the rules that it is held to.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub(super) runner: &'a Runner,
    pub(super) rules: Rules,
}

impl<'a> Probe<'a> {
    pub(super) fn new(runner: &'a Runner, house_rules: bool) -> Self {
        let house = house_rules || runner.backend.capabilities().is_built_in;
        Self { runner, rules: if house { Rules::House } else { Rules::Onnx } }
    }

    pub(super) fn envelope(&self, specimen: &Specimen) -> Result<Envelope, Error> {
        let Specimen { graph, inputs, .. } = specimen;
        catch_panic(|| {
            Interpreter::new(graph)?.run(inputs, &self.runner.limits())?;
            envelope(graph, inputs, self.rules, &self.runner.limits())
        })
    }

    pub(super) fn attempt(&self, specimen: Specimen) -> Attempt {
        let judged = self.envelope(&specimen).and_then(|envelope| {
            let (trial, mut findings) = (self.trial(&specimen, &envelope), Findings::default());
            conduct(&trial, &*self.runner.backend, self.runner.limits(), &mut findings)?;
            Ok((envelope, findings))
        });
        let (envelope, findings) = match judged {
            Ok(judged) => judged,
            Err(error) => return Attempt::Unjudged(error),
        };
        let (graph, rules) = (&specimen.graph, self.rules);
        // A random graph promises nothing about its size.
        match findings.first_symptom().filter(|(symptom, _)| *symptom != Symptom::FullTile) {
            Some((symptom, message)) => {
                let wrong =
                    findings.first_wrong.map(|(name, got)| (graph.values_named(&name)[0], got));
                Attempt::Failed(Box::new(Failure {
                    specimen,
                    envelope,
                    rules,
                    symptom,
                    wrong,
                    message,
                }))
            }
            None if findings.status() != Status::Passed => Attempt::Unsupported,
            None => {
                let outputs = || graph.body.outputs.iter().map(|&value| &envelope[value]);
                let open = outputs().map(Bounds::open_count).sum();
                let all: usize = outputs().map(|bounds| bounds.centre.len()).sum();
                Attempt::Agreed { judged: all - open, open }
            }
        }
    }

    fn trial<'s>(&self, specimen: &'s Specimen, envelope: &'s Envelope) -> Trial<'s> {
        let (Specimen { graph, inputs, options }, at) = (specimen, Location::NOWHERE);
        let output = |&value: &ValueId| TrialOutput {
            name: &graph.names[value],
            at,
            wanted: Wanted::Within(&envelope[value], self.rules),
        };
        let feeds = inputs.iter().map(|(name, tensor)| (name.clone(), tensor.clone().into()));
        let expect = Expectation::Outputs(graph.body.outputs.iter().map(output).collect());
        let run =
            TrialRun { number: None, feeds: Some(feeds.collect()), has_zeros: false, at, expect };
        let job = Job::new(graph.clone(), options.clone());
        Trial::Graph(Box::new(GraphTrial::of_runs(job, vec![run])))
    }
}
