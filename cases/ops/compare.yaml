# Ascending, with neighbours that a narrower or a differently signed type would confuse.
x-ladders: &ladders
  i8:   {t: i8, v: [-128, -127, -1, 0, 1, 126, 127]}
  i16:  {t: i16, v: [-32768, -32767, -1, 0, 256, 32766, 32767]}
  i32:  {t: i32, v: [-2147483648, -2147483647, -1, 0, 65536, 2147483646, 2147483647]}
  i64:  {t: i64, v: [-9223372036854775808, -9223372036854775807, -1, 0, 4294967296, 9007199254740992, 9007199254740993]}
  i64_halves: {t: i64, v: [-4294967296, -2147483649, 1, 2147483647, 2147483648, 4294967295, 4294967297]}
  u8:   {t: u8, v: [0, 1, 2, 127, 128, 254, 255]}
  u16:  {t: u16, v: [0, 1, 256, 32767, 32768, 65534, 65535]}
  u32:  {t: u32, v: [0, 1, 65536, 2147483647, 2147483648, 4294967294, 4294967295]}
  u64:  {t: u64, v: [0, 1, 4294967296, 9223372036854775807, 9223372036854775808, 18446744073709551614, 18446744073709551615]}
  f16:  {t: f16, v: [-65504, -1.001, -1, 0, 1, 1.001, 65504]}
  bf16: {t: bf16, v: [-3.38e+38, -1.008, -1, 0, 1, 1.008, 3.38e+38]}
  f32:  {t: f32, v: [-3.4e+38, -1.0000001, -1, 0, 1.0e-30, 1, 1.0000001]}
  f64:  {t: f64, v: [-1.0e+308, -1.0e+307, -1, 0, 1.0e-300, 1, 1.0000000000000002]}
  f16_subnormal: &f16_subnormal {t: f16, v: [-6.2e-5, -1.2e-7, -6.0e-8, 0, 6.0e-8, 1.2e-7, 6.2e-5]}
  f32_subnormal: &f32_subnormal {t: f32, v: [-1.2e-38, -2.8e-45, -1.4e-45, 0, 1.4e-45, 2.8e-45, 1.2e-38]}
  f64_subnormal: &f64_subnormal {t: f64, v: [-2.3e-308, -1.0e-323, -5.0e-324, 0, 5.0e-324, 1.0e-323, 2.3e-308]}
  f16_infinite:  {t: f16, v: [-.inf, -65504, -1, 0, 1, 65504, .inf]}
  f32_infinite:  {t: f32, v: [-.inf, -3.4028235e+38, -1, 0, 1, 3.4028235e+38, .inf]}
  f64_infinite:  {t: f64, v: [-.inf, -1.7976931348623157e+308, -1, 0, 1, 1.7976931348623157e+308, .inf]}
x-comparisons: &comparisons
  - {op: Greater, in: [a, b], out: gt}
  - {op: GreaterOrEqual, in: [a, b], out: ge}
  - {op: Less, in: [a, b], out: lt}
  - {op: LessOrEqual, in: [a, b], out: le}
  - {op: Equal, in: [a, b], out: eq}
x-below-equal-above: &below_equal_above
  gt: {dtype: bool, data: [false, false, true]}
  ge: {dtype: bool, data: [false, true, true]}
  lt: {dtype: bool, data: [true, false, false]}
  le: {dtype: bool, data: [true, true, false]}
  eq: {dtype: bool, data: [false, true, false]}
