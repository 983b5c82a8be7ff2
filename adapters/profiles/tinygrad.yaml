# tinygrad 0.14's ONNX runner, on the CPU.
format: 1
opset: 24  # It has none of the ops that came later.
oldest_opset: 7  # It does not read the `broadcast` and `axis` of the older Add and its relatives.
ops: {except: [Bernoulli, BitShift, Col2Im, ConcatFromSequence, DFT, DeformConv, Det, GRU,
  GlobalLpPool, GridSample, ImageDecoder, LSTM, Loop, LpPool, MelWeightMatrix, NonMaxSuppression,
  Optional, RNN, RandomNormal, RandomNormalLike, RandomUniform, RandomUniformLike, ReverseSequence,
  RoiAlign, STFT, Scan, SequenceAt, SequenceConstruct, SequenceEmpty, SequenceErase, SequenceInsert,
  SequenceLength, SequenceMap, SplitToSequence, TfIdfVectorizer, Unique, ai.onnx.ml.LabelEncoder,
  ai.onnx.ml.TreeEnsemble, ai.onnx.preview.FlexAttention]}
dtypes: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]
# It rounds a half after each step of an op, and its f64 functions have only f32's accuracy.
precision: {f16: f16, bf16: bf16, f64: f32}
flushes_subnormals: true  # Only those of bf16, where an old clang makes it emulate that dtype.
refuses_invalid: false
