//! Recipes for the ops that move and index elements.

use super::{Draft, Recipe, Value, values};
use crate::generate::signed;
use crate::tensor::{DType, Tensor};

pub(super) const RECIPES: &[(&str, Recipe)] = &[
    ("Identity", |_, _| Some(())),
    ("Transpose Transpose", transpose),
    ("Reshape Reshape", reshape),
    ("Flatten", |draft, x| draft.axis(x).map(drop)),
    ("Squeeze", squeeze),
    ("Unsqueeze", unsqueeze),
    ("Expand", expand),
    ("Tile", tile),
    ("Slice Slice", slice),
    ("Concat", concat),
    ("Split", split),
    ("Pad", pad),
    ("Gather", gather),
    ("GatherElements ScatterElements", by_element),
    ("Trilu", trilu),
    ("DepthToSpace SpaceToDepth", blocks),
];

fn transpose(draft: &mut Draft, x: &Value) -> Option<()> {
    let mut perm = Vec::from_iter(0..x.shape().len());
    draft.rng.shuffle(&mut perm);
    if !perm.is_empty() && !draft.rng.one_in(4) {
        draft.set("perm", signed(&perm));
    }
    Some(())
}

fn reshape(draft: &mut Draft, x: &Value) -> Option<()> {
    let mut target = signed(&draft.rng.factors(x.tensor.len()));
    let chosen = draft.rng.below(target.len());
    match draft.rng.below(3) {
        _ if target.contains(&0) => draft.set("allowzero", 1),
        0 => target[chosen] = -1,
        1 if x.shape().get(chosen) == Some(&(target[chosen] as usize)) => target[chosen] = 0,
        _ => {}
    }
    draft.integers(&target);
    Some(())
}

fn squeeze(draft: &mut Draft, x: &Value) -> Option<()> {
    let axis = x.shape().iter().rposition(|&extent| extent == 1)?;
    if !draft.rng.one_in(3) {
        let axis = draft.either_end(axis, x.shape().len());
        draft.integers(&[axis]);
    }
    Some(())
}

fn unsqueeze(draft: &mut Draft, x: &Value) -> Option<()> {
    let rank = x.shape().len();
    let mut axes = draft.axes(rank + 1);
    axes.truncate(2);
    draft.integers(&axes);
    (rank + axes.len() <= 5).then_some(())
}

fn expand(draft: &mut Draft, x: &Value) -> Option<()> {
    let target = values::partner(draft.rng, x.shape());
    draft.integers(&signed(&target));
    Some(())
}

fn tile(draft: &mut Draft, x: &Value) -> Option<()> {
    let repeats = x.shape().iter().map(|_| *draft.rng.pick(&[0, 1, 1, 1, 1, 2, 2, 2, 3]));
    let repeats: Vec<_> = repeats.collect();
    draft.integers(&repeats);
    Some(())
}

fn slice(draft: &mut Draft, x: &Value) -> Option<()> {
    let rank = x.shape().len();
    let mut lists = [const { Vec::new() }; 4];
    for axis in draft.axes(rank) {
        let extent = x.shape()[axis.rem_euclid(rank as i64) as usize];
        let step = *draft.rng.pick(&[1, 1, 1, 2, 3, -1, -1, -2]);
        let (near, far) =
            (draft.rng.below(extent / 2 + 1), extent - draft.rng.below(extent / 2 + 1));
        let (start, end) = if step > 0 { (near, far) } else { (far, near) };
        let end = match draft.rng.below(4) {
            0 if step > 0 => i64::MAX,
            0 => i64::MIN,
            _ => draft.either_end(end, extent.max(1)),
        };
        let entries = [draft.either_end(start, extent), end, axis, step];
        lists.iter_mut().zip(entries).for_each(|(list, entry)| list.push(entry));
    }
    lists.iter().for_each(|list| draft.integers(list));
    Some(())
}

