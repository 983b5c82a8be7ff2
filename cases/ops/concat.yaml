defaults:
  tolerance: bits
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {a: {dtype: $t, data: [[1], [2]]}, b: {dtype: $t, data: [[3, 4], [5, 6]]}}
    graph: [{op: Concat, in: [a, b, a], out: y, attrs: {axis: -1}}]
    expect: {outputs: {y: {dtype: $t, data: [[1, 3, 4, 1], [2, 5, 6, 2]]}}}

  - name: empty_operands
    inputs: {a: {dtype: bool, shape: [0, 2], data: []}, b: {dtype: bool, data: [[true, false]]}}
    graph:
      - {op: Concat, in: [a, b, a, b], out: some, attrs: {axis: 0}}
      - {op: Concat, in: [a, a], out: none, attrs: {axis: 1}}
      - {op: Concat, in: b, out: alone, attrs: {axis: 0}}
    expect:
      outputs:
        some: {dtype: bool, data: [[true, false], [true, false]]}
        none: {dtype: bool, shape: [0, 4], data: []}
        alone: {dtype: bool, data: [[true, false]]}

  - name: refused
    each:
      other_extent: {b: [2, 4], axis: 0, why: must agree}
      other_rank:   {b: [2], axis: 1, why: must agree}
      no_such_axis: {b: [2, 3], axis: 2, why: out of range}
    inputs: {a: {dtype: f32, shape: [2, 3]}, b: {dtype: f32, shape: $b}}
    graph: [{op: Concat, in: [a, b], out: y, attrs: {axis: $axis}}]
    expect: {error: {stage: compile, contains: $why}}
