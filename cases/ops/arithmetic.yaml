defaults:
  tags: [arithmetic]
  tolerance: bits
cases:
  - name: every_dtype
    doc: A column against a row, so that both operands stretch.
    each:
      add: {op: Add, want: [[13, 14, 16], [9, 10, 12]]}
      sub: {op: Sub, want: [[11, 10, 8], [7, 6, 4]]}
      mul: {op: Mul, want: [[12, 24, 48], [8, 16, 32]]}
      div: {op: Div, want: [[12, 6, 3], [8, 4, 2]]}
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs:
      a: {dtype: $t, data: [[12], [8]]}
      b: {dtype: $t, data: [1, 2, 4]}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: zeros_and_infinities
    each:
      add: {op: Add, want: [0.0, -0.0, .nan, 1, .nan]}
      sub: {op: Sub, want: [0.0, 0.0, .inf, 1, .nan]}
      mul: {op: Mul, want: [-0.0, 0.0, -.inf, -0.0, .nan]}
      div: {op: Div, want: [.nan, .nan, .nan, -.inf, .nan]}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs:
      a: {dtype: $t, data: [0.0, -0.0, .inf, 1, .nan]}
      b: {dtype: $t, data: [-0.0, -0.0, -.inf, -0.0, 1]}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: ties_round_to_even
    doc: From 2048 up, f16 holds only even numbers; 65520 is halfway to the next power of two.
    inputs:
      a: {dtype: f16, data: [2048, 2050, 65504]}
      b: {dtype: f16, data: [1, 1, 16]}
    graph: [{op: Add, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: f16, data: [2048, 2052, .inf]}}}

  - name: integers_wrap
    tags: [house-rule]
    each:
      add: {op: Add, t: i8, a: 127, b: 1, want: -128}
      sub: {op: Sub, t: u64, a: 0, b: 1, want: 18446744073709551615}
      mul: {op: Mul, t: u64, a: 18446744073709551615, b: 18446744073709551615, want: 1}
      div: {op: Div, t: i64, a: -9223372036854775808, b: -1, want: -9223372036854775808}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: integers_beyond_53_bits
    inputs: {a: {dtype: i64, data: [9007199254740993]}, b: {dtype: i64, data: 2}}
    graph: [{op: Add, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: i64, data: [9007199254740995]}}}

  - name: division_truncates
    matrix: {t: [i8, i16, i32, i64]}
    inputs: {a: {dtype: $t, data: [7, -7, 7, -7]}, b: {dtype: $t, data: [2, 2, -2, -2]}}
    graph: [{op: Div, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [3, -3, -3, 3]}}}

  - name: integer_division_by_zero
    tags: [house-rule]
    inputs: {a: {dtype: i32, data: [1, 2, 3, 4, 5]}, b: {dtype: i32, data: [1, 1, 1, 1, 0]}}
    graph: [{op: Div, in: [a, b], out: y}]
    expect: {error: {stage: run, contains: division by zero}}

  - name: empty
    doc: No element is divided, so the zero is harmless.
    inputs: {a: {dtype: i32, shape: [2, 0], data: []}, b: {dtype: i32, data: [0]}}
    graph: [{op: Div, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: i32, shape: [2, 0], data: []}}}

  - name: bools_are_refused
    matrix: {op: [Add, Sub, Mul, Div]}
    inputs: {a: {dtype: bool, shape: [2]}}
    graph: [{op: $op, in: [a, a], out: y}]
    expect: {error: {stage: compile, contains: bool}}
