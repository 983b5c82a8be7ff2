# Gather, GatherElements and GatherND. Indices are drawn from [low, high).
x-y: &y {npz: ops/gather.npz, key: $case}
x-x: &x {dtype: f32, shape: $shape, random: {seed: 1}}
defaults:
  tolerance: bits
cases:
  - name: gather
    each:
      default_axis:       {shape: [4, 4], axis: null, picks: [3], low: 0, high: 4}
      middle_axis:        {shape: [2, 5, 3], axis: 1, picks: [7], low: 0, high: 5}
      negative_axis:      {shape: [2, 3, 5], axis: -1, picks: [2, 3], low: 0, high: 5}
      minus_rank:         {shape: [3, 2, 4], axis: -3, picks: [4], low: 0, high: 3}
      negative_rows:      {shape: [5, 3], axis: 0, picks: [9], low: -5, high: 0}
      negative_middle:    {shape: [2, 5, 3], axis: 1, picks: [2, 4], low: -5, high: 5}
      negative_last:      {shape: [3, 7], axis: 1, picks: [9], low: -7, high: 0}
      scalar_index:       {shape: [2, 5, 3], axis: 1, picks: [], low: 3, high: 4}
      scalar_last:        {shape: [2, 5, 3], axis: 1, picks: [], low: -1, high: 0}
      scalar_from_vector: {shape: [5], axis: 0, picks: [], low: -2, high: -1}
      one_index:          {shape: [2, 5, 3], axis: 1, picks: [1], low: 3, high: 4}
      index_rank_3:       {shape: [2, 4, 2], axis: 1, picks: [2, 1, 3], low: -4, high: 4}
      rank_5:             {shape: [2, 1, 3, 4, 2], axis: 3, picks: [3], low: -4, high: 4}
      embedding:          {shape: [1031, 17], axis: 0, picks: [2, 9], low: 0, high: 1031}
      past_16_bits:       {shape: [70001], axis: 0, picks: [33], low: 65000, high: 70001}
      many_indices:       {shape: [5], axis: 0, picks: [1031], low: -5, high: 5}
      no_indices:         {shape: [2, 3], axis: 1, picks: [0], low: 0, high: 3}
      empty_rows:         {shape: [3, 0], axis: 0, picks: [2], low: 0, high: 3}
    matrix: &index_types {index: [i32, i64]}
    inputs: &operands {x: *x, i: {dtype: $index, shape: $picks, random: {seed: 2, low: $low, high: $high}}}
    graph: [{op: Gather, in: [x, i], out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: *y}}

  - name: constant_indices
    doc: Runs of indices tempt a compiler to turn the node into a slice.
    each:
      both_ends: {i: [-4, 3, 0, -1], want: [10, 13, 10, 13]}
      run:       {i: [1, 2, 3], want: [11, 12, 13]}
      run_wraps: {i: [-2, -1, 0, 1], want: [12, 13, 10, 11]}
      shuffled:  {i: [0, 2, 1, 3], want: [10, 12, 11, 13]}
      last:      {i: -1, want: 13}
      last_kept: {i: [-1], want: [13]}
    inputs: {x: {dtype: i64, data: [10, 11, 12, 13]}}
    constants: {i: {dtype: i64, data: $i}}
    graph: [{op: Gather, in: [x, i], out: y}]
    expect: {outputs: {y: {dtype: i64, data: $want}}}

  - name: elements
    each:
      default_axis:    {shape: [3, 3], axis: null, picks: [3, 3], low: 0, high: 3}
      longer:          {shape: [2, 3, 4], axis: 1, picks: [2, 5, 4], low: 0, high: 3}
      negative_axis:   {shape: [2, 3, 4], axis: -1, picks: [2, 3, 2], low: 0, high: 4}
      negative_first:  {shape: [5, 3], axis: 0, picks: [4, 3], low: -5, high: 0}
      negative_last:   {shape: [3, 5], axis: 1, picks: [3, 4], low: -5, high: 5}
      smaller_indices: {shape: [3, 4, 5], axis: 1, picks: [2, 3, 2], low: 0, high: 4}
      not_broadcast:   {shape: [3, 4], axis: 1, picks: [1, 3], low: 0, high: 4}
      rank_5:          {shape: [2, 2, 3, 2, 3], axis: 2, picks: [2, 1, 4, 2, 2], low: -3, high: 3}
      long:            {shape: [2, 1031], axis: 1, picks: [2, 67], low: -1031, high: 1031}
      no_indices:      {shape: [2, 3], axis: 1, picks: [2, 0], low: 0, high: 3}
    matrix: *index_types
    inputs: *operands
    graph: [{op: GatherElements, in: [x, i], out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: *y}}

  - name: nd
    each: &tuples
      elements:        {shape: [2, 3, 4], batch: null, i: [[1, 2, 3], [0, 1, 2], [1, 0, 1]]}
      one_element:     {shape: [2, 3], batch: null, i: [1, 1]}
      rows:            {shape: [2, 3, 4], batch: null, i: [[[1, 2], [0, 1]], [[1, 0], [1, 2]]]}
      planes:          {shape: [3, 2, 4], batch: null, i: [[2], [0]]}
      negative:        {shape: [2, 3, 4], batch: null, i: [[-1, -3, -2], [0, -1, -4], [-2, 1, -1]]}
      rank_5:          {shape: [2, 3, 2, 4, 2], batch: null, i: [[1, 2, 0, 3], [0, 1, 1, 2]]}
      one_batch_axis:  {shape: [2, 3, 4], batch: 1, i: [[[2], [0], [1]], [[1], [1], [2]]]}
      batched_pairs:   {shape: [2, 3, 4], batch: 1, i: [[[2, 1], [0, 3]], [[1, 0], [2, 2]]]}
      batch_negative:  {shape: [2, 3, 4], batch: 1, i: [[-1, -3], [-2, -1]]}
      two_batch_axes:  {shape: [2, 3, 4, 2], batch: 2, i: [[[3], [0], [1]], [[2], [-1], [1]]]}
    inputs: {x: *x, i: {dtype: i64, data: $i}}
    graph: &gather_nd [{op: GatherND, in: [x, i], out: y, attrs: {batch_dims: $batch}}]
    expect: {outputs: {y: *y}}

  - name: nd_by_i32
    opset: 29
    each: *tuples
    inputs: {x: *x, i: {dtype: i32, data: $i}}
    graph: *gather_nd
    expect: {outputs: {y: *y}}

  - name: nd_of_no_indices
    inputs: {x: {dtype: f32, shape: [2, 3], fill: 1}, i: {dtype: i64, shape: [0, 1], data: []}}
    graph: [{op: GatherND, in: [x, i], out: y}]
    expect: {outputs: {y: {dtype: f32, shape: [0, 3], data: []}}}

  - name: index_out_of_range
    doc: The spec calls this an error, so an index may be neither clamped, wrapped nor cut to 32 bits.
    matrix: {op: [Gather, GatherElements, GatherND], i: [3, -4, 4294967296]}
    inputs: {x: {dtype: f32, data: [1, 2, 3]}, i: {dtype: i64, data: [$i]}}
    graph: [{op: $op, in: [x, i], out: y}]
    control: {inputs: {i: {dtype: i64, data: [2]}}}
    expect: {error: {stage: run, contains: out of range}}

  - name: refused
    each:
      no_such_axis:    {op: Gather, picks: [1], attrs: {axis: 2}, fits: [1], valid: {axis: 1}, why: out of range}
      other_rank:      {op: GatherElements, picks: [2], attrs: null, fits: [2, 3], valid: null, why: one rank}
      wider_indices:   {op: GatherElements, picks: [2, 4], attrs: null, fits: [2, 3], valid: null, why: only on axis 0}
      tuples_too_long: {op: GatherND, picks: [1, 3], attrs: null, fits: [1, 2], valid: null, why: last extent}
      other_batch:     {op: GatherND, picks: [3, 1], attrs: {batch_dims: 1}, fits: [2, 1], valid: {batch_dims: 1}, why: must agree}
    inputs: {x: {dtype: f32, shape: [2, 3]}, i: {dtype: i64, shape: $picks}}
    graph: [{op: $op, in: [x, i], out: y, attrs: $attrs}]
    control: {inputs: {i: {dtype: i64, shape: $fits}}, graph: [{op: $op, in: [x, i], out: y, attrs: $valid}]}
    expect: {error: {stage: compile, contains: $why}}
