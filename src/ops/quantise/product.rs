//! Matrix products of quantised operands.

use super::code;
use super::granularity::check_zero_point;
use super::linear::float_code;
use crate::ops::linalg::{Product, multiply};
use crate::ops::{Call, OpResult, Prepared, ensure, unsupported};
use crate::tensor::{DType, Layout, Positions, Tensor, TensorType, shape};

/// The left operand has a scale and a zero point per row, and the right one per column.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

impl Side {
    /// The operand's shape, with extent 1 on the axis that is summed over.
    fn lines(self, operand: &[usize]) -> Vec<usize> {
        let depth = match self {
            Side::Left => operand.len() - 1,
            Side::Right => operand.len().saturating_sub(2),
        };
        shape::collapsed(operand, &[depth])
    }

    /// The shape under which a scale or zero point broadcasts to its operand.
    fn aligned(self, parameter: &TensorType) -> Vec<usize> {
        match (self, &parameter.shape[..]) {
            (Side::Left, &[rows]) if rows != 1 => vec![rows, 1],
            (_, shape) => shape.to_vec(),
        }
    }

    fn check(self, call: &Call, operand: usize, parameter: usize) -> OpResult<()> {
        let (x, Some(ty)) = (call.input(operand), call.optional_input(parameter)) else {
            return Ok(());
        };
        ensure!(
            shape::broadcasts_to(&self.aligned(ty), &self.lines(&x.shape)),
            "{} is {ty}, which is neither a scalar nor one value per {} of {x}",
            call.input_name(parameter),
            if let Side::Left = self { "row" } else { "column" }
        );
        Ok(())
    }

    fn stretched(self, parameter: &Tensor, to: &[usize]) -> Positions {
        Layout::row_major(&self.aligned(parameter.ty())).broadcast(to).positions()
    }

    fn centred(self, x: &Tensor, zero_point: Option<&Tensor>) -> Tensor {
        let mut zeros =
            zero_point.map(|zero| self.stretched(zero, x.shape()).map(|at| zero.at::<f64>(at)));
        let wider = match x.dtype().bits() {
            _ if x.dtype().is_float() => DType::F64,
            ..=8 => DType::I16,
            _ => DType::I32,
        };
        Tensor::from_fn(wider, x.shape(), |i| {
            x.at::<f64>(i) - zeros.as_mut().and_then(Iterator::next).unwrap_or(0.0)
        })
    }

    /// One f64 per row or column, so that a product of two gives one per result element.
    fn scales(self, x: &Tensor, scale: &Tensor) -> Tensor {
        let lines = self.lines(x.shape());
        let scales = scale.pick(&lines[..], self.stretched(scale, &lines));
        Tensor::from_fn(DType::F64, scales.shape(), |i| scales.at::<f64>(i))
    }
}

pub(super) fn matmul_integer(call: &Call) -> OpResult<Prepared> {
    let output = TensorType::new(DType::I32, Product::of(call.input(0), call.input(1))?.shape);
    Side::Left.check(call, 0, 2)?;
    Side::Right.check(call, 1, 3)?;
    Prepared::single(output, |operands| {
        let a = Side::Left.centred(&operands[0], operands.get(2));
        multiply::<i128>(&a, &Side::Right.centred(&operands[1], operands.get(3)), DType::I32)
    })
}

pub(super) fn qlinear_matmul(call: &Call) -> OpResult<Prepared> {
    let (dtype, shape) = (call.input(7).dtype, Product::of(call.input(0), call.input(3))?.shape);
    for (side, operand) in [(Side::Left, 0), (Side::Right, 3)] {
        side.check(call, operand, operand + 1)?;
        check_zero_point(call, operand + 1)?;
    }
    check_zero_point(call, 6)?;
    if call.input(6).len() != 1 {
        unsupported!(
            "y_scale is {}, but only one scale for the result is implemented",
            call.input(6)
        );
    }
    Prepared::single(TensorType::new(dtype, shape.clone()), move |operands| {
        let (a, b) = (&operands[0], &operands[3]);
        let (left, right) =
            (Side::Left.centred(a, operands.get(2)), Side::Right.centred(b, operands.get(5)));
        let sums = match a.dtype().is_float() || b.dtype().is_float() {
            true => multiply::<f64>(&left, &right, DType::F64)?,
            false => multiply::<i128>(&left, &right, DType::I32)?,
        };
        if sums.len() == 0 {
            // An empty operand may still have a vast number of rows.
            return Ok(Tensor::zeros(dtype, shape.clone()));
        }
        let scales = multiply::<f64>(
            &Side::Left.scales(a, &operands[1]),
            &Side::Right.scales(b, &operands[4]),
            DType::F64,
        )?;
        let (scale, zero_point): (f64, f64) = (operands[6].at(0), operands[7].at(0));
        Ok(Tensor::from_fn(dtype, shape.clone(), |i| {
            let scaled = sums.at::<f64>(i) * scales.at::<f64>(i) / scale;
            if dtype.is_float() {
                float_code(scaled, zero_point, dtype, true)
            } else {
                code(scaled, zero_point)
            }
        }))
    })
}
