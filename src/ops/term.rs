//! The notation of gradient rules: a value of the backward graph, on which arithmetic adds nodes.

use std::ops::{Add, Div, Mul, Neg, Range, Sub};

use crate::ir::{Attr, ValueId};
use crate::tensor::{DType, Tensor, TensorType, shape};

/// Rules are written in this opset, whatever the graph's is.
const OPSET: u32 = 29;

pub(crate) type Attrs = Vec<(String, Attr)>;

/// Where the backward graph is built.
pub(crate) trait Emitter {
    /// Gives the node's results. If it is refused, they are placeholders and the rule is abandoned.
    fn node(
        &self,
        op: &str,
        opset: u32,
        operands: &[Option<ValueId>],
        attrs: Attrs,
        results: usize,
    ) -> Vec<ValueId>;

    fn constant(&self, tensor: Tensor) -> ValueId;

    fn ty(&self, value: ValueId) -> TensorType;
}

#[derive(Clone, Copy)]
pub(crate) struct Term<'a> {
    pub(crate) id: ValueId,
    pub(super) emitter: &'a dyn Emitter,
}

/// A term, or a number that takes the dtype of the term beside it.
pub(crate) trait Operand<'a> {
    fn beside(self, other: Term<'a>) -> Term<'a>;
}

impl<'a> Operand<'a> for Term<'a> {
    fn beside(self, _: Term<'a>) -> Term<'a> {
        self
    }
}

impl<'a> Operand<'a> for f64 {
    fn beside(self, other: Term<'a>) -> Term<'a> {
        other.constant(Tensor::scalar(other.dtype(), self))
    }
}

pub(super) fn ints<T: TryInto<i64>>(list: impl IntoIterator<Item = T>) -> Attr {
    Attr::Ints(list.into_iter().map(|it| it.try_into().unwrap_or(i64::MAX)).collect())
}

pub(super) fn int(value: usize) -> Attr {
    Attr::Int(value as i64)
}

impl<'a> Term<'a> {
    pub(crate) fn new(id: ValueId, emitter: &'a dyn Emitter) -> Self {
        Self { id, emitter }
    }

    pub(super) fn dtype(self) -> DType {
        self.emitter.ty(self.id).dtype
    }

    pub(super) fn shape(self) -> Vec<usize> {
        self.emitter.ty(self.id).shape
    }

    pub(super) fn constant(self, tensor: Tensor) -> Self {
        Self { id: self.emitter.constant(tensor), ..self }
    }

    /// A constant list of i64.
    pub(super) fn list<T: TryInto<i128>>(self, list: impl IntoIterator<Item = T>) -> Self {
        let list = Vec::from_iter(list.into_iter().map(|it| it.try_into().unwrap_or(i128::MAX)));
        self.constant(Tensor::from_fn(DType::I64, [list.len()], |i| list[i]))
    }

    /// Every result of a node of which this is the first operand.
    pub(super) fn results(
        self,
        op: &str,
        others: &[Self],
        attrs: Attrs,
        count: usize,
    ) -> Vec<Self> {
        let operands = Vec::from_iter([&self].into_iter().chain(others).map(|it| Some(it.id)));
        let results = self.emitter.node(op, OPSET, &operands, attrs, count);
        results.into_iter().map(|id| Self { id, ..self }).collect()
    }

    pub(super) fn op(self, op: &str, others: &[Self], attrs: &[(&str, Attr)]) -> Self {
        let attrs = attrs.iter().map(|(name, attr)| ((*name).to_owned(), attr.clone()));
        self.results(op, others, attrs.collect(), 1)[0]
    }

    pub(super) fn apply(self, op: &str) -> Self {
        self.op(op, &[], &[])
    }

    pub(super) fn with(self, op: &str, other: impl Operand<'a>) -> Self {
        self.op(op, &[other.beside(self)], &[])
    }

    pub(super) fn squared(self) -> Self {
        self * self
    }

    /// Unlike a product with a mask, it gives 0 for an infinity too.
    pub(super) fn only_where(self, condition: Self) -> Self {
        self.or_else(condition, 0.0)
    }

    pub(super) fn except_where(self, condition: Self) -> Self {
        0.0.beside(self).or_else(condition, self)
    }

    /// This where the condition holds, and `other` elsewhere.
    pub(super) fn or_else(self, condition: Self, other: impl Operand<'a>) -> Self {
        condition.op("Where", &[self, other.beside(self)], &[])
    }

    pub(super) fn cast(self, dtype: DType) -> Self {
        let to = [("to", Attr::Int(dtype.onnx_code()))];
        if self.dtype() == dtype { self } else { self.op("Cast", &[], &to) }
    }

