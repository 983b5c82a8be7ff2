//! A tensor: a dtype, a shape and immutable row-major bytes.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use super::writer::Writer;
use super::{Bytes, Claim, DType, Element, Wide, shape, work};
use crate::error::{Error, Result};
use crate::panic::catch_stop;

/// A dtype and a shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TensorType {
    pub(crate) dtype: DType,
    pub(crate) shape: Vec<usize>,
}

impl TensorType {
    pub(crate) fn new(dtype: DType, shape: impl Into<Vec<usize>>) -> Self {
        Self { dtype, shape: shape.into() }
    }

    pub(crate) fn rank(&self) -> usize {
        self.shape.len()
    }

    pub(crate) fn len(&self) -> usize {
        shape::count(&self.shape)
    }

    /// `None` if the shape is too large to address, even with its zero extents left out.
    pub(crate) fn checked_bytes(&self) -> Option<usize> {
        Some(shape::checked_count(&self.shape)? * self.dtype.storage_bytes())
    }
}

impl fmt::Display for TensorType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dtype.is_container() {
            true => self.dtype.fmt(f),
            false => write!(f, "{}{:?}", self.dtype, self.shape),
        }
    }
}

/// An n-dimensional array of one [`DType`]. Clones share their elements.
///
/// `==` compares bit patterns, so NaN equals the same NaN and the two zeros differ.
///
/// ```
/// use tensorcase::{DType, Tensor};
///
/// let tensor = Tensor::new([2, 2], &[1.0f32, 2.0, 3.0, 4.0])?;
/// assert_eq!((tensor.dtype(), tensor.shape()), (DType::F32, &[2, 2][..]));
/// assert_eq!(tensor.to_vec::<f32>()?[3], 4.0);
/// # Ok::<(), tensorcase::Error>(())
/// ```
#[derive(Clone)]
pub struct Tensor {
    ty: TensorType,
    data: Arc<Bytes>,
}

impl Tensor {
    /// Makes a tensor from its elements in row-major order. Their count must fit the shape.
    pub fn new<T: Element>(shape: impl Into<Vec<usize>>, elements: &[T]) -> Result<Self> {
        let ty = TensorType::new(T::DTYPE, shape);
        if shape::checked_count(&ty.shape) != Some(elements.len()) {
            return Err(Error::invalid(format!("{} elements do not fill {ty}", elements.len())));
        }
        catch_stop(|| Ok(Self::from_bits(ty.dtype, ty.shape, |i| elements[i].into_raw())))
    }

    /// Makes a tensor from little-endian, row-major bytes. A bool is a byte that is 0 or 1, and an
    /// element of under eight bits has the low bits of a byte of its own.
    pub fn from_bytes(dtype: DType, shape: impl Into<Vec<usize>>, bytes: &[u8]) -> Result<Self> {
        catch_stop(|| Self::from_storage(TensorType::new(dtype, shape), Bytes::copy_of(bytes)))
    }

    /// The type of the elements.
    #[inline]
    pub fn dtype(&self) -> DType {
        self.ty.dtype
    }

    /// The extent of each axis; empty for a scalar.
    #[inline]
    pub fn shape(&self) -> &[usize] {
        &self.ty.shape
    }

