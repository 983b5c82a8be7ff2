defaults:
  tolerance: bits
  inputs: {x: {dtype: f32, data: [[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]}, keep: {dtype: bool, data: $keep}}
  graph: [{op: Compress, in: [x, keep], out: y, attrs: {axis: $axis}}]
cases:
  - name: selects
    each:
      first_axis:      {axis: 0, keep: [0, 1], shape: [1, 3, 2], want: [7, 8, 9, 10, 11, 12]}
      middle_axis:     {axis: 1, keep: [1, 0, 1], shape: [2, 2, 2], want: [1, 2, 5, 6, 7, 8, 11, 12]}
      negative_axis:   {axis: -1, keep: [0, 1], shape: [2, 3, 1], want: [2, 4, 6, 8, 10, 12]}
      short_condition: {axis: 1, keep: [0, 1], shape: [2, 1, 2], want: [3, 4, 9, 10]}
      nothing:         {axis: 1, keep: [0, 0, 0], shape: [2, 0, 2], want: []}
      flat:            {axis: null, keep: [1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], shape: [4], want: [1, 4, 8, 12]}
      flat_and_short:  {axis: null, keep: [0, 1, 1], shape: [2], want: [2, 3]}
      flat_nothing:    {axis: null, keep: [0], shape: [0], want: []}
    expect: {outputs: {y: {dtype: f32, shape: $shape, data: $want}}}

  - name: long
    inputs: {x: {dtype: i32, shape: [2, 131], random: {seed: 1, high: 999}}, keep: {dtype: bool, shape: [131], random: {seed: 2}}}
    matrix: {axis: [1, null]}
    expect: {outputs: {y: {npz: ops/compress.npz, key: $case}}}

  - name: refused
    each:
      matrix_condition: {axis: 0, keep: [[1, 0]], why: rank 1}
      no_such_axis:     {axis: 3, keep: [1, 0], why: out of range}
    control:
      inputs: {keep: {dtype: bool, data: [1, 0]}}
      graph: [{op: Compress, in: [x, keep], out: y, attrs: {axis: 0}}]
    expect: {error: {stage: compile, contains: $why}}
