# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/sums.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/cumulative.npz, key: $case, tolerance: {atol: {npz: ops/cumulative.npz, key: "${case}::atol"}}}
x-exact: &exact {dtype: $t, npz: ops/cumulative.npz, key: $case, tolerance: exact}
defaults:
  tags: [reduce]
  tolerance: exact
  constants: {axis: {dtype: i64, data: -1}}
x-ops: &ops
  sum:  {op: CumSum, opset: 21}
  prod: {op: CumProd, opset: 26}
cases:
  - name: directions
    each:
      sum:                    {op: CumSum, opset: 21, attrs: {}, want: [2, 5, 10, 17]}
      sum_exclusive:          {op: CumSum, opset: 21, attrs: {exclusive: 1}, want: [0, 2, 5, 10]}
      sum_reverse:            {op: CumSum, opset: 21, attrs: {reverse: 1}, want: [17, 15, 12, 7]}
      sum_exclusive_reverse:  {op: CumSum, opset: 21, attrs: {exclusive: 1, reverse: 1}, want: [15, 12, 7, 0]}
      prod:                   {op: CumProd, opset: 26, attrs: {}, want: [2, 6, 30, 210]}
      prod_exclusive:         {op: CumProd, opset: 26, attrs: {exclusive: 1}, want: [1, 2, 6, 30]}
      prod_reverse:           {op: CumProd, opset: 26, attrs: {reverse: 1}, want: [210, 105, 35, 7]}
      prod_exclusive_reverse: {op: CumProd, opset: 26, attrs: {exclusive: 1, reverse: 1}, want: [105, 35, 7, 1]}
    matrix: {t: [i32, i64, u32, u64, f16, bf16, f32, f64]}
    opset: $opset
    inputs: {x: {dtype: $t, data: [2, 3, 5, 7]}}
    graph: [{op: $op, in: [x, axis], out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: fed_axis
    each: *ops
    matrix: {t: [f32], axis: [0, -2, 2], exclusive: [0, 1], reverse: [0, 1]}
    opset: $opset
    inputs:
      x: {dtype: $t, shape: [3, 4, 2], random: {seed: 1, low: -2, high: 2}}
      axis: {dtype: i32, data: $axis}
    constants: null
    graph: [{op: $op, in: [x, axis], out: y, attrs: {exclusive: $exclusive, reverse: $reverse}}]
    expect: {outputs: {y: *bounded}}

  - name: shapes
    each:
      rank_5:     {shape: [2, 1, 3, 2, 2], axis: 2}
      extent_1:   {shape: [3, 1], axis: 1}
      empty_axis: {shape: [2, 0], axis: 1}
      no_lanes:   {shape: [0, 3], axis: 1}
      long:       {shape: [1031], axis: 0}
      wide:       {shape: [3, 35], axis: 0}
    matrix: {t: [i32], both: [0, 1]}
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 2, low: -99, high: 99}}}
    constants: {axis: {dtype: i64, data: $axis}}
    graph: [{op: CumSum, in: [x, axis], out: y, attrs: {exclusive: $both, reverse: $both}}]
    expect: {outputs: {y: *exact}}

  - &long
    name: long
    doc: A running sum that is rounded to half precision on each step drifts.
    matrix: {t: [f16, bf16, f32, f64]}
    exclude: [{t: [f16, bf16]}]
    inputs: {x: {dtype: $t, shape: [521], random: {seed: 3, low: 0.5, high: 1}}}
    graph: [{op: CumSum, in: [x, axis], out: y}]
    expect: {outputs: {y: *bounded}}

  - <<: *long
    tags: [house-rule]
    matrix: {t: [f16, bf16]}
    exclude: null

  - &sum_edges
    name: sum_edges
    doc: An exclusive sum is not the inclusive one less the element.
    each:
      nan:                {t: f32, exclusive: 0, x: [1, .nan, 2], want: [1, .nan, .nan]}
      infinities:         {t: f32, exclusive: 0, x: [1, .inf, 2, -.inf], want: [1, .inf, .inf, .nan]}
      exclusive_nan:      {t: f32, exclusive: 1, x: [1, .nan, 2], want: [0, 1, .nan]}
      exclusive_infinity: {t: f32, exclusive: 1, x: [1, .inf, 2], want: [0, 1, .inf]}
      exclusive_large:    {t: f32, exclusive: 1, x: [1, 2, 1.0e+30], want: [0, 1, 3]}
      beyond_24_bits:     {t: i32, exclusive: 0, x: [16777217, 2, -16777220], want: [16777217, 16777219, -1]}
      beyond_53_bits:     {t: i64, exclusive: 0, x: [9007199254740993, 2], want: [9007199254740993, 9007199254740995]}
      unsigned:           {t: u64, exclusive: 0, x: [9223372036854775807, 2], want: [9223372036854775807, 9223372036854775809]}
    inputs: {x: {dtype: $t, data: $x}}
    graph: [{op: CumSum, in: [x, axis], out: y, attrs: {exclusive: $exclusive}}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - <<: *sum_edges
    tags: [subnormal]
    each:
      subnormals: {t: f32, exclusive: 0, x: [1.4e-45, 2.8e-45], want: [1.4e-45, 4.2e-45]}

  - name: product_edges
    doc: An exclusive product is not the inclusive one divided by the element.
    opset: 26
    tolerance: bits
    each:
      zeros:          {t: f32, exclusive: 0, x: [-2, 0.0, -3], want: [-2, -0.0, 0.0]}
      exclusive_zero: {t: f32, exclusive: 1, x: [2, 0.0, 3], want: [1, 2, 0.0]}
      infinity:       {t: f32, exclusive: 0, x: [-2, .inf, 0, 1], want: [-2, -.inf, .nan, .nan]}
      beyond_53_bits: {t: i64, exclusive: 0, x: [3037000499, -3037000499], want: [3037000499, -9223372030926249001]}
      empty:          {t: f32, exclusive: 1, x: [[], []], want: [[], []]}
    inputs: {x: {dtype: $t, data: $x}}
    graph: [{op: CumProd, in: [x, axis], out: y, attrs: {exclusive: $exclusive}}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: integers_wrap
    tags: [house-rule]
    each:
      sum:  {op: CumSum, opset: 21, x: [2147483647, 1, -2], want: [2147483647, -2147483648, 2147483646]}
      prod: {op: CumProd, opset: 26, x: [65537, 65537], want: [65537, 131073]}
    opset: $opset
    inputs: {x: {dtype: i32, data: $x}}
    graph: [{op: $op, in: [x, axis], out: y}]
    expect: {outputs: {y: {dtype: i32, data: $want}}}

  - name: refused
    each: *ops
    matrix: {axis: [2, -3]}
    opset: $opset
    inputs: {x: {dtype: f32, shape: [2, 3], fill: 1}}
    constants: {axis: {dtype: i64, data: $axis}}
    graph: [{op: $op, in: [x, axis], out: y}]
    control: {constants: {axis: {dtype: i64, data: 1}}}
    expect: {error: {contains: out of range}}

  - name: log_sum_exp
    opset: 29
    each:
      default_axis: {shape: [4, 3], axis: null, low: -3, high: 3}
      middle:       {shape: [2, 3, 2], axis: -2, low: -3, high: 3}
      long:         {shape: [67], axis: 0, low: 0, high: 1}
      large:        {shape: [2, 5], axis: 1, low: 990, high: 1000}
      far_apart:    {shape: [2, 5], axis: 1, low: -3000, high: 3000}
      empty:        {shape: [2, 0], axis: 1, low: 0, high: 1}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 4, low: $low, high: $high}}}
    constants: null
    graph: [{op: LogCumSumExp, in: x, out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: *bounded}}

  - name: log_sum_exp_edges
    opset: 29
    each:
      masked:   {x: [-.inf, -.inf, 0, -.inf], want: [-.inf, -.inf, 0, 0]}
      infinite: {x: [0, .inf, .inf, -.inf, 1], want: [0, .inf, .inf, .inf, .inf]}
      nan:      {x: [0, .inf, .nan, .inf], want: [0, .inf, .nan, .nan]}
    inputs: {x: {dtype: f32, data: $x}}
    constants: null
    graph: [{op: LogCumSumExp, in: x, out: y}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: log_sum_exp_of_a_scalar
    opset: 29
    inputs: {x: {dtype: f32, shape: []}}
    constants: null
    graph: [{op: LogCumSumExp, in: x, out: y}]
    control: {inputs: {x: {dtype: f32, shape: [1]}}}
    expect: {error: {stage: compile, contains: out of range}}
