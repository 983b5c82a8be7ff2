//! What can be said of a compiled program, ours or another backend's.

use std::collections::BTreeMap;

use crate::error::Error;

/// What a backend says of its compiled program. Each part may be absent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Description {
    /// By a value's name, the decision for each value of that name; none if a pass removed one.
    pub(crate) storage: BTreeMap<String, Vec<Decision>>,
    /// Likewise, the tiles that hold each.
    pub(crate) tiles: BTreeMap<String, Vec<Vec<usize>>>,
    /// How many nodes are each op or in-place variant, and how many streams are loaded and stored.
    pub(crate) op_counts: Option<BTreeMap<String, usize>>,
    /// The counts know nothing of in-place variants, so that one which they lack is not 0.
    pub(crate) ignores_variants: bool,
    pub(crate) peak_bytes: Option<usize>,
    /// In the run that moved the most.
    pub(crate) exchanged_bytes: Option<usize>,
    /// Why parts are absent that this backend usually gives.
    pub(crate) obstacle: Option<Error>,
}

/// Where a node's result is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Placement {
    /// In storage of its own.
    Own,
    /// Over the node's operand at this position: 0 is the lhs and 1 the rhs.
    Over(usize),
    /// Nowhere new: it is a view of the node's input.
    View,
}

/// Where inplacing put one result.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    pub(crate) placement: Placement,
    /// The backend said only that the storage is shared, and not with what.
    pub(crate) is_vague: bool,
    /// Why each variant that was tried and not taken was refused.
    pub(crate) refusals: Vec<String>,
}

impl From<Placement> for Decision {
    fn from(placement: Placement) -> Self {
        Self { placement, is_vague: false, refusals: Vec::new() }
    }
}
