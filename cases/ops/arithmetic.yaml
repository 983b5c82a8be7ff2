x-floats: &floats [f16, bf16, f32, f64]
x-ops: &ops [Add, Sub, Mul, Div]
x-node: &node [{op: $op, in: [a, b], out: y}]
x-pairs: &pairs {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
x-computed: &computed {outputs: {y: {dtype: $t, npz: ops/arithmetic.npz, key: $case}}}
# A quotient may be a product with a rounded reciprocal. WebNN allows 2 ULP too.
x-quotient: &quotient {ulp: 2, f16: {ulp: 1}, bf16: {ulp: 1}}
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
    control: {inputs: {b: {dtype: i32, data: [1, 1, 1, 1, 1]}}}
    expect: {error: {stage: run, contains: division by zero}}

  - name: empty
    doc: No element is divided, so the zero is harmless.
    tags: [house-rule]
    inputs: {a: {dtype: i32, shape: [2, 0], data: []}, b: {dtype: i32, data: [0]}}
    graph: [{op: Div, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: i32, shape: [2, 0], data: []}}}

  - name: bools_are_refused
    matrix: {op: [Add, Sub, Mul, Div]}
    inputs: {a: {dtype: bool, shape: [2]}}
    graph: [{op: $op, in: [a, a], out: y}]
    control: {inputs: {a: {dtype: f32, shape: [2], fill: 1}}}
    expect: {error: {stage: compile, contains: bool}}

  - &correctly_rounded
    name: correctly_rounded
    matrix: {op: *ops, t: *floats}
    exclude: [{op: Div}]
    inputs: &drawn
      a: {dtype: $t, shape: [67], random: {seed: 1, low: -100, high: 100}}
      b: {dtype: $t, shape: [67], random: {seed: 2, low: -7, high: 7}}
    graph: *node
    expect: *computed

  - <<: *correctly_rounded
    tags: [house-rule]
    matrix: {op: [Div], t: [f16, bf16, f32, f64]}
    exclude: null

  - name: nearly_rounded
    matrix: {op: [Div], t: *floats}
    tolerance: *quotient
    inputs: *drawn
    graph: *node
    expect: *computed

  - name: special
    each:
      nan:        {a: [.nan, 2, .nan, 0, 3, .nan], b: [1, 4, .nan, .nan, 2, 0]}
      infinities: {a: [.inf, .inf, -.inf, -.inf, 2, -2, .inf, 0], b: [.inf, -.inf, -.inf, 3, .inf, .inf, 0, -.inf]}
      zeros:      {a: [0.0, 0.0, -0.0, -0.0, -0.0, 0.0, 3, 3, -3, 3], b: [0.0, -0.0, 0.0, -0.0, 3, -3, 0.0, -0.0, 0.0, -3]}
    matrix: {op: *ops, t: [f16, f32, f64]}
    inputs: *pairs
    graph: *node
    expect: *computed

  - &subnormals
    name: subnormals
    doc: As operands and as results. The reciprocal of a subnormal divisor would overflow.
    tags: [subnormal]
    each:
      f16:  {t: f16, a: [6.0e-8, 1.8e-7, 7.0e-5, 1.0e-4, 1.0e-4, -3.0e-6], b: [1.2e-7, 0.5, 6.5e-5, 0.01, 100, 1024]}
      bf16: {t: bf16, a: [9.2e-41, 2.8e-40, 1.5e-38, 1.0e-30, 1.0e-30, -3.0e-39], b: [1.8e-40, 0.5, 1.3e-38, 1.0e-9, 1.0e+9, 1024]}
      f32:  {t: f32, a: [1.4e-45, 4.2e-45, 1.5e-38, 1.0e-30, 1.0e-30, -3.0e-39], b: [2.8e-45, 0.5, 1.3e-38, 1.0e-9, 1.0e+9, 1024]}
      f64:  {t: f64, a: [5.0e-324, 1.5e-323, 3.0e-308, 1.0e-300, 1.0e-300, -3.0e-309], b: [1.0e-323, 0.5, 2.5e-308, 1.0e-9, 1.0e+9, 1024]}
    matrix: {op: *ops}
    exclude: [{op: Div}]
    inputs: *pairs
    graph: *node
    expect: *computed

  - <<: *subnormals
    tolerance: *quotient
    matrix: {op: [Div]}
    exclude: null

  - &overflow
    name: overflow
    doc: A result beyond the largest float is an infinity, and one just inside it is not.
    each:
      f16:  {t: f16, a: [6.0e+4, -6.0e+4, 6.0e+4, 65504], b: [5.0e+4, 5.0e+4, -0.5, 1]}
      bf16: {t: bf16, a: [3.0e+38, -3.0e+38, 3.0e+38, 3.3895e+38], b: [2.0e+38, 2.0e+38, -0.5, 1]}
      f32:  {t: f32, a: [3.0e+38, -3.0e+38, 3.0e+38, 3.4028235e+38], b: [2.0e+38, 2.0e+38, -0.5, 1]}
      f64:  {t: f64, a: [1.5e+308, -1.5e+308, 1.5e+308, 1.7976931348623157e+308], b: [1.0e+308, 1.0e+308, -0.5, 1]}
    matrix: {op: *ops}
    exclude: [{op: Div}]
    inputs: *pairs
    graph: *node
    expect: *computed

  - <<: *overflow
    tolerance: *quotient
    matrix: {op: [Div]}
    exclude: null

  - name: halfway
    doc: Each a is where the dtype's step grows to 2, so adding 1 or 3, or multiplying by 1.5, can tie.
    each:
      f16:  {t: f16, a: [2048, 2050, 2054, -2050]}
      bf16: {t: bf16, a: [256, 258, 262, -258]}
      f32:  {t: f32, a: [16777216, 16777218, 16777222, -16777218]}
      f64:  {t: f64, a: [9007199254740992, 9007199254740994, 9007199254740998, -9007199254740994]}
    matrix: {op: [Add, Sub, Mul]}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: [[1], [3], [1.5]]}}
    graph: *node
    expect: *computed

  - name: large_integers
    doc: Every result fits, but not in a float or a signed integer of the same width.
    each:
      i8:  {t: i8, a: [126, -127, 41, -41], b: [1, 1, 3, -3]}
      i16: {t: i16, a: [32766, -32767, 10921, -181], b: [1, 1, 3, -179]}
      i32: {t: i32, a: [2147483646, -2147483647, 715827881, -46339], b: [1, 1, 3, -46337]}
      i64: {t: i64, a: [9223372036854775806, -9223372036854775807, 3074457345618258601, -3037000499, 1], b: [1, 1, 3, -3037000493, 9007199254740993]}
      u8:  {t: u8, a: [254, 128, 83], b: [1, 1, 3]}
      u16: {t: u16, a: [65534, 32768, 21845, 255], b: [1, 1, 3, 253]}
      u32: {t: u32, a: [4294967294, 2147483648, 1431655765, 65535], b: [1, 1, 3, 65533]}
      u64: {t: u64, a: [18446744073709551614, 9223372036854775808, 6148914691236517205, 4294967295], b: [1, 1, 3, 4294967293]}
    matrix: {op: *ops}
    inputs: *pairs
    graph: *node
    expect: *computed

  - name: every_width_wraps
    tags: [house-rule]
    each:
      i8:  {t: i8, v: [-128, -1, 2, 100, 127]}
      i16: {t: i16, v: [-32768, -1, 2, 30000, 32767]}
      i32: {t: i32, v: [-2147483648, -1, 2, 65537, 2147483647]}
      i64: {t: i64, v: [-9223372036854775808, -1, 2, 4294967297, 9223372036854775807]}
      u8:  {t: u8, v: [0, 1, 17, 128, 255]}
      u16: {t: u16, v: [0, 1, 257, 32768, 65535]}
      u32: {t: u32, v: [0, 1, 65537, 2147483648, 4294967295]}
      u64: {t: u64, v: [0, 1, 4294967297, 9223372036854775808, 18446744073709551615]}
    matrix: {op: [Add, Sub, Mul]}
    inputs: {a: {dtype: $t, shape: [5, 1], data: $v}, b: {dtype: $t, data: $v}}
    graph: *node
    expect: *computed

  - name: large_divisors
    doc: A quotient just short of a whole number must not round up to it.
    each:
      i8:  {t: i8, a: [126, -127, -128, -128], b: [127, -128, 127, 2]}
      i16: {t: i16, a: [32766, -32767, -32768, -32768], b: [32767, -32768, 32767, 2]}
      i32: {t: i32, a: [2147483646, -2147483647, -2147483648, -2147483648], b: [2147483647, -2147483648, 2147483647, 2]}
      i64: {t: i64, a: [9223372036854775806, -9223372036854775807, -9223372036854775808], b: [9223372036854775807, -9223372036854775808, 3]}
      u8:  {t: u8, a: [254, 255, 1, 255], b: [255, 128, 255, 2]}
      u16: {t: u16, a: [65534, 65535, 1, 65535], b: [65535, 32768, 65535, 2]}
      u32: {t: u32, a: [4294967294, 4294967295, 1, 4294967295], b: [4294967295, 2147483648, 4294967295, 2]}
      u64: {t: u64, a: [18446744073709551614, 18446744073709551615, 18446744073709551615], b: [18446744073709551615, 9223372036854775808, 2]}
    inputs: *pairs
    graph: [{op: Div, in: [a, b], out: y}]
    expect: *computed

  - &constant_scalar
    name: constant_scalar
    doc: A compiler is tempted to drop or simplify the node, which changes these results.
    each: {right: {in: [x, c]}, left: {in: [c, x]}}
    matrix: {op: *ops, c: [0, 1, -1, 3]}
    exclude: [{op: [Add, Mul], c: 0}, {op: Div, c: 3}, {each: left, c: 0}]
    constants: {c: {dtype: f32, data: $c}}
    inputs: {x: {dtype: f32, data: [-0.0, 0.0, 5, -7, 10, 0.1, .inf, .nan]}}
    graph: [{op: $op, in: $in, out: y}]
    expect: {outputs: {y: {npz: ops/arithmetic.npz, key: $case}}}

  - <<: *constant_scalar
    tags: [house-rule]
    matrix: {op: [Add, Sub, Mul, Div], c: [0]}
    exclude: [{each: right, op: [Sub, Div]}]

  - <<: *constant_scalar
    tolerance: *quotient
    matrix: {op: [Div], c: [3]}
    exclude: null

  - name: constant_divisor
    doc: A shift would round the negative quotients down.
    matrix: {t: [i32, i64], c: [2, 8, -4, 7]}
    constants: {c: {dtype: $t, data: $c}}
    inputs: {x: {dtype: $t, data: [-2147483647, -9, -8, -1, 0, 1, 15, 2147483647]}}
    graph: [{op: Div, in: [x, c], out: y}]
    expect: *computed

  - &one_value_twice
    name: one_value_twice
    each:
      add: {op: Add, want: [6, -0.0, .inf, .nan]}
      mul: {op: Mul, want: [9, 0.0, .inf, .nan]}
    inputs: {a: {dtype: f32, data: [3, -0.0, .inf, .nan]}}
    graph: [{op: $op, in: [a, a], out: y}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - <<: *one_value_twice
    tags: [house-rule]
    each:
      sub: {op: Sub, want: [0.0, 0.0, .nan, .nan]}
      div: {op: Div, want: [1, .nan, .nan, .nan]}

  - name: narrow_integers_need_opset_14
    matrix: {op: *ops}
    opset: 13
    inputs: {a: {dtype: i8, shape: [2]}, b: {dtype: i8, shape: [2], fill: 1}}
    graph: *node
    control: {opset: 14}
    expect: {error: {stage: compile, contains: i8}}
