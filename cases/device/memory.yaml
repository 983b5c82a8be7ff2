x-chain: &chain
  - {op: Neg, in: x, out: p}
  - {op: Relu, in: p, out: q}
  - {op: Sqrt, in: q, out: r}
  - {op: Neg, in: r, out: y}
x-four-kib: &four_kib
  x: {dtype: f32, shape: [1024], fill: -4}
x-result: &result
  y: {dtype: f32, shape: [1024], fill: -2}
defaults:
  tags: [house-rule]
  tolerance: exact
cases:
  - name: dead_storage_is_reused
    tags: [program-rule]
    inputs: *four_kib
    graph: *chain
    compile: {passes: []}
    device: {tiles: 1, tile_memory: 9KiB}
    expect: {outputs: *result, memory: {peak_bytes: {min: 8192, max: 8192}}}

  - name: fits_in_place
    tags: [program-rule]
    inputs: *four_kib
    graph: *chain
    device: {tiles: 1, tile_memory: 6KiB}
    expect: {outputs: *result, memory: {peak_bytes: {max: 4096}}}

  - name: does_not_fit_out_of_place
    inputs: *four_kib
    graph: *chain
    compile: {passes: []}
    device: {tiles: 1, tile_memory: 6KiB}
    expect: {error: {stage: compile, contains: tile 0}}

  - name: fits_when_spread
    tags: [program-rule]
    inputs: *four_kib
    graph: *chain
    device: {tiles: 4, tile_memory: 2KiB}
    expect: {outputs: *result, tiles: {y: [0, 1, 2, 3]}, memory: {exchanged_bytes: {max: 0}}}

  - name: mapped_value_overfills_its_tile
    doc: The error gives the tile, the bytes needed and the bytes it has.
    inputs: *four_kib
    graph: [{op: Neg, in: x, out: y}]
    mapping: {x: {tile: 2}}
    device: {tiles: 4, tile_memory: 2KiB}
    expect: {error: {stage: compile, matches: "tile 2.*4096.*2048"}}

  - name: views_take_no_storage
    tags: [program-rule]
    inputs: *four_kib
    constants: {shape: {dtype: i64, data: [32, 32]}}
    graph:
      - {op: Reshape, in: [x, shape], out: square}
      - {op: Transpose, in: square, out: turned}
      - {op: Neg, in: turned, out: y}
    device: {tiles: 1, tile_memory: 5KiB}
    expect: {outputs: {y: {dtype: f32, shape: [32, 32], fill: 4}}}

  - name: loop_reuses_its_storage
    doc: A hundred trips fit where four values would not.
    tags: [program-rule]
    inputs: *four_kib
    constants: {trips: {dtype: i64, data: 100}, go: {dtype: bool, data: true}, one: {dtype: f32, data: 1}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: y
        attrs:
          body:
            params: [i, cond, acc]
            graph: [{op: Identity, in: cond, out: again}, {op: Add, in: [acc, one], out: next}]
            outputs: [again, next]
    device: {tiles: 1, tile_memory: 15KiB}
    expect: {outputs: {y: {dtype: f32, shape: [1024], fill: 96}}}
