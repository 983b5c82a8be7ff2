//! YAML's core tags, which PyYAML writes whenever it quotes a number, a bool or a null.

use super::{Error, Node, Place, Value};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tag {
    Str,
    Int,
    Float,
    Bool,
    Null,
    Seq,
    Map,
    /// A lone `!`, with which PyYAML's `CDumper` says to read a scalar as if it had no quotes.
    Unquoted,
}

impl Tag {
    /// From `!!int`, or its long spelling `!<tag:yaml.org,2002:int>`.
    pub(super) fn read(written: &str, place: Place) -> Result<Self, Error> {
        let long = || written.strip_prefix("!<tag:yaml.org,2002:")?.strip_suffix('>');
        let advice = match written.strip_prefix("!!").or_else(long) {
            None if written == "!" => return Ok(Tag::Unquoted),
            Some("str") => return Ok(Tag::Str),
            Some("int") => return Ok(Tag::Int),
            Some("float") => return Ok(Tag::Float),
            Some("bool") => return Ok(Tag::Bool),
            Some("null") => return Ok(Tag::Null),
            Some("seq") => return Ok(Tag::Seq),
            Some("map") => return Ok(Tag::Map),
            Some(name) if name.starts_with("python/") => {
                "only Python can read it, so write the file with yaml.safe_dump, \
                 after .tolist() on NumPy's arrays and numbers"
            }
            _ => "remove it, or quote the text",
        };
        Err(Error::new(place, format!("the YAML tag {written} is not supported here; {advice}")))
    }

    pub(super) fn is_for_scalars(self) -> bool {
        !matches!(self, Tag::Seq | Tag::Map)
    }

    /// The node as it would be written without the tag. A scalar must still have its text.
    pub(super) fn apply(self, node: Node) -> Result<Node, Error> {
        let plain = |text: &str| Ok(Node::scalar(node.place, text, true));
        let wrong = |wanted: &str| {
            let message =
                format!("the YAML tag promises {wanted}, but this is {}", node.describe());
            Err(Error::new(node.place, message))
        };
        let text = node.as_str().unwrap_or_default();
        let is_null = matches!(text, "" | "~" | "null" | "Null" | "NULL");
        let is_hexadecimal = text.contains(['x', 'X']);
        match (self, &node.value) {
            (Tag::Seq, Value::Sequence(_)) | (Tag::Map, Value::Mapping(_)) => Ok(node),
            (Tag::Seq, _) => wrong("a list"),
            (Tag::Map, _) => wrong("a mapping"),
            (Tag::Str, _) => Ok(Node::scalar(node.place, text, false)),
            (Tag::Null | Tag::Unquoted, _) if is_null => Ok(Node::null(node.place)),
            (Tag::Null, _) => wrong("null"),
            (Tag::Unquoted, _) => plain(text),
            (Tag::Bool, _) => match text.to_ascii_lowercase().as_str() {
                "true" | "yes" | "on" => plain("true"),
                "false" | "no" | "off" => plain("false"),
                _ => wrong("a bool"),
            },
            (Tag::Int, _) if text.contains(['.', 'e', 'E']) && !is_hexadecimal => {
                wrong("an integer")
            }
            (Tag::Int, _) => node.to_i128().and_then(|_| plain(text)),
            (Tag::Float, _) if text.contains(['x', 'X', 'o', 'O', 'b', 'B']) => {
                wrong("a decimal number")
            }
            (Tag::Float, _) => {
                node.to_f64()?;
                // Where no signature gives an attribute's kind, its spelling does.
                let looks_whole = !text.contains(|c: char| c == '.' || c.is_ascii_alphabetic());
                if looks_whole { plain(&format!("{text}.0")) } else { plain(text) }
            }
        }
    }
}
