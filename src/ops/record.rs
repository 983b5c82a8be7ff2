//! The record that describes an op, and what it yields for one node.

use std::ops::Index;
use std::sync::Arc;

use super::rounding::Terms;
use super::tape::{Chain, Rule};
use super::{
    Access, Call, Derivative, Discontinuity, Idiom, OpResult, Rounding, Tape, Term, TripPath,
    Unspecified, axis,
};
use crate::tensor::{Region, Tensor, TensorType};

/// An op is implemented in every version that is in force in one of these opsets of ONNX's own
/// domain.
pub(crate) const OPSETS: std::ops::RangeInclusive<u32> = 1..=29;

/// An implemented op. Its slots, attributes and legal dtypes come from its signature.
#[derive(Debug)]
pub(crate) struct Op {
    pub(crate) name: &'static str,
    pub(crate) meaning: Meaning,
    /// Every correct kernel gives the same bits, so the op may be folded.
    pub(crate) exact: bool,
    /// Passes must leave the node alone: it is random, or exists for its storage.
    pub(crate) pinned: bool,
    /// Its result is a constant, which nothing may write over.
    pub(crate) constant: bool,
    /// An elementwise op that faults on some integers, as Div does on zero.
    pub(crate) partial: bool,
    /// It only adds, so its total of small whole numbers is exact in any order.
    pub(crate) only_adds: bool,
    pub(crate) in_place: InPlace,
    pub(crate) law: Option<Law>,
    pub(crate) rounding: Rounding,
    pub(crate) jumps_at: Option<Discontinuity>,
    pub(crate) unspecified: &'static [Unspecified],
    pub(crate) derivative: Derivative,
}

/// An identity that holds bit for bit, on every legal dtype.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Law {
    /// Applying the op twice gives the operand back.
    OwnInverse,
    /// A result of the first operand's type is that operand.
    KeepsItsOwnType,
    /// With this as its second operand, or either if it commutes, the op gives the other one.
    Neutral { value: f64, commutes: bool },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning {
    /// Reads the attributes, checks the operands' types, and says how to evaluate the node.
    Plain(fn(&Call) -> OpResult<Prepared>),
    /// Runs subgraphs.
    Control(Flow),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Branch,
    Loop,
    Scan,
    /// SequenceMap.
    Map,
    /// FlexAttention with a modifier.
    Attention,
}

/// The storage that an op's result may share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InPlace {
    Never,
    /// `<Op>Inplace`, written over the first operand that allows it.
    Operand,
    /// `<Op>LhsInplace` only.
    Lhs,
    /// `<Op>LhsInplace`, or else `<Op>RhsInplace`.
    LhsOrRhs,
    /// `<Op>Inplace`, which changes some elements of its first operand and leaves the rest.
    Patch,
    /// `<Op>Inplace`, a view of its first operand.
    View,
}

impl Op {
    pub(crate) const fn new(name: &'static str, prepare: fn(&Call) -> OpResult<Prepared>) -> Self {
        Self::with_meaning(name, Meaning::Plain(prepare))
    }

    pub(crate) const fn with_meaning(name: &'static str, meaning: Meaning) -> Self {
        Self {
            name,
            meaning,
            exact: false,
            pinned: false,
            constant: false,
            partial: false,
            only_adds: false,
            in_place: InPlace::Never,
            law: None,
            rounding: Rounding::Usual,
            jumps_at: None,
            unspecified: &[],
            derivative: Derivative::Unknown,
        }
    }

    pub(crate) const fn exact(self) -> Self {
        Self { exact: true, ..self }
    }

    pub(crate) const fn pinned(self) -> Self {
        Self { pinned: true, ..self }
    }

    pub(crate) const fn constant(self) -> Self {
        Self { constant: true, ..self }
    }

    pub(crate) const fn partial(self) -> Self {
        Self { partial: true, ..self }
    }

    pub(crate) const fn only_adds(self) -> Self {
        Self { only_adds: true, ..self }
    }

    pub(crate) const fn in_place(self, in_place: InPlace) -> Self {
        Self { in_place, ..self }
    }

    pub(crate) const fn law(self, law: Law) -> Self {
        Self { law: Some(law), ..self }
    }

