//! Elementwise ops: each operand streams through a register, and the result streams back. When the
//! result's view is an operand's, that overwrites the operand.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::native::{Native, natively};
use super::{CHUNK, Cursor, Tile};
use crate::device::fault;
use crate::error::Result;
use crate::ops::{Op, OpResult, Prepared};
use crate::plan::View;
use crate::tensor::{Bytes, DType, Tensor};

/// Fills the result from as many elements of the first and last operands.
type Loop = fn(&[u8], &[u8], &mut [u8]);

struct Stream {
    cursor: Cursor,
    dtype: DType,
    register: Bytes,
}

pub(super) fn run(
    tile: &mut Tile,
    op: &Op,
    prepared: &Prepared,
    operands: &[Option<View>],
    result: &View,
) -> OpResult<()> {
    let mut left = result.layout.len();
    let stream = |view: &View| {
        let (dtype, layout) = (tile.dtype(view), view.layout.broadcast(&result.layout.shape));
        Stream {
            cursor: Cursor::over(view.buffer, &layout),
            dtype,
            register: Bytes::zeroed(left.min(CHUNK) * dtype.width()),
        }
    };
    let mut inputs: Vec<_> = operands.iter().map(|slot| slot.as_ref().map(stream)).collect();
    let mut output = stream(result);
    let typed = inputs[0].as_ref().and_then(|first| typed_loop(op.name, inputs.len(), first.dtype));

    while left > 0 {
        let count = left.min(CHUNK);
        for Stream { cursor, dtype, register } in inputs.iter_mut().flatten() {
            tile.read(cursor, &mut register[..count * dtype.width()])?;
        }
        if let (Some(typed), Some(Some(first)), Some(Some(last))) =
            (typed, inputs.first(), inputs.last())
        {
            let made = &mut output.register[..count * output.dtype.width()];
            typed(&first.register, &last.register, made);
            tile.write(&mut output.cursor, made)?;
        } else {
            let tensor = |Stream { dtype, register, .. }: &Stream| {
                Tensor::from_bytes(*dtype, [count], &register[..count * dtype.width()])
                    .map_err(fault)
            };
            let chunks = inputs.iter().map(|slot| slot.as_ref().map(tensor).transpose());
            let made = prepared.evaluate(&chunks.collect::<Result<Vec<_>>>()?)?;
            tile.write(&mut output.cursor, made[0].as_bytes())?;
        }
        left -= count;
    }
    Ok(())
}

fn typed_loop(op: &str, operands: usize, dtype: DType) -> Option<Loop> {
    Some(match (op, dtype) {
        ("Div", DType::F32) => |a, b, out| zip(a, b, out, |a: f32, b| a / b),
        ("Div", DType::F64) => |a, b, out| zip(a, b, out, |a: f64, b| a / b),
        ("Sqrt", DType::F32) => |a, b, out| zip(a, b, out, |a: f32, _| a.sqrt()),
        ("Sqrt", DType::F64) => |a, b, out| zip(a, b, out, |a: f64, _| a.sqrt()),
        _ => return natively!(dtype, loop_for_any_dtype(op, operands)),
    })
}

fn loop_for_any_dtype<T: Native>(op: &str, operands: usize) -> Option<Loop> {
    Some(match (op, operands) {
        ("Neg", 1) => |a, b, out| zip(a, b, out, |a: T, _| a.neg()),
        ("Abs", 1) => |a, b, out| zip(a, b, out, |a: T, _| a.abs()),
        ("Relu", 1) => |a, b, out| zip(a, b, out, |a: T, _| a.max(T::ZERO)),
        ("Add", 2) => |a, b, out| zip(a, b, out, T::add),
        ("Sub", 2) => |a, b, out| zip(a, b, out, T::sub),
        ("Mul", 2) => |a, b, out| zip(a, b, out, T::mul),
        ("Max", 2) => |a, b, out| zip(a, b, out, T::max),
        ("Min", 2) => |a, b, out| zip(a, b, out, T::min),
        ("Equal", 2) => |a, b, out| zip(a, b, out, |a: T, b| u8::from(a == b)),
        ("Greater", 2) => |a, b, out| zip(a, b, out, |a: T, b| u8::from(a > b)),
        ("GreaterOrEqual", 2) => |a, b, out| zip(a, b, out, |a: T, b| u8::from(a >= b)),
        ("Less", 2) => |a, b, out| zip(a, b, out, |a: T, b| u8::from(a < b)),
        ("LessOrEqual", 2) => |a, b, out| zip(a, b, out, |a: T, b| u8::from(a <= b)),
        _ => return None,
    })
}

#[inline]
fn zip<T: Pod, R: Pod>(a: &[u8], b: &[u8], out: &mut [u8], formula: impl Fn(T, T) -> R) {
    let operands = cast_slice::<u8, T>(a).iter().zip(cast_slice::<u8, T>(b));
    for (out, (&a, &b)) in cast_slice_mut::<u8, R>(out).iter_mut().zip(operands) {
        *out = formula(a, b);
    }
}
