# Each operand of 16 KiB is larger than a tile, so no op here can be gathered on one.
x-matrix: &matrix {dtype: i32, shape: [64, 64], random: {seed: 1, low: -50, high: 50}}
defaults:
  tags: [house-rule]
  tolerance: exact
  device: {tiles: 7, tile_memory: 12KiB}
cases:
  - name: sum
    tags: [program-rule]
    each:
      rows:    {axes: [1], file: row_sums}
      columns: {axes: [0], file: column_sums}
      all:     {axes: [0, 1], file: total}
    inputs: {x: *matrix}
    constants: {axes: {dtype: i64, data: $axes}}
    graph: [{op: ReduceSum, in: [x, axes], out: y, attrs: {keepdims: 0}}]
    expect: {outputs: {y: {npy: "splitting/${file}.npy"}}}

  - name: partial_sums_stay_wide
    doc: Every tile's share of the sum is beyond f16's range.
    inputs: {x: {dtype: f16, shape: [8192], fill: 1000}}
    graph: [{op: ReduceMean, in: x, out: y}]
    expect: {outputs: {y: {dtype: f16, data: [1000]}}}

  - name: nan_on_the_last_tile
    matrix: {op: [ReduceMax, ReduceMin]}
    inputs: {ones: {dtype: f32, shape: [4095], fill: 1}, nan: {dtype: f32, data: [.nan]}}
    graph:
      - {op: Concat, in: [ones, nan], out: x, attrs: {axis: 0}}
      - {op: $op, in: x, out: y}
    expect: {outputs: {y: {dtype: f32, data: [.nan]}}}

  - name: transpose
    tags: [program-rule]
    inputs: {x: *matrix}
    graph: [{op: Transpose, in: x, out: y}]
    compile: {passes: []}
    expect: {outputs: {y: {npy: splitting/transposed.npy}}, memory: {exchanged_bytes: {min: 8192}}}

  - name: matmul_of_a_tall_matrix
    tags: [program-rule]
    inputs: {a: *matrix, b: {dtype: i32, shape: [64, 3], random: {seed: 2, low: -50, high: 50}}}
    graph: [{op: MatMul, in: [a, b], out: y}]
    expect: {outputs: {y: {npy: splitting/tall_product.npy}}}

  - name: matmul_of_two_large_matrices
    tags: [program-rule]
    inputs: {a: *matrix, b: {dtype: i32, shape: [64, 64], random: {seed: 2, low: -50, high: 50}}}
    graph: [{op: MatMul, in: [a, b], out: y}]
    device: {tiles: 16, tile_memory: 15KiB}
    expect: {outputs: {y: {npy: splitting/square_product.npy}}}

  - name: one_long_dot_product
    tags: [program-rule]
    inputs: {a: {dtype: f32, shape: [4096], fill: 0.5}, b: {dtype: f32, shape: [4096], fill: 3}}
    graph: [{op: MatMul, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: f32, data: 6144}}}

  - name: rows_longer_than_a_kernel_holds
    doc: A kernel takes 1,024 elements at a time, along a kept axis as along a folded one.
    tags: [program-rule]
    each:
      kept:   {axis: 0, shape: [1, 2500], total: 6}
      folded: {axis: 1, shape: [2, 1], total: 7500}
    matrix: {t: [i32, f32, f64]}
    inputs: {x: {dtype: $t, shape: [2, 2500], fill: 3}}
    constants: {axes: {dtype: i64, data: [$axis]}}
    graph: [{op: ReduceSum, in: [x, axes], out: y}]
    device: {tiles: 1}
    expect: {outputs: {y: {dtype: $t, shape: $shape, fill: $total}}}
