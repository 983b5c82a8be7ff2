# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/products.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/einsum.npz, key: $case, tolerance: {atol: {npz: ops/einsum.npz, key: "${case}::atol"}}}
x-exact: &exact {dtype: $t, npz: ops/einsum.npz, key: $case, tolerance: exact}
x-a: &a {dtype: $t, shape: $a, random: {seed: 1, low: -9, high: 9}}
x-b: &b {dtype: $t, shape: $b, random: {seed: 2, low: -9, high: 9}}
cases:
  - name: every_dtype
    opset: 21
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64]}
    tolerance: exact
    inputs: &small
      a: {dtype: $t, data: [[1, 2, 3], [4, 5, 6]]}
      b: {dtype: $t, data: [[1, 0], [2, 1], [0, 3]]}
    graph: &turned [{op: Einsum, in: [a, b], out: y, attrs: {equation: "ij,jk->ki"}}]
    expect: &product {outputs: {y: {dtype: $t, data: [[5, 14], [11, 23]]}}}

  - {name: newer_dtype, opset: 28, matrix: {t: [bf16]}, tolerance: exact, inputs: *small, graph: *turned, expect: *product}

  - name: one_operand
    doc: Without an arrow, the result has the labels that appear once, in ASCII order.
    each:
      copy:             {equation: "ij->ij", a: [2, 3]}
      rotation:         {equation: "ijk->kij", a: [2, 3, 4]}
      implicit_order:   {equation: "cab", a: [2, 3, 4]}
      capitals_first:   {equation: "aB", a: [2, 3]}
      two_cases:        {equation: "aA->A", a: [2, 3]}
      total:            {equation: "ij->", a: [2, 3]}
      sum_and_turn:     {equation: "ijk->ki", a: [2, 3, 4]}
      trace:            {equation: "ii", a: [3, 3]}
      diagonal:         {equation: "ii->i", a: [3, 3]}
      parted_diagonal:  {equation: "iji->ji", a: [3, 2, 3]}
      triple_diagonal:  {equation: "iii->i", a: [3, 3, 3]}
      batched_diagonal: {equation: "...ii->...i", a: [2, 2, 3, 3]}
      ellipsis_moves:   {equation: "i...j->j...i", a: [2, 3, 1, 2, 4]}
      implicit_ellipsis_leads: {equation: "i...", a: [2, 3, 4]}
      empty_ellipsis:   {equation: "...ij->...ji", a: [2, 3]}
      rank_0:           {equation: "->", a: []}
      no_terms:         {equation: "ij->i", a: [2, 0]}
    matrix: {t: [i64, f32]}
    inputs: {a: *a}
    graph: [{op: Einsum, in: a, out: y, attrs: {equation: $equation}}]
    expect: {outputs: {y: *bounded}}

  - name: two_operands
    each:
      inner:           {equation: "i,i", a: [19], b: [19]}
      outer:           {equation: "j,i", a: [2], b: [3]}
      elementwise:     {equation: "ij,ji->ij", a: [3, 3], b: [3, 3]}
      spaces:          {equation: " i j , j k -> i k ", a: [2, 33], b: [33, 3]}
      attention:       {equation: "bqhd,bkhd->bhqk", a: [2, 3, 2, 5], b: [2, 4, 2, 5]}
      two_contracted:  {equation: "ijk,kjl->li", a: [2, 3, 4], b: [4, 3, 5]}
      summed_alone:    {equation: "ij,kl->ik", a: [2, 3], b: [4, 5]}
      diagonal:        {equation: "iij,jk->ik", a: [3, 3, 2], b: [2, 4]}
      scalar:          {equation: ",ij->ji", a: [], b: [2, 3]}
      ellipses_stretch: {equation: "...ij,...jk->...ik", a: [2, 1, 2, 3], b: [1, 3, 3, 2]}
      one_ellipsis:    {equation: "...j,jk->...k", a: [2, 3, 4], b: [4, 2]}
      no_terms:        {equation: "ij,jk->ik", a: [2, 0], b: [0, 3]}
    matrix: {t: [i32, f32]}
    inputs: {a: *a, b: *b}
    graph: [{op: Einsum, in: [a, b], out: y, attrs: {equation: $equation}}]
    expect: {outputs: {y: *bounded}}

  - name: many_operands
    each:
      chain:  {equation: "ij,jk,kl,lm->im", a: [2, 3], b: [3, 2]}
      shared: {equation: "bi,bj,bk,bj->ik", a: [3, 2], b: [3, 4]}
    matrix: {t: [i64, f32, f64]}
    inputs: {a: *a, b: *b}
    graph: [{op: Einsum, in: [a, b, a, b], out: y, attrs: {equation: $equation}}]
    expect: {outputs: {y: *bounded}}

  - &long
    name: long
    matrix: {t: [f16, f32, f64]}
    exclude: [{t: f16}]
    inputs: {a: {dtype: $t, shape: [2, 4099], random: {seed: 3, low: 0.5}}}
    graph: [{op: Einsum, in: [a, a], out: y, attrs: {equation: "ik,jk->ij"}}]
    expect: {outputs: {y: *bounded}}

  - <<: *long
    tags: [house-rule]
    matrix: {t: [f16]}
    exclude: null

  - name: edges
    tolerance: exact
    each:
      beyond_53_bits:      {t: i64, a: [[9007199254740993, 2]], b: [1, 1], want: [9007199254740995]}
      zero_times_infinity: {t: f32, a: [[.inf, 1], [1, .inf], [1, .nan]], b: [0, 1], want: [.nan, .inf, .nan]}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    graph: [{op: Einsum, in: [a, b], out: y, attrs: {equation: "ij,j->i"}}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: extents_differ
    inputs: {a: {dtype: f32, shape: [2, 3]}}
    graph: [{op: Einsum, in: [a, a], out: y, attrs: {equation: "ij,jk->ik"}}]
    control: {inputs: {a: {dtype: f32, shape: [3, 3]}}}
    expect: {error: {stage: compile, contains: an earlier one has 3}}

  - name: refuses_a_bad_equation
    each:
      rank: {equation: "i", fits: [2, 3], valid: "ij", why: does not fit the rank}
      diagonal: {equation: "ii", fits: [3, 3], valid: "ii", why: square diagonal}
      unknown: {equation: "ij->k", fits: [2, 3], valid: "ij->i", why: no input does}
      repeated: {equation: "ij->ii", fits: [2, 3], valid: "ij->ji", why: twice}
      stray: {equation: "i.j", fits: [2, 3], valid: "ij", why: only letters}
      count: {equation: "ij,jk", fits: [2, 3], valid: "ij", why: 2 terms for 1}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    graph: [{op: Einsum, in: [x], out: y, attrs: {equation: $equation}}]
    control:
      inputs: {x: {dtype: f32, shape: $fits}}
      graph: [{op: Einsum, in: [x], out: y, attrs: {equation: $valid}}]
    expect: {error: {stage: compile, contains: $why}}
