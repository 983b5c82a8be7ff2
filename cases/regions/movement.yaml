defaults:
  tags: [house-rule, program-rule]
  compile: {passes: []}
cases:
  - name: slice
    doc: Regions move by the start of the window and are clipped to it.
    inputs:
      x: {dtype: f32, shape: [10]}
    constants:
      start: {dtype: i64, data: [3]}
      end: {dtype: i64, data: [7]}
    graph:
      - {op: Slice, in: [x, start, end], out: y}
    expect:
      regions:
        - {from: x, to: y, region: {lower: [5], upper: [9]}, gives: [{lower: [2], upper: [4]}]}
        - {from: x, to: y, region: {lower: [0], upper: [3]}, gives: []}
        - {from: y, to: x, region: {lower: [1], upper: [3]}, gives: [{lower: [4], upper: [6]}]}

  - name: slice_with_step
    doc: 'y is x[7], x[5], x[3].'
    inputs:
      x: {dtype: f32, shape: [10]}
    constants:
      start: {dtype: i64, data: [7]}
      end: {dtype: i64, data: [2]}
      axis: {dtype: i64, data: [0]}
      step: {dtype: i64, data: [-2]}
    graph:
      - {op: Slice, in: [x, start, end, axis, step], out: y}
    expect:
      regions:
        - {from: x, to: y, region: {lower: [0], upper: [6]}, gives: [{lower: [1], upper: [3]}]}
        - {from: y, to: x, region: {lower: [0], upper: [2]}, gives: [{lower: [5], upper: [6]}, {lower: [7], upper: [8]}]}

  - name: concat
    doc: The second input sits after the first.
    inputs:
      a: {dtype: f32, shape: [2, 3]}
      b: {dtype: f32, shape: [2, 4]}
    graph:
      - {op: Concat, in: [a, b], out: y, attrs: {axis: 1}}
    expect:
      regions:
        - {from: b, to: y, region: {lower: [0, 1], upper: [1, 3]}, gives: [{lower: [0, 4], upper: [1, 6]}]}
        - {from: y, to: a, region: {lower: [0, 2], upper: [2, 5]}, gives: [{lower: [0, 2], upper: [2, 3]}]}

  - name: transpose
    doc: Bounds follow the permutation.
    inputs:
      x: {dtype: f32, shape: [2, 3, 4]}
    graph:
      - {op: Transpose, in: x, out: y, attrs: {perm: [2, 0, 1]}}
    expect:
      regions:
        - {from: x, to: y, region: {lower: [0, 1, 2], upper: [1, 3, 4]}, gives: [{lower: [2, 0, 1], upper: [4, 1, 3]}]}
        - {from: y, to: x, region: {lower: [2, 0, 1], upper: [4, 1, 3]}, gives: [{lower: [0, 1, 2], upper: [1, 3, 4]}]}

  - name: reshape
    doc: One row becomes a row and a half.
    inputs:
      x: {dtype: f32, shape: [2, 3]}
    constants:
      shape: {dtype: i64, data: [3, 2]}
    graph:
      - {op: Reshape, in: [x, shape], out: y}
    expect:
      regions:
        - {from: x, to: y, region: {lower: [0, 0], upper: [1, 3]}, gives: [{lower: [0, 0], upper: [1, 2]}, {lower: [1, 0], upper: [2, 1]}]}

  - name: expand
    doc: One element reaches a whole row of every copy.
    inputs:
      x: {dtype: f32, shape: [3, 1]}
    constants:
      shape: {dtype: i64, data: [2, 3, 4]}
    graph:
      - {op: Expand, in: [x, shape], out: y}
    expect:
      regions:
        - {from: x, to: y, region: {lower: [1, 0], upper: [2, 1]}, gives: [{lower: [0, 1, 0], upper: [2, 2, 4]}]}
        - {from: y, to: x, region: {lower: [1, 0, 2], upper: [2, 2, 3]}, gives: [{lower: [0, 0], upper: [2, 1]}]}

  - name: one_operand_in_two_places
    inputs:
      x: {dtype: f32, shape: [3]}
    graph:
      - {op: Concat, in: [x, x], out: y, attrs: {axis: 0}}
    expect:
      regions:
        - {from: x, to: y, region: {lower: [1], upper: [2]}, gives: [{lower: [1], upper: [2]}, {lower: [4], upper: [5]}]}
        - {from: y, to: x, region: {lower: [2], upper: [4]}, gives: [{lower: [0], upper: [1]}, {lower: [2], upper: [3]}]}

  - name: box_edges_between_steps
    doc: 'y is x[1], x[4], x[7], x[10], and no box starts or ends on one of them.'
    inputs: {x: {dtype: f32, shape: [12]}}
    constants:
      start: {dtype: i64, data: [1]}
      end: {dtype: i64, data: [12]}
      axis: {dtype: i64, data: [0]}
      step: {dtype: i64, data: [3]}
    graph: [{op: Slice, in: [x, start, end, axis, step], out: y}]
    expect:
      regions:
        - {from: x, to: y, region: {lower: [2], upper: [9]}, gives: [{lower: [1], upper: [3]}]}
        - {from: x, to: y, region: {lower: [5], upper: [6]}, gives: []}
