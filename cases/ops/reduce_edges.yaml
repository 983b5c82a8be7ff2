# Reductions of special and extreme values. Each case holds one kind, so that a backend which
# fails on one is still tested on the others.
defaults:
  tags: [reduce]
  tolerance: exact
  inputs: {x: {dtype: $t, data: $x}}
  constants: {axes: {dtype: i64, data: [-1]}}
  graph: [{op: $op, in: [x, axes], out: y, attrs: {keepdims: 0}}]
  expect: {outputs: {y: {dtype: $t, data: $want}}}
x-nan: &nan
  first:  {x: [[.nan, 2, 3], [1, 1, 1]]}
  middle: {x: [[2, .nan, 3], [1, 1, 1]]}
  last:   {x: [[2, 3, .nan], [1, 1, 1]]}
  long:   {x: [[1, 2, 3, 4, 5, 6, 7, 8, 9, .nan, 1, 2, 3, 4, 5, 6, 7, 8, 9], [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]]}
cases:
  - name: nan_stays_in_its_lane
    each: *nan
    matrix: {op: [ReduceMean, ReduceProd], t: [f16, f32]}
    expect: &nan_then_one {outputs: {y: {dtype: $t, data: [.nan, 1]}}}

  - name: nan_wins
    tags: [house-rule]
    each: *nan
    matrix: {op: [ReduceMax, ReduceMin], t: [f16, bf16, f32, f64]}
    expect: *nan_then_one

  - name: nan_wins_down_columns
    tags: [house-rule]
    matrix: {op: [ReduceMax, ReduceMin], t: [f32, f64]}
    inputs: {x: {dtype: $t, data: [[.nan, 2, 2, 1], [2, .nan, 3, 1], [3, 3, .nan, 1]]}}
    constants: {axes: {dtype: i64, data: [0]}}
    expect: {outputs: {y: {dtype: $t, data: [.nan, .nan, .nan, 1]}}}

  - name: nan_spreads
    matrix:
      op: [ReduceSum, ReduceL1, ReduceL2, ReduceSumSquare, ReduceLogSum, ReduceLogSumExp]
      t: [f16, f32, f64]
    inputs: {x: {dtype: $t, data: [[.nan, 2, 3], [2, .nan, 3], [2, 3, .nan]]}}
    expect: {outputs: {y: {dtype: $t, shape: [3], fill: .nan}}}

  - name: infinities
    each:
      sum:         {op: ReduceSum, x: [[.inf, 1, 2], [1, 2, -.inf], [.inf, .inf, 1]], want: [.inf, -.inf, .inf]}
      opposed:     {op: ReduceSum, x: [[.inf, 1, -.inf]], want: [.nan]}
      prod:        {op: ReduceProd, x: [[.inf, -1, 2], [-.inf, -.inf, 1]], want: [-.inf, .inf]}
      times_zero:  {op: ReduceProd, x: [[0, 1, .inf], [.inf, 1, 0], [0, .nan, 1]], want: [.nan, .nan, .nan]}
      max:         {op: ReduceMax, x: [[1, .inf, 2], [-.inf, -3, -.inf]], want: [.inf, -3]}
      min:         {op: ReduceMin, x: [[1, -.inf, 2], [.inf, 3, .inf]], want: [-.inf, 3]}
      max_of_only: {op: ReduceMax, x: [[-.inf, -.inf, -.inf]], want: [-.inf]}
      min_of_only: {op: ReduceMin, x: [[.inf, .inf, .inf]], want: [.inf]}
      l1:          {op: ReduceL1, x: &unbounded [[-.inf, 1], [.inf, -.inf]], want: [.inf, .inf]}
      l2:          {op: ReduceL2, x: *unbounded, want: [.inf, .inf]}
      sum_square:  {op: ReduceSumSquare, x: *unbounded, want: [.inf, .inf]}
      log_sum:     {op: ReduceLogSum, x: [[.inf, 1], [-.inf, 1]], want: [.inf, .nan]}
      one_masked:  {op: ReduceLogSumExp, x: [[-.inf, 0], [0, -.inf]], want: [0, 0]}
      all_masked:  {op: ReduceLogSumExp, x: [[-.inf, -.inf]], want: [-.inf]}
      log_sum_exp: {op: ReduceLogSumExp, x: [[1, .inf], [.inf, .inf], [-.inf, .inf]], want: [.inf, .inf, .inf]}
    matrix: {t: [f16, f32, f64]}

  - name: zeros
    tolerance: bits
    each:
      prod: {op: ReduceProd, x: [[0.0, -2], [-0.0, 2], [-0.0, -2]], want: [-0.0, -0.0, 0.0]}
      max:  {op: ReduceMax, x: [[-1, -0.0], [0.0, -1]], want: [-0.0, 0.0]}
      min:  {op: ReduceMin, x: [[1, -0.0], [0.0, 1]], want: [-0.0, 0.0]}
      sum:  {op: ReduceSum, x: [[-1, 1], [0.0, -0.0]], want: [0.0, 0.0]}
      l1:   {op: ReduceL1, x: [[-0.0, -0.0]], want: [0.0]}
      l2:   {op: ReduceL2, x: [[-0.0, -0.0], [0.0, 0.0]], want: [0.0, 0.0]}
      log_sum: {op: ReduceLogSum, x: [[0.0, 0.0], [2, -2], [-3, 1]], want: [-.inf, -.inf, .nan]}
    matrix: {t: [f16, f32]}

  - name: subnormals
    doc: The bit pattern of a subnormal counts the dtype's smallest steps.
    tags: [subnormal]
    each:
      sum:  {op: ReduceSum, want: 12}
      mean: {op: ReduceMean, want: 3}
      max:  {op: ReduceMax, want: 6}
      min:  {op: ReduceMin, want: 1}
      l1:   {op: ReduceL1, want: 12}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, bits: [2, 6, 1, 3]}}
    expect: {outputs: {y: {dtype: $t, bits: $want}}}

  - name: signs
    each:
      l1:         {op: ReduceL1, x: [[-3, 4], [-5, -12]], want: [7, 17]}
      l2:         {op: ReduceL2, x: [[-3, 4], [-5, -12]], want: [5, 13]}
      l2_of_one:  {op: ReduceL2, x: [[-3], [4]], want: [3, 4]}
      l1_of_one:  {op: ReduceL1, x: [[-3], [4]], want: [3, 4]}
      one_square: {op: ReduceSumSquare, x: [[-3], [4]], want: [9, 16]}
      prod:       {op: ReduceProd, x: [[-1, -2, -3], [-1, 2, -3], [5, 0, -3]], want: [-6, 6, 0]}
      mean:       {op: ReduceMean, x: [[-1, -2, -6], [-9, 2, 1]], want: [-3, -2]}
    matrix: {t: [i32, i64, f32]}

  - &range
    name: range
    doc: A result that fits is given, and one that does not is infinite.
    tolerance: {ulp: 4, f16: {ulp: 1}}  # A few roundings, or only the last.
    each:
      sum_overflows:      {op: ReduceSum, t: f32, x: [[3.0e+38, 3.0e+38], [-3.0e+38, -3.0e+38]], want: [.inf, -.inf]}
      half_sum_overflows: {op: ReduceSum, t: f16, x: [60000, 60000], want: .inf}
      prod_overflows:     {op: ReduceProd, t: f32, x: [1.0e+30, -1.0e+30], want: -.inf}
      double_sum:         {op: ReduceSum, t: f64, x: [1.0e+300, 2.0e+300], want: 3.0e+300}
      double_max:         {op: ReduceMax, t: f64, x: [-2.0e+300, -1.0e+300], want: -1.0e+300}
      double_min:         {op: ReduceMin, t: f64, x: [2.0e+300, 1.0e+300], want: 1.0e+300}
      lowest_max:         {op: ReduceMax, t: f32, x: [-3.4e+38, -3.3e+38], want: -3.3e+38}
      highest_min:        {op: ReduceMin, t: f32, x: [3.4e+38, 3.3e+38], want: 3.3e+38}

  - <<: *range
    tags: [subnormal]
    each:
      subnormal_prod: {op: ReduceProd, t: f32, x: [1.0e-20, 1.0e-20], want: 1.0e-40}

  - <<: *range
    tags: [house-rule]
    each:
      half_sum:           {op: ReduceSum, t: f16, x: [60000, 60000, -60000, -59008], want: 992}
      half_mean:          {op: ReduceMean, t: f16, x: [60000, 60000, 60000, 60000], want: 60000}
      half_prod:          {op: ReduceProd, t: f16, x: [1024, 1024, 0.0009765625], want: 1024}

  - <<: *range
    tags: [function-body]
    each:
      half_l2:            {op: ReduceL2, t: f16, x: [3000, -4000], want: 5000}
      half_log_sum:       {op: ReduceLogSum, t: f16, x: [60000, 60000], want: 11.695247}

  - <<: *range
    tags: [function-body, subnormal]
    each:
      small_half_l2: {op: ReduceL2, t: f16, x: [0.000091552734375, 0.0001220703125], want: 0.000152587890625}

  - name: wider_range_inside
    doc: The sum overflows or vanishes in the operand's dtype, but the result does not.
    tags: [house-rule]
    tolerance: {ulp: 4}
    each:
      large_l2:   {op: ReduceL2, t: f32, x: [3.0e+30, -4.0e+30], want: 5.0e+30}
      small_l2:   {op: ReduceL2, t: f32, x: [3.0e-30, -4.0e-30], want: 5.0e-30}
      double_l2:  {op: ReduceL2, t: f64, x: [3.0e+200, -4.0e+200], want: 5.0e+200}
      large_mean: {op: ReduceMean, t: f32, x: [3.0e+38, 3.0e+38], want: 3.0e+38}

  - name: log_sum_exp_takes_off_each_lanes_largest
    doc: Two equal elements give that value plus log(2).
    tags: [function-body]
    tolerance: {ulp: 4, f16: {ulp: 1}, bf16: {ulp: 1}}
    each:
      large: {x: [[1000, 1000], [96, 96]], want: [1000.6931471805599, 96.69314718055995]}
      small: {x: [[-1000, -1000], [-112, -112]], want: [-999.3068528194401, -111.30685281944005]}
      apart: {x: [[-1000, 1000], [1000, -1000], [-1000, -2000]], want: [1000, 1000, -1000]}
    matrix: {op: [ReduceLogSumExp], t: [f16, bf16, f32, f64]}

  - name: every_digit
    doc: A detour through f32 or f64 changes each of these results.
    each:
      sum_i32:  {op: ReduceSum, t: i32, x: [[16777217, 2], [2147483646, 1], [-2147483647, -1]], want: [16777219, 2147483647, -2147483648]}
      sum_i64:  {op: ReduceSum, t: i64, x: [[9007199254740993, 2], [-9007199254740993, 9007199254740992]], want: [9007199254740995, -1]}
      sum_u32:  {op: ReduceSum, t: u32, x: [2147483649, 2147483646], want: 4294967295}
      sum_u64:  {op: ReduceSum, t: u64, x: [9223372036854775809, 2], want: 9223372036854775811}
      sum_f64:  {op: ReduceSum, t: f64, x: [1099511627776, 0.25, 1], want: 1099511627777.25}
      sum_past_32_bits: {op: ReduceSum, t: i64, x: [2147483647, 2147483647, 4294967297], want: 8589934591}
      mean_i32: {op: ReduceMean, t: i32, x: [16777217, 16777221], want: 16777219}
      mean_i64: {op: ReduceMean, t: i64, x: [9007199254740993, 9007199254740997], want: 9007199254740995}
      mean_u32: {op: ReduceMean, t: u32, x: [4000000001, 1], want: 2000000001}
      mean_u64: {op: ReduceMean, t: u64, x: [18446744073709551613, 1], want: 9223372036854775807}
      prod_i32: {op: ReduceProd, t: i32, x: [46339, -46339], want: -2147302921}
      prod_i64: {op: ReduceProd, t: i64, x: [3037000499, -3037000499], want: -9223372030926249001}
      prod_past_32_bits: {op: ReduceProd, t: i64, x: [65537, 65537, 3], want: 12885295107}
      prod_u64: {op: ReduceProd, t: u64, x: [4294967295, 4294967297], want: 18446744073709551615}
      l1_i32:   {op: ReduceL1, t: i32, x: [-16777217, 2], want: 16777219}
      l1_i64:   {op: ReduceL1, t: i64, x: [-9007199254740993, 2], want: 9007199254740995}
      l1_u32:   {op: ReduceL1, t: u32, x: [4000000001, 2], want: 4000000003}
      squares_i32: {op: ReduceSumSquare, t: i32, x: [-46339, 2], want: 2147302925}
      squares_i64: {op: ReduceSumSquare, t: i64, x: [-3037000499, 2], want: 9223372030926249005}

  - name: neighbours
    doc: Each row holds two values that only the dtype's own comparison puts in order.
    each:
      i32: {t: i32, x: [[2147483646, 2147483647], [-2147483647, -2147483648], [-2147483648, 2147483647]]}
      i64: {t: i64, x: [[9007199254740992, 9007199254740993], [-9007199254740993, -9007199254740992]]}
      i64_limits: {t: i64, x: [[9223372036854775807, -9223372036854775808], [-9223372036854775808, -9223372036854775807], [9223372036854775807, 9223372036854775806]]}
      i64_halves: {t: i64, x: [[4294967296, 1], [2147483648, 5], [-4294967296, -1]]}
      u8:  {t: u8, x: [[127, 128], [255, 0], [255, 254]]}
      u32: {t: u32, x: [[2147483647, 2147483648], [4294967295, 0], [4294967295, 4294967294]]}
      u64: {t: u64, x: [[9223372036854775807, 9223372036854775808], [18446744073709551615, 0], [18446744073709551615, 18446744073709551614]]}
      f32: {t: f32, x: [[1, 1.0000001], [-1, -1.0000001]]}
      f64: {t: f64, x: [[1, 1.0000000000000002], [-1, -1.0000000000000002]]}
    matrix: {op: [ReduceMax, ReduceMin]}
    expect: {outputs: {y: {npz: ops/reduce_edges.npz, key: $case}}}

  - name: mean_truncates
    tags: [house-rule]
    each:
      positive: {x: [[1, 2, 2], [0, 0, 2], [7, 7, 8]], want: [1, 0, 7]}
      negative: {x: [[-1, -2, -2], [0, 0, -1], [-7, -7, -8]], want: [-1, 0, -7]}
    matrix: {op: [ReduceMean], t: [i32, i64]}

  - name: integer_overflow
    tags: [house-rule]
    each:
      sum_i64:  {op: ReduceSum, t: i64, x: [9223372036854775807, 2], want: -9223372036854775807}
      sum_u32:  {op: ReduceSum, t: u32, x: [4294967295, 3], want: 2}
      sum_u64:  {op: ReduceSum, t: u64, x: [18446744073709551615, 3], want: 2}
      sum_returns: {op: ReduceSum, t: i32, x: [2147483647, 5, -10], want: 2147483642}
      prod_i32: {op: ReduceProd, t: i32, x: [65537, 65537], want: 131073}
      prod_i64: {op: ReduceProd, t: i64, x: [4294967297, 4294967297], want: 8589934593}
      squares:  {op: ReduceSumSquare, t: i32, x: [65537, 1], want: 131074}
      mean:     {op: ReduceMean, t: i32, x: [2147483647, 2147483645], want: 2147483646}
      l2:       {op: ReduceL2, t: i32, x: [300000, 400000], want: 500000}
