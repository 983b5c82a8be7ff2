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
      max_subtracted_from_another: {nodes: {z: {op: Cos, in: x}, shifted: {in: [z, top]}}}
      min_for_max:      {nodes: {top: {op: ReduceMin, attrs: {axes: [-1]}}}}
      axes_with_a_gap:  {constants: {axes: {data: [0, 2]}}, nodes: {top: {attrs: {axes: [0, 2]}}}}
      large_operands:   {inputs: {x: {data: [[200, 201, 198], [-300, -301, -298]]}}}
      opset_12_middle_axis:
        doc: Softmax of this opset would flatten the axes that follow.
        opset: 12
        nodes: {top: {attrs: {axes: [1]}}, total: {in: e, attrs: {axes: [1]}}}

  - name: log_softmax
    inputs: &x {x: {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: {axes: {dtype: i64, data: [-1]}}
    graph:
      - {op: ReduceMax, in: x, out: top, attrs: {axes: [-1]}}
      - {op: Sub, in: [x, top], out: shifted}
      - {op: Exp, in: shifted, out: e}
      - {op: ReduceSum, in: [e, axes], out: total}
      - {op: Log, in: total, out: log}
      - {op: Sub, in: [shifted, log], out: y}
    variants:
      middle_axis:       {constants: {axes: {data: [1]}}, nodes: {top: {attrs: {axes: [1]}}}}
      max_over_another:  {nodes: {top: {attrs: {axes: [1]}}}}
      sum_over_another:  {constants: {axes: {data: [0]}}}
      sum_drops_axis:    {nodes: {total: {attrs: {keepdims: 0}}}}
      from_unshifted:    {nodes: {y: {in: [x, log]}}}
      reversed:          {nodes: {y: {in: [log, shifted]}}}
      shifted_is_output: {outputs: [y, shifted]}

  - name: log_of_softmax
    inputs: *x
    graph:
      - {op: Softmax, in: x, out: p}
      - {op: Log, in: p, out: y}
    variants:
      first_axis:            {nodes: {p: {attrs: {axis: 0}}}}
      middle_axis:           {nodes: {p: {attrs: {axis: 1}}}}
      opset_12_default_axis: {opset: 12}
      softmax_is_output:     {outputs: [y, p]}
      softmax_read_again:    {nodes: {z: {op: Mul, in: [p, y]}}}
      exp_of_log_softmax:    {nodes: {p: {op: LogSoftmax, attrs: {axis: 1}}, y: {op: Exp}}}
      softmax_twice:         {nodes: {y: {op: Softmax}}}
      argmax_along:          {nodes: {y: {op: ArgMax, attrs: {axis: -1}}}}
      argmax_across:         {nodes: {y: {op: ArgMax, attrs: {axis: 1}}}}

  - name: biased
    doc: Only a bias that is constant along the axis may be dropped.
    inputs: *x
    constants: &bias {bias: {dtype: f32, shape: [3], random: {seed: 2, low: -2, high: 2}}}
    graph:
      - {op: Add, in: [x, bias], out: b}
      - {op: Softmax, in: b, out: y, attrs: {axis: -1}}
    variants:
      bias_first:           {nodes: {b: {in: [bias, x]}}}
      bias_fed:             {inputs: {bias: {shape: [3, 1, 3]}}}
      bias_per_row:         {constants: {bias: {shape: [3, 1]}}}
      bias_per_row_across:  {constants: {bias: {shape: [3, 1]}}, nodes: {y: {attrs: {axis: 1}}}}
      bias_per_row_opset_12: {opset: 12, constants: {bias: {shape: [3, 1]}}, nodes: {y: {attrs: {axis: 1}}}}
      bias_higher_rank:     {constants: {bias: {shape: [1, 1, 1, 1]}}}
      bias_stretches_x:     {inputs: {x: {shape: [3, 3, 1]}}}
      minus_infinity:       {constants: {bias: {data: [0, -.inf, 0]}}}
      scaled:               {constants: {bias: {data: -1.5}}, nodes: {b: {op: Mul}}}
      subtracted_from_bias: {constants: {bias: {data: 1.5}}, nodes: {b: {op: Sub, in: [bias, x]}}}
      sum_is_output:        {outputs: [y, b]}

  - name: masked
    inputs: {<<: *x, keep: {dtype: bool, data: [[true, false, false], [true, true, false], [false, true, true]]}}
    constants: {fill: {dtype: f32, data: -10000}}
    graph:
      - {op: Where, in: [keep, x, fill], out: m}
      - {op: Softmax, in: m, out: y}
    variants:
      mask_constant:    {constants: {keep: {}}}
      branches_swapped: {nodes: {m: {in: [keep, fill, x]}}}
      mild_fill:        {constants: {fill: {data: -2}}}
      minus_infinity:   {constants: {fill: {data: -.inf}}}
      whole_row_masked: {inputs: {keep: {data: [[true], [false], [true]]}}}

  - name: bias_and_dropout
    doc: Outside training, or with a ratio of 0, Dropout keeps everything.
    inputs: *x
    constants: {<<: *bias, ratio: {dtype: f32, data: 0.5}, training: {dtype: bool, data: false}}
    graph:
      - {op: Add, in: [x, bias], out: b}
      - {op: Dropout, in: [b, ratio, training], out: d}
      - {op: Add, in: [d, x], out: y}
    variants:
      training_fed:      {inputs: {training: {}}}
      training_at_zero:  {constants: {ratio: {data: 0}, training: {data: true}}}
      mask_wanted:       {nodes: {d: {out: [d, mask]}}}
      dropout_is_output: {outputs: [y, d]}
      after_softmax:     {nodes: {p: {op: Softmax, in: b}, d: {in: [p, ratio, training]}}}
