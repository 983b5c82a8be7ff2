defaults:
  opset: {ai.onnx: 25, ai.onnx.preview: 1}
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
    expect: {error: {stage: compile, contains: "score_mod takes f32[1, 1, 2, 2]"}}

  - name: valid_length_out_of_range
    matrix: {length: [-1, 2]}
    inputs:
      x: {dtype: f32, data: [[[[1]]]]}
      lengths: {dtype: i64, data: [$length]}
    graph: [{op: Attention, in: [x, x, x, "", "", "", lengths], out: y}]
    expect: {error: {stage: run, contains: out of range for 1 keys}}

  - name: past_key_needs_past_value
    inputs: {x: {dtype: f32, shape: [1, 1, 1, 1]}}
    graph: [{op: Attention, in: [x, x, x, "", x], out: y}]
    expect: {error: {stage: compile, contains: must be given together}}

  - name: rotary_position_out_of_range
    inputs:
      x: {dtype: f32, data: [[[[1, 2]]]]}
      cache: {dtype: f32, data: [[1]]}
      positions: {dtype: i64, data: [[1]]}
    graph: [{op: RotaryEmbedding, in: [x, cache, cache, positions], out: y}]
    expect: {error: {stage: run, contains: out of range for a cache of 1 rows}}
