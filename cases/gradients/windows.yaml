# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  x: &dx {npz: gradients/windows.npz, key: "${case}::x", tolerance: {atol: {npz: gradients/windows.npz, key: "${case}::x::atol"}}}
  w: &dw {npz: gradients/windows.npz, key: "${case}::w", tolerance: {atol: {npz: gradients/windows.npz, key: "${case}::w::atol"}}}
  b: &db {npz: gradients/windows.npz, key: "${case}::b", tolerance: {atol: {npz: gradients/windows.npz, key: "${case}::b::atol"}}}
defaults:
  inputs: {x: &x {dtype: f32, shape: $x, random: {seed: 1, low: -1}}}
  backward: {y: {dtype: f32, shape: $y, random: {seed: 9, low: -1}}}
  expect: {gradients: {x: *dx}}
cases:
  - name: conv
    doc: With a stride, the last elements may be in no window.
    each:
      plain:      {x: [1, 2, 3, 3], w: [2, 2, 2, 2], y: [1, 2, 2, 2], attrs: {}}
      pointwise:  {x: [2, 3, 1, 2], w: [3, 3, 1, 1], y: [2, 3, 1, 2], attrs: {}}
      strided:    {x: [1, 1, 5, 4], w: [2, 1, 2, 2], y: [1, 2, 2, 1], attrs: {strides: [2, 3]}}
      dilated:    {x: [1, 1, 4, 4], w: [2, 1, 2, 2], y: [1, 2, 2, 1], attrs: {dilations: [2, 3]}}
      padded:     {x: [1, 1, 2, 3], w: [2, 1, 2, 2], y: [1, 2, 2, 4], attrs: {pads: [1, 0, 0, 2]}}
      grouped:    {x: [2, 4, 3], w: [6, 2, 2], y: [2, 6, 2], attrs: {group: 2}}
      depthwise:  {x: [1, 2, 3, 3], w: [4, 1, 2, 2], y: [1, 4, 2, 2], attrs: {group: 2}}
      same_upper: {x: [1, 2, 6], w: [2, 2, 3], y: [1, 2, 3], attrs: {auto_pad: SAME_UPPER, strides: [2]}}
      same_lower: {x: [1, 2, 6], w: [2, 2, 3], y: [1, 2, 3], attrs: {auto_pad: SAME_LOWER, strides: [2]}}
      valid:      {x: [1, 2, 6], w: [2, 2, 3], y: [1, 2, 2], attrs: {auto_pad: VALID, strides: [2]}}
      everything: {x: [2, 2, 8], w: [4, 1, 3], y: [2, 4, 3], attrs: {group: 2, strides: [3], dilations: [2], pads: [3, 1]}}
      volume:     {x: [1, 1, 3, 2, 3], w: [1, 1, 2, 1, 2], y: [1, 1, 2, 2, 1], attrs: {strides: [1, 1, 2]}}
    inputs: &filtered {x: *x, w: &w {dtype: f32, shape: $w, random: {seed: 2, low: -1}}}
    graph: [{op: Conv, in: [x, w], out: y, attrs: $attrs}]
    expect: {gradients: {x: *dx, w: *dw}}

  - name: conv_transpose
    each:
      plain:          {x: [1, 2, 2, 2], w: [2, 2, 2, 2], y: [1, 2, 3, 3], attrs: {}}
      strided:        {x: [1, 1, 2, 2], w: [1, 2, 2, 2], y: [1, 2, 4, 5], attrs: {strides: [2, 3]}}
      dilated:        {x: [2, 1, 3], w: [1, 2, 3], y: [2, 2, 7], attrs: {dilations: [2]}}
      cropped:        {x: [1, 1, 2, 3], w: [1, 2, 2, 2], y: [1, 2, 2, 2], attrs: {pads: [1, 0, 0, 2]}}
      grouped:        {x: [2, 4, 2], w: [4, 3, 2], y: [2, 6, 3], attrs: {group: 2}}
      output_padding: {x: [1, 2, 3], w: [2, 2, 3], y: [1, 2, 9], attrs: {strides: [3], pads: [1, 1], output_padding: [2]}}
      output_shape:   {x: [1, 2, 3], w: [2, 2, 3], y: [1, 2, 6], attrs: {strides: [2], output_shape: [6]}}
      same_upper:     {x: [1, 2, 3], w: [2, 2, 3], y: [1, 2, 6], attrs: {strides: [2], auto_pad: SAME_UPPER}}
      same_lower:     {x: [1, 2, 3], w: [2, 2, 3], y: [1, 2, 6], attrs: {strides: [2], auto_pad: SAME_LOWER}}
    inputs: *filtered
    graph: [{op: ConvTranspose, in: [x, w], out: y, attrs: $attrs}]
    expect: {gradients: {x: *dx, w: *dw}}

  - name: bias
    each:
      conv:           {op: Conv, x: [2, 2, 3], w: [2, 2, 2], y: [2, 2, 2]}
      conv_transpose: {op: ConvTranspose, x: [2, 2, 1, 2], w: [2, 2, 2, 1], y: [2, 2, 2, 2]}
    inputs: {x: *x, w: *w, b: {dtype: f32, data: [0.5, -1]}}
    graph: [{op: $op, in: [x, w, b], out: y}]
    expect: {gradients: {x: *dx, w: *dw, b: *db}}

  - name: pool
    each:
      overlapping: {x: [1, 2, 3, 4], y: [1, 2, 2, 2], attrs: {kernel_shape: [2, 3]}}
      strided:     {x: [1, 1, 5, 5], y: [1, 1, 2, 2], attrs: {kernel_shape: [2, 2], strides: [2, 3]}}
      padded:      {x: [1, 1, 3, 3], y: [1, 1, 3, 3], attrs: {kernel_shape: [2, 3], pads: [1, 0, 0, 2]}}
      dilated:     {x: [2, 1, 7], y: [2, 1, 3], attrs: {kernel_shape: [3], dilations: [2]}}
      ceil_mode:   {x: [1, 2, 6], y: [1, 2, 3], attrs: {kernel_shape: [3], strides: [2], ceil_mode: 1}}
      same_lower:  {x: [1, 2, 6], y: [1, 2, 3], attrs: {kernel_shape: [3], strides: [2], auto_pad: SAME_LOWER}}
      volume:      {x: [1, 1, 3, 2, 3], y: [1, 1, 2, 1, 2], attrs: {kernel_shape: [2, 2, 2]}}
    matrix: {op: [AveragePool, MaxPool, LpPool]}
    exclude: [{op: LpPool, each: [strided, same_lower, volume]}]
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]

  - name: pool_attributes
    each:
      padding_counts: {op: AveragePool, x: [1, 1, 3, 3], y: [1, 1, 3, 3], attrs: {kernel_shape: [2, 3], pads: [1, 0, 0, 2], count_include_pad: 1}}
      p_one:          {op: LpPool, x: [1, 2, 5], y: [1, 2, 3], attrs: {kernel_shape: [3], p: 1}}
      p_three:        {op: LpPool, x: [1, 2, 5], y: [1, 2, 2], attrs: {kernel_shape: [3], strides: [2], p: 3}}
      global_average: {op: GlobalAveragePool, x: [2, 2, 2, 3], y: [2, 2, 1, 1], attrs: {}}
      global_max:     {op: GlobalMaxPool, x: [2, 2, 2, 3], y: [2, 2, 1, 1], attrs: {}}
      global_lp:      {op: GlobalLpPool, x: [2, 2, 2, 3], y: [2, 2, 1, 1], attrs: {}}
      global_p_three: {op: GlobalLpPool, x: [2, 2, 4], y: [2, 2, 1], attrs: {p: 3}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]

  - name: max_pool_with_indices
    doc: The order of the indices does not move the gradient.
    each: {by_columns: {x: [2, 2, 2, 3], y: [2, 2, 1, 2]}}
    graph: [{op: MaxPool, in: x, out: [y, indices], attrs: {kernel_shape: [2, 2], storage_order: 1}}]

  - name: max_pool_of_negatives
    doc: The padding never wins.
    inputs: {x: {dtype: f32, data: [[[-3, -1, -2]]]}}
    graph: [{op: MaxPool, in: x, out: y, attrs: {kernel_shape: [2], pads: [1, 1]}}]
    backward: {y: {dtype: f32, data: [[[1, 2, 4, 8]]]}}
    tolerance: exact
    expect: {gradients: {x: {dtype: f32, data: [[[1, 6, 8]]]}}}
