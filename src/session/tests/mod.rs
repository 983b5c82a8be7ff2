//! The compiler, the checker and the device, held against each other on random graphs.

mod blame;
mod blocks;
mod corrupted_plans;
mod random_graphs;
mod streams;

use std::sync::Arc;

use crate::compare::{Comparison, Tolerance};
use crate::compile::{CompileOptions, Pass};
use crate::generate::{Palette, Sample, sample};
use crate::ir::Priority;
use crate::plan::DeviceSpec;
use crate::tensor::{DType, Rng, Tensor};

/// A graph on 1 to 7 tiles, perhaps with priorities and a few values mapped. Tiny tiles make work
/// take several rounds.
fn random_case(seed: u64) -> (Sample, CompileOptions, Rng) {
    let mut rng = Rng::new(seed);
    let mut sample = sample(&mut rng).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    if rng.one_in(3) {
        for node in &mut Arc::make_mut(&mut sample.graph.body).nodes {
            let [lhs, rhs] = [(); 2].map(|()| *rng.pick(&[0.0, 0.5, 1.0, 1.0, 2.0, 10.0]));
            node.priority = Priority { lhs, rhs };
        }
    }
    let device = DeviceSpec::new(1 + rng.below(7), *rng.pick(&[128, 1 << 20, 1 << 20])).unwrap();
    let mut options =
        CompileOptions { unlimited_memory: true, ..CompileOptions::default().device(device) };
    if rng.one_in(2) {
        // With nothing folded, merged or removed, inplacing has the most to get wrong.
        options = options.passes(&[Pass::Inplace]);
    }
    for _ in 0..*rng.pick(&[0, 0, 1, 3]) {
        options = options
            .map_to_tile(rng.pick::<String>(&sample.graph.names.0), rng.below(device.tiles()));
    }
    (sample, options, rng)
}

/// A graph of the ops that are done in blocks, on 2 to 7 tiles so tiny that they must be cut.
fn layered_case(seed: u64) -> (Sample, CompileOptions, Rng) {
    let ops = "Conv MaxPool AveragePool GlobalAveragePool GlobalMaxPool Softmax LogSoftmax Gemm \
               MatMul LayerNormalization RMSNormalization GroupNormalization BatchNormalization \
               InstanceNormalization Attention Gather GatherElements Transpose Neg";
    let ops = Vec::from_iter(ops.split_whitespace().map(str::to_owned));
    let (palette, mut rng) = (Palette::new(&ops, &[DType::F32]).unwrap(), Rng::new(seed));
    let sample = palette.sample(&mut rng, None).unwrap();
    let device = DeviceSpec::new(2 + rng.below(6), *rng.pick(&[64, 256, 1 << 20])).unwrap();
    let options = CompileOptions::default().device(device);
    (sample, CompileOptions { unlimited_memory: true, ..options }, rng)
}

fn same_bits<'a>(
    a: impl IntoIterator<Item = &'a Tensor>,
    b: impl IntoIterator<Item = &'a Tensor>,
) -> bool {
    a.into_iter().zip(b).all(|(a, b)| Comparison::of(a, b, Tolerance::Bits).matches())
}
