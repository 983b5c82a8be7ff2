# A Transpose moved through an op that names axes, which must be renamed on the way. Each op is tried
# on a cube, where a wrong axis still fits, and on an oblong whose Transposes do not cancel.
# Results are below 100, and none sums more than 27 terms.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 2e-5}
  expect: {every_output: {npz: patterns/transpose_axes.npz, key: $case}}
  inputs: {x: &cube {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -4, high: 4}}}
x-parts:
  - &there {op: Transpose, in: x, out: t, attrs: {perm: [1, 2, 0]}}
  - &back {op: Transpose, in: m, out: y, attrs: {perm: [2, 0, 1]}}
  - &oblong {oblong: {inputs: {x: {shape: [2, 3, 4]}}, nodes: {y: {attrs: {perm: [0, 2, 1]}}}}}
  - [&first {dtype: i64, data: [0]}, &second {dtype: i64, data: [1]}, &last {dtype: i64, data: [-1]}]
  - [&two {dtype: i64, data: [2]}, &outer {dtype: i64, data: [2, 0]}, &none {dtype: i64, data: []}]
cases:
  - name: attribute
    each:
      softmax:           {opset: 13, op: Softmax, attrs: {axis: 1}}
      softmax_default:   {opset: 13, op: Softmax, attrs: {}}
      log_softmax:       {opset: 17, op: LogSoftmax, attrs: {axis: -3}}
      hardmax:           {opset: 17, op: Hardmax, attrs: {axis: 0}}
      flat_softmax:      {opset: 12, op: Softmax, attrs: {}}
      flat_softmax_last: {opset: 12, op: Softmax, attrs: {axis: 2}}
      flat_log_softmax:  {opset: 11, op: LogSoftmax, attrs: {axis: -1}}
      arg_max:           {opset: 17, op: ArgMax, attrs: {axis: 1}}
      arg_max_default:   {opset: 17, op: ArgMax, attrs: {}}
      arg_min:           {opset: 17, op: ArgMin, attrs: {axis: -1}}
      mean:              {opset: 17, op: ReduceMean, attrs: {axes: [1]}}
      max_of_two_axes:   {opset: 17, op: ReduceMax, attrs: {axes: [-1, 0]}}
      min_of_all:        {opset: 17, op: ReduceMin, attrs: {}}
      sum:               {opset: 11, op: ReduceSum, attrs: {axes: [0]}}
    opset: $opset
    graph: [*there, {op: $op, in: t, out: m, attrs: $attrs}, *back]
    variants: *oblong

  - name: operand
    each:
      sum:          {opset: 17, op: ReduceSum, attrs: {}, k: *second}
      sum_of_all:   {opset: 17, op: ReduceSum, attrs: {}, k: *none}
      sum_of_none:  {opset: 17, op: ReduceSum, attrs: {noop_with_empty_axes: 1}, k: *none}
      noop_unused:  {opset: 17, op: ReduceSum, attrs: {noop_with_empty_axes: 1}, k: *last}
      mean:         {opset: 18, op: ReduceMean, attrs: {}, k: *outer}
      max_of_none:  {opset: 18, op: ReduceMax, attrs: {noop_with_empty_axes: 1}, k: *none}
      norm:         {opset: 18, op: ReduceL2, attrs: {}, k: *last}
      tile:         {opset: 17, op: Tile, attrs: {}, k: {dtype: i64, data: [1, 2, 1]}}
      pad:          {opset: 17, op: Pad, attrs: {}, k: {dtype: i64, data: [1, 0, 0, 0, 0, 2]}}
      pad_reflect:  {opset: 11, op: Pad, attrs: {mode: reflect}, k: {dtype: i64, data: [0, 1, 0, 1, 0, 0]}}
      gather:       {opset: 17, op: Gather, attrs: {axis: 1}, k: *outer}
      gather_one:   {opset: 17, op: Gather, attrs: {}, k: *last}
      cum_sum:      {opset: 17, op: CumSum, attrs: {reverse: 1}, k: {dtype: i64, data: 1}}
      triangle:     {opset: 17, op: Trilu, attrs: {}, k: {dtype: i64, data: 1}}
    opset: $opset
    constants: {k: $k}
    graph: [*there, {op: $op, in: [t, k], out: m, attrs: $attrs}, *back]
    variants:
      <<: *oblong
      fed: {inputs: {k: {}}}
      shared: {nodes: {z: {op: $op, in: [x, k]}}}
      transposed_is_output: {outputs: [y, t]}
    exclude: [{variants: [fed, shared], each: [sum_of_all, noop_unused, norm, pad_reflect, gather_one, triangle]}]

  - name: drops_an_axis
    each:
      mean_first:  {constants: {}, node: {op: ReduceMean, in: t, out: m, attrs: {axes: [0], keepdims: 0}}}
      max_last:    {constants: {}, node: {op: ReduceMax, in: t, out: m, attrs: {axes: [-1], keepdims: 0}}}
      sum_middle:  {constants: {k: *second}, node: {op: ReduceSum, in: [t, k], out: m, attrs: {keepdims: 0}}}
      arg_max:     {constants: {}, node: {op: ArgMax, in: t, out: m, attrs: {axis: 1, keepdims: 0}}}
      last_of_ties: {constants: {}, node: {op: ArgMin, in: t, out: m, attrs: {keepdims: 0, select_last_index: 1}}}
      gather:      {constants: {k: {dtype: i64, data: 1}}, node: {op: Gather, in: [t, k], out: m}}
      gather_last: {constants: {k: {dtype: i64, data: -1}}, node: {op: Gather, in: [t, k], out: m, attrs: {axis: -1}}}
    inputs: {x: {dtype: f32, data: [[[1, 5, 2], [1, 3, 7], [4, 3, 2]], [[9, -1, 6], [8, -2, 0], [8, -2, 4]], [[-5, 2, 3], [7, 6, 3], [-5, 1, 9]]]}}
    constants: $constants
    graph: [*there, $node, {op: Transpose, in: m, out: y, attrs: {perm: [1, 0]}}]
    variants:
      nothing_after: {nodes: {y: {op: Neg}}}

  - name: reduces_nothing
    doc: With no axes and noop_with_empty_axes, keepdims has nothing to drop.
    opset: 18
    matrix: {op: [ReduceSum, ReduceMin]}
    constants: {k: *none}
    graph: [*there, {op: $op, in: [t, k], out: m, attrs: {keepdims: 0, noop_with_empty_axes: 1}}, *back]
    variants:
      axes_absent: {constants: {k: null}, nodes: {m: {in: t}}}
      all_instead: {nodes: {m: {attrs: {noop_with_empty_axes: 0}}, y: {op: Neg}}}

  - name: flat_softmax_within_groups
    doc: Before opset 13, a Transpose may pass only if no axis crosses the point of flattening.
    opset: 12
    matrix: {axis: [1, 2]}
    graph:
      - {op: Transpose, in: x, out: t, attrs: {perm: [0, 2, 1]}}
      - {op: Softmax, in: t, out: m, attrs: {axis: $axis}}
      - {op: Transpose, in: m, out: y, attrs: {perm: [0, 2, 1]}}

  - name: pad_with_axes
    opset: 18
    constants: {pads: {dtype: i64, data: [1, 0]}, value: {dtype: f32, data: 9}, axes: *second}
    graph: [*there, {op: Pad, in: [t, pads, value, axes], out: m}, *back]
    variants:
      last:          {constants: {axes: *last}}
      two:           {constants: {axes: *outer, pads: {data: [1, 0, 0, 2]}}}
      all_in_order:  {constants: {axes: {data: [0, 1, 2]}, pads: {data: [1, 0, 0, 0, 0, 2]}}}
      all_reordered: {constants: {axes: {data: [2, 0, 1]}, pads: {data: [1, 0, 0, 0, 0, 2]}}}
      fed_axes:      {inputs: {axes: {}}}
      fed_pads:      {inputs: {pads: {}}}
      i32_axes:      {tags: [house-rule], constants: {axes: {dtype: i32}}}

  - name: slice
    constants: {from: {dtype: i64, data: [1, 0]}, to: {dtype: i64, data: [3, 3]}, axes: *outer, steps: {dtype: i64, data: [1, 2]}}
    graph: [*there, {op: Slice, in: [t, from, to, axes, steps], out: m}, *back]
    variants:
      <<: *oblong
      default_axes:  {constants: &every_axis {from: {data: [1, 0, 0]}, to: {data: [3, 1, 3]}, steps: {data: [1, 1, 2]}}, nodes: {m: {in: [t, from, to]}}}
      only_steps:    {constants: *every_axis, nodes: {m: {in: [t, from, to, "", steps]}}}
      negative_axes: {constants: {axes: {data: [-2, -1]}}}
      backwards:     {constants: {from: {data: [-1, 0]}, to: {data: [-9, 2]}, steps: {data: [-1, 1]}}}
      fed_axes:      {inputs: {axes: {}}}
      axes_as_starts: {nodes: {m: {in: [t, axes, to, axes]}}}
      shared_axes:   {nodes: {z: {op: Slice, in: [x, from, to, axes]}}}
      i32:           {constants: {from: {dtype: i32}, to: {dtype: i32}, axes: {dtype: i32}, steps: {dtype: i32}}}
      i32_default_axes: {constants: {from: {dtype: i32, data: [1, 0, 0]}, to: {dtype: i32, data: [3, 1, 3]}}, nodes: {m: {in: [t, from, to]}}}

  - name: concat
    inputs: {x: {<<: *cube, shape: [2, 2, 2]}, w: {dtype: f32, shape: [2, 2, 2], random: {seed: 2}}}
    graph:
      - *there
      - {op: Transpose, in: w, out: u, attrs: {perm: [1, 2, 0]}}
      - {op: Concat, in: [t, u], out: m, attrs: {axis: 1}}
      - *back
    variants:
      last_axis:   {nodes: {m: {attrs: {axis: -1}}}}
      other_order: {nodes: {u: {attrs: {perm: [2, 0, 1]}}}}
      constant:    {constants: {w: {}}, nodes: {u: null, m: {in: [w, t, w]}}}
      repeated:    {nodes: {m: {in: [t, u, t]}}}
      with_source: {nodes: {m: {in: [t, u, x]}}}

  - name: two_results
    each:
      split:         {op: Split, k: [1, 2], attrs: {axis: 1}}
      split_default: {op: Split, k: [2, 1], attrs: {}}
      split_last:    {op: Split, k: [1, 2], attrs: {axis: -1}}
      top_k:         {op: TopK, k: [2], attrs: {}}
      bottom_k:      {op: TopK, k: [2], attrs: {axis: 0, largest: 0}}
    constants: {k: {dtype: i64, data: $k}}
    graph:
      - *there
      - {op: $op, in: [t, k], out: [m, rest], attrs: $attrs}
      - *back
      - {op: Transpose, in: rest, out: z, attrs: {perm: [2, 0, 1]}}
    variants:
      one_undone: {nodes: {z: null}}

  - name: squeeze
    inputs: {x: {<<: *cube, shape: [3, 1, 3, 1]}}
    constants: {axes: *first}
    graph:
      - {op: Transpose, in: x, out: t, attrs: {perm: [1, 2, 3, 0]}}
      - {op: Squeeze, in: [t, axes], out: m}
      - {op: Transpose, in: m, out: y, attrs: {perm: [2, 0, 1]}}
    variants:
      negative: {constants: {axes: {data: [-2]}}}
      both:     {constants: {axes: *outer}, nodes: {y: {attrs: {perm: [1, 0]}}}}
      no_axes:  {nodes: {m: {in: t}, y: {attrs: {perm: [1, 0]}}}}
      fed:      {inputs: {axes: {}}}
      opset_11: {opset: 11, nodes: {m: {in: t, attrs: {axes: [2]}}}}

  - name: unsqueeze
    constants: {axes: *second}
    graph: [*there, {op: Unsqueeze, in: [t, axes], out: m}, {op: Transpose, in: m, out: y, attrs: {perm: [3, 1, 0, 2]}}]
    variants:
      negative: {constants: {axes: *last}}
      unsorted: {constants: {axes: {data: [-2, 0]}}, nodes: {y: {attrs: {perm: [0, 4, 1, 3, 2]}}}}
      shared:   {nodes: {z: {op: Unsqueeze, in: [x, axes]}}}
      opset_11: {opset: 11, nodes: {m: {in: t, attrs: {axes: [2]}}}}

  - name: reshape
    doc: A Reshape that only moves extents of 1, or merges axes that stay together, can join a Transpose.
    constants: {to: {dtype: i64, data: $to}}
    each:
      moves_a_one:      {from: [1, 2, 3], to: [1, 2, 3], perm: [0, 2, 1]}
      restores_shape:   {from: [2, 1, 3], to: [2, 1, 3], perm: [0, 2, 1]}
      only_looks_undone: {from: [2, 3, 4], to: [2, 3, 4], perm: [1, 2, 0]}
      equal_extents:    {from: [3, 1, 3], to: [3, 1, 3], perm: [2, 1, 0]}
      copies_an_extent: {from: [3, 2, 1], to: [0, -1, 1], perm: [1, 0, 2]}
      merges_together:  {from: [2, 3, 4], to: [12, 2], perm: [1, 0]}
      merges_apart:     {from: [2, 3, 4], to: [3, 8], perm: [1, 0]}
      splits:           {from: [2, 3, 4], to: [3, 2, 2, 2], perm: [3, 0, 1, 2]}
      splits_unevenly:  {from: [2, 3, 4], to: [2, 2, 3, 2], perm: [3, 0, 1, 2]}
    inputs: {x: {<<: *cube, shape: $from}}
    graph: [*there, {op: Reshape, in: [t, to], out: m}, {op: Transpose, in: m, out: y, attrs: {perm: $perm}}]

  - name: channels_last
    doc: An image op between the two Transposes with which a channels-last model is exported.
    inputs: {x: {<<: *cube, shape: [1, 3, 3, 3]}}
    constants: {scales: {dtype: f32, data: [1, 1, 2, 1]}}
    graph:
      - {op: Transpose, in: x, out: t, attrs: {perm: [0, 3, 1, 2]}}
      - {op: Resize, in: [t, "", scales], out: m}
      - {op: Transpose, in: m, out: y, attrs: {perm: [0, 2, 3, 1]}}
    variants:
      linear:     {nodes: {m: {attrs: {mode: linear}}}}
      cubic:      {nodes: {m: {attrs: {mode: cubic}}}}
      fed_scales: {inputs: {scales: {}}}
      bytes:      {inputs: {x: &bytes {dtype: u8, random: {seed: 3, high: 256}}}}
      sizes:      {constants: {sizes: {dtype: i64, data: [1, 3, 3, 6]}}, nodes: {m: {in: [t, "", "", sizes]}}}
      axes:       {opset: 18, constants: {scales: {data: [2, 1]}}, nodes: {m: {attrs: {axes: [2, 3]}}}}
      all_axes_reordered: {opset: 18, nodes: {m: {attrs: {axes: [0, 1, 3, 2]}}}}
      region:
        constants: {roi: {dtype: f32, data: [0, 0, 0.25, 0, 1, 1, 1, 0.5]}, sizes: {dtype: i64, data: [1, 3, 4, 2]}}
        nodes: {m: {in: [t, roi, "", sizes], attrs: {mode: linear, coordinate_transformation_mode: tf_crop_and_resize}}}
      max_pool:       {nodes: {m: &pool {op: MaxPool, in: t, attrs: {kernel_shape: [2, 1]}}}}
      max_pool_bytes: {inputs: {x: *bytes}, nodes: {m: *pool}}
      max_pool_signed: {inputs: {x: {dtype: i8}}, nodes: {m: {<<: *pool, attrs: {kernel_shape: [2, 2], pads: [1, 0, 0, 0], strides: [1, 2]}}}}
      max_pool_indices: {inputs: {x: *bytes}, nodes: {m: {<<: *pool, out: [m, at]}}}
      max_pool_storage_order: {inputs: {x: *bytes}, nodes: {m: {<<: *pool, attrs: {kernel_shape: [2, 1], storage_order: 1}}}}
      max_pool_other_order: {inputs: {x: *bytes}, nodes: {t: {attrs: {perm: [0, 3, 2, 1]}}, m: *pool}}
      global_pool:    {nodes: {m: {op: GlobalAveragePool, in: t}}}
