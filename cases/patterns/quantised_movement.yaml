# Ops that only move or choose elements, from around which engines drop Dequantize and Quantize, or
# across which they move one. Scales are binary fractions and no quotient is near a tie, so every
# result is exact.
x-inputs: &inputs {x: {dtype: u8, shape: [1, 3, 3, 3], random: {seed: 1, high: 256}}}
x-signed: &signed {dtype: i8, random: {seed: 1, low: -128, high: 128}}
x-constants: &constants
  xs: &scale {dtype: f32, data: 0.25}
  xz: &zero {dtype: u8, data: 120}
  ys: *scale
  yz: *zero
x-operands: &operands
  shape: {dtype: i64, data: [3, 1, 3, 3]}
  one:   {dtype: i64, data: [1]}
  three: {dtype: i64, data: [3]}
  order: {dtype: i64, data: [2, 0, 1]}
  sizes: {dtype: i64, data: [1, 3, 3, 6]}
  pads:  {dtype: i64, data: [0, 0, 0, 1, 0, 0, 0, 2]}
x-scales: &scales {data: [0.25, 0.5, 0.125]}
x-zeros: &zeros {data: [120, 90, 140]}
x-crossed: &crossed
  transpose: {op: Transpose, in: xf, attrs: {perm: [0, 2, 3, 1]}}
  reshape:   {op: Reshape, in: [xf, shape], attrs: {}}
  max_pool:  {op: MaxPool, in: xf, attrs: {kernel_shape: [2, 2], pads: [1, 0, 0, 1]}}
  slice:     {op: Slice, in: [xf, one, three, one], attrs: {}}
  unsqueeze: {op: Unsqueeze, in: [xf, one], attrs: {}}
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  expect: {every_output: {npz: patterns/quantised_movement.npz, key: $case}}
cases:
  - name: between
    each:
      <<: *crossed
      gather:     {op: Gather, in: [xf, order], attrs: {axis: 1}}
      nearest:    {op: Resize, in: [xf, "", "", sizes], attrs: {}}
      pad:        {op: Pad, in: [xf, pads], attrs: {}}
      reduce_max: {op: ReduceMax, in: xf, attrs: {axes: [1]}}
    inputs: *inputs
    constants: &all {<<: [*constants, *operands]}
    graph: &between
      - &x {op: DequantizeLinear, in: [x, xs, xz], out: xf}
      - &op {op: $op, in: $in, out: r, attrs: $attrs}
      - &y {op: QuantizeLinear, in: [r, ys, yz], out: y}
    variants:
      scale_differs:   &coarser {constants: {ys: {data: 0.75}}}
      zero_differs:    {constants: {yz: {data: 121}}}
      negative_scales: &negative {constants: {xs: {data: -0.25}, ys: {data: -0.25}}}
      signed_output:   {inputs: {x: {random: {seed: 1, high: 140}}}, constants: {yz: {dtype: i8}}}
      no_output_zero:  {constants: {yz: null}, nodes: {y: {in: [r, ys]}}}
      per_axis:        {constants: {xs: *scales, xz: *zeros, ys: {data: [0.375, 0.625, 0.875]}, yz: *zeros}, nodes: {y: {attrs: {axis: -2}}}}
      result_is_output: {outputs: [y, r]}

  - name: between
    each:
      squeeze:        {op: Squeeze, in: xf, attrs: {}}
      flatten:        {op: Flatten, in: xf, attrs: {axis: 2}}
      expand:         {op: Expand, in: [xf, shape], attrs: {}}
      reduce_min:     {op: ReduceMin, in: xf, attrs: {axes: [3]}}
      global_max:     {op: GlobalMaxPool, in: xf, attrs: {}}
      relu:           {op: Relu, in: xf, attrs: {}}
      trilu:          {op: Trilu, in: xf, attrs: {}}
      reflecting_pad: {op: Pad, in: [xf, pads], attrs: {mode: reflect}}
      mean_of_three:  {op: AveragePool, in: xf, attrs: {kernel_shape: [1, 3]}}
    inputs: *inputs
    constants: *all
    graph: *between
    variants: {negative_scales: *negative, zero_differs: {constants: {yz: {data: 100}}}}

  - name: same_parameters
    doc: The two nodes read the same tensors, which is not enough to cancel them.
    each:
      transpose: {op: Transpose, in: xf, attrs: {perm: [0, 2, 3, 1]}}
      gather:    {op: Gather, in: [xf, order], attrs: {axis: 1}}
      max_pool:  {op: MaxPool, in: xf, attrs: {kernel_shape: [2, 2]}}
    inputs: *inputs
    constants: {xs: *scale, xz: *zero, order: {dtype: i64, data: [2, 0, 1]}}
    graph: [*x, *op, {op: QuantizeLinear, in: [r, xs, xz], out: y}]
    variants:
      per_axis:          {constants: {xs: {data: [0.25, 0.75, 1.25]}, xz: *zeros}}
      fed_negative:      {inputs: {xs: {data: -0.25}}}
      signed_to_default: {inputs: {x: *signed}, constants: {xz: null}, nodes: {xf: {in: [x, xs]}, y: {in: [r, xs]}}}
      sixteen_bits:      {opset: 21, inputs: {x: {dtype: i16, random: {seed: 1, low: -30000, high: 30000}}}, constants: {xz: {dtype: i16}}}

  - name: after_dequantize
    each: *crossed
    inputs: *inputs
    constants: {<<: *operands, xs: *scale, xz: *zero}
    graph: [*x, *op]
    variants:
      negative_scale:  {constants: {xs: {data: -0.25}}}
      per_axis:        {constants: {xs: *scales, xz: *zeros}}
      signed_no_zero:  {inputs: {x: *signed}, constants: {xz: null}, nodes: &no_zero {xf: {in: [x, xs]}}}
      signed_no_zero_21: {opset: 21, inputs: {x: *signed}, constants: {xz: null}, nodes: *no_zero}
      signed_constant: {constants: {x: *signed, xz: null}, nodes: *no_zero}
      signed_constant_21: {opset: 21, constants: {x: *signed, xz: null}, nodes: *no_zero}
      i32:             {inputs: {x: {dtype: i32, random: {seed: 1, low: -9000, high: 9000}}}, constants: {xz: {dtype: i32, data: 0}}}
      blocked:
        opset: 21
        constants: {xs: {shape: [1, 2, 3, 3], random: {seed: 2, low: 0.1}}, xz: null}
        nodes: {xf: {in: [x, xs], attrs: {block_size: 2}}}
        tolerance: {ulp: 2}
      read_again:      {nodes: {other: {op: Neg, in: xf}}, outputs: [r, other, xf]}

  - name: before_quantize
    each: *crossed
    inputs: {xf: {dtype: f32, shape: [1, 3, 3, 3], random: {seed: 1, low: -20, high: 20}}}
    constants: {<<: *operands, ys: *scale, yz: *zero}
    graph: [*op, *y]
    variants:
      negative_scale:   {constants: {ys: {data: -0.25}}}
      per_axis:         {constants: {ys: *scales, yz: *zeros}, nodes: {y: {attrs: {axis: -1}}}}
      dtype_by_attribute: {opset: 21, constants: {yz: null}, nodes: {y: {in: [r, ys], attrs: {output_dtype: i8}}}}
      result_is_output: {outputs: [y, r]}
      result_read_again: {nodes: {other: {op: Neg, in: r}}}
      operand_read_again: {nodes: {other: {op: Neg, in: xf}}}

  - name: transposes_around_pair
    doc: The transposes cancel only if the axis of the scales follows them.
    inputs: {x: {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -12, high: 12}}}
    constants: {s: {dtype: f32, data: [0.25, 0.5, 0.125]}, z: {dtype: u8, data: [120, 90, 140]}}
    graph:
      - {op: Transpose, in: x, out: t, attrs: {perm: [1, 2, 0]}}
      - {op: QuantizeLinear, in: [t, s, z], out: q}
      - {op: DequantizeLinear, in: [q, s, z], out: d}
      - {op: Transpose, in: d, out: y, attrs: {perm: [2, 0, 1]}}
    variants:
      last_axis:   {nodes: {q: {attrs: {axis: -1}}, d: {attrs: {axis: -1}}}}
      axes_differ: {nodes: {q: {attrs: {axis: 0}}}}
      per_tensor:  {constants: {s: {data: 0.25}, z: {data: 120}}}
      not_inverse: {nodes: {y: {attrs: {perm: [1, 2, 0]}}}}
      bytes_are_output: {outputs: [y, q]}
      blocked:
        opset: 21
        constants: {s: {shape: [3, 2, 3], data: [1, 2, 4, 0.5, 0.25, 1, 2, 4, 0.5, 0.25, 1, 2, 4, 0.5, 0.25, 1, 2, 4]}, z: {shape: [3, 2, 3], fill: 120}}
        nodes: {q: {attrs: {block_size: 2}}, d: {attrs: {block_size: 2}}}

  - name: interpolated
    doc: Neighbours differ by odd numbers, so results end in a quarter or three, and must be rounded.
    inputs: {x: {dtype: u8, data: [[[[10, 41, 200, 97], [131, 20, 75, 250]]]]}}
    constants: {<<: *constants, sizes: {dtype: i64, data: [1, 1, 2, 8]}}
    graph: [*x, {op: Resize, in: [xf, "", "", sizes], out: r, attrs: {mode: linear}}, *y]
    variants:
      signed:        {inputs: {x: {dtype: i8, data: [[[[-110, -41, 100, 7], [31, -20, 75, -2]]]]}}, constants: &signed_zeros {xz: {dtype: i8, data: 0}, yz: {dtype: i8, data: 0}}}
      between_pairs:
        inputs: {real: {dtype: f32, data: [[[[-27.5, -10.25, 25, 1.75], [7.75, -5, 18.75, -0.5]]]]}}
        constants: *signed_zeros
        nodes: {x: {op: QuantizeLinear, in: [real, xs, xz]}, yf: {op: DequantizeLinear, in: [y, ys, yz]}}
      scale_differs: *coarser
      cubic:         {nodes: {r: {attrs: {mode: cubic}}}, tolerance: {steps: 1}}
      extrapolated:
        doc: The value that fills the outside is a real number, and not a byte.
        constants: {roi: {dtype: f32, data: [0, 0, 0, -1, 1, 1, 1, 2]}}
        nodes: {r: {in: [xf, roi, "", sizes], attrs: {mode: nearest, coordinate_transformation_mode: tf_crop_and_resize, extrapolation_value: 5}}}

  - name: padded_with_a_value
    inputs: *inputs
    constants: {<<: *all, value: {dtype: f32, data: 5}}
    graph: [*x, {op: Pad, in: [xf, pads, value], out: r}, *y]
    variants:
      out_of_range: {constants: {value: {data: -500}}}
      off_the_grid: {constants: {value: {data: 5.1}, ys: null, yz: null}, nodes: {y: null}}

  - name: split
    inputs: *inputs
    constants: {<<: *constants, parts: {dtype: i64, data: [1, 2]}, s2: *scale, z2: *zero}
    graph: [*x, {op: Split, in: [xf, parts], out: [r, r2], attrs: {axis: 1}}, *y, {op: QuantizeLinear, in: [r2, s2, z2], out: y2}]
    variants:
      first_scale_differs:  *coarser
      second_scale_differs: {constants: {s2: {data: 0.75}}}
      second_zero_differs:  {constants: {z2: {data: 100}}}
      second_signed:        {constants: {z2: {dtype: i8}}}
      second_in_float:      {constants: {s2: null, z2: null}, nodes: {y2: null}}
      part_is_output:       {outputs: [y, y2, r2]}
      one_part_twice:       {nodes: {y2: {in: [r, s2, z2]}}, outputs: [y, y2]}
      per_axis:             {constants: {xs: {data: [0.25, 0.5, 0.75]}, xz: *zeros}}
      by_count:             {opset: 18, constants: {parts: null}, nodes: {r: {in: xf, attrs: {num_outputs: 2}}}}
      by_attribute:         {opset: 11, constants: {parts: null}, nodes: {r: {in: xf, attrs: {split: [1, 2]}}}}

  - name: ranked
    doc: Bytes rank as their values do only under one positive scale.
    each:
      arg_max:      {op: ArgMax, in: xf, out: y, attrs: {axis: 1}, ties: []}
      arg_min:      {op: ArgMin, in: xf, out: y, attrs: {axis: 1, keepdims: 0}, ties: []}
      top_k:        {op: TopK, in: [xf, one], out: [v, y], attrs: {axis: 1}, ties: []}
      pool_indices: {op: MaxPool, in: xf, out: [v, y], attrs: {kernel_shape: [2, 2]}, ties: [house-rule]}
    inputs: *inputs
    constants: {xs: *scale, xz: *zero, one: {dtype: i64, data: [1]}}
    graph: [*x, {op: $op, in: $in, out: $out, attrs: $attrs}]
    variants:
      negative_scale: {tags: $ties, constants: {xs: {data: -0.25}}}
      fed_negative:   {tags: $ties, inputs: {xs: {data: -0.25}}}
      per_axis:       {constants: {xs: *scales, xz: {data: [200, 30, 140]}}}

  - name: top_k_quantised
    inputs: *inputs
    constants: {<<: *constants, k: {dtype: i64, data: [2]}}
    graph: [*x, {op: TopK, in: [xf, k], out: [r, where]}, *y]
    variants: {negative_scales: *negative, scale_differs: *coarser}

  - name: compared
    matrix: {op: [Greater, Equal]}
    inputs: {x: {dtype: u8, data: [10, 130, 140, 200, 120]}, k: {dtype: u8, data: [10, 125, 130, 180, 100]}}
    constants: *constants
    graph: [*x, {op: DequantizeLinear, in: [k, ys, yz], out: kf}, {op: $op, in: [xf, kf], out: y}]
    variants:
      scale_differs:   {constants: {ys: {data: 0.5}}}
      zero_differs:    {constants: {yz: {data: 100}}}
      negative_scales: *negative
