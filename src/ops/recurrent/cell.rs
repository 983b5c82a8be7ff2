//! One step of one sequence.

use super::activation::Activation;
use crate::ops::sum::dot;
use crate::tensor::DType;

#[derive(Clone, Copy)]
pub(super) enum Cell {
    Simple,
    Gru { linear_before_reset: bool },
    Lstm { coupled: bool },
}

/// What one direction has learned. Each matrix has a row per gate and unit, gate by gate.
pub(super) struct Weights<'a> {
    pub(super) dtype: DType,
    pub(super) input: Vec<f64>,
    pub(super) recurrence: Vec<f64>,
    /// The input's biases, then the recurrence's.
    pub(super) biases: Option<Vec<f64>>,
    pub(super) peepholes: Option<Vec<f64>>,
    pub(super) activations: &'a [Activation],
}

impl Weights<'_> {
    fn project(&self, matrix: &[f64], row: usize, vector: &[f64], half: usize) -> f64 {
        let bias = self.biases.as_ref().map_or(0.0, |all| all[half * all.len() / 2 + row]);
        dot(self.dtype, &matrix[row * vector.len()..][..vector.len()], vector) + bias
    }
}

impl Cell {
    pub(super) fn gates(self) -> usize {
        match self {
            Cell::Simple => 1,
            Cell::Gru { .. } => 3,
            Cell::Lstm { .. } => 4,
        }
    }

    /// How many vectors it carries from step to step: the hidden one, and LSTM's memory.
    pub(super) fn states(self) -> usize {
        if let Cell::Lstm { .. } = self { 2 } else { 1 }
    }

    pub(super) fn default_activations(self) -> &'static [&'static str] {
        match self {
            Cell::Simple => &["Tanh"],
            Cell::Gru { .. } => &["Sigmoid", "Tanh"],
            Cell::Lstm { .. } => &["Sigmoid", "Tanh", "Tanh"],
        }
    }

    pub(super) fn step(self, weights: &Weights, x: &[f64], [hidden, memory]: &mut [Vec<f64>; 2]) {
        let size = hidden.len();
        let fed = |gate, unit| weights.project(&weights.input, gate * size + unit, x, 0);
        let recalled = |gate, unit, state: &[f64]| {
            weights.project(&weights.recurrence, gate * size + unit, state, 1)
        };
        let total = |gate, unit| fed(gate, unit) + recalled(gate, unit, hidden);
        let activate = weights.activations;
        *hidden = match self {
            Cell::Simple => (0..size).map(|unit| activate[0](total(0, unit))).collect(),
            // The gates are update, reset and candidate.
            Cell::Gru { linear_before_reset } => {
                let reset: Vec<_> = (0..size).map(|unit| activate[0](total(1, unit))).collect();
                let faded: Vec<_> = reset.iter().zip(&*hidden).map(|(r, h)| r * h).collect();
                let next = |unit: usize| {
                    let past = match linear_before_reset {
                        true => reset[unit] * recalled(2, unit, hidden),
                        false => recalled(2, unit, &faded),
                    };
                    let update = activate[0](total(0, unit));
                    (1.0 - update) * activate[1](fed(2, unit) + past) + update * hidden[unit]
                };
                (0..size).map(next).collect()
            }
            // The gates are input, output, forget and candidate.
            Cell::Lstm { coupled } => {
                let gate = |gate: usize, unit: usize, memory: f64| {
                    let peeped = weights.peepholes.as_ref().map(|p| p[gate * size + unit] * memory);
                    activate[0](total(gate, unit) + peeped.unwrap_or(0.0))
                };
                let next = |(unit, memory): (usize, &mut f64)| {
                    let input = gate(0, unit, *memory);
                    let forget = if coupled { 1.0 - input } else { gate(2, unit, *memory) };
                    *memory = forget * *memory + input * activate[1](total(3, unit));
                    gate(1, unit, *memory) * activate[2](*memory)
                };
                memory.iter_mut().enumerate().map(next).collect()
            }
        };
    }
}
