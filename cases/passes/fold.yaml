defaults:
  tags: [house-rule]
  tolerance: exact
cases:
  - name: fold
    tags: [program-rule]
    inputs: {x: {dtype: i32, data: [1, 2]}}
    constants: {a: {dtype: i32, data: 3}, b: {dtype: i32, data: 4}}
    graph:
      - {op: Mul, in: [a, b], out: k}
      - {op: Add, in: [x, k], out: y}
    compile: {passes: [fold]}
    expect: {outputs: {y: {dtype: i32, data: [13, 14]}}, ops: {Mul: 0, Add: 1}}

  - name: through_an_if_on_a_constant
    tags: [program-rule]
    each:
      then: {cond: true,  want: [13, 14], ops: {If: 0, Mul: 0, Add: 1, Neg: 0}}
      else: {cond: false, want: [-1, -2], ops: {If: 0, Mul: 0, Add: 0, Neg: 1}}
    inputs: {x: {dtype: i32, data: [1, 2]}}
    constants: {cond: {dtype: bool, data: $cond}, a: {dtype: i32, data: 3}, b: {dtype: i32, data: 4}}
    graph:
      - op: If
        in: cond
        out: y
        attrs:
          then_branch: {graph: [{op: Mul, in: [a, b], out: k}, {op: Add, in: [x, k], out: p}], outputs: [p]}
          else_branch: {graph: [{op: Neg, in: x, out: q}], outputs: [q]}
    compile: {passes: [fold]}
    expect: {outputs: {y: {dtype: i32, data: $want}}, ops: $ops}

  - name: through_nested_scopes
    doc: The Mul is two scopes below one constant and one below the other.
    tags: [program-rule]
    inputs: {c: {dtype: bool, data: true}, x: {dtype: i32, data: [1, 2]}}
    constants: {trips: {dtype: i64, data: 2}, go: {dtype: bool, data: true}, a: {dtype: i32, data: 3}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: y
        attrs:
          body:
            params: [i, cond, acc]
            constants: {b: {dtype: i32, data: 4}}
            graph:
              - {op: Identity, in: cond, out: again}
              - op: If
                in: c
                out: next
                attrs:
                  then_branch: {graph: [{op: Mul, in: [a, b], out: k}, {op: Add, in: [acc, k], out: p}], outputs: [p]}
                  else_branch: {graph: [{op: Neg, in: acc, out: q}], outputs: [q]}
            outputs: [again, next]
    compile: {passes: [fold]}
    expect: {outputs: {y: {dtype: i32, data: [25, 26]}}, ops: {Mul: 0, Add: 1, If: 1, Loop: 1}}

  - name: only_what_every_kernel_agrees_on
    doc: Sqrt is correctly rounded everywhere, and Exp is not.
    tags: [program-rule]
    constants: {zero: {dtype: f32, data: 0}, nine: {dtype: f32, data: 9}}
    graph:
      - {op: Exp, in: zero, out: e}
      - {op: Sqrt, in: nine, out: s}
    compile: {passes: [fold]}
    expect: {outputs: {e: {dtype: f32, data: 1}, s: {dtype: f32, data: 3}}, ops: {Exp: 1, Sqrt: 0}}

  - name: rounds_after_each_op
    constants: {a: {dtype: f16, data: 2048}, b: {dtype: f16, data: 1}}
    graph:
      - {op: Add, in: [a, b], out: p}
      - {op: Add, in: [p, b], out: y}
    compile: {passes: [fold]}
    expect: {outputs: {y: {dtype: f16, data: 2048}}, ops: {Add: 0}}

  - name: failing_node_is_left_for_the_run
    constants: {a: {dtype: i32, data: 1}, b: {dtype: i32, data: 0}}
    graph: [{op: Div, in: [a, b], out: y}]
    compile: {passes: [fold]}
    control: {constants: {b: {dtype: i32, data: 1}}}
    expect: {error: {stage: run, contains: division by zero}}

  - name: shape_of_an_input
    tags: [program-rule]
    inputs: {x: {dtype: f32, data: [[1, 2, 3]]}}
    graph: [{op: Shape, in: x, out: y}]
    compile: {passes: [fold]}
    expect: {outputs: {y: {dtype: i64, data: [1, 3]}}, ops: {Shape: 0}}

  - name: dropping_a_branch_hides_no_fault
    doc: q feeds the output in the graph as written, so its fault counts with every set of passes.
    tags: [house-rule]
    each:
      branches_agree: {other: x}
      branches_differ_in_shape: {other: longer}
    inputs: {x: {dtype: i32, data: [1, 0]}, longer: {dtype: i32, data: [1, 2, 3]}}
    constants: {c: {dtype: bool, data: true}}
    graph:
      - {op: Div, in: [x, x], out: q}
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Neg, in: $other, out: a}], outputs: [a]}
          else_branch: {graph: [{op: Neg, in: q, out: b}], outputs: [b]}
    compile: null
    control: {inputs: {x: {dtype: i32, data: [1, 2]}}}
    expect: {error: {stage: run, contains: division by zero}}
