# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  a: &da {dtype: $t, npz: gradients/dtypes.npz, key: "${case}::a", tolerance: {atol: {npz: gradients/dtypes.npz, key: "${case}::a::atol"}}}
  b: &db {dtype: $t, npz: gradients/dtypes.npz, key: "${case}::b", tolerance: {atol: {npz: gradients/dtypes.npz, key: "${case}::b::atol"}}}
defaults:
  opset: 22
  inputs:
    a: &a {dtype: $t, shape: $a, random: {seed: 1, low: -2, high: 2}}
    b: {dtype: $t, shape: $b, random: {seed: 2, low: 0.5, high: 2}}
  backward: {y: {dtype: $t, shape: $y, random: {seed: 9, low: -1}}}
cases:
  - name: of_one
    each:
      gelu:    {op: Gelu, a: [6], y: [6]}
      softmax: {op: Softmax, a: [2, 3], y: [2, 3]}
    matrix: {t: [f16, bf16, f64]}
    inputs: {a: *a}
    graph: [{op: $op, in: a, out: y}]
    expect: {gradients: {a: *da}}

  - name: of_two
    each:
      div:    {op: Div, a: [2, 3], b: [3], y: [2, 3]}
      matmul: {op: MatMul, a: [2, 3], b: [3, 2], y: [2, 2]}
      conv:   {op: Conv, a: [1, 2, 4], b: [2, 2, 2], y: [1, 2, 3]}
    matrix: {t: [f16, bf16, f64]}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {gradients: {a: *da, b: *db}}

  - name: layer_norm
    each:
      f16: {t: f16, stash: f32, a: [2, 5], b: [5], y: [2, 5]}
      f64: {t: f64, stash: f64, a: [2, 5], b: [5], y: [2, 5]}
    graph: [{op: LayerNormalization, in: [a, b], out: y, attrs: {stash_type: $stash}}]
    expect: {gradients: {a: *da, b: *db}}

  - name: long_sum
    doc: A bf16 accumulator stalls at 256.
    tags: [house-rule]
    inputs: {a: {dtype: bf16, shape: [300], fill: 2}, b: {dtype: bf16, data: [1]}}
    graph: [{op: Add, in: [a, b], out: y}]
    backward: null
    tolerance: exact
    expect: {gradients: {b: {dtype: bf16, data: [300]}}}

  - name: cast
    doc: The gradient is cast back to the operand's dtype, which may round it.
    each:
      narrower: {op: Cast, in: a, attrs: {to: f16}, from: f32, to: f16, arrives: [1.5, -3], want: [1.5, -3]}
      wider:    {op: Cast, in: a, attrs: {to: f32}, from: f16, to: f32, arrives: [2049.5, -3], want: [2050, -3]}
      like:     {op: CastLike, in: [a, b], attrs: {}, from: f32, to: f64, arrives: [0.25, -3], want: [0.25, -3]}
    inputs: {a: {dtype: $from, data: [0.1, 7]}, b: {dtype: $to, data: [5]}}
    graph: [{op: $op, in: $in, out: y, attrs: $attrs}]
    backward: {y: {dtype: $to, data: $arrives}}
    tolerance: exact
    expect: {gradients: {a: {dtype: $from, data: $want}, b: {dtype: $to, data: [0]}}}
