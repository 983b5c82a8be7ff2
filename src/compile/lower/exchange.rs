//! What has to cross between tiles.

use crate::compile::strided;
use crate::plan::{Buffer, Transfer, View};

/// Whether a tile can reach all of a view without an exchange.
pub(super) fn is_on_tile(view: &View, tile: usize, buffers: &[Buffer]) -> bool {
    only_tile(view, buffers) == Some(tile) || view.layout.len() == 0
}

/// The tile of a view that lies in one piece.
fn only_tile(view: &View, buffers: &[Buffer]) -> Option<usize> {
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

/// The bytes of a transfer that end on another tile than they start on.
pub(super) fn crossing_bytes(Transfer { from, to, .. }: &Transfer, buffers: &[Buffer]) -> usize {
    let (source, target) = (&buffers[from.buffer.0], &buffers[to.buffer.0]);
    let bytes = |staying: usize| (to.layout.len() - staying) * target.dtype.storage_bytes();
    // Most transfers stage a box on one tile.
    if let (Some(tile), true) = (only_tile(to, buffers), source.spread) {
        let own = source.pieces.get(tile);
        return bytes(own.map_or(0, |own| strided::count_within(&from.layout, &own.elements)));
    }
    let mut staying = 0;
    for piece in &target.pieces {
        // Piece `t` of a spread buffer is on tile `t`, which saves a search on large devices.
        let spread = source.pieces.get(piece.tile).filter(|_| source.spread).into_iter();
        let searched = source
            .pieces
            .iter()
            .take_while(|_| !source.spread)
            .filter(|own| own.tile == piece.tile);
        for own in spread.chain(searched) {
            for region in strided::boxes_within(&to.layout, &piece.elements) {
                staying += strided::count_within(&from.layout.window(&region), &own.elements);
            }
        }
    }
    bytes(staying)
}
