x-stored: &stored {outputs: {y: {npz: ops/matmul_quantised.npz, key: $case}}}
x-signs: &signs
  u8_u8: {ta: u8, a_low: 0, a_high: 256, tb: u8, b_low: 0, b_high: 256}
  u8_i8: {ta: u8, a_low: 0, a_high: 256, tb: i8, b_low: -128, b_high: 128}
  i8_u8: {ta: i8, a_low: -128, a_high: 128, tb: u8, b_low: 0, b_high: 256}
  i8_i8: {ta: i8, a_low: -128, a_high: 128, tb: i8, b_low: -128, b_high: 128}
x-operands: &operands
  a: {dtype: $ta, shape: [3, 19], random: {seed: 1, low: $a_low, high: $a_high}}
  b: {dtype: $tb, shape: [19, 5], random: {seed: 2, low: $b_low, high: $b_high}}
x-shapes: &shapes
  per_column:   {a: [3, 4], b: [4, 3], rows: [], columns: [3]}
  per_row:      {a: [3, 4], b: [4, 3], rows: [3], columns: []}
  per_batch:    {a: [2, 3, 4], b: [2, 4, 2], rows: [2, 3, 1], columns: [2, 1, 2]}
  both_stretch: {a: [2, 1, 2, 4], b: [3, 4, 2], rows: [], columns: []}
  vector_left:  {a: [4], b: [4, 3], rows: [], columns: []}
  vector_right: {a: [3, 4], b: [4], rows: [], columns: []}
  odd_sizes:    {a: [5, 67], b: [67, 17], rows: [1], columns: [1]}
  no_depth:     {a: [2, 0], b: [0, 3], rows: [], columns: []}
  no_rows:      {a: [0, 4], b: [4, 3], rows: [], columns: []}
