//! The distinct elements or slices of a tensor. The results' shapes depend on the operand's value.

use std::cmp::Ordering;

use super::top_k::ascending;
use crate::ops::movement::take;
use crate::ops::{Call, OpResult, Prepared, axis};
use crate::tensor::{Claim, DType, Tensor, TensorType, Wide, shape, widened};

pub(super) fn unique(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let sorted = call.flag("sorted", true)?;
    let (viewed, axis) = match call.int("axis") {
        Some(written) => (x.shape.clone(), axis(written, x.rank())?),
        None => (vec![x.len()], 0),
    };
    let (extent, mut shape) = (viewed[axis], viewed.clone());
    let group = move |x: &Tensor| {
        let x = x.reshaped(viewed.clone());
        (widened!(x.dtype(), group_slices(&x, axis, sorted)), x)
    };
    let count = group(&call.value(0)?).0.firsts.len();
    shape[axis] = count;

    let mut outputs = vec![TensorType::new(x.dtype, shape.clone())];
    outputs.extend([count, extent, count].map(|len| TensorType::new(DType::I64, [len])));
    outputs.truncate(call.output_count());
    Prepared::several(outputs.clone(), move |operands| {
        let (Groups { firsts, inverse, counts }, x) = group(&operands[0]);
        let mut results = vec![take(&x, axis, &firsts, &shape)];
        for (ty, list) in outputs[1..].iter().zip([firsts, inverse, counts]) {
            let entry = |i: usize| list.get(i).map_or(0, |&entry| entry as u64);
            results.push(Tensor::from_bits(ty.dtype, ty.shape.clone(), entry));
        }
        Ok(results)
    })
}

/// The groups of equal slices.
#[derive(Default)]
struct Groups {
    firsts: Vec<usize>,
    /// The group of each slice. Left empty if the slices are, since they may be vast in number.
    inverse: Vec<usize>,
    counts: Vec<usize>,
}

fn group_slices<W: Wide>(x: &Tensor, axis: usize, sorted: bool) -> Groups {
    let (extent, run) = (x.shape()[axis], shape::count(&x.shape()[axis + 1..]));
    if extent == 0 {
        return Groups::default();
    } else if x.len() == 0 {
        return Groups { firsts: vec![0], inverse: Vec::new(), counts: vec![extent] };
    }
    let at = |slice: usize, i: usize| (i / run * extent + slice) * run + i % run;
    let order = |a, b| match x.dtype() {
        DType::String => x.text(a).cmp(&x.text(b)),
        _ => ascending(x.at::<W>(a), x.at::<W>(b)),
    };
    let compare = |&a: &usize, &b: &usize| {
        let mut orders = (0..x.len() / extent).map(|i| order(at(a, i), at(b, i)));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    };
    // The sort is stable, so each group starts with its first occurrence.
    let _order_and_inverse = Claim::of::<[usize; 2]>(extent);
    let mut order: Vec<_> = (0..extent).collect();
    order.sort_by(compare);
    let mut scratch = Claim::default();
    let groups = order.chunk_by(|a, b| compare(a, b).is_eq());
    let mut groups: Vec<_> = groups.inspect(|_| scratch.add::<[usize; 4]>(1)).collect();
    if !sorted {
        groups.sort_by(|a, b| ascending(a[0] as i128, b[0] as i128));
    }
    let mut inverse = vec![0; extent];
    for (number, group) in groups.iter().enumerate() {
        group.iter().for_each(|&slice| inverse[slice] = number);
    }
    let (firsts, counts) = groups.iter().map(|group| (group[0], group.len())).unzip();
    Groups { firsts, inverse, counts }
}
