//! Counts the parts of a file before it is decoded. An empty node takes two bytes in a file and
//! hundreds in memory, so the file's size alone bounds nothing.

use prost::decode_length_delimiter as varint;

use crate::error::{Error, Result};

/// The most nodes, attributes, tensors, names and dimensions in one file.
const MAX_PARTS: usize = 4_000_000;

/// The decoder refuses anything deeper.
const MAX_DEPTH: usize = 100;

/// The messages of [`super::proto`] that hold lists, or lead to those that do.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Model,
    Function,
    Graph,
    Node,
    Attribute,
    Tensor,
    ValueInfo,
    Type,
    TensorType,
    Shape,
    ContainerType,
    Container,
}

impl Kind {
    fn inside(self, field: usize) -> Option<Kind> {
        use Kind::*;
        Some(match (self, field) {
            (Model, 7) | (Attribute, 6) => Graph,
            (Model, 25) => Function,
            (Graph, 1) | (Function, 7) => Node,
            (Node, 5) | (Function, 11) => Attribute,
            (Graph | Attribute, 5) | (Container, 3) => Tensor,
            (Container, 5) => Container,
            (Type, 4 | 9) => ContainerType,
            (Graph, 11 | 12) => ValueInfo,
            (ValueInfo, 2) | (Attribute, 14) | (ContainerType, 1) => Type,
            (Type, 1) => TensorType,
            (TensorType, 2) => Shape,
            _ => return None,
        })
    }
}

pub(super) fn check(bytes: &[u8], kind: Kind) -> Result<()> {
    let mut parts = 0;
    if bytes.len() > 2 * MAX_PARTS {
        count(bytes, kind, 0, &mut parts);
    }
    match parts {
        ..=MAX_PARTS => Ok(()),
        _ => Err(Error::limit(format!("the file is over the limit of {MAX_PARTS} parts"))),
    }
}

/// Stops at a malformed field, which is for the decoder to report.
fn count(mut bytes: &[u8], kind: Kind, depth: usize, parts: &mut usize) -> Option<()> {
    while !bytes.is_empty() && *parts <= MAX_PARTS {
        let key = varint(&mut bytes).ok()?;
        // The low bits are protobuf's wire type.
        let len = match key & 7 {
            0 => varint(&mut bytes).ok().map(|_| 0)?,
            1 => 8,
            2 => varint(&mut bytes).ok()?,
            5 => 4,
            _ => 0,
        };
        let field = bytes.split_off(..len)?;
        if key & 7 == 2 {
            *parts += 1;
            if let Some(inner) = kind.inside(key >> 3).filter(|_| depth < MAX_DEPTH) {
                count(field, inner, depth + 1, parts);
            }
        }
    }
    Some(())
}
