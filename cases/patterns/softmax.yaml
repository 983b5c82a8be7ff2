# Softmax and LogSoftmax as exporters spell them out, which optimisers fuse back into one node.
# Results are at most a few units, and pass through five roundings or so.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-5}
  expect: {every_output: {npz: patterns/softmax.npz, key: $case}}
cases:
  - name: shifted
    inputs: {x: {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: {axes: {dtype: i64, data: [-1]}}
    graph:
      - {op: ReduceMax, in: x, out: top, attrs: {axes: [-1]}}
      - {op: Sub, in: [x, top], out: shifted}
      - {op: Exp, in: shifted, out: e}
      - {op: ReduceSum, in: [e, axes], out: total}
      - {op: Div, in: [e, total], out: y}
    variants:
      middle_axis:      {constants: {axes: {data: [1]}}, nodes: {top: {attrs: {axes: [1]}}}}
      two_axes:         {constants: {axes: {data: [1, 2]}}, nodes: {top: {attrs: {axes: [1, 2]}}}}
      max_over_another: {nodes: {top: {attrs: {axes: [1]}}}}
      sum_over_another: {constants: {axes: {data: [0]}}}
      sum_drops_axis:   {nodes: {total: {attrs: {keepdims: 0}}}}
      max_drops_axis:   {nodes: {top: {attrs: {keepdims: 0}}}}
      shift_reversed:   {nodes: {shifted: {in: [top, x]}}}
      ratio_reversed:   {nodes: {y: {in: [total, e]}}}
      mean_for_sum:     {nodes: {total: {op: ReduceMean, in: e, attrs: {axes: [-1]}}}}
      sum_unshifted:    {nodes: {raw: {op: Exp, in: x}, total: {in: [raw, axes]}}}
      fed_axes:         {inputs: {axes: {}}}
      exp_is_output:    {outputs: [y, e]}
      sum_read_again:   {nodes: {log_total: {op: Log, in: total}}}
      no_rows:          {inputs: {x: {shape: [0, 3, 3]}}}
