x-floats: &floats
  f16:  {t: f16, opset: 21}
  bf16: {t: bf16, opset: 22}
  f32:  {t: f32, opset: 21}
  f64:  {t: f64, opset: 21}
x-y: &y {dtype: $t, npz: ops/sampling.npz, key: $case}
defaults:
  # Elements are below 1, and an f32 coordinate may be off by 2^-21 on each axis.
  tolerance: {atol: 3.0e-6, f64: {atol: 1.0e-14}, f16: {atol: 4.0e-3}, bf16: {atol: 3.0e-2}}
cases:
  - name: grid_sample
    matrix: {t: [f32], mode: [linear, nearest, cubic], padding: [zeros, border, reflection], corners: [0, 1]}
    each: {inside: {low: -0.65, high: 0.65}, near: {low: -1.2, high: 1.2}, far: {low: -4, high: 4}}
    exclude:
      - {each: inside, mode: [linear, nearest]}
      - {each: far, mode: cubic}
      - {each: far, padding: zeros}
      # ONNX leaves this open; see the next case.
      - {each: near, mode: cubic, padding: border}
    inputs:
      x: {dtype: $t, shape: [2, 2, 3, 4], random: {seed: 1, low: -1, high: 1}}
      grid: {dtype: $t, shape: [2, 2, 5, 2], random: {seed: 2, low: $low, high: $high}}
    graph: [{op: GridSample, in: [x, grid], out: y, attrs: {mode: $mode, padding_mode: $padding, align_corners: $corners}}]
    expect: {outputs: {y: *y}}

  - name: grid_sample_cubic_pads_each_tap
    doc: At -0.5 three taps repeat the 0, and the fourth weighs the 32 by -3/32.
    tags: [house-rule]
    inputs: {x: {dtype: f32, data: [[[[0, 32]]]]}, grid: {dtype: f32, data: [[[[-1, 0]]]]}}
    graph: [{op: GridSample, in: [x, grid], out: y, attrs: {mode: cubic, padding_mode: border}}]
    expect: {outputs: {y: {dtype: f32, data: [[[[-3]]]]}}}

  - name: grid_sample_forms
    each:
      f16:      {t: f16, opset: 21, x: [1, 2, 3, 4], grid: [1, 2, 3, 2], mode: null}
      bf16:     {t: bf16, opset: 22, x: [1, 2, 3, 4], grid: [1, 2, 3, 2], mode: null}
      f64:      {t: f64, opset: 21, x: [1, 2, 3, 4], grid: [1, 2, 3, 2], mode: null}
      volume:   {t: f32, opset: 21, x: [2, 2, 2, 3, 4], grid: [2, 2, 1, 3, 3], mode: null}
      volume_nearest: {t: f32, opset: 21, x: [2, 2, 2, 3, 4], grid: [2, 2, 1, 3, 3], mode: nearest}
    opset: $opset
    inputs:
      x: {dtype: $t, shape: $x, random: {seed: 1, low: -1, high: 1}}
      grid: {dtype: $t, shape: $grid, random: {seed: 2, low: -1.1, high: 1.1}}
    graph: [{op: GridSample, in: [x, grid], out: y, attrs: {mode: $mode}}]
    expect: {outputs: {y: *y}}

  - name: grid_sample_mode_names_of_opset_16
    doc: Half way between 0 and 32, the cubic weighs each by 19/32 and their neighbours by -3/32.
    opset: 16
    each: {bilinear: {mode: bilinear, y: 16}, bicubic: {mode: bicubic, y: 19}}
    inputs: {x: {dtype: f32, data: [[[[0, 0, 32, 0]]]]}, grid: {dtype: f32, data: [[[[0, 0]]]]}}
    graph: [{op: GridSample, in: [x, grid], out: y, attrs: {mode: $mode}}]
    expect: {outputs: {y: {dtype: f32, data: [[[[$y]]]]}}}

  - name: grid_sample_nearest_ties_go_to_even
    doc: The coordinates are 0.5, 1.5, 2.5 and, outside, 5.5.
    matrix: {t: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64]}
    inputs:
      x: {dtype: $t, data: [[[[1, 0, 1, 0]]]]}
      grid: {dtype: f32, data: [[[[-0.5, 0], [0, 0], [0.5, 0], [2, 0]]]]}
    graph: [{op: GridSample, in: [x, grid], out: y, attrs: {mode: nearest}}]
    expect: {outputs: {y: {dtype: $t, data: [[[[1, 1, 1, 0]]]]}}}
    tolerance: exact

  - name: grid_sample_far_outside
    each: {zeros: {padding: zeros, y: [0, 0]}, border: {padding: border, y: [3, 5]}}
    inputs: {x: {dtype: f32, data: [[[[3, 5]]]]}, grid: {dtype: f32, data: [[[[-1.0e+20, 0], [1.0e+20, 0]]]]}}
    graph: [{op: GridSample, in: [x, grid], out: y, attrs: {padding_mode: $padding}}]
    expect: {outputs: {y: {dtype: f32, data: [[[$y]]]}}}

  - name: affine_grid_every_dtype
    doc: The corners (x, y) go to (2x + y + 10, 3y - 1).
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {theta: {dtype: $t, data: [[[2, 1, 10], [0, 3, -1]]]}}
    constants: {size: {dtype: i64, data: [1, 1, 2, 2]}}
    graph: [{op: AffineGrid, in: [theta, size], out: y, attrs: {align_corners: 1}}]
    expect: {outputs: {y: {dtype: $t, data: [[[[7, -4], [11, -4]], [[9, 2], [13, 2]]]]}}}
    tolerance: exact

  - name: affine_grid
    matrix: {t: [f32], corners: [null, 1]}
    each:
      image:  {theta: [2, 2, 3], size: [2, 3, 3, 5]}
      volume: {theta: [2, 3, 4], size: [2, 1, 2, 3, 4]}
    inputs: {theta: {dtype: $t, shape: $theta, random: {seed: 1, low: -1, high: 1}}, size: {dtype: i64, data: $size}}
    graph: [{op: AffineGrid, in: [theta, size], out: y, attrs: {align_corners: $corners}}]
    expect: {outputs: {y: *y}}

  - name: roi_align
    doc: The regions are inside, smaller than a pixel, and partly outside.
    matrix: {t: [f32]}
    each:
      defaults:          {tags: [], attrs: {}}
      adaptive_sampling: {tags: [], attrs: {output_height: 2, output_width: 3}}
      sampling_ratio:    {tags: [], attrs: {output_height: 2, output_width: 3, sampling_ratio: 3}}
      spatial_scale:     {tags: [], attrs: {output_height: 3, output_width: 2, spatial_scale: 0.5}}
      output_half_pixel: {tags: [], attrs: {output_height: 2, output_width: 3, coordinate_transformation_mode: output_half_pixel}}
      max:               {tags: [house-rule], attrs: {output_height: 2, output_width: 3, mode: max}}
    tags: $tags
    inputs:
      x: {dtype: $t, shape: [2, 2, 6, 7], random: {seed: 1, low: -1, high: 1}}
      rois: {dtype: $t, data: [[0.5, 1.25, 6, 4.5], [2.25, 3, 2.75, 3.25], [-2.75, 2.25, 4, 8.5]]}
      images: {dtype: i64, data: [1, 0, 1]}
    graph: [{op: RoiAlign, in: [x, rois, images], out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - name: roi_align_every_dtype
    doc: One sample, at the region's centre. Before opset 16 there is no shift by half a pixel.
    each:
      f16:      {t: f16, opset: 21, y: 4}
      bf16:     {t: bf16, opset: 22, y: 4}
      f32:      {t: f32, opset: 21, y: 4}
      f64:      {t: f64, opset: 21, y: 4}
      opset_11: {t: f32, opset: 11, y: 9}
    opset: $opset
    inputs:
      x: {dtype: $t, data: [[[[1, 2], [4, 9]]]]}
      rois: {dtype: $t, data: [[0, 0, 2, 2]]}
      images: {dtype: i64, data: [0]}
    graph: [{op: RoiAlign, in: [x, rois, images], out: y, attrs: {sampling_ratio: 1}}]
    expect: {outputs: {y: {dtype: $t, data: [[[[$y]]]]}}}
    tolerance: exact

  - name: suppression
    doc: Box 1 overlaps boxes 0 and 2 by exactly a half, and those overlap each other by a fifth.
    each:
      chain:                  {scores: [0.9, 0.8, 0.7, 0.6], most: 9, overlap: 0.4, y: [[0, 0, 0], [0, 0, 2], [0, 0, 3]], tags: []}
      middle_wins:            {scores: [0.7, 0.8, 0.6, 0.9], most: 9, overlap: 0.4, y: [[0, 0, 3], [0, 0, 1]], tags: []}
      equal_overlap_survives: {scores: [0.9, 0.8, 0.7, 0.6], most: 9, overlap: 0.5, y: [[0, 0, 0], [0, 0, 1], [0, 0, 2], [0, 0, 3]], tags: []}
      limit_counts_survivors: {scores: [0.9, 0.8, 0.7, 0.6], most: 2, overlap: 0.4, y: [[0, 0, 0], [0, 0, 2]], tags: []}
      # ONNX gives score_threshold no default, and some engines take 0.
      negative_scores:        {scores: [-4, -3, -2, -1], most: 9, overlap: 0, y: [[0, 0, 3], [0, 0, 2]], tags: [house-rule, shape-rule]}
      largest_limit:          {scores: [4, 3, 2, 1], most: 9223372036854775807, overlap: 0.1, y: [[0, 0, 0], [0, 0, 3]], tags: []}
    tags: $tags
    inputs:
      boxes: {dtype: f32, data: [[[0, 0, 1, 3], [0, 1, 1, 4], [1, 5, 0, 2], [5, 9, 6, 10]]]}
      scores: {dtype: f32, data: [[$scores]]}
      most: {dtype: i64, data: [$most]}
      overlap: {dtype: f32, data: [$overlap]}
    graph: [{op: NonMaxSuppression, in: [boxes, scores, most, overlap], out: y}]
    expect: {outputs: {y: {dtype: i64, data: $y}}}

  - name: suppression_by_image_and_class
    matrix: {t: [i64], centred: [null, 1]}
    inputs:
      boxes: {dtype: f32, shape: [2, 33, 4], random: {seed: 1, low: 1, high: 9}}
      scores: {dtype: f32, shape: [2, 3, 33], random: {seed: 2}}
    constants: {most: {dtype: i64, data: [7]}, overlap: {dtype: f32, data: [0.2]}, least: {dtype: f32, data: [0.7]}}
    graph: [{op: NonMaxSuppression, in: [boxes, scores, most, overlap, least], out: y, attrs: {center_point_box: $centred}}]
    expect: {outputs: {y: *y}}

  - name: suppression_selects_nothing_by_default
    inputs: {boxes: {dtype: f32, data: [[[0, 0, 1, 1]]]}, scores: {dtype: f32, data: [[[1]]]}}
    graph: [{op: NonMaxSuppression, in: [boxes, scores], out: y}]
    expect: {outputs: {y: {dtype: i64, shape: [0, 3], data: []}}}

  - name: refused
    each:
      grid_coordinates: {op: GridSample, a: [1, 1, 2, 2], b: [1, 2, 2, 3], in: [a, b], valid_a: [1, 1, 2, 2], valid_b: [1, 2, 2, 2], why: grid must}
      grid_batch:       {op: GridSample, a: [2, 1, 2, 2], b: [3, 2, 2, 2], in: [a, b], valid_a: [2, 1, 2, 2], valid_b: [2, 2, 2, 2], why: grid must}
      theta:            {op: AffineGrid, a: [1, 2, 4], b: [1], in: [a, size], valid_a: [1, 2, 3], valid_b: [1], why: theta must}
      region_corners:   {op: RoiAlign, a: [2, 1, 2, 2], b: [4, 5], in: [a, b, size], valid_a: [2, 1, 2, 2], valid_b: [4, 4], why: rois must}
      box_count:        {op: NonMaxSuppression, a: [1, 3, 4], b: [1, 1, 2], in: [a, b], valid_a: [1, 3, 4], valid_b: [1, 1, 3], why: scores must}
    inputs: {a: {dtype: f32, shape: $a, fill: 0}}
    constants: {b: {dtype: f32, shape: $b, fill: 0}, size: {dtype: i64, data: [1, 1, 1, 1]}}
    graph: [{op: $op, in: $in, out: y}]
    control:
      inputs: {a: {dtype: f32, shape: $valid_a, fill: 0}}
      constants: {b: {dtype: f32, shape: $valid_b, fill: 0}}
    expect: {error: {contains: $why}}
