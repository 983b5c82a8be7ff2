# OpenVINO 2026.5's CPU device, with the precision hint f32.
format: 1
opset: 24  # It has none of the ops that came later.
ops: {except: [Bernoulli, Det, ImageDecoder, MelWeightMatrix, Optional, OptionalGetElement,
  OptionalHasElement, SequenceMap, TfIdfVectorizer, ai.onnx.ml.ArrayFeatureExtractor,
  ai.onnx.ml.Binarizer, ai.onnx.ml.LabelEncoder, ai.onnx.ml.TreeEnsemble,
  ai.onnx.preview.FlexAttention, ai.onnx.preview.training.Adagrad, ai.onnx.preview.training.Adam,
  ai.onnx.preview.training.Momentum]}
# It narrows f64, i64, u32 and u64 to 32 bits. The adapter carries no small dtype and no string.
dtypes: [bool, i8, i16, i32, u8, u16, f16, bf16, f32]
needs_constants: true
refuses_invalid: false
