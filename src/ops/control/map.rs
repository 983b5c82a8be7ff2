//! SequenceMap: a body that runs once for each tensor of a sequence.

use super::Bodies;
use crate::ir::Node;
use crate::ops::{OpResult, ensure, refuse};
use crate::tensor::{Tensor, TensorType};

pub(super) fn drive(
    node: &Node,
    operands: &[Option<Tensor>],
    bodies: &mut dyn Bodies,
) -> OpResult<Vec<Tensor>> {
    let body = node.block("body").expect("a required attribute");
    let operands = Vec::from_iter(operands.iter().flatten());
    // An operand that is no sequence goes whole to every trip.
    let items = |it: &&Tensor| it.dtype().is_container().then(|| it.to_items()).transpose();
    let sequences = operands.iter().map(items).collect::<Result<Vec<_>, _>>()?;
    let trips = sequences[0].as_ref().map_or(0, Vec::len);
    for other in sequences.iter().flatten() {
        ensure!(other.len() == trips, "its sequences hold {trips} and {} tensors", other.len());
    }
    let mut results = vec![Vec::new(); body.outputs.len()];
    for trip in 0..trips {
        let argument = |(&whole, items): (&&Tensor, &Option<Vec<_>>)| {
            items.as_ref().map_or(whole, |it| &it[trip]).clone()
        };
        let made = bodies.run_trip(
            trip as u64,
            body,
            operands.iter().zip(&sequences).map(argument).collect(),
        )?;
        results.iter_mut().zip(made).for_each(|(all, one)| all.push(one));
    }
    let dtypes: Vec<_> = match trips {
        0 => {
            let stand_in = |it: &&Tensor| {
                it.dtype().item().map_or(it.ty().clone(), |item| TensorType::new(item, []))
            };
            let types =
                bodies.output_types(body, &Vec::from_iter(operands.iter().map(stand_in)))?;
            types.iter().map(|ty| ty.dtype).collect()
        }
        _ => results.iter().map(|all| all[0].dtype()).collect(),
    };
    let sequence = |(items, item): (&Vec<Tensor>, crate::DType)| {
        let Some(dtype) = item.sequence() else {
            refuse!("the body must give tensors, not {item}")
        };
        Ok(Tensor::from_items(dtype, items)?)
    };
    results.iter().zip(dtypes).map(sequence).collect()
}
