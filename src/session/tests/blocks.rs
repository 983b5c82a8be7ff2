//! Ops that are cut into blocks: no cut changes a bit, and their region maps are what they read.

use std::collections::{BTreeMap, BTreeSet};

use super::{layered_case, same_bits};
use crate::compile::CompileOptions;
use crate::infer::map_region;
use crate::ir::{GraphBuilder, NodeSpec};
use crate::limits::Limits;
use crate::plan::{Action, DeviceSpec, Kernel};
use crate::reference::Interpreter;
use crate::session::{Program, Session};
use crate::tensor::{DType, Region, Tensor, shape, unit_draw};

#[test]
fn no_cut_changes_a_bit() {
    let mut cut = 0;
    for seed in 0..400 {
        let (sample, options, _) = layered_case(seed);
        // A long MatMul is summed in parts, in an order that depends on the tiles.
        if sample.graph.body.nodes.iter().any(|node| node.op == "MatMul") {
            continue;
        }
        let one_tile = CompileOptions::default().device(DeviceSpec::new(1, 1 << 30).unwrap());
        let [mut whole, mut tiled] = [&one_tile, &options]
            .map(|options| Session::open(&Program::compile(&sample.graph, options).unwrap()));
        let [want, got] = [&mut whole, &mut tiled].map(|it| it.run(sample.inputs.clone()).unwrap());
        let graph = sample.graph.body.print(&sample.graph.names, &|_| None);
        assert!(same_bits(want.values(), got.values()), "seed {seed}\n{graph}");
        let plans = tiled.segments.loaded.iter().filter_map(|it| it.segment.compiled());
        cut += usize::from(plans.flat_map(|it| &it.plan.steps).any(|step| {
            matches!(&step.action, Action::Compute { kernel: Kernel::Block, tasks } if tasks.len() > 1)
        }));
    }
    assert!(cut >= 100, "only {cut} graphs had a node in several blocks");
}

/// Makes each element of each operand NaN in turn, and sees which results the reference changes.
fn maps_are_what_is_read(op: &str, attrs: fn(NodeSpec) -> NodeSpec, shapes: &[&[usize]]) {
    let names = &["a", "b", "c", "d", "e"][..shapes.len()];
    let operand = |slot: usize, changed: Option<usize>| {
        let draw = |i| if changed == Some(i) { f64::NAN } else { 0.5 + unit_draw(slot as u64, i) };
        (names[slot].to_owned(), Tensor::from_fn(DType::F32, shapes[slot], draw))
    };
    let mut builder = GraphBuilder::with_opset(23);
    names.iter().zip(shapes).for_each(|(name, &it)| builder.input(name, DType::F32, it).unwrap());
    builder.node(attrs(NodeSpec::new(op, names, &["y"]))).unwrap();
    let graph = builder.finish(&["y"]).unwrap();
    let result = |changed: Option<(usize, usize)>| {
        let own = |slot| operand(slot, changed.filter(|it| it.0 == slot).map(|it| it.1));
        let inputs = BTreeMap::from_iter((0..shapes.len()).map(own));
        Interpreter::new(&graph).unwrap().run(&inputs, &Limits::default()).unwrap()["y"].clone()
    };
    let mapped = |from: (&str, &[usize]), element: usize, to: (&str, &[usize])| {
        let point = |element: usize, shape: &[usize]| {
            let index = shape::unravel(element, shape);
            Region::new(&index, &Vec::from_iter(index.iter().map(|it| it + 1)))
        };
        let boxes = map_region(&graph, from.0, to.0, &point(element, from.1)).unwrap();
        let is_inside =
            |&i: &usize| boxes.iter().any(|it| it.intersection(&point(i, to.1)).is_some());
        Vec::from_iter((0..shape::count(to.1)).filter(is_inside))
    };
    let y = result(None);
    for (slot, operand) in names.iter().copied().zip(shapes.iter().copied()).enumerate() {
        let [mut seen, mut forward, mut backward] = [(); 3].map(|()| BTreeSet::new());
        for read in 0..shape::count(operand.1) {
            let changed = result(Some((slot, read)));
            seen.extend((0..y.len()).filter(|&i| changed.bits(i) != y.bits(i)).map(|i| (read, i)));
            forward.extend(mapped(operand, read, ("y", y.shape())).into_iter().map(|i| (read, i)));
        }
        for i in 0..y.len() {
            backward.extend(mapped(("y", y.shape()), i, operand).into_iter().map(|read| (read, i)));
        }
        assert_eq!(forward, seen, "forward from operand {slot} of {op}");
        assert_eq!(backward, seen, "backward to operand {slot} of {op}");
    }
}

#[test]
fn windows_map_to_their_taps() {
    let sparse = |it: NodeSpec| {
        it.attr("strides", vec![3, 1]).attr("dilations", vec![1, 2]).attr("pads", vec![1, 0, 0, 2])
    };
    maps_are_what_is_read("Conv", sparse, &[&[2, 1, 6, 4], &[2, 1, 2, 2]]);
    maps_are_what_is_read("Conv", |it| it.attr("group", 2), &[&[1, 4, 3], &[6, 2, 2], &[6]]);
    let pool = |it: NodeSpec| {
        it.attr("kernel_shape", vec![2]).attr("strides", vec![3]).attr("pads", vec![1, 0])
    };
    maps_are_what_is_read("MaxPool", pool, &[&[2, 2, 7]]);
    maps_are_what_is_read("AveragePool", pool, &[&[2, 2, 7]]);
    maps_are_what_is_read("GlobalAveragePool", |it| it, &[&[2, 2, 3]]);
}

#[test]
fn normalisations_map_to_their_lanes() {
    let x = &[2, 4, 3][..];
    maps_are_what_is_read("Softmax", |it| it.attr("axis", 1), &[x]);
    maps_are_what_is_read("LayerNormalization", |it| it.attr("axis", 1), &[x, &[4, 3], &[3]]);
    maps_are_what_is_read("RMSNormalization", |it| it, &[x, &[3]]);
    maps_are_what_is_read("InstanceNormalization", |it| it, &[x, &[4], &[4]]);
    maps_are_what_is_read("GroupNormalization", |it| it.attr("num_groups", 2), &[x, &[4], &[4]]);
    maps_are_what_is_read("BatchNormalization", |it| it, &[x, &[4], &[4], &[4], &[4]]);
}

#[test]
fn products_map_to_rows_columns_and_heads() {
    maps_are_what_is_read("Gemm", |it| it.attr("transA", 1), &[&[3, 2], &[3, 4], &[2, 1]]);
    maps_are_what_is_read("Gemm", |it| it.attr("transB", 1), &[&[2, 3], &[4, 3], &[4]]);
    let grouped: [&[_]; 4] = [&[2, 4, 2, 2], &[2, 2, 3, 2], &[2, 2, 3, 3], &[4, 1, 3]];
    maps_are_what_is_read("Attention", |it| it, &grouped);
    let packed = |it: NodeSpec| it.attr("q_num_heads", 4).attr("kv_num_heads", 2);
    maps_are_what_is_read("Attention", packed, &[&[1, 2, 8], &[1, 3, 4], &[1, 3, 6], &[4, 2, 3]]);
}
