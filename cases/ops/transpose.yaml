defaults:
  tolerance: bits
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1, 2, 3], [4, 5, 6]]}}
    graph: [{op: Transpose, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[1, 4], [2, 5], [3, 6]]}}}

  - name: default_reverses
    each:
      bool:   {x: {dtype: bool, data: [[true, true], [false, false]]}, want: {dtype: bool, data: [[true, false], [true, false]]}}
      scalar: {x: {dtype: f32, data: 3}, want: {dtype: f32, data: 3}}
      empty:  {x: {dtype: f32, shape: [2, 0, 3], data: []}, want: {dtype: f32, shape: [3, 0, 2], data: []}}
    inputs: {x: $x}
    graph: [{op: Transpose, in: x, out: y}]
    expect: {outputs: {y: $want}}

  - name: perm
    doc: The first two are each other's inverse.
    each:
      last_first: {perm: [2, 0, 1], want: [[[1, 3], [5, 7]], [[2, 4], [6, 8]]]}
      first_last: {perm: [1, 2, 0], want: [[[1, 5], [2, 6]], [[3, 7], [4, 8]]]}
      rows_stay:  {perm: [1, 0, 2], want: [[[1, 2], [5, 6]], [[3, 4], [7, 8]]]}
    inputs: {x: {dtype: f32, data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}}
    graph: [{op: Transpose, in: x, out: y, attrs: {perm: $perm}}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: refused
    each: {repeated: {perm: [0, 0]}, short: {perm: [0]}, out_of_range: {perm: [0, 2]}}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    graph: [{op: Transpose, in: x, out: y, attrs: {perm: $perm}}]
    expect: {error: {stage: compile, contains: not a permutation}}
