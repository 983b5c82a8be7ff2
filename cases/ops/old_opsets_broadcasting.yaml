# Before opset 7, only the second operand is broadcast, and only if `broadcast` is 1. Its axes are
# the first's from `axis` on. The cube's extents are equal, so that the wrong axis gives wrong values
# and not an error.
x-cube: &cube {dtype: f32, data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
defaults:
  opset: 6
  tolerance: exact
cases:
  - name: lines_up
    each:
      scalar:        {b: 10, axis: null, y: [[[11, 12], [13, 14]], [[15, 16], [17, 18]]]}
      one_element:   {b: [[10]], axis: null, y: [[[11, 12], [13, 14]], [[15, 16], [17, 18]]]}
      from_the_back: {b: [10, 20], axis: null, y: [[[11, 22], [13, 24]], [[15, 26], [17, 28]]]}
      first_axis:    {b: [10, 20], axis: 0, y: [[[11, 12], [13, 14]], [[25, 26], [27, 28]]]}
      middle_axis:   {b: [10, 20], axis: 1, y: [[[11, 12], [23, 24]], [[15, 16], [27, 28]]]}
      last_axis:     {b: [10, 20], axis: 2, y: [[[11, 22], [13, 24]], [[15, 26], [17, 28]]]}
      leading_axes:  {b: [[10, 20], [30, 40]], axis: 0, y: [[[11, 12], [23, 24]], [[35, 36], [47, 48]]]}
    matrix: {version: [1, 6]}
    opset: $version
    inputs: {a: *cube, b: {dtype: f32, data: $b}}
    graph: [{op: Add, in: [a, b], out: y, attrs: {broadcast: 1, axis: $axis}}]
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: down_the_rows
    each:
      Sub:     {op: Sub, t: i32, a: [[1, 2], [4, 8]], b: [1, 2], r: i32, y: [[0, 1], [2, 6]]}
      Mul:     {op: Mul, t: f64, a: [[1, 2], [4, 8]], b: [1, 2], r: f64, y: [[1, 2], [8, 16]]}
      Div:     {op: Div, t: i64, a: [[1, 2], [4, 8]], b: [1, 2], r: i64, y: [[1, 2], [2, 4]]}
      Pow:     {op: Pow, t: f32, a: [[1, 2], [4, 8]], b: [1, 2], r: f32, y: [[1, 2], [16, 64]]}
      Equal:   {op: Equal, t: i32, a: [[1, 2], [1, 2]], b: [1, 2], r: bool, y: [[1, 0], [0, 1]]}
      Greater: {op: Greater, t: f32, a: [[2, 2], [2, 4]], b: [1, 3], r: bool, y: [[1, 1], [0, 1]]}
      Less:    {op: Less, t: f32, a: [[2, 2], [2, 4]], b: [1, 3], r: bool, y: [[0, 0], [1, 0]]}
      And:     {op: And, t: bool, a: [[0, 1], [0, 1]], b: [1, 0], r: bool, y: [[0, 1], [0, 0]]}
      Or:      {op: Or, t: bool, a: [[0, 1], [0, 1]], b: [1, 0], r: bool, y: [[1, 1], [0, 1]]}
      Xor:     {op: Xor, t: bool, a: [[0, 1], [0, 1]], b: [1, 0], r: bool, y: [[1, 0], [0, 1]]}
    tolerance: {ulp: 2}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    graph: [{op: $op, in: [a, b], out: y, attrs: {broadcast: 1, axis: 0}}]
    expect: {outputs: {y: {dtype: $r, data: $y}}}

  - name: extent_of_one_stretches
    doc: The text says that this "doesn't work yet", but ONNX's own PyTorch tests do it.
    tags: [house-rule]
    inputs: {a: *cube, b: {dtype: f32, data: [[10, 20]]}}
    graph: [{op: Add, in: [a, b], out: y, attrs: {broadcast: 1, axis: 0}}]
    expect: {outputs: {y: {dtype: f32, data: [[[11, 12], [23, 24]], [[15, 16], [27, 28]]]}}}

  - name: nodes_that_differ_only_in_axis
    doc: They may not be merged, and the first may not write over what the second reads.
    inputs: {x: {dtype: f32, data: [[-1, -2], [-3, -4]]}}
    constants: {b: {dtype: f32, data: [1, 10]}}
    graph:
      - {op: Neg, in: x, out: a}
      - {op: Mul, in: [a, b], out: rows, attrs: {broadcast: 1, axis: 0}}
      - {op: Mul, in: [a, b], out: columns, attrs: {broadcast: 1, axis: 1}}
      - {op: Sub, in: [rows, columns], out: y}
    expect: {outputs: {y: {dtype: f32, data: [[0, -18], [27, 0]]}}}

  - name: refused
    each:
      not_asked:     {b: [3], attrs: null, why: unless broadcast is 1}
      more_axes:     {b: [1, 2, 3], attrs: {broadcast: 1}, why: has more axes}
      other_extent:  {b: [3], attrs: {broadcast: 1, axis: 0}, why: does not match}
      axis_too_late: {b: [3], attrs: {broadcast: 1, axis: 2}, why: leaves no room}
    inputs: {a: {dtype: f32, shape: [2, 3], fill: 1}, b: {dtype: f32, shape: $b, fill: 1}}
    graph: [{op: Add, in: [a, b], out: y, attrs: $attrs}]
    control:
      inputs: {b: {dtype: f32, shape: [3], fill: 1}}
      graph: [{op: Add, in: [a, b], out: y, attrs: {broadcast: 1, axis: 1}}]
    expect: {error: {contains: $why, stage: compile}}

  - name: first_operand_never_stretches
    inputs: {a: {dtype: f32, shape: [2, 1], fill: 1}, b: {dtype: f32, shape: [2, 3], fill: 1}}
    graph: [{op: Add, in: [a, b], out: y, attrs: {broadcast: 1}}]
    control: {inputs: {a: {dtype: f32, shape: [2, 3], fill: 1}}}
    expect: {error: {contains: does not match, stage: compile}}

  - name: variadic_ops_broadcast_only_from_opset_8
    matrix: {op: [Max, Mean, Min, Sum]}
    opset: 7
    inputs: {a: {dtype: f32, shape: [2, 3], fill: 1}, b: {dtype: f32, shape: [3], fill: 1}}
    graph: [{op: $op, in: [a, b], out: y}]
    control: {opset: 8}
    expect: {error: {contains: must have the same shape, stage: compile}}

  - name: prelu_slopes
    each:
      shared:       {version: 1, slope: [2], y: [[[-2, -4], [-6, 4]]]}
      by_channel:   {version: 6, slope: [2, 10], y: [[[-2, -4], [-30, 4]]]}
      by_last_axis: {version: 7, slope: [2, 10], y: [[[-2, -20], [-6, 4]]]}
    opset: $version
    inputs: {x: {dtype: f32, data: [[[-1, -2], [-3, 4]]]}, slope: {dtype: f32, data: $slope}}
    graph: [{op: PRelu, in: [x, slope], out: y}]
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: prelu_needs_a_slope_for_each_channel
    tags: [house-rule]
    inputs: {x: {dtype: f32, shape: [1, 2, 3], fill: 1}, slope: {dtype: f32, shape: [3], fill: 1}}
    graph: [{op: PRelu, in: [x, slope], out: y}]
    control: {inputs: {slope: {dtype: f32, shape: [2], fill: 1}}}
    expect: {error: {contains: has 2 channels, stage: compile}}

  - name: gemm
    inputs:
      a: {dtype: f32, data: [[1, 2], [3, 4]]}
      b: {dtype: f32, data: [[1, 0], [1, 1]]}
      c: {dtype: f32, data: [10, 20]}
    graph: [{op: Gemm, in: [a, b, c], out: y, attrs: {broadcast: 1}}]
    expect: {outputs: {y: {dtype: f32, data: [[13, 22], [17, 24]]}}}

  - name: gemm_broadcasts_only_if_asked
    inputs: {a: {dtype: f32, shape: [2, 2], fill: 1}, c: {dtype: f32, data: [10, 20]}}
    graph: [{op: Gemm, in: [a, a, c], out: y}]
    control: {inputs: {c: {dtype: f32, shape: [2, 2], fill: 1}}}
    expect: {error: {contains: broadcast is not set, stage: compile}}
