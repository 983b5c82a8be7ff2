# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/products.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/gemm.npz, key: $case, tolerance: {atol: {npz: ops/gemm.npz, key: "${case}::atol"}}}
x-exact: &exact {dtype: $t, npz: ops/gemm.npz, key: $case, tolerance: exact}
defaults:
  graph: [{op: Gemm, in: [a, b, c], out: y}]
cases:
  - name: floats
    each: &transposes
      plain:  {a: [3, 7], b: [7, 5], transA: null, transB: null}
      left:   {a: [7, 3], b: [7, 5], transA: 1, transB: 0}
      right:  {a: [3, 7], b: [5, 7], transA: 0, transB: 1}
      both:   {a: [7, 3], b: [5, 7], transA: 1, transB: 1}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs:
      a: &a {dtype: $t, shape: $a, random: {seed: 1, low: -2, high: 2}}
      b: &b {dtype: $t, shape: $b, random: {seed: 2, low: -2, high: 2}}
      c: {dtype: $t, shape: [3, 5], random: {seed: 3, low: -2, high: 2}}
    graph: [{op: Gemm, in: [a, b, c], out: y, attrs: {alpha: 0.75, beta: -1.5, transA: $transA, transB: $transB}}]
    expect: {outputs: {y: *bounded}}

  - name: integers
    each: *transposes
    matrix: {t: [i32, i64, u32, u64]}
    inputs:
      a: {dtype: $t, shape: $a, random: {seed: 1, high: 5000}}
      b: {dtype: $t, shape: $b, random: {seed: 2, high: 5000}}
      c: {dtype: $t, shape: [5], random: {seed: 3, high: 5000}}
    graph: [{op: Gemm, in: [a, b, c], out: y, attrs: {alpha: 2, beta: 3, transA: $transA, transB: $transB}}]
    expect: {outputs: {y: *exact}}

  - name: constant_weights
    each: *transposes
    matrix: {t: [f32]}
    inputs: {a: *a}
    constants: {b: *b, c: {dtype: $t, data: [1, -2, 3, -4, 5]}}
    graph: [{op: Gemm, in: [a, b, c], out: y, attrs: {alpha: -2, beta: 0.5, transA: $transA, transB: $transB}}]
    expect: {outputs: {y: *bounded}}

  - name: bias
    doc: The result is square in some rows, so that a bias laid along the wrong axis would fit.
    each:
      scalar:        {a: [3, 4], b: [4, 2], c: []}
      one:           {a: [3, 4], b: [4, 2], c: [1]}
      one_by_one:    {a: [3, 4], b: [4, 2], c: [1, 1]}
      row:           {a: [3, 4], b: [4, 2], c: [1, 2]}
      column:        {a: [3, 4], b: [4, 2], c: [3, 1]}
      square_vector: {a: [3, 3], b: [3, 3], c: [3]}
      square_column: {a: [3, 3], b: [3, 3], c: [3, 1]}
      no_depth:      {a: [3, 0], b: [0, 2], c: [2]}
      no_rows:       {a: [0, 4], b: [4, 2], c: [2]}
    matrix: {t: [f32], beta: [null, 2]}
    inputs: &operands
      a: *a
      b: *b
      c: {dtype: $t, shape: $c, random: {seed: 3, low: -2, high: 2}}
    graph: [{op: Gemm, in: [a, b, c], out: y, attrs: {beta: $beta}}]
    expect: {outputs: {y: *bounded}}

  - name: scales
    each:
      defaults:     {in: [a, b, c], attrs: {}, want: [[21, 42], [28, 56]]}
      alpha:        {in: [a, b, c], attrs: {alpha: -2}, want: [[-12, -24], [-26, -52]]}
      alpha_zero:   {in: [a, b, c], attrs: {alpha: 0}, want: [[10, 20], [10, 20]]}
      beta_zero:    {in: [a, b, c], attrs: {beta: 0}, want: [[11, 22], [18, 36]]}
      no_bias:      {in: [a, b], attrs: {}, want: [[11, 22], [18, 36]]}
      alpha_alone:  {in: [a, b], attrs: {alpha: 0.5, beta: 3}, want: [[5.5, 11], [9, 18]]}
      empty_name:   {in: [a, b, ""], attrs: {alpha: 2}, want: [[22, 44], [36, 72]]}
      any_nonzero_transposes: {in: [a, b], attrs: {transA: 2}, want: [[9, 18], [23, 46]]}
    matrix: {opset: [11, 21]}
    opset: $opset
    tolerance: exact
    inputs:
      a: {dtype: f32, data: [[1, 3], [2, 4]]}
      b: {dtype: f32, data: [[5, 10], [2, 4]]}
      c: {dtype: f32, data: [10, 20]}
    graph: [{op: Gemm, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - &past_tile_edges
    name: past_tile_edges
    doc: A kernel that blocks the depth must add the bias only once.
    each:
      all:   {a: [9, 33], b: [17, 33], c: [17]}
      depth: &depth {a: [2, 4099], b: [3, 4099], c: [2, 1]}
    matrix: {t: [f16, f32, f64]}
    exclude: [{each: depth, t: f16}]
    inputs:
      a: {dtype: $t, shape: $a, random: {seed: 1}}
      b: {dtype: $t, shape: $b, random: {seed: 2}}
      c: {dtype: $t, shape: $c, random: {seed: 3, low: 1, high: 9}}
    graph: [{op: Gemm, in: [a, b, c], out: y, attrs: {transB: 1, alpha: 0.5, beta: 4}}]
    expect: {outputs: {y: *bounded}}

  - <<: *past_tile_edges
    tags: [house-rule]
    each: {depth: *depth}
    matrix: {t: [f16]}
    exclude: null

  - name: other_ranks
    opset: 29
    each:
      vector:  {a: [4], b: [4, 3], c: [3], transA: 1}
      batched: {a: [2, 3, 4], b: [4, 2], c: [2, 1, 2], transA: 0}
      turned:  {a: [2, 4, 3], b: [4, 2], c: [3, 1], transA: 1}
    matrix: {t: [f32]}
    inputs: *operands
    graph: [{op: Gemm, in: [a, b, c], out: y, attrs: {transA: $transA}}]
    expect: {outputs: {y: *bounded}}

  - &edges
    name: edges
    tolerance: exact
    each:
      nan_bias:      {t: f32, a: [[1, 2]], b: [[1, 1], [1, 1]], c: [.nan, 1], want: [[.nan, 4]]}
      infinite_bias: {t: f32, a: [[1, 2]], b: [[1, 1], [1, 1]], c: [-.inf, 1], want: [[-.inf, 4]]}
      zero_times_infinity: {t: f32, a: [[0, 2]], b: [[.inf, 1], [1, 1]], c: [1, 1], want: [[.nan, 3]]}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}, c: {dtype: $t, data: $c}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - <<: *edges
    tags: [house-rule]
    each:
      bias_brings_it_back: {t: f16, a: [[256, 256]], b: [[256], [128]], c: [-65504], want: [[32800]]}

  - name: refused
    each:
      depth:      {a: [2, 3], b: [2, 4], c: [], fits: [], why: inner extents}
      bias:       {a: [2, 3], b: [3, 4], c: [2], fits: [4], why: does not broadcast}
      bias_grows_the_result: {a: [1, 3], b: [3, 4], c: [2, 4], fits: [2, 4], why: does not broadcast}
      batched:    {a: [2, 2, 3], b: [3, 4], c: [], fits: [], why: rank 2}
      vector:     {a: [2, 3], b: [3], c: [], fits: [], why: rank 2}
    inputs: {a: {dtype: f32, shape: $a}, b: {dtype: f32, shape: $b}, c: {dtype: f32, shape: $c}}
    control:
      inputs: {a: {dtype: f32, shape: [2, 3]}, b: {dtype: f32, shape: [3, 4]}, c: {dtype: f32, shape: $fits}}
    expect: {error: {stage: compile, contains: $why}}

  - name: integers_never_pass_through_a_float
    inputs:
      a: {dtype: i64, data: [[9007199254740993]]}
      b: {dtype: i64, data: [[1]]}
    graph: [{op: Gemm, in: [a, b, b], out: y, attrs: {alpha: 3.0, beta: 2.0}}]
    expect: {outputs: {y: {dtype: i64, data: [[27021597764222981]]}}}

  - name: beta_zero_ignores_c
    opset: 29
    inputs:
      a: {dtype: f32, data: [[2]]}
      c: {dtype: f32, data: .nan}
    graph: [{op: Gemm, in: [a, a, c], out: y, attrs: {beta: 0.0}}]
    expect: {outputs: {y: {dtype: f32, data: [[4]]}}}
