//! ONNX's tensors as ours. Nothing is allocated until the data is known to fill the shape.

use std::path::Path;

use super::census::Kind;
use super::decode::{self, within};
use super::external::{Extent, ExternalData};
use super::proto::{ContainerProto, TensorProto};
use super::types;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::tensor::{Bytes, DType, Tensor, TensorType, strings};

/// `TensorProto.DataLocation.EXTERNAL`.
const EXTERNAL: i32 = 1;

/// Tensors of up to this size are kept when their file is first read, to save reading it again.
pub(super) const SMALL_BYTES: usize = 16 << 10;

/// Reads the tensors of one file.
pub(super) struct TensorReader {
    limits: Limits,
    external: ExternalData,
}

enum Data<'a> {
    Raw(&'a [u8]),
    Typed,
    External(Extent),
}

impl TensorReader {
    pub(super) fn new(file: &Path, limits: Limits) -> Self {
        Self { limits, external: ExternalData::beside(file) }
    }

    /// Checks that the data is all there, without copying it.
    pub(super) fn check(&mut self, proto: &TensorProto) -> Result<TensorType> {
        self.locate(proto).map(|(ty, _)| ty)
    }

    pub(super) fn read(&mut self, proto: &TensorProto) -> Result<Tensor> {
        match self.locate(proto)? {
            (ty, Data::Raw(bytes)) => Tensor::from_packed(ty, Bytes::copy_of(bytes)),
            (ty, Data::Typed) => {
                Tensor::try_from_bits(ty.dtype, ty.shape, |i| typed_bits(proto, ty.dtype, i))
            }
            (_, Data::External(extent)) => self.external.read(extent),
        }
    }

    fn locate<'a>(&mut self, proto: &'a TensorProto) -> Result<(TensorType, Data<'a>)> {
        let dtype = types::dtype(proto.data_type)?;
        types::check_rank(proto.dims.len())?;
        let shape: Result<Vec<_>, _> = proto.dims.iter().map(|&dim| dim.try_into()).collect();
        let Ok(shape) = shape else {
            return Err(Error::invalid(format!("{:?} has a negative dimension", proto.dims)));
        };
        let ty = TensorType::new(dtype, shape);
        self.limits.check_size(&ty)?;
        let fills = |given: usize, needed: usize, unit: &str| match given == needed {
            true => Ok(()),
            false => Err(Error::invalid(format!("{ty} needs {needed} {unit}, but has {given}"))),
        };
        let data = if proto.segment.is_some() {
            return Err(Error::unsupported("tensors in segments are not implemented"));
        } else if dtype == DType::String {
            fills(proto.string_data.len(), ty.len(), "strings")?;
            Data::Typed
        } else if proto.data_location == EXTERNAL {
            Data::External(self.external.locate(&proto.external_data, &ty)?)
        } else if let Some(bytes) = proto.raw_data.as_ref().filter(|bytes| !bytes.is_empty()) {
            fills(bytes.len(), ty.packed_bytes(), "bytes")?;
            Data::Raw(bytes)
        } else {
            fills(typed_len(proto, dtype), ty.len().div_ceil(per_entry(dtype)), "elements")?;
            Data::Typed
        };
        Ok((ty, data))
    }
}

/// How many elements share an entry of `int32_data`.
fn per_entry(dtype: DType) -> usize {
    if dtype.is_packed() { 8 / dtype.bits() as usize } else { 1 }
}

fn typed_len(proto: &TensorProto, dtype: DType) -> usize {
    match dtype {
        DType::F32 => proto.float_data.len(),
        DType::F64 => proto.double_data.len(),
        DType::I64 => proto.int64_data.len(),
        DType::U32 | DType::U64 => proto.uint64_data.len(),
        _ => proto.int32_data.len(),
    }
}

fn typed_bits(proto: &TensorProto, dtype: DType, i: usize) -> Result<u64> {
    let (entry, place) = (i / per_entry(dtype), i % per_entry(dtype));
    let value: i128 = match dtype {
        DType::F32 => return Ok(proto.float_data[i].to_bits().into()),
        DType::F64 => return Ok(proto.double_data[i].to_bits()),
        DType::String => {
            let text = str::from_utf8(&proto.string_data[i]);
            return strings::handle(
                text.map_err(|_| Error::unsupported("a string that is not UTF-8 cannot be held"))?,
            );
        }
        DType::I64 => proto.int64_data[i].into(),
        DType::U32 | DType::U64 => proto.uint64_data[i].into(),
        _ => proto.int32_data[entry].into(),
    };
    let range = match dtype {
        // A byte of packed elements, which writers give with either sign.
        _ if per_entry(dtype) > 1 => -128..=255,
        // The narrow floats are stored as their bit patterns.
        _ if dtype.is_float() => 0..=dtype.bit_mask().into(),
        _ => dtype.integer_range(),
    };
    match range.contains(&value) {
        true => Ok((value >> (place as u32 * dtype.bits())) as u64 & dtype.bit_mask()),
        false => Err(Error::invalid(format!("{value} is out of range for {dtype}"))),
    }
}

/// The name and value in the `.pb` file of a sequence or an optional, which does not say which it is.
pub(crate) fn read_container(
    path: &Path,
    dtype: DType,
    limits: Limits,
) -> Result<(String, Tensor)> {
    fn read(proto: &ContainerProto, dtype: DType, reader: &mut TensorReader) -> Result<Tensor> {
        let others = [&proto.sparse_tensors, &proto.maps, &proto.optionals, &proto.raw_data];
        // An empty one may leave its kind undefined.
        if !matches!(proto.elem_type, 0 | 1 | 3) || others.iter().any(|it| !it.is_empty()) {
            return Err(Error::invalid(format!("it holds what {dtype} cannot")));
        }
        let mut items =
            proto.tensors.iter().map(|it| reader.read(it)).collect::<Result<Vec<_>>>()?;
        for sequence in &proto.sequences {
            let of_sequence = dtype.item().filter(|it| it.is_container());
            let unexpected = || Error::invalid(format!("{dtype} cannot hold a sequence"));
            items.push(read(sequence, of_sequence.ok_or_else(unexpected)?, reader)?);
        }
        Tensor::from_items(dtype, &items)
    }
    let named = |proto: ContainerProto| {
        let value = read(&proto, dtype, &mut TensorReader::new(path, limits))?;
        limits.check_size(value.ty()).map(|()| (proto.name, value))
    };
    decode::read(path, Kind::Container).and_then(named).map_err(|it| within(path.display(), it))
}

/// The name and type of the tensor in a `.pb` file, and the tensor if it is small. The name may be
/// empty.
pub(crate) fn peek_tensor(
    path: &Path,
    limits: Limits,
) -> Result<(String, TensorType, Option<Tensor>)> {
    from_file(path, limits, |reader, proto| {
        let ty = reader.check(proto)?;
        let small =
            (ty.len() * ty.dtype.storage_bytes() <= SMALL_BYTES).then(|| reader.read(proto));
        Ok((proto.name.clone(), ty, small.transpose()?))
    })
}

/// The tensor in a `.pb` file.
pub(crate) fn read_tensor(path: &Path, limits: Limits) -> Result<Tensor> {
    from_file(path, limits, TensorReader::read)
}

fn from_file<T>(
    path: &Path,
    limits: Limits,
    take: impl FnOnce(&mut TensorReader, &TensorProto) -> Result<T>,
) -> Result<T> {
    decode::read(path, Kind::Tensor)
        .and_then(|proto| take(&mut TensorReader::new(path, limits), &proto))
        .map_err(|error| within(path.display(), error))
}
