x-floats: &floats
  f16:  &f16 {t: f16, opset: 21}
  bf16: &bf16 {t: bf16, opset: 22}
  f32:  {t: f32, opset: 21}
  f64:  {t: f64, opset: 21}
# Each element may be off by 2 sqrt(n) + 4 roundoffs of the summed magnitudes of its n terms.
x-bounded: &bounded
  {dtype: $t, npz: ops/pool.npz, key: $case, tolerance: {atol: {npz: ops/pool.npz, key: "${case}::atol"}}}
x-stored: &stored {dtype: $t, npz: ops/pool.npz, key: $case}
x-indices: &indices {npz: ops/pool.npz, key: "${case}::indices"}
x-geometries: &geometries
  default_stride_is_one: {x: [2, 2, 4, 5], attrs: {kernel_shape: [2, 3]}}
  halving_odd_extents:   {x: [2, 3, 5, 7], attrs: {kernel_shape: [2, 2], strides: [2, 2]}}
  overlapping:           {x: [1, 2, 7, 8], attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}}
  gaps:                  {x: [1, 2, 7, 9], attrs: {kernel_shape: [1, 2], strides: [3, 4]}}
  four_different_pads:   {x: [1, 2, 4, 5], attrs: {kernel_shape: [3, 4], pads: [0, 1, 2, 3]}}
  end_pads_only:         {x: [1, 2, 4, 5], attrs: {kernel_shape: [3, 2], strides: [2, 2], pads: [0, 0, 1, 1]}}
  kernel_fills_input:    {x: [2, 3, 3, 4], attrs: {kernel_shape: [3, 4]}}
  kernel_fills_padded:   {x: [1, 2, 3, 4], attrs: {kernel_shape: [3, 4], pads: [1, 1, 1, 1]}}
  kernel_exceeds_input:  {x: [1, 2, 2, 3], attrs: {kernel_shape: [5, 5], pads: [2, 2, 2, 2]}}
  dilated:               {x: [1, 2, 8, 7], attrs: {kernel_shape: [2, 3], dilations: [3, 2]}}
  dilated_and_padded:    {x: [1, 2, 7, 8], attrs: {kernel_shape: [3, 2], dilations: [2, 3], strides: [1, 2], pads: [1, 1, 2, 0]}}
  same_upper:            {x: [1, 2, 5, 8], attrs: {kernel_shape: [2, 3], strides: [1, 2], auto_pad: SAME_UPPER}}
  same_lower:            {x: [1, 2, 5, 8], attrs: {kernel_shape: [2, 3], strides: [1, 2], auto_pad: SAME_LOWER}}
  valid:                 {x: [1, 2, 6, 8], attrs: {kernel_shape: [3, 2], strides: [2, 3], auto_pad: VALID}}
  ceil_that_adds_nothing: {x: [1, 2, 5, 4], attrs: {kernel_shape: [3, 2], strides: [2, 2], ceil_mode: 1}}
  ceil_starts_in_padding: &ceil_starts_in_padding {x: [1, 2, 5, 3], attrs: {kernel_shape: [2, 2], strides: [2, 2], pads: [1, 1, 1, 1], ceil_mode: 1}}
  ceil:                  {x: [1, 2, 6, 7], attrs: {kernel_shape: [3, 2], strides: [2, 3], pads: [0, 0, 0, 0], ceil_mode: 1}}
  ceil_and_pads:         {x: [1, 2, 6, 8], attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1], ceil_mode: 1}}
  line:                  {x: [2, 2, 17], attrs: {kernel_shape: [4], strides: [3], pads: [2, 1]}}
  volume:                {x: [2, 2, 4, 5, 6], attrs: {kernel_shape: [2, 3, 4], strides: [1, 2, 3], pads: [1, 0, 2, 0, 2, 1]}}
  odd_channels:          {x: [1, 33, 2, 3], attrs: {kernel_shape: [2, 2]}}
  odd_width:             {x: [1, 1, 2, 132], attrs: {kernel_shape: [2, 2]}}
x-planes: &planes
  line:         {x: [2, 3, 17]}
  image:        {x: [2, 3, 5, 7]}
  volume:       {x: [2, 3, 2, 3, 5]}
  one_element:  {x: [2, 3, 1, 1]}
  column:       {x: [1, 2, 33, 1]}
  odd_channels: {x: [1, 67, 7, 7]}
  long:         {x: [1, 2, 1, 1031]}
defaults:
  tolerance: bits
