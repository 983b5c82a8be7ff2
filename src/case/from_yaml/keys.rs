//! Every key of the format, with its meaning and the kind of value that it takes.
//!
//! The reader refuses whatever these tables lack, and words its messages from them.

use crate::case::data::Form;

/// The keys of one kind of mapping.
pub(super) struct Table {
    /// What the schema calls the mapping.
    pub(super) id: &'static str,
    /// What messages call the mapping.
    pub(super) noun: &'static str,
    pub(super) keys: &'static [Key],
}

pub(super) struct Key {
    pub(super) name: &'static str,
    pub(super) kind: Kind,
    pub(super) doc: &'static str,
    /// The subjects that a key of a case, or of its `expect`, goes with. Empty means all.
    pub(super) subjects: &'static [&'static str],
}

pub(super) enum Kind {
    Any,
    Text,
    Number,
    /// A whole number that is not negative.
    Count,
    /// A count or, in an input that runs feed, the name of a symbolic one.
    Extent,
    /// A count, perhaps with a unit such as `KiB`.
    Bytes,
    Word(&'static [&'static str]),
    /// A name from a list that another module keeps.
    Known(Vocabulary),
    List(&'static Kind),
    /// A mapping from names of the user's choice.
    Named(&'static Kind),
    Keyed(&'static Table),
    /// The keys of [`TENSOR`], where naming that table would make it contain itself.
    Tensor,
    Either(&'static Kind, &'static Kind),
}

#[derive(Clone, Copy)]
pub(super) enum Vocabulary {
    DType,
    Op,
    Pass,
    Preset,
}

use Kind::*;

const fn key(name: &'static str, kind: Kind, doc: &'static str) -> Key {
    Key { name, kind, doc, subjects: &[] }
}

impl Key {
    const fn only(self, subjects: &'static [&'static str]) -> Self {
        Self { subjects, ..self }
    }

    pub(super) fn applies_to(&self, subject: &str) -> bool {
        self.subjects.is_empty() || self.subjects.contains(&subject)
    }
}

impl Table {
    pub(super) fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys.iter().find(|key| key.name == name)
    }
}

macro_rules! tables {
    ($($name:ident, $noun:literal: $keys:expr;)*) => {$(
        pub(super) static $name: Table = Table { id: stringify!($name), noun: $noun, keys: &$keys };
    )*};
}

pub(super) const SUBJECTS: [&str; 4] = ["broadcast", "reduction_axes", "graph", "model"];
const GRAPHS: &[&str] = &["graph", "model"];

const SHAPE: Kind = List(&Count);
const NAMES: Kind = Either(&Text, &List(&Text));
const TENSORS: Kind = Named(&Keyed(&TENSOR));
const NODES: Kind = List(&Keyed(&NODE));
const OPSET: Kind = Either(&Count, &Named(&Count));
const ANY_TOLERANCE: Kind = Either(&Word(&["exact", "bits", "derived"]), &Keyed(&TOLERANCES));
const ONE_TOLERANCE: Kind = Either(&Word(&["exact", "bits", "derived"]), &Keyed(&TOLERANCE));
const ULP: Key = key("ulp", Count, "the most representable steps between two values");
const RTOL: Key = key("rtol", Number, "the allowance in proportion to the expected value");
const ATOL: Key =
    key("atol", Either(&Number, &Tensor), "the absolute allowance, or one per element");
const REFERENCE: Kind = Word(&["reference"]);
const OUTPUTS: Kind = Either(&REFERENCE, &Named(&Either(&Keyed(&TENSOR), &REFERENCE)));
const EVERY_OUTPUT: Key =
    key("every_output", Keyed(&TENSOR), "an .npz or .safetensors with each output under KEY::NAME");
const ORACLE: Kind = Word(&["numeric", "reference"]);
const EACH_GRADIENT: Kind = Either(&ORACLE, &Named(&Either(&Keyed(&TENSOR), &ORACLE)));
const ARRIVING: Kind = Named(&Either(&Keyed(&TENSOR), &Word(&["none"])));
const GRADIENTS: Key =
    key("gradients", EACH_GRADIENT, "the gradient of each named input or constant");
const BACKWARD: Key =
    key("backward", ARRIVING, "the gradient that arrives at each named output; ones by default");
const REFUSAL: Kind = Either(&Text, &Keyed(&ERROR));