    pub(crate) const fn rounding(self, rounding: Rounding) -> Self {
        Self { rounding, ..self }
    }

    pub(crate) const fn jumps_at(self, at: Discontinuity) -> Self {
        Self { jumps_at: Some(at), ..self }
    }

    pub(crate) const fn unspecified(self, unspecified: &'static [Unspecified]) -> Self {
        Self { unspecified, ..self }
    }

    pub(super) const fn flat(self) -> Self {
        Self { derivative: Derivative::Zero, ..self }
    }

    /// The gradient rule of a unary elementwise op that has no attributes.
    pub(super) const fn chain(self, rule: Chain) -> Self {
        Self { derivative: Derivative::Unary(rule), ..self }
    }

    /// A gradient rule that reads no attribute.
    pub(super) const fn gradient(self, rule: fn(Tape)) -> Self {
        Self { derivative: Derivative::Rule(rule), ..self }
    }

    /// Its function gives each node a gradient rule, with [`Prepared::with_rule`].
    pub(super) const fn differentiable(self) -> Self {
        Self { derivative: Derivative::PerNode, ..self }
    }

    pub(crate) fn has_gradient_rule(&self) -> bool {
        !matches!(self.derivative, Derivative::Unknown)
    }

    pub(crate) fn flow(&self) -> Option<Flow> {
        if let Meaning::Control(flow) = self.meaning { Some(flow) } else { None }
    }

    /// The name of the variant that shares the storage of an operand.
    pub(crate) fn variant(&self, operand: usize) -> String {
        let side = match (self.in_place, operand) {
            (InPlace::Lhs | InPlace::LhsOrRhs, 0) => "Lhs",
            (InPlace::LhsOrRhs, _) => "Rhs",
            _ => "",
        };
        format!("{}{side}Inplace", self.name)
    }

    pub(crate) fn variants(&self) -> Vec<String> {
        let count = match self.in_place {
            InPlace::Never => 0,
            InPlace::LhsOrRhs => 2,
            InPlace::Operand | InPlace::Lhs | InPlace::Patch | InPlace::View => 1,
        };
        (0..count).map(|operand| self.variant(operand)).collect()
    }
}

type Evaluate = dyn Fn(&Operands) -> OpResult<Vec<Tensor>> + Send + Sync;
type EvaluateBox = dyn Fn(&Operands, &Region) -> OpResult<Tensor> + Send + Sync;

/// One node, understood: the types of its results, what it reads, and its plain evaluation.
#[derive(Clone)]
pub(crate) struct Prepared {
    /// At least one per output slot of the node; more are ignored.
    pub(crate) outputs: Vec<TensorType>,
    pub(crate) access: Access,
    pub(crate) idiom: Option<Arc<Idiom>>,
    /// For an elementwise op of an old opset that lines its operands up otherwise than NumPy does:
    /// the shape under which the second one broadcasts to the result. Its access is `Opaque`.
    pub(crate) second_shape: Option<Vec<usize>>,
    pub(super) terms: Option<Terms>,
    pub(super) evaluate: Arc<Evaluate>,
    /// For an op that is [`InPlace::Patch`].
    pub(super) patch: Option<Arc<EvaluateBox>>,
    pub(crate) rule: Option<Arc<Rule>>,
}

impl Prepared {
    /// An op with one result. Put every check of shapes and attributes before this call, so that it
    /// is made at compile time; `evaluate` fails only on bad values.
    pub(crate) fn single(
        output: TensorType,
        evaluate: impl Fn(&Operands) -> OpResult<Tensor> + Send + Sync + 'static,
    ) -> OpResult<Self> {
        Self::several(vec![output], move |operands| Ok(vec![evaluate(operands)?]))
    }

    pub(crate) fn several(
        outputs: Vec<TensorType>,
        evaluate: impl Fn(&Operands) -> OpResult<Vec<Tensor>> + Send + Sync + 'static,
    ) -> OpResult<Self> {
        Ok(Self {
            outputs,
            access: Access::Opaque,
            idiom: None,
            second_shape: None,
            terms: None,
            evaluate: Arc::new(evaluate),
            patch: None,
            rule: None,
        })
    }

