# Rewrites in and around If, Loop and Scan. x is [2, -3] throughout, and all values are small whole
# numbers, so the results are exact and can be checked by eye.
x-branches:
  - &negate {graph: [{op: Neg, in: x, out: t}], outputs: [t]}
  - &times_ten {constants: {k: {dtype: f32, data: 10}}, graph: [{op: Mul, in: [x, k], out: t}], outputs: [t]}
  - &times_five {constants: {k: {dtype: f32, data: 5}}, graph: [{op: Mul, in: [x, k], out: t}], outputs: [t]}
  - &reads_m {graph: [{op: Add, in: [m, x], out: t}], outputs: [t]}
x-keep-going: &keep_going {op: Identity, in: going, out: still}
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  inputs: {x: &x {dtype: f32, data: [2, -3]}, c: &yes {dtype: bool, data: true}}
  expect: {outputs: {y: {dtype: f32, data: $y}}}
cases:
  - name: constant_condition
    doc: Both branches use the names k and t, which clash once they are inlined.
    each: {then: {c: true, y: [20, -30]}, else: {c: false, y: [10, -15]}}
    inputs: {x: *x}
    constants: {c: {dtype: bool, data: $c}}
    graph: [{op: If, in: c, out: y, attrs: {then_branch: *times_ten, else_branch: *times_five}}]
    variants:
      fed:      {inputs: {c: {}}}
      rank_1:   {constants: {c: {data: [$c]}}}
      computed: {constants: {d: {dtype: bool, data: $c}}, nodes: {n: {op: Not, in: d}, c: {op: Not, in: n}}}

  - name: inlined_branch
    each:
      only_a_constant: {branch: {constants: {k: {dtype: f32, data: [7, 8]}}, graph: [{op: Identity, in: k, out: t}], outputs: [t]}, y: [9, 5]}
      bare_constant:   {branch: {constants: {k: {dtype: f32, data: [7, 8]}}, outputs: [k]}, y: [9, 5]}
      only_a_copy:     {branch: {graph: [{op: Identity, in: x, out: t}], outputs: [t]}, y: [4, -6]}
      skips_a_slot:    {branch: {constants: {k: {dtype: f32, data: 1}}, graph: [{op: Clip, in: [x, "", k], out: t}], outputs: [t]}, y: [3, -6]}
      nested_fed:      {branch: {graph: [{op: If, in: c, out: u, attrs: {then_branch: *times_ten, else_branch: *negate}}], outputs: [u]}, y: [22, -33]}
      nested_constant: {branch: {graph: [{op: If, in: always, out: u, attrs: {then_branch: *times_five, else_branch: *negate}}], outputs: [u]}, y: [12, -18]}
      nested_captures:
        branch: {graph: [{op: Abs, in: x, out: m}, {op: If, in: c, out: u, attrs: {then_branch: *reads_m, else_branch: *negate}}], outputs: [u]}
        y: [6, -3]
    constants: {always: *yes}
    graph:
      - {op: If, in: always, out: r, attrs: {then_branch: $branch, else_branch: *negate}}
      - {op: Add, in: [r, x], out: y}

  - name: two_ifs
    doc: The nodes differ only inside a subgraph, or in the order of their branches.
    each:
      inner_constant: {then: *times_five, else: *negate, y: [10, -15]}
      inner_op:       {then: {constants: {k: {dtype: f32, data: 10}}, graph: [{op: Add, in: [x, k], out: t}], outputs: [t]}, else: *negate, y: [8, -37]}
      swapped:        {then: *negate, else: *times_ten, y: [22, -33]}
      same:           {then: *times_ten, else: *negate, y: [0, 0]}
    graph:
      - {op: If, in: c, out: p, attrs: {then_branch: *times_ten, else_branch: *negate}}
      - {op: If, in: c, out: q, attrs: {then_branch: $then, else_branch: $else}}
      - {op: Sub, in: [p, q], out: y}
    variants:
      both_inlined: {constants: {c: {}}}

  - name: negated_condition
    each: {then: {c: false, y: [20, -30]}, else: {c: true, y: [-2, 3]}}
    inputs: {x: *x, c: {dtype: bool, data: $c}}
    graph:
      - {op: Not, in: c, out: n}
      - {op: If, in: n, out: y, attrs: {then_branch: *times_ten, else_branch: *negate}}

  - name: read_only_inside
    doc: No node outside reads m, so a rewrite that renames or drops it must look into the branch.
    each:
      plain:      {node: {op: Abs, in: x, out: m}, y: [4, 0]}
      identity:   {node: {op: Identity, in: a, out: m}, y: [0, 0]}
      dropout:    {node: {op: Dropout, in: a, out: m}, y: [0, 0]}
      idle_cast:  {node: {op: Cast, in: a, out: m, attrs: {to: f32}}, y: [0, 0]}
      times_1:    {node: {op: Mul, in: [a, one], out: m}, y: [0, 0]}
      double_neg: {node: {op: Neg, in: a, out: m}, y: [4, -6]}
      duplicate:  {node: {op: Neg, in: x, out: m}, y: [0, 0]}
      folded:     {node: {op: Neg, in: one, out: m}, y: [1, -4]}
      constant:   {node: {op: Constant, out: m, attrs: {value: {dtype: f32, data: 1}}}, y: [3, -2]}
    constants: {one: {dtype: f32, data: 1}}
    graph:
      - {op: Neg, in: x, out: a}
      - $node
      - {op: If, in: c, out: y, attrs: {then_branch: *reads_m, else_branch: *negate}}
      - {op: Mul, in: [a, one], out: z}
    expect: {outputs: {y: {dtype: f32, data: $y}, z: {dtype: f32, data: [-2, 3]}}}
    variants:
      two_deep:
        nodes: {y: {attrs: {then_branch: {graph: [{op: If, in: c, out: u, attrs: {then_branch: *reads_m, else_branch: *negate}}], outputs: [u]}}}}
      constant_condition: {constants: {c: {}}}

  - name: second_reader_inside
    doc: The pair could be fused, or done in place, if the branch did not read m too.
    each:
      relu_clip:  {first: {op: Relu, in: x, out: m}, second: {op: Clip, in: [m, "", one], out: z}, y: [4, -3], z: [1, 0]}
      neg_neg:    {first: {op: Neg, in: x, out: m}, second: {op: Neg, in: m, out: z}, y: [0, 0], z: [2, -3]}
      add_add:    {first: {op: Add, in: [x, one], out: m}, second: {op: Add, in: [m, one], out: z}, y: [5, -5], z: [4, -1]}
      reciprocal: {first: {op: Div, in: [one, halves], out: m}, second: {op: Mul, in: [m, x], out: z}, y: [4, -5], z: [4, 6]}
      product:    {first: {op: MatMul, in: [x, w], out: m}, second: {op: Add, in: [m, one], out: z}, y: [-5, -11], z: [-6, -7]}
    inputs: {x: *x, c: *yes, halves: {dtype: f32, data: [0.5, -0.5]}}
    constants: {one: {dtype: f32, data: 1}, w: {dtype: f32, data: [[1, 2], [3, 4]]}}
    graph:
      - $first
      - $second
      - {op: If, in: c, out: y, attrs: {then_branch: *reads_m, else_branch: *negate}}
    expect: {outputs: {y: {dtype: f32, data: $y}, z: {dtype: f32, data: $z}}}

  - name: across_the_boundary
    each:
      neg_neg:   {outer: {op: Neg, in: x, out: m}, inner: {op: Neg, in: m, out: t}, y: [2, -3]}
      relu_clip: {outer: {op: Relu, in: x, out: m}, inner: {op: Clip, in: [m, low], out: t}, y: [2, 0]}
      not_where: {outer: {op: Not, in: c, out: m}, inner: {op: Where, in: [m, low, x], out: t}, y: [2, -3]}
      casts:     {outer: {op: Cast, in: x, out: m, attrs: {to: bool}}, inner: {op: Cast, in: m, out: t, attrs: {to: f32}}, y: [1, 1]}
      wide_cast: {outer: {op: Cast, in: x, out: m, attrs: {to: f64}}, inner: {op: Cast, in: m, out: t, attrs: {to: f32}}, y: [2, -3]}
      duplicate: {outer: {op: Abs, in: x, out: m}, inner: {op: Abs, in: x, out: t}, y: [2, 3]}
      times_1:   {outer: {op: Constant, out: m, attrs: {value_float: 1}}, inner: {op: Mul, in: [x, m], out: t}, y: [2, -3]}
    constants: {low: {dtype: f32, data: -1}}
    graph:
      - $outer
      - {op: If, in: c, out: y, attrs: {then_branch: {graph: [$inner], outputs: [t]}, else_branch: *negate}}
    outputs: [y]

  - name: results_of_an_if
    each: {first: {use: p, y: [2, -3]}, second: {use: q, y: [-2, -3]}}
    graph:
      - op: If
        in: c
        out: [p, q]
        attrs:
          then_branch: {graph: [{op: Abs, in: x, out: u}, {op: Neg, in: x, out: t}], outputs: [t, u]}
          else_branch: {graph: [{op: Abs, in: x, out: u}, {op: Neg, in: x, out: t}], outputs: [u, t]}
      - {op: Neg, in: $use, out: y}
    outputs: [y]
    variants:
      inlined: {constants: {c: {}}}

  - name: untaken_branch_would_fail
    doc: The Gather's operands are constants and its index is out of range, but it never runs.
    tags: [house-rule]
    constants: {table: {dtype: f32, data: [1, 2]}, at: {dtype: i64, data: [0, 1]}, far: {dtype: i64, data: 5}}
    graph:
      - op: If
        in: c
        out: y
        attrs:
          then_branch: *negate
          else_branch: {graph: [{op: Add, in: [at, far], out: i}, {op: Gather, in: [table, i], out: t}], outputs: [t]}
    expect: {outputs: {y: {dtype: f32, data: [-2, 3]}}}

  - name: counted_loop
    doc: Each trip adds |x|, which does not vary, and the trip's number, which does.
    each:
      no_trips:    {trips: 0, start: true, y: [2, -3]}
      one_trip:    {trips: 1, start: true, y: [4, 0]}
      three_trips: {trips: 3, start: true, y: [11, 9]}
      never_starts: {trips: 1, start: false, y: [2, -3]}
    inputs: {x: *x}
    constants: {trips: {dtype: i64, data: $trips}, start: {dtype: bool, data: $start}}
    graph:
      - op: Loop
        in: [trips, start, x]
        out: y
        attrs:
          body:
            params: [i, going, sum]
            graph:
              - *keep_going
              - {op: Abs, in: x, out: invariant}
              - {op: Cast, in: i, out: number, attrs: {to: f32}}
              - {op: Sum, in: [sum, invariant, number], out: next}
            outputs: [still, next]
    variants:
      fed_count:     {inputs: {trips: {}}}
      fed_start:     {inputs: {start: {}}}
      all_constants: {constants: {x: {}}}

  - name: carried_values
    doc: Three trips from a = 1 and b = 0, which are constants on the first trip only.
    each:
      starts_at_1:  {a: {op: Mul, in: [a, x], out: a2}, b: {op: Identity, in: b, out: b2}, y: [8, -27], z: [0, 0]}
      starts_at_0:  {a: {op: Identity, in: a, out: a2}, b: {op: Add, in: [b, x], out: b2}, y: [1, 1], z: [6, -9]}
      swapped:      {a: {op: Identity, in: b, out: a2}, b: {op: Identity, in: a, out: b2}, y: [0, 0], z: [1, 1]}
      fibonacci:    {a: {op: Add, in: [a, b], out: a2}, b: {op: Identity, in: a, out: b2}, y: [3, 3], z: [2, 2]}
      reads_start:  {a: {op: Add, in: [a, ones], out: a2}, b: {op: Sub, in: [b, ones], out: b2}, y: [4, 4], z: [-3, -3]}
      same_node:    {a: {op: Add, in: [a, x], out: a2}, b: {op: Add, in: [a, x], out: b2}, y: [7, -8], z: [7, -8]}
      overwritten:  {a: {op: Neg, in: x, out: a2}, b: {op: Add, in: [a, b], out: b2}, y: [-2, 3], z: [-3, 7]}
    constants: {trips: {dtype: i64, data: 3}, ones: {dtype: f32, data: [1, 1]}, zeros: {dtype: f32, data: [0, 0]}}
    graph:
      - op: Loop
        in: [trips, c, ones, zeros]
        out: [y, z]
        attrs: {body: {params: [i, going, a, b], graph: [*keep_going, $a, $b], outputs: [still, a2, b2]}}
    expect: {outputs: {y: {dtype: f32, data: $y}, z: {dtype: f32, data: $z}}}
    variants:
      first_unused: {outputs: [z], expect: {outputs: {z: {dtype: f32, data: $z}}}}

  - name: stops_early
    doc: The body's condition ends the loop before its count, and each trip's value is kept.
    each:
      after_one:   {limit: 0, y: [[2, -3]]}
      after_three: {limit: 2, y: [[2, -3], [4, -6], [8, -12]]}
    inputs: {x: *x}
    constants: {trips: {dtype: i64, data: 5}, limit: {dtype: i64, data: $limit}, start: *yes}
    graph:
      - op: Loop
        in: [trips, start, x]
        out: [last, y]
        attrs:
          body:
            params: [i, going, a]
            graph: [{op: Less, in: [i, limit], out: still}, {op: Add, in: [a, a], out: next}, {op: Identity, in: a, out: kept}]
            outputs: [still, next, kept]
    outputs: [y]

  - name: captured_value_outlives_a_trip
    doc: Neg is m's last reader in the body, but the next trip reads m again.
    constants: {trips: {dtype: i64, data: 2}}
    graph:
      - {op: Abs, in: x, out: m}
      - op: Loop
        in: [trips, c, x]
        out: y
        attrs:
          body:
            params: [i, going, a]
            graph: [*keep_going, {op: Neg, in: m, out: t}, {op: Add, in: [t, a], out: next}]
            outputs: [still, next]
    expect: {outputs: {y: {dtype: f32, data: [-2, -9]}}}

  - name: scan_of_constants
    doc: Every operand is a constant, but the body may read the fed x.
    each: {captures: {factor: x, y: [17, -38]}, folds: {factor: start, y: [9, 14]}}
    constants: {start: {dtype: f32, data: [1, 1]}, rows: {dtype: f32, data: [[3, 6], [5, 7]]}}
    graph:
      - op: Scan
        in: [start, rows]
        out: y
        attrs:
          num_scan_inputs: 1
          body:
            params: [sum, row]
            graph: [{op: Mul, in: [row, $factor], out: t}, {op: Add, in: [sum, t], out: next}]
            outputs: [next]
