//! What has to cross between tiles.

use std::collections::HashMap;

use crate::compile::strided;
use crate::plan::{Buffer, Transfer, View};

/// Whether a tile can reach all of a view without an exchange.
pub(super) fn is_on_tile(view: &View, tile: usize, buffers: &[Buffer]) -> bool {
    only_tile(view, buffers) == Some(tile) || view.layout.len() == 0
}

/// The tile of a view that lies in one piece.
pub(super) fn only_tile(view: &View, buffers: &[Buffer]) -> Option<usize> {
    let span = view.layout.span();
    let piece = buffers[view.buffer.0].piece_at(span.start)?;
    (span.end <= piece.elements.end).then_some(piece.tile)
}

/// The tile that holds the first element of a view.
pub(super) fn first_tile(view: &View, buffers: &[Buffer]) -> Option<usize> {
    let piece =
        buffers[view.buffer.0].piece_at(view.layout.offset).filter(|_| view.layout.len() > 0);
    Some(piece?.tile)
}

/// Takes out each fetch of a scattered box that an earlier one has gathered, and has it start from
/// that copy, which is in one piece.
pub(super) fn take_relays(fetches: &mut Vec<Transfer>) -> Vec<Transfer> {
    let mut gathered = HashMap::new();
    let is_relayed = |fetch: &mut Transfer| {
        let View { buffer, layout } = &fetch.from;
        if layout.is_row_major() {
            return false;
        }
        let source = (buffer.0, layout.offset, layout.shape.clone(), layout.strides.clone());
        let first: &View = gathered.entry(source).or_insert_with(|| fetch.to.clone());
        (first.buffer != fetch.to.buffer).then(|| fetch.from = first.clone()).is_some()
    };
    fetches.extract_if(.., is_relayed).collect()
}

/// The bytes of a transfer that end on another tile than they start on.
pub(super) fn crossing_bytes(Transfer { from, to, .. }: &Transfer, buffers: &[Buffer]) -> usize {
    let (source, target) = (&buffers[from.buffer.0], &buffers[to.buffer.0]);
    let bytes = |staying: usize| (to.layout.len() - staying) * target.dtype.storage_bytes();
    let already_on = |tile, view: &View| {
        let own = buffers[view.buffer.0].pieces_on(tile);
        own.map(|own| strided::count_within(&view.layout, &own.elements)).sum()
    };
    // Most transfers take a box to one tile, or from one.
    match (only_tile(from, buffers), only_tile(to, buffers)) {
        (_, Some(tile)) => return bytes(already_on(tile, from)),
        (Some(tile), _) => return bytes(already_on(tile, to)),
        (None, None) => {}
    }
    let mut staying = 0;
    for piece in &target.pieces {
        for own in source.pieces_on(piece.tile) {
            for region in strided::boxes_within(&to.layout, &piece.elements) {
                staying += strided::count_within(&from.layout.window(&region), &own.elements);
            }
        }
    }
    bytes(staying)
}

/// The bytes that a gather moves: its indices to each other tile of the table, and its whole result,
/// since no plan can tell which of that is already in place.
pub(super) fn lookup_bytes([table, indices, to]: [&View; 3], buffers: &[Buffer]) -> usize {
    let bytes = |view: &View| view.layout.len() * buffers[view.buffer.0].dtype.storage_bytes();
    let shards = strided::tiles_of(table, &buffers[table.buffer.0]);
    let lacking = shards.iter().filter(|&&tile| !is_on_tile(indices, tile, buffers)).count();
    let stays = matches!(shards[..], [tile] if is_on_tile(to, tile, buffers));
    lacking * bytes(indices) + if stays { 0 } else { bytes(to) }
}
