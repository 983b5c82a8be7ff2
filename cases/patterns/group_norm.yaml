# GroupNormalization as PyTorch exports it, by InstanceNormalization between two Reshapes.
# Epsilon is large, so that losing it shows. Results are a few units, after ten roundings or so.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 2e-5, f16: {rtol: 1e-2, atol: 1e-2}}
  expect: {every_output: {npz: patterns/group_norm.npz, key: $case}}
cases:
  - name: by_instance_norm
    inputs: {x: {dtype: f32, shape: [2, 4, 1, 4], random: {seed: 1, low: -3, high: 4}}}
    constants:
      grouped: {dtype: i64, data: [0, 2, -1]}
      ones: {dtype: f32, shape: [2], fill: 1}
      zeros: {dtype: f32, shape: [2], fill: 0}
      gamma: {dtype: f32, shape: [4, 1, 1], random: {seed: 2, low: 0.5, high: 2}}
      beta: {dtype: f32, shape: [4, 1, 1], random: {seed: 3, low: -2, high: 2}}
    graph:
      - {op: Reshape, in: [x, grouped], out: g}
      - {op: InstanceNormalization, in: [g, ones, zeros], out: n, attrs: {epsilon: 0.25}}
      - {op: Shape, in: x, out: shape}
      - {op: Reshape, in: [n, shape], out: r}
      - {op: Mul, in: [r, gamma], out: s}
      - {op: Add, in: [s, beta], out: y}
    variants:
      opset_18:             {opset: 18}
      opset_21:             {opset: 21}
      one_group:            {constants: {grouped: {data: [0, 1, -1]}, ones: {shape: [1]}, zeros: {shape: [1]}}}
      group_per_channel:    {constants: {grouped: {data: [0, 4, -1]}, ones: {shape: [4]}, zeros: {shape: [4]}}}
      groups_cut_channels:  {constants: {grouped: {data: [0, 8, -1]}, ones: {shape: [8]}, zeros: {shape: [8]}}}
      groups_span_batch:    {constants: {grouped: {data: [1, 2, -1]}}}
      inner_scale:          {constants: {ones: {data: [2, -0.5]}}}
      inner_scale_near_one: {constants: {ones: {data: [1, 1.03]}}}
      inner_bias:           {constants: {zeros: {data: [1.5, -2]}}}
      inner_bias_near_zero: {constants: {zeros: {data: [0, 0.03]}}}
      gamma_per_column:     {constants: {gamma: {shape: [4]}}}
      beta_per_column:      {constants: {beta: {shape: [4]}}}
      scalar_weights:       {constants: {gamma: {data: 1.5}, beta: {data: -0.5}}}
      weights_first:        {nodes: {s: {in: [gamma, r]}, y: {in: [beta, s]}}}
      no_beta:              {constants: {beta: null}, nodes: {y: null}}
      another_shape_back:   {constants: {shape: {dtype: i64, data: [1, 4, 2, 4]}}}
      normalised_is_output: {outputs: [y, n]}
      then_swish:           {nodes: {gate: {op: Sigmoid, in: y}, z: {op: Mul, in: [y, gate]}}}
