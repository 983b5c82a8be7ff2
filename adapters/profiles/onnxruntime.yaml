# onnxruntime 1.32's CPU provider.
format: 1
# QuantizeLinear, DequantizeLinear and the ops that read an optional have no kernel yet at 28.
opset: 28
ops: {except: [
  ai.onnx.preview.FlexAttention, ai.onnx.preview.training.Adagrad, ai.onnx.preview.training.Adam,
  ai.onnx.preview.training.Momentum]}
# Few of its kernels take bf16, and none computes on the floats of under a byte. Some lack f64, a
# float8 or an integer too, which a profile cannot say by op.
dtypes: {except: [bf16, f6e2m3, f6e3m2, f4e2m1]}
