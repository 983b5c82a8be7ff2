defaults:
  tolerance: exact
  compile: {passes: [inplace]}
cases:
  - name: output_survives_behind_a_view
    doc: At most one of the view and the writer can be in place.
    inputs:
      x: {dtype: f32, data: [[1, -2, 3], [4, -5, 6]]}
    graph:
      - {op: Neg, in: x, out: p}
      - {op: Transpose, in: p, out: t}
      - {op: Abs, in: t, out: s}
    expect:
      outputs:
        p: {dtype: f32, data: [[-1, 2, -3], [-4, 5, -6]]}
        s: {dtype: f32, data: [[1, 4], [2, 5], [3, 6]]}

  - name: constant_behind_a_view
    doc: The writer reaches the constant through a reshape.
    inputs:
      x: {dtype: f32, data: [1]}
    constants:
      k: {dtype: f32, data: [1, -2, 3, 4]}
      shape: {dtype: i64, data: [2, 2]}
    graph:
      - {op: Reshape, in: [k, shape], out: v}
      - {op: Add, in: [v, x], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[2, -1], [4, 5]]}

  - name: own_reverse
    doc: The other operand reads the written storage backwards.
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4, -5, 6, 7, -8, 9, 10, -11, 12, 13, -14, 15, 16, -17, 18, 19, -20, 21, 22, -23, 24]}
    constants:
      last: {dtype: i64, data: [-1]}
      before: {dtype: i64, data: [-25]}
      axis: {dtype: i64, data: [0]}
      back: {dtype: i64, data: [-1]}
    graph:
      - {op: Slice, in: [x, last, before, axis, back], out: v}
      - {op: Sub, in: [x, v], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [-23, 21, -19, -17, 15, -13, -11, 9, -7, -5, 3, -1, 1, -3, 5, 7, -9, 11, 13, -15, 17, 19, -21, 23]}

  - name: own_transpose
    doc: The other operand reads the written storage column by column.
    inputs:
      x: {dtype: f32, data: [[1, -2, 3, 4, -5], [6, 7, -8, 9, 10], [-11, 12, 13, -14, 15], [16, -17, 18, 19, -20], [21, 22, -23, 24, 25]]}
    graph:
      - {op: Transpose, in: x, out: t}
      - {op: Sub, in: [x, t], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[0, -8, 14, -12, -26], [8, 0, -20, 26, -12], [-14, 20, 0, -32, 38], [12, -26, 32, 0, -44], [26, 12, -38, 44, 0]]}

  - name: own_first_row
    doc: 'The other operand is one row of the written storage, repeated.'
    inputs:
      x: {dtype: f32, data: [[1, -2, 3], [4, -5, 6], [7, -8, 9], [10, -11, 12]]}
    constants:
      zero: {dtype: i64, data: [0]}
      one: {dtype: i64, data: [1]}
    graph:
      - {op: Slice, in: [x, zero, one], out: row}
      - {op: Add, in: [x, row], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[2, -4, 6], [5, -7, 9], [8, -10, 12], [11, -13, 15]]}

  - name: shifted_windows
    doc: 'Two windows of one tensor overlap, one element apart.'
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4, -5, 6, 7, -8, 9, 10, -11, 12, 13, -14, 15, 16, -17, 18, 19, -20, 21]}
    constants:
      zero: {dtype: i64, data: [0]}
      one: {dtype: i64, data: [1]}
      last: {dtype: i64, data: [20]}
      end: {dtype: i64, data: [21]}
    graph:
      - {op: Slice, in: [x, one, end], out: late}
      - {op: Slice, in: [x, zero, last], out: early}
      - {op: Sub, in: [late, early], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [-3, 5, 1, -9, 11, 1, -15, 17, 1, -21, 23, 1, -27, 29, 1, -33, 35, 1, -39, 41]}

  - name: repeated_elements
    doc: Both rows of the expanded view are the same storage.
    inputs:
      x: {dtype: f32, data: [[1, -2, 3]]}
    constants:
      shape: {dtype: i64, data: [2, 3]}
      two: {dtype: f32, data: 2}
    graph:
      - {op: Expand, in: [x, shape], out: e}
      - {op: Mul, in: [e, two], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[2, -4, 6], [2, -4, 6]]}

  - name: disjoint_slices
    doc: Writers to separate parts of one tensor do not conflict.
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [[1, -2], [3, 4], [-5, 6], [7, -8]]}
    constants:
      zero: {dtype: i64, data: [0]}
      half: {dtype: i64, data: [2]}
      end: {dtype: i64, data: [4]}
    graph:
      - {op: Slice, in: [x, zero, half], out: top}
      - {op: Slice, in: [x, half, end], out: bottom}
      - {op: Neg, in: top, out: a}
      - {op: Abs, in: bottom, out: b}
    expect:
      outputs:
        a: {dtype: f32, data: [[-1, 2], [-3, -4]]}
        b: {dtype: f32, data: [[5, 6], [7, 8]]}
      inplace: {top: true, bottom: true, a: true, b: true}

  - name: interleaved_slices
    doc: Even and odd elements are disjoint although their ranges overlap.
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4, -5, 6, 7, -8]}
    constants:
      zero: {dtype: i64, data: [0]}
      one: {dtype: i64, data: [1]}
      end: {dtype: i64, data: [8]}
      step: {dtype: i64, data: [2]}
    graph:
      - {op: Slice, in: [x, zero, end, zero, step], out: even}
      - {op: Slice, in: [x, one, end, zero, step], out: odd}
      - {op: Neg, in: even, out: a}
      - {op: Abs, in: odd, out: b}
    expect:
      outputs:
        a: {dtype: f32, data: [-1, -3, 5, -7]}
        b: {dtype: f32, data: [2, 4, 6, 8]}
      inplace: {even: true, odd: true, a: true, b: true}

  - name: overlapping_slices
    doc: The two windows share their middle elements.
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4, -5, 6]}
    constants:
      zero: {dtype: i64, data: [0]}
      mid: {dtype: i64, data: [2]}
      four: {dtype: i64, data: [4]}
      end: {dtype: i64, data: [6]}
      two: {dtype: f32, data: 2}
    graph:
      - {op: Slice, in: [x, zero, four], out: left}
      - {op: Slice, in: [x, mid, end], out: right}
      - {op: Neg, in: left, out: a}
      - {op: Mul, in: [right, two], out: b}
    expect:
      outputs:
        a: {dtype: f32, data: [-1, 2, -3, -4]}
        b: {dtype: f32, data: [6, 8, -10, 12]}

  - name: overlap_through_a_reshape
    doc: A column of x and a column of its reshape share one element.
    inputs:
      x: {dtype: f32, data: [[1, -2, 3], [4, -5, 6], [7, -8, 9], [10, -11, 12]]}
    constants:
      shape: {dtype: i64, data: [3, 4]}
      zero: {dtype: i64, data: [0]}
      one: {dtype: i64, data: [1]}
      mid: {dtype: i64, data: [2]}
      two: {dtype: f32, data: 2}
    graph:
      - {op: Reshape, in: [x, shape], out: r}
      - {op: Slice, in: [x, one, mid, one], out: p}
      - {op: Slice, in: [r, zero, one, one], out: q}
      - {op: Neg, in: p, out: a}
      - {op: Mul, in: [q, two], out: b}
    expect:
      outputs:
        a: {dtype: f32, data: [[2], [5], [8], [11]]}
        b: {dtype: f32, data: [[2], [-10], [18]]}

  - name: empty_slice
    doc: An empty view overlaps nothing.
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [1, -2, 3, 4]}
    constants:
      one: {dtype: i64, data: [1]}
    graph:
      - {op: Slice, in: [x, one, one], out: none}
      - {op: Neg, in: none, out: a}
      - {op: Abs, in: x, out: b}
    expect:
      outputs:
        a: {dtype: f32, shape: [0], data: []}
        b: {dtype: f32, data: [1, 2, 3, 4]}
      inplace: {b: true}

  - name: chain_of_views
    doc: The writer at the end reaches the input's storage through every one of them.
    tags: [house-rule, program-rule]
    inputs:
      x: {dtype: f32, data: [[[1, -2, 3]], [[4, -5, 6]]]}
    constants:
      front: {dtype: i64, data: [0]}
    graph:
      - {op: Flatten, in: x, out: f}
      - {op: Unsqueeze, in: [f, front], out: u}
      - {op: Transpose, in: u, out: t}
      - {op: Squeeze, in: t, out: s}
      - {op: Neg, in: s, out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[-1, -4], [2, 5], [-3, -6]]}
      inplace: {f: true, u: true, t: true, s: true, y: true}

  - name: reshape_of_a_transpose
    doc: No strides describe this order.
    inputs:
      x: {dtype: f32, data: [[1, -2, 3], [4, -5, 6]]}
    constants:
      shape: {dtype: i64, data: [2, 3]}
    graph:
      - {op: Transpose, in: x, out: t}
      - {op: Reshape, in: [t, shape], out: r}
      - {op: Add, in: [r, x], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[2, 2, 1], [-1, -2, 12]]}
