# A value times its own Sigmoid (Swish, QuickGelu), and that times a second value (SwiGLU).
# Results are a few units and pass through five roundings or so, of 6e-8 in f32 and 5e-4 in f16.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-5, f16: {rtol: 1e-2, atol: 1e-2}}
  expect: {every_output: {npz: patterns/swish.npz, key: $case}}
  inputs: {x: &x {dtype: f32, shape: [2, 3, 3], random: {seed: 1, low: -3, high: 3}}}
cases:
  - name: swish
    graph:
      - {op: Sigmoid, in: x, out: s}
      - {op: Mul, in: [x, s], out: y}
    variants:
      opset_24:           {opset: 24}
      sigmoid_first:      {nodes: {y: {in: [s, x]}}}
      f16:                {inputs: {x: {dtype: f16}}}
      f64:                {inputs: {x: {dtype: f64}}}
      gates_another:      {nodes: {z: {op: Cos, in: x}, y: {in: [z, s]}}}
      sigmoid_squared:    {nodes: {y: {in: [s, s]}}}
      negated_gate:       {nodes: {z: {op: Neg, in: x}, s: {in: z}}}
      hard_sigmoid:       {nodes: {s: {op: HardSigmoid}}}
      added:              {nodes: {y: {op: Add}}}
      sigmoid_is_output:  {outputs: [y, s]}
      sigmoid_read_again: {nodes: {z: {op: Sub, in: [y, s]}}}
      scalar:             {inputs: {x: {data: -0.75}}}
      empty:              {inputs: {x: {shape: [0, 3]}}}
      tails:              {inputs: {x: {data: [-200, -90, -20, 20, 90, 200]}}}

  - name: quick_gelu
    constants: {alpha: {dtype: f32, data: 1.702}}
    graph:
      - {op: Mul, in: [x, alpha], out: m}
      - {op: Sigmoid, in: m, out: s}
      - {op: Mul, in: [x, s], out: y}
    variants:
      operands_swapped:   {nodes: {m: {in: [alpha, x]}, y: {in: [s, x]}}}
      f16:                {inputs: {x: {dtype: f16}}, constants: {alpha: {dtype: f16}}}
      f64:                {inputs: {x: {dtype: f64}}, constants: {alpha: {dtype: f64}}}
      alpha_far_off:      {constants: {alpha: {data: 0.4}}}
      alpha_a_little_off: {constants: {alpha: {data: 1.75}}}
      alpha_near_one:     {constants: {alpha: {data: 1.02}}}
      alpha_negative:     {constants: {alpha: {data: -1.702}}}
      alpha_zero:         {constants: {alpha: {data: 0}}}
      alpha_fed:          {inputs: {alpha: {data: 0.4}}}
      alpha_per_column:   {constants: {alpha: {data: [1.702, 0.4, -1]}}}
      alpha_higher_rank:  {constants: {alpha: {data: [[[[1.702]]]]}}}
      alpha_lifts_scalar: {inputs: {x: {data: -0.75}}, constants: {alpha: {data: [1.702]}}}
      alpha_divides:      {nodes: {m: {op: Div}}}
      gates_the_scaled:   {nodes: {y: {in: [m, s]}}}
      gates_the_constant: {nodes: {y: {in: [alpha, s]}}}
      gates_another:      {nodes: {z: {op: Cos, in: x}, y: {in: [z, s]}}}
      scaled_is_output:   {outputs: [y, m]}
      scaled_read_again:  {nodes: {z: {op: Sub, in: [y, m]}}}

  - name: over_one_plus_exp
    constants: {one: {dtype: f32, data: 1}}
    graph:
      - {op: Neg, in: x, out: n}
      - {op: Exp, in: n, out: e}
      - {op: Add, in: [e, one], out: a}
      - {op: Div, in: [x, a], out: y}
    variants:
      sigmoid:          {nodes: {y: {in: [one, a]}}}
      two_over:         {constants: {one: {data: 2}}, nodes: {y: {in: [one, a]}}}
      one_is_two:       {constants: {one: {data: 2}}}
      one_a_little_off: {constants: {one: {data: 1.03}}}
      not_negated:      {nodes: {n: null, e: {in: x}}}
      ratio_reversed:   {nodes: {y: {in: [a, x]}}}

  - name: swiglu
    inputs: {x: *x, up: {dtype: f32, shape: [2, 3, 3], random: {seed: 2, low: -2, high: 2}}}
    graph:
      - {op: Sigmoid, in: x, out: s}
      - {op: Mul, in: [x, s], out: g}
      - {op: Mul, in: [g, up], out: y}
    variants:
      up_first:          {nodes: {y: {in: [up, g]}}}
      f16:               {inputs: {x: {dtype: f16}, up: {dtype: f16}}}
      f64:               {inputs: {x: {dtype: f64}, up: {dtype: f64}}}
      with_alpha:        {constants: {alpha: {dtype: f32, data: 1.702}}, nodes: {m: {op: Mul, in: [x, alpha]}, s: {in: m}}}
      up_constant:       {constants: {up: {}}}
      up_per_row:        {inputs: {up: {shape: [3, 1]}}}
      up_stretches_gate: {inputs: {x: {shape: [2, 1, 3]}}}
      up_higher_rank:    {inputs: {up: {shape: [1, 2, 3, 3]}}}
      up_is_x:           {inputs: {up: null}, nodes: {y: {in: [g, x]}}}
      gate_squared:      {inputs: {up: null}, nodes: {y: {in: [g, g]}}}
      sigmoid_of_up:     {nodes: {s: {in: up}}}
      gate_is_output:    {outputs: [y, g]}
      gate_read_again:   {nodes: {z: {op: Sub, in: [y, g]}}}
      empty:             {inputs: {x: {shape: [0, 3]}, up: {shape: [0, 3]}}}

  - name: swiglu_of_halves
    inputs: {x: {dtype: f32, shape: [4, 4], random: {seed: 1, low: -3, high: 3}}}
    graph:
      - {op: Split, in: x, out: [gate, up], attrs: {axis: -1}}
      - {op: Sigmoid, in: gate, out: s}
      - {op: Mul, in: [gate, s], out: g}
      - {op: Mul, in: [g, up], out: y}
    variants:
      gate_is_second: {nodes: {gate: {out: [up, gate]}}}
      first_axis:     {nodes: {gate: {attrs: {axis: 0}}}}
      uneven:         {constants: {sizes: {dtype: i64, data: [3, 1]}}, nodes: {gate: {in: [x, sizes]}}}
      up_is_output:   {outputs: [y, up]}

  - name: feed_forward
    doc: Llama's block, whose first two products may be merged into one.
    inputs: {x: {dtype: f32, shape: [1, 3, 4], random: {seed: 1, low: -2, high: 2}}}
    constants:
      w_gate: {dtype: f32, shape: [4, 4], random: {seed: 2, low: -1, high: 1}}
      w_up: {dtype: f32, shape: [4, 4], random: {seed: 3, low: -1, high: 1}}
      w_down: {dtype: f32, shape: [4, 4], random: {seed: 4, low: -1, high: 1}}
    graph:
      - {op: MatMul, in: [x, w_gate], out: gate}
      - {op: MatMul, in: [x, w_up], out: up}
      - {op: Sigmoid, in: gate, out: s}
      - {op: Mul, in: [gate, s], out: g}
      - {op: Mul, in: [g, up], out: h}
      - {op: MatMul, in: [h, w_down], out: y}
    variants:
      one_column_up: {constants: {w_up: {shape: [4, 1]}}}
      shared_weight: {constants: {w_up: null}, nodes: {up: {in: [x, w_gate]}}}
      up_of_another: {nodes: {z: {op: Cos, in: x}, up: {in: [z, w_up]}}}
