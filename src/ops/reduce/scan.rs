//! Running totals along an axis. A total stays wide from one element to the next.

use crate::ops::lanes::map_lanes;
use crate::ops::sum::Total;
use crate::ops::term::int;
use crate::ops::{Call, OpResult, Prepared, axis, ensure};
use crate::tensor::Wide;

pub(super) fn cum_sum<W: Wide>(call: &Call) -> OpResult<Prepared> {
    let direction = Direction::read(call)?;
    let prepared = scan(call, direction, W::ZERO, |lane| {
        let mut total = Total::of(lane[0]);
        for x in &mut lane[1..] {
            total.add(*x);
            *x = total.value();
        }
    })?;
    let attrs = [("exclusive", direction.exclusive), ("reverse", !direction.reverse)]
        .map(|(name, is_set)| (name, is_set.into()));
    Ok(prepared.with_rule(move |tape| {
        let attrs = attrs.map(|(name, flag)| (name, int(flag)));
        tape.give(0, || tape.arriving().op("CumSum", &[tape.operand(1)], &attrs));
    }))
}

pub(super) fn cum_prod<W: Wide>(call: &Call) -> OpResult<Prepared> {
    scan(call, Direction::read(call)?, W::ONE, |lane| {
        for i in 1..lane.len() {
            lane[i] = lane[i - 1].times(lane[i]);
        }
    })
}

#[derive(Clone, Copy)]
struct Direction {
    exclusive: bool,
    reverse: bool,
}

impl Direction {
    fn read(call: &Call) -> OpResult<Self> {
        Ok(Self {
            exclusive: call.flag("exclusive", false)?,
            reverse: call.flag("reverse", false)?,
        })
    }
}

/// `accumulate` is the inclusive, forward scan of a lane that is not empty.
fn scan<W: Wide>(
    call: &Call,
    Direction { exclusive, reverse }: Direction,
    neutral: W,
    accumulate: fn(&mut [W]),
) -> OpResult<Prepared> {
    call.expect_one_element(1)?;
    ensure!(call.input(0).rank() > 0, "the operand has rank 0, so it has no axis");
    let prepared = Prepared::single(call.input(0).clone(), move |operands| {
        let axis = axis(operands[1].at::<i128>(0) as i64, operands[0].rank())?;
        Ok(map_lanes(&operands[0], &[axis], |lane| {
            if reverse {
                lane.reverse();
            }
            accumulate(lane);
            if exclusive {
                lane.rotate_right(1);
                lane[0] = neutral;
            }
            if reverse {
                lane.reverse();
            }
        }))
    })?;
    Ok(prepared.with_terms_along_axis_in(1))
}

pub(super) fn log_cum_sum_exp(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let axis = axis(call.int("axis").unwrap_or(0), x.rank())?;
    let prepared = Prepared::single(x.clone(), move |operands| {
        Ok(map_lanes(&operands[0], &[axis], running_log_sum_exp))
    })?;
    Ok(prepared.with_terms(x.shape[axis]))
}

fn running_log_sum_exp(lane: &mut [f64]) {
    // The prefix's exponentials add up to `exp(peak) * (1 + rest)`.
    let (mut peak, mut rest) = (f64::NEG_INFINITY, Total::of(0.0));
    for x in lane {
        if *x > peak || x.is_nan() {
            rest = Total::of((1.0 + rest.value()) * (peak - *x).exp());
            peak = *x;
        } else if peak.is_finite() {
            rest.add((*x - peak).exp());
        }
        *x = peak + rest.value().ln_1p();
    }
}