tables! {
    FILE, "a case file": [
        key("format", Count, "the version of the format, 1"),
        key("defaults", Keyed(&CASE), "keys that every case of the file starts from"),
        key("cases", List(&Keyed(&CASE)), "the list of cases"),
    ];

    CASE, "a case": [
        key("name", Text, "the last part of the case's id"),
        key("doc", Text, "what the case is about"),
        key("tags", NAMES, "words to select the case by"),
        key("skip", Text, "the reason not to run the case"),
        key("xfail", Text, "the reason that the case is known to fail"),
        key("each", Named(&Named(&Any)), "labelled rows of variables, one case to a row"),
        key("matrix", Named(&List(&Text)), "variables, one case to each combination of values"),
        key("variants", Named(&Keyed(&VARIANT)), "labelled changes, each of which makes another case")
            .only(GRAPHS),
        key("exclude", List(&Named(&Either(&Text, &List(&Text)))), "combinations to leave out"),
        key("broadcast", Keyed(&BROADCAST), "shapes to broadcast").only(&["broadcast"]),
        key("reduction_axes", Keyed(&REDUCTION_AXES), "a broadcast to undo")
            .only(&["reduction_axes"]),
        key("graph", NODES, "the nodes, in order").only(&["graph"]),
        key("model", Text, "the path of an .onnx file").only(&["model"]),
        key("inputs", TENSORS, "tensors that are fed on every run").only(GRAPHS),
        key("constants", TENSORS, "tensors that are known at compile time").only(&["graph"]),
        key("outputs", NAMES, "the values that are sent back to the host").only(GRAPHS),
        key("opset", OPSET, "ONNX's opset, or a version for each domain")
            .only(&["graph"]),
        key("tolerance", ANY_TOLERANCE, "how far a float may lie from the expected one")
            .only(GRAPHS),
        key("compile", Keyed(&COMPILE), "how to compile the graph").only(GRAPHS),
        key("device", Either(&Known(Vocabulary::Preset), &Keyed(&DEVICE)),
            "the simulated device, or a preset's name").only(GRAPHS),
        key("mapping", Named(&Keyed(&PLACEMENT)), "the tile of each named value").only(GRAPHS),
        BACKWARD.only(GRAPHS),
        key("runs", List(&Keyed(&RUN)), "several runs of one compiled program").only(GRAPHS),
        key("forms", Either(&Word(&Form::WORDS), &List(&Word(&Form::WORDS))), "other ways to put the case to a backend")
            .only(GRAPHS),
        key("control", Keyed(&CONTROL), "the changes that make a refused case valid").only(GRAPHS),
        key("expect", Keyed(&EXPECT), "what the case checks"),
    ];

    CONTROL, "a control": [
        key("inputs", TENSORS, "inputs to replace or add, by name; null removes one"),
        key("constants", TENSORS, "constants to replace or add, by name; null removes one")
            .only(&["graph"]),
        key("graph", NODES, "the nodes, in place of the case's").only(&["graph"]),
        key("model", Text, "the path of an .onnx file, in place of the case's").only(&["model"]),
        key("opset", OPSET, "the opset, in place of the case's").only(&["graph"]),
        key("outputs", NAMES, "the outputs, in place of the case's"),
    ];

    VARIANT, "a variant": [
        key("doc", Text, "what the variant is about"),
        key("tags", NAMES, "words to add to the case's"),
        key("skip", Text, "the reason not to run the variant"),
        key("xfail", Text, "the reason that the variant is known to fail"),
        key("inputs", TENSORS, "inputs to change or add, by name; null removes one"),
        key("constants", TENSORS, "constants to change or add, by name; null removes one")
            .only(&["graph"]),
        key("nodes", Named(&Keyed(&NODE)), "nodes to change or add, by their first result; null removes one")
            .only(&["graph"]),
        key("outputs", NAMES, "the outputs, in place of the case's"),
        key("opset", OPSET, "the opset, in place of the case's").only(&["graph"]),
        key("tolerance", ANY_TOLERANCE, "the tolerance, in place of the case's"),
        BACKWARD,
        key("runs", List(&Keyed(&RUN)), "the runs, in place of the case's"),
        key("expect", Keyed(&EXPECT), "what the variant checks, in place of the case's"),
    ];

    BROADCAST, "'broadcast'": [
        key("shapes", List(&SHAPE), "two or more shapes, folded from the left"),
        key("label", Text, "the name that an error gives as its place"),
    ];

    REDUCTION_AXES, "'reduction_axes'": [
        key("input", SHAPE, "the shape before the broadcast"),
        key("output", SHAPE, "the shape after the broadcast"),
    ];

    TENSOR, "a tensor": [
        key("dtype", Known(Vocabulary::DType), "the type of the elements, such as f32"),
        key("shape", List(&Extent), "the extent of each axis"),
        key("data", Any, "the elements, nested or flat"),
        key("fill", Text, "one value for every element"),
        key("bits", Any, "the elements' bit patterns, nested or flat"),
        key("random", Keyed(&RANDOM), "uniform values from a seed"),
        key("npy", Text, "the path of an .npy file"),
        key("npz", Text, "the path of an .npz file"),
        key("safetensors", Text, "the path of a .safetensors file"),
        key("key", Text, "the tensor's name in the .npz or .safetensors file"),
        key("from", Text, "for a run's input, the output of the run before that feeds it"),
        key("tolerance", ANY_TOLERANCE, "an expected tensor's own tolerance"),
    ];

    RANDOM, "'random'": [
        key("seed", Count, "where the generator starts"),
        key("low", Number, "the least value"),
        key("high", Number, "the bound that every value stays below"),
    ];

    TOLERANCE, "a tolerance": [ULP, RTOL, ATOL];
    TOLERANCES, "a tolerance": [
        ULP,
        RTOL,
        ATOL,
        key("steps", Count, "how far an integer output may be from the expected one"),
        key("f16", ONE_TOLERANCE, "the tolerance of f16 outputs, in place of the rest"),
        key("bf16", ONE_TOLERANCE, "the tolerance of bf16 outputs, in place of the rest"),
        key("f32", ONE_TOLERANCE, "the tolerance of f32 outputs, in place of the rest"),
        key("f64", ONE_TOLERANCE, "the tolerance of f64 outputs, in place of the rest"),
    ];
    NODE, "a node": [
        key("op", Known(Vocabulary::Op), "the op's name, such as Add"),
        key("in", NAMES, "the operands; \"\" skips an optional slot"),
        key("out", NAMES, "the results; \"\" skips an optional slot"),
        key("attrs", Named(&Any), "the op's attributes"),
        key("name", Text, "what messages call the node"),
        key("priority", Either(&Number, &Keyed(&PRIORITY)),
            "how early its in-place variants are tried; the default is 1, and 0 forbids them"),
    ];

    PRIORITY, "a priority": [
        key("lhs", Number, "that of the variant over the first operand"),
        key("rhs", Number, "that of the variant over a later operand"),
    ];

    SUBGRAPH, "a subgraph": [
        key("params", NAMES, "the values that the op passes in"),
        key("constants", TENSORS, "tensors that are known at compile time"),
        key("graph", NODES, "the nodes, in order"),
        key("outputs", NAMES, "the values that the subgraph returns"),
    ];

    COMPILE, "'compile'": [
        key("passes", List(&Known(Vocabulary::Pass)),
            "the passes to run in place of the full pipeline"),
    ];

    DEVICE, "a device": [
        key("tiles", Count, "the number of tiles"),
        key("tile_memory", Bytes, "the memory of each tile"),
    ];

    PLACEMENT, "a value's mapping": [
        key("tile", Count, "the tile that holds the whole value"),
    ];

    RUN, "a run": [
        key("inputs", TENSORS, "this run's values for any of the inputs"),
        BACKWARD,
        key("expect", Keyed(&RUN_EXPECT), "the run's outputs and gradients, or its error"),
    ];

    RUN_EXPECT, "a run's 'expect'": [
        key("outputs", OUTPUTS, "the dtype, shape and values of each named output"),
        EVERY_OUTPUT,
        GRADIENTS,
        key("error", REFUSAL, "the refusal"),
    ];

    EXPECT, "'expect'": [
        key("shape", SHAPE, "the broadcast shape").only(&["broadcast"]),
        key("axes", List(&Count), "the axes to sum over").only(&["reduction_axes"]),
        key("error", REFUSAL, "the refusal"),
        key("outputs", OUTPUTS, "the dtype, shape and values of each named output").only(GRAPHS),
        EVERY_OUTPUT.only(GRAPHS),
        GRADIENTS.only(GRAPHS),
        key("inplace", Named(&Word(&["lhs", "rhs", "true", "false"])), "whose storage a value takes")
            .only(GRAPHS),
        key("ops", Named(&Either(&Count, &Keyed(&BOUNDS))), "op counts in the compiled program")
            .only(GRAPHS),
        key("regions", List(&Keyed(&REGION_MAP)), "what a box maps to through a node").only(GRAPHS),
        key("tiles", Named(&List(&Count)), "the tiles that hold each named value").only(GRAPHS),
        key("memory", Keyed(&MEMORY), "bounds on the bytes held and moved").only(GRAPHS),
    ];

    ERROR, "'error'": [
        key("contains", Text, "a part of the message"),
        key("matches", Text, "a regular expression that is found in the message"),
        key("stage", Word(&["compile", "run"]), "when the refusal comes"),
    ];

    BOUNDS, "a pair of bounds": [
        key("min", Bytes, "the least that is allowed"),
        key("max", Bytes, "the most that is allowed"),
    ];

    MEMORY, "'memory'": [
        key("peak_bytes", Either(&Bytes, &Keyed(&BOUNDS)), "the most tensor bytes live at once"),
        key("exchanged_bytes", Either(&Bytes, &Keyed(&BOUNDS)), "the bytes moved between tiles"),
    ];

    REGION_MAP, "a region check": [
        key("from", Text, "the value that the box lies in"),
        key("to", Text, "a result of the same node, or one of its operands"),
        key("region", Keyed(&BOX), "the box to map"),
        key("gives", List(&Keyed(&BOX)), "the elements that the box maps to"),
    ];

    BOX, "a box": [
        key("lower", List(&Count), "the first index on each axis"),
        key("upper", List(&Count), "one past the last index on each axis"),
    ];
}
