x-floats: &floats
  f16:  &f16 {t: f16, opset: 21}
  bf16: &bf16 {t: bf16, opset: 22}
  f32:  {t: f32, opset: 21}
  f64:  {t: f64, opset: 21}
# Each element may be off by 2 sqrt(n) + 4 roundoffs of the summed magnitudes of its n terms.
x-bounded: &bounded
  {dtype: $t, npz: ops/conv.npz, key: $case, tolerance: {atol: {npz: ops/conv.npz, key: "${case}::atol"}}}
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

  - &refused
    name: refused
    each:
      channels:     {w: [2, 3, 2], attrs: {}, fits: [2, 2, 2], valid: {}, why: channels}
      filters:      {w: [3, 1, 2], attrs: {group: 2}, fits: [2, 1, 2], valid: {group: 2}, why: does not divide}
      no_groups:    {w: [2, 2, 2], attrs: {group: 0}, fits: [2, 2, 2], valid: {group: 1}, why: at least 1}
      rank:         {w: [2, 2, 2, 2], attrs: {}, fits: [2, 2, 2], valid: {}, why: rank 3}
      kernel_shape: {w: [2, 2, 2], attrs: {kernel_shape: [3]}, fits: [2, 2, 2], valid: {kernel_shape: [2]}, why: kernel_shape}
      zero_stride:  {w: [2, 2, 2], attrs: {strides: [0]}, fits: [2, 2, 2], valid: {strides: [1]}, why: strides}
      short_pads:   {w: [2, 2, 2], attrs: {pads: [1]}, fits: [2, 2, 2], valid: {pads: [1, 1]}, why: 2 entries}
      two_paddings: {w: [2, 2, 2], attrs: {auto_pad: VALID, pads: [1, 1]}, fits: [2, 2, 2], valid: {auto_pad: VALID}, why: auto_pad}
      auto_pad:     {w: [2, 2, 2], attrs: {auto_pad: SAME}, fits: [2, 2, 2], valid: {auto_pad: SAME_UPPER}, why: auto_pad}
    inputs: {x: {dtype: f32, shape: [1, 2, 5]}, w: {dtype: f32, shape: $w}}
    graph: [{op: Conv, in: [x, w], out: y, attrs: $attrs}]
    control: {inputs: {w: {dtype: f32, shape: $fits}}, graph: [{op: Conv, in: [x, w], out: y, attrs: $valid}]}
    expect: {error: {stage: compile, contains: $why}}

  - <<: *refused
    tags: [house-rule]
    each:
      too_wide: {w: [2, 2, 3], attrs: {dilations: [9223372036854775807]}, fits: [2, 2, 3], valid: {dilations: [2]}, why: window spans}

  - name: geometry
    matrix: {t: [f32]}
    each:
      defaults:             {x: [2, 3, 5, 6], w: [2, 3, 2, 3], b: [2], attrs: {}}
      pointwise:            {x: [2, 5, 3, 4], w: [3, 5, 1, 1], b: [3], attrs: {}}
      pointwise_strided:    {x: [2, 5, 5, 4], w: [3, 5, 1, 1], b: [3], attrs: {strides: [2, 3]}}
      pointwise_padded:     {x: [1, 3, 2, 3], w: [2, 3, 1, 1], b: [2], attrs: {pads: [1, 0, 0, 2]}}
      pointwise_end_padded: {x: [1, 3, 2, 3], w: [2, 3, 1, 1], b: [2], attrs: {pads: [0, 0, 1, 2]}}
      pointwise_grouped:    {x: [2, 6, 2, 3], w: [4, 3, 1, 1], b: [4], attrs: {group: 2}}
      three_by_three:       {x: [2, 3, 5, 7], w: [3, 3, 3, 3], b: [3], attrs: {pads: [1, 1, 1, 1]}}
      downsampling:         {x: [1, 3, 8, 7], w: [4, 3, 3, 3], b: [4], attrs: {pads: [1, 1, 1, 1], strides: [2, 2]}}
      stem:                 {x: [1, 3, 11, 12], w: [2, 3, 7, 7], b: [2], attrs: {pads: [3, 3, 3, 3], strides: [2, 2]}}
      patches:              {x: [2, 3, 9, 13], w: [5, 3, 4, 4], b: [5], attrs: {strides: [4, 4]}}
      row_kernel:           {x: [1, 2, 3, 8], w: [2, 2, 1, 7], b: [2], attrs: {pads: [0, 3, 0, 3]}}
      column_kernel:        {x: [1, 2, 8, 3], w: [2, 2, 7, 1], b: [2], attrs: {pads: [3, 0, 3, 0]}}
      kernel_fills_input:   {x: [2, 3, 4, 5], w: [3, 3, 4, 5], b: [3], attrs: {}}
      kernel_exceeds_input: {x: [1, 2, 2, 1], w: [2, 2, 5, 3], b: [2], attrs: {pads: [2, 1, 2, 1]}}
      four_different_pads:  {x: [1, 2, 4, 5], w: [2, 2, 3, 3], b: [2], attrs: {pads: [0, 1, 2, 3]}}
      pads_exceed_kernel:   {x: [1, 2, 2, 3], w: [2, 2, 2, 2], b: [2], attrs: {pads: [3, 0, 2, 4]}}
      uneven_strides:       {x: [1, 2, 9, 8], w: [2, 2, 2, 3], b: [2], attrs: {strides: [3, 2]}}
      uneven_dilations:     {x: [1, 2, 9, 8], w: [2, 2, 2, 3], b: [2], attrs: {dilations: [3, 2]}}
      dilated_and_padded:   {x: [1, 2, 6, 7], w: [2, 2, 3, 3], b: [2], attrs: {dilations: [2, 2], pads: [2, 2, 2, 2]}}
      dilated_and_strided:  {x: [1, 2, 11, 12], w: [2, 2, 3, 2], b: [2], attrs: {dilations: [2, 3], strides: [3, 2], pads: [1, 2, 0, 1]}}
      same_upper:           {x: [1, 2, 5, 6], w: [2, 2, 2, 4], b: [2], attrs: {auto_pad: SAME_UPPER}}
      same_lower:           {x: [1, 2, 5, 6], w: [2, 2, 2, 4], b: [2], attrs: {auto_pad: SAME_LOWER}}
      same_upper_strided:   {x: [1, 2, 8, 7], w: [2, 2, 3, 4], b: [2], attrs: {auto_pad: SAME_UPPER, strides: [2, 3]}}
      same_lower_strided:   {x: [1, 2, 8, 7], w: [2, 2, 3, 4], b: [2], attrs: {auto_pad: SAME_LOWER, strides: [2, 3]}}
      same_dilated:         {x: [1, 2, 6, 7], w: [2, 2, 3, 2], b: [2], attrs: {auto_pad: SAME_UPPER, dilations: [2, 3]}}
      valid_strided:        {x: [1, 2, 8, 7], w: [2, 2, 3, 2], b: [2], attrs: {auto_pad: VALID, strides: [2, 3]}}
      three_groups:         {x: [2, 6, 4, 3], w: [9, 2, 2, 2], b: [9], attrs: {group: 3}}
      one_filter_a_group:   {x: [2, 6, 4, 3], w: [2, 3, 2, 2], b: [2], attrs: {group: 2}}
      depthwise_strided:    {x: [2, 5, 6, 7], w: [5, 1, 3, 3], b: [5], attrs: {group: 5, strides: [2, 2], pads: [0, 1, 1, 1]}}
      depthwise_dilated:    {x: [1, 3, 5, 6], w: [3, 1, 3, 3], b: [3], attrs: {group: 3, dilations: [2, 2], pads: [2, 2, 2, 2]}}
      depthwise_multiplier: {x: [2, 3, 4, 5], w: [6, 1, 3, 3], b: [6], attrs: {group: 3}}
      depthwise_odd:        {x: [1, 33, 3, 4], w: [33, 1, 3, 3], b: [33], attrs: {group: 33}}
      line:                 {x: [2, 4, 17], w: [6, 2, 3], b: [6], attrs: {group: 2, strides: [2], dilations: [3], pads: [4, 1]}}
      causal_line:          {x: [2, 3, 9], w: [3, 1, 4], b: [3], attrs: {group: 3, pads: [3, 0]}}
      volume:               {x: [2, 4, 4, 5, 6], w: [2, 2, 2, 3, 2], b: [2], attrs: {group: 2, strides: [1, 2, 3], dilations: [2, 1, 3], pads: [1, 0, 2, 0, 2, 1]}}
      four_axes:            {x: [1, 2, 3, 2, 4, 3], w: [2, 2, 2, 1, 3, 2], b: [2], attrs: {}}
      odd_channels:         {x: [1, 67, 3, 4], w: [17, 67, 3, 3], b: [17], attrs: {}}
      odd_filters:          {x: [1, 3, 2, 3], w: [131, 3, 2, 2], b: [131], attrs: {}}
      odd_batch:            {x: [17, 2, 3, 3], w: [2, 2, 2, 3], b: [2], attrs: {}}
      odd_image:            {x: [1, 2, 17, 67], w: [1, 2, 3, 3], b: [1], attrs: {pads: [1, 1, 1, 1]}}
      long_line:            {x: [1, 1, 1033], w: [1, 1, 3], b: [1], attrs: {}}
    inputs: &operands
      x: {dtype: $t, shape: $x, random: {seed: 1, low: -1, high: 1}}
      w: {dtype: $t, shape: $w, random: {seed: 2, low: -1, high: 1}}
      b: {dtype: $t, shape: $b, random: {seed: 3, low: -1, high: 1}}
    graph: [{op: Conv, in: [x, w, b], out: y, attrs: $attrs}]
    expect: {outputs: {y: *bounded}}

  - name: geometry_in_other_dtypes
    matrix: {t: [f16, bf16, f64]}
    each:
      plain:   {x: [2, 3, 4, 5], w: [2, 3, 3, 3], b: [2], attrs: {pads: [1, 1, 1, 1]}}
      grouped: {x: [2, 4, 7, 6], w: [6, 2, 3, 2], b: [6], attrs: {group: 2, strides: [2, 1], dilations: [1, 3], pads: [1, 0, 0, 1]}}
    opset: 22
    inputs: *operands
    graph: [{op: Conv, in: [x, w, b], out: y, attrs: $attrs}]
    expect: {outputs: {y: *bounded}}

  - name: constant_weights_without_bias
    doc: A compiler repacks the weights that it knows.
    matrix: {t: [f32], opset: [11, 21]}
    each:
      plain:     {w: [3, 16, 3, 2], attrs: {pads: [1, 0, 0, 1]}}
      pointwise: {w: [17, 16, 1, 1], attrs: {strides: [2, 2]}}
      depthwise: {w: [16, 1, 3, 3], attrs: {group: 16}}
    opset: $opset
    inputs: {x: {dtype: $t, shape: [2, 16, 4, 5], random: {seed: 4, low: -1, high: 1}}}
    constants: {w: {dtype: $t, shape: $w, random: {seed: 5, low: -1, high: 1}}}
    graph: [{op: Conv, in: [x, w], out: y, attrs: $attrs}]
    expect: {outputs: {y: *bounded}}

  - &long_sum
    name: long_sum
    doc: The terms are positive, so a dropped one or a narrow accumulator shows.
    each: *floats
    exclude: [{each: [f16, bf16]}]
    opset: $opset
    inputs:
      x: {dtype: $t, shape: [1, 1031, 3, 4], random: {seed: 6, low: 0.5, high: 1}}
      w: {dtype: $t, shape: [2, 1031, 3, 3], random: {seed: 7, low: 0.5, high: 1}}
    graph: [{op: Conv, in: [x, w], out: y}]
    expect: {outputs: {y: *bounded}}

  - <<: *long_sum
    tags: [house-rule]
    each: {f16: *f16, bf16: *bf16}
    exclude: null

  - name: large
    doc: Above 2^22 multiplications, where kernels block. Sums along the axes stand for the result.
    # All terms are positive, so 4 * (sqrt(162) + sqrt(48)) roundoffs bound the relative error.
    tolerance: {rtol: 4.7e-6}
    each:
      padded:  {x: [1, 18, 31, 29], w: [31, 18, 3, 3], attrs: {pads: [1, 0, 1, 2]}}
      grouped: {x: [2, 36, 47, 31], w: [24, 18, 3, 3], attrs: {group: 2, strides: [2, 1], dilations: [1, 2], pads: [1, 2, 1, 2]}}
    inputs:
      x: {dtype: f32, shape: $x, random: {seed: 8, high: 1}}
      w: {dtype: f32, shape: $w, random: {seed: 9, high: 1}}
    constants: {filters: {dtype: i64, data: [0, 1]}, rows: {dtype: i64, data: [2]}}
    graph:
      - {op: Conv, in: [x, w], out: y, attrs: $attrs}
      - {op: ReduceSum, in: [y, filters], out: by_place}
      - {op: ReduceSum, in: [y, rows], out: by_filter}
    outputs: [by_place, by_filter]
    expect:
      outputs:
        by_place: {dtype: f32, npz: ops/conv.npz, key: "${case}::by_place"}
        by_filter: {dtype: f32, npz: ops/conv.npz, key: "${case}::by_filter"}

  - name: special_values
    doc: A special value reaches the windows that cover it, and no others.
    matrix: {t: [f16, f32]}
    each:
      nan_first:           {x: [.nan, 2, 3, 4], w: [1, 2], y: [.nan, 8, 11]}
      nan_middle:          {x: [1, .nan, 3, 4], w: [1, 2], y: [.nan, .nan, 11]}
      nan_last:            {x: [1, 2, 3, .nan], w: [1, 2], y: [5, 8, .nan]}
      infinity:            {x: [1, .inf, 3, 4], w: [1, -2], y: [-.inf, .inf, -5]}
      infinities_cancel:   {x: [.inf, -.inf, 3, 4], w: [1, 2], y: [.nan, -.inf, 11]}
      zero_weight_on_nan:  {x: [.nan, 2, 3, 4], w: [0, 2], y: [.nan, 6, 8]}
      zero_weight_on_inf:  {x: [.inf, 2, 3, 4], w: [0, 2], y: [.nan, 6, 8]}
      inf_weight_on_zero:  {x: [0, 2, -3, 4], w: [.inf, 2], y: [.nan, .inf, -.inf]}
    inputs: {x: {dtype: $t, data: [[$x]]}, w: {dtype: $t, data: [[$w]]}}
    graph: [{op: Conv, in: [x, w], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[$y]]}}}
    tolerance: exact

  - &range_and_precision
    name: range_and_precision
    each:
      f16_result_overflows:   {t: f16, x: [60000, 60000], w: [1, 1], b: 0, y: .inf}
      f32_keeps_24_bits:      {t: f32, x: [16777215, 1], w: [1, -16777213], b: 0, y: 2}
      f64_keeps_53_bits:      {t: f64, x: [9007199254740991, 1], w: [1, -9007199254740989], b: 0, y: 2}
    inputs: {x: {dtype: $t, data: [[$x]]}, w: {dtype: $t, data: [[$w]]}, b: {dtype: $t, data: [$b]}}
    graph: [{op: Conv, in: [x, w, b], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[[$y]]]}}}
    tolerance: exact

  - <<: *range_and_precision
    tags: [house-rule]
    each:
      f16_products_overflow:  {t: f16, x: [60000, 60000, 1], w: [2, -2, 8], b: 0, y: 8}
      f16_bias_before_rounding: {t: f16, x: [2048, 1], w: [1, 1], b: -2048, y: 1}

  - <<: *range_and_precision
    tags: [subnormal]
    each:
      f16_subnormal_result:   {t: f16, x: [0.000244140625], w: [0.000244140625], b: 0, y: 5.9604644775390625e-8}
      f32_subnormal_operand:  {t: f32, x: [1.0e-45], w: [8388608], b: 0, y: 1.1754943508222875e-38}
      f32_subnormal_result:   {t: f32, x: [1.1754943508222875e-38], w: [0.25], b: 0, y: 2.938735877055719e-39}

  - name: nan_stays_in_its_group_and_image
    inputs:
      x: {dtype: f32, data: [[[1, 2], [.nan, 4]], [[5, 6], [7, 8]]]}
      w: {dtype: f32, data: [[[10, 1]], [[1, 10]]]}
    graph: [{op: Conv, in: [x, w], out: y, attrs: {group: 2}}]
    expect: {outputs: {y: {dtype: f32, data: [[[12], [.nan]], [[56], [87]]]}}}

  - name: refused_operands
    each:
      integers:    {t: i32, w: i32, b: [2], why: i32}
      mixed:       {t: f32, w: f16, b: [2], why: f16}
      bias_length: {t: f32, w: f32, b: [3], why: "[3]"}
    inputs: {x: {dtype: $t, shape: [1, 1, 3]}, w: {dtype: $w, shape: [2, 1, 2]}, b: {dtype: $t, shape: $b}}
    graph: [{op: Conv, in: [x, w, b], out: y}]
    control:
      inputs: {x: {dtype: f32, shape: [1, 1, 3]}, w: {dtype: f32, shape: [2, 1, 2]}, b: {dtype: f32, shape: [2]}}
    expect: {error: {stage: compile, contains: $why}}
