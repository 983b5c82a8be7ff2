//! How far a correct kernel may stray from an op's reference evaluation. An op declares these on its
//! line of its family's table, and `bounds` turns them into numbers.

/// Where an op's rounding error comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    /// An exact op adds no error, an elementwise function adds a few epsilons of its result, and any
    /// other op's error is estimated by sampling.
    Usual,
    /// It only copies or picks elements of these operands, though its access does not say so.
    Selection(&'static [usize]),
    /// The operands' values decide a result's shape, so no error in them can be bounded.
    ShapeFromValues,
    /// It is correctly rounded, but a backend may fuse it with its reader and skip the rounding.
    Fusable,
    /// As `Fusable`, but it may also be reassociated with the additions around it, and so take on
    /// the rounding of a term that is larger than its result.
    Addition,
    /// It is correctly rounded here, but kernels multiply by a reciprocal or refine an estimate.
    Estimated,
    /// Kernels compute it by way of a value near 1, so its error is absolute where it is small.
    ByWayOfOne,
    /// As `ByWayOfOne`, with turning points away from zero.
    Sinusoid,
    /// The operand times a function that is computed by way of 1. It has a turning point.
    /// `f32_constants` says that ONNX's function body holds f32 constants, whatever the dtype.
    Gated { f32_constants: bool },
    /// A sum of products of operand elements. The op must count its [`Terms`], as must the next two.
    Sum(Accumulator),
    /// A sum that is then scaled, and so may overflow though the result does not.
    ScaledSum(Accumulator),
    /// A product of operand elements.
    Product(Accumulator),
    /// As `Usual`, but nothing cancels, so a small result has a small error.
    NoCancellation,
    /// As `Composite`, but `stash_type` lets a kernel work in f32 even on f64.
    StashedInF32,
    /// As `Usual`, but it is defined by several steps, and a kernel may round halves after each.
    Composite,
    /// It picks or blends neighbours in its first operand, at coordinates that it works out.
    Resampled,
    /// It turns its first operand into codes, by a scale and a zero point.
    Quantised,
    /// It turns its operand into codes, and gives the scale and the zero point that it chose.
    QuantisedByRange,
    /// It turns codes into floats, by a scale and a zero point.
    Dequantised,
    /// It computes on codes and rescales the result, which may then be one step off.
    Requantised,
}

/// Where kernels keep a running total of floats that are narrower than f32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Accumulator {
    AtLeastF32,
    /// The total may be rounded to the operands' dtype after every term.
    OwnDtype,
}

/// The most terms that go into one result element.
#[derive(Clone, Copy, Debug)]
pub(super) enum Terms {
    Count(usize),
    /// The first operand's extent along the axis that this slot holds at run time.
    AlongAxisIn(usize),
}

/// Where an elementwise op jumps, so that its values at both ends of a range do not bound it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Discontinuity {
    /// Where the two operands are equal.
    Equality,
    /// At every multiple of the divisor.
    Multiples,
    /// At every odd multiple of pi / 2.
    RightAngles,
    /// Where the last operand is zero.
    Pole,
    /// At a base of zero, and at every exponent of a negative base.
    NonPositiveBase,
}

/// Operands for which ONNX does not settle the result, so that only a house rule does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unspecified {
    /// Integer division by zero, or of the lowest value by -1. A backend may stop with an error.
    IntegerDivision,
    /// The definition takes the logarithm of an integer, which no op can. A backend may refuse.
    IntegerLogarithm,
    /// An empty channel, or a window that lies outside the operand. A backend may refuse, or give
    /// another shape.
    StrayWindows,
    /// A ratio outside [0, 1), which a backend may refuse even if it is not training.
    UnusedRatio,

    // These leave every element of the node's results open.
    /// Every result, because it is drawn at random.
    RandomDraws,
    /// Where NaN ranks among the elements that the op compares.
    RankOfNan,
    /// The mean of no elements.
    EmptyMean,
    /// Integer operands, in a formula that is written for floats.
    IntegerOperands,
    /// The defining formula has squares that may leave the dtype's range.
    SquareOutOfRange,
    /// The defining formula has exponentials or sums that may leave the dtype's range.
    FormulaOverflow,
    /// An infinity or a NaN, which a kernel may or may not multiply by the padding's zeros.
    NonFiniteOperands,

    /// Squares that cancel in a divisor. It widens the bounds, and leaves lanes of one element open.
    CancellingVariance,

    // These leave single elements of an elementwise op open.
    /// A NaN, in an op that is defined by comparisons.
    ComparedNan,
    /// An infinity with a limit left out, since ONNX's default limits are finite.
    DefaultLimits,
    /// A float that the integer dtype cannot hold.
    CastOutOfRange,
    /// A shift by all the dtype's bits, or more.
    LongShift,
    /// An integer power that is not a small whole number, a negative power of zero, or a vast
    /// exponent.
    ExtremePower,
    /// The sign of a zero is not judged, so neither is that of the infinity from dividing by it.
    ZeroDivisor,
    /// An operand so large that the formula overflows on the way, or multiplies infinity by zero.
    HugeOperand,
}
