# tract 0.23. RandomNormalLike and RandomUniformLike never run, but it has them, so they are claimed.
format: 1
ops: {except: [
  AffineGrid, Bernoulli, BitCast, CausalConvWithState, CenterCropPad, Col2Im, Compress, CumProd,
  DeformConv, Det, Expm1, GeGLU, GroupedMatMul, ImageDecoder, LinearAttention, Log1p, LogCumSumExp,
  Loop, LpPool, MaxUnpool, NegativeLogLikelihoodLoss, OptionalGetElement, OptionalHasElement,
  ReverseSequence, RoiAlign, SoftmaxCrossEntropyLoss, SwiGLU, TensorScatter, TfIdfVectorizer, Unique,
  Upsample, DequantizePacked, Pack, Unpack, ai.onnx.ml.Binarizer, ai.onnx.ml.TreeEnsemble,
  ai.onnx.preview.FlexAttention, ai.onnx.preview.training.Adagrad, ai.onnx.preview.training.Adam,
  ai.onnx.preview.training.Momentum]}
dtypes: {except: [bf16]}
# It rounds to f16 after each step of an op.
precision: {f16: f16}
needs_constants: true
refuses_invalid: false
