x-y: &y {dtype: $t, npz: ops/attention.npz, key: $case}
x-present-key: &present_key {dtype: $t, npz: ops/attention.npz, key: "${case}::key", tolerance: bits}
x-present-value: &present_value {dtype: $t, npz: ops/attention.npz, key: "${case}::value", tolerance: bits}
x-extra: &extra {dtype: $t, npz: ops/attention.npz, key: "${case}::extra"}
# A few roundoffs of values near 1. ONNX lets f16 and bf16 round each stage.
x-close: &close {atol: 1.0e-6, f64: {atol: 1.0e-14}, f16: {atol: 4.0e-3}, bf16: {atol: 3.0e-2}}
x-operands: &operands
  q: {dtype: $t, shape: $q, random: {seed: 1, low: -1, high: 1}}
  k: {dtype: $t, shape: $k, random: {seed: 2, low: -1, high: 1}}
  v: {dtype: $t, shape: $v, random: {seed: 3, low: -1, high: 1}}
# 2 sequences, 4 query heads on 2 key heads, 3 queries and 5 keys.
x-grouped: &grouped
  q: {dtype: $t, shape: [2, 4, 3, 6], random: {seed: 1, low: -1, high: 1}}
  k: {dtype: $t, shape: [2, 2, 5, 6], random: {seed: 2, low: -1, high: 1}}
  v: {dtype: $t, shape: [2, 2, 5, 2], random: {seed: 3, low: -1, high: 1}}
defaults:
  opset: {ai.onnx: 25, ai.onnx.preview: 1}
  tolerance: *close
