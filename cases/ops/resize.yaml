x-stored: &stored {dtype: $t, npz: ops/resize.npz, key: $case}
# Elements are below 1 and coordinates below 8. An f32 coordinate may be off by 2^-21 on each axis,
# and neighbours may differ by 2.
x-interpolated: &interpolated {atol: 3.0e-6, f64: {atol: 1.0e-14}, f16: {atol: 1.0e-3}, bf16: {atol: 8.0e-3}}
x-image: &image {x: {dtype: $t, shape: [1, 2, 4, 7], random: {seed: 1, low: -1, high: 1}}}
x-sizes: &sizes
  up:     {sizes: [1, 2, 5, 9]}
  down:   {sizes: [1, 2, 3, 4]}
  mixed:  {sizes: [1, 2, 7, 2]}
  to_one: {sizes: [1, 2, 1, 3]}
defaults:
  tolerance: bits
cases:
  - name: nearest_rounding
    doc: The coordinates are 0, 0.25, 0.5 and so on to 2.75, so there are ties after an even and an odd index.
    each:
      default:            {rule: null, y: [0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2]}
      round_prefer_floor: {rule: round_prefer_floor, y: [0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2]}
      round_prefer_ceil:  {rule: round_prefer_ceil, y: [0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2]}
      floor:              {rule: floor, y: [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]}
      ceil:               {rule: ceil, y: [0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2]}
    matrix: {t: [f32, i32]}
    inputs: {x: {dtype: $t, data: [0, 1, 2]}}
    constants: {scales: {dtype: f32, data: [4]}}
    graph: [{op: Resize, in: [x, "", scales], out: y, attrs: {coordinate_transformation_mode: asymmetric, nearest_mode: $rule}}]
    expect: {outputs: {y: {dtype: $t, data: $y}}}

  - name: nearest
    doc: Halving puts every half-pixel coordinate on a tie, and enlarging puts the first below 0.
    matrix:
      t: [f32]
      how: [half_pixel, pytorch_half_pixel, asymmetric, align_corners]
      rule: [round_prefer_floor, round_prefer_ceil, floor, ceil]
    inputs: {x: {dtype: $t, shape: [1, 2, 6, 3], random: {seed: 2}}}
    constants: {sizes: {dtype: i64, data: [1, 2, 3, 12]}}
    graph: [{op: Resize, in: [x, "", "", sizes], out: y, attrs: {coordinate_transformation_mode: $how, nearest_mode: $rule}}]
    expect: {outputs: {y: *stored}}

  - &nearest_every_dtype
    name: nearest_every_dtype
    each:
      bool: {t: bool, a: true, b: false}
      i8:   {t: i8, a: -128, b: 127}
      i16:  {t: i16, a: -32768, b: 32767}
      i32:  {t: i32, a: -2147483648, b: 2147483647}
      i64:  {t: i64, a: -9223372036854775807, b: 9007199254740993}
      u8:   {t: u8, a: 255, b: 1}
      u16:  {t: u16, a: 65535, b: 1}
      u32:  {t: u32, a: 4294967295, b: 16777217}
      u64:  {t: u64, a: 18446744073709551615, b: 9007199254740993}
      f64:  {t: f64, a: 1.0e+308, b: 0.1}
      f32_nan:   {t: f32, a: .nan, b: 1}
      f32_inf:   {t: f32, a: .inf, b: -.inf}
      f32_zeros: {t: f32, a: -0.0, b: 0}
    inputs: {x: {dtype: $t, data: [[$a, $b]]}}
    constants: {scales: {dtype: f32, data: [2, 2]}}
    graph: [{op: Resize, in: [x, "", scales], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[$a, $a, $b, $b], [$a, $a, $b, $b]]}}}

  - <<: *nearest_every_dtype
    tags: [subnormal]
    each:
      f16:  {t: f16, a: 65504, b: 6.0e-8}
      bf16: {t: bf16, a: 3.0e+38, b: -1.0e-40}
      f32:  {t: f32, a: 3.4028235e+38, b: 1.0e-45}

  - name: by_sizes
    each: *sizes
    matrix: {t: [f32], mode: [linear, cubic], how: [half_pixel, pytorch_half_pixel, asymmetric, align_corners]}
    inputs: *image
    constants: {sizes: {dtype: i64, data: $sizes}}
    graph: [{op: Resize, in: [x, "", "", sizes], out: y, attrs: {mode: $mode, coordinate_transformation_mode: $how}}]
    expect: {outputs: {y: *stored}}
    tolerance: *interpolated

  - &by_scales
    name: by_scales
    doc: An extent is rounded down, and coordinates follow the given scale, not the ratio of the extents.
    each:
      double:      {scales: [1, 1, 2, 2]}
      fractional:  {scales: [1, 1, 1.7, 0.65]}
    matrix: {t: [f32], mode: [nearest, linear, cubic], how: [half_pixel, half_pixel_symmetric, asymmetric]}
    exclude: [{each: double, how: half_pixel_symmetric}]
    inputs: *image
    constants: {scales: {dtype: f32, data: $scales}}
    graph: [{op: Resize, in: [x, "", scales], out: y, attrs: {mode: $mode, coordinate_transformation_mode: $how}}]
    expect: {outputs: {y: *stored}}
    tolerance: *interpolated

  - <<: *by_scales
    tags: [house-rule]
    each:
      same_extent: {scales: [1, 1, 1.23, 1.13]}
    exclude: null

  - name: filters
    matrix: {t: [f32]}
    each:
      cubic_coefficient:      {sizes: [1, 2, 5, 9], attrs: {mode: cubic, cubic_coeff_a: -0.5}}
      cubic_exclude_outside:  {sizes: [1, 2, 5, 9], attrs: {mode: cubic, exclude_outside: 1}}
      linear_antialias:       {sizes: [1, 2, 3, 2], attrs: {mode: linear, antialias: 1, exclude_outside: 1}}
      linear_antialias_edges: {sizes: [1, 2, 3, 2], attrs: {mode: linear, antialias: 1}}
      cubic_antialias:        {sizes: [1, 2, 3, 3], attrs: {mode: cubic, antialias: 1}}
      antialias_only_shrinks: {sizes: [1, 2, 7, 3], attrs: {mode: linear, antialias: 1}}
      axes:                   {sizes: [3, 9], attrs: {mode: linear, axes: [2, 3]}}
      unsorted_axes:          {sizes: [3, 5], attrs: {mode: linear, axes: [3, 2]}}
      negative_axis:          {sizes: [3], attrs: {mode: linear, axes: [-2]}}
      not_larger:             {sizes: [3, 9], attrs: {mode: linear, axes: [2, 3], keep_aspect_ratio_policy: not_larger}}
      not_smaller:            {sizes: [5, 3], attrs: {mode: linear, axes: [2, 3], keep_aspect_ratio_policy: not_smaller}}
      half_an_extent_rounds_up: {sizes: [6, 99], attrs: {axes: [2, 3], mode: linear, keep_aspect_ratio_policy: not_larger}}
      unchanged:              {sizes: [1, 2, 4, 7], attrs: {mode: cubic}}
    inputs:
      <<: *image
      sizes: {dtype: i64, data: $sizes}
    graph: [{op: Resize, in: [x, "", "", sizes], out: y, attrs: $attrs}]
    expect: {outputs: {y: *stored}}
    tolerance: *interpolated

  - name: ranks
    matrix: {t: [f32], mode: [nearest, linear]}
    each:
      vector:        {x: [5], scales: [2]}
      matrix:        {x: [3, 4], scales: [2, 0.75]}
      batch:         {x: [3, 2, 2, 3], scales: [1, 1, 3, 1]}
      channels_last: {x: [2, 2, 3, 3], scales: [1, 2, 2, 1]}
      volume:        {x: [2, 1, 2, 4, 3], scales: [1, 1, 2, 0.5, 3]}
      every_axis:    {x: [2, 2, 2, 2], scales: [1.5, 2, 0.5, 2]}
      from_one:      {x: [1, 2, 1, 1], scales: [1, 1, 3, 2]}
      odd_width:     {x: [1, 1, 1, 67], scales: [1, 1, 1, 2]}
    inputs:
      x: {dtype: $t, shape: $x, random: {seed: 3, low: -1, high: 1}}
      scales: {dtype: f32, data: $scales}
    graph: [{op: Resize, in: [x, "", scales], out: y, attrs: {mode: $mode}}]
    expect: {outputs: {y: *stored}}
    tolerance: *interpolated

  - name: interpolated_floats
    matrix: {t: [f16, bf16, f64], mode: [linear, cubic]}
    inputs: *image
    constants: {sizes: {dtype: i64, data: [1, 2, 5, 3]}}
    graph: [{op: Resize, in: [x, "", "", sizes], out: y, attrs: {mode: $mode}}]
    expect: {outputs: {y: *stored}}
    tolerance: *interpolated

  - name: midpoint
    doc: The sum or the difference of the two elements does not fit their dtype.
    each:
      u8:  {t: u8, a: 254, b: 100, mid: 177}
      i8:  {t: i8, a: -128, b: 126, mid: -1}
      i32: {t: i32, a: -1610612736, b: 1073741824, mid: -268435456}
      f16: {t: f16, a: -60000, b: 60000, mid: 0}
      f32: {t: f32, a: -3.0e+38, b: 3.0e+38, mid: 0}
    inputs: {x: {dtype: $t, data: [[$a, $b]]}}
    constants: {sizes: {dtype: i64, data: [1, 3]}}
    graph: [{op: Resize, in: [x, "", "", sizes], out: y, attrs: {mode: linear, coordinate_transformation_mode: align_corners}}]
    expect: {outputs: {y: {dtype: $t, data: [[$a, $mid, $b]]}}}
    tolerance: exact

  - name: integers_round_to_even_and_saturate
    tags: [house-rule]
    each:
      linear: {mode: linear, x: [0, 1, 2], y: [0, 0, 1, 2, 2, 2]}
      cubic:  {mode: cubic, x: [0, 0, 255, 255], y: [0, 0, 0, 128, 255, 255, 255, 255]}
    inputs: {x: {dtype: u8, data: $x}, scales: {dtype: f32, data: [2]}}
    graph: [{op: Resize, in: [x, "", scales], out: y, attrs: {mode: $mode, coordinate_transformation_mode: asymmetric}}]
    expect: {outputs: {y: {dtype: u8, data: $y}}}

  - name: nan_reaches_only_its_neighbours
    inputs: {x: {dtype: f32, data: [[.nan, 0, 4, 8]]}, scales: {dtype: f32, data: [1, 2]}}
    graph: [{op: Resize, in: [x, "", scales], out: y, attrs: {mode: linear}}]
    expect: {outputs: {y: {dtype: f32, data: [[.nan, .nan, .nan, 1, 3, 5, 7, 8]]}}}

  - name: crop
    matrix: {t: [f32], mode: [nearest, linear, cubic]}
    each:
      inside:   {r: f32, roi: [0, 0, 0.25, 0.125, 1, 1, 0.75, 0.625], sizes: [1, 2, 3, 4], fill: null}
      beyond:   {r: f32, roi: [0, 0, -0.25, 0.5, 1, 1, 0.75, 1.25], sizes: [1, 2, 3, 5], fill: -7}
      zero_fill: {r: f16, roi: [0, 0, -0.25, 0.5, 1, 1, 0.75, 1.25], sizes: [1, 2, 3, 5], fill: null}
      reversed: {r: f64, roi: [0, 0, 1, 0.875, 1, 1, 0, 0.125], sizes: [1, 2, 3, 5], fill: null}
      to_one:   {r: f32, roi: [0, 0, 0.25, 0.125, 1, 1, 1, 0.625], sizes: [1, 2, 1, 1], fill: null}
    inputs: *image
    constants: {roi: {dtype: $r, data: $roi}, sizes: {dtype: i64, data: $sizes}}
    graph:
      - op: Resize
        in: [x, roi, "", sizes]
        out: y
        attrs: {mode: $mode, coordinate_transformation_mode: tf_crop_and_resize, extrapolation_value: $fill}
    expect: {outputs: {y: *stored}}
    tolerance: *interpolated

  - name: opset_11
    doc: The region and the scales cannot be left out, so they are empty.
    opset: 11
    matrix: {t: [f32]}
    each:
      linear: {attrs: {mode: linear}}
      tf_half_pixel_for_nn: {attrs: {coordinate_transformation_mode: tf_half_pixel_for_nn, nearest_mode: floor}}
    inputs: *image
    constants: {empty: {dtype: f32, shape: [0], data: []}, sizes: {dtype: i64, data: [1, 2, 5, 4]}}
    graph: [{op: Resize, in: [x, empty, empty, sizes], out: y, attrs: $attrs}]
    expect: {outputs: {y: *stored}}
    tolerance: *interpolated

  - name: upsample
    tags: [house-rule]
    matrix: {t: [f32], mode: [nearest, linear]}
    opset: 9
    inputs: *image
    constants: {scales: {dtype: f32, data: [1, 1, 1.5, 2]}}
    graph: [{op: Upsample, in: [x, scales], out: y, attrs: {mode: $mode}}]
    expect: {outputs: {y: *stored}}
    tolerance: *interpolated

  - name: upsample_every_dtype
    tags: [house-rule]
    opset: 9
    matrix: {t: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1, 0]]}}
    constants: {scales: {dtype: f32, data: [2, 2.5]}}
    graph: [{op: Upsample, in: [x, scales], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[1, 1, 1, 0, 0], [1, 1, 1, 0, 0]]}}}

  - name: no_images
    inputs: {x: {dtype: f32, shape: [0, 1, 2, 3], data: []}}
    constants: {scales: {dtype: f32, data: [1, 1, 2, 2]}}
    graph: [{op: Resize, in: [x, "", scales], out: y}]
    expect: {outputs: {y: {dtype: f32, shape: [0, 1, 4, 6], data: []}}}

  - &refused
    name: refused
    each:
      scales_and_sizes: {in: [x, "", scales, sizes], valid_in: &scaled [x, "", scales], attrs: {}, valid: {}, why: scales}
      neither:          {in: [x], valid_in: *scaled, attrs: {}, valid: {}, why: scales}
      too_many_scales:  {in: *scaled, valid_in: *scaled, attrs: {axes: [0]}, valid: {axes: [0, 1]}, why: scales}
      axis:             {in: *scaled, valid_in: *scaled, attrs: {axes: [0, 2]}, valid: {axes: [0, 1]}, why: out of range}
      mode:             {in: *scaled, valid_in: *scaled, attrs: {mode: area}, valid: {mode: nearest}, why: area}
      nearest_mode:     {in: *scaled, valid_in: *scaled, attrs: {nearest_mode: round}, valid: {nearest_mode: floor}, why: nearest_mode}
      negative_size:    {in: [x, "", "", negative], valid_in: [x, "", "", sizes], attrs: {}, valid: {}, why: "-1"}
    inputs: {x: {dtype: f32, shape: [2, 2], fill: 1}}
    constants:
      scales: {dtype: f32, data: [2, 2]}
      sizes: {dtype: i64, data: [4, 4]}
      negative: {dtype: i64, data: [4, -1]}
    graph: [{op: Resize, in: $in, out: y, attrs: $attrs}]
    control: {graph: [{op: Resize, in: $valid_in, out: y, attrs: $valid}]}
    expect: {error: {contains: $why}}

  - <<: *refused
    tags: [house-rule]
    each:
      repeated_axis: {in: *scaled, valid_in: *scaled, attrs: {axes: [1, -1]}, valid: {axes: [0, -1]}, why: axis}

  - name: upsample_needs_a_scale_for_each_axis
    opset: 9
    inputs: {x: {dtype: f32, shape: [2, 2], fill: 1}, scales: {dtype: f32, data: [2]}}
    graph: [{op: Upsample, in: [x, scales], out: y}]
    control: {inputs: {scales: {dtype: f32, data: [2, 2]}}}
    expect: {error: {contains: scales}}
