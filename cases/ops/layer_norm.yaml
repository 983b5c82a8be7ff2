# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/normalisation.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/layer_norm.npz, key: $case, tolerance: {atol: {npz: ops/layer_norm.npz, key: "${case}::atol"}}}
x-ops: &ops
  layer: {op: LayerNormalization, opset: 21, in: [x, scale, bias]}
  rms:   {op: RMSNormalization, opset: 23, in: [x, scale]}
x-operands: &operands
  x: {dtype: $t, shape: $shape, random: {seed: 1, low: -2, high: 3}}
  scale: &scale {dtype: $t, shape: $lane, random: {seed: 2, low: -2, high: 2}}
  bias: &bias {dtype: $t, shape: $lane, random: {seed: 3, low: -1, high: 1}}
x-shapes: &shapes
  vector:        {shape: [7], lane: [7], axis: 0}
  two_axes:      {shape: [2, 3, 4], lane: [3, 4], axis: -2}
  every_axis:    {shape: [2, 3, 2], lane: [2, 3, 2], axis: 0}
  rank_5:        {shape: [2, 1, 2, 3, 2], lane: [2, 3, 2], axis: 2}
  lanes_of_one:  {shape: [3, 1], lane: [1], axis: null}
  lanes_of_131:  {shape: [2, 131], lane: [131], axis: 1}
  scale_stretches: {shape: [2, 3, 4], lane: [3, 1], axis: 1}
  shorter_scale: {shape: [2, 3, 4], lane: [4], axis: 1}
  scale_per_row: {shape: [2, 3, 4], lane: [2, 1, 4], axis: -1}
  no_lanes:      {shape: [0, 4], lane: [4], axis: -1}
x-values: &values
  large_mean:      &large_mean {low: 1000, high: 1002, epsilon: null}
  default_epsilon: {low: -0.004, high: 0.004, epsilon: null}
  large_epsilon:   {low: -1, high: 1, epsilon: 0.5}
  small_epsilon:   {low: -0.001, high: 0.001, epsilon: 1.0e-12}
  no_epsilon:      {low: -0.001, high: 0.001, epsilon: 0}
  squares_overflow_f16: {low: -60000, high: 60000, epsilon: null}
defaults:
  expect: {outputs: {y: *bounded}}