    /// The elements as little-endian, row-major bytes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.data
    }

    /// The elements in row-major order. `T` must be the tensor's own dtype.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        if T::DTYPE != self.dtype() {
            return Err(Error::invalid(format!("cannot read {} as {}", self.ty, T::DTYPE)));
        }
        Ok((0..self.len()).map(|i| T::from_raw(self.bits(i))).collect())
    }

    pub(crate) fn from_storage(ty: TensorType, data: Bytes) -> Result<Self> {
        if ty.checked_bytes() != Some(data.len()) {
            return Err(Error::invalid(format!("{} bytes do not fill {ty}", data.len())));
        }
        if ty.dtype == DType::Bool
            && let Some(byte) = data.iter().find(|&&byte| byte > 1)
        {
            return Err(Error::invalid(format!("a bool must be 0 or 1, not {byte}")));
        } else if ty.dtype.is_packed()
            && let Some(byte) = data.iter().find(|&&byte| u64::from(byte) > ty.dtype.bit_mask())
        {
            return Err(Error::invalid(format!(
                "the byte {byte:#x} has more bits than {}; each holds one element",
                ty.dtype
            )));
        }
        Ok(Self { ty, data: Arc::new(data) })
    }

    pub(crate) fn zeros(dtype: DType, shape: impl Into<Vec<usize>>) -> Self {
        let ty = TensorType::new(dtype, shape);
        Self { data: Arc::new(Bytes::zeroed(ty.len() * dtype.storage_bytes())), ty }
    }

    pub(crate) fn scalar<W: Wide>(dtype: DType, value: W) -> Self {
        Self::from_fn(dtype, [], |_| value)
    }

    /// Calls `bits` once per element, in row-major order, for its bit pattern.
    pub(crate) fn try_from_bits<E>(
        dtype: DType,
        shape: impl Into<Vec<usize>>,
        mut bits: impl FnMut(usize) -> Result<u64, E>,
    ) -> Result<Self, E> {
        let ty = TensorType::new(dtype, shape);
        let (len, width) = (ty.len(), dtype.storage_bytes());
        let mut data = Bytes::zeroed(len * width);
        let mut writer = Writer { dtype, bytes: &mut data };
        for first in (0..len).step_by(work::STEPS_PER_LOOK) {
            let batch = first..len.min(first + work::STEPS_PER_LOOK);
            work::spend(batch.len());
            for i in batch {
                writer.set_bits(i, bits(i)?);
            }
        }
        Ok(Self { ty, data: Arc::new(data) })
    }

    pub(crate) fn from_bits(
        dtype: DType,
        shape: impl Into<Vec<usize>>,
        mut bits: impl FnMut(usize) -> u64,
    ) -> Self {
        let Ok(tensor) = Self::try_from_bits::<Infallible>(dtype, shape, |i| Ok(bits(i)));
        tensor
    }

    /// Calls `value` once per element, in row-major order, and rounds each result once.
    pub(crate) fn from_fn<W: Wide>(
        dtype: DType,
        shape: impl Into<Vec<usize>>,
        mut value: impl FnMut(usize) -> W,
    ) -> Self {
        Self::from_batches(TensorType::new(dtype, shape), &mut |first, batch: &mut [W]| {
            batch.iter_mut().zip(first..).for_each(|(slot, i)| *slot = value(i));
        })
    }

    /// `fill` is given a position, and room for the elements from there on. Rounding them a batch
    /// at a time keeps it out of every op's own loop, which is quicker to compile and to run.
    pub(crate) fn from_batches<W: Wide>(
        ty: TensorType,
        fill: &mut dyn FnMut(usize, &mut [W]),
    ) -> Self {
        const BATCH: usize = 64;
        let (dtype, width) = (ty.dtype, ty.dtype.storage_bytes());
        let (mut data, mut batch) = (Bytes::zeroed(ty.len() * width), [W::ZERO; BATCH]);
        for (index, bytes) in data.chunks_mut(BATCH * width).enumerate() {
            let batch = &mut batch[..bytes.len() >> width.trailing_zeros()];
            work::spend(BATCH);
            fill(index * BATCH, batch);
            Writer { dtype, bytes }.set_run(0, batch);
        }
        Self { ty, data: Arc::new(data) }
    }

    /// The storage, unless a clone shares it.
    pub(crate) fn into_storage(self) -> Option<Bytes> {
        Arc::into_inner(self.data)
    }

    pub(crate) fn ty(&self) -> &TensorType {
        &self.ty
    }

    pub(crate) fn rank(&self) -> usize {
        self.ty.rank()
    }

    pub(crate) fn len(&self) -> usize {
        self.data.len() >> self.dtype().storage_bytes().trailing_zeros()
    }

    /// The bit pattern of the element at a row-major position.
    #[inline]
    pub(crate) fn bits(&self, i: usize) -> u64 {
        match self.dtype().storage_bytes() {
            1 => self.data[i].into(),
            2 => u16::from_le_bytes(read(&self.data, i)).into(),
            4 => u32::from_le_bytes(read(&self.data, i)).into(),
            _ => u64::from_le_bytes(read(&self.data, i)),
        }
    }

    /// The widened element at a row-major position.
    #[inline]
    pub(crate) fn at<W: Wide>(&self, i: usize) -> W {
        match self.dtype() {
            DType::F32 => W::decode(DType::F32, u32::from_le_bytes(read(&self.data, i)).into()),
            DType::F64 => W::decode(DType::F64, u64::from_le_bytes(read(&self.data, i))),
            _ => self.decoded(i),
        }
    }

    /// Out of line, since there is a call in nearly every op.
    #[inline(never)]
    fn decoded<W: Wide>(&self, i: usize) -> W {
        W::decode(self.dtype(), self.bits(i))
    }

    /// Replaces what `into` holds with the widened elements at `positions`.
    pub(crate) fn widen_into<W: Wide>(
        &self,
        positions: impl Iterator<Item = usize>,
        into: &mut Vec<W>,
    ) {
        into.clear();
        let count = positions.size_hint().0;
        work::spend(count);
        if count > into.capacity() {
            // This shows that there is room. A caller that keeps several such lists claims them.
            drop(Claim::of::<W>(count));
            into.reserve_exact(count);
        }
        if self.dtype() == DType::F32 {
            let words: &[u32] = bytemuck::cast_slice(&self.data);
            into.extend(positions.map(|i| W::decode(DType::F32, words[i].into())));
        } else {
            into.extend(positions.map(|i| self.at::<W>(i)));
        }
    }

    /// Adds to `into` the `count` widened elements from `start` on, which lie `stride` apart.
    pub(crate) fn widen_run<W: Wide>(
        &self,
        start: usize,
        stride: usize,
        count: usize,
        into: &mut Vec<W>,
    ) {
        let widened = |&word: &u32| W::decode(DType::F32, word.into());
        let words = || bytemuck::cast_slice::<u8, u32>(&self.data);
        match (self.dtype(), stride) {
            (DType::F32, 1) => into.extend(words()[start..][..count].iter().map(widened)),
            (DType::F32, _) => {
                into.extend((0..count).map(|i| widened(&words()[start + i * stride])))
            }
            _ => into.extend((0..count).map(|i| self.decoded::<W>(start + i * stride))),
        }
    }

    pub(crate) fn widen<W: Wide>(&self) -> Vec<W> {
        let mut all = Vec::new();
        self.widen_into(0..self.len(), &mut all);
        all
    }

    /// The same elements under another shape of the same element count.
    pub(crate) fn reshaped(&self, shape: impl Into<Vec<usize>>) -> Self {
        let ty = TensorType::new(self.dtype(), shape);
        assert_eq!(ty.len(), self.len(), "{} cannot become {ty}", self.ty);
        Self { ty, data: self.data.clone() }
    }

    /// A tensor of `shape` whose elements are this one's at `positions`.
    pub(crate) fn pick(
        &self,
        shape: impl Into<Vec<usize>>,
        positions: impl IntoIterator<Item = usize>,
    ) -> Self {
        let mut positions = positions.into_iter();
        Self::from_bits(self.dtype(), shape, |_| {
            self.bits(positions.next().expect("one position per element"))
        })
    }

    /// First copies the bytes, if they are shared.
    pub(crate) fn writer(&mut self) -> Writer<'_> {
        work::spend(1);
        Writer { dtype: self.ty.dtype, bytes: Arc::<Bytes>::make_mut(&mut self.data) }
    }

    /// Overwrites one element. A loop does better to keep a [`Tensor::writer`].
    pub(crate) fn set_bits(&mut self, i: usize, bits: u64) {
        self.writer().set_bits(i, bits);
    }

    /// One element, in the fewest digits that read back as the same value.
    pub(crate) fn element_text(&self, i: usize) -> String {
        let dtype = self.dtype();
        match dtype {
            DType::Bool => (self.bits(i) != 0).to_string(),
            DType::String => format!("{:?}", self.text(i)),
            // So few values are each worth giving exactly.
            _ if dtype == DType::F64 || dtype.is_minifloat() => format!("{:?}", self.at::<f64>(i)),
            _ if dtype.is_float() => {
                let value: f64 = self.at(i);
                let shortest = (0..9)
                    .filter_map(|digits| format!("{value:.digits$e}").parse::<f64>().ok())
                    // Whole numbers print in full: 65504, not 65500.
                    .filter(|short| value.abs() >= 1e7 || short.trunc() == value.trunc())
                    .find(|short| short.encode(dtype) == self.bits(i));
                format!("{:?}", shortest.unwrap_or(value))
            }
            _ => self.at::<i128>(i).to_string(),
        }
    }
}

#[inline]
fn read<const N: usize>(bytes: &[u8], i: usize) -> [u8; N] {
    bytes.as_chunks().0[i]
}

impl PartialEq for Tensor {
    fn eq(&self, other: &Self) -> bool {
        self.ty == other.ty
            && (Arc::ptr_eq(&self.data, &other.data) || self.as_bytes() == other.as_bytes())
    }
}

impl fmt::Debug for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 16;
        if let Ok(items) = self.to_items() {
            let rest = if items.len() > SHOWN { " ..." } else { "" };
            return write!(f, "{} {:?}{rest}", self.ty, &items[..items.len().min(SHOWN)]);
        }
        let shown: Vec<_> = (0..self.len().min(SHOWN)).map(|i| self.element_text(i)).collect();
        let rest = if self.len() > SHOWN { ", ..." } else { "" };
        write!(f, "{} {{{}{rest}}}", self.ty, shown.join(", "))
    }
}
