//! Dtypes, shapes, regions and values. Nothing here knows about graphs.

mod bytes;
mod container;
mod dtype;
mod element;
mod layout;
pub(crate) mod memory;
mod minifloat;
pub(crate) mod npy;
mod packing;
pub(crate) mod random;
mod region;
mod rng;
pub(crate) mod safetensors;
pub(crate) mod shape;
pub(crate) mod strings;
mod value;
mod wide;
pub(crate) mod work;
mod writer;

pub(crate) use bytes::Bytes;
pub use container::Container;
pub use dtype::DType;
pub(crate) use dtype::NumberKind;
pub use element::Element;
pub(crate) use layout::{Dims, Layout, Positions, Strides};
pub(crate) use memory::Claim;
pub(crate) use minifloat::{PowerRounding, power_of_two};
pub(crate) use random::{encode_below, unit_draw};
pub(crate) use region::Region;
pub(crate) use rng::Rng;
pub use value::Tensor;
pub(crate) use value::TensorType;
pub(crate) use wide::{Wide, widened};

// Tensors, tiles and files all hold little-endian bytes, which kernels read in place.
const _: () = assert!(cfg!(target_endian = "little"), "tensorcase needs a little-endian target");
