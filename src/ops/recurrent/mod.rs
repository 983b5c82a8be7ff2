//! Recurrent layers. They differ only in their cell: the rule for one step of one sequence.

mod activation;
mod cell;
mod layer;

use super::Op;
use cell::Cell;
use layer::layer;

pub(super) const OPS: &[Op] = &[
    Op::new("GRU", |call| {
        let linear_before_reset = call.int("linear_before_reset").unwrap_or(0) != 0;
        layer(call, Cell::Gru { linear_before_reset })
    }),
    Op::new("LSTM", |call| layer(call, Cell::Lstm { coupled: call.flag("input_forget", false)? })),
    Op::new("RNN", |call| layer(call, Cell::Simple)),
];
