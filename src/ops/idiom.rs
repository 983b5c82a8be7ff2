//! Well-known computations, described so that a compiler can cut them up, and a device can do them
//! with arithmetic of its own.

use std::ops::Range;

use super::Fold;

/// The node has one result, and neither that nor any operand is empty.
#[derive(Debug)]
pub(crate) enum Idiom {
    /// Of the operands X, W and perhaps a bias, with zeros for padding.
    Convolution(Convolution),
    /// Of each channel, under a window of at most a few hundred taps.
    Pool(Vec<Slide>, Pooling),
    /// Of the whole of each channel.
    GlobalPool(Fold),
    Softmax {
        axes: Range<usize>,
        is_log: bool,
    },
    /// Of X, which is then scaled and perhaps shifted by operands 1 and 2.
    Standardisation {
        lanes: Lanes,
        epsilon: f64,
    },
    Gemm(Gemm),
    /// Of Q, K, V and perhaps a mask that broadcasts to the scores.
    Attention(Attention),
    /// Of a table and indices, each of which may count from the end.
    Gather(Gathering),
    /// An elementwise function's attributes, in the order in which its formula has them.
    Coefficients([f64; 2]),
}

#[derive(Debug)]
pub(crate) struct Convolution {
    pub(crate) groups: usize,
    pub(crate) axes: Vec<Slide>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pooling {
    Largest,
    Mean { counts_padding: bool },
}

/// Along one spatial axis, tap `t` at place `p` reads element `p * stride + t * dilation - pad`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    pub(crate) extent: usize,
    pub(crate) taps: usize,
    pub(crate) places: usize,
    pub(crate) stride: usize,
    pub(crate) dilation: usize,
    pub(crate) pad: usize,
}

/// The elements that share a mean and a variance.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lanes {
    /// Along `axis` and all after it. The other operands broadcast to X. Unless it is `centred`, the
    /// mean is taken as zero.
    Trailing { axis: usize, centred: bool },
    /// This many neighbouring channels of one image. The other operands are by channel.
    Channels(usize),
    /// Operands 3 and 4 give the two, and all are by channel.
    Given,
}

/// `alpha * A * B + beta * C`, of matrices. With a `beta` of zero, C is ignored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gemm {
    pub(crate) transposes: [bool; 2],
    pub(crate) alpha: f64,
    pub(crate) beta: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attention {
    /// Whether the axes are `[batch, tokens, heads * width]`, and not `[batch, heads, tokens, width]`.
    pub(crate) is_packed: bool,
    /// The query heads for each key head.
    pub(crate) group: usize,
    /// Of one head's queries and keys, and of its values.
    pub(crate) widths: [usize; 2],
    pub(crate) scale: f64,
    /// Zero for none.
    pub(crate) softcap: f64,
    /// Whether a query sees only the keys up to its own position.
    pub(crate) is_causal: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Gathering {
    /// Each index picks a slice across this axis.
    Slices { axis: usize },
    /// Each index stands for its own place, with the coordinate on this axis replaced.
    Elements { axis: usize },
    /// Each row of indices gives the coordinates that follow the shared batch axes.
    Tuples { batch: usize, width: usize },
}
