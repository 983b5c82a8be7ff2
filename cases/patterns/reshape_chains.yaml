# Chains of ops that only change a shape, and Reshape-Transpose-Reshape. Nothing is computed.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  expect: {every_output: {npz: patterns/reshape_chains.npz, key: $case}}
  inputs: {x: &x {dtype: f32, shape: [2, 3, 4], random: {seed: 1, low: -4, high: 4}}}
cases:
  - name: two_reshapes
    constants: {first: {dtype: i64, data: [4, 6]}, second: {dtype: i64, data: [3, 8]}}
    graph:
      - {op: Reshape, in: [x, first], out: m}
      - {op: Reshape, in: [m, second], out: r}
      - {op: Neg, in: r, out: y}
    variants:
      there_and_back:     {constants: {second: {data: [2, 3, 4]}}}
      second_copies:      {constants: {second: {data: [0, -1]}}}
      second_copies_last: {constants: {second: {data: [2, 0, 2]}}}
      both_copy:          {constants: {first: {data: [-1, 0, 2]}, second: {data: [0, 0, -1]}}}
      both_infer:         {constants: {first: {data: [-1, 6]}, second: {data: [8, -1]}}}
      fed_first:          {inputs: {first: {}}, constants: {second: {data: [0, 2, -1]}}}
      fed_second:         {inputs: {second: {data: [0, 2, 3]}}}
      middle_is_output:   {outputs: [y, m]}
      middle_read_again:  {nodes: {z: {op: Relu, in: m}}}
      ends_the_graph:     {nodes: {y: null}}
      to_scalar:          {inputs: {x: {shape: [1, 1]}}, constants: {first: {data: [1]}, second: {data: []}}}
      same_shape_operand: {constants: {first: {data: [-1, 0, 2]}}, nodes: {r: {in: [m, first]}}}
      first_makes_the_shape: {inputs: {first: {data: [[4, 6]]}}, constants: {second: {data: [2]}}, nodes: {m: {in: [first, second]}, r: {in: [x, m]}}}
      first_makes_the_shape_in_a_chain:
        inputs: {first: {data: [[4, 6]]}}
        constants: {second: {data: [2]}, third: {dtype: i64, data: [3, 8]}}
        nodes: {m: {in: [first, second]}, r: {in: [x, m]}, y: {op: Reshape, in: [r, third]}}
      first_makes_the_axes:
        inputs: {first: {data: [[1]]}}
        constants: {second: {data: [1]}, third: {dtype: i64, data: [3, 8]}}
        nodes: {m: {in: [first, second]}, r: {op: Unsqueeze, in: [x, m]}, y: {op: Reshape, in: [r, third]}}
      empty_copies:       {inputs: {x: {shape: [0, 3, 4]}}, constants: {first: {data: [4, -1, 3]}, second: {data: [0, 0, 5]}}}
      empty_allowzero:    {inputs: {x: {shape: [0, 3, 4]}}, constants: {first: {data: [2, 3, -1]}, second: {data: [0, 0, 5]}}, nodes: {r: {attrs: {allowzero: 1}}}}
      empty_allowzero_moves: {inputs: {x: {shape: [3, 0]}}, constants: {first: {data: [-1]}, second: {data: [0, 7]}}, nodes: {r: {attrs: {allowzero: 1}}}}
      empty_allowzero_first: {inputs: {x: {shape: [3, 0]}}, constants: {first: {data: [0, 2]}, second: {data: [0, 5]}}, nodes: {m: {attrs: {allowzero: 1}}}}
      allowzero_looks_like_copy: {inputs: {x: {shape: [3, 0]}}, constants: {first: {data: [3, 0]}, second: {data: [0, 0]}}, nodes: {r: {attrs: {allowzero: 1}}}}
      then_flatten:       {nodes: {r: {op: Flatten, in: m}}}
      flatten_first:      {constants: {second: {data: [0, 2, -1]}}, nodes: {m: {op: Flatten, in: x, attrs: {axis: 2}}}}
      flatten_twice:      {nodes: {m: {op: Flatten, in: x, attrs: {axis: -1}}, r: {op: Flatten, in: m}}}
      flatten_a_matrix_at_0: {nodes: {r: {op: Flatten, in: m, attrs: {axis: 0}}}}
      flatten_a_matrix_at_2: {nodes: {r: {op: Flatten, in: m, attrs: {axis: 2}}}}
      unsqueeze_first:    {constants: {first: {data: [0]}, second: {data: [0, 0, -1]}}, nodes: {m: {op: Unsqueeze}}}
      unsqueeze_after:    {constants: {second: {data: [-1, 0]}}, nodes: {r: {op: Unsqueeze}}}
      squeeze_after:      {constants: {first: {data: [1, 24, 1]}, second: {data: [-1]}}, nodes: {r: {op: Squeeze}}}

  - name: around_an_op
    constants: {flat: {dtype: i64, data: [8, 3]}, back: {dtype: i64, data: [2, 3, 4]}, k: {dtype: f32, data: [2, -4, 8]}}
    graph:
      - {op: Reshape, in: [x, flat], out: m}
      - {op: Mul, in: [m, k], out: p}
      - {op: Reshape, in: [p, back], out: y}
    variants:
      scalar:     {constants: {k: {data: 2}}}
      rank_4_one: {constants: {k: {data: [[[[2]]]]}}}
      unary:      {nodes: {p: {op: Relu, in: m}}}
      along_axis: {nodes: {p: {op: Hardmax, in: m}}}
      transpose:  {nodes: {p: {op: Transpose, in: m}}}

  - name: ones
    each:
      undone:             {shape: [2, 3], ops: Unsqueeze, a: [1], then: Squeeze, b: [1]}
      undone_from_the_end: {shape: [2, 3], ops: Unsqueeze, a: [-1], then: Squeeze, b: [2]}
      another_removed:    {shape: [1, 3], ops: Unsqueeze, a: [2], then: Squeeze, b: [0]}
      partly_undone:      {shape: [2, 3], ops: Unsqueeze, a: [0, 3], then: Squeeze, b: [0]}
      restored:           {shape: [2, 1, 3], ops: Squeeze, a: [1], then: Unsqueeze, b: [1]}
      restored_elsewhere: {shape: [2, 1, 3], ops: Squeeze, a: [1], then: Unsqueeze, b: [-1]}
      added_twice:        {shape: [2, 3], ops: Unsqueeze, a: [1], then: Unsqueeze, b: [1]}
      added_before:       {shape: [2, 3], ops: Unsqueeze, a: [2], then: Unsqueeze, b: [0]}
      added_from_the_end: {shape: [2, 3], ops: Unsqueeze, a: [-2], then: Unsqueeze, b: [-1, 1]}
      removed_twice:      {shape: [1, 2, 1, 3, 1], ops: Squeeze, a: [0], then: Squeeze, b: [1]}
      removed_from_the_end: {shape: [1, 1, 3, 1], ops: Squeeze, a: [-1], then: Squeeze, b: [-2]}
      empty:              {shape: [2, 0, 1], ops: Squeeze, a: [2], then: Unsqueeze, b: [0]}
    inputs: {x: {<<: *x, shape: $shape}}
    constants: {a: {dtype: i64, data: $a}, b: {dtype: i64, data: $b}}
    graph: [{op: $ops, in: [x, a], out: m}, {op: $then, in: [m, b], out: r}, {op: Neg, in: r, out: y}]
    variants:
      opset_11: {opset: 11, constants: {a: null, b: null}, nodes: {m: {in: x, attrs: {axes: $a}}, r: {in: m, attrs: {axes: $b}}}}
      every_one: {nodes: {r: {op: Squeeze, in: m}, z: {op: $then, in: [m, b]}}}
    exclude: [{variants: every_one, each: [undone, undone_from_the_end, restored, restored_elsewhere, added_twice, added_before, added_from_the_end, removed_twice]}]

  - name: unsqueezed_constant
    opset: 11
    inputs: {x: {<<: *x, shape: [3, 3, 3]}}
    constants: {k: {dtype: f32, data: [2, -4, 8]}}
    graph: [{op: Unsqueeze, in: k, out: u, attrs: {axes: [1, 2]}}, {op: Mul, in: [x, u], out: y}]
    variants:
      negative:  {nodes: {u: {attrs: {axes: [-1]}}}}
      unsorted:  {nodes: {u: {attrs: {axes: [-1, 0]}}}}
      shared:    {nodes: {z: {op: Mul, in: [y, k]}}}
      two_ways:  {nodes: {v: {op: Unsqueeze, in: k, attrs: {axes: [1]}}, z: {op: Mul, in: [y, v]}}}
      is_output: {outputs: [y, u]}

  - name: blocks
    each:
      depth_to_space_dcr: {from: [1, 8, 2, 2], split: [1, 2, 2, 2, 2, 2], perm: [0, 3, 4, 1, 5, 2], to: [1, 2, 4, 4]}
      depth_to_space_crd: {from: [1, 8, 2, 2], split: [1, 2, 2, 2, 2, 2], perm: [0, 1, 4, 2, 5, 3], to: [1, 2, 4, 4]}
      oblong_crd:         {from: [1, 12, 1, 2], split: [-1, 3, 2, 2, 1, 2], perm: [0, 1, 4, 2, 5, 3], to: [-1, 3, 2, 4]}
      block_transposed:   {from: [1, 8, 2, 2], split: [1, 2, 2, 2, 2, 2], perm: [0, 1, 4, 3, 5, 2], to: [1, 2, 4, 4]}
      blocks_outermost:   {from: [1, 8, 2, 2], split: [1, 2, 2, 2, 2, 2], perm: [0, 1, 2, 4, 3, 5], to: [1, 2, 4, 4]}
      unequal_block:      {from: [1, 4, 2, 2], split: [1, 1, 4, 1, 2, 2], perm: [0, 1, 4, 2, 5, 3], to: [1, 1, 4, 4]}
      image_regrouped:    {from: [1, 4, 2, 3], split: [1, 1, 2, 2, 3, 2], perm: [0, 1, 4, 2, 5, 3], to: [1, 1, 4, 6]}
      other_result_shape: {from: [1, 4, 2, 3], split: [1, 1, 2, 2, 2, 3], perm: [0, 1, 4, 2, 5, 3], to: [1, 1, 6, 4]}
      space_to_depth:     {from: [1, 2, 4, 4], split: [1, 2, 2, 2, 2, 2], perm: [0, 3, 5, 1, 2, 4], to: [1, 8, 2, 2]}
      pixel_unshuffle:    {from: [1, 2, 4, 4], split: [1, 2, 2, 2, 2, 2], perm: [0, 1, 3, 5, 2, 4], to: [1, 8, 2, 2]}
      channel_shuffle:    {from: [1, 6, 2, 2], split: [1, 2, 3, 2, 2], perm: [0, 2, 1, 3, 4], to: [1, -1, 2, 2]}
      shuffle_and_flip:   {from: [1, 6, 2, 2], split: [1, 2, 3, 2, 2], perm: [0, 2, 1, 4, 3], to: [1, 6, 2, 2]}
      shuffle_with_batch: {from: [2, 6, 1, 2], split: [1, 4, 3, 1, 2], perm: [0, 2, 1, 3, 4], to: [2, 6, 1, 2]}
    inputs: {x: {<<: *x, shape: $from}}
    constants: {split: {dtype: i64, data: $split}, to: {dtype: i64, data: $to}}
    graph:
      - {op: Reshape, in: [x, split], out: s}
      - {op: Transpose, in: s, out: t, attrs: {perm: $perm}}
      - {op: Reshape, in: [t, to], out: y}

  - name: depth_and_back
    matrix: {mode: [DCR, CRD]}
    inputs: {x: {<<: *x, shape: [1, 8, 1, 2]}}
    graph:
      - {op: DepthToSpace, in: x, out: m, attrs: {blocksize: 2, mode: $mode}}
      - {op: SpaceToDepth, in: m, out: y, attrs: {blocksize: 2}}

  - name: squeezed_without_axes
    doc: The Squeeze also removes the axes of extent 1 that were there before the Unsqueeze.
    inputs: {x: {dtype: f32, data: [[[1.5, -2, 3]], [[-4, 0.5, 6]]]}}
    constants: {front: {dtype: i64, data: [0]}}
    graph: [{op: Unsqueeze, in: [x, front], out: m}, {op: Squeeze, in: m, out: r}, {op: Neg, in: r, out: y}]
    variants:
      none_before: {inputs: {x: {data: [[1.5, -2, 3], [-4, 0.5, 6]]}}}
