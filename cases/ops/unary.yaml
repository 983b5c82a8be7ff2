x-floats: &floats [f16, bf16, f32, f64]
x-computed: &computed {outputs: {y: {dtype: $t, npz: ops/unary.npz, key: $case}}}
x-given: &given {x: {dtype: $t, data: $x}}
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
    matrix: {op: [Neg, Relu, Sqrt, Exp, LeakyRelu]}
    inputs: {x: {dtype: u8, shape: [2]}}
    control: {inputs: {x: {dtype: f32, shape: [2]}}}
    expect: {error: {stage: compile, contains: u8}}

  - name: refused
    matrix: {op: [Not]}
    inputs: {x: {dtype: u8, shape: [2]}}
    control: {inputs: {x: {dtype: bool, shape: [2]}}}
    expect: {error: {stage: compile, contains: u8}}

  - name: integer_extremes
    each:
      i8:  {t: i8, x: [-127, -1, 0, 1, 127]}
      i16: {t: i16, x: [-32767, -1, 0, 256, 32767]}
      i32: {t: i32, x: [-2147483647, -1, 0, 16777217, 2147483647]}
      i64: {t: i64, x: [-9223372036854775807, -4294967296, -1, 0, 2147483648, 4294967296, 9007199254740993]}
    matrix: {op: [Neg, Abs, Sign, Relu]}
    inputs: *given
    expect: *computed

  - name: sign_of_extremes
    each:
      i8:  {t: i8, x: [-128], want: [-1]}
      i32: {t: i32, x: [-2147483648], want: [-1]}
      i64: {t: i64, x: [-9223372036854775808], want: [-1]}
      u8:  {t: u8, x: [0, 2, 255], want: [0, 1, 1]}
      u16: {t: u16, x: [0, 2, 65535], want: [0, 1, 1]}
      u32: {t: u32, x: [0, 2, 4294967295], want: [0, 1, 1]}
      u64: {t: u64, x: [0, 4294967296, 18446744073709551615], want: [0, 1, 1]}
    matrix: {op: [Sign]}
    inputs: *given
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: lowest_narrow_integer_wraps
    tags: [house-rule]
    each: {i8: {t: i8, x: [-128]}, i16: {t: i16, x: [-32768]}, i32: {t: i32, x: [-2147483648]}}
    matrix: {op: [Neg, Abs]}
    inputs: *given
    expect: {outputs: {y: {dtype: $t, data: $x}}}

  - name: float_extremes
    doc: From the smallest subnormal to the largest float.
    tags: [subnormal]
    each:
      f16:  {t: f16, x: [6.0e-8, -6.0e-8, 3.0e-5, -0.3, 65504, -65504]}
      bf16: {t: bf16, x: [9.2e-41, -9.2e-41, 5.0e-39, -0.3, 3.3895e+38, -3.3895e+38]}
      f32:  {t: f32, x: [1.4e-45, -1.4e-45, 5.0e-39, -0.3, 3.4028235e+38, -3.4028235e+38]}
      f64:  {t: f64, x: [5.0e-324, -5.0e-324, 1.0e-308, -0.3, 1.7976931348623157e+308, -1.7976931348623157e+308]}
    matrix: {op: [Neg, Abs, Sign, Relu, Floor, Ceil]}
    tolerance: exact
    inputs: *given
    expect: *computed

  - name: zeros
    matrix: {op: [Neg, Abs, Floor, Ceil, Round, Sqrt, Reciprocal], t: [f16, f32, f64]}
    inputs: {x: {dtype: $t, data: [0.0, -0.0]}}
    expect: *computed

  - name: infinities
    matrix: {op: [Sign, Relu, Floor, Ceil, Round], t: [f16, f32, f64]}
    tolerance: exact
    inputs: {x: {dtype: $t, data: [.inf, -.inf, 0.0, -0.0]}}
    expect: *computed

  - name: nan
    matrix: {op: [Floor, Ceil, Round], t: [f16, f32, f64]}
    inputs: &holed {x: {dtype: $t, data: [.nan, 1, 2, 3, .nan, 5, 6, 7, .nan]}}
    expect: *computed

  - name: nan_stays
    tags: [house-rule]
    matrix: {op: [Sign, Relu], t: [f16, f32, f64]}
    inputs: *holed
    expect: *computed

  - name: to_whole_numbers
    each:
      floor: {op: Floor, want: [-4, -3, -2, -2, -1, -1, 0, 0, 1, 2, 2, 3]}
      ceil:  {op: Ceil, want: [-3, -2, -2, -1, 0, 0, 1, 1, 2, 2, 3, 4]}
      round: {op: Round, want: [-4, -2, -2, -2, -1, 0, 0, 0, 2, 2, 2, 4]}
    matrix: {t: *floats, opset: [21, 22]}
    exclude: [{t: bf16, opset: 21}, {t: [f16, f32, f64], opset: 22}]
    opset: $opset
    tolerance: exact
    inputs: {x: {dtype: $t, data: [-3.5, -2.5, -2, -1.5, -0.75, -0.5, 0.25, 0.5, 1.5, 2, 2.5, 3.5]}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: rounds_up_to_negative_zero
    tags: [house-rule]
    matrix: {op: [Ceil, Round], t: [f16, f32, f64]}
    inputs: {x: {dtype: $t, data: [-0.25, -0.5]}}
    expect: {outputs: {y: {dtype: $t, data: [-0.0, -0.0]}}}

  - name: nearly_whole
    doc: Adding a half, or passing through an integer or a narrower float, goes wrong on these.
    each:
      f16: {t: f16, x: [0.4998, 0.5005, 0.9995, 1023.5, 1025, -1025, 65504]}
      f32: {t: f32, x: [0.49999997, 0.50000006, 0.99999994, 4194304.5, 8388607.5, 8388609, -8388609, 3.0e+9, -1.0e+20]}
      f64: {t: f64, x: [0.49999999999999994, 0.5000000000000001, 0.9999999999999999, 4294967296.5, 4503599627370497, -4503599627370497, 1.0e+300]}
    matrix: {op: [Floor, Ceil, Round]}
    inputs: *given
    expect: *computed

  - name: shapes
    each: {rank_0: {shape: []}, empty: {shape: [2, 0]}, rank_5: {shape: [1, 3, 1, 5, 9]}}
    matrix: {op: [Neg, Abs, Sign, Relu, Floor, Ceil, Round], t: [f32]}
    tolerance: exact
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 1, low: -9, high: 9}}}
    expect: *computed

  - name: long
    matrix: {op: [Neg, Relu], t: [f32]}
    tolerance: exact
    inputs: {x: {dtype: $t, shape: [4099], random: {seed: 1, low: -9, high: 9}}}
    expect: *computed

  - name: illegal_dtypes
    each:
      abs:   {op: Abs, t: bool}
      sign:  {op: Sign, t: bool}
      floor: {op: Floor, t: i32}
      ceil:  {op: Ceil, t: i32}
      round: {op: Round, t: i32}
    inputs: {x: {dtype: $t, shape: [2]}}
    control: {inputs: {x: {dtype: f32, shape: [2]}}}
    expect: {error: {stage: compile, contains: $t}}
