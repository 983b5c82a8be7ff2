//! The small readers that every part of the format shares, and the wording of suggestions.

use crate::tensor::DType;
use crate::tensor::shape::MAX_RANK;
pub(super) use crate::text::{near, suggestion};
use crate::yaml::{self, Entry, Node, Place};

pub(super) type Read<T> = Result<T, yaml::Error>;

/// Returns a mistake at a place.
macro_rules! mistake {
    ($place:expr, $($message:tt)*) => {
        return Err($crate::yaml::Error::new($place, format!($($message)*)))
    };
}
pub(super) use mistake;

/// Places an error of the library in the file.
pub(super) fn at<T>(place: Place, result: crate::error::Result<T>) -> Read<T> {
    result.map_err(|error| yaml::Error::new(place, error.to_string()))
}

pub(super) fn text(node: &Node) -> Read<&str> {
    match node.as_str() {
        Some(text) => Ok(text),
        None => mistake!(node.place, "expected a name or a text, found {}", node.describe()),
    }
}

pub(super) fn list(node: &Node) -> Read<&[Node]> {
    match node.as_sequence() {
        Some(items) => Ok(items),
        None => mistake!(node.place, "expected a list, found {}", node.describe()),
    }
}

pub(super) fn list_of<'a, T>(
    node: &'a Node,
    read: impl FnMut(&'a Node) -> Read<T>,
) -> Read<Vec<T>> {
    list(node)?.iter().map(read).collect()
}

/// The items of a key that takes one value or a list.
pub(super) fn one_or_many(node: Option<&Node>) -> &[Node] {
    node.map_or(&[], |node| node.as_sequence().unwrap_or(std::slice::from_ref(node)))
}

/// A mapping from distinct names of the user's choice; none if it is absent.
pub(super) fn named(node: Option<&Node>) -> Read<&[Entry]> {
    let Some(node) = node else { return Ok(&[]) };
    node.check_own_keys()?;
    match node.as_mapping() {
        Some(entries) => Ok(entries),
        None => mistake!(node.place, "expected a mapping, found {}", node.describe()),
    }
}

/// An integer that fits `T`; `what` names it in the message.
pub(super) fn integer<T: TryFrom<i128>>(node: &Node, what: &str) -> Read<T> {
    let value = node.to_i128()?;
    match T::try_from(value) {
        Ok(value) => Ok(value),
        Err(_) if value < 0 && T::try_from(-1).is_err() => {
            mistake!(node.place, "{what} cannot be negative, but found {value}")
        }
        Err(_) => mistake!(node.place, "{value} is out of range for {what}"),
    }
}

pub(super) fn shape(node: &Node) -> Read<Vec<usize>> {
    let shape = list_of(node, |extent| integer(extent, "a dimension"))?;
    if shape.len() > MAX_RANK {
        mistake!(node.place, "rank {} is over the limit of {MAX_RANK}", shape.len());
    }
    Ok(shape)
}

/// A number of bytes, such as `4096` or `624KiB`.
pub(crate) fn parse_size(text: &str) -> Option<usize> {
    const UNITS: [(&str, usize); 5] =
        [("KiB", 1 << 10), ("MiB", 1 << 20), ("GiB", 1 << 30), ("B", 1), ("", 1)];
    UNITS.iter().find_map(|&(unit, scale)| {
        text.strip_suffix(unit)?.trim_end().parse::<usize>().ok()?.checked_mul(scale)
    })
}

pub(super) fn bytes(node: &Node) -> Read<usize> {
    let written = node.as_str().filter(|_| node.to_f64().is_err());
    let Some(written) = written else { return integer(node, "a size") };
    match parse_size(written) {
        Some(size) => Ok(size),
        None => mistake!(
            node.place,
            "expected a size, a whole number alone or with B, KiB, MiB or GiB; found {}",
            node.describe()
        ),
    }
}

pub(super) fn dtype(node: &Node) -> Read<DType> {
    let name = text(node)?;
    match DType::from_name(name) {
        Some(dtype) => Ok(dtype),
        None => {
            let known = alternatives(DType::ALL.map(DType::name));
            let hint = suggestion(&short_dtype(name), DType::ALL.map(DType::name));
            mistake!(
                node.place,
                "unknown dtype '{name}'; expected {known}, alone or in seq(..) or optional(..){hint}"
            )
        }
    }
}

/// Our name for what C, PyTorch or a slip of the finger calls a dtype, as far as it can be told.
fn short_dtype(written: &str) -> String {
    const KINDS: [(&str, &str); 5] =
        [("float", "f"), ("fp", "f"), ("bfloat", "bf"), ("int", "i"), ("uint", "u")];
    let name = written.rsplit('.').next().unwrap_or(written).to_lowercase();
    let (kind, bits) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
    let short = |meant| KINDS.iter().find(|(long, _)| *long == meant).map(|(_, short)| *short);
    match &*name {
        "half" => "f16".to_owned(),
        "float" | "single" => "f32".to_owned(),
        "double" => "f64".to_owned(),
        "int" => "i32".to_owned(),
        "long" => "i64".to_owned(),
        "boolean" => "bool".to_owned(),
        _ => {
            let meant = near(kind, KINDS.map(|(long, _)| long)).filter(|_| kind.len() > 1);
            format!("{}{bits}", meant.as_deref().and_then(short).unwrap_or(kind))
        }
    }
}

/// Refuses a name that is not among a few `known` ones.
pub(super) fn unknown<T>(node: &Node, what: &str, known: &[&str]) -> Read<T> {
    let name = text(node)?;
    let (all, hint) = (alternatives(known.iter().copied()), suggestion(name, known));
    mistake!(node.place, "unknown {what} '{name}'; expected {all}{hint}")
}

/// `a, b or c`.
pub(super) fn alternatives<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match &names.into_iter().collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        few => few.concat(),
    }
}
