# Not, Where, comparisons and Boolean algebra. Nothing is rounded, so all results are exact.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  expect: {every_output: {npz: patterns/logic.npz, key: $case}}
cases:
  - name: where_not
    inputs:
      c: {dtype: bool, data: [[true, false], [false, false]]}
      a: {dtype: f32, data: [[1, 2], [3, 4]]}
      b: {dtype: f32, data: [[-5, -6], [-7, -8]]}
    graph:
      - {op: Not, in: c, out: n}
      - {op: Where, in: [n, a, b], out: y}
    variants:
      not_returned:      {outputs: [n, y]}
      not_read:          {nodes: {z: {op: Cast, in: n, attrs: {to: i32}}}}
      two_wheres:        {nodes: {z: {op: Where, in: [n, b, y]}}, outputs: [y, z]}
      two_and_returned:  {nodes: {z: {op: Where, in: [n, b, a]}}, outputs: [n, y, z]}
      plain_where_too:   {nodes: {z: {op: Where, in: [c, a, b]}}}
      twice_negated:     {nodes: {m: {op: Not, in: c}, n: {in: m}}}
      computed_operands: {nodes: {c: {op: Less, in: [a, k]}, b: {op: Neg, in: a}}, constants: {k: {dtype: f32, data: 3}}}
      constant_branches: {constants: {a: {data: 2}, b: {data: [-5, -6]}}}
      one_constant:      {constants: {b: {data: -9}}}
      same_branches:     {nodes: {y: {in: [n, a, a]}}}
      column_condition:  {inputs: {c: {data: [[true], [false]]}}}
      not_is_a_branch:   {inputs: {a: {dtype: bool, data: [true, false]}, b: {dtype: bool, data: [[false], [true]]}}, nodes: {y: {in: [a, n, b]}}}
      not_is_both:       {inputs: {b: {dtype: bool, data: [[false], [true]]}}, nodes: {y: {in: [n, n, b]}}}
      opset_11:          {opset: 11}

  - name: negated_comparison
    doc: Equal elements tell a strict comparison from its neighbour.
    matrix: {op: [Less, LessOrEqual, Greater, GreaterOrEqual, Equal]}
    inputs: {a: {dtype: f32, data: [1, 2, 3, -4]}, b: {dtype: f32, data: [2, 2, 2, -3]}}
    graph: [{op: $op, in: [a, b], out: c}, {op: Not, in: c, out: y}]
    variants:
      integers:       {inputs: {a: {dtype: i64}, b: {dtype: i64}}}
      constant_first: {constants: {a: {data: 2}}, inputs: {b: {data: [1, 2, 3]}}}
      returned:       {outputs: [c, y]}
      selects:        {nodes: {z: {op: Where, in: [y, a, b]}}}
      unordered:
        doc: A comparison with NaN is false, so its negation is not the opposite comparison.
        inputs: {a: {data: [nan, 2, nan, 1]}, b: {data: [2, nan, nan, 3]}}

  - name: compared_with_itself
    doc: Exporters spell IsNaN as x != x.
    matrix: {op: [Equal, LessOrEqual, Less]}
    inputs: {x: {dtype: f32, data: [1, nan, -inf]}}
    graph: [{op: $op, in: [x, x], out: c}, {op: Not, in: c, out: y}]

  - name: comparisons_joined
    matrix: {first: [Less, GreaterOrEqual], join: [Or, And], second: [Equal, Greater]}
    inputs: {a: {dtype: i32, data: [1, 2, 3, 4]}, b: {dtype: i32, data: [2, 2, 2, 5]}}
    graph:
      - {op: $first, in: [a, b], out: p}
      - {op: $second, in: [a, b], out: q}
      - {op: $join, in: [p, q], out: y}
    variants:
      other_operand: {constants: {k: {dtype: i32, data: 3}}, nodes: {q: {in: [k, a]}}}

  - name: constant_moved_across
    doc: A negative factor turns the comparison round, and an integer quotient has lost digits.
    each:
      negative_factor:  {op: Mul, t: f32, k: -2}
      negative_divisor: {op: Div, t: f32, k: -0.5}
      integer_factor:   {op: Mul, t: i32, k: 2}
      integer_divisor:  {op: Div, t: i32, k: 2}
      subtracted:       {op: Sub, t: i32, k: 2}
    matrix: {compare: [Less, Equal]}
    inputs: {x: {dtype: $t, data: [-7, -2, -1, 1, 2, 5, 6, 7]}}
    constants: {k: {dtype: $t, data: $k}, limit: {dtype: $t, data: 3}}
    graph: [{op: $op, in: [x, k], out: m}, {op: $compare, in: [m, limit], out: y}]

  - name: de_morgan
    matrix: {op: [And, Or, Xor, Equal]}
    inputs: {a: {dtype: bool, data: [false, true]}, b: {dtype: bool, data: [[false], [true]]}}
    graph:
      - {op: Not, in: a, out: p}
      - {op: Not, in: b, out: q}
      - {op: $op, in: [p, q], out: y}
    variants:
      negated:    {nodes: {z: {op: Not, in: y}}}
      one_side:   {nodes: {q: null, y: {in: [p, b]}}}
      complement: {nodes: {q: null, y: {in: [p, a]}}}
      itself:     {nodes: {q: null, y: {in: [p, p]}}}
      absorbed:   {nodes: {q: null, p: {op: Or, in: [a, b]}, y: {in: [a, p]}}}

  - name: with_a_constant
    matrix: {op: [And, Or, Xor], k: [true, false]}
    inputs: {a: {dtype: bool, data: [false, true]}}
    constants: {k: {dtype: bool, data: $k}}
    graph: [{op: $op, in: [a, k], out: r}, {op: Not, in: r, out: y}]
    variants:
      grows:      {constants: {k: {shape: [3, 1], fill: $k}}}
      only_first: {inputs: {a: {data: [[false], [true]]}}, constants: {k: {data: [$k, true, false]}}}

  - name: constant_condition
    matrix: {k: [true, false]}
    inputs: {a: {dtype: f32, data: [1, 2, 3]}, b: {dtype: f32, data: [-4, -5, -6]}}
    constants: {c: {dtype: bool, data: $k}}
    graph: [{op: Where, in: [c, a, b], out: r}, {op: Neg, in: r, out: y}]
    variants:
      condition_grows: {constants: {c: {shape: [2, 1], fill: $k}}}
      higher_rank:     {constants: {c: {shape: [1, 1], fill: $k}}}
      branches_grow:   {inputs: {b: {data: [[-4], [-5]]}}}
      only_first:      {constants: {c: {data: [$k, true, false]}}}

  - name: selection
    inputs: {x: {dtype: f32, data: [-3, 0, 0.5, 2, 7]}}
    constants: {k: {dtype: f32, data: 0}, other: {dtype: f32, data: 0}}
    graph:
      - {op: Greater, in: [x, k], out: c}
      - {op: Where, in: [c, x, other], out: y}
    variants:
      threshold:       {constants: {k: {data: 2}}}
      other_floor:     {constants: {other: {data: -1}}}
      maximum:         {constants: {k: {data: 1}, other: {data: 1}}}
      minimum:         {nodes: {y: {in: [c, other, x]}}}
      less:            {nodes: {c: {op: Less}}}
      absolute:        {nodes: {other: {op: Neg, in: x}}}
      minus_absolute:  {nodes: {other: {op: Neg, in: x}, c: {op: Less}}}
      leaky:           {constants: {slope: {dtype: f32, data: 0.25}}, nodes: {other: {op: Mul, in: [x, slope]}}}
      steep:           {constants: {slope: {dtype: f32, data: 4}, k: {data: 1}}, nodes: {other: {op: Mul, in: [x, slope]}}}
      one_or_zero:     {constants: {one: {dtype: f32, data: 1}}, nodes: {y: {in: [c, one, other]}}}
      zero_or_one:     {constants: {one: {dtype: f32, data: 1}}, nodes: {y: {in: [c, other, one]}}}
      equal_branches:  {constants: {k: {data: [[0], [1]]}}, nodes: {y: {in: [c, x, x]}}}
      equal_constants: {constants: {other: {data: 5}}, nodes: {y: {in: [c, other, other]}}}
      nested_in_else:  {constants: {j: {dtype: f32, data: 9}}, nodes: {z: {op: Where, in: [c, j, y]}}}
      nested_in_then:  {constants: {j: {dtype: f32, data: 9}}, nodes: {z: {op: Where, in: [c, y, j]}}}
      nested_on_another: {constants: {j: {dtype: f32, data: 1}}, nodes: {d: {op: Less, in: [x, j]}, z: {op: Where, in: [d, y, j]}}}
      hides_infinities:
        doc: Multiplying by the mask instead would give NaN.
        inputs: {x: {data: [-inf, 2, nan]}}
