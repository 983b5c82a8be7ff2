# Scatter, ScatterElements, ScatterND and TensorScatter. Sums and products are of small whole
# numbers, so they are exact in any order.
x-y: &y {npz: ops/scatter.npz, key: $case}
x-x: &x {dtype: f32, shape: $shape, random: {seed: 1}}
x-u: &u {dtype: f32, shape: $updates, random: {seed: 2, low: -2, high: -1}}
x-ops: &ops
  elements: {op: ScatterElements, picks: [4]}
  nd:       {op: ScatterND, picks: [4, 1]}
x-repeated: &repeated {dtype: i64, shape: $picks, data: [1, 2, 1, 1]}
defaults:
  tolerance: bits
cases:
  - name: elements
    each: &places
      default_axis:    {shape: [3, 3], axis: null, updates: [2, 3], i: [2, 0, 1, 0, 1, 2]}
      middle_axis:     {shape: [2, 4, 2], axis: 1, updates: [2, 2, 2], i: [3, 0, 1, 2, 0, 3, 2, 1]}
      negative_axis:   {shape: [2, 5], axis: -1, updates: [2, 2], i: [4, 1, 0, 3]}
      negative:        {shape: [2, 5], axis: 1, updates: [2, 2], i: [-1, -5, 0, -2]}
      smaller_indices: {shape: [3, 4, 3], axis: 1, updates: [2, 1, 2], i: [3, 0, 1, 2]}
      rank_5:          {shape: [2, 1, 3, 2, 2], axis: 2, updates: [2, 1, 1, 2, 2], i: [2, 0, 1, 2, 0, 1, 1, 2]}
      long:            {shape: [300], axis: 0, updates: [3], i: [299, 128, 257]}
      no_updates:      {shape: [2, 3], axis: 0, updates: [0, 3], i: []}
    matrix: {index: [i32, i64]}
    inputs: &placed {x: *x, i: {dtype: $index, shape: $updates, data: $i}, u: *u}
    graph: [{op: ScatterElements, in: [x, i, u], out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: *y}}

  - name: before_opset_11
    opset: 10
    each: *places
    matrix: {index: [i32, i64]}
    exclude: [{each: negative}]
    inputs: *placed
    graph: [{op: Scatter, in: [x, i, u], out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: *y}}

  - name: nd
    each: &tuples
      elements:    {shape: [2, 3, 4], updates: [3], i: [[1, 2, 3], [0, 1, 2], [1, 0, 1]]}
      one_element: {shape: [2, 3], updates: [], i: [1, 1]}
      rows:        {shape: [2, 3, 4], updates: [2, 2, 4], i: [[[1, 2], [0, 1]], [[1, 0], [0, 0]]]}
      planes:      {shape: [3, 2, 4], updates: [2, 2, 4], i: [[2], [0]]}
      negative:    {shape: [2, 3, 4], updates: [3], i: [[-1, -3, -2], [0, -1, -4], [-2, 1, -1]]}
      rank_5:      {shape: [2, 3, 2, 2, 2], updates: [2, 2], i: [[1, 2, 0, 1], [0, 1, 1, 0]]}
      odd_rows:    {shape: [3, 33], updates: [1, 33], i: [[1]]}
    inputs: {x: *x, i: {dtype: i64, data: $i}, u: *u}
    graph: &scatter_nd [{op: ScatterND, in: [x, i, u], out: y}]
    expect: {outputs: {y: *y}}

  - name: nd_by_i32
    opset: 29
    each: *tuples
    inputs: {x: *x, i: {dtype: i32, data: $i}, u: *u}
    graph: *scatter_nd
    expect: {outputs: {y: *y}}

  - name: reduction
    doc: The data's own element takes part once, and so does each of the repeated updates.
    each: *ops
    matrix: {reduction: [add, mul, max, min], t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [7, 3, 9, 1]}, i: *repeated, u: {dtype: $t, data: [2, 6, 5, 4]}}
    graph: &reduce [{op: $op, in: [x, i, u], out: y, attrs: {reduction: $reduction}}]
    expect: {outputs: {y: {dtype: $t, npz: ops/scatter.npz, key: "${reduction}::${t}"}}}

  - &reduction_edges
    name: reduction_edges
    each:
      negative_max:  {t: f32, reduction: max, x: [-9, -8, -1], u: [-5, -6, -3, -4], want: [-9, -3, -1]}
      infinite_max:  {t: f32, reduction: max, x: [0, -.inf, -.inf], u: [1, -.inf, .inf, 2], want: [0, .inf, -.inf]}
      infinite_min:  {t: f32, reduction: min, x: [0, .inf, .inf], u: [1, .inf, -.inf, 2], want: [0, -.inf, .inf]}
      nan_sum:       {t: f32, reduction: add, x: [0, 1, .nan], u: [.inf, 1, -.inf, 2], want: [0, .nan, .nan]}
      wide_sum:      {t: i64, reduction: add, x: [0, 9007199254740992, -1], u: [1, -9007199254740992, 1, 1], want: [0, 9007199254740995, -9007199254740993]}
      wide_max:      {t: i64, reduction: max, x: [0, 9007199254740992, -7], u: [1, -8, 9007199254740993, 1], want: [0, 9007199254740993, -7]}
      unsigned_min:  {t: u32, reduction: min, x: [0, 4294967295, 1], u: [7, 2147483648, 2147483648, 9], want: [0, 7, 1]}
    inputs: &edges
      x: {dtype: $t, data: $x}
      i: {dtype: i64, data: [1, 2, 1, -2]}
      tuples: {dtype: i64, data: [[1], [2], [1], [-2]]}
      u: {dtype: $t, data: $u}
    graph: &both
      - {op: ScatterElements, in: [x, i, u], out: y, attrs: {reduction: $reduction}}
      - {op: ScatterND, in: [x, tuples, u], out: z, attrs: {reduction: $reduction}}
    expect: &both_give {outputs: {y: {dtype: $t, data: $want}, z: {dtype: $t, data: $want}}}

  - <<: *reduction_edges
    tags: [house-rule]
    each:
      bool_sum:      {t: bool, reduction: add, x: [0, 1, 0], u: [1, 1, 0, 0], want: [0, 1, 1]}
      bool_product:  {t: bool, reduction: mul, x: [1, 1, 1], u: [1, 1, 0, 1], want: [1, 0, 1]}

  - name: reduction_by_house_rules
    tags: [house-rule]
    each:
      nan_max:   {t: f32, reduction: max, x: [0, 1, .nan], u: [2, 1, .nan, 3], want: [0, .nan, .nan]}
      nan_min:   {t: f32, reduction: min, x: [0, 1, .nan], u: [2, 1, .nan, 0], want: [0, .nan, .nan]}
      sum_wraps: {t: i8, reduction: add, x: [0, 100, -128], u: [20, -1, 10, 1], want: [0, -125, 127]}
      last_wins: {t: f32, reduction: none, x: [0, 1, 2], u: [3, 4, 5, 6], want: [0, 6, 4]}
    inputs: *edges
    graph: *both
    expect: *both_give

  - name: mean
    opset: 29
    each:
      floats:      {t: f32, reduction: mean, x: [7, 1, 2], u: [2, 5, 3, 4], want: [7, 2.5, 3.5]}
      rounds_down: {t: i32, reduction: mean, x: [7, 1, -2], u: [2, -5, 3, 5], want: [7, 2, -4]}
      large_bytes: {t: u8, reduction: mean, x: [7, 255, 200], u: [255, 202, 255, 251], want: [7, 254, 201]}
    inputs: *edges
    graph: *both
    expect: *both_give

  - name: many_collisions
    each:
      elements: {op: ScatterElements, picks: [131, 3]}
      nd:       {op: ScatterND, picks: [131, 1]}
    matrix: {reduction: [add, max, min], t: [i32, i64]}
    inputs:
      x: {dtype: $t, shape: [5, 3], random: {seed: 1, low: -99, high: 99}}
      i: {dtype: i64, shape: $picks, random: {seed: 2, low: -5, high: 5}}
      u: {dtype: $t, shape: [131, 3], random: {seed: 3, low: -99, high: 99}}
    graph: *reduce
    expect: {outputs: {y: *y}}

  - name: leaves_its_data_alone
    doc: The data is read again afterwards, and again on the next run.
    each:
      elements: {op: ScatterElements, picks: [1]}
      nd:       {op: ScatterND, picks: [1, 1]}
    constants: {x: {dtype: f32, data: [1, 2]}}
    inputs: {i: {dtype: i64, shape: $picks, fill: 0}, u: {dtype: f32, data: [9]}}
    graph: [{op: $op, in: [x, i, u], out: changed}, {op: Sub, in: [changed, x], out: y}]
    runs:
      - expect: {outputs: {y: {dtype: f32, data: [8, 0]}}}
      - {inputs: {i: {dtype: i64, shape: $picks, fill: 1}}, expect: {outputs: {y: {dtype: f32, data: [0, 7]}}}}

  - name: index_out_of_range
    each:
      elements: {op: ScatterElements, picks: [2]}
      nd:       {op: ScatterND, picks: [2, 1]}
    matrix: {i: [3, -4]}
    inputs: {x: {dtype: f32, data: [1, 2, 3]}, i: {dtype: i64, shape: $picks, data: [0, $i]}, u: {dtype: f32, shape: [2], fill: 0}}
    graph: [{op: $op, in: [x, i, u], out: y}]
    control: {inputs: {i: {dtype: i64, shape: $picks, data: [0, 2]}}}
    expect: {error: {stage: run, contains: out of range}}

  - name: refused
    each:
      other_updates:     {op: ScatterElements, opset: 21, updates: [3], attrs: null, valid_opset: 21, valid: null, why: updates must be}
      unknown_reduction: {op: ScatterElements, opset: 21, updates: [2], attrs: {reduction: sum}, valid_opset: 21, valid: {reduction: add}, why: reduction must be}
      max_too_early:     {op: ScatterElements, opset: 16, updates: [2], attrs: {reduction: max}, valid_opset: 18, valid: {reduction: max}, why: needs opset 18}
      old_other_updates: {op: Scatter, opset: 10, updates: [3], attrs: null, valid_opset: 10, valid: null, why: updates must be}
    opset: $opset
    inputs: {x: {dtype: f32, shape: [4]}, i: {dtype: i64, data: [0, 1]}, u: *u}
    graph: [{op: $op, in: [x, i, u], out: y, attrs: $attrs}]
    control:
      inputs: {u: {dtype: f32, shape: [2]}}
      graph: [{op: $op, in: [x, i, u], out: y, attrs: $valid}]
      opset: $valid_opset
    expect: {error: {stage: compile, contains: $why}}

  - name: cache
    opset: 24
    each:
      from_the_start: {shape: [2, 2, 4, 3], updates: [2, 2, 2, 3], in: [x, u], at: [], attrs: null}
      per_sample:     {shape: [3, 2, 5, 2], updates: [3, 2, 2, 2], in: &all [x, u, at], at: [3, 0, 1], attrs: null}
      axis_one:       {shape: [2, 4, 2, 3], updates: [2, 1, 2, 3], in: *all, at: [3, 1], attrs: {axis: 1}}
      last_axis:      {shape: [2, 3, 4], updates: [2, 3, 2], in: *all, at: [1, 2], attrs: {axis: -1}}
      circular:       {shape: [2, 2, 4, 2], updates: [2, 2, 3, 2], in: *all, at: [3, 9], attrs: {mode: circular}}
      many_heads:     {shape: [3, 4, 2, 1], updates: [3, 4, 1, 1], in: *all, at: [1, 2, 5], attrs: {mode: circular}}
      no_steps:       {shape: [2, 3, 2], updates: [2, 0, 2], in: *all, at: [1, 2], attrs: null}
    inputs: {x: *x, u: *u, at: {dtype: i64, data: $at}}
    graph: [{op: TensorScatter, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - name: cache_refused
    opset: 24
    each:
      batch_axis:  {updates: [2, 3, 2], attrs: {axis: 0}, why: is the batch}
      too_long:    {updates: [2, 4, 2], attrs: {axis: 1}, why: is longer than}
      other_width: {updates: [2, 3, 3], attrs: {axis: 1}, why: must agree}
    inputs: {x: {dtype: f32, shape: [2, 3, 2]}, u: *u}
    graph: [{op: TensorScatter, in: [x, u], out: y, attrs: $attrs}]
    control:
      inputs: {u: {dtype: f32, shape: [2, 3, 2]}}
      graph: [{op: TensorScatter, in: [x, u], out: y, attrs: {axis: 1}}]
    expect: {error: {stage: compile, contains: $why}}
