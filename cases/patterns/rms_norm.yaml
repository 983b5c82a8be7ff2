# RMS and L2 normalisation as exporters spell them out, which optimisers fuse into one node.
# Epsilon is large, so that losing it shows. Results are a few units after eight roundings or so,
# of 6e-8 in f32, 5e-4 in f16 and 1e-16 in f64.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-5, f16: {rtol: 1e-2, atol: 1e-2}, f64: {rtol: 1e-10, atol: 1e-10}}
  expect: {every_output: {npz: patterns/rms_norm.npz, key: $case}}
  inputs: {x: {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -3, high: 4}}}
  constants: &constants
    two: {dtype: f32, data: 2}
    eps: {dtype: f32, data: 0.25}
    gamma: {dtype: f32, shape: [3], random: {seed: 2, low: 0.5, high: 2}}
cases:
  - name: divided
    graph:
      - {op: Pow, in: [x, two], out: p}
      - {op: ReduceMean, in: p, out: mean, attrs: {axes: [-1]}}
      - {op: Add, in: [mean, eps], out: e}
      - {op: Sqrt, in: e, out: root}
      - {op: Div, in: [x, root], out: n}
      - {op: Mul, in: [n, gamma], out: y}
    variants:
      <<: &near_misses
        fourth_power:         {constants: {two: {data: 4}}}
        power_a_little_off:   {inputs: {x: {random: {seed: 1, low: 0.5, high: 4}}}, constants: {two: {data: 2.05}}}
        eps_first:            {nodes: {e: {in: [eps, mean]}}}
        eps_per_row:          {constants: {eps: {data: [[0.25], [2], [5]]}}}
        eps_outside_root:     {nodes: {e: {op: Sqrt, in: mean}, root: {op: Add, in: [e, eps]}}}
        middle_axis:          {nodes: {mean: {attrs: {axes: [1]}}}}
        mean_drops_axis:      {nodes: {mean: {attrs: {keepdims: 0}}}}
        squares_another:      {nodes: {z: {op: Cos, in: x}, p: {in: [z, two]}}}
        gamma_first:          {nodes: {y: {in: [gamma, n]}}}
        gamma_per_row:        {constants: {gamma: {shape: [3, 1]}}}
        normalised_is_output: {outputs: [y, n]}
        opset_23:             {opset: 23, constants: {axes: {dtype: i64, data: [-1]}}, nodes: {mean: {in: [p, axes], attrs: {axes: null}}}}
      f16:                    {inputs: {x: {dtype: f16}}, constants: {two: {dtype: f16}, eps: {dtype: f16}, gamma: {dtype: f16}}}
      f64:                    {inputs: {x: {dtype: f64}}, constants: {two: {dtype: f64}, eps: {dtype: f64}, gamma: {dtype: f64}}}
      opset_12:               {opset: 12}
      middle_axis_as_input:   {opset: 18, constants: {axes: {dtype: i64, data: [1]}}, nodes: {mean: {in: [p, axes], attrs: {axes: null}}}}
      squared_by_mul:         {constants: {two: null}, nodes: {p: {op: Mul, in: [x, x]}}}
      power_fed:              {inputs: {two: {data: 4}}}
      power_per_column:       {constants: {two: {data: [2, 4, 2]}}}
      power_higher_rank:      {constants: {two: {data: [[[[2]]]]}}}
      power_computed:         {inputs: {whole: {dtype: i32, data: 2}}, nodes: {two: {op: Cast, in: whole, attrs: {to: f32}}}}
      two_to_the_x:           {nodes: {p: {in: [two, x]}}}
      eps_fed:                {inputs: {eps: {}}}
      eps_higher_rank:        {constants: {eps: {data: [[[[0.25]]]]}}}
      eps_tiny:               {inputs: {x: {random: {seed: 1, low: -0.003, high: 0.004}}}, constants: {eps: {data: 1e-12}}}
      first_axis:             {nodes: {mean: {attrs: {axes: [0]}}}}
      two_axes:               {constants: {gamma: {shape: [3, 3]}}, nodes: {mean: {attrs: {axes: [1, 2]}}}}
      two_axes_short_gamma:   {nodes: {mean: {attrs: {axes: [-2, -1]}}}}
      two_axes_descending:    {constants: {gamma: {shape: [3, 3]}}, nodes: {mean: {attrs: {axes: [2, 1]}}}}
      axes_with_a_gap:        {constants: {gamma: {shape: [3, 3]}}, nodes: {mean: {attrs: {axes: [0, 2]}}}}
      axes_left_out:          {nodes: {mean: {attrs: {axes: null}}}}
      sum_for_mean:           {constants: {axes: {dtype: i64, data: [-1]}}, nodes: {mean: {op: ReduceSum, in: [p, axes]}}}
      ratio_reversed:         {nodes: {n: {in: [root, x]}}}
      divides_another:        {nodes: {z: {op: Cos, in: x}, n: {in: [z, root]}}}
      gamma_of_one:           {constants: {gamma: {shape: [1]}}}
      scalar_gamma:           {constants: {gamma: {data: 1.5}}}
      gamma_stretches_x:      {inputs: {x: {shape: [3, 1]}}}
      gamma_higher_rank:      {constants: {gamma: {shape: [1, 1, 1, 3]}}}
      gamma_fed:              {inputs: {gamma: {}}}
      one_plus_gamma:         {constants: {one: {dtype: f32, data: 1}}, nodes: {g: {op: Add, in: [gamma, one]}, y: {in: [n, g]}}}
      normalised_squared:     {constants: {gamma: null}, nodes: {y: {in: [n, n]}}}
      vector_gamma_first:     {inputs: {x: {shape: [3]}}, nodes: {y: {in: [gamma, n]}}}
      root_is_output:         {outputs: [y, root]}
      square_read_again:      {nodes: {z: {op: Neg, in: p}}}
      no_rows:                {inputs: {x: {shape: [0, 3]}}}
      after_a_residual:
        inputs: {a: {dtype: f32, shape: [3, 3, 3], random: {seed: 3, low: -2, high: 2}}, b: {dtype: f32, shape: [3, 1, 3], random: {seed: 4, low: -2, high: 2}}}
        nodes: {x: {op: Add, in: [a, b]}}
        outputs: [y, x]

  - name: times_reciprocal
    doc: PyTorch writes rsqrt as 1 / sqrt.
    constants: {<<: *constants, one: {dtype: f32, data: 1}}
    graph:
      - {op: Pow, in: [x, two], out: p}
      - {op: ReduceMean, in: p, out: mean, attrs: {axes: [-1]}}
      - {op: Add, in: [mean, eps], out: e}
      - {op: Sqrt, in: e, out: root}
      - {op: Div, in: [one, root], out: r}
      - {op: Mul, in: [x, r], out: n}
      - {op: Mul, in: [n, gamma], out: y}
    variants:
      <<: *near_misses
      by_reciprocal:    {constants: {one: null}, nodes: {r: {op: Reciprocal, in: root}}}
      by_pow:           {constants: {one: {data: -0.5}}, nodes: {root: null, r: {op: Pow, in: [e, one]}}}
      by_another_pow:   {constants: {one: {data: -0.52}}, nodes: {root: null, r: {op: Pow, in: [e, one]}}}
      one_is_two:       {constants: {one: {data: 2}}}
      one_a_little_off: {constants: {one: {data: 1.03}}}

  - name: between_casts
    inputs: {x: {dtype: f16, shape: [3, 3, 3], random: {seed: 1, low: -3, high: 4}}}
    constants: {<<: *constants, gamma: {dtype: f16, data: [0.5, 1.5, -2]}}
    graph:
      - {op: Cast, in: x, out: wide, attrs: {to: f32}}
      - {op: Pow, in: [wide, two], out: p}
      - {op: ReduceMean, in: p, out: mean, attrs: {axes: [-1]}}
      - {op: Add, in: [mean, eps], out: e}
      - {op: Sqrt, in: e, out: root}
      - {op: Div, in: [wide, root], out: n}
      - {op: Cast, in: n, out: narrow, attrs: {to: f16}}
      - {op: Mul, in: [gamma, narrow], out: y}
    variants:
      squares_exceed_f16: {inputs: {x: {random: {seed: 1, low: -3000, high: 4000}}}}
      from_integers:      {inputs: {x: {dtype: i32, random: {seed: 1, low: -9, high: 9}}}}
      to_integers:        {tags: [house-rule], constants: {gamma: {dtype: i32, data: [2, 3, -4]}}, nodes: {narrow: {attrs: {to: i32}}}}
      cast_is_output:     {outputs: [y, wide]}

  - name: l2
    doc: PyTorch's normalize. Some norms lie below the floor.
    constants: {floor: {dtype: f32, data: 3}}
    graph:
      - {op: ReduceL2, in: x, out: norm, attrs: {axes: [-1]}}
      - {op: Clip, in: [norm, floor], out: c}
      - {op: Shape, in: x, out: shape}
      - {op: Expand, in: [c, shape], out: wide}
      - {op: Div, in: [x, wide], out: y}
    variants:
      tiny_floor:      {constants: {floor: {data: 1e-12}}}
      zero_row:        {inputs: {x: {data: [[0, 0], [3, -4]]}}, constants: {floor: {data: 1e-12}}}
      floor_added:     {nodes: {c: {op: Add}}}
      middle_axis:     {nodes: {norm: {attrs: {axes: [1]}}}}
      two_axes:        {nodes: {norm: {attrs: {axes: [0, 2]}}}}
      norm_drops_axis: {nodes: {norm: {attrs: {keepdims: 0}}}}
      l1:              {nodes: {norm: {op: ReduceL1, attrs: {axes: [-1]}}}}
      norm_is_output:  {outputs: [y, norm]}

  - name: l2_by_sum
    constants: {two: {dtype: f32, data: 2}, axes: {dtype: i64, data: [-1]}}
    graph:
      - {op: Pow, in: [x, two], out: p}
      - {op: ReduceSum, in: [p, axes], out: sum}
      - {op: Sqrt, in: sum, out: norm}
      - {op: Div, in: [x, norm], out: y}
    variants:
      fourth_power:   {constants: {two: {data: 4}}}
      first_axis:     {constants: {axes: {data: [0]}}}
      two_axes:       {constants: {axes: {data: [1, 2]}}}
      sum_drops_axis: {nodes: {sum: {attrs: {keepdims: 0}}}}
