//! A tensor that is described at load time and made when its case runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::onnx;
use crate::tensor::safetensors::Safetensors;
use crate::tensor::{DType, Tensor, TensorType, Wide, encode_below, npy, unit_draw};

#[derive(Clone, Debug)]
pub(crate) struct TensorSource {
    pub(crate) ty: TensorType,
    pub(in crate::case) values: Values,
}

#[derive(Clone, Debug)]
pub(in crate::case) enum Values {
    /// Written out in the file and so no larger than it, or else small.
    Literal(Tensor),
    /// One bit pattern.
    Fill(u64),
    Random(Random),
    Fixture(Arc<Fixture>, Arc<npy::Reader>),
    /// A file, and the tensor's key in it.
    Safetensors(Arc<Safetensors>, Arc<str>),
    /// One position along another tensor's first axis.
    Row(Arc<TensorSource>, usize),
    /// The bit patterns that a tensor of integers holds.
    BitsOf(Arc<TensorSource>),
    /// A `.pb` file of an ONNX test.
    Proto(Arc<Path>),
    /// An expected fixture of a case that was loaded for recording. Its type is not known yet.
    Unrecorded(Arc<Destination>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::case) struct Fixture {
    pub(in crate::case) path: PathBuf,
    /// The array's name in an `.npz`.
    pub(in crate::case) key: Option<String>,
    /// The dtype that the case gives beside the path.
    pub(in crate::case) dtype: Option<DType>,
}

/// Where an expected tensor is kept, and what the case writes beside the path.
#[derive(Debug)]
pub(crate) struct Destination {
    pub(crate) path: PathBuf,
    pub(crate) key: Option<String>,
    pub(crate) dtype: Option<DType>,
    pub(crate) shape: Option<Vec<usize>>,
}

impl Destination {
    pub(crate) fn source(&self) -> npy::Source<'_> {
        npy::Source { path: &self.path, key: self.key.as_deref(), dtype: self.dtype }
    }

    /// Whether the file or the key is absent, rather than present and broken.
    pub(crate) fn is_missing(&self) -> bool {
        let lacks = |key: &str| {
            let is_it = |other: &String| other == key || other == npy::plain_key(key);
            npy::keys(&self.path).is_ok_and(|keys| !keys.iter().any(is_it))
        };
        matches!(self.path.try_exists(), Ok(false)) || self.key.as_deref().is_some_and(lacks)
    }
}

/// Uniform in `low..high`. Stored cases rely on the exact values, so they never change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::case) struct Random {
    pub(in crate::case) seed: u64,
    pub(in crate::case) low: f64,
    pub(in crate::case) high: f64,
}

/// Makes each of a run's inputs.
pub(crate) fn load_all(sources: &[(String, TensorSource)]) -> Result<BTreeMap<String, Tensor>> {
    sources.iter().map(|(name, source)| Ok((name.clone(), source.load()?))).collect()
}

impl From<Tensor> for TensorSource {
    fn from(tensor: Tensor) -> Self {
        Self { ty: tensor.ty().clone(), values: Values::Literal(tensor) }
    }
}

impl TensorSource {
    pub(crate) fn zeros(ty: TensorType) -> Self {
        Self { ty, values: Values::Fill(0) }
    }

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
            Values::Fixture(fixture, reader) => {
                self.unchanged(&fixture.path, reader.read(fixture.source(), bytes)?)
            }
            Values::Safetensors(file, key) => file.read(key, bytes),
            Values::Row(list, index) => Ok(list.load()?.pick(shape, index * self.ty.len()..)),
            Values::BitsOf(integers) => {
                Tensor::from_bytes(dtype, shape, integers.load()?.as_bytes())
            }
            Values::Unrecorded(_) => Err(Error::internal("a case that is being recorded was run")),
            Values::Proto(path) => {
                let limits = Limits { max_tensor_bytes: bytes, ..Limits::default() };
                self.unchanged(path, onnx::read_tensor(path, limits)?)
            }
        }
    }

    /// Whether the two are described alike, and so have the same values.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.ty == other.ty
            && match (&self.values, &other.values) {
                (Values::Literal(a), Values::Literal(b)) => a == b,
                (Values::Fill(a), Values::Fill(b)) => a == b,
                (Values::Random(a), Values::Random(b)) => a == b,
                (Values::Fixture(a, _), Values::Fixture(b, _)) => a == b,
                (Values::Safetensors(a, i), Values::Safetensors(b, j)) => {
                    a.path() == b.path() && i == j
                }
                (Values::Row(a, i), Values::Row(b, j)) => a.is_same(b) && i == j,
                (Values::BitsOf(a), Values::BitsOf(b)) => a.is_same(b),
                (Values::Proto(a), Values::Proto(b)) => a == b,
                _ => false,
            }
    }

    #[cfg(test)]
    pub(crate) fn is_fixture(&self) -> bool {
        matches!(self.values, Values::Fixture(..))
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
    pub(in crate::case) fn source(&self) -> npy::Source<'_> {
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
