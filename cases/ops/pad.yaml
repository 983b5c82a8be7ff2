cases:
  - name: pad_crops_before_it_wraps
    inputs: {x: {dtype: i32, data: [1, 2, 3, 4]}}
    constants: {pads: {dtype: i64, data: [-1, 2]}}
    graph: [{op: Pad, in: [x, pads], out: y, attrs: {mode: wrap}}]
    expect: {outputs: {y: {dtype: i32, data: [2, 3, 4, 2, 3]}}}
    tags: [house-rule]

  - name: pad_reflects_more_than_once
    inputs: {x: {dtype: i32, data: [1, 2, 3]}}
    constants: {pads: {dtype: i64, data: [5, 0]}}
    graph: [{op: Pad, in: [x, pads], out: y, attrs: {mode: reflect}}]
    expect: {outputs: {y: {dtype: i32, data: [2, 1, 2, 3, 2, 1, 2, 3]}}}

  - name: pad_has_no_edge_to_repeat
    inputs: {x: {dtype: i32, shape: [0], data: []}}
    constants: {pads: {dtype: i64, data: [1, 0]}}
    graph: [{op: Pad, in: [x, pads], out: y, attrs: {mode: edge}}]
    expect: {error: {contains: no element to repeat, stage: compile}}

  - name: pad_crops_more_than_there_is
    inputs: {x: {dtype: i32, data: [1, 2]}}
    constants: {pads: {dtype: i64, data: [-2, -1]}}
    graph: [{op: Pad, in: [x, pads], out: y}]
    expect: {error: {contains: pads of -2 and -1 are out of range, stage: compile}}