cases:
  - &max_geometry
    name: max_geometry
    doc: Most elements are negative, so padding with zeros or starting from zero shows.
    matrix: {t: [f32]}
    exclude: [{each: ceil_starts_in_padding}]
    each: *geometries
    inputs: &mostly_negative {x: {dtype: $t, shape: $x, random: {seed: 1, low: -9, high: 1}}}
    graph: [{op: MaxPool, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: *stored}}

  - <<: *max_geometry
    tags: [house-rule, shape-rule]
    each: {ceil_starts_in_padding: *ceil_starts_in_padding}
    exclude: null

  - &max_indices
    name: max_indices
    doc: An index counts from the start of the whole tensor, and does not count padding.
    matrix: {t: [f32]}
    exclude: [{each: ceil_starts_in_padding}]
    each: *geometries
    inputs: *mostly_negative
    graph: [{op: MaxPool, in: x, out: [y, i], attrs: $attrs}]
    expect: {outputs: {y: *stored, i: *indices}}

  - <<: *max_indices
    tags: [house-rule, shape-rule]
    each: {ceil_starts_in_padding: *ceil_starts_in_padding}
    exclude: null

  - name: max_indices_by_columns
    matrix: {t: [f32]}
    each:
      image:  {x: [2, 2, 3, 5], kernel: [2, 2]}
      volume: {x: [1, 2, 3, 4, 5], kernel: [2, 3, 2]}
    inputs: *mostly_negative
    graph: [{op: MaxPool, in: x, out: [y, i], attrs: {kernel_shape: $kernel, storage_order: 1}}]
    expect: {outputs: {y: *stored, i: *indices}}

  - name: max_every_dtype
    each:
      i8:   {t: i8, opset: 12, low: -128, high: 40}
      u8:   {t: u8, opset: 12, low: 0, high: 170}
      f16:  {t: f16, opset: 21, low: -9, high: 3}
      bf16: {t: bf16, opset: 22, low: -9, high: 3}
      f32:  {t: f32, opset: 11, low: -9, high: 3}
      f64:  {t: f64, opset: 21, low: -9, high: 3}
    opset: $opset
    inputs: {x: {dtype: $t, shape: [2, 2, 5, 6], random: {seed: 2, low: $low, high: $high}}}
    graph: [{op: MaxPool, in: x, out: y, attrs: {kernel_shape: [2, 3], strides: [2, 1], pads: [1, 2, 0, 1]}}]
    expect: {outputs: {y: *stored}}

  - &max_extremes
    name: max_extremes
    doc: The first and last windows hold one element and one of padding, which never wins.
    each:
      i8:             {t: i8, x: [-128, -128, 127, -1], y: [-128, -128, 127, 127, -1]}
      u8:             {t: u8, x: [0, 127, 128, 255], y: [0, 127, 128, 255, 255]}
      f16_lowest:     {t: f16, x: [-65504, -65504], y: [-65504, -65504, -65504]}
      f32_lowest:     {t: f32, x: [-3.4028235e+38, -3.0e+38], y: [-3.4028235e+38, -3.0e+38, -3.0e+38]}
      f64_lowest:     {t: f64, x: [-1.0e+308, -1.0e+300], y: [-1.0e+308, -1.0e+300, -1.0e+300]}
      f64_neighbours: {t: f64, x: [1, 1.0000000000000002], y: [1, 1.0000000000000002, 1.0000000000000002]}
      infinity:       {t: f32, x: [1, .inf, 2], y: [1, .inf, .inf, 2]}
      minus_infinity: {t: f32, x: [-5, -.inf, -7], y: [-5, -5, -7, -7]}
      only_minus_infinity: {t: f32, x: [-.inf, -.inf], y: [-.inf, -.inf, -.inf]}
      minus_zero:     {t: f32, x: [-0.0, -1], y: [-0.0, -0.0, -1]}
    inputs: {x: {dtype: $t, data: [[$x]]}}
    graph: [{op: MaxPool, in: x, out: y, attrs: {kernel_shape: [2], pads: [1, 1]}}]
    expect: {outputs: {y: {dtype: $t, data: [[$y]]}}}

  - <<: *max_extremes
    tags: [subnormal]
    each:
      subnormals: {t: f32, x: [1.0e-45, 3.0e-45, -1.0e-45], y: [1.0e-45, 3.0e-45, 3.0e-45, -1.0e-45]}

  - name: max_first_of_equals
    tags: [house-rule]
    matrix: {t: [f32, i8]}
    inputs: {x: {dtype: $t, data: [[[[1, 5, 5, 5], [5, 5, 5, 5]]]]}}
    graph: [{op: MaxPool, in: x, out: [y, i], attrs: {kernel_shape: [2, 2]}}]
    expect: {outputs: {y: {dtype: $t, data: [[[[5, 5, 5]]]]}, i: {dtype: i64, data: [[[[1, 1, 2]]]]}}}

  - name: max_of_nan
    tags: [house-rule]
    matrix: {t: [f16, f32]}
    each: &nans
      first:  {x: [.nan, 2, 1]}
      middle: {x: [2, .nan, 1]}
      last:   {x: [1, 2, .nan]}
    inputs: &beside_a_clean_channel {x: {dtype: $t, data: [[[$x], [[3, 3, 3]]]]}}
    graph: [{op: MaxPool, in: x, out: y, attrs: {kernel_shape: [1, 3]}}]
    expect: &one_nan {outputs: {y: {dtype: $t, data: [[[[.nan]], [[3]]]]}}}

  - name: global_max_of_nan
    tags: [house-rule]
    matrix: {t: [f32]}
    each: *nans
    inputs: *beside_a_clean_channel
    graph: [{op: GlobalMaxPool, in: x, out: y}]
    expect: *one_nan

  - &average_geometry
    name: average_geometry
    doc: By default a mean counts only the elements that are not padding.
    matrix: {t: [f32]}
    exclude: [{each: ceil_starts_in_padding}]
    each: *geometries
    inputs: &mostly_positive {x: {dtype: $t, shape: $x, random: {seed: 3, low: -1, high: 3}}}
    graph: [{op: AveragePool, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: *bounded}}

  - <<: *average_geometry
    tags: [house-rule, shape-rule]
    each: {ceil_starts_in_padding: *ceil_starts_in_padding}
    exclude: null

  - name: average_counting_pads
    matrix: {t: [f32]}
    each:
      four_different_pads: {x: [2, 2, 4, 5], attrs: {count_include_pad: 1, kernel_shape: [3, 4], pads: [0, 1, 2, 3]}}
      strided:    {x: [1, 2, 7, 8], attrs: {count_include_pad: 1, kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}}
      dilated:    {x: [1, 2, 7, 8], attrs: {count_include_pad: 1, kernel_shape: [3, 2], dilations: [2, 3], pads: [1, 1, 2, 0]}}
      same_upper: {x: [1, 2, 4, 5], attrs: {count_include_pad: 1, kernel_shape: [2, 4], auto_pad: SAME_UPPER}}
      same_lower: {x: [1, 2, 4, 5], attrs: {count_include_pad: 1, kernel_shape: [2, 4], auto_pad: SAME_LOWER}}
      line:       {x: [1, 2, 9], attrs: {count_include_pad: 1, kernel_shape: [4], pads: [2, 1]}}
      volume:     {x: [1, 2, 3, 3, 4], attrs: {count_include_pad: 1, kernel_shape: [2, 3, 2], pads: [1, 0, 1, 0, 2, 0]}}
    inputs: *mostly_positive
    graph: [{op: AveragePool, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: *bounded}}

  - name: average_of_an_overhanging_window
    doc: The last window holds 12, one pad and one tap beyond the padding.
    tags: [house-rule]
    inputs: {x: {dtype: f32, data: [[[3, 6, 9, 12]]]}}
    graph: [{op: AveragePool, in: x, out: y, attrs: {kernel_shape: [3], strides: [2], pads: [1, 1], ceil_mode: 1, count_include_pad: 1}}]
    expect: {outputs: {y: {dtype: f32, data: [[[3, 9, 4]]]}}}
    tolerance: {ulp: 1}

  - name: sums_in_every_dtype
    each: *floats
    matrix: {op: [AveragePool, LpPool]}
    opset: $opset
    inputs: {x: {dtype: $t, shape: [2, 2, 4, 5], random: {seed: 4, low: -1, high: 3}}}
    graph: [{op: $op, in: x, out: y, attrs: {kernel_shape: [3, 2], strides: [1, 2], pads: [1, 0, 0, 1]}}]
    expect: {outputs: {y: *bounded}}

  - &average_of_a_long_window
    name: average_of_a_long_window
    doc: The sum is far beyond f16's range, but the mean is not.
    each: *floats
    exclude: [{each: [f16, bf16]}]
    opset: $opset
    inputs: &large_plane {x: {dtype: $t, shape: [1, 2, 67, 67], random: {seed: 5, low: 50, high: 100}}}
    graph: [{op: AveragePool, in: x, out: y, attrs: {kernel_shape: [66, 67]}}]
    expect: {outputs: {y: *bounded}}

  - <<: *average_of_a_long_window
    tags: [house-rule]
    each: {f16: *f16, bf16: *bf16}
    exclude: null

  - &average_special_values
    name: average_special_values
    each:
      nan:        {x: [1, .nan, 3, 5, 7], y: [.nan, .nan, 4, 6]}
      infinities: {x: [.inf, -.inf, 3, 5, 7], y: [.nan, -.inf, 4, 6]}
      large_element_leaves_no_trace: {x: [1.0e+30, 1, 3, 5], y: [5.0e+29, 2, 4]}
    inputs: {x: {dtype: f32, data: [[$x]]}}
    graph: [{op: AveragePool, in: x, out: y, attrs: {kernel_shape: [2]}}]
    expect: {outputs: {y: {dtype: f32, data: [[$y]]}}}

  - <<: *average_special_values
    tags: [subnormal]
    each:
      subnormals: {x: [1.0e-45, 4.0e-45, 1.0e-45], y: [3.0e-45, 3.0e-45]}

  - &lp_geometry
    name: lp_geometry
    matrix: {t: [f32]}
    exclude: [{each: ceil_starts_in_padding}]
    each:
      <<: *geometries
      p_1: {x: [1, 2, 4, 5], attrs: {kernel_shape: [2, 3], p: 1}}
      p_3: {x: [1, 2, 4, 5], attrs: {kernel_shape: [2, 3], p: 3}}
    inputs: *mostly_positive
    graph: [{op: LpPool, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: *bounded}}

  - <<: *lp_geometry
    tags: [house-rule, shape-rule]
    each: {ceil_starts_in_padding: *ceil_starts_in_padding}
    exclude: null

  - name: global_max
    matrix: {t: [f32]}
    each: *planes
    inputs: {x: {dtype: $t, shape: $x, random: {seed: 6, low: -9, high: -1}}}
    graph: [{op: GlobalMaxPool, in: x, out: y}]
    expect: {outputs: {y: *stored}}

  - name: global_max_every_dtype
    doc: The largest element is first, last, and then negative.
    each: *floats
    opset: $opset
    inputs: {x: {dtype: $t, data: [[[[9, 1, 2], [3, 4, 5]], [[1, 2, 3], [4, -7, 6]], [[-4, -3, -2], [-5, -6, -7]]]]}}
    graph: [{op: GlobalMaxPool, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[[[9]], [[6]], [[-2]]]]}}}

  - name: global_sums
    matrix: {t: [f32], op: [GlobalAveragePool, GlobalLpPool]}
    each: *planes
    inputs: *mostly_positive
    graph: [{op: $op, in: x, out: y}]
    expect: {outputs: {y: *bounded}}

  - &global_long_sums
    name: global_long_sums
    each: *floats
    matrix: {op: [GlobalAveragePool, GlobalLpPool]}
    exclude: [{each: [f16, bf16]}]
    opset: $opset
    inputs: *large_plane
    graph: [{op: $op, in: x, out: y}]
    expect: {outputs: {y: *bounded}}

  - <<: *global_long_sums
    tags: [house-rule]
    each: {f16: *f16, bf16: *bf16}
    exclude: null

  - name: global_lp_power
    each: {p_1: {p: 1, y: 12}, p_3: {p: 3, y: 6}}
    inputs: {x: {dtype: f32, data: [[[3, -4, -5]]]}}
    graph: [{op: GlobalLpPool, in: x, out: y, attrs: {p: $p}}]
    expect: {outputs: {y: {dtype: f32, data: [[[$y]]]}}}
    tolerance: {ulp: 4}

  - name: global_sums_of_nan
    matrix: {t: [f32]}
    each: *nans
    inputs: *beside_a_clean_channel
    graph: [{op: GlobalAveragePool, in: x, out: y}]
    expect: *one_nan
    tolerance: {ulp: 1}

  - &global_special_values
    name: global_special_values
    each:
      max_infinity:        {op: GlobalMaxPool, x: [1, .inf, -.inf], y: .inf}
      max_minus_infinity:  {op: GlobalMaxPool, x: [-.inf, -.inf], y: -.inf}
      max_lowest:          {op: GlobalMaxPool, x: [-3.4028235e+38, -.inf], y: -3.4028235e+38}
      max_minus_zero:      {op: GlobalMaxPool, x: [-1, -0.0], y: -0.0}
      average_infinity:    {op: GlobalAveragePool, x: [1, .inf, 2], y: .inf}
      average_infinities:  {op: GlobalAveragePool, x: [-.inf, 1, .inf], y: .nan}
      lp_infinity:         {op: GlobalLpPool, x: [1, -.inf], y: .inf}
      lp_nan:              {op: GlobalLpPool, x: [1, .nan], y: .nan}
      lp_zeros:            {op: GlobalLpPool, x: [0, -0.0], y: 0}
    inputs: {x: {dtype: f32, data: [[$x]]}}
    graph: [{op: $op, in: x, out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[[$y]]]}}}

  - <<: *global_special_values
    tags: [subnormal]
    each:
      max_subnormal:       {op: GlobalMaxPool, x: [0, 1.0e-45], y: 1.0e-45}
      average_subnormal:   {op: GlobalAveragePool, x: [1.0e-45, 4.0e-45], y: 3.0e-45}

  - name: no_images
    each: &all_pools
      max:            {op: MaxPool, attrs: {kernel_shape: [3]}}
      average:        {op: AveragePool, attrs: {kernel_shape: [3]}}
      lp:             {op: LpPool, attrs: {kernel_shape: [3]}}
      global_max:     {op: GlobalMaxPool, attrs: {}}
      global_average: {op: GlobalAveragePool, attrs: {}}
      global_lp:      {op: GlobalLpPool, attrs: {}}
    inputs: {x: {dtype: f32, shape: [0, 2, 3], data: []}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, shape: [0, 2, 1], data: []}}}

  - name: refused_operand
    each: *all_pools
    inputs: {x: {dtype: i32, shape: [1, 2, 3]}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    control: {inputs: {x: {dtype: f32, shape: [1, 2, 3]}}}
    expect: {error: {stage: compile, contains: i32}}

  - &refused_window
    name: refused_window
    matrix: {op: [MaxPool, AveragePool, LpPool]}
    each:
      no_kernel:     {attrs: {}, valid: {kernel_shape: [2]}, why: kernel_shape}
      kernel_rank:   {attrs: {kernel_shape: [2, 2]}, valid: {kernel_shape: [2]}, why: kernel_shape}
      zero_kernel:   {attrs: {kernel_shape: [0]}, valid: {kernel_shape: [2]}, why: kernel}
      zero_stride:   {attrs: {kernel_shape: [2], strides: [0]}, valid: {kernel_shape: [2], strides: [1]}, why: strides}
      zero_dilation: {attrs: {kernel_shape: [2], dilations: [0]}, valid: {kernel_shape: [2], dilations: [1]}, why: dilations}
      short_pads:    {attrs: {kernel_shape: [2], pads: [1]}, valid: {kernel_shape: [2], pads: [1, 1]}, why: pads}
    inputs: {x: {dtype: f32, shape: [1, 2, 5]}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    control: {graph: [{op: $op, in: x, out: y, attrs: $valid}]}
    expect: {error: {stage: compile, contains: $why}}

  - <<: *refused_window
    tags: [house-rule]
    each:
      too_wide: {attrs: {kernel_shape: [9]}, valid: {kernel_shape: [5]}, why: window spans}

  - name: unpool_every_dtype
    doc: Indices count from the start of the whole result, so the second channel's begin at 8.
    each: *floats
    opset: $opset
    inputs:
      x: {dtype: $t, data: [[[[-1, 2]], [[-0.0, .inf]]]]}
      i: {dtype: i64, data: [[[[5, 2]], [[8, 15]]]]}
    graph: [{op: MaxUnpool, in: [x, i], out: y, attrs: {kernel_shape: [2, 2], strides: [2, 2]}}]
    expect: {outputs: {y: {dtype: $t, data: [[[[0, 0, 2, 0], [0, -1, 0, 0]], [[-0.0, 0, 0, 0], [0, 0, 0, .inf]]]]}}}

  - name: unpool_extent
    each:
      default_stride: {attrs: {kernel_shape: [3]}, in: [x, i], y: [0, 7, 0, 8]}
      pads:           {attrs: {kernel_shape: [3], strides: [3], pads: [1, 0]}, in: [x, i], y: [0, 7, 0, 8, 0]}
      output_shape:   {attrs: {kernel_shape: [2], strides: [2]}, in: [x, i, shape], y: [0, 7, 0, 8, 0]}
    inputs: {x: {dtype: f32, data: [[[7, 8]]]}, i: {dtype: i64, data: [[[1, 3]]]}}
    constants: {shape: {dtype: i64, data: [1, 1, 5]}}
    graph: [{op: MaxUnpool, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: [[$y]]}}}

  - name: unpool_needs_an_index_for_each_element
    inputs: {x: {dtype: f32, shape: [1, 1, 2]}, i: {dtype: i64, data: [[[0, 1, 2]]]}}
    graph: [{op: MaxUnpool, in: [x, i], out: y, attrs: {kernel_shape: [2]}}]
    control: {inputs: {i: {dtype: i64, data: [[[0, 1]]]}}}
    expect: {error: {stage: compile, contains: "[1, 1, 3]"}}
