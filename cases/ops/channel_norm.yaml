# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/normalisation.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/channel_norm.npz, key: $case, tolerance: {atol: {npz: ops/channel_norm.npz, key: "${case}::atol"}}}
x-ops: &ops
  batch:    {op: BatchNormalization, in: [x, scale, bias, mean, var], attrs: {}}
  instance: {op: InstanceNormalization, in: [x, scale, bias], attrs: {}}
  group:    &group {op: GroupNormalization, in: [x, scale, bias], attrs: {num_groups: 2}}
x-parameters: &parameters
  scale: {dtype: $t, data: [1.5, -0.75, 2, 0.5, 0, 3]}
  bias: {dtype: $t, data: [0.25, 1, -2, 0, 0.5, -1]}
  mean: {dtype: $t, data: [0.5, -1, 0, 2, 1, -0.25]}
  var: {dtype: $t, data: [1, 0.25, 4, 0.001, 2, 9]}
x-ranges: &ranges
  large_mean:      &large_mean {low: 1000, high: 1002, epsilon: null}
  default_epsilon: {low: -0.004, high: 0.004, epsilon: null}
  large_epsilon:   {low: -1, high: 1, epsilon: 0.5}
  squares_overflow_f16: &squares_overflow_f16 {low: -60000, high: 60000, epsilon: null}
x-ranged: &ranged {x: {dtype: $t, shape: [1, 6, 7], random: {seed: 2, low: $low, high: $high}}}
defaults:
  constants: *parameters
  graph: [{op: $op, in: $in, out: y, attrs: $attrs}]
