//! Ops that rearrange elements and compute nothing. Each states its [`Part`](super::Part)s, and
//! both its evaluation and the compiler's views follow from them.

mod join;
mod parts;
mod reshape;
mod strided;

pub(super) use parts::in_order;

use super::InPlace::View;
use super::Op;

pub(super) const OPS: &[Op] = &[
    Op::new("Concat", join::concat).exact(),
    Op::new("Copy", reshape::identity).exact().pinned(),
    Op::new("Expand", strided::expand).exact().in_place(View),
    Op::new("Flatten", reshape::flatten).exact().in_place(View),
    Op::new("Identity", reshape::identity).exact().in_place(View),
    Op::new("MeshGrid2d", strided::mesh_grid).exact(),
    Op::new("Reshape", reshape::reshape).exact().in_place(View),
    Op::new("Slice", strided::slice).exact().in_place(View),
    Op::new("Squeeze", reshape::squeeze).exact().in_place(View),
    Op::new("Transpose", strided::transpose).exact().in_place(View),
    Op::new("Unsqueeze", reshape::unsqueeze).exact().in_place(View),
];