fn concat(draft: &mut Draft, x: &Value) -> Option<()> {
    let (axis, mut shape) = (draft.axis(x)?, x.shape().to_vec());
    for _ in 0..draft.rng.below(4) {
        draft.operand(x.dtype(), &shape);
        shape[axis] = draft.rng.below(4);
    }
    draft.rng.shuffle(&mut draft.spec.inputs);
    Some(())
}

fn split(draft: &mut Draft, x: &Value) -> Option<()> {
    let mut left = x.shape()[draft.axis(x)?];
    draft.results = 2 + draft.rng.below(2);
    // ONNX does not say whether the last of equal parts may be empty.
    if draft.rng.one_in(2) && left > left.div_ceil(draft.results) * (draft.results - 1) {
        draft.set("num_outputs", draft.results as i64);
        return Some(());
    }
    let mut sizes = Vec::new();
    for _ in 1..draft.results {
        sizes.push(draft.rng.below(left + 1));
        left -= sizes[sizes.len() - 1];
    }
    sizes.push(left);
    draft.integers(&signed(&sizes));
    Some(())
}

fn pad(draft: &mut Draft, x: &Value) -> Option<()> {
    let mode = *draft.rng.pick(&["constant", "constant", "edge", "reflect", "wrap"]);
    let amount = |&extent: &usize| match mode {
        "constant" => draft.rng.below(4) as i64 - i64::from(extent > 1),
        _ => draft.rng.below(extent.clamp(1, 4)) as i64,
    };
    let pads: Vec<_> = x.shape().repeat(2).iter().map(amount).collect();
    draft.integers(&pads);
    draft.set("mode", mode);
    if mode == "constant" && draft.rng.one_in(2) {
        draft.operand(x.dtype(), &[]);
    }
    Some(())
}

/// `index` gives the index at each position, which is then counted from either end.
fn indices(
    draft: &mut Draft,
    shape: &[usize],
    extent: usize,
    index: impl Fn(&mut Draft, usize) -> usize,
) {
    let dtype = *draft.rng.pick(&[DType::I64, DType::I32]);
    let tensor = Tensor::from_fn(dtype, shape, |position| {
        let index = index(draft, position);
        i128::from(draft.either_end(index, extent))
    });
    let value = draft.leaf(tensor);
    draft.push(value);
}

fn gather(draft: &mut Draft, x: &Value) -> Option<()> {
    let extent = x.shape()[draft.axis(x)?];
    let shape = values::shape(draft.rng, 0..=2.min(6usize.saturating_sub(x.shape().len())));
    indices(draft, &shape, extent, |draft, _| draft.rng.below(extent.max(1)));
    Some(())
}

/// No index repeats along the axis, since ONNX leaves open which update would win.
fn by_element(draft: &mut Draft, x: &Value) -> Option<()> {
    let (axis, mut shape) = (draft.axis(x)?, x.shape().to_vec());
    let mut order = Vec::from_iter(0..shape[axis]);
    draft.rng.shuffle(&mut order);
    shape[axis] = 1 + draft.choose(&order)?;
    indices(draft, &shape, order.len(), |_, position| {
        let index = crate::tensor::shape::unravel(position, &shape);
        order[index.iter().sum::<usize>() % order.len()]
    });
    if draft.spec.op == "ScatterElements" {
        draft.operand(x.dtype(), &shape);
    }
    Some(())
}

fn trilu(draft: &mut Draft, _: &Value) -> Option<()> {
    draft.maybe("upper", &[0]);
    let diagonal = draft.rng.below(7) as i128 - 3;
    draft.constant(Tensor::scalar(DType::I64, diagonal));
    Some(())
}

fn blocks(draft: &mut Draft, _: &Value) -> Option<()> {
    draft.set("blocksize", 2);
    if draft.spec.op == "DepthToSpace" {
        draft.maybe("mode", &["CRD"]);
    }
    Some(())
}
