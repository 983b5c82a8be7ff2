//! Elementwise ops, a chunk at a time. When the result's view is an operand's, each chunk overwrites
//! the elements that it was made from.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use multiversion::multiversion;
use smallvec::SmallVec;

use super::cast::cast;
use super::functions::{Function, function};
use super::native::{Native, natively};
use super::stream::{CHUNK, Stream};
use crate::device::cursor::Cursor;
use crate::device::fault;
use crate::device::tile::{Operands, Target};
use crate::error::Result;
use crate::ops::{Idiom, Op, OpResult, Prepared};
use crate::tensor::{Bytes, DType, Tensor};

/// Fills the result from as many elements of the first and last operands.
pub(super) type Loop = fn(&[u8], &[u8], &mut [u8]);

#[derive(Clone, Copy)]
pub(super) enum Typed {
    Zip(Loop),
    Function(Function),
    /// Where, which has three operands.
    Select,
    /// Of f32, with both bounds.
    Clip,
}

pub(super) fn run(
    op: &Op,
    prepared: &Prepared,
    operands: &Operands,
    target: &mut Target,
) -> OpResult<()> {
    let Target { dtype, layout, first: start, bytes } = target;
    let mut inputs = SmallVec::<[_; 3]>::new();
    for slot in operands {
        inputs.push(slot.as_ref().map(|operand| Stream::new(operand, &layout.shape)));
    }
    let dtypes: SmallVec<[_; 3]> = inputs.iter().map(|slot| Some(slot.as_ref()?.dtype)).collect();
    let typed = typed(op, &dtypes, *dtype);
    let coefficients =
        if let Some(&Idiom::Coefficients(it)) = prepared.idiom.as_deref() { it } else { [0.0; 2] };
    let (mut cursor, mut register) = (Cursor::starting_at(*start, layout), Bytes::default());
    let (len, width, is_row_major) = (layout.len(), dtype.storage_bytes(), layout.is_row_major());

    for done in (0..len).step_by(CHUNK) {
        let count = CHUNK.min(len - done);
        let Some(typed) = typed else {
            let mut tensor = |stream: &mut Stream| {
                Tensor::from_bytes(stream.dtype, [count], stream.take(count, bytes)).map_err(fault)
            };
            let chunks = inputs.iter_mut().map(|slot| slot.as_mut().map(&mut tensor).transpose());
            let made = prepared.evaluate(&chunks.collect::<Result<SmallVec<[_; 3]>>>()?)?;
            cursor.write(bytes, width, made[0].as_bytes());
            continue;
        };
        let mut chunks = inputs.iter_mut().flatten().map(|stream| stream.take(count, bytes));
        let first = chunks.next().expect("an operand");
        let (second, third) = (chunks.next().unwrap_or(first), chunks.next().unwrap_or(first));
        let make = |out: &mut [u8]| match (typed, width) {
            (Typed::Zip(typed), _) => typed(first, second, out),
            (Typed::Function(function), _) => function(first, out, coefficients),
            (Typed::Clip, _) => clip(first, second, third, out),
            (Typed::Select, 1) => select::<u8>(first, second, third, out),
            (Typed::Select, 2) => select::<u16>(first, second, third, out),
            (Typed::Select, 4) => select::<u32>(first, second, third, out),
            (Typed::Select, _) => select::<u64>(first, second, third, out),
        };
        if is_row_major {
            make(&mut bytes[(*start + done) * width..][..count * width]);
        } else {
            if register.is_empty() {
                register = Bytes::zeroed(count * width);
            }
            make(&mut register[..count * width]);
            cursor.write(bytes, width, &register[..count * width]);
        }
    }
    Ok(())
}

/// The device's own loop for operands of these dtypes, if it has one.
pub(super) fn typed(op: &Op, operands: &[Option<DType>], result: DType) -> Option<Typed> {
    match *operands {
        [Some(x)] if op.name == "Cast" => cast(x, result).map(Typed::Zip),
        [Some(x)] => {
            let of_f32 = || function(op.name).filter(|_| x == DType::F32).map(Typed::Function);
            typed_loop(op.name, 1, x).map(Typed::Zip).or_else(of_f32)
        }
        [Some(DType::F32), Some(_), Some(_)] if op.name == "Clip" => Some(Typed::Clip),
        [Some(a), Some(b)] if a == b => typed_loop(op.name, 2, a).map(Typed::Zip),
        _ => (op.name == "Where").then_some(Typed::Select),
    }
}

