//! The geometry of a window that slides over spatial axes, for convolution and pooling.
//!
//! Coordinates are `i128`, which no stride, dilation or pad that a model can hold overflows.

use std::ops::Range;

use crate::ops::call::spatial;
use crate::ops::{Call, OpResult, Slide, ensure, extents, refuse};
use crate::tensor::{shape, work};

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
    pad_after: i128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum AutoPad {
    NotSet,
    Valid,
    SameUpper,
    SameLower,
}

/// The `kernel_shape` of an op that has no weights to take it from.
pub(super) fn written_kernel(call: &Call) -> OpResult<Vec<usize>> {
    let x = call.input(0);
    let kernel = extents("kernel_shape", call.ints("kernel_shape").unwrap_or_default())?;
    let rank = spatial(x)?.len();
    ensure!(kernel.len() == rank, "X is {x}, so kernel_shape {kernel:?} must have {rank} entries");
    Ok(kernel)
}

impl Window {
    /// Reads `auto_pad`, `ceil_mode`, `dilations`, `pads` and `strides`, given the operand's spatial
    /// extents and the kernel's, which must be as many.
    pub(super) fn read(call: &Call, extents: &[usize], kernel: &[usize]) -> OpResult<Self> {
        let (mut axes, auto_pad) = read_axes(call, extents, kernel)?;
        // The spec's two formulas for VALID give the same count.
        let ceil = call.flag("ceil_mode", false)? && auto_pad == AutoPad::NotSet;
        let mut places = Vec::new();
        for (index, axis) in axes.iter_mut().enumerate() {
            let (len, stride, span) = (axis.extent as i128, axis.stride, axis.span());
            let count = if matches!(auto_pad, AutoPad::SameUpper | AutoPad::SameLower) {
                let count = (len + stride - 1) / stride;
                axis.share(((count - 1) * stride + span - len).max(0), auto_pad);
                count
            } else {
                let padded = axis.pad_before + len + axis.pad_after;
                let room = padded - span + if ceil { stride - 1 } else { 0 };
                // The spec's formula rounds down, so a window a little too wide has no places.
                let last = room.div_euclid(stride);
                ensure!(
                    last >= -1,
                    "on spatial axis {index} the window spans {span}, but the padded input only {padded}"
                );
                let starts_past_the_input = last * stride >= axis.pad_before + len;
                last + i128::from(!(ceil && starts_past_the_input))
            };
            places.push(saturated(count));
        }
        Ok(Self { axes, places })
    }

    /// The window whose places are an operand's spatial extents, for the ops that undo one. It also
    /// reads `output_padding` and `output_shape`; [`Window::extents`] is the result's spatial shape.
    pub(super) fn read_transposed(
        call: &Call,
        places: &[usize],
        kernel: &[usize],
    ) -> OpResult<Self> {
        let rank = places.len();
        let (mut axes, auto_pad) = read_axes(call, places, kernel)?;
        let extra = per_axis(call, "output_padding", rank, 0)?;
        let written = call.ints("output_shape").map(|_| per_axis(call, "output_shape", rank, 0));
        let written = written.transpose()?;
        for (index, axis) in axes.iter_mut().enumerate() {
            let (count, extra) = (places[index] as i128, extra[index]);
            ensure!(
                extra < axis.stride.max(axis.dilation),
                "on spatial axis {index} output_padding is {extra}, but must be below the stride or the dilation"
            );
            let full = (count - 1) * axis.stride + axis.span() + extra;
            let same = matches!(auto_pad, AutoPad::SameUpper | AutoPad::SameLower);
            let target = written.as_ref().map(|shape| shape[index]);
            let extent = match target.or(same.then_some(count * axis.stride)) {
                Some(extent) => {
                    // A result beyond the windows' reach grows at its end.
                    // Without `auto_pad`, version 1 takes the odd element off the end.
                    let odd_at_end = call.version() == 1 && !same;
                    let side = if odd_at_end { AutoPad::SameUpper } else { auto_pad };
                    axis.share((full - extent).max(0), side);
                    extent
                }
                None => full - axis.pad_before - axis.pad_after,
            };
            ensure!(extent >= 0, "on spatial axis {index} the result would have extent {extent}");
            axis.extent = saturated(extent);
        }
        Ok(Self { axes, places: places.to_vec() })
    }

    /// The spatial shape that the window slides over.
    pub(super) fn extents(&self) -> Vec<usize> {
        self.axes.iter().map(|axis| axis.extent).collect()
    }

    /// `None` if a stride, dilation or pad is so large that coordinates might overflow.
    pub(super) fn slides(&self) -> Option<Vec<Slide>> {
        let small = |n: i128| u16::try_from(n).ok().map(usize::from);
        let slide = |(axis, &places): (&Axis, &usize)| {
            let (stride, dilation) = (small(axis.stride)?, small(axis.dilation)?);
            let pad = small(axis.pad_after).and(small(axis.pad_before))?;
            Some(Slide { extent: axis.extent, taps: axis.taps, places, stride, dilation, pad })
        };
        self.axes.iter().zip(&self.places).map(slide).collect()
    }