defaults:
  tags: [compare]
  graph: *comparisons
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {a: {dtype: $t, data: [1, 2, 3]}, b: {dtype: $t, data: 2}}
    expect: {outputs: *below_equal_above}

  - name: edges
    each:
      zeros_and_infinities: {t: f32, a: [-.inf, -0.0, .inf], b: 0.0}
      beyond_53_bits: {t: i64, a: [9007199254740992, 9007199254740993, 9007199254740994], b: 9007199254740993}
      top_bit: {t: u64, a: [1, 9223372036854775808, 18446744073709551615], b: 9223372036854775808}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    expect: {outputs: *below_equal_above}

  - name: nan_is_unordered
    matrix: {op: [Greater, GreaterOrEqual, Less, LessOrEqual, Equal]}
    inputs: {a: {dtype: f32, data: [.nan, 1, .nan]}, b: {dtype: f32, data: [1, .nan, .nan]}}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: bool, data: [false, false, false]}}}

  - name: bools
    inputs: {a: {dtype: bool, data: [[false], [true]]}, b: {dtype: bool, data: [false, true]}}
    graph:
      - {op: Equal, in: [a, b], out: same}
      - {op: Not, in: same, out: differ}
    expect:
      outputs:
        same: {dtype: bool, data: [[true, false], [false, true]]}
        differ: {dtype: bool, data: [[false, true], [true, false]]}

  - name: bools_have_no_order
    inputs: {a: {dtype: bool, shape: [2]}, b: {dtype: bool, shape: [2]}}
    control: {inputs: {a: {dtype: f32, shape: [2]}, b: {dtype: f32, shape: [2]}}}
    expect: {error: {stage: compile, contains: bool}}

  - &every_pair
    name: every_pair
    doc: A ladder against itself, so the answer is a triangle or the diagonal.
    each: *ladders
    matrix: {op: [Greater, GreaterOrEqual, Less, LessOrEqual, Equal]}
    exclude: [{each: [f16_subnormal, f32_subnormal, f64_subnormal]}]
    inputs: {a: {dtype: $t, shape: [7, 1], data: $v}, b: {dtype: $t, data: $v}}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {npz: ops/compare.npz, key: $op}}}

  - <<: *every_pair
    tags: [subnormal]
    each: {f16_subnormal: *f16_subnormal, f32_subnormal: *f32_subnormal, f64_subnormal: *f64_subnormal}
    exclude: null

  - name: zeros_are_equal
    each:
      gt: {op: Greater, want: false}
      ge: {op: GreaterOrEqual, want: true}
      lt: {op: Less, want: false}
      le: {op: LessOrEqual, want: true}
      eq: {op: Equal, want: true}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {a: {dtype: $t, data: [0.0, -0.0, -0.0]}, b: {dtype: $t, data: [-0.0, 0.0, -0.0]}}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: bool, shape: [3], fill: $want}}}

  - name: nan_in_other_floats
    matrix: {op: [Greater, GreaterOrEqual, Less, LessOrEqual, Equal], t: [f16, bf16, f64]}
    inputs: {a: {dtype: $t, data: [.nan, 1, .nan, .inf]}, b: {dtype: $t, data: [1, .nan, .nan, .nan]}}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: bool, shape: [4], fill: false}}}

  - name: one_step_apart
    doc: Operands of one shape, long enough for a vector loop and its tail.
    matrix: {op: [Greater, GreaterOrEqual, Less, LessOrEqual, Equal]}
    inputs:
      a: {dtype: f32, shape: [67], random: {seed: 1, low: 1, high: 1.0000004}}
      b: {dtype: f32, shape: [67], random: {seed: 2, low: 1, high: 1.0000004}}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {npz: ops/compare.npz, key: $case}}}

  - name: nan_differs_from_itself
    matrix: {op: [GreaterOrEqual, LessOrEqual, Equal]}
    inputs: {a: {dtype: f32, data: [1, .nan, .inf]}}
    graph: [{op: $op, in: [a, a], out: y}]
    expect: {outputs: {y: {dtype: bool, data: [true, false, true]}}}

  - name: negation_is_not_the_opposite_comparison
    each:
      gt: {op: Greater, want: [true, true, false]}
      lt: {op: Less, want: [true, false, true]}
    inputs: {a: {dtype: f32, data: [.nan, 1, 3]}, b: {dtype: f32, data: 2}}
    graph: [{op: $op, in: [a, b], out: holds}, {op: Not, in: holds, out: y}]
    expect: {outputs: {y: {dtype: bool, data: $want}}}
