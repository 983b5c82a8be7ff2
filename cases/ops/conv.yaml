cases:
  - name: every_dtype
    doc: The kernel is not flipped. The first result is 1*1 + 2*2 + 4*3 + 5*4, plus the bias.
    opset: 22
    matrix: {t: [f16, bf16, f32, f64]}
    inputs:
      x: {dtype: $t, data: [[[[1, 2, 3], [4, 5, 6], [7, 8, 9]]]]}
      w: {dtype: $t, data: [[[[1, 2], [3, 4]]]]}
      b: {dtype: $t, data: [100]}
    graph: [{op: Conv, in: [x, w, b], out: y, attrs: {kernel_shape: [2, 2]}}]
    expect: {outputs: {y: {dtype: $t, data: [[[[137, 147], [167, 177]]]]}}}
    tolerance: exact

  - name: window
    doc: With the kernel [10, 1], a result's two digits are the two elements under it.
    each:
      valid:      {attrs: {auto_pad: VALID}, want: [[[12, 23, 34, 45]]]}
      strides:    {attrs: {strides: [2]}, want: [[[12, 34]]]}
      dilations:  {attrs: {dilations: [3]}, want: [[[14, 25]]]}
      pads:       {attrs: {pads: [2, 1]}, want: [[[0, 1, 12, 23, 34, 45, 50]]]}
      same_upper: {attrs: {auto_pad: SAME_UPPER}, want: [[[12, 23, 34, 45, 50]]]}
      same_lower: {attrs: {auto_pad: SAME_LOWER, strides: [2]}, want: [[[1, 23, 45]]]}
      same_needs_no_padding: {attrs: {auto_pad: SAME_LOWER, strides: [5]}, want: [[[12]]]}
      largest_stride: {attrs: {strides: [9223372036854775807]}, want: [[[12]]]}
    inputs:
      x: {dtype: f32, data: [[[1, 2, 3, 4, 5]]]}
      w: {dtype: f32, data: [[[10, 1]]]}
    graph: [{op: Conv, in: [x, w], out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}
    tolerance: exact

  - name: random
    doc: A result sums at most 25 terms below 1, so f32 arithmetic in any order is within 25 * 25 * 2^-24.
    each:
      grouped:   {file: grouped, x: [2, 4, 7, 6], w: [6, 2, 3, 2], b: [6], attrs: {group: 2, strides: [2, 1], dilations: [1, 2], pads: [1, 0, 2, 1]}}
      depthwise: {file: depthwise, x: [1, 3, 5, 5], w: [3, 1, 3, 3], b: [3], attrs: {group: 3, pads: [1, 1, 1, 1]}}
      volume:    {file: volume, x: [1, 2, 4, 3, 5], w: [2, 2, 2, 2, 3], b: [2], attrs: {strides: [1, 1, 2], pads: [0, 1, 1, 0, 0, 1]}}
    inputs:
      x: {dtype: f32, shape: $x, random: {seed: 1, low: -1, high: 1}}
    constants:
      w: {dtype: f32, shape: $w, random: {seed: 2, low: -1, high: 1}}
      b: {dtype: f32, shape: $b, random: {seed: 3, low: -1, high: 1}}
    graph: [{op: Conv, in: [x, w, b], out: y, attrs: $attrs}]
    expect: {outputs: {y: {npy: "conv/${file}.npy"}}}
    tolerance: {atol: 4.0e-5}

  - name: empty
    each:
      no_images:   {x: [0, 1, 3], w: [2, 1, 2], y: [0, 2, 2]}
      no_channels: {x: [1, 0, 3], w: [2, 0, 2], y: [1, 2, 2]}
    inputs:
      x: {dtype: f32, shape: $x, fill: 1}
      w: {dtype: f32, shape: $w, fill: 1}
      b: {dtype: f32, data: [7, 7]}
    graph: [{op: Conv, in: [x, w, b], out: y}]
    expect: {outputs: {y: {dtype: f32, shape: $y, fill: 7}}}

  - name: refused
    each:
      channels:     {w: [2, 3, 2], attrs: {}, why: channels}
      filters:      {w: [3, 1, 2], attrs: {group: 2}, why: does not divide}
      no_groups:    {w: [2, 2, 2], attrs: {group: 0}, why: at least 1}
      rank:         {w: [2, 2, 2, 2], attrs: {}, why: rank 3}
      kernel_shape: {w: [2, 2, 2], attrs: {kernel_shape: [3]}, why: kernel_shape}
      zero_stride:  {w: [2, 2, 2], attrs: {strides: [0]}, why: strides}
      short_pads:   {w: [2, 2, 2], attrs: {pads: [1]}, why: 2 entries}
      too_wide:     {w: [2, 2, 3], attrs: {dilations: [9223372036854775807]}, why: window spans}
      two_paddings: {w: [2, 2, 2], attrs: {auto_pad: VALID, pads: [1, 1]}, why: auto_pad}
      auto_pad:     {w: [2, 2, 2], attrs: {auto_pad: SAME}, why: auto_pad}
    inputs: {x: {dtype: f32, shape: [1, 2, 5]}, w: {dtype: f32, shape: $w}}
    graph: [{op: Conv, in: [x, w], out: y, attrs: $attrs}]
    expect: {error: {stage: compile, contains: $why}}
