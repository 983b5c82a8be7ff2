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
    expect: {error: {stage: compile, contains: $why}}
