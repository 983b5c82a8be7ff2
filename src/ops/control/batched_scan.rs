//! The Scan of opset 8. Every operand and result has a batch axis first, and each sequence of the
//! batch is scanned by itself, for as long as `sequence_lens` says.

use super::{Bodies, ScanOutputs, ScanParts};
use crate::ops::movement::runs;
use crate::ops::{OpResult, check_addressable, ensure};
use crate::tensor::{Tensor, TensorType, shape, work};

/// Holds the operands whose types are known to one batch size.
pub(crate) fn check_batch<'a>(
    lengths: Option<&'a TensorType>,
    others: impl Iterator<Item = &'a TensorType>,
) -> OpResult<()> {
    if let Some(ty) = lengths {
        ensure!(ty.rank() == 1, "sequence_lens must have rank 1, but is {ty}");
    }
    let mut first = None;
    for ty in lengths.into_iter().chain(others) {
        ensure!(ty.rank() > 0, "{ty} lacks a batch axis");
        let first = *first.get_or_insert(ty);
        ensure!(first.shape[0] == ty.shape[0], "{first} and {ty} differ in their batch size");
    }
    Ok(())
}

pub(super) fn drive(
    parts: &ScanParts,
    operands: &[Option<Tensor>],
    bodies: &mut dyn Bodies,
) -> OpResult<Vec<Tensor>> {
    let (lengths, given) = (operands[0].as_ref(), Vec::from_iter(operands[1..].iter().flatten()));
    check_batch(lengths.map(Tensor::ty), given.iter().map(|x| x.ty()))?;
    let (initial, scanned) = given.split_at(parts.initial.len());
    parts.slices(&scanned.iter().map(|x| Some(x.ty())).collect::<Vec<_>>())?;
    let (batch, longest) = (scanned[0].shape()[0], scanned[0].shape()[1]);
    for length in lengths.map(Tensor::widen::<i128>).unwrap_or_default() {
        let is_legal = (0..=longest as i128).contains(&length);
        ensure!(is_legal, "the length {length} is not in [0, {longest}]");
    }
    let length = |sequence| lengths.map_or(longest, |all| all.at::<i128>(sequence) as usize);

    let mut finals = ScanOutputs::new(initial.len());
    let (mut scans, mut trip) = (ScanOutputs::new(parts.writes.len()), 0);
    for sequence in 0..batch {
        work::spend(1);
        let mut carried: Vec<_> = initial.iter().map(|x| entry(x, 1, sequence)).collect();
        for step in 0..length(sequence) {
            for (x, read) in scanned.iter().zip(&parts.reads) {
                let index = if read.backward { length(sequence) - 1 - step } else { step };
                carried.push(entry(x, 2, sequence * longest + index));
            }
            carried = bodies.run_trip(trip, parts.body, carried)?;
            scans.push(carried.split_off(initial.len()), bodies)?;
            trip += 1;
        }
        finals.push(carried, bodies)?;
    }

    let inner = |x: &Tensor, axes: usize| TensorType::new(x.dtype(), &x.shape()[axes..]);
    let states = initial.iter().map(|x| inner(x, 1));
    let arguments: Vec<_> = states.chain(scanned.iter().map(|x| inner(x, 2))).collect();
    let mut results = match batch {
        0 => initial.iter().map(|&x| x.clone()).collect(),
        _ => finals.stack(parts.body, &arguments, bodies)?,
    };
    for trips in scans.stack(parts.body, &arguments, bodies)? {
        let ty = TensorType::new(trips.dtype(), [&[batch, longest], &trips.shape()[1..]].concat());
        check_addressable(&ty)?;
        bodies.check_size(&ty)?;
        // ONNX leaves open what follows a short sequence. Here it is zeros.
        let (run, mut next) = (shape::count(&ty.shape[2..]), 0..);
        results.push(Tensor::from_bits(ty.dtype, ty.shape, |i| {
            let is_made = i / run % longest < length(i / run / longest);
            is_made.then(|| next.next()).flatten().map_or(0, |position| trips.bits(position))
        }));
    }
    Ok(results)
}

/// What `x` holds at a row-major position of its first `axes` axes.
fn entry(x: &Tensor, axes: usize, position: usize) -> Tensor {
    let shape = &x.shape()[axes..];
    let run = shape::count(shape);
    runs(x, [position * run], run, shape)
}
