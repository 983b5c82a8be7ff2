//! Elements that are written out in the file.

use super::read::{self, Read, mistake};
use crate::tensor::shape::{self, MAX_RANK};
use crate::tensor::{DType, Tensor, Wide, strings};
use crate::yaml::Node;

/// Reads one element to its bit pattern.
pub(super) type ReadElement = fn(&Node, DType) -> Read<u64>;

/// Reads `data` or `bits`. Under a declared shape they are flat, or nested to that shape.
pub(super) fn tensor(
    node: &Node,
    dtype: DType,
    declared: Option<Vec<usize>>,
    element: ReadElement,
) -> Read<Tensor> {
    let nested = nesting(node)?;
    let mut leaves = Vec::new();
    flatten(node, &nested, &mut leaves)?;
    let shape = match declared {
        None => nested,
        Some(shape) => {
            let flat = nested.len() == 1 && shape::checked_count(&shape) == Some(leaves.len());
            // Nesting ends at an empty list, so it cannot show the axes after one.
            let cut_short = leaves.is_empty() && shape.starts_with(&nested);
            if !(flat || cut_short || shape == nested) {
                match nested[..] {
                    [] => {
                        mistake!(node.place, "one value does not make shape {shape:?}; use 'fill'")
                    }
                    [count] => mistake!(node.place, "{count} elements do not fill shape {shape:?}"),
                    _ => mistake!(node.place, "the elements nest as {nested:?}, not as {shape:?}"),
                }
            }
            shape
        }
    };
    Tensor::try_from_bits(dtype, shape, |i| element(leaves[i], dtype))
}

/// The shape that the first item at each depth suggests.
fn nesting(node: &Node) -> Read<Vec<usize>> {
    let lists = std::iter::successors(node.as_sequence(), |items| items.first()?.as_sequence());
    let shape: Vec<_> = lists.map(<[Node]>::len).collect();
    if shape.len() > MAX_RANK {
        mistake!(node.place, "rank {} is over the limit of {MAX_RANK}", shape.len());
    }
    Ok(shape)
}

fn flatten<'a>(node: &'a Node, shape: &[usize], leaves: &mut Vec<&'a Node>) -> Read<()> {
    match (node.as_sequence(), shape.split_first()) {
        (None, None) => leaves.push(node),
        (Some(items), Some((&extent, rest))) if items.len() == extent => {
            items.iter().try_for_each(|item| flatten(item, rest, leaves))?;
        }
        (items, _) => {
            let describe = |length: Option<usize>| match length {
                Some(length) => format!("a list of {length}"),
                None => "a single value".to_owned(),
            };
            let (found, first) = (items.map(<[Node]>::len), shape.first().copied());
            let (found, first) = (describe(found), describe(first));
            mistake!(node.place, "the data is ragged: this is {found}, but the first is {first}");
        }
    }
    Ok(())
}

/// A value: a float is rounded once, and an integer must fit exactly.
pub(super) fn value(node: &Node, dtype: DType) -> Read<u64> {
    if dtype.is_float() {
        let value = node.to_f64()?;
        if dtype.is_minifloat() && !fits_minifloat(value, dtype) {
            mistake!(node.place, "{dtype} cannot hold {value:?}");
        }
        return Ok(value.encode(dtype));
    } else if dtype == DType::String {
        return read::at(node.place, strings::handle(read::text(node)?));
    } else if dtype == DType::Bool {
        return match node.to_i128() {
            Ok(bit @ (0 | 1)) => Ok(bit as u64),
            _ => node.to_bool().map(u64::from),
        };
    }
    let (value, range) = (node.to_i128()?, dtype.integer_range());
    if !range.contains(&value) {
        let (least, most) = range.into_inner();
        mistake!(node.place, "{value} does not fit {dtype}, which holds {least} to {most}");
    }
    Ok(value.encode(dtype))
}

/// Their ranges are so small that a value which became NaN, or the largest, would be a surprise.
fn fits_minifloat(value: f64, dtype: DType) -> bool {
    let held = value.rounded(dtype);
    match value.is_finite() {
        true => {
            value.abs() <= f64::decode(dtype, dtype.largest_bits())
                && held.is_finite()
                && held * value >= 0.0
        }
        false => held == value || held.is_nan() && value.is_nan(),
    }
}

/// A bit pattern.
pub(super) fn pattern(node: &Node, dtype: DType) -> Read<u64> {
    if dtype == DType::String {
        mistake!(node.place, "a string has no bit pattern; use 'data'");
    }
    let most = dtype.bit_mask();
    match u64::try_from(node.to_i128()?) {
        Ok(bits) if bits <= most => Ok(bits),
        _ => {
            let found = node.describe();
            mistake!(node.place, "a bit pattern of {dtype} is 0 to {most:#x}, but found {found}")
        }
    }
}
