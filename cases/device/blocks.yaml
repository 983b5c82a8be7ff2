# In each case an operand or the result is larger than a tile, so the op must be cut into blocks.
x-y: &y {dtype: f32, npz: device/blocks.npz, key: $case}
defaults:
  tags: [house-rule, program-rule]
  device: {tiles: 13, tile_memory: 4KiB}
  tolerance: {atol: 1.0e-5}
cases:
  - name: conv
    doc: A block reads a halo of its neighbours' rows and columns, and padding only at the edges.
    each:
      padded:  {w: [3, 4, 3, 3], attrs: {pads: [1, 1, 1, 1]}}
      sparse:  {w: [3, 4, 2, 3], attrs: {pads: [3, 0, 1, 2], strides: [3, 2], dilations: [2, 3]}}
      grouped: {w: [4, 2, 3, 3], attrs: {group: 2, strides: [2, 2]}}
    inputs:
      x: {dtype: f32, shape: [1, 4, 19, 17], random: {seed: 1, low: -1, high: 1}}
      w: {dtype: f32, shape: $w, random: {seed: 2, low: -1, high: 1}}
    graph: [{op: Conv, in: [x, w], out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - name: pool
    doc: The edge of a block is no edge of the image, so an average there counts every tap.
    matrix: {op: [MaxPool, AveragePool]}
    inputs: {x: {dtype: f32, shape: [1, 1, 41, 37], random: {seed: 3, low: -2, high: -1}}}
    graph: [{op: $op, in: x, out: y, attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}}]
    expect: {outputs: {y: *y}}

  - name: lanes
    each:
      softmax:     {op: Softmax, in: [x], attrs: {axis: 1}}
      log_softmax: {op: LogSoftmax, in: [x], attrs: {axis: -1}}
      layer:       {op: LayerNormalization, in: [x, row, row], attrs: {}}
      instance:    {op: InstanceNormalization, in: [x, column, column], attrs: {}}
      batch:       {op: BatchNormalization, in: [x, column, column, column, column], attrs: {}}
      mean:        {op: GlobalAveragePool, in: [x], attrs: {}}
    inputs: {x: {dtype: f32, shape: [3, 14, 25], random: {seed: 4, low: -3, high: 3}}}
    constants:
      row: {dtype: f32, shape: [25], random: {seed: 5, low: 0.5, high: 1.5}}
      column: {dtype: f32, shape: [14], random: {seed: 6, low: 0.5, high: 1.5}}
    graph: [{op: $op, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - name: gemm
    inputs:
      a: {dtype: f32, shape: [23, 50], random: {seed: 7, low: -1, high: 1}}
      b: {dtype: f32, shape: [29, 50], random: {seed: 8, low: -1, high: 1}}
      c: {dtype: f32, shape: [29], random: {seed: 9, low: -1, high: 1}}
    graph: [{op: Gemm, in: [a, b, c], out: y, attrs: {transB: 1, alpha: 0.5, beta: 2.0}}]
    expect: {outputs: {y: *y}}

  - name: attention
    doc: A causal mask counts from the first query of all, not from the first of the block.
    opset: 23
    device: {tiles: 13, tile_memory: 5KiB}
    inputs:
      q: {dtype: f32, shape: [1, 4, 45, 8], random: {seed: 10, low: -1, high: 1}}
      k: {dtype: f32, shape: [1, 2, 45, 8], random: {seed: 11, low: -1, high: 1}}
      v: {dtype: f32, shape: [1, 2, 45, 2], random: {seed: 12, low: -1, high: 1}}
    graph: [{op: Attention, in: [q, k, v], out: y, attrs: {is_causal: 1}}]
    expect: {outputs: {y: *y}}

  - name: gather
    doc: The table of 24 KB stays where it lies. Only the indices and the rows that they name move.
    tolerance: bits
    inputs:
      table: {dtype: f32, shape: [600, 10], random: {seed: 13}}
      rows: {dtype: i64, data: [599, 0, -1, 46, 46, -600, 323]}
    graph: [{op: Gather, in: [table, rows], out: y}]
    expect: {outputs: {y: *y}, memory: {exchanged_bytes: {max: 2KiB}}}

  - name: lanes_that_lie_on_one_tile_stay_there
    doc: Each of four tiles holds a matrix and a half, and so whole rows.
    device: {tiles: 4}
    inputs: {x: {dtype: f32, shape: [6, 32, 64], fill: 3}}
    graph: [{op: Softmax, in: x, out: y}]
    expect:
      outputs: {y: {dtype: f32, shape: [6, 32, 64], fill: 0.015625}}
      memory: {exchanged_bytes: {max: 0}}

  - name: a_lane_is_never_cut
    tags: [house-rule]
    inputs: {x: {dtype: f32, shape: [2, 800]}}
    graph: [{op: Softmax, in: x, out: y}]
    expect: {error: {stage: compile, matches: "(?s)is full.*Softmax.*cannot be cut"}}

  - name: an_op_that_is_not_split_says_so
    tags: [house-rule]
    inputs: {x: {dtype: f32, shape: [40, 40]}}
    graph: [{op: Trilu, in: x, out: y}]
    expect: {error: {stage: compile, matches: "(?s)tile 0 is full.*Trilu.*was not split"}}
