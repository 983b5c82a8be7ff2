x-y: &y {npz: ops/trilu.npz, key: $case}
defaults:
  tolerance: bits
  inputs: {x: {dtype: f32, shape: $shape, random: {seed: 1, low: -2, high: -1}}}
cases:
  - name: diagonals
    each: {wide: {shape: [2, 3, 5]}, tall: {shape: [5, 3]}}
    matrix: {upper: [0, 1], k: [-5, -3, -1, 0, 1, 3, 5]}
    constants: {k: {dtype: i64, data: $k}}
    graph: &with_k [{op: Trilu, in: [x, k], out: y, attrs: {upper: $upper}}]
    expect: {outputs: {y: *y}}

  - name: shapes
    each:
      row:    {shape: [1, 4]}
      column: {shape: [4, 1]}
      rank_5: {shape: [2, 1, 3, 3, 2]}
      odd:    {shape: [17, 33]}
      empty:  {shape: [2, 0, 3]}
    matrix: {upper: [null, 0]}
    graph: [{op: Trilu, in: x, out: y, attrs: {upper: $upper}}]
    expect: {outputs: {y: *y}}

  - name: distant_diagonal
    each:
      upper_above: {upper: 1, k: 4294967296, want: [[0, 0], [0, 0]]}
      upper_below: {upper: 1, k: -4294967296, want: [[1, 2], [3, 4]]}
      lower_above: {upper: 0, k: 4294967296, want: [[1, 2], [3, 4]]}
      lower_below: {upper: 0, k: -4294967296, want: [[0, 0], [0, 0]]}
      largest:     {upper: 0, k: 9223372036854775807, want: [[1, 2], [3, 4]]}
      lowest:      {upper: 1, k: -9223372036854775808, want: [[1, 2], [3, 4]]}
    inputs: {x: {dtype: i64, data: [[1, 2], [3, 4]]}, k: {dtype: i64, data: $k}}
    graph: *with_k
    expect: {outputs: {y: {dtype: i64, data: $want}}}

  - name: vector_is_refused
    inputs: {x: {dtype: f32, shape: [3]}}
    graph: [{op: Trilu, in: x, out: y}]
    control: {inputs: {x: {dtype: f32, shape: [1, 3]}}}
    expect: {error: {stage: compile, contains: two axes}}
