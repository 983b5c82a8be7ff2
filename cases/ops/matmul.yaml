defaults:
  tolerance: exact
  graph: [{op: MatMul, in: [a, b], out: y}]
cases:
  - name: every_dtype
    matrix: {t: [i32, i64, u32, u64, f16, bf16, f32, f64]}
    inputs:
      a: {dtype: $t, data: [[1, 2, 3], [4, 5, 6]]}
      b: {dtype: $t, data: [[1, 0], [2, 1], [0, 3]]}
    expect: {outputs: {y: {dtype: $t, data: [[5, 11], [14, 23]]}}}

  - name: ranks
    each:
      two_vectors:   {a: [1, 2, 3, 4, 5], b: [5, 4, 3, 2, 1], want: 35}
      vector_left:   {a: [1, 2], b: [[1, 2, 3], [4, 5, 6]], want: [9, 12, 15]}
      vector_right:  {a: [[[1, 2]], [[3, 4]]], b: [1, 10], want: [[21], [43]]}
      vector_batch:  {a: [1, 10], b: [[[1], [2]], [[3], [4]]], want: [[21], [43]]}
      both_batches_stretch: {a: [[[[1, 2]]], [[[3, 4]]]], b: [[[1], [0]], [[0], [1]]], want: [[[[1]], [[2]]], [[[3]], [[4]]]]}
    inputs: {a: {dtype: f32, data: $a}, b: {dtype: f32, data: $b}}
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: empty
    each:
      depth: {a: [2, 0], b: [0, 3], y: [2, 3]}
      rows:  {a: [0, 2], b: [2, 3], y: [0, 3]}
    inputs: {a: {dtype: f32, shape: $a, fill: 1}, b: {dtype: f32, shape: $b, fill: 1}}
    expect: {outputs: {y: {dtype: f32, shape: $y, fill: 0}}}

  - name: accumulation
    tags: [house-rule]
    each:
      halves_in_a_wider_type: {t: f16, a: [60000, 60000, -60000], b: [2, 2, 3], want: 60000}
      integers_wrap:  {t: i32, a: [65536, 3], b: [65536, 1], want: 3}
      beyond_53_bits: {t: i64, a: [9007199254740992, 1], b: [1, 1], want: 9007199254740993}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: refused
    each:
      depth:  {a: [2, 3], b: [2, 3], why: inner extents}
      scalar: {a: [], b: [1], why: rank 0}
      batch:  {a: [2, 1, 1], b: [3, 1, 1], why: not aligned}
    inputs: {a: {dtype: f32, shape: $a}, b: {dtype: f32, shape: $b}}
    expect: {error: {stage: compile, contains: $why}}
