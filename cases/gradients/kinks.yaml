# Where an op has no derivative. Each sum here is of small whole numbers and halves, so it is exact.
defaults:
  tags: [house-rule]
  tolerance: exact
  inputs: {x: {dtype: f32, data: $x}}
  backward: {y: {dtype: f32, data: $arrives}}
  expect: {gradients: {x: {dtype: f32, data: $want}}}
cases:
  - name: at_zero
    doc: Relu and Abs give 0, and the others take their negative side, at both zeros.
    each:
      relu:       {op: Relu, attrs: {}, want: [0, 0]}
      abs:        {op: Abs, attrs: {}, want: [0, 0]}
      leaky_relu: {op: LeakyRelu, attrs: {alpha: 0.25}, want: [1, 2]}
      elu:        {op: Elu, attrs: {alpha: 0.5}, want: [2, 4]}
      selu:       {op: Selu, attrs: {alpha: 0.5, gamma: 3}, want: [6, 12]}
      celu:       {op: Celu, attrs: {alpha: 0.5}, want: [4, 8]}
    inputs: {x: {dtype: f32, data: [0, -0.0]}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    backward: {y: {dtype: f32, data: [4, 8]}}

  - name: at_corners
    each:
      hard_sigmoid:     {op: HardSigmoid, attrs: {alpha: 0.25}, x: [-2, 1, 2], want: [0, 1, 0]}
      hard_swish:       {op: HardSwish, attrs: {}, x: [-3, 0, 3], want: [0, 2, 8]}
      thresholded_relu: {op: ThresholdedRelu, attrs: {alpha: 2}, x: [1, 2, 3], want: [0, 0, 8]}
      shrink:           {op: Shrink, attrs: {lambd: 2}, x: [-2, 2, 3], want: [0, 0, 8]}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    backward: {y: {dtype: f32, data: [2, 4, 8]}}

  - name: clip_at_its_bounds
    doc: x gets the gradient, and the bounds do not.
    inputs: {x: {dtype: f32, data: [-1, 2]}, low: {dtype: f32, data: -1}, high: {dtype: f32, data: 2}}
    graph: [{op: Clip, in: [x, low, high], out: y}]
    backward: {y: {dtype: f32, data: [4, 8]}}
    expect: {gradients: {x: {dtype: f32, data: [4, 8]}, low: {dtype: f32, data: 0}, high: {dtype: f32, data: 0}}}

  - name: of_two
    doc: Max and Min share a tie. Pow gives the base 0 where the exponent is 0, and the exponent 0 where the base is.
    each:
      max:   {op: Max, a: [1, 5], b: [1, 3], da: [2, 8], db: [2, 0]}
      min:   {op: Min, a: [1, 5], b: [1, 3], da: [2, 0], db: [2, 8]}
      prelu: {op: PRelu, a: [0, -2], b: [0.25, 0.5], da: [1, 4], db: [0, -16]}
      pow:   {op: Pow, a: [0, 0], b: [0, 2], da: [0, 0], db: [0, 0]}
    inputs: {a: {dtype: f32, data: $a}, b: {dtype: f32, data: $b}}
    graph: [{op: $op, in: [a, b], out: y}]
    backward: {y: {dtype: f32, data: [4, 8]}}
    expect: {gradients: {a: {dtype: f32, data: $da}, b: {dtype: f32, data: $db}}}

  - name: three_tie
    doc: Each gets a third, where joining two at a time would give the last a half.
    matrix: {op: [Max, Min]}
    inputs: {a: &one {dtype: f32, data: [1]}, b: *one, c: *one}
    graph: [{op: $op, in: [a, b, c], out: y}]
    backward: {y: {dtype: f32, data: [12]}}
    tolerance: {ulp: 2} # Div need not be exact.
    expect: {gradients: {a: &third {dtype: f32, data: [4]}, b: *third, c: *third}}

  - name: reduced
    doc: Ties share equally. A norm of 0 gives 0.
    each:
      max: {op: ReduceMax, x: [[3, 1, 3, 2], [5, 5, 5, 5]], want: [[2, 0, 2, 0], [2, 2, 2, 2]]}
      min: {op: ReduceMin, x: [[3, 1, 1, 2], [5, 5, 5, 5]], want: [[0, 2, 2, 0], [2, 2, 2, 2]]}
      l1:  {op: ReduceL1, x: [[0, -2], [3, 0]], want: [[0, -4], [8, 0]]}
      l2:  {op: ReduceL2, x: [[0, 0], [0, -2]], want: [[0, 0], [0, -8]]}
    constants: {axes: {dtype: i64, data: [1]}}
    graph: [{op: $op, in: [x, axes], out: y}]
    backward: {y: {dtype: f32, data: [[4], [8]]}}

  - name: in_windows
    doc: The first of the largest gets it all. A norm of 0 gives 0.
    each:
      max_pool:   {op: MaxPool, attrs: {kernel_shape: [2, 2]}, x: [[[[1, 3, 3], [3, 3, 2]]]], arrives: [[[[4, 8]]]], want: [[[[0, 12, 0], [0, 0, 0]]]]}
      global_max: {op: GlobalMaxPool, attrs: {}, x: [[[[1, 3], [3, 2]]]], arrives: [[[[4]]]], want: [[[[0, 4], [0, 0]]]]}
      lp_pool:    {op: LpPool, attrs: {kernel_shape: [2]}, x: [[[0, 0, -1]]], arrives: [[[4, 8]]], want: [[[0, 0, -8]]]}
      lp_norm:    {op: LpNormalization, attrs: {}, x: [[0, 0], [0, 2]], arrives: [[1, 2], [4, 8]], want: [[0, 0], [2, 0]]}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]

  - name: top_k_follows_its_indices
    each: {lower_first: {x: [2, 5, 2, 5], arrives: [1, 2, 4], want: [4, 1, 0, 2]}}
    constants: {k: {dtype: i64, data: [3]}}
    graph: [{op: TopK, in: [x, k], out: [y, places]}]

  - name: last_update_wins
    each:
      elements: {op: ScatterElements, indices: [1, 2, -2]}
      tuples:   {op: ScatterND, indices: [[1], [2], [-2]]}
    inputs:
      x: {dtype: f32, data: [1, 2, 3]}
      indices: {dtype: i64, data: $indices}
      updates: {dtype: f32, data: [5, 6, 7]}
    graph: [{op: $op, in: [x, indices, updates], out: y}]
    backward: {y: {dtype: f32, data: [2, 4, 8]}}
    expect: {gradients: {x: {dtype: f32, data: [2, 0, 0]}, updates: {dtype: f32, data: [0, 8, 4]}}}
