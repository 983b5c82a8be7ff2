//! Ops that rearrange elements and compute nothing. Where it can, each states its
//! [`Part`](super::Part)s, and both its evaluation and the compiler's views follow from them.

mod blocks;
mod gradient;
mod join;
mod pad;
mod parts;
mod reshape;
mod slices;
mod strided;

pub(super) use gradient::{moved, traced};
pub(super) use parts::in_order;
pub(super) use slices::{runs, take};

use super::InPlace::View;
use super::Op;
use super::Rounding::Selection;

pub(super) const OPS: &[Op] = &[
    Op::new("CenterCropPad", pad::center_crop_pad).exact().gradient(moved),
    Op::new("Concat", join::concat).exact().gradient(moved),
    Op::new("Copy", reshape::identity).exact().pinned().rounding(Selection(&[0])).gradient(moved),
    Op::new("DepthToSpace", blocks::depth_to_space)
        .exact()
        .rounding(Selection(&[0]))
        .gradient(moved),
    Op::new("Expand", strided::expand).exact().in_place(View).gradient(moved),
    Op::new("Flatten", reshape::flatten).exact().in_place(View).gradient(moved),
    Op::new("Identity", reshape::identity).exact().in_place(View).gradient(moved),
    Op::new("MeshGrid2d", strided::mesh_grid).exact().gradient(moved),
    Op::new("Pad", pad::pad)
        .exact()
        .rounding(Selection(&[0, 2]))
        .gradient(|tape| traced(tape, &[0, 2])),
    Op::new("Reshape", reshape::reshape).exact().in_place(View).gradient(moved),
    Op::new("Slice", strided::slice).exact().in_place(View).gradient(moved),
    Op::new("SpaceToDepth", blocks::space_to_depth)
        .exact()
        .rounding(Selection(&[0]))
        .gradient(moved),
    Op::new("Split", join::split).exact().gradient(moved),
    Op::new("Squeeze", reshape::squeeze).exact().in_place(View).gradient(moved),
    Op::new("Tile", join::tile).exact().rounding(Selection(&[0])).gradient(moved),
    Op::new("Transpose", strided::transpose).exact().in_place(View).gradient(moved),
    Op::new("Unsqueeze", reshape::unsqueeze).exact().in_place(View).gradient(moved),
];