cases:
  - name: flex_runs_each_of_two_modifiers
    doc: Equal scores give weights of 1/2, which doubled sum the values.
    inputs:
      q: {dtype: f32, data: [[[[1]]]]}
      k: {dtype: f32, data: [[[[3], [5]]]]}
      v: {dtype: f32, data: [[[[10], [20]]]]}
      two: {dtype: f32, data: 2}
    graph:
      - op: ai.onnx.preview.FlexAttention
        in: [q, k, v]
        out: y
        attrs:
          score_mod: {params: [s], graph: [{op: Sub, in: [s, s], out: level}], outputs: [level]}
          prob_mod: {params: [p], graph: [{op: Mul, in: [p, two], out: twice}], outputs: [twice]}
    expect: {outputs: {y: {dtype: f32, data: [[[[30]]]]}}}

  - name: flex_modifier_must_keep_the_type
    inputs: {x: {dtype: f32, shape: [1, 1, 2, 2]}}
    graph:
      - op: ai.onnx.preview.FlexAttention
        in: [x, x, x]
        out: y
        attrs:
          score_mod: {params: [s], graph: [{op: ReduceSum, in: [s], out: t}], outputs: [t]}
    control:
      graph:
        - op: ai.onnx.preview.FlexAttention
          in: [x, x, x]
          out: y
          attrs:
            score_mod: {params: [s], graph: [{op: Neg, in: [s], out: t}], outputs: [t]}
    expect: {error: {stage: compile, contains: "score_mod takes f32[1, 1, 2, 2]"}}

  - name: valid_length_out_of_range
    tags: [house-rule]
    matrix: {length: [-1, 2]}
    inputs:
      x: {dtype: f32, data: [[[[1]]]]}
      lengths: {dtype: i64, data: [$length]}
    graph: [{op: Attention, in: [x, x, x, "", "", "", lengths], out: y}]
    control: {inputs: {lengths: {dtype: i64, data: [1]}}}
    expect: {error: {stage: run, contains: out of range for 1 keys}}

  - name: past_key_needs_past_value
    inputs: {x: {dtype: f32, shape: [1, 1, 1, 1]}}
    graph: [{op: Attention, in: [x, x, x, "", x], out: [y, keys, values]}]
    control: {graph: [{op: Attention, in: [x, x, x, "", x, x], out: [y, keys, values]}]}
    expect: {error: {stage: compile, contains: must be given together}}

  - name: rotary_position_out_of_range
    tags: [house-rule]
    inputs:
      x: {dtype: f32, data: [[[[1, 2]]]]}
      cache: {dtype: f32, data: [[1]]}
      positions: {dtype: i64, data: [[1]]}
    graph: [{op: RotaryEmbedding, in: [x, cache, cache, positions], out: y}]
    control: {inputs: {positions: {dtype: i64, data: [[0]]}}}
    expect: {error: {stage: run, contains: out of range for a cache of 1 rows}}

  - name: shapes
    opset: 23
    matrix: {t: [f32]}
    each:
      self:           {q: [2, 2, 3, 4], k: [2, 2, 3, 4], v: [2, 2, 3, 4], attrs: {}}
      cross:          {q: [2, 3, 2, 5], k: [2, 3, 7, 5], v: [2, 3, 7, 3], attrs: {}}
      grouped:        {q: [2, 6, 2, 4], k: [2, 2, 3, 4], v: [2, 2, 3, 2], attrs: {}}
      one_key_head:   {q: [2, 3, 2, 4], k: [2, 1, 3, 4], v: [2, 1, 3, 2], attrs: {}}
      one_key:        {q: [1, 2, 2, 4], k: [1, 2, 1, 4], v: [1, 2, 1, 3], attrs: {}}
      packed:         {q: [2, 3, 8], k: [2, 5, 8], v: [2, 5, 6], attrs: {q_num_heads: 2, kv_num_heads: 2}}
      packed_grouped: {q: [2, 3, 18], k: [2, 5, 6], v: [2, 5, 4], attrs: {q_num_heads: 6, kv_num_heads: 2}}
      odd_head:       {q: [1, 1, 2, 67], k: [1, 1, 17, 67], v: [1, 1, 17, 33], attrs: {}}
      many_keys:      {q: [1, 2, 1, 8], k: [1, 2, 1031, 8], v: [1, 2, 1031, 4], attrs: {}}
      causal:         {q: [2, 2, 4, 3], k: [2, 2, 4, 3], v: [2, 2, 4, 2], attrs: {is_causal: 1}}
      causal_long:    {q: [1, 1, 131, 4], k: [1, 1, 131, 4], v: [1, 1, 131, 2], attrs: {is_causal: 1}}
      causal_more_keys:    {q: [1, 2, 2, 3], k: [1, 2, 5, 3], v: [1, 2, 5, 2], attrs: {is_causal: 1}}
      causal_more_queries: {q: [1, 2, 5, 3], k: [1, 2, 2, 3], v: [1, 2, 2, 2], attrs: {is_causal: 1}}
      scale:          {q: [1, 2, 3, 4], k: [1, 2, 5, 4], v: [1, 2, 5, 2], attrs: {scale: 1.75}}
      softcap:        {q: [1, 2, 3, 4], k: [1, 2, 5, 4], v: [1, 2, 5, 2], attrs: {scale: 2, softcap: 0.75}}
      softmax_precision: {q: [1, 2, 3, 4], k: [1, 2, 5, 4], v: [1, 2, 5, 2], attrs: {softmax_precision: f64}}
    inputs: *operands
    graph: [{op: Attention, in: [q, k, v], out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - &every_dtype
    name: every_dtype
    matrix: {t: [f16, bf16, f32, f64]}
    exclude: [{t: f64}]
    each:
      attention:  {op: Attention, attrs: {is_causal: 1}}
      flex:       {op: ai.onnx.preview.FlexAttention, attrs: {}}
      flex_scale: {op: ai.onnx.preview.FlexAttention, attrs: {scale: 1.5}}
    opset: {ai.onnx: 23, ai.onnx.preview: 1}
    inputs: *grouped
    graph: [{op: $op, in: [q, k, v], out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - <<: *every_dtype
    tags: [function-body]
    matrix: {t: [f64]}
    exclude: null

  - name: mask
    doc: A query that is left with no key gives zeros.
    opset: 24
    matrix: {t: [f32], m: [bool, f32]}
    each:
      matrix:       {shape: [3, 5], attrs: {}}
      by_head:      {shape: [4, 3, 5], attrs: {}}
      by_sequence:  {shape: [2, 1, 3, 5], attrs: {}}
      keys_only:    {shape: [2, 1, 1, 5], attrs: {}}
      whole:        {shape: [2, 4, 3, 5], attrs: {}}
      short:        {shape: [3, 3], attrs: {}}
      with_causal:  {shape: [2, 4, 3, 5], attrs: {is_causal: 1}}
      with_softcap: {shape: [3, 5], attrs: {softcap: 0.5, scale: 2}}
    inputs:
      <<: *grouped
      mask: {dtype: $m, shape: $shape, random: {seed: 4, high: 2}}
    graph: [{op: Attention, in: [q, k, v, mask], out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - name: mask_of_another_dtype
    doc: The mask is added, and 100 leaves the other key no weight.
    tags: [house-rule]
    matrix: {m: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f64]}
    inputs:
      q: {dtype: f32, data: [[[[0]]]]}
      v: {dtype: f32, data: [[[[3], [5]]]]}
      mask: {dtype: $m, data: [[1, 100]]}
    graph: [{op: Attention, in: [q, v, v, mask], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[[[5]]]]}}}

  - name: extreme_scores
    doc: The values are 2, 4 and 16, and each key's score is the key itself.
    opset: 24
    each:
      large:           {k: [1000, 1000, 0], mask: [0, 0, 0], y: 3}
      all_very_low:    {k: [-1.0e+6, -1.0e+6, -2.0e+6], mask: [0, 0, 0], y: 3}
      masked_is_large: {k: [0, 0, 1.0e+30], mask: [0, 0, -.inf], y: 3}
      first_is_masked: {k: [0, 0, 0], mask: [-.inf, 0, 0], y: 10}
      all_masked:      {k: [1, 2, 3], mask: [-.inf, -.inf, -.inf], y: 0}
      finite_mask_is_only_added: {k: [0, 0, 0], mask: [-1.0e+9, -1.0e+9, -2.0e+9], y: 3}
      nan:             {k: [1, .nan, 3], mask: [0, 0, 0], y: .nan}
    inputs:
      q: {dtype: f32, data: [[[[1]]]]}
      k: {dtype: f32, shape: [1, 1, 3, 1], data: $k}
      v: {dtype: f32, data: [[[[2], [4], [16]]]]}
      mask: {dtype: f32, data: [$mask]}
    graph: [{op: Attention, in: [q, k, v, mask], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[[[$y]]]]}}}

  - name: hidden_keys_get_no_weight
    doc: Hiding a key with a large finite penalty would let this one through.
    opset: 23
    each:
      causal: {in: [q, k, v], attrs: {is_causal: 1}}
      bool:   {in: [q, k, v, mask], attrs: {}}
    inputs:
      q: {dtype: f32, data: [[[[1], [1]]]]}
      k: {dtype: f32, data: [[[[0], [1.0e+20]]]]}
      v: {dtype: f32, data: [[[[2], [4]]]]}
    constants: {mask: {dtype: bool, data: [[true, false], [true, true]]}}
    graph: [{op: Attention, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: [[[[2], [4]]]]}}}

  - name: product_overflows_before_scaling
    opset: 23
    inputs:
      q: {dtype: f16, data: [[[[300]]]]}
      k: {dtype: f16, data: [[[[300], [250]]]]}
      v: {dtype: f16, data: [[[[2], [4]]]]}
    graph: [{op: Attention, in: [q, k, v], out: y, attrs: {scale: 0.25}}]
    expect: {outputs: {y: {dtype: f16, data: [[[[2]]]]}}}

  - name: cache
    doc: New tokens stand after the cached ones, which shifts the causal diagonal.
    opset: 23
    matrix: {t: [f32], causal: [0, 1]}
    each:
      one_token: {q: [2, 4, 1, 3], k: [2, 2, 1, 3], v: [2, 2, 1, 2], heads: null, kv_heads: null}
      block:     {q: [2, 4, 3, 3], k: [2, 2, 3, 3], v: [2, 2, 3, 2], heads: null, kv_heads: null}
      packed:    {q: [2, 2, 12], k: [2, 2, 6], v: [2, 2, 4], heads: 4, kv_heads: 2}
    inputs:
      <<: *operands
      old_k: {dtype: $t, shape: [2, 2, 4, 3], random: {seed: 4, low: -1, high: 1}}
      old_v: {dtype: $t, shape: [2, 2, 4, 2], random: {seed: 5, low: -1, high: 1}}
    graph:
      - op: Attention
        in: [q, k, v, "", old_k, old_v]
        out: [y, all_k, all_v]
        attrs: {is_causal: $causal, q_num_heads: $heads, kv_num_heads: $kv_heads}
    expect: {outputs: {y: *y, all_k: *present_key, all_v: *present_value}}

  - name: valid_lengths_and_windows
    matrix: {t: [f32]}
    each:
      lengths:        {opset: 24, in: [q, k, v, "", "", "", lengths], attrs: {}}
      causal_lengths: {opset: 24, in: [q, k, v, "", "", "", lengths], attrs: {is_causal: 1}}
      left:           {opset: 25, in: [q, k, v], attrs: {left_window_size: 1, is_causal: 1}}
      right:          {opset: 25, in: [q, k, v], attrs: {right_window_size: 1}}
      only_itself:    {opset: 25, in: [q, k, v], attrs: {left_window_size: 0, right_window_size: 0}}
      window_lengths: {opset: 25, in: [q, k, v, "", "", "", lengths], attrs: {left_window_size: 1, right_window_size: 2}}
    opset: $opset
    inputs: *grouped
    constants: {lengths: {dtype: i64, data: [4, 2]}}
    graph: [{op: Attention, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - name: scores_output
    opset: 24
    matrix: {t: [f32], mode: [0, 1, 2, 3]}
    inputs:
      <<: *grouped
      mask: {dtype: $t, shape: [3, 5], random: {seed: 4}}
    graph: [{op: Attention, in: [q, k, v, mask], out: [y, "", "", scores], attrs: {softcap: 0.5, qk_matmul_output_mode: $mode}}]
    expect: {outputs: {y: *y, scores: *extra}}

  - name: refused
    matrix: {op: [Attention, ai.onnx.preview.FlexAttention]}
    each:
      head_size:   {q: [1, 2, 3, 4], k: [1, 2, 3, 5], v: [1, 2, 3, 4], why: differ}
      heads:       {q: [1, 3, 3, 4], k: [1, 2, 3, 4], v: [1, 2, 3, 4], why: cannot share}
      value_count: {q: [1, 2, 3, 4], k: [1, 2, 3, 4], v: [1, 2, 5, 4], why: differ}
    inputs: {q: {dtype: f32, shape: $q}, k: {dtype: f32, shape: $k}, v: {dtype: f32, shape: $v}}
    graph: [{op: $op, in: [q, k, v], out: y}]
    control: {inputs: {q: &two_heads {dtype: f32, shape: [1, 2, 3, 4]}, k: *two_heads, v: *two_heads}}
    expect: {error: {stage: compile, contains: $why}}

  - name: refused
    matrix: {op: [Attention]}
    each: &packed {packed_without_head_counts: {shape: [1, 3, 4]}}
    inputs: {x: {dtype: f32, shape: $shape}}
    graph: [{op: $op, in: [x, x, x], out: y}]
    control: {graph: [{op: $op, in: [x, x, x], out: y, attrs: {q_num_heads: 2, kv_num_heads: 2}}]}
    expect: {error: {stage: compile, contains: "f32[1, 3, 4]"}}

  - name: refused
    matrix: {op: [ai.onnx.preview.FlexAttention]}
    each: *packed
    inputs: {x: {dtype: f32, shape: $shape}}
    graph: [{op: $op, in: [x, x, x], out: y}]
    # FlexAttention takes no head counts, so the nearest valid graph gives the heads an axis.
    control: {inputs: {x: {dtype: f32, shape: [1, 1, 3, 4]}}}
    expect: {error: {stage: compile, contains: "f32[1, 3, 4]"}}

  - name: rotary
    opset: 23
    matrix: {t: [f16, bf16, f32], interleaved: [null, 1]}
    each:
      heads:         {x: [2, 2, 3, 6], cache: [7, 3], in: [x, cos, sin, positions], heads: null, width: null}
      packed:        {x: [2, 3, 12], cache: [7, 3], in: [x, cos, sin, positions], heads: 2, width: null}
      partial:       {x: [2, 2, 3, 8], cache: [7, 2], in: [x, cos, sin, positions], heads: null, width: 4}
      packed_partial: {x: [2, 3, 12], cache: [7, 2], in: [x, cos, sin, positions], heads: 2, width: 4}
      no_positions:  {x: [2, 2, 3, 4], cache: [2, 3, 2], in: [x, cos, sin], heads: null, width: null}
      odd_half:      {x: [2, 1, 3, 34], cache: [7, 17], in: [x, cos, sin, positions], heads: null, width: null}
    exclude: [{t: [f16, bf16], each: [packed, packed_partial, no_positions, odd_half]}]
    inputs:
      x: {dtype: $t, shape: $x, random: {seed: 1, low: -1, high: 1}}
      cos: {dtype: $t, shape: $cache, random: {seed: 2, low: -1, high: 1}}
      sin: {dtype: $t, shape: $cache, random: {seed: 3, low: -1, high: 1}}
    constants: {positions: {dtype: i64, data: [[6, 0, 3], [2, 2, 5]]}}
    graph: [{op: RotaryEmbedding, in: $in, out: y, attrs: {interleaved: $interleaved, num_heads: $heads, rotary_embedding_dim: $width}}]
    expect: {outputs: {y: *y}}

  - name: rotary_copies_the_rest
    doc: A quarter turn takes (1, 2) to (-2, 1).
    tags: [subnormal]
    opset: 23
    inputs:
      x: {dtype: f32, data: [[[[1, 2, -0.0, .nan, .inf, 1.0e-45]]]]}
      cos: {dtype: f32, data: [[[0]]]}
      sin: {dtype: f32, data: [[[1]]]}
    graph: [{op: RotaryEmbedding, in: [x, cos, sin], out: y, attrs: {rotary_embedding_dim: 2}}]
    expect: {outputs: {y: {dtype: f32, data: [[[[-2, 1, -0.0, .nan, .inf, 1.0e-45]]]]}}}
    tolerance: bits

  - name: rotary_refused
    each:
      cache_width:          {x: [1, 1, 1, 4], cache: [1, 1, 3], valid: {}, why: cos_cache}
      packed_without_heads: {x: [1, 1, 4], cache: [1, 1, 2], valid: {num_heads: 1}, why: num_heads}
    inputs: {x: {dtype: f32, shape: $x}, cache: {dtype: f32, shape: $cache}}
    graph: [{op: RotaryEmbedding, in: [x, cache, cache], out: y}]
    control:
      inputs: {cache: {dtype: f32, shape: [1, 1, 2]}}
      graph: [{op: RotaryEmbedding, in: [x, cache, cache], out: y, attrs: $valid}]
    expect: {error: {stage: compile, contains: $why}}

  - name: linear_rules
    opset: 27
    matrix: {t: [f16, bf16, f32]}
    each:
      linear:      {rule: linear, in: [q, k, v], decay: 2, beta: 2, scale: null}
      gated:       {rule: gated, in: [q, k, v, past, decay], decay: 2, beta: 2, scale: 0.25}
      delta:       {rule: delta, in: [q, k, v, past, "", beta], decay: 2, beta: 1, scale: null}
      gated_delta: {rule: null, in: [q, k, v, past, decay, beta], decay: 6, beta: 2, scale: null}
    inputs:
      q: {dtype: $t, shape: [2, 3, 12], random: {seed: 1, low: -1, high: 1}}
      k: {dtype: $t, shape: [2, 3, 6], random: {seed: 2, low: -0.5, high: 0.5}}
      v: {dtype: $t, shape: [2, 3, 4], random: {seed: 3, low: -1, high: 1}}
    constants:
      past: {dtype: $t, shape: [2, 2, 3, 2], random: {seed: 4, low: -1, high: 1}}
      decay: {dtype: $t, shape: [2, 3, $decay], random: {seed: 5, low: -1, high: 0}}
      beta: {dtype: $t, shape: [2, 3, $beta], random: {seed: 6}}
    graph: [{op: LinearAttention, in: $in, out: [y, state], attrs: {q_num_heads: 4, kv_num_heads: 2, update_rule: $rule, scale: $scale}}]
    expect: {outputs: {y: *y, state: *extra}}

  - name: linear_value_heads_and_states
    opset: 29
    matrix: {t: [f32], tokens: [0, 1, 17]}
    inputs:
      q: {dtype: $t, shape: [1, $tokens, 4], random: {seed: 1, low: -1, high: 1}}
      k: {dtype: $t, shape: [1, $tokens, 4], random: {seed: 2, low: -0.5, high: 0.5}}
      v: {dtype: $t, shape: [1, $tokens, 4], random: {seed: 3, low: -1, high: 1}}
      decay: {dtype: $t, shape: [1, $tokens, 4], random: {seed: 5, low: -1, high: 0}}
    graph:
      - op: LinearAttention
        in: [q, k, v, "", decay]
        out: [y, state, states]
        attrs: {q_num_heads: 2, kv_num_heads: 2, v_num_heads: 4, update_rule: gated, chunk_size: 4}
    expect: {outputs: {y: *y, state: {dtype: $t, shape: [1, 4, 2, 1]}, states: *extra}}

  - name: linear_refused
    opset: 27
    each:
      no_decay: {heads: 2, rule: gated, valid_in: [x, x, x, "", x], valid_rule: gated, why: decay}
      rule:     {heads: 2, rule: square, valid_in: [x, x, x], valid_rule: linear, why: square}
      heads:    {heads: 3, rule: linear, valid_in: [x, x, x], valid_rule: linear, why: heads}
    inputs: {x: {dtype: f32, shape: [1, 2, 4]}}
    graph:
      - op: LinearAttention
        in: [x, x, x]
        out: [y, state]
        attrs: {q_num_heads: $heads, kv_num_heads: $heads, update_rule: $rule}
    control:
      graph:
        - op: LinearAttention
          in: $valid_in
          out: [y, state]
          attrs: {q_num_heads: 2, kv_num_heads: 2, update_rule: $valid_rule}
    expect: {error: {stage: compile, contains: $why}}
