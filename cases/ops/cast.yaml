x-numbers: &numbers [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]
x-floats: &floats [f16, bf16, f32, f64]
x-computed: &computed {outputs: {y: {dtype: $to, npz: ops/cast.npz, key: $case}}}
defaults:
  tolerance: bits
  inputs: {x: {dtype: $from, data: $x}}
  graph: [{op: Cast, in: x, out: y, attrs: {to: $to}}]
  expect: {outputs: {y: {dtype: $to, data: $want}}}
cases:
  - name: every_dtype
    each:
      to_f32:    {from: $t, x: [0, 1, 100], to: f32, want: [0, 1, 100]}
      from_i32:  {from: i32, x: [0, 1, 100], to: $t, want: [0, 1, 100]}
      to_bool:   {from: $t, x: [0, 1, 100], to: bool, want: [false, true, true]}
      from_bool: {from: bool, x: [false, true], to: $t, want: [0, 1]}
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}

  - name: edges
    each:
      ties_to_even:   {from: f32, x: [2049, 2051, -0.0], to: f16, want: [2048, 2052, -0.0]}
      overflow:       {from: f32, x: [65519, 65520, -1.0e+30], to: f16, want: [65504, .inf, -.inf]}
      keeps_low_bits: {from: i32, x: [200, -129, 256], to: i8, want: [-56, 127, 0]}
      sign_extends:   {from: i8, x: [-1], to: u64, want: [18446744073709551615]}
      float_to_bool:  {from: f32, x: [-0.0, 0.25, .nan], to: bool, want: [false, true, true]}

  - name: rounds_once
    doc: Each value is just above a tie, and a first rounding to a wider type would land on the tie.
    tags: [house-rule]
    each:
      f64_to_f16: {from: f64, x: [2049.0000001], to: f16, want: [2050]}
      i64_to_f32: {from: i64, x: [1152921573326323713], to: f32, want: [1.152921642045800448e+18]}

  - name: float_to_integer
    tags: [house-rule]
    each:
      i8:  {to: i8, want: [2, -2, 127, -128, 0]}
      u8:  {to: u8, want: [2, 0, 255, 0, 0]}
      i64: {to: i64, want: [2, -2, 9223372036854775807, -9223372036854775808, 0]}
    inputs: {x: {dtype: f32, data: [2.9, -2.9, 1.0e+30, -.inf, .nan]}}

  - name: integers
    doc: Each source's extremes, to every dtype. Narrowing keeps the low bits.
    each:
      i8:  {from: i8, x: [-128, -1, 0, 2, 127]}
      i16: {from: i16, x: [-32768, -129, -1, 0, 256, 259, 2051, 32767]}
      i32: {from: i32, x: [-2147483648, -32769, -1, 0, 200, 65536, 16777217, 16777219, 2147483647]}
      i64: {from: i64, x: [-9223372036854775808, -2147483649, -1, 0, 200, 2147483648, 4294967296, 9007199254740993, 9007199254740995, 9223372036854775807]}
      u8:  {from: u8, x: [0, 2, 127, 128, 255]}
      u16: {from: u16, x: [0, 200, 256, 32768, 65519, 65535]}
      u32: {from: u32, x: [0, 200, 65536, 16777219, 2147483648, 4294967295]}
      u64: {from: u64, x: [0, 200, 4294967296, 9007199254740993, 9223372036854775808, 18446744073709551615]}
    matrix: {to: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    expect: *computed

  - name: bool_to_bool
    each: {same: {from: bool, to: bool, x: [true, false], want: [true, false]}}

  - name: whole_floats
    each:
      signed:   {x: [-128, -3, 0, 1, 127], want: [-128, -3, 0, 1, 127]}
      unsigned: {x: [-0.0, 1, 128, 255], want: [0, 1, 128, 255]}
    matrix: {from: *floats, to: [i8, i16, i32, i64, u8, u16, u32, u64]}
    exclude: [{each: signed, to: [u8, u16, u32, u64]}, {each: unsigned, to: [i8, i16, i32, i64]}]

  - name: truncates
    doc: ONNX does not say what becomes of a fraction.
    tags: [house-rule]
    each:
      signed:   {x: [-128, -2.75, -1.5, -0.5, 0.75, 1.5, 2.5, 127.5], want: [-128, -2, -1, 0, 0, 1, 2, 127]}
      unsigned: {x: [-0.0, 0.75, 1.5, 2.5, 128, 255], want: [0, 0, 1, 2, 128, 255]}
    matrix: {from: *floats, to: [i8, i16, i32, i64, u8, u16, u32, u64]}
    exclude: [{each: signed, to: [u8, u16, u32, u64]}, {each: unsigned, to: [i8, i16, i32, i64]}]

  - &large_floats_that_fit
    name: large_floats_that_fit
    each:
      f16_to_u16: {from: f16, to: u16, x: [32768, 65504]}
      f16_to_i32: {from: f16, to: i32, x: [-65504, 65504]}
      f32_to_u32: {from: f32, to: u32, x: [2147483648, 4294967040]}
      f32_to_i64: {from: f32, to: i64, x: [-9223372036854775808, 3.0e+9, -1.0e+12, 9.0e+18]}
      f32_to_u64: {from: f32, to: u64, x: [9223372036854775808, 1.8e+19]}
      f64_to_u64: {from: f64, to: u64, x: [9223372036854777856, 18446744073709549568]}
    expect: *computed

  - <<: *large_floats_that_fit
    tags: [house-rule]
    each:
      f32_to_i16: {from: f32, to: i16, x: [-32768.5, 32767.5]}
      f32_to_i32: {from: f32, to: i32, x: [-2147483648, 0.99999994, 8388609, 2147483520]}
      f64_to_i32: {from: f64, to: i32, x: [-2147483648.5, 0.9999999999999999, 16777217, 2147483647.5]}
      f64_to_u32: {from: f64, to: u32, x: [2147483649, 4294967295.5]}
      f64_to_i64: {from: f64, to: i64, x: [-9223372036854775808, 4294967297.5, 9007199254740991, 9223372036854774784]}

  - name: large_whole_floats
    each:
      f32_to_i16: {from: f32, to: i16, x: [-32768, 32767]}
      f32_to_i32: {from: f32, to: i32, x: [-2147483648, 8388609, 2147483520]}
      f64_to_i32: {from: f64, to: i32, x: [-2147483648, 16777217, 2147483647]}
      f64_to_u32: {from: f64, to: u32, x: [2147483649, 4294967295]}
      f64_to_i64: {from: f64, to: i64, x: [-9223372036854775808, 9007199254740991, 9223372036854774784]}
    expect: {outputs: {y: {dtype: $to, data: $x}}}

  - name: floats
    matrix: {from: *floats, to: *floats}
    inputs: {x: {dtype: $from, shape: [1, 3, 1, 1, 23], random: {seed: 1, low: -100, high: 100}}}
    expect: *computed

  - name: special
    each:
      nan:        {x: [.nan, 1, .nan]}
      infinities: {x: [.inf, -.inf]}
      zeros:      {x: [0.0, -0.0]}
    matrix: {from: *floats, to: [bool, f16, bf16, f32, f64]}
    expect: *computed

  - &narrowing
    name: narrowing
    each:
      ties_to_bf16:     {from: f32, to: bf16, x: [257, 259, -257, 257.00003, 258.99997, 511]}
      ties_to_f16:      {from: f32, to: f16, x: [2049.0002, 2050.9998, -2049, 4095]}
      ties_to_f32:      {from: f64, to: f32, x: [16777217, 16777219, 16777217.000000004, -16777217]}
      overflow_to_bf16: {from: f32, to: bf16, x: [3.39e+38, 3.4e+38, -3.4e+38]}
      overflow_to_f16:  {from: f64, to: f16, x: [65519, 65520, -1.0e+300]}
      overflow_to_f32:  {from: f64, to: f32, x: [3.4028235e+38, 3.4028236e+38, -1.0e+300]}
    expect: *computed

  - <<: *narrowing
    tags: [subnormal]
    each:
      bf16_to_f16:      {from: bf16, to: f16, x: [65280, 65536, 1.0e-6, -1.0e-10]}
      subnormal_f16:    {from: f32, to: f16, x: [2.9802322e-8, 3.0e-8, 8.940697e-8, -1.0e-6, 6.1e-5, 6.102e-5, -1.0e-10]}
      subnormal_bf16:   {from: f32, to: bf16, x: [1.4e-45, 5.0e-41, -1.0e-39, 1.175e-38]}
      subnormal_f32:    {from: f64, to: f32, x: [7.0e-46, 7.1e-46, -1.0e-40, -1.0e-300]}

  - name: subnormals
    tags: [subnormal]
    each:
      f16:  {from: f16, x: [6.0e-8, -3.0e-5, 6.1e-5]}
      bf16: {from: bf16, x: [9.2e-41, -1.0e-38]}
      f32:  {from: f32, x: [1.4e-45, -1.0e-38]}
      f64:  {from: f64, x: [5.0e-324, -1.0e-300]}
    matrix: {to: [bool, f32, f64]}
    expect: *computed

  - name: fractions_are_true
    each: {to_bool: {x: [0.25, -0.5, 256, 0], to: bool, want: [true, true, true, false]}}
    matrix: {from: *floats}

  - name: nan_payload_is_not_rounded
    doc: Dropping the low bits would leave an infinity, and rounding them up would leave a zero.
    matrix: {to: [f16, bf16]}
    inputs: {x: {dtype: f32, bits: [0x7f800001, 0x7fffffff, 0xffffffff]}}
    expect: {outputs: {y: {dtype: $to, shape: [3], fill: .nan}}}

  - &shapes
    name: shapes
    each: {rank_0: &rank_0 {shape: []}, empty: {shape: [2, 0]}, long: &long {shape: [1031]}}
    matrix: {to: [i32, f16]}
    exclude: [{each: [rank_0, long], to: i32}]
    inputs: {x: {dtype: f32, shape: $shape, random: {seed: 1, low: -100, high: 100}}}
    expect: *computed

  - <<: *shapes
    tags: [house-rule]
    each: {rank_0: *rank_0, long: *long}
    matrix: {to: [i32]}
    exclude: null

  - name: there_and_back
    doc: A compiler may not drop the pair.
    each:
      f16:  {from: f32, via: f16, x: [2049, 70000], want: [2048, .inf]}
      i32:  {from: f32, via: i32, x: [2.5, -0.5], want: [2, 0]}
      bool: {from: i32, via: bool, x: [0, 2, -1, 256], want: [0, 1, 1, 1]}
      i8:   {from: i64, via: i8, x: [200], want: [-56]}
    graph: [{op: Cast, in: x, out: narrow, attrs: {to: $via}}, {op: Cast, in: narrow, out: y, attrs: {to: $from}}]
    expect: {outputs: {y: {dtype: $from, data: $want}}}

  - name: saturate_concerns_only_8_bit_floats
    each: {f16: {from: f32, x: [1.0e+6], to: f16, want: [.inf]}}
    graph: [{op: Cast, in: x, out: y, attrs: {to: $to, saturate: 1}}]

  - name: no_target
    inputs: {x: {dtype: f32, shape: [2]}}
    graph: [{op: Cast, in: x, out: y}]
    control: {graph: [{op: Cast, in: x, out: y, attrs: {to: i32}}]}
    expect: {outputs: null, error: {stage: compile, contains: to}}

  - name: like
    doc: Only the second operand's dtype counts, not its shape.
    each:
      from:      {from: $t, to: f32, x: [0, 1, 100], want: [0, 1, 100]}
      to:        {from: f32, to: $t, x: [0, 1, 100], want: [0, 1, 100]}
    matrix: {t: *numbers}
    inputs: &like_inputs {x: {dtype: $from, data: $x}, like: {dtype: $to, shape: [2, 0], data: []}}
    graph: &like [{op: CastLike, in: [x, like], out: y}]

  - &like_case
    name: like
    each:
      from_bool: {from: bool, to: i32, x: [true, false], want: [1, 0]}
      to_bool:   {from: f32, to: bool, x: [0.5, -0.0], want: [true, false]}
      ties:      {from: f32, to: f16, x: [2049, 2051], want: [2048, 2052]}
    inputs: *like_inputs
    graph: *like

  - <<: *like_case
    tags: [house-rule]
    each:
      truncates: {from: f32, to: i64, x: [-2.75, 3.5], want: [-2, 3]}

  - name: like_nothing
    inputs: {x: {dtype: f32, shape: [2]}}
    graph: [{op: CastLike, in: x, out: y}]
    control: {graph: [{op: CastLike, in: [x, x], out: y}]}
    expect: {outputs: null, error: {stage: compile, contains: CastLike}}

  - name: bit_cast
    opset: 26
    each:
      bool: {from: bool, to: u8, bits: [0, 1]}
      u8:   {from: u8, to: i8, bits: [1, 0x80, 0xff]}
      i8:   {from: i8, to: bool, bits: [0, 1]}
      f16:  {from: f16, to: bf16, bits: &two [1, 0x8000, 0x3c00]}
      bf16: {from: bf16, to: i16, bits: *two}
      i16:  {from: i16, to: u16, bits: *two}
      u16:  {from: u16, to: f16, bits: *two}
      f32:  {from: f32, to: i32, bits: [1, 0x80000000, 0x7f800001, 0xffc12345]}
      i32:  {from: i32, to: u32, bits: &four [1, 0x80000000, 0x3f800001]}
      u32:  {from: u32, to: f32, bits: *four}
      f64:  {from: f64, to: i64, bits: [1, 0x8000000000000000, 0x7ff0000000000001]}
      i64:  {from: i64, to: u64, bits: &eight [1, 0x8000000000000000, 0x3ff0000000000001]}
      u64:  {from: u64, to: f64, bits: *eight}
    inputs: {x: {dtype: $from, bits: $bits}}
    graph: &bit_cast [{op: BitCast, in: x, out: y, attrs: {to: $to}}]
    expect: {outputs: {y: {dtype: $to, bits: $bits}}}

  - name: bit_cast_keeps_the_width
    opset: 26
    matrix: {to: [i16, i64]}
    inputs: {x: {dtype: f32, shape: [2]}}
    graph: *bit_cast
    control: {graph: [{op: BitCast, in: x, out: y, attrs: {to: i32}}]}
    expect: {outputs: null, error: {stage: compile, contains: width}}
