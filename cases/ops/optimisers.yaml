# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/optimisers.py derives it.
x-results:
  new_x: &new_x {npz: ops/optimisers.npz, key: "${case}::new_x", tolerance: {atol: {npz: ops/optimisers.npz, key: "${case}::new_x::atol"}}}
  new_v: &new_v {npz: ops/optimisers.npz, key: "${case}::new_v", tolerance: {atol: {npz: ops/optimisers.npz, key: "${case}::new_v::atol"}}}
  new_h: &new_h {npz: ops/optimisers.npz, key: "${case}::new_h", tolerance: {atol: {npz: ops/optimisers.npz, key: "${case}::new_h::atol"}}}
  new_x2: &new_x2 {npz: ops/optimisers.npz, key: "${case}::new_x2", tolerance: {atol: {npz: ops/optimisers.npz, key: "${case}::new_x2::atol"}}}
  new_v2: &new_v2 {npz: ops/optimisers.npz, key: "${case}::new_v2", tolerance: {atol: {npz: ops/optimisers.npz, key: "${case}::new_v2::atol"}}}
  new_h2: &new_h2 {npz: ops/optimisers.npz, key: "${case}::new_h2", tolerance: {atol: {npz: ops/optimisers.npz, key: "${case}::new_h2::atol"}}}
defaults:
  opset: {ai.onnx: 21, ai.onnx.preview.training: 1}
  inputs:
    rate: {dtype: $t, data: 0.25}
    step: {dtype: i64, data: $step}
    x: {dtype: $t, shape: [2, 3], random: {seed: 1, low: -1}}
    g: {dtype: $t, shape: [2, 3], random: {seed: 2, low: -1}}
    v: {dtype: $t, shape: [2, 3], random: {seed: 3, low: -1}}
    h: {dtype: $t, shape: [2, 3], random: {seed: 4, low: 0.5}}
    x2: {dtype: $t, data: [0, 0, 1.0e-6]}
    g2: {dtype: $t, data: [0, 1.0e-6, -1.0e-5]}
    zeros: {dtype: $t, data: [0, 0, 0]}
cases:
  - name: adagrad
    each:
      defaults: {attrs: {}}
      tuned:    {attrs: {decay_factor: 0.5, epsilon: 0.125, norm_coefficient: 0.25}}
    matrix: {t: [f32, f64], step: [0, 3]}
    graph: [{op: ai.onnx.preview.training.Adagrad, in: [rate, step, x, g, h], out: [new_x, new_h], attrs: $attrs}]
    expect: {outputs: {new_x: *new_x, new_h: *new_h}}

  - name: adam
    doc: The rate is corrected for bias on every step but 0.
    each:
      defaults: {attrs: {}}
      tuned:    {attrs: {alpha: 0.75, beta: 0.5, epsilon: 0.125, norm_coefficient: 0.25, norm_coefficient_post: 0.125}}
    matrix: {t: [f32, f64], step: [0, 1, 7]}
    graph: [{op: ai.onnx.preview.training.Adam, in: [rate, step, x, g, v, h], out: [new_x, new_v, new_h], attrs: $attrs}]
    expect: {outputs: {new_x: *new_x, new_v: *new_v, new_h: *new_h}}

  - name: momentum
    doc: On step 0, beta counts as 1.
    matrix: {mode: [standard, nesterov], t: [f32, f64], step: [0, 1]}
    graph:
      - op: ai.onnx.preview.training.Momentum
        in: [rate, step, x, g, v]
        out: [new_x, new_v]
        attrs: {alpha: 0.75, beta: 0.5, norm_coefficient: 0.25, mode: $mode}
    expect: {outputs: {new_x: *new_x, new_v: *new_v}}

  - name: two_tensors
    doc: Operands are grouped by role. The second gradient is so small that the default epsilon matters.
    each:
      adagrad:  {op: Adagrad, attrs: {}}
      momentum: {op: Momentum, attrs: {alpha: 0.75, beta: 0.5, norm_coefficient: 0, mode: standard}}
    matrix: {t: [f32], step: [2]}
    graph: [{op: "ai.onnx.preview.training.${op}", in: [rate, step, x, x2, g, g2, h, zeros], out: [new_x, new_x2, new_h, new_h2], attrs: $attrs}]
    expect: {outputs: {new_x: *new_x, new_x2: *new_x2, new_h: *new_h, new_h2: *new_h2}}

  - name: adam_of_two_tensors
    matrix: {t: [f32], step: [2]}
    graph:
      - op: ai.onnx.preview.training.Adam
        in: [rate, step, x, x2, g, g2, v, zeros, h, zeros]
        out: [new_x, new_x2, new_v, new_v2, new_h, new_h2]
    expect: {outputs: {new_x: *new_x, new_x2: *new_x2, new_v: *new_v, new_v2: *new_v2, new_h: *new_h, new_h2: *new_h2}}

  - name: refused
    each:
      adagrad_without_state:
        {op: Adagrad, in: [rate, step, x, g], out: [a, b], attrs: {}, why: 3 inputs per tensor,
         valid_in: [rate, step, x, g, h], valid_attrs: {}}
      adam_without_state:
        {op: Adam, in: [rate, step, x, g, v], out: [a, b, c], attrs: {}, why: 4 inputs per tensor,
         valid_in: [rate, step, x, g, v, h], valid_attrs: {}}
      unknown_mode:
        {op: Momentum, in: [rate, step, x, g, v], out: [a, b], attrs: {alpha: 1, beta: 1, norm_coefficient: 0, mode: heavy}, why: heavy,
         valid_in: [rate, step, x, g, v], valid_attrs: {alpha: 1, beta: 1, norm_coefficient: 0, mode: standard}}
    matrix: {t: [f32], step: [0]}
    graph: [{op: "ai.onnx.preview.training.${op}", in: $in, out: $out, attrs: $attrs}]
    control: {graph: [{op: "ai.onnx.preview.training.${op}", in: $valid_in, out: $out, attrs: $valid_attrs}]}
    expect: {error: {stage: compile, contains: $why}}
