x-floats: &floats [f16, bf16, f32, f64]
x-computed: &computed {outputs: {y: {dtype: $t, npz: ops/mod.npz, key: $case}}}
# Mod-13 keeps `fmod: 1` for floats, so on integers it is a house rule.
defaults:
  tags: [arithmetic]
  tolerance: exact # A remainder is always representable.
  inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
  graph: [{op: Mod, in: [a, b], out: y, attrs: {fmod: $fmod}}]
  expect: {outputs: {y: {dtype: $t, data: $want}}}
cases:
  - &signs
    name: signs
    each:
      of_divisor:  {fmod: null, want: [1, 2, -2, -1, 0, 0, 0]}
    matrix: {t: [i8, i16, i32, i64]}
    inputs: {a: {dtype: $t, data: [7, -7, 7, -7, -6, 6, 0]}, b: {dtype: $t, data: [3, 3, -3, -3, 3, -3, -3]}}

  - <<: *signs
    tags: [house-rule]
    each:
      of_dividend: {fmod: 1, want: [1, -1, 1, -1, 0, 0, 0]}

  - &extremes
    name: extremes
    each:
      i8:  {t: i8, a: [127, -128, 126, -1, 1], b: [10, 7, 127, 127, -128]}
      i16: {t: i16, a: [32767, -32768, 32766, -1, 1], b: [10, 7, 32767, 32767, -32768]}
      i32: {t: i32, a: [2147483647, -2147483648, 2147483646, -1, 1], b: [10, 7, 2147483647, 2147483647, -2147483648]}
      i64: {t: i64, a: [9223372036854775807, -9007199254740993, 9223372036854775806, -1], b: [10, 7, 9223372036854775807, 9223372036854775807]}
      u8:  {t: u8, a: [255, 254, 7], b: [10, 255, 128]}
      u16: {t: u16, a: [65535, 65534, 7], b: [10, 65535, 32768]}
      u32: {t: u32, a: [4294967295, 4294967294, 7], b: [10, 4294967295, 2147483648]}
      u64: {t: u64, a: [18446744073709551615, 18446744073709551614, 7], b: [10, 18446744073709551615, 9223372036854775808]}
    matrix: {fmod: [0, 1]}
    exclude: [{fmod: 1}]
    expect: *computed

  - <<: *extremes
    tags: [house-rule]
    matrix: {fmod: [1]}
    exclude: null

  - name: floats
    each:
      signs:         {a: [5.5, -5.5, 5.5, -5.5, 0.25], b: [2, 2, -2, -2, 3]}
      huge_quotient: {a: [60000, -60000, 1000], b: [0.0007, 0.003, 0.1]}
      infinities:    {a: [.inf, -.inf, 3, -3], b: [2, 2, .inf, .inf]}
      nan:           {a: [.nan, 3, 3, 0], b: [2, .nan, 0, 0]}
    matrix: {t: *floats, fmod: [1]}
    expect: *computed

  - name: zero_has_the_dividends_sign
    each: {f32: {t: f32, fmod: 1, a: [-4, 4], b: [2, -2], want: [-0.0, 0.0]}}
    tolerance: bits

  - name: floored_floats
    opset: 28
    each:
      signs:      {a: [5.5, -5.5, 5.5, -5.5], b: [2, 2, -2, -2], want: [1.5, 0.5, -0.5, -1.5]}
      zeros:      {a: [-0.0, 0.0, 3], b: [2, -2, 0], want: [0.0, -0.0, .nan]}
      infinities: {a: [3, -3, 3, .inf], b: [.inf, .inf, -.inf, 2], want: [3, .inf, -.inf, .nan]}
    matrix: {t: *floats, fmod: [0]}
    tolerance: bits

  - &lowest_by_minus_one
    name: lowest_by_minus_one
    doc: The quotient overflows, which traps on x86, but the remainder is 0.
    each:
      i32: {t: i32, a: [-2147483648], b: [-1], want: [0]}
      i64: {t: i64, a: [-9223372036854775808], b: [-1], want: [0]}
    matrix: {fmod: [0, 1]}
    exclude: [{fmod: 1}]

  - <<: *lowest_by_minus_one
    tags: [house-rule]
    matrix: {fmod: [1]}
    exclude: null

  - name: integer_zero_divisor
    tags: [house-rule]
    each: {i32: {t: i32, a: [1, 2], b: [1, 0]}}
    matrix: {fmod: [0, 1]}
    control: {inputs: {b: {dtype: $t, data: [1, 1]}}}
    expect: {outputs: null, error: {stage: run, contains: division by zero}}

  - name: refused
    each:
      floored_floats_before_opset_28: {t: f32, fmod: 0, a: [1], b: [1], why: fmod}
      bools: {t: bool, fmod: 1, a: [1], b: [1], why: bool}
    control:
      inputs: {a: {dtype: f32, data: $a}, b: {dtype: f32, data: $b}}
      graph: [{op: Mod, in: [a, b], out: y, attrs: {fmod: 1}}]
    expect: {outputs: null, error: {stage: compile, contains: $why}}