    /// An op whose result follows from its attributes and its operands' types alone.
    pub(crate) fn literal(
        output: TensorType,
        make: impl Fn() -> Tensor + Send + Sync + 'static,
    ) -> OpResult<Self> {
        Ok(Self::single(output, move |_| Ok(make()))?.with_access(Access::Nothing))
    }

    pub(crate) fn with_access(self, access: Access) -> Self {
        Self { access, ..self }
    }

    /// It is dropped from a node that has several results, or an empty tensor.
    pub(crate) fn with_idiom(self, idiom: Option<Idiom>) -> Self {
        Self { idiom: idiom.map(Arc::new), ..self }
    }

    pub(super) fn with_coefficients(self, coefficients: [f64; 2]) -> Self {
        self.with_idiom(Some(Idiom::Coefficients(coefficients)))
    }

    pub(super) fn with_rule(self, rule: impl Fn(Tape) + Send + Sync + 'static) -> Self {
        Self { rule: Some(Arc::new(rule)), ..self }
    }

    /// As [`Self::with_rule`], for a rule that rests on something which a node may lack.
    pub(super) fn with_rule_of<T: Send + Sync + 'static>(
        self,
        basis: Option<T>,
        rule: impl Fn(&T, Tape) + Send + Sync + 'static,
    ) -> Self {
        match basis {
            Some(basis) => self.with_rule(move |tape| rule(&basis, tape)),
            None => self,
        }
    }

    /// As [`Self::with_rule`], for a unary elementwise op.
    pub(super) fn with_chain(
        self,
        rule: impl for<'a> Fn(Term<'a>, Term<'a>, Term<'a>) -> Term<'a> + Send + Sync + 'static,
    ) -> Self {
        self.with_rule(move |tape| tape.chain(&rule))
    }

    /// Declares the most terms that the op adds or multiplies for one result element.
    pub(super) fn with_terms(self, count: usize) -> Self {
        Self { terms: Some(Terms::Count(count)), ..self }
    }

    /// As [`Self::with_terms`], for an op that works along the axis that an operand holds.
    pub(super) fn with_terms_along_axis_in(self, slot: usize) -> Self {
        Self { terms: Some(Terms::AlongAxisIn(slot)), ..self }
    }

    /// The most terms in one result element, if the op counts them.
    pub(crate) fn term_count(&self, operands: &[Option<Tensor>]) -> Option<usize> {
        match self.terms? {
            Terms::Count(count) => Some(count),
            Terms::AlongAxisIn(slot) => {
                let operands = Operands(operands, TripPath::default());
                let (x, written) = (&operands[0], operands[slot].at::<i128>(0) as i64);
                Some(x.shape()[axis(written, x.rank()).ok()?])
            }
        }
    }

    pub(crate) fn evaluate(&self, operands: &[Option<Tensor>]) -> OpResult<Vec<Tensor>> {
        self.evaluate_on(TripPath::default(), operands)
    }

    /// As [`Self::evaluate`], for a node that may be random and inside a loop.
    pub(crate) fn evaluate_on(
        &self,
        trips: TripPath,
        operands: &[Option<Tensor>],
    ) -> OpResult<Vec<Tensor>> {
        (self.evaluate)(&Operands(operands, trips))
    }

    /// One box of a patch's result, from that box of the first operand and all of the others.
    pub(crate) fn patched(&self, region: &Region, operands: &[Option<Tensor>]) -> OpResult<Tensor> {
        self.patch.as_ref().expect("a patch")(&Operands(operands, TripPath::default()), region)
    }
}

/// The values of a node's inputs, by slot.
pub(crate) struct Operands<'a>(&'a [Option<Tensor>], TripPath);

impl Operands<'_> {
    pub(super) fn trips(&self) -> TripPath {
        self.1
    }

    pub(super) fn replaced_by<'b>(&self, others: &'b [Option<Tensor>]) -> Operands<'b> {
        Operands(others, self.1)
    }

    /// `None` for an optional slot that was left out.
    pub(crate) fn get(&self, slot: usize) -> Option<&Tensor> {
        self.0.get(slot)?.as_ref()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Tensor> {
        self.0.iter().flatten()
    }
}

impl Index<usize> for Operands<'_> {
    type Output = Tensor;

    fn index(&self, slot: usize) -> &Tensor {
        self.get(slot).expect("a required operand")
    }
}
