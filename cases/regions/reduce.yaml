defaults:
  tags: [house-rule, program-rule]
  compile: {passes: []}
cases:
  - name: reduce
    doc: Each result element depends on a whole row.
    inputs:
      x: {dtype: f32, shape: [4, 5]}
    constants:
      axes: {dtype: i64, data: [1]}
    graph:
      - {op: ReduceSum, in: [x, axes], out: y, attrs: {keepdims: 0}}
    expect:
      regions:
        - {from: x, to: y, region: {lower: [1, 2], upper: [3, 3]}, gives: [{lower: [1], upper: [3]}]}
        - {from: y, to: x, region: {lower: [1], upper: [3]}, gives: [{lower: [1, 0], upper: [3, 5]}]}

  - name: sum_to
    doc: The leading axis is dropped, and the last is kept with extent 1.
    inputs:
      x: {dtype: f32, shape: [2, 4, 5]}
    graph:
      - {op: SumTo, in: x, out: y, attrs: {shape: [4, 1]}}
    expect:
      regions:
        - {from: x, to: y, region: {lower: [1, 1, 2], upper: [2, 3, 3]}, gives: [{lower: [1, 0], upper: [3, 1]}]}
        - {from: y, to: x, region: {lower: [1, 0], upper: [3, 1]}, gives: [{lower: [0, 1, 0], upper: [2, 3, 5]}]}
