defaults:
  tags: [house-rule]
  tolerance: exact
cases:
  - name: sum_to
    each:
      column:  {shape: [2, 1], want: [[6], [15]]}
      row:     {shape: [3],    want: [5, 7, 9]}
      scalar:  {shape: [],     want: 21}
      nothing: {shape: [2, 3], want: [[1, 2, 3], [4, 5, 6]]}
    inputs: {x: {dtype: f32, data: [[1, 2, 3], [4, 5, 6]]}}
    graph: [{op: SumTo, in: x, out: y, attrs: {shape: $shape}}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: every_dtype
    doc: The leading axis goes, and the stretched one stays with extent 1.
    matrix: {t: [i32, i64, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}}
    graph: [{op: SumTo, in: x, out: y, attrs: {shape: [2, 1]}}]
    expect: {outputs: {y: {dtype: $t, data: [[14], [22]]}}}

  - name: refused
    each:
      misaligned: {shape: [2], why: not aligned}
      higher_rank: {shape: [1, 2, 3], why: not aligned}
      negative: {shape: [-1], why: negative}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    graph: [{op: SumTo, in: x, out: y, attrs: {shape: $shape}}]
    expect: {error: {stage: compile, contains: $why}}
