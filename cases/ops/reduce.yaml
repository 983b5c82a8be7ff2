# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/sums.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/reduce.npz, key: $case, tolerance: {atol: {npz: ops/reduce.npz, key: "${case}::atol"}}}
x-exact: &exact {dtype: $t, npz: ops/reduce.npz, key: $case, tolerance: exact}
defaults:
  tags: [reduce]
  tolerance: exact
  constants: {axes: {dtype: i64, data: [-1]}}
  graph: [{op: $op, in: [x, axes], out: y, attrs: {keepdims: 0}}]
cases:
  - name: every_dtype
    each:
      sum:  {op: ReduceSum,  want: [9, 12]}
      mean: {op: ReduceMean, want: [3, 4]}
      prod: {op: ReduceProd, want: [12, 60]}
      max:  {op: ReduceMax,  want: [6, 5]}
      min:  {op: ReduceMin,  want: [1, 3]}
    matrix: {t: [i32, i64, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1, 6, 2], [5, 4, 3]]}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: extremes_of_narrow_dtypes
    each:
      i8:   {t: i8, x: [[-128, -3], [5, 127]], max: [-3, 127], min: [-128, 5]}
      u8:   {t: u8, x: [[0, 255], [200, 128]], max: [255, 200], min: [0, 128]}
      bool: {t: bool, x: [[false, false], [false, true], [true, true]], max: [false, true, true], min: [false, false, true]}
    inputs: {x: {dtype: $t, data: $x}}
    graph:
      - {op: ReduceMax, in: [x, axes], out: max, attrs: {keepdims: 0}}
      - {op: ReduceMin, in: [x, axes], out: min, attrs: {keepdims: 0}}
    expect: {outputs: {max: {dtype: $t, data: $max}, min: {dtype: $t, data: $min}}}

  - name: axes
    each:
      middle:   {axes: [1], attrs: {}, want: [[[4, 6]], [[12, 14]]]}
      unsorted: {axes: [2, 0], attrs: {keepdims: 0}, want: [14, 22]}
      all:      {axes: [], attrs: {}, want: [[[36]]]}
      noop:     {axes: [], attrs: {noop_with_empty_axes: 1}, want: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
    inputs: {x: {dtype: f32, data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}}
    constants: {axes: {dtype: i64, data: $axes}}
    graph: [{op: ReduceSum, in: [x, axes], out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: axes_as_an_attribute
    opset: 17
    inputs: {x: {dtype: f32, data: [[1, 6], [5, 4]]}}
    constants: null
    graph: [{op: ReduceMax, in: x, out: y, attrs: {axes: [0]}}]
    expect: {outputs: {y: {dtype: f32, data: [[5, 6]]}}}

  - name: scalar
    matrix: {op: [ReduceSum, ReduceMean, ReduceProd, ReduceMax, ReduceMin]}
    inputs: {x: {dtype: f32, data: -3}}
    constants: null
    graph: [{op: $op, in: x, out: y}]
    expect: {outputs: {y: {dtype: f32, data: -3}}}

  - name: of_no_elements
    each:
      sum:         {op: ReduceSum, t: f32, want: 0}
      prod:        {op: ReduceProd, t: f32, want: 1}
      max:         {op: ReduceMax, t: f32, want: -.inf}
      min:         {op: ReduceMin, t: f16, want: .inf}
      integer_max: {op: ReduceMax, t: i8, want: -128}
      integer_min: {op: ReduceMin, t: u64, want: 18446744073709551615}
      bool_max:    {op: ReduceMax, t: bool, want: false}
      bool_min:    {op: ReduceMin, t: bool, want: true}
    inputs: {x: {dtype: $t, shape: [2, 0], data: []}}
    expect: {outputs: {y: {dtype: $t, shape: [2], fill: $want}}}

  - name: infinities
    inputs: {x: {dtype: f32, data: [[1, .inf, 1], [-.inf, 1, -.inf], [.inf, 1, -.inf]]}}
    matrix: {op: [ReduceSum, ReduceMean]}
    expect: {outputs: {y: {dtype: f32, data: [.inf, -.inf, .nan]}}}

  - name: house_rules
    tags: [house-rule]
    tolerance: bits
    each:
      max_of_nan_and_zeros: {op: ReduceMax, t: f32, x: &awkward [[.nan, 1], [1, .nan], [0.0, -0.0], [-0.0, 0.0]], want: [.nan, .nan, 0.0, 0.0]}
      min_of_nan_and_zeros: {op: ReduceMin, t: f32, x: *awkward, want: [.nan, .nan, -0.0, -0.0]}
      sum_of_negative_zeros: {op: ReduceSum, t: f32, x: [-0.0, -0.0], want: 0.0}
      sum_wraps:         {op: ReduceSum, t: i32, x: [2147483647, 1], want: -2147483648}
      sum_of_halves:     {op: ReduceSum, t: f16, x: [2048, 1, 1], want: 2050}
      mean_of_halves:    {op: ReduceMean, t: f16, x: [60000, 60000], want: 60000}
      mean_truncates:    {op: ReduceMean, t: i32, x: [[1, 2], [-1, -2]], want: [1, -1]}
      mean_does_not_wrap: {op: ReduceMean, t: i64, x: [9223372036854775807, 9223372036854775805], want: 9223372036854775806}
      mean_of_no_floats: {op: ReduceMean, t: f32, x: [], want: .nan}
    inputs: {x: {dtype: $t, data: $x}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: mean_of_no_integers
    tags: [house-rule]
    matrix: {op: [ReduceMean]}
    inputs: {x: {dtype: i32, shape: [2, 0], data: []}}
    control: {inputs: {x: {dtype: i32, data: [[1], [2]]}}}
    expect: {error: {stage: run, contains: division by zero}}

  - name: refused
    each:
      no_such_axis: {axes: [2], why: out of range, tags: []}
      repeated:     {axes: [1, -1], why: twice, tags: [house-rule]}
    tags: $tags
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    constants: {axes: {dtype: i64, data: $axes}}
    graph: [{op: ReduceSum, in: [x, axes], out: y}]
    control: {constants: {axes: {dtype: i64, data: [1]}}}
    expect: {error: {stage: compile, contains: $why}}

  - &floats
    name: floats
    each: &float_ops
      sum:         {op: ReduceSum, low: -2}
      mean:        {op: ReduceMean, low: -2}
      prod:        {op: ReduceProd, low: -2}
      l1:          {op: ReduceL1, low: -2}
      l2:          &l2 {op: ReduceL2, low: -2}
      sum_square:  {op: ReduceSumSquare, low: -2}
      log_sum:     {op: ReduceLogSum, low: 0}
      log_sum_exp: {op: ReduceLogSumExp, low: -2}
    matrix: {t: [f16, bf16, f32, f64], axis: [0, -1]}
    exclude: [{each: l2, t: f64}]
    inputs: {x: {dtype: $t, shape: [5, 17], random: {seed: 1, low: $low, high: 3}}}
    constants: {axes: {dtype: i64, data: [$axis]}}
    expect: {outputs: {y: *bounded}}

  - <<: *floats
    tags: [function-body]
    each: {l2: *l2}
    matrix: {t: [f64], axis: [0, -1]}
    exclude: null

  - name: integers
    each:
      i32: {t: i32, low: -9}
      i64: {t: i64, low: -9}
      u32: {t: u32, low: 1}
      u64: {t: u64, low: 1}
    matrix: {op: [ReduceSum, ReduceProd, ReduceL1, ReduceSumSquare], axis: [0, -1]}
    inputs: {x: {dtype: $t, shape: [5, 7], random: {seed: 2, low: $low, high: 12}}}
    constants: {axes: {dtype: i64, data: [$axis]}}
    expect: {outputs: {y: *exact}}

  - &integer_roots_and_logarithms
    name: integer_roots_and_logarithms
    doc: Each result is whole or just above, so truncating and rounding agree.
    each:
      l2:          {op: ReduceL2, x: [[2, 3, 6], [0, 0, 0], [4, 4, 7]], want: [7, 0, 9]}
      log_sum:     {op: ReduceLogSum, x: [[1, 0, 0], [2, 3, 3], [50, 50, 50]], want: [0, 2, 5]}
    matrix: {t: [i32, i64, u32, u64]}
    inputs: {x: {dtype: $t, data: $x}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - <<: *integer_roots_and_logarithms
    tags: [function-body]
    each:
      log_sum_exp: {op: ReduceLogSumExp, x: [[1, 1, 1], [0, 9, 2], [1000, 0, 0]], want: [2, 9, 1000]}

  - name: extremes_of_one_sign
    doc: A search that starts from 0 fails on one of these.
    each:
      negative: {low: -120, high: -1}
      positive: {low: 1, high: 120}
    matrix: {op: [ReduceMax, ReduceMin], t: [i8, i32, i64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, shape: [3, 19], random: {seed: 3, low: $low, high: $high}}}
    expect: {outputs: {y: *exact}}

  - name: layouts
    doc: Kernels often have a path for each pattern of kept and reduced axes.
    each:
      first:          {shape: [4, 3, 2], axes: [0], keep: null}
      middle:         {shape: [2, 5, 3], axes: [-2], keep: 0}
      last:           {shape: [2, 3, 5], axes: [2], keep: 1}
      leading:        {shape: [2, 5, 3], axes: [0, 1], keep: 0}
      trailing:       {shape: [2, 3, 4, 2], axes: [-1, -2], keep: null}
      outer:          {shape: [2, 3, 4], axes: [2, -3], keep: 0}
      alternate:      {shape: [2, 3, 2, 2, 3], axes: [3, 1], keep: 1}
      rank_5:         {shape: [2, 3, 2, 4, 2], axes: [-1, 0, 2], keep: 0}
      every_axis:     {shape: [2, 3, 4], axes: [1, 2, 0], keep: 0}
      empty_list:     {shape: [2, 3, 4], axes: [], keep: 0}
      extent_1:       {shape: [3, 1, 2], axes: [1], keep: 0}
      other_1s_stay:  {shape: [1, 4, 1, 3], axes: [1], keep: 0}
    matrix:
      op: &all [ReduceSum, ReduceMean, ReduceProd, ReduceMax, ReduceMin, ReduceL1, ReduceL2, ReduceSumSquare, ReduceLogSum, ReduceLogSumExp]
      t: [f32]
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 4, low: 0.25, high: 2}}}
    constants: {axes: {dtype: i64, data: $axes}}
    graph: [{op: $op, in: [x, axes], out: y, attrs: {keepdims: $keep}}]
    expect: {outputs: {y: *bounded}}

  - name: fed_axes
    matrix: {op: *all, t: [f32]}
    inputs:
      x: {dtype: $t, shape: [2, 3, 4], random: {seed: 5}}
      axes: {dtype: i64, data: [-1, 0]}
    constants: null
    expect: {outputs: {y: *bounded}}

  - name: no_axes_operand
    each:
      kept:    {shape: [2, 3, 4], attrs: {}}
      dropped: {shape: [2, 3, 4], attrs: {keepdims: 0}}
      rank_0:  {shape: [], attrs: {}}
    matrix: {op: *all, t: [f32]}
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 6, low: 0.25, high: 2}}}
    constants: null
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: *bounded}}

  - name: noop_with_empty_axes
    doc: Nothing is reduced, but the absolute value, square or logarithm still applies.
    each: *float_ops
    matrix: {t: [f32]}
    inputs: {x: {dtype: $t, shape: [2, 3], random: {seed: 3, low: $low, high: 2}}}
    constants: {axes: {dtype: i64, data: []}}
    graph: [{op: $op, in: [x, axes], out: y, attrs: {noop_with_empty_axes: 1, keepdims: 0}}]
    expect: {outputs: {y: *bounded}}

  - name: noop_without_axes_operand
    matrix: {op: [ReduceSum, ReduceMean, ReduceProd, ReduceMax, ReduceMin]}
    inputs: {x: {dtype: f32, data: [[1, -2], [3, 5]]}}
    constants: null
    graph: [{op: $op, in: x, out: y, attrs: {noop_with_empty_axes: 1}}]
    expect: {outputs: {y: {dtype: f32, data: [[1, -2], [3, 5]]}}}

  - name: noop_still_reduces_given_axes
    each:
      sum:  {op: ReduceSum, want: [[-2], [8]]}
      mean: {op: ReduceMean, want: [[-1], [4]]}
      max:  {op: ReduceMax, want: [[1], [5]]}
    inputs: {x: {dtype: f32, data: [[1, -3], [3, 5]]}}
    graph: [{op: $op, in: [x, axes], out: y, attrs: {noop_with_empty_axes: 1}}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: older_opsets
    each:
      axes:    {opset: 11, attrs: {axes: [-1, 0], keepdims: 0}}
      no_axes: {opset: 12, attrs: {}}
      kept:    {opset: 17, attrs: {axes: [-2]}}
    matrix: {op: *all, t: [f32]}
    exclude: [{each: kept, op: ReduceSum}]
    opset: $opset
    inputs: {x: {dtype: $t, shape: [2, 3, 4], random: {seed: 7, low: 0.25, high: 2}}}
    constants: null
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: *bounded}}

  - name: odd_lengths
    doc: Every element is near 1, so one that is dropped or read twice shows.
    each:
      rows_of_33:      {shape: [3, 33], axis: 1}
      rows_of_1031:    {shape: [2, 1031], axis: 1}
      columns_of_131:  {shape: [131, 19], axis: 0}
    matrix: {op: *all, t: [f32]}
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 8, low: 0.9, high: 1.1}}}
    constants: {axes: {dtype: i64, data: [$axis]}}
    expect: {outputs: {y: *bounded}}

  - name: extreme_in_every_position
    doc: With many more lanes than positions, each position holds some lane's extreme.
    each:
      rows:    {shape: [131, 19], axis: 1}
      columns: {shape: [19, 131], axis: 0}
    matrix: {op: [ReduceMax, ReduceMin], t: [i8, i32, f32]}
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 9, low: -128, high: 128}}}
    constants: {axes: {dtype: i64, data: [$axis]}}
    expect: {outputs: {y: *exact}}

  - name: long_half_precision
    doc: An accumulator of the operand's own dtype stalls long before the end.
    tags: [house-rule]
    each:
      rows:    {shape: [2, 8209], axis: 1}
      columns: {shape: [8209, 2], axis: 0}
    matrix: {op: [ReduceSum, ReduceMean, ReduceL1, ReduceL2, ReduceSumSquare, ReduceLogSum], t: [f16, bf16]}
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 10, low: 0.5, high: 1}}}
    constants: {axes: {dtype: i64, data: [$axis]}}
    expect: {outputs: {y: *bounded}}

  - name: long_and_exact
    doc: Every partial sum is a whole number below 2^24, so the order does not matter.
    each:
      row:    {shape: [1, 70001], axis: 1}
      column: {shape: [70001, 1], axis: 0}
    matrix: {t: [i32, i64, f32, f64]}
    inputs: {x: {dtype: $t, shape: $shape, fill: 3}}
    constants: {axes: {dtype: i64, data: [$axis]}}
    graph: [{op: ReduceSum, in: [x, axes], out: y, attrs: {keepdims: 0}}]
    expect: {outputs: {y: {dtype: $t, data: [210003]}}}

  - name: long
    matrix: {op: [ReduceSum, ReduceMean, ReduceMax, ReduceMin], t: [f32, f64]}
    inputs: {x: {dtype: $t, shape: [2, 20011], random: {seed: 11}}}
    expect: {outputs: {y: *bounded}}

  - name: identity_of_an_empty_axis
    each:
      sum:         {op: ReduceSum, want: 0}
      prod:        {op: ReduceProd, want: 1}
      max:         {op: ReduceMax, want: -.inf}
      min:         {op: ReduceMin, want: .inf}
      l1:          {op: ReduceL1, want: 0}
      l2:          {op: ReduceL2, want: 0}
      sum_square:  {op: ReduceSumSquare, want: 0}
      log_sum:     {op: ReduceLogSum, want: -.inf}
      log_sum_exp: {op: ReduceLogSumExp, want: -.inf}
    matrix: {t: [f32, f64]}
    inputs: {x: {dtype: $t, shape: [2, 0, 3], data: []}}
    constants: {axes: {dtype: i64, data: [1]}}
    expect: {outputs: {y: {dtype: $t, shape: [2, 3], fill: $want}}}

  - name: identity_of_no_integers
    each:
      sum:     {op: ReduceSum, t: i32, want: 0}
      prod:    {op: ReduceProd, t: i64, want: 1}
      max_i32: {op: ReduceMax, t: i32, want: -2147483648}
      max_i64: {op: ReduceMax, t: i64, want: -9223372036854775808}
      min_i32: {op: ReduceMin, t: i32, want: 2147483647}
      min_i64: {op: ReduceMin, t: i64, want: 9223372036854775807}
    inputs: {x: {dtype: $t, shape: [0, 3], data: []}}
    constants: null
    graph: [{op: $op, in: x, out: y, attrs: {keepdims: 0}}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: an_empty_axis_is_kept
    matrix: {op: *all}
    inputs: {x: {dtype: f32, shape: [0, 3], data: []}}
    constants: {axes: {dtype: i64, data: [1]}}
    expect: {outputs: {y: {dtype: f32, shape: [0], data: []}}}

  - name: axis_out_of_range
    matrix: {op: *all, axis: [2, -3]}
    inputs: {x: {dtype: f32, shape: [2, 3], fill: 1}}
    constants: {axes: {dtype: i64, data: [$axis]}}
    control: {constants: {axes: {dtype: i64, data: [1]}}}
    expect: {error: {contains: out of range}}

  - name: illegal_dtype
    matrix: {op: *all}
    inputs: {x: {dtype: i16, shape: [2, 3]}}
    control: {inputs: {x: {dtype: f32, shape: [2, 3]}}}
    expect: {error: {stage: compile, contains: i16}}
