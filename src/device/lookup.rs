//! A gather, done as an exchange whose sources the indices choose.

use super::memory::Memory;
use crate::ops::{Gathering, OpResult, index};
use crate::plan::{Plan, View};
use crate::tensor::{Layout, TensorType, work};

pub(super) fn run(
    memory: &mut Memory,
    plan: &Plan,
    gathering: Gathering,
    [table, indices, to]: [&View; 3],
) -> OpResult<()> {
    let (indices, layout) = (memory.read_tensor(plan, indices)?, &table.layout);
    let ty = TensorType::new(plan.buffer(table.buffer).dtype, &layout.shape[..]);
    let offset = |i: usize, axis: usize| {
        index(&indices, i, &ty, axis).map(|at| at as isize * layout.strides[axis])
    };
    let inner = match gathering {
        Gathering::Slices { axis } => axis + 1,
        Gathering::Elements { .. } => ty.rank(),
        Gathering::Tuples { batch, width } => batch + width,
    };
    let slice = Layout {
        offset: 0,
        shape: layout.shape[inner..].into(),
        strides: layout.strides[inner..].into(),
    };
    let (mut slice, width) =
        (View { buffer: table.buffer, layout: slice }, ty.dtype.storage_bytes());
    let len = to.layout.len() * width;
    let mut wire = memory.take_wire(len);
    let mut places = wire[..len].chunks_mut(slice.layout.len() * width);
    let mut send = |start: usize, offset: isize| {
        work::spend(slice.layout.len());
        slice.layout.offset = start.wrapping_add_signed(offset);
        memory.read_into(
            plan,
            &slice,
            places.next().ok_or_else(|| super::fault("a gather's result is too short"))?,
        )
    };
    match gathering {
        Gathering::Slices { axis } => {
            for start in layout.leading(axis).positions() {
                (0..indices.len())
                    .try_for_each(|i| OpResult::Ok(send(start, offset(i, axis)?)?))?;
            }
        }
        Gathering::Elements { axis } => {
            let mut across = Layout { shape: indices.shape().into(), ..layout.clone() };
            across.strides[axis] = 0;
            across
                .positions()
                .enumerate()
                .try_for_each(|(i, start)| OpResult::Ok(send(start, offset(i, axis)?)?))?;
        }
        Gathering::Tuples { batch, width } => {
            let (starts, mut firsts) = (layout.leading(batch), (0..indices.len()).step_by(width));
            for start in starts.positions() {
                for first in firsts.by_ref().take(indices.len() / width / starts.len()) {
                    send(
                        start,
                        (0..width)
                            .map(|i| offset(first + i, batch + i))
                            .sum::<OpResult<isize>>()?,
                    )?;
                }
            }
        }
    }
    Ok(memory.deliver(plan, wire, to)?)
}
