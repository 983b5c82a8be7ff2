# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  a: &da {npz: gradients/products.npz, key: "${case}::a", tolerance: {atol: {npz: gradients/products.npz, key: "${case}::a::atol"}}}
  b: &db {npz: gradients/products.npz, key: "${case}::b", tolerance: {atol: {npz: gradients/products.npz, key: "${case}::b::atol"}}}
  c: &dc {npz: gradients/products.npz, key: "${case}::c", tolerance: {atol: {npz: gradients/products.npz, key: "${case}::c::atol"}}}
defaults:
  inputs:
    a: &a {dtype: f32, shape: $a, random: {seed: 1, low: -1}}
    b: &b {dtype: f32, shape: $b, random: {seed: 2, low: -1}}
  backward: {y: {dtype: f32, shape: $y, random: {seed: 9, low: -1}}}
  expect: {gradients: {a: *da, b: *db}}
cases:
  - name: matmul
    each:
      square:          {a: [3, 3], b: [3, 3], y: [3, 3]}
      oblong:          {a: [2, 3], b: [3, 4], y: [2, 4]}
      vectors:         {a: [4], b: [4], y: []}
      vector_left:     {a: [3], b: [3, 4], y: [4]}
      vector_right:    {a: [2, 3], b: [3], y: [2]}
      vector_by_batch: {a: [3], b: [2, 3, 3], y: [2, 3]}
      batch_by_vector: {a: [2, 3, 3], b: [3], y: [2, 3]}
      batches:         {a: [2, 2, 3], b: [2, 3, 2], y: [2, 2, 2]}
      shared_right:    {a: [2, 2, 3], b: [3, 4], y: [2, 2, 4]}
      shared_left:     {a: [2, 3], b: [2, 3, 4], y: [2, 2, 4]}
      both_stretch:    {a: [2, 1, 2, 3], b: [3, 3, 2], y: [2, 3, 2, 2]}
    graph: [{op: MatMul, in: [a, b], out: y}]

  - name: gemm_transposes
    doc: Square operands, so that a missing transpose has the right shape.
    matrix: {left: [0, 1], right: [0, 1]}
    inputs:
      a: {dtype: f32, shape: [3, 3], random: {seed: 1, low: -1}}
      b: {dtype: f32, shape: [3, 3], random: {seed: 2, low: -1}}
    graph: [{op: Gemm, in: [a, b], out: y, attrs: {transA: $left, transB: $right}}]
    backward: {y: {dtype: f32, shape: [3, 3], random: {seed: 9, low: -1}}}

  - name: gemm
    each:
      row:     {a: [2, 3], b: [4, 3], c: [4], attrs: {transB: 1}}
      column:  {a: [3, 2], b: [3, 4], c: [2, 1], attrs: {transA: 1, alpha: 0.5, beta: -2}}
      whole:   {a: [3, 2], b: [4, 3], c: [2, 4], attrs: {transA: 1, transB: 1, alpha: -1.5, beta: 0.25}}
      scalar:  {a: [2, 3], b: [3, 4], c: [], attrs: {beta: 3}}
      no_beta: {a: [2, 3], b: [3, 4], c: [4], attrs: {beta: 0}}
    inputs: &three {a: *a, b: *b, c: {dtype: f32, shape: $c, random: {seed: 3, low: -1}}}
    graph: [{op: Gemm, in: [a, b, c], out: y, attrs: $attrs}]
    backward: {y: {dtype: f32, shape: [2, 4], random: {seed: 9, low: -1}}}
    expect: {gradients: {a: *da, b: *db, c: *dc}}

  - name: einsum
    each:
      permuted:      {equation: "bij,bkj->kbi", a: [2, 2, 3], b: [2, 2, 3], y: [2, 2, 2]}
      implicit:      {equation: "kj,ji", a: [3, 2], b: [2, 3], y: [3, 3]}
      outer:         {equation: "i,j->ji", a: [3], b: [3], y: [3, 3]}
      summed_alone:  {equation: "ij,jk->k", a: [2, 3], b: [3, 4], y: [4]}
      ellipsis:      {equation: "...ij,...j->...i", a: [2, 1, 2, 3], b: [1, 2, 3], y: [2, 2, 2]}
      with_diagonal: {equation: "iij,j->i", a: [3, 3, 2], b: [2], y: [3]}
    graph: [{op: Einsum, in: [a, b], out: y, attrs: {equation: $equation}}]

  - name: einsum_of_one
    each:
      rotated:  {equation: "ijk->kij", a: [2, 2, 2], y: [2, 2, 2]}
      summed:   {equation: "ij->j", a: [3, 3], y: [3]}
      diagonal: {equation: "ii->i", a: [3, 3], y: [3]}
      trace:    {equation: "ii", a: [3, 3], y: []}
    inputs: {a: *a}
    graph: [{op: Einsum, in: a, out: y, attrs: {equation: $equation}}]
    expect: {gradients: {a: *da}}

  - name: einsum_of_three
    each: {bilinear: {a: [2, 3], b: [2, 3, 2], c: [2, 2], y: [2, 2]}}
    inputs: *three
    graph: [{op: Einsum, in: [a, b, c], out: y, attrs: {equation: "bi,oij,bj->bo"}}]
    expect: {gradients: {a: *da, b: *db, c: *dc}}
