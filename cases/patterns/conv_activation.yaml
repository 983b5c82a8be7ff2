# A convolution with a residual or an activation, which engines run as one kernel.
# Terms are a few units and sums are short, so the tolerance allows any order of summing, constants
# folded into weights, and f16 kept in f32 between ops.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 5e-5, f16: {rtol: 0.01, atol: 0.04}, f64: {rtol: 1e-9, atol: 1e-9}}
  expect: {every_output: {npz: patterns/conv_activation.npz, key: $case}}
x-activations: &activations
  relu:          {op: Relu, attrs: {}}
  leaky:         {op: LeakyRelu, attrs: {alpha: 0.3}}
  leaky_default: {op: LeakyRelu, attrs: {}}
  leaky_steep:   {op: LeakyRelu, attrs: {alpha: 2.5}}
  sigmoid:       {op: Sigmoid, attrs: {}}
  hard_sigmoid:  {op: HardSigmoid, attrs: {alpha: 0.4, beta: 0.3}}
  hard_default:  {op: HardSigmoid, attrs: {}}
  hard_beta:     {op: HardSigmoid, attrs: {beta: 0.7}}
  hard_swish:    {op: HardSwish, attrs: {}}
  tanh:          {op: Tanh, attrs: {}}
  elu:           {op: Elu, attrs: {alpha: 0.6}}
  softplus:      {op: Softplus, attrs: {}}
