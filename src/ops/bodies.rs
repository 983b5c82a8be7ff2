//! How an op with subgraphs asks its caller to run them.

use super::TripPath;
use crate::error::Result;
use crate::ir::Block;
use crate::tensor::{Tensor, TensorType};

/// Runs the subgraphs of one node.
pub(crate) trait Bodies {
    fn run(&mut self, body: &Block, arguments: Vec<Tensor>) -> Result<Vec<Tensor>>;

    /// The trips under way, on which [`Self::run`] must evaluate each node.
    fn trips(&mut self) -> &mut TripPath;

    /// Runs the body of a Loop or a Scan.
    fn run_trip(&mut self, trip: u64, body: &Block, arguments: Vec<Tensor>) -> Result<Vec<Tensor>> {
        let outer = *self.trips();
        *self.trips() = outer.inside(trip);
        let results = self.run(body, arguments);
        *self.trips() = outer;
        results
    }

    /// The types that a body would give, for stacking the results of no trips. A shape that only
    /// running could tell is given as a scalar's.
    fn output_types(&mut self, body: &Block, arguments: &[TensorType]) -> Result<Vec<TensorType>>;

    /// Fails if a tensor of this type may not be made.
    fn check_size(&self, ty: &TensorType) -> Result<()>;
}
