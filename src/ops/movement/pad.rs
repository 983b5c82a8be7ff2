//! Ops that add elements at the ends of axes, or take them away.

use std::ops::Range;

use super::slices::remapped;
use crate::ops::{Call, OpResult, Prepared, axes, ensure, extents, refuse};
use crate::tensor::{TensorType, Wide};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Constant,
    Edge,
    Reflect,
    Wrap,
}

/// What becomes of one axis.
struct Padded {
    /// The indices that cropping leaves. Only these are mirrored or repeated.
    kept: Range<i64>,
    before: i64,
    extent: usize,
}

impl Padded {
    /// `None` if the extent would be negative, or overflow.
    fn new(extent: usize, before: i64, after: i64) -> Option<Self> {
        let padded = i64::try_from(extent as i128 + i128::from(before) + i128::from(after)).ok()?;
        let cropped = |pad: i64| -pad.clamp(-(extent as i64), 0);
        let kept = cropped(before)..extent as i64 - cropped(after);
        Some(Self { kept, before: before.max(0), extent: padded.try_into().ok()? })
    }

    fn source(&self, index: usize, mode: Mode) -> Option<usize> {
        let (offset, len) = (index as i64 - self.before, self.kept.end - self.kept.start);
        let within = match mode {
            _ if (0..len).contains(&offset) => offset,
            Mode::Constant => return None,
            Mode::Edge => offset.clamp(0, len - 1),
            Mode::Wrap => offset.rem_euclid(len),
            Mode::Reflect => {
                let period = (2 * (len - 1)).max(1);
                let phase = offset.rem_euclid(period);
                phase.min(period - phase)
            }
        };
        Some((self.kept.start + within) as usize)
    }
}

pub(super) fn pad(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let mode = match call.string("mode").unwrap_or("constant") {
        "constant" => Mode::Constant,
        "edge" => Mode::Edge,
        "reflect" => Mode::Reflect,
        "wrap" if call.version() >= 19 => Mode::Wrap,
        "wrap" => refuse!("the mode wrap needs opset 19"),
        other => refuse!("mode must be constant, edge, reflect or wrap, not '{other}'"),
    };
    if mode == Mode::Constant {
        call.expect_one_element(2)?;
    }
    // Before opset 11, the pads and the value are attributes.
    let name = if call.version() == 1 { "paddings" } else { "pads" };
    let pads = call.ints_or_list(name, 1)?.unwrap_or_default();
    let fill = call.float("value").map_or(0, |value| value.encode(x.dtype));
    let axes = chosen_axes(call.int_list(3)?.as_deref(), x)?;
    let needed = 2 * axes.len();
    ensure!(pads.len() == needed, "{name} has {} entries, but {x} needs {needed}", pads.len());

    let mut margins = vec![(0, 0); x.rank()];
    for (i, &axis) in axes.iter().enumerate() {
        margins[axis] = (pads[i], pads[axes.len() + i]);
    }
    padded(x, &margins, mode, fill)
}

pub(super) fn center_crop_pad(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let axes = chosen_axes(call.ints("axes"), x)?;
    let asked = extents("shape", &call.int_list(1)?.expect("a required operand"))?;
    ensure!(asked.len() == axes.len(), "shape {asked:?} must give {} extents", axes.len());

    let mut margins = vec![(0, 0); x.rank()];
    for (axis, extent) in axes.into_iter().zip(asked) {
        // Whether it is added or taken away, an odd element goes at the end.
        let growth = extent as i64 - x.shape[axis] as i64;
        margins[axis] = (growth / 2, growth - growth / 2);
    }
    padded(x, &margins, Mode::Constant, 0)
}

fn chosen_axes(written: Option<&[i64]>, x: &TensorType) -> OpResult<Vec<usize>> {
    written.map_or_else(|| Ok((0..x.rank()).collect()), |written| axes(written, x.rank()))
}

/// A third operand, if there is one, takes the place of `fill`.
fn padded(x: &TensorType, margins: &[(i64, i64)], mode: Mode, fill: u64) -> OpResult<Prepared> {
    let mut axes = Vec::new();
    for (axis, &(before, after)) in margins.iter().enumerate() {
        let Some(padded) = Padded::new(x.shape[axis], before, after) else {
            refuse!("pads of {before} and {after} are out of range for axis {axis} of {x}")
        };
        ensure!(
            mode == Mode::Constant || padded.extent == 0 || !padded.kept.is_empty(),
            "pads of {before} and {after} find no element to repeat on axis {axis} of {x}"
        );
        axes.push(padded);
    }
    let shape: Vec<_> = axes.iter().map(|axis| axis.extent).collect();
    Prepared::single(TensorType::new(x.dtype, shape.clone()), move |operands| {
        let given = operands.get(2).filter(|_| mode == Mode::Constant);
        let fill = given.map_or(fill, |value| value.bits(0));
        Ok(remapped(&operands[0], &shape, fill, |axis, index| axes[axis].source(index, mode)))
    })
}
