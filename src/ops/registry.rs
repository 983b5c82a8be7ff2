//! The implemented ops. Each family lists its own.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::{
    Flow, Op, attention, classic, control, elementwise, generate, image, indexing, linalg,
    movement, nn, order, quantise, random, recurrent, reduce, signal, training, window,
};

const FAMILIES: &[&[Op]] = &[
    attention::OPS,
    classic::OPS,
    control::OPS,
    elementwise::OPS,
    generate::OPS,
    image::OPS,
    indexing::OPS,
    linalg::OPS,
    movement::OPS,
    nn::OPS,
    order::OPS,
    random::OPS,
    recurrent::OPS,
    quantise::OPS,
    reduce::OPS,
    signal::OPS,
    training::OPS,
    window::OPS,
];

static BY_NAME: LazyLock<HashMap<&'static str, &'static Op>> =
    LazyLock::new(|| FAMILIES.iter().copied().flatten().map(|op| (op.name, op)).collect());

pub(crate) fn find(name: &str) -> Option<&'static Op> {
    BY_NAME.get(name).copied()
}

/// How an op runs its subgraphs, if it has any.
pub(crate) fn flow(name: &str) -> Option<Flow> {
    find(name)?.flow()
}

/// Every implemented op, by name.
pub(crate) fn all() -> impl Iterator<Item = &'static Op> {
    let mut ops: Vec<_> = BY_NAME.values().copied().collect();
    ops.sort_unstable_by_key(|op| op.name);
    ops.into_iter()
}
