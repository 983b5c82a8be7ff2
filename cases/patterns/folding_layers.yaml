# Data movement and layers whose operands are all constants, mostly with attributes that are not the
# defaults. An Expand by a fed shape keeps the folded value from being the whole graph. Sums have a
# few dozen terms of at most 4, which the tolerance allows in any order.
x-tensors:
  - &grid {dtype: f32, data: [[1, -2, 3], [-4, 5, -6], [7, -8, 9]]}
  - &image {dtype: f32, shape: [1, 2, 4, 4], random: {seed: 1, low: -2, high: 2}}
  - &cube {dtype: f32, shape: [2, 2, 2], random: {seed: 2, low: -2, high: 2}}
  - &kernel {dtype: f32, shape: [2, 1, 2, 2], random: {seed: 3, low: -2, high: 2}}
  - &steps {dtype: f32, shape: [3, 1, 2], random: {seed: 4, low: -1, high: 1}}
  - &pair {dtype: f32, data: [1.5, -0.5]}
  - &positive {dtype: f32, data: [0.25, 3]}
  - &half {dtype: f32, data: 0.5}
  - &bytes {dtype: u8, data: [[200, 3], [17, 90]]}
  - &byte_image {dtype: u8, data: [[[[20, 3], [17, 9]]]]}
  - &zero_point {dtype: u8, data: 11}
  - &one {dtype: i64, data: 1}
  - &eight {dtype: i64, data: 8}
x-result: &result {op: Expand, in: [k, fed], out: y}
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 2e-5}
  expect: {every_output: {npz: patterns/folding_layers.npz, key: $case}}
  inputs: {fed: {dtype: i64, data: [1]}}
