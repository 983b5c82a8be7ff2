defaults:
  tags: [image]
  tolerance: bits
cases:
  - name: nearest_keeps_integers_beyond_53_bits
    inputs: {x: {dtype: i64, data: [9007199254740993]}, sizes: {dtype: i64, data: [2]}}
    graph: [{op: Resize, in: [x, "", "", sizes], out: y}]
    expect: {outputs: {y: {dtype: i64, data: [9007199254740993, 9007199254740993]}}}

  - name: infinity_does_not_spread_at_weight_zero
    tags: [house-rule]
    inputs: {x: {dtype: f32, data: [1, .inf]}, sizes: {dtype: i64, data: [3]}}
    graph:
      - op: Resize
        in: [x, "", "", sizes]
        out: y
        attrs: {mode: linear, coordinate_transformation_mode: align_corners}
    expect: {outputs: {y: {dtype: f32, data: [1, .inf, .inf]}}}

  - name: scale_must_be_positive
    matrix: {scale: [0, -1, .nan]}
    inputs: {x: {dtype: f32, data: [1]}, scales: {dtype: f32, data: [$scale]}}
    graph: [{op: Resize, in: [x, "", scales], out: y}]
    control: {inputs: {scales: {dtype: f32, data: [2]}}}
    expect: {error: {contains: must be positive and finite}}

  - name: batch_index_out_of_range
    tags: [house-rule]
    matrix: {index: [-1, 1]}
    inputs:
      x: {dtype: f32, data: [[[[1]]]]}
      rois: {dtype: f32, data: [[0, 0, 1, 1]]}
      images: {dtype: i64, data: [$index]}
    graph: [{op: RoiAlign, in: [x, rois, images], out: y}]
    control: {inputs: {images: {dtype: i64, data: [0]}}}
    expect: {error: {stage: run, contains: out of range}}
