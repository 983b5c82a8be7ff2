# MatMul and Gemm on dequantised operands, which engines run on integers. A fusion may round a result
# to the next step. Floats are short sums of products of a few units. Signed weights stay within 63,
# so that two products with a byte fit 16 bits.
# Changes to the Dequantize before the op, and to the Quantize after it.
x-ends: &ends
  signed:                {inputs: {x: &signed {dtype: i8, random: {seed: 1, low: -128, high: 128}}}, constants: {xz: &xz_i8 {dtype: i8, data: -8}, yz: &yz_i8 {dtype: i8, data: 5}}}
  signed_input:          {inputs: {x: *signed}, constants: {xz: *xz_i8}}
  signed_output:         {constants: {yz: *yz_i8}}
  wide_output:           {opset: 21, constants: {yz: {dtype: u16, data: 250}}}
  no_input_zero:         {inputs: {x: {random: {seed: 1, high: 100}}}, constants: {xz: null}, nodes: {xf: {in: [x, xs]}}}
  no_output_zero:        {constants: {yz: null}, nodes: {y: {in: [r, ys]}}}
  negative_input_scale:  {constants: {xs: {data: -0.05}}}
  negative_output_scale: {constants: {ys: {data: -0.3}}}
  fed_parameters:        {inputs: {xs: {}, xz: {}, ys: {}, yz: {}}}
  input_per_axis:        {constants: {xs: {data: [0.05, 0.02, 0.08]}, xz: {data: [120, 90, 140]}}}
  output_per_axis:       {constants: {ys: {data: [0.3, 0.5, 0.7]}, yz: {data: [130, 100, 150]}}}
  operand_is_output:     {outputs: [y, xf]}
  operand_read_again:    {nodes: {other: {op: Neg, in: xf}}}
  result_is_output:      {outputs: [y, r]}
  quantised_twice:       {constants: {coarse: {dtype: f32, data: 0.7}}, nodes: {other: {op: QuantizeLinear, in: [r, coarse, yz]}}}
  left_in_float:         {constants: {ys: null, yz: null}, nodes: {y: null}}
  relu_not_implied:      {nodes: {a: {op: Relu, in: r}, y: {in: [a, ys, yz]}}}
  relu_implied:          {constants: {yz: {data: 0}}, nodes: {a: {op: Relu, in: r}, y: {in: [a, ys, yz]}}}
  clip_not_implied:
    constants: {low: {dtype: f32, data: 0}, high: {dtype: f32, data: 6}, yz: {data: 0}}
    nodes: {a: {op: Clip, in: [r, low, high]}, y: {in: [a, ys, yz]}}
  between_signed_pairs:
    doc: The graph starts and ends in floats, so an engine may store the bytes unsigned. The bound is one step.
    inputs: {real: {dtype: f32, shape: [3, 3], random: {seed: 1, low: -6, high: 6}}}
    constants: {xz: *xz_i8, yz: *yz_i8}
    nodes: {x: {op: QuantizeLinear, in: [real, xs, xz]}, yf: {op: DequantizeLinear, in: [y, ys, yz]}}
    tolerance: {atol: 0.301}
