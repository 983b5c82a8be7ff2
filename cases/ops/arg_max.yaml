# ArgMax and ArgMin.
x-y: &y {npz: ops/arg_max.npz, key: $case}
x-both: &both
  - {op: ArgMax, in: x, out: high, attrs: {keepdims: 0, select_last_index: $last}}
  - {op: ArgMin, in: x, out: low, attrs: {keepdims: 0, select_last_index: $last}}
x-at: &at {outputs: {high: {dtype: i64, data: $high}, low: {dtype: i64, data: $low}}}
cases:
  - name: every_dtype
    doc: The extremes have neighbours that a narrower type would merge with them.
    each:
      i8:   {t: i8,   x: [126, -127, 127, -128, 126, -127]}
      i16:  {t: i16,  x: [32766, -32767, 32767, -32768, 32766, -32767]}
      i32:  {t: i32,  x: [2147483646, -2147483647, 2147483647, -2147483648, 2147483646, -2147483647]}
      i64:  {t: i64,  x: [9007199254740992, -9007199254740992, 9007199254740993, -9007199254740993, 9007199254740992, -9007199254740992]}
      u8:   {t: u8,   x: [127, 1, 255, 0, 128, 1]}
      u16:  {t: u16,  x: [32767, 1, 65535, 0, 65534, 1]}
      u32:  {t: u32,  x: [4294967294, 1, 4294967295, 0, 2147483647, 1]}
      u64:  {t: u64,  x: [18446744073709551614, 1, 18446744073709551615, 0, 9223372036854775807, 1]}
      f16:  {t: f16,  x: [1, -1, 1.001, -1.001, 1, -1]}
      bf16: {t: bf16, x: [1, -1, 1.008, -1.008, 1, -1]}
      f32:  {t: f32,  x: [1, -1, 1.0000001, -1.0000001, 1, -1]}
      f64:  {t: f64,  x: [1, -1, 1.0000000000000002, -1.0000000000000002, 1, -1]}
    matrix: {last: [0, 1]}
    inputs: {x: {dtype: $t, data: $x}}
    graph: *both
    expect: {outputs: {high: {dtype: i64, data: 2}, low: {dtype: i64, data: 3}}}

  - &values
    name: values
    each:
      first_of_ties:  {t: f32, x: [2, 5, 1, 5, 1, 2], last: null, high: 1, low: 2}
      last_of_ties:   {t: f32, x: [2, 5, 1, 5, 1, 2], last: 1, high: 3, low: 4}
      all_equal:      {t: i32, x: [4, 4, 4], last: 0, high: 0, low: 0}
      all_equal_last: {t: i32, x: [4, 4, 4], last: 1, high: 2, low: 2}
      all_negative:   {t: f32, x: [-3, -1, -7, -2], last: 0, high: 1, low: 2}
      all_positive:   {t: f32, x: [3, 1, 7, 2], last: 0, high: 2, low: 1}
      infinities:     {t: f32, x: [3.4028234e+38, -3.4028234e+38, .inf, -.inf], last: 0, high: 2, low: 3}
      only_minus_inf: {t: f32, x: [-.inf, -.inf, -.inf], last: 0, high: 0, low: 0}
      only_inf:       {t: f32, x: [.inf, .inf, .inf], last: 0, high: 0, low: 0}
      last_minus_inf: {t: f32, x: [-.inf, -.inf, -.inf], last: 1, high: 2, low: 2}
      lowest_finite:  {t: f32, x: [-.inf, -3.4028234e+38, -.inf], last: 0, high: 1, low: 0}
      only_lowest:    {t: i32, x: [-2147483648, -2147483648], last: 0, high: 0, low: 0}
      widest_gap:     {t: i64, x: [0, -9223372036854775808, 9223372036854775807], last: 0, high: 2, low: 1}
      zeros_tie:      {t: f32, x: [-0.0, 0.0, -0.0], last: 0, high: 0, low: 0}
      zeros_tie_too:  {t: f32, x: [0.0, -0.0, 0.0], last: 0, high: 0, low: 0}
      one_element:    {t: f32, x: [-3], last: 1, high: 0, low: 0}
    inputs: {x: {dtype: $t, data: $x}}
    graph: *both
    expect: *at

  - <<: *values
    tags: [subnormal]
    each:
      subnormals: {t: f32, x: [0, 1.0e-45, -1.0e-45], last: 0, high: 1, low: 2}

  - name: nan_wins
    tags: [house-rule]
    each:
      first:       {x: [.nan, .inf, -.inf], last: 0, high: 0, low: 0}
      middle:      {x: [1, .nan, 2, 0], last: 0, high: 1, low: 1}
      at_the_end:  {x: [.inf, -.inf, .nan], last: 0, high: 2, low: 2}
      two:         {x: [1, .nan, .nan, 2], last: 0, high: 1, low: 1}
      last_of_two: {x: [1, .nan, .nan, 2], last: 1, high: 2, low: 2}
    inputs: {x: {dtype: f32, data: $x}}
    graph: *both
    expect: *at

  - name: axes
    each:
      defaults:     {shape: [3, 4, 2], attrs: null}
      middle:       {shape: [2, 5, 3], attrs: {axis: 1, keepdims: 0}}
      negative:     {shape: [2, 5, 3], attrs: {axis: -2}}
      last:         {shape: [2, 3, 5], attrs: {axis: -1, keepdims: 0}}
      unit_axis:    {shape: [1, 1, 3], attrs: {axis: 1, keepdims: 0}}
      vector:       {shape: [17], attrs: null}
      rank_5:       {shape: [2, 1, 3, 4, 2], attrs: {axis: 3}}
      long_rows:    {shape: [9, 1031], attrs: {axis: 1}}
      long_columns: {shape: [131, 17], attrs: {keepdims: 0}}
      no_rows:      {shape: [0, 3], attrs: {axis: 1}}
    matrix: {op: [ArgMax, ArgMin]}
    inputs: {x: {dtype: f32, shape: $shape, random: {seed: 1, low: -1}}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - name: ties_across_vectors
    matrix: {op: [ArgMax, ArgMin], axis: [0, 1], last: [0, 1]}
    inputs: {x: {dtype: i32, shape: [19, 67], random: {seed: 2, low: -4, high: 4}}}
    graph: [{op: $op, in: x, out: y, attrs: {axis: $axis, select_last_index: $last}}]
    expect: {outputs: {y: *y}}

  - name: at_the_far_end
    doc: The index is in the tail of any vector loop, and fits neither an f16 nor 16 bits.
    each: {max: {op: ArgMax, x: 1}, min: {op: ArgMin, x: -1}}
    matrix: {t: [f16, f32, i32], before: [16, 66, 1030, 70001]}
    inputs: {zeros: {dtype: $t, shape: [$before], fill: 0}, extreme: {dtype: $t, data: [$x]}}
    graph: [{op: Concat, in: [zeros, extreme], out: x, attrs: {axis: 0}}, {op: $op, in: x, out: y}]
    expect: {outputs: {y: {dtype: i64, data: [$before]}}}

  - name: opset_11
    opset: 11
    each: {max: {op: ArgMax, want: [0, 2]}, min: {op: ArgMin, want: [1, 0]}}
    inputs: {x: {dtype: f32, data: [[5, 1, 5], [2, 2, 3]]}}
    graph: [{op: $op, in: x, out: y, attrs: {axis: -1, keepdims: 0}}]
    expect: {outputs: {y: {dtype: i64, data: $want}}}

  - name: no_such_axis
    matrix: {op: [ArgMax, ArgMin], axis: [2, -3]}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    graph: [{op: $op, in: x, out: y, attrs: {axis: $axis}}]
    control: {graph: [{op: $op, in: x, out: y, attrs: {axis: 1}}]}
    expect: {error: {stage: compile, contains: out of range}}

  - name: empty_axis_is_refused
    tags: [house-rule]
    matrix: {op: [ArgMax, ArgMin]}
    inputs: {x: {dtype: f32, shape: [0, 3]}}
    graph: [{op: $op, in: x, out: y}]
    control: {inputs: {x: {dtype: f32, shape: [1, 3]}}}
    expect: {error: {stage: compile}}
