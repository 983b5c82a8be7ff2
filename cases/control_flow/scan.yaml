x-running-sum: &running_sum
  params: [sum, slice]
  graph:
    - {op: Add, in: [sum, slice], out: next}
    - {op: Identity, in: [next], out: seen}
  outputs: [next, seen]

cases:
  - name: scan_columns_backward
    inputs:
      start: {dtype: i32, data: [0, 0]}
      x: {dtype: i32, data: [[1, 2, 3], [10, 20, 30]]}
    graph:
      - op: Scan
        in: [start, x]
        out: [total, sums]
        attrs:
          body: *running_sum
          num_scan_inputs: 1
          scan_input_axes: [-1]
          scan_input_directions: [1]
          scan_output_axes: [1]
          scan_output_directions: [1]
    expect:
      outputs:
        total: {dtype: i32, data: [6, 60]}
        sums: {dtype: i32, data: [[6, 5, 3], [60, 50, 30]]}

  - name: scan_of_no_slices
    inputs:
      start: {dtype: i32, data: [4, 5]}
      x: {dtype: i32, shape: [0, 2], data: []}
    graph:
      - op: Scan
        in: [start, x]
        out: [total, sums]
        attrs: {body: *running_sum, num_scan_inputs: 1, scan_output_axes: [1]}
    expect:
      outputs:
        total: {dtype: i32, data: [4, 5]}
        sums: {dtype: i32, shape: [2, 0], data: []}

  - name: scan_inputs_of_unequal_length
    inputs:
      a: {dtype: i32, data: [1, 2]}
      b: {dtype: i32, data: [1, 2, 3]}
    graph:
      - {op: Scan, in: [a, b], out: [p, q], attrs: {body: *running_sum, num_scan_inputs: 2}}
    expect: {error: {contains: one scan input has 2 slices but another has 3, stage: compile}}
