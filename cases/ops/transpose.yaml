x-y: &y {npz: ops/transpose.npz, key: $case}
defaults:
  tolerance: bits
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1, 2, 3], [4, 5, 6]]}}
    graph: [{op: Transpose, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[1, 4], [2, 5], [3, 6]]}}}

  - name: default_reverses
    each:
      bool:   {x: {dtype: bool, data: [[true, true], [false, false]]}, want: {dtype: bool, data: [[true, false], [true, false]]}}
      scalar: {x: {dtype: f32, data: 3}, want: {dtype: f32, data: 3}}
      empty:  {x: {dtype: f32, shape: [2, 0, 3], data: []}, want: {dtype: f32, shape: [3, 0, 2], data: []}}
    inputs: {x: $x}
    graph: [{op: Transpose, in: x, out: y}]
    expect: {outputs: {y: $want}}

  - name: perm
    doc: The first two are each other's inverse.
    each:
      last_first: {perm: [2, 0, 1], want: [[[1, 3], [5, 7]], [[2, 4], [6, 8]]]}
      first_last: {perm: [1, 2, 0], want: [[[1, 5], [2, 6]], [[3, 7], [4, 8]]]}
      rows_stay:  {perm: [1, 0, 2], want: [[[1, 2], [5, 6]], [[3, 4], [7, 8]]]}
    inputs: {x: {dtype: f32, data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}}
    graph: [{op: Transpose, in: x, out: y, attrs: {perm: $perm}}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: refused
    each: {repeated: {perm: [0, 0]}, short: {perm: [0]}, out_of_range: {perm: [0, 2]}}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    graph: [{op: Transpose, in: x, out: y, attrs: {perm: $perm}}]
    control: {graph: [{op: Transpose, in: x, out: y, attrs: {perm: [1, 0]}}]}
    expect: {error: {stage: compile, contains: not a permutation}}

  - name: orders
    each:
      vector:           {shape: [5], perm: [0]}
      unchanged:        {shape: [2, 3, 4], perm: [0, 1, 2]}
      inner_swap:       {shape: [2, 3, 4], perm: [0, 2, 1]}
      outer_swap:       {shape: [2, 3, 4], perm: [1, 0, 2]}
      rotate_left:      {shape: [2, 3, 4], perm: [1, 2, 0]}
      rotate_right:     {shape: [2, 3, 4], perm: [2, 0, 1]}
      default_rank_3:   {shape: [2, 3, 4], perm: null}
      default_rank_5:   {shape: [2, 3, 1, 4, 2], perm: null}
      channels_last:    {shape: [2, 3, 4, 5], perm: [0, 2, 3, 1]}
      channels_first:   {shape: [2, 4, 5, 3], perm: [0, 3, 1, 2]}
      heads:            {shape: [2, 5, 3, 4], perm: [0, 2, 1, 3]}
      pairs:            {shape: [2, 3, 4, 5], perm: [2, 3, 0, 1]}
      equal_extents:    {shape: [3, 3, 3, 3], perm: [1, 3, 0, 2]}
      only_ones_move:   {shape: [1, 3, 1, 4], perm: [1, 2, 3, 0]}
      ones_and_a_swap:  {shape: [1, 3, 1, 4], perm: [3, 0, 2, 1]}
      rank_5:           {shape: [2, 3, 4, 2, 3], perm: [3, 0, 4, 2, 1]}
      channel_shuffle:  {shape: [2, 2, 3, 2, 3], perm: [0, 2, 1, 3, 4]}
      rank_6:           {shape: [2, 2, 3, 2, 2, 3], perm: [0, 3, 5, 1, 4, 2]}
      rank_8:           {shape: [2, 2, 2, 2, 2, 2, 2, 2], perm: [7, 2, 0, 5, 1, 6, 4, 3]}
      empty:            {shape: [2, 0, 3], perm: [1, 2, 0]}
    inputs: {x: {dtype: f32, shape: $shape, random: {seed: 1}}}
    graph: &permute [{op: Transpose, in: x, out: y, attrs: {perm: $perm}}]
    expect: {outputs: {y: *y}}

  - name: past_block_edges
    doc: Kernels work in blocks, and have one for each width of element.
    each:
      matrix:  {shape: [33, 67], perm: [1, 0]}
      square:  {shape: [17, 17], perm: [1, 0]}
      batched: {shape: [2, 17, 9], perm: [0, 2, 1]}
      thin:    {shape: [131, 3], perm: [1, 0]}
    matrix: {t: [u8, f16, f32, i64]}
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 2, high: 250}}}
    graph: *permute
    expect: {outputs: {y: *y}}

  - name: twice
    doc: Merging the two must compose them in the right order, and only inverses cancel.
    each:
      same:    {first: [1, 2, 0], second: [1, 2, 0]}
      inverse: {first: [1, 2, 0], second: [2, 0, 1]}
      swaps:   {first: [1, 0, 2], second: [0, 2, 1]}
    inputs: {x: {dtype: f32, shape: [3, 3, 3], random: {seed: 3}}}
    graph:
      - {op: Transpose, in: x, out: between, attrs: {perm: $first}}
      - {op: Transpose, in: between, out: y, attrs: {perm: $second}}
    expect: {outputs: {y: *y}}
