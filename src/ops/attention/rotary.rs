//! RotaryEmbedding: turns pairs of a head's elements by angles that depend on the token.

use super::gradient;
use super::heads::Heads;
use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::{Layout, Wide, shape};

pub(super) fn rotary_embedding(call: &Call) -> OpResult<Prepared> {
    let x = Heads::of(call, 0, "num_heads")?;
    let interleaved = call.flag("interleaved", false)?;
    let turned = match call.int("rotary_embedding_dim").unwrap_or(0) {
        0 => x.width,
        written if (1..=x.width as i64).contains(&written) => written as usize,
        written => refuse!("rotary_embedding_dim is {written}, but the head size is {}", x.width),
    };
    ensure!(
        turned.is_multiple_of(2),
        "it turns pairs, but is given {turned} elements of each head"
    );
    let (pairs, cache, ids) = (turned / 2, call.input(1), call.optional_input(3));
    let rank = if ids.is_some() { 2 } else { 3 };
    ensure!(
        cache.rank() == rank && cache.shape[rank - 1] == pairs,
        "cos_cache must have rank {rank} and a last extent of {pairs}, but is {cache}"
    );
    call.expect_shape(2, &cache.shape)?;
    let (name, given) =
        ids.map_or(("cos_cache", &cache.shape[..2]), |ids| ("position_ids", &ids.shape));
    let tokens = [x.batch, x.tokens];
    ensure!(
        given.len() == 2 && shape::broadcasts_to(given, &tokens),
        "{name} covers {given:?} batch items and tokens, but X has {tokens:?}"
    );
    let strides = Layout::row_major(given).broadcast(&tokens).strides;
    let rows = cache.shape[0] as i128;

    Prepared::single(call.input(0).clone(), move |operands| {
        let ids = operands.get(3).map(|ids| ids.widen::<i128>());
        if let Some(id) = ids.iter().flatten().find(|id| !(-rows..rows).contains(id)) {
            refuse!("the position {id} is out of range for a cache of {rows} rows");
        }
        let (mut y, dtype) = (operands[0].clone(), operands[0].dtype());
        for index @ [item, _, token] in x.indices() {
            let entry = item * strides[0] as usize + token * strides[1] as usize;
            let row = ids.as_ref().map_or(entry, |ids| ids[entry].rem_euclid(rows) as usize);
            for pair in 0..pairs {
                let within =
                    if interleaved { [2 * pair, 2 * pair + 1] } else { [pair, pair + pairs] };
                let [first, second] = within.map(|i| x.start(index) + i);
                let [a, b] = [first, second].map(|position| operands[0].at::<f64>(position));
                let [cos, sin] = [1, 2].map(|slot| operands[slot].at::<f64>(row * pairs + pair));
                y.set_bits(first, (cos * a - sin * b).encode(dtype));
                y.set_bits(second, (sin * a + cos * b).encode(dtype));
            }
        }
        Ok(y)
    })
    .map(|it| it.with_rule(move |tape| gradient::rotary(tape, x, turned, interleaved)))
}
