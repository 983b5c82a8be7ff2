//! Decodes an image file. The result's shape depends on the operand's value.

use std::io::Cursor;

use image::{ImageError, ImageReader, Limits, RgbImage};

use crate::error::Error;
use crate::ops::{Call, OpResult, Prepared, ensure, refuse, unsupported};
use crate::tensor::{DType, Tensor, TensorType};

/// A small file can claim a vast image.
const MOST_DECODED_BYTES: u64 = 256 << 20;

/// How a JP2 file begins, and a bare codestream.
const JPEG_2000: [&[u8]; 2] = [b"\0\0\0\x0cjP  \r\n\x87\n", b"\xff\x4f\xff\x51"];

/// One of the result's channels, from a pixel's red, green and blue.
type Channel = fn([u8; 3], usize) -> u8;

pub(super) fn decoder(call: &Call) -> OpResult<Prepared> {
    let stream = call.input(0);
    ensure!(stream.rank() == 1, "encoded_stream must have rank 1, but is {stream}");
    let (channels, channel): (usize, Channel) = match call.string("pixel_format").unwrap_or("RGB") {
        "RGB" => (3, |pixel, k| pixel[k]),
        "BGR" => (3, |pixel, k| pixel[2 - k]),
        "Grayscale" => (1, |pixel, _| luma(pixel)),
        other => refuse!("pixel_format must be RGB, BGR or Grayscale, not '{other}'"),
    };
    let image = decode(call.value(0)?.as_bytes())?;
    let shape = [image.height() as usize, image.width() as usize, channels];
    Prepared::literal(TensorType::new(DType::U8, shape), move || {
        let (pixels, _) = image.as_raw().as_chunks();
        Tensor::from_bits(DType::U8, shape, |i| channel(pixels[i / channels], i % channels).into())
    })
}

/// ITU-R BT.601's weights, which are JPEG's.
fn luma(pixel: [u8; 3]) -> u8 {
    let [red, green, blue] = pixel.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
}

/// As the spec asks, a corrupt file or one of an unlisted format gives an empty image.
fn decode(file: &[u8]) -> OpResult<RgbImage> {
    if JPEG_2000.iter().any(|start| file.starts_with(start)) {
        unsupported!("JPEG 2000 is not implemented");
    }
    let Some(format) = image::guess_format(file).ok().filter(|format| format.reading_enabled())
    else {
        return Ok(RgbImage::default());
    };
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_DECODED_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    reader.limits(limits);
    match reader.decode() {
        Ok(image) => Ok(image.into_rgb8()),
        Err(ImageError::Unsupported(why)) => unsupported!("{why}"),
        Err(ImageError::Limits(_)) => {
            let mebibytes = MOST_DECODED_BYTES >> 20;
            Err(Error::limit(format!("the image is over the limit of {mebibytes} MiB")).into())
        }
        Err(_) => Ok(RgbImage::default()),
    }
}
