//! Collects the scan outputs of a Loop or a Scan, trip by trip.

use super::Bodies;
use crate::ir::Block;
use crate::ops::{OpResult, check_addressable, ensure};
use crate::tensor::{Bytes, Claim, DType, Tensor, TensorType};

/// Roughly what the host spends to hold one tensor, beyond its elements.
const BYTES_PER_TRIP: usize = 128;

/// For each scan output, the results of the trips so far.
pub(super) struct ScanOutputs(Vec<Vec<Tensor>>, Claim);

impl ScanOutputs {
    pub(super) fn new(count: usize) -> Self {
        Self(vec![Vec::new(); count], Claim::default())
    }

    /// Adds the results of one trip.
    pub(super) fn push(&mut self, results: Vec<Tensor>, bodies: &dyn Bodies) -> OpResult<()> {
        for (scan, result) in self.0.iter_mut().zip(results) {
            // An endless loop must meet a limit before it fills the host, however small its results.
            let held = (result.as_bytes().len() + BYTES_PER_TRIP) * (scan.len() + 1);
            bodies.check_size(&TensorType::new(DType::U8, [held]))?;
            self.1.add::<u8>(BYTES_PER_TRIP);
            scan.push(result);
        }
        Ok(())
    }

    /// Joins each output's trips along a new first axis. If there were none, the types are those
    /// that the body would give for `arguments`.
    pub(super) fn stack(
        self,
        body: &Block,
        arguments: &[TensorType],
        bodies: &mut dyn Bodies,
    ) -> OpResult<Vec<Tensor>> {
        let types = if self.0.first().is_some_and(Vec::is_empty) {
            bodies.output_types(body, arguments)?.split_off(body.outputs.len() - self.0.len())
        } else {
            self.0.iter().map(|trips| trips[0].ty().clone()).collect()
        };
        self.0.iter().zip(&types).map(|(trips, each)| joined(trips, each, bodies)).collect()
    }
}

fn joined(trips: &[Tensor], each: &TensorType, bodies: &dyn Bodies) -> OpResult<Tensor> {
    ensure!(!each.dtype.is_container(), "a scan output must be a tensor, but is {each}");
    let stacked = TensorType::new(each.dtype, [&[trips.len()], &each.shape[..]].concat());
    check_addressable(&stacked)?;
    bodies.check_size(&stacked)?;
    let size = each.len() * each.dtype.storage_bytes();
    let mut bytes = Bytes::zeroed(trips.len() * size);
    for (index, trip) in trips.iter().enumerate() {
        ensure!(
            trip.ty() == each,
            "a scan output is {each} on one trip and {} on another",
            trip.ty()
        );
        bytes[index * size..][..size].copy_from_slice(trip.as_bytes());
    }
    Ok(Tensor::from_storage(stacked, bytes)?)
}
