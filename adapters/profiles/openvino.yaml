# OpenVINO 2026.5's CPU device, with the precision hint f32.
format: 1
ops: {except: [
  Bernoulli, BitCast, CausalConvWithState, CumProd, Det, Expm1, GeGLU, GroupedMatMul, ImageDecoder,
  LinearAttention, Log1p, LogCumSumExp, MelWeightMatrix, OptionalGetElement, OptionalHasElement,
  SwiGLU, TfIdfVectorizer, DequantizePacked, Pack, Unpack, ai.onnx.ml.ArrayFeatureExtractor,
  ai.onnx.ml.Binarizer, ai.onnx.ml.TreeEnsemble, ai.onnx.preview.FlexAttention,
  ai.onnx.preview.training.Adagrad, ai.onnx.preview.training.Adam, ai.onnx.preview.training.Momentum]}
# It accepts these, but narrows them to f32 and i32, and so loses range as well as digits.
dtypes: {except: [f64, i64, u32, u64]}
needs_constants: true
refuses_invalid: false