cases:
  - name: one_operand
    each:
      transpose:      {op: Transpose, a: *cube, attrs: {perm: [1, 2, 0]}}
      reversed:       {op: Transpose, a: *cube, attrs: null}
      flatten:        {op: Flatten, a: *cube, attrs: {axis: -1}}
      squeeze_all:    {op: Squeeze, a: *kernel, attrs: null}
      shape:          {op: Shape, a: *image, attrs: {start: 1, end: -1}}
      size:           {op: Size, a: *image, attrs: null}
      eye:            {op: EyeLike, a: *grid, attrs: {k: -1, dtype: i32}}
      filled:         {op: ConstantOfShape, a: {dtype: i64, data: [2, 3]}, attrs: {value: {dtype: i64, data: [9007199254740993]}}}
      filled_by_default: {op: ConstantOfShape, a: {dtype: i64, data: [2]}, attrs: null}
      depth_to_space: {op: DepthToSpace, a: {dtype: f32, shape: [1, 8, 1, 2], random: {seed: 5}}, attrs: {blocksize: 2, mode: CRD}}
      space_to_depth: {op: SpaceToDepth, a: *image, attrs: {blocksize: 2}}
      max_pool:       {op: MaxPool, a: *image, attrs: {kernel_shape: [3, 2], strides: [2, 2], ceil_mode: 1}}
      average_pool:   {op: AveragePool, a: *image, attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 0, 0], count_include_pad: 1}}
      lp_pool:        {op: LpPool, a: *image, attrs: {kernel_shape: [2, 3], p: 3}}
      global_average: {op: GlobalAveragePool, a: *image, attrs: null}
      global_max:     {op: GlobalMaxPool, a: *image, attrs: null}
      global_lp:      {op: GlobalLpPool, a: *image, attrs: {p: 1}}
      lrn:            {op: LRN, a: *image, attrs: {size: 3, alpha: 0.5, beta: 0.6, bias: 2}}
      einsum:         {op: Einsum, a: *grid, attrs: {equation: "ii->i"}}
      dft:            {op: DFT, a: *cube, attrs: {inverse: 1}}
      hann:           {op: HannWindow, a: *eight, attrs: {periodic: 0}}
      hamming:        {op: HammingWindow, a: *eight, attrs: {periodic: 0}}
      blackman:       {op: BlackmanWindow, a: *eight, attrs: {periodic: 0}}
      n_grams:
        op: TfIdfVectorizer
        a: {dtype: i64, data: [3, 5, 3, 7]}
        attrs: {mode: TF, min_gram_length: 1, max_gram_length: 1, max_skip_count: 0, ngram_counts: [0], ngram_indexes: [1, 0], pool_int64s: [3, 7]}
    constants: {a: $a}
    graph: [{op: $op, in: a, out: k, attrs: $attrs}, *result]

  - name: two_operands
    each:
      reshape:         {op: Reshape, a: *image, b: {dtype: i64, data: [-1, 0, 8]}, attrs: null}
      squeeze:         {op: Squeeze, a: {dtype: f32, data: [[[2], [3]]]}, b: {dtype: i64, data: [-1]}, attrs: null}
      unsqueeze:       {op: Unsqueeze, a: *grid, b: {dtype: i64, data: [-1, 1]}, attrs: null}
      expand:          {op: Expand, a: *pair, b: {dtype: i64, data: [3, 1]}, attrs: null}
      tile:            {op: Tile, a: *grid, b: {dtype: i64, data: [1, 2]}, attrs: null}
      concat:          {op: Concat, a: *grid, b: {dtype: f32, data: [[10], [11], [12]]}, attrs: {axis: -1}}
      gather:          {op: Gather, a: *grid, b: {dtype: i64, data: [[-1, 0]]}, attrs: {axis: 1}}
      gather_scalar:   {op: Gather, a: *grid, b: {dtype: i32, data: -2}, attrs: null}
      gather_elements: {op: GatherElements, a: *grid, b: {dtype: i64, data: [[-1], [0], [1]]}, attrs: {axis: 1}}
      gather_nd:       {op: GatherND, a: *cube, b: {dtype: i64, data: [[1], [0]]}, attrs: {batch_dims: 1}}
      compress:        {op: Compress, a: *grid, b: {dtype: bool, data: [true, false, true]}, attrs: {axis: 1}}
      trilu:           {op: Trilu, a: *grid, b: {dtype: i64, data: -1}, attrs: {upper: 0}}
      cum_sum:         {op: CumSum, a: *grid, b: *one, attrs: {exclusive: 1, reverse: 1}}
      reflect:         {op: Pad, a: *grid, b: {dtype: i64, data: [0, 2, 1, 0]}, attrs: {mode: reflect}}
      edge:            {op: Pad, a: *grid, b: {dtype: i64, data: [0, 2, 1, 0]}, attrs: {mode: edge}}
      reverse:         {op: ReverseSequence, a: *grid, b: {dtype: i64, data: [2, 3, 1]}, attrs: {batch_axis: 0, time_axis: 1}}
      mat_mul:         {op: MatMul, a: *cube, b: *pair, attrs: null}
      mat_mul_integer: {op: MatMulInteger, a: *bytes, b: *bytes, attrs: null}
      conv_integer:    {op: ConvInteger, a: *byte_image, b: *byte_image, attrs: {pads: [1, 0, 0, 1]}}
      conv:            {op: Conv, a: *image, b: *kernel, attrs: {group: 2, dilations: [2, 1], strides: [1, 2], pads: [1, 0, 0, 1]}}
      conv_transpose:  {op: ConvTranspose, a: *image, b: *kernel, attrs: {strides: [2, 1], pads: [1, 0, 0, 1]}}
      grid_sample:     {op: GridSample, a: *image, b: {dtype: f32, data: [[[[0.3, -0.6], [1.2, 0.1]]]]}, attrs: {align_corners: 1, padding_mode: border}}
      likelihood:      {op: NegativeLogLikelihoodLoss, a: *grid, b: {dtype: i64, data: [2, 0, 1]}, attrs: {ignore_index: 1}}
      cross_entropy:   {op: SoftmaxCrossEntropyLoss, a: *grid, b: {dtype: i64, data: [2, 0, 1]}, attrs: {reduction: sum}}
      max_unpool:      {op: MaxUnpool, a: {dtype: f32, data: [[[[2, 3]]]]}, b: {dtype: i64, data: [[[[5, 2]]]]}, attrs: {kernel_shape: [2, 2], strides: [2, 2]}}
    constants: {a: $a, b: $b}
    graph: [{op: $op, in: [a, b], out: k, attrs: $attrs}, *result]

  - name: three_operands
    each:
      where:         {op: Where, a: {dtype: bool, data: [[true], [false]]}, b: *pair, c: *half, attrs: null}
      clip_crossed:  {op: Clip, a: *grid, b: {dtype: f32, data: 4}, c: *half, attrs: null}
      range:         {op: Range, a: *eight, b: *one, c: {dtype: i64, data: -3}, attrs: null}
      range_f32:     {op: Range, a: *half, b: {dtype: f32, data: 2.25}, c: *half, attrs: null}
      one_hot:       {op: OneHot, a: {dtype: i64, data: [-1, 2]}, b: *eight, c: *pair, attrs: {axis: 0}}
      pad:           {op: Pad, a: *grid, b: {dtype: i64, data: [0, 1, 1, 0]}, c: *half, attrs: null}
      scatter_add:   {op: ScatterElements, a: *positive, b: {dtype: i64, data: [-1, 1]}, c: *pair, attrs: {reduction: add}}
      scatter_nd:    {op: ScatterND, a: *grid, b: {dtype: i64, data: [[0, 1], [2, 0]]}, c: *pair, attrs: {reduction: mul}}
      gemm:          {op: Gemm, a: *grid, b: *grid, c: *half, attrs: {transA: 1, alpha: 0.5, beta: -3}}
      quantise_ties: {op: QuantizeLinear, a: {dtype: f32, data: [0.25, 0.75, -0.25, -0.75, 500, -9]}, b: *half, c: *zero_point, attrs: null}
      dequantise:    {op: DequantizeLinear, a: *bytes, b: *positive, c: {dtype: u8, data: [11, 100]}, attrs: {axis: 0}}
      layer_norm:    {op: LayerNormalization, a: *cube, b: *pair, c: *positive, attrs: {epsilon: 0.5}}
      instance_norm: {op: InstanceNormalization, a: *image, b: *pair, c: *positive, attrs: {epsilon: 0.5}}
      rnn:           {op: RNN, a: *steps, b: {dtype: f32, data: [[[0.5, -1]]]}, c: {dtype: f32, data: [[[0.75]]]}, attrs: {hidden_size: 1, direction: reverse}}
      gru:           {op: GRU, a: *steps, b: {dtype: f32, shape: [1, 3, 2], random: {seed: 6}}, c: {dtype: f32, shape: [1, 3, 1], random: {seed: 7}}, attrs: {hidden_size: 1, direction: reverse}}
      lstm:          {op: LSTM, a: *steps, b: {dtype: f32, shape: [1, 4, 2], random: {seed: 6}}, c: {dtype: f32, shape: [1, 4, 1], random: {seed: 7}}, attrs: {hidden_size: 1, direction: reverse}}
      roi_align:     {op: RoiAlign, a: *image, b: {dtype: f32, data: [[0.5, 1, 3, 2.5]]}, c: {dtype: i64, data: [0]}, attrs: {output_width: 2, sampling_ratio: 2}}
      suppression:   {op: NonMaxSuppression, a: {dtype: f32, data: [[[0, 0, 2, 2], [1, 1, 3, 3], [5, 5, 6, 6]]]}, b: {dtype: f32, data: [[[0.5, 0.9, 0.7]]]}, c: {dtype: i64, data: [3]}, attrs: null}
    constants: {a: $a, b: $b, c: $c}
    graph: [{op: $op, in: [a, b, c], out: k, attrs: $attrs}, *result]

  - name: any_operands
    each:
      slice_backwards:
        {op: Slice, opset: 17, in: [a, from, to, axes, by], attrs: null,
         constants: {a: *grid, from: {dtype: i64, data: [-1]}, to: {dtype: i64, data: [-9223372036854775807]}, axes: {dtype: i64, data: [1]}, by: {dtype: i64, data: [-2]}}}
      slice_without_axes:
        {op: Slice, opset: 17, in: [a, from, to, "", by], attrs: null,
         constants: {a: *grid, from: {dtype: i64, data: [0, 1]}, to: {dtype: i64, data: [9, 9]}, by: {dtype: i64, data: [2, 1]}}}
      clip_without_low: {op: Clip, opset: 17, in: [a, "", b], attrs: null, constants: {a: *grid, b: *half}}
      resize:
        {op: Resize, opset: 17, in: [a, "", "", b], attrs: {mode: linear, coordinate_transformation_mode: align_corners},
         constants: {a: *grid, b: {dtype: i64, data: [2, 5]}}}
      upsample:     {op: Upsample, opset: 9, in: [a, b], attrs: null, constants: {a: *kernel, b: {dtype: f32, data: [1, 1, 1, 2]}}}
      batch_norm:   {op: BatchNormalization, opset: 17, in: [a, b, c, b, c], attrs: {epsilon: 0.5}, constants: {a: *cube, b: *pair, c: *positive}}
      group_norm:   {op: GroupNormalization, opset: 21, in: [a, b, c], attrs: {num_groups: 1, epsilon: 0.5}, constants: {a: *cube, b: *pair, c: *positive}}
      rms_norm:     {op: RMSNormalization, opset: 23, in: [a, b], attrs: {epsilon: 0.5}, constants: {a: *cube, b: *pair}}
      attention:    {op: Attention, opset: 23, in: [a, a, a], attrs: {is_causal: 1, scale: 0.3}, constants: {a: *kernel}}
      rotary:       {op: RotaryEmbedding, opset: 23, in: [a, b, b], attrs: {interleaved: 1}, constants: {a: *image, b: {dtype: f32, shape: [1, 4, 2], random: {seed: 8}}}}
      centre_crop:  {op: CenterCropPad, opset: 18, in: [a, b], attrs: null, constants: {a: *grid, b: {dtype: i64, data: [2, 4]}}}
      col2im:       {op: Col2Im, opset: 18, in: [a, b, c], attrs: null, constants: {a: *cube, b: {dtype: i64, data: [1, 3]}, c: {dtype: i64, data: [1, 2]}}}
      affine_grid:  {op: AffineGrid, opset: 20, in: [a, b], attrs: {align_corners: 1}, constants: {a: {dtype: f32, data: [[[1, 2, 3], [-4, 5, 6]]]}, b: {dtype: i64, data: [1, 1, 2, 3]}}}
      deform_conv:  {op: DeformConv, opset: 19, in: [a, a, b], attrs: null, constants: {a: {dtype: f32, data: [[[[1, -2], [3, 5]]]]}, b: {dtype: f32, shape: [1, 8, 1, 1], fill: 0.25}}}
      stft:         {op: STFT, opset: 17, in: [a, b, c], attrs: {onesided: 0}, constants: {a: {dtype: f32, data: [[[1], [-2], [4]]]}, b: *one, c: *pair}}
      cum_prod:     {op: CumProd, opset: 26, in: [a, b], attrs: {exclusive: 1, reverse: 1}, constants: {a: *grid, b: *one}}
      bit_cast:     {op: BitCast, opset: 26, in: a, attrs: {to: f32}, constants: {a: {dtype: i32, data: [1069547520, -1090519040]}}}
      cache_update: {op: TensorScatter, opset: 24, in: [a, b, c], attrs: null, constants: {a: *cube, b: {dtype: f32, data: [[[5, 6]], [[7, 8]]]}, c: {dtype: i64, data: [1, 0]}}}
      quantised_product:
        {op: QLinearMatMul, opset: 17, in: [a, s, z, a, s, z, t, z], attrs: null, constants: {a: *bytes, s: *half, z: *zero_point, t: {dtype: f32, data: 64}}}
      quantised_conv:
        {op: QLinearConv, opset: 17, in: [a, s, z, a, s, z, t, z], attrs: null, constants: {a: *byte_image, s: *half, z: *zero_point, t: {dtype: f32, data: 2}}}
    opset: $opset
    constants: $constants
    graph: [{op: $op, in: $in, out: k, attrs: $attrs}, *result]

  - name: several_results
    each:
      split:    {op: Split, in: [a, b], out: [other, k], attrs: {axis: 1}, constants: {a: *grid, b: {dtype: i64, data: [1, 2]}}}
      top_k:    {op: TopK, in: [a, b], out: [other, k], attrs: {axis: 0, largest: 0}, constants: {a: *grid, b: {dtype: i64, data: [2]}}}
      unique:   {op: Unique, in: a, out: [other, first, k], attrs: null, constants: {a: {dtype: f32, data: [3, -1, 3, 2]}}}
      max_pool: {op: MaxPool, in: a, out: [other, k], attrs: {kernel_shape: [2, 2], strides: [2, 2]}, constants: {a: *image}}
      dynamic:  {op: DynamicQuantizeLinear, in: a, out: [other, k, zero], attrs: null, constants: {a: {dtype: f32, data: [-10, 3, 117.5]}}}
    constants: $constants
    graph: [{op: $op, in: $in, out: $out, attrs: $attrs}, *result]
    variants:
      first_unused: {outputs: [y]}
