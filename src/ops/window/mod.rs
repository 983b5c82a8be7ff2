//! Ops that slide a window over spatial axes: convolution, pooling and their inverses.

mod conv;
mod geometry;
mod pool;

use super::Op;
use pool::Pool;

pub(super) const OPS: &[Op] = &[
    Op::new("AveragePool", |call| pool::average(call, Pool::sliding(call)?)),
    Op::new("Conv", conv::conv),
    Op::new("GlobalAveragePool", |call| pool::average(call, Pool::global(call)?)),
    Op::new("GlobalLpPool", |call| pool::lp(call, Pool::global(call)?)),
    Op::new("GlobalMaxPool", |call| pool::max(call, Pool::global(call)?)).exact(),
    Op::new("LpPool", |call| pool::lp(call, Pool::sliding(call)?)),
    // Not exact: the spec leaves open which of two equal elements gives the index.
    Op::new("MaxPool", |call| pool::max(call, Pool::sliding(call)?)),
    Op::new("MaxUnpool", pool::max_unpool),
];
