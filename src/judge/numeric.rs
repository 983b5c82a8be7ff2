//! A gradient that is held to central differences.

use super::outputs::{OutputJudge, value};
use crate::case::Tolerances;
use crate::compare::{Comparison, Tolerance};
use crate::error::{ErrorKind, Result};
use crate::numeric::Estimate;
use crate::tensor::{DType, Tensor};

const ONLY_ATOLS: Tolerance = Tolerance::Within { ulp: None, rtol: 0.0, atol: 0.0 };

impl OutputJudge<'_> {
    /// The estimate's own error is added to the tolerance. There is no `estimate` if no execution
    /// finished.
    pub(super) fn matches_differences(
        &mut self,
        estimate: Option<&Result<Estimate>>,
        tolerances: &Tolerances,
    ) -> Result<()> {
        let Estimate { gradient: want, errors } = match estimate {
            Some(Ok(estimate)) => estimate,
            Some(Err(error)) if error.kind() == ErrorKind::Internal => return Err(error.clone()),
            Some(Err(error)) => {
                self.findings.leave(self.unchecked(error.to_string()));
                return Ok(());
            }
            None => return Ok(()),
        };
        self.about.topic.push_str(" against central differences");
        let allowance = tolerances.of(want.dtype());
        let (tolerance, atols) = (allowance.tolerance, allowance.atols(want)?);
        let own = |i| atols.as_ref().map_or(tolerance, |it| tolerance.with_atol(it.at(i)));
        let widths = |more: Option<&Tensor>| {
            let width = |i| {
                errors[i]
                    + own(i).width_at(want.dtype(), want.at(i))
                    + more.map_or(0.0, |it| it.at(i))
            };
            Some(Tensor::from_fn(DType::F64, want.shape(), |i| width(i).min(f64::MAX)))
        };
        let (plain, given) =
            (widths(None), self.finished.iter().filter_map(|it| value(it, self.name).ok()));
        let is_off = |got: &&Tensor| {
            got.ty() == want.ty()
                && !Comparison::with_atols(got, want, ONLY_ATOLS, plain.clone()).matches()
        };
        let off = Vec::from_iter(given.filter(is_off));
        let atols = match self.noise.filter(|_| allowance.is_derived && !off.is_empty()) {
            Some(Ok(scales)) => {
                let scale = &scales[self.name];
                if let Some(why) = off.iter().find_map(|got| scale.obstacle(got, want)) {
                    self.findings.leave(self.unchecked(why));
                }
                if let Some(i) = off.iter().find_map(|got| scale.drowned_element(got, want, errors))
                {
                    let why = format!(
                        "element {i} is off by half its size, which only the noise of larger ones excuses; give the case a tolerance"
                    );
                    self.findings.leave(self.unchecked(why));
                }
                for observation in self.finished.clone() {
                    let Some(got) =
                        value(observation, self.name).ok().filter(|it| off.contains(it))
                    else {
                        continue;
                    };
                    // What the estimate's own error explains is not the backend's.
                    let nearer = |i| {
                        want.at::<f64>(i)
                            .clamp(got.at::<f64>(i) - errors[i], got.at::<f64>(i) + errors[i])
                    };
                    let nearer =
                        |i| if got.at::<f64>(i).is_finite() { nearer(i) } else { got.at(i) };
                    self.holds_on_average(
                        scale,
                        observation,
                        &Tensor::from_fn(got.dtype(), got.shape(), nearer),
                        want,
                    );
                }
                widths(Some(&scale.atols()))
            }
            Some(Err(error)) => {
                let why = format!(
                    "it is not within a few roundings, and no tolerance can be derived: {error}; give the case one"
                );
                self.findings.leave(self.unchecked(why));
                self.has_type_of(want);
                return Ok(());
            }
            None => match self.leeway.filter(|leeway| leeway.scale.centre.ty() == want.ty()) {
                Some(leeway) => {
                    self.is_within_leeway(leeway, want, ONLY_ATOLS, plain);
                    return Ok(());
                }
                None => plain,
            },
        };
        self.compare(|got| Comparison::with_atols(got, want, ONLY_ATOLS, atols.clone()));
        Ok(())
    }
}
