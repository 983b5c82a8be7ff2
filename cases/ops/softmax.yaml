# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/softmax.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/softmax.npz, key: $case, tolerance: {atol: {npz: ops/softmax.npz, key: "${case}::atol"}}}
defaults:
  graph: [{op: Softmax, in: x, out: y}]
cases:
  - name: every_dtype
    doc: The values are mpmath's. The second row is the first less 100, which changes nothing.
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1, 2, 3], [-99, -98, -97]]}}
    expect:
      outputs:
        y:
          dtype: $t
          data:
            - [0.09003057317038046, 0.24472847105479764, 0.6652409557748219]
            - [0.09003057317038046, 0.24472847105479764, 0.6652409557748219]

  - name: axis
    each:
      first:  {axis: 0, want: [[[0.5, 0], [0.5, 0.5]], [[0.5, 1], [0.5, 0.5]]]}
      middle: {axis: -2, want: [[[0.5, 0], [0.5, 1]], [[0.5, 0.5], [0.5, 0.5]]]}
    inputs: {x: {dtype: f32, data: [[[7, -.inf], [7, 7]], [[7, 7], [7, 7]]]}}
    graph: [{op: Softmax, in: x, out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: edges
    each:
      large: {x: [[1.0e+300, 1.0e+300], [-1.0e+300, -1.0e+300]], want: [[0.5, 0.5], [0.5, 0.5]]}
      nan_stays_in_its_row: {x: [[.nan, 1], [1, 1]], want: [[.nan, .nan], [0.5, 0.5]]}
      all_masked: {x: [-.inf, -.inf], want: [.nan, .nan]}
      empty: {x: [[], []], want: [[], []]}
    inputs: {x: {dtype: f64, data: $x}}
    expect: {outputs: {y: {dtype: f64, data: $want}}}

  - name: scalar_has_no_axis
    inputs: {x: {dtype: f32, shape: []}}
    control: {inputs: {x: {dtype: f32, shape: [1]}}}
    expect: {error: {stage: compile, contains: out of range}}

  - &lanes
    name: lanes
    each:
      default_axis: {shape: [2, 3, 4], axis: null}
      first:        {shape: [3, 2, 4], axis: 0}
      middle:       {shape: [2, 3, 4], axis: 1}
    matrix: {op: &all [Softmax, LogSoftmax, Hardmax], t: [f16, bf16, f32, f64]}
    exclude: [{op: [Softmax, LogSoftmax], t: [f16, bf16]}]
    inputs: &random {x: {dtype: $t, shape: $shape, random: {seed: 1, low: -4, high: 4}}}
    graph: &along [{op: $op, in: x, out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: *bounded}}

  - <<: *lanes
    tags: [function-body]
    matrix: {op: [Softmax, LogSoftmax], t: [f16, bf16]}
    exclude: null

  - name: shapes
    each:
      vector:      {shape: [5], axis: 0}
      rank_5:      {shape: [2, 3, 2, 1, 2], axis: -4}
      most_negative_axis: {shape: [3, 2, 2], axis: -3}
      extent_1:    {shape: [3, 1], axis: 1}
      rows_of_67:  {shape: [2, 67], axis: -1}
      columns:     {shape: [5, 19], axis: 0}
      no_lanes:    {shape: [0, 3], axis: 1}
    matrix: {op: *all, t: [f32]}
    inputs: *random
    graph: *along
    expect: {outputs: {y: *bounded}}

  - name: flattened_before_opset_13
    doc: The axis, 1 by default, and all those after it form one lane.
    opset: 12
    each:
      default_axis: {shape: [2, 3, 4], axis: null}
      first:        {shape: [2, 3, 2], axis: 0}
      negative:     {shape: [2, 2, 3, 2], axis: -2}
    matrix: {op: *all, t: [f32]}
    inputs: *random
    graph: *along
    expect: {outputs: {y: *bounded}}

  - &long
    name: long
    matrix: {op: [Softmax, LogSoftmax], t: [f16, f32]}
    exclude: [{t: f16}]
    inputs: {x: {dtype: $t, shape: [1031], random: {seed: 2}}}
    graph: &last [{op: $op, in: x, out: y}]
    expect: {outputs: {y: *bounded}}

  - <<: *long
    tags: [house-rule]
    matrix: {op: [Softmax, LogSoftmax], t: [f16]}
    exclude: null

  - &long_and_even
    name: long_and_even
    doc: A half-precision sum of ones stalls at 2048 or sooner.
    each:
      softmax:     {op: Softmax, want: 0.0001220703125}
      log_softmax: {op: LogSoftmax, want: -9.010913347279288}
    matrix: {t: [f16, bf16, f32]}
    exclude: [{t: [f16, bf16]}]
    inputs: {x: {dtype: $t, shape: [2, 8192], fill: 3}}
    graph: *last
    expect: {outputs: {y: {dtype: $t, shape: [2, 8192], fill: $want}}}

  - <<: *long_and_even
    tags: [house-rule]
    matrix: {t: [f16, bf16]}
    exclude: null

  - &offsets
    name: offsets
    doc: Only taking off each lane's own largest element keeps the exponentials in range.
    each:
      large:       {axis: 1, x: [[1000, 1001, 1002], [89, 90, 88]]}
      small:       {axis: 1, x: [[-1000, -1001, -1002], [-110, -111, -109]]}
      lanes_apart: {axis: 1, x: [[1000, 1001, 999], [0, 1, 2], [-1000, -999, -998]]}
      columns:     &columns {axis: 0, x: [[1000, 0, -1000], [1001, 2, -1003]]}
    matrix: {op: [Softmax, LogSoftmax], t: [f16, f32, f64]}
    exclude: [{each: columns, op: LogSoftmax, t: f16}]
    inputs: {x: {dtype: $t, data: $x}}
    graph: *along
    expect: {outputs: {y: *bounded}}

  - <<: *offsets
    tags: [function-body]
    each: {columns: *columns}
    matrix: {op: [LogSoftmax], t: [f16]}
    exclude: null

  - &small_probabilities
    name: small_probabilities
    doc: They keep their relative accuracy, down to exp(-80).
    matrix: {op: [Softmax, LogSoftmax], t: [bf16, f32, f64]}
    exclude: [{op: LogSoftmax, t: bf16}]
    inputs: {x: {dtype: $t, data: [-80, -60, 0, -40, -20, -10]}}
    graph: *last
    expect: {outputs: {y: *bounded}}

  - <<: *small_probabilities
    tags: [function-body]
    matrix: {op: [LogSoftmax], t: [bf16]}
    exclude: null

  - name: far_apart
    doc: LogSoftmax stays finite where Softmax is 0.
    tolerance: exact
    each:
      softmax:     {op: Softmax, want: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}
      log_softmax: {op: LogSoftmax, want: [[0, -1024, -2048], [-1024, 0, -2048], [-2048, -1024, 0]]}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1024, 0, -1024], [0, 1024, -1024], [-1024, 0, 1024]]}}
    graph: *last
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - &special_values
    name: special_values
    each:
      masked:         {op: Softmax, x: &masked [[-.inf, 2, 2], [2, -.inf, 2], [2, 2, -.inf]], want: [[0, 0.5, 0.5], [0.5, 0, 0.5], [0.5, 0.5, 0]]}
      log_masked:     {op: LogSoftmax, x: [[-.inf, 2], [2, -.inf]], want: [[-.inf, 0], [0, -.inf]]}
      nan:            {op: Softmax, x: &nan [[.nan, 1, 2], [1, .nan, 2], [1, 2, .nan]], want: &lost [[.nan, .nan, .nan], [.nan, .nan, .nan], [.nan, .nan, .nan]]}
      log_nan:        {op: LogSoftmax, x: *nan, want: *lost}
      all_masked:     {op: Softmax, x: [[-.inf, -.inf], [1, 1]], want: [[.nan, .nan], [0.5, 0.5]]}
      log_all_masked: {op: LogSoftmax, x: [-.inf, -.inf], want: [.nan, .nan]}
      hard_ties:      {op: Hardmax, x: *masked, want: [[0, 1, 0], [1, 0, 0], [1, 0, 0]]}
      hard_negative:  {op: Hardmax, x: [[-3, -1, -2], [-.inf, -.inf, -.inf]], want: [[0, 1, 0], [1, 0, 0]]}
      hard_infinite:  {op: Hardmax, x: [1, .inf, .inf], want: [0, 1, 0]}
      hard_zeros:     {op: Hardmax, x: [[-0.0, 0.0], [0.0, -0.0]], want: [[1, 0], [1, 0]]}
    matrix: {t: [f16, f32]}
    inputs: {x: {dtype: $t, data: $x}}
    graph: *last
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - <<: *special_values
    tags: [house-rule]
    each:
      infinite: {op: Softmax, x: [[.inf, 1], [1, 1]], want: [[.nan, .nan], [0.5, 0.5]]}

  - &ends_of_the_range
    name: ends_of_the_range
    each:
      highest:    {op: Softmax, t: f32, x: [3.4e+38, -3.4e+38, 3.4e+38], want: [0.5, 0, 0.5]}
      lowest:     {op: Softmax, t: f32, x: [-3.4028234e+38, -3.4028234e+38], want: [0.5, 0.5]}
      half:       {op: Softmax, t: f16, x: [65504, -65504, 65504], want: [0.5, 0, 0.5]}
      log_highest: {op: LogSoftmax, t: f32, x: [3.4e+38, 3.4e+38], want: [-0.69314718, -0.69314718]}
      hard_neighbours: {op: Hardmax, t: f64, x: [1, 1.0000000000000002], want: [0, 1]}
    inputs: {x: {dtype: $t, data: $x}}
    graph: *last
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - <<: *ends_of_the_range
    tags: [subnormal]
    each:
      subnormal_half: {op: Softmax, t: f16, x: [0, -12], want: [1, 6.144e-6]}
      hard_subnormal: {op: Hardmax, t: f32, x: [0, 2.8e-45, 1.4e-45], want: [0, 1, 0]}

  - name: hardmax_ranks_nan_first
    tags: [house-rule]
    inputs: {x: {dtype: f32, data: [.inf, .nan, .nan]}}
    graph: [{op: Hardmax, in: x, out: y}]
    expect: {outputs: {y: {dtype: f32, data: [0, 1, 0]}}}

  - name: axis_out_of_range
    matrix: {op: *all, axis: [2, -3]}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    graph: *along
    control: {graph: [{op: $op, in: x, out: y, attrs: {axis: 1}}]}
    expect: {error: {stage: compile, contains: out of range}}

  - name: log_softmax_keeps_a_result_near_zero
    tags: [house-rule]
    doc: -log(1 + e) is -e to every digit when e is exp(-50).
    inputs: {x: {dtype: f64, data: [0, -50]}}
    graph: [{op: LogSoftmax, in: [x], out: y}]
    expect: {outputs: {y: {dtype: f64, data: [-1.9287498479639178e-22, -50]}}}
