# Shapes computed from shapes, as exporters write them. Each graph runs twice with symbolic extents,
# so an extent that an optimiser assumes, or takes for another, shows. Nothing is rounded.
x-parts:
  - &x {dtype: f32, random: {seed: 1, low: -4, high: 4}}
  - &one {every_output: {npz: patterns/shape_arithmetic.npz, key: "${case}::1"}}
  - &two {every_output: {npz: patterns/shape_arithmetic.npz, key: "${case}::2"}}
  - &fixed {inputs: {x: {shape: [2, 3, 4]}}, runs: [{inputs: {x: {<<: *x, shape: [2, 3, 4]}}, expect: *one}]}
  - [&first {dtype: i64, data: [0]}, &second {dtype: i64, data: [1]}, &rest {dtype: i64, data: [-1]}]
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  inputs: {x: {dtype: f32, shape: [batch, length, 4]}}
  runs:
    - {inputs: {x: {<<: *x, shape: [2, 3, 4]}}, expect: *one}
    - {inputs: {x: {<<: *x, shape: [3, 1, 4]}}, expect: *two}
cases:
  - name: split_heads
    doc: An extent read from the operand's own shape may become a 0, but only in its own place.
    constants: {i: {dtype: i64, data: 0}, j: {dtype: i64, data: 1}, front: *first, heads: {dtype: i64, data: [2]}, width: {dtype: i64, data: [2]}}
    graph:
      - {op: Shape, in: x, out: s}
      - {op: Gather, in: [s, i], out: b}
      - {op: Unsqueeze, in: [b, front], out: b1}
      - {op: Shape, in: x, out: s2}
      - {op: Gather, in: [s2, j], out: l}
      - {op: Unsqueeze, in: [l, front], out: l1}
      - {op: Concat, in: [b1, l1, heads, width], out: to, attrs: {axis: 0}}
      - {op: Reshape, in: [x, to], out: y}
    variants:
      fixed:           *fixed
      opset_11:        {opset: 11, nodes: {b1: {in: b, attrs: {axes: [0]}}, l1: {in: l, attrs: {axes: [0]}}}}
      swapped:         {constants: {i: {data: 1}, j: {data: 0}}}
      negative_index:  {constants: {i: {data: -2}, j: {data: -3}}}
      shifted:         {nodes: {to: {in: [heads, b1, l1, width]}}}
      after_a_pair:    {constants: {heads: {data: [2, 2]}}, nodes: {to: {in: [heads, l1, b1]}}}
      inferred_width:  {constants: {width: *rest}}
      swapped_and_inferred: {constants: {width: *rest}, nodes: {to: {in: [l1, b1, width]}}}
      one_shape_node:  {nodes: {s2: null, l: {in: [s, j]}}}
      shape_has_start: {constants: {width: *rest}, nodes: {s: {attrs: {start: 1}}, s2: {attrs: {start: 1}}, to: {in: [b1, l1, width]}}}
      shape_has_end:   {constants: {i: {data: -1}, j: {data: 0}}, nodes: {s: {attrs: {end: 2}}}}
      of_another:      {nodes: {t: {op: Transpose, in: x, attrs: {perm: [1, 0, 2]}}, y: {in: [t, to]}}}
      of_the_same_shape: {nodes: {t: {op: Neg, in: x}, y: {in: [t, to]}}}
      allowzero:       {nodes: {y: {attrs: {allowzero: 1}}}}
      shape_is_output: {outputs: [y, to]}
      extent_is_output: {outputs: [y, l]}
      shape_read_again: {nodes: {t: {op: Transpose, in: x}, z: {op: Reshape, in: [t, to]}}}
      product:         {nodes: {p: {op: Mul, in: [b, l]}, b1: {in: [p, front]}, l1: null, to: {in: [b1, heads, width]}}}
      doubled:         {nodes: {p: {op: Mul, in: [l1, heads]}, to: {in: [b1, p, width]}}}
      doubled_and_inferred: {constants: {width: *rest}, nodes: {p: {op: Mul, in: [l1, heads]}, to: {in: [b1, p, width]}}}
      divided:         {constants: {k: {dtype: i64, data: [2]}}, nodes: {d: {op: Gather, in: [s, k]}, p: {op: Div, in: [d, heads]}, to: {in: [b1, l1, heads, p]}}}
      sliced:          {constants: {k: *second}, nodes: {l: null, l1: {op: Slice, in: [s2, k, heads]}}}
      sliced_pair:     {nodes: {b: null, l: null, l1: null, s2: null, b1: {op: Slice, in: [s, front, heads]}, to: {in: [b1, heads, width]}}}
      fed_width:       {inputs: {width: {data: [-1]}}}
      no_tokens:
        runs:
          - {inputs: {x: {<<: *x, shape: [2, 0, 4]}}, expect: *one}
          - {inputs: {x: {<<: *x, shape: [1, 2, 4]}}, expect: *two}
        nodes: {p: {op: Mul, in: [b, j]}, b1: {in: [p, front]}}

  - name: part_of_a_shape
    doc: The last extent is fixed and may be folded; the others are not.
    each:
      whole:       {attrs: {}}
      from_one:    {attrs: {start: 1}}
      only_fixed:  {attrs: {start: -1}}
      but_last:    {attrs: {end: -1}}
      clamped:     {attrs: {start: -9, end: 9}}
      nothing:     {attrs: {start: 2, end: 1}}
    graph: [{op: Shape, in: x, out: s, attrs: $attrs}, {op: Neg, in: s, out: y}]
    variants:
      fixed: *fixed
      transposed: {nodes: {t: {op: Transpose, in: x, attrs: {perm: [1, 2, 0]}}, s: {in: t}}}

  - name: sliced_shape
    constants: {from: *second, to: {dtype: i64, data: [3]}, axis: *first, step: *second}
    graph: [{op: Shape, in: x, out: s}, {op: Slice, in: [s, from, to, axis, step], out: y}]
    variants:
      fixed:      *fixed
      strided:    {constants: {from: *first, step: {data: [2]}}}
      backwards:  {constants: {from: *rest, to: {data: [-9]}, step: *rest}}
      of_a_part:  {nodes: {s: {attrs: {start: 1}}}}
      gathered_last: {nodes: {y: {op: Gather, in: [s, to]}}, constants: {to: {data: -1}}}
      gathered_from_a_part: {nodes: {s: {attrs: {end: -1}}, y: {op: Gather, in: [s, to]}}, constants: {to: {data: -1}}}
      size:       {nodes: {s: null, y: {op: Size, in: x}}}
      rank:       {nodes: {y: {op: Size, in: s}}}
      product:    {nodes: {y: {op: ReduceProd, in: s}}}
      halved_and_doubled: {constants: {k: {dtype: i64, data: 2}}, nodes: {h: {op: Div, in: [s, k]}, y: {op: Mul, in: [h, k]}}}
      through_floats: {tags: [house-rule], constants: {k: {dtype: f32, data: 1.5}}, nodes: {f: {op: Cast, in: s, attrs: {to: f32}}, g: {op: Mul, in: [f, k]}, y: {op: Cast, in: g, attrs: {to: i64}}}}
      through_bool: {nodes: {f: {op: Cast, in: s, attrs: {to: bool}}, y: {op: Cast, in: f, attrs: {to: i64}}}}

  - name: after_an_op
    doc: The op's result is read only for its shape, and then to shape something else.
    each:
      broadcast:   {op: Add, k: {dtype: f32, data: [[[[2]]], [[[3]]]]}}
      reshape:     {op: Reshape, k: {dtype: i64, data: [0, -1, 2]}}
      tile:        {op: Tile, k: {dtype: i64, data: [2, 1, 1]}}
      pad:         {op: Pad, k: {dtype: i64, data: [0, 1, 0, 0, 0, 0]}}
      expand:      {op: Expand, k: {dtype: i64, data: [3, 1]}}
      gather:      {op: Gather, k: {dtype: i64, data: [[0, -1]]}}
    constants: {k: $k}
    graph:
      - {op: $op, in: [x, k], out: m}
      - {op: Shape, in: m, out: s}
      - {op: ConstantOfShape, in: s, out: y, attrs: {value: {dtype: i8, data: [7]}}}

  - name: seems_to_do_nothing
    doc: Each is a no-op for one run's extents, and not for the other's.
    constants: {k: {dtype: i64, data: [3, 4]}}
    graph: [{op: Expand, in: [x, k], out: m}, {op: Neg, in: m, out: y}]
    variants:
      reshape:      {constants: {k: {data: [-1, 3, 4]}}, nodes: {m: {op: Reshape}}}
      slice:        {constants: {k: {data: [2]}, from: *first}, nodes: {m: {op: Slice, in: [x, from, k, from]}}}
      squeeze:      {nodes: {m: {op: Squeeze, in: x}}}
      reduce:       {nodes: {m: {op: ReduceMax, in: x, attrs: {axes: [1]}}}}
      gather:       {constants: {k: {data: [0, 1]}}, nodes: {m: {op: Gather}}}
      transpose:    {nodes: {m: {op: Transpose, in: x, attrs: {perm: [1, 0, 2]}}}}
      own_shape:    {nodes: {k: {op: Shape, in: x}}}
      shape_of_transposed: {nodes: {t: {op: Transpose, in: x}, k: {op: Shape, in: t}, m: {op: Reshape}}}
      reshape_back: {constants: {flat: {dtype: i64, data: [-1, 4]}}, nodes: {f: {op: Reshape, in: [x, flat]}, k: {op: Shape, in: x}, m: {op: Reshape, in: [f, k]}}}
      reshape_twice: {constants: {flat: {dtype: i64, data: [-1, 4]}, k: {data: [0, 2, -1]}}, nodes: {f: {op: Reshape, in: [x, flat]}, m: {op: Reshape, in: [f, k]}}}

  - name: expand_as_exported
    doc: PyTorch's expand, in which -1 keeps an extent.
    constants: {keep: *rest, minus: {dtype: i64, data: -1}, row: {dtype: f32, data: [[2, -3]]}}
    graph:
      - {op: Shape, in: x, out: b, attrs: {end: 1}}
      - {op: Concat, in: [b, keep], out: asked, attrs: {axis: 0}}
      - {op: Shape, in: asked, out: rank}
      - {op: ConstantOfShape, in: rank, out: ones, attrs: {value: *second}}
      - {op: Mul, in: [ones, minus], out: marks}
      - {op: Equal, in: [asked, marks], out: kept}
      - {op: Where, in: [kept, ones, asked], out: to}
      - {op: Expand, in: [row, to], out: y}
    variants:
      fixed:            *fixed
      mark_is_an_extent: {constants: {minus: {data: 3}, keep: {data: [2]}}}
      into_reshape:     {constants: {minus: {data: 3}}, nodes: {y: {op: Reshape, in: [x, to]}}}
      extents_compared: {constants: {keep: {data: [2]}}, nodes: {marks: {op: Shape, in: x, attrs: {start: 1}}, b: {attrs: {start: 1, end: 2}}}}

  - name: positions
    constants: {zero: {dtype: i64, data: 0}, one: {dtype: i64, data: 1}, table: {<<: *x, shape: [5, 2]}}
    graph:
      - {op: Shape, in: x, out: s}
      - {op: Gather, in: [s, one], out: length}
      - {op: Range, in: [zero, length, one], out: at}
      - {op: Gather, in: [table, at], out: y}
    variants:
      fixed:      *fixed
      from_one:   {nodes: {at: {in: [one, length, one]}}}
      last_rows:  {nodes: {back: {op: Neg, in: length}, at: {in: [back, zero, one]}}}
      flipped:    {constants: {minus: {dtype: i64, data: -1}}, nodes: {at: {in: [length, minus, minus]}}}
      other_axis: {nodes: {y: {in: [x, at], attrs: {axis: 2}}}}

  - name: extent_as_operand
    doc: One extent, followed through arithmetic, must keep its rank as well as its value.
    constants: {at: *rest, two: {dtype: i64, data: [2]}}
    graph:
      - {op: Shape, in: x, out: s}
      - {op: Gather, in: [s, at], out: extent}
      - {op: Div, in: [extent, two], out: k}
      - {op: TopK, in: [x, k], out: [y, places]}
    variants:
      fixed:          *fixed
      directly:       {nodes: {k: null, y: {in: [x, extent]}}}
      symbolic:       {constants: {at: *first}, nodes: {k: null, y: {in: [x, extent], attrs: {axis: 0}}}}
      scalar_by_list: {constants: {at: {data: 2}}}
      list_by_scalar: {constants: {two: {data: 2}}}
      truncated:      {constants: {two: {data: [3]}}}
      subtracted:     {constants: {two: {data: [7]}}, nodes: {k: {op: Sub, in: [two, extent]}}}
      two_extents:    {constants: {at: {data: [2, 0]}}, nodes: {k: {op: Mul}, y: {op: ConstantOfShape, in: k, out: y}}}
      squeezed:       {constants: {one: {dtype: i64, data: 1}}, nodes: {n: {op: Squeeze, in: extent}, k: null, y: {op: Range, in: [one, n, one], out: y}}}
      below_zero:     {constants: {by: {dtype: i64, data: [-3]}}, nodes: {k: {in: [extent, by]}, y: {op: Reshape, out: y}}}

  - name: filled_like
    graph:
      - {op: Shape, in: x, out: s}
      - {op: ConstantOfShape, in: s, out: filled, attrs: {value: {dtype: f32, data: [2]}}}
      - {op: Mul, in: [x, filled], out: y}
    variants:
      fixed:         *fixed
      default_zeros: {nodes: {filled: {attrs: {value: null}}, y: {op: Sub, in: [filled, x]}}}
      ones_broadcast: {nodes: {filled: {attrs: {value: {dtype: f32, data: [1]}}}, top: {op: ReduceMax, in: x, attrs: {axes: [1]}}, y: {in: [top, filled]}}}
      zeros_broadcast: {nodes: {filled: {attrs: {value: null}}, top: {op: ReduceMax, in: x, attrs: {axes: [0]}}, y: {op: Add, in: [top, filled]}}}
