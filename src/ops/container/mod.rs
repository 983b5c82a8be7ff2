//! Sequences and optionals. Where a result's type depends on what one holds, the op asks for its
//! value, so the host takes over between two parts of the program.

mod optional;
mod parts;
mod sequence;

use super::Op;
use crate::tensor::{DType, TensorType};

pub(super) const OPS: &[Op] = &[
    Op::new("ConcatFromSequence", parts::concat).exact(),
    Op::new("Optional", optional::optional).exact(),
    Op::new("OptionalGetElement", optional::get_element).exact(),
    Op::new("OptionalHasElement", optional::has_element).exact(),
    Op::new("SequenceAt", sequence::at).exact(),
    Op::new("SequenceConstruct", sequence::construct).exact(),
    Op::new("SequenceEmpty", sequence::empty).exact(),
    Op::new("SequenceErase", sequence::erase).exact(),
    Op::new("SequenceInsert", sequence::insert).exact(),
    Op::new("SequenceLength", sequence::length).exact(),
    Op::new("SplitToSequence", parts::split).exact(),
];

/// The type of a container that holds items of these types.
fn holding<'a>(dtype: DType, items: impl IntoIterator<Item = &'a TensorType>) -> TensorType {
    TensorType::new(
        dtype,
        [items.into_iter().map(TensorType::bytes_as_item).fold(0, usize::saturating_add)],
    )
}
