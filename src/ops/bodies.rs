//! How an op with subgraphs asks its caller to run them.

use crate::error::Result;
use crate::ir::Block;
use crate::tensor::{Tensor, TensorType};

/// Runs the subgraphs of one node.
pub(crate) trait Bodies {
    fn run(&mut self, body: &Block, arguments: Vec<Tensor>) -> Result<Vec<Tensor>>;

    /// The types that a body would give, for stacking the results of no trips. A shape that only
    /// running could tell is given as a scalar's.
    fn output_types(&mut self, body: &Block, arguments: &[TensorType]) -> Result<Vec<TensorType>>;

    /// Fails if a tensor of this type may not be made.
    fn check_size(&self, ty: &TensorType) -> Result<()>;
}
