//! Resize and its forerunner Upsample, which resample one axis at a time.

use super::taps::{Filter, Taps, clamped, within};
use super::target::{self, AxisScale};
use crate::ops::movement::take;
use crate::ops::{Call, OpResult, Prepared, Tape, ensure, refuse};
use crate::tensor::{Claim, DType, Tensor, TensorType, Wide, shape};

/// How an index of the result maps to a coordinate in the operand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Transform {
    HalfPixel,
    HalfPixelSymmetric,
    PytorchHalfPixel,
    TfHalfPixel,
    AlignCorners,
    Asymmetric,
    Crop,
}

#[derive(Clone, Copy)]
enum Method {
    /// Rounds a coordinate, given the axis.
    Nearest(fn(f64, &AxisScale) -> f64),
    Blend(Filter),
}

#[derive(Clone)]
struct Resize {
    stretches: Vec<AxisScale>,
    output: TensorType,
    transform: Transform,
    method: Method,
    antialias: bool,
    exclude_outside: bool,
    extrapolation: f64,
}

pub(super) fn upsample(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let scales = match call.version() {
        1 => {
            ensure!(x.rank() == 4, "before opset 7 X must have rank 4, but is {x}");
            let scale = |name| call.float(name).expect("a required attribute");
            vec![1.0, 1.0, scale("height_scale"), scale("width_scale")]
        }
        7 => call.floats("scales").expect("a required attribute"),
        _ => {
            call.expect_shape(1, &[x.rank()])?;
            call.value(1)?.widen()
        }
    };
    ensure!(scales.len() == x.rank(), "scales {scales:?} needs one entry for each axis of {x}");
    ensure!(scales.iter().all(|&scale| scale >= 1.0), "scales {scales:?} must be at least 1");
    stretched(call, target::scaled(x, &scales)?)
}

pub(super) fn resize(call: &Call) -> OpResult<Prepared> {
    stretched(call, target::read(call, if call.version() < 11 { 1 } else { 2 })?)
}

fn stretched(call: &Call, stretches: Vec<AxisScale>) -> OpResult<Prepared> {
    let transform = read_transform(call)?;
    if transform == Transform::Crop {
        ensure!(call.optional_input(1).is_some(), "tf_crop_and_resize needs roi");
        call.expect_shape(1, &[2 * stretches.len()])?;
    }
    let mut output = call.input(0).clone();
    stretches.iter().for_each(|stretch| output.shape[stretch.axis] = stretch.to);
    let resize = Resize {
        stretches,
        output: output.clone(),
        transform,
        method: read_method(call)?,
        antialias: call.flag("antialias", false)?,
        exclude_outside: call.flag("exclude_outside", false)?,
        extrapolation: call.float("extrapolation_value").unwrap_or(0.0),
    };
    // A crop reads its region from an operand as it runs.
    let for_rule = (transform != Transform::Crop).then(|| resize.clone());
    Ok(Prepared::single(
        output,
        move |operands| Ok(resize.evaluate(&operands[0], operands.get(1))),
    )?
    .with_rule_of(for_rule, Resize::rule))
}

fn read_transform(call: &Call) -> OpResult<Transform> {
    let version = call.version();
    let default = if version < 11 { "asymmetric" } else { "half_pixel" };
    Ok(match call.string("coordinate_transformation_mode").unwrap_or(default) {
        "half_pixel" => Transform::HalfPixel,
        "half_pixel_symmetric" if version >= 19 => Transform::HalfPixelSymmetric,
        "pytorch_half_pixel" => Transform::PytorchHalfPixel,
        "tf_half_pixel_for_nn" if version == 11 => Transform::TfHalfPixel,
        "align_corners" => Transform::AlignCorners,
        "asymmetric" => Transform::Asymmetric,
        "tf_crop_and_resize" => Transform::Crop,
        other => refuse!("version {version} has no coordinate_transformation_mode '{other}'"),
    })
}

