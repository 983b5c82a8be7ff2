# Convolutions whose channels fill blocks of 8 or 16, or fail to, with the ops that an engine may keep
# in that blocked layout.
# Terms are a few units and sums are short, so the tolerance allows any order of summing, constants
# folded into weights, and f16 kept in f32 between ops.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 5e-5, f16: {rtol: 0.01, atol: 0.04}, f64: {rtol: 1e-9, atol: 1e-9}}
  expect: {every_output: {npz: patterns/conv_blocked.npz, key: $case}}
x-parts:
  - &image {x: {dtype: f32, shape: [1, 16, 2, 2], random: {seed: 1, low: -1, high: 1}}}
  - &w {dtype: f32, shape: [16, 16, 1, 1], random: {seed: 2, low: -0.5, high: 0.5}}
  - &b {dtype: f32, shape: [16], random: {seed: 3, low: -1, high: 1}}
  - &conv {op: Conv, in: [x, w, b], out: c}
  - &ragged {constants: {w: {shape: [10, 16, 1, 1]}, b: {shape: [10]}}}
cases:
  - name: activated
    inputs: *image
    constants: {w: *w, b: *b}
    graph: [*conv, {op: Relu, in: c, out: y}]
    variants:
      ten_filters:    *ragged
      eight_channels: {inputs: {x: {shape: [1, 8, 2, 2]}}, constants: {w: {shape: [8, 8, 1, 1]}, b: {shape: [8]}}}
      twenty_channels: {inputs: {x: {shape: [1, 20, 2, 2]}}, constants: {w: {shape: [16, 20, 1, 1]}}}
      depthwise:      {constants: {w: {shape: [16, 1, 3, 3]}}, nodes: {c: {attrs: {group: 16, pads: [1, 1, 1, 1]}}}}
      two_groups:     {inputs: {x: {shape: [1, 32, 1, 2]}}, constants: {w: {shape: [32, 16, 1, 1]}, b: {shape: [32]}}, nodes: {c: {attrs: {group: 2}}}}
      padded_point:   {inputs: {x: {shape: [1, 16, 1, 1]}}, nodes: {c: {attrs: {pads: [1, 0, 0, 1]}}}}
      same_lower:     {constants: {w: {shape: [16, 16, 2, 2]}}, nodes: {c: {attrs: {auto_pad: SAME_LOWER}}}}
      conv_is_output: {outputs: [y, c]}
      gated:          {nodes: {g: {op: Sigmoid, in: c}, y: {op: Mul, in: [c, g]}}}
      hard_swish:     {nodes: {g: {op: HardSigmoid, in: c, attrs: {alpha: 0.16666667}}, y: {op: Mul, in: [c, g]}}}
      other_hard_gate: {nodes: {g: {op: HardSigmoid, in: c, attrs: {alpha: 0.4, beta: 0.3}}, y: {op: Mul, in: [c, g]}}}
      gate_is_output: {outputs: [y, g], nodes: {g: {op: HardSigmoid, in: c, attrs: {alpha: 0.16666667}}, y: {op: Mul, in: [g, c]}}}
      two_activations: {nodes: {z: {op: HardSigmoid, in: y, attrs: {alpha: 0.4, beta: 0.3}}}}
      bias_left_out:  {nodes: {c: {in: [x, w, ""]}}}
      gates_the_input: {nodes: {g: {op: HardSigmoid, in: c, attrs: {alpha: 0.16666667}}, y: {op: Mul, in: [x, g]}}}
      channels_last:  {nodes: {y: {op: Transpose, attrs: {perm: [0, 2, 3, 1]}}}}
      ten_channels_last: {constants: {w: {shape: [10, 16, 1, 1]}, b: {shape: [10]}}, nodes: {y: {op: Transpose, attrs: {perm: [0, 2, 3, 1]}}}}
      axes_reversed:  {nodes: {y: {op: Transpose, attrs: {perm: [0, 3, 2, 1]}}}}
      from_channels_last: {inputs: {x: {shape: [1, 2, 2, 16]}}, nodes: {t: {op: Transpose, in: x, attrs: {perm: [0, 3, 1, 2]}}, c: {in: [t, w, b]}}}
      from_reversed:  {inputs: {x: {shape: [1, 2, 2, 16]}}, nodes: {t: {op: Transpose, in: x, attrs: {perm: [0, 3, 2, 1]}}, c: {in: [t, w, b]}}}

  - name: pooled
    inputs: {x: {dtype: f32, shape: [1, 16, 3, 3], random: {seed: 1, low: -1, high: 1}}}
    constants: {w: *w, b: *b}
    graph: [*conv, {op: MaxPool, in: c, out: y, attrs: {kernel_shape: [2, 2]}}]
    variants:
      ten_filters:     *ragged
      padded:          {nodes: {y: {attrs: {pads: [1, 0, 0, 1], strides: [2, 2]}}}}
      ceiling:         {nodes: {y: {attrs: {ceil_mode: 1, strides: [2, 2]}}}}
      dilated:         {nodes: {y: {attrs: {dilations: [2, 1]}}}}
      with_indices:    {nodes: {y: {out: [y, i], attrs: {strides: [2, 2]}}}}
      mean_padded:     {nodes: {y: {op: AveragePool, attrs: {kernel_shape: [2, 2], strides: [2, 2], pads: [1, 0, 0, 1]}}}}
      mean_with_pads:  {nodes: {y: {op: AveragePool, attrs: {kernel_shape: [2, 2], strides: [2, 2], pads: [1, 0, 0, 1], count_include_pad: 1}}}}
      mean_ceiling:    {nodes: {y: {op: AveragePool, attrs: {kernel_shape: [2, 2], strides: [2, 2], ceil_mode: 1}}}}
      mean_dilated:    {opset: 19, nodes: {y: {op: AveragePool, attrs: {kernel_shape: [2, 2], dilations: [2, 1]}}}}
      global_max:      {nodes: {y: {op: GlobalMaxPool}}}
      global_mean:     {nodes: {y: {op: GlobalAveragePool}}}
      mean_of_input:   {nodes: {c: null, y: {op: GlobalAveragePool, in: x}}}
      mean_of_a_line:  {inputs: {x: {shape: [2, 16, 3]}}, nodes: {c: null, y: {op: GlobalAveragePool, in: x}}}
      max_of_a_volume: {inputs: {x: {shape: [1, 16, 2, 2, 2]}}, nodes: {c: null, y: {op: GlobalMaxPool, in: x}}}
      indices_unread:  {outputs: [y], nodes: {y: {out: [y, i]}}}
      max_of_bytes:    {inputs: {x: {dtype: i8, random: {seed: 1, low: -9, high: 9}}}, nodes: {c: null, y: {in: x}}}

  - name: joined
    inputs: {x: {dtype: f32, shape: [1, 16, 1, 2], random: {seed: 1, low: -1, high: 1}}}
    constants: {w: *w, b: *b, v: {dtype: f32, shape: [16, 16, 1, 1], random: {seed: 4, low: -0.5, high: 0.5}}}
    graph:
      - *conv
      - {op: Conv, in: [x, v], out: d}
      - {op: Add, in: [c, d], out: y}
    variants:
      then_relu:       {nodes: {z: {op: Relu, in: y}}}
      relu_first:      {nodes: {r: {op: Relu, in: c}, y: {in: [r, d]}}}
      skip_read_later: {nodes: {z: {op: Mul, in: [y, d]}}}
      in_a_row:        {nodes: {d: {in: [c, v]}}}
      doubled:         {nodes: {y: {in: [c, c]}}}
      sum_of_three:    {nodes: {y: {op: Sum, in: [c, d, c]}}}
      multiplied:      {nodes: {y: {op: Mul}}}
      one_stretches:   {nodes: {d: {attrs: {strides: [1, 2]}}}}
      one_filter:      {constants: {v: {shape: [1, 16, 1, 1]}}}
      excited:         {nodes: {g: {op: GlobalAveragePool, in: d}, y: {op: Mul, in: [c, g]}}}
      channel_scale:   {constants: {k: {dtype: f32, shape: [1, 16, 1, 1], random: {seed: 5, low: -2, high: 2}}}, nodes: {z: {op: Mul, in: [k, y]}}}
      concat:          {nodes: {y: {op: Concat, attrs: {axis: 1}}}}
      concat_ragged:   {constants: {w: {shape: [10, 16, 1, 1]}, b: {shape: [10]}}, nodes: {y: {op: Concat, attrs: {axis: 1}}}}
      ragged_stretches: {constants: {w: {shape: [10, 16, 1, 1]}, b: {shape: [10]}, v: {shape: [1, 16, 1, 1]}}, nodes: {y: {op: Mul}}}
      concat_width:    {nodes: {y: {op: Concat, attrs: {axis: -1}}}}

  - name: normalised
    inputs: *image
    constants: {w: *w, b: *b, gain: {dtype: f32, shape: [16], random: {seed: 4, low: -2, high: 2}}, mean: {dtype: f32, shape: [16], random: {seed: 5, low: -1, high: 1}}, var: {dtype: f32, shape: [16], random: {seed: 6, low: 0.5, high: 2}}}
    graph:
      - *conv
      - {op: Relu, in: c, out: r}
      - {op: BatchNormalization, in: [r, gain, b, mean, var], out: y, attrs: {epsilon: 0.25}}
    variants:
      default_epsilon: {nodes: {y: {attrs: {epsilon: null}}}}
      opset_11:        {opset: 11}
      fed_mean:        {inputs: {mean: {}}}
      training:        {outputs: [y], nodes: {y: {out: [y, new_mean, new_var], attrs: {training_mode: 1}}}}
      ten_filters:     {constants: {w: {shape: [10, 16, 1, 1]}, b: {shape: [10]}, gain: {shape: [10]}, mean: {shape: [10]}, var: {shape: [10]}}}

  - name: resized
    inputs: {x: {dtype: f32, shape: [1, 16, 1, 2], random: {seed: 1, low: -1, high: 1}}}
    constants: {w: {dtype: f32, shape: [3, 16, 1, 1], random: {seed: 2, low: -1, high: 1}}, b: {dtype: f32, shape: [3], random: {seed: 3, low: -1, high: 1}}, scales: {dtype: f32, data: [1, 1, 2, 3]}}
    graph:
      - *conv
      - {op: Resize, in: [c, "", scales], out: y, attrs: {mode: nearest, coordinate_transformation_mode: asymmetric, nearest_mode: floor}}
    variants:
      rounds_up:      {nodes: {y: {attrs: {nearest_mode: ceil}}}}
      default_round:  {nodes: {y: {attrs: {nearest_mode: null}}}}
      half_pixel:     {nodes: {y: {attrs: {coordinate_transformation_mode: null}}}}
      fraction:       {constants: {scales: {data: [1, 1, 2, 2.5]}}}
      more_channels:  {constants: {scales: {data: [1, 2, 1, 2]}}}
      by_sizes:       {constants: {sizes: {dtype: i64, data: [1, 3, 2, 5]}}, nodes: {y: {in: [c, "", "", sizes]}}}
      linear:         {nodes: {y: {attrs: {mode: linear}}}}
      linear_half:    {nodes: {y: {attrs: {mode: linear, coordinate_transformation_mode: half_pixel}}}}
      linear_corners: {nodes: {y: {attrs: {mode: linear, coordinate_transformation_mode: align_corners}}}}
      cubic:          {nodes: {y: {attrs: {mode: cubic}}}}
      axes_swapped:   {opset: 18, constants: {scales: {data: [1, 1, 2, 3]}}, nodes: {y: {attrs: {axes: [0, 1, 3, 2]}}}}
