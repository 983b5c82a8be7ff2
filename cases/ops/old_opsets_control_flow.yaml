x-running-sum: &running_sum
  params: [sum, slice]
  graph:
    - {op: Add, in: [sum, slice], out: next}
    - {op: Identity, in: [next], out: seen}
  outputs: [next, seen]
x-batch: &batch
  start: {dtype: f32, data: [[0], [100]]}
  x: {dtype: f32, data: [[[1], [2], [4]], [[10], [20], [40]]]}
x-with-lengths: &with_lengths
  - {op: Scan, in: [lengths, start, x], out: [total, sums], attrs: {body: *running_sum, num_scan_inputs: 1}}
defaults:
  opset: 8
  tolerance: exact
cases:
  - name: scan_has_a_batch_axis
    each:
      forward:  {directions: null, sums: [[[1], [3], [7]], [[110], [130], [170]]]}
      backward: {directions: [1], sums: [[[4], [6], [7]], [[140], [160], [170]]]}
    inputs: *batch
    graph:
      - op: Scan
        in: ["", start, x]
        out: [total, sums]
        attrs: {body: *running_sum, num_scan_inputs: 1, directions: $directions}
    expect: {outputs: {total: {dtype: f32, data: [[7], [170]]}, sums: {dtype: f32, data: $sums}}}

  - name: scan_stops_at_each_length
    doc: Only the first two steps are defined for both sequences. Backward starts at a sequence's own end.
    each:
      forward:  {directions: [0], defined: [[[1], [3]], [[110], [130]]]}
      backward: {directions: [1], defined: [[[2], [3]], [[140], [160]]]}
    inputs: *batch
    constants: {lengths: {dtype: i64, data: [2, 3]}}
    graph:
      - op: Scan
        in: [lengths, start, x]
        out: [total, sums]
        attrs: {body: *running_sum, num_scan_inputs: 1, directions: $directions}
      - {op: Slice, in: sums, out: defined, attrs: {starts: [0], ends: [2], axes: [1]}}
    expect: {outputs: {total: {dtype: f32, data: [[3], [170]]}, defined: {dtype: f32, data: $defined}}}

  - name: scan_pads_with_zeros
    tags: [house-rule]
    each:
      short: {lengths: [1, 2], total: [[1], [130]], sums: [[[1], [0], [0]], [[110], [130], [0]]]}
      empty: {lengths: [0, 0], total: [[0], [100]], sums: [[[0], [0], [0]], [[0], [0], [0]]]}
    inputs: *batch
    constants: {lengths: {dtype: i64, data: $lengths}}
    graph: *with_lengths
    expect: {outputs: {total: {dtype: f32, data: $total}, sums: {dtype: f32, data: $sums}}}

  - name: scan_refused
    each:
      too_long:    {lengths: [2, 4], why: "the length 4 is not in [0, 3]"}
      other_batch: {lengths: [2, 2, 2], why: differ in their batch size}
    inputs: *batch
    constants: {lengths: {dtype: i64, data: $lengths}}
    graph: *with_lengths
    control: {constants: {lengths: {dtype: i64, data: [2, 3]}}}
    expect: {error: {contains: $why}}

  - name: branches_need_one_shape_before_opset_11
    opset: 10
    inputs:
      flag: {dtype: bool, data: true}
      a: {dtype: f32, data: [1, 2]}
      b: {dtype: f32, data: [1, 2, 3]}
    graph:
      - op: If
        in: flag
        out: y
        attrs:
          then_branch: {graph: [{op: Neg, in: a, out: p}], outputs: [p]}
          else_branch: {graph: [{op: Neg, in: b, out: q}], outputs: [q]}
    control: {opset: 11}
    expect: {error: {contains: before opset 11, stage: compile}}

  - name: loop_of_opset_1
    opset: 7
    inputs: {x: {dtype: f32, data: [1, 3]}}
    constants: {trips: {dtype: i64, data: 3}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: y
        attrs:
          body: {params: [trip, going, v], graph: [{op: Add, in: [v, v], out: twice}], outputs: [going, twice]}
    expect: {outputs: {y: {dtype: f32, data: [8, 24]}}}
