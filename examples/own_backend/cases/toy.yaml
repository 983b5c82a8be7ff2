cases:
  - name: scales_each_column
    inputs:
      a: {dtype: f32, data: [[1, 2], [3, 4]]}
    constants:
      scale: {dtype: f32, data: [10, 100]}
    graph:
      - {op: Mul, in: [a, scale], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[10, 200], [30, 400]]}

  - name: refuses_misaligned_shapes
    broadcast: {shapes: [[3], [4]]}
    expect: {error: {stage: compile}}

  - name: square_root
    doc: The toy has no Sqrt, so this shows as ignored.
    inputs:
      a: {dtype: f32, data: [4, 9]}
    graph:
      - {op: Sqrt, in: a, out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [2, 3]}
