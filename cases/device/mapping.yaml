x-add: &add
  - {op: Add, in: [a, b], out: y}
defaults:
  tags: [house-rule, program-rule]
  tolerance: exact
cases:
  - name: operands_on_two_tiles
    inputs: {a: {dtype: f32, data: [1, 2, 3, 4]}, b: {dtype: f32, data: [10, 20, 30, 40]}}
    graph: *add
    mapping: {a: {tile: 0}, b: {tile: 3}, y: {tile: 0}}
    expect:
      outputs: {y: {dtype: f32, data: [11, 22, 33, 44]}}
      tiles: {a: [0], b: [3], y: [0]}
      memory: {exchanged_bytes: {min: 16}}

  - name: everything_on_one_tile
    inputs: {a: {dtype: f32, data: [1, 2, 3, 4]}, b: {dtype: f32, data: [10]}}
    graph: *add
    mapping: {a: {tile: 2}, b: {tile: 2}, y: {tile: 2}}
    expect:
      outputs: {y: {dtype: f32, data: [11, 12, 13, 14]}}
      tiles: {y: [2]}
      memory: {exchanged_bytes: {max: 0}}

  - name: any_tile_count
    doc: The 15 elements divide unevenly, across rows, and at last leave some tiles with nothing.
    matrix: {tiles: [1, 2, 4, 7, 32]}
    inputs:
      a: {dtype: i16, data: [[1, 2, 3, 4, 5]]}
      b: {dtype: i16, data: [[10], [20], [30]]}
    graph: *add
    device: {tiles: $tiles, tile_memory: 1KiB}
    expect:
      outputs: {y: {dtype: i16, data: [[11, 12, 13, 14, 15], [21, 22, 23, 24, 25], [31, 32, 33, 34, 35]]}}
