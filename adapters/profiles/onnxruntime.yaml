# onnxruntime 1.32's CPU provider.
format: 1
opset: 28
ops: {except: [
  ai.onnx.preview.FlexAttention, ai.onnx.preview.training.Adagrad, ai.onnx.preview.training.Adam,
  ai.onnx.preview.training.Momentum]}
# Few of its kernels take bf16. Some lack f64 or an integer too, which a profile cannot say by op.
dtypes: {except: [bf16]}
