x-y: &y {dtype: $t, npz: ops/recurrent.npz, key: $case}
x-h: &h {dtype: $t, npz: ops/recurrent.npz, key: "${case}::h"}
x-c: &c {dtype: $t, npz: ops/recurrent.npz, key: "${case}::c"}
# A few roundoffs of states near 1 for each step. f16 and bf16 may round the state between steps.
x-close: &close {atol: 2.0e-6, f64: {atol: 1.0e-14}, f16: {atol: 4.0e-3}, bf16: {atol: 3.0e-2}}
# Each has 4 hidden units.
x-cells: &cells
  rnn:  {op: RNN, rows: 4, biases: 8}
  gru:  {op: GRU, rows: 12, biases: 24}
  lstm: {op: LSTM, rows: 16, biases: 32}
# 3 steps of 2 sequences, with 5 features.
x-operands: &operands
  x: {dtype: $t, shape: [3, 2, 5], random: {seed: 1, low: -1, high: 1}}
  w: {dtype: $t, shape: [1, $rows, 5], random: {seed: 2, low: -1, high: 1}}
  r: {dtype: $t, shape: [1, $rows, 4], random: {seed: 3, low: -0.5, high: 0.5}}
  b: {dtype: $t, shape: [1, $biases], random: {seed: 4, low: -0.5, high: 0.5}}
  h0: {dtype: $t, shape: [1, 2, 4], random: {seed: 5, low: -1, high: 1}}
x-two-way-weights: &two_way_weights
  w: {dtype: $t, shape: [2, $rows, 5], random: {seed: 2, low: -1, high: 1}}
  r: {dtype: $t, shape: [2, $rows, 4], random: {seed: 3, low: -0.5, high: 0.5}}
  b: {dtype: $t, shape: [2, $biases], random: {seed: 4, low: -0.5, high: 0.5}}
defaults:
  tags: [recurrent]
  tolerance: bits
