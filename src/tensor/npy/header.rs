//! The header of an `.npy`: a magic string, a version, a length, and a Python dict.
//!
//! npyz parses the dict, but only once it is known to be harmless: npyz allocates any length that
//! a file claims, takes exponential time on nested brackets, and overflows on a large shape.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use npyz::{Endianness, NpyHeader, Order};

use super::read_error;
use crate::error::{Error, Result};
use crate::file;
use crate::tensor::{DType, TensorType};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limits.
const MAX_DICT_BYTES: usize = 10_000;
const MAX_RANK: usize = 64;
const MAX_STRING_CHARS: usize = 1 << 24;

pub(super) struct Header {
    pub(super) ty: TensorType,
    pub(super) data_bytes: usize,
    pub(super) fortran_order: bool,
    pub(super) big_endian: bool,
    /// For strings: how many characters each has room for, and the bytes of a character.
    pub(super) text: Option<(usize, usize)>,
}

impl Header {
    /// Reads the header of a file of `size` bytes, and checks that its data fills the rest.
    pub(super) fn read(
        input: &mut dyn Read,
        size: u64,
        wanted: Option<DType>,
        dicts: &ParsedDicts,
    ) -> Result<Self> {
        let (mut dict, header_bytes) = read_dict(input)?;
        screen(&mut dict)?;
        // ml_dtypes saves float8_e5m2 as a float of one byte, which NumPy itself cannot read back.
        if let Some(at) = dict.windows(5).position(|it| it == b"'<f1'") {
            dict[at + 2] = b'V';
        }
        let parsed = dicts.parse(dict)?;
        let npyz::DType::Plain(descr) = parsed.dtype() else {
            return Err(malformed("its dtype is not a plain one"));
        };
        if parsed.shape().len() > MAX_RANK {
            return Err(Error::limit(format!("its rank is over the limit of {MAX_RANK}")));
        }
        let shape: Vec<_> = parsed.shape().iter().map(|&extent| extent as usize).collect();
        let ty = TensorType::new(dtype(&descr, wanted)?, shape);
        let unit = if descr.type_char().to_str() == "U" { 4 } else { 1 };
        let text = (ty.dtype == DType::String).then_some((descr.size_field() as usize, unit));
        let data_bytes = ty.checked_bytes().and_then(|bytes| match text {
            Some((room, _)) if room > MAX_STRING_CHARS => None,
            Some((room, unit)) => ty.len().checked_mul(room * unit),
            None => Some(bytes),
        });
        let data_bytes = data_bytes.ok_or_else(too_large)?;
        match size.saturating_sub(header_bytes as u64) {
            held if held < data_bytes as u64 => Err(Error::invalid(format!(
                "the file is truncated: {ty} needs {data_bytes} bytes of data, and it has {held}"
            ))),
            held if held > data_bytes as u64 => Err(Error::invalid(format!(
                "the file has {} trailing bytes after its {ty}; was it saved to twice?",
                held - data_bytes as u64
            ))),
            _ => Ok(Self {
                ty,
                data_bytes,
                text,
                fortran_order: parsed.order() == Order::Fortran,
                big_endian: descr.endianness() == Endianness::Big,
            }),
        }
    }
}

/// Parsing a dict takes far longer than reading a small array, and a suite has few different ones.
#[derive(Default)]
pub(super) struct ParsedDicts(Mutex<HashMap<Vec<u8>, NpyHeader>>);

impl ParsedDicts {
    fn parse(&self, dict: Vec<u8>) -> Result<NpyHeader> {
        const MAX_KEPT: usize = 4096;
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(parsed) = kept().get(&dict) {
            return Ok(parsed.clone());
        }
        let parsed = NpyHeader::from_reader(&frame(&dict).map_err(read_error)?[..])
            .map_err(|error| malformed(error.to_string().lines().next().unwrap_or_default()))?;
        let mut kept = kept();
        if kept.len() >= MAX_KEPT {
            kept.clear();
        }
        kept.insert(dict, parsed.clone());
        Ok(parsed)
    }
}

fn malformed(cause: &str) -> Error {
    Error::invalid(format!("the .npy header is malformed: {}", cause.escape_debug()))
}

fn too_large() -> Error {
    Error::limit("its shape or dtype is over the limit of what can be addressed")
}

