x-floats: &floats [f16, bf16, f32, f64]
x-widths: &widths
  i8:  {t: i8, v: [-128, -1, 0, 90, 127]}
  i16: {t: i16, v: [-32768, -1, 0, 23130, 32767]}
  i32: {t: i32, v: [-2147483648, -1, 0, 1515870811, 2147483647]}
  i64: {t: i64, v: [-9223372036854775808, -1, 0, 6510615555426900571, 9223372036854775807]}
  u8:  {t: u8, v: [0, 1, 90, 128, 255]}
  u16: {t: u16, v: [0, 1, 23130, 32768, 65535]}
  u32: {t: u32, v: [0, 1, 1515870811, 2147483648, 4294967295]}
  u64: {t: u64, v: [0, 1, 6510615555426900571, 9223372036854775808, 18446744073709551615]}
x-shifted: &shifted {a: {dtype: $t, data: $v}, b: {dtype: $t, shape: [4, 1], data: $by}}
x-shift: &shift [{op: BitShift, in: [a, b], out: y, attrs: {direction: $direction}}]
x-given: &given {outputs: {y: {dtype: bool, data: $want}}}
defaults:
  graph: [{op: $op, in: [a, b], out: y}]
  expect: {outputs: {y: {npz: ops/logic.npz, key: $case}}}
