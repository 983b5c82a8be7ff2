# Ops that only move elements, on strings. One has spaces at both ends, one has several bytes to a
# character, one is empty, and one is too long for a C++ string to hold without allocating.
x-strings: [&a " a ", &b "é日本🙂", &c "", &d "a string of well over twenty-four bytes"]
x-tensors:
  - &square {dtype: string, data: [[*a, *b], [*c, *d]]}
  - &flipped {dtype: string, data: [[*a, *c], [*b, *d]]}
  - &line {dtype: string, data: [*a, *b, *c, *d]}
  - &reversed {dtype: string, data: [*d, *c, *b, *a]}
  - &deep {dtype: string, shape: [1, 4, 1, 1], data: [*a, *b, *c, *d]}
  - &wide {dtype: string, shape: [1, 1, 2, 2], data: [*a, *b, *c, *d]}
  - &row {dtype: string, data: [[*a, *b, *c, *d]]}
  - &doubled {dtype: string, data: [*a, *a, *b, *b, *c, *c, *d, *d]}
  - &padded {dtype: string, data: ["", *a, *b, *c, *d, "", ""]}
cases:
  - name: alone
    each:
      identity:       {op: Identity, x: *square, attrs: null, y: *square}
      transpose:      {op: Transpose, x: *square, attrs: null, y: *flipped}
      flatten:        {op: Flatten, x: *square, attrs: {axis: 0}, y: *row}
      squeeze:        {op: Squeeze, x: *deep, attrs: null, y: *line}
      depth_to_space: {op: DepthToSpace, x: *deep, attrs: {blocksize: 2}, y: *wide}
      space_to_depth: {op: SpaceToDepth, x: *wide, attrs: {blocksize: 2}, y: *deep}
      shape:          {op: Shape, x: *row, attrs: null, y: {dtype: i64, data: [1, 4]}}
      size:           {op: Size, x: *square, attrs: null, y: {dtype: i64, data: 4}}
      nothing:        {op: Transpose, x: {dtype: string, shape: [0, 2], data: []}, attrs: null, y: {dtype: string, data: [[], []]}}
    inputs: {x: $x}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: $y}}

  - name: by_integers
    each:
      reshape:          {op: Reshape, x: *square, k: [-1], y: *line}
      unsqueeze:        {op: Unsqueeze, x: *line, k: [0], y: *row}
      expand:           {op: Expand, x: {dtype: string, data: *d}, k: [2], y: {dtype: string, data: [*d, *d]}}
      tile:             {op: Tile, x: *square, k: [1, 2], y: {dtype: string, data: [[*a, *b, *a, *b], [*c, *d, *c, *d]]}}
      pad:              {op: Pad, x: *line, k: [1, 2], y: *padded}
      crop:             {op: CenterCropPad, x: *line, k: [2], y: {dtype: string, data: [*b, *c]}}
      reverse_sequence: {op: ReverseSequence, x: *square, k: [2, 1], y: {dtype: string, data: [[*c, *b], [*a, *d]]}}
      gather:           {op: Gather, x: *line, k: [-1, 2, 1, 0], y: *reversed}
      gather_elements:  {op: GatherElements, x: *line, k: [-1, 2, 1, 0], y: *reversed}
      gather_nd:        {op: GatherND, x: *square, k: [[1, 1], [1, 0], [0, 1], [0, 0]], y: *reversed}
    inputs: {x: $x}
    constants: {k: {dtype: i64, data: $k}}
    graph: [{op: $op, in: [x, k], out: y}]
    expect: {outputs: {y: $y}}

  - name: zero_is_the_empty_string
    tags: house-rule
    each:
      trilu:           {op: Trilu, x: *square, k: 1, y: {dtype: string, data: [["", *b], ["", ""]]}}
      center_crop_pad: {op: CenterCropPad, x: *line, k: [7], y: *padded}
    inputs: {x: $x}
    constants: {k: {dtype: i64, data: $k}}
    graph: [{op: $op, in: [x, k], out: y}]
    expect: {outputs: {y: $y}}

  - name: non_zero
    tags: [house-rule, shape-rule]
    inputs: {x: {dtype: string, data: [*a, "", "0"]}}
    graph: [{op: NonZero, in: x, out: y}]
    expect: {outputs: {y: {dtype: i64, data: [[0, 2]]}}}

  - name: constant
    each:
      tensor:  {attrs: {value: *square}, y: *square}
      string:  {attrs: {value_string: *b}, y: {dtype: string, data: *b}}
      strings: {attrs: {value_strings: [*a, *b, *c, *d]}, y: *line}
    graph: [{op: Constant, out: y, attrs: $attrs}]
    expect: {outputs: {y: $y}}

  - name: slice
    inputs: {x: *line}
    constants: {starts: {dtype: i64, data: [3]}, ends: {dtype: i64, data: [-5]}, back: {dtype: i64, data: [-1]}}
    graph: [{op: Slice, in: [x, starts, ends, back, back], out: y}]
    expect: {outputs: {y: *reversed}}

  - name: concat
    inputs: {x: *square, w: {dtype: string, data: [[*d], [*a]]}}
    graph: [{op: Concat, in: [x, w], out: y, attrs: {axis: 1}}]
    expect: {outputs: {y: {dtype: string, data: [[*a, *b, *d], [*c, *d, *a]]}}}

  - name: split
    inputs: {x: *square}
    graph: [{op: Split, in: x, out: [y, z], attrs: {axis: 1, num_outputs: 2}}]
    expect: {outputs: {y: {dtype: string, data: [[*a], [*c]]}, z: {dtype: string, data: [[*b], [*d]]}}}

  - name: pad_with_a_value
    inputs: {x: {dtype: string, data: [*a, *c]}, value: {dtype: string, data: *b}}
    constants: {pads: {dtype: i64, data: [1, 1]}}
    graph: [{op: Pad, in: [x, pads, value], out: y}]
    expect: {outputs: {y: {dtype: string, data: [*b, *a, *c, *b]}}}

  - name: scatter
    each:
      deprecated: {op: Scatter, opset: 10, i: [[1, 0]], u: [[*b, *c]]}
      elements:   {op: ScatterElements, opset: 21, i: [[1, 0]], u: [[*b, *c]]}
      nd:         {op: ScatterND, opset: 21, i: [[1, 0], [0, 1]], u: [*b, *c]}
    opset: $opset
    inputs: {x: *square, i: {dtype: i64, data: $i}, u: {dtype: string, data: $u}}
    graph: [{op: $op, in: [x, i, u], out: y}]
    expect: {outputs: {y: *flipped}}

  - name: tensor_scatter
    opset: 24
    inputs: {x: *square, u: {dtype: string, data: [[*c], [*b]]}, at: {dtype: i64, data: [1, 0]}}
    graph: [{op: TensorScatter, in: [x, u, at], out: y, attrs: {axis: 1}}]
    expect: {outputs: {y: *flipped}}

  - name: one_hot
    inputs: {i: {dtype: i64, data: [1]}, values: {dtype: string, data: [*a, *b]}}
    constants: {depth: {dtype: i64, data: 3}}
    graph: [{op: OneHot, in: [i, depth, values], out: y}]
    expect: {outputs: {y: {dtype: string, data: [[*a, *b, *a]]}}}

  - name: compress
    inputs: {x: *doubled, keep: {dtype: bool, data: [1, 0, 0, 1, 1, 0, 1]}}
    graph: [{op: Compress, in: [x, keep], out: y}]
    expect: {outputs: {y: *line}}

  - name: where
    inputs: {x: *square, other: {dtype: string, data: *b}, keep: {dtype: bool, data: [true, false]}}
    graph: [{op: Where, in: [keep, x, other], out: y}]
    expect: {outputs: {y: {dtype: string, data: [[*a, *b], [*c, *b]]}}}

  - name: unique
    doc: The order in which the strings first appear is not their sorted order.
    each:
      sorted:   {sorted: 1, y: ["", ab, abc, b], first: [3, 4, 1, 0], counts: [1, 1, 1, 2]}
      unsorted: {sorted: 0, y: [b, abc, "", ab], first: [0, 1, 3, 4], counts: [2, 1, 1, 1]}
    inputs: {x: {dtype: string, data: [b, abc, b, "", ab]}}
    graph: [{op: Unique, in: x, out: [y, first, "", counts], attrs: {sorted: $sorted}}]
    expect: {outputs: {y: {dtype: string, data: $y}, first: {dtype: i64, data: $first}, counts: {dtype: i64, data: $counts}}}

  - name: unique_sorts_by_code_point
    tags: house-rule
    inputs: {x: {dtype: string, data: [é, z, "9", a, "10", B]}}
    graph: [{op: Unique, in: x, out: y}]
    expect: {outputs: {y: {dtype: string, data: ["10", "9", B, a, z, é]}}}

  - name: nearest
    each:
      resize:   {op: Resize, opset: 21, in: [x, "", scales]}
      upsample: {op: Upsample, opset: 9, in: [x, scales]}
    opset: $opset
    inputs: {x: *line}
    constants: {scales: {dtype: f32, data: [2]}}
    graph: [{op: $op, in: $in, out: y, attrs: {mode: nearest}}]
    expect: {outputs: {y: *doubled}}

  - name: grid_sample
    inputs: {x: *wide, grid: {dtype: f32, data: [[[[1, 1], [-1, 1], [1, -1], [-1, -1]]]]}}
    graph: [{op: GridSample, in: [x, grid], out: y, attrs: {mode: nearest, align_corners: 1}}]
    expect: {outputs: {y: {dtype: string, data: [[[[*d, *c, *b, *a]]]]}}}

  - name: features
    opset: {ai.onnx: 21, ai.onnx.ml: 5}
    inputs: {x: *square, i: {dtype: i64, data: [1]}}
    graph: [{op: ai.onnx.ml.ArrayFeatureExtractor, in: [x, i], out: y}]
    expect: {outputs: {y: {dtype: string, data: [[*b], [*d]]}}}

  - name: random_like
    doc: Only the operand's shape is read.
    matrix: {op: [RandomNormalLike, RandomUniformLike]}
    inputs: {x: *row}
    graph: [{op: $op, in: x, out: drawn, attrs: {dtype: f32}}, {op: Shape, in: drawn, out: y}]
    expect: {outputs: {drawn: {dtype: f32, shape: [1, 4]}, y: {dtype: i64, data: [1, 4]}}}

  - name: if
    each: {then: {cond: true, y: *flipped}, else: {cond: false, y: *square}}
    inputs: {x: *square, cond: {dtype: bool, data: $cond}}
    graph:
      - op: If
        in: cond
        out: y
        attrs:
          then_branch: {graph: [{op: Transpose, in: x, out: p}], outputs: [p]}
          else_branch: {graph: [{op: Identity, in: x, out: q}], outputs: [q]}
    expect: {outputs: {y: $y}}

  - name: loop
    doc: The carried string grows on each trip.
    inputs: {x: {dtype: string, data: [é, ""]}}
    constants: {trips: {dtype: i64, data: 2}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: [y, rows]
        attrs:
          body:
            params: [i, cond, carried]
            graph:
              - {op: Identity, in: cond, out: again}
              - {op: StringConcat, in: [carried, carried], out: next}
              - {op: Identity, in: carried, out: row}
            outputs: [again, next, row]
    expect: {outputs: {y: {dtype: string, data: [éééé, ""]}, rows: {dtype: string, data: [[é, ""], [éé, ""]]}}}

  - name: scan
    inputs: {x: {dtype: string, data: [[a, é], ["", b], [c, ""]]}, start: {dtype: string, data: [">", ""]}}
    graph:
      - op: Scan
        in: [start, x]
        out: [last, y]
        attrs:
          num_scan_inputs: 1
          body:
            params: [state, slice]
            graph: [{op: StringConcat, in: [state, slice], out: next}, {op: Identity, in: state, out: row}]
            outputs: [next, row]
    expect: {outputs: {last: {dtype: string, data: [">ac", éb]}, y: {dtype: string, data: [[">", ""], [">a", é], [">a", éb]]}}}
