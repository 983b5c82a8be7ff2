defaults:
  tags: [house-rule]
  tolerance: bits
  graph: [{op: Copy, in: x, out: y}]
cases:
  - name: every_dtype
    tags: [program-rule]
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1, 2, 3], [4, 5, 6]]}}
    expect: {outputs: {y: {dtype: $t, data: [[1, 2, 3], [4, 5, 6]]}}, inplace: {y: false}}

  - name: of_a_constant_is_not_folded
    tags: [program-rule]
    constants: {x: {dtype: bool, data: [true, false]}}
    expect: {outputs: {y: {dtype: bool, data: [true, false]}}, ops: {Copy: 1}}

  - name: of_two_is_refused
    inputs: {x: {dtype: f32, shape: [2]}}
    graph: [{op: Copy, in: [x, x], out: y}]
    control: {graph: [{op: Copy, in: x, out: y}]}
    expect: {error: {stage: compile, contains: at most 1}}
