defaults:
  tags: [house-rule, program-rule]
  graph:
    - {op: Pow, in: [a, b], out: y}
cases:
  - name: forward_region
    inputs:
      a: {dtype: f32, shape: [4, 2, 4]}
      b: {dtype: f32, shape: [1, 4]}
    compile: {passes: []}
    expect:
      regions:
        - from: b
          to: y
          region: {lower: [0, 0], upper: [1, 2]}
          gives: [{lower: [0, 0, 0], upper: [4, 2, 2]}]

  - name: backward_region
    inputs:
      a: {dtype: f32, shape: [5, 7]}
      b: {dtype: f32, shape: [5, 1]}
    compile: {passes: []}
    expect:
      regions:
        - from: y
          to: b
          region: {lower: [1, 4], upper: [3, 6]}
          gives: [{lower: [1, 0], upper: [3, 1]}]

  - name: both_operands_stretch
    inputs:
      a: {dtype: f32, shape: [3, 1]}
      b: {dtype: f32, shape: [4]}
    compile: {passes: []}
    expect:
      regions:
        - {from: a, to: y, region: {lower: [1, 0], upper: [2, 1]}, gives: [{lower: [1, 0], upper: [2, 4]}]}
        - {from: y, to: b, region: {lower: [1, 2], upper: [3, 4]}, gives: [{lower: [2], upper: [4]}]}
