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
    inputs:
      x: {dtype: f32, data: [[[1]]]}
      lengths: {dtype: i32, data: [2]}
    graph: [{op: RNN, in: [x, x, x, "", lengths], out: y}]
    expect: {error: {contains: "the length 2 is not in [0, 1]", stage: run}}

  - name: unknown_activation
    inputs: {x: {dtype: f32, data: [[[1]]]}}
    graph: [{op: RNN, in: [x, x, x], out: y, attrs: {activations: [Gelu]}}]
    expect: {error: {contains: "'Gelu' is not an activation", stage: compile}}