fn read_method(call: &Call) -> OpResult<Method> {
    let version = call.version();
    let a = call.float("cubic_coeff_a").unwrap_or(-0.75);
    let round: fn(f64, &AxisScale) -> f64 = match call.string("nearest_mode") {
        None if version < 11 => |at, axis| if axis.over < 1.0 { at.ceil() } else { at.floor() },
        None | Some("round_prefer_floor") => |at, _| (at - 0.5).ceil(),
        Some("round_prefer_ceil") => |at, _| (at + 0.5).floor(),
        Some("floor") => |at, _| at.floor(),
        Some("ceil") => |at, _| at.ceil(),
        Some(other) => refuse!(
            "nearest_mode must be round_prefer_floor, round_prefer_ceil, floor or ceil, not '{other}'"
        ),
    };
    let are_strings = call.input(0).dtype == DType::String;
    let fills_with_a_number = call.float("extrapolation_value").is_some_and(|it| it != 0.0);
    ensure!(!(are_strings && fills_with_a_number), "extrapolation_value is no string");
    Ok(match call.string("mode").unwrap_or("nearest") {
        "nearest" => Method::Nearest(round),
        _ if are_strings => refuse!("strings cannot be blended"),
        "bilinear" if version == 1 => Method::Blend(Filter::Linear),
        "linear" if version > 1 => Method::Blend(Filter::Linear),
        "cubic" if version >= 11 => Method::Blend(Filter::Cubic(a)),
        other => refuse!("version {version} has no mode '{other}'"),
    })
}

/// An axis, and the coordinate that each index of the result reads: `None` if cropped outside.
type Sources<'a> = (&'a AxisScale, Vec<Option<f64>>);

impl Resize {
    /// Along each axis, the op is a product with the matrix that it makes of the identity.
    fn rule(&self, tape: Tape) {
        let mut g = tape.widened().arriving();
        let is_changed = |it: &&AxisScale| {
            it.from != it.to || it.over != it.under || self.transform == Transform::TfHalfPixel
        };
        for &stretch @ AxisScale { axis, from, to, .. } in self.stretches.iter().filter(is_changed)
        {
            let identity =
                Tensor::from_fn(g.dtype(), [from, from], |i| f64::from(i / from == i % from));
            let (stretches, output) =
                (vec![AxisScale { axis: 1, ..stretch }], TensorType::new(g.dtype(), [from, to]));
            let weights = g.constant(Self { stretches, output, ..*self }.evaluate(&identity, None));
            let mut extents = g.shape();
            let [outer, inner] = [&extents[..axis], &extents[axis + 1..]].map(shape::count);
            extents[axis] = from;
            g = weights.with("MatMul", g.reshaped(&[outer, to, inner])).reshaped(&extents);
        }
        tape.give(0, || g);
    }

    fn evaluate(&self, x: &Tensor, region: Option<&Tensor>) -> Tensor {
        let TensorType { dtype, shape } = &self.output;
        if self.output.len() == 0 {
            return Tensor::zeros(*dtype, &shape[..]);
        }
        // A coordinate for each index, and the element that is nearest to it.
        let _scratch =
            Claim::of::<(Option<f64>, usize)>(self.stretches.iter().map(|it| it.to).sum());
        let mut sources: Vec<Sources> = Vec::new();
        for (entry, stretch) in self.stretches.iter().enumerate() {
            let roi = || {
                [entry, self.stretches.len() + entry].map(|i| region.expect("a crop's roi").at(i))
            };
            let coordinates = (0..stretch.to).map(|i| self.source(stretch, i as f64, roi));
            sources.push((stretch, coordinates.collect()));
        }
        // Shrinking first keeps every stage no larger than the operand or the result.
        sources.sort_by_key(|(stretch, _)| (stretch.to > stretch.from, stretch.axis));
        let mut result = match self.method {
            Method::Nearest(round) => pick(x, &sources, round),
            Method::Blend(filter) => self.blend(x, &sources, filter),
        };
        let (strides, fill) = (shape::strides(shape), narrowed(self.extrapolation, *dtype));
        for (stretch, coordinates) in sources.iter().filter(|(_, all)| all.contains(&None)) {
            let outside = |i: &usize| coordinates[i / strides[stretch.axis] % stretch.to].is_none();
            (0..result.len()).filter(outside).for_each(|i| result.set_bits(i, fill));
        }
        result
    }

