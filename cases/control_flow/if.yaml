cases:
  - name: basic
    doc: The branches read an outer input, an outer constant and a constant of their own.
    each:
      then: {cond: true,  want: [5]}
      else: {cond: false, want: [6]}
    inputs:
      x: {dtype: f32, data: [4]}
    constants:
      cond: {dtype: bool, data: $cond}
      one: {dtype: f32, data: [1]}
    graph:
      - op: If
        in: cond
        out: y
        attrs:
          then_branch:
            graph: [{op: Add, in: [one, x], out: a}]
            outputs: [a]
          else_branch:
            constants: {two: {dtype: f32, data: [2]}}
            graph: [{op: Add, in: [x, two], out: b}]
            outputs: [b]
    expect:
      outputs: {y: {dtype: f32, data: $want}}

  - name: outer_constant_k
    doc: TopK's output shape depends on k, which only the enclosing graph defines.
    each:
      then: {cond: true,  want: [8]}
      else: {cond: false, want: [4]}
    inputs:
      x: {dtype: i32, data: [4]}
    constants:
      cond: {dtype: bool, data: $cond}
      k: {dtype: i64, data: [1]}
    graph:
      - op: If
        in: cond
        out: y
        attrs:
          then_branch:
            graph:
              - {op: TopK, in: [x, k], out: [top_a, index_a], attrs: {axis: 0}}
              - {op: Add, in: [top_a, x], out: a}
            outputs: [a]
          else_branch:
            graph:
              - {op: TopK, in: [x, k], out: [top_b, index_b], attrs: {axis: 0}}
            outputs: [top_b]
    expect:
      outputs: {y: {dtype: i32, data: $want}}

  - name: fed_condition
    doc: The condition arrives at run time, so the device itself must choose, and choose again.
    inputs:
      cond: {dtype: bool, shape: []}
      x: {dtype: f32, data: [4]}
    graph:
      - {op: Constant, out: one, attrs: {value: {dtype: f32, data: [1]}}}
      - op: If
        in: cond
        out: y
        attrs:
          then_branch:
            graph: [{op: Add, in: [one, x], out: a}]
            outputs: [a]
          else_branch:
            graph:
              - {op: Constant, out: two, attrs: {value: {dtype: f32, data: [2]}}}
              - {op: Add, in: [x, two], out: b}
            outputs: [b]
    runs:
      - {inputs: {cond: {dtype: bool, data: true}}, expect: {outputs: {y: {dtype: f32, data: [5]}}}}
      - {inputs: {cond: {dtype: bool, data: false}}, expect: {outputs: {y: {dtype: f32, data: [6]}}}}

  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {cond: {dtype: bool, data: [false]}, a: {dtype: $t, data: [1, 2]}, b: {dtype: $t, data: [3, 4]}}
    graph:
      - op: If
        in: cond
        out: [first, second]
        attrs:
          then_branch: {graph: [{op: Identity, in: a, out: p}, {op: Identity, in: b, out: q}], outputs: [p, q]}
          else_branch: {graph: [{op: Identity, in: b, out: r}, {op: Identity, in: a, out: s}], outputs: [r, s]}
    expect: {outputs: {first: {dtype: $t, data: [3, 4]}, second: {dtype: $t, data: [1, 2]}}}

  - name: nested
    each:
      both:       {outer: true,  inner: true,  want: [-2, 3]}
      outer_only: {outer: true,  inner: false, want: [2, 3]}
      neither:    {outer: false, inner: false, want: [4, 9]}
    inputs:
      outer: {dtype: bool, data: $outer}
      inner: {dtype: bool, data: $inner}
      x: {dtype: f32, data: [2, -3]}
    graph:
      - op: If
        in: outer
        out: y
        attrs:
          then_branch:
            graph:
              - op: If
                in: inner
                out: chosen
                attrs:
                  then_branch: {graph: [{op: Neg, in: x, out: a}], outputs: [a]}
                  else_branch: {graph: [{op: Abs, in: x, out: b}], outputs: [b]}
            outputs: [chosen]
          else_branch: {graph: [{op: Mul, in: [x, x], out: c}], outputs: [c]}
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: branches_differ_in_shape
    inputs: {cond: {dtype: bool, shape: []}, x: {dtype: f32, data: [1, 2]}}
    graph:
      - op: If
        in: cond
        out: z
        attrs:
          then_branch: {graph: [{op: Concat, in: [x, x], out: a, attrs: {axis: 0}}], outputs: [a]}
          else_branch: {graph: [{op: ReduceSum, in: x, out: b}], outputs: [b]}
      - {op: Neg, in: z, out: y}
    runs:
      - {inputs: {cond: {dtype: bool, data: true}}, expect: {outputs: {y: {dtype: f32, data: [-1, -2, -1, -2]}}}}
      - {inputs: {cond: {dtype: bool, data: false}}, expect: {outputs: {y: {dtype: f32, data: [-3]}}}}

  - name: only_the_taken_branch_runs
    tags: [house-rule]
    inputs: {cond: {dtype: bool, shape: []}, x: {dtype: i32, data: [0, 2]}}
    graph:
      - op: If
        in: cond
        out: y
        attrs:
          then_branch: {graph: [{op: Div, in: [x, x], out: a}], outputs: [a]}
          else_branch: {graph: [{op: Neg, in: x, out: b}], outputs: [b]}
    runs:
      - {inputs: {cond: {dtype: bool, data: true}}, expect: {error: {stage: run, contains: division by zero}}}
      - {inputs: {cond: {dtype: bool, data: false}}, expect: {outputs: {y: {dtype: i32, data: [0, -2]}}}}

  - name: refused
    each:
      dtypes_differ:  {cond: [], other: {graph: [{op: Cast, in: x, out: b, attrs: {to: i32}}], outputs: [b]}}
      counts_differ:  {cond: [], other: {graph: [{op: Abs, in: x, out: b}, {op: Relu, in: x, out: c}], outputs: [b, c]}}
      two_conditions: {cond: [2], other: {graph: [{op: Abs, in: x, out: b}], outputs: [b]}}
    inputs: {cond: {dtype: bool, shape: $cond}, x: {dtype: f32, shape: [2]}}
    graph:
      - op: If
        in: cond
        out: y
        attrs:
          then_branch: {graph: [{op: Neg, in: x, out: a}], outputs: [a]}
          else_branch: $other
    control:
      inputs: {cond: {dtype: bool, shape: []}}
      graph:
        - op: If
          in: cond
          out: y
          attrs:
            then_branch: {graph: [{op: Neg, in: x, out: a}], outputs: [a]}
            else_branch: {graph: [{op: Abs, in: x, out: b}], outputs: [b]}
    expect: {error: {stage: compile}}

  - name: mistake_in_the_branch_not_taken
    tags: [house-rule]
    inputs: {x: {dtype: f32, data: [1, 2]}, w: {dtype: f32, data: [1, 2, 3]}}
    constants: {cond: {dtype: bool, data: true}}
    graph:
      - op: If
        in: cond
        out: y
        attrs:
          then_branch: {graph: [{op: Neg, in: x, out: a}], outputs: [a]}
          else_branch: {graph: [{op: Add, in: [x, w], out: b}], outputs: [b]}
    control: {inputs: {w: {dtype: f32, data: [1, 2]}}}
    expect: {error: {stage: compile, contains: not aligned}}
