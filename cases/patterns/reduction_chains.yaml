# Reductions that merge with each other or with a neighbour. Sums have at most 27 terms of a few
# units each, and may be taken in any order.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 2e-5}
  expect: {every_output: {npz: patterns/reduction_chains.npz, key: $case}}
  inputs: {x: &x {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -2, high: 3}}}
cases:
  - name: twice
    doc: Only some reductions of their own results are one reduction over both axes.
    opset: 12
    matrix: {op: [ReduceSum, ReduceMean, ReduceMax, ReduceL1, ReduceL2, ReduceSumSquare, ReduceLogSumExp, ReduceProd]}
    graph:
      - {op: $op, in: x, out: m, attrs: {axes: [0]}}
      - {op: $op, in: m, out: y, attrs: {axes: [1]}}
    variants:
      axes_shift: {nodes: {m: {attrs: {keepdims: 0}}, y: {attrs: {keepdims: 0}}}}

  - name: twice_by_operand
    opset: 18
    constants: {i: {dtype: i64, data: [1]}, j: {dtype: i64, data: [2]}}
    graph: [{op: ReduceSum, in: [x, i], out: m}, {op: ReduceSum, in: [m, j], out: y}]
    variants:
      opset_13:       {opset: 13}
      same_axis:      {nodes: {y: {in: [m, i]}}}
      same_axis_shifted: {nodes: {m: {attrs: {keepdims: 0}}, y: {in: [m, i]}}}
      second_drops:   {nodes: {y: {attrs: {keepdims: 0}}}}
      last_twice:     {constants: {i: {data: [-1]}}, nodes: {m: {attrs: {keepdims: 0}}, y: {in: [m, i], attrs: {keepdims: 0}}}}
      second_of_all:  {nodes: {y: {in: m}}}
      second_of_none: {nodes: {y: {in: m, attrs: {noop_with_empty_axes: 1}}}}
      max_of_sums:    {nodes: {y: {op: ReduceMax}}}
      min_of_maxima:  {nodes: {m: {op: ReduceMax}, y: {op: ReduceMin}}}
      mean_of_sums:   {nodes: {y: {op: ReduceMean}}}
      middle_is_output: {outputs: [y, m]}

  - name: then_unsqueeze
    constants: {at: {dtype: i64, data: [1]}}
    graph:
      - {op: ReduceMean, in: x, out: m, attrs: {axes: [1], keepdims: 0}}
      - {op: Unsqueeze, in: [m, at], out: y}
    variants:
      elsewhere:        {constants: {at: {data: [2]}}}
      from_the_end:     {constants: {at: {data: [-2]}}}
      one_of_two:       {nodes: {m: {attrs: {axes: [1, 2]}}}}
      already_kept:     {nodes: {m: {attrs: {keepdims: null}}}}
      middle_read_again: {nodes: {z: {op: Sub, in: [x, m]}}}
      opset_11:         {opset: 11, nodes: {y: {in: m, attrs: {axes: [0]}}}}
      squeezed:         {nodes: {m: {attrs: {keepdims: 1}}, y: {op: Squeeze}}}
      one_of_two_squeezed: {nodes: {m: {attrs: {keepdims: 1, axes: [0, 1]}}, y: {op: Squeeze}}}
      every_one_squeezed: {inputs: {x: {shape: [1, 3, 3]}}, nodes: {m: {attrs: {keepdims: 1}}, y: {op: Squeeze, in: m}}}

  - name: over_one_element
    doc: Some reductions change even a single element.
    opset: 12
    matrix: {op: [ReduceSum, ReduceMin, ReduceL1, ReduceL2, ReduceSumSquare, ReduceLogSumExp], keepdims: [0, 1]}
    inputs: {x: {<<: *x, shape: [3, 1, 3]}}
    graph: [{op: $op, in: x, out: m, attrs: {axes: [1], keepdims: $keepdims}}, {op: Neg, in: m, out: y}]

  - name: sum_over_count
    inputs: {x: {<<: *x, shape: [2, 3, 4]}}
    constants: {axes: {dtype: i64, data: [2]}, count: {dtype: f32, data: 4}}
    graph: [{op: ReduceSum, in: [x, axes], out: m}, {op: Div, in: [m, count], out: y}]
    variants:
      one_less:     {constants: {count: {data: 3}}}
      nearly:       {constants: {count: {data: 4.01}}}
      two_axes:     {constants: {axes: {data: [1, 2]}}}
      higher_rank:  {constants: {count: {data: [[[[4]]]]}}}
      several:      {constants: {count: {data: [4, 5]}}}
      reversed:     {inputs: {x: {random: {seed: 1, low: 1, high: 3}}}, nodes: {y: {in: [count, m]}}}
      drops_axis:   {nodes: {m: {attrs: {keepdims: 0}}}}
      by_reciprocal: {constants: {count: {data: 0.25}}, nodes: {y: {op: Mul}}}
      sum_is_output: {outputs: [y, m]}

  - name: after_an_op
    doc: A factor or an offset passes through some reductions, and changes others.
    each:
      max_of_scaled:   {op: Mul, k: 2, reduce: ReduceMax}
      max_of_negated:  {op: Mul, k: -2, reduce: ReduceMax}
      norm_of_negated: {op: Mul, k: -2, reduce: ReduceL2}
      product_of_scaled: {op: Mul, k: 2, reduce: ReduceProd}
      sum_of_weighted: {op: Mul, k: [2, -3, 0.5], reduce: ReduceSum}
      sum_of_shifted:  {op: Add, k: 2, reduce: ReduceSum}
      sum_of_squares:  {op: Pow, k: 2, reduce: ReduceSum}
      sum_of_cubes:    {op: Pow, k: 3, reduce: ReduceSum}
    opset: 12
    constants: {k: {dtype: f32, data: $k}}
    graph: [{op: $op, in: [x, k], out: m}, {op: $reduce, in: m, out: y, attrs: {axes: [-1]}}]

  - name: as_a_pool
    inputs: {x: {<<: *x, shape: [2, 2, 2, 2]}}
    graph: [{op: ReduceMean, in: x, out: y, attrs: {axes: [2, 3]}}]
    variants:
      drops_axes:    {nodes: {y: {attrs: {keepdims: 0}}}}
      channels_last: {nodes: {y: {attrs: {axes: [1, 2]}}}}
      rank_5:        {inputs: {x: {shape: [1, 2, 2, 2, 2]}}}
