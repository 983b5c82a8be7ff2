//! Checks a recurrent layer's shapes, and walks its cell along each sequence in each direction.

use super::activation::{self, Activation};
use super::cell::{Cell, Weights};
use crate::ops::{Call, OpResult, Operands, Prepared, ensure, refuse};
use crate::tensor::{Claim, Tensor, TensorType, Wide};

const X: usize = 0;
const W: usize = 1;
const R: usize = 2;
const B: usize = 3;
const SEQUENCE_LENS: usize = 4;
const INITIAL_H: usize = 5;
const INITIAL_C: usize = 6;
const P: usize = 7;

struct Layer {
    cell: Cell,
    activations: Vec<Activation>,
    /// For each direction, whether it starts from the end.
    backward: &'static [bool],
    batch_first: bool,
    steps: usize,
    batch: usize,
    width: usize,
    size: usize,
    outputs: Vec<TensorType>,
}

pub(super) fn layer(call: &Call, cell: Cell) -> OpResult<Prepared> {
    let backward: &[bool] = match call.string("direction").unwrap_or("forward") {
        "forward" => &[false],
        "reverse" => &[true],
        "bidirectional" => &[false, true],
        other => refuse!("direction must be forward, reverse or bidirectional, not '{other}'"),
    };
    let (directions, batch_first) = (backward.len(), call.flag("layout", false)?);
    let needs_history = call.int("output_sequence").is_some_and(|value| value != 0);
    ensure!(!needs_history || call.wants_output(0), "output_sequence is set, but Y is left out");
    let activations = activation::read(call, cell.default_activations(), directions)?;
    let (x, r) = (call.input(X), call.input(R));
    let [first, second, width] = x.shape[..] else { refuse!("X must have rank 3, but is {x}") };
    let [_, _, size] = r.shape[..] else { refuse!("R must have rank 3, but is {r}") };
    if let Some(written) = call.int("hidden_size") {
        ensure!(written == size as i64, "hidden_size is {written}, but R is {r}");
    }
    let (steps, batch) = if batch_first { (second, first) } else { (first, second) };
    let (history, state) = match batch_first {
        true => ([batch, steps, directions, size], [batch, directions, size]),
        false => ([steps, directions, batch, size], [directions, batch, size]),
    };
    let rows = cell.gates() * size;
    call.expect_shape(W, &[directions, rows, width])?;
    call.expect_shape(R, &[directions, rows, size])?;
    call.expect_shape(B, &[directions, 2 * rows])?;
    call.expect_shape(SEQUENCE_LENS, &[batch])?;
    call.expect_shape(INITIAL_H, &state)?;
    call.expect_shape(INITIAL_C, &state)?;
    call.expect_shape(P, &[directions, 3 * size])?;
    let mut outputs = vec![TensorType::new(x.dtype, history)];
    outputs.resize(1 + cell.states(), TensorType::new(x.dtype, state));
    let layer =
        Layer { cell, activations, backward, batch_first, steps, batch, width, size, outputs };
    Prepared::several(layer.outputs.clone(), move |operands| layer.run(operands))
}

/// Run number `run` of `len` elements, widened.
fn run_of(x: &Tensor, run: usize, len: usize) -> Vec<f64> {
    (0..len).map(|i| x.at(run * len + i)).collect()
}

fn store(result: &mut Tensor, run: usize, values: &[f64]) {
    for (i, value) in values.iter().enumerate() {
        result.set_bits(run * values.len() + i, value.encode(result.dtype()));
    }
}

impl Layer {
    fn run(&self, operands: &Operands) -> OpResult<Vec<Tensor>> {
        let mut results: Vec<_> =
            self.outputs.iter().map(|ty| Tensor::zeros(ty.dtype, &*ty.shape)).collect();
        if results[1].len() == 0 {
            return Ok(results);
        }
        let weights = (operands[W].len() + operands[R].len()) / self.backward.len();
        let _scratch = Claim::of::<f64>(weights + self.width);
        for (direction, &backward) in self.backward.iter().enumerate() {
            let weights = self.weights(operands, direction);
            for sequence in 0..self.batch {
                let state_run = self.state_run(direction, sequence);
                let mut state = [INITIAL_H, INITIAL_C].map(|slot| match operands.get(slot) {
                    Some(initial) => run_of(initial, state_run, self.size),
                    None => vec![0.0; self.size],
                });
                let length = self.length(operands, sequence)?;
                for done in 0..length {
                    let step = if backward { length - 1 - done } else { done };
                    let (read, written) = self.step_runs(step, direction, sequence);
                    self.cell.step(&weights, &run_of(&operands[X], read, self.width), &mut state);
                    store(&mut results[0], written, &state[0]);
                }
                for (result, last) in results[1..].iter_mut().zip(&state) {
                    store(result, state_run, last);
                }
            }
        }
        Ok(results)
    }

    fn weights(&self, operands: &Operands, direction: usize) -> Weights<'_> {
        let directions = self.backward.len();
        let share = |x: &Tensor| run_of(x, direction, x.len() / directions);
        let each = self.activations.len() / directions;
        Weights {
            dtype: operands[X].dtype(),
            input: share(&operands[W]),
            recurrence: share(&operands[R]),
            biases: operands.get(B).map(share),
            peepholes: operands.get(P).map(share),
            activations: &self.activations[direction * each..][..each],
        }
    }

    fn length(&self, operands: &Operands, sequence: usize) -> OpResult<usize> {
        let steps = self.steps as i128;
        let length = operands.get(SEQUENCE_LENS).map_or(steps, |lengths| lengths.at(sequence));
        ensure!((0..=steps).contains(&length), "the length {length} is not in [0, {steps}]");
        Ok(length as usize)
    }

    /// Which run along the last axis holds a sequence's initial or last state.
    fn state_run(&self, direction: usize, sequence: usize) -> usize {
        match self.batch_first {
            true => sequence * self.backward.len() + direction,
            false => direction * self.batch + sequence,
        }
    }

    /// Which runs along the last axis of X and of Y belong to a step.
    fn step_runs(&self, step: usize, direction: usize, sequence: usize) -> (usize, usize) {
        let directions = self.backward.len();
        if self.batch_first {
            let read = sequence * self.steps + step;
            (read, read * directions + direction)
        } else {
            (step * self.batch + sequence, (step * directions + direction) * self.batch + sequence)
        }
    }
}
