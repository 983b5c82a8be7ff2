defaults:
  tags: [house-rule]
  tolerance: exact
cases:
  - name: dce
    tags: [program-rule]
    inputs: {x: {dtype: f32, data: [4]}}
    graph:
      - {op: Exp, in: x, out: unused}
      - {op: Sqrt, in: x, out: y}
    outputs: [y]
    compile: {passes: [dce]}
    expect: {outputs: {y: {dtype: f32, data: [2]}}, ops: {Exp: 0}}

  - name: inside_a_branch
    doc: The Exp is read by a dead node alone. The Sqrt is read only by a branch, and stays.
    tags: [program-rule]
    inputs: {c: {dtype: bool, data: true}, x: {dtype: f32, data: [4]}}
    graph:
      - {op: Exp, in: x, out: e}
      - {op: Sqrt, in: x, out: s}
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Relu, in: e, out: unused}, {op: Neg, in: s, out: a}], outputs: [a]}
          else_branch: {graph: [{op: Abs, in: x, out: b}], outputs: [b]}
    compile: {passes: [dce]}
    expect: {outputs: {y: {dtype: f32, data: [-2]}}, ops: {Exp: 0, Relu: 0, Sqrt: 1}}

  - name: fault_that_feeds_no_output
    inputs: {x: {dtype: i32, data: [0, 2]}}
    graph: [{op: Div, in: [x, x], out: unused}, {op: Neg, in: x, out: y}]
    outputs: [y]
    expect: {outputs: {y: {dtype: i32, data: [0, -2]}}}

  - name: one_of_two_results_is_read
    tags: [program-rule]
    inputs: {x: {dtype: f32, data: [1, 5, 3]}}
    constants: {k: {dtype: i64, data: [1]}}
    graph: [{op: TopK, in: [x, k], out: [unused, y]}]
    outputs: [y]
    compile: {passes: [dce]}
    expect: {outputs: {y: {dtype: i64, data: [1]}}, ops: {TopK: 1}}
