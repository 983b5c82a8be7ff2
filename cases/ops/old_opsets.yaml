# The versions of opsets 1 to 10 that mean or take something else than later ones do.
x-matrix: &matrix {dtype: f32, data: [[1, 2, 3], [4, 5, 6]]}
defaults:
  tolerance: exact
cases:
  - name: attributes
    each:
      clip_1:          {op: Clip, version: 1, attrs: {min: 2, max: 4.5}, y: [[2, 2, 3], [4, 4.5, 4.5]]}
      clip_6:          {op: Clip, version: 10, attrs: {min: 2, max: 4.5}, y: [[2, 2, 3], [4, 4.5, 4.5]]}
      clip_6_min_only: {op: Clip, version: 10, attrs: {min: 3}, y: [[3, 3, 3], [4, 5, 6]]}
      consumed_inputs: {op: Neg, version: 5, attrs: {consumed_inputs: [0]}, y: [[-1, -2, -3], [-4, -5, -6]]}
      dropout_is_test: {op: Dropout, version: 6, attrs: {is_test: 1, ratio: 0.75}, y: [[1, 2, 3], [4, 5, 6]]}
      dropout_7:       {op: Dropout, version: 7, attrs: {ratio: 0.75}, y: [[1, 2, 3], [4, 5, 6]]}
      hardmax_1:       {op: Hardmax, version: 10, attrs: {axis: 0}, y: [[0, 0, 0], [0, 0, 1]]}
      pad_1:           {op: Pad, version: 1, attrs: {paddings: [1, 0, 0, 1], value: 9}, y: [[9, 9, 9, 9], [1, 2, 3, 9], [4, 5, 6, 9]]}
      pad_2:           {op: Pad, version: 10, attrs: {pads: [0, 1, 0, 0], value: 9}, y: [[9, 1, 2, 3], [9, 4, 5, 6]]}
      pad_2_reflect:   {op: Pad, version: 10, attrs: {pads: [0, 2, 0, 0], mode: reflect}, y: [[3, 2, 1, 2, 3], [6, 5, 4, 5, 6]]}
      reshape_1:       {op: Reshape, version: 4, attrs: {shape: [0, -1, 1]}, y: [[[1], [2], [3]], [[4], [5], [6]]]}
      slice_1:         {op: Slice, version: 9, attrs: {starts: [0, 1], ends: [-1, 1000]}, y: [[2, 3]]}
      slice_1_axes:    {op: Slice, version: 9, attrs: {starts: [-2], ends: [2], axes: [1]}, y: [[2], [5]]}
    opset: $version
    inputs: {x: *matrix}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: attributes_refused
    each:
      cast_name:    {op: Cast, version: 5, attrs: {to: FLOAT32}, valid: {to: FLOAT}, why: names for a dtype}
      pad_count:    {op: Pad, version: 1, attrs: {paddings: [1, 1]}, valid: {paddings: [1, 1, 1, 1]}, why: paddings has 2 entries}
      no_shape:     {op: Reshape, version: 4, attrs: null, valid: {shape: [6]}, why: shape is missing}
      slice_ends:   {op: Slice, version: 9, attrs: {starts: [0, 0], ends: [1]}, valid: {starts: [0, 0], ends: [1, 1]}, why: ends has 1}
      few_scales:   {op: Upsample, version: 7, attrs: {scales: [2]}, valid: {scales: [2, 2]}, why: one entry for each axis}
      small_scales: {op: Upsample, version: 7, attrs: {scales: [1, 0.5]}, valid: {scales: [1, 2]}, why: at least 1}
    opset: $version
    inputs: {x: *matrix}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    control: {graph: [{op: $op, in: x, out: y, attrs: $valid}]}
    expect: {error: {contains: $why, stage: compile}}

  - name: cast_by_name
    each:
      bool: {to: BOOL, t: bool, y: [0, 1]}
      i8:   {to: INT8, t: i8, y: [0, 3]}
      i16:  {to: INT16, t: i16, y: [0, 3]}
      i32:  {to: INT32, t: i32, y: [0, 3]}
      i64:  {to: INT64, t: i64, y: [0, 3]}
      u8:   {to: UINT8, t: u8, y: [0, 3]}
      u16:  {to: UINT16, t: u16, y: [0, 3]}
      u32:  {to: UINT32, t: u32, y: [0, 3]}
      u64:  {to: UINT64, t: u64, y: [0, 3]}
      f16:  {to: FLOAT16, t: f16, y: [0, 3]}
      f32:  {to: FLOAT, t: f32, y: [0, 3]}
      f64:  {to: DOUBLE, t: f64, y: [0, 3]}
    opset: 5
    inputs: {x: {dtype: f32, data: [0, 3]}}
    graph: [{op: Cast, in: x, out: y, attrs: {to: $to}}]
    expect: {outputs: {y: {dtype: $t, data: $y}}}

  - name: clip_defaults_to_the_largest_f32
    opset: 10
    inputs: {x: {dtype: f32, data: [-.inf, 1, .inf]}}
    graph: [{op: Clip, in: x, out: y}]
    expect: {outputs: {y: {dtype: f32, data: [-3.4028234663852886e+38, 1, 3.4028234663852886e+38]}}}

  - name: concat_defaults_to_axis_1
    opset: 3
    inputs: {x: *matrix, z: {dtype: f32, data: [[7], [8]]}}
    graph: [{op: Concat, in: [x, z], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[1, 2, 3, 7], [4, 5, 6, 8]]}}}

  - name: integer_constant
    doc: The signature has only floats before opset 9, but exporters wrote shapes so.
    tags: [house-rule]
    opset: 7
    inputs: {x: *matrix}
    graph:
      - {op: Constant, out: shape, attrs: {value: {dtype: i64, data: [6]}}}
      - {op: Reshape, in: [x, shape], out: y}
    expect: {outputs: {y: {dtype: f32, data: [1, 2, 3, 4, 5, 6]}}}

  - name: negative_axis
    tags: [house-rule]
    opset: 10
    inputs: {x: *matrix}
    graph: [{op: ReduceSum, in: x, out: y, attrs: {axes: [-1]}}]
    expect: {outputs: {y: {dtype: f32, data: [[6], [15]]}}}

  - name: selu_has_shorter_defaults
    doc: 1.0507 * 1.6732 is 1.75803124. With the defaults of opset 6 it is 1.7580993.
    opset: 5
    tolerance: {rtol: 3.0e-7}
    inputs: {x: {dtype: f32, data: [-100, 1]}}
    graph: [{op: Selu, in: x, out: y}]
    expect: {outputs: {y: {dtype: f32, data: [-1.75803124, 1.0507]}}}

  - name: softmax_spans_the_later_axes
    opset: 10
    tolerance: {ulp: 2}
    inputs: {x: {dtype: f32, data: [[[3, 3], [3, 3]]]}}
    graph: [{op: Softmax, in: x, out: y}]
    expect: {outputs: {y: {dtype: f32, shape: [1, 2, 2], fill: 0.25}}}

  - name: split_by_floats
    opset: 1
    inputs: {x: *matrix}
    constants: {lengths: {dtype: f32, data: [1, 2]}}
    graph: [{op: Split, in: [x, lengths], out: [p, q], attrs: {axis: 1}}]
    expect: {outputs: {p: {dtype: f32, data: [[1], [4]]}, q: {dtype: f32, data: [[2, 3], [5, 6]]}}}

  - name: tile_along_one_axis
    opset: 5
    inputs: {x: *matrix}
    constants: {tiles: {dtype: f32, data: 2}, axis: {dtype: f32, data: 1}}
    graph: [{op: Tile, in: [x, tiles, axis], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[1, 2, 3, 1, 2, 3], [4, 5, 6, 4, 5, 6]]}}}

  - name: tile_count_must_be_whole
    tags: [house-rule]
    opset: 5
    inputs: {x: *matrix}
    constants: {tiles: {dtype: f32, data: 2.5}, axis: {dtype: f32, data: 1}}
    graph: [{op: Tile, in: [x, tiles, axis], out: y}]
    control: {constants: {tiles: {dtype: f32, data: 2}}}
    expect: {error: {contains: must be whole, stage: compile}}

  - name: top_k_by_attribute
    opset: 9
    inputs: {x: {dtype: f32, data: [[3, 9, 1, 7], [5, 5, 8, 5]]}}
    graph: [{op: TopK, in: x, out: [values, indices], attrs: {k: 2}}]
    expect:
      outputs:
        values: {dtype: f32, data: [[9, 7], [8, 5]]}
        indices: {dtype: i64, data: [[1, 3], [2, 0]]}

  - name: dropout_mask_has_the_datas_dtype
    doc: The text leaves the mask of a test run open. Ours keeps everything.
    tags: [house-rule]
    each:
      before_opset_10: {version: 9, t: f32}
      in_opset_10:     {version: 10, t: bool}
    opset: $version
    inputs: {x: *matrix}
    graph: [{op: Dropout, in: x, out: [y, mask]}]
    expect: {outputs: {y: *matrix, mask: {dtype: $t, shape: [2, 3], fill: 1}}}

  - name: dropout_trains_unless_is_test
    doc: Whatever is drawn, each element is the mask's times x / (1 - 0.75).
    opset: 6
    inputs: {x: {dtype: f32, shape: [64], fill: 0.25}}
    graph:
      - {op: Dropout, in: x, out: [kept, mask], attrs: {ratio: 0.75}}
      - {op: Sub, in: [kept, mask], out: y}
    expect: {outputs: {y: {dtype: f32, shape: [64], fill: 0}}}

  - name: batch_norm_is_test
    doc: The batch has mean 3 and variance 4, and the given ones are 1 and 16.
    each:
      testing_1:   {version: 1, attrs: {epsilon: 0, is_test: 1, consumed_inputs: [0, 0, 0, 1, 1]}, y: [[10], [12]]}
      testing_6:   {version: 6, attrs: {epsilon: 0, is_test: 1}, y: [[10], [12]]}
      training_6:  {version: 6, attrs: {epsilon: 0}, y: [[8], [12]]}
      no_switch_7: {version: 7, attrs: {epsilon: 0}, y: [[10], [12]]}
    opset: $version
    tolerance: &rounded {ulp: 4}
    inputs: {x: {dtype: f32, data: [[1], [5]]}}
    constants: &statistics
      scale: {dtype: f32, data: [2]}
      bias: {dtype: f32, data: [10]}
      mean: {dtype: f32, data: [1]}
      var: {dtype: f32, data: [16]}
    graph: [{op: BatchNormalization, in: [x, scale, bias, mean, var], out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: batch_norm_not_spatial
    doc: Each position of the one channel has parameters and statistics of its own.
    each:
      testing:  {version: 7, y: [[[10, 20]], [[12, 32]]]}
      training: {version: 6, y: [[[8, 17]], [[12, 23]]]}
    opset: $version
    tolerance: *rounded
    inputs: {x: {dtype: f32, data: [[[1, 2]], [[5, 10]]]}}
    constants:
      scale: {dtype: f32, data: [[2, 3]]}
      bias: {dtype: f32, data: [[10, 20]]}
      mean: {dtype: f32, data: [[1, 2]]}
      var: {dtype: f32, data: [[16, 4]]}
    graph:
      - {op: BatchNormalization, in: [x, scale, bias, mean, var], out: y, attrs: {epsilon: 0, spatial: 0}}
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: batch_norm_not_spatial_needs_a_parameter_for_each_position
    opset: 7
    inputs: {x: {dtype: f32, data: [[[1, 2]], [[5, 10]]]}}
    constants: *statistics
    graph: [{op: BatchNormalization, in: [x, scale, bias, mean, var], out: y, attrs: {spatial: 0}}]
    control: {graph: [{op: BatchNormalization, in: [x, scale, bias, mean, var], out: y}]}
    expect: {error: {contains: "scale must have shape [1, 2]", stage: compile}}

  - name: pool_with_a_float_p
    doc: 4^1.5 is 8, and 8 of those make 64, which is 16^1.5.
    each:
      sliding: {op: LpPool, attrs: {p: 1.5, kernel_shape: [8]}}
      global:  {op: GlobalLpPool, attrs: {p: 1.5}}
    opset: 1
    tolerance: {rtol: 1.0e-6}
    inputs: {x: {dtype: f32, shape: [1, 1, 8], fill: -4}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: [[[16]]]}}}

  - name: conv_transpose_crops_the_other_end
    doc: The whole result is [1, 12, 120, 200]. Opset 11 swapped the two sides of the formula for pads.
    tags: [house-rule]
    each:
      opset_10: {version: 10, y: [[[1, 12, 120]]]}
      opset_11: {version: 11, y: [[[12, 120, 200]]]}
    opset: $version
    inputs: {x: {dtype: f32, data: [[[1, 2]]]}, w: {dtype: f32, data: [[[1, 10, 100]]]}}
    graph: [{op: ConvTranspose, in: [x, w], out: y, attrs: {output_shape: [3]}}]
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: upsample_nearest
    each:
      opset_1: {version: 6, attrs: {height_scale: 2, width_scale: 3}}
      opset_7: {version: 8, attrs: {scales: [1, 1, 2, 3]}}
    opset: $version
    inputs: {x: {dtype: f32, data: [[[[1, 2]]]]}}
    graph: [{op: Upsample, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: [[[[1, 1, 1, 2, 2, 2], [1, 1, 1, 2, 2, 2]]]]}}}

  - name: upsample_linear
    doc: The text gives no coordinates. Index i reads i / scale.
    tags: [house-rule]
    each:
      opset_1: {version: 6, attrs: {height_scale: 1, width_scale: 2, mode: bilinear}}
      opset_7: {version: 8, attrs: {scales: [1, 1, 1, 2], mode: linear}}
    opset: $version
    inputs: {x: {dtype: f32, data: [[[[1, 3]]]]}}
    graph: [{op: Upsample, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: [[[[1, 2, 3, 3]]]]}}}

  - name: resize_10
    doc: Index i reads i / scale. The nearest is below it when growing, and above it when shrinking.
    tags: [house-rule]
    each:
      grows:   {scale: 1.5, mode: nearest, y: [[10, 10, 20, 30, 30, 40]]}
      shrinks: {scale: 0.75, mode: nearest, y: [[10, 30, 40]]}
      linear:  {scale: 2, mode: linear, y: [[10, 15, 20, 25, 30, 35, 40, 40]]}
    opset: 10
    inputs: {x: {dtype: f32, data: [[10, 20, 30, 40]]}}
    constants: {scales: {dtype: f32, data: [1, $scale]}}
    graph: [{op: Resize, in: [x, scales], out: y, attrs: {mode: $mode}}]
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: rnn_output_sequence
    doc: The state is 2 * 1, and then 2 * 3 + 10 * 2.
    opset: 6
    inputs: &layer
      x: {dtype: f32, data: [[[1]], [[3]]]}
      w: {dtype: f32, data: [[[2]]]}
      r: {dtype: f32, data: [[[10]]]}
    graph:
      - op: RNN
        in: [x, w, r]
        out: [y, last]
        attrs: &whole_sequence {hidden_size: 1, activations: [Relu], output_sequence: 1}
    expect: {outputs: {y: {dtype: f32, data: [[[[2]]], [[[26]]]]}, last: {dtype: f32, data: [[[26]]]}}}

  - name: output_sequence_needs_y
    opset: 6
    inputs: *layer
    graph: [{op: RNN, in: [x, w, r], out: ["", last], attrs: *whole_sequence}]
    control: {graph: [{op: RNN, in: [x, w, r], out: ["", last], attrs: {hidden_size: 1}}]}
    expect: {error: {contains: Y is left out, stage: compile}}
