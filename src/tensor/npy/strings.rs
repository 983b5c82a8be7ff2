//! NumPy's arrays of strings, in which each has room for the longest and is padded with NULs.

use std::io::{self, Read, Write};

use super::header::{self, Header};
use super::read_error;
use crate::error::{Error, Result};
use crate::tensor::strings::handle;
use crate::tensor::{DType, Layout, Tensor, work};

/// Each string has `room` for so many characters of `unit` bytes: UTF-32, or else UTF-8.
pub(super) fn read(
    header: &Header,
    room: usize,
    unit: usize,
    input: &mut dyn Read,
) -> Result<Tensor> {
    let (mut bytes, shape) = (vec![0; room * unit], &header.ty.shape);
    let word = if header.big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
    let stored = Tensor::try_from_bits(DType::String, &shape[..], |_| {
        work::spend(bytes.len());
        input.read_exact(&mut bytes).map_err(read_error)?;
        let text = match unit {
            1 => String::from_utf8(bytes.clone()).ok(),
            _ => bytes.as_chunks().0.iter().map(|&it| char::from_u32(word(it))).collect(),
        };
        handle(
            text.ok_or_else(|| Error::invalid("a string is not Unicode"))?.trim_end_matches('\0'),
        )
    })?;
    // An archive checks its checksum only at the end.
    input.read(&mut [0]).map_err(read_error)?;
    if !header.fortran_order {
        return Ok(stored);
    }
    let axes = Vec::from_iter((0..shape.len()).rev());
    let reversed = Layout::row_major(&Vec::from_iter(shape.iter().rev().copied()));
    Ok(stored.pick(&shape[..], reversed.permuted(&axes).positions()))
}

pub(super) fn write(tensor: &Tensor, out: &mut impl Write) -> io::Result<()> {
    let texts = || (0..tensor.len()).map(|i| tensor.text(i));
    if texts().any(|text| text.ends_with('\0')) {
        return Err(io::Error::new(
            io::ErrorKind::Unsupported,
            "NumPy cannot hold a string that ends in NUL",
        ));
    }
    let room = texts().map(|text| text.chars().count()).max().unwrap_or(0).max(1);
    out.write_all(&header::encode(tensor.ty(), &format!("<U{room}"))?)?;
    for text in texts() {
        let mut padded = text.chars().chain(std::iter::repeat('\0')).take(room);
        padded.try_for_each(|it| out.write_all(&u32::from(it).to_le_bytes()))?;
    }
    Ok(())
}
