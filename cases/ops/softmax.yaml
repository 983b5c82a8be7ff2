defaults:
  graph: [{op: Softmax, in: x, out: y}]
cases:
  - name: every_dtype
    doc: The values are mpmath's. The second row is the first less 100, which changes nothing.
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1, 2, 3], [-99, -98, -97]]}}
    expect:
      outputs:
        y:
          dtype: $t
          data:
            - [0.09003057317038046, 0.24472847105479764, 0.6652409557748219]
            - [0.09003057317038046, 0.24472847105479764, 0.6652409557748219]

  - name: axis
    each:
      first:  {axis: 0, want: [[[0.5, 0], [0.5, 0.5]], [[0.5, 1], [0.5, 0.5]]]}
      middle: {axis: -2, want: [[[0.5, 0], [0.5, 1]], [[0.5, 0.5], [0.5, 0.5]]]}
    inputs: {x: {dtype: f32, data: [[[7, -.inf], [7, 7]], [[7, 7], [7, 7]]]}}
    graph: [{op: Softmax, in: x, out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: edges
    each:
      large: {x: [[1.0e+300, 1.0e+300], [-1.0e+300, -1.0e+300]], want: [[0.5, 0.5], [0.5, 0.5]]}
      nan_stays_in_its_row: {x: [[.nan, 1], [1, 1]], want: [[.nan, .nan], [0.5, 0.5]]}
      all_masked: {x: [-.inf, -.inf], want: [.nan, .nan]}
      empty: {x: [[], []], want: [[], []]}
    inputs: {x: {dtype: f64, data: $x}}
    expect: {outputs: {y: {dtype: f64, data: $want}}}

  - name: scalar_has_no_axis
    inputs: {x: {dtype: f32, shape: []}}
    expect: {error: {stage: compile, contains: out of range}}