cases:
  - name: then
    each: *activations
    inputs: &image {x: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: &weights {w: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 2, low: -1, high: 1}}, b: {dtype: f32, data: [0.75, -0.5]}}
    graph:
      - {op: Conv, in: [x, w, b], out: c}
      - {op: $op, in: c, out: y, attrs: $attrs}

  - name: relu
    inputs: *image
    constants: *weights
    graph:
      - {op: Conv, in: [x, w, b], out: c}
      - {op: Relu, in: c, out: y}
    variants:
      conv_is_output:  {outputs: [y, c]}
      conv_read_again: {nodes: {z: {op: Sub, in: [y, c]}}}
      two_readers:     {nodes: {z: {op: Tanh, in: c}}}
      two_in_a_row:    {nodes: {z: {op: Sigmoid, in: y}}}
      line:            {inputs: {x: {shape: [2, 2, 5]}}, constants: {w: {shape: [2, 2, 2]}}}
      volume:          {inputs: {x: {shape: [1, 2, 3, 3, 3]}}, constants: {w: {shape: [2, 2, 2, 2, 2]}}}
      every_attribute: {constants: {w: {shape: [2, 1, 2, 2]}}, nodes: {c: {attrs: {group: 2, pads: [1, 0, 2, 1], strides: [2, 1], dilations: [1, 2]}}}}
      same_lower:      {nodes: {c: {attrs: {auto_pad: SAME_LOWER}}}}
      transposed:      {nodes: {c: {op: ConvTranspose, attrs: {strides: [2, 1], output_padding: [1, 0]}}}}
      fed_weights:     {inputs: {w: {}, b: {}}}
      no_images:       {inputs: {x: {shape: [0, 2, 3, 3]}}, expect: {outputs: {y: {dtype: f32, shape: [0, 2, 2, 2], data: []}}}}
      channel_slopes:  {constants: {k: {dtype: f32, data: [[[0.3]], [[-2]]]}}, nodes: {y: {op: PRelu, in: [c, k]}}}
      width_slopes:    {constants: {k: {dtype: f32, data: [0.3, -2]}}, nodes: {y: {op: PRelu, in: [c, k]}}}
      opset_22:        {opset: 22}

  - name: clip
    inputs: *image
    constants:
      w: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 2, low: -1, high: 1}}
      low: {dtype: f32, data: -0.5}
      high: {dtype: f32, data: 0.75}
    graph:
      - {op: Conv, in: [x, w], out: c}
      - {op: Clip, in: [c, low, high], out: y}
    variants:
      relu6:         {inputs: {x: {random: {seed: 1, low: -9, high: 9}}}, constants: {low: {data: 0}, high: {data: 6}}}
      zero_to_one:   {constants: {low: {data: 0}, high: {data: 1}}}
      only_low:      {nodes: {y: {in: [c, low]}}}
      only_high:     {nodes: {y: {in: [c, "", high]}}}
      no_bounds:     {nodes: {y: {in: c}}}
      crossed:       {nodes: {y: {in: [c, high, low]}}}
      fed_low:       {inputs: {low: {}}}
      fed_high:      {inputs: {high: {}}}
      computed_high: {inputs: {limit: {dtype: f32, data: -0.75}}, nodes: {high: {op: Abs, in: limit}}}
      after_relu:    {nodes: {r: {op: Relu, in: c}, y: {in: [r, low, high]}}}
      opset_11:      {opset: 11}
      half:          {inputs: {x: {dtype: f16}}, constants: {w: {dtype: f16}, low: {dtype: f16}, high: {dtype: f16}}}

  - name: residual
    doc: Weights that are fed keep the convolution out of a blocked layout, for another fusion to take.
    inputs:
      x: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 1, low: -2, high: 2}}
      skip: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 5, low: -2, high: 2}}
      w: {dtype: f32, shape: [2, 2, 3, 3], random: {seed: 2, low: -1, high: 1}}
    constants: {b: {dtype: f32, data: [0.75, -0.5]}}
    graph:
      - {op: Conv, in: [x, w, b], out: c, attrs: {pads: [1, 1, 1, 1]}}
      - {op: Add, in: [c, skip], out: s}
      - {op: Relu, in: s, out: y}
    variants:
      constant_weights: {constants: {w: {}}}
      no_bias:          {nodes: {c: {in: [x, w]}}}
      no_activation:    {nodes: {y: null}}
      reversed:         {nodes: {s: {in: [skip, c]}}}
      own_input:        {nodes: {s: {in: [c, x]}}}
      doubled:          {nodes: {s: {in: [c, c]}}}
      subtracted:       {nodes: {s: {op: Sub, in: [skip, c]}}}
      sum_of_three:     {nodes: {s: {op: Sum, in: [c, skip, x]}}}
      skip_stretches:   {inputs: {skip: {shape: [1, 2, 1, 1]}}}
      skip_is_a_row:    {inputs: {skip: {shape: [3]}}}
      conv_stretches:   {inputs: {skip: {shape: [2, 2, 3, 3]}}}
      skip_of_rank_5:   {inputs: {skip: {shape: [1, 1, 2, 3, 3]}}}
      skip_read_later:  {nodes: {t: {op: Neg, in: skip}, s: {in: [c, t]}, z: {op: Mul, in: [y, t]}}}
      constant_skip:    {constants: {skip: {}}}
      conv_is_output:   {outputs: [y, c]}
      sum_is_output:    {outputs: [y, s]}
      sum_read_again:   {nodes: {z: {op: Neg, in: s}}}
      relu_first:       {nodes: {r: {op: Relu, in: c}, s: {in: [r, skip]}, y: {op: Neg}}}
      two_skips:        {nodes: {y: {op: Add, in: [s, x]}}}
      two_convs:        {nodes: {d: {op: Conv, in: [skip, w, b], attrs: {pads: [2, 0, 0, 2]}}, s: {in: [c, d]}}}
      leaky:            {nodes: {y: {op: LeakyRelu, attrs: {alpha: 0.3}}}}
      hard_sigmoid:     {nodes: {y: {op: HardSigmoid, attrs: {alpha: 0.4, beta: 0.3}}}}
      clipped:          {constants: {high: {dtype: f32, data: 0.75}}, nodes: {y: {op: Clip, in: [s, "", high]}}}
      elu:              {nodes: {y: {op: Elu, attrs: {alpha: 0.6}}}}
      line:             {inputs: {x: {shape: [2, 2, 4]}, skip: {shape: [2, 2, 4]}, w: {shape: [2, 2, 3]}}, nodes: {c: {attrs: {pads: [1, 1]}}}}
      volume:           {inputs: {x: {shape: [1, 2, 2, 2, 2]}, skip: {shape: [1, 2, 2, 2, 2]}, w: {shape: [2, 2, 1, 1, 1]}}, nodes: {c: {attrs: {pads: null}}}}
      depthwise:        {inputs: {w: {shape: [2, 1, 3, 3]}}, nodes: {c: {attrs: {group: 2}}}}
      grouped_points:   {inputs: {x: {shape: [1, 4, 3, 3]}, w: {shape: [2, 2, 1, 1]}}, nodes: {c: {attrs: {group: 2, pads: null}}}}
      two_images:       {inputs: {x: {shape: [2, 2, 3, 3]}, skip: {shape: [2, 2, 3, 3]}, w: {shape: [2, 1, 3, 3]}}, nodes: {c: {attrs: {group: 2}}}}
      one_channel:      {inputs: {x: {shape: [1, 1, 3, 3]}, skip: {shape: [1, 1, 3, 3]}, w: {shape: [1, 1, 3, 3]}}, nodes: {c: {in: [x, w]}}}
      bias_left_out:    {nodes: {c: {in: [x, w, ""]}}}
      half:             {inputs: {x: {dtype: f16}, skip: {dtype: f16}, w: {dtype: f16}}, constants: {b: {dtype: f16}}}

  - name: residual_of_any_batch
    doc: Two extents that are not known need not be equal.
    inputs: {x: {dtype: f32, shape: [n, 2, 3]}, skip: {dtype: f32, shape: [m, 2, 2]}}
    constants: {w: {dtype: f32, shape: [2, 2, 2], random: {seed: 2, low: -1, high: 1}}, b: {dtype: f32, data: [0.75, -0.5]}}
    graph:
      - {op: Conv, in: [x, w, b], out: c}
      - {op: Add, in: [c, skip], out: s}
      - {op: Relu, in: s, out: y}
    expect: null
    runs:
      - inputs: {x: {dtype: f32, shape: [2, 2, 3], random: {seed: 1, low: -2, high: 2}}, skip: {dtype: f32, shape: [2, 2, 2], random: {seed: 5, low: -2, high: 2}}}
        expect: {every_output: {npz: patterns/conv_activation.npz, key: "${case}::equal"}}
      - inputs: {x: {dtype: f32, shape: [1, 2, 3], random: {seed: 1, low: -2, high: 2}}, skip: {dtype: f32, shape: [3, 2, 2], random: {seed: 5, low: -2, high: 2}}}
        expect: {every_output: {npz: patterns/conv_activation.npz, key: "${case}::stretched"}}
