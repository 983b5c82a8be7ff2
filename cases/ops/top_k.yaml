x-stored: &stored
  outputs:
    values: {npz: ops/top_k.npz, key: $case}
    indices: {npz: ops/top_k.npz, key: "${case}::indices"}
defaults:
  tolerance: bits
  constants: {k: {dtype: i64, data: [2]}}
  graph: [{op: TopK, in: [x, k], out: [values, indices]}]
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[3, 9, 1, 7], [5, 5, 8, 5]]}}
    expect:
      outputs:
        values: {dtype: $t, data: [[9, 7], [8, 5]]}
        indices: {dtype: i64, data: [[1, 3], [2, 0]]}

  - name: smallest_of_each_column
    opset: 24
    inputs: {x: {dtype: bf16, data: [[3, 2], [1, 2], [2, 2]]}}
    graph: [{op: TopK, in: [x, k], out: [values, indices], attrs: {axis: 0, largest: 0}}]
    expect:
      outputs:
        values: {dtype: bf16, data: [[1, 2], [2, 2]]}
        indices: {dtype: i64, data: [[1, 0], [2, 1]]}

  - name: nan_ranks_highest_and_zeros_tie
    tags: [house-rule]
    each:
      largest:  {largest: 1, values: [.nan, .inf, -0.0, 0.0], indices: [2, 0, 1, 3]}
      smallest: {largest: 0, values: [-0.0, 0.0, .inf, .nan], indices: [1, 3, 0, 2]}
    inputs: {x: {dtype: f32, data: [.inf, -0.0, .nan, 0.0]}}
    constants: {k: {dtype: i64, data: [4]}}
    graph: [{op: TopK, in: [x, k], out: [values, indices], attrs: {largest: $largest}}]
    expect: {outputs: {values: {dtype: f32, data: $values}, indices: {dtype: i64, data: $indices}}}

  - name: none
    doc: The spec asks for a positive K; we also take 0.
    tags: [house-rule]
    inputs: {x: {dtype: f32, data: [[1, 2], [3, 4]]}}
    constants: {k: {dtype: i64, data: [0]}}
    expect: {outputs: {values: {dtype: f32, data: [[], []]}, indices: {dtype: i64, data: [[], []]}}}

  - name: refused
    each:
      too_many: {k: [4], why: K is 4}
      negative: {k: [-1], why: K is -1}
      two_ks:   {k: [1, 1], why: one element}
    inputs: {x: {dtype: f32, shape: [3]}}
    constants: {k: {dtype: i64, data: $k}}
    control: {constants: {k: {dtype: i64, data: [1]}}}
    expect: {error: {stage: compile, contains: $why}}

  - &extremes
    name: extremes
    doc: a < b < c < d. Negating to reverse the order, or comparing in a narrower type, goes wrong.
    each:
      i8:         {t: i8,  a: -128, b: -127, c: 0, d: 127}
      i16:        {t: i16, a: -32768, b: -32767, c: 32766, d: 32767}
      i32:        {t: i32, a: -2147483648, b: -2147483647, c: 2147483646, d: 2147483647}
      i64:        {t: i64, a: -9223372036854775808, b: -9223372036854775807, c: 9007199254740992, d: 9007199254740993}
      u8:         {t: u8,  a: 0, b: 127, c: 128, d: 255}
      u16:        {t: u16, a: 0, b: 32767, c: 32768, d: 65535}
      u32:        {t: u32, a: 0, b: 1, c: 4294967294, d: 4294967295}
      u64:        {t: u64, a: 0, b: 1, c: 18446744073709551614, d: 18446744073709551615}
      f16:        {t: f16, a: -65504, b: -1, c: 1, d: 1.001}
      f64:        {t: f64, a: -1.0e+301, b: -1.0e+300, c: 1, d: 1.0000000000000002}
      negatives:  {t: f32, a: -9, b: -3, c: -1.0000001, d: -1}
      infinities: {t: f32, a: -.inf, b: -3.4028234e+38, c: 3.4028234e+38, d: .inf}
    inputs: {x: {dtype: $t, data: [$b, $c, $a, $d]}}
    constants: {k: {dtype: i64, data: [3]}}
    graph:
      - {op: TopK, in: [x, k], out: [values, indices]}
      - {op: TopK, in: [x, k], out: [least, least_at], attrs: {largest: 0}}
    expect:
      outputs:
        values: {dtype: $t, data: [$d, $c, $b]}
        indices: {dtype: i64, data: [3, 1, 0]}
        least: {dtype: $t, data: [$a, $b, $c]}
        least_at: {dtype: i64, data: [2, 0, 1]}

  - <<: *extremes
    tags: [subnormal]
    each:
      subnormals: {t: f32, a: -1.0e-45, b: 0, c: 1.0e-45, d: 3.0e-45}

  - name: masked_elements_are_each_taken_once
    each:
      largest:  {largest: 1, x: [-.inf, 2, -.inf, -.inf], values: [2, -.inf, -.inf]}
      smallest: {largest: 0, x: [.inf, 2, .inf, .inf], values: [2, .inf, .inf]}
    inputs: {x: {dtype: f32, data: $x}}
    constants: {k: {dtype: i64, data: [3]}}
    graph: [{op: TopK, in: [x, k], out: [values, indices], attrs: {largest: $largest}}]
    expect: {outputs: {values: {dtype: f32, data: $values}, indices: {dtype: i64, data: [1, 0, 2]}}}

  - name: axes
    each:
      default:  {shape: [2, 4, 5], axis: null, k: 3}
      first:    {shape: [5, 2, 3], axis: 0, k: 2}
      middle:   {shape: [2, 5, 3], axis: -2, k: 4}
      one:      {shape: [3, 17], axis: 1, k: 1}
      all:      {shape: [2, 33], axis: 1, k: 33}
      rank_5:   {shape: [2, 1, 4, 3, 2], axis: 2, k: 2}
      few:      {shape: [2, 1031], axis: 1, k: 5}
      many:     {shape: [1031], axis: 0, k: 131}
      very_long: {shape: [70001], axis: 0, k: 33}
      no_rows:  {shape: [0, 4], axis: 1, k: 2}
    matrix: {largest: [0, 1]}
    inputs: {x: {dtype: f32, shape: $shape, random: {seed: 1, low: -1}}, k: {dtype: i64, data: [$k]}}
    constants: null
    graph: &along [{op: TopK, in: [x, k], out: [values, indices], attrs: {axis: $axis, largest: $largest}}]
    expect: *stored

  - name: ties
    doc: The lower index comes first, also in lanes too long for an insertion sort.
    each:
      one:     {shape: [3, 33], axis: 1, k: 1}
      few:     {shape: [2, 131], axis: 1, k: 5}
      most:    {shape: [67], axis: 0, k: 50}
      all:     {shape: [67], axis: 0, k: 67}
      columns: {shape: [33, 2], axis: 0, k: 17}
    matrix: {largest: [0, 1]}
    inputs: {x: {dtype: i32, shape: $shape, random: {seed: 2, low: -2, high: 3}}}
    constants: {k: {dtype: i64, data: [$k]}}
    graph: *along
    expect: *stored

  - name: float_ties
    matrix: {largest: [0, 1], axis: [0]}
    inputs: {x: {dtype: f32, shape: [67], fill: 1.5}}
    constants: {k: {dtype: i64, data: [20]}}
    graph: *along
    expect: *stored

  - name: sorted_even_if_not_asked
    tags: [house-rule]
    inputs: {x: {dtype: f32, data: [3, 1, 4]}}
    graph: [{op: TopK, in: [x, k], out: [values, indices], attrs: {sorted: 0}}]
    expect: {outputs: {values: {dtype: f32, data: [4, 3]}, indices: {dtype: i64, data: [2, 0]}}}
