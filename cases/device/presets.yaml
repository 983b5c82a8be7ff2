defaults:
  tags: [house-rule]
  tolerance: exact
  graph: [{op: Neg, in: x, out: y}]
cases:
  - name: last_tile
    tags: [program-rule]
    each:
      mk1: {device: ipu-mk1, tile: 1215}
      mk2: {device: ipu-mk2, tile: 1471}
    device: $device
    inputs: {x: {dtype: f32, data: [1, -2]}}
    mapping: {y: {tile: $tile}}
    expect: {outputs: {y: {dtype: f32, data: [-1, 2]}}, tiles: {y: [$tile]}}

  - name: fills_a_tile_exactly
    tags: [program-rule]
    each:
      mk1: {device: ipu-mk1, count: 65536}    # 256 KiB
      mk2: {device: ipu-mk2, count: 159744}   # 624 KiB
    device: $device
    inputs: {x: {dtype: f32, shape: [$count], fill: 2}}
    mapping: {x: {tile: 5}}
    expect: {outputs: {y: {dtype: f32, shape: [$count], fill: -2}}, tiles: {y: [5]}}

  - name: one_element_too_many
    each:
      mk1: {device: ipu-mk1, count: 65537}
      mk2: {device: ipu-mk2, count: 159745}
    device: $device
    inputs: {x: {dtype: f32, shape: [$count]}}
    mapping: {x: {tile: 5}}
    expect: {error: {stage: compile, contains: tile 5}}

  - name: spread_over_the_whole_device
    tags: [program-rule]
    matrix: {device: [ipu-mk1, ipu-mk2]}
    device: $device
    inputs: {x: {dtype: f32, shape: [500, 500], fill: 2}}
    graph: [{op: Neg, in: x, out: p}, {op: ReduceSum, in: p, out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[-500000]]}}}
