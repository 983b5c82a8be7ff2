# HardSwish, HardSigmoid, Mish, Softplus, LeakyRelu, PRelu and Elu spelt out, which optimisers fuse.
# Operands lie on both sides of every knee. Results are a few units, after five roundings at most.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-5, f16: {rtol: 1e-2, atol: 1e-2}}
  expect: {every_output: {npz: patterns/activation_spelt_out.npz, key: $case}}
  inputs: {x: {dtype: f32, data: [[-7, -3.05, -2.9, -1], [-0.25, 0.02, 0.5, 1.5], [2.9, 3.05, 4, 7], [-5, 2, -2, 6.1]]}}
cases:
  - name: hard_swish
    constants: &relu6
      three: {dtype: f32, data: 3}
      low: {dtype: f32, data: 0}
      high: {dtype: f32, data: 6}
      six: {dtype: f32, data: 6}
    graph:
      - {op: Add, in: [x, three], out: a}
      - {op: Clip, in: [a, low, high], out: c}
      - {op: Mul, in: [x, c], out: m}
      - {op: Div, in: [m, six], out: y}
    variants:
      <<: &relu6_variants
        shift_is_two:         {constants: {three: {data: 2}}}
        shift_a_little_off:   {constants: {three: {data: 3.1}}}
        shift_higher_rank:    {constants: {three: {data: [[[3]]]}}}
        low_negative:         {constants: {low: {data: -1}}}
        low_a_little_off:     {constants: {low: {data: 0.03}}}
        high_is_four:         {constants: {high: {data: 4}}}
        high_a_little_off:    {constants: {high: {data: 6.2}}}
        no_high:              {constants: {high: null}, nodes: {c: {in: [a, low]}}}
        divisor_is_four:      {constants: {six: {data: 4}}}
        divisor_a_little_off: {constants: {six: {data: 6.2}}}
        times_a_sixth:        {constants: {six: {data: 0.16666667}}, nodes: {y: {op: Mul}}}
        times_six:            {nodes: {y: {op: Mul}}}
        clip_is_output:       {outputs: [y, c]}
      divided_first:          {nodes: {m: {op: Div, in: [c, six]}, y: {op: Mul, in: [m, x]}}}
      by_relu_and_min:        {constants: {low: null}, nodes: {r: {op: Relu, in: a}, c: {op: Min, in: [r, high]}}}
      gates_the_shifted:      {nodes: {m: {in: [a, c]}}}
      integers:
        inputs: {x: {dtype: i32, data: [-7, -2, -1, 1, 2, 5]}}
        constants: {three: {dtype: i32}, low: {dtype: i32}, high: {dtype: i32}, six: {dtype: i32}}

  - name: hard_sigmoid
    constants: *relu6
    graph:
      - {op: Add, in: [x, three], out: a}
      - {op: Clip, in: [a, low, high], out: c}
      - {op: Div, in: [c, six], out: y}
    variants: *relu6_variants

  - name: times_hard_sigmoid
    graph:
      - {op: HardSigmoid, in: x, out: s, attrs: {alpha: 0.16666667, beta: 0.5}}
      - {op: Mul, in: [x, s], out: y}
    variants:
      gate_first:         {nodes: {y: {in: [s, x]}}}
      opset_13:           {opset: 13}
      default_attributes: {nodes: {s: {attrs: {alpha: null, beta: null}}}}
      alpha_a_little_off: {nodes: {s: {attrs: {alpha: 0.17}}}}
      beta_far_off:       {nodes: {s: {attrs: {beta: 0.25}}}}
      beta_a_little_off:  {nodes: {s: {attrs: {beta: 0.51}}}}
      gates_another:      {nodes: {z: {op: Cos, in: x}, y: {in: [z, s]}}}
      gate_is_output:     {outputs: [y, s]}

  - name: mish
    graph:
      - {op: Softplus, in: x, out: s}
      - {op: Tanh, in: s, out: t}
      - {op: Mul, in: [x, t], out: y}
    variants:
      opset_18:           {opset: 18}
      gate_first:         {nodes: {y: {in: [t, x]}}}
      gates_the_softplus: {nodes: {y: {in: [s, t]}}}
      softsign:           {nodes: {s: {op: Softsign}}}
      softplus_is_output: {outputs: [y, s]}

  - name: softplus
    constants: {one: {dtype: f32, data: 1}}
    graph:
      - {op: Exp, in: x, out: e}
      - {op: Add, in: [e, one], out: a}
      - {op: Log, in: a, out: y}
    variants:
      one_first:        {nodes: {a: {in: [one, e]}}}
      one_is_two:       {constants: {one: {data: 2}}}
      one_a_little_off: {constants: {one: {data: 1.03}}}
      one_per_column:   {constants: {one: {data: [1, 2, 3, 0.5]}}}
      one_higher_rank:  {constants: {one: {data: [[[1]]]}}}
      exp_is_output:    {outputs: [y, e]}

  - name: leaky_by_max
    doc: This is a LeakyRelu only while the slope is at most 1.
    constants: {slope: {dtype: f32, data: 0.2}}
    graph:
      - {op: Mul, in: [x, slope], out: m}
      - {op: Max, in: [x, m], out: y}
    variants:
      <<: &slopes
        slope_above_one:    {constants: {slope: {data: 2.5}}}
        slope_negative:     {constants: {slope: {data: -2.5}}}
        slope_per_column:   {constants: {slope: {data: [0.2, 2.5, -0.5, 0.7]}}}
        slope_per_row:      {constants: {slope: {data: [[0.2], [0.4], [0.5], [0.7]]}}}
        slope_higher_rank:  {constants: {slope: {data: [[[0.2]]]}}}
        slope_fed:          {inputs: {slope: {data: 2.5}}}
        scaled_is_output:   {outputs: [y, m]}
      slope_just_above_one: {constants: {slope: {data: 1.03}}}
      operands_swapped:     {nodes: {m: {in: [slope, x]}, y: {in: [m, x]}}}
      min_for_max:          {nodes: {y: {op: Min}}}
      third_operand:        {nodes: {y: {in: [x, m, slope]}}}
      scales_another:       {nodes: {z: {op: Cos, in: x}, m: {in: [z, slope]}}}

  - name: leaky_by_where
    constants: {slope: {dtype: f32, data: 0.2}, zero: {dtype: f32, data: 0}}
    graph:
      - {op: Greater, in: [x, zero], out: c}
      - {op: Mul, in: [x, slope], out: m}
      - {op: Where, in: [c, x, m], out: y}
    variants:
      <<: *slopes
      by_less:             {nodes: {c: {op: Less}, y: {in: [c, m, x]}}}
      branches_swapped:    {nodes: {y: {in: [c, m, x]}}}
      comparison_reversed: {nodes: {c: {in: [zero, x]}}}
      knee_at_one:         {constants: {zero: {data: 1}}}
      knee_a_little_off:   {constants: {zero: {data: 0.03}}}
      tests_another:       {nodes: {z: {op: Cos, in: x}, c: {in: [z, zero]}}}

  - name: prelu_by_two_relus
    doc: relu(x) - slope * relu(-x), as Keras writes it.
    constants: {slope: {dtype: f32, data: [0.2, 2.5, -0.5, 0.7]}}
    graph:
      - {op: Relu, in: x, out: p}
      - {op: Neg, in: x, out: n}
      - {op: Relu, in: n, out: r}
      - {op: Mul, in: [r, slope], out: m}
      - {op: Sub, in: [p, m], out: y}
    variants:
      added:             {nodes: {y: {op: Add}}}
      reversed:          {nodes: {y: {in: [m, p]}}}
      slope_stretches_x: {inputs: {x: {data: [[-2], [3]]}}}

  - name: elu_by_where
    constants: {zero: {dtype: f32, data: 0}, one: {dtype: f32, data: 1}, alpha: {dtype: f32, data: 1.5}}
    graph:
      - {op: Greater, in: [x, zero], out: c}
      - {op: Exp, in: x, out: e}
      - {op: Sub, in: [e, one], out: d}
      - {op: Mul, in: [d, alpha], out: m}
      - {op: Where, in: [c, x, m], out: y}
    variants:
      one_a_little_off: {constants: {one: {data: 1.03}}}
      knee_at_one:      {constants: {zero: {data: 1}}}
      reversed:         {nodes: {d: {in: [one, e]}}}
