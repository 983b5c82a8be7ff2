//! Which trip of each enclosing loop is under way, so that unseeded random ops draw afresh on each.

use crate::ir::NodeId;
use crate::tensor::random::split_mix;

/// A hash of the trip numbers, outermost first. Unlike a count of draws, it does not depend on
/// which nodes a pass has removed. The default is outside every loop.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TripPath(u64);

impl TripPath {
    /// The path inside a loop that starts here.
    pub(crate) fn inside(self, trip: u64) -> Self {
        Self(split_mix(self.0, trip))
    }

    /// The seed of a node that has none written.
    pub(super) fn seed_of(self, node: NodeId) -> u64 {
        // Inverted, so that a node's seed is not also a trip's path.
        split_mix(!self.0, node.0.into())
    }
}
