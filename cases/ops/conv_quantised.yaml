x-y: &y {npz: ops/conv_quantised.npz, key: $case}
x-signs: &signs
  u8_u8: {a: u8, a_low: 0, a_high: 256, a_zero: 131, b: u8, b_low: 0, b_high: 256, b_zero: 120}
  u8_i8: {a: u8, a_low: 0, a_high: 256, a_zero: 131, b: i8, b_low: -128, b_high: 128, b_zero: -3}
  i8_u8: {a: i8, a_low: -128, a_high: 128, a_zero: -7, b: u8, b_low: 0, b_high: 256, b_zero: 130}
  i8_i8: {a: i8, a_low: -128, a_high: 128, a_zero: -7, b: i8, b_low: -128, b_high: 128, b_zero: 5}
x-signed-operands: &signed_operands
  x: {dtype: $a, shape: [2, 3, 4, 5], random: {seed: 1, low: $a_low, high: $a_high}}
  w: {dtype: $b, shape: [2, 3, 2, 3], random: {seed: 2, low: $b_low, high: $b_high}}
  x0: {dtype: $a, data: $a_zero}
  w0: {dtype: $b, data: $b_zero}
x-geometries: &geometries
  pointwise:    {x: [2, 5, 2, 3], w: [4, 5, 1, 1], attrs: {}}
  grouped:      {x: [2, 6, 6, 5], w: [4, 3, 3, 2], attrs: {group: 2, strides: [2, 1], dilations: [1, 2], pads: [1, 0, 2, 1]}}
  depthwise:    {x: [1, 4, 4, 5], w: [4, 1, 3, 3], attrs: {group: 4, pads: [1, 1, 1, 1]}}
  same_lower:   {x: [1, 2, 4, 5], w: [4, 2, 2, 2], attrs: {auto_pad: SAME_LOWER}}
  line:         {x: [1, 2, 17], w: [4, 2, 3], attrs: {strides: [2]}}
  volume:       {x: [1, 2, 3, 3, 4], w: [4, 2, 2, 1, 3], attrs: {}}
  odd_channels: {x: [1, 67, 2, 3], w: [4, 67, 1, 2], attrs: {}}
x-operands: &operands
  x: {dtype: u8, shape: $x, random: {seed: 3, high: 256}}
  w: {dtype: u8, shape: $w, random: {seed: 4, high: 256}}
cases:
  - name: integer_signs
    doc: Padding stands for the real number 0, which is the zero point.
    tags: [byte-products]
    each: *signs
    inputs: *signed_operands
    graph: [{op: ConvInteger, in: [x, w, x0, w0], out: y, attrs: {pads: [1, 0, 0, 1]}}]
    expect: {outputs: {y: *y}}

  - name: integer_geometry
    each: *geometries
    inputs: *operands
    constants: {x0: {dtype: u8, data: 200}}
    graph: [{op: ConvInteger, in: [x, w, x0], out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - name: integer_zero_point_for_each_filter
    inputs: {x: {dtype: u8, data: [[[[1, 2]]]]}, w: {dtype: u8, data: [[[[10]]], [[[10]]]]}, w0: {dtype: u8, data: [3, 250]}}
    graph: [{op: ConvInteger, in: [x, w, "", w0], out: y}]
    expect: {outputs: {y: {dtype: i32, data: [[[[7, 14]], [[-240, -480]]]]}}}

  - name: integer_long_sum
    doc: 1031 equal products. A pair of them overflows i16, and the odd totals do not fit f32.
    each:
      u8_u8: {a: u8, x: 255, b: u8, w: 255, y: 67040775}
      u8_i8: {a: u8, x: 255, b: i8, w: 127, y: 33388935}
      i8_i8: {a: i8, x: -128, b: i8, w: -128, y: 16891904}
    inputs: {x: {dtype: $a, shape: [1, 1031, 1, 1], fill: $x}, w: {dtype: $b, shape: [1, 1031, 1, 1], fill: $w}}
    graph: [{op: ConvInteger, in: [x, w], out: y}]
    expect: {outputs: {y: {dtype: i32, data: [[[[$y]]]]}}}

  - name: linear_signs
    doc: The scales are powers of two, so no arithmetic rounds before the last step.
    tags: [byte-products]
    each: *signs
    inputs: *signed_operands
    constants: {xs: {dtype: f32, data: 0.25}, ws: {dtype: f32, data: 0.03125}, ys: {dtype: f32, data: 2}}
    graph: [{op: QLinearConv, in: [x, xs, x0, w, ws, w0, ys, x0], out: y, attrs: {pads: [1, 0, 0, 1]}}]
    expect: {outputs: {y: *y}}

  - name: linear_geometry
    each: *geometries
    inputs: *operands
    constants:
      xs: {dtype: f32, data: 0.25}
      ws: {dtype: f32, data: [0.03125, 0.015625, 0.0078125, 0.0625]}
      ys: {dtype: f32, data: 4}
      x0: {dtype: u8, data: 140}
      w0: {dtype: u8, data: [125, 125, 125, 125]}
      y0: {dtype: u8, data: 101}
      b: {dtype: i32, data: [9000, -9000, 40000, 0]}
    graph: [{op: QLinearConv, in: [x, xs, x0, w, ws, w0, ys, y0, b], out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - &linear_rounding
    name: linear_rounding
    doc: x times w, halved, plus a zero point of 1.
    each:
      saturates_u8:  {t: u8, x: [126, 127, 128, 255], w: 4, y: [253, 255, 255, 255]}
      saturates_i8:  {t: i8, x: [-128, -65, -64, 63, 64], w: 4, y: [-128, -128, -127, 127, 127]}
    inputs: {x: {dtype: $t, data: [[[$x]]]}}
    constants:
      w: {dtype: $t, data: [[[[$w]]]]}
      one: {dtype: f32, data: 1}
      two: {dtype: f32, data: 2}
      zero: {dtype: $t, data: 0}
      y0: {dtype: $t, data: 1}
    graph: [{op: QLinearConv, in: [x, one, zero, w, one, zero, two, y0], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[[$y]]]}}}

  - <<: *linear_rounding
    tags: [house-rule]
    doc: >-
      A tie goes to even before the zero point of 1 is added, as in QuantizeLinear. QLinearConv's
      text does not say so, and onnx.reference adds it first.
    each:
      ties_u8: {t: u8, x: [1, 3, 5, 7], w: 1, y: [1, 3, 3, 5]}
      ties_i8: {t: i8, x: [-5, -3, -1, 1, 3], w: 1, y: [-1, -1, 1, 1, 3]}

  - name: refused
    each:
      integer: {op: ConvInteger, in: [x, w]}
      linear:  {op: QLinearConv, in: [x, scale, zero, w, scale, zero, scale, zero]}
    inputs: {x: {dtype: u8, shape: [1, 2, 3]}, w: {dtype: u8, shape: [1, 3, 1]}}
    constants: {scale: {dtype: f32, data: 1}, zero: {dtype: u8, data: 0}}
    graph: [{op: $op, in: $in, out: y}]
    control: {inputs: {w: {dtype: u8, shape: [1, 2, 1]}}}
    expect: {error: {stage: compile, contains: channels}}
