//! Region maps: exactly which elements of a node's result an operand's box reaches, and which of
//! the operand's lie behind a box of the result.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Facts, linked};
use crate::error::{Error, Result};
use crate::ir::{Graph, Node, ValueId};
use crate::ops::{Access, Idiom, Part, Source, Walk};
use crate::tensor::{Layout, Region};

/// A stride or a reshape can break one box into very many.
const MAX_BOXES: usize = 1 << 14;

/// Maps a box of the value `from` to the value `to`, through the node that joins them.
pub(crate) fn map_region(
    graph: &Graph,
    from: &str,
    to: &str,
    region: &Region,
) -> Result<Vec<Region>> {
    let facts = Facts::of_graph(graph)?;
    let joins = |node: &Node, operand: &str, result: &str| {
        let named = |name| move |value: &ValueId| &graph.names[*value] == name;
        Some((node.operands().find(named(operand))?, node.results().find(named(result))?))
    };
    // The top level comes first, since a subgraph may use the same names.
    let mut nodes = graph.body.nodes.iter().chain(graph.body.all_nodes());
    let found = nodes.find_map(|node| match joins(node, from, to) {
        Some(pair) => Some((node, pair, true)),
        None => joins(node, to, from).map(|pair| (node, pair, false)),
    });
    let Some((node, (operand, result), forward)) = found else {
        return Err(Error::invalid(format!(
            "no node reads one of '{from}' and '{to}' and makes the other"
        )));
    };
    let no_map = || Error::unsupported(format!("{} has no region map", node.label(&graph.names)));
    let access = facts.access(node.id).ok_or_else(no_map)?;
    let source = &facts.types[if forward { operand } else { result }];
    if !region.fits(&source.shape) {
        return Err(Error::invalid(format!(
            "the region {region} is not inside '{from}', which is {source}"
        )));
    }

    let shapes: Vec<&[usize]> = node
        .inputs
        .iter()
        .map(|slot| slot.map_or(&[][..], |value| &facts.types[value].shape))
        .collect();
    let result_shape = &facts.types[result].shape;
    let mut boxes = Vec::new();
    for slot in (0..node.inputs.len()).filter(|&slot| node.input(slot) == Some(operand)) {
        match access {
            _ if region.is_empty() => {}
            Access::Nothing => {}
            Access::Move(parts) if parts.iter().any(|part| part.input == slot) => {
                let joins =
                    |part: &&Part| part.input == slot && node.output(part.output) == Some(result);
                for part in parts.iter().filter(joins).filter(|part| !part.target.is_empty()) {
                    boxes.extend(through_part(part, shapes[slot], region, forward)?);
                }
            }
            Access::Opaque => {
                let idiom = facts.prepared(node.id).and_then(|it| it.idiom.as_deref());
                let links = idiom
                    .and_then(|it| it.links(slot, shapes[slot], shapes[0], result_shape))
                    .ok_or_else(no_map)?;
                let is_ignored =
                    matches!((idiom, slot), (Some(Idiom::Gemm(gemm)), 2) if gemm.beta == 0.0);
                boxes.extend(match forward {
                    _ if is_ignored => Vec::new(),
                    true => combinations(linked::forward(&links, result_shape, region)?)?,
                    false => combinations(linked::backward(&links, shapes[slot], region)?)?,
                });
            }
            _ => {
                let links = links(access, slot, &shapes, result_shape).ok_or_else(no_map)?;
                boxes.push(if forward {
                    follow(links.into_iter(), region, result_shape)
                } else {
                    follow(links.into_iter().map(|(a, b)| (b, a)), region, shapes[slot])
                });
            }
        }
    }
    boxes.retain(|region| !region.is_empty());
    Ok(boxes)
}

/// The box of an operand behind a box of the result of an elementwise op, a reduction or a MatMul.
pub(crate) fn operand_box(
    access: &Access,
    slot: usize,
    operands: &[&[usize]],
    result: &[usize],
    region: &Region,
) -> Option<Region> {
    let links = links(access, slot, operands, result)?;
    Some(follow(links.into_iter().map(|(a, b)| (b, a)), region, operands[slot]))
}

/// The pairs of an operand's axis and the result's that share an index. Every other axis, on either
/// side, is reached whole.
fn links(
    access: &Access,
    slot: usize,
    operands: &[&[usize]],
    result: &[usize],
) -> Option<SmallVec<[(usize, usize); 4]>> {
    let operand = operands[slot];
    let broadcast = |operand_axes: usize, result_axes: usize| {
        let unstretched = (0..operand_axes).filter(|&axis| operand[axis] != 1);
        unstretched.map(|axis| (axis, axis + result_axes - operand_axes)).collect::<SmallVec<_>>()
    };
    match access {
        Access::Elementwise => Some(broadcast(operand.len(), result.len())),
        Access::Reduce { axes, .. } if slot == 0 => {
            let kept =
                (0..operand.len()).filter(|axis| !axes.contains(axis) && operand[*axis] != 1);
            Some(kept.zip((0..result.len()).filter(|&axis| result[axis] != 1)).collect())
        }
        Access::MatMul if operand.len() == 1 => Some(SmallVec::new()),
        Access::MatMul => {
            let batch = result.len() - operands.iter().filter(|shape| shape.len() > 1).count();
            let mut links = broadcast(operand.len() - 2, batch);
            links.push(if slot == 0 {
                (operand.len() - 2, batch)
            } else {
                (operand.len() - 1, result.len() - 1)
            });
            Some(links)
        }
        _ => None,
    }
}

