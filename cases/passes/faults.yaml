# Whether a fault counts is settled by the graph as written: it does if its node runs and feeds an
# output. Neither a pass nor specialising on a fed value may change that.
x-fault: &fault {error: {stage: run, contains: division by zero}}

defaults:
  tags: [house-rule]
  tolerance: exact
cases:
  - name: nested_beside_a_dropped_branch
    doc: q is made inside a subgraph, and is read only by the branch that is not taken there.
    each:
      branches_agree: {other: x}
      branches_differ_in_shape: {other: longer}
    inputs:
      x: {dtype: i32, data: [1, 0]}
      longer: {dtype: i32, data: [1, 2, 3]}
      outer: {dtype: bool, shape: []}
    constants: {c: {dtype: bool, data: true}}
    graph:
      - op: If
        in: outer
        out: y
        attrs:
          then_branch:
            graph:
              - {op: Div, in: [x, x], out: q}
              - op: If
                in: c
                out: chosen
                attrs:
                  then_branch: {graph: [{op: Neg, in: $other, out: a}], outputs: [a]}
                  else_branch: {graph: [{op: Neg, in: q, out: b}], outputs: [b]}
              - {op: ReduceSum, in: chosen, out: total}
            outputs: [total]
          else_branch: {graph: [{op: ReduceSum, in: longer, out: six}], outputs: [six]}
    runs:
      - {inputs: {outer: {dtype: bool, data: true}}, expect: *fault}
      - {inputs: {outer: {dtype: bool, data: false}}, expect: {outputs: {y: {dtype: i32, data: [6]}}}}

  - name: in_a_loop_beside_a_dropped_branch
    inputs: {x: {dtype: i32, data: [1, 0]}, longer: {dtype: i32, data: [1, 2, 3]}}
    constants: {c: {dtype: bool, data: true}, trips: {dtype: i64, data: 2}, zero: {dtype: i32, data: [0]}}
    graph:
      - op: Loop
        in: [trips, c, zero]
        out: y
        attrs:
          body:
            params: [i, cond, carried]
            graph:
              - {op: Identity, in: cond, out: again}
              - {op: Div, in: [x, x], out: q}
              - op: If
                in: c
                out: chosen
                attrs:
                  then_branch: {graph: [{op: Neg, in: longer, out: a}], outputs: [a]}
                  else_branch: {graph: [{op: Neg, in: q, out: b}], outputs: [b]}
              - {op: ReduceSum, in: chosen, out: next}
            outputs: [again, next]
    control: {inputs: {x: {dtype: i32, data: [1, 2]}}}
    expect: *fault

  - name: folding_keeps_the_node_and_drops_the_if
    tags: [program-rule]
    inputs: {x: {dtype: i32, data: [1, 2]}}
    constants: {c: {dtype: bool, data: true}}
    graph:
      - {op: Div, in: [x, x], out: q}
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Neg, in: x, out: a}], outputs: [a]}
          else_branch: {graph: [{op: Abs, in: q, out: b}], outputs: [b]}
    compile: {passes: [fold, dce]}
    expect: {outputs: {y: {dtype: i32, data: [-1, -2]}}, ops: {If: 0, Abs: 0, Div: 1}}

  - name: read_only_for_a_shape_that_is_fed
    doc: As written, the shape of q is not known without making q.
    inputs: {x: {dtype: i32, data: [1, 0]}, to: {dtype: i64, data: [2, 1]}}
    graph:
      - {op: Reshape, in: [x, to], out: r}
      - {op: Div, in: [r, r], out: q}
      - {op: Shape, in: q, out: y}
    control: {inputs: {x: {dtype: i32, data: [1, 2]}}}
    expect: *fault

  - name: read_by_a_cast_that_does_nothing
    inputs: {x: {dtype: i32, data: [1, 0]}}
    graph:
      - {op: Div, in: [x, x], out: q}
      - {op: CastLike, in: [x, q], out: same}
      - {op: Neg, in: same, out: y}
    control: {inputs: {x: {dtype: i32, data: [1, 2]}}}
    expect: *fault

  - name: merging_wakes_no_dead_node
    doc: The outer Div feeds nothing, and its twin is in the branch that is not taken.
    inputs: {x: {dtype: i32, data: [1, 0]}, c: {dtype: bool, data: true}}
    graph:
      - {op: Div, in: [x, x], out: unused}
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Neg, in: x, out: a}], outputs: [a]}
          else_branch: {graph: [{op: Div, in: [x, x], out: b}], outputs: [b]}
    outputs: [y]
    expect: {outputs: {y: {dtype: i32, data: [-1, 0]}}}

  - name: read_only_for_a_fixed_shape_in_a_later_stage
    doc: The branch waits for the result of NonZero, and asks q for nothing but its shape.
    inputs: {zero: {dtype: i32, data: 0}, f: {dtype: f32, data: [-1, 0]}, g: {dtype: f32, data: 1}}
    graph:
      # The shape of q is fixed even in the forms that feed constants or make extents symbolic.
      - {op: Constant, out: x, attrs: {value: {dtype: i32, data: [1, 2]}}}
      - {op: Div, in: [x, zero], out: q}
      - {op: Cast, in: g, out: c, attrs: {to: bool}}
      - {op: Abs, in: f, out: computed}
      - {op: NonZero, in: computed, out: places}
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Shape, in: q, out: s}, {op: Add, in: [places, s], out: a}], outputs: [a]}
          else_branch: {graph: [{op: Neg, in: places, out: b}], outputs: [b]}
    expect: {outputs: {y: {dtype: i64, data: [[2]]}}}