/// Gives the dict without its padding, and the length of the whole header.
fn read_dict(input: &mut dyn Read) -> Result<(Vec<u8>, usize)> {
    let mut start = Vec::with_capacity(32);
    input.take(8).read_to_end(&mut start).map_err(read_error)?;
    let length_bytes = match start.strip_prefix(MAGIC) {
        Some([1, 0]) => 2,
        Some([2 | 3, 0]) => 4,
        Some([major, minor]) => {
            return Err(Error::invalid(format!("its .npy version, {major}.{minor}, is unknown")));
        }
        Some(_) => return Err(read_error(io::ErrorKind::UnexpectedEof.into())),
        None => {
            input.take(24).read_to_end(&mut start).map_err(read_error)?;
            file::check_present(&start).map_err(Error::invalid)?;
            return Err(Error::invalid(match start[..] {
                [b'P', b'K', ..] => "it is a zip archive, not an .npy file; an .npz needs a key",
                [0x80, ..] => "it is a Python pickle, not an .npy file; write it with numpy.save",
                _ if MAGIC.starts_with(&start) => "the file is truncated",
                _ => "it is not an .npy file",
            }));
        }
    };
    let mut length = [0; 4];
    input.read_exact(&mut length[..length_bytes]).map_err(read_error)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > MAX_DICT_BYTES {
        let message = format!("its header of {length} bytes is over the limit of {MAX_DICT_BYTES}");
        return Err(Error::limit(message));
    }
    let mut dict = vec![0; length];
    input.read_exact(&mut dict).map_err(read_error)?;
    dict.truncate(dict.trim_ascii_end().len());
    Ok((dict, start.len() + length_bytes + length))
}

/// Lets through only a flat dict with one tuple, whose numbers can all be multiplied together.
fn screen(dict: &mut [u8]) -> Result<()> {
    let count = |wanted: &[u8]| dict.iter().filter(|byte| wanted.contains(byte)).count();
    if count(b"[") > 0 {
        return Err(Error::invalid("structured and datetime dtypes are not supported"));
    } else if count(b"-") > 0 {
        return Err(malformed("it has a negative extent"));
    } else if count(b"{(") > 2 {
        return Err(malformed("it has nested brackets"));
    } else if dict.iter().any(|b| !b.is_ascii_alphanumeric() && !b"{}(),:'\" _<>|=".contains(b)) {
        return Err(malformed("it has a character that NumPy never writes"));
    }
    let mut product = 1isize;
    for word in dict.split_mut(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_') {
        // Python 2 wrote long integers as `3L`.
        if let [b'0'..=b'9', .., last @ b'L'] = word {
            *last = b' ';
        }
        if word.first().is_some_and(u8::is_ascii_digit) {
            let digits = String::from_utf8_lossy(word.trim_ascii_end());
            if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(malformed("an extent is not a decimal number"));
            }
            let extent = digits.parse::<isize>().map_err(|_| too_large())?;
            product = product.checked_mul(extent.max(1)).ok_or_else(too_large)?;
        }
    }
    Ok(())
}

fn dtype(descr: &npyz::TypeStr, wanted: Option<DType>) -> Result<DType> {
    if descr.uses_pickled_array() {
        return Err(Error::invalid("it holds pickled Python objects, not numbers or strings"));
    }
    let found = format!("{}{}", descr.type_char().to_str(), descr.size_field());
    match DType::ALL.into_iter().find(|dtype| dtype.numpy_descr()[1..] == found) {
        _ if found.starts_with(['U', 'S']) => Ok(DType::String),
        Some(_)
            if matches!(&*found, "V1" | "u1")
                && wanted.is_some_and(|it| it.numpy_descr() == "|V1") =>
        {
            Ok(wanted.expect("it is some"))
        }
        Some(_) if found == "V1" => Err(Error::invalid(
            "it holds one-byte void data, which is read only where a dtype such as f8e4m3fn or i4 is given",
        )),
        Some(DType::BF16 | DType::U16) if wanted == Some(DType::BF16) => Ok(DType::BF16),
        Some(DType::BF16) => Err(Error::invalid(
            "it holds two-byte void data, which is read only where the dtype is given as bf16",
        )),
        Some(dtype) => Ok(dtype),
        None => Err(Error::invalid(format!("its NumPy dtype, '{descr}', is not supported"))),
    }
}

/// The header that NumPy would write for this type.
pub(super) fn encode(ty: &TensorType, descr: &str) -> io::Result<Vec<u8>> {
    let extents: Vec<_> = ty.shape.iter().map(usize::to_string).collect();
    let shape = extents.join(", ") + if ty.rank() == 1 { "," } else { "" };
    let dict = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({shape}), }}");
    // Spaces bring the data to a multiple of 64 bytes; 11 is what `frame` adds.
    let width = (dict.len() + 11).next_multiple_of(64) - 11;
    frame(format!("{dict:width$}").as_bytes())
}

/// A version 1 header around a dict.
fn frame(dict: &[u8]) -> io::Result<Vec<u8>> {
    let length = u16::try_from(dict.len() + 1).map_err(io::Error::other)?;
    Ok([MAGIC, &[1, 0], &length.to_le_bytes(), dict, b"\n"].concat())
}
