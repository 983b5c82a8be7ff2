defaults:
  tolerance: bits
  graph: [{op: $op, in: x, out: y}]
cases:
  - name: signed
    each:
      neg:  {op: Neg,  want: [3, -5]}
      abs:  {op: Abs,  want: [3, 5]}
      relu: {op: Relu, want: [0, 5]}
    matrix: {t: [i8, i16, i32, i64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [-3, 5]}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: abs_of_unsigned
    doc: The top bit is not a sign.
    each:
      u8:  {t: u8,  x: 255}
      u16: {t: u16, x: 65535}
      u32: {t: u32, x: 4294967295}
      u64: {t: u64, x: 18446744073709551615}
    inputs: {x: {dtype: $t, data: $x}}
    graph: [{op: Abs, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, data: $x}}}

  - name: lowest_integer_wraps
    tags: [house-rule]
    matrix: {op: [Neg, Abs]}
    inputs: {x: {dtype: i64, data: [-9223372036854775808]}}
    expect: {outputs: {y: {dtype: i64, data: [-9223372036854775808]}}}

  - name: special_values
    each:
      neg:  {op: Neg,  want: [.inf, 0.0, -0.0, -.inf, .nan]}
      abs:  {op: Abs,  want: [.inf, 0.0, 0.0, .inf, .nan]}
      sqrt: {op: Sqrt, want: [.nan, -0.0, 0.0, .inf, .nan]}
      exp:  {op: Exp,  want: [0.0, 1, 1, .inf, .nan]}
      leaky_relu: {op: LeakyRelu, want: [-.inf, -0.0, 0.0, .inf, .nan]}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [-.inf, -0.0, 0.0, .inf, .nan]}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: relu_is_max_with_zero
    tags: [house-rule]
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [-.inf, -0.0, .inf, .nan]}}
    graph: [{op: Relu, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, data: [0.0, 0.0, .inf, .nan]}}}

  - name: elementary
    doc: The values are mpmath's, and are rounded to the dtype as they are read.
    each:
      sqrt: {op: Sqrt, x: [0.25, 2, 10], want: [0.5, 1.4142135623730951, 3.1622776601683795]}
      exp:  {op: Exp,  x: [-4, 1, 10], want: [0.01831563888873418, 2.718281828459045, 22026.465794806718]}
    matrix: {t: [f16, bf16, f32, f64]}
    tolerance: null
    inputs: {x: {dtype: $t, data: $x}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: leaky_relu_slope
    each:
      default:  {attrs: {}, want: [-0.04, 3]}
      steep:    {attrs: {alpha: 2}, want: [-8, 3]}
      negative: {attrs: {alpha: -0.5}, want: [2, 3]}
    inputs: {x: {dtype: f32, data: [-4, 3]}}
    graph: [{op: LeakyRelu, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: refused
    matrix: {op: [Neg, Relu, Sqrt, Exp, LeakyRelu, Not]}
    inputs: {x: {dtype: u8, shape: [2]}}
    expect: {error: {stage: compile, contains: u8}}
