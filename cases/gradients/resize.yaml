defaults:
  # Coordinates below 8 are rounded, so a weight is off by up to 8 roundoffs of 1, and so is one
  # that should be 0. An element sums up to 16 such terms, whose errors add up like a random walk.
  tolerance: {atol: 4.0e-6}
  inputs: {x: {dtype: f32, shape: [1, 1, 2, 4], random: {seed: 1, low: -1}}}
  backward: {y: {dtype: f32, shape: $y, random: {seed: 9, low: -1}}}
  expect: {gradients: {x: {npz: gradients/resize.npz, key: $case}}}
cases:
  - name: to_sizes
    each:
      nearest_up:     {y: [1, 1, 4, 7], attrs: {}}
      nearest_down:   {y: [1, 1, 2, 3], attrs: {nearest_mode: ceil}}
      linear_up:      {y: [1, 1, 3, 7], attrs: {mode: linear}}
      linear_down:    {y: [1, 1, 1, 3], attrs: {mode: linear}}
      align_corners:  {y: [1, 1, 3, 6], attrs: {mode: linear, coordinate_transformation_mode: align_corners}}
      asymmetric:     {y: [1, 1, 3, 6], attrs: {mode: linear, coordinate_transformation_mode: asymmetric}}
      pytorch:        {y: [1, 1, 1, 6], attrs: {mode: linear, coordinate_transformation_mode: pytorch_half_pixel}}
      cubic:          {y: [1, 1, 2, 7], attrs: {mode: cubic}}
      cubic_excluded: {y: [1, 1, 2, 7], attrs: {mode: cubic, cubic_coeff_a: -0.5, exclude_outside: 1}}
      antialias:      {y: [1, 1, 2, 2], attrs: {mode: linear, antialias: 1}}
    constants: {sizes: {dtype: i64, data: $y}}
    graph: [{op: Resize, in: [x, "", "", sizes], out: y, attrs: $attrs}]

  - name: by_scales
    doc: Coordinates follow the scale, which is not the ratio of the extents.
    each: {one_axis: {y: [1, 1, 2, 6]}}
    constants: {scales: {dtype: f32, data: [1.625]}}
    graph: [{op: Resize, in: [x, "", scales], out: y, attrs: {mode: linear, axes: [3]}}]

  - name: old
    doc: The text gives no coordinates. Index i reads i / scale.
    tags: [house-rule]
    each:
      upsample_nearest: {op: Upsample, version: 9, mode: nearest}
      upsample_linear:  {op: Upsample, version: 9, mode: linear}
      resize_linear:    {op: Resize, version: 10, mode: linear}
    opset: $version
    constants: {scales: {dtype: f32, data: [1, 1, 2, 2]}}
    graph: [{op: $op, in: [x, scales], out: y, attrs: {mode: $mode}}]
    backward: {y: {dtype: f32, shape: [1, 1, 4, 8], random: {seed: 9, low: -1}}}
