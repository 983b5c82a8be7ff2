# Graphs in which writing a result over an operand, or reusing its storage, would spoil a value that
# is still needed. The tolerance allows one f32 library function.
x-input: &x {x: {dtype: f32, data: [[1.5, -2, 3], [-4, 0.5, 2], [2.5, -1, -3]]}}
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-5}
  expect: {every_output: {npz: patterns/buffers.npz, key: $case}}
cases:
  - name: operand_read_later
    each:
      relu:       {op: Relu, in: a}
      sigmoid:    {op: Sigmoid, in: a}
      clip:       {op: Clip, in: [a, half]}
      left:       {op: Sub, in: [a, row]}
      right:      {op: Sub, in: [row, a]}
      both:       {op: Mul, in: [a, a]}
      sum:        {op: Sum, in: [a, row, a]}
      where:      {op: Where, in: [mask, a, row]}
      softmax:    {op: Softmax, in: a}
      transpose:  {op: Transpose, in: a}
      mat_mul:    {op: MatMul, in: [a, a]}
      cum_sum:    {op: CumSum, in: [a, one]}
      trilu:      {op: Trilu, in: a}
      scatter_nd: {op: ScatterND, in: [a, second, row]}
      scatter:    {op: ScatterElements, in: [a, places, row]}
      pad:        {op: Pad, in: [a, shift]}
      layer_norm: {op: LayerNormalization, in: [a, scale]}
    inputs: *x
    constants:
      half: {dtype: f32, data: 0.5}
      row: {dtype: f32, data: [[7, -8, 9]]}
      scale: {dtype: f32, data: [2, -3, 4]}
      mask: {dtype: bool, data: [true, false, true]}
      one: {dtype: i64, data: 1}
      second: {dtype: i64, data: [[1]]}
      places: {dtype: i64, data: [[2, 0, 1]]}
      shift: {dtype: i64, data: [0, 1, 0, 0]}
    graph:
      - {op: Add, in: [x, x], out: a}
      - {op: $op, in: $in, out: b}
      - {op: Concat, in: [b, a], out: y, attrs: {axis: 1}}
    variants:
      is_an_output: {nodes: {y: {op: Neg, in: b}}, outputs: [a, y]}
      is_an_input:  {inputs: {a: {dtype: f32, data: [[3, -4, 6], [-8, 1, 4], [5, -2, -6]]}, x: null}}
      has_a_view:   {nodes: {view: {op: Flatten, in: a}, y: {in: [b, view]}}}

  - name: view_is_overwritten
    each:
      reshape:   {op: Reshape, in: [a, flat]}
      flatten:   {op: Flatten, in: a}
      unsqueeze: {op: Unsqueeze, in: [a, zero]}
      squeeze:   {op: Squeeze, in: a}
      identity:  {op: Identity, in: a}
      dropout:   {op: Dropout, in: a}
      slice:     {op: Slice, in: [a, zero, two, zero]}
      expand:    {op: Expand, in: [a, one]}
      transpose: {op: Transpose, in: a}
    inputs: *x
    constants: {flat: {dtype: i64, data: [-1]}, zero: {dtype: i64, data: [0]}, one: {dtype: i64, data: [1]}, two: {dtype: i64, data: [2]}}
    graph:
      - {op: Neg, in: x, out: a}
      - {op: $op, in: $in, out: view}
      - {op: Relu, in: view, out: b}
      - {op: ReduceSum, in: b, out: total, attrs: {keepdims: 0}}
      - {op: Add, in: [a, total], out: y}
    variants:
      base_returned:    {nodes: {y: null}, outputs: [a, total]}
      base_overwritten: {nodes: {b: {in: a}, y: {in: [view, total]}}}
      two_views:        {nodes: {other: {op: $op, in: $in}, y: {in: [other, total]}}}

  - name: against_its_own_view
    doc: Writing element by element would change the other operand before it is read.
    each:
      transposed: {op: Transpose, in: a}
      first_row:  {op: Slice, in: [a, zero, one, zero]}
      reversed:   {op: Slice, in: [a, back, far, zero, back]}
    inputs: *x
    constants: {zero: {dtype: i64, data: [0]}, one: {dtype: i64, data: [1]}, back: {dtype: i64, data: [-1]}, far: {dtype: i64, data: [-9]}}
    graph:
      - {op: Neg, in: x, out: a}
      - {op: $op, in: $in, out: view}
      - {op: Sub, in: [a, view], out: b}
      - {op: Abs, in: b, out: y}

  - name: dead_operand_does_not_fit
    inputs: {<<: *x, w: {dtype: f32, data: [2, -3, 5]}}
    graph:
      - {op: Neg, in: w, out: small}
      - {op: Sub, in: [small, x], out: b}
      - {op: Abs, in: b, out: y}
    variants:
      both_stretch: {inputs: {x: {data: [[1], [7], [-4]]}}}
      wider_dtype:  {nodes: {b: {op: Cast, in: small, attrs: {to: f64}}}}
      other_dtype:  {nodes: {b: {op: Cast, in: small, attrs: {to: i32}}}}

  - name: long_skip
    inputs: *x
    graph:
      - {op: Neg, in: x, out: a}
      - {op: Relu, in: a, out: b}
      - {op: Sub, in: [b, x], out: c}
      - {op: Abs, in: c, out: d}
      - {op: Transpose, in: d, out: e}
      - {op: Floor, in: e, out: f}
      - {op: Sub, in: [f, a], out: y}
    variants:
      two_skips:     {nodes: {y: {op: Sum, in: [f, a, c]}}}
      diamond:       {nodes: {c: {op: Abs, in: a}, d: {op: Sub, in: [b, c]}}}
      all_returned:  {outputs: [a, b, c, d, e, f, y]}
      joined_twice:  {nodes: {p: {op: Concat, in: [a, f, a], attrs: {axis: 0}}, y: {op: Relu, in: p}, z: {op: Concat, in: [f, a], attrs: {axis: 0}}}}
      parts_changed: {nodes: {p: {op: Split, in: a, out: [p, q, r]}, s: {op: Relu, in: q}, y: {op: Sum, in: [s, a, p, r, f]}}}

  - name: constant_survives_a_run
    doc: The constant has the result's shape and no later reader, but the next run needs it.
    each:
      add:        {op: Add, in: [k, x]}
      subtracted: {op: Sub, in: [x, k]}
      where:      {op: Where, in: [mask, k, x]}
      scatter:    {op: ScatterElements, in: [k, at, x]}
    inputs: {x: {dtype: f32, shape: [1, 2]}, mask: {dtype: bool, shape: [2]}, at: {dtype: i64, shape: [1, 2]}}
    constants: {k: {dtype: f32, data: [[10, 20], [30, 40]]}}
    graph: [{op: $op, in: $in, out: b}, {op: Neg, in: b, out: y}]
    expect: null
    runs:
      - inputs: {x: {dtype: f32, data: [[1, -2]]}, mask: {dtype: bool, data: [true, false]}, at: {dtype: i64, data: [[0, 1]]}}
        expect: {every_output: {npz: patterns/buffers.npz, key: "${case}::first"}}
      - inputs: {x: {dtype: f32, data: [[5, 7]]}, mask: {dtype: bool, data: [false, true]}, at: {dtype: i64, data: [[1, 0]]}}
        expect: {every_output: {npz: patterns/buffers.npz, key: "${case}::second"}}
    variants:
      folded: {constants: {raw: {dtype: f32, data: [[10, 20], [30, 40]]}}, nodes: {k: {op: Neg, in: raw}}}
      viewed: {constants: {raw: {dtype: f32, data: [[10, 20], [30, 40]]}}, nodes: {k: {op: Flatten, in: raw}}}

  - name: extents_change_between_runs
    doc: Two symbolic extents are equal in the first run alone, so their buffers cannot be shared.
    inputs: {x: {dtype: f32, shape: [n]}, w: {dtype: f32, shape: [m]}}
    graph:
      - {op: Neg, in: x, out: a}
      - {op: ReduceSum, in: a, out: total}
      - {op: Mul, in: [w, total], out: b}
      - {op: Abs, in: b, out: y}
    expect: null
    runs:
      - {inputs: {x: {dtype: f32, data: [1, 2]}, w: {dtype: f32, data: [3, -4]}}, expect: {outputs: {y: {dtype: f32, data: [9, 12]}}}}
      - {inputs: {x: {dtype: f32, data: [2]}, w: {dtype: f32, data: [3, -4, 5]}}, expect: {outputs: {y: {dtype: f32, data: [6, 8, 10]}}}}
