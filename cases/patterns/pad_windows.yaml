# Pad before a convolution or a pool, which optimisers turn into that op's own padding.
# Terms are a few units and sums are short, so the tolerance allows any order of summing, constants
# folded into weights, and f16 kept in f32 between ops.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 5e-5, f16: {rtol: 0.01, atol: 0.04}, f64: {rtol: 1e-9, atol: 1e-9}}
  expect: {every_output: {npz: patterns/pad_windows.npz, key: $case}}
x-pads:
  - &before_and_after {dtype: i64, data: [0, 0, 1, 0, 0, 0, 0, 1]}
  - &zero {dtype: f32, data: 0}
  - &pad {op: Pad, in: [x, pads, value], out: p}
cases:
  - name: conv
    inputs: {x: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: {pads: *before_and_after, value: *zero, w: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 2, low: -1, high: 1}}, b: {dtype: f32, data: [0.75, -1.5]}}
    graph: [*pad, {op: Conv, in: [p, w, b], out: y}]
    variants:
      no_value:       &no_value {nodes: {p: {in: [x, pads]}}}
      value_left_out: {nodes: {p: {in: [x, pads, ""]}}}
      other_value:    &other_value {constants: {value: {data: -1.5}}}
      nearly_zero:    {constants: {value: {data: 0.002}}}
      fed_value:      &fed_value {inputs: {value: {data: 2.5}}}
      fed_pads:       {inputs: {pads: {}}}
      reflect:        &reflect {nodes: {p: {attrs: {mode: reflect}}}}
      edge:           &edge {nodes: {p: {attrs: {mode: edge}}}}
      wrap:           {opset: 19, nodes: {p: {attrs: {mode: wrap}}}}
      all_differ:     {constants: {pads: {data: [0, 0, 1, 2, 0, 0, 3, 0]}}}
      crops:          &crops {constants: {pads: {data: [0, 0, -1, 1, 0, 0, 1, 0]}}}
      crops_then_pads: &crops_then_pads {constants: {pads: {data: [0, 0, -1, 0, 0, 0, 0, -1]}}, nodes: {y: {attrs: {pads: [1, 0, 0, 1]}}}}
      batch:          &batch {constants: {pads: {data: [1, 0, 1, 0, 0, 0, 0, 1]}}}
      batch_end:      {constants: {pads: {data: [0, 0, 1, 0, 1, 0, 0, 1]}}}
      channel:        {inputs: {x: {shape: [1, 1, 3, 3]}}, constants: {pads: {data: [0, 1, 1, 0, 0, 0, 0, 1]}}}
      channels_shift: &channels_shift {constants: {pads: {data: [0, -1, 1, 0, 0, 1, 0, 1]}}}
      own_pads:       &own_pads {nodes: {y: {attrs: {pads: [0, 1, 1, 0]}}}}
      same_upper:     &same_upper {nodes: {y: {attrs: {auto_pad: SAME_UPPER}}}}
      same_lower:     {nodes: {y: {attrs: {auto_pad: SAME_LOWER, strides: [2, 1]}}}}
      valid:          &valid {nodes: {y: {attrs: {auto_pad: VALID}}}}
      not_set:        {nodes: {y: {attrs: {auto_pad: NOTSET, strides: [2, 1], dilations: [1, 2]}}}}
      pad_is_output:  &pad_is_output {outputs: [y, p]}
      two_readers:    {nodes: {z: {op: Conv, in: [p, w], attrs: {strides: [2, 2]}}}}
      two_pads:       {nodes: {q: {op: Pad, in: [p, pads]}, y: {in: [q, w, b]}}}
      pads_weights:   {inputs: {w: {}}, nodes: {p: {in: [w, pads, value]}, y: {in: [x, p, b]}}}
      cast_between:   {inputs: {x: {dtype: f16}}, constants: {value: {dtype: f16}}, nodes: {q: {op: Cast, in: p, attrs: {to: f32}}, y: {in: [q, w, b]}}}
      cast_is_output: {outputs: [y, q], inputs: {x: {dtype: i32, random: {seed: 1, low: -9, high: 9}}}, constants: {value: {dtype: i32}}, nodes: {q: {op: Cast, in: p, attrs: {to: f32}}, y: {in: [q, w, b]}}}
      axes:           {opset: 18, constants: {pads: {data: [1, 0, 0, 1]}, axes: {dtype: i64, data: [2, 3]}}, nodes: {p: {in: [x, pads, value, axes]}}}
      axes_swapped:   &axes_swapped {opset: 18, constants: {axes: {dtype: i64, data: [0, 1, 3, 2]}}, nodes: {p: {in: [x, pads, value, axes]}}}
      axes_three:     {opset: 18, constants: {pads: {data: [0, 0, 1, 0, 0, 2]}, axes: {dtype: i64, data: [1, -1, -2]}}, nodes: {p: {in: [x, pads, value, axes]}}}
      line:           {inputs: {x: {shape: [1, 2, 3]}}, constants: {pads: {data: [0, 0, 2, 0, 0, 1]}, w: {shape: [2, 2, 2]}}}
      volume:         {inputs: {x: {shape: [1, 2, 2, 2, 2]}}, constants: {pads: {data: [0, 0, 1, 0, 2, 0, 0, 0, 1, 0]}, w: {shape: [2, 2, 2, 2, 2]}}}
      transposed:     {nodes: {y: {op: ConvTranspose}}}
      opset_11:       {opset: 11}

  - name: max_pool
    doc: Most elements are negative, so that a padded zero wins where the pool's own padding would not.
    inputs: {x: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 1, low: -4, high: 0.5}}}
    constants: {pads: *before_and_after, value: *zero}
    graph: [*pad, {op: MaxPool, in: p, out: y, attrs: {kernel_shape: [2, 2]}}]
    tolerance: exact
    variants:
      no_value:     *no_value
      other_value:  *other_value
      minus_infinity: {constants: {value: {data: -inf}}}
      edge:         *edge
      reflect:      *reflect
      own_pads:     *own_pads
      crops:        *crops
      after_relu:   {nodes: {r: {op: Relu, in: x}, p: {in: [r, pads, value]}}}
      wider_than_kernel: {inputs: {x: {random: {seed: 1, low: 0.5, high: 2}}}, constants: {pads: {data: [0, 0, 2, 0, 0, 0, 0, 2]}}}
      ceiling:      {inputs: {x: {random: {seed: 1, low: 0.5, high: 2}}}, constants: {pads: {data: [0, 0, 1, 1, 0, 0, 1, 1]}}, nodes: {y: {attrs: {ceil_mode: 1, strides: [2, 2]}}}}
      with_indices: {inputs: {x: {random: {seed: 1, low: 0.5, high: 2}}}, nodes: {y: {out: [y, i]}}}
      bytes:        {inputs: {x: {dtype: i8, random: {seed: 1, low: -99, high: 9}}}, constants: {value: {dtype: i8}}}
      unsigned:     {inputs: {x: {dtype: u8, random: {seed: 1, low: 1, high: 99}}}, constants: {value: {dtype: u8}}}
      opset_11:     {opset: 11}

  - name: average_pool
    doc: Zeros from a Pad count towards the divisor, whatever the pool does with its own padding.
    inputs: {x: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: {pads: *before_and_after, value: *zero}
    graph: [*pad, {op: AveragePool, in: p, out: y, attrs: {kernel_shape: [2, 2]}}]
    variants:
      counts_pads:      {nodes: {y: {attrs: {count_include_pad: 1}}}}
      own_pads:         *own_pads
      own_pads_counted: {nodes: {y: {attrs: {pads: [0, 1, 1, 0], count_include_pad: 1}}}}
      own_pads_of_zero: {nodes: {y: {attrs: {pads: [0, 0, 0, 0], count_include_pad: 0}}}}
      ceiling:          {constants: {pads: {data: [0, 0, 1, 1, 0, 0, 0, 0]}}, nodes: {y: {attrs: {kernel_shape: [3, 3], ceil_mode: 1, strides: [2, 2]}}}}
      ceiling_in_pad:   {constants: {pads: {data: [0, 0, 1, 1, 0, 0, 1, 1]}}, nodes: {y: {attrs: {ceil_mode: 1, strides: [2, 2]}}}}
      wider_than_kernel: {constants: {pads: {data: [0, 0, 2, 0, 0, 0, 0, 2]}}}
      no_value:         *no_value
      other_value:      *other_value
      fed_value:        *fed_value
      edge:             *edge
      crops_then_pads:  *crops_then_pads
      batch:            *batch
      channels_shift:   *channels_shift
      same_upper:       *same_upper
      valid:            *valid
      pad_is_output:    *pad_is_output
      axes_swapped:     *axes_swapped
      dilated:          {opset: 19, nodes: {y: {attrs: {dilations: [2, 1]}}}}
      global:           {nodes: {y: {op: GlobalAveragePool}}}
      lp_pool:          {nodes: {y: {op: LpPool, attrs: {kernel_shape: [2, 2], p: 3}}}}
      line:             {inputs: {x: {shape: [1, 2, 3]}}, constants: {pads: {data: [0, 0, 1, 0, 0, 0]}}, nodes: {y: {attrs: {kernel_shape: [2]}}}}
      only_padding:     {inputs: {x: {shape: [1, 2, 0, 3]}}, constants: {pads: {data: [0, 0, 1, 0, 0, 0, 1, 0]}}}
      opset_21:         {opset: 21}
      opset_11:         {opset: 11}
