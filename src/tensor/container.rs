//! Sequences and optionals, each packed into a tensor of bytes. So plans, the checker and the device
//! move one like any other value, and only its ops and the graph's boundary look inside.
//!
//! The bytes are the items one after another, each as its rank, its extents and its elements. An
//! optional is a container of at most one item, which may be a sequence.

use std::sync::LazyLock;

use super::{Bytes, DType, Tensor, TensorType};
use crate::error::{Error, Result};

const WORD: usize = size_of::<u64>();

/// Which sequence or optional a [`DType`] is. [`DType::item`] tells what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Container {
    nesting: Nesting,
    /// The position of its tensors' dtype among all.
    element: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Nesting {
    Sequence,
    Optional,
    OptionalSequence,
}

impl Container {
    pub(super) fn name(self) -> &'static str {
        static NAMES: LazyLock<[[String; 3]; DType::ALL.len()]> = LazyLock::new(|| {
            DType::ALL.map(|it| {
                [format!("seq({it})"), format!("optional({it})"), format!("optional(seq({it}))")]
            })
        });
        &NAMES[usize::from(self.element)][self.nesting as usize]
    }
}

impl DType {
    /// A sequence of tensors of this dtype. `None` if this is a container itself.
    pub fn sequence(self) -> Option<Self> {
        Some(Self::Container(Container {
            nesting: Nesting::Sequence,
            element: self.position()? as u8,
        }))
    }

    /// An optional that may hold a tensor or a sequence of this dtype. `None` if this is one itself.
    pub fn optional(self) -> Option<Self> {
        Some(Self::Container(match self {
            Self::Container(it) if it.nesting == Nesting::Sequence => {
                Container { nesting: Nesting::OptionalSequence, ..it }
            }
            _ => Container { nesting: Nesting::Optional, element: self.position()? as u8 },
        }))
    }

    /// The dtype of what a sequence or an optional holds. `None` if this is neither.
    pub fn item(self) -> Option<Self> {
        let Self::Container(Container { nesting, element }) = self else { return None };
        let element = Self::ALL[usize::from(element)];
        if nesting == Nesting::OptionalSequence { element.sequence() } else { Some(element) }
    }

    /// Whether this is an optional, of a tensor or of a sequence.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Container(it) if it.nesting != Nesting::Sequence)
    }

    /// The dtype of the tensors inside, or else this one.
    pub(crate) fn innermost(self) -> Self {
        self.item().map_or(self, Self::innermost)
    }

    pub(super) fn container_named(name: &str) -> Option<Self> {
        let (kind, item) = name.strip_suffix(')')?.split_once('(').filter(|_| name.len() < 64)?;
        match kind {
            "seq" => Self::from_name(item)?.sequence(),
            "optional" => Self::from_name(item)?.optional(),
            _ => None,
        }
    }
}

impl TensorType {
    /// What an item of this type adds to its container.
    pub(crate) fn bytes_as_item(&self) -> usize {
        self.checked_bytes().unwrap_or(usize::MAX).saturating_add(WORD * (1 + self.rank()))
    }
}

impl Tensor {
    /// Makes a sequence of these tensors, or an optional that holds one value or none. Its own
    /// shape and bytes mean nothing.
    ///
    /// ```
    /// use tensorcase::{DType, Tensor};
    ///
    /// let items = [Tensor::new([2], &[1i32, 2])?, Tensor::new([], &[3i32])?];
    /// let sequence = Tensor::from_items(DType::I32.sequence().unwrap(), &items)?;
    /// assert_eq!(sequence.dtype().to_string(), "seq(i32)");
    /// assert_eq!(sequence.to_items()?, items);
    /// # Ok::<(), tensorcase::Error>(())
    /// ```
    pub fn from_items(dtype: DType, items: &[Tensor]) -> Result<Self> {
        let own = dtype.item().ok_or_else(|| no_container(dtype))?;
        if let Some(other) = items.iter().find(|item| item.dtype() != own) {
            return Err(Error::invalid(format!("{dtype} cannot hold {}", other.ty())));
        } else if dtype.is_optional() && items.len() > 1 {
            return Err(Error::invalid(format!(
                "{dtype} holds one item or none, not {}",
                items.len()
            )));
        }
        let mut bytes = Bytes::zeroed(items.iter().map(|item| item.ty().bytes_as_item()).sum());
        let mut rest = &mut bytes[..];
        let mut put = |part: &[u8]| {
            rest.split_off_mut(..part.len()).expect("room was made").copy_from_slice(part)
        };
        for item in items {
            [item.rank()]
                .iter()
                .chain(item.shape())
                .for_each(|&word| put(&(word as u64).to_le_bytes()));
            put(item.as_bytes());
        }
        Self::from_storage(TensorType::new(dtype, [bytes.len()]), bytes)
    }

    /// The tensors of a sequence, or the one value or none of an optional.
    pub fn to_items(&self) -> Result<Vec<Tensor>> {
        let dtype = self.dtype().item().ok_or_else(|| no_container(self.dtype()))?;
        let (mut rest, mut items) = (self.as_bytes(), Vec::new());
        while !rest.is_empty() {
            let broken = || Error::invalid(format!("these bytes are no {}", self.dtype()));
            let (shape, elements) = next_item(&mut rest, dtype).ok_or_else(broken)?;
            items.push(Self::from_bytes(dtype, shape, elements)?);
        }
        Ok(items)
    }

    /// The elements of a container's tensors, end to end. Any other tensor gives itself.
    pub(crate) fn elements(&self) -> Tensor {
        let Ok(items) = self.to_items() else { return self.clone() };
        let items = Vec::from_iter(items.iter().map(Tensor::elements));
        let bits = Vec::from_iter(items.iter().flat_map(|it| (0..it.len()).map(|i| it.bits(i))));
        Self::from_bits(self.dtype().innermost(), [bits.len()], |i| bits[i])
    }

    /// Its type in words, with those of a container's items.
    pub(crate) fn whole_type(&self) -> String {
        let Ok(items) = self.to_items() else { return self.ty().to_string() };
        format!(
            "{} of [{}]",
            self.dtype(),
            Vec::from_iter(items.iter().map(Self::whole_type)).join(", ")
        )
    }

    /// Whether the types are equal, and those of a container's items too.
    pub(crate) fn has_type_of(&self, other: &Tensor) -> bool {
        self.ty() == other.ty()
            && (!self.dtype().is_container() || self.whole_type() == other.whole_type())
    }
}

fn next_item<'a>(bytes: &mut &'a [u8], dtype: DType) -> Option<(Vec<usize>, &'a [u8])> {
    let mut word =
        || usize::try_from(u64::from_le_bytes(bytes.split_off(..WORD)?.try_into().ok()?)).ok();
    let ty = TensorType::new(dtype, (0..word()?).map(|_| word()).collect::<Option<Vec<_>>>()?);
    let elements = bytes.split_off(..ty.checked_bytes()?)?;
    Some((ty.shape, elements))
}

fn no_container(dtype: DType) -> Error {
    Error::invalid(format!("{dtype} is no sequence or optional"))
}