x-weights: &weights
  per_column:            {constants: &per_axis {ws: &scales {data: [0.04, 0.01, 0.07]}, wz: {data: [0, 0, 0]}}}
  per_row:               {constants: *per_axis, nodes: {wf: {attrs: {axis: 0}}}}
  per_row_from_end:      {constants: *per_axis, nodes: {wf: {attrs: {axis: -2}}}}
  zero_point_per_column: {constants: {ws: *scales, wz: {data: [10, -20, 3]}}}
  weight_zero_point:     {constants: {wz: {data: 17}}}
  no_weight_zero:        {constants: {wz: null}, nodes: {wf: {in: [w, ws]}}}
  unsigned_weights:      {constants: {w: {dtype: u8, random: {seed: 2, low: 40, high: 160}}, wz: {dtype: u8, data: 100}}}
  fed_weights:           {inputs: {w: {}}}
  input_per_row:         {constants: {xs: {data: [0.05, 0.02, 0.08]}, xz: {data: [120, 90, 140]}}, nodes: {xf: {attrs: {axis: 0}}}}
  blocked_rows:
    opset: 21
    constants: {ws: {shape: [2, 3], random: &drawn_scales {seed: 3, low: 0.01, high: 0.07}}, wz: null}
    nodes: {wf: {in: [w, ws], attrs: {axis: 0, block_size: 2}}}
  blocked_columns:
    opset: 21
    constants: {ws: {shape: [3, 2], random: *drawn_scales}, wz: null}
    nodes: {wf: {in: [w, ws], attrs: {axis: 1, block_size: 2}}}
  weights_transposed:    {constants: *per_axis, nodes: {stored: {op: DequantizeLinear, in: [w, ws, wz]}, wf: {op: Transpose, in: stored}}}
x-inputs: &inputs {x: {dtype: u8, shape: [3, 3], random: {seed: 1, high: 256}}}
x-constants: &constants
  xs: {dtype: f32, data: 0.05}
  xz: {dtype: u8, data: 120}
  w:  {dtype: i8, shape: [3, 3], random: {seed: 2, low: -60, high: 61}}
  ws: {dtype: f32, data: 0.04}
  wz: {dtype: i8, data: 0}
  ys: {dtype: f32, data: 0.3}
  yz: {dtype: u8, data: 130}
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {steps: 1, rtol: 1e-5, atol: 1e-4}
  expect: {every_output: {npz: patterns/quantised_products.npz, key: $case}}
