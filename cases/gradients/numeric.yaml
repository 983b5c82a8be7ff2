# Against central differences, so no values are stored.
defaults:
  inputs:
    a: {dtype: f32, shape: $a, random: {seed: 1, low: -2, high: 2}}
    b: {dtype: f32, shape: $b, random: {seed: 2, low: 0.5, high: 2}}
  backward: {y: {dtype: f32, shape: $y, random: {seed: 9, low: -1}}}
  expect: {gradients: {a: numeric, b: numeric}}
cases:
  - name: one_node
    each:
      div:        {op: Div, a: [2, 1, 3], b: [4, 1], y: [2, 4, 3], attrs: {}}
      max:        {op: Max, a: [3, 3], b: [3], y: [3, 3], attrs: {}}
      conv:       {op: Conv, a: [1, 2, 5], b: [2, 2, 2], y: [1, 2, 3], attrs: {strides: [2], pads: [1, 0]}}
      layer_norm: {op: LayerNormalization, a: [2, 5], b: [5], y: [2, 5], attrs: {}}
    graph: [{op: $op, in: [a, b], out: y, attrs: $attrs}]

  - name: chain
    matrix: {t: [f32, f64]}
    inputs: {a: {dtype: $t, shape: [2, 3], random: {seed: 1, low: -1}}}
    constants: {b: {dtype: $t, shape: [3, 4], random: {seed: 2, low: -1}}}
    graph:
      - {op: MatMul, in: [a, b], out: p}
      - {op: Relu, in: p, out: r}
      - {op: LogSoftmax, in: r, out: y}
    backward: {y: {dtype: $t, shape: [2, 4], random: {seed: 9, low: -1}}}

  - name: beside_stored_values
    inputs: {a: {dtype: f32, data: [[1, 2], [3, 4]]}, b: {dtype: f32, data: [5, 6]}}
    graph: [{op: Mul, in: [a, b], out: y}]
    backward: {y: {dtype: f32, data: [[1, -1], [2, 3]]}}
    expect:
      outputs: {y: {dtype: f32, data: [[5, 12], [15, 24]]}}
      gradients: {a: numeric, b: {dtype: f32, data: [7, 10]}}
