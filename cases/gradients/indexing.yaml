# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  x: &dx {npz: gradients/indexing.npz, key: "${case}::x", tolerance: {atol: {npz: gradients/indexing.npz, key: "${case}::x::atol"}}}
  updates: &dupdates {npz: gradients/indexing.npz, key: "${case}::updates", tolerance: {atol: {npz: gradients/indexing.npz, key: "${case}::updates::atol"}}}
# Where no element is read twice, nothing is summed.
x-moved:
  x: &moved_x {npz: gradients/indexing.npz, key: "${case}::x", tolerance: exact}
  updates: &moved_updates {npz: gradients/indexing.npz, key: "${case}::updates", tolerance: exact}
x-operands:
  - &x {dtype: f32, shape: $x, random: {seed: 1, low: -1}}
  - &indices {dtype: i64, data: $indices}
  - &updates {dtype: f32, shape: $updates, random: {seed: 2, low: -1}}
defaults:
  backward: {y: {dtype: f32, shape: $y, random: {seed: 9, low: -1}}}
  expect: {gradients: {x: *moved_x}}
cases:
  - name: gather
    doc: Repeated indices add up, whether or not they count from the back.
    each:
      rows:           {op: Gather, x: [4, 3], indices: [2, 0, 2, -2], y: [4, 3], attrs: {}}
      middle_axis:    {op: Gather, x: [2, 3, 2], indices: [[0, 2], [-1, 2]], y: [2, 2, 2, 2], attrs: {axis: 1}}
      scalar_index:   {op: Gather, x: [3, 3], indices: 1, y: [3], attrs: {axis: -1}}
      elements:       {op: GatherElements, x: [2, 3], indices: [[0, 0, 2, -3], [1, 2, -1, 1]], y: [2, 4], attrs: {axis: 1}}
      fewer_elements: {op: GatherElements, x: [3, 3], indices: [[2, 0], [2, 1]], y: [2, 2], attrs: {}}
      tuples:         {op: GatherND, x: [2, 3], indices: [[1, 2], [0, 1], [-1, -1]], y: [3], attrs: {}}
      slices:         {op: GatherND, x: [3, 2, 2], indices: [[[2], [0]], [[2], [2]]], y: [2, 2, 2, 2], attrs: {}}
      batches:        {op: GatherND, x: [2, 3, 2], indices: [[[1], [1]], [[0], [-1]]], y: [2, 2, 2], attrs: {batch_dims: 1}}
    inputs: {x: *x, indices: *indices}
    graph: [{op: $op, in: [x, indices], out: y, attrs: $attrs}]
    expect: {gradients: {x: *dx}}

  - name: select
    each:
      compress:      {op: Compress, x: [3, 3], by: {dtype: bool, data: [false, true]}, y: [3, 1], attrs: {axis: 1}}
      compress_flat: {op: Compress, x: [2, 2], by: {dtype: bool, data: [true, false, true, true]}, y: [3], attrs: {}}
      time_first:    {op: ReverseSequence, x: [3, 3], by: {dtype: i64, data: [3, 1, 2]}, y: [3, 3], attrs: {}}
      batch_first:   {op: ReverseSequence, x: [2, 4, 2], by: {dtype: i64, data: [3, 4]}, y: [2, 4, 2], attrs: {batch_axis: 0, time_axis: 1}}
      upper:         {op: Trilu, x: [3, 3], by: {dtype: i64, data: 1}, y: [3, 3], attrs: {}}
      lower:         {op: Trilu, x: [2, 3, 4], by: {dtype: i64, data: -1}, y: [2, 3, 4], attrs: {upper: 0}}
    inputs: {x: *x}
    constants: {by: $by}
    graph: [{op: $op, in: [x, by], out: y, attrs: $attrs}]

  - name: top_k
    each:
      largest:  {x: [2, 5], y: [2, 3], attrs: {}}
      smallest: {x: [4, 3], y: [3, 3], attrs: {axis: 0, largest: 0}}
    inputs: {x: *x}
    constants: {k: {dtype: i64, data: [3]}}
    graph: [{op: TopK, in: [x, k], out: [y, places], attrs: $attrs}]

  - name: scatter
    doc: An element that is replaced gets nothing, and one that is added to gets what arrives.
    each:
      old:          {op: Scatter, version: 10, x: [3, 3], indices: [[1, 0, 2], [0, 2, 1]], updates: [2, 3], attrs: {}}
      elements:     {op: ScatterElements, version: 21, x: [3, 4], indices: [[3, 0], [-2, 1]], updates: [2, 2], attrs: {axis: 1}}
      elements_add: {op: ScatterElements, version: 21, x: [2, 3], indices: [[2, -1], [0, 1]], updates: [2, 2], attrs: {axis: 1, reduction: add}}
      tuples:       {op: ScatterND, version: 21, x: [3, 3], indices: [[0, 2], [-1, 1]], updates: [2], attrs: {}}
      slices:       {op: ScatterND, version: 21, x: [4, 2], indices: [[3], [0]], updates: [2, 2], attrs: {}}
      slices_add:   {op: ScatterND, version: 21, x: [3, 2], indices: [[2], [0], [2]], updates: [3, 2], attrs: {reduction: add}}
    opset: $version
    inputs: &scattered {x: *x, indices: *indices, updates: *updates}
    graph: [{op: $op, in: [x, indices, updates], out: y, attrs: $attrs}]
    backward: &like_x {y: {dtype: f32, shape: $x, random: {seed: 9, low: -1}}}
    expect: &both {gradients: {x: *moved_x, updates: *moved_updates}}

  - name: tensor_scatter
    each:
      linear:    {in: [x, updates, indices], x: [2, 2, 4, 1], indices: [2, 0], updates: [2, 2, 2, 1], attrs: {}}
      circular:  {in: [x, updates, indices], x: [2, 2, 4], indices: [3, 5], updates: [2, 2, 2], attrs: {mode: circular, axis: -1}}
      from_zero: {in: [x, updates], x: [2, 3, 2], indices: [1, 1], updates: [2, 2, 2], attrs: {}}
    opset: 24
    inputs: *scattered
    graph: [{op: TensorScatter, in: $in, out: y, attrs: $attrs}]
    backward: *like_x
    expect: *both
