# The backward pass is a reader like any other. Most graphs here end in a square, so that the
# gradient depends on the forward result, and cannot be computed before it.
# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  x: &dx {npz: inplacing/backward.npz, key: $case, tolerance: {atol: {npz: inplacing/backward.npz, key: "${case}::atol"}}}
defaults:
  tags: [house-rule, program-rule]
  tolerance: exact
  compile: {passes: [inplace]}
  inputs:
    a: {dtype: f32, data: [1, -2, 3]}
    b: {dtype: f32, data: [4, 5, -1]}
  backward: {y: {dtype: f32, data: [1, 2, -1]}}
cases:
  - name: mul
    doc: Each operand's gradient needs the other operand.
    graph: [{op: Mul, in: [a, b], out: p}, {op: Mul, in: [p, p], out: y}]
    expect:
      outputs: {y: {dtype: f32, data: [16, 100, 9]}}
      gradients: {a: &da {dtype: f32, data: [32, -200, -6]}, b: &db {dtype: f32, data: [8, 80, 18]}}
      inplace: {p: false}
    variants:
      only_a:
        doc: b is needed, and a is not.
        expect: {gradients: {a: *da}, inplace: {p: lhs}}
      only_b:
        doc: a is needed, and b is not.
        expect: {gradients: {b: *db}, inplace: {p: rhs}}
      whatever_its_priority: {nodes: {p: {priority: 100}}}

  - name: add_needs_nothing
    graph: [{op: Add, in: [a, b], out: p}, {op: Mul, in: [p, p], out: y}]
    expect:
      outputs: {y: {dtype: f32, data: [25, 9, 4]}}
      gradients: {a: &same {dtype: f32, data: [10, 12, -4]}, b: *same}
      inplace: {p: lhs}

  - name: keeps_its_operand
    doc: What arrives at p is divided by x.
    inputs: {x: {dtype: f32, data: [0.5, 1.25, 2]}}
    graph: [{op: Log, in: x, out: p}, {op: Mul, in: [p, p], out: y}]
    expect: {gradients: {x: *dx}, inplace: {p: false}}

  - name: keeps_its_result
    doc: What arrives at p is combined with p. So p may be written over x, and n may not be written over p.
    matrix: {op: [Exp, Sigmoid]}
    inputs: {x: {dtype: f32, data: [0.5, 1.25, 1]}}
    graph: &negated [{op: $op, in: x, out: p}, {op: Neg, in: p, out: n}, {op: Mul, in: [n, n], out: y}]
    expect: {gradients: {x: *dx}, inplace: {p: true, n: false}}

  - name: slope_comes_first
    doc: These slopes do not need what arrives. Each is computed before its source is written over.
    matrix: {op: [Sin, Tanh, Relu]}
    inputs: {x: {dtype: f32, data: [0.5, -1.25, 1]}}
    graph: *negated
    expect: {gradients: {x: *dx}, inplace: {p: true, n: true}}

  - name: through_a_view
    doc: n would write over a, which the gradient of b needs.
    graph:
      - {op: Identity, in: a, out: v}
      - {op: Neg, in: v, out: n}
      - {op: Mul, in: [a, b], out: p}
      - {op: Mul, in: [p, n], out: y}
    expect:
      outputs: {y: {dtype: f32, data: [-4, -20, 9]}}
      gradients: {b: {dtype: f32, data: [-1, -8, 9]}}
      inplace: {v: true, n: false}

  - name: gradient_is_mapped
    graph: [{op: Mul, in: [a, b], out: y}]
    mapping: {grad(a): {tile: 2}, grad(b): {tile: 1}}
    expect:
      gradients: {a: {dtype: f32, data: [4, 10, 1]}, b: {dtype: f32, data: [1, -4, -3]}}
      tiles: {grad(a): [2], grad(b): [1]}

  - name: gradient_is_in_place
    doc: The gradient of a is the last reader of that of p, and of b.
    graph: [{op: Mul, in: [a, b], out: p}, {op: Mul, in: [p, p], out: y}]
    expect: {gradients: {a: *da}, inplace: {grad(a): true}}
