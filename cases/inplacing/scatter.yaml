# A scatter may write over its first operand.
x-ops: &ops
  scatter:        {op: Scatter, version: 10, in: [x, at, new], at: [[2, 0]], attrs: {axis: 1}}
  elements:       {op: ScatterElements, version: 21, in: [x, at, new], at: [[2, 0]], attrs: {axis: 1}}
  nd:             {op: ScatterND, version: 21, in: [x, at, new], at: [[[0, 2], [0, 0]]], attrs: {}}
  tensor_scatter: {op: TensorScatter, version: 24, in: [x, new, at], at: [2], attrs: {axis: 1, mode: circular}}
defaults:
  tags: [house-rule, program-rule]
  tolerance: exact
  compile: {passes: [inplace]}
cases:
  - name: legal
    each: *ops
    opset: $version
    inputs: &operands
      x: &x {dtype: f32, data: [[1, 2, 3]]}
      at: {dtype: i64, data: $at}
      new: {dtype: f32, data: [[10, 20]]}
    graph: &scatter [{op: $op, in: $in, out: y, attrs: $attrs}]
    expect:
      outputs: {y: &y {dtype: f32, data: [[20, 2, 10]]}}
      inplace: {y: true}
      ops: {$op: 0, "${op}Inplace": 1}
    variants:
      other_reader_runs_first:
        nodes: {total: {op: ReduceSum, in: x}}
        expect: {outputs: {y: *y, total: {dtype: f32, data: [[6]]}}, inplace: {y: true}}

  - name: refused
    doc: The old data is read afterwards.
    each: *ops
    opset: $version
    inputs: *operands
    graph: [{op: $op, in: $in, out: y, attrs: $attrs}, {op: Sub, in: [y, x], out: change}]
    expect: {outputs: {change: {dtype: f32, data: [[19, 0, 7]]}}, inplace: {y: false}}
    variants:
      output:
        doc: The old data goes back to the host.
        nodes: {change: null}
        expect: {outputs: {x: *x, y: *y}, inplace: {y: false}}
      constant:
        doc: A written constant would keep the updates of every run.
        constants: {x: {}}
        nodes: {change: null}
        expect: {outputs: {y: *y}, inplace: {y: false}}

  - name: data_is_the_updates
    doc: In place, the rotation would read an element that it has just written.
    each:
      elements:       {op: ScatterElements, in: [x, at, x], at: [[1, 2, 0]], attrs: {axis: 1}}
      nd:             {op: ScatterND, in: [x, at, x], at: [[[0, 1], [0, 2], [0, 0]]], attrs: {}}
      tensor_scatter: {op: TensorScatter, in: [x, x, at], at: [1], attrs: {axis: 1, mode: circular}}
    opset: 24
    inputs: {x: *x, at: {dtype: i64, data: $at}}
    graph: *scatter
    expect: {outputs: {y: {dtype: f32, data: [[3, 1, 2]]}}, inplace: {y: false}}

  - name: updates_are_a_view_of_the_data
    inputs: {x: {dtype: f32, data: [1, 2, 3]}, at: {dtype: i64, data: [1, 2]}}
    constants: {zero: {dtype: i64, data: [0]}, two: {dtype: i64, data: [2]}}
    graph:
      - {op: Slice, in: [x, zero, two], out: head}
      - {op: ScatterElements, in: [x, at, head], out: y}
    expect: {outputs: {y: {dtype: f32, data: [1, 1, 2]}}, inplace: {head: true, y: false}}

  - name: data_is_the_indices
    inputs: {x: {dtype: i64, data: [1, 2, 0]}, new: {dtype: i64, data: [0, 1, 2]}}
    graph: [{op: ScatterElements, in: [x, x, new], out: y}]
    expect: {outputs: {y: {dtype: i64, data: [2, 0, 1]}}, inplace: {y: false}}

  - name: over_a_view
    doc: A transposed view may be written through, and one that repeats an element may not.
    each:
      transposed: {view: {op: Transpose, in: x, out: v}, x: [[1, 2], [3, 4]], y: [[1, 10], [2, 4]], taken: true}
      expanded:   {view: {op: Expand, in: [x, shape], out: v}, x: [1, 2], y: [[1, 10], [1, 2]], taken: false}
    inputs: {x: {dtype: f32, data: $x}, at: {dtype: i64, data: [[0, 1]]}, new: {dtype: f32, data: [10]}}
    constants: {shape: {dtype: i64, data: [2, 2]}}
    graph: [$view, {op: ScatterND, in: [v, at, new], out: y}]
    expect: {outputs: {y: {dtype: f32, data: $y}}, inplace: {v: true, y: $taken}}

  - name: adding_twice
    doc: The second reads what the first wrote, and a repeated index adds to its own result.
    inputs: {x: {dtype: i32, data: [1, 2, 3]}, at: {dtype: i64, data: [2, 0, 2]}, new: {dtype: i32, data: [10, 20, 40]}}
    graph:
      - {op: ScatterElements, in: [x, at, new], out: once, attrs: {reduction: add}}
      - {op: ScatterElements, in: [once, at, new], out: y, attrs: {reduction: add}}
    expect: {outputs: {y: {dtype: i32, data: [41, 2, 103]}}, inplace: {once: true, y: true}}

  - name: tiles
    doc: The result lies where the data does, unless it is mapped elsewhere.
    each:
      spread:       {mapping: null, taken: true, tiles: [0, 1, 2, 3]}
      on_one:       {mapping: {x: {tile: 2}}, taken: true, tiles: [2]}
      both_on_one:  {mapping: {x: {tile: 2}, y: {tile: 2}, new: {tile: 0}}, taken: true, tiles: [2]}
      result_apart: {mapping: {x: {tile: 2}, y: {tile: 1}}, taken: false, tiles: [1]}
    inputs:
      x: {dtype: f32, data: [[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11, 12], [13, 14, 15]]}
      at: {dtype: i64, data: [[4], [1]]}
      new: {dtype: f32, data: [[-1, -2, -3], [-4, -5, -6]]}
    graph: [{op: ScatterND, in: [x, at, new], out: y}]
    mapping: $mapping
    expect:
      outputs: {y: {dtype: f32, data: [[1, 2, 3], [-4, -5, -6], [7, 8, 9], [10, 11, 12], [-1, -2, -3]]}}
      inplace: {y: $taken}
      tiles: {y: $tiles}
