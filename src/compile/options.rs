//! What a user can choose about a compilation.

use std::collections::BTreeMap;

use crate::limits::Limits;
use crate::plan::DeviceSpec;

/// An optimisation. None of them changes a bit of any result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pass {
    /// Computes at compile time what every correct kernel would compute alike.
    Fold,
    /// Removes ops that return their operand unchanged.
    Simplify,
    /// Merges nodes that compute the same thing.
    Cse,
    /// Removes nodes that feed no output.
    Dce,
    /// Writes results over operands, and turns copies into views. It always runs last.
    Inplace,
}

impl Pass {
    /// The full pipeline, in order.
    pub(crate) const ALL: [Pass; 5] =
        [Pass::Fold, Pass::Simplify, Pass::Cse, Pass::Dce, Pass::Inplace];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Pass::Fold => "fold",
            Pass::Simplify => "simplify",
            Pass::Cse => "cse",
            Pass::Dce => "dce",
            Pass::Inplace => "inplace",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|pass| pass.name() == name)
    }
}

/// The device, passes and tile mapping to compile for. The default is every pass, on the default
/// device.
///
/// ```
/// use tensorcase::{CompileOptions, DeviceSpec, Pass};
///
/// let options = CompileOptions::default()
///     .device(DeviceSpec::new(2, 64 << 10)?)
///     .passes(&[Pass::Dce, Pass::Inplace])
///     .map_to_tile("y", 1);
/// # Ok::<(), tensorcase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CompileOptions {
    pub(crate) device: DeviceSpec,
    pub(crate) passes: Vec<Pass>,
    /// The tile of each named value; the rest are spread.
    pub(crate) mapping: BTreeMap<String, usize>,
    /// Lets tiles overflow. Work is still cut up as for the real device, so results do not change.
    pub(crate) unlimited_memory: bool,
    /// Stops lowering and the checker, which can take minutes over large tensors.
    pub(crate) limits: Limits,
    /// Prints the graph after each pass, for `explain`.
    pub(crate) keep_history: bool,
    /// Damages the graph after a pass, to test that the damage is caught and blamed on it.
    #[cfg(test)]
    pub(crate) sabotage: Option<(Pass, Damage)>,
}

#[cfg(test)]
type Damage = fn(&mut crate::ir::Block);

impl Default for CompileOptions {
    fn default() -> Self {
        Self {
            device: DeviceSpec::default(),
            passes: Pass::ALL.to_vec(),
            mapping: BTreeMap::new(),
            unlimited_memory: false,
            limits: Limits::affordable(),
            keep_history: false,
            #[cfg(test)]
            sabotage: None,
        }
    }
}

impl CompileOptions {
    /// Compiles for this device.
    #[must_use]
    pub fn device(self, device: DeviceSpec) -> Self {
        Self { device, ..self }
    }

    /// Runs these passes in place of the full pipeline.
    #[must_use]
    pub fn passes(self, passes: &[Pass]) -> Self {
        Self { passes: passes.to_vec(), ..self }
    }

    /// Puts a value on one tile instead of spreading it.
    #[must_use]
    pub fn map_to_tile(mut self, value: &str, tile: usize) -> Self {
        self.mapping.insert(value.to_owned(), tile);
        self
    }

    pub(super) fn tile_of(&self, value: &str) -> Option<usize> {
        self.mapping.get(value).copied()
    }

    /// The same device and mapping, with no passes and no limit on tile memory.
    pub(crate) fn unoptimised(&self) -> Self {
        Self { passes: Vec::new(), unlimited_memory: true, ..self.clone() }
    }
}
