//! Ops that trade channels for square blocks of an image.

use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::{Layout, TensorType};

pub(super) fn depth_to_space(call: &Call) -> OpResult<Prepared> {
    let ([batch, channels, height, width], block, depth_first) = read(call)?;
    let x = call.input(0);
    ensure!(
        channels.is_multiple_of(block.saturating_mul(block)),
        "the channels of {x} do not divide into blocks of {block} by {block}"
    );
    let depth = channels / block / block;
    let shape = [batch, depth, height.saturating_mul(block), width.saturating_mul(block)];
    match depth_first {
        true => shuffled(x, [batch, block, block, depth, height, width], [0, 3, 4, 1, 5, 2], shape),
        false => {
            shuffled(x, [batch, depth, block, block, height, width], [0, 1, 4, 2, 5, 3], shape)
        }
    }
}

pub(super) fn space_to_depth(call: &Call) -> OpResult<Prepared> {
    let ([batch, channels, height, width], block, depth_first) = read(call)?;
    let x = call.input(0);
    ensure!(
        height.is_multiple_of(block) && width.is_multiple_of(block),
        "the height and width of {x} do not divide into blocks of {block} by {block}"
    );
    let (rows, columns) = (height / block, width / block);
    let shape = [batch, channels.saturating_mul(block).saturating_mul(block), rows, columns];
    let order = if depth_first { [0, 3, 5, 1, 2, 4] } else { [0, 1, 3, 5, 2, 4] };
    shuffled(x, [batch, channels, rows, block, columns, block], order, shape)
}

/// The operand's extents, the side of a block, and whether the mode is DCR.
fn read(call: &Call) -> OpResult<([usize; 4], usize, bool)> {
    let x = call.input(0);
    let Ok(extents) = x.shape[..].try_into() else { refuse!("input must have rank 4, but is {x}") };
    let block = call.int("blocksize").expect("a required attribute");
    ensure!(block > 0, "blocksize must be positive, but is {block}");
    let mode = call.string("mode").unwrap_or("DCR");
    ensure!(matches!(mode, "DCR" | "CRD"), "mode must be DCR or CRD, not '{mode}'");
    Ok((extents, block as usize, mode == "DCR"))
}

/// Reshapes to `split`, transposes by `order`, and reshapes to `shape`.
fn shuffled(
    x: &TensorType,
    split: [usize; 6],
    order: [usize; 6],
    shape: [usize; 4],
) -> OpResult<Prepared> {
    Prepared::single(TensorType::new(x.dtype, shape), move |operands| {
        let x = &operands[0];
        // The split of an empty tensor may have strides too large to address.
        if x.len() == 0 {
            return Ok(x.reshaped(shape));
        }
        Ok(x.pick(shape, Layout::row_major(&split).permuted(&order).positions()))
    })
}