fn follow(links: impl Iterator<Item = (usize, usize)>, region: &Region, onto: &[usize]) -> Region {
    links.fold(Region::whole(onto), |reached, (from, to)| reached.with(to, region.range(from)))
}

fn through_part(
    part: &Part,
    operand: &[usize],
    region: &Region,
    forward: bool,
) -> Result<Vec<Region>> {
    let target = part.target.shape();
    let shift = |mut region: Region, by: fn(usize, usize) -> usize| {
        for (axis, &origin) in part.target.lower.iter().enumerate() {
            (region.lower[axis], region.upper[axis]) =
                (by(region.lower[axis], origin), by(region.upper[axis], origin));
        }
        region
    };
    if forward {
        let reached = match &part.source {
            Source::InOrder => reshape(region, operand, &target)?,
            Source::Walks(walks) => walk_forward(walks, &target, region).into_iter().collect(),
        };
        return Ok(reached
            .into_iter()
            .map(|region| shift(region, |at, origin| at + origin))
            .collect());
    }
    let Some(inside) = region.intersection(&part.target) else { return Ok(Vec::new()) };
    let inside = shift(inside, |at, origin| at - origin);
    match &part.source {
        Source::InOrder => reshape(&inside, &target, operand),
        Source::Walks(walks) => walk_backward(walks, operand, &inside),
    }
}

fn walk_forward(walks: &[Walk], target: &[usize], region: &Region) -> Option<Region> {
    let mut reached = Region::whole(target);
    for (position, walk) in walks.iter().enumerate() {
        let Walk::Along { axis, start, step } = *walk else { continue };
        // The walk is inside the box from distance `near` to just short of `far`.
        let Range { start: lower, end: upper } = region.range(axis);
        let (near, far) = if step > 0 {
            (lower.saturating_sub(start), upper.saturating_sub(start))
        } else {
            ((start + 1).saturating_sub(upper), (start + 1).saturating_sub(lower))
        };
        let steps = |distance: usize| distance.div_ceil(step.unsigned_abs()).min(target[position]);
        reached = reached.with(position, steps(near)..steps(far));
    }
    (!reached.is_empty()).then_some(reached)
}

fn walk_backward(walks: &[Walk], operand: &[usize], region: &Region) -> Result<Vec<Region>> {
    let mut boxes = vec![Region::whole(operand)];
    for (position, walk) in walks.iter().enumerate() {
        let Walk::Along { axis, start, step } = *walk else { continue };
        let (indices, at) =
            (region.range(position), |i: usize| start.wrapping_add_signed(i as isize * step));
        let runs: Vec<_> = if step.unsigned_abs() == 1 {
            let (first, last) = (at(indices.start), at(indices.end - 1));
            std::iter::once(first.min(last)..first.max(last) + 1).collect()
        } else {
            check_box_count(boxes.len().saturating_mul(indices.len()))?;
            indices.map(|i| at(i)..at(i) + 1).collect()
        };
        let cut = |whole: Region| runs.iter().map(move |run| whole.clone().with(axis, run.clone()));
        boxes = boxes.into_iter().flat_map(cut).collect();
    }
    Ok(boxes)
}

/// The boxes of shape `to` at the row-major positions that `region` has in shape `from`.
fn reshape(region: &Region, from: &[usize], to: &[usize]) -> Result<Vec<Region>> {
    let mut starts = Layout::row_major(from).window(region);
    let mut run = 1;
    while let Some(extent) = starts.shape.pop() {
        starts.strides.pop();
        run *= extent;
        if extent != from[starts.shape.len()] {
            break;
        }
    }
    check_box_count(starts.len())?;
    Ok(starts.positions().flat_map(|start| Region::of_run(to, start..start + run)).collect())
}

fn combinations(ranges: linked::Ranges) -> Result<Vec<Region>> {
    let mut boxes = vec![Region::whole(&vec![0; ranges.len()])];
    for (axis, runs) in ranges.iter().enumerate() {
        check_box_count(boxes.len().saturating_mul(runs.len()))?;
        let cut = |whole: Region| runs.iter().map(move |run| whole.clone().with(axis, run.clone()));
        boxes = boxes.into_iter().flat_map(cut).collect();
    }
    Ok(boxes)
}

fn check_box_count(count: usize) -> Result<()> {
    if count > MAX_BOXES {
        return Err(Error::limit(format!(
            "the region breaks into more boxes than the limit of {MAX_BOXES}"
        )));
    }
    Ok(())
}
