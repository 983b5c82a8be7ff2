//! Convolutions of 8-bit integers that are counted from a zero point. Padding is the zero point.

use super::conv::{Convolution, biased};
use crate::ops::quantise::code;
use crate::ops::{Call, OpResult, Prepared, ensure};
use crate::tensor::{Claim, DType, Tensor, Wide, shape};

pub(super) fn conv_integer(call: &Call) -> OpResult<Prepared> {
    let conv = Convolution::read(call, call.input(1), DType::I32)?;
    call.expect_one_element(2)?;
    expect_per_filter(call, 3, conv.filters())?;
    Prepared::single(conv.output.clone(), move |operands| {
        let (x, w) = ((&operands[0], operands.get(2)), (&operands[1], operands.get(3)));
        Ok(centred(&conv, x, w, |_, total| total))
    })
}

pub(super) fn q_linear_conv(call: &Call) -> OpResult<Prepared> {
    let dtype = call.input(7).dtype;
    let conv = Convolution::read(call, call.input(3), dtype)?;
    [1, 2, 6, 7].into_iter().try_for_each(|slot| call.expect_one_element(slot))?;
    [4, 5].into_iter().try_for_each(|slot| expect_per_filter(call, slot, conv.filters()))?;
    call.expect_shape(8, &[conv.filters()])?;
    Prepared::single(conv.output.clone(), move |operands| {
        let [x_scale, y_scale, y_zero] = [1, 6, 7].map(|slot| operands[slot].at::<f64>(0));
        let add_bias = biased::<i128>(operands.get(8));
        let requantise = |filter, total| {
            let scale = x_scale * of_filter::<f64>(operands.get(4), filter);
            let code = code(add_bias(filter, total) as f64 * scale / y_scale, y_zero);
            i128::decode(dtype, code.encode(dtype))
        };
        let (x, w) = ((&operands[0], operands.get(2)), (&operands[3], operands.get(5)));
        Ok(centred(&conv, x, w, requantise))
    })
}

/// Convolves two operands, each less its zero point.
fn centred(
    conv: &Convolution,
    (x, x_zero): (&Tensor, Option<&Tensor>),
    (w, w_zero): (&Tensor, Option<&Tensor>),
    finish: impl Fn(usize, i128) -> i128,
) -> Tensor {
    let per_filter = shape::count(&w.shape()[1..]);
    let weight = |i| w.at::<i128>(i) - of_filter::<i128>(w_zero, i / per_filter);
    drop(Claim::of::<i128>(w.len()));
    let weights: Vec<_> = (0..w.len()).map(weight).collect();
    let x_zero: i128 = of_filter(x_zero, 0);
    conv.slide(&weights, |i| x.at::<i128>(i) - x_zero, finish)
}

fn expect_per_filter(call: &Call, slot: usize, filters: usize) -> OpResult<()> {
    if let Some(ty) = call.optional_input(slot) {
        ensure!(
            ty.len() == 1 || ty.shape == [filters],
            "{} must hold one element or have shape [{filters}], but is {ty}",
            call.input_name(slot)
        );
    }
    Ok(())
}

fn of_filter<W: Wide>(parameter: Option<&Tensor>, filter: usize) -> W {
    parameter.map_or(W::ZERO, |values| values.at(if values.len() == 1 { 0 } else { filter }))
}