fn typed_loop(op: &str, operands: usize, dtype: DType) -> Option<Loop> {
    Some(match (op, dtype) {
        ("Div", DType::F32) => |a, b, out| zip(a, b, out, |a: f32, b| a / b),
        ("Div", DType::F64) => |a, b, out| zip(a, b, out, |a: f64, b| a / b),
        ("Sqrt", DType::F32) => |a, b, out| zip(a, b, out, |a: f32, _| a.sqrt()),
        ("Sqrt", DType::F64) => |a, b, out| zip(a, b, out, |a: f64, _| a.sqrt()),
        ("Reciprocal", DType::F32) => |a, b, out| zip(a, b, out, |a: f32, _| a.recip()),
        ("Floor", DType::F32) => |a, b, out| zip(a, b, out, |a: f32, _| a.floor()),
        ("Ceil", DType::F32) => |a, b, out| zip(a, b, out, |a: f32, _| a.ceil()),
        ("Round", DType::F32) => |a, b, out| zip(a, b, out, |a: f32, _| a.round_ties_even()),
        ("IsNaN", DType::F32) => |a, b, out| zip(a, b, out, |a: f32, _| u8::from(a.is_nan())),
        ("PRelu", DType::F32) => {
            |a, b, out| zip(a, b, out, |a: f32, b| if a < 0.0 { a * b } else { a })
        }
        ("Not", DType::Bool) => |a, b, out| zip(a, b, out, |a: u8, _| a ^ 1),
        ("And", DType::Bool) => |a, b, out| zip(a, b, out, |a: u8, b| a & b),
        ("Or", DType::Bool) => |a, b, out| zip(a, b, out, |a: u8, b| a | b),
        ("Xor", DType::Bool) => |a, b, out| zip(a, b, out, |a: u8, b| a ^ b),
        ("Pow", DType::F32) => power,
        _ if !dtype.is_classic() => return None,
        _ => return natively!(dtype, loop_for_any_dtype(op, operands)),
    })
}

/// Models square with Pow, and a square needs no logarithm.
fn power(bases: &[u8], exponents: &[u8], out: &mut [u8]) {
    if cast_slice::<u8, f32>(exponents).iter().fold(true, |all, &exponent| all & (exponent == 2.0))
    {
        return zip(bases, bases, out, |a: f32, b| a * b);
    }
    zip(bases, exponents, out, |a: f32, b| f64::from(a).powf(b.into()) as f32);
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

#[multiversion(targets("x86_64+avx2"))]
pub(super) fn zip<T: Pod, R: Pod>(a: &[u8], b: &[u8], out: &mut [u8], formula: impl Fn(T, T) -> R) {
    let operands = cast_slice::<u8, T>(a).iter().zip(cast_slice::<u8, T>(b));
    for (out, (&a, &b)) in cast_slice_mut::<u8, R>(out).iter_mut().zip(operands) {
        *out = formula(a, b);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn clip(x: &[u8], lows: &[u8], highs: &[u8], out: &mut [u8]) {
    let [x, lows, highs] = [x, lows, highs].map(cast_slice::<u8, f32>);
    for ((out, &x), (&low, &high)) in
        cast_slice_mut(out).iter_mut().zip(x).zip(lows.iter().zip(highs))
    {
        *out = Native::min(Native::max(x, low), high);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn select<T: Pod>(conditions: &[u8], a: &[u8], b: &[u8], out: &mut [u8]) {
    let choices = cast_slice::<u8, T>(a).iter().zip(cast_slice::<u8, T>(b));
    let operands = conditions.iter().zip(choices);
    for (out, (&condition, (&a, &b))) in cast_slice_mut::<u8, T>(out).iter_mut().zip(operands) {
        *out = if condition != 0 { a } else { b };
    }
}
