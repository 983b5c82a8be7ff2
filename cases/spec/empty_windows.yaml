# A pool's extent is floor((in + pads - dilation * (kernel - 1) - 1) / stride + 1), or the ceiling
# with ceil_mode. Where a window is a little wider than its input, that is 0, and no error.
defaults:
  inputs: {x: {dtype: f32, data: [[[4, 7]]]}}
cases:
  - &pool
    name: pool
    matrix: {op: [MaxPool, AveragePool, LpPool]}
    each:
      by_one:      {attrs: {kernel_shape: [3]}}                                   # floor(-1 / 1 + 1)
      by_a_stride: {attrs: {kernel_shape: [5], strides: [3]}}                     # floor(-3 / 3 + 1)
      dilated:     {attrs: {kernel_shape: [2], dilations: [2]}}                   # floor(-1 / 1 + 1)
      padded:      {attrs: {kernel_shape: [5], pads: [1, 1]}}                     # floor(-1 / 1 + 1)
      ceil_mode:   {attrs: {kernel_shape: [5], strides: [2], ceil_mode: 1}}       # ceil(-3 / 2 + 1)
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, shape: [1, 1, 0], data: []}}}

  - <<: *pool
    tags: [house-rule, shape-rule]
    each:
      rounds_down: {attrs: {kernel_shape: [3], strides: [2]}}                     # floor(-1 / 2 + 1)
      valid:       {attrs: {kernel_shape: [3], strides: [2], auto_pad: VALID}}    # floor(-1 / 2) + 1
      valid_ceil:  {attrs: {kernel_shape: [3], strides: [2], auto_pad: VALID, ceil_mode: 1}}  # ceil(0 / 2)

  - name: pool_keeps_its_other_axes
    inputs: {x: {dtype: f32, shape: [2, 3, 2, 5], fill: 1}}
    graph: [{op: MaxPool, in: x, out: [y, indices], attrs: {kernel_shape: [3, 2]}}]
    expect:
      outputs:
        y: {dtype: f32, shape: [2, 3, 0, 4], data: []}
        indices: {dtype: i64, shape: [2, 3, 0, 4], data: []}

  - name: ceil_mode_can_keep_one_window
    doc: ceil(-1 / 2 + 1) is 1.
    graph: [{op: MaxPool, in: x, out: y, attrs: {kernel_shape: [3], strides: [2], ceil_mode: 1}}]
    expect: {outputs: {y: {dtype: f32, data: [[[7]]]}}}

  - name: stft
    doc: frames = floor((2 - length) / step) + 1 is 0, and there are floor(length / 2) + 1 bins.
    each:
      by_one:    {length: 3, step: 1, bins: 2}
      by_a_step: {length: 4, step: 2, bins: 3}
    inputs: {x: {dtype: f32, data: [[[4], [7]]]}}
    constants: {step: {dtype: i64, data: $step}, length: {dtype: i64, data: $length}}
    graph: [{op: STFT, in: [x, step, "", length], out: y}]
    expect: {outputs: {y: {dtype: f32, shape: [1, 0, $bins, 2], data: []}}}

  - name: convolution
    doc: ONNX writes no formula for a convolution's extent, so this takes the pools'.
    tags: [house-rule, shape-rule]
    each:
      conv:      {op: Conv, in: [x, w], t: f32, result: f32}
      integer:   {op: ConvInteger, in: [x, w], t: u8, result: i32}
      quantised: {op: QLinearConv, in: [x, scale, zero, w, scale, zero, scale, zero], t: u8, result: u8}
      deformed:  {op: DeformConv, in: [x, w, offset], t: f32, result: f32}
    matrix: {stride: [1, 2]}
    inputs: {x: {dtype: $t, data: [[[[4, 7]]]]}}
    constants:
      w: {dtype: $t, shape: [2, 1, 1, 3], fill: 1}
      scale: {dtype: f32, data: 1}
      zero: {dtype: u8, data: 0}
      offset: {dtype: f32, shape: [1, 6, 1, 0], data: []}
    graph: [{op: $op, in: $in, out: y, attrs: {strides: [1, $stride]}}]
    expect: {outputs: {y: {dtype: $result, shape: [1, 2, 1, 0], data: []}}}

  - name: conv_transpose
    doc: stride * (in - 1) + kernel - pads is 1 + 1 - 2.
    constants: {w: {dtype: f32, data: [[[1]]]}}
    graph: [{op: ConvTranspose, in: [x, w], out: y, attrs: {pads: [1, 1]}}]
    expect: {outputs: {y: {dtype: f32, shape: [1, 1, 0], data: []}}}

  - name: col2im
    doc: An image of 2 holds no block of 3, so nothing is added to it. ONNX writes no formula here.
    tags: [house-rule]
    inputs: {x: {dtype: f32, shape: [1, 3, 0], data: []}}
    constants: {image: {dtype: i64, data: [2]}, block: {dtype: i64, data: [3]}}
    graph: [{op: Col2Im, in: [x, image, block], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[[0, 0]]]}}}
