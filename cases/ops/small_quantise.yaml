# QuantizeLinear, DequantizeLinear and QLinearMatMul on the small dtypes. Scales are powers of two
# wherever a result is rounded to a small dtype, so that each quotient is exact. Lengths are odd, so
# that rows and blocks of a packed dtype start inside a byte.
x-integers: &integers
  i4: {t: i4, v: 21, low: -8, high: 8}
  u4: {t: u4, v: 21, low: 0,  high: 16}
  i2: {t: i2, v: 25, low: -2, high: 2}
  u2: {t: u2, v: 25, low: 0,  high: 4}
x-floats: &floats
  f8e4m3fn:   {t: f8e4m3fn,   v: 21, low: -448,   high: 448}
  f8e4m3fnuz: {t: f8e4m3fnuz, v: 21, low: -240,   high: 240}
  f8e5m2:     {t: f8e5m2,     v: 21, low: -57344, high: 57344}
  f8e5m2fnuz: {t: f8e5m2fnuz, v: 21, low: -57344, high: 57344}
  f6e2m3:     {t: f6e2m3,     v: 28, low: -7.5,   high: 7.5}
  f6e3m2:     {t: f6e3m2,     v: 28, low: -28,    high: 28}
  f4e2m1:     {t: f4e2m1,     v: 23, low: -6,     high: 6}
x-scales: &scales
  rows:    {dtype: f32, data: [0.5, 2, 0.25]}
  blocks:  {dtype: f32, data: [[0.5, 1, 2], [4, 0.25, 1], [2, 0.5, 0.25]]}
  columns: {dtype: f32, data: [[0.5, 1, 2, 4, 0.25], [2, 0.25, 1, 0.5, 4]]}
x-zeros: &zeros
  row_zeros:    {dtype: $t, shape: [3], random: {seed: 2, low: $low, high: $high}}
  block_zeros:  {dtype: $t, shape: [3, 3], random: {seed: 3, low: $low, high: $high}}
  column_zeros: {dtype: $t, shape: [2, 5], random: {seed: 4, low: $low, high: $high}}
x-stored: &stored {x: {dtype: $t, shape: [3, 5], random: {seed: 1, low: $low, high: $high}}}
x-computed: &computed
  outputs:
    by_row:    {dtype: $t, npz: ops/small_quantise.npz, key: "${case}::by_row"}
    by_block:  {dtype: $t, npz: ops/small_quantise.npz, key: "${case}::by_block"}
    by_column: {dtype: $t, npz: ops/small_quantise.npz, key: "${case}::by_column"}
defaults:
  opset: $v
  tolerance: exact