x-qlinear: &qlinear [{op: QLinearMatMul, in: [a, a_scale, a_zero, b, b_scale, b_zero, y_scale, y_zero], out: y}]
cases:
  - name: integer
    tags: [byte-products]
    each: *signs
    inputs: *operands
    constants: {a_zero: {dtype: $ta, data: 117}, b_zero: {dtype: $tb, data: 9}}
    graph: [{op: MatMulInteger, in: [a, b, a_zero, b_zero], out: y}]
    expect: *stored

  - name: integer_without_zero_points
    tags: [byte-products]
    each: *signs
    inputs: *operands
    graph: [{op: MatMulInteger, in: [a, b], out: y}]
    expect: *stored

  - name: integer_with_one_zero_point
    each:
      left:  {in: [a, b, zero], want: [[-1]]}
      right: {in: [a, b, "", zero], want: [[1]]}
    inputs: {a: {dtype: u8, data: [[1, 2]]}, b: {dtype: u8, data: [[1], [3]]}, zero: {dtype: u8, data: 2}}
    graph: [{op: MatMulInteger, in: $in, out: y}]
    expect: {outputs: {y: {dtype: i32, data: $want}}}

  - name: integer_shapes
    each: *shapes
    inputs: &shaped
      a: {dtype: u8, shape: $a, random: {seed: 3, high: 256}}
      b: {dtype: u8, shape: $b, random: {seed: 4, high: 256}}
      a_zero: {dtype: u8, shape: $rows, random: {seed: 5, low: 100, high: 156}}
      b_zero: {dtype: u8, shape: $columns, random: {seed: 6, low: 100, high: 156}}
    graph: [{op: MatMulInteger, in: [a, b, a_zero, b_zero], out: y}]
    expect: *stored

  - name: integer_extremes
    doc: Two such products overflow 16 bits, and 1031 of them are more than f32 holds exactly.
    tags: [byte-products]
    each:
      u8_u8:    {ta: u8, a: 255, za: 0, tb: u8, b: 255, zb: 0, want: 67040775}
      u8_i8:    {ta: u8, a: 255, za: 0, tb: i8, b: 127, zb: 0, want: 33388935}
      i8_i8:    {ta: i8, a: -128, za: 0, tb: i8, b: -128, zb: 0, want: 16891904}
      far_from_zero_points: {ta: i8, a: -128, za: 127, tb: i8, b: 127, zb: -128, want: -67040775}
      below_zero_point:     {ta: u8, a: 0, za: 255, tb: u8, b: 255, zb: 0, want: -67040775}
    inputs:
      a: {dtype: $ta, shape: [1, 1031], fill: $a}
      b: {dtype: $tb, shape: [1031, 1], fill: $b}
    constants: {a_zero: {dtype: $ta, data: $za}, b_zero: {dtype: $tb, data: $zb}}
    graph: [{op: MatMulInteger, in: [a, b, a_zero, b_zero], out: y}]
    expect: {outputs: {y: {dtype: i32, data: [[$want]]}}}

  - name: qlinear
    doc: The scales are powers of two, so that no precision of their product changes a result.
    tags: [byte-products]
    each: *signs
    matrix: {ty: [u8, i8], ts: [f16, bf16, f32]}
    inputs: *operands
    constants:
      a_scale: {dtype: $ts, data: 0.125}
      b_scale: {dtype: $ts, data: 0.03125}
      y_scale: {dtype: $ts, data: 8}
      a_zero: {dtype: $ta, data: 70}
      b_zero: {dtype: $tb, data: 50}
      y_zero: {dtype: $ty, data: 61}
    graph: *qlinear
    expect: *stored

  - name: qlinear_shapes
    each: *shapes
    inputs: *shaped
    constants:
      a_scale: {dtype: f32, shape: $rows, random: {seed: 7, low: 0.01, high: 0.03}}
      b_scale: {dtype: f32, shape: $columns, random: {seed: 8, low: 0.01, high: 0.03}}
      y_scale: {dtype: f32, data: 0.11}
      y_zero: {dtype: u8, data: 120}
    graph: *qlinear
    expect: *stored

  - name: qlinear_rounding
    doc: Each result is half of an element of b, less b's zero point, rounded before the last zero point is added.
    each:
      ties_go_to_even:  {t: u8, b: [11, 13, 15, 9, 7, 5], zero: 100, want: [100, 102, 102, 100, 98, 98]}
      odd_zero_point:   {t: u8, b: [11, 13, 15, 9, 7, 5], zero: 101, want: [101, 103, 103, 101, 99, 99]}
      saturates_above:  {t: u8, b: [254, 20, 22], zero: 250, want: [255, 255, 255]}
      saturates_below:  {t: u8, b: [0, 6, 8], zero: 2, want: [0, 0, 1]}
      signed_above:     {t: i8, b: [126, 24, 22], zero: 120, want: [127, 127, 126]}
      signed_below:     {t: i8, b: [-128, -6, -4], zero: -120, want: [-128, -128, -127]}
    inputs: {a: {dtype: $t, data: [[1]]}, b: {dtype: $t, data: [$b]}}
    constants:
      a_scale: {dtype: f32, data: 1}
      b_scale: {dtype: f32, data: 1}
      y_scale: {dtype: f32, data: 2}
      a_zero: {dtype: $t, data: 0}
      b_zero: {dtype: $t, data: 10}
      y_zero: {dtype: $t, data: $zero}
    graph: *qlinear
    expect: {outputs: {y: {dtype: $t, data: [$want]}}}

  - name: refused
    each:
      integer_depth: {op: MatMulInteger, in: [a, a], valid: [a, b], why: inner extents}
      integer_zero_point: {op: MatMulInteger, in: [a, b, signed], valid: [a, b, zero], why: i8}
      qlinear_depth:
        op: QLinearMatMul
        in: [a, scale, zero, a, scale, zero, scale, zero]
        valid: &unsigned [a, scale, zero, b, scale, zero, scale, zero]
        why: inner extents
      qlinear_zero_point: {op: QLinearMatMul, in: [a, scale, signed, b, scale, zero, scale, zero], valid: *unsigned, why: i8}
    inputs: {a: {dtype: u8, shape: [2, 3]}, b: {dtype: u8, shape: [3, 2]}}
    constants: {scale: {dtype: f32, data: 1}, zero: {dtype: u8, data: 0}, signed: {dtype: i8, data: 0}}
    graph: [{op: $op, in: $in, out: y}]
    control: {graph: [{op: $op, in: $valid, out: y}]}
    expect: {error: {stage: compile, contains: $why}}
