# Casts in a row, where the middle dtype may lose something. No float is out of an integer's range.
# ONNX does not say how a float becomes an integer, so every fraction is below a half: truncating
# and rounding agree, as in every engine. The results are exact.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  expect: {every_output: {npz: patterns/cast_chains.npz, key: $case}}
cases:
  - name: fractions
    matrix: {from: [f32, f64, f16], via: [i32, i64, i8, bool], to: [f32, f16, i32, bool]}
    exclude: [{from: [f64, f16], via: [i64, i8]}]
    inputs: {x: {dtype: $from, data: [-2.25, -0.125, 0, 0.25, 1, 100.375]}}
    graph: &chain
      - {op: Cast, in: x, out: m, attrs: {to: $via}}
      - {op: Cast, in: m, out: y, attrs: {to: $to}}

  - name: signed
    matrix: {from: [i32, i64], via: [i8, u8, i16, u16, u32, bool], to: [i32, i64, f64, bool]}
    inputs: {x: {dtype: $from, data: [-1, 0, 2, 200, 256, -300, 65536, 100000]}}
    graph: *chain

  - name: narrow
    each:
      i8:   {from: i8, x: [-128, -1, 0, 127]}
      u8:   {from: u8, x: [0, 127, 128, 255]}
    matrix: {via: [i8, u8, u16, i32], to: [u8, i64, f32]}
    inputs: {x: {dtype: $from, data: $x}}
    graph: *chain

  - &precision
    name: precision
    each:
      f32_f16_f32:  {from: f32, via: f16, to: f32, x: [0.1, 2049.5, -1.0004, 1e-9, 70000]}
      f32_f16_f64:  {from: f32, via: f16, to: f64, x: [0.1, 2049.5, -1.0004]}
      f32_f16_i32:  {from: f32, via: f16, to: i32, x: [2051.25, 0.9999, -4099]}
      f32_f16_bool: {from: f32, via: f16, to: bool, x: [1e-9, 2, 0]}
      f32_bf16_f32: {from: f32, via: bf16, to: f32, x: [1.001, 256.5, -3.01]}
      f16_bf16_f16: {from: f16, via: bf16, to: f16, x: [1.001, 256.5, -3.004]}
      f64_f32_f64:  {from: f64, via: f32, to: f64, x: [0.1, 16777217.5, 1e-60, 1e60]}
      f64_f32_i64:  {from: f64, via: f32, to: i64, x: [16777217.25, 0.999999999]}
      f64_f16_f32:  {from: f64, via: f16, to: f32, x: [0.1, 2049.5]}
      f32_f64_f32:  {from: f32, via: f64, to: f32, x: [0.1, -3e38]}
      i32_f32_i32:  {from: i32, via: f32, to: i32, x: [33554433, -67108867, 5]}
      i32_f32_f64:  {from: i32, via: f32, to: f64, x: [33554433, -67108867, 5]}
      i32_f16_i32:  {from: i32, via: f16, to: i32, x: [4097, -8195, 5]}
      i16_f16_i16:  {from: i16, via: f16, to: i16, x: [4097, -8195, 5]}
      u8_f16_u8:    {from: u8, via: f16, to: u8, x: [255, 129, 5]}
      i32_f64_i32:  {from: i32, via: f64, to: i32, x: [2147483647, -33554433]}
      i64_f32_i64:  {from: i64, via: f32, to: i64, x: [33554433, -4294967297]}
      i64_f64_i64:  {from: i64, via: f64, to: i64, x: [18014398509481985, -5]}
      i64_i32_i64:  {from: i64, via: i32, to: i64, x: [4294967301, 2147483648, -5]}
      i64_i32_bool: {from: i64, via: i32, to: bool, x: [4294967296, 3, 0]}
      i64_u64_f64:  {from: i64, via: u64, to: f64, x: [-4096, 3]}
      u32_i32_i64:  {from: u32, via: i32, to: i64, x: [4294967295, 3]}
      u64_i64_f32:  {from: u64, via: i64, to: f32, x: [18446744073709551615, 3]}
      f32_u8_f32:   {from: f32, via: u8, to: f32, x: [0.25, 200.375]}
      bool_f32_bool: {from: bool, via: f32, to: bool, x: [true, false]}
      bool_i8_f32:  {from: bool, via: i8, to: f32, x: [true, false]}
    inputs: {x: {dtype: $from, data: $x}}
    graph: *chain

  - <<: *precision
    tags: [subnormal]
    each:
      f16_f32_f16: {from: f16, via: f32, to: f16, x: [0.1, 65504, -6e-8]}

  - name: round_trip
    doc: There and back between two other ops, where an optimiser is free to drop both.
    each:
      via_i32:  {t: f32, via: i32, x: [2.25, -0.125, 7]}
      via_f16:  {t: f32, via: f16, x: [0.1, 2049.5, -1.0004]}
      via_f32:  {t: f64, via: f32, x: [0.1, 16777217.5, -3]}
      via_f64:  {t: f32, via: f64, x: [0.1, -2.5, 7]}
      via_u8:   {t: i32, via: u8, x: [300, -2, 7]}
      via_bool: {t: i64, via: bool, x: [3, 0, -7]}
      via_i64:  {t: i32, via: i64, x: [300, -2, 7]}
    inputs: {x: {dtype: $t, data: $x}}
    graph:
      - {op: Neg, in: x, out: a}
      - {op: Cast, in: a, out: m, attrs: {to: $via}}
      - {op: Cast, in: m, out: r, attrs: {to: $t}}
      - {op: Abs, in: r, out: y}
    variants:
      middle_returned: {outputs: [m, y]}
      end_returned:    {outputs: [r, y]}
      second_cast:     {nodes: {z: {op: Cast, in: m, attrs: {to: f64}}}}
      two_ways_back:   {nodes: {z: {op: Cast, in: m, attrs: {to: $t}}}}
      three_casts:     {nodes: {wide: {op: Cast, in: m, attrs: {to: f64}}, r: {in: wide}}}
      around_a_move:   {nodes: {moved: {op: Transpose, in: m}, r: {in: moved}}}
      cast_like:       {nodes: {r: {op: CastLike, in: [m, x]}}}
      constant:        {constants: {x: {}}, inputs: {z: {dtype: $t, data: 2}}, nodes: {y: {op: Mul, in: [r, z]}}}

  - name: after_a_cast
    doc: Doing the op before the Cast, in x's dtype, gives another result.
    each:
      whole_sum:       {from: f32, to: i32, op: Add, x: [1.375, -2.375], k: [1.375, -0.375]}
      whole_product:   {from: f32, to: i32, op: Mul, x: [2.25, -4.25], k: [4, 8.25]}
      whole_equal:     {from: f32, to: i32, op: Equal, x: [2.25, 3], k: [2.125, 4]}
      true_quotient:   {from: i32, to: f32, op: Div, x: [7, -9], k: [2, 4]}
      wide_sum:        {from: u8, to: i32, op: Add, x: [200, 3], k: [100, 5]}
      wide_difference: {from: u8, to: f32, op: Sub, x: [200, 3], k: [100, 5]}
      wide_product:    {from: i32, to: i64, op: Mul, x: [100000, -3], k: [100000, 5]}
      beyond_f16:      {from: f16, to: f32, op: Mul, x: [300, 1.001], k: [400, 1.001]}
      narrowed_order:  {from: i64, to: i32, op: Less, x: [4294967297, 3], k: [2, 2]}
      narrowed_max:    {from: i64, to: i32, op: Max, x: [4294967297, 3], k: [2, 2]}
      counted:         {from: bool, to: i32, op: Add, x: [true, false], k: [true, true]}
      truths:          {from: i32, to: bool, op: And, x: [1, 2, 0], k: [2, 4, 3]}
    inputs: {x: {dtype: $from, data: $x}, k: {dtype: $from, data: $k}}
    graph:
      - {op: Cast, in: x, out: a, attrs: {to: $to}}
      - {op: Cast, in: k, out: b, attrs: {to: $to}}
      - {op: $op, in: [a, b], out: y}
    variants:
      constant: {constants: {k: {}}}

  - name: constant_beyond_the_operand
    doc: The constant has no equal in x's dtype, so the comparison cannot move before the Cast.
    each:
      fraction:  {from: i32, to: f32, k: 2.5}
      too_large: {from: u8, to: i32, k: 258}
      negative:  {from: u8, to: i32, k: -254}
      too_fine:  {from: f16, to: f32, k: 2.0001}
    matrix: {op: [Less, Equal]}
    inputs: {x: {dtype: $from, data: [1, 2, 3]}}
    constants: {k: {dtype: $to, data: $k}}
    graph: [{op: Cast, in: x, out: a, attrs: {to: $to}}, {op: $op, in: [a, k], out: y}]

  - name: before_a_cast
    each:
      relu:   {from: i32, op: Relu, to: i8, x: [200, -200, 5]}
      abs:    {from: i32, op: Abs, to: u8, x: [-3, 200, -300]}
      floor:  {from: f32, op: Floor, to: i32, x: [-2.25, 2.75, -0.5]}
      ceil:   {from: f32, op: Ceil, to: i64, x: [-2.75, 2.25, 0.5]}
      round:  {from: f32, op: Round, to: i32, x: [-2.75, 2.5, 3.5]}
      sum:    {from: f32, op: ReduceSum, to: i32, x: [1.375, 2.375, 0.375]}
      any:    {from: i32, op: ReduceMax, to: bool, x: [-3, 0, -1]}
    inputs: {x: {dtype: $from, data: $x}}
    graph: [{op: $op, in: x, out: m}, {op: Cast, in: m, out: y, attrs: {to: $to}}]

  - name: halves
    doc: A CPU engine widens these ops to f32 and drops the casts between. Every value fits f16.
    inputs: {x: {dtype: f16, data: [[1.5, -2.25], [3, 0.5]]}}
    constants: {k: {dtype: f16, data: [2, -0.5]}}
    graph:
      - {op: Mul, in: [x, k], out: a}
      - {op: Add, in: [a, x], out: b}
      - {op: Abs, in: b, out: y}
    variants:
      middle_returned: {outputs: [a, b, y]}
      widened_after:   {nodes: {z: {op: Cast, in: y, attrs: {to: f32}}}}
      widened_beside:  {nodes: {z: {op: Cast, in: b, attrs: {to: f32}}}, outputs: [b, y, z]}
      compared:        {nodes: {y: {op: Less, in: [b, k]}}}
      moved_between:   {nodes: {moved: {op: Transpose, in: a}, b: {in: [moved, x]}}}
      from_integers:   {inputs: {raw: {dtype: i32, data: [3, -7]}}, nodes: {x: {op: Cast, in: raw, attrs: {to: f16}}}}
      narrowed_before:
        doc: The written Cast rounds, unlike those that an engine inserts.
        tags: [house-rule]
        inputs: {raw: {dtype: f32, data: [1024.4, -512.2]}}
        constants: {k: {data: [-1024, 512]}}
        nodes: {x: {op: Cast, in: raw, attrs: {to: f16}}, a: null, b: {in: [x, k]}}

  - name: like
    matrix: {t: [f16, i32, bool]}
    inputs: {x: {dtype: f32, data: [2.25, 0, -7.125]}, model: {dtype: $t, data: [[1], [0]]}}
    graph: [{op: CastLike, in: [x, model], out: m}, {op: CastLike, in: [m, x], out: y}]
    variants:
      constant_model: {constants: {model: {}}, outputs: [m, y]}
      constant_value: {constants: {x: {}}, outputs: [m, y]}
