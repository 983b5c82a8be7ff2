//! Well-known computations, described so that a device can do them with arithmetic of its own.

/// None of the op's operands and results is empty.
#[derive(Debug)]
pub(crate) enum Idiom {
    /// Of the operands X, W and perhaps a bias, with zeros for padding.
    Convolution(Convolution),
    /// Of each channel, under a window of at most a few hundred taps.
    Pool(Vec<Slide>, Pooling),
    /// Of each run of `lane` elements, in row-major order.
    Softmax { lane: usize },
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
#[derive(Debug)]
pub(crate) struct Slide {
    pub(crate) extent: usize,
    pub(crate) taps: usize,
    pub(crate) places: usize,
    pub(crate) stride: usize,
    pub(crate) dilation: usize,
    pub(crate) pad: usize,
}
