# Residuals and biases before LayerNormalization, and scales after it, which optimisers fold into it.
# Epsilon is large, so that losing it shows. Results are a few units, after ten roundings or so.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 2e-5, f16: {rtol: 1e-2, atol: 1e-2}}
  expect: {every_output: {npz: patterns/layer_norm_skip.npz, key: $case}}
  inputs:
    x: &x {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -3, high: 4}}
    skip: {dtype: f32, shape: [3, 3, 3], random: {seed: 4, low: -2, high: 2}}
  constants: &weights
    gamma: {dtype: f32, shape: [3], random: {seed: 2, low: 0.5, high: 2}}
    beta: {dtype: f32, shape: [3], random: {seed: 3, low: -2, high: 2}}
cases:
  - name: skip
    graph:
      - {op: Add, in: [x, skip], out: sum}
      - {op: LayerNormalization, in: [sum, gamma, beta], out: y, attrs: {epsilon: 0.25}}
    variants:
      <<: &around_the_sum
        no_beta:            {constants: {beta: null}, nodes: {y: {in: [sum, gamma]}}}
        two_axes:           {constants: {gamma: {shape: [3, 3]}, beta: {shape: [3, 3]}}, nodes: {y: {attrs: {axis: 1}}}}
        two_axes_short_gamma: {nodes: {y: {attrs: {axis: 1}}}}
        skip_of_one_batch:  {inputs: {skip: {shape: [1, 3, 3]}}}
        skip_of_one_row:    {inputs: {skip: {shape: [3, 1, 3]}}}
        x_of_one_batch:     {inputs: {x: {shape: [1, 3, 3]}}}
        x_of_one_column:    {inputs: {x: {shape: [3, 3, 1]}}}
        sum_is_output:      {outputs: [y, sum]}
        sum_read_again:     {nodes: {z: {op: Add, in: [y, sum]}}}
        statistics_wanted:  {nodes: {y: {out: [y, mean, inverse]}}}
        matrices:           {inputs: {x: {shape: [3, 3]}, skip: {shape: [3, 3]}}}
      f16:                  {inputs: {x: {dtype: f16}, skip: {dtype: f16}}, constants: {gamma: {dtype: f16}, beta: {dtype: f16}}}
      f64:                  {inputs: {x: {dtype: f64}, skip: {dtype: f64}}, constants: {gamma: {dtype: f64}, beta: {dtype: f64}}}
      default_epsilon:
        inputs: {x: {random: {seed: 1, low: -0.003, high: 0.004}}, skip: {random: {seed: 4, low: -0.002, high: 0.002}}}
        nodes: {y: {attrs: {epsilon: null}}}
      positive_axis:        {nodes: {y: {attrs: {axis: 2}}}}
      all_axes:             {constants: {gamma: {shape: [3, 3, 3]}, beta: {shape: [3, 3, 3]}}, nodes: {y: {attrs: {axis: 0}}}}
      weights_of_rank_3:    {constants: {gamma: {shape: [1, 1, 3]}, beta: {shape: [1, 1, 3]}}}
      weights_per_batch:    {constants: {gamma: {shape: [3, 1, 3]}, beta: {shape: [3, 1, 3]}}}
      weights_of_one:       {constants: {gamma: {shape: [1]}, beta: {shape: [1]}}}
      weights_fed:          {inputs: {gamma: {}, beta: {}}}
      beta_left_blank:      {constants: {beta: null}, nodes: {y: {in: [sum, gamma, ""]}}}
      skip_is_a_matrix:     {inputs: {skip: {shape: [3, 3]}}}
      skip_is_a_vector:     {inputs: {skip: {shape: [3]}}}
      skip_constant:        {constants: {skip: {}}}
      skip_is_x:            {inputs: {skip: null}, nodes: {sum: {in: [x, x]}}}
      skip_subtracted:      {nodes: {sum: {op: Sub}}}
      rank_4:               {inputs: {x: {shape: [2, 2, 2, 3]}, skip: {shape: [2, 2, 2, 3]}}}
      no_rows:              {inputs: {x: {shape: [2, 0, 3]}, skip: {shape: [2, 0, 3]}}}
      sum_is_gamma:         {constants: {gamma: null}, nodes: {y: {in: [x, sum, beta]}}}
      two_layers:           {nodes: {next: {op: Add, in: [y, sum]}, z: {op: LayerNormalization, in: [next, gamma, beta], attrs: {epsilon: 2}}}}
      far_from_zero:
        doc: The mean square less the squared mean cancels here.
        tags: [function-body]
        inputs: {x: {data: [[[9001, 9004, 9010], [-8003, -7997, -8006]]]}, skip: {data: [[[1, -2, 4], [2, 3, -2]]]}}
        tolerance: {atol: 5e-3}

  - name: bias_and_skip
    constants: {<<: *weights, bias: &bias {dtype: f32, shape: [3], random: {seed: 5, low: -2, high: 2}}}
    graph:
      - {op: Add, in: [x, bias], out: biased}
      - {op: Add, in: [biased, skip], out: sum}
      - {op: LayerNormalization, in: [sum, gamma, beta], out: y, attrs: {epsilon: 0.25}}
    variants:
      <<: *around_the_sum
      bias_first:        {nodes: {biased: {in: [bias, x]}}}
      skip_first:        {nodes: {sum: {in: [skip, biased]}}}
      both_first:        {nodes: {biased: {in: [bias, x]}, sum: {in: [skip, biased]}}}
      bias_last:         {nodes: {biased: {in: [x, skip]}, sum: {in: [biased, bias]}}}
      bias_on_both:      {nodes: {z: {op: Add, in: [skip, beta]}, sum: {in: [biased, z]}}}
      bias_fed:          {inputs: {bias: {}}}
      bias_per_row:      {constants: {bias: {shape: [3, 1]}}}
      bias_of_one:       {constants: {bias: {shape: [1]}}}
      bias_first_stretches_x: {inputs: {x: {shape: [3, 3, 1]}}, nodes: {biased: {in: [bias, x]}}}
      biased_twice:      {inputs: {skip: null}, nodes: {sum: {in: [biased, biased]}}}
      biased_is_output:  {outputs: [y, biased]}
      biased_read_again: {nodes: {z: {op: Neg, in: biased}}}

  - name: projection_and_skip
    constants: {<<: *weights, bias: *bias, w: {dtype: f32, shape: [3, 3], random: {seed: 6, low: -1, high: 1}}}
    graph:
      - {op: MatMul, in: [x, w], out: m}
      - {op: Add, in: [bias, m], out: biased}
      - {op: Add, in: [biased, skip], out: sum}
      - {op: LayerNormalization, in: [sum, gamma, beta], out: y, attrs: {epsilon: 0.25}}
    variants:
      skip_first:        {nodes: {sum: {in: [skip, biased]}}}
      bias_per_row:      {constants: {bias: {shape: [3, 1]}}}
      one_column:        {constants: {w: {shape: [3, 1]}}}
      weight_fed:        {inputs: {w: {}}}
      batched_weight:    {constants: {w: {shape: [3, 3, 3]}}}
      batched_one_column: {constants: {w: {shape: [3, 3, 1]}}}
      batched_sum_is_output: {constants: {w: {shape: [3, 3, 3]}}, outputs: [y, sum]}
      batched_biased_is_output: {constants: {w: {shape: [3, 3, 3]}}, outputs: [y, biased]}

  - name: scaled_after
    inputs: {x: *x}
    constants: {<<: *weights, k: {dtype: f32, data: [2, -0.5, 3]}, bias: *bias}
    graph:
      - {op: LayerNormalization, in: [x, gamma, beta], out: n, attrs: {epsilon: 0.25}}
      - {op: Mul, in: [n, k], out: s}
      - {op: Add, in: [s, bias], out: y}
    variants:
      no_beta:              {constants: {beta: null}, nodes: {n: {in: [x, gamma]}}}
      scale_per_row:        {constants: {k: {data: [[2], [-0.5], [3]]}}}
      normalised_is_output: {outputs: [y, n]}
      weights_shared:       {nodes: {z: {op: LayerNormalization, in: [x, gamma, beta], attrs: {epsilon: 2}}}}
