# A case's id is its file's path under cases/, then its name: starter::add_a_row.
format: 1

cases:
  # Feed inputs to a graph of ONNX ops, and say what must come out.
  - name: add_a_row
    doc: The [3] operand is added to each row.
    inputs:
      a: {dtype: f32, data: [[1, 2, 3], [4, 5, 6]]}
      b: {dtype: f32, data: [10, 20, 30]}
    graph:
      - {op: Add, in: [a, b], out: y}
    expect:
      outputs:
        y: {dtype: f32, data: [[11, 22, 33], [14, 25, 36]]}

  # A tensor may be a NumPy file under fixtures/. `tensorcase show` prints one, and
  # `tensorcase record` writes one that is missing.
  - name: relu_against_a_fixture
    inputs:
      x: {dtype: f32, data: [[-1.5, 0.5], [2, -3]]}
    graph:
      - {op: Relu, in: x, out: y}
    expect:
      outputs:
        y: {npy: starter/relu.npy}

  # A matrix makes a case for each value: starter::square::f16, and so on.
  - name: square
    matrix: {t: [f16, f32, i32]}
    inputs:
      x: {dtype: $t, data: [-3, 0, 7]}
    graph:
      - {op: Mul, in: [x, x], out: y}
    expect:
      outputs:
        y: {dtype: $t, data: [9, 0, 49]}

  # A wrong graph must be refused. The control mends it: another backend may word its error as it
  # likes, but must run the mended graph.
  - name: shapes_that_do_not_broadcast
    inputs:
      a: {dtype: f32, shape: [3], fill: 1}
      b: {dtype: f32, shape: [4], fill: 1}
    graph:
      - {op: Add, in: [a, b], out: y}
    control:
      inputs:
        b: {dtype: f32, shape: [3], fill: 1}
    expect:
      error: {contains: not aligned}
