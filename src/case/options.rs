//! The settings that cases are loaded with.

use std::path::PathBuf;
use std::sync::Arc;

use super::FixtureLog;
use crate::limits::Limits;
use crate::tensor::npy;

#[derive(Clone, Debug, Default)]
pub(crate) struct LoadOptions {
    /// Overrides the fixtures directory.
    pub(crate) fixtures: Option<PathBuf>,
    pub(crate) limits: Limits,
    /// Reads every fixture. Replace it once the files may have changed.
    pub(crate) arrays: Arc<npy::Reader>,
    /// Is told of every fixture and model that a case reads.
    pub(crate) log: Option<Arc<FixtureLog>>,
    /// Expected fixtures are about to be written, so they are neither read nor logged.
    pub(crate) recording: bool,
}
