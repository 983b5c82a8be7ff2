# tinygrad 0.14's ONNX runner, on the CPU.
format: 1
ops: {except: [
  Bernoulli, BitCast, BitShift, CausalConvWithState, Col2Im, CumProd, DFT, DeformConv, Det, Expm1, GRU,
  GeGLU, GlobalLpPool, GridSample, GroupedMatMul, ImageDecoder, LSTM, LinearAttention, Log1p,
  LogCumSumExp, Loop, LpPool, MelWeightMatrix, NonMaxSuppression, RNN, RandomNormal, RandomNormalLike,
  RandomUniform, RandomUniformLike, ReverseSequence, RoiAlign, STFT, Scan, SwiGLU, TfIdfVectorizer,
  Unique, DequantizePacked, Pack, Unpack, ai.onnx.ml.TreeEnsemble, ai.onnx.preview.FlexAttention]}
# It rounds a half after each step of an op, and its f64 functions, such as Acos, have f32's accuracy.
precision: {f16: f16, bf16: bf16, f64: f32}
# Only those of bf16, where an old clang makes it emulate that dtype.
flushes_subnormals: true
refuses_invalid: false
