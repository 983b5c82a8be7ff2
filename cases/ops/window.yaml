defaults:
  tags: [window]
  tolerance: bits
cases:
  - name: vast_kernel_costs_nothing
    doc: Each of the two windows covers the whole input, and 2^40 taps of padding.
    inputs: {x: {dtype: f32, data: [[[-3, -1]]]}}
    graph:
      - op: MaxPool
        in: [x]
        out: y
        attrs: {kernel_shape: [1099511627778], pads: [1099511627776, 1]}
    expect: {outputs: {y: {dtype: f32, data: [[[-1, -1]]]}}}

  - name: lp_norm_does_not_overflow
    doc: The squares of 3e200 and 4e200 are not finite.
    tags: [house-rule]
    tolerance: {ulp: 2}
    inputs: {x: {dtype: f64, data: [[[3.0e+200, -4.0e+200]]]}}
    graph: [{op: GlobalLpPool, in: [x], out: y}]
    expect: {outputs: {y: {dtype: f64, data: [[[5.0e+200]]]}}}

  - name: unpool_index_out_of_range
    tags: [house-rule]
    matrix: {index: [-1, 2]}
    inputs: {x: {dtype: f32, data: [[[1]]]}, i: {dtype: i64, data: [[[$index]]]}}
    graph: [{op: MaxUnpool, in: [x, i], out: y, attrs: {kernel_shape: [2]}}]
    control: {inputs: {i: {dtype: i64, data: [[[1]]]}}}
    expect: {error: {stage: run, contains: out of range}}
