//! Holds the gradients of a specimen's float inputs to central differences.

use super::specimen::Specimen;
use crate::bounds::Envelope;
use crate::case::{
    Arriving, ExpectedOutput, ExpectedValue, Located, Location, Run, RunAnswer, Subject, Tolerances,
};
use crate::error::{Error, Result};
use crate::gradient::gradient_name;
use crate::judge::Findings;
use crate::run::{Bench, Runner, conduct};
use crate::tensor::{Tensor, unit_draw};
use crate::trial::trials;

impl Specimen {
    pub(super) fn float_inputs(&self) -> impl Iterator<Item = (&String, &Tensor)> {
        self.inputs.iter().filter(|(_, tensor)| tensor.dtype().is_float())
    }

    /// What arrives at each float output. No two elements are alike, so a misplaced one shows.
    pub(super) fn seeds(&self, envelope: &Envelope) -> Vec<(String, Tensor)> {
        let seed = |(number, &output)| {
            let ty = Some(envelope[output].centre.ty()).filter(|ty| ty.dtype.is_float())?;
            let draw = |i| ((unit_draw(number, i) * 256.0).floor() - 127.5) / 64.0;
            Some((
                self.graph.names[output].to_owned(),
                Tensor::from_fn(ty.dtype, &ty.shape[..], draw),
            ))
        };
        (0..).zip(&self.graph.body.outputs).filter_map(seed).collect()
    }

    /// Fails if there is no gradient to ask for.
    pub(super) fn gradient_findings(
        &self,
        envelope: &Envelope,
        runner: &Runner,
    ) -> Result<Findings> {
        let numeric = |(name, _): (&String, _)| {
            let (value, tolerance) = (ExpectedValue::Numeric, Tolerances::default().or_derived());
            Located::new(
                Location::NOWHERE,
                ExpectedOutput { name: gradient_name(name), value, tolerance },
            )
        };
        let arriving = |(output, seed): (String, Tensor)| {
            Located::new(Location::NOWHERE, Arriving { output, gradient: Some(seed.into()) })
        };
        let run = Run {
            gradients: self.float_inputs().map(numeric).collect(),
            backward: self.seeds(envelope).into_iter().map(arriving).collect(),
            ..Run::new(self.feeds(), RunAnswer::Outputs(Vec::new()))
        };
        if run.gradients.is_empty() || run.backward.is_empty() {
            return Err(Error::unsupported("the graph has no gradient"));
        }
        let (limits, mut findings) = (runner.limits(), Findings::default());
        let subject = Subject::Graph(self.presented_with(run, &limits)?);
        for trial in trials(&subject, runner.backend.capabilities(), &limits)? {
            conduct(&trial, Bench::of(&*runner.backend), limits, &mut findings)?;
        }
        Ok(findings)
    }
}
