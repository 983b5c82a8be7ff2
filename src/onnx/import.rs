//! Turns a model's nodes into the IR, inlining its functions.
//!
//! Top-level values keep their names. Every other value gets a name that is unique in the whole
//! model, so neither a subgraph that shadows a name nor a second call of a function can clash.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use prost::Message as _;

use super::decode::within;
use super::order::{self, label};
use super::proto::{AttributeType, FunctionProto, GraphProto, NodeProto, TensorProto};
use super::scope::{self, Argument, Frame, Opsets, Scope};
use super::tensor::TensorReader;
use super::{quirks, types};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Attr, Block, Graph, GraphBuilder, InputType, MAX_NESTING, NodeSpec};
use crate::ops::signature;
use crate::tensor::Tensor;

/// The most that inlining may add to a model, in bytes of nodes.
const MAX_INLINED_BYTES: usize = 256 << 20;

/// What each part of a node costs beyond its encoding, for its bookkeeping.
const OVERHEAD: usize = 128;

pub(super) struct Importer<'m> {
    builder: GraphBuilder,
    opsets: &'m Opsets,
    /// By domain, name and overload.
    functions: HashMap<[&'m str; 3], &'m FunctionProto>,
    tensors: TensorReader,
    /// The bytes of tensors that may still be read. `None` once one has been left empty.
    allowance: Option<usize>,
    /// How often each name has been asked for.
    taken: HashMap<String, usize>,
    calls: Vec<&'m FunctionProto>,
    inlined_bytes: usize,
}

impl<'m> Importer<'m> {
    pub(super) fn new(
        opsets: &'m Opsets,
        functions: &'m [FunctionProto],
        tensors: TensorReader,
        allowance: usize,
    ) -> Result<Self> {
        let mut by_name = HashMap::default();
        for function in functions {
            let FunctionProto { domain, name, overload, .. } = function;
            if by_name.insert([scope::domain(domain), name, overload], function).is_some() {
                return Err(Error::invalid(format!("the function '{name}' is defined twice")));
            }
        }
        Ok(Self {
            builder: GraphBuilder::with_opsets(opsets.clone()),
            opsets,
            functions: by_name,
            tensors,
            allowance: Some(allowance),
            taken: HashMap::default(),
            calls: Vec::new(),
            inlined_bytes: 0,
        })
    }

    /// An initializer that is not among the `streams` is a constant. Also says whether the graph
    /// is whole: tensors beyond the allowance are checked, but left empty.
    pub(super) fn graph(
        mut self,
        graph: &GraphProto,
        streams: &[(String, InputType)],
        outputs: &[String],
    ) -> Result<(Graph, bool)> {
        let frame = Frame { opsets: self.opsets.clone(), ..Frame::default() };
        let mut scope = Scope::new(&frame);
        scope.promised = order::defined(graph).map(|name| (name, name.to_owned())).collect();
        self.taken = order::defined(graph).map(|name| (name.to_owned(), 1)).collect();
        for (name, ty) in streams {
            let name = self.define(name, &mut scope)?;
            self.builder.declare_input(&name, ty.clone())?;
        }
        let streams: HashSet<_> = streams.iter().map(|(name, _)| name).collect();
        self.contents(graph, |name| !streams.contains(name), &mut scope)?;

        // The IR has one stream to a name.
        let mut seen = HashSet::default();
        let outputs = outputs.iter().map(String::as_str).filter(|&name| seen.insert(name));
        let finished = self.builder.finish(&outputs.collect::<Vec<_>>());
        let graph = finished.map_err(|error| within("the model's outputs", error))?;
        Ok((Graph { excuses_untaken_branches: true, ..graph }, self.allowance.is_some()))
    }

