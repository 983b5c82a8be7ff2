# Refusals and edges of the ops that select elements by an operand's values.
cases:
  - name: gather_index_past_the_end
    inputs:
      x: {dtype: f32, data: [1, 2, 3]}
      i: {dtype: i64, data: [0, 3]}
    graph: [{op: Gather, in: [x, i], out: y}]
    control: {inputs: {i: {dtype: i64, data: [0, 2]}}}
    expect: {error: {contains: "index 3 is out of range for axis 0 of f32[3]", stage: run}}

  - name: gather_nd_checks_each_coordinate
    doc: The flat position of [0, 2] lies inside the data, but the index is out of range.
    inputs:
      x: {dtype: f32, data: [[1, 2], [3, 4]]}
      i: {dtype: i64, data: [[0, 2]]}
    graph: [{op: GatherND, in: [x, i], out: y}]
    control: {inputs: {i: {dtype: i64, data: [[0, 1]]}}}
    expect: {error: {contains: "index 2 is out of range for axis 1", stage: run}}

  - name: scatter_nd_updates_of_the_wrong_shape
    inputs:
      x: {dtype: f32, data: [[1, 2], [3, 4]]}
      i: {dtype: i64, data: [[0]]}
      u: {dtype: f32, data: [5, 6]}
    graph: [{op: ScatterND, in: [x, i, u], out: y}]
    control: {inputs: {u: {dtype: f32, data: [[5, 6]]}}}
    expect: {error: {contains: "updates must be f32[1, 2], but is f32[2]", stage: compile}}

  - name: scatter_keeps_the_last_of_repeated_updates
    inputs:
      x: {dtype: i32, data: [1, 2]}
      i: {dtype: i64, data: [1, -1]}
      u: {dtype: i32, data: [5, 6]}
    graph: [{op: ScatterElements, in: [x, i, u], out: y}]
    expect: {outputs: {y: {dtype: i32, data: [1, 6]}}}
    tags: [house-rule]

  - name: scatter_add_rounds_once
    doc: In f16, 2048 + 1 is 2048, so adding one update at a time would lose both.
    inputs:
      x: {dtype: f16, data: [2048, -0.0]}
      i: {dtype: i64, data: [0, 0, 1]}
      u: {dtype: f16, data: [1, 1, -0.0]}
    graph: [{op: ScatterElements, in: [x, i, u], out: y, attrs: {reduction: add}}]
    expect: {outputs: {y: {dtype: f16, data: [2050, -0.0]}}}
    tolerance: bits
    tags: [house-rule]

  - name: scatter_mean_of_huge_floats_is_finite
    tags: [house-rule]
    opset: 29
    inputs:
      x: {dtype: f64, data: [1.5e+308]}
      i: {dtype: i64, data: [0]}
      u: {dtype: f64, data: [1.7e+308]}
    graph: [{op: ScatterElements, in: [x, i, u], out: y, attrs: {reduction: mean}}]
    expect: {outputs: {y: {dtype: f64, data: [1.6e+308]}}}

  - name: tensor_scatter_past_the_end_of_the_cache
    opset: 24
    inputs:
      cache: {dtype: f32, data: [[1, 2, 3]]}
      update: {dtype: f32, data: [[4, 5]]}
      at: {dtype: i64, data: [2]}
    graph: [{op: TensorScatter, in: [cache, update, at], out: y, attrs: {axis: 1}}]
    control: {inputs: {at: {dtype: i64, data: [1]}}}
    expect: {error: {contains: "2 steps from write index 2 do not fit a cache of 3", stage: run}}
    tags: [house-rule]

  - name: unique_joins_nans_and_zeros
    inputs:
      x: {dtype: f32, data: [.nan, -0.0, 1, 0.0, .nan]}
    graph: [{op: Unique, in: [x], out: [y, first, inverse, counts]}]
    expect:
      outputs:
        y: {dtype: f32, data: [-0.0, 1, .nan]}
        first: {dtype: i64, data: [1, 2, 0]}
        inverse: {dtype: i64, data: [2, 0, 1, 0, 2]}
        counts: {dtype: i64, data: [2, 1, 2]}
    tolerance: bits
    tags: [house-rule, shape-rule]
