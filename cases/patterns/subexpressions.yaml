# Nodes and constants that look alike, and may be merged only if they are. Both results are outputs
# of a later node, since optimisers spare a node that makes an output. The tolerance allows one f32
# library function; the near constants are compared exactly.
x-tensors:
  - &grid {dtype: f32, data: [[1.5, -2, 3], [-4, 0.5, 3], [2.5, -1, -3]]}
  - &image {dtype: f32, shape: [1, 1, 4, 4], random: {seed: 1, low: -2, high: 2}}
  - &cube {dtype: f32, shape: [2, 2, 2], random: {seed: 2, low: -2, high: 2}}
x-readers:
  - &read_p {op: Unsqueeze, in: [p, front], out: y}
  - &read_q {op: Unsqueeze, in: [q, front], out: z}
  - &front {front: {dtype: i64, data: [0]}}
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-6}
  expect: {every_output: {npz: patterns/subexpressions.npz, key: $case}}
cases:
  - name: one_attribute
    each:
      int:           {op: Softmax, in: x, x: *grid, p: {axis: 0}, q: {axis: 1}}
      int_absent:    {op: Softmax, in: x, x: *grid, p: null, q: {axis: 0}}
      minus_1_and_2: {op: Softmax, in: x, x: *cube, p: {axis: -1}, q: {axis: -2}}
      int_default:   {op: Softmax, in: x, x: *grid, p: null, q: {axis: -1}}
      float:         {op: LeakyRelu, in: x, x: *grid, p: {alpha: 0.25}, q: {alpha: 0.5}}
      float_near:    {op: LeakyRelu, in: x, x: *grid, p: {alpha: 0.25}, q: {alpha: 0.25004}}
      float_absent:  {op: Elu, in: x, x: *grid, p: {alpha: 2}, q: null}
      second_float:  {op: HardSigmoid, in: x, x: *grid, p: {alpha: 0.1, beta: 0.3}, q: {alpha: 0.1, beta: 0.6}}
      names_swapped: {op: HardSigmoid, in: x, x: *grid, p: {alpha: 0.1, beta: 0.3}, q: {beta: 0.1, alpha: 0.3}}
      ints_order:    {op: Transpose, in: x, x: *cube, p: {perm: [0, 2, 1]}, q: {perm: [2, 0, 1]}}
      ints_longer:   {op: ReduceMax, in: x, x: *cube, p: {axes: [0]}, q: {axes: [0, 1]}}
      ints_last:     {op: ReduceMean, in: x, x: *cube, p: {axes: [0, 1]}, q: {axes: [0, 2]}}
      keepdims:      {op: ReduceMin, in: x, x: *grid, p: {axes: [1]}, q: {axes: [1], keepdims: 0}}
      last_index:    {op: ArgMax, in: x, x: *grid, p: null, q: {select_last_index: 1}}
      dtype:         {op: Cast, in: x, x: *grid, p: {to: f64}, q: {to: f16}}
      string:        {op: Einsum, in: [x, x], x: *grid, p: {equation: "ij,jk->ik"}, q: {equation: "ij,jk->ki"}}
      auto_pad:      {op: MaxPool, in: x, x: *image, p: {kernel_shape: [2, 2], auto_pad: SAME_UPPER}, q: {kernel_shape: [2, 2], auto_pad: SAME_LOWER}}
      pads:          {op: MaxPool, in: x, x: *image, p: {kernel_shape: [2, 2], pads: [1, 0, 0, 0]}, q: {kernel_shape: [2, 2], pads: [0, 0, 1, 0]}}
      transposes:    {op: Gemm, in: [x, x], x: *grid, p: {transA: 1}, q: {transB: 1}}
      concat_axis:   {op: Concat, in: [x, x], x: *grid, p: {axis: 0}, q: {axis: 1}}
      shape_range:   {op: Shape, in: x, x: *image, p: {end: 2}, q: {start: 2}}
      strings:       {op: RNN, in: [x, x, x], x: {dtype: f32, data: [[[0.75]]]}, p: {hidden_size: 1, activations: [Tanh]}, q: {hidden_size: 1, activations: [Sigmoid]}}
      floats:
        {op: RNN, in: [x, x, x], x: {dtype: f32, data: [[[0.75]]]},
         p: {hidden_size: 1, activations: [HardSigmoid], activation_alpha: [0.25], activation_beta: [0.5]},
         q: {hidden_size: 1, activations: [HardSigmoid], activation_alpha: [0.5], activation_beta: [0.5]}}
      tensor:        {op: ConstantOfShape, in: x, x: &extents {dtype: i64, data: [2, 3]}, p: {value: {dtype: f32, data: [2]}}, q: {value: {dtype: f32, data: [3]}}}
      tensor_i64:    {op: ConstantOfShape, in: x, x: *extents, p: {value: {dtype: i64, data: [1]}}, q: {value: {dtype: i64, data: [4294967297]}}}
      tensor_i32:    {op: ConstantOfShape, in: x, x: *extents, p: {value: {dtype: i32, data: [1]}}, q: {value: {dtype: i32, data: [2]}}}
      tensor_f16:    {op: ConstantOfShape, in: x, x: *extents, p: {value: {dtype: f16, data: [1]}}, q: {value: {dtype: f16, data: [2]}}}
      tensor_bool:   {op: ConstantOfShape, in: x, x: *extents, p: {value: {dtype: bool, data: [true]}}, q: {value: {dtype: bool, data: [false]}}}
      tensor_dtype:  {op: ConstantOfShape, in: x, x: *extents, p: {value: {dtype: f32, data: [0]}}, q: {value: {dtype: i32, data: [0]}}}
      tensor_same:   {op: ConstantOfShape, in: x, x: *extents, p: {value: {dtype: f32, data: [2]}}, q: {value: {dtype: f32, data: [2]}}}
    inputs: {x: $x}
    constants: *front
    graph:
      - {op: $op, in: $in, out: p, attrs: $p}
      - {op: $op, in: $in, out: q, attrs: $q}
      - *read_p
      - *read_q

  - name: operands_swapped
    matrix: {op: [Add, Mul, Max, Sub, Div, Pow, MatMul, Gemm, Less, GreaterOrEqual, PRelu]}
    inputs: {a: {dtype: f32, data: [[1.5, 2], [3, 0.5]]}, b: {dtype: f32, data: [[4, 0.25], [2, 5]]}}
    constants: *front
    graph: [{op: $op, in: [a, b], out: p}, {op: $op, in: [b, a], out: q}, *read_p, *read_q]

  - name: operand_lists
    each:
      optional_slot:  {op: Clip, attrs: null, p: [x, k], q: [x, "", k]}
      optional_added: {op: Clip, attrs: null, p: [x, j], q: [x, j, k]}
      bias_added:     {op: Gemm, attrs: null, p: [x, x], q: [x, x, k]}
      last_differs:   {op: Sum, attrs: null, p: [x, x, j], q: [x, x, k]}
      repeated:       {op: Sum, attrs: null, p: [x, k], q: [x, k, k]}
      same_set:       {op: Mean, attrs: null, p: [x, x, k], q: [x, k, k]}
      concat_order:   {op: Concat, attrs: {axis: 0}, p: [x, w], q: [w, x]}
      prelu_order:    {op: PRelu, attrs: null, p: [x, w], q: [w, x]}
      where_branches: {op: Where, attrs: null, p: [c, x, w], q: [c, w, x]}
    inputs: {x: *grid, w: {dtype: f32, shape: [3, 3], fill: 7}, c: {dtype: bool, data: [true, false, true]}}
    constants: {<<: *front, j: {dtype: f32, data: -1.5}, k: {dtype: f32, data: 2}}
    graph: [{op: $op, in: $p, out: p, attrs: $attrs}, {op: $op, in: $q, out: q, attrs: $attrs}, *read_p, *read_q]

  - name: duplicates
    inputs: {x: *grid}
    graph:
      - {op: Abs, in: x, out: p}
      - {op: Abs, in: x, out: q}
      - {op: Add, in: [p, q], out: y}
    variants:
      both_returned:   {nodes: {y: null}}
      first_returned:  {outputs: [p, y]}
      second_returned: {outputs: [q, y]}
      all_returned:    {outputs: [q, p, y]}
      another_op:      {nodes: {q: {op: Relu}}}
      another_input:   {inputs: {w: {dtype: f32, shape: [3, 3], fill: -7}}, nodes: {q: {in: w}}}
      deep:            {nodes: {a: {op: Floor, in: x}, b: {op: Floor, in: x}, p: {in: a}, q: {in: b}}}
      differ_deep:     {nodes: {a: {op: Floor, in: x}, b: {op: Ceil, in: x}, p: {in: a}, q: {in: b}}}

  - name: which_result
    inputs: {x: {dtype: f32, data: [3, -1, 8, 2, 5, -7]}}
    graph:
      - {op: Split, in: x, out: [a, b]}
      - {op: Split, in: x, out: [c, d]}
      - {op: Neg, in: a, out: p}
      - {op: Neg, in: d, out: q}
      - {op: Concat, in: [p, q], out: y, attrs: {axis: 0}}
    outputs: [y]
    variants:
      one_node:      {nodes: {c: null, q: {in: b}}}
      more_parts:    {nodes: {c: {out: [c, d, e]}}}
      fewer_parts:   {nodes: {a: {out: [a, b, e]}}}
      rest_returned: {outputs: [b, c, y]}

  - name: optional_result
    doc: Only one of two equal nodes gives its second result.
    each: {first: {p: [p, at], q: q}, second: {p: p, q: [q, at]}}
    inputs: {x: *image}
    graph:
      - {op: MaxPool, in: x, out: $p, attrs: {kernel_shape: [2, 2]}}
      - {op: MaxPool, in: x, out: $q, attrs: {kernel_shape: [2, 2]}}
      - {op: Add, in: [p, q], out: y}
      - {op: Neg, in: at, out: z}

  - name: dead_beside_live
    each:
      top_k:      {op: TopK, in: [x, two], out: [a, b], attrs: null}
      split:      {op: Split, in: x, out: [a, c, b], attrs: null}
      unique:     {op: Unique, in: x, out: [a, c, d, b], attrs: null}
      layer_norm: {op: LayerNormalization, in: [x, scale], out: [a, c, b], attrs: {epsilon: 0.5}}
    inputs: {x: *grid}
    constants: {two: {dtype: i64, data: [2]}, scale: {dtype: f32, data: [2, -3, 4]}}
    graph:
      - {op: $op, in: $in, out: $out, attrs: $attrs}
      - {op: Neg, in: a, out: y}
      - {op: Neg, in: b, out: z}
    outputs: [y]
    variants:
      last_is_live:     {outputs: [z]}
      last_is_returned: {outputs: [b]}

  - name: constants_alike
    each:
      same:             {s: f32, t: f32, j: [2, 3], k: [2, 3], tags: []}
      same_scalar:      {s: f32, t: f32, j: 2, k: 2, tags: []}
      scalar_and_rank_2: {s: f32, t: f32, j: 2, k: [[2]], tags: []}
      scalar_and_rank_1: {s: i64, t: i64, j: [2], k: 2, tags: []}
      row_and_column:   {s: f32, t: f32, j: [[2, 3]], k: [[2], [3]], tags: []}
      other_extents:    {s: i64, t: i64, j: [[1, 2, 3], [4, 5, 6]], k: [[1, 2], [3, 4], [5, 6]], tags: []}
      longer:           {s: f32, t: f32, j: [2, 2], k: [2, 2, 2], tags: []}
      other_order:      {s: i32, t: i32, j: [2, 3], k: [3, 2], tags: []}
      last_differs:     {s: f32, t: f32, j: [1, 2, 3, 4, 5, 6, 7, 8], k: [1, 2, 3, 4, 5, 6, 7, 9], tags: []}
      last_of_many:     {s: f32, t: f32, j: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17], k: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18], tags: []}
      one_ulp_apart:    {s: f32, t: f32, j: 1, k: 1.0000001, tags: []}
      both_tiny:        {s: f32, t: f32, j: 1e-12, k: 1e-9, tags: []}
      opposite:         {s: f32, t: f32, j: 2, k: -2, tags: []}
      equal_in_f32:     {s: f64, t: f64, j: 1, k: 1.0000000009313226, tags: []}
      equal_in_f64:     {s: i64, t: i64, j: 9007199254740992, k: 9007199254740993, tags: []}
      equal_in_i32:     {s: i64, t: i64, j: 3, k: 4294967299, tags: []}
      halves:           {s: f16, t: f16, j: 1, k: 1.001, tags: []}
      same_bytes:       {s: f32, t: i32, j: 1, k: 1065353216, tags: [house-rule]}
      same_value:       {s: i32, t: i64, j: 3, k: 3, tags: []}
      f16_and_f32:      {s: f16, t: f32, j: 3, k: 3, tags: []}
      zeros:            {s: f32, t: i32, j: [0, 0], k: [0, 0], tags: []}
    inputs: {x: {dtype: $s, data: 2}, w: {dtype: $t, data: -4}}
    constants: {j: {dtype: $s, data: $j}, k: {dtype: $t, data: $k}}
    graph: [{op: Mul, in: [x, j], out: y}, {op: Mul, in: [w, k], out: z}]
    tolerance: exact
    tags: $tags
    exclude: [{variants: constant_nodes, each: [same_scalar, longer, other_order, both_tiny, opposite, equal_in_i32, halves, f16_and_f32]}]
    variants:
      constant_nodes: {nodes: {j: {op: Constant, attrs: {value: {dtype: $s, data: $j}}}, k: {op: Constant, attrs: {value: {dtype: $t, data: $k}}}}}

  - name: long_constants_alike
    doc: Two constants of 2,049 elements differ only in the middle one, which a sampled hash misses.
    inputs: {at: {dtype: i64, data: [0, 1024, 2048]}}
    constants:
      side: {dtype: f32, shape: [1024], random: {seed: 3}}
      two: {dtype: f32, data: [2]}
      three: {dtype: f32, data: [3]}
    graph:
      - {op: Concat, in: [side, two, side], out: j, attrs: {axis: 0}}
      - {op: Concat, in: [side, three, side], out: k, attrs: {axis: 0}}
      - {op: Gather, in: [j, at], out: y}
      - {op: Gather, in: [k, at], out: z}
    variants:
      written_out:
        doc: The same draws, but one constant has a further element.
        constants: {side: null, two: null, three: null, j: {dtype: f32, shape: [2049], random: {seed: 3}}, k: {dtype: f32, shape: [2050], random: {seed: 3}}}
        inputs: {at: {data: [0, -1]}}

  - name: random_twins
    doc: Two nodes without a seed draw apart, so 64 draws do not all agree.
    tags: [house-rule]
    each:
      uniform:      {op: RandomUniform, in: null, attrs: {shape: [64]}}
      normal:       {op: RandomNormal, in: null, attrs: {shape: [64]}}
      uniform_like: {op: RandomUniformLike, in: x, attrs: null}
      normal_like:  {op: RandomNormalLike, in: x, attrs: null}
      bernoulli:    {op: Bernoulli, in: x, attrs: null}
      dropout:      {op: Dropout, in: [x, ratio, training], attrs: null}
    inputs: {x: {dtype: f32, shape: [64], fill: 0.5}}
    constants: {ratio: {dtype: f32, data: 0.5}, training: {dtype: bool, data: true}}
    graph:
      - {op: $op, in: $in, out: p, attrs: $attrs}
      - {op: $op, in: $in, out: q, attrs: $attrs}
      - {op: Sub, in: [p, q], out: gaps}
      - {op: ReduceL1, in: gaps, out: total, attrs: {keepdims: 0}}
      - {op: Cast, in: total, out: differ, attrs: {to: bool}}
    expect: {every_output: null, outputs: {differ: {dtype: bool, data: true}}}
    exclude: [{variants: of_a_constant, each: [uniform, normal]}]
    variants:
      of_a_constant: {constants: {x: {}}}

  - name: dropout_that_trains
    doc: Each element is dropped or doubled, so it ends 3 away from where it was. A copy would not.
    inputs: {x: {dtype: f32, shape: [4], fill: 3}}
    constants: {ratio: {dtype: f32, data: 0.5}, training: {dtype: bool, data: true}}
    graph:
      - {op: Dropout, in: [x, ratio, training], out: d}
      - {op: Sub, in: [d, x], out: gaps}
      - {op: Abs, in: gaps, out: y}
    expect: {every_output: null, outputs: {y: {dtype: f32, shape: [4], fill: 3}}}
    variants:
      fed_mode:      {inputs: {training: {}}}
      of_a_constant: {constants: {x: {}}}
