# Arithmetic, activations and pools between Dequantize and Quantize, which engines run on integers or
# from a table. A fusion may round a result to the next step. Floats pass through a few roundings.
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
    inputs: {real: {dtype: f32, shape: [1, 3, 3, 3], random: {seed: 1, low: -6, high: 6}}}
    constants: {xz: *xz_i8, yz: *yz_i8}
    nodes: {x: {op: QuantizeLinear, in: [real, xs, xz]}, yf: {op: DequantizeLinear, in: [y, ys, yz]}}
    tolerance: {atol: 0.301}
x-inputs: &inputs {x: &bytes {dtype: u8, shape: [1, 3, 3, 3], random: {seed: 1, high: 256}}}
x-constants: &constants
  xs: {dtype: f32, data: 0.05}
  xz: {dtype: u8, data: 120}
  ys: {dtype: f32, data: 0.3}
  yz: {dtype: u8, data: 130}
x-second: &second {<<: *constants, ks: {dtype: f32, data: 0.03}, kz: {dtype: u8, data: 100}}
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {steps: 1, rtol: 1e-5, atol: 1e-5}
  expect: {every_output: {npz: patterns/quantised_arithmetic.npz, key: $case}}
cases:
  - name: binary
    matrix: {op: [Add, Mul]}
    inputs: &two {x: *bytes, k: {dtype: u8, shape: [3, 3], random: {seed: 2, high: 256}}}
    constants: *second
    graph: &binary
      - &x {op: DequantizeLinear, in: [x, xs, xz], out: xf}
      - &k {op: DequantizeLinear, in: [k, ks, kz], out: kf}
      - {op: $op, in: [xf, kf], out: r}
      - &y {op: QuantizeLinear, in: [r, ys, yz], out: y}
    variants:
      <<: *ends
      all_signed:      {inputs: {x: *signed, k: {dtype: i8, random: {seed: 2, low: -128, high: 128}}}, constants: {xz: *xz_i8, kz: {dtype: i8, data: -28}, yz: *yz_i8}}
      scalar_first:    {constants: {k: {data: 220}}, nodes: {r: {in: [kf, xf]}}}
      scalar_adds_axis: {constants: {k: {shape: [1, 1, 1, 1, 1], data: [220]}}}
      per_channel:     {constants: {k: {shape: [3, 1, 1]}}}
      both_stretch:    {inputs: {x: {shape: [4, 1, 1]}}}
      with_itself:     {inputs: {k: null}, constants: {ks: null, kz: null}, nodes: {kf: null, r: {in: [xf, xf]}}}
      float_operand:   {inputs: {k: null}, constants: {ks: null, kz: null, kf: {dtype: f32, data: [2.5, -1.7, 4]}}}

  - name: other_binary
    matrix: {op: [Sub, Max, Min, PRelu]}
    inputs: *two
    constants: *second
    graph: *binary

  - name: unary
    each:
      sigmoid:        {op: Sigmoid, attrs: {}, ys: 0.00390625, yz: 0}
      leaky_relu:     {op: LeakyRelu, attrs: {alpha: 0.3}, ys: 0.04, yz: 60}
      softmax:        {op: Softmax, attrs: {}, ys: 0.00390625, yz: 0}
      average_pool:   {op: AveragePool, attrs: {kernel_shape: [2, 2]}, ys: 0.04, yz: 130}
      global_average: {op: GlobalAveragePool, attrs: {}, ys: 0.02, yz: 130}
    inputs: *inputs
    constants: &own_range {<<: *constants, ys: {dtype: f32, data: $ys}, yz: {dtype: u8, data: $yz}}
    graph: &unary [*x, {op: $op, in: xf, out: r, attrs: $attrs}, *y]
    variants:
      signed:               {inputs: {x: *signed}, constants: {xz: *xz_i8, yz: {dtype: i8, data: -100}}}
      signed_output:        {constants: {yz: {dtype: i8, data: -100}}}
      other_output_range:   {constants: {ys: {data: 0.03}, yz: {data: 77}}}
      scale_above_one:      {constants: {xs: {data: 1.5}, ys: {data: 1.25}, yz: {data: 120}}}
      negative_input_scale: {constants: {xs: {data: -0.05}}}
      negative_output_scale: {constants: {ys: {data: -0.03}, yz: {data: 200}}}
      no_zero_points:       {inputs: {x: {random: {seed: 1, high: 90}}}, constants: {xz: null, yz: null}, nodes: {xf: {in: [x, xs]}, y: {in: [r, ys]}}}
      input_per_axis:       {constants: {xs: {data: [0.05, 0.02, 0.08]}, xz: {data: [120, 90, 140]}}}
      fed_parameters:       {inputs: {xs: {}, xz: {}, ys: {}, yz: {}}}
      result_is_output:     {outputs: [y, r]}

  - name: attributes
    each:
      leaky_default:    {op: LeakyRelu, attrs: {}, ys: 0.005, yz: 60}
      leaky_negative:   {op: LeakyRelu, attrs: {alpha: -1.5}, ys: 0.04, yz: 10}
      tanh:             {op: Tanh, attrs: {}, ys: 0.008, yz: 128}
      hard_swish:       {op: HardSwish, attrs: {}, ys: 0.03, yz: 20}
      hard_sigmoid:     {op: HardSigmoid, attrs: {alpha: 0.1, beta: 0.4}, ys: 0.004, yz: 0}
      abs:              {op: Abs, attrs: {}, ys: 0.05, yz: 120}
      neg:              {op: Neg, attrs: {}, ys: 0.05, yz: 120}
      log_softmax:      {op: LogSoftmax, attrs: {axis: 1}, ys: 0.06, yz: 255}
      pool_skips_pads:  {op: AveragePool, attrs: {kernel_shape: [2, 3], pads: [1, 1, 0, 1]}, ys: 0.05, yz: 120}
      pool_counts_pads: {op: AveragePool, attrs: {kernel_shape: [2, 3], pads: [1, 1, 0, 1], count_include_pad: 1}, ys: 0.05, yz: 120}
      pool_ceil:        {op: AveragePool, attrs: {kernel_shape: [2, 2], strides: [2, 2], ceil_mode: 1}, ys: 0.05, yz: 120}
      pool_same:        {op: AveragePool, attrs: {kernel_shape: [2, 2], auto_pad: SAME_LOWER}, ys: 0.05, yz: 120}
      pool_whole_padded: {op: AveragePool, attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 1]}, ys: 0.05, yz: 120}
      mean:             {op: ReduceMean, attrs: {axes: [2, 3]}, ys: 0.05, yz: 120}
      mean_of_channels: {op: ReduceMean, attrs: {axes: [1], keepdims: 0}, ys: 0.04, yz: 130}
      sum:              {op: ReduceSum, attrs: {}, ys: 0.4, yz: 120}
      norm:             {op: ReduceL2, attrs: {axes: [3]}, ys: 0.05, yz: 10}
    inputs: *inputs
    constants: *own_range
    graph: *unary

  - name: by_opset
    each:
      softmax_default_11:  {opset: 11, op: Softmax, attrs: {}}
      softmax_axis_2_11:   {opset: 11, op: Softmax, attrs: {axis: 2}}
      softmax_axis_1_13:   {opset: 13, op: Softmax, attrs: {axis: 1}}
      softmax_axis_2_21:   {opset: 21, op: Softmax, attrs: {axis: -2}}
      softmax_of_one:      {opset: 17, op: Softmax, attrs: {axis: 0}}
      pool_dilations_of_1: {opset: 19, op: AveragePool, attrs: {kernel_shape: [2, 2], dilations: [1, 1]}}
      pool_dilated:        {opset: 19, op: AveragePool, attrs: {kernel_shape: [2, 2], dilations: [2, 1]}}
    opset: $opset
    inputs: *inputs
    constants: {<<: *constants, xs: {dtype: f32, data: 0.01}, ys: {dtype: f32, data: 0.005}, yz: {dtype: u8, data: 30}}
    graph: *unary

  - name: concat
    inputs: {x: *bytes, k: {dtype: u8, shape: [1, 3, 3, 3], random: {seed: 2, high: 256}}}
    constants: {<<: *second, ys: {dtype: f32, data: 0.06}}
    graph: [*x, *k, {op: Concat, in: [xf, kf], out: r, attrs: {axis: 1}}, *y]
    variants:
      <<: &joined
        all_alike:         {constants: {ks: &xs {data: 0.05}, kz: &xz {data: 120}, ys: *xs, yz: *xz}}
        first_alike:       {constants: {ys: *xs, yz: *xz}}
        only_zero_differs: {constants: {ks: *xs, ys: *xs, yz: *xz}}
        only_scale_differs: {constants: {kz: *xz, ys: *xs, yz: *xz}}
        only_output_differs: {constants: {ks: *xs, kz: *xz}}
        negative_scale:    {constants: {ks: {data: -0.03}}}
        one_signed:        {inputs: {x: *signed}, constants: {xz: *xz_i8}}
        signed_output:     {constants: {yz: *yz_i8}}
        no_zero_point:     {constants: {kz: null}, nodes: {kf: {in: [k, ks]}}}
        one_per_axis:      {constants: {xs: {data: [0.05, 0.02, 0.08]}, xz: {data: [120, 90, 140]}}}
        result_is_output:  {outputs: [y, r]}
      last_axis:     {nodes: {r: {attrs: {axis: -1}}}}
      one_repeated:  {nodes: {r: {in: [kf, xf, kf]}}}
      one_empty:     {inputs: {k: {shape: [1, 0, 3, 3]}}}
      one_in_float:  {inputs: {k: null, kf: {dtype: f32, shape: [1, 1, 3, 3], random: {seed: 2, low: -5, high: 5}}}, constants: {ks: null, kz: null}}

  - name: where
    inputs: {<<: *two, c: &mask {dtype: bool, data: [[true, false, true], [false, false, true], [true, true, false]]}}
    constants: {<<: *second, ys: {dtype: f32, data: 0.06}}
    graph: [*x, *k, &where {op: Where, in: [c, xf, kf], out: r}, *y]
    variants: *joined

  - name: masked_fill
    doc: One branch is a float constant, which an engine may quantise to suit the other.
    inputs: {x: *bytes, c: *mask}
    constants: {<<: *constants, ys: {dtype: f32, data: 0.1}, kf: {dtype: f32, data: -9.3}}
    graph: [*x, *where, *y]
    variants:
      positive:        {constants: {kf: {data: 9.3}}}
      zero:            {constants: {kf: {data: 0}}}
      far_below:       {constants: {kf: {data: -10000}}}
      constant_first:  {nodes: {r: {in: [c, kf, xf]}}}
      row:             {constants: {kf: {data: [-9.3, 2, 7]}}}
      fed:             {inputs: {kf: {}}}
      shared:          {nodes: {other: {op: Add, in: [xf, kf]}}}
      signed:          {inputs: {x: *signed}, constants: {xz: *xz_i8, yz: *yz_i8}}
      signed_output:   {constants: {yz: *yz_i8}}
      no_zero_point:   {constants: {xz: null}, nodes: {xf: {in: [x, xs]}}}
      sixteen_bits:    {opset: 21, inputs: {x: {dtype: u16}}, constants: {xz: {dtype: u16}, yz: {dtype: u16, data: 300}}}
