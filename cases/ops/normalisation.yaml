# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/normalisation.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/normalisation.npz, key: $case, tolerance: {atol: {npz: ops/normalisation.npz, key: "${case}::atol"}}}
cases:
  - name: lp_norm_stays_in_range
    tags: [house-rule]
    each:
      large: {x: [3.0e+300, 4.0e+300], want: [0.6, 0.8]}
      small: {x: [3.0e-300, 4.0e-300], want: [0.6, 0.8]}
      zero: {x: [0, 0], want: [0, 0]}
    inputs: {x: {dtype: f64, data: $x}}
    graph: [{op: LpNormalization, in: [x], out: y}]
    expect: {outputs: {y: {dtype: f64, data: $want}}}

  - name: lrn_even_window_leans_forward
    doc: Each element is divided by its own square plus the next channel's.
    inputs: {x: {dtype: f32, data: [[1, 2, 4]]}}
    graph: [{op: LRN, in: [x], out: y, attrs: {size: 2, alpha: 2.0, beta: 1.0, bias: 0.0}}]
    expect: {outputs: {y: {dtype: f32, data: [[0.2, 0.1, 0.25]]}}}

  - name: lp
    each:
      defaults: {shape: [2, 2, 5], attrs: {}}
      l1:       {shape: [2, 17], attrs: {p: 1}}
      l1_first: {shape: [3, 2, 2], attrs: {p: 1, axis: 0}}
      middle:   {shape: [2, 3, 2, 1, 2], attrs: {p: 2, axis: -4}}
      extent_1: {shape: [4, 1], attrs: {}}
      no_lanes: {shape: [0, 3], attrs: {}}
    matrix: {t: [f16, f32, f64]}
    inputs: &signed {x: {dtype: $t, shape: $shape, random: {seed: 1, low: -2, high: 2}}}
    graph: [{op: LpNormalization, in: x, out: y, attrs: $attrs}]
    expect: &y {outputs: {y: *bounded}}

  - &lp_edges
    name: lp_edges
    opset: 22
    each:
      bf16:      {t: bf16, p: 2, x: [-3, 4], want: [-0.6, 0.8]}
      zeros:     {t: f32, p: 2, x: [[0, 0], [0, -2]], want: [[0, 0], [0, -1]]}
      l1_zeros:  {t: f32, p: 1, x: [[0, 0], [2, -2]], want: [[0, 0], [0.5, -0.5]]}
      tiny:      {t: f32, p: 2, x: [3.0e-15, -4.0e-15], want: [0.6, -0.8]}
      nan:       {t: f32, p: 2, x: [[1, .nan], [3, 4]], want: [[.nan, .nan], [0.6, 0.8]]}
      infinite:  {t: f32, p: 1, x: [1, .inf], want: [0, .nan]}
    inputs: {x: {dtype: $t, data: $x}}
    graph: [{op: LpNormalization, in: x, out: y, attrs: {p: $p}}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - <<: *lp_edges
    tags: [house-rule]
    each:
      squares_overflow_f16: {t: f16, p: 2, x: [3000, -4000], want: [0.6, -0.8]}

  - name: mean_variance
    doc: >-
      Only opset 29 says that halves are computed in f32. Before it, ONNX's function body rounds each
      step to the operand's dtype, so the bounds of f16 and bf16 allow that.
    each:
      default_axes: {shape: [2, 3, 2, 3], axes: null}
      last:         {shape: [2, 17], axes: [-1]}
      unsorted:     {shape: [3, 2, 4], axes: [2, 0]}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: *signed
    graph: [{op: MeanVarianceNormalization, in: x, out: y, attrs: {axes: $axes}}]
    expect: *y

  - name: mean_variance_values
    doc: Unlike the other normalisations, this one adds epsilon after the root.
    opset: 29
    each:
      large_mean:      {low: 1000, high: 1002, epsilon: null}
      default_epsilon: {low: -1.0e-9, high: 1.0e-9, epsilon: null}
      large_epsilon:   {low: -1, high: 1, epsilon: 0.5}
    matrix: {t: [f32, f64]}
    inputs: {x: {dtype: $t, shape: [2, 9], random: {seed: 2, low: $low, high: $high}}}
    graph: [{op: MeanVarianceNormalization, in: x, out: y, attrs: {axes: [1], epsilon: $epsilon}}]
    expect: *y

  - name: mean_variance_lanes
    each:
      constant: {x: [2, 2], want: [0, 0]}
      nan:      {x: [2, .nan], want: [.nan, .nan]}
    inputs: {x: {dtype: f32, data: [$x, [1, 5]]}}
    graph: [{op: MeanVarianceNormalization, in: x, out: y, attrs: {axes: [1]}}]
    expect: {outputs: {y: {dtype: f32, data: [$want, [-1, 1]]}}}

  - &lrn_defaults
    name: lrn_defaults
    doc: The default alpha matters only for large elements, whose squares overflow f16.
    matrix: {t: [f16, bf16, f32, f64]}
    exclude: [{t: f16}]
    inputs: {x: {dtype: $t, shape: [2, 5, 2, 2], random: {seed: 3, low: -400, high: 400}}}
    graph: [{op: LRN, in: x, out: y, attrs: {size: 3}}]
    expect: *y

  - <<: *lrn_defaults
    tags: [house-rule]
    matrix: {t: [f16]}
    exclude: null

  - name: lrn_windows
    each:
      one:          {shape: [2, 3, 1, 2], size: 1}
      five:         {shape: [2, 7, 1, 2], size: 5}
      even:         {shape: [1, 6, 2, 1], size: 4}
      past_both_ends: {shape: [3, 2, 1, 2], size: 7}
      rank_3:       {shape: [2, 4, 3], size: 3}
      rank_5:       {shape: [1, 4, 2, 1, 2], size: 3}
      no_images:    {shape: [0, 3, 1, 2], size: 3}
    matrix: {t: [f32]}
    inputs: *signed
    graph: [{op: LRN, in: x, out: y, attrs: {size: $size, alpha: 0.75, beta: 0.6, bias: 2}}]
    expect: *y

  - name: lrn_forgets_what_leaves_its_window
    doc: A sum that slides by adding and subtracting keeps the trace of the first channel.
    matrix: {t: [f32], first: [1.0e+5, .nan]}
    inputs: {x: {dtype: $t, shape: [1, 5, 1, 1], data: [$first, 1, 2, 3, 4]}}
    graph: [{op: LRN, in: x, out: y, attrs: {size: 3, alpha: 3}}]
    expect: *y

  - name: refused
    each:
      lp_order:   {op: LpNormalization, x: [2, 3, 2, 2], attrs: {p: 3}, valid: {p: 2}, why: 1 or 2}
      lp_axis:    {op: LpNormalization, x: [2, 3, 2, 2], attrs: {axis: 4}, valid: {axis: 3}, why: out of range}
      default_axes_need_rank_4: {op: MeanVarianceNormalization, x: [2, 3, 2], attrs: {}, valid: {}, why: out of range}
      lrn_without_size: {op: LRN, x: [2, 3, 2, 2], attrs: {}, valid: {size: 3}, why: missing}
      lrn_size_zero:    {op: LRN, x: [2, 3, 2, 2], attrs: {size: 0}, valid: {size: 3}, why: positive}
    inputs: {x: {dtype: f32, shape: $x}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    control: {inputs: {x: {dtype: f32, shape: [2, 3, 2, 2]}}, graph: [{op: $op, in: x, out: y, attrs: $valid}]}
    expect: {error: {stage: compile, contains: $why}}
