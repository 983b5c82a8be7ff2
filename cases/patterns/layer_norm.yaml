# LayerNormalization as exporters spell it out, which optimisers fuse back into one node.
# Epsilon is large, so that losing it shows, and so that no small variance magnifies an error.
# Results are a few units after ten roundings or so, of 6e-8 in f32, 5e-4 in f16 and 1e-16 in f64.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 2e-5, f16: {rtol: 1e-2, atol: 1e-2}, f64: {rtol: 1e-10, atol: 1e-10}}
  expect: {every_output: {npz: patterns/layer_norm.npz, key: $case}}
  inputs: {x: {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -3, high: 4}}}
  constants: &constants
    two: {dtype: f32, data: 2}
    eps: {dtype: f32, data: 0.25}
    gamma: {dtype: f32, shape: [3], random: {seed: 2, low: 0.5, high: 2}}
    beta: {dtype: f32, shape: [3], random: {seed: 3, low: -2, high: 2}}
x-changes:
  - &f16 {dtype: f16}
  - &f64 {dtype: f64}
  - &first {attrs: {axes: [0]}}
  - &middle {attrs: {axes: [1]}}
  - &last_two {attrs: {axes: [-2, -1]}}
  - &square {gamma: {shape: [3, 3]}, beta: {shape: [3, 3]}}
