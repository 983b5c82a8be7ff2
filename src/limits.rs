//! What one run may spend.

mod host;

use std::cell::Cell;
use std::time::{Duration, Instant};

pub(crate) use host::address_space;

use crate::error::{Error, Result};
use crate::panic::when_the_guard_ends;
use crate::tensor::{TensorType, memory, work};
use crate::yaml::DEFAULT_MAX_FILE_BYTES;

/// The most bytes that one tensor may hold, unless the user raises it.
const DEFAULT_MAX_TENSOR_BYTES: usize = 1536 << 20;

/// A case holds several copies of a tensor, so a larger share could never run.
const COPIES_OF_A_TENSOR: usize = 8;

/// How long one case may take, unless the user says otherwise.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);

/// The most cases that one case's `each` and `matrix` may make.
pub(crate) const MAX_EXPANSION: usize = 100_000;

/// The most YAML values in all the cases of one file, once they are expanded.
pub(crate) const MAX_EXPANDED_VALUES: usize = 30_000_000;

thread_local! {
    static CASE_DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// That of the case on this thread, for inference, which is handed no limits.
pub(crate) fn case_deadline() -> Option<Instant> {
    CASE_DEADLINE.get()
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Checked between nodes, while a plan is made and proved, and within kernels.
    pub(crate) deadline: Option<Instant>,
    pub(crate) max_tensor_bytes: usize,
    /// All that one case holds at once. `None` follows what the process may use.
    pub(crate) max_case_bytes: Option<usize>,
    /// Of a case file or a baseline.
    pub(crate) max_file_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        let (max_tensor_bytes, max_file_bytes) = (DEFAULT_MAX_TENSOR_BYTES, DEFAULT_MAX_FILE_BYTES);
        Self { deadline: None, max_tensor_bytes, max_case_bytes: None, max_file_bytes }
    }
}

impl Limits {
    /// The defaults, lowered to what this process may allocate.
    pub(crate) fn affordable() -> Self {
        let max_tensor_bytes = DEFAULT_MAX_TENSOR_BYTES.min(address_space() / COPIES_OF_A_TENSOR);
        Self { max_tensor_bytes, ..Self::default() }
    }

    /// The same limits, for work that starts now and may take `time`. See [`Self::begin_case`].
    pub(crate) fn starting_now(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }.begin_case()
    }

    /// Holds this thread to these limits until the outermost `catch_panic` ends, if it is in one.
    /// Returns them with the deadline put off by any time that the case has waited for memory.
    pub(crate) fn begin_case(self) -> Self {
        let deadline = self.deadline.and_then(|it| it.checked_add(memory::waited()));
        let end_case = || {
            CASE_DEADLINE.set(None);
            memory::close_account();
        };
        if when_the_guard_ends(end_case) {
            CASE_DEADLINE.set(deadline);
            // The other cases share an eighth, and the last eighth is for what is not counted.
            let affordable = || host::usable_memory() / 4 * 3;
            memory::open_account(self.max_case_bytes.unwrap_or_else(affordable));
        }
        Self { deadline, ..self }
    }

    /// Runs `kernels`, and stops them with an error soon after the deadline.
    pub(crate) fn timing<T>(&self, kernels: impl FnOnce() -> Result<T>) -> Result<T> {
        work::until(self.deadline, kernels)
    }

    pub(crate) fn check_deadline(&self) -> Result<()> {
        work::check(self.deadline)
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
