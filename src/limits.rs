//! What one run may spend.

use std::time::{Duration, Instant};

use crate::error::{Error, ErrorKind, Result};
use crate::tensor::TensorType;
use crate::yaml::DEFAULT_MAX_FILE_BYTES;

/// The most bytes that one tensor may hold, unless the user raises it.
const DEFAULT_MAX_TENSOR_BYTES: usize = 1536 << 20;

/// The cap that `ulimit -v` puts on this process, in bytes.
pub(crate) fn address_space() -> usize {
    #[cfg(unix)]
    if let Some(cap) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return cap.try_into().unwrap_or(usize::MAX);
    }
    usize::MAX
}

/// A case holds several copies of a tensor, and a failed allocation would end the whole run.
const COPIES_OF_A_TENSOR: usize = 8;

/// How long one case may take, unless the user says otherwise.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);

/// The most cases that one case's `each` and `matrix` may make.
pub(crate) const MAX_EXPANSION: usize = 100_000;

/// The most YAML values in all the cases of one file, once they are expanded.
pub(crate) const MAX_EXPANDED_VALUES: usize = 30_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Checked between nodes, between the trips of a loop, and while a plan is made and proved.
    pub(crate) deadline: Option<Instant>,
    pub(crate) max_tensor_bytes: usize,
    /// Of a case file or a baseline.
    pub(crate) max_file_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        let (max_tensor_bytes, max_file_bytes) = (DEFAULT_MAX_TENSOR_BYTES, DEFAULT_MAX_FILE_BYTES);
        Self { deadline: None, max_tensor_bytes, max_file_bytes }
    }
}

impl Limits {
    /// The defaults, lowered to what this process may allocate.
    pub(crate) fn affordable() -> Self {
        let max_tensor_bytes = DEFAULT_MAX_TENSOR_BYTES.min(address_space() / COPIES_OF_A_TENSOR);
        Self { max_tensor_bytes, ..Self::default() }
    }

    /// The same limits, for work that starts now and may take `time`.
    pub(crate) fn starting_now(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    pub(crate) fn check_deadline(&self) -> Result<()> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => {
                Err(Error::new(ErrorKind::Timeout, "the run passed its time limit"))
            }
            _ => Ok(()),
        }
    }

    /// Call before giving a tensor of this type any storage.
    pub(crate) fn check_size(&self, ty: &TensorType) -> Result<()> {
        match ty.checked_bytes() {
            Some(bytes) if bytes <= self.max_tensor_bytes => Ok(()),
            _ => Err(Error::limit(format!(
                "{ty} is over the limit of {} bytes for one tensor (--max-tensor-bytes)",
                self.max_tensor_bytes
            ))),
        }
    }
}
