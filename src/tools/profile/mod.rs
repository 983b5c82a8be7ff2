//! Drafts a backend's profile: first from a few graphs that each ask one question, then from a
//! sample of the standard suite.

mod probes;
mod sample;

use std::path::Path;

use crate::error::{Error, Result};
use crate::profile::{Choice, Profile};
use crate::run::Runner;
use crate::tensor::DType;
use crate::text;
use probes::Prober;

/// The text of a profile. `say` is told what is being asked.
pub(crate) fn draft_profile(
    mut runner: Runner,
    suite: &Path,
    say: &dyn Fn(&str),
) -> Result<String> {
    say("probing opsets, dtypes and precision");
    let prober = Prober::in_newest_opset(&runner).map_err(|why| {
        Error::invalid(format!("the backend cannot add f32 tensors in any opset: {why}"))
    })?;
    let mut profile = Profile {
        opset: prober.opset_limit(),
        oldest_opset: prober.oldest_opset(),
        dtypes: Choice::Only(DType::ALL.into_iter().filter(|&it| prober.computes_on(it)).collect()),
        precision: prober.precision(),
        flushes_subnormals: prober.flushes_subnormals(),
        needs_constants: prober.needs_constants(),
        ..Profile::default()
    };
    say("trying a few cases of each op");
    runner.profile = Some(profile.clone());
    (profile.ops, profile.accepts_invalid) = sample::ops_and_refusals(&runner, suite);
    let backend = runner.backend.identity();
    let name = text::one_line(&format!("{} {}", backend.name, backend.version));
    Ok(format!(
        "# Drafted from probes of {}. Correct it to what you mean to claim.\n{}",
        name.trim(),
        profile.text()
    ))
}
