defaults:
  tolerance: exact
  compile: {passes: [inplace]}
cases:
  - name: loop_capture
    doc: 'Every trip reads x afresh, so the body may not write over it.'
    inputs:
      x: {dtype: f32, data: [1, -2, 3]}
      start: {dtype: f32, data: [10, -11, 12]}
    constants:
      trips: {dtype: i64, data: 3}
      go: {dtype: bool, data: true}
      two: {dtype: f32, data: 2}
    graph:
      - {op: Loop, in: [trips, go, start], out: y, attrs: {body: {params: [i, cond, acc], graph: [{op: Mul, in: [x, two], out: d}, {op: Add, in: [acc, d], out: next}, {op: Identity, in: cond, out: again}], outputs: [again, next]}}}
    expect:
      outputs:
        y: {dtype: f32, data: [16, -23, 30]}

  - name: branch_capture
    doc: x is read again after the branch.
    inputs:
      c: {dtype: bool, data: true}
      x: {dtype: f32, data: [1, -2, 3]}
    graph:
      - {op: If, in: c, out: y, attrs: {then_branch: {graph: [{op: Relu, in: x, out: a}], outputs: [a]}, else_branch: {graph: [{op: Neg, in: x, out: b}], outputs: [b]}}}
      - {op: Add, in: [y, x], out: z}
    expect:
      outputs:
        z: {dtype: f32, data: [2, -2, 6]}

  - name: branch_returns_its_capture
    doc: 'y may be x itself, which must survive the write to y.'
    inputs:
      c: {dtype: bool, data: true}
      x: {dtype: f32, data: [1, -2, 3]}
    constants:
      two: {dtype: f32, data: 2}
    graph:
      - {op: If, in: c, out: y, attrs: {then_branch: {graph: [{op: Identity, in: x, out: a}], outputs: [a]}, else_branch: {graph: [{op: Neg, in: x, out: b}], outputs: [b]}}}
      - {op: Mul, in: [y, two], out: d}
      - {op: Sub, in: [d, x], out: z}
    expect:
      outputs:
        z: {dtype: f32, data: [1, -2, 3]}

  - name: branch_writes_its_own_values
    doc: x is read after the branch, but what the branch makes from it is the branch's to write over.
    tags: [house-rule, program-rule]
    inputs:
      c: {dtype: bool, data: true}
      x: {dtype: f32, data: [1, -2, 3]}
    graph:
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Neg, in: x, out: p}, {op: Relu, in: p, out: q}], outputs: [q]}
          else_branch: {graph: [{op: Abs, in: x, out: b}], outputs: [b]}
      - {op: Add, in: [y, x], out: z}
    expect:
      outputs: {z: {dtype: f32, data: [1, 0, 3]}}
      inplace: {p: false, q: true, b: false}

  - name: branch_takes_a_dead_capture
    doc: Nothing reads x after the branch, and only one branch runs, so each may write over it.
    tags: [house-rule, program-rule]
    each:
      then: {c: true,  want: [1, 0, 3]}
      else: {c: false, want: [-1, 2, -3]}
    inputs:
      c: {dtype: bool, data: $c}
      x: {dtype: f32, data: [1, -2, 3]}
    graph:
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Relu, in: x, out: a}], outputs: [a]}
          else_branch: {graph: [{op: Neg, in: x, out: b}], outputs: [b]}
    expect:
      outputs: {y: {dtype: f32, data: $want}}
      inplace: {a: true, b: true}

  - name: capture_is_read_later_through_a_view
    inputs:
      c: {dtype: bool, data: true}
      x: {dtype: f32, data: [[1, -2], [3, 4]]}
    graph:
      - {op: Transpose, in: x, out: t}
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Neg, in: x, out: a}], outputs: [a]}
          else_branch: {graph: [{op: Abs, in: x, out: b}], outputs: [b]}
      - {op: Add, in: [y, t], out: z}
    expect:
      outputs: {z: {dtype: f32, data: [[0, 5], [-5, 0]]}}

  - name: writer_waits_for_a_branch
    doc: The If reads x although x is not among its inputs.
    inputs:
      c: {dtype: bool, data: false}
      x: {dtype: f32, data: [1, -2, 3]}
    graph:
      - {op: Relu, in: x, out: r}
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: ReduceMax, in: x, out: a}], outputs: [a]}
          else_branch: {graph: [{op: ReduceMin, in: x, out: b}], outputs: [b]}
    expect:
      outputs: {r: {dtype: f32, data: [1, 0, 3]}, y: {dtype: f32, data: [-2]}}

  - name: branch_returns_a_constant
    doc: Writing over y must not reach the constant, or the second run would differ.
    inputs: {c: {dtype: bool, data: true}}
    constants: {k: {dtype: f32, data: [1, -2, 3]}}
    graph:
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Identity, in: k, out: a}], outputs: [a]}
          else_branch: {graph: [{op: Abs, in: k, out: b}], outputs: [b]}
      - {op: Neg, in: y, out: z}
    expect:
      outputs: {z: {dtype: f32, data: [-1, 2, -3]}}

  - name: loop_writes_its_carried_value
    doc: The body writes over acc, while the constant that acc started from stays as it was.
    tags: [house-rule, program-rule]
    inputs: {x: {dtype: f32, data: [1, -2, 3]}}
    constants:
      trips: {dtype: i64, data: 3}
      go: {dtype: bool, data: true}
      start: {dtype: f32, data: [10, 20, 30]}
    graph:
      - op: Loop
        in: [trips, go, start]
        out: y
        attrs:
          body:
            params: [i, cond, acc]
            graph: [{op: Identity, in: cond, out: again}, {op: Add, in: [x, acc], out: next}]
            outputs: [again, next]
    expect:
      outputs: {y: {dtype: f32, data: [13, 14, 39]}}
      inplace: {next: rhs}

  - name: loop_starts_from_its_capture
    doc: acc and x are one value on the first trip only.
    inputs: {x: {dtype: f32, data: [1, -2, 3]}}
    constants: {trips: {dtype: i64, data: 3}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: y
        attrs:
          body:
            params: [i, cond, acc]
            graph: [{op: Identity, in: cond, out: again}, {op: Add, in: [acc, x], out: next}]
            outputs: [again, next]
    expect:
      outputs: {y: {dtype: f32, data: [4, -8, 12]}}

  - name: loop_swaps_its_carried_values
    doc: Handing the values on one after the other would lose one of them.
    inputs: {a: {dtype: f32, data: [1, 2]}, b: {dtype: f32, data: [3, 4]}}
    constants: {trips: {dtype: i64, data: 3}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, a, b]
        out: [y, z]
        attrs:
          body:
            params: [i, cond, p, q]
            graph:
              - {op: Identity, in: cond, out: again}
              - {op: Identity, in: q, out: next_p}
              - {op: Identity, in: p, out: next_q}
            outputs: [again, next_p, next_q]
    expect:
      outputs: {y: {dtype: f32, data: [3, 4]}, z: {dtype: f32, data: [1, 2]}}

  - name: loop_carries_a_view_of_itself
    doc: The next value is the current one's storage in another order.
    inputs: {x: {dtype: f32, data: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}}
    constants: {trips: {dtype: i64, data: 3}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: y
        attrs:
          body:
            params: [i, cond, acc]
            graph: [{op: Identity, in: cond, out: again}, {op: Transpose, in: acc, out: next}]
            outputs: [again, next]
    expect:
      outputs: {y: {dtype: f32, data: [[1, 4, 7], [2, 5, 8], [3, 6, 9]]}}

  - name: scan_output_is_the_old_value
    inputs: {x: {dtype: f32, data: [1, -2]}}
    constants: {trips: {dtype: i64, data: 3}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: [y, rows]
        attrs:
          body:
            params: [i, cond, acc]
            graph:
              - {op: Identity, in: cond, out: again}
              - {op: Identity, in: acc, out: row}
              - {op: Neg, in: acc, out: next}
            outputs: [again, next, row]
    expect:
      outputs: {y: {dtype: f32, data: [-1, 2]}, rows: {dtype: f32, data: [[1, -2], [-1, 2], [1, -2]]}}

  - name: branch_inside_a_loop
    doc: x is dead after the branch within one trip, but the next trip reads it again.
    inputs: {x: {dtype: f32, data: [1, -2]}, start: {dtype: f32, data: [0, 0]}}
    constants: {trips: {dtype: i64, data: 2}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, start]
        out: y
        attrs:
          body:
            params: [i, cond, acc]
            graph:
              - {op: Identity, in: cond, out: again}
              - op: If
                in: cond
                out: term
                attrs:
                  then_branch: {graph: [{op: Neg, in: x, out: a}], outputs: [a]}
                  else_branch: {graph: [{op: Abs, in: x, out: b}], outputs: [b]}
              - {op: Add, in: [acc, term], out: next}
            outputs: [again, next]
    expect:
      outputs: {y: {dtype: f32, data: [-2, 4]}}