cases:
  - name: with_pow
    graph: &with_pow
      - {op: ReduceMean, in: x, out: mean, attrs: {axes: [-1]}}
      - {op: Sub, in: [x, mean], out: d}
      - {op: Pow, in: [d, two], out: p}
      - {op: ReduceMean, in: p, out: var, attrs: {axes: [-1]}}
      - {op: Add, in: [var, eps], out: e}
      - {op: Sqrt, in: e, out: sd}
      - {op: Div, in: [d, sd], out: n}
      - {op: Mul, in: [n, gamma], out: s}
      - {op: Add, in: [s, beta], out: y}
    variants:
      <<: &near_misses
        f16:                  {inputs: {x: *f16}, constants: {two: *f16, eps: *f16, gamma: *f16, beta: *f16}}
        f64:                  {inputs: {x: *f64}, constants: {two: *f64, eps: *f64, gamma: *f64, beta: *f64}}
        eps_first:            {nodes: {e: {in: [eps, var]}}}
        eps_fed:              {inputs: {eps: {}}}
        eps_per_row:          {constants: {eps: {data: [[0.25], [2], [5]]}}}
        eps_outside_root:     {nodes: {e: {op: Sqrt, in: var}, sd: {op: Add, in: [e, eps]}}}
        middle_axis:          {nodes: {mean: *middle, var: *middle}}
        two_axes:             {constants: *square, nodes: {mean: *last_two, var: *last_two}}
        mean_over_another:    {nodes: {mean: *middle}}
        variance_over_another: {nodes: {var: *middle}}
        mean_drops_axis:      {nodes: {mean: {attrs: {keepdims: 0}}}}
        variance_drops_axis:  {nodes: {var: {attrs: {keepdims: 0}}}}
        difference_reversed:  {nodes: {d: {in: [mean, x]}}}
        gamma_per_row:        {constants: {gamma: {shape: [3, 1]}}}
        gamma_of_one:         {constants: {gamma: {shape: [1]}, beta: {shape: [1]}}}
        gamma_stretches_x:    {inputs: {x: {shape: [3, 3, 1]}}}
        no_beta:              {constants: {beta: null}, nodes: {y: null}}
        difference_is_output: {outputs: [y, d]}
        after_a_residual:
          inputs: {raw: {dtype: f32, shape: [3, 3, 3], random: {seed: 4, low: -3, high: 4}}}
          nodes: {x: {op: Add, in: [raw, branch]}, branch: {op: Cos, in: raw}, z: {op: Neg, in: y}}
      fourth_power:           {constants: {two: {data: 4}}}
      zeroth_power:           {constants: {two: {data: 0}}}
      power_per_column:       {constants: {two: {data: [2, 4, 2]}}}
      power_fed:              {inputs: {two: {data: 4}}}
      power_higher_rank:      {constants: {two: {data: [[[[2]]]]}}}
      integer_power:          {constants: {two: {dtype: i64}}}
      two_to_the_difference:  {nodes: {p: {in: [two, d]}}}
      abs_for_square:         {nodes: {p: {op: Abs, in: d}}}
      eps_zero:               {constants: {eps: {data: 0}}}
      eps_negative:           {inputs: {x: {data: [[1, 4, 9], [2, -3, 7]]}}, constants: {eps: {data: -2}}}
      eps_tiny:               {inputs: {x: {random: {seed: 1, low: -0.003, high: 0.004}}}, constants: {eps: {data: 1e-12}}}
      eps_per_column:         {constants: {eps: {data: [0.25, 2, 5]}}}
      eps_higher_rank:        {constants: {eps: {data: [[[[0.25]]]]}}}
      eps_subtracted:         {constants: {eps: {data: -0.25}}, nodes: {e: {op: Sub}}}
      eps_as_floor:           {constants: {eps: {data: 2}}, nodes: {e: {op: Max}}}
      positive_axis:          {nodes: {mean: {attrs: {axes: [2]}}, var: {attrs: {axes: [2]}}}}
      first_axis:             {nodes: {mean: *first, var: *first}}
      last_but_one_axis:      {nodes: {mean: {attrs: {axes: [-2]}}, var: {attrs: {axes: [-2]}}}}
      two_axes_short_gamma:   {nodes: {mean: *last_two, var: *last_two}}
      two_axes_descending:    {constants: *square, nodes: {mean: {attrs: {axes: [2, 1]}}, var: {attrs: {axes: [2, 1]}}}}
      two_leading_axes:       {constants: *square, nodes: {mean: {attrs: {axes: [0, 1]}}, var: {attrs: {axes: [0, 1]}}}}
      axes_with_a_gap:        {constants: *square, nodes: {mean: {attrs: {axes: [0, 2]}}, var: {attrs: {axes: [0, 2]}}}}
      variance_over_two:      {nodes: {var: *last_two}}
      all_axes:               {nodes: {mean: {attrs: {axes: [0, 1, 2]}}, var: {attrs: {axes: [0, 1, 2]}}}}
      axes_left_out:          {nodes: {mean: {attrs: {axes: null}}, var: {attrs: {axes: null}}}}
      channels_first:         {constants: {gamma: {shape: [3, 1]}, beta: {shape: [3, 1]}}, nodes: {mean: *middle, var: *middle}}
      max_for_mean:           {nodes: {mean: {op: ReduceMax, attrs: {axes: [-1]}}}}
      mean_of_another:        {nodes: {z: {op: Cos, in: x}, mean: {in: z}}}
      centres_another:        {nodes: {z: {op: Cos, in: x}, d: {in: [z, mean]}}}
      difference_twice:       {nodes: {again: {op: Sub, in: [x, mean]}, n: {in: [again, sd]}}}
      second_difference_reversed: {nodes: {again: {op: Sub, in: [mean, x]}, n: {in: [again, sd]}}}
      divides_uncentred:      {nodes: {n: {in: [x, sd]}}}
      squares_uncentred:      {nodes: {p: {in: [x, two]}}}
      ratio_reversed:         {inputs: {x: {data: [[1, 4, 10], [3, -3, 6]]}}, nodes: {n: {in: [sd, d]}}}
      times_deviation:        {nodes: {n: {op: Mul}}}
      times_reciprocal:       {nodes: {r: {op: Reciprocal, in: sd}, n: {op: Mul, in: [d, r]}}}
      weights_first:          {nodes: {s: {in: [gamma, n]}, y: {in: [beta, s]}}}
      weights_fed:            {inputs: {gamma: {}, beta: {}}}
      no_weights:             {constants: {gamma: null, beta: null}, nodes: {s: null, y: null}}
      no_gamma:               {constants: {gamma: null}, nodes: {s: null, y: {in: [n, beta]}}}
      scalar_weights:         {constants: {gamma: {data: 1.5}, beta: {data: -0.5}}}
      weights_per_position:   {constants: *square}
      weights_higher_rank:    {constants: {gamma: {shape: [1, 1, 1, 3]}, beta: {shape: [1, 1, 1, 3]}}}
      beta_per_row:           {constants: {beta: {shape: [3, 1]}}}
      beta_of_one:            {constants: {beta: {shape: [1]}}}
      beta_before_gamma:      {nodes: {s: {op: Add, in: [n, beta]}, y: {op: Mul, in: [s, gamma]}}}
      beta_subtracted:        {nodes: {y: {op: Sub}}}
      gamma_divides:          {nodes: {s: {op: Div}}}
      residual_for_beta:      {constants: {beta: null}, nodes: {y: {in: [s, x]}}}
      vector:                 {inputs: {x: {shape: [3]}}}
      vector_weights_first:   {inputs: {x: {shape: [3]}}, nodes: {s: {in: [gamma, n]}, y: {in: [beta, s]}}}
      no_rows:                {inputs: {x: {shape: [0, 3, 3]}}}
      mean_is_output:         {outputs: [y, mean]}
      deviation_is_output:    {outputs: [y, sd]}
      normalised_is_output:   {outputs: [y, n]}
      variance_read_again:    {nodes: {z: {op: Neg, in: var}}}
      scaled_read_again:      {nodes: {z: {op: Neg, in: s}}}
      far_from_zero:
        doc: The written form is accurate here, but the mean square less the squared mean cancels.
        inputs: {x: {data: [[9001, 9004, 9010], [-8003, -7997, -8006]]}}
        tolerance: {atol: 5e-3}

  - name: before_the_op_existed
    opset: 12
    graph: *with_pow
    variants:
      <<: *near_misses
      fourth_power: {constants: {two: {data: 4}}}

  - name: with_mul
    graph:
      - {op: ReduceMean, in: x, out: mean, attrs: {axes: [-1]}}
      - {op: Sub, in: [x, mean], out: d}
      - {op: Mul, in: [d, d], out: p}
      - {op: ReduceMean, in: p, out: var, attrs: {axes: [-1]}}
      - {op: Add, in: [var, eps], out: e}
      - {op: Sqrt, in: e, out: sd}
      - {op: Div, in: [d, sd], out: n}
      - {op: Mul, in: [n, gamma], out: s}
      - {op: Add, in: [s, beta], out: y}
    variants:
      not_a_square:          {constants: {eps: {data: 9}}, nodes: {z: {op: Cos, in: x}, p: {in: [d, z]}}}
      middle_axis:           {nodes: {mean: *middle, var: *middle}}
      variance_over_another: {nodes: {var: *middle}}
      eps_first:             {nodes: {e: {in: [eps, var]}}}

  - name: axes_as_inputs
    opset: 18
    constants: {<<: *constants, axes: {dtype: i64, data: [-1]}, var_axes: {dtype: i64, data: [-1]}}
    graph:
      - {op: ReduceMean, in: [x, axes], out: mean}
      - {op: Sub, in: [x, mean], out: d}
      - {op: Pow, in: [d, two], out: p}
      - {op: ReduceMean, in: [p, var_axes], out: var}
      - {op: Add, in: [var, eps], out: e}
      - {op: Sqrt, in: e, out: sd}
      - {op: Div, in: [d, sd], out: n}
      - {op: Mul, in: [n, gamma], out: s}
      - {op: Add, in: [s, beta], out: y}
    variants:
      middle_axis:           {constants: {axes: {data: [1]}, var_axes: {data: [1]}}}
      two_axes:              {constants: {<<: *square, axes: {data: [1, 2]}, var_axes: {data: [1, 2]}}}
      variance_over_another: {constants: {var_axes: {data: [1]}}}
      axes_fed:              {inputs: {axes: {data: [1]}, var_axes: {data: [1]}}}
      axes_left_out:         {nodes: {mean: {in: x}, var: {in: p}}}
      variance_over_nothing: {nodes: {var: {in: p, attrs: {noop_with_empty_axes: 1}}}}
      fourth_power:          {constants: {two: {data: 4}}}

  - name: between_casts
    inputs: {x: {dtype: f16, shape: [3, 3, 3], random: {seed: 1, low: -3, high: 4}}}
    constants:
      <<: *constants
      gamma: {dtype: f16, data: [0.5, 1.5, -2]}
      beta: {dtype: f16, data: [1, -0.5, 2]}
    graph:
      - {op: Cast, in: x, out: wide, attrs: {to: f32}}
      - {op: ReduceMean, in: wide, out: mean, attrs: {axes: [-1]}}
      - {op: Sub, in: [wide, mean], out: d}
      - {op: Pow, in: [d, two], out: p}
      - {op: ReduceMean, in: p, out: var, attrs: {axes: [-1]}}
      - {op: Add, in: [var, eps], out: e}
      - {op: Sqrt, in: e, out: sd}
      - {op: Div, in: [d, sd], out: n}
      - {op: Cast, in: n, out: narrow, attrs: {to: f16}}
      - {op: Mul, in: [narrow, gamma], out: s}
      - {op: Add, in: [s, beta], out: y}
    variants:
      squares_exceed_f16: {inputs: {x: {random: {seed: 1, low: -3000, high: 4000}}}}
      from_integers:      {inputs: {x: {dtype: i32, random: {seed: 1, low: -9, high: 9}}}}
      from_f32:           {inputs: {x: {dtype: f32}}}
      cast_is_output:     {outputs: [y, wide]}
      to_integers:
        tags: [house-rule]
        constants: {gamma: {dtype: i32, data: [2, 3, -4]}, beta: {dtype: i32, data: [1, -5, 2]}}
        nodes: {narrow: {attrs: {to: i32}}}

  - name: as_scale_and_shift
    doc: TensorFlow's order, x * k + (beta - mean * k).
    graph:
      - {op: ReduceMean, in: x, out: mean, attrs: {axes: [-1]}}
      - {op: Sub, in: [x, mean], out: d}
      - {op: Mul, in: [d, d], out: p}
      - {op: ReduceMean, in: p, out: var, attrs: {axes: [-1]}}
      - {op: Add, in: [var, eps], out: e}
      - {op: Sqrt, in: e, out: sd}
      - {op: Reciprocal, in: sd, out: r}
      - {op: Mul, in: [r, gamma], out: k}
      - {op: Mul, in: [mean, k], out: offset}
      - {op: Sub, in: [beta, offset], out: shift}
      - {op: Mul, in: [x, k], out: s}
      - {op: Add, in: [s, shift], out: y}
    variants:
      shift_reversed: {nodes: {shift: {in: [offset, beta]}}}
      middle_axis:    {nodes: {mean: *middle, var: *middle}}
