//! What the judge needs beside a backend's observations: the reference's outputs, the graph's noise,
//! and central differences.

use crate::backend::{Execution, Executor, Job, Observation, Reference, Streams};
use crate::error::Result;
use crate::gradient::{Backward, differentiated};
use crate::ir::edit::FedGraph;
use crate::judge::Estimates;
use crate::limits::Limits;
use crate::noise::{Chain, Leeways, Method, Precision, Scales, StandIn};
use crate::numeric;
use crate::trial::{Expectation, GraphTrial, TrialOutput, TrialRun, Wanted};

/// A backend, and what its results are held to.
#[derive(Clone, Copy)]
pub(crate) struct Bench<'a> {
    pub(crate) backend: &'a dyn Executor,
    /// Takes the place of the reference interpreter.
    pub(crate) against: Option<&'a dyn Executor>,
    pub(crate) precision: &'a Precision,
}

impl<'a> Bench<'a> {
    pub(crate) fn of(backend: &'a dyn Executor) -> Self {
        Self { backend, against: None, precision: Precision::USUAL }
    }
}

/// Follows the runs of one trial. Where one feeds the next, the reference and the noise are fed
/// their own outputs, not the backend's, which may be wrong already.
pub(super) struct Witness<'a> {
    trial: &'a GraphTrial<'a>,
    bench: Bench<'a>,
    limits: Limits,
    reference_outputs: Streams,
    noise: Chain,
    leeways: Chain,
}

/// For one run. Each part is made only if it is needed.
pub(super) struct Testimony {
    /// `None` too if the backend's own executions include the reference's.
    pub(super) reference: Option<Observation>,
    pub(super) noise: Option<Result<Scales>>,
    pub(super) leeways: Option<Result<Leeways>>,
    pub(super) estimates: Estimates,
}

impl<'a> Witness<'a> {
    pub(super) fn new(trial: &'a GraphTrial<'a>, bench: Bench<'a>, limits: Limits) -> Self {
        let (reference_outputs, noise, leeways) = Default::default();
        Self { trial, bench, limits, reference_outputs, noise, leeways }
    }

    pub(super) fn testify(
        &mut self,
        run: &TrialRun,
        feeds: Option<&Streams>,
        observations: &[Observation],
    ) -> Testimony {
        let (trial, limits, Bench { against, precision, .. }) =
            (self.trial, self.limits, self.bench);
        let (job, is_chained) = (&trial.job, trial.is_chained());
        let is_needed =
            |by: &dyn Fn(&TrialRun) -> bool| by(run) || is_chained && trial.runs.iter().any(by);
        let carried = || run.written.iter().flat_map(|it| &it.carried).map(|it| &it.value);
        for chain in [&mut self.noise, &mut self.leeways] {
            chain.carried = carried().map(|it| (it.input.clone(), it.output.clone())).collect();
            chain.feeds_the_next = is_chained;
        }

        let has_reference = observations.iter().any(|it| it.execution == Execution::Reference);
        let needs_own = is_chained || against.is_some() || !has_reference;
        let reference =
            (needs_own && is_needed(&|it| it.needs_reference(observations))).then(|| {
                let mut feeds = feeds.cloned();
                if let Some(feeds) = &mut feeds {
                    for carried in carried() {
                        feeds.remove(&carried.input);
                        feeds.extend(
                            self.reference_outputs
                                .get(&carried.output)
                                .map(|own| (carried.input.clone(), own.clone())),
                        );
                    }
                }
                let seen = against.unwrap_or(&Reference).observe_once(job, feeds.as_ref(), limits);
                self.reference_outputs =
                    seen.values().filter(|_| is_chained).cloned().unwrap_or_default();
                seen
            });

        let stand_in = against.map(|program| stand_in(program, limits));
        let method = Method {
            stand_in: stand_in.as_ref().map(|it| it as StandIn),
            precision,
            ..Method::new(limits)
        };
        let noise = feeds.filter(|_| is_needed(&|it| it.needs_noise()));
        let noise = noise.map(|it| method.measure_next(&job.whole_graph(it)?, it, &mut self.noise));
        let finished = feeds.filter(|_| observations.iter().any(|it| it.values().is_some()));
        // Where none can be measured, the case's own tolerance stands.
        let leeways = finished
            .filter(|_| matches!(run.expect, Expectation::Outputs(_)) && !precision.0.is_empty());
        let leeways =
            leeways.map(|it| method.leeways(&job.whole_graph(it)?, it, &mut self.leeways));
        let estimates = finished.map(|it| estimates(run, job, it, &limits)).unwrap_or_default();
        Testimony { reference, noise, leeways, estimates }
    }
}

/// Has a program run the nodes whose ops the reference interpreter lacks.
pub(crate) fn stand_in(
    program: &dyn Executor,
    limits: Limits,
) -> impl Fn(&FedGraph) -> Result<Streams> + Sync {
    move |it| program.outputs(&Job::new(it.graph.clone(), Default::default()), &it.inputs, limits)
}

/// Central differences for each gradient that is held to them.
fn estimates(run: &TrialRun, job: &Job, feeds: &Streams, limits: &Limits) -> Estimates {
    let estimate = |value: &str| {
        let (inputs, seeds) = job.backward.split(feeds);
        let forward = differentiated(job.readable_graph()?, &Backward::default(), Some(&inputs))?;
        numeric::estimate(&forward, &inputs, &seeds, value, limits)
    };
    let each = |output: &TrialOutput| Some((output.name.to_owned(), estimate(output.gradient_of?)));
    run.outputs()
        .iter()
        .filter(|it| matches!(it.wanted, Wanted::Numeric(_)))
        .filter_map(each)
        .collect()
}
