# Convolutions between Dequantize and Quantize, which engines run on integers. A fusion may round a
# result to the next step. Floats are sums of 27 products of a few units. Signed weights stay within
# 63, so that two products with a byte fit 16 bits.
# Changes to the Dequantize before the op, and to the Quantize after it.
x-ends: &ends
  signed:                {inputs: {x: &signed {dtype: i8, random: {seed: 1, low: -128, high: 128}}}, constants: {xz: &xz_i8 {dtype: i8, data: -8}, yz: &yz_i8 {dtype: i8, data: 5}}}
  signed_input:          {inputs: {x: *signed}, constants: {xz: *xz_i8}}
  signed_output:         {constants: {yz: *yz_i8}}
  wide_output:           {opset: 21, constants: {yz: {dtype: u16, data: 250}}}
  no_input_zero:         {inputs: {x: {random: {seed: 1, high: 100}}}, constants: {xz: null}, nodes: {xf: {in: [x, xs]}}}
  no_output_zero:        {constants: {yz: null}, nodes: {y: {in: [r, ys]}}}
  negative_input_scale:  {constants: {xs: {data: -0.05}}}
  negative_output_scale: {constants: {ys: {data: -0.3}}}
  fed_parameters:        {inputs: {xs: {}, xz: {}, ys: {}, yz: {}}}
  input_per_axis:        {constants: {xs: {data: [0.05, 0.02, 0.08]}, xz: {data: [120, 90, 140]}}}
  output_per_axis:       {constants: {ys: {data: [0.3, 0.5, 0.7]}, yz: {data: [130, 100, 150]}}}
  operand_is_output:     {outputs: [y, xf]}
  operand_read_again:    {nodes: {other: {op: Neg, in: xf}}}
  result_is_output:      {outputs: [y, r]}
  quantised_twice:       {constants: {coarse: {dtype: f32, data: 0.7}}, nodes: {other: {op: QuantizeLinear, in: [r, coarse, yz]}}}
  left_in_float:         {constants: {ys: null, yz: null}, nodes: {y: null}}
  relu_not_implied:      {nodes: {a: {op: Relu, in: r}, y: {in: [a, ys, yz]}}}
  relu_implied:          {constants: {yz: {data: 0}}, nodes: {a: {op: Relu, in: r}, y: {in: [a, ys, yz]}}}
  clip_not_implied:
    constants: {low: {dtype: f32, data: 0}, high: {dtype: f32, data: 6}, yz: {data: 0}}
    nodes: {a: {op: Clip, in: [r, low, high]}, y: {in: [a, ys, yz]}}
  between_signed_pairs:
    doc: The graph starts and ends in floats, so an engine may store the bytes unsigned. The bound is one step.
    inputs: {real: {dtype: f32, shape: [1, 3, 4, 3], random: {seed: 1, low: -6, high: 6}}}
    constants: {xz: *xz_i8, yz: *yz_i8}
    nodes: {x: {op: QuantizeLinear, in: [real, xs, xz]}, yf: {op: DequantizeLinear, in: [y, ys, yz]}}
    tolerance: {atol: 0.301}
x-weights: &weights
  no_bias:               {constants: {b: null, bs: null}, nodes: {bf: null, r: {in: [xf, wf]}}}
  bias_scale_larger:     {constants: {bs: {data: 0.003}}}
  bias_scale_negative:   {constants: {bs: {data: -0.001}}}
  bias_per_axis:         {constants: {bs: {data: [0.001, 0.003, 0.0002]}}, nodes: {bf: {attrs: {axis: 0}}}}
  bias_with_zero_point:  {constants: {b: {dtype: i8, data: [90, -70, 20]}, bs: {data: 0.1}, bz: {dtype: i8, data: 40}}, nodes: {bf: {in: [b, bs, bz]}}}
  float_bias:            {constants: {b: null, bs: null, bf: &float_bias {dtype: f32, data: [5.2, -7.1, 3.3]}}}
  filters_on_axis_0:     {constants: &per_axis {ws: &scales {data: [0.02, 0.01, 0.03]}, wz: &zeros {data: [0, 0, 0]}, bs: {data: [0.001, 0.0005, 0.0015]}}, nodes: {wf: {attrs: {axis: 0}}, bf: {attrs: {axis: 0}}}}
  filters_on_axis_1:     {constants: *per_axis, nodes: {bf: {attrs: {axis: 0}}}}
  float_bias_and_axis_0: {constants: &float_bias_per_axis {ws: *scales, wz: *zeros, b: null, bs: null, bf: *float_bias}, nodes: {wf: {attrs: {axis: 0}}}}
  float_bias_and_axis_1: {constants: *float_bias_per_axis}
  weight_zero_point:     {constants: {wz: {data: 17}}}
  no_weight_zero:        {constants: {wz: null}, nodes: {wf: {in: [w, ws]}}}
