# What the embedded backend does not pass of ONNX's model tests. See scripts/onnx-suite.sh.
format: 1
known:
  - status: unsupported
    reason: the op ai.onnx.preview.training.Gradient is not implemented
    cases:
      - simple::test_gradient_of_add
      - simple::test_gradient_of_add_and_mul
