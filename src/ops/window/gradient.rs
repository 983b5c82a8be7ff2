//! The gradients of convolutions and pools, which are convolutions themselves.

use crate::ir::Attr;
use crate::ops::term::{int, ints};
use crate::ops::{Slide, Tape, Term};
use crate::tensor::shape;

/// The three ways to read the sum over images, filters and taps that a convolution is.
pub(super) struct Sliding {
    pub(super) groups: usize,
    pub(super) axes: Vec<Slide>,
}

impl Sliding {
    fn list(&self, entry: fn(&Slide) -> usize) -> Attr {
        ints(self.axes.iter().map(entry))
    }

    fn attrs(&self) -> [(&str, Attr); 3] {
        let (strides, dilations) = (self.list(|it| it.stride), self.list(|it| it.dilation));
        [("group", int(self.groups)), ("strides", strides), ("dilations", dilations)]
    }

    /// Moves the spatial axes by `direction` times their padding, and gives them new extents.
    fn shifted<'a>(
        &self,
        term: Term<'a>,
        direction: i128,
        extent: fn(&Slide) -> usize,
    ) -> Term<'a> {
        let offsets =
            [0, 0].into_iter().chain(self.axes.iter().map(|it| direction * it.pad as i128));
        let shape = term.shape().into_iter().take(2).chain(self.axes.iter().map(extent));
        term.placed(&Vec::from_iter(offsets), &Vec::from_iter(shape))
    }

    /// Exactly what the windows cover, padding included.
    fn covered<'a>(&self, images: Term<'a>) -> Term<'a> {
        self.shifted(images, 1, |it| (it.places - 1) * it.stride + (it.taps - 1) * it.dilation + 1)
    }

    fn gathered<'a>(&self, images: Term<'a>, filters: Term<'a>) -> Term<'a> {
        self.covered(images).op("Conv", &[filters], &self.attrs())
    }

    fn spread<'a>(&self, places: Term<'a>, filters: Term<'a>) -> Term<'a> {
        self.shifted(places.op("ConvTranspose", &[filters], &self.attrs()), -1, |it| it.extent)
    }

    /// The batch takes the part of the channels, and the places that of the taps.
    fn filters<'a>(&self, images: Term<'a>, places: Term<'a>) -> Term<'a> {
        let covered = self.covered(images);
        let mut extents = covered.shape();
        let (batch, channels, plane) =
            (extents[0], extents[1] / self.groups, shape::count(&extents[2..]));
        extents[..2].copy_from_slice(&[channels, self.groups * batch]);
        let by_channel = covered.reshaped(&[batch, self.groups, channels, plane]).swapped(0, 2);
        let (strides, dilations) = (self.list(|it| it.dilation), self.list(|it| it.stride));
        let attrs = [("group", int(self.groups)), ("strides", strides), ("dilations", dilations)];
        by_channel.reshaped(&extents).op("Conv", &[places.swapped(0, 1)], &attrs).swapped(0, 1)
    }

    pub(super) fn conv(&self, tape: Tape) {
        let g = tape.arriving();
        tape.give(0, || self.spread(g, tape.operand(1)));
        tape.give(1, || self.filters(tape.operand(0), g));
        bias(tape);
    }

    pub(super) fn conv_transpose(&self, tape: Tape) {
        let g = tape.arriving();
        tape.give(0, || self.gathered(g, tape.operand(1)));
        tape.give(1, || self.filters(g, tape.operand(0)));
        bias(tape);
    }

    fn ones<'a>(&self, like: Term<'a>, extent: fn(&Slide) -> usize) -> Term<'a> {
        like.filled(&Vec::from_iter([1, 1].into_iter().chain(self.axes.iter().map(extent))), 1.0)
    }
}

fn bias(tape: Tape) {
    let others = (0..tape.arriving().shape().len()).filter(|&axis| axis != 1);
    tape.give(2, || tape.arriving().sum(&Vec::from_iter(others)).flattened());
}

/// Gives each element the sum over the places that cover it. `None` is a global pool's window.
fn unpooled<'a>(window: Option<&Sliding>, places: Term<'a>, operand: &[usize]) -> Term<'a> {
    let Some(window) = window else { return places.expanded(operand) };
    let planes = places.reshaped(&[&[operand[0] * operand[1], 1], &places.shape()[2..]].concat());
    window.spread(planes, window.ones(places, |it| it.taps)).reshaped(operand)
}

/// `divisor` is `None` if it is the number of elements under each place.
pub(super) fn average(tape: Tape, window: Option<&Sliding>, divisor: Option<f64>) {
    let (g, operand) = (tape.widened().arriving(), tape.shape(0));
    let shares = match (divisor, window) {
        (None, Some(it)) => g / it.gathered(it.ones(g, |it| it.extent), it.ones(g, |it| it.taps)),
        _ => g / divisor.unwrap_or(shape::count(&operand[2..]) as f64),
    };
    tape.give(0, || unpooled(window, shares, &operand));
}

pub(super) fn lp(tape: Tape, window: Option<&Sliding>, p: f64) {
    tape.chain(|g, x, y| {
        let shares = (g / y.with("Pow", p - 1.0)).except_where(y.with("Equal", 0.0));
        x.apply("Sign") * x.apply("Abs").with("Pow", p - 1.0) * unpooled(window, shares, &x.shape())
    });
}

/// The first of the largest elements takes it all.
pub(super) fn max(tape: Tape) {
    let (x, len) = (tape.operand(0), shape::count(&tape.shape(0)));
    let winners = x.results("MaxPool", &[], tape.attrs_without(&["storage_order"]), 2)[1];
    // A window that covers only padding has the index -1.
    tape.give(0, || {
        tape.arriving().scattered(winners + 1.0, len + 1).sliced(0, 1..len + 1).reshaped(&x.shape())
    });
}

pub(super) fn global_max(tape: Tape) {
    let operand = tape.shape(0);
    let (planes, plane) = (operand[0] * operand[1], shape::count(&operand[2..]));
    let (g, along) = (tape.arriving().reshaped(&[planes, 1]), [("axis", int(1))]);
    let winners = tape.operand(0).reshaped(&[planes, plane]).op("ArgMax", &[], &along);
    let zeros = g.filled(&[planes, plane], 0.0);
    tape.give(0, || zeros.op("ScatterElements", &[winners, g], &along).reshaped(&operand));
}
