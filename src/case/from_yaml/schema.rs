//! The JSON Schema of a case file, made from the tables that the loader reads by.
//!
//! It knows a file as written, so it lets a variable or `null` stand for any value, and requires no
//! key that `defaults` or a merge could bring. The loader has the last word.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::keys::{self, Kind, Table, Vocabulary};
use crate::compile::Pass;
use crate::ops::signature::{self, AttrKind, Slot};
use crate::plan::DeviceSpec;
use crate::tensor::DType;

/// `$name`, or a text with `${name}` in it.
const VARIABLE: &str = r"^\$[^$]|\$\{";
const SYMBOL: &str = "^[A-Za-z_][A-Za-z0-9_]*$";
/// The start of a number that a YAML reader may take for text, such as `1e-3`, `nan` or `4KiB`.
const NUMBER: &str = r"^[-+]?\.?([0-9]|[iI][nN][fF]|[nN][aA][nN])";

pub(crate) fn json_schema() -> String {
    let mut definitions = Definitions::default();
    let mut root = definitions.mapping(&keys::FILE);
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!("tensorcase case file");
    root["type"] = json!("object");
    root["required"] = json!(["cases"]);
    root["patternProperties"] = json!({"^x-": {"description": "ignored: a place for anchors"}});
    root["definitions"] = json!(definitions.0);
    format!("{root:#}\n")
}

#[derive(Default)]
struct Definitions(BTreeMap<String, Value>);

impl Definitions {
    fn refer(&mut self, name: &str, make: impl FnOnce(&mut Self) -> Value) -> Value {
        if !self.0.contains_key(name) {
            // Entered first, since a tensor or a node may hold another.
            self.0.insert(name.to_owned(), Value::Null);
            let definition = make(self);
            self.0.insert(name.to_owned(), definition);
        }
        json!({"$ref": format!("#/definitions/{name}")})
    }

    fn kind(&mut self, kind: &Kind) -> Value {
        match kind {
            Kind::Any => json!({}),
            Kind::Text => json!({"type": ["string", "number", "boolean", "null"]}),
            Kind::Number => self.refer("number", |_| numeric("number")),
            Kind::Count | Kind::Bytes => self.refer("count", |_| {
                let mut count = numeric("integer");
                count["minimum"] = json!(0);
                count
            }),
            Kind::Extent => one_of(self.kind(&Kind::Count), SYMBOL),
            Kind::Word(words) => {
                let flags = words.iter().filter_map(|word| word.parse().ok().map(Value::Bool));
                let words: Vec<_> = words.iter().map(|word| json!(word)).chain(flags).collect();
                one_of(json!({"enum": words}), VARIABLE)
            }
            Kind::Known(Vocabulary::DType) => self.refer("dtype", |_| dtypes()),
            Kind::Known(Vocabulary::Op) => self.refer("op", |_| ops()),
            Kind::Known(Vocabulary::Pass) => {
                one_of(json!({"enum": Pass::ALL.map(Pass::name)}), VARIABLE)
            }
            Kind::Known(Vocabulary::Preset) => {
                one_of(json!({"enum": DeviceSpec::PRESETS}), VARIABLE)
            }
            Kind::List(item) => container("array", "items", self.kind(item)),
            Kind::Named(value) => container("object", "additionalProperties", self.kind(value)),
            Kind::Keyed(table) => self.refer(&table.id.to_lowercase(), |own| own.mapping(table)),
            Kind::Tensor => self.kind(&Kind::Keyed(&keys::TENSOR)),
            Kind::Either(a, b) => json!({"anyOf": [self.kind(a), self.kind(b)]}),
        }
    }

    fn mapping(&mut self, table: &Table) -> Value {
        let keys = table.keys.iter();
        let keys = keys.map(|key| (key.name.to_owned(), described(self.kind(&key.kind), key.doc)));
        let mut mapping = closed(keys.collect());
        if table.id == keys::CASE.id {
            // A case's own keys are read before its variables are.
            mapping["patternProperties"] = json!({});
        } else if table.id == keys::NODE.id {
            mapping["allOf"] = self.attributes_by_op();
        }
        mapping
    }

    /// The opset may come from anywhere in the file, so an op has the attributes of every version.
    fn attributes_by_op(&mut self) -> Value {
        let mut alike: BTreeMap<String, (Vec<&str>, Value)> = BTreeMap::new();
        for op in signature::defined_ops() {
            let attrs = self.attributes(op);
            alike.entry(attrs.to_string()).or_insert((Vec::new(), attrs)).0.push(op);
        }
        let mut rules: Vec<_> = alike.into_values().collect();
        rules.sort_by_key(|(ops, _)| ops[0]);
        let rule = |(ops, attrs): (Vec<&str>, Value)| {
            json!({
                "if": {"required": ["op"], "properties": {"op": {"enum": ops}}},
                "then": {"properties": {"attrs": attrs}},
            })
        };
        rules.into_iter().map(rule).collect()
    }

