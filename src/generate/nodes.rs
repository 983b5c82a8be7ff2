//! One random node on the visible values. A choice that does not suit them falls back on a writer.

use super::{Generator, MAX_ELEMENTS, Value, signed};
use crate::error::Result;
use crate::ir::NodeSpec;
use crate::tensor::{DType, Tensor, shape};

fn node(op: &str, inputs: &[&str]) -> NodeSpec {
    NodeSpec::new(op, inputs, &[])
}

impl Generator<'_> {
    pub(super) fn node(&mut self) -> Result<()> {
        let x = self.operand();
        let ranked = x.ty.rank() > 0;
        match self.rng.below(40) {
            0..=9 => self.binary(&x),
            10..=14 if ranked => self.slice(&x),
            15..=17 => self.transpose(&x),
            18..=20 => self.reshape(&x),
            21 | 22 if x.ty.len() * 3 <= MAX_ELEMENTS => self.expand(&x),
            23 => {
                let op = *self.rng.pick(&["Identity", "Identity", "Copy"]);
                self.add(node(op, &[&x.name]), &[x.ty.shape])
            }
            24 if ranked && x.ty.len() * 2 <= MAX_ELEMENTS => self.concat(&x),
            25 | 26 if ranked => self.reduce(&x),
            27 if ranked => self.matmul(&x),
            28 if ranked && self.dtype.is_float() => {
                self.add(node("Softmax", &[&x.name]), &[x.ty.shape])
            }
            29 | 30 if self.depth < 2 => self.branch(),
            31 | 32 if self.depth < 2 && self.has_loops => self.repeat(),
            33 | 34 if ranked && x.ty.len() > 0 => self.scatter(&x),
            _ => {
                let op = *self.rng.pick(&["Neg", "Neg", "Abs", "Relu"]);
                self.add(node(op, &[&x.name]), &[x.ty.shape])
            }
        }
    }

    fn binary(&mut self, x: &Value) -> Result<()> {
        let small = |other: &[usize]| {
            shape::broadcast(&x.ty.shape, other)
                .is_ok_and(|both| shape::count(&both) <= MAX_ELEMENTS)
        };
        let mut other = self.operand_where(small, &x.ty.shape)?;
        if self.rng.one_in(12) {
            // A neutral element, or what looks like one, for `simplify`.
            let tensor = Tensor::scalar(self.dtype, *self.rng.pick(&[0.0, -0.0, 1.0]));
            other = Value { ty: tensor.ty().clone(), name: self.constant(tensor)? };
        }
        let result =
            shape::broadcast(&x.ty.shape, &other.ty.shape).expect("a partner that broadcasts");
        let mut operands = [x.name.as_str(), &other.name];
        self.rng.shuffle(&mut operands);
        let op = *self.rng.pick(&["Add", "Add", "Sub", "Sub", "Sub", "Mul", "Mul", "Max", "Div"]);
        self.add(node(op, &operands), &[result])
    }

    fn slice(&mut self, x: &Value) -> Result<()> {
        let axis = self.rng.below(x.ty.rank());
        let extent = x.ty.shape[axis];
        let step: i64 =
            if extent == 0 { 1 } else { *self.rng.pick(&[1, 1, 1, 2, 2, 3, -1, -1, -2]) };
        let skipped = self.rng.below(extent / 2 + 1).min(extent.saturating_sub(1));
        let most = (extent - skipped).div_ceil(step.unsigned_abs() as usize);
        let count = if self.rng.one_in(2) { most } else { most.div_ceil(2) };
        let start = if step > 0 { skipped } else { extent - 1 - skipped } as i64;
        // A negative end would count from the back.
        let end = Some(start + step * count as i64).filter(|&end| end >= 0).unwrap_or(i64::MIN);
        let [start, end, axes, step] =
            [start, end, axis as i64, step].map(|number| self.integers(&[number]));
        let mut result = x.ty.shape.clone();
        result[axis] = count;
        self.add(node("Slice", &[&x.name, &start?, &end?, &axes?, &step?]), &[result])
    }

    fn transpose(&mut self, x: &Value) -> Result<()> {
        let mut perm: Vec<_> = (0..x.ty.rank()).rev().collect();
        if self.rng.one_in(2) {
            self.rng.shuffle(&mut perm);
        }
        let result = perm.iter().map(|&axis| x.ty.shape[axis]).collect();
        self.add(node("Transpose", &[&x.name]).attr("perm", signed(&perm)), &[result])
    }

    fn reshape(&mut self, x: &Value) -> Result<()> {
        let result = self.rng.factors(x.ty.len());
        let target = self.integers(&signed(&result))?;
        self.add(node("Reshape", &[&x.name, &target]).attr("allowzero", 1), &[result])
    }

    fn expand(&mut self, x: &Value) -> Result<()> {
        let mut result = x.ty.shape.clone();
        match result.iter().position(|&extent| extent == 1) {
            Some(axis) => result[axis] = 2 + self.rng.below(2),
            None => result.insert(0, 1 + self.rng.below(3)),
        }
        let target = self.integers(&signed(&result))?;
        self.add(node("Expand", &[&x.name, &target]), &[result])
    }

    fn concat(&mut self, x: &Value) -> Result<()> {
        let axis = self.rng.below(x.ty.rank());
        let other = self.operand_where(|shape| shape == x.ty.shape, &x.ty.shape)?;
        let mut result = x.ty.shape.clone();
        result[axis] *= 2;
        self.add(node("Concat", &[&x.name, &other.name]).attr("axis", axis as i64), &[result])
    }

    /// The updates may be the data itself, or a view of it.
    fn scatter(&mut self, x: &Value) -> Result<()> {
        let (shape, axis) = (&x.ty.shape, self.rng.below(x.ty.rank()));
        let updates = self.operand_where(|other| other == shape, shape)?;
        let indices =
            Tensor::from_fn(DType::I64, &shape[..], |_| self.rng.below(shape[axis]) as i128);
        let spec = node("ScatterElements", &[&x.name, &self.constant(indices)?, &updates.name]);
        self.add(
            spec.attr("axis", axis as i64).attr("reduction", "add"),
            std::slice::from_ref(shape),
        )
    }

    fn reduce(&mut self, x: &Value) -> Result<()> {
        let chosen = self.rng.below(x.ty.rank());
        let axes: Vec<_> =
            (0..x.ty.rank()).filter(|&axis| axis == chosen || self.rng.one_in(3)).collect();
        let keep = self.rng.one_in(2);
        let result = if keep {
            shape::collapsed(&x.ty.shape, &axes)
        } else {
            shape::without(&x.ty.shape, &axes)
        };
        let (op, axes) = (
            *self.rng.pick(&["ReduceSum", "ReduceSum", "ReduceMax", "ReduceMean"]),
            self.integers(&signed(&axes))?,
        );
        self.add(node(op, &[&x.name, &axes]).attr("keepdims", i64::from(keep)), &[result])
    }

    fn matmul(&mut self, x: &Value) -> Result<()> {
        let (&depth, rows) = x.ty.shape.split_last().expect("a rank above 0");
        let suits = |shape: &[usize]| matches!(*shape, [rows] | [rows, ..=4] if rows == depth);
        let other = self.operand_where(suits, &[depth, 2])?;
        self.add(node("MatMul", &[&x.name, &other.name]), &[[rows, &other.ty.shape[1..]].concat()])
    }
}
