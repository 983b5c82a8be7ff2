defaults:
  tolerance: bits
cases:
  - name: every_dtype
    each:
      max: {op: Max, want: [[4, 5, 9], [7, 7, 9]]}
      min: {op: Min, want: [[1, 2, 2], [1, 4, 4]]}
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs:
      a: {dtype: $t, data: [1, 5, 9]}
      b: {dtype: $t, data: [[2], [7]]}
      c: {dtype: $t, data: 4}
    graph: [{op: $op, in: [a, b, c], out: y}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: one_operand
    matrix: {op: [Max, Min]}
    inputs: {a: {dtype: f32, data: [-.inf, -0.0, 2]}}
    graph: [{op: $op, in: a, out: y}]
    expect: {outputs: {y: {dtype: f32, data: [-.inf, -0.0, 2]}}}

  - name: nan_and_zeros_in_either_order
    tags: [house-rule]
    each:
      max: {op: Max, want: [.nan, .nan, 0.0, 0.0]}
      min: {op: Min, want: [.nan, .nan, -0.0, -0.0]}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs:
      a: {dtype: $t, data: [.nan, 1, 0.0, -0.0]}
      b: {dtype: $t, data: [1, .nan, -0.0, 0.0]}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: third_operand_does_not_broadcast
    matrix: {op: [Max, Min]}
    inputs: {a: {dtype: f32, shape: [2]}, b: {dtype: f32, shape: [3]}}
    graph: [{op: $op, in: [a, a, b], out: y}]
    expect: {error: {stage: compile, contains: not aligned}}
