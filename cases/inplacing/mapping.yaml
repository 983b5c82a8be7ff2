# A mapping always wins: no variant may leave a value on other tiles than it names.
defaults:
  tags: [house-rule, program-rule]
  tolerance: exact
  compile: {passes: [inplace]}
  inputs:
    a: {dtype: f32, data: [1, 2, 3, 4]}
    b: {dtype: f32, data: [10, 20, 30, 40]}
  graph: [{op: Sub, in: [a, b], out: y}]
  expect:
    outputs: {y: {dtype: f32, data: [-9, -18, -27, -36]}}
cases:
  - name: result_tile_picks_the_variant
    each:
      lhs:     {tile: 1, variant: lhs}
      rhs:     {tile: 2, variant: rhs}
      neither: {tile: 3, variant: false}
    mapping: {a: {tile: 1}, b: {tile: 2}, y: {tile: $tile}}
    expect: {inplace: {y: $variant}, tiles: {y: [$tile]}}

  - name: unmapped_result_follows_its_storage
    mapping: {a: {tile: 2}}
    expect: {inplace: {y: lhs}, tiles: {y: [2]}}

  - name: mapped_view_is_a_copy
    graph: [{op: Identity, in: a, out: v}, {op: Sub, in: [v, b], out: y}]
    mapping: {a: {tile: 0}, v: {tile: 1}}
    expect: {inplace: {v: false, y: lhs}, tiles: {a: [0], v: [1], y: [1]}}
