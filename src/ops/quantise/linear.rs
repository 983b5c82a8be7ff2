//! Affine quantisation: a code stands for `(code - zero point) * scale`.

use super::granularity::Granularity;
use crate::ops::extrema::{larger, smaller};
use crate::ops::{Call, OpResult, Operands, Prepared, ensure};
use crate::tensor::{DType, Tensor, TensorType, Wide};

/// The code for a value that is already divided by its scale. Encoding it saturates.
pub(in crate::ops) fn code(scaled: f64, zero_point: f64) -> f64 {
    if scaled.is_nan() { zero_point } else { scaled.round_ties_even() + zero_point }
}

/// As [`code`], for a minifloat, which need not be a whole number.
pub(super) fn float_code(scaled: f64, zero_point: f64, dtype: DType, saturates: bool) -> f64 {
    // Adding a zero point of 0 would lose the sign of a zero.
    let shifted = if zero_point == 0.0 { scaled } else { scaled + zero_point };
    if saturates { dtype.saturated(shifted) } else { shifted }
}

/// An attribute that names a dtype, or holds 0 for "not given".
fn chosen_dtype(call: &Call, name: &str) -> OpResult<Option<DType>> {
    if call.int(name) == Some(0) { Ok(None) } else { call.dtype(name) }
}

/// An op that gives `formula(x, scale, zero point)` for each element.
fn affine(
    call: &Call,
    dtype: DType,
    formula: impl Fn(f64, f64, f64) -> f64 + Send + Sync + 'static,
) -> OpResult<Prepared> {
    let granularity = Granularity::read(call)?;
    let evaluate = move |operands: &Operands| {
        let (x, scale, zero_point) = (&operands[0], &operands[1], operands.get(2));
        Ok(Tensor::from_fn(dtype, x.shape(), |i| {
            let own = granularity.parameter(i);
            formula(x.at(i), scale.at(own), zero_point.map_or(0.0, |zero| zero.at(own)))
        }))
    };
    Prepared::single(TensorType::new(dtype, call.input(0).shape.clone()), evaluate)
}

pub(super) fn quantize(call: &Call) -> OpResult<Prepared> {
    let saturates = call.flag("saturate", true)?;
    let implied = call.optional_input(2).map(|zero_point| zero_point.dtype);
    let dtype = chosen_dtype(call, "output_dtype")?.or(implied).unwrap_or(DType::U8);
    if let Some(implied) = implied {
        ensure!(dtype == implied, "output_dtype is {dtype}, but y_zero_point is {implied}");
    }
    let precision = chosen_dtype(call, "precision")?.unwrap_or(call.input(1).dtype);
    // An integer quotient would be truncated before it could be rounded to even.
    let precision = if precision.is_minifloat() {
        DType::F32
    } else if precision.is_float() {
        precision
    } else {
        DType::F64
    };
    affine(call, dtype, move |x, scale, zero_point| {
        let scaled = (x.rounded(precision) / scale.rounded(precision)).rounded(precision);
        if dtype.is_minifloat() {
            float_code(scaled, zero_point, dtype, saturates)
        } else {
            code(scaled, zero_point)
        }
    })
}

pub(super) fn dequantize(call: &Call) -> OpResult<Prepared> {
    let dtype = chosen_dtype(call, "output_dtype")?.unwrap_or(call.input(1).dtype);
    affine(call, dtype, |x, scale, zero_point| (x - zero_point) * scale)
}

/// Each step rounds to f32, as in the spec's function body, because the codes depend on it.
pub(super) fn dynamic_quantize(call: &Call) -> OpResult<Prepared> {
    let outputs = vec![
        TensorType::new(DType::U8, call.input(0).shape.clone()),
        TensorType::new(DType::F32, []),
        TensorType::new(DType::U8, []),
    ];
    Prepared::several(outputs, |operands| {
        let x = &operands[0];
        let elements = (0..x.len()).map(|i| x.at::<f64>(i));
        let (low, high) = (elements.clone().fold(0.0, smaller), elements.fold(0.0, larger));
        let range = (high - low).rounded(DType::F32);
        let scale = if range == 0.0 { 1.0 } else { (range / 255.0).rounded(DType::F32) };
        let quantise = |x: f64, zero_point| code((x / scale).rounded(DType::F32), zero_point);
        let zero_point = quantise(-low, 0.0).rounded(DType::U8);
        Ok(vec![
            Tensor::from_fn(DType::U8, x.shape(), |i| quantise(x.at(i), zero_point)),
            Tensor::scalar(DType::F32, scale),
            Tensor::scalar(DType::U8, zero_point),
        ])
    })
}
