//! What a tile does in a compute step. These kernels are typed loops with arithmetic of their own.
//! Rarer ops have none, and fall back on the plain evaluation that the reference interpreter runs.
//!
//! A `multiversion` loop is compiled for several CPUs, and the right copy is chosen at run time. All
//! copies do the same arithmetic in the same order, and so give the same bits.

mod attention;
mod cast;
mod census;
mod conv;
mod elementary;
mod elementwise;
mod functions;
mod gemm;
mod matmul;
mod native;
mod panels;
mod pool;
mod product;
mod reduce;
mod softmax;
mod standardise;
mod stream;
mod window;

use super::memory::Memory;
use super::tile::{Operand, Operands, Target, Tile};
use crate::error::Result;
use crate::infer::Resolved;
use crate::ops::{Access, Fold, Idiom, OpResult, Prepared, TripPath};
use crate::plan::{Kernel, Plan, Task};
use crate::tensor::{Region, Tensor, TensorType, work};

pub(crate) use census::dtypes_with_own_kernel;

/// A box of a node's result, and the boxes of the operands behind it.
struct Block<'a> {
    region: &'a Region,
    /// The type of the whole result. A kernel chooses its arithmetic by that, so that how the node
    /// is cut changes no bit.
    whole: &'a TensorType,
    operands: &'a [Option<Operand<'a>>],
}

impl<'a> Block<'a> {
    fn operand(&self, slot: usize) -> &'a Operand<'a> {
        self.optional_operand(slot).expect("a required operand")
    }

    fn optional_operand(&self, slot: usize) -> Option<&'a Operand<'a>> {
        self.operands.get(slot)?.as_ref()
    }
}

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
    work::spend(task.results.iter().flatten().map(|view| view.layout.len()).sum());
    if let Kernel::Patch = kernel {
        return plain(tile, task, |operands| Ok(vec![prepared.patched(&task.region, operands)?]));
    } else if matches!(kernel, Kernel::Whole) || !has_kernel(prepared) {
        return plain(tile, task, |operands| prepared.evaluate_on(trips, operands));
    }

    let (result, mut operands) = (task.results[0].as_ref().expect("one result"), Operands::new());
    let target = &mut tile.open(&task.operands, result, &mut operands)?;
    let block = &Block { region: &task.region, whole: &prepared.outputs[0], operands: &operands };
    let first = block.operand(0);
    Ok(match (kernel, &prepared.access, prepared.idiom.as_deref()) {
        (Kernel::Block, _, Some(idiom)) => by_idiom(idiom, block, target),
        (Kernel::Elementwise, ..) => return elementwise::run(node.op, prepared, &operands, target),
        (Kernel::MatMul | Kernel::ReducePart { .. }, Access::MatMul, _) => {
            matmul::run(first, block.operand(1), target, block.whole)
        }
        (Kernel::ReduceJoin { .. }, Access::MatMul, _) => {
            reduce::run(Fold::Sum, first, &[0], None, target)
        }
        (Kernel::ReduceJoin { count, .. }, Access::Reduce { fold: Some(fold), .. }, _) => {
            reduce::run(*fold, first, &[0], Some(*count), target)
        }
        (_, Access::Reduce { axes, fold: Some(fold) }, _) => {
            let lane = axes.iter().map(|&axis| first.layout.shape[axis]).product();
            reduce::run(
                *fold,
                first,
                axes,
                matches!(kernel, Kernel::Reduce).then_some(lane),
                target,
            )
        }
        _ => Err(super::fault("the kernel does not suit the op")),
    }?)
}

fn by_idiom(idiom: &Idiom, block: &Block, target: &mut Target) -> Result<()> {
    let x = block.operand(0);
    match idiom {
        Idiom::Convolution(geometry) => conv::run(geometry, block, target),
        Idiom::Pool(axes, kind) => pool::run(&window::of_block(axes, block), *kind, x, target),
        Idiom::GlobalPool(fold) => {
            let (axes, plane) =
                (Vec::from_iter(2..x.layout.shape.len()), x.layout.len() / target.layout.len());
            reduce::run(*fold, x, &axes, Some(plane), target)
        }
        Idiom::Softmax { axes, is_log } => softmax::run(axes, *is_log, x, target),
        Idiom::Standardisation { lanes, epsilon } => {
            standardise::run(*lanes, *epsilon, block, target)
        }
        Idiom::Gemm(gemm) => gemm::run(*gemm, block, target),
        Idiom::Attention(attention) => attention::run(*attention, block, target),
        Idiom::Gather(_) | Idiom::Coefficients(_) => Err(super::fault("the op has no blocks")),
    }
}

/// The elementwise kernel takes every such node, but has [`elementwise::typed`] loops for only some.
fn has_kernel(prepared: &Prepared) -> bool {
    match (&prepared.access, prepared.idiom.as_deref()) {
        (Access::Opaque, Some(Idiom::Gather(_))) => true,
        (Access::Opaque, idiom) => idiom.is_some_and(|it| it.has_blocks(prepared.outputs[0].dtype)),
        (Access::Reduce { fold, .. }, _) => fold.is_some(),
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
