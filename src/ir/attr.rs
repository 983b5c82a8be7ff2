//! The attributes of a node.

use super::Block;
use crate::tensor::{DType, Tensor};

#[derive(Clone, Debug)]
pub(crate) enum Attr {
    /// A dtype is its ONNX code.
    Int(i64),
    /// As written. ONNX's ops read it rounded to f32, which is what a model file would hold.
    Float(f64),
    String(String),
    Ints(Vec<i64>),
    Floats(Vec<f64>),
    Strings(Vec<String>),
    Tensor(Tensor),
    Graph(Block),
}

/// The value of a node's attribute. Make one with `into()` from an `i64`, an `f64`, a `&str`, a
/// `Vec` of one of those, a [`DType`], a [`Tensor`] or a [`Subgraph`].
///
/// ```
/// use tensorcase::NodeSpec;
///
/// let pool = NodeSpec::new("MaxPool", &["x"], &["y"])
///     .attr("kernel_shape", vec![3, 3])
///     .attr("auto_pad", "SAME_UPPER")
///     .attr("ceil_mode", 0);
/// ```
#[derive(Clone, Debug)]
pub struct Attribute(pub(crate) Attr);

/// A branch or a loop body, made by [`GraphBuilder::subgraph`](crate::GraphBuilder::subgraph).
/// It belongs to the builder that made it.
#[derive(Debug)]
pub struct Subgraph(pub(crate) Block);

macro_rules! conversions {
    ($($value:ident: $from:ty => $attr:expr;)*) => {$(
        impl From<$from> for Attribute {
            fn from($value: $from) -> Self {
                Self($attr)
            }
        }
    )*};
}

conversions! {
    value: i64 => Attr::Int(value);
    value: f64 => Attr::Float(value);
    value: &str => Attr::String(value.to_owned());
    values: Vec<i64> => Attr::Ints(values);
    values: Vec<f64> => Attr::Floats(values);
    values: Vec<&str> => Attr::Strings(values.into_iter().map(str::to_owned).collect());
    dtype: DType => Attr::Int(dtype.onnx_code());
    tensor: Tensor => Attr::Tensor(tensor);
    subgraph: Subgraph => Attr::Graph(subgraph.0);
}
