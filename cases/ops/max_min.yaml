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
x-computed: &computed {outputs: {y: {dtype: $t, npz: ops/max_min.npz, key: $case}}}
defaults:
  tolerance: bits
cases:
  - name: every_dtype
    each:
      max: {op: Max, want: [[4, 5, 9], [7, 7, 9]]}
      min: {op: Min, want: [[1, 2, 2], [1, 4, 4]]}
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs:
      a: {dtype: $t, data: [1, 5, 9]}
      b: {dtype: $t, data: [[2], [7]]}
      c: {dtype: $t, data: 4}
    graph: [{op: $op, in: [a, b, c], out: y}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: one_operand
    matrix: {op: [Max, Min]}
    inputs: {a: {dtype: f32, data: [-.inf, -0.0, 2]}}
    graph: [{op: $op, in: a, out: y}]
    expect: {outputs: {y: {dtype: f32, data: [-.inf, -0.0, 2]}}}

  - name: nan_and_zeros_in_either_order
    tags: [house-rule]
    each:
      max: {op: Max, want: [.nan, .nan, 0.0, 0.0]}
      min: {op: Min, want: [.nan, .nan, -0.0, -0.0]}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs:
      a: {dtype: $t, data: [.nan, 1, 0.0, -0.0]}
      b: {dtype: $t, data: [1, .nan, -0.0, 0.0]}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: third_operand_does_not_broadcast
    matrix: {op: [Max, Min]}
    inputs: {a: {dtype: f32, shape: [2]}, b: {dtype: f32, shape: [3]}}
    graph: [{op: $op, in: [a, a, b], out: y}]
    control: {inputs: {b: {dtype: f32, shape: [2]}}}
    expect: {error: {stage: compile, contains: not aligned}}

  - &every_pair
    name: every_pair
    each: *ladders
    matrix: {op: [Max, Min]}
    exclude: [{each: [f16_subnormal, f32_subnormal, f64_subnormal]}]
    inputs: {a: {dtype: $t, shape: [7, 1], data: $v}, b: {dtype: $t, data: $v}}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: *computed

  - <<: *every_pair
    tags: [subnormal]
    each: {f16_subnormal: *f16_subnormal, f32_subnormal: *f32_subnormal, f64_subnormal: *f64_subnormal}
    exclude: null

  - name: nan_spreads
    tags: [house-rule]
    each:
      first:        {in: [holed, full]}
      last:         {in: [full, holed]}
      middle:       {in: [full, holed, full]}
      scalar_first: {in: [nan, full]}
      scalar_last:  {in: [full, nan]}
    matrix: {op: [Max, Min], t: [f16, f32, f64]}
    inputs:
      holed: {dtype: $t, data: [.nan, 1, 2, 3, .nan, 5, 6, 7, .nan]}
      full: {dtype: $t, data: [4, 4, 4, 4, .inf, 4, 4, 4, -.inf]}
      nan: {dtype: $t, data: .nan}
    graph: [{op: $op, in: $in, out: y}]
    expect: *computed

  - name: many_operands
    doc: Each operand wins somewhere, and the last one alone has rank 2.
    each:
      max: {op: Max, want: [[-1, -2, -3, -4], [-1, -1, -1, -1]]}
      min: {op: Min, want: [[-9, -8, -7, -6], [-9, -8, -7, -6]]}
    matrix: {t: [i32, i64, f32]}
    inputs:
      a: {dtype: $t, data: [-1, -5, -5, -6]}
      b: {dtype: $t, data: [-5, -2, -7, -5]}
      c: {dtype: $t, data: [-5, -8, -3, -5]}
      d: {dtype: $t, data: [-9, -5, -5, -4]}
      e: {dtype: $t, data: [[-5], [-1]]}
    graph: [{op: $op, in: [a, b, c, d, e], out: y}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: last_operand_wins
    each: {max: {op: Max, last: 7}, min: {op: Min, last: -7}}
    inputs: {a: {dtype: f32, data: [1, 2]}, z: {dtype: f32, data: [$last, $last]}}
    graph: [{op: $op, in: [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, z], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [$last, $last]}}}

  - name: bools_are_refused
    matrix: {op: [Max, Min]}
    inputs: {a: {dtype: bool, shape: [2]}}
    graph: [{op: $op, in: [a, a], out: y}]
    control: {inputs: {a: {dtype: f32, shape: [2]}}}
    expect: {error: {stage: compile, contains: bool}}
