x-y: &y {npz: ops/pad.npz, key: $case}
defaults:
  tolerance: bits
cases:
  - name: pad_crops_before_it_wraps
    inputs: {x: {dtype: i32, data: [1, 2, 3, 4]}}
    constants: {pads: {dtype: i64, data: [-1, 2]}}
    graph: [{op: Pad, in: [x, pads], out: y, attrs: {mode: wrap}}]
    expect: {outputs: {y: {dtype: i32, data: [2, 3, 4, 2, 3]}}}
    tags: [house-rule]

  - name: pad_reflects_more_than_once
    tags: [house-rule]
    inputs: {x: {dtype: i32, data: [1, 2, 3]}}
    constants: {pads: {dtype: i64, data: [5, 0]}}
    graph: [{op: Pad, in: [x, pads], out: y, attrs: {mode: reflect}}]
    expect: {outputs: {y: {dtype: i32, data: [2, 1, 2, 3, 2, 1, 2, 3]}}}

  - name: pad_has_no_edge_to_repeat
    tags: [house-rule]
    inputs: {x: {dtype: i32, shape: [0], data: []}}
    constants: {pads: {dtype: i64, data: [1, 0]}}
    graph: [{op: Pad, in: [x, pads], out: y, attrs: {mode: edge}}]
    control: {inputs: {x: {dtype: i32, data: [1]}}}
    expect: {error: {contains: no element to repeat, stage: compile}}

  - name: pad_crops_more_than_there_is
    tags: [house-rule]
    inputs: {x: {dtype: i32, data: [1, 2]}}
    constants: {pads: {dtype: i64, data: [-2, -1]}}
    graph: [{op: Pad, in: [x, pads], out: y}]
    control: {constants: {pads: {dtype: i64, data: [0, -1]}}}
    expect: {error: {contains: pads of -2 and -1 are out of range, stage: compile}}

  - &line
    name: line
    each:
      default:      {mode: null, pads: [2, 1], want: [0, 0, 1, 2, 3, 4, 0]}
      edge:         {mode: edge, pads: [2, 3], want: [1, 1, 1, 2, 3, 4, 4, 4, 4]}
      reflect:      {mode: reflect, pads: [2, 3], want: [3, 2, 1, 2, 3, 4, 3, 2, 1]}
      wrap:         {mode: wrap, pads: [2, 3], want: [3, 4, 1, 2, 3, 4, 1, 2, 3]}
      long_edge:    {mode: edge, pads: [5, 0], want: [1, 1, 1, 1, 1, 1, 2, 3, 4]}
      long_wrap:    {mode: wrap, pads: [5, 6], want: [4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2]}
      crop_front:   {mode: constant, pads: [-1, 2], want: [2, 3, 4, 0, 0]}
      crop_back:    {mode: constant, pads: [1, -2], want: [0, 1, 2]}
      crop_both:    {mode: constant, pads: [-1, -1], want: [2, 3]}
      shift:        {mode: constant, pads: [1, -1], want: [0, 1, 2, 3]}
      crop_all:     {mode: constant, pads: [-3, -1], want: []}
      crop_edge:    {mode: edge, pads: [-2, 2], want: [3, 4, 4, 4]}
      crop_reflect: {mode: reflect, pads: [1, -1], want: [2, 1, 2, 3]}
    matrix: {t: [f32, i32]}
    inputs: {x: {dtype: $t, data: [1, 2, 3, 4]}, pads: {dtype: i64, data: $pads}}
    graph: &by_mode [{op: Pad, in: [x, pads], out: y, attrs: {mode: $mode}}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - <<: *line
    tags: [house-rule]
    each:
      long_reflect: {mode: reflect, pads: [0, 7], want: [1, 2, 3, 4, 3, 2, 1, 2, 3, 4, 3]}

  - name: several_axes
    doc: Every start comes before any end, and corners are padded from padding.
    each:
      nothing:    {shape: [2, 3], pads: [0, 0, 0, 0]}
      matrix:     {shape: [3, 4], pads: [1, 2, 0, 3]}
      first_axis: {shape: [3, 2, 2], pads: [2, 0, 0, 1, 0, 0]}
      image:      {shape: [2, 2, 3, 4], pads: [0, 0, 2, 1, 0, 0, 1, 3]}
      channels:   {shape: [2, 3, 2, 2], pads: [0, 1, 0, 0, 0, 2, 0, 0]}
      rank_5:     {shape: [2, 2, 2, 2, 3], pads: [1, 0, 1, 0, 2, 0, 1, 0, 1, 0]}
      odd_rows:   {shape: [2, 67], pads: [0, 17, 1, 33]}
    matrix: {mode: [constant, edge, reflect, wrap]}
    inputs: {x: {dtype: f32, shape: $shape, random: {seed: 1}}}
    constants: {pads: {dtype: i64, data: $pads}}
    graph: *by_mode
    expect: {outputs: {y: *y}}

  - &named_axes
    name: named_axes
    doc: The signature allows i32 axes, but ONNX's shape inference does not.
    each:
      one:      {axes: [1], pads: [1, 2]}
      unsorted: {axes: [2, 0], pads: [2, 0, 1, 1]}
      negative: {axes: [-1, -2], pads: [0, 2, 3, 1]}
    matrix: {index: [i32, i64], mode: [constant, reflect]}
    exclude: [{index: i32}]
    inputs: {x: {dtype: f32, shape: [2, 3, 4], random: {seed: 2}}, value: {dtype: f32, data: -1.5}}
    constants: {pads: {dtype: i64, data: $pads}, axes: {dtype: $index, data: $axes}}
    graph: [{op: Pad, in: [x, pads, value, axes], out: y, attrs: {mode: $mode}}]
    expect: {outputs: {y: *y}}

  - <<: *named_axes
    tags: [house-rule]
    matrix: {index: [i32], mode: [constant, reflect]}
    exclude: null

  - name: axes_without_a_value
    inputs: {x: {dtype: i64, data: [[1], [2]]}, pads: {dtype: i64, data: [0, 1]}, axes: {dtype: i64, data: [-1]}}
    graph: [{op: Pad, in: [x, pads, "", axes], out: y}]
    expect: {outputs: {y: {dtype: i64, data: [[1, 0], [2, 0]]}}}

  - name: with_a_value
    each:
      crop_and_pad:  {x: [[1, 2, 3], [4, 5, 6]], pads: [1, -1, -1, 1], value: 9, want: [[9, 9, 9], [2, 3, 9]]}
      empty_operand: {x: [[], []], pads: [0, 1, 0, 1], value: 9, want: [[9, 9], [9, 9]]}
      fraction:      {x: [1], pads: [1, 1], value: -0.75, want: [-0.75, 1, -0.75]}
      minus_inf:     {x: [1], pads: [1, 1], value: -.inf, want: [-.inf, 1, -.inf]}
    matrix: {opset: [11, 21]}
    opset: $opset
    inputs: {x: {dtype: f32, data: $x}}
    constants: {pads: {dtype: i64, data: $pads}, value: {dtype: f32, data: $value}}
    graph: [{op: Pad, in: [x, pads, value], out: y}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: one_element_repeats
    matrix: {mode: [edge, wrap]}
    inputs: {x: {dtype: f32, data: [[1], [2]]}}
    constants: {pads: {dtype: i64, data: [0, 2, 0, 1]}}
    graph: *by_mode
    expect: {outputs: {y: {dtype: f32, data: [[1, 1, 1, 1], [2, 2, 2, 2]]}}}

  - name: refused
    each:
      too_few_pads: {pads: [1, 1], mode: constant, why: pads has 2 entries}
      unknown_mode: {pads: [1, 1, 1, 1], mode: symmetric, why: mode must be}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    constants: {pads: {dtype: i64, data: $pads}}
    graph: *by_mode
    control:
      constants: {pads: {dtype: i64, data: [1, 1, 1, 1]}}
      graph: [{op: Pad, in: [x, pads], out: y, attrs: {mode: constant}}]
    expect: {error: {stage: compile, contains: $why}}

  - &center_crop_pad
    name: center_crop_pad
    doc: Of an odd difference, the larger half is cropped from or added to the end.
    each:
      odd_crop:     {from: [6], to: [3], axes: null}
      even_crop:    {from: [7], to: [3], axes: null}
      crop_to_even: {from: [5], to: [2], axes: null}
      odd_pad:      {from: [3], to: [6], axes: null}
      pad_to_odd:   {from: [2], to: [5], axes: null}
      mixed:        {from: [5, 2, 3], to: [2, 5, 3], axes: null}
      unsorted:     {from: [5, 2, 3], to: [6, 4], axes: [2, 0]}
      negative:     {from: [2, 1, 2, 5, 2], to: [2, 3], axes: [-2, -1]}
    matrix: {index: [i32, i64]}
    exclude: [{index: i32}]
    inputs: {x: {dtype: f32, shape: $from, random: {seed: 3}}, shape: {dtype: $index, data: $to}}
    graph: [{op: CenterCropPad, in: [x, shape], out: y, attrs: {axes: $axes}}]
    expect: {outputs: {y: *y}}

  - <<: *center_crop_pad
    tags: [house-rule]
    matrix: {index: [i32]}
    exclude: null

  - name: center_crop_pad_needs_an_extent_per_axis
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    constants: {shape: {dtype: i64, data: [2]}}
    graph: [{op: CenterCropPad, in: [x, shape], out: y}]
    control: {constants: {shape: {dtype: i64, data: [2, 2]}}}
    expect: {error: {stage: compile, contains: must give 2 extents}}