cases:
  - name: truth_table
    each:
      and: {op: And, want: [false, false, false, true]}
      or:  {op: Or, want: [false, true, true, true]}
      xor: {op: Xor, want: [false, true, true, false]}
    inputs: {a: {dtype: bool, data: [false, false, true, true]}, b: {dtype: bool, data: [false, true, false, true]}}
    expect: *given

  - name: not
    each: {rank_0: {shape: []}, empty: {shape: [2, 0]}, rank_5: {shape: [1, 3, 1, 5, 9]}}
    inputs: {a: {dtype: bool, shape: $shape, random: {seed: 1}}}
    graph: [{op: Not, in: a, out: y}]

  - name: true_is_one
    doc: A kernel that leaves another byte for true is found out by what reads it.
    each:
      not: {op: Not, in: [a], want: [1, 1, 0]}
      or:  {op: Or, in: [a, b], want: [0, 1, 1]}
    inputs: {a: {dtype: bool, data: [false, false, true]}, b: {dtype: bool, data: [false, true, true]}}
    graph: [{op: $op, in: $in, out: flag}, {op: Cast, in: flag, out: y, attrs: {to: i32}}]
    expect: {outputs: {y: {dtype: i32, data: $want}}}

  - name: bitwise
    each: *widths
    matrix: {op: [BitwiseAnd, BitwiseOr, BitwiseXor]}
    inputs: {a: {dtype: $t, shape: [5, 1], data: $v}, b: {dtype: $t, data: $v}}

  - name: bitwise_not
    each: *widths
    inputs: {a: {dtype: $t, data: $v}}
    graph: [{op: BitwiseNot, in: a, out: y}]

  - name: shift
    each:
      u8:  {t: u8, v: [1, 91, 255], by: [0, 1, 4, 7]}
      u16: {t: u16, v: [1, 23131, 65535], by: [0, 1, 8, 15]}
      u32: {t: u32, v: [1, 1515870811, 4294967295], by: [0, 1, 16, 31]}
      u64: {t: u64, v: [1, 6510615555426900571, 18446744073709551615], by: [0, 1, 32, 63]}
    matrix: {direction: [LEFT, RIGHT]}
    inputs: *shifted
    graph: *shift

  - name: signed_shift
    opset: 28
    each: *widths
    matrix: {direction: [LEFT, RIGHT]}
    exclude: [{each: [u8, u16, u32, u64]}]
    inputs: {a: {dtype: $t, data: $v}, b: {dtype: $t, data: [[0], [1], [7], [-1]]}}
    graph: *shift

  - name: shift_past_the_width
    doc: Processors take the count modulo the width. ONNX leaves only the sign.
    opset: 28
    each: *widths
    matrix: {direction: [LEFT, RIGHT]}
    inputs: {a: {dtype: $t, data: $v}, b: {dtype: $t, data: [[8], [16], [32], [64], [65]]}}
    graph: *shift

  - name: classify
    each:
      nan:      {op: IsNaN, attrs: {}, want: [true, false, false, false, false, false, true]}
      infinite: {op: IsInf, attrs: {}, want: [false, true, true, false, false, false, false]}
      negative: {op: IsInf, attrs: {detect_positive: 0}, want: [false, true, false, false, false, false, false]}
      positive: {op: IsInf, attrs: {detect_negative: 0}, want: [false, false, true, false, false, false, false]}
      neither:  {op: IsInf, attrs: {detect_negative: 0, detect_positive: 0}, want: [false, false, false, false, false, false, false]}
    matrix: {t: *floats}
    inputs: {a: {dtype: $t, data: [.nan, -.inf, .inf, -0.0, 1, 65504, .nan]}}
    graph: [{op: $op, in: a, out: y, attrs: $attrs}]
    expect: *given

  - name: classify_bits
    doc: The largest float, infinity, the signalling NaN next to it, a negative NaN and a subnormal.
    each:
      f16:  {t: f16, bits: [0x7bff, 0x7c00, 0x7c01, 0xffff, 1]}
      bf16: {t: bf16, bits: [0x7f7f, 0x7f80, 0x7f81, 0xffff, 1]}
      f32:  {t: f32, bits: [0x7f7fffff, 0x7f800000, 0x7f800001, 0xffffffff, 1]}
      f64:  {t: f64, bits: [0x7fefffffffffffff, 0x7ff0000000000000, 0x7ff0000000000001, 0xffffffffffffffff, 1]}
    inputs: {a: {dtype: $t, bits: $bits}}
    graph: [{op: IsNaN, in: a, out: nan}, {op: IsInf, in: a, out: infinite}]
    expect:
      outputs:
        nan: {dtype: bool, data: [false, false, true, true, false]}
        infinite: {dtype: bool, data: [false, true, false, false, false]}

  - name: classify_shapes
    each: {rank_0: {shape: []}, empty: {shape: [2, 0]}, rank_5: {shape: [1, 3, 1, 5, 9]}}
    inputs: {a: {dtype: f32, shape: $shape, fill: .nan}, b: {dtype: f32, shape: $shape, fill: -.inf}}
    graph: [{op: IsNaN, in: a, out: nan}, {op: IsInf, in: b, out: infinite}]
    expect: {outputs: {nan: &all {dtype: bool, shape: $shape, fill: true}, infinite: *all}}

  - name: refused
    each:
      and:         {op: And, in: [a, a], t: u8, valid: bool}
      or:          {op: Or, in: [a, a], t: u8, valid: bool}
      xor:         {op: Xor, in: [a, a], t: u8, valid: bool}
      bitwise_and: {op: BitwiseAnd, in: [a, a], t: bool, valid: i32}
      bitwise_or:  {op: BitwiseOr, in: [a, a], t: f32, valid: i32}
      bitwise_xor: {op: BitwiseXor, in: [a, a], t: f32, valid: i32}
      bitwise_not: {op: BitwiseNot, in: [a], t: bool, valid: i32}
      is_nan:      {op: IsNaN, in: [a], t: i32, valid: f32}
      is_inf:      {op: IsInf, in: [a], t: i32, valid: f32}
    inputs: {a: {dtype: $t, shape: [2]}}
    graph: [{op: $op, in: $in, out: y}]
    control: {inputs: {a: {dtype: $valid, shape: [2]}}}
    expect: {outputs: null, error: {stage: compile, contains: $t}}

  - name: shift_is_refused
    each:
      signed_before_opset_28: {t: i32, direction: LEFT, why: i32}
      unknown_direction:      {t: u32, direction: UP, why: direction}
      no_direction:           {t: u32, direction: null, why: direction}
    inputs: {a: {dtype: $t, shape: [2]}, b: {dtype: $t, shape: [2]}}
    graph: *shift
    control:
      inputs: {a: {dtype: u32, shape: [2]}, b: {dtype: u32, shape: [2]}}
      graph: [{op: BitShift, in: [a, b], out: y, attrs: {direction: LEFT}}]
    expect: {outputs: null, error: {stage: compile, contains: $why}}