    fn attributes(&mut self, op: &str) -> Value {
        let mut forms: BTreeMap<_, (Vec<Value>, String)> = BTreeMap::new();
        for attr in signature::versions(op).iter().flat_map(|version| &version.attrs) {
            let (form, noun) = self.attribute(attr.kind);
            let (known, doc) = forms.entry(attr.name).or_default();
            *doc = format!("{noun}, {}", if attr.required { "required" } else { "optional" });
            if !known.contains(&form) {
                known.push(form);
            }
        }
        let property = |(name, (forms, doc)): (&str, (Vec<Value>, String))| {
            (name.to_owned(), json!({"description": doc, "anyOf": forms}))
        };
        closed(forms.into_iter().map(property).collect())
    }

    fn attribute(&mut self, kind: AttrKind) -> (Value, &'static str) {
        let int =
            self.refer("int", |_| json!({"anyOf": [numeric("integer"), {"type": "boolean"}]}));
        match kind {
            AttrKind::Int => (int, "an integer"),
            AttrKind::Ints => (container("array", "items", int), "a list of integers"),
            AttrKind::Float => (self.kind(&Kind::Number), "a number"),
            AttrKind::Floats => (self.kind(&Kind::List(&Kind::Number)), "a list of numbers"),
            AttrKind::String => (self.kind(&Kind::Text), "a text"),
            AttrKind::Strings => (self.kind(&Kind::List(&Kind::Text)), "a list of texts"),
            AttrKind::Tensor => (self.kind(&Kind::Tensor), "a tensor"),
            AttrKind::Graph => (self.kind(&Kind::Keyed(&keys::SUBGRAPH)), "a subgraph"),
            AttrKind::Type => (self.kind(&Kind::Known(Vocabulary::DType)), "a dtype"),
            AttrKind::Other => (json!({}), "a sparse tensor"),
            AttrKind::DType => {
                let form = self.refer("dtype_attribute", |own| {
                    let foreign = (0..=i64::from(u8::MAX)).filter_map(DType::foreign_name);
                    let foreign = json!({"type": "string", "pattern": in_any_case(foreign)});
                    json!({"anyOf": [own.kind(&Kind::Known(Vocabulary::DType)), int, foreign]})
                });
                (form, "a dtype")
            }
        }
    }
}

/// A `pattern` binds strings alone, so this admits a variable without the vague errors of `anyOf`.
fn container(of: &str, keyword: &str, contents: Value) -> Value {
    json!({"type": [of, "string", "null"], "pattern": VARIABLE, keyword: contents})
}

fn numeric(of: &str) -> Value {
    json!({"type": [of, "string", "null"], "pattern": format!("{NUMBER}|{VARIABLE}")})
}

/// A mapping with these keys, a merge key, or keys that hold a variable.
fn closed(properties: Map<String, Value>) -> Value {
    let mut mapping = container("object", "properties", properties.into());
    mapping["properties"]["<<"] = json!({"description": "merges another mapping's keys"});
    mapping["patternProperties"] = json!({VARIABLE: {}});
    mapping["additionalProperties"] = json!(false);
    mapping
}

/// The names that an editor offers, and the pattern of the others that are allowed.
fn one_of(offered: Value, others: &str) -> Value {
    json!({"anyOf": [offered, {"type": ["string", "null"], "pattern": others}]})
}

fn described(mut schema: Value, doc: &str) -> Value {
    // Draft 7 ignores whatever stands beside a reference.
    if schema.get("$ref").is_some() {
        schema = json!({"allOf": [schema]});
    }
    schema["description"] = json!(doc);
    schema
}

fn dtypes() -> Value {
    let spellings = DType::ALL.into_iter().flat_map(|dtype| [dtype.name(), dtype.numpy_name()]);
    let others =
        format!(r"{}|^(seq|optional)\(.+\)$|^float[468]e|{VARIABLE}", in_any_case(spellings));
    one_of(json!({"enum": DType::ALL.map(DType::name)}), &others)
}

/// JSON Schema's patterns take no flags.
fn in_any_case<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let letter = |c: char| match c.is_ascii_alphabetic() {
        true => format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase()),
        false => c.to_string(),
    };
    let names: BTreeSet<String> = names.map(|name| name.chars().map(letter).collect()).collect();
    format!("^({})$", Vec::from_iter(names).join("|"))
}

fn ops() -> Value {
    let names = |slots: &[Slot]| slots.iter().map(|slot| slot.name).collect::<Vec<_>>().join(", ");
    let describe = |op| match signature::versions(op).iter().rfind(|version| !version.removed) {
        Some(newest) => format!("{op}({}) gives {}", names(&newest.inputs), names(&newest.outputs)),
        None => String::new(),
    };
    let offered = json!({
        "enum": signature::defined_ops().collect::<Vec<_>>(),
        "enumDescriptions": signature::defined_ops().map(describe).collect::<Vec<_>>(),
    });
    one_of(offered, &format!(r"^.+\..+$|{VARIABLE}"))
}
