# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  a: &da {npz: gradients/graphs.npz, key: "${case}::a", tolerance: {atol: {npz: gradients/graphs.npz, key: "${case}::a::atol"}}}
  b: &db {npz: gradients/graphs.npz, key: "${case}::b", tolerance: {atol: {npz: gradients/graphs.npz, key: "${case}::b::atol"}}}
defaults:
  inputs:
    a: &a {dtype: f32, shape: [3, 3], random: {seed: 1, low: 0.5, high: 2}}
    b: &b {dtype: f32, shape: [3], random: {seed: 2, low: -2, high: 2}}
  backward: {y: &arrives {dtype: f32, shape: [3, 3], random: {seed: 9, low: -1}}}
  expect: {gradients: {a: *da, b: *db}}
cases:
  - name: both_operands
    matrix: {op: [Mul, Pow, MatMul, Max]}
    inputs: {a: *a}
    graph: [{op: $op, in: [a, a], out: y}]
    expect: {gradients: {a: *da}}

  - name: read_twice
    doc: The gradients of a value's readers add up.
    graph:
      - {op: Mul, in: [a, b], out: p}
      - {op: Sin, in: p, out: s}
      - {op: Add, in: [s, p], out: y}
    variants:
      transposed: {nodes: {s: {op: Transpose}}}
      three_times: {nodes: {y: {op: Sum, in: [s, p, p]}}}
      also_an_output:
        outputs: [y, p]
        backward: {y: *arrives, p: {dtype: f32, shape: [3, 3], random: {seed: 10, low: -1}}}
      output_gets_ones: {outputs: [y, p]}
      output_gets_none: {outputs: [y, p], backward: {y: *arrives, p: none}}
      constant: {constants: {b: {}}}

  - name: concatenated_with_itself
    inputs: {b: *b}
    graph: [{op: Concat, in: [b, b], out: y, attrs: {axis: 0}}]
    backward: {y: {dtype: f32, data: [1, 2, 4, 8, 16, 32]}}
    tolerance: exact
    expect: {gradients: {b: {dtype: f32, data: [9, 18, 36]}}}

  - name: reaches_nothing
    doc: No gradient gets to b, so it has zeros of its own shape.
    graph: [{op: Neg, in: a, out: y}]
    outputs: [y]
    expect: {gradients: {a: *da, b: {dtype: f32, shape: [3], fill: 0, tolerance: exact}}}
    variants:
      through_a_comparison:
        nodes: {above: {op: Greater, in: [a, b]}, square: {op: Mul, in: [a, a]}, y: {op: Where, in: [above, square, a]}}
      through_an_integer:
        nodes: {whole: {op: Cast, in: b, attrs: {to: i32}}, back: {op: Cast, in: whole, attrs: {to: f32}}, y: {op: Mul, in: [a, back]}}

  - name: ones_by_default
    inputs: {a: {dtype: f32, data: [[1, 2], [3, 4]]}, b: {dtype: f32, data: [5, 6]}}
    graph: [{op: Mul, in: [a, b], out: y}]
    backward: null
    tolerance: exact
    expect:
      outputs: {y: {dtype: f32, data: [[5, 12], [15, 24]]}}
      gradients: {a: {dtype: f32, data: [[5, 6], [5, 6]]}, b: {dtype: f32, data: [4, 6]}}

  - name: each_run_has_its_own
    doc: Nothing is left over from the run before.
    inputs: {a: {dtype: f32, shape: [2]}}
    graph: [{op: Mul, in: [a, a], out: y}]
    backward: {y: {dtype: f32, data: [1, 10]}}
    tolerance: exact
    expect: null
    runs:
      - inputs: {a: {dtype: f32, data: [1, 2]}}
        expect: {gradients: {a: {dtype: f32, data: [2, 40]}}}
      - inputs: {a: {dtype: f32, data: [3, -4]}}
        backward: {y: {dtype: f32, data: [-1, 2]}}
        expect: {gradients: {a: {dtype: f32, data: [-6, -16]}}}

  - name: symbolic_extent
    doc: The divisor of a mean, and whether a stretches, are known only in a run.
    inputs: {a: {dtype: f32, shape: [n]}, b: {dtype: f32, data: [1, 3]}}
    graph: [{op: Mul, in: [a, b], out: p}, {op: ReduceMean, in: p, out: y}]
    backward: {y: {dtype: f32, data: [4]}}
    tolerance: exact
    expect: null
    runs:
      - inputs: {a: {dtype: f32, data: [5, 7]}}
        expect: {gradients: {a: {dtype: f32, data: [2, 6]}, b: {dtype: f32, data: [10, 14]}}}
      - inputs: {a: {dtype: f32, data: [5]}}
        expect: {gradients: {a: {dtype: f32, data: [8]}, b: {dtype: f32, data: [10, 10]}}}

  - name: empty
    doc: b's gradient is a sum of no terms.
    each:
      mul:    {op: Mul, y: [0, 3]}
      matmul: {op: MatMul, y: [0]}
    inputs: {a: &empty {dtype: f32, shape: [0, 3], data: []}, b: *b}
    graph: [{op: $op, in: [a, b], out: y}]
    backward: {y: {dtype: f32, shape: $y, data: []}}
    tolerance: exact
    expect: {gradients: {a: *empty, b: {dtype: f32, data: [0, 0, 0]}}}

  - name: if
    doc: Only the branch that is taken counts.
    matrix: {flag: [true, false]}
    inputs: {a: *a, b: *b, flag: {dtype: bool, data: $flag}}
    graph:
      - {op: Softplus, in: a, out: s}
      - op: If
        in: flag
        out: y
        attrs:
          then_branch: {graph: [{op: Mul, in: [s, b], out: p}, {op: Tanh, in: p, out: t}], outputs: [t]}
          else_branch: {graph: [{op: Sqrt, in: s, out: r}], outputs: [r]}
    variants:
      read_afterwards:
        doc: What the branches capture is read outside them too.
        nodes: {z: {op: Mul, in: [y, s]}}
        backward: {z: *arrives}

  - name: if_guards_a_root
    doc: The branch that is not taken has a gradient of NaN here, which a mask would let through.
    inputs: {a: {dtype: f32, data: [-1, -4]}, flag: {dtype: bool, data: false}}
    graph:
      - op: If
        in: flag
        out: y
        attrs:
          then_branch: {graph: [{op: Sqrt, in: a, out: r}], outputs: [r]}
          else_branch: {graph: [{op: Neg, in: a, out: n}], outputs: [n]}
    backward: {y: {dtype: f32, data: [2, 3]}}
    tolerance: exact
    expect: {gradients: {a: {dtype: f32, data: [-2, -3]}}}

  - name: if_reads_a_pole_in_vain
    doc: Only a dead node reads the quotient. A gradient of zero for it would come back as NaN.
    inputs: {a: {dtype: f32, data: [0, 2]}, flag: {dtype: bool, data: true}}
    graph:
      - {op: Reciprocal, in: a, out: quotient}
      - op: If
        in: flag
        out: y
        attrs:
          then_branch:
            graph: [{op: Abs, in: quotient, out: dead}, {op: Neg, in: a, out: n}]
            outputs: [n]
          else_branch: {graph: [{op: Identity, in: a, out: same}], outputs: [same]}
    backward: {y: {dtype: f32, data: [2, 3]}}
    tolerance: exact
    expect: {gradients: {a: {dtype: f32, data: [-2, -3]}}}

  - name: nested_if
    doc: The outer one has two results, and a constant of its own.
    matrix: {inner: [true, false]}
    inputs: {a: *a, b: *b, outer: {dtype: bool, data: true}, inner: {dtype: bool, data: $inner}}
    graph:
      - op: If
        in: outer
        out: [y, z]
        attrs:
          then_branch:
            constants: {k: {dtype: f32, data: 0.75}}
            graph:
              - {op: Mul, in: [b, k], out: m}
              - op: If
                in: inner
                out: chosen
                attrs:
                  then_branch: {graph: [{op: Mul, in: [a, m], out: p}], outputs: [p]}
                  else_branch: {graph: [{op: Sub, in: [m, a], out: d}], outputs: [d]}
            outputs: [chosen, m]
          else_branch: {graph: [{op: Neg, in: a, out: n}, {op: Identity, in: b, out: same}], outputs: [n, same]}
    backward: {y: *arrives, z: {dtype: f32, shape: [3], random: {seed: 10, low: -1}}}
