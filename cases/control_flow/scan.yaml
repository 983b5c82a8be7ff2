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
    tags: [house-rule, shape-rule]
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
    control: {inputs: {b: {dtype: i32, data: [1, 2]}}}
    expect: {error: {contains: one scan input has 2 slices but another has 3, stage: compile}}

  - name: directions_and_axes
    each:
      defaults:        {from: null, read: null, to: null, write: null, total: [12, 15, 18], sums: [[1, 2, 3], [5, 7, 9], [12, 15, 18]]}
      read_backward:   {from: null, read: [1], to: null, write: null, total: [12, 15, 18], sums: [[7, 8, 9], [11, 13, 15], [12, 15, 18]]}
      write_backward:  {from: null, read: null, to: null, write: [1], total: [12, 15, 18], sums: [[12, 15, 18], [5, 7, 9], [1, 2, 3]]}
      read_columns:    {from: [1], read: null, to: null, write: null, total: [6, 15, 24], sums: [[1, 4, 7], [3, 9, 15], [6, 15, 24]]}
      write_columns:   {from: null, read: null, to: [-1], write: null, total: [12, 15, 18], sums: [[1, 5, 12], [2, 7, 15], [3, 9, 18]]}
    matrix: {t: [f32, i64]}
    tolerance: exact
    inputs: {start: {dtype: $t, data: [0, 0, 0]}, x: {dtype: $t, data: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}}
    graph:
      - op: Scan
        in: [start, x]
        out: [total, sums]
        attrs:
          body: *running_sum
          num_scan_inputs: 1
          scan_input_axes: $from
          scan_input_directions: $read
          scan_output_axes: $to
          scan_output_directions: $write
    expect: {outputs: {total: {dtype: $t, data: $total}, sums: {dtype: $t, data: $sums}}}

  - name: each_input_and_output_has_its_own_way
    doc: There is no state. One input is read by rows, and the other by columns from the last.
    inputs:
      a: {dtype: i32, data: [[1, 2, 3], [4, 5, 6]]}
      b: {dtype: i32, data: [[10, 40], [20, 50], [30, 60]]}
    graph:
      - op: Scan
        in: [a, b]
        out: [sums, differences]
        attrs:
          num_scan_inputs: 2
          scan_input_axes: [0, 1]
          scan_input_directions: [0, 1]
          scan_output_axes: [1, 0]
          scan_output_directions: [0, 1]
          body:
            params: [p, q]
            graph: [{op: Add, in: [p, q], out: sum}, {op: Sub, in: [q, p], out: difference}]
            outputs: [sum, difference]
    expect:
      outputs:
        sums: {dtype: i32, data: [[41, 14], [52, 25], [63, 36]]}
        differences: {dtype: i32, data: [[6, 15, 24], [39, 48, 57]]}

  - name: last_of_three_axes
    doc: Taking the axis out leaves the other two in their order.
    inputs:
      start: {dtype: i32, data: [[0, 0], [0, 100]]}
      x: {dtype: i32, data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
    graph:
      - {op: Scan, in: [start, x], out: [total, sums], attrs: {body: *running_sum, num_scan_inputs: 1, scan_input_axes: [2], scan_output_axes: [2]}}
    expect:
      outputs:
        total: {dtype: i32, data: [[3, 7], [11, 115]]}
        sums: {dtype: i32, data: [[[1, 3], [3, 7]], [[5, 11], [107, 115]]]}
