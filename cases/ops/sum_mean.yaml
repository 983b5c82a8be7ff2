x-floats: &floats [f16, bf16, f32, f64]
defaults:
  tags: [arithmetic]
  tolerance: exact
  graph: [{op: $op, in: [a, b, c, d], out: y}]
  expect: {outputs: {y: {dtype: $t, data: $want}}}
cases:
  - name: every_dtype
    doc: Each operand stretches, and counts once in every element.
    each:
      sum:  {op: Sum, want: [[12, 16, 20], [28, 32, 36]]}
      mean: {op: Mean, want: [[3, 4, 5], [7, 8, 9]]}
    matrix: {t: *floats}
    inputs:
      a: {dtype: $t, data: 1}
      b: {dtype: $t, data: [4, 8, 12]}
      c: {dtype: $t, data: [-9]}
      d: {dtype: $t, data: [[16], [32]]}

  - name: operand_counts
    each:
      sum_1:   {op: Sum, in: [a], want: [3, -6]}
      mean_1:  {op: Mean, in: [a], want: [3, -6]}
      sum_3:   {op: Sum, in: [a, b, a], want: [60, 36]}
      mean_3:  {op: Mean, in: [a, b, a], want: [20, 12]}
      sum_17:  {op: Sum, in: &many [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, b], want: [102, -48]}
      mean_17: {op: Mean, in: *many, want: [6, -2.823529411764706]}
    matrix: {t: [f32, f64]}
    tolerance: {ulp: 1} # The mean may multiply by a rounded reciprocal.
    inputs: {a: {dtype: $t, data: [3, -6]}, b: {dtype: $t, data: [54, 48]}}
    graph: [{op: $op, in: $in, out: y}]

  - name: random
    matrix: {op: [Sum, Mean], t: [f32, f64]}
    inputs:
      a: {dtype: $t, shape: [67], random: {seed: 1, low: -1}}
      b: {dtype: $t, shape: [67], random: {seed: 2, low: -1}}
      c: {dtype: $t, shape: [67], random: {seed: 3, low: -1}}
      d: {dtype: $t, shape: [67], random: {seed: 4, low: -1}}
    expect:
      outputs:
        y: {npz: ops/sum_mean.npz, key: $case, tolerance: {atol: {npz: ops/sum_mean.npz, key: "${case}::atol"}}}

  - name: special
    each:
      nan:        {a: [.nan, 1, 1], b: [1, .nan, 1], want: [.nan, .nan, .nan], c: [1, 1, .nan]}
      infinities: {a: [.inf, 1, .inf], b: [1, -.inf, 1], c: [.inf, 1, -.inf], want: [.inf, -.inf, .nan]}
    matrix: {op: [Sum, Mean], t: [f16, f32, f64]}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}, c: {dtype: $t, data: $c}}
    graph: [{op: $op, in: [a, b, c], out: y}]

  - name: one_value_four_times
    tags: [subnormal]
    each:
      subnormal_sum:  {op: Sum, t: f32, x: 1.4e-45, want: 5.6e-45}
      subnormal_mean: {op: Mean, t: f32, x: 1.4e-45, want: 1.4e-45}
    inputs: {a: {dtype: $t, data: $x}}
    graph: [{op: $op, in: [a, a, a, a], out: y}]

  - name: halves_accumulate_in_f32
    tags: [house-rule]
    each:
      small_terms:   {op: Sum, t: f16, a: 2048, b: 1, want: 2050}
      small_bf16:    {op: Sum, t: bf16, a: 256, b: 1, want: 258}
      sum_overflows: {op: Mean, t: f16, a: 60000, b: 60000, want: 60000}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    graph: [{op: $op, in: [a, b, b], out: y}]

  - name: integers_are_refused
    matrix: {op: [Sum, Mean]}
    inputs: {a: {dtype: i32, shape: [2]}}
    graph: [{op: $op, in: [a, a], out: y}]
    control: {inputs: {a: {dtype: f32, shape: [2]}}}
    expect: {outputs: null, error: {stage: compile, contains: i32}}
