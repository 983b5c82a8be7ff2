//! What a tile does in a compute step. These kernels are typed loops with arithmetic of their own.
//! Most ops have none, and fall back on the plain evaluation that the reference interpreter runs.
//!
//! A `multiversion` loop is compiled twice, and the CPU's own is chosen at run time. Neither copy
//! fuses or reorders anything, so both give the same bits.

mod census;
mod conv;
mod elementary;
mod elementwise;
mod matmul;
mod native;
mod pool;
mod product;
mod reduce;
mod softmax;
mod stream;
mod window;

use super::memory::Memory;
use super::tile::{Operands, Tile};
use crate::error::Result;
use crate::infer::Resolved;
use crate::ops::{Access, Fold, Idiom, OpResult, Prepared, TripPath};
use crate::plan::{Kernel, Plan, Task};
use crate::tensor::{DType, Tensor, work};

pub(crate) use census::dtypes_with_own_kernel;

pub(super) fn run(
    memory: &mut Memory,
    plan: &Plan,
    node: &Resolved,
    kernel: &Kernel,
    task: &Task,
    trips: TripPath,
) -> OpResult<()> {
    let tile = &mut Tile { memory, plan, index: task.tile };
    let prepared = node.prepared.as_ref().expect("a plain op");
    let whole = &prepared.outputs[0];
    work::spend(task.results.iter().flatten().map(|view| view.layout.len()).sum());
    let idiom = own_idiom(prepared);
    if let Kernel::Patch = kernel {
        return plain(tile, task, |operands| Ok(vec![prepared.patched(&task.region, operands)?]));
    } else if !has_kernel(prepared, matches!(kernel, Kernel::Whole)) {
        return plain(tile, task, |operands| prepared.evaluate_on(trips, operands));
    }

    let (result, mut operands) = (task.results[0].as_ref().expect("one result"), Operands::new());
    let mut target = tile.open(&task.operands, result, &mut operands)?;
    let (target, operand) =
        (&mut target, |slot: usize| operands[slot].as_ref().expect("a required operand"));
    Ok(match (kernel, &prepared.access, idiom) {
        (Kernel::Whole, _, Some(Idiom::Convolution(geometry))) => {
            let bias = operands.get(2).and_then(Option::as_ref);
            conv::run(geometry, operand(0), operand(1), bias, target)
        }
        (Kernel::Whole, _, Some(Idiom::Softmax { lane })) => {
            softmax::run(*lane, operand(0), target)
        }
        (Kernel::Whole, _, Some(Idiom::Pool(axes, kind))) => {
            pool::run(axes, *kind, operand(0), target)
        }
        (Kernel::Elementwise, ..) => return elementwise::run(node.op, prepared, &operands, target),
        (Kernel::MatMul | Kernel::ReducePart { .. }, Access::MatMul, _) => {
            matmul::run(operand(0), operand(1), target, whole)
        }
        (Kernel::ReduceJoin { .. }, Access::MatMul, _) => {
            reduce::run(Fold::Sum, operand(0), &[0], None, target)
        }
        (Kernel::ReduceJoin { count, .. }, Access::Reduce { fold: Some(fold), .. }, _) => {
            reduce::run(*fold, operand(0), &[0], Some(*count), target)
        }
        (_, Access::Reduce { axes, fold: Some(fold) }, _) => {
            let lane = axes.iter().map(|&axis| operand(0).layout.shape[axis]).product();
            let count = matches!(kernel, Kernel::Reduce).then_some(lane);
            reduce::run(*fold, operand(0), axes, count, target)
        }
        _ => Err(super::fault("the kernel does not suit the op")),
    }?)
}

fn own_idiom(prepared: &Prepared) -> Option<&Idiom> {
    let dtype = prepared.outputs[0].dtype;
    // An f64 has nothing wider to work in, so it keeps the plain evaluation's compensated sums.
    prepared.idiom.as_deref().filter(|idiom| match idiom {
        Idiom::Convolution(_) => dtype != DType::F64,
        Idiom::Softmax { .. } | Idiom::Pool(..) => dtype == DType::F32,
    })
}

/// The elementwise kernel takes every such node, but has [`elementwise::typed`] loops for only some.
fn has_kernel(prepared: &Prepared, is_whole: bool) -> bool {
    match prepared.access {
        _ if is_whole => own_idiom(prepared).is_some(),
        Access::Reduce { fold, .. } => fold.is_some(),
        _ => true,
    }
}

fn plain(
    tile: &mut Tile,
    task: &Task,
    evaluate: impl Fn(&[Option<Tensor>]) -> OpResult<Vec<Tensor>>,
) -> OpResult<()> {
    let operands = task
        .operands
        .iter()
        .map(|slot| slot.as_ref().map(|view| tile.read_tensor(view)).transpose());
    let results = evaluate(&operands.collect::<Result<Vec<_>>>()?)?;
    for (view, tensor) in task.results.iter().zip(&results) {
        view.as_ref().map(|view| tile.write_tensor(view, tensor)).transpose()?;
    }
    Ok(())
}
