# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  x: &dx {npz: gradients/reduce.npz, key: "${case}::x", tolerance: {atol: {npz: gradients/reduce.npz, key: "${case}::x::atol"}}}
defaults:
  inputs: {x: {dtype: f32, shape: [2, 3, 3], random: {seed: 1, low: -2, high: 2}}}
  backward: {y: {dtype: f32, shape: $y, random: {seed: 9, low: -1}}}
  expect: {gradients: {x: *dx}}
cases:
  - name: over
    doc: The last two extents are equal, so a gradient that is spread along the wrong one still fits.
    each: &axes
      last_dropped: {axes: [-1], keep: 0, y: [2, 3]}
      outer_kept:   {axes: [2, 0], keep: 1, y: [1, 3, 1]}
    matrix: {op: [ReduceSum, ReduceMean, ReduceProd, ReduceMax, ReduceMin, ReduceL1, ReduceL2, ReduceLogSumExp, ReduceSumSquare]}
    constants: &constant_axes {axes: {dtype: i64, data: $axes}}
    graph: [{op: $op, in: [x, axes], out: y, attrs: {keepdims: $keep}}]

  - name: log_sum
    each: *axes
    inputs: {x: {dtype: f32, shape: [2, 3, 3], random: {seed: 1, low: 0.25, high: 2}}}
    constants: *constant_axes
    graph: [{op: ReduceLogSum, in: [x, axes], out: y, attrs: {keepdims: $keep}}]

  - name: without_axes
    each:
      sum:         {op: ReduceSum, attrs: {}, y: [1, 1, 1]}
      mean:        {op: ReduceMean, attrs: {keepdims: 0}, y: []}
      max:         {op: ReduceMax, attrs: {keepdims: 0}, y: []}
      mean_noop:   {op: ReduceMean, attrs: {noop_with_empty_axes: 1}, y: [2, 3, 3]}
      square_noop: {op: ReduceSumSquare, attrs: {noop_with_empty_axes: 1}, y: [2, 3, 3]}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]

  - name: axes_as_an_attribute
    matrix: {op: [ReduceSum, ReduceMean, ReduceMax]}
    opset: 11
    graph: [{op: $op, in: x, out: y, attrs: {axes: [1], keepdims: 0}}]
    backward: {y: {dtype: f32, shape: [2, 3], random: {seed: 9, low: -1}}}

  - name: product_with_zeros
    doc: Each element's slope is the product of the others, which y / x cannot give at a zero.
    each:
      one: {x: [[2, 0, 3], [1, 2, 4]], want: [[0, 12, 0], [-8, -4, -2]]}
      two: {x: [[0, 5, 0], [0, 2, 4]], want: [[0, 0, 0], [-8, 0, 0]]}
    inputs: {x: {dtype: f32, data: $x}}
    constants: {axes: {dtype: i64, data: [1]}}
    graph: [{op: ReduceProd, in: [x, axes], out: y, attrs: {keepdims: 0}}]
    backward: {y: {dtype: f32, data: [2, -1]}}
    tolerance: {ulp: 4}
    expect: {gradients: {x: {dtype: f32, data: $want}}}

  - name: log_sum_exp_of_large_operands
    doc: exp(x) overflows. exp(x - y) does not, but has the error of y, which is up to 2^-17 for each ULP.
    tags: [function-body]
    inputs: {x: {dtype: f32, data: [100, 101, 99.5]}}
    graph: [{op: ReduceLogSumExp, in: x, out: y}]
    backward: {y: {dtype: f32, data: [-0.75]}}
    tolerance: {rtol: 2.0e-5}
    expect: {gradients: {x: {npz: gradients/reduce.npz, key: $case}}}

  - name: sum_to
    each:
      leading:   {y: [3]}
      stretched: {y: [3, 1]}
    graph: [{op: SumTo, in: x, out: y, attrs: {shape: $y}}]

  - name: cum_sum
    matrix: {exclusive: [0, 1], reverse: [0, 1]}
    constants: {axis: {dtype: i64, data: -2}}
    graph: [{op: CumSum, in: [x, axis], out: y, attrs: {exclusive: $exclusive, reverse: $reverse}}]
    backward: {y: {dtype: f32, shape: [2, 3, 3], random: {seed: 9, low: -1}}}
