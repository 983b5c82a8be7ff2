//! The geometry of a window that slides over spatial axes, for convolution and pooling.
//!
//! Coordinates are `i128`, which no stride, dilation or pad that a model can hold overflows.

use crate::ops::{Call, OpResult, ensure, refuse};
use crate::tensor::shape;

pub(super) struct Window {
    axes: Vec<Axis>,
    /// How many places the window takes along each axis: the result's spatial shape.
    pub(super) places: Vec<usize>,
}

struct Axis {
    extent: usize,
    taps: usize,
    stride: i128,
    dilation: i128,
    pad_before: i128,
}

impl Window {
    /// Reads `auto_pad`, `dilations`, `pads` and `strides`, given the operand's spatial extents and
    /// the kernel's, which must be as many.
    pub(super) fn read(call: &Call, extents: &[usize], kernel: &[usize]) -> OpResult<Self> {
        let rank = extents.len();
        ensure!(!kernel.contains(&0), "the kernel {kernel:?} has an extent of 0");
        let strides = per_axis(call, "strides", rank, 1)?;
        let dilations = per_axis(call, "dilations", rank, 1)?;
        let pads = per_axis(call, "pads", 2 * rank, 0)?;
        let auto_pad = call.string("auto_pad").unwrap_or("NOTSET");
        ensure!(
            auto_pad == "NOTSET" || pads.iter().all(|&pad| pad == 0),
            "pads cannot be given with auto_pad '{auto_pad}'"
        );

        let mut window = Self { axes: Vec::new(), places: Vec::new() };
        for (axis, (&extent, &taps)) in extents.iter().zip(kernel).enumerate() {
            let (len, stride, dilation) = (extent as i128, strides[axis], dilations[axis]);
            let span = (taps as i128 - 1) * dilation + 1;
            let (pad_before, places) = match auto_pad {
                "NOTSET" | "VALID" => {
                    let padded = pads[axis] + len + pads[rank + axis];
                    ensure!(
                        span <= padded,
                        "on spatial axis {axis} the window spans {span}, but the padded input only {padded}"
                    );
                    (pads[axis], (padded - span) / stride + 1)
                }
                "SAME_UPPER" | "SAME_LOWER" => {
                    let places = (len + stride - 1) / stride;
                    let padding = ((places - 1) * stride + span - len).max(0);
                    ((padding + i128::from(auto_pad == "SAME_LOWER")) / 2, places)
                }
                _ => refuse!(
                    "auto_pad must be NOTSET, SAME_UPPER, SAME_LOWER or VALID, not '{auto_pad}'"
                ),
            };
            window.axes.push(Axis { extent, taps, stride, dilation, pad_before });
            // A result this large is refused by the caller, as any other would be.
            window.places.push(usize::try_from(places).unwrap_or(usize::MAX));
        }
        Ok(window)
    }

    /// For the window at a row-major place, each tap's position in one channel of the operand, in
    /// the kernel's row-major order. A tap on the padding is `None`.
    pub(super) fn taps(&self, place: usize) -> Vec<Option<usize>> {
        let mut positions = vec![Some(0)];
        for (axis, index) in self.axes.iter().zip(shape::unravel(place, &self.places)) {
            let along = |outer: Option<usize>| {
                (0..axis.taps)
                    .map(move |tap| Some(outer? * axis.extent + axis.coordinate(index, tap)?))
            };
            positions = positions.into_iter().flat_map(along).collect();
        }
        positions
    }
}

impl Axis {
    fn coordinate(&self, place: usize, tap: usize) -> Option<usize> {
        let at = place as i128 * self.stride + tap as i128 * self.dilation - self.pad_before;
        usize::try_from(at).ok().filter(|&at| at < self.extent)
    }
}

/// A list attribute of `len` entries, whose default is also the least that an entry may be.
fn per_axis(call: &Call, name: &str, len: usize, least: i64) -> OpResult<Vec<i128>> {
    let Some(list) = call.ints(name) else { return Ok(vec![least.into(); len]) };
    ensure!(list.len() == len, "{name} {list:?} must have {len} entries");
    ensure!(list.iter().all(|&entry| entry >= least), "{name} {list:?} has an entry below {least}");
    Ok(list.iter().map(|&entry| entry.into()).collect())
}
