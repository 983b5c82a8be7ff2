# Rewrites that hold for real numbers, and that would change some float's bits.
defaults:
  tolerance: bits
  compile: {passes: [simplify, dce]}
cases:
  - name: with_zero
    tags: [house-rule]
    each:
      plus_zero:  {op: Add, zero: 0.0, want: [0.0, -3, .inf]}
      minus_negative_zero: {op: Sub, zero: -0.0, want: [0.0, -3, .inf]}
      times_zero: {op: Mul, zero: 0.0, want: [-0.0, -0.0, .nan]}
    inputs: {x: {dtype: f32, data: [-0.0, -3, .inf]}}
    constants: {zero: {dtype: f32, data: $zero}}
    graph: [{op: $op, in: [x, zero], out: y}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - &with_itself
    name: with_itself
    each:
      equal:      {op: Equal, want: {dtype: bool, data: [true, true, false]}}
    inputs: {x: {dtype: f32, data: [0, .inf, .nan]}}
    graph: [{op: $op, in: [x, x], out: y}]
    expect: {outputs: {y: $want}}

  - <<: *with_itself
    tags: [house-rule]
    each:
      difference: {op: Sub, want: {dtype: f32, data: [0, .nan, .nan]}}
      quotient:   {op: Div, want: {dtype: f32, data: [.nan, .nan, .nan]}}

  - name: cast_there_and_back
    inputs: {x: {dtype: f32, data: [2049, 70000]}}
    graph:
      - {op: Cast, in: x, out: half, attrs: {to: f16}}
      - {op: Cast, in: half, out: y, attrs: {to: f32}}
    expect: {outputs: {y: {dtype: f32, data: [2048, .inf]}}}

  - name: identity_that_broadcasts
    doc: Multiplying by ones keeps the values, but not the shape.
    inputs: {x: {dtype: i32, data: [3, 4]}}
    constants: {ones: {dtype: i32, data: [[1], [1]]}}
    graph: [{op: Mul, in: [x, ones], out: y}]
    expect: {outputs: {y: {dtype: i32, data: [[3, 4], [3, 4]]}}}

  - name: transposes_that_do_not_cancel
    doc: Every shape along the way is the same.
    inputs: {x: {dtype: f32, data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}}
    graph:
      - {op: Transpose, in: x, out: t, attrs: {perm: [1, 0, 2]}}
      - {op: Transpose, in: t, out: y, attrs: {perm: [0, 2, 1]}}
    expect: {outputs: {y: {dtype: f32, data: [[[1, 5], [2, 6]], [[3, 7], [4, 8]]]}}}
