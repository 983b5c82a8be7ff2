# Graphs that ONNX cannot take as they stand. Each is also exported and run again, by the tests of
# the exporter.
defaults:
  tolerance: exact
cases:
  - name: outputs_that_no_node_makes
    inputs: {x: {dtype: f32, data: [1, 2]}}
    constants: {c: {dtype: f32, data: [3, 4]}, c_value: {dtype: f32, data: [10, 20]}}
    graph:
      - {op: Add, in: [x, c], out: sum, name: twin}
      - {op: Add, in: [sum, c_value], out: y, name: twin}
    expect:
      outputs:
        x: {dtype: f32, data: [1, 2]}
        c: {dtype: f32, data: [3, 4]}
        y: {dtype: f32, data: [14, 26]}

  - name: branches_return_outer_values_and_reuse_names
    doc: Both branches define y, and so does the top level once they have ended.
    inputs: {c: {dtype: bool, data: true}, x: {dtype: f32, data: [1, -2]}}
    graph:
      - op: If
        in: c
        out: [p, q, r]
        attrs:
          then_branch: {graph: [{op: Neg, in: x, out: y}], outputs: [y, y, x]}
          else_branch: {constants: {y: {dtype: f32, data: [7, 8]}}, graph: [], outputs: [x, y, y]}
      - {op: Concat, in: [p, q, r], out: y, attrs: {axis: 0}}
    runs:
      - expect: {outputs: {y: {dtype: f32, data: [-1, 2, -1, 2, 1, -2]}}}
      - inputs: {c: {dtype: bool, data: false}}
        expect: {outputs: {y: {dtype: f32, data: [1, -2, 7, 8, 7, 8]}}}

  - name: own_ops_in_each_opset
    tags: [house-rule, program-rule]
    matrix: {opset: [11, 13, 28]}
    opset: $opset
    graph:
      - {op: Linspace, out: x, attrs: {start: 1, stop: 3, count: 3}}
      - {op: Linspace, out: y, attrs: {start: 10, stop: 20, count: 2}}
      - {op: MeshGrid2d, in: [x, y], out: [xs, ys]}
      - {op: SumTo, in: xs, out: columns, attrs: {shape: [3]}}
      - {op: SumTo, in: ys, out: rows, attrs: {shape: [2, 1]}}
    expect:
      outputs:
        columns: {dtype: f32, data: [2, 4, 6]}
        rows: {dtype: f32, data: [[30], [60]]}

  - name: sum_to_where_only_a_run_tells_the_shape
    tags: [house-rule, program-rule]
    each:
      leading: {shape: [2],    want: [0, 3]}
      both:    {shape: [],     want: 3}
      kept:    {shape: [1, 1], want: [[3]]}
      nothing: {shape: [1, 2], want: [[-0.0, 3]]}
    inputs: {x: {dtype: f32, data: [-0.0, 3]}, to: {dtype: i64, data: [1, 2]}}
    graph:
      - {op: Reshape, in: [x, to], out: row}
      - {op: SumTo, in: row, out: y, attrs: {shape: $shape}}
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: linspace_at_the_edges_of_cast
    tags: [house-rule]
    each:
      saturates: {attrs: {start: -100, stop: 300, count: 3, dtype: u8}, want: {dtype: u8, data: [0, 100, 255]}}
      # A quarter and a half of the smallest f64 round to 0; three quarters round to it.
      step_underflows:
        attrs: {start: 0, stop: 5.0e-324, count: 5, dtype: f64}
        want: {dtype: f64, shape: [5], bits: [0, 0, 0, 1, 1]}
    graph: [{op: Linspace, out: y, attrs: $attrs}]
    expect: {outputs: {y: $want}}
