defaults:
  tags: [arithmetic]
  tolerance: bits
  graph: [{op: Pow, in: [x, e], out: y}]
cases:
  - name: every_base_dtype
    tags: [house-rule]
    matrix: {t: [i32, i64, f16, bf16, f32, f64], exponent: [i32, f32]}
    inputs: {x: {dtype: $t, data: [3, -2, 0, 5]}, e: {dtype: $exponent, data: [4, 3, 0, 1]}}
    expect: {outputs: {y: {dtype: $t, data: [81, -8, 1, 5]}}}

  - name: every_exponent_dtype
    tags: [house-rule]
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: f32, data: [1.5, -2]}, e: {dtype: $t, data: 3}}
    expect: {outputs: {y: {dtype: f32, data: [3.375, -8]}}}

  - name: special_values
    matrix: {t: [f16, bf16, f32, f64]}
    inputs:
      x: {dtype: $t, data: [.nan, 1, -4, -0.0, -0.0, -.inf, 0.5]}
      e: {dtype: $t, data: [0, .nan, 0.5, -1, 3, 0.5, .inf]}
    expect: {outputs: {y: {dtype: $t, data: [1, 1, .nan, -.inf, -0.0, .inf, 0]}}}

  - name: odd_exponent_beyond_53_bits
    tags: [house-rule]
    inputs: {x: {dtype: f64, data: -1}, e: {dtype: i64, data: 9007199254740993}}
    expect: {outputs: {y: {dtype: f64, data: -1}}}

  - name: integers
    tags: [house-rule]
    each:
      beyond_53_bits: {x: [3], t: i64, e: [39], want: [4052555153018976267]}
      whole_float:    {x: [3], t: f32, e: [39], want: [4052555153018976267]}
      wraps:          {x: [2, 2], t: i64, e: [63, 64], want: [-9223372036854775808, 0]}
      huge_exponent:  {x: [-1, 2], t: u64, e: [18446744073709551615], want: [-1, 0]}
      negative:       {x: [1, -1, -1, 2, -2], t: i64, e: [-3, -3, -2, -1, -1], want: [1, -1, 1, 0, 0]}
      fraction:       {x: [10, -10], t: f32, e: [0.5], want: [3, 0]}
    inputs: {x: {dtype: i64, data: $x}, e: {dtype: $t, data: $e}}
    expect: {outputs: {y: {dtype: i64, data: $want}}}

  - name: integer_zero_to_a_negative_power
    tags: [house-rule]
    matrix: {t: [i32, f32]}
    inputs: {x: {dtype: i32, data: [1, 0]}, e: {dtype: $t, data: -1}}
    expect: {error: {stage: run, contains: negative power}}

  - name: unsigned_base_is_refused
    inputs: {x: {dtype: u32, shape: [2]}, e: {dtype: u32, shape: [2]}}
    expect: {error: {stage: compile, contains: u32}}
