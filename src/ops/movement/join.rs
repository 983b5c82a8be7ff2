//! Ops that lay several operands side by side, or cut one into pieces.

use super::parts::assembled;
use super::slices::remapped;
use crate::ops::{
    Call, OpResult, Part, Prepared, Source, Walk, axis, check_addressable, ensure, extents, refuse,
};
use crate::tensor::{Region, TensorType, shape};

pub(super) fn concat(call: &Call) -> OpResult<Prepared> {
    let first = call.input(0);
    // Only version 1 may leave the axis out.
    let axis = axis(call.int("axis").unwrap_or(1), first.rank())?;
    let across = shape::without(&first.shape, &[axis]);

    let (mut output, mut parts) = (first.clone(), Vec::new());
    output.shape[axis] = 0;
    for (input, ty) in call.inputs().enumerate() {
        ensure!(
            ty.rank() == first.rank() && shape::without(&ty.shape, &[axis]) == across,
            "{first} and {ty} must agree on every axis but {axis}"
        );
        let start = output.shape[axis];
        output.shape[axis] += ty.shape[axis];
        // Checked as it grows, so that the next sum cannot overflow.
        check_addressable(&output)?;
        let target = Region::whole(&ty.shape).with(axis, start..output.shape[axis]);
        let source = Source::Walks((0..ty.rank()).map(Walk::whole).collect());
        parts.push(Part { input, output: 0, target, source });
    }
    assembled(vec![output], parts)
}

pub(super) fn split(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let axis = axis(call.int("axis").unwrap_or(0), x.rank())?;
    let (mut outputs, mut parts, mut start) = (Vec::new(), Vec::new(), 0);
    for (output, len) in split_lengths(call, x.shape[axis])?.into_iter().enumerate() {
        let mut ty = x.clone();
        let mut walks: Vec<_> = (0..x.rank()).map(Walk::whole).collect();
        ty.shape[axis] = len;
        if len > 0 {
            walks[axis] = Walk::Along { axis, start, step: 1 };
        }
        parts.push(Part { output, ..Part::only(&ty.shape, Source::Walks(walks)) });
        outputs.push(ty);
        start += len;
    }
    assembled(outputs, parts)
}

/// One length for each output. They add up to `extent`.
fn split_lengths(call: &Call, extent: usize) -> OpResult<Vec<usize>> {
    let count = call.output_count();
    let fed = if call.version() == 1 { call.whole_floats(1)? } else { call.int_list(1)? };
    let written = fed.or(call.ints("split").map(<[i64]>::to_vec));
    match (written, call.int("num_outputs")) {
        (Some(_), Some(_)) => refuse!("it takes split or num_outputs, but not both"),
        (Some(written), None) => {
            let lengths = extents("split", &written)?;
            ensure!(lengths.len() == count, "split is {written:?}, but it has {count} outputs");
            let total = lengths.iter().try_fold(0usize, |total, &len| total.checked_add(len));
            ensure!(total == Some(extent), "split {written:?} does not add up to {extent}");
            Ok(lengths)
        }
        (None, Some(asked)) => {
            ensure!(asked == count as i64, "num_outputs is {asked}, but it has {count} outputs");
            let each = extent.div_ceil(count);
            let Some(last) = extent.checked_sub(each * (count - 1)) else {
                refuse!(
                    "{extent} elements do not make {count} parts of which only the last is short"
                )
            };
            Ok([vec![each; count - 1], vec![last]].concat())
        }
        (None, None) => {
            ensure!(call.version() < 18, "it needs split or num_outputs");
            ensure!(
                extent.is_multiple_of(count),
                "{extent} elements do not make {count} equal parts"
            );
            Ok(vec![extent / count; count])
        }
    }
}

/// Beyond this many, the parts of a Tile cost the compiler more than they save.
const MOST_TILE_PARTS: usize = 256;

/// Version 1 repeats along one axis, and takes the count and the axis as floats.
fn written_repeats(call: &Call) -> OpResult<Vec<i64>> {
    if call.version() > 1 {
        return Ok(call.int_list(1)?.expect("a required operand"));
    }
    let number = |slot| -> OpResult<i64> {
        call.expect_one_element(slot)?;
        Ok(call.whole_floats(slot)?.expect("a required operand")[0])
    };
    let rank = call.input(0).rank();
    let mut repeats = vec![1; rank];
    repeats[axis(number(2)?, rank)?] = number(1)?;
    Ok(repeats)
}

pub(super) fn tile(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let repeats = extents("repeats", &written_repeats(call)?)?;
    ensure!(repeats.len() == x.rank(), "repeats {repeats:?} needs one entry for each axis of {x}");
    let tiled = x.shape.iter().zip(&repeats).map(|(extent, &times)| extent.saturating_mul(times));
    let output = TensorType::new(x.dtype, tiled.collect::<Vec<_>>());
    check_addressable(&output)?;

    // One part covers all the repeats of an axis of extent 1.
    let stretched: Vec<_> = (0..x.rank()).filter(|&axis| x.shape[axis] == 1).collect();
    let copies = shape::collapsed(&repeats, &stretched);
    let count = if output.len() == 0 { 0 } else { shape::count(&copies) };
    if count == 0 || count > MOST_TILE_PARTS {
        return Prepared::single(output.clone(), move |operands| {
            let x = &operands[0];
            Ok(remapped(x, &output.shape, 0, |axis, index| Some(index % x.shape()[axis])))
        });
    }
    let part = |copy: usize| {
        let (mut target, mut walks) = (Region::whole(&output.shape), vec![Walk::Repeat; x.rank()]);
        for (axis, index) in shape::unravel(copy, &copies).into_iter().enumerate() {
            if let extent @ 2.. = x.shape[axis] {
                target = target.with(axis, index * extent..(index + 1) * extent);
                walks[axis] = Walk::whole(axis);
            }
        }
        Part { input: 0, output: 0, target, source: Source::Walks(walks) }
    };
    let parts = (0..count).map(part).collect();
    assembled(vec![output], parts)
}
