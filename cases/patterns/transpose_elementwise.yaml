# Transposes that meet, and Transposes around elementwise ops. [1, 2, 0] is undone by [2, 0, 1], not
# by itself, and on a cube a wrong permutation still fits. Arithmetic rounds at most three times.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-5}
  expect: {every_output: {npz: patterns/transpose_elementwise.npz, key: $case}}
  inputs: {x: &cube {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -4, high: 4}}}
x-parts:
  - &other {dtype: f32, shape: [3, 3, 3], random: {seed: 2, low: -4, high: 4}}
  - &row {dtype: f32, data: [2, -3, 5]}
  - &there {op: Transpose, in: x, out: t, attrs: {perm: [1, 2, 0]}}
  - &back {op: Transpose, in: m, out: y, attrs: {perm: [2, 0, 1]}}
cases:
  - name: pair
    tolerance: exact
    graph:
      - {op: Neg, in: x, out: a}
      - {op: Transpose, in: a, out: t, attrs: {perm: [1, 2, 0]}}
      - {op: Transpose, in: t, out: u, attrs: {perm: [2, 0, 1]}}
      - {op: Relu, in: u, out: y}
    variants:
      same_cycle_twice:  {nodes: {u: {attrs: {perm: [1, 2, 0]}}}}
      same_swap_twice:   {nodes: {t: {attrs: {perm: [0, 2, 1]}}, u: {attrs: {perm: [0, 2, 1]}}}}
      two_swaps:         {nodes: {t: {attrs: {perm: [1, 0, 2]}}, u: {attrs: {perm: [0, 2, 1]}}}}
      cycle_then_swap:   {nodes: {u: {attrs: {perm: [0, 2, 1]}}}}
      oblong:            {inputs: {x: {shape: [2, 3, 4]}}, nodes: {u: {attrs: {perm: [1, 0, 2]}}}}
      first_default:     {nodes: {t: {attrs: {perm: null}}}}
      second_default:    {nodes: {u: {attrs: {perm: null}}}}
      both_default:      {nodes: {t: {attrs: {perm: null}}, u: {attrs: {perm: null}}}}
      first_identity:    {nodes: {t: {attrs: {perm: [0, 1, 2]}}}}
      three_cycles:      {nodes: {u: {attrs: {perm: [1, 2, 0]}}, y: {op: Transpose, attrs: {perm: [1, 2, 0]}}}}
      middle_is_output:  {outputs: [y, t]}
      middle_read_again: {nodes: {y: {op: Sub, in: [u, t]}}}
      both_ends_outputs: {outputs: [y, a, u]}
      input_to_output:   {nodes: {a: null, t: {in: x}, y: null}}
      two_undo_it:       {nodes: {v: {op: Transpose, in: t, attrs: {perm: [2, 0, 1]}}, y: null}}
      one_of_two_undoes: {nodes: {v: {op: Transpose, in: t, attrs: {perm: [1, 2, 0]}}}}
      halves:            {inputs: {x: {dtype: f16}}, outputs: [y, t]}
      empty:             {inputs: {x: {shape: [2, 0, 3]}}, nodes: {u: {attrs: {perm: [1, 2, 0]}}}}
      rank_4:            {inputs: {x: {shape: [2, 2, 2, 2]}}, nodes: {t: {attrs: {perm: [0, 2, 3, 1]}}, u: {attrs: {perm: [0, 2, 3, 1]}}}}

  - name: alone
    doc: A Transpose is a Reshape only if it keeps the order of the axes longer than 1.
    tolerance: exact
    each:
      identity:          {shape: [2, 3, 4], perm: [0, 1, 2]}
      keeps_shape:       {shape: [3, 2, 3], perm: [2, 1, 0]}
      default_on_square: {shape: [3, 3], perm: null}
      moves_a_one:       {shape: [2, 1, 3], perm: [1, 0, 2]}
      swaps_past_a_one:  {shape: [2, 1, 3], perm: [2, 1, 0]}
      swaps_ones:        {shape: [1, 3, 1, 2], perm: [2, 1, 0, 3]}
    inputs: {x: {<<: *cube, shape: $shape}}
    graph: [{op: Transpose, in: x, out: t, attrs: {perm: $perm}}, {op: Neg, in: t, out: y}]

  - name: unary
    each:
      relu:       {op: Relu, attrs: {}}
      leaky_relu: {op: LeakyRelu, attrs: {alpha: 0.3}}
      sigmoid:    {op: HardSigmoid, attrs: {alpha: 0.1, beta: 0.4}}
      cast:       {op: Cast, attrs: {to: f16}}
    graph: [*there, {op: $op, in: t, out: m, attrs: $attrs}, *back]
    variants:
      not_undone:       {nodes: {y: {attrs: {perm: [1, 2, 0]}}}}
      middle_is_output: {outputs: [y, m]}

  - name: with_constant
    matrix: {op: [Sub, Mul]}
    constants: {k: *row}
    graph: [*there, {op: $op, in: [t, k], out: m}, *back]
    variants:
      constant_first:    {nodes: {m: {in: [k, t]}}}
      scalar:            {constants: {k: {data: 3}}}
      column:            {constants: {k: {data: [[2], [-3], [5]]}}}
      matrix:            {constants: {k: {<<: *other, shape: [3, 3]}}}
      full:              {constants: {k: *other}}
      fed:               {inputs: {k: {}}}
      grows_an_axis:     {inputs: {x: {shape: [1, 3, 3]}}}
      grows_the_rank:    {constants: {k: {data: [[[[3]]]]}}, nodes: {y: {attrs: {perm: [0, 3, 1, 2]}}}}
      not_undone:        {nodes: {y: {attrs: {perm: [1, 2, 0]}}}}
      shared_outside:    {nodes: {z: {op: Add, in: [y, k]}}}
      shared_inside:     {nodes: {z: {op: Add, in: [m, k]}, y: {in: z}}}
      full_and_shared:   {constants: {k: *other}, nodes: {z: {op: Add, in: [x, k]}}}
      shared_by_another_order:
        constants: {k: {<<: *other, shape: [3, 3]}}
        nodes:
          t2: {op: Transpose, in: x, attrs: {perm: [2, 0, 1]}}
          m2: {op: Add, in: [t2, k]}
          y2: {op: Transpose, in: m2, attrs: {perm: [1, 2, 0]}}
      shared_by_the_same_order:
        nodes:
          a: {op: Abs, in: x}
          t2: {op: Transpose, in: a, attrs: {perm: [1, 2, 0]}}
          m2: {op: Add, in: [t2, k]}
          y2: {op: Transpose, in: m2, attrs: {perm: [2, 0, 1]}}

  - name: two_transposed
    inputs: {x: *cube, w: *other}
    graph:
      - *there
      - {op: Transpose, in: w, out: u, attrs: {perm: [1, 2, 0]}}
      - {op: Sub, in: [t, u], out: m}
      - *back
    variants:
      other_order:   {nodes: {u: {attrs: {perm: [2, 0, 1]}}}}
      default_order: {nodes: {u: {attrs: {perm: null}}}}
      only_one:      {nodes: {u: {op: Neg}}}
      lower_rank:    {inputs: {w: {shape: [3, 3]}}, nodes: {u: {attrs: {perm: [1, 0]}}}}
      broadcast:     {inputs: {w: {shape: [3, 1, 3]}}}
      same_twice:    {nodes: {m: {op: Mul, in: [t, t]}}}
      with_source:   {nodes: {m: {in: [t, x]}}}
      three_operands: {constants: {k: *row}, nodes: {m: {op: Max, in: [t, k, u]}}}
      sum:           {constants: {k: *row}, nodes: {m: {op: Sum, in: [k, t, u]}}}
      comparison:    {nodes: {m: {op: Less}}}
      slope:         {constants: {k: *row}, nodes: {m: {op: PRelu, in: [t, k]}}}
      clip:          {constants: {top: {dtype: f32, data: 1.5}}, nodes: {m: {op: Clip, in: [t, "", top]}}}
      where_row:     {constants: {c: {dtype: bool, data: [1, 0, 0]}}, nodes: {m: {op: Where, in: [c, t, u]}}}
      where_fed:     {inputs: {c: {dtype: bool, data: [[1, 0, 0], [1, 1, 0], [1, 0, 1]]}}, nodes: {m: {op: Where, in: [c, t, u]}}}
      where_other_row: {constants: {k: *row}, nodes: {c: {op: Less, in: [t, u]}, m: {op: Where, in: [c, k, u]}}}
      integers:      {inputs: {x: {dtype: i32}, w: {dtype: i32}}}
