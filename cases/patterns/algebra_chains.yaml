# Chains of arithmetic that optimisers reassociate, distribute or turn into other ops. Float values
# stay below a few hundred, so 1e-5 of each kind allows any order of rounding. Integers are exact.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-5, f16: {rtol: 4e-3}}
  expect: {every_output: {npz: patterns/algebra_chains.npz, key: $case}}
cases:
  - name: two_constants
    doc: (x first a) second b, with each constant on either side.
    matrix: {first: [Add, Sub, Mul, Div], second: [Add, Sub, Mul, Div]}
    inputs: {x: {dtype: f32, data: [[1.5, -2.25], [7, -4.5]]}}
    constants: {a: {dtype: f32, data: 3}, b: {dtype: f32, data: -5}}
    graph: &two_steps
      - {op: $first, in: [x, a], out: m}
      - {op: $second, in: [m, b], out: y}
    exclude:
      - {variants: [a_on_the_left, both_on_the_left], first: [Add, Mul]}
      - {variants: [b_on_the_left, both_on_the_left], second: [Add, Mul]}
      - {variants: [middle_returned, row_and_column], first: [Sub, Div]}
    variants:
      a_on_the_left:    {nodes: {m: {in: [a, x]}}}
      b_on_the_left:    {nodes: {y: {in: [b, m]}}}
      both_on_the_left: {nodes: {m: {in: [a, x]}, y: {in: [b, m]}}}
      middle_returned:  {outputs: [m, y]}
      row_and_column:   {constants: {a: {data: [3, -2]}, b: {data: [[-5], [6]]}}}
      integers:         {inputs: {x: {dtype: i32, data: [7, -7, 29, -44, 2]}}, constants: {a: {dtype: i32}, b: {dtype: i32}}}

  - name: constants_cancel
    each:
      add_sub:         {first: Add, second: Sub, t: f32, a: 3, b: 3}
      add_sub_grows:   {first: Add, second: Sub, t: f32, a: [[3], [3]], b: 3}
      mul_div:         {first: Mul, second: Div, t: i32, a: 4, b: 4}
      div_mul:         {first: Div, second: Mul, t: i32, a: 4, b: 4}
      div_mul_i64:     {first: Div, second: Mul, t: i64, a: 2, b: 6}
      mul_div_i64:     {first: Mul, second: Div, t: i64, a: 6, b: 4}
      mod_mod:         {first: Mod, second: Mod, t: i32, a: 5, b: 3}
      add_mod:         {first: Add, second: Mod, t: i32, a: 4, b: -4}
      divisors_beyond_i32: {first: Div, second: Div, t: i32, a: 65536, b: 65537}
      sum_beyond_f32:  {first: Add, second: Add, t: i64, a: 9007199254740993, b: 2}
    inputs: {x: {dtype: $t, data: [7, -7, 29, -2]}}
    constants: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    graph: *two_steps

  - name: shared_constant
    doc: Folding the two steps must not change the constant for its other reader.
    matrix: {op: [Add, Mul, Div]}
    inputs: {x: {dtype: f32, data: [1.5, -2.25]}}
    constants: {a: {dtype: f32, data: [3, -2]}, b: {dtype: f32, data: [-5, 7]}}
    graph:
      - {op: $op, in: [x, a], out: m}
      - {op: $op, in: [m, b], out: y}
      - {op: Sub, in: [a, x], out: with_a}
      - {op: Sub, in: [b, x], out: with_b}

  - name: times_a_reciprocal
    inputs:
      x: {dtype: f32, data: [[1.5, -2.25], [7, -4.5]]}
      z: {dtype: f32, data: [[9, 5], [-3, 11]]}
    constants: {one: {dtype: f32, data: 1}}
    graph:
      - {op: Div, in: [one, x], out: r}
      - {op: Mul, in: [r, z], out: y}
    variants:
      swapped:         {nodes: {y: {in: [z, r]}}}
      two:             {constants: {one: {data: 2}}}
      minus_one:       {constants: {one: {data: -1}}}
      nearly_one:      {constants: {one: {data: 1.001}}}
      only_first:      {constants: {one: {data: [1, 3]}}}
      higher_rank:     {constants: {one: {data: [[[1]]]}}}
      ones_grow:       {constants: {one: {shape: [3, 1, 1], fill: 1}}}
      scalars:         {inputs: {x: {data: 4}, z: {data: 3}}, constants: {one: {data: [1]}}}
      fed_one:         {inputs: {one: {data: 3}}}
      over_one:        {nodes: {r: {in: [x, one]}}}
      squared:         {nodes: {y: {in: [r, r]}}}
      times_x:         {nodes: {y: {in: [r, x]}}}
      constant_factor: {constants: {z: {}}}
      computed_factor: {nodes: {z: {op: Abs, in: x}}}
      returned:        {outputs: [r, y]}
      read_again:      {nodes: {w: {op: Add, in: [r, z]}}}
      divided_by_it:   {nodes: {y: {op: Div, in: [z, r]}}}
      by_reciprocal:   {nodes: {r: {op: Reciprocal, in: x}}}
      reciprocal_over: {nodes: {r: {op: Reciprocal, in: x}, y: {op: Div}}}
      f16:             {inputs: {x: {dtype: f16}, z: {dtype: f16}}, constants: {one: {dtype: f16}}}
      f64:             {inputs: {x: {dtype: f64}, z: {dtype: f64}}, constants: {one: {dtype: f64}}}
      i32:             {inputs: {x: {dtype: i32, data: [2, -3, 1, -1]}, z: {dtype: i32, data: [9, 12, 5, 7]}}, constants: {one: {dtype: i32}}}
      i64:             {inputs: {x: {dtype: i64, data: [2, -3, 1, -1]}, z: {dtype: i64, data: [9, 12, 5, 7]}}, constants: {one: {dtype: i64}}}

  - &by_an_integer
    name: by_an_integer
    doc: A shift, a mask or a reciprocal rounds a negative dividend another way.
    each: {div: {op: Div, attrs: null}, mod: {op: Mod, attrs: null}, fmod: &fmod {op: Mod, attrs: {fmod: 1}}}
    matrix: {k: [2, 8, -4, 3], t: [i32, i64]}
    exclude: [{each: fmod}]
    inputs: {x: {dtype: $t, data: [-9, -8, -1, 0, 7, 9, 2147483647, -2147483647]}}
    constants: {k: {dtype: $t, data: $k}}
    graph: [{op: $op, in: [x, k], out: y, attrs: $attrs}]

  - <<: *by_an_integer
    tags: [house-rule]
    each: {fmod: *fmod}
    exclude: null

  - name: remainder_spelt_out
    doc: x - x / k * k takes the sign of x, which Mod by default does not.
    inputs: {x: {dtype: i64, data: [-9, -8, -1, 7, 9]}}
    constants: {k: {dtype: i64, data: 4}}
    graph:
      - {op: Div, in: [x, k], out: q}
      - {op: Mul, in: [q, k], out: m}
      - {op: Sub, in: [x, m], out: y}
    variants:
      negative: {constants: {k: {data: -4}}}

  - name: common_operand
    doc: (x inner k) outer (z inner k), from which k may or may not be taken out.
    each:
      products_added:      {inner: Mul, outer: Add}
      products_subtracted: {inner: Mul, outer: Sub}
      products_multiplied: {inner: Mul, outer: Mul}
      quotients_added:     {inner: Div, outer: Add}
      largest_product:     {inner: Mul, outer: Max}
      sums_subtracted:     {inner: Add, outer: Sub}
    inputs: {x: {dtype: f32, data: [5, -7, 8]}, z: {dtype: f32, data: [4, 11, -2]}}
    constants: {k: {dtype: f32, data: -3}}
    graph:
      - {op: $inner, in: [x, k], out: p}
      - {op: $inner, in: [z, k], out: q}
      - {op: $outer, in: [p, q], out: y}
    variants:
      k_first:   {nodes: {p: {in: [k, x]}, q: {in: [k, z]}}}
      another_k: {constants: {j: {dtype: f32, data: -2}}, nodes: {q: {in: [z, j]}}}
      k_grows:   {constants: {k: {data: [[-3], [2]]}}}
      integers:  {inputs: {x: {dtype: i32}, z: {dtype: i32}}, constants: {k: {dtype: i32}}}

  - name: operand_cancels
    doc: z leaves the values, but not the shape.
    each:
      add_sub:      {first: Add, second: Sub, in: [m, z], t: f32}
      sub_add:      {first: Sub, second: Add, in: [m, z], t: f32}
      sub_from_x:   {first: Sub, second: Sub, in: [x, m], t: f32}
      sub_x:        {first: Sub, second: Sub, in: [m, x], t: f32}
      mul_div:      {first: Mul, second: Div, in: [m, z], t: f32}
      div_mul_i32:  {first: Div, second: Mul, in: [m, z], t: i32}
      max_then_min: {first: Max, second: Min, in: [m, x], t: f32}
    inputs: {x: {dtype: $t, data: [5, -7, 8]}, z: {dtype: $t, data: [[3], [-2]]}}
    graph: [{op: $first, in: [x, z], out: m}, {op: $second, in: $in, out: y}]

  - name: three_terms
    inputs: {x: {dtype: f32, data: [5, -7]}, z: {dtype: f32, data: [[3], [-2]]}, w: {dtype: f32, data: 11}}
    matrix: {op: [Sum, Mean, Max]}
    graph: [{op: $op, in: [x, z], out: m}, {op: $op, in: [m, w], out: y}]
    variants:
      repeated: {nodes: {y: {in: [m, w, m]}}}
      returned: {outputs: [m, y]}
