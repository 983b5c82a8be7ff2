//! Makes a trial of a specimen, in which each output must stay within its rounding bounds.

use super::failure::Failure;
use super::specimen::Specimen;
use crate::backend::Job;
use crate::bounds::{Bounds, Envelope, Rules, envelope};
use crate::case::{
    ExpectedOutput, ExpectedValue, GraphCase, Located, Location, Run, RunAnswer, load_all,
};
use crate::cause::Traits;
use crate::error::Error;
use crate::judge::Findings;
use crate::outcome::{Status, Symptom};
use crate::panic::catch_panic;
use crate::reference::Interpreter;
use crate::run::{Bench, Runner, conduct};
use crate::trial::{Expectation, GraphTrial, Trial, TrialOutput, TrialRun, Wanted};

/// What came of putting one specimen to a backend.
pub(super) enum Attempt {
    /// With the number of elements that were judged, and of those that may be anything.
    Agreed {
        judged: usize,
        open: usize,
        traits: Traits,
    },
    /// There is no telling what a correct backend would do.
    Unjudged,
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
        let judged = self.envelope(&specimen).and_then(|mut envelope| {
            if specimen.differentiates {
                return catch_panic(|| {
                    specimen.gradient_findings(&envelope, self.runner, self.rules)
                })
                .map(|it| (envelope, it));
            }
            self.centre_on_other_program(&specimen, &mut envelope)?;
            let (type_of, limits) = (|it| envelope[it].centre.ty().clone(), self.runner.limits());
            let case = catch_panic(|| specimen.presented(type_of, &limits))?;
            // The form's own runs must be as beyond dispute as the specimen's.
            for run in case.runs.iter().filter(|run| matches!(run.expect, RunAnswer::Unjudged)) {
                self.envelope(&Specimen::new(case.graph.build()?, load_all(&run.inputs)?))?;
            }
            let (trial, mut findings) =
                (self.trial(&specimen, &case, &envelope)?, Findings::default());
            conduct(&trial, Bench::of(&*self.runner.backend), limits, &mut findings)?;
            Ok((envelope, findings))
        });
        let (envelope, findings) = match judged {
            Ok(judged) => judged,
            Err(_) => return Attempt::Unjudged,
        };
        let (graph, rules) = (&specimen.graph, self.rules);
        // A random graph promises nothing about its size.
        match findings.first_symptom().filter(|(symptom, _)| *symptom != Symptom::FullTile) {
            Some((symptom, message)) => {
                let wrong = findings
                    .first_wrong
                    .and_then(|(name, got)| Some((specimen.output(&name)?, got)));
                Attempt::Failed(Box::new(Failure {
                    specimen,
                    envelope,
                    rules,
                    symptom,
                    wrong,
                    message,
                }))
            }
            None if specimen.differentiates && !findings.has(Status::Unsupported) => {
                let judged =
                    specimen.judged_inputs(self.rules).iter().map(|(_, it)| it.len()).sum();
                match findings.status() {
                    Status::Passed => {
                        Attempt::Agreed { judged, open: 0, traits: specimen.traits() }
                    }
                    _ => Attempt::Unjudged,
                }
            }
            None if findings.status() != Status::Passed => Attempt::Unsupported,
            None => {
                let outputs = || graph.body.outputs.iter().map(|&value| &envelope[value]);
                let open = outputs().map(Bounds::open_count).sum();
                let all: usize = outputs().map(|bounds| bounds.centre.len()).sum();
                Attempt::Agreed { judged: all - open, open, traits: specimen.traits() }
            }
        }
    }

    /// If a program takes the place of the reference, the outputs must lie around its values.
    fn centre_on_other_program(
        &self,
        specimen: &Specimen,
        envelope: &mut Envelope,
    ) -> Result<(), Error> {
        let Some(program) = self.runner.against.as_deref() else { return Ok(()) };
        let Specimen { graph, inputs, options, .. } = specimen;
        let theirs = program.outputs(
            &Job::new(graph.clone(), options.clone()),
            inputs,
            self.runner.limits(),
        )?;
        for (name, &value) in graph.output_names().zip(&graph.body.outputs) {
            let Some(centre) = theirs.get(name).filter(|it| it.ty() == envelope[value].centre.ty())
            else {
                return Err(Error::unsupported(format!(
                    "the other program gives '{name}' another type"
                )));
            };
            envelope.insert(value, envelope[value].around(centre.clone()));
        }
        Ok(())
    }

    /// `case` is the specimen in its form, which may have added runs and outputs.
    fn trial<'s>(
        &self,
        specimen: &Specimen,
        case: &'s GraphCase,
        envelope: &'s Envelope,
    ) -> Result<Trial<'s>, Error> {
        let at = Location::NOWHERE;
        let output = |Located { value: expected, .. }: &'s Located<ExpectedOutput>| {
            let wanted = match (&expected.value, specimen.output(&expected.name)) {
                (ExpectedValue::Tensor(source), _) => Wanted::Values(source, &expected.tolerance),
                (_, Some(value)) => Wanted::Within(&envelope[value], self.rules),
                _ => Wanted::Reference(&expected.tolerance),
            };
            TrialOutput::new(&expected.name, at, wanted)
        };
        let run = |run: &'s Run| {
            let expect = match &run.expect {
                RunAnswer::Outputs(all) => Expectation::Outputs(all.iter().map(output).collect()),
                _ => Expectation::Survival,
            };
            TrialRun::new(Some(run.inputs[..].into()), at, expect)
        };
        let job = Job::new(case.graph.build()?, case.options.clone());
        Ok(Trial::Graph(Box::new(GraphTrial::of_runs(job, case.runs.iter().map(run).collect()))))
    }
}
