x-y: &y {npz: ops/one_hot.npz, key: $case}
defaults:
  tolerance: bits
  constants: {depth: {dtype: i64, data: 3}, values: &values {dtype: f32, data: [2, 7]}}
  graph: [{op: OneHot, in: [i, depth, values], out: y}]
cases:
  - name: index_dtypes
    matrix: &numbers {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64]}
    inputs: {i: {dtype: $t, data: [2, 0, 3]}}
    expect: &three {outputs: {y: {dtype: f32, data: [[2, 2, 7], [7, 2, 2], [2, 2, 2]]}}}

  - name: depth_dtypes
    matrix: *numbers
    constants: {values: *values}
    inputs: {i: {dtype: i64, data: [2, 0, 3]}, depth: {dtype: $t, data: [3]}}
    expect: *three

  - &indices
    name: indices
    each:
      negative:       {t: i64, i: [-1, -3], want: [[2, 2, 7], [7, 2, 2]]}
      out_of_range:   {t: i64, i: [-4, 4], want: &none [[2, 2, 2], [2, 2, 2]]}
      past_32_bits:   {t: i64, i: [4294967297, -9223372036854775808], want: *none}
      large_unsigned: {t: u8, i: [255, 254], want: *none}
    inputs: {i: {dtype: $t, data: $i}}
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - <<: *indices
    tags: [house-rule]
    each:
      fractions: {t: f32, i: [1.9, -1.9], want: [[2, 7, 2], [2, 2, 7]]}

  - name: scalar_index
    doc: The spec's text allows it, but ONNX's shape inference does not.
    tags: [house-rule]
    inputs: {i: {dtype: i64, data: 1}}
    expect: {outputs: {y: {dtype: f32, data: [2, 7, 2]}}}

  - name: fractional_depth
    tags: [house-rule, shape-rule]
    inputs: {i: {dtype: i64, data: [2, 0, 3]}}
    constants: {depth: {dtype: f32, data: 3.9}, values: *values}
    expect: *three

  - name: axes
    matrix: {axis: [0, 1, 2, -1, -2, -3]}
    inputs: {i: {dtype: i64, shape: [2, 4], random: {seed: 1, low: -3, high: 3}}}
    graph: &along [{op: OneHot, in: [i, depth, values], out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: *y}}

  - name: no_indices
    inputs: {i: {dtype: i64, shape: [0], data: []}}
    expect: {outputs: {y: {dtype: f32, shape: [0, 3], data: []}}}

  - name: refused
    each:
      no_such_axis:   {axis: 2, depth: 3, values: [0, 1], why: out of range}
      negative_depth: {axis: 0, depth: -1, values: [0, 1], why: out of range}
      three_values:   {axis: 0, depth: 3, values: [0, 1, 2], why: "shape [2]"}
    inputs: {i: {dtype: i64, shape: [2]}}
    constants: {depth: {dtype: i64, data: $depth}, values: {dtype: f32, data: $values}}
    graph: *along
    control:
      constants: {depth: {dtype: i64, data: 3}, values: {dtype: f32, data: [0, 1]}}
      graph: [{op: OneHot, in: [i, depth, values], out: y, attrs: {axis: 0}}]
    expect: {error: {stage: compile, contains: $why}}