cases:
  - name: every_dtype
    each: *ops
    matrix: {t: [f16, bf16, f32, f64]}
    opset: $opset
    inputs: {x: {dtype: $t, shape: [2, 2, 17], random: {seed: 1, low: -2, high: 3}}}
    constants:
      scale: {dtype: $t, shape: [17], random: {seed: 2, low: -2, high: 2}}
      bias: {dtype: $t, shape: [17], random: {seed: 3, low: -1, high: 1}}
    graph: [{op: $op, in: $in, out: y}]

  - name: layer_shapes
    each: *shapes
    matrix: {t: [f32]}
    inputs: *operands
    graph: [{op: LayerNormalization, in: [x, scale, bias], out: y, attrs: {axis: $axis}}]

  - name: rms_shapes
    opset: 23
    each: *shapes
    matrix: {t: [f32]}
    inputs: *operands
    graph: [{op: RMSNormalization, in: [x, scale], out: y, attrs: {axis: $axis}}]

  - &layer_values
    name: layer_values
    each: *values
    matrix: {t: [f16, f32]}
    exclude: [{each: large_mean}]
    inputs: &ranged
      x: {dtype: $t, shape: [2, 19], random: {seed: 4, low: $low, high: $high}}
      scale: {dtype: $t, shape: [19], random: {seed: 5, low: 0.5, high: 2}}
    graph: [{op: LayerNormalization, in: [x, scale], out: y, attrs: {epsilon: $epsilon}}]

  - <<: *layer_values
    tags: [function-body]
    each: {large_mean: *large_mean}
    exclude: null

  - name: rms_values
    opset: 23
    each: *values
    matrix: {t: [f16, f32]}
    inputs: *ranged
    graph: [{op: RMSNormalization, in: [x, scale], out: y, attrs: {epsilon: $epsilon}}]

  - name: rms_stashed_as_f64
    opset: 23
    each: *values
    matrix: {t: [f64]}
    inputs: *ranged
    graph: [{op: RMSNormalization, in: [x, scale], out: y, attrs: {epsilon: $epsilon, stash_type: f64}}]

  - name: statistics
    doc: They have the stash dtype, whatever the operand's, and keep the operand's rank.
    each:
      last_axis: {shape: [2, 3, 5], lane: [5], axis: null}
      two_axes:  {shape: [2, 3, 2], lane: [3, 2], axis: 1}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: *operands
    graph: [{op: LayerNormalization, in: [x, scale, bias], out: [y, mean, inverse], attrs: {axis: $axis, epsilon: 0.01}}]
    expect:
      outputs:
        y: *bounded
        mean: {npz: ops/layer_norm.npz, key: "${case}::mean", tolerance: {atol: {npz: ops/layer_norm.npz, key: "${case}::mean::atol"}}}
        inverse: {npz: ops/layer_norm.npz, key: "${case}::inverse", tolerance: {atol: {npz: ops/layer_norm.npz, key: "${case}::inverse::atol"}}}

  - name: inverse_deviation_alone
    matrix: {stash: [bf16, f32]}
    inputs: {x: {dtype: f32, data: [[1, 5], [8, 0]]}, scale: {dtype: f32, data: [1, 3]}}
    graph: [{op: LayerNormalization, in: [x, scale], out: [y, "", inverse], attrs: {epsilon: 0, stash_type: $stash}}]
    expect: {outputs: {y: {dtype: f32, data: [[-1, 3], [1, -3]]}, inverse: {dtype: $stash, data: [[0.5], [0.25]]}}}

  - name: long_half_precision
    doc: The sum of the squares stalls in an accumulator of the operand's dtype.
    opset: 23
    matrix: {t: [f16, bf16]}
    inputs: {x: {dtype: $t, shape: [2, 8209], fill: -3}, scale: {dtype: $t, shape: [8209], fill: 2}}
    graph: [{op: RMSNormalization, in: [x, scale], out: y}]
    expect: {outputs: {y: {dtype: $t, shape: [2, 8209], fill: -2}}}

  - name: long
    matrix: {t: [f16, f32]}
    inputs: {x: {dtype: $t, shape: [1031], random: {seed: 6, low: 1, high: 5}}, scale: {dtype: $t, shape: [1031], fill: 1}}
    graph: [{op: LayerNormalization, in: [x, scale], out: y}]

  - name: special_lanes
    doc: The second lane is ordinary, and must not be touched by the first.
    each:
      constant:     {op: LayerNormalization, opset: 21, in: [x, scale, bias], x: [3, 3], want: [[10, 20], [9.5, 21]]}
      zeros:        {op: LayerNormalization, opset: 21, in: [x, scale, bias], x: [0, 0], want: [[10, 20], [9.5, 21]]}
      nan:          {op: LayerNormalization, opset: 21, in: [x, scale, bias], x: [1, .nan], want: [[.nan, .nan], [9.5, 21]]}
      infinite:     {op: LayerNormalization, opset: 21, in: [x, scale, bias], x: [.inf, 1], want: [[.nan, .nan], [9.5, 21]]}
      rms_zeros:    {op: RMSNormalization, opset: 23, in: [x, scale], x: [0, 0], want: [[0, 0], [-0.5, 1]]}
      rms_nan:      {op: RMSNormalization, opset: 23, in: [x, scale], x: [1, .nan], want: [[.nan, .nan], [-0.5, 1]]}
      rms_infinite: {op: RMSNormalization, opset: 23, in: [x, scale], x: [.inf, 1], want: [[.nan, 0], [-0.5, 1]]}
    matrix: {t: [f16, f32]}
    opset: $opset
    inputs: {x: {dtype: $t, data: [$x, [-1, 1]]}, scale: {dtype: $t, data: [1, 2]}, bias: {dtype: $t, data: [10, 20]}}
    graph: [{op: $op, in: $in, out: y, attrs: {epsilon: 3}}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: refused
    each: *ops
    matrix: {axis: [-3, 2]}
    opset: $opset
    inputs: {x: {dtype: f32, shape: [2, 3]}, scale: {dtype: f32, shape: [3]}, bias: {dtype: f32, shape: [3]}}
    graph: [{op: $op, in: $in, out: y, attrs: {axis: $axis}}]
    control: {graph: [{op: $op, in: $in, out: y, attrs: {axis: 1}}]}
    expect: {outputs: null, error: {stage: compile, contains: out of range}}

  - name: scale_does_not_fit
    each: *ops
    opset: $opset
    inputs: {x: {dtype: f32, shape: [2, 3]}, scale: {dtype: f32, shape: [2]}, bias: {dtype: f32, shape: [3]}}
    graph: [{op: $op, in: $in, out: y}]
    control: {inputs: {scale: {dtype: f32, shape: [3]}}}
    expect: {outputs: null, error: {stage: compile, contains: does not broadcast}}

  - &statistics_neither_overflow_nor_cancel
    name: statistics_neither_overflow_nor_cancel
    tags: [house-rule]
    doc: Two elements lie one deviation to each side of their mean, whatever their size.
    each:
      large: {x: [-1.7e+308, 1.6e+308]}
      close: {x: [1.0e+16, 10000000000000002.0]}
    inputs:
      x: {dtype: f64, data: $x}
      scale: {dtype: f64, data: [1, 1]}
    graph: [{op: LayerNormalization, in: [x, scale], out: y, attrs: {epsilon: 0.0, stash_type: f64}}]
    expect: {outputs: {y: {dtype: f64, data: [-1, 1]}}}

  - <<: *statistics_neither_overflow_nor_cancel
    tags: [house-rule, subnormal]
    each:
      subnormal: {x: [1.0e-320, 3.0e-320]}
