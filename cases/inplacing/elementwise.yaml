defaults:
  tolerance: exact
  compile: {passes: [inplace]}
cases:
  - name: chain
    doc: 'Each op writes over the last, starting with the host input.'
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4]}
    graph:
      - {op: Neg, in: x, out: p}
      - {op: Relu, in: p, out: q}
      - {op: Neg, in: q, out: r}
    expect:
      outputs:
        r: {dtype: f32, data: [0, -2, 0, 0]}
      inplace: {p: true, q: true, r: true}

  - name: output_survives
    doc: 'p goes back to the host, so q may not write over it.'
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4]}
    graph:
      - {op: Neg, in: x, out: p}
      - {op: Abs, in: p, out: q}
      - {op: Neg, in: q, out: r}
    expect:
      outputs:
        p: {dtype: f32, data: [-1, 2, -3, -4]}
        r: {dtype: f32, data: [-1, -2, -3, -4]}
      inplace: {p: true, q: false, r: true}

  - name: input_is_also_an_output
    doc: An input that is returned unchanged is protected like any output.
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4]}
    graph:
      - {op: Neg, in: x, out: y}
    expect:
      outputs:
        x: {dtype: f32, data: [1, -2, 3, 4]}
        y: {dtype: f32, data: [-1, 2, -3, -4]}
      inplace: {y: false}

  - name: readers_run_first
    doc: Other readers do not block a writer; they are scheduled before it.
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4]}
    graph:
      - {op: Relu, in: x, out: r}
      - {op: ReduceSum, in: x, out: s}
      - {op: ReduceMin, in: x, out: m}
    expect:
      outputs:
        r: {dtype: f32, data: [1, 0, 3, 4]}
        s: {dtype: f32, data: [6]}
        m: {dtype: f32, data: [-2]}
      inplace: {r: true}

  - name: two_writers
    doc: Only one of two readers can take the storage.
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4]}
    graph:
      - {op: Neg, in: x, out: a}
      - {op: Neg, in: x, out: b}
    expect:
      outputs:
        a: {dtype: f32, data: [-1, 2, -3, -4]}
        b: {dtype: f32, data: [-1, 2, -3, -4]}
      ops: {Neg: 1, NegInplace: 1}

  - name: later_reader_needs_both
    doc: 'y needs r and the old x, so no order lets r be in place.'
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4]}
    graph:
      - {op: Relu, in: x, out: r}
      - {op: Add, in: [r, x], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [2, -2, 6, 8]}
      inplace: {r: false, y: true}

  - name: schedule_changes
    doc: d may take b only once e has read it.
    tolerance: {ulp: 4} # Pow need not be exact.
    tags: [house-rule, program-rule]
    inputs:
      a: {dtype: f32, data: [1]}
      b: {dtype: f32, data: [1, 2, 3]}
      c: {dtype: f32, data: [1, -2, 3]}
    graph:
      - {op: Add, in: [a, b], out: d}
      - {op: Pow, in: [c, b], out: e}
    expect:
      outputs:
        d: {dtype: f32, data: [2, 3, 4]}
        e: {dtype: f32, data: [1, 4, 27]}
      inplace: {d: rhs, e: lhs}

  - name: lhs_is_preferred
    doc: Either operand would do.
    tags: [house-rule, program-rule]
    inputs:
      a: {dtype: f32, data: [[1, -2], [3, 4]]}
      b: {dtype: f32, data: [[5, -6], [7, 8]]}
    graph:
      - {op: Mul, in: [a, b], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[5, 12], [21, 32]]}
      inplace: {y: lhs}
      ops: {Mul: 0, MulLhsInplace: 1, MulRhsInplace: 0}

  - name: rhs_keeps_operand_order
    doc: Writing over the rhs must not swap the operands.
    tags: [house-rule, program-rule]
    inputs:
      a: {dtype: f32, data: [[1, -2]]}
      b: {dtype: f32, data: [[5, -6], [7, 8]]}
    graph:
      - {op: Sub, in: [a, b], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[-4, 4], [-6, -10]]}
      inplace: {y: rhs}

  - name: both_operands_stretch
    doc: Neither operand is as large as the result.
    tags: [house-rule, program-rule]
    inputs:
      a: {dtype: f32, data: [[1], [-2], [3]]}
      b: {dtype: f32, data: [[1, -2, 3]]}
    graph:
      - {op: Add, in: [a, b], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[2, -1, 4], [-1, -4, 1], [4, 1, 6]]}
      inplace: {y: false}

  - name: dtype_changes
    doc: The result has another dtype than either operand.
    tags: [house-rule, program-rule]
    inputs:
      a: {dtype: f32, data: [1, -2, 3, 4]}
      b: {dtype: f32, data: [-1, 0, 1, 2]}
    graph:
      - {op: Greater, in: [a, b], out: y}
    expect:
      outputs:
        y: {dtype: bool, data: [true, false, true, true]}
      inplace: {y: false}

  - name: matmul
    doc: Each result element reads a whole row and column.
    tags: [house-rule, program-rule]
    inputs:
      a: {dtype: f32, data: [[1, -2], [3, 4]]}
      b: {dtype: f32, data: [[5, -6], [7, 8]]}
    graph:
      - {op: MatMul, in: [a, b], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[-9, -22], [43, 14]]}
      inplace: {y: false}

  - name: constants_are_never_written
    doc: A written constant would drift from run to run.
    tolerance: {ulp: 4} # Pow need not be exact.
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [1, -2, 3]}
      e: {dtype: f32, data: [1, 2, 3]}
    constants:
      k: {dtype: f32, data: [2, -3, 4]}
    graph:
      - {op: Add, in: [k, x], out: y}
      - {op: Pow, in: [k, e], out: z}
    expect:
      outputs:
        y: {dtype: f32, data: [3, -5, 7]}
        z: {dtype: f32, data: [2, 9, 64]}
      inplace: {y: rhs, z: false}

  - name: square
    doc: Both operands are the same elements in the same order.
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4]}
    graph:
      - {op: Mul, in: [x, x], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [1, 4, 9, 16]}

  - name: cast_keeps_its_dtype_or_its_own_storage
    doc: An i32 is as wide as an f32, but only the same dtype may be written over.
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4]}
    graph:
      - {op: Cast, in: x, out: same, attrs: {to: f32}}
      - {op: Cast, in: same, out: y, attrs: {to: i32}}
    expect:
      outputs:
        y: {dtype: i32, data: [1, -2, 3, 4]}
      inplace: {same: true, y: false}

  - name: same_count_lower_rank
    doc: The element count decides, not the shape.
    tags: [house-rule, program-rule]
    inputs:
      a: {dtype: f32, data: [1, -2, 3]}
      b: {dtype: f32, data: [[[10]]]}
    graph:
      - {op: Add, in: [a, b], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[[11, 8, 13]]]}
      inplace: {y: lhs}

  - name: third_operand_is_the_first
    doc: Joining two operands at a time in the first one's storage must still see the old third.
    inputs:
      a: {dtype: f32, data: [[1, 9], [2, 4]]}
      b: {dtype: f32, data: [[0, 0], [7, 0]]}
    graph:
      - {op: Transpose, in: a, out: t}
      - {op: Min, in: [a, b, t], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[0, 0], [2, 0]]}

  - name: many_readers_in_a_chain
    doc: Each Add needs the one before it, so only the last may write over x.
    tags: [house-rule, program-rule]
    inputs: {x: {dtype: i32, data: [1, -2]}, v0: {dtype: i32, data: [100, 100]}}
    graph:
      - {op: Add, in: [x, v0], out: v1}
      - {op: Add, in: [x, v1], out: v2}
      - {op: Add, in: [x, v2], out: v3}
      - {op: Add, in: [x, v3], out: v4}
      - {op: Add, in: [x, v4], out: v5}
      - {op: Add, in: [x, v5], out: v6}
      - {op: Add, in: [x, v6], out: v7}
      - {op: Add, in: [x, v7], out: v8}
      - {op: Add, in: [x, v8], out: v9}
      - {op: Add, in: [x, v9], out: v10}
      - {op: Add, in: [x, v10], out: v11}
      - {op: Add, in: [x, v11], out: v12}
      - {op: Add, in: [x, v12], out: v13}
      - {op: Add, in: [x, v13], out: v14}
      - {op: Add, in: [x, v14], out: v15}
      - {op: Add, in: [x, v15], out: v16}
      - {op: Add, in: [x, v16], out: v17}
      - {op: Add, in: [x, v17], out: v18}
    expect:
      outputs: {v18: {dtype: i32, data: [118, 64]}}
      inplace: {v1: rhs, v9: rhs, v17: rhs, v18: lhs}

  - name: many_readers_side_by_side
    doc: The first candidate is taken, and all the other readers run before it.
    tags: [house-rule, program-rule]
    inputs: {x: {dtype: f32, data: [1, -2]}}
    graph:
      - {op: Neg, in: x, out: n0}
      - {op: Neg, in: x, out: n1}
      - {op: Neg, in: x, out: n2}
      - {op: Neg, in: x, out: n3}
      - {op: Neg, in: x, out: n4}
      - {op: Neg, in: x, out: n5}
      - {op: Neg, in: x, out: n6}
      - {op: Neg, in: x, out: n7}
      - {op: Neg, in: x, out: n8}
      - {op: Neg, in: x, out: n9}
      - {op: Neg, in: x, out: n10}
      - {op: Neg, in: x, out: n11}
      - {op: Neg, in: x, out: n12}
      - {op: Neg, in: x, out: n13}
      - {op: Neg, in: x, out: n14}
      - {op: Neg, in: x, out: n15}
      - {op: Neg, in: x, out: n16}
      - {op: Neg, in: x, out: n17}
      - {op: Sum, in: [n0, n1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11, n12, n13, n14, n15, n16, n17], out: y}
    expect:
      outputs: {y: {dtype: f32, data: [-18, 36]}}
      inplace: {n0: true, n1: false, n17: false}
