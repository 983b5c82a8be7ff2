# Biases and scales around a convolution, which optimisers fold into its weights. Extents are equal,
# so that a constant along the wrong axis still broadcasts.
# Terms are a few units and sums are short, so the tolerance allows any order of summing, constants
# folded into weights, and f16 kept in f32 between ops.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 5e-5, f16: {rtol: 0.01, atol: 0.04}, f64: {rtol: 1e-9, atol: 1e-9}}
  expect: {every_output: {npz: patterns/conv_affine.npz, key: $case}}
cases:
  - name: then
    matrix: {op: [Add, Mul]}
    inputs: &image {x: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: &weights
      w: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 2, low: -1, high: 1}}
      b: {dtype: f32, data: [0.75, -1.5]}
      k: {dtype: f32, shape: [2, 1, 1], random: {seed: 4, low: 0.5, high: 2}}
    graph: &then
      - {op: Conv, in: [x, w, b], out: c}
      - {op: $op, in: [c, k], out: y}
    variants:
      no_bias:        &no_bias {nodes: {c: {in: [x, w]}}}
      bias_left_out:  {nodes: {c: {in: [x, w, ""]}}}
      full_rank:      {constants: {k: {shape: [1, 2, 1, 1]}}}
      scalar:         &scalar {constants: {k: {data: -1.5}}}
      scalar_no_bias: {constants: {k: {data: -1.5}}, nodes: {c: {in: [x, w]}}}
      one_element:    {constants: {k: {shape: [1]}}, nodes: {c: {in: [x, w]}}}
      one_for_all:    {constants: {k: {shape: [1, 1, 1, 1]}}}
      one_of_rank_5:  {constants: {k: {shape: [1, 1, 1, 1, 1]}}}
      rank_5:         {constants: {k: {shape: [1, 2, 1, 1, 1]}}}
      along_width:    &along_width {constants: {k: {shape: [2]}}}
      along_height:   {constants: {k: {shape: [2, 1]}}}
      along_batch:    {constants: {k: {shape: [2, 1, 1, 1]}}}
      per_element:    {constants: {k: {shape: [2, 2, 2]}}}
      grows_channels: {constants: {w: {shape: [1, 2, 2, 2]}, b: {data: [0.75]}}}
      zero_and_minus: {constants: {k: {data: [[[0]], [[-2]]]}}}
      reversed:       {nodes: {y: {in: [k, c]}}}
      fed_operand:    {inputs: {k: {}}}
      fed_weights:    {inputs: {w: {}}}
      fed_bias:       {inputs: {b: {}}}
      conv_is_output: &conv_is_output {outputs: [y, c]}
      conv_read_again: &read_again {nodes: {z: {op: Neg, in: c}}}
      shared_weights: &shared {nodes: {z: {op: Conv, in: [x, w, b], attrs: {strides: [2, 2]}}}}
      shared_operand: {nodes: {z: {op: Sub, in: [x, k]}}}
      grouped:        {inputs: {x: {shape: [1, 4, 3, 3]}}, constants: {w: {shape: [6, 2, 2, 2]}, b: {shape: [6], random: {seed: 3, low: -1, high: 1}}, k: {shape: [6, 1, 1]}}, nodes: {c: {attrs: {group: 2}}}}
      depthwise:      &depthwise {constants: {w: {shape: [2, 1, 2, 2]}}, nodes: {c: {attrs: {group: 2}}}}
      every_attribute: {nodes: {c: {attrs: {pads: [1, 0, 2, 1], strides: [2, 1], dilations: [1, 2]}}}}
      line:           {inputs: {x: {shape: [1, 2, 3]}}, constants: {w: {shape: [2, 2, 2]}, k: {shape: [2, 1]}}}
      line_batch:     {inputs: {x: {shape: [2, 2, 3]}}, constants: {w: {shape: [2, 2, 2]}}}
      volume:         {inputs: {x: {shape: [1, 2, 3, 3, 3]}}, constants: {w: {shape: [2, 2, 2, 2, 2]}, k: {shape: [2, 1, 1, 1]}}}
      volume_depth:   {inputs: {x: {shape: [1, 2, 3, 3, 3]}}, constants: {w: {shape: [2, 2, 2, 2, 2]}}}
      transposed:     {nodes: {c: {op: ConvTranspose}}}
      transposed_grouped: {constants: {b: {shape: [4], random: {seed: 3, low: -1, high: 1}}, k: {shape: [4, 1, 1]}}, nodes: {c: {op: ConvTranspose, attrs: {group: 2}}}}
      half:           {inputs: {x: {dtype: f16}}, constants: {w: {dtype: f16}, b: {dtype: f16}, k: {dtype: f16}}}

  - name: then_inverse
    doc: The filters are positive, so that the convolution is safe to divide by.
    matrix: {op: [Sub, Div]}
    inputs: {x: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 1, low: 0.5, high: 2}}}
    constants: {w: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 2, low: 0.5, high: 2}}, b: {dtype: f32, data: [0.75, 1.5]}, k: {dtype: f32, shape: [2, 1, 1], random: {seed: 4, low: 0.5, high: 2}}}
    graph: *then
    variants:
      reversed:    {nodes: {y: {in: [k, c]}}}
      no_bias:     *no_bias
      scalar:      *scalar
      along_width: *along_width

  - name: before
    doc: A shift of the image does not reach the padding, and a scale does not reach the bias.
    matrix: {op: [Add, Mul]}
    inputs: *image
    constants: *weights
    graph:
      - {op: $op, in: [x, k], out: s}
      - {op: Conv, in: [s, w, b], out: c}
    variants:
      padded:         {nodes: {c: {attrs: {pads: [1, 1, 1, 1]}}}}
      same_padding:   {nodes: {c: {attrs: {auto_pad: SAME_UPPER}}}}
      scalar:         *scalar
      along_width:    {inputs: {x: {shape: [1, 2, 2, 2]}}, constants: {k: {shape: [2]}}}
      grows_channels: {inputs: {x: {shape: [1, 1, 3, 3]}}}
      depthwise:      *depthwise
      transposed:     {nodes: {c: {op: ConvTranspose, attrs: {strides: [2, 1]}}}}
      shared_weights: *shared

  - name: scale_and_shift
    inputs: *image
    constants:
      w: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 2, low: -1, high: 1}}
      b: {dtype: f32, data: [0.75, -1.5]}
      k: {dtype: f32, data: [[[1.5]], [[-0.5]]]}
      h: {dtype: f32, data: [[[-2]], [[3]]]}
    graph:
      - {op: Conv, in: [x, w, b], out: c}
      - {op: Mul, in: [c, k], out: s}
      - {op: Add, in: [s, h], out: y}
    variants:
      no_bias:          *no_bias
      shift_first:      {nodes: {s: {op: Add}, y: {op: Mul}}}
      two_shifts:       {nodes: {s: {op: Add}}}
      one_constant:     {nodes: {y: {in: [s, k]}}}
      scaled_is_output: {outputs: [y, s]}
      relu_between:     {nodes: {r: {op: Relu, in: c}, s: {in: [r, k]}}}
      twin_branch:      {nodes: {d: {op: Conv, in: [x, w, b], attrs: {pads: [1, 0, 0, 0]}}, z: {op: Mul, in: [d, h]}}}

  - name: half_between_casts
    doc: An engine without f16 kernels may widen the weights ahead of time.
    inputs: {x: {dtype: f16, shape: [1, 2, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: {w: {dtype: f16, shape: [2, 2, 2, 2], random: {seed: 2, low: -1, high: 1}}, b: {dtype: f16, data: [0.75, -1.5]}}
    graph:
      - {op: Conv, in: [x, w, b], out: c}
      - {op: Relu, in: c, out: y}
    variants:
      shared_weights:  *shared
      weights_as_data: {nodes: {z: {op: Concat, in: [w, y], attrs: {axis: 0}}}}
      conv_is_output:  *conv_is_output
