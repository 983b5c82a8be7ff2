x-floats: &floats [f16, bf16, f32, f64]
x-near: &near {ulp: 4, f16: {ulp: 1}, bf16: {ulp: 1}} # Pow need not be correctly rounded.
x-by-logarithm: &by_logarithm {ulp: 4, f32: {ulp: 32}, f16: {ulp: 1}, bf16: {ulp: 1}}
x-pairs: &pairs {x: {dtype: $t, data: $x}, e: {dtype: $t, data: $e}}
x-computed: &computed {outputs: {y: {dtype: $t, npz: ops/pow.npz, key: $case}}}
defaults:
  tags: [arithmetic]
  tolerance: bits
  graph: [{op: Pow, in: [x, e], out: y}]
cases:
  - name: every_base_dtype
    matrix: {t: [i32, i64, f16, bf16, f32, f64], exponent: [i32, f32]}
    tolerance: *near
    inputs: {x: {dtype: $t, data: [3, -2, 0, 5]}, e: {dtype: $exponent, data: [4, 3, 0, 1]}}
    expect: {outputs: {y: {dtype: $t, data: [81, -8, 1, 5]}}}

  - name: every_exponent_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    tolerance: *near
    inputs: {x: {dtype: f32, data: [1.5, -2]}, e: {dtype: $t, data: 3}}
    expect: {outputs: {y: {dtype: f32, data: [3.375, -8]}}}

  - name: representable_results_are_exact
    tags: [house-rule]
    matrix: {t: *floats, exponent: [i32, f32]}
    inputs: {x: {dtype: $t, data: [3, -2, 1.5, 5]}, e: {dtype: $exponent, data: [4, 3, 3, 1]}}
    expect: {outputs: {y: {dtype: $t, data: [81, -8, 3.375, 5]}}}

  - name: special_values
    tags: [house-rule]
    matrix: {t: [f16, bf16, f32, f64]}
    inputs:
      x: {dtype: $t, data: [.nan, 1, -4, -0.0, -0.0, -.inf, 0.5]}
      e: {dtype: $t, data: [0, .nan, 0.5, -1, 3, 0.5, .inf]}
    expect: {outputs: {y: {dtype: $t, data: [1, 1, .nan, -.inf, -0.0, .inf, 0]}}}

  - name: odd_exponent_beyond_53_bits
    tags: [house-rule]
    inputs: {x: {dtype: f64, data: -1}, e: {dtype: i64, data: 9007199254740993}}
    expect: {outputs: {y: {dtype: f64, data: -1}}}

  - &integers
    name: integers
    tags: [house-rule]
    each:
      whole_float:    {x: [3], t: f32, e: [39], want: [4052555153018976267]}
      wraps:          {x: [2, 2], t: i64, e: [63, 64], want: [-9223372036854775808, 0]}
      huge_exponent:  {x: [-1, 2], t: u64, e: [18446744073709551615], want: [-1, 0]}
      negative:       {x: [1, -1, -1, 2, -2], t: i64, e: [-3, -3, -2, -1, -1], want: [1, -1, 1, 0, 0]}
      fraction:       {x: [10, -10], t: f32, e: [0.5], want: [3, 0]}
    inputs: {x: {dtype: i64, data: $x}, e: {dtype: $t, data: $e}}
    expect: {outputs: {y: {dtype: i64, data: $want}}}

  - <<: *integers
    tags: []
    each:
      beyond_53_bits: {x: [3], t: i64, e: [39], want: [4052555153018976267]}

  - name: integer_zero_to_a_negative_power
    tags: [house-rule]
    matrix: {t: [i32, f32]}
    inputs: {x: {dtype: i32, data: [1, 0]}, e: {dtype: $t, data: -1}}
    control: {inputs: {x: {dtype: i32, data: [1, 1]}}}
    expect: {error: {stage: run, contains: negative power}}

  - name: unsigned_base_is_refused
    inputs: {x: {dtype: u32, shape: [2]}, e: {dtype: i32, shape: [2]}}
    control: {inputs: {x: {dtype: i32, shape: [2]}}}
    expect: {error: {stage: compile, contains: u32}}

  - name: sweep
    doc: exp(e * log(x)) loses about an ULP for each unit of e * log(x). WebNN allows 32 in f32.
    matrix: {t: *floats}
    tolerance: *by_logarithm
    inputs:
      x: {dtype: $t, shape: [67], random: {seed: 1, low: 0.1, high: 9}}
      e: {dtype: $t, shape: [67], random: {seed: 2, low: -4, high: 4}}
    expect: *computed

  - &edges
    name: edges
    each:
      negative_base:      {x: [-2, -2, -2, -0.5, -1, -1], e: [3, 4, -3, -2, 1001, 1000]}
      negative_base_root: {x: [-8, -1, -0.5], e: [0.5, 1.5, -0.25]}
      zero_exponent:      {x: [0, -0.0, -3, .inf, -.inf], e: [0, 0, -0.0, 0, 0]}
      zero_base:          {x: [0, 0, 0, -0.0, -0.0], e: [2, 0.5, -1, -2, -3]}
      infinite_base:      {x: [.inf, .inf, -.inf, -.inf, -.inf], e: [0.5, -1, 3, 2, -3]}
      nan:                {x: [.nan, 2, 2, 0], e: [2, 2, .nan, .nan]}
      overflow:           {x: [10, -10, 10, 0.1], e: [400, 401, -400, -400]}
    matrix: {t: [f16, f32, f64]}
    tolerance: *near
    inputs: *pairs
    expect: *computed

  - <<: *edges
    tags: [house-rule]
    each:
      infinite_exponent:  {x: [2, 2, 0.5, -0.5, -2, 1, -1], e: [.inf, -.inf, .inf, -.inf, .inf, .inf, -.inf]}
      nan_is_ignored:     {x: [.nan, 1], e: [0, .nan]}

  - &range_ends
    name: range_ends
    doc: exp(e * log(x)) magnifies the logarithm's error here, and 1 / x^-e overflows.
    each:
      large_f32:     {t: f32, x: [2, 10, 1.0001, 1.0e+30], e: [127, 38, 500000, 1.25]}
      large_f64:     {t: f64, x: [2, 10, 1.0000001, 1.0e+240], e: [1023, 308, 5.0e+9, 1.25]}
    tolerance: *near
    inputs: *pairs
    expect: *computed

  - <<: *range_ends
    tags: [subnormal]
    each:
      subnormal_f32: {t: f32, x: [2, 1.0e-40, 1.0e-20], e: [-140, 0.5, 2]}
      subnormal_f64: {t: f64, x: [2, 1.0e-310, 1.0e-155], e: [-1060, 0.5, 2]}

  - name: scalar_exponent
    doc: Kernels and compilers have shortcuts for these exponents. Others go by a logarithm, as in `sweep`.
    each:
      fed:      {fed: {x: &bases {dtype: f32, data: [-3, -0.7, 0, 0.3, 1, 2, 1000]}, e: &exponent {dtype: f32, data: $e}}, known: null}
      constant: {fed: {x: *bases}, known: {e: *exponent}}
    matrix: {e: [0, 1, 2, 3, 4, -1, -2, 0.5, -0.5, 2.5]}
    tolerance: *by_logarithm
    constants: $known
    inputs: $fed
    expect: {outputs: {y: {npz: ops/pow.npz, key: $case}}}

  - name: half_is_not_sqrt
    tags: [house-rule]
    constants: {e: {dtype: f32, data: 0.5}}
    inputs: {x: {dtype: f32, data: [-0.0, -.inf]}}
    expect: {outputs: {y: {dtype: f32, data: [0.0, .inf]}}}

  - name: integer_exponent
    matrix: {t: [f16, f32, f64], exponent: [i32, i64]}
    tolerance: *near
    inputs: {x: {dtype: $t, data: [-2, -2, 1.5, 0, -1, -1]}, e: {dtype: $exponent, data: [-3, 2, -1, 0, 2049, 2048]}}
    expect: *computed

  - name: exponent_is_not_narrowed
    doc: The base's dtype would round each odd exponent to an even one.
    tags: [house-rule]
    each:
      f16: {t: f16, exponent: f32, e: 2049}
      f32: {t: f32, exponent: i32, e: 16777217}
    inputs: {x: {dtype: $t, data: [-1]}, e: {dtype: $exponent, data: [$e]}}
    expect: {outputs: {y: {dtype: $t, data: [-1]}}}

  - name: integer_base
    each:
      small_i32: {t: i32, x: [0, 0, -1, -2, -3, 5, 10], e: [0, 3, 7, 3, 2, 3, 2]}
      small_i64: {t: i64, x: [0, 0, -1, -2, -3, 5, 10], e: [0, 3, 7, 3, 2, 3, 2]}
      above_24_bits: {t: i32, x: [3, -7, 46339, -2, 2147483647], e: [19, 11, 2, 31, 1]}
      above_32_bits: {t: i64, x: [3, -7, 2], e: [33, 17, 40]}
      above_53_bits: {t: i64, x: [7, -3, 3037000499, 9007199254740993], e: [22, 39, 2, 1]}
    inputs: *pairs
    expect: *computed

  - name: integer_square_and_cube
    each:
      square: {t: i64, x: [3037000499, -94906267], e: 2}
      cube:   {t: i64, x: [2097151, -208067], e: 3}
    inputs: *pairs
    expect: *computed

  - name: integer_base_float_exponent
    matrix: {t: [i32, i64]}
    inputs: {x: {dtype: $t, data: [4, 16, 2]}, e: {dtype: f32, data: [0.5, 1.5, 3]}}
    expect: {outputs: {y: {dtype: $t, data: [2, 64, 8]}}}

  - name: mixed_dtypes_need_opset_12
    opset: 11
    inputs: {x: {dtype: f32, shape: [2]}, e: {dtype: f64, shape: [2]}}
    control: {opset: 12}
    expect: {error: {stage: compile, contains: f64}}