cases:
  - name: matmul
    inputs: *inputs
    constants: *constants
    graph:
      - &x {op: DequantizeLinear, in: [x, xs, xz], out: xf}
      - &w {op: DequantizeLinear, in: [w, ws, wz], out: wf}
      - {op: MatMul, in: [xf, wf], out: r}
      - &y {op: QuantizeLinear, in: [r, ys, yz], out: y}
    variants:
      <<: [*ends, *weights]
      weights_first:       {nodes: {r: {in: [wf, xf]}}}
      squared:             {constants: {w: null, ws: null, wz: null}, nodes: {wf: null, r: {in: [xf, xf]}}}
      batched:             {inputs: {x: {shape: [2, 4, 3]}}}
      vector_input:        {inputs: {x: {shape: [3]}}}
      vector_weights:      {constants: {w: {shape: [3]}}}
      per_batch:           {constants: {<<: *per_axis, w: {shape: [3, 3, 3]}}, nodes: {wf: {attrs: {axis: 0}}}}
      batched_per_column:  {constants: {<<: *per_axis, w: {shape: [3, 3, 3]}}, nodes: {wf: {attrs: {axis: 2}}}}
      per_row_in_float:    {constants: {<<: *per_axis, ys: null, yz: null}, nodes: {wf: {attrs: {axis: 0}}, y: null}}
      per_column_in_float: {constants: {<<: *per_axis, ys: null, yz: null}, nodes: {y: null}}
      float_bias:          {constants: {b: &float_bias {dtype: f32, data: [5.2, -7.1, 3.3]}}, nodes: {a: {op: Add, in: [r, b]}, y: {in: [a, ys, yz]}}}
      no_rows:             {inputs: {x: {shape: [0, 3]}}}

  - name: gemm
    inputs: *inputs
    constants: *constants
    graph: [*x, *w, {op: Gemm, in: [xf, wf], out: r}, *y]
    variants: {<<: [*ends, *weights]}

  - name: gemm_terms
    inputs: *inputs
    constants: {<<: *constants, b: {dtype: i32, data: [2600, -3550, 1650]}, bs: {dtype: f32, data: 0.002}}
    graph: [*x, *w, {op: DequantizeLinear, in: [b, bs], out: bf}, {op: Gemm, in: [xf, wf, bf], out: r}, *y]
    variants:
      alpha:                {nodes: {r: {attrs: {alpha: 0.5}}}}
      alpha_in_bias_scale:  {constants: {bs: {data: 0.001}}, nodes: {r: {attrs: {alpha: 0.5}}}}
      alpha_without_bias:   {constants: {b: null, bs: null}, nodes: {bf: null, r: {in: [xf, wf], attrs: {alpha: -1.5}}}}
      alpha_in_float:       {constants: {ys: null, yz: null}, nodes: {r: {attrs: {alpha: 0.5}}, y: null}}
      beta:                 {nodes: {r: {attrs: {beta: 2}}}}
      beta_zero:            {nodes: {r: {attrs: {beta: 0}}}}
      alpha_equals_beta:    {nodes: {r: {attrs: {alpha: 0.5, beta: 0.5}}}}
      trans_a:              {nodes: {r: {attrs: {transA: 1}}}}
      trans_b:              {nodes: {r: {attrs: {transB: 1}}}}
      per_output:           {constants: &matched {<<: *per_axis, bs: {data: [0.002, 0.0005, 0.0035]}}, nodes: {bf: {attrs: {axis: 0}}}}
      per_depth:            {constants: *matched, nodes: {wf: {attrs: {axis: 0}}, bf: {attrs: {axis: 0}}}}
      trans_b_per_output:   {constants: *matched, nodes: {wf: {attrs: {axis: 0}}, bf: {attrs: {axis: 0}}, r: {attrs: {transB: 1}}}}
      trans_b_per_depth:    {constants: *matched, nodes: {bf: {attrs: {axis: 0}}, r: {attrs: {transB: 1}}}}
      bias_scale_larger:    {constants: {bs: {data: 0.006}}}
      one_bias_scale:       {constants: *per_axis}
      bias_scale_in_float:  {constants: {bs: {data: 0.006}, ys: null, yz: null}, nodes: {y: null}}
      bias_with_zero_point: {constants: {b: {dtype: i8, data: [90, -70, 20]}, bs: {data: 0.1}, bz: {dtype: i8, data: 40}}, nodes: {bf: {in: [b, bs, bz]}}}
      bias_is_column:       {constants: {b: {shape: [3, 1]}}}
      bias_is_matrix:       {constants: {b: {shape: [3, 3], random: {seed: 3, low: -4000, high: 4000}}}}
      bias_is_scalar:       {constants: {b: {data: 2600}}}
      float_bias:           {constants: &in_float {b: null, bs: null, bf: *float_bias}}
      float_bias_alpha:     {constants: *in_float, nodes: {r: {attrs: {alpha: 0.5}}}}
      float_bias_beta:      {constants: *in_float, nodes: {r: {attrs: {beta: 2}}}}
      float_bias_per_output: {constants: {<<: [*in_float, *per_axis]}}
      float_bias_per_depth: {constants: {<<: [*in_float, *per_axis]}, nodes: {r: {attrs: {transB: 1}}}}
      float_bias_of_one:    {constants: {<<: *per_axis, b: null, bs: null, bf: {dtype: f32, data: [5.2]}}}
      float_weights:
        inputs: {x: {random: {seed: 1, high: 128}}}
        constants: {<<: *in_float, w: null, ws: null, wz: null, wf: {dtype: f32, shape: [3, 3], random: {seed: 2, low: -2, high: 2}}}
      one_large_float_weight:
        doc: The large weight meets zeros. Beside it, the others would round to nothing.
        inputs: {x: {data: [[10, 120], [50, 120]]}}
        constants: {<<: *in_float, w: null, ws: null, wz: null, wf: {dtype: f32, data: [[0.9, -0.7, 1.3], [0.6, 900, -1]]}}

  - name: weights_only
    doc: The operand is -1, 0 or 1, so these pass even where an engine rounds it to bytes.
    opset: 21
    inputs: {signs: {dtype: i8, shape: [2, 32], random: {seed: 1, low: -1, high: 2}}}
    constants:
      w:  {dtype: i8, shape: [32, 4], random: {seed: 2, low: -60, high: 61}}
      ws: {dtype: f32, shape: [2, 4], random: *drawn_scales}
    graph:
      - {op: Cast, in: signs, out: x, attrs: {to: f32}}
      - {op: DequantizeLinear, in: [w, ws], out: wf, attrs: {axis: 0, block_size: 16}}
      - {op: MatMul, in: [x, wf], out: y}
    variants:
      unsigned:          {constants: {w: &bytes {dtype: u8, random: {seed: 2, high: 120}}}}
      zero_points:       {constants: {w: *bytes, wz: {dtype: u8, shape: [2, 4], random: {seed: 4, low: 30, high: 90}}}, nodes: {wf: {in: [w, ws, wz]}}}
      short_last_block:  {inputs: {signs: {shape: [2, 20]}}, constants: {w: {shape: [20, 4]}}}
      odd_block:         {constants: {ws: {shape: [3, 4]}}, nodes: {wf: {attrs: {block_size: 11}}}}
      blocked_columns:   {constants: {ws: {shape: [32, 2]}}, nodes: {wf: {attrs: {axis: 1, block_size: 2}}}}
      per_column:        {opset: 17, constants: {ws: {shape: [4]}}, nodes: {wf: {attrs: null}}}
      per_row:           {opset: 17, constants: {ws: {shape: [32]}}, nodes: {wf: {attrs: {block_size: null}}}}
      per_tensor:        {opset: 17, constants: {ws: {data: 0.04}}, nodes: {wf: {attrs: null}}}
      gemm:              {constants: {b: &four {dtype: f32, data: [5.2, -7.1, 3.3, 2]}}, nodes: {y: {op: Gemm, in: [x, wf, b]}}}
      gemm_scaled:       {constants: {b: *four}, nodes: {y: {op: Gemm, in: [x, wf, b], attrs: {alpha: 0.5, beta: 2}}}}
      weights_shared:    {nodes: {negated: {op: Neg, in: x}, other: {op: MatMul, in: [negated, wf]}}}
      any_operand:
        doc: The graph does not quantise its operand, so nor may the engine.
        inputs: {signs: null, x: {dtype: f32, shape: [2, 32], random: {seed: 1, low: -1, high: 1}}}

  - name: dynamic
    doc: What dynamic quantisation makes of a linear layer. The integer sums are exact.
    tolerance: {rtol: 1e-5, atol: 1e-4}
    inputs: {x: {dtype: f32, shape: [3, 3], random: {seed: 1, low: -3, high: 2}}}
    constants: &layer
      w:  {dtype: i8, shape: [3, 3], random: {seed: 2, low: -60, high: 61}}
      ws: {dtype: f32, data: 0.04}
      wz: {dtype: i8, data: 7}
      b:  *float_bias
    graph:
      - {op: DynamicQuantizeLinear, in: x, out: [q, xs, xz]}
      - &sum {op: MatMulInteger, in: [q, w, xz, wz], out: sum}
      - &real {op: Cast, in: sum, out: real, attrs: {to: f32}}
      - &scale {op: Mul, in: [xs, ws], out: scale}
      - &scaled {op: Mul, in: [real, scale], out: scaled}
      - &biased {op: Add, in: [scaled, b], out: y}
    variants:
      <<: &rescaling
        no_bias:            {constants: {b: null}, nodes: {y: null}}
        operands_swapped:   {nodes: {scaled: {in: [scale, real]}, y: {in: [b, scaled]}}}
        scales_swapped:     {nodes: {scale: {in: [ws, xs]}}}
        scale_per_column:   {constants: {ws: *scales, wz: {data: [7, -9, 0]}}}
        columns_swapped:    {constants: {ws: *scales}, nodes: {scale: {in: [ws, xs]}}}
        one_zero_point:     {constants: {ws: *scales}}
        scale_per_row:      {constants: {ws: {shape: [3, 1], data: [0.04, 0.01, 0.07]}}}
        scale_per_element:  {constants: {ws: {shape: [3, 3], random: *drawn_scales}}}
        scale_adds_axes:    {constants: {ws: {data: [[[0.04]]]}}}
        scales_added:       {nodes: {scale: {op: Add}}, tolerance: {rtol: 1e-5, atol: 1e-3}}
        bias_is_column:     {constants: {b: {shape: [3, 1]}}}
        bias_is_matrix:     {constants: {b: {shape: [3, 3], random: {seed: 3, low: -4, high: 4}}}}
        bias_is_scalar:     {constants: {b: {data: 5.2}}}
        bias_of_one:        {constants: {b: {data: [5.2]}}}
        bias_adds_axes:     {constants: {b: {shape: [1, 1, 3]}}}
        bias_grows_result:  {constants: {w: {shape: [3, 1]}}}
        bias_subtracted:    {nodes: {y: {op: Sub}}}
        fed_bias:           {inputs: {b: {}}}
        no_input_zero:      {nodes: {sum: {in: [q, w, "", wz]}}}
        no_weight_zero:     {constants: {wz: null}, nodes: {sum: {in: [q, w, xz]}}}
        no_zero_points:     {constants: {wz: null}, nodes: {sum: {in: [q, w]}}}
        batched_weights:    {constants: {w: {shape: [2, 3, 3]}}}
        vector_weights:     {constants: {w: {shape: [3]}}}
        sum_is_output:      {outputs: [y, sum]}
        cast_is_output:     {outputs: [y, real]}
        scale_is_output:    {outputs: [y, scale]}
        product_read_again: {nodes: {other: {op: Neg, in: scaled}}}
      unsigned_weights:   {constants: {w: *bytes, wz: {dtype: u8, data: 55}}}
      all_positive:       {inputs: {x: {random: {seed: 1, low: 1, high: 3}}}}
      bytes_are_output:   {outputs: [y, q]}
      parameters_are_outputs: {outputs: [y, xs, xz]}
      another_zero_point: {constants: {k: {dtype: u8, data: 31}}, nodes: {sum: {in: [q, w, k, wz]}}, outputs: [y]}
      another_scale:      {constants: {k: {dtype: f32, data: 0.07}}, nodes: {scale: {in: [k, ws]}}, outputs: [y]}
      scale_of_another:
        inputs: {x2: {dtype: f32, data: [-7, 9]}}
        nodes: {q2: {op: DynamicQuantizeLinear, in: x2, out: [q2, xs2, xz2]}, scale: {in: [xs2, ws]}}
        outputs: [y]
      two_layers_share_input:
        constants: {w2: {dtype: i8, shape: [3, 2], random: {seed: 5, low: -60, high: 61}}}
        nodes: {sum2: {op: MatMulInteger, in: [q, w2, xz]}, real2: {op: Cast, in: sum2, attrs: {to: f32}}, y2: {op: Mul, in: [real2, scale]}}

  - name: integer_to_float
    tolerance: {rtol: 1e-5, atol: 1e-4}
    inputs: {q: {dtype: u8, shape: [3, 3], random: {seed: 1, high: 256}}, xs: {dtype: f32, data: 0.05}, xz: {dtype: u8, data: 120}}
    constants: *layer
    graph: [*sum, *real, *scale, *scaled, *biased]
    variants:
      <<: *rescaling
      signed:                 {inputs: {q: *signed, xz: *xz_i8}}
      input_scale_per_row:    {inputs: {xs: {data: [[0.05], [0.02], [0.08]]}}}
      input_scale_per_column: {inputs: {xs: {data: [0.05, 0.02, 0.08]}}}
      in_f64:                 {inputs: {xs: {dtype: f64}}, constants: {ws: {dtype: f64}, b: {dtype: f64}}, nodes: {real: {attrs: {to: f64}}}, tolerance: {rtol: 1e-12, atol: 1e-12}}
