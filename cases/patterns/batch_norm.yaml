# BatchNormalization beside a convolution or a product, which optimisers fold into the weights.
# Terms are a few units and sums are short, so the tolerance allows any order of summing, constants
# folded into weights, and f16 kept in f32 between ops.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 5e-5, f16: {rtol: 0.01, atol: 0.04}, f64: {rtol: 1e-9, atol: 1e-9}}
  expect: {every_output: {npz: patterns/batch_norm.npz, key: $case}}
x-parts:
  - &gain {dtype: f32, data: [1.5, -0.75]}
  - &shift {dtype: f32, data: [-0.5, 2]}
  - &mean {dtype: f32, data: [0.25, -1.25]}
  - &var {dtype: f32, data: [0.5, 3]}
  - &bias {dtype: f32, data: [0.75, -1.5]}
  - &norm {op: BatchNormalization, in: [c, gain, shift, mean, var], out: y, attrs: {epsilon: 0.25}}
cases:
  - name: after_conv
    inputs: &image {x: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: &filters {w: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 2, low: -1, high: 1}}, b: *bias, gain: *gain, shift: *shift, mean: *mean, var: *var}
    graph: [{op: Conv, in: [x, w, b], out: c}, *norm]
    variants:
      no_bias:         {nodes: {c: {in: [x, w]}}}
      bias_left_out:   {nodes: {c: {in: [x, w, ""]}}}
      default_epsilon: &tiny {constants: {gain: {data: [0.005, -0.003]}, var: {data: [0, 0.00002]}}, nodes: {y: {attrs: {epsilon: null}}}}
      zero_epsilon:    {constants: {gain: {data: [0.005, -0.003]}, var: {data: [0.00001, 0.00002]}}, nodes: {y: {attrs: {epsilon: 0}}}}
      zero_gain:       {constants: {gain: {data: [0, -2]}}}
      fed_gain:        {inputs: {gain: {}}}
      fed_shift:       {inputs: {shift: {}}}
      fed_mean:        &fed_mean {inputs: {mean: {}}}
      fed_variance:    {inputs: {var: {}}}
      fed_weights:     &fed_weights {inputs: {w: {}}}
      fed_bias:        {inputs: {b: {}}}
      also_an_output:  &is_output {outputs: [y, c]}
      read_again:      &read_again {nodes: {z: {op: Sub, in: [y, c]}}}
      shared_weights:  {nodes: {z: {op: Conv, in: [x, w, b], attrs: {strides: [2, 2]}}}}
      shared_twice:    {nodes: {d: {op: Conv, in: [x, w, b], attrs: {strides: [2, 2]}}, z: {op: BatchNormalization, in: [d, shift, gain, mean, var]}}}
      bias_is_shift:   {nodes: {c: {in: [x, w, shift]}}}
      twice:           {nodes: {z: {op: BatchNormalization, in: [y, gain, shift, mean, var], attrs: {epsilon: 1.5}}}}
      relu_between:    {nodes: {r: {op: Relu, in: c}, y: {in: [r, gain, shift, mean, var]}}}
      then_relu:       {nodes: {z: {op: Relu, in: y}}}
      depthwise:       {constants: {w: {shape: [2, 1, 2, 2]}}, nodes: {c: {attrs: {group: 2}}}}
      every_attribute: {nodes: {c: {attrs: {pads: [1, 0, 2, 1], strides: [2, 1], dilations: [1, 2]}}}}
      line:            {inputs: {x: {shape: [2, 2, 3]}}, constants: {w: {shape: [2, 2, 2]}}}
      volume:          {inputs: {x: {shape: [1, 2, 3, 3, 3]}}, constants: {w: {shape: [2, 2, 2, 2, 2]}}}
      transposed:      {nodes: {c: {op: ConvTranspose}}}
      transposed_grouped: {inputs: {x: {shape: [1, 4, 2, 2]}}, constants: {w: {shape: [4, 1, 2, 2]}}, nodes: {c: {op: ConvTranspose, attrs: {group: 2}}}}
      transposed_read_again: {nodes: {c: {op: ConvTranspose}, z: {op: Sub, in: [y, c]}}}
      training:        &training {nodes: {y: {out: [y, new_mean, new_var], attrs: {training_mode: 1}}}}
      training_unread: {outputs: [y], nodes: {y: {out: [y, new_mean, new_var], attrs: {training_mode: 1}}}}
      opset_11:        {opset: 11}
      half:            {inputs: {x: {dtype: f16}}, constants: {w: {dtype: f16}, b: {dtype: f16}, gain: {dtype: f16}, shift: {dtype: f16}, mean: {dtype: f16}, var: {dtype: f16}}}

  - name: before_conv
    inputs: {c: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: *filters
    graph: [*norm, {op: Conv, in: [y, w, b], out: z}]
    variants:
      padded:       {nodes: {z: {attrs: {pads: [1, 0, 0, 1]}}}}
      same_padding: {nodes: {z: {attrs: {auto_pad: SAME_UPPER}}}}
      depthwise:    {constants: {w: {shape: [2, 1, 2, 2]}}, nodes: {z: {attrs: {group: 2}}}}
      transposed:   {nodes: {z: {op: ConvTranspose}}}
      max_pool:     {nodes: {z: {op: MaxPool, in: y, attrs: {kernel_shape: [2, 2]}}}}
      norm_is_output: {outputs: [z, y]}

  - name: after_product
    inputs: {x: {dtype: f32, shape: [2, 2], random: {seed: 1, low: -2, high: 2}}}
    constants: &matrix {w: {dtype: f32, shape: [2, 2], random: {seed: 2, low: -1, high: 1}}, b: *bias, gain: *gain, shift: *shift, mean: *mean, var: *var}
    graph: [{op: MatMul, in: [x, w], out: c}, *norm, {op: Neg, in: y, out: last}]
    variants:
      not_square:      {inputs: {x: {shape: [4, 3]}}, constants: {w: {shape: [3, 2]}}}
      batched:         {inputs: {x: {shape: [2, 2, 2]}}}
      batched_weights: {constants: {w: {shape: [2, 2, 2]}}}
      weights_first:   {nodes: {c: {in: [w, x]}}}
      default_epsilon: *tiny
      fed_mean:        *fed_mean
      fed_weights:     *fed_weights
      also_an_output:  {outputs: [last, c]}
      read_again:      *read_again
      training:        *training
      shared_weights:  {nodes: {z: {op: MatMul, in: [last, w]}}}
      gemm:            {nodes: {c: {op: Gemm, in: [x, w, b]}}}
      gemm_trans_b:    {nodes: {c: {op: Gemm, in: [x, w, b], attrs: {transB: 1}}}}
      gemm_scaled:     {nodes: {c: {op: Gemm, in: [x, w, b], attrs: {alpha: 1.5, beta: -0.5}}}}
      gemm_no_c:       {nodes: {c: {op: Gemm, attrs: {beta: 0.5, transA: 1}}}}
      gemm_column_c:   {constants: {b: {data: [[0.75], [-1.5]]}}, nodes: {c: {op: Gemm, in: [x, w, b]}}}
      gemm_read_again: {nodes: {c: {op: Gemm, in: [x, w, b]}, z: {op: Sub, in: [y, c]}}}
      vector_weights:  {inputs: {x: {shape: [2, 2, 2]}}, constants: {w: {shape: [2]}}}
      double:          {inputs: {x: {dtype: f64}}, constants: {w: {dtype: f64}, gain: {dtype: f64}, shift: {dtype: f64}, mean: {dtype: f64}, var: {dtype: f64}}}

  - name: after_moved_product
    doc: The channels are the product's columns only if the moves between bring those to axis 1.
    inputs: {x: {dtype: f32, shape: [4, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: {w: {dtype: f32, shape: [3, 2], random: {seed: 2, low: -1, high: 1}}, shape: {dtype: i64, data: [2, 2, 2]}, gain: *gain, shift: *shift, mean: *mean, var: *var}
    graph:
      - {op: MatMul, in: [x, w], out: m}
      - {op: Reshape, in: [m, shape], out: r}
      - {op: Transpose, in: r, out: c, attrs: {perm: [0, 2, 1]}}
      - *norm
      - {op: Neg, in: y, out: last}
    variants:
      rows_as_channels: {nodes: {c: {attrs: {perm: [1, 0, 2]}}}}
      only_reshaped:    {nodes: {c: null, y: {in: [r, gain, shift, mean, var]}}}
      only_transposed:  {inputs: {x: {shape: [2, 3]}}, nodes: {r: null, c: {in: m, attrs: {perm: [1, 0]}}}}
      moved_is_output:  {outputs: [last, r]}
      moved_read_again: {nodes: {z: {op: Abs, in: c}}}

  - name: then_affine
    inputs: {c: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 1, low: -2, high: 2}}}
    constants: {k: {dtype: f32, shape: [2, 1, 1], random: {seed: 4, low: 0.5, high: 2}}, h: {dtype: f32, shape: [2, 1, 1], random: {seed: 5, low: -2, high: 2}}, gain: *gain, shift: *shift, mean: *mean, var: *var}
    graph: [*norm, {op: Mul, in: [y, k], out: s}, {op: Add, in: [s, h], out: z}]
    variants:
      scale_along_width: {constants: {k: {shape: [2]}}}
      shift_along_batch: {constants: {h: {shape: [2, 1, 1, 1]}}}
      shift_first:       {nodes: {s: {op: Add}, z: {op: Mul}}}
      taken_from:        {nodes: {z: {op: Sub, in: [h, s]}}}
      norm_is_output:    {outputs: [z, y]}
      only_epsilon_left: {constants: {gain: {data: [1, 1]}, shift: {data: [0, 0]}, mean: {data: [0, 0]}, var: {data: [1, 1]}}}
