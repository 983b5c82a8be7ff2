# Gelu spelt out with Erf or Tanh, which optimisers fuse into one node, with any bias before it.
# Results are a few units and pass through ten roundings at most, of 6e-8 in f32 and 5e-4 in f16.
# The two formulas differ by up to 5e-4, so in f32 neither passes for the other.
# A Neg follows the Tanh forms, since some optimisers leave them alone at a graph's output.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-5, f16: {rtol: 1e-2, atol: 1e-2}}
  expect: {every_output: {npz: patterns/gelu.npz, key: $case}}
  inputs: {x: {dtype: f32, shape: [2, 3, 3], random: {seed: 1, low: -3, high: 3}}}
x-f16: &f16 {dtype: f16}
x-f64: &f64 {dtype: f64}
cases:
  - name: erf
    doc: x * (erf(x / sqrt 2) + 1) * 0.5, as PyTorch writes it.
    constants: &erf_constants
      root: {dtype: f32, data: 1.4142135623730951}
      one: {dtype: f32, data: 1}
      half: {dtype: f32, data: 0.5}
    graph:
      - {op: Div, in: [x, root], out: d}
      - {op: Erf, in: d, out: e}
      - {op: Add, in: [e, one], out: a}
      - {op: Mul, in: [x, a], out: m}
      - {op: Mul, in: [m, half], out: y}
    variants:
      <<: &erf_variants
        opset_12:          {opset: 12}
        opset_20:          {opset: 20}
        f16:               {inputs: {x: *f16}, constants: {root: *f16, one: *f16, half: *f16}}
        one_first:         {nodes: {a: {in: [one, e]}}}
        root_is_two:       {constants: {root: {data: 2}}}
        root_a_little_off: {constants: {root: {data: 1.45}}}
        root_negative:     {constants: {root: {data: -1.4142135}}}
        root_fed:          {inputs: {root: {data: 3}}}
        root_per_column:   {constants: {root: {data: [1.4142135, 2, 0.7]}}}
        root_higher_rank:  {constants: {root: {data: [[[[1.4142135]]]]}}}
        root_over_x:       {nodes: {d: {in: [root, x]}}}
        one_is_two:        {constants: {one: {data: 2}}}
        one_a_little_off:  {constants: {one: {data: 1.03}}}
        one_higher_rank:   {constants: {one: {data: [[[[1]]]]}}}
        half_is_a_quarter: {constants: {half: {data: 0.25}}}
        half_a_little_off: {constants: {half: {data: 0.51}}}
        half_per_column:   {constants: {half: {data: [0.5, 2, -0.7]}}}
        half_higher_rank:  {constants: {half: {data: [[[[0.5]]]]}}}
        erf_of_another:    {nodes: {z: {op: Cos, in: x}, d: {in: [z, root]}}}
        in_mid_graph:      {inputs: {raw: {dtype: f32, data: [-2, -0.5, 1, 3]}}, nodes: {x: {op: Neg, in: raw}, z: {op: Neg, in: y}}}
        erf_is_output:     {outputs: [y, e]}
        product_is_output: {outputs: [y, m]}
        sum_read_again:    {nodes: {z: {op: Neg, in: a}}}
      f64:                 {inputs: {x: *f64}, constants: {root: *f64, one: *f64, half: *f64}}
      operands_swapped:    {nodes: {m: {in: [a, x]}, y: {in: [half, m]}}}
      gate_halved_first:   {nodes: {m: {in: [a, half]}, y: {in: [x, m]}}}
      times_inverse_root:  {constants: {root: {data: 0.70710678}}, nodes: {d: {op: Mul}}}
      times_root:          {nodes: {d: {op: Mul}}}
      over_inverse_root:   {constants: {root: {data: 0.70710678}}}
      over_two:            {constants: {half: {data: 2}}, nodes: {y: {op: Div}}}
      over_half:           {nodes: {y: {op: Div}}}
      one_subtracted:      {nodes: {a: {op: Sub}}}
      half_fed:            {inputs: {half: {data: 3}}}
      tanh_for_erf:        {nodes: {e: {op: Tanh}}}
      gates_another:       {nodes: {z: {op: Cos, in: x}, m: {in: [z, a]}}}
      quotient_read_again: {nodes: {z: {op: Neg, in: d}}}
      scalar:              {inputs: {x: {data: -0.75}}}
      empty:               {inputs: {x: {shape: [2, 0, 3]}}}
      tails:               {inputs: {x: {data: [-1000, -40, -6, 6, 40, 1000]}}}

  - name: erf_halved_first
    constants: *erf_constants
    graph:
      - {op: Mul, in: [x, half], out: m}
      - {op: Div, in: [x, root], out: d}
      - {op: Erf, in: d, out: e}
      - {op: Add, in: [e, one], out: a}
      - {op: Mul, in: [m, a], out: y}
    variants:
      <<: *erf_variants
      operands_swapped: {nodes: {m: {in: [half, x]}, y: {in: [a, m]}}}
      halves_another:   {nodes: {z: {op: Cos, in: x}, m: {in: [z, half]}}}

  - name: tanh_with_pow
    doc: 0.5 x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))), as GPT-2 writes it.
    constants:
      <<: &tanh_constants
        cubic: {dtype: f32, data: 0.044715}
        slope: {dtype: f32, data: 0.7978845608028654}
        one: {dtype: f32, data: 1}
        half: {dtype: f32, data: 0.5}
      three: {dtype: f32, data: 3}
    graph:
      - {op: Mul, in: [x, half], out: h}
      - {op: Pow, in: [x, three], out: p}
      - {op: Mul, in: [p, cubic], out: c}
      - {op: Add, in: [x, c], out: s}
      - {op: Mul, in: [s, slope], out: u}
      - {op: Tanh, in: u, out: t}
      - {op: Add, in: [t, one], out: a}
      - {op: Mul, in: [h, a], out: y}
      - {op: Neg, in: y, out: next}
    variants:
      <<: &tanh_variants
        opset_20:           {opset: 20}
        cubic_far_off:      {constants: {cubic: {data: 0.44715}}}
        cubic_a_little_off: {constants: {cubic: {data: 0.046}}}
        cubic_higher_rank:  {constants: {cubic: {data: [[[[0.044715]]]]}}}
        slope_far_off:      {constants: {slope: {data: 0.4}}}
        slope_a_little_off: {constants: {slope: {data: 0.82}}}
        slope_fed:          {inputs: {slope: {data: 0.3}}}
        one_is_two:         {constants: {one: {data: 2}}}
        one_a_little_off:   {constants: {one: {data: 1.03}}}
        half_is_a_quarter:  {constants: {half: {data: 0.25}}}
        half_a_little_off:  {constants: {half: {data: 0.51}}}
        half_per_column:    {constants: {half: {data: [0.5, 2, -0.7]}}}
        halves_another:     {nodes: {z: {op: Cos, in: x}, h: {in: [z, half]}}}
        gate_halved_first:  {nodes: {h: null, g: {op: Mul, in: [a, half]}, y: {in: [x, g]}}}
        gelu_is_output:     {nodes: {next: null}}
        half_x_read_again:  {nodes: {z: {op: Neg, in: h}}}
        tanh_is_output:     {outputs: [next, t]}
        half_x_is_output:   {outputs: [next, h]}
        inner_read_again:   {nodes: {z: {op: Neg, in: u}}}
        tails:              {inputs: {x: {data: [-1000, -40, -6, 6, 40, 1000]}}}
      f16: {inputs: {x: *f16}, constants: {three: *f16, cubic: *f16, slope: *f16, one: *f16, half: *f16}}
      f64: {inputs: {x: *f64}, constants: {three: *f64, cubic: *f64, slope: *f64, one: *f64, half: *f64}}
      operands_swapped:
        nodes: {h: {in: [half, x]}, c: {in: [cubic, p]}, s: {in: [c, x]}, u: {in: [slope, s]}, a: {in: [one, t]}, y: {in: [a, h]}}
      square:             {constants: {three: {data: 2}}}
      power_a_little_off: {inputs: {x: {random: {seed: 1, low: 0.5, high: 2.5}}}, constants: {three: {data: 3.1}}}
      integer_power:      {constants: {three: {dtype: i64}}}
      three_to_the_x:     {nodes: {p: {in: [three, x]}}}
      cubes_another:      {nodes: {z: {op: Cos, in: x}, p: {in: [z, three]}}}
      adds_another:       {nodes: {z: {op: Cos, in: x}, s: {in: [z, c]}}}
      cube_is_output:     {outputs: [next, p]}

  - name: tanh_with_mul
    doc: The argument of Tanh is factored as sqrt(2 / pi) x (1 + 0.044715 x x).
    constants: {<<: *tanh_constants, inner_one: {dtype: f32, data: 1}}
    graph:
      - {op: Mul, in: [x, half], out: h}
      - {op: Mul, in: [x, cubic], out: c}
      - {op: Mul, in: [c, x], out: p}
      - {op: Add, in: [p, inner_one], out: s}
      - {op: Mul, in: [x, slope], out: k}
      - {op: Mul, in: [k, s], out: u}
      - {op: Tanh, in: u, out: t}
      - {op: Add, in: [t, one], out: a}
      - {op: Mul, in: [h, a], out: y}
      - {op: Neg, in: y, out: next}
    variants:
      <<: *tanh_variants
      operands_swapped:       {nodes: {c: {in: [cubic, x]}, p: {in: [x, c]}, k: {in: [slope, x]}, u: {in: [s, k]}}}
      slope_last:             {nodes: {k: {in: [x, s]}, u: {in: [k, slope]}}}
      inner_one_is_two:       {constants: {inner_one: {data: 2}}}
      inner_one_a_little_off: {constants: {inner_one: {data: 1.03}}}
      square_of_another:      {nodes: {z: {op: Cos, in: x}, p: {in: [c, z]}}}
      slope_of_another:       {nodes: {z: {op: Cos, in: x}, k: {in: [z, slope]}}}

  - name: tanh_between_casts
    doc: An f16 model computes its Gelu in f32.
    inputs: {x: {dtype: f16, shape: [2, 3, 3], random: {seed: 1, low: -3, high: 3}}}
    constants: {<<: *tanh_constants, three: {dtype: f32, data: 3}, half: {dtype: f16, data: 0.5}}
    graph:
      - {op: Mul, in: [x, half], out: narrow_half}
      - {op: Cast, in: narrow_half, out: h, attrs: {to: f32}}
      - {op: Cast, in: x, out: wide, attrs: {to: f32}}
      - {op: Pow, in: [wide, three], out: p}
      - {op: Mul, in: [p, cubic], out: c}
      - {op: Add, in: [wide, c], out: s}
      - {op: Mul, in: [s, slope], out: u}
      - {op: Tanh, in: u, out: t}
      - {op: Add, in: [t, one], out: a}
      - {op: Mul, in: [h, a], out: y}
      - {op: Neg, in: y, out: next}
    tolerance: {rtol: 1e-2, atol: 1e-2}
    variants:
      cast_is_output: {outputs: [next, wide]}
      casts_truncate: {inputs: {x: {dtype: i32, data: [-3, -1, 1, 2, 3]}}, constants: {half: {dtype: i32, data: 2}}, nodes: {narrow_half: {op: Div}}}

  - name: bias_then_erf
    constants:
      <<: *erf_constants
      bias: &bias {dtype: f32, shape: [3], random: {seed: 2, low: -2, high: 2}}
    graph:
      - {op: Add, in: [x, bias], out: b}
      - {op: Div, in: [b, root], out: d}
      - {op: Erf, in: d, out: e}
      - {op: Add, in: [e, one], out: a}
      - {op: Mul, in: [b, a], out: m}
      - {op: Mul, in: [m, half], out: y}
    variants:
      <<: &bias_variants
        bias_first:        {nodes: {b: {in: [bias, x]}}}
        bias_subtracted:   {nodes: {b: {op: Sub}}}
        bias_fed:          {inputs: {bias: {}}}
        bias_of_one:       {constants: {bias: {shape: [1]}}}
        bias_per_row:      {constants: {bias: {shape: [3, 1]}}}
        bias_higher_rank:  {constants: {bias: {shape: [1, 1, 1, 3]}}}
        bias_stretches_x:  {inputs: {x: {shape: [2, 3, 1]}}}
        x_is_the_vector:   {inputs: {x: {shape: [3]}}, constants: {bias: {shape: [2, 3]}}}
        sum_is_output:     {outputs: [y, b]}
        sum_read_again:    {nodes: {z: {op: Sub, in: [y, b]}}}
        no_rows:           {inputs: {x: {shape: [2, 0, 3]}}}
        no_columns:        {inputs: {x: {shape: [2, 0]}}, constants: {bias: {shape: [0]}}}
      gates_unbiased:      {nodes: {m: {in: [x, a]}}}
      scalar_bias:         {constants: {bias: {data: 0.75}}}

  - name: bias_then_gelu
    opset: 20
    constants: {bias: *bias}
    graph:
      - {op: Add, in: [x, bias], out: b}
      - {op: Gelu, in: b, out: y}
    variants:
      <<: *bias_variants
      approximate: {nodes: {y: {attrs: {approximate: tanh}}}}
      f16:         {inputs: {x: *f16}, constants: {bias: *f16}}
      f64:         {inputs: {x: *f64}, constants: {bias: *f64}}

  - name: bias_then_tanh
    constants: {<<: *tanh_constants, three: {dtype: f32, data: 3}, bias: *bias}
    graph:
      - {op: Add, in: [x, bias], out: b}
      - {op: Mul, in: [b, half], out: h}
      - {op: Pow, in: [b, three], out: p}
      - {op: Mul, in: [p, cubic], out: c}
      - {op: Add, in: [b, c], out: s}
      - {op: Mul, in: [s, slope], out: u}
      - {op: Tanh, in: u, out: t}
      - {op: Add, in: [t, one], out: a}
      - {op: Mul, in: [h, a], out: y}
      - {op: Neg, in: y, out: next}
    variants:
      bias_first:       {nodes: {b: {in: [bias, x]}}}
      bias_per_row:     {constants: {bias: {shape: [3, 1]}}}
      bias_stretches_x: {inputs: {x: {shape: [2, 3, 1]}}}
      sum_is_output:    {outputs: [next, b]}
