//! What is fed to a backend when a case gives no values.

use super::data::Feeds;
use crate::case::TensorSource;
use crate::error::{Error, Result};
use crate::ir::Graph;
use crate::limits::Limits;
use crate::tensor::TensorType;

/// The `given` inputs and zeros for the rest, for a backend that cannot compile without running.
pub(super) fn with_zeros(
    graph: &Graph,
    given: &[(String, TensorSource)],
    limits: &Limits,
) -> Result<Feeds<'static>> {
    let mut feeds = given.to_vec();
    for (name, declared) in graph.inputs() {
        if given.iter().all(|(fed, _)| fed != name) {
            let ty = declared.fixed().ok_or_else(|| {
                Error::unsupported(format!("'{name}' is {declared}, so it cannot be fed zeros"))
            })?;
            affordable(&ty, limits)?;
            feeds.push((name.to_owned(), TensorSource::zeros(ty)));
        }
    }
    Ok(feeds.into())
}

/// A case that never meant a tensor to be made is not at fault for its size.
pub(super) fn affordable(ty: &TensorType, limits: &Limits) -> Result<()> {
    let too_large =
        |error| Error::unsupported(format!("this backend must run the graph, but {error}"));
    limits.check_size(ty).map_err(too_large)
}
