//! Tensors of strings. An element is a handle into one table of the process, in which equal strings
//! have equal handles and the empty one has 0. So every op that only moves or compares elements, and
//! the device, take strings as they take integers.

use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use foldhash::HashMap;

use super::{DType, Tensor, TensorType, shape, work};
use crate::error::{Error, Result};
use crate::panic::catch_stop;

/// Nothing leaves the table, so a loop that makes ever new strings must meet a limit.
const MAX_BYTES: usize = 512 << 20;
/// About what the table spends on a string, beyond its text.
const BYTES_PER_STRING: usize = 80;

struct Table {
    texts: Vec<Arc<str>>,
    handles: HashMap<Arc<str>, u64>,
    bytes: usize,
}

static TABLE: LazyLock<RwLock<Table>> = LazyLock::new(|| {
    RwLock::new(Table {
        texts: vec!["".into()],
        handles: [("".into(), 0)].into_iter().collect(),
        bytes: 0,
    })
});

pub(crate) fn handle(text: &str) -> Result<u64> {
    work::spend(text.len());
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    if let Some(&handle) = table.handles.get(text) {
        return Ok(handle);
    }
    let (bytes, handle) = (table.bytes + text.len() + BYTES_PER_STRING, table.texts.len() as u64);
    if bytes > MAX_BYTES {
        return Err(Error::limit(format!(
            "the distinct strings of this run are over the limit of {} MiB",
            MAX_BYTES >> 20
        )));
    }
    let text = Arc::<str>::from(text);
    table.bytes = bytes;
    table.texts.push(text.clone());
    table.handles.insert(text, handle);
    Ok(handle)
}

/// A number that is no handle reads as U+FFFD.
pub(crate) fn text(handle: u64) -> Arc<str> {
    let table = TABLE.read().unwrap_or_else(PoisonError::into_inner);
    table.texts.get(handle as usize).cloned().unwrap_or_else(|| "\u{fffd}".into())
}

impl Tensor {
    /// Makes a tensor of strings, in row-major order. Its bytes mean nothing outside this process.
    ///
    /// ```
    /// use tensorcase::Tensor;
    ///
    /// assert_eq!(Tensor::from_strings([2], &["a", ""])?.to_strings()?, ["a", ""]);
    /// # Ok::<(), tensorcase::Error>(())
    /// ```
    pub fn from_strings(shape: impl Into<Vec<usize>>, strings: &[impl AsRef<str>]) -> Result<Self> {
        let ty = TensorType::new(DType::String, shape);
        if shape::checked_count(&ty.shape) != Some(strings.len()) {
            return Err(Error::invalid(format!("{} elements do not fill {ty}", strings.len())));
        }
        catch_stop(|| Self::try_from_bits(ty.dtype, ty.shape, |i| handle(strings[i].as_ref())))
    }

    /// The elements of a tensor of strings, in row-major order.
    pub fn to_strings(&self) -> Result<Vec<String>> {
        if self.dtype() != DType::String {
            return Err(Error::invalid(format!("cannot read {} as strings", self.ty())));
        }
        Ok((0..self.len()).map(|i| self.text(i).to_string()).collect())
    }

    /// One element of a tensor of strings.
    pub(crate) fn text(&self, i: usize) -> Arc<str> {
        text(self.bits(i))
    }
}