cases:
  - name: every_dtype
    each: *ops
    matrix: {t: [f16, f32, f64]}
    inputs: &images {x: {dtype: $t, shape: [2, 6, 2, 3], random: {seed: 1, low: -2, high: 3}}}
    expect: &y {outputs: {y: *bounded}}

  - {name: newer_dtype, opset: 22, each: *ops, matrix: {t: [bf16]}, inputs: *images, expect: *y}

  - name: fed_parameters_and_rank_5
    each: *ops
    matrix: {t: [f32]}
    constants: null
    inputs: {<<: *parameters, x: {dtype: $t, shape: [2, 6, 2, 1, 3], random: {seed: 1, low: -2, high: 3}}}
    expect: *y

  - name: rank_3
    doc: With a length of 6, parameters laid along the last axis would fit.
    each: *ops
    matrix: {t: [f32], length: [1, 6, 19]}
    inputs: {x: {dtype: $t, shape: [2, 6, $length], random: {seed: 1, low: -2, high: 3}}}
    expect: *y

  - name: rank_2
    each: *ops
    matrix: {t: [f32]}
    exclude: [{each: instance}]
    inputs: {x: {dtype: $t, shape: [3, 6], random: {seed: 1, low: -2, high: 3}}}
    expect: *y

  - &no_images
    name: no_images
    each: *ops
    matrix: {t: [f32]}
    exclude: [{each: group}]
    inputs: {x: &none {dtype: $t, shape: [0, 6, 2], data: []}}
    expect: {outputs: {y: *none}}

  - <<: *no_images
    tags: [house-rule]
    each: {group: *group}
    exclude: null

  - name: group_counts
    matrix: {t: [f32], groups: [1, 3, 6]}
    inputs: *images
    graph: [{op: GroupNormalization, in: [x, scale, bias], out: y, attrs: {num_groups: $groups}}]
    expect: *y

  - name: group_stashed_as_f64
    matrix: {t: [f64]}
    inputs: *images
    graph: [{op: GroupNormalization, in: [x, scale, bias], out: y, attrs: {num_groups: 3, stash_type: f64}}]
    expect: *y

  - &instance_values
    name: instance_values
    each: *ranges
    matrix: {t: [f16, f32]}
    exclude: [{each: [large_mean, squares_overflow_f16], t: f16}]
    inputs: *ranged
    graph: [{op: InstanceNormalization, in: [x, scale, bias], out: y, attrs: {epsilon: $epsilon}}]
    expect: *y

  - <<: *instance_values
    tags: [house-rule]
    each: {large_mean: *large_mean, squares_overflow_f16: *squares_overflow_f16}
    matrix: {t: [f16]}
    exclude: null

  - name: group_large_mean
    doc: ONNX's function body takes the variance as a difference of two means, which cancels here.
    tags: [function-body]
    matrix: {t: [f16, f32]}
    inputs: {x: {dtype: $t, shape: [1, 6, 7], random: {seed: 2, low: 1000, high: 1002}}}
    graph: [{op: GroupNormalization, in: [x, scale, bias], out: y, attrs: {num_groups: 3}}]
    expect: *y

  - name: group_values
    each: *ranges
    matrix: {t: [f16, f32]}
    exclude: [{each: large_mean}]
    inputs: *ranged
    graph: [{op: GroupNormalization, in: [x, scale, bias], out: y, attrs: {num_groups: 3, epsilon: $epsilon}}]
    expect: *y

  - name: batch_epsilon
    doc: It is added under the root, and is all that keeps the first channel finite.
    matrix: {t: [f32], epsilon: [null, 0.25], opset: [11, 14, 21]}
    opset: $opset
    inputs: {x: {dtype: $t, shape: [2, 3, 2], random: {seed: 3, low: -1}}}
    constants: {w: {dtype: $t, data: [1, -2, 0.5]}, var: {dtype: $t, data: [0, 1.0e-5, 1]}}
    graph: [{op: BatchNormalization, in: [x, w, w, w, var], out: y, attrs: {epsilon: $epsilon}}]
    expect: *y

  - name: batch_mixed_dtypes
    each:
      half_data:       {t: f16, weights: f32, statistics: f32}
      half_parameters: {t: f32, weights: f16, statistics: bf16}
      double:          {t: f32, weights: bf16, statistics: f64}
    inputs: *images
    constants:
      w: {dtype: $weights, shape: [6], random: {seed: 4, low: -2, high: 2}}
      s: {dtype: $statistics, shape: [6], random: {seed: 5, low: 0.5, high: 2}}
    graph: [{op: BatchNormalization, in: [x, w, w, s, s], out: y}]
    expect: *y

  - &batch_training
    name: batch_training
    doc: The batch's own mean and population variance apply, and momentum weighs the old ones.
    each:
      defaults:   {shape: [2, 6, 3], low: -2, high: 3, momentum: null}
      momentum:   {shape: [3, 6], low: -2, high: 3, momentum: 0.25}
      large_mean: &large_mean_row {shape: [2, 6, 2, 2], low: 1000, high: 1008, momentum: 0.5}
    matrix: {t: [f16, bf16, f32, f64]}
    exclude: [{each: large_mean, t: [f16, bf16]}]
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 6, low: $low, high: $high}}}
    graph: [{op: BatchNormalization, in: [x, scale, bias, mean, var], out: [y, m, v], attrs: {training_mode: 1, momentum: $momentum}}]
    expect:
      outputs:
        y: *bounded
        m: {dtype: $t, npz: ops/channel_norm.npz, key: "${case}::m", tolerance: {atol: {npz: ops/channel_norm.npz, key: "${case}::m::atol"}}}
        v: {dtype: $t, npz: ops/channel_norm.npz, key: "${case}::v", tolerance: {atol: {npz: ops/channel_norm.npz, key: "${case}::v::atol"}}}

  - <<: *batch_training
    tags: [house-rule]
    each: {large_mean: *large_mean_row}
    matrix: {t: [f16, bf16]}
    exclude: null

  - name: special_channels
    doc: The second channel is ordinary, and must not be touched by the first.
    each:
      batch_nan:         {op: BatchNormalization, in: [x, w, w, zero, one], attrs: {epsilon: 3}, x: [.nan, 1], want: [.nan, 3]}
      batch_infinite:    {op: BatchNormalization, in: [x, w, w, zero, one], attrs: {epsilon: 3}, x: [-.inf, .inf], want: [-.inf, .inf]}
      instance_nan:      {op: InstanceNormalization, in: [x, w, w], attrs: {epsilon: 3}, x: [1, .nan], want: [.nan, .nan]}
      instance_constant: {op: InstanceNormalization, in: [x, w, w], attrs: {epsilon: 3}, x: [0.5, 0.5], want: [2, 2]}
      group_nan:         {op: GroupNormalization, in: [x, w, w], attrs: {epsilon: 3, num_groups: 2}, x: [1, .nan], want: [.nan, .nan]}
      group_constant:    {op: GroupNormalization, in: [x, w, w], attrs: {epsilon: 3, num_groups: 2}, x: [0.5, 0.5], want: [2, 2]}
    inputs: {x: {dtype: f32, data: [[$x, [-1, 1]]]}}
    constants: {w: {dtype: f32, data: [2, 4]}, zero: {dtype: f32, data: [0, 0]}, one: {dtype: f32, data: [1, 1]}}
    graph: [{op: $op, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: [[$want, [2, 6]]]}}}

  - &long_constant_channels
    name: long_constant_channels
    doc: A mean that stalls in half precision leaves more than the bias.
    each:
      group:    {op: GroupNormalization, in: [x, w, w], attrs: {num_groups: 1}}
    inputs: {x: {dtype: f16, shape: [1, 2, 64, 128], fill: 1}}
    constants: {w: {dtype: f16, data: [2, 2]}}
    expect: {outputs: {y: {dtype: f16, shape: [1, 2, 64, 128], fill: 2}}}

  - <<: *long_constant_channels
    tags: [house-rule]
    each:
      instance: {op: InstanceNormalization, in: [x, w, w], attrs: {}}

  - name: one_parameter_per_channel
    each: *ops
    matrix: {t: [f32]}
    inputs: {x: {dtype: $t, shape: [1, 4, 6]}}
    control: {inputs: {x: {dtype: $t, shape: [1, 6, 6]}}}
    expect: {error: {stage: compile, contains: has 4 channels}}

  - name: groups_must_divide_the_channels
    constants: null
    inputs:
      x: {dtype: f32, shape: [1, 3, 2]}
      w: {dtype: f32, shape: [3]}
    graph: [{op: GroupNormalization, in: [x, w, w], out: y, attrs: {num_groups: 2}}]
    control: {graph: [{op: GroupNormalization, in: [x, w, w], out: y, attrs: {num_groups: 3}}]}
    expect: {error: {stage: compile, contains: do not split into 2 groups}}

  - name: running_statistics_need_training_mode
    constants: null
    inputs:
      x: {dtype: f32, shape: [1, 3]}
      w: {dtype: f32, shape: [3]}
    graph: [{op: BatchNormalization, in: [x, w, w, w, w], out: [y, mean, var]}]
    control:
      graph: [{op: BatchNormalization, in: [x, w, w, w, w], out: [y, mean, var], attrs: {training_mode: 1}}]
    expect: {error: {stage: compile, contains: training_mode}}
