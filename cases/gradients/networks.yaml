# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  x: &dx {npz: gradients/networks.npz, key: "${case}::x", tolerance: {atol: {npz: gradients/networks.npz, key: "${case}::x::atol"}}}
  w1: &dw1 {npz: gradients/networks.npz, key: "${case}::w1", tolerance: {atol: {npz: gradients/networks.npz, key: "${case}::w1::atol"}}}
  b1: &db1 {npz: gradients/networks.npz, key: "${case}::b1", tolerance: {atol: {npz: gradients/networks.npz, key: "${case}::b1::atol"}}}
  w2: &dw2 {npz: gradients/networks.npz, key: "${case}::w2", tolerance: {atol: {npz: gradients/networks.npz, key: "${case}::w2::atol"}}}
  scale: &dscale {npz: gradients/networks.npz, key: "${case}::scale", tolerance: {atol: {npz: gradients/networks.npz, key: "${case}::scale::atol"}}}
  table: &dtable {npz: gradients/networks.npz, key: "${case}::table", tolerance: {atol: {npz: gradients/networks.npz, key: "${case}::table::atol"}}}
  qkv: &dqkv {npz: gradients/networks.npz, key: "${case}::qkv", tolerance: {atol: {npz: gradients/networks.npz, key: "${case}::qkv::atol"}}}
cases:
  - name: mlp
    inputs:
      x: {dtype: f32, shape: [4, 3], random: {seed: 1, low: -2, high: 2}}
      labels: {dtype: i64, data: [2, 0, 1, 2]}
    constants:
      w1: {dtype: f32, shape: [5, 3], random: {seed: 2, low: -1}}
      b1: {dtype: f32, shape: [5], random: {seed: 3, low: -1}}
      w2: {dtype: f32, shape: [5, 3], random: {seed: 4, low: -1}}
    graph:
      - {op: Gemm, in: [x, w1, b1], out: hidden, attrs: {transB: 1}}
      - {op: Relu, in: hidden, out: active}
      - {op: MatMul, in: [active, w2], out: logits}
      - {op: SoftmaxCrossEntropyLoss, in: [logits, labels], out: y}
    expect: {gradients: {x: *dx, w1: *dw1, b1: *db1, w2: *dw2}}
    variants:
      tanh: {nodes: {active: {op: Tanh}}}
      tied_weights:
        constants: {w2: null}
        nodes: {logits: {in: [active, w1]}}
        expect: {gradients: {x: *dx, w1: *dw1, b1: *db1}}

  - name: conv_block
    doc: A residual block, then a pool and a classifier.
    inputs: {x: {dtype: f32, shape: [2, 2, 3, 3], random: {seed: 1, low: -1}}}
    constants:
      w1: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 2, low: -1}}
      scale: {dtype: f32, data: [1.25, -0.75]}
      b1: {dtype: f32, data: [0.25, -0.125]}
      mean: {dtype: f32, data: [0.25, -0.5]}
      variance: {dtype: f32, data: [1.5, 0.75]}
      w2: {dtype: f32, shape: [8, 3], random: {seed: 3, low: -1}}
    graph:
      - {op: Conv, in: [x, w1], out: features, attrs: {pads: [1, 0, 0, 1]}}
      - {op: BatchNormalization, in: [features, scale, b1, mean, variance], out: normal}
      - {op: Add, in: [normal, x], out: joined}
      - {op: Relu, in: joined, out: active}
      - {op: AveragePool, in: active, out: pooled, attrs: {kernel_shape: [2, 2]}}
      - {op: Flatten, in: pooled, out: flat}
      - {op: MatMul, in: [flat, w2], out: y}
    backward: {y: {dtype: f32, shape: [2, 3], random: {seed: 9, low: -1}}}
    expect: {gradients: {x: *dx, w1: *dw1, scale: *dscale, b1: *db1, w2: *dw2}}
    variants:
      training:
        nodes: {normal: {out: [normal, new_mean, new_variance], attrs: {training_mode: 1}}, pooled: {op: MaxPool, attrs: {kernel_shape: [2, 2]}}}
        outputs: [y]

  - name: transformer_block
    doc: An embedding with a repeated token, causal attention that is spelt out, and a feed-forward layer.
    opset: 23
    inputs: {tokens: {dtype: i64, data: [[2, 0, 2]]}}
    constants:
      table: {dtype: f32, shape: [3, 4], random: {seed: 1, low: -2, high: 2}}
      scale: {dtype: f32, shape: [4], random: {seed: 2, low: 0.5, high: 1.5}}
      qkv: {dtype: f32, shape: [4, 12], random: {seed: 3, low: -0.5, high: 0.5}}
      w1: {dtype: f32, shape: [4, 3], random: {seed: 4, low: -0.5, high: 0.5}}
      w2: {dtype: f32, shape: [3, 4], random: {seed: 5, low: -1}}
      causal: {dtype: f32, data: [[0, -.inf, -.inf], [0, 0, -.inf], [0, 0, 0]]}
    graph:
      - {op: Gather, in: [table, tokens], out: x}
      - {op: LayerNormalization, in: [x, scale], out: normal}
      - {op: MatMul, in: [normal, qkv], out: projected}
      - {op: Split, in: projected, out: [q, k, v], attrs: {axis: -1, num_outputs: 3}}
      - {op: Transpose, in: k, out: columns, attrs: {perm: [0, 2, 1]}}
      - {op: MatMul, in: [q, columns], out: scores}
      - {op: Add, in: [scores, causal], out: masked}
      - {op: Softmax, in: masked, out: weights}
      - {op: MatMul, in: [weights, v], out: mixed}
      - {op: Add, in: [x, mixed], out: stream}
      - {op: MatMul, in: [stream, w1], out: hidden}
      - {op: Gelu, in: hidden, out: active}
      - {op: MatMul, in: [active, w2], out: update}
      - {op: Add, in: [stream, update], out: y}
    backward: {y: {dtype: f32, shape: [1, 3, 4], random: {seed: 9, low: -1}}}
    expect: {gradients: {table: *dtable, scale: *dscale, qkv: *dqkv, w1: *dw1, w2: *dw2}}
    variants:
      fused:
        doc: The same with RMSNormalization, and two heads of Attention.
        constants: {causal: null}
        nodes:
          normal: {op: RMSNormalization}
          columns: null
          scores: null
          masked: null
          weights: null
          mixed: {op: Attention, in: [q, k, v], attrs: {q_num_heads: 2, kv_num_heads: 2, is_causal: 1}}