cases:
  - name: each_direction_stays_within_a_sequences_length
    doc: With weights of 1 and Relu, the state is a running sum. The second sequence has two steps.
    tags: [house-rule]
    inputs:
      x: {dtype: f32, data: [[[1], [10]], [[2], [20]], [[4], [40]]]}
      w: {dtype: f32, data: [[[1]], [[1]]]}
      lengths: {dtype: i32, data: [3, 2]}
    graph:
      - op: RNN
        in: [x, w, w, "", lengths]
        out: [y, last]
        attrs: {direction: bidirectional, activations: [Relu, Relu]}
    expect:
      outputs:
        y: {dtype: f32, data: [[[[1], [10]], [[7], [30]]], [[[3], [30]], [[6], [20]]], [[[7], [0]], [[4], [0]]]]}
        last: {dtype: f32, data: [[[7], [30]], [[7], [30]]]}

  - name: length_past_the_end
    tags: [house-rule]
    inputs:
      x: {dtype: f32, data: [[[1]]]}
      lengths: {dtype: i32, data: [2]}
    graph: [{op: RNN, in: [x, x, x, "", lengths], out: y, attrs: {hidden_size: 1}}]
    control: {inputs: {lengths: {dtype: i32, data: [1]}}}
    expect: {error: {contains: "the length 2 is not in [0, 1]", stage: run}}

  - name: unknown_activation
    inputs: {x: {dtype: f32, data: [[[1]]]}}
    graph: [{op: RNN, in: [x, x, x], out: y, attrs: {hidden_size: 1, activations: [Gelu]}}]
    control: {graph: [{op: RNN, in: [x, x, x], out: y, attrs: {hidden_size: 1, activations: [Tanh]}}]}
    expect: {error: {contains: "'Gelu' is not an activation", stage: compile}}

  - name: every_dtype
    each: *cells
    matrix: {t: [f16, bf16, f32, f64], opset: [11, 21, 22]}
    exclude: [{t: bf16, opset: [11, 21]}, {t: [f16, f32, f64], opset: 22}, {t: [f16, f64], opset: 11}]
    opset: $opset
    inputs: *operands
    graph: [{op: $op, in: [x, w, r, b, "", h0], out: [y, h], attrs: {hidden_size: 4}}]
    expect: {outputs: {y: *y, h: *h}}
    tolerance: *close

  - name: reverse_last_state_only
    each: *cells
    matrix: {t: [f32]}
    inputs: *operands
    graph: [{op: $op, in: [x, w, r, b, "", h0], out: ["", h], attrs: {hidden_size: 4, direction: reverse}}]
    expect: {outputs: {h: *h}}
    tolerance: *close

  - name: bidirectional
    doc: ONNX does not say what Y holds past a sequence's length.
    tags: [house-rule]
    each: *cells
    matrix: {t: [f32], length: [1, 4]}
    inputs: &four_steps {x: {dtype: $t, shape: [4, 3, 5], random: {seed: 1, low: -1, high: 1}}}
    constants: &uneven_lengths
      <<: *two_way_weights
      lengths: {dtype: i32, data: [$length, 4, 3]}
      h0: {dtype: $t, shape: [2, 3, 4], random: {seed: 5, low: -1, high: 1}}
    graph: [{op: $op, in: [x, w, r, b, lengths, h0], out: [y, h], attrs: {hidden_size: 4, direction: bidirectional}}]
    expect: {outputs: {y: *y, h: *h}}
    tolerance: *close

  - name: last_state_of_short_sequences
    each: *cells
    matrix: {t: [f32], length: [1]}
    inputs: *four_steps
    constants: *uneven_lengths
    graph: [{op: $op, in: [x, w, r, b, lengths, h0], out: ["", h], attrs: {hidden_size: 4, direction: bidirectional}}]
    expect: {outputs: {h: *h}}
    tolerance: *close

  - name: batch_first
    each: *cells
    matrix: {t: [f32]}
    inputs:
      x: {dtype: $t, shape: [3, 5, 5], random: {seed: 1, low: -1, high: 1}}
      h0: {dtype: $t, shape: [3, 2, 4], random: {seed: 5, low: -1, high: 1}}
    constants: *two_way_weights
    graph: [{op: $op, in: [x, w, r, b, "", h0], out: [y, h], attrs: {hidden_size: 4, direction: bidirectional, layout: 1}}]
    expect: {outputs: {y: *y, h: *h}}
    tolerance: *close

  - name: attributes
    matrix: {t: [f32]}
    each:
      relu:         {op: RNN, rows: 4, biases: 8, attrs: {hidden_size: 4, activations: [Relu]}}
      sigmoid:      {op: RNN, rows: 4, biases: 8, attrs: {hidden_size: 4, activations: [Sigmoid]}}
      softsign:     {op: RNN, rows: 4, biases: 8, attrs: {hidden_size: 4, activations: [Softsign]}}
      softplus:     {op: RNN, rows: 4, biases: 8, attrs: {hidden_size: 4, activations: [Softplus]}}
      leaky_relu:   {op: RNN, rows: 4, biases: 8, attrs: {hidden_size: 4, activations: [LeakyRelu], activation_alpha: [0.3]}}
      thresholded:  {op: RNN, rows: 4, biases: 8, attrs: {hidden_size: 4, activations: [ThresholdedRelu], activation_alpha: [0.3]}}
      elu:          {op: RNN, rows: 4, biases: 8, attrs: {hidden_size: 4, activations: [Elu], activation_alpha: [0.7]}}
      affine:       {op: RNN, rows: 4, biases: 8, attrs: {hidden_size: 4, activations: [Affine], activation_alpha: [0.5], activation_beta: [0.25]}}
      scaled_tanh:  {op: RNN, rows: 4, biases: 8, attrs: {hidden_size: 4, activations: [ScaledTanh], activation_alpha: [1.5], activation_beta: [0.5]}}
      rnn_clip:     {op: RNN, rows: 4, biases: 8, attrs: {hidden_size: 4, clip: 0.5}}
      gru_clip:     {op: GRU, rows: 12, biases: 24, attrs: {hidden_size: 4, clip: 0.5}}
      linear_before_reset: {op: GRU, rows: 12, biases: 24, attrs: {hidden_size: 4, linear_before_reset: 1}}
      gru_activations:  {op: GRU, rows: 12, biases: 24, attrs: {hidden_size: 4, activations: [HardSigmoid, Softsign], activation_alpha: [0.3], activation_beta: [0.4]}}
      lstm_activations: {op: LSTM, rows: 16, biases: 32, attrs: {hidden_size: 4, activations: [HardSigmoid, Elu, Softsign], activation_alpha: [0.3, 0.7], activation_beta: [0.4]}}
    inputs: *operands
    graph: [{op: $op, in: [x, w, r, b, "", h0], out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}
    tolerance: *close

  - name: lstm_cell
    matrix: {t: [f32], rows: [16], biases: [32]}
    each:
      zero_state:   {tags: [], in: [x, w, r, b], attrs: {hidden_size: 4, direction: bidirectional}}
      initial_cell: {tags: [], in: [x, w, r, b, "", "", c0], attrs: {hidden_size: 4, direction: bidirectional}}
      peepholes:    {tags: [], in: [x, w, r, b, lengths, "", c0, p], attrs: {hidden_size: 4, direction: bidirectional}}
      activations_by_direction: {tags: [], in: [x, w, r, b], attrs: {hidden_size: 4, direction: bidirectional, activations: [Sigmoid, Tanh, Softsign, Sigmoid, Relu, Tanh]}}
      input_forget: {tags: [house-rule], in: [x, w, r, b, "", "", c0], attrs: {hidden_size: 4, direction: bidirectional, input_forget: 1}}
      clip:         {tags: [house-rule], in: [x, w, r, b, "", "", c0], attrs: {hidden_size: 4, direction: bidirectional, clip: 0.5}}
    tags: $tags
    inputs: {x: {dtype: $t, shape: [4, 3, 5], random: {seed: 1, low: -1, high: 1}}}
    constants:
      <<: *two_way_weights
      lengths: {dtype: i32, data: [2, 4, 1]}
      c0: {dtype: $t, shape: [2, 3, 4], random: {seed: 6, low: -2, high: 2}}
      p: {dtype: $t, shape: [2, 12], random: {seed: 7, low: -1, high: 1}}
    graph: [{op: LSTM, in: $in, out: [y, h, c], attrs: $attrs}]
    expect: {outputs: {y: *y, h: *h, c: *c}}
    tolerance: *close

  - name: odd_sizes
    matrix: {t: [f32]}
    each: {rnn: {op: RNN, rows: 17}, gru: {op: GRU, rows: 51}, lstm: {op: LSTM, rows: 68}}
    inputs: {x: {dtype: $t, shape: [33, 3, 67], random: {seed: 1, low: -1, high: 1}}}
    constants:
      w: {dtype: $t, shape: [1, $rows, 67], random: {seed: 2, low: -0.2, high: 0.2}}
      r: {dtype: $t, shape: [1, $rows, 17], random: {seed: 3, low: -0.2, high: 0.2}}
    graph: [{op: $op, in: [x, w, r], out: ["", h], attrs: {hidden_size: 17}}]
    expect: {outputs: {h: *h}}
    tolerance: *close

  - name: saturated_gates_and_nan
    doc: Three sequences of one step. Gates saturate without overflow, and NaN stays in its sequence.
    matrix: {t: [f32]}
    each:
      rnn:      {op: RNN, rows: 1, x: [1000, -1000, 1]}
      gru:      {op: GRU, rows: 3, x: [1000, -1000, 1]}
      lstm:     {op: LSTM, rows: 4, x: [1000, -1000, 1]}
      rnn_nan:  {op: RNN, rows: 1, x: [1, .nan, 2]}
      gru_nan:  {op: GRU, rows: 3, x: [1, .nan, 2]}
      lstm_nan: {op: LSTM, rows: 4, x: [1, .nan, 2]}
    inputs: {x: {dtype: $t, shape: [1, 3, 1], data: $x}, w: {dtype: $t, shape: [1, $rows, 1], fill: 1}}
    graph: [{op: $op, in: [x, w, w], out: y, attrs: {hidden_size: 1}}]
    expect: {outputs: {y: *y}}
    tolerance: *close

  - name: refused
    each: &weight_rows {rnn: {op: RNN, rows: 4}, gru: {op: GRU, rows: 12}, lstm: {op: LSTM, rows: 16}}
    matrix: {features: [5, 6], direction: [forward, sideways]}
    exclude: [{features: 5, direction: forward}, {features: 6, direction: sideways}]
    inputs: &one_way
      x: {dtype: f32, shape: [3, 2, $features]}
      w: {dtype: f32, shape: [1, $rows, 5]}
      r: {dtype: f32, shape: [1, $rows, 4]}
    graph: &directed [{op: $op, in: [x, w, r], out: y, attrs: {hidden_size: 4, direction: $direction}}]
    control:
      inputs: {x: {dtype: f32, shape: [3, 2, 5]}}
      graph: [{op: $op, in: [x, w, r], out: y, attrs: {hidden_size: 4, direction: forward}}]
    expect: {error: {stage: compile, matches: 'sideways|\[1, \d+, [45]\]'}}

  - name: refused
    doc: The weights are for one direction.
    each: *weight_rows
    matrix: {features: [5], direction: [bidirectional]}
    inputs: *one_way
    graph: *directed
    control: {inputs: {w: {dtype: f32, shape: [2, $rows, 5]}, r: {dtype: f32, shape: [2, $rows, 4]}}}
    expect: {error: {stage: compile, matches: '\[1, \d+, [45]\]'}}
