# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  a: &da {npz: gradients/binary.npz, key: "${case}::a", tolerance: {atol: {npz: gradients/binary.npz, key: "${case}::a::atol"}}}
  b: &db {npz: gradients/binary.npz, key: "${case}::b", tolerance: {atol: {npz: gradients/binary.npz, key: "${case}::b::atol"}}}
  c: &dc {npz: gradients/binary.npz, key: "${case}::c", tolerance: {atol: {npz: gradients/binary.npz, key: "${case}::c::atol"}}}
defaults:
  inputs:
    a: {dtype: f32, shape: $a, random: {seed: 1, low: -2, high: 2}}
    b: {dtype: f32, shape: $b, random: {seed: 2, low: -2, high: 2}}
  graph: [{op: $op, in: [a, b], out: y}]
  backward: {y: {dtype: f32, shape: $y, random: {seed: 9, low: -1}}}
  expect: {gradients: {a: *da, b: *db}}
cases:
  - name: broadcast
    doc: A gradient is summed over the axes that its operand lacks or stretches along.
    each: &shapes
      same:  {a: [3, 3], b: [3, 3], y: [3, 3]}
      left:  {a: [3], b: [3, 3], y: [3, 3]}
      right: {a: [2, 3, 2], b: [3, 1], y: [2, 3, 2]}
      both:  {a: [2, 1, 3], b: [4, 1], y: [2, 4, 3]}
    matrix: {op: [Add, Sub, Mul, Max, Min]}
    exclude: [{op: [Max, Min], each: [left, right]}]

  - name: positive
    each: *shapes
    matrix: {op: [Div, Pow]}
    inputs:
      a: {dtype: f32, shape: $a, random: {seed: 1, low: 0.5, high: 2}}
      b: {dtype: f32, shape: $b, random: {seed: 2, low: 0.5, high: 2.5}}

  - name: ranks
    each:
      scalar_left:  {a: [], b: [2, 3], y: [2, 3]}
      scalar_right: {a: [2, 3], b: [], y: [2, 3]}
      scalars:      {a: [], b: [], y: []}
      only_ones:    {a: [3], b: [1, 1, 3], y: [1, 1, 3]}
      rank_five:    {a: [2, 1, 2, 1, 2], b: [3, 1, 2, 1], y: [2, 3, 2, 2, 2]}
    graph: [{op: Mul, in: [a, b], out: y}]

  - name: old_broadcast
    doc: Before opset 7, b may line up with the first axis.
    opset: 6
    inputs: {a: {dtype: f32, data: [[1, 2], [3, 4]]}, b: {dtype: f32, data: [5, 6]}}
    graph: [{op: Mul, in: [a, b], out: y, attrs: {broadcast: 1, axis: 0}}]
    backward: {y: {dtype: f32, data: [[1, 2], [3, -1]]}}
    tolerance: exact
    expect: {gradients: {a: {dtype: f32, data: [[5, 10], [18, -6]]}, b: {dtype: f32, data: [5, 5]}}}

  - name: power_of_a_negative_base
    doc: The exponent's gradient would be NaN, and must not reach the base's.
    matrix: {t: [f32, i64]}
    inputs: {a: {dtype: f32, data: [-1.5, -0.75, -2, 1.25]}}
    constants: {b: {dtype: $t, data: [2, 3, -1, -2]}}
    graph: [{op: Pow, in: [a, b], out: y}]
    backward: {y: {dtype: f32, shape: [4], random: {seed: 9, low: -1}}}
    expect: {gradients: {a: *da}}

  - name: square_of_zero
    doc: x^2 and x^1 are smooth at 0, where n y / x is NaN.
    inputs: {a: {dtype: f32, data: [0, 0, 3]}}
    constants: {b: {dtype: f32, data: [2, 1, 2]}}
    graph: [{op: Pow, in: [a, b], out: y}]
    backward: {y: {dtype: f32, data: [4, 5, -1]}}
    tolerance: {ulp: 16}
    expect: {gradients: {a: {dtype: f32, data: [0, 5, -6]}}}

  - name: mod
    each:
      truncated: {fmod: 1, version: 21}
      floored:   {fmod: 0, version: 28}
    opset: $version
    inputs:
      a: {dtype: f32, data: [[5.25, -5.25, 0.5], [-7.5, 7.75, -2.75]]}
      b: {dtype: f32, data: [2, -1.5, 1.25]}
    graph: [{op: Mod, in: [a, b], out: y, attrs: {fmod: $fmod}}]
    backward: {y: {dtype: f32, shape: [2, 3], random: {seed: 9, low: -1}}}
    expect: {gradients: {a: *da}}
    variants:
      of_the_divisor:
        doc: ONNX calls it non-differentiable. Its slope is minus the quotient, which is truncated or floored.
        tags: [house-rule]
        expect: {gradients: {a: *da, b: *db}}

  - name: prelu
    each:
      by_channel: {a: [2, 3, 3], b: [3, 1], y: [2, 3, 3]}
      by_column:  {a: [4, 3], b: [3], y: [4, 3]}
      one_slope:  {a: [4, 3], b: [1], y: [4, 3]}
    graph: [{op: PRelu, in: [a, b], out: y}]

  - name: gated
    each:
      geglu:        {op: GeGLU, version: 29, attrs: {}}
      geglu_tanh:   {op: GeGLU, version: 29, attrs: {approximate: tanh}}
      swiglu:       {op: SwiGLU, version: 28, attrs: {}}
      swiglu_steep: {op: SwiGLU, version: 28, attrs: {alpha: 1.75}}
    opset: $version
    inputs:
      a: {dtype: f32, shape: [2, 4], random: {seed: 1, low: -3, high: 3}}
      b: {dtype: f32, shape: [2, 4], random: {seed: 2, low: -2, high: 2}}
    graph: [{op: $op, in: [a, b], out: y, attrs: $attrs}]
    backward: {y: {dtype: f32, shape: [2, 4], random: {seed: 9, low: -1}}}

  - name: three_operands
    matrix: {op: [Sum, Mean, Max, Min]}
    inputs:
      a: {dtype: f32, shape: [2, 1, 3], random: {seed: 1, low: -2, high: 2}}
      b: {dtype: f32, shape: [4, 1], random: {seed: 2, low: -2, high: 2}}
      c: {dtype: f32, shape: [4, 3], random: {seed: 3, low: -2, high: 2}}
    graph: [{op: $op, in: [a, b, c], out: y}]
    backward: {y: {dtype: f32, shape: [2, 4, 3], random: {seed: 9, low: -1}}}
    expect: {gradients: {a: *da, b: *db, c: *dc}}

  - name: one_operand
    matrix: {op: [Mean, Max]}
    inputs: {a: {dtype: f32, data: [1, -2]}}
    graph: [{op: $op, in: a, out: y}]
    backward: {y: {dtype: f32, data: [3, 4]}}
    tolerance: exact
    expect: {gradients: {a: {dtype: f32, data: [3, 4]}}}

  - name: where
    each:
      condition_stretches: {condition: [3], a: [4, 3], b: [4, 3], y: [4, 3]}
      all_stretch:         {condition: [4, 3], a: [2, 1, 3], b: [4, 1], y: [2, 4, 3]}
    constants: {condition: {dtype: bool, shape: $condition, random: {seed: 4}}}
    graph: [{op: Where, in: [condition, a, b], out: y}]

  - name: where_ignores_what_it_drops
    doc: An infinite element that is not chosen gets 0, not NaN.
    inputs:
      condition: {dtype: bool, data: [true, false]}
      a: {dtype: f32, data: [1, .inf]}
      b: {dtype: f32, data: [-.inf, 2]}
    graph: [{op: Where, in: [condition, a, b], out: y}]
    backward: {y: {dtype: f32, data: [3, 4]}}
    tolerance: exact
    expect: {gradients: {a: {dtype: f32, data: [3, 0]}, b: {dtype: f32, data: [0, 4]}}}

  - name: clip
    doc: With crossed bounds, the upper one replaces all.
    each:
      both:    {in: [a, b, c], low: -1, high: 2, a: [0, 0, 4, 8, 0], b: 3, c: 16}
      lower:   {in: [a, b], low: -1, high: 2, a: [0, 0, 4, 8, 16], b: 3, c: 0}
      upper:   {in: [a, "", c], low: -1, high: 2, a: [1, 2, 4, 8, 0], b: 0, c: 16}
      crossed: {in: [a, b, c], low: 2, high: -1, a: [0, 0, 0, 0, 0], b: 0, c: 31}
    inputs:
      a: {dtype: f32, data: [-3, -1.5, 0.5, 1.5, 2.5]}
      b: {dtype: f32, data: $low}
      c: {dtype: f32, data: $high}
    graph: [{op: Clip, in: $in, out: y}]
    backward: {y: {dtype: f32, data: [1, 2, 4, 8, 16]}}
    tolerance: exact
    expect: {gradients: {a: {dtype: f32, data: $a}}}
    variants:
      of_the_bounds:
        doc: ONNX calls them non-differentiable. Each gets the gradient of the elements that it replaces.
        tags: [house-rule]
        expect: {gradients: {b: {dtype: f32, data: $b}, c: {dtype: f32, data: $c}}}

  - name: clip_by_attributes
    opset: 10
    inputs: {a: {dtype: f32, data: [-3, 0.5, 1.5, 2.5]}}
    graph: [{op: Clip, in: a, out: y, attrs: {min: -1, max: 2}}]
    backward: {y: {dtype: f32, data: [1, 2, 4, 8]}}
    tolerance: exact
    expect: {gradients: {a: {dtype: f32, data: [0, 2, 4, 0]}}}
