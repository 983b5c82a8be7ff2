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