cases:
  - name: integer_ties
    doc: The quotients -2.5 to 2.5 go to even before the odd zero point is added. The last two saturate.
    each:
      i4: {t: i4, v: 21, zero: -3, y: [-5, -5, -3, -3, -1, -1, -2, 7, -8]}
      u4: {t: u4, v: 21, zero: 9,  y: [7, 7, 9, 9, 11, 11, 10, 15, 0]}
      i2: {t: i2, v: 25, zero: -1, y: [-2, -2, -1, -1, 1, 1, 0, 1, -2]}
      u2: {t: u2, v: 25, zero: 1,  y: [0, 0, 1, 1, 3, 3, 2, 3, 0]}
    matrix: {from: [f16, f32]}
    inputs: {x: {dtype: $from, data: [-5, -3, -1, 1, 3, 5, 1.25, 600, -600]}}
    constants: {scale: {dtype: $from, data: 2}, zero: {dtype: $t, data: $zero}}
    graph: &quantise [{op: QuantizeLinear, in: [x, scale, zero], out: y}]
    expect: &y {outputs: {y: {dtype: $t, data: $y}}}

  - name: integer_infinities
    each:
      i4: {t: i4, v: 21, y: [7, -8, 7, -8, 1]}
      u4: {t: u4, v: 21, y: [15, 0, 15, 0, 1]}
      i2: {t: i2, v: 25, y: [1, -2, 1, -2, 1]}
      u2: {t: u2, v: 25, y: [3, 0, 3, 0, 1]}
    inputs: {x: {dtype: f32, data: [.inf, -.inf, 1.0e+10, -1.0e+10, 2]}}
    constants: {scale: &two {dtype: f32, data: 2}}
    graph: [{op: QuantizeLinear, in: [x, scale], out: y, attrs: {output_dtype: $t}}]
    expect: *y

  - name: float_ties
    doc: Every value of the dtype, every tie and its neighbours. The quotient is not rounded to a whole number.
    each:
      f8e4m3fn:   {t: f8e4m3fn,   v: 19}
      f8e4m3fnuz: {t: f8e4m3fnuz, v: 19}
      f8e5m2:     {t: f8e5m2,     v: 19}
      f8e5m2fnuz: {t: f8e5m2fnuz, v: 19}
      f6e2m3:     {t: f6e2m3,     v: 28}
      f6e3m2:     {t: f6e3m2,     v: 28}
      f4e2m1:     {t: f4e2m1,     v: 23}
    inputs: {x: {npy: "small/${t}_ties_f32.npy"}}
    constants: {scale: {dtype: f32, data: 1}, zero: &zero {dtype: $t, data: 0}}
    graph: *quantise
    expect: {outputs: {y: {dtype: $t, npy: "small/${t}_rounded.npy"}}}

  - name: saturate
    doc: It has no effect on a dtype that has only numbers.
    each:
      f8e4m3fn:   {t: f8e4m3fn,   v: 21, y: [448, -448, 1.5],     unsaturated: [.nan, .nan, 1.5]}
      f8e4m3fnuz: {t: f8e4m3fnuz, v: 21, y: [240, -240, 1.5],     unsaturated: [.nan, .nan, 1.5]}
      f8e5m2:     {t: f8e5m2,     v: 21, y: [57344, -57344, 1.5], unsaturated: [.inf, -.inf, 1.5]}
      f8e5m2fnuz: {t: f8e5m2fnuz, v: 21, y: [57344, -57344, 1.5], unsaturated: [.nan, .nan, 1.5]}
      f6e2m3:     {t: f6e2m3,     v: 28, y: [7.5, -7.5, 1.5],     unsaturated: [7.5, -7.5, 1.5]}
      f6e3m2:     {t: f6e3m2,     v: 28, y: [28, -28, 1.5],       unsaturated: [28, -28, 1.5]}
      f4e2m1:     {t: f4e2m1,     v: 25, y: [6, -6, 1.5],         unsaturated: [6, -6, 1.5]}
      i4:         {t: i4,         v: 21, y: [7, -8, 2],           unsaturated: [7, -8, 2]}
    inputs: {x: {dtype: f32, data: [200000, -200000, 3]}}
    constants: {scale: *two, zero: *zero}
    graph:
      - {op: QuantizeLinear, in: [x, scale, zero], out: y}
      - {op: QuantizeLinear, in: [x, scale, zero], out: unsaturated, attrs: {saturate: 0}}
    expect: {outputs: {y: {dtype: $t, data: $y}, unsaturated: {dtype: $t, data: $unsaturated}}}

  - name: float_not_finite
    each:
      f8e4m3fn:   {t: f8e4m3fn,   y: [448, -448, .nan]}
      f8e4m3fnuz: {t: f8e4m3fnuz, y: [240, -240, .nan]}
      f8e5m2:     {t: f8e5m2,     y: [57344, -57344, .nan]}
      f8e5m2fnuz: {t: f8e5m2fnuz, y: [57344, -57344, .nan]}
    opset: 24
    inputs: {x: {dtype: f32, data: [.inf, -.inf, .nan]}}
    constants: {scale: *two, zero: *zero}
    graph: *quantise
    expect: *y

  - name: float_zero_point
    doc: It is unusual, but the text says that the formula stays the same.
    each: {f8e4m3fn: {t: f8e4m3fn, v: 21}, f8e5m2fnuz: {t: f8e5m2fnuz, v: 21}, f6e2m3: {t: f6e2m3, v: 28}, f4e2m1: {t: f4e2m1, v: 23}}
    inputs: {x: &real {dtype: f32, data: [-4, 0, 6]}, q: &shifted {dtype: $t, data: [-1, 1, 4]}}
    constants: {scale: *two, zero: {dtype: $t, data: 1}}
    graph:
      - {op: QuantizeLinear, in: [x, scale, zero], out: y}
      - {op: DequantizeLinear, in: [q, scale, zero], out: back}
    expect: {outputs: {y: *shifted, back: *real}}

  - name: integers_quantised
    doc: Per axis, in blocks along the rows, and in blocks down the columns. The last block is short.
    each: *integers
    inputs: {x: {dtype: f32, shape: [3, 5], random: {seed: 1, low: -3, high: 3}}}
    constants: &parameters {<<: [*scales, *zeros]}
    graph:
      - {op: QuantizeLinear, in: [x, rows, row_zeros], out: by_row, attrs: {axis: 0}}
      - {op: QuantizeLinear, in: [x, blocks, block_zeros], out: by_block, attrs: {axis: -1, block_size: 2}}
      - {op: QuantizeLinear, in: [x, columns, column_zeros], out: by_column, attrs: {axis: 0, block_size: 2}}
    expect: *computed

  - name: floats_quantised
    each: *floats
    inputs: {x: {dtype: f32, shape: [3, 5], random: {seed: 1, low: $low, high: $high}}}
    constants: *scales
    graph:
      - {op: QuantizeLinear, in: [x, rows], out: by_row, attrs: {axis: 0, output_dtype: $t}}
      - {op: QuantizeLinear, in: [x, blocks], out: by_block, attrs: {axis: -1, block_size: 2, output_dtype: $t}}
      - {op: QuantizeLinear, in: [x, columns], out: by_column, attrs: {axis: 0, block_size: 2, output_dtype: $t}}
    expect: *computed

  - name: integers_dequantised
    each: *integers
    inputs: *stored
    constants: *parameters
    graph:
      - {op: DequantizeLinear, in: [x, rows, row_zeros], out: by_row, attrs: {axis: 0}}
      - {op: DequantizeLinear, in: [x, blocks, block_zeros], out: by_block, attrs: {axis: -1, block_size: 2}}
      - {op: DequantizeLinear, in: [x, columns, column_zeros], out: by_column, attrs: {axis: 0, block_size: 2}}
    expect: &every {every_output: {npz: ops/small_quantise.npz, key: $case}}

  - name: floats_dequantised
    each: *floats
    inputs: *stored
    constants: *scales
    graph:
      - {op: DequantizeLinear, in: [x, rows], out: by_row, attrs: {axis: 0}}
      - {op: DequantizeLinear, in: [x, blocks], out: by_block, attrs: {axis: -1, block_size: 2}}
      - {op: DequantizeLinear, in: [x, columns], out: by_column, attrs: {axis: 0, block_size: 2}}
    expect: *every

  - name: every_pattern_dequantised
    each:
      f8e4m3fn:   {t: f8e4m3fn,   v: 19}
      f8e4m3fnuz: {t: f8e4m3fnuz, v: 19}
      f8e5m2:     {t: f8e5m2,     v: 19}
      f8e5m2fnuz: {t: f8e5m2fnuz, v: 19}
      f4e2m1:     {t: f4e2m1,     v: 23}
    inputs: {x: {dtype: $t, npy: "small/${t}_patterns.npy"}}
    constants: {scale: {dtype: f32, data: 1}}
    graph: [{op: DequantizeLinear, in: [x, scale], out: y}]
    expect: {outputs: {y: {npy: "small/${t}_values.npy"}}}

  - name: dequantised_to
    doc: A difference may leave the stored dtype's range.
    opset: 23
    each:
      i4:       {t: i4,       x: [-8, 7, 0],       zero: 7,  y: [-30, 0, -14]}
      u4:       {t: u4,       x: [0, 15, 8],       zero: 15, y: [-30, 0, -14]}
      f8e4m3fn: {t: f8e4m3fn, x: [448, -1.125, 0], zero: 0,  y: [896, -2.25, 0]}
    matrix: {scale: [f16, f32], to: [f16, bf16]}
    inputs: {x: {dtype: $t, data: $x}}
    constants: {scale: {dtype: $scale, data: 2}, zero: {dtype: $t, data: $zero}}
    graph: [{op: DequantizeLinear, in: [x, scale, zero], out: y, attrs: {output_dtype: $to}}]
    expect: {outputs: {y: {dtype: $to, data: $y}}}

  - name: microscaling
    doc: Each block has a power of two for its scale. The quotients are taken in f32.
    opset: 24
    matrix: {t: [f4e2m1, f8e4m3fn, i8]}
    inputs: {x: &scaled {dtype: f32, data: [[0.75, -1.5, 4096, -1024, 0]]}, q: &elements {dtype: $t, data: [[3, -6, 4, -1, 0]]}}
    constants: {scale: {dtype: f8e8m0, data: [[0.25, 1024, 1]]}}
    graph:
      - {op: QuantizeLinear, in: [x, scale], out: y, attrs: {block_size: 2, output_dtype: $t, precision: f32}}
      - {op: DequantizeLinear, in: [q, scale], out: back, attrs: {block_size: 2, output_dtype: f32}}
    expect: {outputs: {y: *elements, back: *scaled}}

  - name: divided_by_a_power
    doc: By the text the division has the scale's precision, which would leave only powers of two.
    tags: [house-rule]
    opset: 24
    inputs: {x: {dtype: f32, data: [6, -10, 0]}}
    constants: {scale: {dtype: f8e8m0, data: 2}, zero: {dtype: i4, data: 0}}
    graph: *quantise
    expect: {outputs: {y: {dtype: i4, data: [3, -5, 0]}}}

  - name: zero_point_of_another_dtype
    opset: 21
    tolerance: null
    inputs: {x: {dtype: i4, data: [1, 2, 3]}}
    constants: {scale: *two, zero: {dtype: u4, data: 1}}
    graph: [{op: DequantizeLinear, in: [x, scale, zero], out: y}]
    control: {constants: {zero: {dtype: i4, data: 1}}}
    expect: {error: {stage: compile}}

  - name: matmul
    doc: The products are [[5, -3], [-4, 12]] and the scales make 2. Every dtype here holds the results.
    opset: 21
    each:
      f8e4m3fn:   {a: f8e4m3fn,   b: f8e4m3fn,   t: f8e4m3fn}
      f8e4m3fnuz: {a: f8e4m3fnuz, b: f8e4m3fnuz, t: f8e4m3fnuz}
      f8e5m2:     {a: f8e5m2,     b: f8e5m2,     t: f8e5m2}
      f8e5m2fnuz: {a: f8e5m2fnuz, b: f8e5m2fnuz, t: f8e5m2fnuz}
      mixed:      {a: f8e4m3fn,   b: f8e5m2,     t: i8}
    inputs:
      a: {dtype: $a, data: [[1.5, 0.5], [-2, 2]]}
      b: {dtype: $b, data: [[3, -3], [1, 3]]}
    constants:
      a_scale: {dtype: f32, data: 0.5}
      b_scale: {dtype: f32, data: 1}
      y_scale: {dtype: f32, data: 0.25}
      a_zero: {dtype: $a, data: 0}
      b_zero: {dtype: $b, data: 0}
      y_zero: *zero
    graph: [{op: QLinearMatMul, in: [a, a_scale, a_zero, b, b_scale, b_zero, y_scale, y_zero], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[10, -6], [-8, 24]]}}}