x-inputs: &inputs {x: {dtype: u8, shape: [1, 3, 4, 3], random: {seed: 1, high: 256}}}
x-constants: &constants
  xs: {dtype: f32, data: 0.05}
  xz: {dtype: u8, data: 120}
  w:  {dtype: i8, shape: [3, 3, 3, 3], random: {seed: 2, low: -60, high: 61}}
  ws: {dtype: f32, data: 0.02}
  wz: {dtype: i8, data: 0}
  b:  {dtype: i32, data: [5200, -7100, 3300]}
  bs: {dtype: f32, data: 0.001}
  ys: {dtype: f32, data: 0.3}
  yz: {dtype: u8, data: 130}
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {steps: 1, rtol: 1e-5, atol: 1e-4}
  expect: {every_output: {npz: patterns/quantised_conv.npz, key: $case}}
cases:
  - name: conv
    inputs: *inputs
    constants: *constants
    graph:
      - &x {op: DequantizeLinear, in: [x, xs, xz], out: xf}
      - &w {op: DequantizeLinear, in: [w, ws, wz], out: wf}
      - &b {op: DequantizeLinear, in: [b, bs], out: bf}
      - {op: Conv, in: [xf, wf, bf], out: r, attrs: {pads: [1, 1, 1, 1]}}
      - &y {op: QuantizeLinear, in: [r, ys, yz], out: y}
    variants:
      <<: [*ends, *weights]
      bias_cancels_large_sum:
        doc: The bias scale is under 1% from the product of the others, which is several steps here.
        inputs: {x: {random: {seed: 1, low: 245, high: 256}}}
        constants: {xz: {data: 0}, w: {random: {seed: 2, low: 58, high: 62}}, b: {data: [-400000, -402000, -398000]}, bs: {data: 0.001008}}
        nodes: {r: {attrs: {pads: null}}}
      bias_scale_among_tiny_ones:
        doc: The scales are so small that an absolute comparison finds any two equal.
        constants: {xs: {data: 5.0e-5}, ws: {data: 2.0e-5}, bs: {data: 3.0e-9}, ys: {data: 3.0e-7}}
      float_bias_beyond_i32:
        doc: In units of the product of the scales, the bias does not fit 32 bits.
        constants: {xs: {data: 5.0e-5}, ws: {data: 2.0e-5}, b: null, bs: null, bf: *float_bias}
      fed_bias:             {inputs: {b: {}}}
      fed_weights:          {inputs: {w: {}}}
      unsigned_weights:     {constants: {w: {dtype: u8, random: {seed: 2, low: 40, high: 160}}, wz: {dtype: u8, data: 100}}}
      negative_weight_scale: {constants: {ws: {data: -0.02}, bs: {data: -0.001}}}
      one_bias_scale:       {constants: {ws: *scales, wz: *zeros}, nodes: {wf: {attrs: {axis: 0}}}}
      zero_point_per_filter: {constants: {<<: *per_axis, wz: {data: [10, -20, 3]}}, nodes: {wf: {attrs: {axis: 0}}, bf: {attrs: {axis: 0}}}}
      filters_on_axis_2:    {constants: *per_axis, nodes: {wf: {attrs: {axis: 2}}, bf: {attrs: {axis: 0}}}}
      filters_on_last_axis: {constants: *per_axis, nodes: {wf: {attrs: {axis: -1}}, bf: {attrs: {axis: 0}}}}
      filters_on_axis_minus_4: {constants: *per_axis, nodes: {wf: {attrs: {axis: -4}}, bf: {attrs: {axis: 0}}}}
      blocked_channels:
        opset: 21
        constants: {ws: {shape: [3, 2, 3, 3], random: {seed: 3, low: 0.005, high: 0.03}}, wz: null}
        nodes: {wf: {in: [w, ws], attrs: {axis: 1, block_size: 2}}}
      blocked_filters:
        opset: 21
        constants: {ws: {shape: [2, 3, 3, 3], random: {seed: 3, low: 0.005, high: 0.03}}, wz: null}
        nodes: {wf: {in: [w, ws], attrs: {axis: 0, block_size: 2}}}
      sixteen_bits:
        opset: 21
        inputs: {x: {dtype: u16, random: {seed: 1, high: 65536}}}
        constants: {xs: {data: 0.0002}, xz: {dtype: u16, data: 30000}, bs: {data: 4.0e-6}, ys: {data: 0.002}, yz: {dtype: u16, data: 33000}}
      strided:              {nodes: {r: {attrs: {strides: [2, 1], pads: [2, 0, 1, 1]}}}}
      dilated:              {nodes: {r: {attrs: {dilations: [2, 1]}}}}
      same_lower:           {nodes: {r: {attrs: {pads: null, auto_pad: SAME_LOWER, strides: [2, 2]}}}}
      depthwise:            {constants: {w: {shape: [3, 1, 3, 3]}}, nodes: {r: {attrs: {group: 3}}}}
      pointwise:            {constants: {w: {shape: [3, 3, 1, 1]}}, nodes: {r: {attrs: {pads: null}}}}
      one_spatial_axis:     {inputs: {x: {shape: [2, 3, 5]}}, constants: {w: {shape: [3, 3, 2]}}, nodes: {r: {attrs: {pads: [1, 0]}}}}
      shared_weights:       {nodes: {r2: {op: Conv, in: [xf, wf]}, y2: {op: QuantizeLinear, in: [r2, ys, yz]}}}
      bias_shared_across_scales:
        constants: {xs2: {dtype: f32, data: 0.02}, b: null, bs: null, bf: *float_bias}
        nodes: {xf2: {op: DequantizeLinear, in: [x, xs2, xz]}, r2: {op: Conv, in: [xf2, wf, bf]}, y2: {op: QuantizeLinear, in: [r2, ys, yz]}}
      zero_padded_first:
        constants: {pads: {dtype: i64, data: [0, 0, 1, 0, 0, 0, 0, 1]}}
        nodes: {p: {op: Pad, in: [xf, pads]}, r: {in: [p, wf, bf]}}
      bytes_padded_first:
        doc: A byte of 0 is not the zero point, with which the convolution itself would pad.
        constants: {pads: {dtype: i64, data: [0, 0, 1, 0, 0, 0, 0, 1]}}
        nodes: {p: {op: Pad, in: [x, pads]}, xf: {in: [p, xs, xz]}}
      weights_quantised_in_graph:
        constants: {real: {dtype: f32, shape: [3, 3, 3, 3], random: {seed: 2, low: -1.2, high: 1.2}}}
        nodes: {w: {op: QuantizeLinear, in: [real, ws, wz]}}

  - name: conv_transpose
    inputs: *inputs
    constants: *constants
    graph: [*x, *w, *b, {op: ConvTranspose, in: [xf, wf, bf], out: r, attrs: {pads: [1, 1, 1, 0]}}, *y]
    variants:
      <<: *weights
      strided: {nodes: {r: {attrs: {strides: [2, 1], output_padding: [1, 0]}}}}
      signed:  {inputs: {x: *signed}, constants: {xz: *xz_i8, yz: *yz_i8}}

  - name: float_weights
    doc: Only the neighbours are quantised. The operand stays within 128, in case the weights become bytes.
    matrix: {op: [Conv, ConvTranspose]}
    inputs: {x: {dtype: u8, shape: [1, 2, 3, 3], random: {seed: 1, high: 128}}}
    constants:
      xs: {dtype: f32, data: 0.05}
      xz: {dtype: u8, data: 60}
      wf: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 2, low: -1, high: 1}}
      bf: {dtype: f32, data: [2.2, -3.1]}
      ys: {dtype: f32, data: 0.1}
      yz: {dtype: u8, data: 130}
    graph: [*x, {op: $op, in: [xf, wf, bf], out: r}, *y]
    variants:
      no_bias:     {constants: {bf: null}, nodes: {r: {in: [xf, wf]}}}
      fed_weights: {inputs: {wf: {}}}
      one_large_weight:
        doc: The large weight meets a channel of zeros. Beside it, the others would round to nothing.
        inputs: {x: {data: [[[[10, 120], [90, 30]], [[60, 60], [60, 60]]]]}}
        constants: {wf: {data: [[[[0.9]], [[-0.7]]], [[[0.6]], [[500]]]]}}

  - name: channels_last
    doc: Engines move a quantised convolution to channels-last, and the ops after it too.
    inputs: *inputs
    constants: {<<: *constants, k: {dtype: i64, data: $k}}
    each:
      pad:    {op: Pad, in: [c, k], k: [0, 1, 0, 2, 0, 0, 1, 0], attrs: {mode: edge}}
      resize: {op: Resize, in: [c, "", "", k], k: [1, 3, 8, 3], attrs: {}}
      gather: {op: Gather, in: [c, k], k: [2, 0], attrs: {axis: 1}}
      tile:   {op: Tile, in: [c, k], k: [1, 2, 1, 1], attrs: {}}
    graph: [*x, *w, *b, &conv {op: Conv, in: [xf, wf, bf], out: r, attrs: {pads: [1, 1, 1, 1]}}, &c {op: QuantizeLinear, in: [r, ys, yz], out: c}, {op: $op, in: $in, out: y, attrs: $attrs}]

  - name: then_quantised
    doc: The second op does not magnify the step by which the first may be off, and may add its own.
    inputs: *inputs
    constants: *constants
    each:
      max_pool:       {op: MaxPool, in: cf, attrs: {kernel_shape: [2, 3], pads: [1, 0, 0, 1]}}
      average_pool:   {op: AveragePool, in: cf, attrs: {kernel_shape: [3, 2], pads: [1, 0, 0, 1]}}
      global_average: {op: GlobalAveragePool, in: cf, attrs: {}}
      residual:       {op: Add, in: [cf, xf], attrs: {}}
      concat:         {op: Concat, in: [cf, xf], attrs: {axis: 1}}
      leaky_relu:     {op: LeakyRelu, in: cf, attrs: {alpha: 0.3}}
      transpose:      {op: Transpose, in: cf, attrs: {perm: [0, 3, 2, 1]}}
    graph: [*x, *w, *b, *conv, *c, {op: DequantizeLinear, in: [c, ys, yz], out: cf}, {op: $op, in: $in, out: p, attrs: $attrs}, {op: QuantizeLinear, in: [p, ys, yz], out: y}]
    tolerance: {steps: 2}

  - name: conv_integer
    inputs: {x: {dtype: f32, shape: [1, 3, 3, 3], random: {seed: 1, low: -2, high: 3}}}
    constants:
      w:  {dtype: u8, shape: [3, 3, 2, 2], random: {seed: 2, high: 120}}
      ws: {dtype: f32, data: 0.02}
      wz: {dtype: u8, data: 55}
      b:  {dtype: f32, shape: [1, 3, 1, 1], data: [2.2, -3.1, 0.7]}
    graph:
      - {op: DynamicQuantizeLinear, in: x, out: [q, xs, xz]}
      - {op: ConvInteger, in: [q, w, xz, wz], out: sum, attrs: {pads: [1, 0, 0, 1]}}
      - {op: Cast, in: sum, out: real, attrs: {to: f32}}
      - {op: Mul, in: [xs, ws], out: scale}
      - {op: Mul, in: [real, scale], out: scaled}
      - {op: Add, in: [scaled, b], out: y}
    variants:
      scale_per_filter: {constants: {ws: {shape: [3, 1, 1], data: [0.02, 0.01, 0.03]}}}
      scale_per_column: {constants: {ws: {data: [0.02, 0.01, 0.03]}}}
      bias_per_column:  {constants: {b: {shape: [3]}}}
      no_zero_points:   {nodes: {sum: {in: [q, w]}}, tolerance: {rtol: 1e-5}}
      sum_is_output:    {outputs: [y, sum], tolerance: {rtol: 1e-5, atol: 1e-4}}
      bytes_padded_first:
        constants: {pads: {dtype: i64, data: [0, 0, 1, 0, 0, 0, 0, 1]}}
        nodes: {p: {op: Pad, in: [q, pads]}, sum: {in: [p, w, xz, wz], attrs: {pads: null}}}
