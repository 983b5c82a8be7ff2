x-floats: &floats
  f16:  &f16 {t: f16, opset: 21}
  bf16: &bf16 {t: bf16, opset: 22}
  f32:  {t: f32, opset: 21}
  f64:  {t: f64, opset: 21}
# Each element may be off by 2 sqrt(n) + 4 roundoffs of the summed magnitudes of its n terms.
x-bounded: &bounded
  {dtype: $t, npz: ops/conv_transpose.npz, key: $case, tolerance: {atol: {npz: ops/conv_transpose.npz, key: "${case}::atol"}}}
cases:
  - name: window
    doc: Each element stamps the kernel [10, 1] on the result.
    each:
      defaults:       {attrs: {}, want: [10, 21, 32, 3]}
      strides:        {attrs: {strides: [3]}, want: [10, 1, 0, 20, 2, 0, 30, 3]}
      dilations:      {attrs: {dilations: [2]}, want: [10, 20, 31, 2, 3]}
      pads:           {attrs: {strides: [2], pads: [1, 2]}, want: [1, 20, 2]}
      output_padding: {attrs: {strides: [2], output_padding: [1]}, want: [10, 1, 20, 2, 30, 3, 0]}
      output_padding_restores_what_pads_cut: {attrs: {strides: [2], pads: [1, 1], output_padding: [1]}, want: [1, 20, 2, 30, 3]}
      same_upper:     {attrs: {auto_pad: SAME_UPPER}, want: [10, 21, 32]}
      same_lower:     {attrs: {auto_pad: SAME_LOWER}, want: [21, 32, 3]}
      output_shape:   {attrs: {output_shape: [3]}, want: [21, 32, 3]}
    inputs: {x: {dtype: f32, data: [[[1, 2, 3]]]}, w: {dtype: f32, data: [[[10, 1]]]}}
    graph: [{op: ConvTranspose, in: [x, w], out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: [[$want]]}}}
    tolerance: exact

  - name: geometry
    matrix: {t: [f32]}
    each:
      defaults:             {x: [2, 3, 3, 4], w: [3, 2, 2, 3], b: [2], attrs: {}}
      square_channels:      {x: [1, 3, 2, 3], w: [3, 3, 2, 2], b: [3], attrs: {kernel_shape: [2, 2]}}
      pointwise:            {x: [2, 5, 2, 3], w: [5, 3, 1, 1], b: [3], attrs: {}}
      doubling:             {x: [2, 3, 2, 3], w: [3, 2, 2, 2], b: [2], attrs: {strides: [2, 2]}}
      overlapping_doubling: {x: [1, 3, 3, 4], w: [3, 2, 4, 4], b: [2], attrs: {strides: [2, 2], pads: [1, 1, 1, 1]}}
      bias_fills_the_gaps:  {x: [1, 2, 2, 3], w: [2, 2, 1, 2], b: [2], attrs: {strides: [2, 3], output_padding: [1, 2]}}
      output_padding:       {x: [1, 2, 3, 4], w: [2, 2, 3, 3], b: [2], attrs: {strides: [2, 2], pads: [1, 1, 1, 1], output_padding: [1, 0]}}
      four_different_pads:  {x: [1, 2, 4, 5], w: [2, 2, 3, 3], b: [2], attrs: {pads: [0, 1, 2, 3]}}
      dilated_and_strided:  {x: [1, 2, 3, 4], w: [2, 2, 3, 2], b: [2], attrs: {dilations: [2, 3], strides: [3, 2], pads: [1, 2, 0, 1]}}
      same_upper:           {x: [1, 2, 3, 2], w: [2, 2, 3, 6], b: [2], attrs: {auto_pad: SAME_UPPER, strides: [2, 3]}}
      same_lower:           {x: [1, 2, 3, 2], w: [2, 2, 3, 6], b: [2], attrs: {auto_pad: SAME_LOWER, strides: [2, 3]}}
      valid:                {x: [1, 2, 3, 2], w: [2, 2, 3, 2], b: [2], attrs: {auto_pad: VALID, strides: [2, 1]}}
      output_shape:         {x: [1, 2, 3, 4], w: [2, 2, 3, 3], b: [2], attrs: {strides: [2, 2], output_shape: [6, 7]}}
      groups:               {x: [2, 4, 2, 3], w: [4, 3, 2, 2], b: [6], attrs: {group: 2}}
      depthwise:            {x: [2, 3, 2, 3], w: [3, 1, 3, 2], b: [3], attrs: {group: 3, strides: [2, 1]}}
      depthwise_multiplier: {x: [1, 3, 2, 3], w: [3, 2, 2, 2], b: [6], attrs: {group: 3}}
      one_element:          {x: [2, 5, 1, 1], w: [5, 2, 4, 3], b: [2], attrs: {}}
      line:                 {x: [1, 2, 67], w: [2, 1, 5], b: [1], attrs: {strides: [2], pads: [2, 1]}}
      volume:               {x: [2, 2, 2, 3, 2], w: [2, 1, 2, 2, 3], b: [2], attrs: {group: 2, strides: [1, 2, 3], dilations: [2, 1, 1], pads: [1, 0, 2, 0, 2, 1]}}
      odd_channels:         {x: [1, 67, 1, 2], w: [67, 17, 2, 2], b: [17], attrs: {}}
    inputs:
      x: {dtype: $t, shape: $x, random: {seed: 1, low: -1, high: 1}}
      w: {dtype: $t, shape: $w, random: {seed: 2, low: -1, high: 1}}
      b: {dtype: $t, shape: $b, random: {seed: 3, low: -1, high: 1}}
    graph: [{op: ConvTranspose, in: [x, w, b], out: y, attrs: $attrs}]
    expect: {outputs: {y: *bounded}}

  - &long_sum
    name: long_sum
    each: *floats
    exclude: [{each: [f16, bf16]}]
    opset: $opset
    inputs: {x: {dtype: $t, shape: [1, 1031, 2, 3], random: {seed: 4, low: 0.5, high: 1}}}
    constants: {w: {dtype: $t, shape: [1031, 2, 3, 3], random: {seed: 5, low: 0.5, high: 1}}}
    graph: [{op: ConvTranspose, in: [x, w], out: y, attrs: {strides: [2, 1]}}]
    expect: {outputs: {y: *bounded}}

  - <<: *long_sum
    tags: [house-rule]
    each: {f16: *f16, bf16: *bf16}
    exclude: null

  - &special_values
    name: special_values
    each:
      nan:               {x: [1, .nan, 3], w: [1, 2], y: [1, .nan, .nan, 6]}
      infinities:        {x: [.inf, -.inf, 3], w: [1, 2], y: [.inf, .nan, -.inf, 6]}
      zero_weight_on_inf: {x: [.inf, 2, 3], w: [0, 2], y: [.nan, .inf, 4, 6]}
    inputs: {x: {dtype: f32, data: [[$x]]}, w: {dtype: f32, data: [[$w]]}}
    graph: [{op: ConvTranspose, in: [x, w], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[$y]]}}}
    tolerance: exact

  - <<: *special_values
    tags: [subnormal]
    each:
      subnormal: {x: [1.0e-45], w: [1, 2], y: [1.0e-45, 3.0e-45]}

  - name: no_images
    inputs: {x: {dtype: f32, shape: [0, 1, 3], fill: 1}, w: {dtype: f32, shape: [1, 2, 2], fill: 1}}
    graph: [{op: ConvTranspose, in: [x, w], out: y}]
    expect: {outputs: {y: {dtype: f32, shape: [0, 2, 4], data: []}}}

  - &refused
    name: refused
    each:
      channels:    {w: [3, 2, 2], attrs: {}, fits: [2, 2, 2], valid: {}, why: channels}
      groups:      {w: [2, 1, 2], attrs: {group: 3}, fits: [2, 1, 2], valid: {group: 2}, why: group}
      rank:        {w: [2, 2, 2, 2], attrs: {}, fits: [2, 2, 2], valid: {}, why: rank}
      zero_stride: {w: [2, 2, 2], attrs: {strides: [0]}, fits: [2, 2, 2], valid: {strides: [1]}, why: strides}
    inputs: {x: {dtype: f32, shape: [1, 2, 1]}, w: {dtype: f32, shape: $w}}
    graph: [{op: ConvTranspose, in: [x, w], out: y, attrs: $attrs}]
    control:
      inputs: {w: {dtype: f32, shape: $fits}}
      graph: [{op: ConvTranspose, in: [x, w], out: y, attrs: $valid}]
    expect: {error: {stage: compile, contains: $why}}

  - <<: *refused
    tags: [house-rule]
    each:
      pads_exceed_the_result: {w: [2, 1, 1], attrs: {pads: [1, 1]}, fits: [2, 1, 3], valid: {pads: [1, 1]}, why: would have extent -1}
