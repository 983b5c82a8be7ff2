# Slices that merge, vanish or become SpaceToDepth, and Pads that merge. Nothing is computed.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  expect: {every_output: {npz: patterns/slice_chains.npz, key: $case}}
  inputs: {x: &x {dtype: f32, shape: [6, 6], random: {seed: 1, low: -4, high: 4}}}
x-parts: [&max 9223372036854775807, &min -9223372036854775808]
cases:
  - name: looks_whole
    inputs: {x: {<<: *x, shape: [4, 3]}}
    constants: {from: {dtype: i64, data: [0]}, to: {dtype: i64, data: [*max]}, axes: {dtype: i64, data: [0]}, steps: {dtype: i64, data: [1]}}
    graph:
      - {op: Neg, in: x, out: a}
      - {op: Slice, in: [a, from, to, axes, steps], out: s}
      - {op: Relu, in: s, out: y}
    variants:
      to_the_extent:   {constants: {to: {data: [4]}}}
      to_the_other_extent: {constants: {to: {data: [3]}}}
      to_minus_one:    {constants: {to: {data: [-1]}}}
      to_zero:         {constants: {to: {data: [0]}}}
      from_one:        {constants: {from: {data: [1]}}}
      from_minus_one:  {constants: {from: {data: [-1]}}}
      from_far_before: {constants: {from: {data: [-100]}}}
      step_two:        {constants: {steps: {data: [2]}}}
      step_two_default_axes: {inputs: {x: {shape: [5]}}, constants: {steps: {data: [2]}}, nodes: {s: {in: [a, from, to, "", steps]}}}
      reversed:        {constants: {from: {data: [-1]}, to: {data: [*min]}, steps: {data: [-1]}}}
      back_from_zero:  {constants: {to: {data: [*min]}, steps: {data: [-1]}}}
      fed_step:        {inputs: {steps: {data: [2]}}}
      fed_start:       {inputs: {from: {data: [2]}}}
      fed_end:         {inputs: {to: {data: [2]}}}
      second_axis_cut: {constants: {from: {data: [0, 0]}, to: {data: [*max, 2]}, axes: {data: [0, 1]}, steps: {data: [1, 1]}}}
      second_axis_strided: {constants: {from: {data: [0, 0]}, to: {data: [*max, *max]}, axes: {data: [0, 1]}, steps: {data: [1, 2]}}}
      axes_reordered:  {constants: {from: {data: [0, 0]}, to: {data: [4, 3]}, axes: {data: [1, 0]}, steps: {data: [1, 1]}}}
      is_output:       {outputs: [y, s, a]}
      input_to_output: {nodes: {a: null, s: {in: [x, from, to, axes]}, y: null}}

  - name: twice
    doc: Each Slice is given as its start, end, axis and step.
    each:
      nested:            {a: 1, b: 5, i: 0, s: 1, c: 1, d: 3, j: 0, t: 1}
      end_past_first:    {a: 1, b: 4, i: 0, s: 1, c: 1, d: 5, j: 0, t: 1}
      open_ends:         {a: 2, b: *max, i: 0, s: 1, c: 1, d: *max, j: 0, t: 1}
      negative_second:   {a: 1, b: 5, i: 0, s: 1, c: -3, d: -1, j: 0, t: 1}
      negative_first:    {a: -5, b: -1, i: 1, s: 1, c: 1, d: 9, j: 1, t: 1}
      start_before_first: {a: 2, b: 5, i: 0, s: 1, c: -5, d: 2, j: 0, t: 1}
      first_strided:     {a: 1, b: 6, i: 0, s: 2, c: 1, d: 3, j: 0, t: 1}
      second_strided:    {a: 1, b: 6, i: 0, s: 1, c: 1, d: 5, j: 0, t: 2}
      both_strided:      {a: 0, b: 6, i: 1, s: 2, c: 0, d: 3, j: 1, t: 2}
      first_reversed:    {a: -1, b: *min, i: 0, s: -1, c: 1, d: 3, j: 0, t: 1}
      second_reversed:   {a: 1, b: 4, i: 0, s: 1, c: -1, d: *min, j: 0, t: -1}
      both_reversed:     {a: -1, b: *min, i: 0, s: -2, c: -1, d: *min, j: 0, t: -1}
      other_axis:        {a: 1, b: 4, i: 1, s: 1, c: 2, d: 6, j: 0, t: 2}
      same_axis_negative: {a: 1, b: 5, i: 1, s: 1, c: 1, d: 3, j: -1, t: 1}
      nothing_left:      {a: 1, b: 3, i: 0, s: 1, c: 2, d: 4, j: 0, t: 1}
    constants:
      from: {dtype: i64, data: [$a]}
      to: {dtype: i64, data: [$b]}
      axis: {dtype: i64, data: [$i]}
      step: {dtype: i64, data: [$s]}
      from2: {dtype: i64, data: [$c]}
      to2: {dtype: i64, data: [$d]}
      axis2: {dtype: i64, data: [$j]}
      step2: {dtype: i64, data: [$t]}
    graph:
      - {op: Slice, in: [x, from, to, axis, step], out: m}
      - {op: Slice, in: [m, from2, to2, axis2, step2], out: y}

  - name: focus
    doc: Four strided Slices side by side are SpaceToDepth, if they come in its order.
    inputs: {x: {<<: *x, shape: [1, 2, 4, 4]}}
    constants:
      at00: {dtype: i64, data: [0, 0]}
      at01: {dtype: i64, data: [0, 1]}
      at10: {dtype: i64, data: [1, 0]}
      at11: {dtype: i64, data: [1, 1]}
      to: {dtype: i64, data: [*max, *max]}
      axes: {dtype: i64, data: [2, 3]}
      steps: {dtype: i64, data: [2, 2]}
    graph:
      - {op: Slice, in: [x, at00, to, axes, steps], out: a}
      - {op: Slice, in: [x, at01, to, axes, steps], out: b}
      - {op: Slice, in: [x, at10, to, axes, steps], out: c}
      - {op: Slice, in: [x, at11, to, axes, steps], out: d}
      - {op: Concat, in: [a, b, c, d], out: y, attrs: {axis: 1}}
    variants:
      rows_first:     {nodes: {y: {in: [a, c, b, d]}}}
      rotated:        {nodes: {y: {in: [b, c, d, a]}}}
      phase_repeated: {constants: {at11: {data: [0, 1]}}}
      axes_swapped:   {constants: {axes: {data: [-1, -2]}}}
      along_channels: {constants: {axes: {data: [1, 2]}}}
      joined_by_rows: {nodes: {y: {attrs: {axis: 2}}}}
      stops_early:    {constants: {to: {data: [2, 4]}}}
      step_three:     {inputs: {x: {shape: [1, 1, 6, 6]}}, constants: {steps: {data: [3, 3]}}}
      odd_image:      {inputs: {x: {shape: [1, 1, 5, 5]}}, constants: {to: {data: [-1, -1]}}}
      oblong_batch:   {inputs: {x: {shape: [2, 2, 2, 4]}}, nodes: {y: {in: [a, c, b, d]}}}
      other_source:   {nodes: {w: {op: Neg, in: x}, d: {in: [w, at11, to, axes, steps]}}}
      part_is_output: {outputs: [y, b]}
      fed_start:      {inputs: {at11: {data: [1, 0]}}}
      integers:       {inputs: {x: {dtype: i32}}}
      doubles:        {inputs: {x: {dtype: f64}}}
      rank_5:         {inputs: {x: {shape: [1, 1, 2, 4, 2]}}}

  - name: two_pads
    inputs: {x: {<<: *x, shape: [3, 3]}}
    constants: {p: {dtype: i64, data: [1, 0, 0, 1]}, q: {dtype: i64, data: [1, 1, 0, 2]}, v: {dtype: f32, data: 7}, w: {dtype: f32, data: 7}}
    graph: [{op: Pad, in: [x, p, v], out: m}, {op: Pad, in: [m, q, w], out: y}]
    variants:
      other_value:    {constants: {w: {data: -5}}}
      second_default: {nodes: {y: {in: [m, q]}}}
      first_default:  {nodes: {m: {in: [x, p]}}}
      fed_value:      {inputs: {w: {data: -5}}}
      both_reflect:   {nodes: {m: {attrs: {mode: reflect}}, y: {attrs: {mode: reflect}}}}
      both_edge:      {nodes: {m: {attrs: {mode: edge}}, y: {attrs: {mode: edge}}}}
      both_wrap:      {opset: 19, nodes: {m: {attrs: {mode: wrap}}, y: {attrs: {mode: wrap}}}}
      edge_then_constant: {nodes: {m: {attrs: {mode: edge}}}}
      crop_then_pad:  {constants: {p: {data: [-1, -1, 0, -2]}}}
      crop_and_restore: {constants: {p: {data: [-1, 0, 0, -1]}, q: {data: [1, 0, 0, 1]}}}
      pad_then_crop:  {constants: {q: {data: [-1, 0, 0, -1]}}}
      shift:          {constants: {p: {data: [0, 0, 0, 0]}, q: {data: [1, 0, -1, 0]}}}
      middle_is_output: {outputs: [y, m]}
      other_axes:     {opset: 18, constants: {axes: {dtype: i64, data: [1, 0]}}, nodes: {y: {in: [m, q, w, axes]}}}
      sliced_off:     {constants: {q: {data: [1, 0]}, w: {dtype: i64, data: [4, 3]}}, nodes: {y: {op: Slice}}}
      wrong_side_sliced_off: {constants: {q: {data: [0, 1]}, w: {dtype: i64, data: [3, 4]}}, nodes: {y: {op: Slice}}}
