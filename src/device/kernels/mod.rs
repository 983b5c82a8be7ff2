//! What a tile does in a compute step. These kernels are typed loops that share no arithmetic with
//! `ops`; an op without one falls back on its plain evaluation.

mod elementwise;
mod matmul;
mod native;
mod reduce;

use super::cursor::Cursor;
use super::memory::Memory;
use crate::error::Result;
use crate::infer::Resolved;
use crate::ops::{Access, Fold, OpResult, Prepared};
use crate::plan::{Kernel, Plan, Task, View};
use crate::tensor::{DType, Tensor};

/// A kernel holds this many elements of each operand at a time.
const CHUNK: usize = 1024;

/// One tile's memory, as a task on that tile sees it.
struct Tile<'a> {
    memory: &'a mut Memory,
    plan: &'a Plan,
    index: Option<usize>,
}

impl Tile<'_> {
    fn dtype(&self, view: &View) -> DType {
        self.plan.buffer(view.buffer).dtype
    }

    fn read(&self, cursor: &mut Cursor, into: &mut [u8]) -> Result<()> {
        self.memory.read(self.plan, cursor, self.index, into)
    }

    fn write(&mut self, cursor: &mut Cursor, from: &[u8]) -> Result<()> {
        self.memory.write(self.plan, cursor, self.index, from)
    }

    fn read_tensor(&self, view: &View) -> Result<Tensor> {
        self.memory.read_tensor_on(self.plan, view, self.index)
    }

    fn write_tensor(&mut self, view: &View, tensor: &Tensor) -> Result<()> {
        self.memory.write_tensor_on(self.plan, view, self.index, tensor)
    }
}

pub(super) fn run(
    memory: &mut Memory,
    plan: &Plan,
    node: &Resolved,
    kernel: &Kernel,
    task: &Task,
) -> OpResult<()> {
    let tile = &mut Tile { memory, plan, index: Some(task.tile) };
    let prepared = node.prepared.as_ref().expect("a plain op");
    let operand = |slot: usize| task.operands[slot].as_ref().expect("a required operand");
    let result = || task.results[0].as_ref().expect("one result");
    match (kernel, &prepared.access) {
        (Kernel::Elementwise, _) => {
            elementwise::run(tile, node.op, prepared, &task.operands, result())
        }
        (Kernel::MatMul | Kernel::ReducePart { .. }, Access::MatMul) => {
            Ok(matmul::run(tile, operand(0), operand(1), result(), &prepared.outputs[0])?)
        }
        (Kernel::Reduce | Kernel::ReducePart { .. }, Access::Reduce { axes, fold: Some(fold) }) => {
            let lane = axes.iter().map(|&axis| operand(0).layout.shape[axis]).product();
            let count = matches!(kernel, Kernel::Reduce).then_some(lane);
            Ok(reduce::run(tile, *fold, operand(0), axes, count, result())?)
        }
        (Kernel::ReduceJoin { count, .. }, Access::Reduce { fold: Some(fold), .. }) => {
            Ok(reduce::run(tile, *fold, operand(0), &[0], Some(*count), result())?)
        }
        (Kernel::ReduceJoin { .. }, Access::MatMul) => {
            Ok(reduce::run(tile, Fold::Sum, operand(0), &[0], None, result())?)
        }
        _ => plain(tile, prepared, task),
    }
}

fn plain(tile: &mut Tile, prepared: &Prepared, task: &Task) -> OpResult<()> {
    let operands = task
        .operands
        .iter()
        .map(|slot| slot.as_ref().map(|view| tile.read_tensor(view)).transpose());
    let results = prepared.evaluate(&operands.collect::<Result<Vec<_>>>()?)?;
    for (view, tensor) in task.results.iter().zip(&results) {
        view.as_ref().map(|view| tile.write_tensor(view, tensor)).transpose()?;
    }
    Ok(())
}
