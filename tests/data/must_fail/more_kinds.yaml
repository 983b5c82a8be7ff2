# Each case is well formed and expects something false. Every one must come out as "failed".
defaults:
  inputs:
    a: {dtype: f32, data: [[1, 2], [3, 4]]}
    b: {dtype: f32, data: [10, 20]}
  graph:
    - {op: Add, in: [a, b], out: y}
x-misaligned: &misaligned
  a: {dtype: f32, shape: [3]}
  b: {dtype: f32, shape: [4]}
x-dead: &dead
  - {op: Neg, in: a, out: dead}
  - {op: Add, in: [a, b], out: y}
x-small-device: &small-device {tiles: 1, tile_memory: 1KiB}
cases:
  - {name: third_shape, broadcast: {shapes: [[1], [1], [3]]}, expect: {shape: [1]}}
  - {name: axes_of_misaligned, reduction_axes: {input: [3], output: [4]}, expect: {axes: []}}
  - {name: error_of_good_axes, reduction_axes: {input: [1], output: [4]}, expect: {error: {stage: compile}}}

  - {name: error_lacks_text, inputs: *misaligned, expect: {error: {contains: dtype}}}
  - {name: error_of_other_pattern, inputs: *misaligned, expect: {error: {matches: "^frames"}}}
  - {name: error_meets_one_of_two, inputs: *misaligned, expect: {error: {contains: aligned, matches: "5"}}}
  - {name: reference_is_refused, inputs: {a: {dtype: i32, data: [1]}, b: {dtype: i32, data: [0]}},
     graph: [{op: Div, in: [a, b], out: y}], expect: {outputs: {y: reference}}}
  - name: never_run
    each:
      other_shape: {expect: {outputs: {y: {dtype: f32, shape: [4]}}}}
      other_dtype: {expect: {outputs: {y: {dtype: f16, shape: [3]}}}}
      no_error: {expect: {error: {stage: compile}}}
    inputs: {a: {dtype: f32, shape: [3]}, b: {dtype: f32, shape: [1]}}
    expect: $expect
  - name: second_output
    graph: [{op: Neg, in: b, out: x}, {op: Abs, in: b, out: y}]
    expect: {outputs: {x: {dtype: f32, data: [-10, -20]}, y: {dtype: f32, data: [10, 21]}}}
  - name: own_tolerance_is_tighter
    tolerance: {atol: 1}
    expect: {outputs: {y: {dtype: f32, data: [[11, 22], [13, 24.5]], tolerance: exact}}}
  - name: one_bool
    graph: [{op: Greater, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: bool, data: [[false, false], [true, false]]}}}
  - name: good_run_expects_error
    runs:
      - {inputs: {b: {dtype: f32, data: [1]}}, expect: {error: {stage: run}}}
      - {inputs: {b: {dtype: f32, data: [1, 2]}}, expect: {error: {stage: run}}}
  - name: full_tile
    inputs: {a: {dtype: f32, shape: [1024], fill: 1}, b: {dtype: f32, data: 1}}
    device: *small-device
    expect: {outputs: {y: {dtype: f32, shape: [1024], fill: 2}}}
  - {name: tile_is_not_full, device: *small-device, expect: {error: {contains: tile}}}

  - {name: other_operand, expect: {inplace: {y: rhs}}}
  - {name: refused_variant, graph: [{op: Pow, in: [b, a], out: y}], expect: {inplace: {y: lhs}}}
  - {name: view_is_shared, graph: [{op: Identity, in: a, out: x}, {op: Neg, in: x, out: y}],
     compile: {passes: [inplace]}, expect: {inplace: {x: false}}}
  - {name: storage_of_removed_value, graph: *dead, outputs: [y], expect: {inplace: {dead: false}}}
  - {name: tiles_of_removed_value, graph: *dead, outputs: [y], expect: {tiles: {dead: [0]}}}
  - {name: too_many_tiles, mapping: {y: {tile: 1}}, expect: {tiles: {y: [0, 1]}}}
  - {name: too_few_ops, expect: {ops: {HostStore: {min: 2}}}}
  - {name: too_many_ops, expect: {ops: {HostLoad: {max: 1}}}}
  - {name: ops_of_refused_graph, inputs: *misaligned, expect: {ops: {Sub: 0}}}
  - {name: too_little_memory, expect: {memory: {peak_bytes: {min: 1000000}}}}
  - {name: nothing_exchanged, device: *small-device, expect: {memory: {exchanged_bytes: {min: 1}}}}
  - name: something_exchanged
    mapping: {a: {tile: 0}, b: {tile: 1}}
    expect: {memory: {exchanged_bytes: {max: 0}}}
  - name: region_too_large
    expect:
      regions:
        - {from: y, to: b, region: {lower: [0, 0], upper: [2, 1]}, gives: [{lower: [0], upper: [2]}]}
  - name: region_of_other_rank
    expect:
      regions:
        - {from: y, to: b, region: {lower: [0, 0], upper: [1, 1]}, gives: [{lower: [0, 0], upper: [1, 1]}]}
  - name: right_values_wrong_count
    expect:
      outputs: {y: {dtype: f32, data: [[11, 22], [13, 24]]}}
      ops: {HostLoad: 1}
