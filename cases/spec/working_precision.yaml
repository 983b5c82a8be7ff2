# An attribute that names a precision casts to it, and a cast may lose digits.
cases:
  - name: attention_scores
    doc: >-
      "The attention weights will be cast to this type before softmax." Scores that become equal
      weigh 8 and 0 alike. Those that stay 1 apart give 8 / (1 + 1 / e).
    opset: 25
    each:
      f16:  {precision: f16, k: [[[[4097], [4096]]]], y: 4}
      bf16: {precision: bf16, k: [[[[513], [512]]]], y: 4}
      f32:  {precision: f32, k: [[[[4097], [4096]]]], y: 5.84847}
    inputs: &attended
      q: {dtype: f32, data: [[[[1]]]]}
      k: {dtype: f32, data: $k}
      v: {dtype: f32, data: [[[[8], [0]]]]}
    graph: [{op: Attention, in: [q, k, v], out: y, attrs: {softmax_precision: $precision}}]
    tolerance: {atol: 0.01}
    expect: &mixed {outputs: {y: {dtype: f32, shape: [1, 1, 1, 1], fill: $y}}}

  - name: flex_attention_scores
    each:
      f16: {precision: f16, k: [[[[4097], [4096]]]], y: 4}
      f32: {precision: f32, k: [[[[4097], [4096]]]], y: 5.84847}
    inputs: *attended
    graph: [{op: ai.onnx.preview.FlexAttention, in: [q, k, v], out: y, attrs: {softmax_precision: $precision}}]
    tolerance: {atol: 0.01}
    expect: *mixed

  - name: attention_weights
    doc: Each of three equal keys weighs a third, which in f16 is 1365 / 4096.
    opset: 25
    matrix: {op: [Attention, ai.onnx.preview.FlexAttention]}
    inputs:
      q: {dtype: f32, data: [[[[1]]]]}
      k: {dtype: f32, data: [[[[0], [0], [0]]]]}
      v: {dtype: f32, data: [[[[4096], [0], [0]]]]}
    graph: [{op: $op, in: [q, k, v], out: y, attrs: {softmax_precision: f16}}]
    tolerance: {atol: 0.01}
    expect: {outputs: {y: {dtype: f32, data: [[[[1365]]]]}}}

  - name: normalised_operand
    doc: >-
      The op "casts all input variables" to stash_type, which is f32 by default. Elements that become
      equal are normalised to 0, and those that stay 2 apart to -1 and 1.
    opset: 23
    each:
      layer_bf16:    {op: LayerNormalization, attrs: {stash_type: bf16}, t: f32, x: [[512, 514]], y: [[0, 0]]}
      layer_default: {op: LayerNormalization, attrs: {}, t: f64, x: [[67108864, 67108866]], y: [[0, 0]]}
      layer_kept:    {op: LayerNormalization, attrs: {}, t: f32, x: [[512, 514]], y: [[-1, 1]]}
      group_f16:     {op: GroupNormalization, attrs: {num_groups: 1, stash_type: f16}, t: f32, x: [[[8192], [8194]]], y: [[[0], [0]]]}
      group_default: {op: GroupNormalization, attrs: {num_groups: 1}, t: f64, x: [[[67108864], [67108866]]], y: [[[0], [0]]]}
      group_kept:    {op: GroupNormalization, attrs: {num_groups: 1, stash_type: f64}, t: f64, x: [[[67108864], [67108866]]], y: [[[-1], [1]]]}
    inputs: {x: {dtype: $t, data: $x}}
    constants: {scale: {dtype: $t, data: [1, 1]}, bias: {dtype: $t, data: [0, 0]}}
    graph: [{op: $op, in: [x, scale, bias], out: y, attrs: $attrs}]
    tolerance: {atol: 0.001}
    expect: {outputs: {y: {dtype: $t, data: $y}}}

  - name: rms_operand
    doc: 257 is 256 in bf16, so each element is its own root mean square. Uncast, they are 0.998 and 1.002.
    opset: 23
    inputs: {x: {dtype: f32, data: [256, 257]}, scale: {dtype: f32, data: [1, 1]}}
    graph: [{op: RMSNormalization, in: [x, scale], out: y, attrs: {stash_type: bf16}}]
    tolerance: {atol: 0.0001}
    expect: {outputs: {y: {dtype: f32, data: [1, 1]}}}

  - name: rms_result
    doc: The root mean square of 1 and 7 is 5. In bf16, 1 / 5 is 205 / 1024 and 7 / 5 is 179 / 128.
    opset: 23
    inputs: {x: {dtype: f32, data: [1, 7]}, scale: {dtype: f32, data: [1024, 128]}}
    graph: [{op: RMSNormalization, in: [x, scale], out: y, attrs: {epsilon: 0, stash_type: bf16}}]
    tolerance: {atol: 0.001}
    expect: {outputs: {y: {dtype: f32, data: [205, 179]}}}

  - name: quantising_division
    doc: 4097 is 4096 in f16.
    opset: 23
    each:
      f16: {precision: f16, y: 4096}
      f32: {precision: f32, y: 4097}
    inputs: {x: {dtype: f32, data: [4097]}}
    constants: {scale: {dtype: f32, data: 1}, zero: {dtype: i16, data: 0}}
    graph: [{op: QuantizeLinear, in: [x, scale, zero], out: y, attrs: {precision: $precision}}]
    expect: {outputs: {y: {dtype: i16, data: [$y]}}}
