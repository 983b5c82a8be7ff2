defaults:
  tags: [house-rule, program-rule]
  compile: {passes: []}
cases:
  - name: conv
    doc: A result reads a window in every channel, and an element reaches every filter.
    inputs:
      x: {dtype: f32, shape: [1, 2, 8]}
      w: {dtype: f32, shape: [4, 2, 3]}
    graph: [{op: Conv, in: [x, w], out: y, attrs: {pads: [1, 1]}}]
    expect:
      regions:
        - {from: y, to: x, region: {lower: [0, 1, 0], upper: [1, 2, 3]}, gives: [{lower: [0, 0, 0], upper: [1, 2, 4]}]}
        - {from: x, to: y, region: {lower: [0, 1, 4], upper: [1, 2, 5]}, gives: [{lower: [0, 0, 3], upper: [1, 4, 6]}]}
        - {from: y, to: w, region: {lower: [0, 1, 0], upper: [1, 2, 3]}, gives: [{lower: [1, 0, 0], upper: [2, 2, 3]}]}

  - name: pool_with_gaps
    doc: A stride longer than the window leaves elements that reach nothing.
    inputs: {x: {dtype: f32, shape: [1, 1, 8]}}
    graph: [{op: MaxPool, in: x, out: y, attrs: {kernel_shape: [2], strides: [3]}}]
    expect:
      regions:
        - from: y
          to: x
          region: {lower: [0, 0, 0], upper: [1, 1, 2]}
          gives: [{lower: [0, 0, 0], upper: [1, 1, 2]}, {lower: [0, 0, 3], upper: [1, 1, 5]}]
        - {from: x, to: y, region: {lower: [0, 0, 2], upper: [1, 1, 3]}, gives: []}

  - name: softmax
    inputs: {x: {dtype: f32, shape: [3, 4, 5]}}
    graph: [{op: Softmax, in: x, out: y, attrs: {axis: 1}}]
    expect:
      regions:
        - {from: x, to: y, region: {lower: [1, 2, 3], upper: [2, 3, 5]}, gives: [{lower: [1, 0, 3], upper: [2, 4, 5]}]}

  - name: gather
    doc: An index may name any row, so a result has a whole column of the table behind it.
    inputs:
      table: {dtype: f32, shape: [10, 4]}
      rows: {dtype: i64, shape: [3]}
    graph: [{op: Gather, in: [table, rows], out: y}]
    expect:
      regions:
        - {from: y, to: table, region: {lower: [1, 2], upper: [2, 3]}, gives: [{lower: [0, 2], upper: [10, 3]}]}
        - {from: rows, to: y, region: {lower: [1], upper: [2]}, gives: [{lower: [1, 0], upper: [2, 4]}]}