    /// Each formula divides once and last, so that whole and halfway coordinates are exact.
    fn source(&self, stretch: &AxisScale, i: f64, roi: impl Fn() -> [f64; 2]) -> Option<f64> {
        let &AxisScale { over, under, .. } = stretch;
        let (from, to, single) = (stretch.from as f64, stretch.to as f64, stretch.to == 1);
        Some(match self.transform {
            Transform::PytorchHalfPixel | Transform::AlignCorners if single => 0.0,
            Transform::HalfPixel | Transform::PytorchHalfPixel => {
                ((i + 0.5) * under - 0.5 * over) / over
            }
            Transform::HalfPixelSymmetric => {
                ((2.0 * i + 1.0 - to) * under + (from - 1.0) * over) / (2.0 * over)
            }
            Transform::TfHalfPixel => (i + 0.5) * under / over,
            Transform::AlignCorners => i * (from - 1.0) / (to - 1.0),
            Transform::Asymmetric => i * under / over,
            Transform::Crop => {
                let [start, end] = roi();
                let (step, steps) = if single { (1.0, 2.0) } else { (i, to - 1.0) };
                let at = (start * (steps - step) + end * step) * (from - 1.0) / steps;
                return (0.0..=from - 1.0).contains(&at).then_some(at);
            }
        })
    }

    fn blend(&self, x: &Tensor, sources: &[Sources], filter: Filter) -> Tensor {
        let (mut values, mut shape) = (None::<Vec<f64>>, x.shape().to_vec());
        let mut _stage = Claim::default();
        for &(&AxisScale { axis, from, to, over, under }, ref coordinates) in sources {
            let scale = if self.antialias { (over / under).min(1.0) } else { 1.0 };
            let in_place = |(i, at): (usize, &Option<f64>)| *at == Some(i as f64);
            if from == to && scale == 1.0 && coordinates.iter().enumerate().all(in_place) {
                continue;
            }
            let locate = |whole| match self.exclude_outside {
                true => within(whole, from),
                false => Some(clamped(whole, from)),
            };
            let around = |at: &Option<f64>| {
                Taps::around(filter, at.unwrap_or(0.0), scale, locate).normalised()
            };
            let _taps = (
                Claim::of::<Taps>(to),
                Claim::of::<(usize, f64)>(if scale < 1.0 { 4 * from } else { 0 }),
            );
            let taps: Vec<_> = coordinates.iter().map(around).collect();
            let before = |at: usize| values.as_ref().map_or_else(|| x.at(at), |stage| stage[at]);
            let stride = shape::count(&shape[axis + 1..]);
            let resampled = |i: usize| {
                let start = i / stride / to * from * stride + i % stride;
                taps[i / stride % to].read(|at| before(start + at * stride))
            };
            shape[axis] = to;
            let next_stage = Claim::of::<f64>(shape::count(&shape));
            values = Some((0..shape::count(&shape)).map(resampled).collect());
            _stage = next_stage;
        }
        let Some(values) = values else { return x.clone() };
        Tensor::from_bits(x.dtype(), shape, |i| narrowed(values[i], x.dtype()))
    }
}

/// Copies bits, so that no integer passes through a float.
fn pick(x: &Tensor, sources: &[Sources], round: fn(f64, &AxisScale) -> f64) -> Tensor {
    sources.iter().fold(x.clone(), |x, (stretch, coordinates)| {
        let nearest = |at: &Option<f64>| clamped(round(at.unwrap_or(0.0), stretch), stretch.from);
        let picks: Vec<_> = coordinates.iter().map(nearest).collect();
        let mut shape = x.shape().to_vec();
        shape[stretch.axis] = stretch.to;
        take(&x, stretch.axis, &picks, &shape)
    })
}

fn narrowed(value: f64, dtype: DType) -> u64 {
    (if dtype.is_float() { value } else { value.round_ties_even() }).encode(dtype)
}
