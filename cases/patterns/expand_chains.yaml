# Expand and Tile that do nothing, or only seem to. Factors are powers of two, so products are exact.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  expect: {every_output: {npz: patterns/expand_chains.npz, key: $case}}
x-parts: [&x {dtype: f32, shape: [1, 3], random: {seed: 1, low: -4, high: 4}}]
cases:
  - name: between_ops
    each:
      same_shape:      {op: Expand, from: [2, 3], by: [2, 3]}
      ones:            {op: Expand, from: [2, 3], by: [1, 1]}
      lower_rank:      {op: Expand, from: [2, 3], by: [3]}
      no_extents:      {op: Expand, from: [2, 3], by: []}
      adds_a_one:      {op: Expand, from: [2, 3], by: [1, 2, 3]}
      only_ones_added: {op: Expand, from: [3], by: [1, 1, 1]}
      scalar_to_list:  {op: Expand, from: [], by: [1]}
      stretches:       {op: Expand, from: [1, 3], by: [2, 3]}
      same_count:      {op: Expand, from: [1, 3], by: [3, 1]}
      aligns_right:    {op: Expand, from: [3, 1], by: [3]}
      one_to_zero:     {op: Expand, from: [1, 3], by: [0, 3]}
      last_to_zero:    {op: Expand, from: [3, 1], by: [0]}
      zero_stays:      {op: Expand, from: [0, 3], by: [1, 3]}
      tile_once:       {op: Tile, from: [2, 3], by: [1, 1]}
      tile_a_one:      {op: Tile, from: [1, 3], by: [2, 1]}
      tile_by_shape:   {op: Tile, from: [2, 3], by: [2, 3]}
      tile_last:       {op: Tile, from: [1, 3], by: [1, 2]}
      tile_zero_times: {op: Tile, from: [2, 3], by: [1, 0]}
    inputs: {x: {<<: *x, shape: $from}}
    constants: {by: {dtype: i64, data: $by}}
    graph: [{op: Neg, in: x, out: a}, {op: $op, in: [a, by], out: m}, {op: Relu, in: m, out: y}]

  - name: then
    inputs: {x: *x, w: {dtype: f32, data: [[2, -4, 8], [0.5, 16, -2]]}}
    constants: {by: {dtype: i64, data: [2, 3]}}
    graph: [{op: Expand, in: [x, by], out: m}, {op: Mul, in: [m, w], out: y}]
    variants:
      other_is_a_row:   {inputs: {w: {data: [2, -4, 8]}}}
      other_is_a_scalar: {constants: {w: {data: 2}}}
      adds_an_axis:     {constants: {by: {data: [1, 2, 3]}}}
      adds_a_batch:     {constants: {by: {data: [2, 1, 1]}}}
      fed_shape:        {inputs: {by: {data: [2, 1, 3]}}}
      expanded_is_output: {outputs: [y, m]}
      expanded_one:     {constants: {x: {data: 1}, by: {data: [2, 2, 3]}}}
      expanded_zero:    {constants: {x: {data: 0}, by: {data: [2, 2, 3]}}, nodes: {y: {op: Add}}}
      tiled:            {inputs: {w: {data: [[2], [-4]]}}, constants: {by: {data: [1, 2]}}, nodes: {m: {op: Tile}}}
      expand_less:      {constants: {w: {dtype: i64, data: [1, 3]}}, nodes: {y: {op: Expand}}}
      expand_across:    {constants: {by: {data: [2, 1, 1]}, w: {dtype: i64, data: [4, 1]}}, nodes: {y: {op: Expand}}}
      tile_twice:       {constants: {w: {dtype: i64, data: [3, 1]}}, nodes: {m: {op: Tile}, y: {op: Tile}}}
      summed:           {constants: {w: {dtype: i64, data: [0]}}, nodes: {y: {op: ReduceSum}}}
      reshaped:         {constants: {w: {dtype: i64, data: [3, 2]}}, nodes: {y: {op: Reshape}}}
      transposed:       {nodes: {y: {op: Transpose, in: m}}}
      gathered:         {constants: {w: {dtype: i64, data: [1]}}, nodes: {y: {op: Gather}}}
