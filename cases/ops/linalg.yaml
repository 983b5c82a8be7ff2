cases:
  - name: gemm_integers_never_pass_through_a_float
    inputs:
      a: {dtype: i64, data: [[9007199254740993]]}
      b: {dtype: i64, data: [[1]]}
    graph: [{op: Gemm, in: [a, b, b], out: y, attrs: {alpha: 3.0, beta: 2.0}}]
    expect: {outputs: {y: {dtype: i64, data: [[27021597764222981]]}}}

  - name: gemm_beta_zero_ignores_c
    opset: 29
    inputs:
      a: {dtype: f32, data: [[2]]}
      c: {dtype: f32, data: .nan}
    graph: [{op: Gemm, in: [a, a, c], out: y, attrs: {beta: 0.0}}]
    expect: {outputs: {y: {dtype: f32, data: [[4]]}}}

  - name: det_neither_overflows_nor_cancels
    each:
      range: {x: [[1.0e+200, 0, 0], [0, 1.0e+200, 0], [0, 0, 1.0e-300]], want: 1.0e+100}
      close_rows: {x: [[1000001, 1000000], [1000000, 999999]], want: -1}
      swapped_rows: {x: [[0, 2], [3, 0]], want: -6}
    inputs: {x: {dtype: f64, data: $x}}
    graph: [{op: Det, in: [x], out: y}]
    expect: {outputs: {y: {dtype: f64, data: $want}}}

  - name: einsum_refuses_a_bad_equation
    each:
      rank: {equation: "i", why: does not fit the rank}
      diagonal: {equation: "ii", why: square diagonal}
      unknown: {equation: "ij->k", why: no input does}
      repeated: {equation: "ij->ii", why: twice}
      stray: {equation: "i.j", why: only letters}
      count: {equation: "ij,jk", why: 2 terms for 1}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    graph: [{op: Einsum, in: [x], out: y, attrs: {equation: $equation}}]
    expect: {error: {stage: compile, contains: $why}}

  - name: group_index_out_of_range
    opset: 29
    matrix: {index: [-1, 1]}
    inputs:
      x: {dtype: f32, data: [[1]]}
      w: {dtype: f32, data: [[[1]]]}
      groups: {dtype: i64, data: [[$index]]}
    graph: [{op: GroupedMatMul, in: [x, w, groups], out: y}]
    expect: {error: {stage: run, contains: out of range for 1 groups}}
