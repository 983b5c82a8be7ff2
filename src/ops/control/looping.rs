//! Loop: a body that runs up to a trip count, while a condition holds.

use super::{Bodies, ScanOutputs, expect_one_element};
use crate::ir::{Block, Node, ValueId};
use crate::ops::{OpResult, ensure};
use crate::tensor::{DType, Tensor};

/// The slots of a Loop, by role. The body takes the trip number, the condition and the carried
/// values, and gives the condition, the carried values and the scan outputs.
pub(crate) struct LoopParts<'a> {
    pub(crate) trip_count: Option<ValueId>,
    /// Without one, the body's condition is passed on but stops nothing.
    pub(crate) condition: Option<ValueId>,
    pub(crate) initial: Vec<ValueId>,
    pub(crate) body: &'a Block,
}

impl<'a> LoopParts<'a> {
    pub(crate) fn of(node: &'a Node) -> Self {
        Self {
            trip_count: node.input(0),
            condition: node.input(1),
            initial: node.inputs.iter().skip(2).flatten().copied().collect(),
            body: node.block("body").expect("a required attribute"),
        }
    }

    pub(crate) fn check_counts(&self, node: &Node) -> OpResult<()> {
        let (carried, made) = (self.initial.len(), node.outputs.len());
        let (params, outputs) = (self.body.params.len(), self.body.outputs.len());
        ensure!(
            params == carried + 2,
            "the body takes {params} params, but needs {}: the trip number, the condition and each carried value",
            carried + 2
        );
        ensure!(made >= carried, "it carries {carried} values, but has {made} outputs");
        ensure!(
            outputs == made + 1,
            "the body gives {outputs} outputs, but needs {}: the condition and one per output",
            made + 1
        );
        Ok(())
    }
}

pub(super) fn drive(
    node: &Node,
    operands: &[Option<Tensor>],
    bodies: &mut dyn Bodies,
) -> OpResult<Vec<Tensor>> {
    let body = LoopParts::of(node).body;
    let scalar = |what: &str, tensor: &Tensor| -> OpResult<i128> {
        expect_one_element(what, tensor.ty())?;
        Ok(tensor.at(0))
    };
    let trip_count =
        operands[0].as_ref().map(|count| scalar("the trip count", count)).transpose()?;
    let condition = operands[1].as_ref().map(|flag| scalar("the condition", flag)).transpose()?;
    let mut carried: Vec<_> = operands[2..].iter().flatten().cloned().collect();
    let mut scans = ScanOutputs::new(node.outputs.len() - carried.len());
    // A value that enters as an optional may come back as its element.
    let entering = Vec::from_iter(carried.iter().map(Tensor::dtype));
    let arguments = |trip: i128, going: i128, carried: &[Tensor]| -> OpResult<Vec<_>> {
        let mut all = vec![Tensor::scalar(DType::I64, trip), Tensor::scalar(DType::Bool, going)];
        for (value, &dtype) in carried.iter().zip(&entering) {
            let is_bare = dtype.is_optional() && !value.dtype().is_optional();
            all.push(if is_bare {
                Tensor::from_items(dtype, std::slice::from_ref(value))?
            } else {
                value.clone()
            });
        }
        Ok(all)
    };

    let (mut trip, mut going) = (0, condition.unwrap_or(1));
    while trip_count.is_none_or(|count| trip < count) && (going != 0 || condition.is_none()) {
        let mut results = bodies.run_trip(trip as u64, body, arguments(trip, going, &carried)?)?;
        trip += 1;
        scans.push(results.split_off(1 + carried.len()), bodies)?;
        carried = results.split_off(1);
        going = scalar("the body's condition", &results[0])?;
    }

    let types: Vec<_> = arguments(0, 0, &carried)?.iter().map(|value| value.ty().clone()).collect();
    carried.extend(scans.stack(body, &types, bodies)?);
    Ok(carried)
}