    fn subgraph(&mut self, graph: &GraphProto, outer: &Scope) -> Result<Block> {
        self.builder.open_subgraph()?;
        let mut scope = Scope::inside(outer);
        // Before IR version 4, every initializer had to be listed as an input too.
        let constants: HashSet<_> = graph.initializer.iter().map(|tensor| &tensor.name).collect();
        for input in graph.input.iter().filter(|input| !constants.contains(&input.name)) {
            types::declared(input, "input")?;
            let name = self.define(&input.name, &mut scope)?;
            self.builder.param(&name)?;
        }
        self.contents(graph, |_| true, &mut scope)?;
        let outputs = (graph.output.iter())
            .map(|output| types::declared(output, "output").and(scope.lookup(&output.name)));
        self.builder.close_subgraph(&outputs.collect::<Result<Vec<_>>>()?)
    }

    fn contents<'a>(
        &mut self,
        graph: &'a GraphProto,
        is_constant: impl Fn(&String) -> bool,
        scope: &mut Scope<'a>,
    ) -> Result<()> {
        // A constant that we cannot hold is no obstacle if nothing reads it.
        let used = LazyCell::new(|| order::used(graph));
        if order::sparse(graph).any(|name| used.contains(name)) {
            return Err(Error::unsupported("sparse tensors are not implemented"));
        }
        for proto in graph.initializer.iter().filter(|tensor| is_constant(&tensor.name)) {
            let place = |error| within(format_args!("the initializer '{}'", proto.name), error);
            let tensor = match self.tensor(proto) {
                Err(why)
                    if why.kind() == ErrorKind::Unsupported && !used.contains(&*proto.name) =>
                {
                    continue;
                }
                tensor => tensor.map_err(place)?,
            };
            let name = self.define(&proto.name, scope)?;
            self.builder.constant(&name, tensor)?;
        }
        self.nodes(&graph.node, scope)
    }

    fn nodes<'a>(&mut self, nodes: &'a [NodeProto], scope: &mut Scope<'a>) -> Result<()> {
        for node in order::sorted(nodes, |name| scope.get(name).is_some())? {
            self.node(node, scope).map_err(|error| within(label(node), error))?;
        }
        Ok(())
    }

    fn node<'a>(&mut self, node: &'a NodeProto, scope: &mut Scope<'a>) -> Result<()> {
        self.spend(|| node.encoded_len())?;
        let operand = |name: &String| match name.is_empty() {
            true => Ok(String::new()),
            false => scope.lookup(name),
        };
        let inputs = node.input.iter().map(operand).collect::<Result<Vec<_>>>()?;
        self.spend(|| inputs.iter().map(String::len).sum())?;
        let mut outputs = Vec::with_capacity(node.output.len());
        for name in &node.output {
            outputs.push(if name.is_empty() { String::new() } else { self.name(name, scope)? });
        }
        let mut arguments = BTreeMap::new();
        for attr in &node.attribute {
            if self.calls.is_empty() && !attr.ref_attr_name.is_empty() {
                let name = &attr.name;
                return Err(Error::invalid(format!("'{name}' is a reference outside a function")));
            } else if let Some(argument) = scope.argument(attr)
                && arguments.insert(&*attr.name, argument).is_some()
            {
                return Err(Error::invalid(format!("the attribute '{}' is set twice", attr.name)));
            }
        }
        let name = match &*node.name {
            "" => String::new(),
            name => format!("{}{name}", scope.frame.prefix),
        };
        self.spend(|| name.len())?;
        let spec =
            NodeSpec { name, inputs, outputs: outputs.clone(), ..NodeSpec::new("", &[], &[]) };
        self.apply(node, spec, arguments, scope)?;
        let mut results = node.output.iter().zip(outputs).filter(|(name, _)| !name.is_empty());
        results.try_for_each(|(name, value)| scope.bind(name, value))
    }

    /// Adds the op or the function that a node names. `spec` has its name and its values.
    fn apply(
        &mut self,
        node: &NodeProto,
        mut spec: NodeSpec,
        arguments: BTreeMap<&str, Argument>,
        scope: &Scope,
    ) -> Result<()> {
        let (domain, op) = (scope::domain(&node.domain), &*node.op_type);
        spec.op = scope::qualified(domain, op);
        spec.opset = scope.frame.opsets.get(domain).or(self.opsets.get(domain)).copied();
        let signature = spec.opset.and_then(|opset| signature::in_force(&spec.op, opset));
        let is_standard = signature.is_some_and(|signature| !signature.own);
        if let Some(&function) = self.functions.get(&[domain, op, &node.overload][..])
            && !(is_standard && node.overload.is_empty())
        {
            return self.inline(function, spec, arguments, scope.frame);
        }
        // In the IR, a dot in the name would read as a domain.
        if op.is_empty() || (domain.is_empty() && op.contains('.')) {
            return Err(Error::invalid(format!("'{op}' is no name for an op")));
        } else if signature.is_some() && !is_standard {
            return Err(Error::invalid(format!("ONNX has no op named '{op}'")));
        } else if spec.opset.is_none() {
            return Err(Error::invalid(format!("no opset of the domain '{domain}' is imported")));
        } else if signature.is_none() && quirks::is_unofficial(&spec.op) {
            return Err(Error::unsupported(format!("the unofficial op {op} is not implemented")));
        }
        spec.opset = spec.opset.map(|imported| quirks::meant_opset(&spec.op, imported));
        // A vendor's op may give any name a meaning.
        let is_ours = !signature::versions(&spec.op).is_empty();
        for (name, argument) in arguments {
            if is_ours && quirks::is_note(name) {
                continue;
            }
            let place = |error| within(format_args!("the attribute '{name}'"), error);
            spec.attrs.insert(name.to_owned(), self.attr(argument, scope).map_err(place)?);
        }
        self.builder.node(spec)
    }

    fn inline(
        &mut self,
        function: &'m FunctionProto,
        call: NodeSpec,
        arguments: BTreeMap<&str, Argument>,
        caller: &Frame,
    ) -> Result<()> {
        self.check_call(function, &call)?;
        let defaults = function.attribute_proto.iter();
        let defaults = defaults.map(|attr| (&*attr.name, Argument { attr, scope: None }));
        let mut attrs: HashMap<_, _> = defaults.collect();
        // ONNX's checker lets a call have attributes that the function does not declare.
        attrs.extend(arguments);
        let prefix = match &*call.name {
            "" => format!("{}{}/", caller.prefix, function.name),
            name => format!("{name}/"),
        };
        let frame = Frame { opsets: scope::opsets(&function.opset_import), prefix, attrs };
        let mut scope = Scope::new(&frame);
        let mut operands = call.inputs.into_iter();
        for name in &function.input {
            scope.bind(name, operands.next().unwrap_or_default())?;
        }
        let results = || function.output.iter().zip(&call.outputs).filter(|(_, to)| !to.is_empty());
        scope.promised = results().map(|(name, result)| (&**name, result.clone())).collect();

        self.calls.push(function);
        self.spend(|| function.encoded_len() + frame.prefix.len())?;
        self.nodes(&function.node, &mut scope)?;
        self.calls.pop();
        for (name, result) in results() {
            // A function may return one of its inputs, or one value twice.
            let value = scope.lookup(name)?;
            if value != *result {
                self.builder.node(NodeSpec::new("Identity", &[&value], &[result]))?;
            }
        }
        Ok(())
    }

    fn check_call(&self, function: &FunctionProto, call: &NodeSpec) -> Result<()> {
        let (inputs, outputs) = (function.input.len(), function.output.len());
        if self.calls.iter().any(|&open| std::ptr::eq(open, function)) {
            Err(Error::invalid(format!("the function '{}' calls itself", function.name)))
        } else if self.calls.len() == MAX_NESTING {
            Err(Error::limit(format!("calls of functions nest past the limit of {MAX_NESTING}")))
        } else if call.inputs.len() > inputs || call.outputs.len() > outputs {
            Err(Error::invalid(format!(
                "the function has {inputs} inputs and {outputs} outputs, but the node has {} and {}",
                call.inputs.len(),
                call.outputs.len()
            )))
        } else {
            Ok(())
        }
    }

    fn attr(&mut self, Argument { attr, scope }: Argument, here: &Scope) -> Result<Attr> {
        use AttributeType as Type;
        self.spend(|| attr.encoded_len())?;
        let text = |bytes: &[u8]| {
            // Vendors' ops keep compiled kernels in strings.
            String::from_utf8(bytes.to_vec())
                .map_err(|_| Error::unsupported("strings that are not UTF-8 are not implemented"))
        };
        let lacking = |what: &str| Err(Error::unsupported(format!("{what} are not implemented")));
        Ok(match (attr.r#type(), &attr.t, &attr.g) {
            (Type::Int, ..) => Attr::Int(attr.i()),
            (Type::Float, ..) => Attr::Float(attr.f().into()),
            (Type::String, ..) => Attr::String(text(attr.s())?),
            (Type::Ints, ..) => Attr::Ints(attr.ints.clone()),
            (Type::Floats, ..) => Attr::Floats(attr.floats.iter().map(|&f| f.into()).collect()),
            (Type::Strings, ..) => {
                Attr::Strings(attr.strings.iter().map(|bytes| text(bytes)).collect::<Result<_>>()?)
            }
            (Type::Tensor, Some(tensor), _) => Attr::Tensor(self.tensor(tensor)?),
            (Type::Graph, _, Some(graph)) => {
                Attr::Graph(self.subgraph(graph, scope.unwrap_or(here))?)
            }
            (Type::Tensor | Type::Graph, ..) => return Err(Error::invalid("it has no value")),
            (Type::Undefined, ..) => return Err(Error::invalid("it has no type")),
            (Type::SparseTensor | Type::SparseTensors, ..) => return lacking("sparse tensors"),
            (Type::Tensors | Type::Graphs, ..) => return lacking("lists of tensors or graphs"),
            (Type::TypeProto, ..) => {
                let ty = attr.tp.as_deref().map_or(Ok(None), types::of_proto)?;
                Attr::String(ty.ok_or_else(|| Error::invalid("it has no value"))?.dtype.to_string())
            }
            (Type::TypeProtos, ..) => return lacking("lists of types"),
        })
    }

    fn tensor(&mut self, proto: &TensorProto) -> Result<Tensor> {
        let ty = self.tensors.check(proto)?;
        self.allowance =
            self.allowance.and_then(|left| left.checked_sub(ty.len() * ty.dtype.storage_bytes()));
        match self.allowance {
            Some(_) => self.tensors.read(proto),
            None => Ok(Tensor::zeros(ty.dtype, [0])),
        }
    }

    fn define<'a>(&mut self, name: &'a str, scope: &mut Scope<'a>) -> Result<String> {
        let value = self.name(name, scope)?;
        scope.bind(name, value.clone()).map(|()| value)
    }

    /// Chooses the IR's name for a value that is about to be defined.
    fn name(&mut self, name: &str, scope: &mut Scope) -> Result<String> {
        if let Some(promised) = scope.promised.remove(name) {
            return Ok(promised);
        }
        let mut name = format!("{}{name}", scope.frame.prefix);
        self.spend(|| name.len())?;
        loop {
            let uses = self.taken.entry(name.clone()).or_default();
            *uses += 1;
            if *uses == 1 {
                return Ok(name);
            }
            name = format!("{name}~{uses}");
        }
    }

    /// Counts what inlining adds. A few functions that each call the next twice make billions.
    fn spend(&mut self, bytes: impl FnOnce() -> usize) -> Result<()> {
        if !self.calls.is_empty() {
            self.inlined_bytes += bytes() + OVERHEAD;
        }
        match self.inlined_bytes {
            ..=MAX_INLINED_BYTES => Ok(()),
            _ => Err(Error::limit(format!(
                "inlining the functions passes the limit of {} MiB of nodes",
                MAX_INLINED_BYTES >> 20
            ))),
        }
    }
}
