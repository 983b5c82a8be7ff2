# What the embedded backend does not pass of ONNX's model tests. See scripts/onnx-suite.sh.
format: 1
known: []
