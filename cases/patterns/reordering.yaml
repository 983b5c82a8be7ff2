# Two ops that an optimiser swaps, to work on fewer elements or to reach a node that it can fuse with.
# Most swaps hold only for some signs, fills or axes. Results are below 100, from at most nine terms.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 2e-5}
  expect: {every_output: {npz: patterns/reordering.npz, key: $case}}
  inputs: {x: {dtype: f32, shape: [1, 2, 4, 4], random: {seed: 1, low: -2, high: 2}}}
x-parts:
  - &window {kernel_shape: [2, 2], strides: [2, 2]}
  - &padded_window {kernel_shape: [2, 2], strides: [2, 2], pads: [1, 1, 1, 1]}
  - &pools
    max:            {pool: MaxPool, window: *window}
    average:        {pool: AveragePool, window: *window}
    counts_pads:    {pool: AveragePool, window: {<<: *padded_window, count_include_pad: 1}}
    global_max:     {pool: GlobalMaxPool, window: {}}
    global_average: {pool: GlobalAveragePool, window: {}}
  - &last {op: Neg, in: r, out: y}
cases:
  - name: arithmetic_then_pool
    each: *pools
    constants: {k: {dtype: f32, data: 1.5}}
    graph: [{op: Mul, in: [x, k], out: m}, {op: $pool, in: m, out: r, attrs: $window}, *last]
    variants:
      negative:         {constants: {k: {data: -1.5}}}
      one_negative:     {constants: {k: {data: [[[1.5]], [[-0.75]]]}}}
      along_width:      {constants: {k: {data: [0.5, 3, 2, 0.25]}}}
      negative_divisor: {constants: {k: {data: -1.5}}, nodes: {m: {op: Div}}}
      shifted:          {nodes: {m: {op: Add}}}
      taken_from:       {nodes: {m: {op: Sub, in: [k, x]}}}
      middle_is_output: {outputs: [y, m]}

  - name: function_then_pool
    each: *pools
    graph: [{op: Relu, in: x, out: m}, {op: $pool, in: m, out: r, attrs: $window}, *last]
    variants:
      sigmoid:        {nodes: {m: {op: Sigmoid}}}
      falling:        {nodes: {m: {op: Neg}}}
      not_monotone:   {nodes: {m: {op: Abs}}}
      negative_slope: {nodes: {m: {op: LeakyRelu, attrs: {alpha: -2}}}}
      pool_first:     {nodes: {m: {op: $pool, attrs: $window}, r: {op: Relu}}}

  - name: pad_then_function
    doc: The Pad can go last only if the function is applied to its fill too.
    each:
      relu:    {op: Relu, in: m}
      sigmoid: {op: Sigmoid, in: m}
      exp:     {op: Exp, in: m}
      abs:     {op: Abs, in: m}
      add:     {op: Add, in: [m, k]}
      mul:     {op: Mul, in: [m, k]}
    constants: {pads: {dtype: i64, data: [0, 0, 1, 0, 0, 0, 0, 1]}, k: {dtype: f32, data: 1.5}}
    graph: [{op: Pad, in: [x, pads], out: m}, {op: $op, in: $in, out: r}, *last]
    variants:
      negative_fill: {constants: {fill: {dtype: f32, data: -2}}, nodes: {m: {in: [x, pads, fill]}}}
      edge:          {nodes: {m: {attrs: {mode: edge}}}}

  - name: part_of_a_result
    doc: The part can be taken first only along an axis whose elements the op keeps apart.
    each:
      softmax:     {op: Softmax, in: x, attrs: {axis: -1}}
      log_softmax: {op: LogSoftmax, in: x, attrs: {axis: 3}}
      layer_norm:  {op: LayerNormalization, in: [x, row], attrs: {}}
      cum_sum:     {op: CumSum, in: [x, width], attrs: {}}
      triangle:    {op: Trilu, in: x, attrs: {}}
      broadcast:   {op: Add, in: [x, row], attrs: {}}
      window:      {op: MaxPool, in: x, attrs: {kernel_shape: [3, 3], pads: [1, 1, 1, 1]}}
    constants:
      row: {dtype: f32, data: [0.5, -3, 2, 0.25]}
      width: {dtype: i64, data: 3}
      from: {dtype: i64, data: [1]}
      to: {dtype: i64, data: [3]}
      axes: {dtype: i64, data: [3]}
    graph: [{op: $op, in: $in, out: m, attrs: $attrs}, {op: Slice, in: [m, from, to, axes], out: r}, *last]
    variants:
      rows:            {constants: {axes: {data: [-2]}}}
      channels:        {constants: {axes: {data: [1]}}}
      gathered:        {nodes: {r: {op: Gather, in: [m, from], attrs: {axis: -1}}}}
      whole_is_output: {constants: {axes: {data: [1]}}, outputs: [y, m]}