    /// Calls `visit` for each place in row-major order, with the positions in one channel that the
    /// window there covers, without its padding. The cost does not grow with the padding.
    pub(super) fn for_each_cover(&self, visit: &mut dyn FnMut(&[usize])) {
        fn descend(
            axes: &[Axis],
            places: &[usize],
            outer: &[usize],
            visit: &mut dyn FnMut(&[usize]),
        ) {
            let Some((axis, inner)) = axes.split_first() else { return visit(outer) };
            let (mut covered, step) = (Vec::new(), axis.dilation as usize);
            for place in 0..places[0] {
                let taps = axis.taps_inside(place);
                let first = axis.unbounded(place, taps.start) as usize;
                work::spend(outer.len() + 1);
                covered.clear();
                for row in outer {
                    covered
                        .extend((0..taps.len()).map(|tap| row * axis.extent + first + tap * step));
                }
                descend(inner, &places[1..], &covered, visit);
            }
        }
        descend(&self.axes, &self.places, &[0], visit);
    }

    /// How many taps the kernel has, which may be more than an integer holds.
    pub(super) fn tap_count(&self) -> f64 {
        self.axes.iter().map(|axis| axis.taps as f64).product()
    }

    /// Each row-major tap and place that fall on a position in one channel.
    pub(super) fn falling_on(&self, position: usize) -> Vec<(usize, usize)> {
        let mut pairs = vec![(0, 0)];
        let coordinates = shape::unravel(position, &self.extents());
        for ((axis, &places), at) in self.axes.iter().zip(&self.places).zip(coordinates) {
            let place_of = |tap: usize| {
                let distance = at as i128 - axis.unbounded(0, tap);
                let place = usize::try_from(distance / axis.stride).ok()?;
                (distance % axis.stride == 0 && place < places).then_some((tap, place))
            };
            work::spend(axis.taps);
            let along: Vec<_> = (0..axis.taps).filter_map(place_of).collect();
            let extend = |(outer_tap, outer_place): (usize, usize)| {
                along.iter().map(move |(tap, place)| {
                    (outer_tap * axis.taps + tap, outer_place * places + place)
                })
            };
            pairs = pairs.into_iter().flat_map(extend).collect();
        }
        pairs
    }

    /// Where a tap of the window at a place lies along an axis, which may be outside the operand.
    pub(super) fn coordinate(&self, axis: usize, place: usize, tap: usize) -> i128 {
        self.axes[axis].unbounded(place, tap)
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
    fn span(&self) -> i128 {
        (self.taps as i128 - 1) * self.dilation + 1
    }

    /// Splits padding between the two ends. Only SAME_UPPER puts an odd element after.
    fn share(&mut self, padding: i128, auto_pad: AutoPad) {
        self.pad_before = (padding + i128::from(auto_pad != AutoPad::SameUpper)) / 2;
        self.pad_after = padding - self.pad_before;
    }

    fn unbounded(&self, place: usize, tap: usize) -> i128 {
        place as i128 * self.stride + tap as i128 * self.dilation - self.pad_before
    }

    fn coordinate(&self, place: usize, tap: usize) -> Option<usize> {
        usize::try_from(self.unbounded(place, tap)).ok().filter(|&at| at < self.extent)
    }

    fn taps_inside(&self, place: usize) -> Range<usize> {
        let first_from = |bound: i128| {
            let distance = (bound - self.unbounded(place, 0)).max(0);
            // Dividing these is slow, and seldom needed.
            let taps = if self.dilation == 1 {
                distance
            } else {
                (distance + self.dilation - 1) / self.dilation
            };
            taps.min(self.taps as i128) as usize
        };
        first_from(0)..first_from(self.extent as i128)
    }
}

fn read_axes(call: &Call, extents: &[usize], kernel: &[usize]) -> OpResult<(Vec<Axis>, AutoPad)> {
    let rank = extents.len();
    ensure!(!kernel.contains(&0), "the kernel {kernel:?} has an extent of 0");
    let strides = per_axis(call, "strides", rank, 1)?;
    let dilations = per_axis(call, "dilations", rank, 1)?;
    let pads = per_axis(call, "pads", 2 * rank, 0)?;
    let written = call.string("auto_pad").unwrap_or("NOTSET");
    let auto_pad = match written {
        "NOTSET" => AutoPad::NotSet,
        "VALID" => AutoPad::Valid,
        "SAME_UPPER" => AutoPad::SameUpper,
        "SAME_LOWER" => AutoPad::SameLower,
        _ => refuse!("auto_pad must be NOTSET, SAME_UPPER, SAME_LOWER or VALID, not '{written}'"),
    };
    ensure!(
        auto_pad == AutoPad::NotSet || pads.iter().all(|&pad| pad == 0),
        "pads cannot be given with auto_pad '{written}'"
    );
    let axis = |i: usize| Axis {
        extent: extents[i],
        taps: kernel[i],
        stride: strides[i],
        dilation: dilations[i],
        pad_before: pads[i],
        pad_after: pads[rank + i],
    };
    Ok(((0..rank).map(axis).collect(), auto_pad))
}

/// A result with an extent this large is refused by the caller, as any other would be.
fn saturated(extent: i128) -> usize {
    usize::try_from(extent).unwrap_or(usize::MAX)
}

/// A list attribute of `len` entries, whose default is also the least that an entry may be.
fn per_axis(call: &Call, name: &str, len: usize, least: i64) -> OpResult<Vec<i128>> {
    let Some(list) = call.ints(name) else { return Ok(vec![least.into(); len]) };
    ensure!(list.len() == len, "{name} {list:?} must have {len} entries");
    ensure!(list.iter().all(|&entry| entry >= least), "{name} {list:?} has an entry below {least}");
    Ok(list.iter().map(|&entry| entry.into()).collect())
}
