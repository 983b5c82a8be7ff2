# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  x: &dx {npz: gradients/movement.npz, key: "${case}::x", tolerance: {atol: {npz: gradients/movement.npz, key: "${case}::x::atol"}}}
  w: &dw {npz: gradients/movement.npz, key: "${case}::w", tolerance: {atol: {npz: gradients/movement.npz, key: "${case}::w::atol"}}}
# Where no element is read twice, nothing is summed.
x-moved:
  x: &moved_x {npz: gradients/movement.npz, key: "${case}::x", tolerance: exact}
  w: &moved_w {npz: gradients/movement.npz, key: "${case}::w", tolerance: exact}
defaults:
  inputs: {x: &x {dtype: f32, shape: $x, random: {seed: 1, low: -1}}}
  backward: {y: {dtype: f32, shape: $y, random: {seed: 9, low: -1}}}
  expect: {gradients: {x: *moved_x}}
cases:
  - name: by_attributes
    doc: A rotation of three axes is not its own inverse.
    each:
      identity:       {op: Identity, x: [2, 3], y: [2, 3], attrs: {}}
      copy:           {op: Copy, x: [2, 3], y: [2, 3], attrs: {}}
      flatten:        {op: Flatten, x: [2, 3, 2], y: [6, 2], attrs: {axis: -1}}
      reversed:       {op: Transpose, x: [2, 3, 4], y: [4, 3, 2], attrs: {}}
      rotated:        {op: Transpose, x: [2, 2, 2], y: [2, 2, 2], attrs: {perm: [1, 2, 0]}}
      squeeze_all:    {op: Squeeze, x: [1, 3, 1, 2], y: [3, 2], attrs: {}}
      depth_to_space: {op: DepthToSpace, x: [1, 8, 1, 2], y: [1, 2, 2, 4], attrs: {blocksize: 2}}
      channels_first: {op: DepthToSpace, x: [1, 8, 1, 2], y: [1, 2, 2, 4], attrs: {blocksize: 2, mode: CRD}}
      space_to_depth: {op: SpaceToDepth, x: [1, 2, 2, 4], y: [1, 8, 1, 2], attrs: {blocksize: 2}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]

  - name: by_an_operand
    each:
      reshape:      {op: Reshape, x: [2, 3, 2], by: [0, -1], y: [2, 6]}
      squeeze:      {op: Squeeze, x: [1, 3, 1], by: [-1], y: [1, 3]}
      unsqueeze:    {op: Unsqueeze, x: [2, 3], by: [3, 0], y: [1, 2, 3, 1]}
      crop_and_pad: {op: CenterCropPad, x: [5, 2], by: [2, 5], y: [2, 5]}
    constants: &by {by: {dtype: i64, data: $by}}
    graph: [{op: $op, in: [x, by], out: y}]

  - name: repeated
    each:
      expand: {op: Expand, x: [3, 1], by: [2, 1, 3], y: [2, 3, 3]}
      tile:   {op: Tile, x: [2, 3], by: [3, 2], y: [6, 6]}
    constants: *by
    graph: [{op: $op, in: [x, by], out: y}]
    expect: {gradients: {x: *dx}}

  - name: slice
    each:
      window:    {x: [4, 5], starts: [1, -3], ends: [3, 99], axes: [0, 1], steps: [1, 1], y: [2, 3]}
      strided:   {x: [3, 8], starts: [1], ends: [7], axes: [-1], steps: [3], y: [3, 2]}
      backwards: {x: [3, 6], starts: [-1, 2], ends: [-99, 0], axes: [1, 0], steps: [-2, -1], y: [2, 3]}
    constants:
      starts: {dtype: i64, data: $starts}
      ends: {dtype: i64, data: $ends}
      axes: {dtype: i64, data: $axes}
      steps: {dtype: i64, data: $steps}
    graph: [{op: Slice, in: [x, starts, ends, axes, steps], out: y}]

  - name: old_attributes
    each:
      slice: {op: Slice, x: [3, 4], y: [3, 2], attrs: {starts: [1], ends: [-1], axes: [1]}}
      pad:   {op: Pad, x: [2, 3], y: [3, 5], attrs: {pads: [1, 0, 0, 2], value: 5}}
    opset: 9
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]

  - name: concat
    each: {uneven: {x: [2, 3], y: [2, 4]}}
    inputs: {x: *x, w: {dtype: f32, data: [[1], [2]]}}
    graph: [{op: Concat, in: [w, x], out: y, attrs: {axis: -1}}]
    expect: {gradients: {x: *moved_x, w: *moved_w}}

  - name: split
    doc: A part at which nothing arrives gives zeros.
    inputs: {x: {dtype: f32, shape: [2, 5], random: {seed: 1, low: -1}}}
    graph: [{op: Split, in: x, out: [first, second, third], attrs: {axis: 1, num_outputs: 3}}]
    backward:
      first: {dtype: f32, shape: [2, 2], random: {seed: 9, low: -1}}
      second: {dtype: f32, shape: [2, 2], random: {seed: 10, low: -1}}
      third: &third {dtype: f32, shape: [2, 1], random: {seed: 11, low: -1}}
    variants:
      one_part:
        constants: {lengths: {dtype: i64, data: [1, 3, 1]}}
        nodes: {first: {in: [x, lengths], attrs: {num_outputs: null}}}
        backward: {first: none, second: none, third: *third}

  - name: mesh_grid
    inputs: {x: {dtype: f32, data: [1, 2, 3]}, w: {dtype: f32, data: [4, 5, 6]}}
    graph: [{op: MeshGrid2d, in: [x, w], out: [across, down]}]
    backward:
      across: {dtype: f32, shape: [3, 3], random: {seed: 9, low: -1}}
      down: {dtype: f32, shape: [3, 3], random: {seed: 10, low: -1}}
    expect: {gradients: {x: *dx, w: *dw}}

  - name: pad
    doc: A corner is reached along both axes.
    matrix: {mode: [reflect, edge, wrap]}
    inputs: {x: {dtype: f32, shape: [3, 4], random: {seed: 1, low: -1}}}
    constants: {pads: {dtype: i64, data: [2, 1, 0, 3]}}
    graph: [{op: Pad, in: [x, pads], out: y, attrs: {mode: $mode}}]
    backward: {y: {dtype: f32, shape: [5, 8], random: {seed: 9, low: -1}}}
    expect: {gradients: {x: *dx}}

  - name: pad_value
    each: {on_axes: {x: [2, 2, 3], y: [3, 2, 6]}}
    inputs: {x: *x, w: {dtype: f32, data: 5}}
    constants: {pads: {dtype: i64, data: [1, 0, 2, 1]}, axes: {dtype: i64, data: [-1, 0]}}
    graph: [{op: Pad, in: [x, pads, w, axes], out: y}]
    variants:
      of_the_value:
        doc: ONNX calls it non-differentiable. It gets all that arrives at the padding.
        tags: [house-rule]
        expect: {gradients: {x: *moved_x, w: *dw}}

  - name: pad_that_crops
    doc: The first element is cropped, and two are added at the end.
    each:
      constant: {mode: constant, want: [0, 1, 2, 4]}
      edge:     {mode: edge, want: [0, 1, 2, 28]}
      reflect:  {mode: reflect, want: [0, 17, 10, 4]}
    inputs: {x: {dtype: f32, data: [1, 2, 3, 4]}}
    constants: {pads: {dtype: i64, data: [-1, 2]}}
    graph: [{op: Pad, in: [x, pads], out: y, attrs: {mode: $mode}}]
    backward: {y: {dtype: f32, data: [1, 2, 4, 8, 16]}}
    tolerance: exact
    expect: {gradients: {x: {dtype: f32, data: $want}}}
