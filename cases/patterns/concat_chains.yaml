# Concat beside the ops that it undoes or that undo it. Nothing is computed.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  expect: {every_output: {npz: patterns/concat_chains.npz, key: $case}}
  inputs:
    x: &x {dtype: f32, shape: [2, 2], random: {seed: 1, low: -4, high: 4}}
    w: {dtype: f32, shape: [2, 2], random: {seed: 2, low: -4, high: 4}}
cases:
  - name: nested
    constants: {k: {dtype: f32, data: [[5, 6], [7, 8]]}}
    graph:
      - {op: Concat, in: [x, w], out: m, attrs: {axis: 0}}
      - {op: Concat, in: [k, m, x], out: y, attrs: {axis: 0}}
    variants:
      inner_twice:      {nodes: {y: {in: [m, k, m]}}}
      negative_axis:    {nodes: {m: {attrs: {axis: -2}}}}
      other_axis:       {nodes: {other: {op: Concat, in: [w, k], attrs: {axis: 0}}, y: {in: [m, other], attrs: {axis: 1}}}}
      other_axis_negative: {nodes: {y: {in: [m, m], attrs: {axis: -1}}}}
      inner_is_output:  {outputs: [y, m]}
      inner_of_one:     {nodes: {m: {in: w, attrs: {axis: 1}}}}
      outer_of_one:     {nodes: {y: {in: m, attrs: {axis: 1}}}}
      constants_apart:  {constants: {w: {}}, nodes: {y: {in: [k, m, k]}}}
      empty_operand:    {inputs: {w: {shape: [0, 2]}}}
      empty_constant:   {constants: {k: {shape: [0, 2], data: []}}}
      all_empty:        {inputs: {x: {shape: [0, 2]}, w: {shape: [0, 2]}}, nodes: {y: {in: [m, x]}}}
      empty_across:     {inputs: {x: {shape: [2, 0]}, w: {shape: [3, 0]}}, nodes: {y: {in: [m, x]}}}
      same_operand:     {nodes: {m: {in: [x, x]}, y: {in: [m, m], attrs: {axis: 1}}}}

  - name: of_split
    inputs: {x: {<<: *x, shape: [6, 2]}}
    constants: {sizes: {dtype: i64, data: [2, 2, 2]}}
    graph:
      - {op: Split, in: [x, sizes], out: [a, b, c]}
      - {op: Concat, in: [a, b, c], out: m, attrs: {axis: 0}}
      - {op: Neg, in: m, out: y}
    variants:
      out_of_order:   {nodes: {m: {in: [a, c, b]}}}
      with_a_gap:     {nodes: {m: {in: [a, c]}}}
      only_a_prefix:  {nodes: {m: {in: [a, b]}}}
      repeated:       {nodes: {m: {in: [a, b, b]}}}
      one_more:       {nodes: {m: {in: [a, b, c, a]}}}
      other_axis:     {nodes: {m: {attrs: {axis: 1}}}}
      one_changed:    {nodes: {r: {op: Abs, in: b}, m: {in: [a, r, c]}}}
      part_is_output: {outputs: [y, b]}
      empty_part:     {constants: {sizes: {data: [4, 0, 2]}}, nodes: {m: {in: [c, b, a]}}}
      from_two_splits: {nodes: {w: {op: Abs, in: x}, d: {op: Split, in: [w, sizes], out: [d, e, f]}, m: {in: [a, e, c]}}}

  - name: of_slices
    inputs: {x: {<<: *x, shape: [4, 4]}}
    constants:
      from: {dtype: i64, data: [0]}
      to: {dtype: i64, data: [2]}
      from2: {dtype: i64, data: [2]}
      to2: {dtype: i64, data: [4]}
      axis: {dtype: i64, data: [1]}
    graph:
      - {op: Slice, in: [x, from, to, axis], out: a}
      - {op: Slice, in: [x, from2, to2, axis], out: b}
      - {op: Concat, in: [a, b], out: y, attrs: {axis: 1}}
    variants:
      swapped:      {nodes: {y: {in: [b, a]}}}
      gap:          {constants: {from2: {data: [3]}}}
      overlap:      {constants: {from2: {data: [1]}, to2: {data: [3]}}}
      short:        {constants: {to2: {data: [-1]}}}
      other_axis:   {nodes: {y: {attrs: {axis: 0}}}}
      strided:      {constants: {step: {dtype: i64, data: [2]}}, nodes: {b: {in: [x, from2, to2, axis, step]}}}
      other_source: {nodes: {w: {op: Neg, in: x}, b: {in: [w, from2, to2, axis]}}}

  - name: then_split
    constants: {sizes: {dtype: i64, data: [2, 2]}}
    graph:
      - {op: Concat, in: [x, w], out: m, attrs: {axis: 0}}
      - {op: Split, in: [m, sizes], out: [a, b]}
    variants:
      other_sizes:    {constants: {sizes: {data: [1, 3]}}}
      sizes_reversed: {inputs: {x: {shape: [3, 2]}}, constants: {sizes: {data: [2, 3]}}}
      equal_of_unequal: {inputs: {x: {shape: [4, 2]}}, nodes: {a: {in: m}}}
      other_axis:     {inputs: {x: {shape: [2, 4]}, w: {shape: [2, 4]}}, nodes: {a: {attrs: {axis: 1}}}}
      fed_sizes:      {inputs: {sizes: {data: [3, 1]}}}
      one_part:       {constants: {sizes: {data: [4]}}, nodes: {a: {out: a}}}
      by_count:       {opset: 18, inputs: {w: {shape: [3, 2]}}, nodes: {a: {in: m, attrs: {num_outputs: 2}}}}
      gather_second:  {constants: {sizes: {data: -2}}, nodes: {a: {op: Gather, out: a}}}
      gather_across:  {constants: {sizes: {data: [2, 1]}}, nodes: {a: {op: Gather, out: a}}}

  - name: then_slice
    constants: {from: {dtype: i64, data: [2]}, to: {dtype: i64, data: [4]}, axis: {dtype: i64, data: [1]}, step: {dtype: i64, data: [1]}}
    graph:
      - {op: Concat, in: [x, w], out: m, attrs: {axis: 1}}
      - {op: Slice, in: [m, from, to, axis, step], out: y}
    variants:
      straddles:  {constants: {from: {data: [1]}, to: {data: [3]}}}
      inside_one: {constants: {from: {data: [-1]}}}
      strided:    {constants: {step: {data: [2]}}}
      backwards:  {constants: {from: {data: [3]}, to: {data: [1]}, step: {data: [-1]}}}
      other_axis: {constants: {from: {data: [0]}, to: {data: [2]}, axis: {data: [0]}}}