    /// A tensor of this dtype that holds one value throughout.
    pub(crate) fn filled(self, shape: &[usize], value: f64) -> Self {
        let value = Attr::Tensor(Tensor::from_fn(self.dtype(), [1], |_| value));
        self.list(shape.to_vec()).op("ConstantOfShape", &[], &[("value", value)])
    }

    /// The whole numbers of a range, as f64, which every op takes in every opset.
    pub(super) fn counting(self, range: Range<usize>) -> Self {
        let [start, end, step] = [range.start, range.end, 1]
            .map(|it| self.constant(Tensor::scalar(DType::F64, it as f64)));
        start.op("Range", &[end, step], &[])
    }

    pub(super) fn reshaped(self, shape: &[usize]) -> Self {
        if self.shape() == shape {
            return self;
        }
        self.op("Reshape", &[self.list(shape.to_vec())], &[("allowzero", int(1))])
    }

    pub(super) fn flattened(self) -> Self {
        self.reshaped(&[shape::count(&self.shape())])
    }

    pub(super) fn expanded(self, shape: &[usize]) -> Self {
        if self.shape() == shape { self } else { self.with("Expand", self.list(shape.to_vec())) }
    }

    pub(super) fn permuted(self, order: &[usize]) -> Self {
        if order.is_sorted() {
            self
        } else {
            self.op("Transpose", &[], &[("perm", ints(order.to_vec()))])
        }
    }

    /// Undoes [`Self::permuted`].
    pub(super) fn unpermuted(self, order: &[usize]) -> Self {
        let mut inverse = Vec::from_iter(0..order.len());
        inverse.sort_by_key(|&axis| order[axis]);
        self.permuted(&inverse)
    }

    pub(super) fn swapped(self, a: usize, b: usize) -> Self {
        let mut order = Vec::from_iter(0..self.shape().len());
        order.swap(a, b);
        self.permuted(&order)
    }

    /// With its last two axes swapped.
    pub(super) fn transposed(self) -> Self {
        let rank = self.shape().len();
        self.swapped(rank - 2, rank - 1)
    }

    pub(super) fn sliced(self, axis: usize, range: Range<usize>) -> Self {
        if range == (0..self.shape()[axis]) {
            return self;
        }
        self.op("Slice", &[range.start, range.end, axis].map(|it| self.list([it])), &[])
    }

    /// Moves each axis along by its offset, and crops it or pads it with zeros to its new extent.
    pub(super) fn placed(self, offsets: &[i128], shape: &[usize]) -> Self {
        let axes = offsets.iter().zip(self.shape()).zip(shape);
        let after = axes.map(|((offset, old), &new)| new as i128 - offset - old as i128);
        let pads = Vec::from_iter(offsets.iter().copied().chain(after));
        if pads.iter().all(|&pad| pad == 0) { self } else { self.with("Pad", self.list(pads)) }
    }

    /// One of the Reduce ops. The axes stay, with extent 1.
    pub(super) fn reduced(self, op: &str, axes: &[usize]) -> Self {
        self.op(op, &[self.list(axes.to_vec())], &[("noop_with_empty_axes", int(1))])
    }

    pub(super) fn sum(self, axes: &[usize]) -> Self {
        if axes.is_empty() { self } else { self.reduced("ReduceSum", axes) }
    }

    pub(super) fn mean(self, axes: &[usize]) -> Self {
        self.reduced("ReduceMean", axes)
    }

    /// Undoes a broadcast from `shape`.
    pub(super) fn summed_to(self, shape: &[usize]) -> Self {
        if self.shape() == shape {
            self
        } else {
            self.op("SumTo", &[], &[("shape", ints(shape.to_vec()))])
        }
    }

    /// A list of zeros, to which each element is added at its position.
    pub(super) fn scattered(self, positions: Self, len: usize) -> Self {
        let operands = [positions.flattened().cast(DType::I64), self.flattened()];
        let add = [("reduction", Attr::String("add".to_owned()))];
        self.filled(&[len], 0.0).op("ScatterElements", &operands, &add)
    }
}

macro_rules! arithmetic {
    ($($op:ident $method:ident),*) => {$(
        impl<'a, T: Operand<'a>> $op<T> for Term<'a> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.with(stringify!($op), other)
            }
        }

        impl<'a> $op<Term<'a>> for f64 {
            type Output = Term<'a>;

            fn $method(self, other: Term<'a>) -> Term<'a> {
                self.beside(other).$method(other)
            }
        }
    )*};
}

arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl Neg for Term<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.apply("Neg")
    }
}
