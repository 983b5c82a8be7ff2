# Four steps of training, each with the weights and the optimiser's state of the step before.
x-inputs: &inputs
  x: {dtype: f32, shape: [6, 3], random: {seed: 1, low: -2, high: 2}}
  labels: {dtype: i64, data: [0, 1, 1, 0, 1, 0]}
  w1: {dtype: f32, shape: [3, 4], random: {seed: 2, low: -1}}
  b1: {dtype: f32, shape: [4], random: {seed: 3, low: -1}}
  w2: {dtype: f32, shape: [4, 2], random: {seed: 4, low: -1}}
  v_w1: &zero_w1 {dtype: f32, shape: [3, 4], fill: 0}
  v_b1: &zero_b1 {dtype: f32, shape: [4], fill: 0}
  v_w2: &zero_w2 {dtype: f32, shape: [4, 2], fill: 0}
x-carried: &carried
  step: {from: next_step}
  w1: {from: new_w1}
  b1: {from: new_b1}
  w2: {from: new_w2}
  v_w1: {from: new_v_w1}
  v_b1: {from: new_v_b1}
  v_w2: {from: new_v_w2}
x-weights: &weights
  new_w1: {npz: state/training.npz, key: "${case}::w1"}
  new_b1: {npz: state/training.npz, key: "${case}::b1"}
  new_w2: {npz: state/training.npz, key: "${case}::w2"}
x-nodes:
  - &hidden {op: Gemm, in: [x, w1, b1], out: hidden}
  - &active {op: Tanh, in: hidden, out: active}
  - &logits {op: MatMul, in: [active, w2], out: logits}
  - &loss {op: SoftmaxCrossEntropyLoss, in: [logits, labels], out: loss}
  - &gradient
    op: ai.onnx.preview.training.Gradient
    in: [w1, b1, w2, x, labels]
    out: [d_w1, d_b1, d_w2]
    attrs: {xs: [w1, b1, w2], zs: [x, labels], y: loss}
  - &count {op: Add, in: [step, one], out: next_step}
defaults:
  opset: {ai.onnx: 21, ai.onnx.preview.training: 1}
  # A step loses up to about 32 roundoffs of values near 1, and four steps add up. No update
  # magnifies an error in a gradient by more than a few times.
  tolerance: {atol: 8.0e-6}
cases:
  - name: momentum
    doc: The loss falls from 0.651 to 0.549.
    inputs: {<<: *inputs, step: {dtype: i64, data: 0}}
    constants: {rate: {dtype: f32, data: 0.25}, one: {dtype: i64, data: 1}}
    graph:
      - *hidden
      - *active
      - *logits
      - *loss
      - *gradient
      - op: ai.onnx.preview.training.Momentum
        in: [rate, step, w1, b1, w2, d_w1, d_b1, d_w2, v_w1, v_b1, v_w2]
        out: [new_w1, new_b1, new_w2, new_v_w1, new_v_b1, new_v_w2]
        attrs: {alpha: 0.75, beta: 0.875, norm_coefficient: 0.015625, mode: standard}
      - *count
    runs:
      - expect: {outputs: {loss: {npz: state/training.npz, key: "${case}::1"}}}
      - {inputs: *carried, expect: {outputs: {loss: {npz: state/training.npz, key: "${case}::2"}}}}
      - {inputs: *carried, expect: {outputs: {loss: {npz: state/training.npz, key: "${case}::3"}}}}
      - {inputs: *carried, expect: {outputs: {loss: {npz: state/training.npz, key: "${case}::4"}, <<: *weights}}}

  - name: adam
    doc: The loss falls from 0.651 to 0.475. Adam divides by a gradient's size, and the large epsilon keeps that from magnifying its error.
    inputs: {<<: *inputs, step: {dtype: i64, data: 1}, h_w1: *zero_w1, h_b1: *zero_b1, h_w2: *zero_w2}
    constants: {rate: {dtype: f32, data: 0.125}, one: {dtype: i64, data: 1}}
    graph:
      - *hidden
      - *active
      - *logits
      - *loss
      - *gradient
      - op: ai.onnx.preview.training.Adam
        in: [rate, step, w1, b1, w2, d_w1, d_b1, d_w2, v_w1, v_b1, v_w2, h_w1, h_b1, h_w2]
        out: [new_w1, new_b1, new_w2, new_v_w1, new_v_b1, new_v_w2, new_h_w1, new_h_b1, new_h_w2]
        attrs: {alpha: 0.75, beta: 0.875, epsilon: 0.015625}
      - *count
    runs:
      - expect: {outputs: {loss: {npz: state/training.npz, key: "${case}::1"}}}
      - inputs: &with_squares {<<: *carried, h_w1: {from: new_h_w1}, h_b1: {from: new_h_b1}, h_w2: {from: new_h_w2}}
        expect: {outputs: {loss: {npz: state/training.npz, key: "${case}::2"}}}
      - {inputs: *with_squares, expect: {outputs: {loss: {npz: state/training.npz, key: "${case}::3"}}}}
      - {inputs: *with_squares, expect: {outputs: {loss: {npz: state/training.npz, key: "${case}::4"}, <<: *weights}}}
