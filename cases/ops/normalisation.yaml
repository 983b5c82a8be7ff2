cases:
  - name: statistics_neither_overflow_nor_cancel
    doc: Two elements lie one deviation to each side of their mean, whatever their size.
    each:
      large: {x: [-1.7e+308, 1.6e+308]}
      subnormal: {x: [1.0e-320, 3.0e-320]}
      close: {x: [1.0e+16, 10000000000000002.0]}
    inputs:
      x: {dtype: f64, data: $x}
      scale: {dtype: f64, data: [1, 1]}
    graph: [{op: LayerNormalization, in: [x, scale], out: y, attrs: {epsilon: 0.0}}]
    expect: {outputs: {y: {dtype: f64, data: [-1, 1]}}}

  - name: lp_norm_stays_in_range
    each:
      large: {x: [3.0e+300, 4.0e+300], want: [0.6, 0.8]}
      small: {x: [3.0e-300, 4.0e-300], want: [0.6, 0.8]}
      zero: {x: [0, 0], want: [0, 0]}
    inputs: {x: {dtype: f64, data: $x}}
    graph: [{op: LpNormalization, in: [x], out: y}]
    expect: {outputs: {y: {dtype: f64, data: $want}}}

  - name: log_softmax_keeps_a_result_near_zero
    doc: -log(1 + e) is -e to every digit when e is exp(-50).
    inputs: {x: {dtype: f64, data: [0, -50]}}
    graph: [{op: LogSoftmax, in: [x], out: y}]
    expect: {outputs: {y: {dtype: f64, data: [-1.9287498479639178e-22, -50]}}}

  - name: lrn_even_window_leans_forward
    doc: Each element is divided by its own square plus the next channel's.
    inputs: {x: {dtype: f32, data: [[1, 2, 4]]}}
    graph: [{op: LRN, in: [x], out: y, attrs: {size: 2, alpha: 2.0, beta: 1.0, bias: 0.0}}]
    expect: {outputs: {y: {dtype: f32, data: [[0.2, 0.1, 0.25]]}}}

  - name: groups_must_divide_the_channels
    inputs:
      x: {dtype: f32, shape: [1, 3, 2]}
      w: {dtype: f32, shape: [3]}
    graph: [{op: GroupNormalization, in: [x, w, w], out: y, attrs: {num_groups: 2}}]
    expect: {error: {stage: compile, contains: do not split into 2 groups}}

  - name: running_statistics_need_training_mode
    inputs:
      x: {dtype: f32, shape: [1, 3]}
      w: {dtype: f32, shape: [3]}
    graph: [{op: BatchNormalization, in: [x, w, w, w, w], out: [y, mean, var]}]
    expect: {error: {stage: compile, contains: training_mode}}
