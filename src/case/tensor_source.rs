//! A tensor that is described at load time and made when its case runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Destination;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::onnx;
use crate::tensor::{DType, Tensor, TensorType, Wide, encode_below, npy, unit_draw};

#[derive(Clone, Debug)]
pub(crate) struct TensorSource {
    pub(crate) ty: TensorType,
    pub(super) values: Values,
}

#[derive(Clone, Debug)]
pub(super) enum Values {
    /// Written out in the file and so no larger than it, or else small.
    Literal(Tensor),
    /// One bit pattern.
    Fill(u64),
    Random(Random),
    Fixture(Arc<Fixture>),
    /// A `.pb` file of an ONNX test.
    Proto(Arc<Path>),
    /// An expected fixture of a case that was loaded for recording. Its type is not known yet.
    Unrecorded(Arc<Destination>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fixture {
    pub(super) path: PathBuf,
    /// The array's name in an `.npz`.
    pub(super) key: Option<String>,
    /// The dtype that the case gives beside the path.
    pub(super) dtype: Option<DType>,
}

/// Uniform in `low..high`. Stored cases rely on the exact values, so they never change.
#[derive(Clone, Copy, Debug)]
pub(super) struct Random {
    pub(super) seed: u64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl TensorSource {
    /// Fails only if a fixture's contents are broken or have changed since loading.
    pub(crate) fn load(&self) -> Result<Tensor> {
        let TensorType { dtype, shape } = self.ty.clone();
        let bytes = self.ty.len() * dtype.storage_bytes();
        match &self.values {
            Values::Literal(tensor) => Ok(tensor.clone()),
            Values::Fill(bits) => Ok(Tensor::from_bits(dtype, shape, |_| *bits)),
            Values::Random(random) => {
                Ok(Tensor::from_bits(dtype, shape, |i| random.bits(dtype, i)))
            }
            Values::Fixture(fixture) => {
                self.unchanged(&fixture.path, npy::read(fixture.source(), bytes)?)
            }
            Values::Unrecorded(_) => Err(Error::internal("a case that is being recorded was run")),
            Values::Proto(path) => {
                let limits = Limits { max_tensor_bytes: bytes, ..Limits::default() };
                self.unchanged(path, onnx::read_tensor(path, limits)?)
            }
        }
    }

    #[cfg(test)]
    pub(crate) fn is_fixture(&self) -> bool {
        matches!(self.values, Values::Fixture(_))
    }

    /// Where the values are to go, in a case that was loaded for recording.
    pub(crate) fn destination(&self) -> Option<&Destination> {
        match &self.values {
            Values::Unrecorded(destination) => Some(destination),
            _ => None,
        }
    }

    fn unchanged(&self, path: &Path, tensor: Tensor) -> Result<Tensor> {
        if tensor.ty() != &self.ty {
            let (path, was, is) = (path.display(), &self.ty, tensor.ty());
            return Err(Error::invalid(format!("{path} changed from {was} to {is}")));
        }
        Ok(tensor)
    }
}

impl Fixture {
    pub(super) fn source(&self) -> npy::Source<'_> {
        npy::Source { path: &self.path, key: self.key.as_deref(), dtype: self.dtype }
    }
}

impl Random {
    fn bits(&self, dtype: DType, index: usize) -> u64 {
        let value = self.low + (self.high - self.low) * unit_draw(self.seed, index);
        if !dtype.is_float() {
            return (value.floor() as i128).min(self.high.ceil() as i128 - 1).encode(dtype);
        }
        encode_below(value, self.high, dtype)
    }
}
