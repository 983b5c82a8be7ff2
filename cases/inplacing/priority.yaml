# The higher priority is tried first. Ties go in graph order, and lhs before rhs.
defaults:
  tags: [house-rule, program-rule]
  tolerance: exact
  compile: {passes: [inplace]}
  inputs: {x: &x {dtype: f32, data: [1, -2, 3, -4]}}
x-results:
  - &negated {dtype: f32, data: [-1, 2, -3, 4]}
  - &positive {dtype: f32, data: [1, 0, 3, 0]}
  - &sizes {dtype: f32, data: [1, 2, 3, 4]}
cases:
  - name: two_rivals
    each:
      later_is_higher:   {first: 1, second: 2, p: false, q: true}
      earlier_is_higher: {first: 10, second: 2, p: true, q: false}
      tie:               {first: 5, second: 5, p: true, q: false}
      above_the_default: {first: null, second: 2, p: false, q: true}
      at_the_default:    {first: null, second: 1, p: true, q: false}
      default_ties:      {first: 1, second: null, p: true, q: false}
      earlier_forbidden: {first: 0, second: null, p: false, q: true}
      both_forbidden:    {first: 0, second: 0, p: false, q: false}
    graph:
      - {op: Neg, in: x, out: p, priority: $first}
      - {op: Relu, in: x, out: q, priority: $second}
    expect: {outputs: {p: *negated, q: *positive}, inplace: {p: $p, q: $q}}

  - name: three_rivals
    each:
      middle:      {first: 2, second: 9, third: 5, p: false, q: true, r: false}
      last:        {first: 2, second: 5, third: 9, p: false, q: false, r: true}
      tie_for_top: {first: 2, second: 9, third: 9, p: false, q: true, r: false}
    graph:
      - {op: Neg, in: x, out: p, priority: $first}
      - {op: Relu, in: x, out: q, priority: $second}
      - {op: Abs, in: x, out: r, priority: $third}
    expect: {outputs: {p: *negated, q: *positive, r: *sizes}, inplace: {p: $p, q: $q, r: $r}}

  - name: sides
    each:
      rhs_first:     {priority: {lhs: 1, rhs: 2}, side: rhs}
      lhs_first:     {priority: {lhs: 3, rhs: 2}, side: lhs}
      tie:           {priority: {lhs: 4, rhs: 4}, side: lhs}
      one_number:    {priority: 7, side: lhs}
      lhs_forbidden: {priority: {lhs: 0, rhs: 1}, side: rhs}
      forbidden:     {priority: 0, side: false}
    inputs: &two {x: *x, w: {dtype: f32, data: [10, 20, 30, 40]}}
    graph: [{op: Sub, in: [x, w], out: y, priority: $priority}]
    expect: {outputs: {y: &difference {dtype: f32, data: [-9, -22, -27, -44]}}, inplace: {y: $side}}

  - name: loser_takes_its_other_side
    doc: Once q has x, y may take w unless that is forbidden.
    each:
      allowed:   {rhs: 1, side: rhs}
      forbidden: {rhs: 0, side: false}
    inputs: *two
    graph:
      - {op: Sub, in: [x, w], out: y, priority: {lhs: 5, rhs: $rhs}}
      - {op: Relu, in: x, out: q, priority: 6}
    expect: {outputs: {y: *difference, q: *positive}, inplace: {y: $side, q: true}}

  - name: winner_leaves_its_other_side
    doc: y takes w, so q has x although its priority is the lowest.
    inputs: *two
    graph:
      - {op: Sub, in: [x, w], out: y, priority: {lhs: 5, rhs: 6}}
      - {op: Relu, in: x, out: q}
    expect: {outputs: {y: *difference, q: *positive}, inplace: {y: rhs, q: true}}

  - name: each_reads_what_the_other_writes
    doc: Each would have to run after the other, so only the higher is in place.
    each:
      earlier: {first: 3, second: 2, y: lhs, z: false}
      later:   {first: 2, second: 3, y: false, z: rhs}
    inputs: *two
    graph:
      - {op: Sub, in: [x, w], out: y, priority: {lhs: $first, rhs: 0}}
      - {op: Add, in: [x, w], out: z, priority: {lhs: 0, rhs: $second}}
    expect: {outputs: {y: *difference, z: {dtype: f32, data: [11, 18, 33, 36]}}, inplace: {y: $y, z: $z}}

  - name: never_makes_it_legal
    doc: A constant is not written over, and y needs the old x after q.
    constants: {k: {dtype: f32, data: [10, 20, 30, 40]}}
    graph:
      - {op: Relu, in: x, out: q, priority: 100}
      - {op: Sub, in: [k, q], out: d, priority: {lhs: 100, rhs: 1}}
      - {op: Add, in: [d, x], out: y}
    expect: {outputs: {y: {dtype: f32, data: [10, 18, 30, 36]}}, inplace: {q: false, d: rhs, y: lhs}}

  - name: forbidden_in_a_chain
    graph:
      - {op: Neg, in: x, out: p}
      - {op: Relu, in: p, out: q, priority: 0}
      - {op: Neg, in: q, out: r}
    expect:
      outputs: {r: {dtype: f32, data: [0, -2, 0, -4]}}
      inplace: {p: true, q: false, r: true}
      ops: {Relu: 1, ReluInplace: 0, NegInplace: 2}

  - name: view_against_its_writer
    doc: x is an output. Either v is a view of it, or v is a copy that p writes over.
    each:
      view_first:     {view: 1, writer: 1, v: true, p: false}
      writer_first:   {view: 1, writer: 2, v: false, p: true}
      view_forbidden: {view: 0, writer: 1, v: false, p: true}
    graph:
      - {op: Identity, in: x, out: v, priority: $view}
      - {op: Neg, in: v, out: p, priority: $writer}
    expect: {outputs: {x: *x, p: *negated}, inplace: {v: $v, p: $p}}

  - name: returned_view_against_a_writer
    doc: v is an output, so x is written over only if v is a copy.
    each:
      view_first:   {writer: 1, v: true, p: false}
      writer_first: {writer: 2, v: false, p: true}
    constants: {shape: {dtype: i64, data: [2, 2]}}
    graph:
      - {op: Reshape, in: [x, shape], out: v}
      - {op: Neg, in: x, out: p, priority: $writer}
    expect: {outputs: {v: {dtype: f32, data: [[1, -2], [3, -4]]}, p: *negated}, inplace: {v: $v, p: $p}}

  - name: overlapping_slices
    doc: Both are views by the time that their writers are tried, and they share two elements.
    each:
      earlier: {first: 3, second: 2, p: true, q: false}
      later:   {first: 2, second: 3, p: false, q: true}
    constants:
      zero: {dtype: i64, data: [0]}
      one: {dtype: i64, data: [1]}
      three: {dtype: i64, data: [3]}
      four: {dtype: i64, data: [4]}
    graph:
      - {op: Slice, in: [x, zero, three], out: head, priority: 10}
      - {op: Slice, in: [x, one, four], out: tail, priority: 10}
      - {op: Neg, in: head, out: p, priority: $first}
      - {op: Relu, in: tail, out: q, priority: $second}
    expect:
      outputs: {p: {dtype: f32, data: [-1, 2, -3]}, q: {dtype: f32, data: [0, 3, 0]}}
      inplace: {head: true, tail: true, p: $p, q: $q}

  - name: in_a_branch
    each:
      later:     {first: 1, second: 2, p: false, q: true}
      forbidden: {first: 0, second: 0, p: false, q: false}
    inputs: {x: *x, c: {dtype: bool, data: true}}
    graph:
      - op: If
        in: c
        out: y
        attrs:
          then_branch:
            graph:
              - {op: Add, in: [x, x], out: twice}
              - {op: Neg, in: twice, out: p, priority: $first}
              - {op: Relu, in: twice, out: q, priority: $second}
              - {op: Sub, in: [p, q], out: d, priority: {lhs: 1, rhs: 2}}
            outputs: [d]
          else_branch: {graph: [{op: Abs, in: x, out: size}], outputs: [size]}
    expect: {outputs: {y: {dtype: f32, data: [-4, 4, -12, 8]}}, inplace: {p: $p, q: $q, d: rhs}}

  - name: outlives_the_other_passes
    doc: The two Negs in a row are removed, which makes p and q rivals.
    compile: null
    graph:
      - {op: Abs, in: x, out: p}
      - {op: Neg, in: x, out: once}
      - {op: Neg, in: once, out: again}
      - {op: Relu, in: again, out: q, priority: 2}
    expect: {outputs: {p: *sizes, q: *positive}, inplace: {p: false, q: true}}
