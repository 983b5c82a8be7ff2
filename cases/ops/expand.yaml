defaults:
  tolerance: bits
  graph: [{op: Expand, in: [x, shape], out: y}]
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1], [2]]}}
    constants: {shape: {dtype: i64, data: [2, 1, 2]}}
    expect: {outputs: {y: {dtype: $t, data: [[[1, 1], [2, 2]], [[1, 1], [2, 2]]]}}}

  - name: shapes
    each:
      scalar:       {x: true, shape: [2], want: [true, true]}
      shorter:      {x: [[true], [false]], shape: [], want: [[true], [false]]}
      leading_ones: {x: [true, false], shape: [1, 1], want: [[true, false]]}
      to_nothing:   {x: [[true], [false]], shape: [0], want: [[], []]}
    inputs: {x: {dtype: bool, data: $x}}
    constants: {shape: {dtype: i64, data: $shape}}
    expect: {outputs: {y: {dtype: bool, data: $want}}}

  - name: refused
    each:
      misaligned: {shape: [3], why: not aligned}
      negative:   {shape: [-1, 2], why: negative}
    inputs: {x: {dtype: f32, shape: [2]}}
    constants: {shape: {dtype: i64, data: $shape}}
    expect: {error: {stage: compile, contains: $why}}
