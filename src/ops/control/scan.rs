//! Scan: a body that runs once for each slice of some operands, carrying state between trips.

use super::{Bodies, ScanOutputs, batched_scan};
use crate::ir::{Attr, Block, Node, ValueId};
use crate::ops::movement::take;
use crate::ops::{OpResult, axis, ensure};
use crate::tensor::{Layout, Tensor, TensorType, shape};

/// The slots of a Scan, by role. The body takes the carried values and a slice of each scan input,
/// and gives the carried values and a slice of each scan output.
pub(crate) struct ScanParts<'a> {
    pub(crate) initial: Vec<ValueId>,
    pub(crate) scanned: Vec<ValueId>,
    pub(crate) body: &'a Block,
    /// In opset 8, `sequence_lens` comes first, and the body does not see the others' batch axis.
    pub(crate) is_batched: bool,
    pub(super) reads: Vec<Sweep>,
    pub(super) writes: Vec<Sweep>,
}

/// How the trips pass over one scan input or output.
pub(super) struct Sweep {
    axis: i64,
    pub(super) backward: bool,
}

impl<'a> ScanParts<'a> {
    pub(crate) fn of(node: &'a Node) -> OpResult<Self> {
        let is_batched = node.opset < 9;
        let inputs = &node.inputs[usize::from(is_batched)..];
        let Some(&Attr::Int(count)) = node.attrs.get("num_scan_inputs") else {
            unreachable!("a required attribute")
        };
        let (given, made) = (inputs.len(), node.outputs.len());
        ensure!(
            (1..=given as i64).contains(&count),
            "num_scan_inputs must be from 1 to {given}, but is {count}"
        );
        let carried = given - count as usize;
        ensure!(made >= carried, "it carries {carried} values, but has {made} outputs");
        let body = node.block("body").expect("a required attribute");
        let (params, outputs) = (body.params.len(), body.outputs.len());
        ensure!(
            params == given,
            "the body takes {params} params, but needs {given}: one per input"
        );
        ensure!(
            outputs == made,
            "the body gives {outputs} outputs, but needs {made}: one per output"
        );

        let mut initial: Vec<_> = inputs.iter().flatten().copied().collect();
        let scanned = initial.split_off(carried);
        let reads = sweeps(node, "input", scanned.len())?;
        let writes = sweeps(node, "output", made - carried)?;
        Ok(Self { initial, scanned, body, is_batched, reads, writes })
    }

    /// The type of one trip's slice of each scan input whose type is known, and the number of trips.
    pub(crate) fn slices(
        &self,
        types: &[Option<&TensorType>],
    ) -> OpResult<(Vec<Option<TensorType>>, Option<usize>)> {
        let (mut slices, mut trips) = (vec![None; types.len()], None);
        for ((slice, ty), read) in slices.iter_mut().zip(types).zip(&self.reads) {
            let Some(ty) = ty else { continue };
            let axis = axis(if self.is_batched { 1 } else { read.axis }, ty.rank())?;
            let (first, length) = (*trips.get_or_insert(ty.shape[axis]), ty.shape[axis]);
            ensure!(first == length, "one scan input has {first} slices but another has {length}");
            let unseen: &[usize] = if self.is_batched { &[0, 1] } else { &[axis] };
            *slice = Some(TensorType::new(ty.dtype, shape::without(&ty.shape, unseen)));
        }
        Ok((slices, trips))
    }

    /// The axis along which a scan output grows, given the rank of its slices.
    pub(crate) fn output_axis(&self, scan: usize, slice_rank: usize) -> OpResult<usize> {
        axis(self.writes[scan].axis, slice_rank + 1)
    }
}

fn sweeps(node: &Node, side: &str, count: usize) -> OpResult<Vec<Sweep>> {
    let name = |what: &str| match (node.opset, side) {
        (..9, "input") => what.to_owned(),
        _ => format!("scan_{side}_{what}"),
    };
    let list = |what: &str| {
        let name = name(what);
        let Some(Attr::Ints(list)) = node.attrs.get(&name) else { return Ok(vec![0; count]) };
        ensure!(list.len() == count, "{name} is {list:?}, but there are {count} scan {side}s");
        Ok(list.clone())
    };
    let (axes, directions) = (list("axes")?, list("directions")?);
    ensure!(
        directions.iter().all(|direction| matches!(direction, 0 | 1)),
        "each of {} {directions:?} must be 0 or 1",
        name("directions")
    );
    let sweep = |(axis, direction)| Sweep { axis, backward: direction == 1 };
    Ok(axes.into_iter().zip(directions).map(sweep).collect())
}

pub(super) fn drive(
    node: &Node,
    operands: &[Option<Tensor>],
    bodies: &mut dyn Bodies,
) -> OpResult<Vec<Tensor>> {
    let parts = ScanParts::of(node)?;
    if parts.is_batched {
        return batched_scan::drive(&parts, operands, bodies);
    }
    let mut carried: Vec<_> = operands.iter().flatten().cloned().collect();
    let scanned = carried.split_off(parts.initial.len());
    let (slices, trips) =
        parts.slices(&scanned.iter().map(|x| Some(x.ty())).collect::<Vec<_>>())?;
    let slices: Vec<_> = slices.into_iter().flatten().collect();
    let trips = trips.expect("at least one scan input");

    let mut scans = ScanOutputs::new(parts.writes.len());
    for trip in 0..trips {
        for ((x, read), slice) in scanned.iter().zip(&parts.reads).zip(&slices) {
            let index = if read.backward { trips - 1 - trip } else { trip };
            carried.push(take(x, axis(read.axis, x.rank())?, &[index], &slice.shape));
        }
        carried = bodies.run_trip(trip as u64, parts.body, carried)?;
        scans.push(carried.split_off(parts.initial.len()), bodies)?;
    }

    let arguments: Vec<_> = carried.iter().map(|value| value.ty().clone()).chain(slices).collect();
    for (scan, stacked) in scans.stack(parts.body, &arguments, bodies)?.iter().enumerate() {
        let mut layout = Layout::row_major(stacked.shape());
        if parts.writes[scan].backward && trips > 0 {
            layout.offset = layout.strides[0] as usize * (trips - 1);
            layout.strides[0] *= -1;
        }
        let mut order: Vec<_> = (1..stacked.rank()).collect();
        order.insert(parts.output_axis(scan, order.len())?, 0);
        let layout = layout.permuted(&order);
        carried.push(stacked.pick(&layout.shape[..], layout.positions()));
    }
    Ok(carried)
}
