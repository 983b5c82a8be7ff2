# tract 0.23. RandomNormalLike and RandomUniformLike never run, but it has them, so claims them.
format: 1
opset: 24  # It has none of the ops that came later.
oldest_opset: 9  # It reads neither Scan's batch axis in 8, nor Add's `broadcast` before 7.
ops: {except: [AffineGrid, Bernoulli, CenterCropPad, Col2Im, Compress, ConcatFromSequence,
  DeformConv, Det, ImageDecoder, Loop, LpPool, MaxUnpool, NegativeLogLikelihoodLoss, Optional,
  OptionalGetElement, OptionalHasElement, ReverseSequence, RoiAlign, SequenceAt, SequenceConstruct,
  SequenceEmpty, SequenceErase, SequenceInsert, SequenceLength, SequenceMap,
  SoftmaxCrossEntropyLoss, SplitToSequence, TensorScatter, TfIdfVectorizer, Unique, Upsample,
  ai.onnx.ml.Binarizer, ai.onnx.ml.LabelEncoder, ai.onnx.ml.TreeEnsemble,
  ai.onnx.preview.FlexAttention, ai.onnx.preview.training.Adagrad, ai.onnx.preview.training.Adam,
  ai.onnx.preview.training.Momentum]}
dtypes: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64]
precision: {f16: f16}  # It rounds after each step of an op.
needs_constants: true
refuses_invalid: false
