# Gathers that are, or nearly are, a Split, a Slice or nothing at all. Nothing is computed.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  expect: {every_output: {npz: patterns/gather_chains.npz, key: $case}}
  inputs: {x: &x {dtype: f32, shape: [3, 3], random: {seed: 1, low: -4, high: 4}}}
cases:
  - name: as_split
    constants: {i: {dtype: i64, data: 0}, j: {dtype: i64, data: 1}, k: {dtype: i64, data: 2}}
    graph:
      - {op: Neg, in: x, out: m}
      - {op: Gather, in: [m, i], out: a, attrs: {axis: 1}}
      - {op: Gather, in: [m, j], out: b, attrs: {axis: 1}}
      - {op: Gather, in: [m, k], out: c, attrs: {axis: 1}}
    variants:
      opset_11:       {opset: 11}
      opset_18:       {opset: 18}
      out_of_order:   {constants: {i: {data: 2}, j: {data: 0}, k: {data: 1}}}
      negative:       {constants: {i: {data: -3}, k: {data: -1}}}
      repeated:       {constants: {k: {data: -2}}}
      one_left_over:  {inputs: {x: {shape: [3, 4]}}}
      with_a_gap:     {inputs: {x: {shape: [3, 4]}}, constants: {k: {data: 3}}}
      lists_of_one:   {constants: {i: {data: [0]}, j: {data: [1]}, k: {data: [2]}}}
      mixed_ranks:    {constants: {j: {data: [1]}}}
      matrix_of_one:  {constants: {j: {data: [[1]]}}}
      list_of_two:    {inputs: {x: {shape: [3, 4]}}, constants: {k: {data: [3, 2]}}}
      one_other_axis: {nodes: {b: {attrs: {axis: null}}}}
      negative_axis:  {nodes: {b: {attrs: {axis: -1}}}}
      fed_index:      {inputs: {k: {data: 0}}}
      i32:            {constants: {i: {dtype: i32}, j: {dtype: i32}, k: {dtype: i32}}}
      source_is_output: {outputs: [a, b, c, m]}
      another_reader: {nodes: {d: {op: Relu, in: m}}}
      a_fourth:       {nodes: {d: {op: Gather, in: [m, j], attrs: {axis: -1}}}}
      no_rows:        {inputs: {x: {shape: [0, 3]}}}

  - name: slices_as_split
    inputs: {x: {<<: *x, shape: [5, 5]}}
    constants:
      i: {dtype: i64, data: 0}
      from: {dtype: i64, data: [1]}
      to: {dtype: i64, data: [3]}
      from2: {dtype: i64, data: [3]}
      to2: {dtype: i64, data: [9223372036854775807]}
      axis: {dtype: i64, data: [0]}
      step: {dtype: i64, data: [1]}
    graph:
      - {op: Neg, in: x, out: m}
      - {op: Gather, in: [m, i], out: a}
      - {op: Slice, in: [m, from, to, axis], out: b}
      - {op: Slice, in: [m, from2, to2, axis, step], out: c}
    variants:
      opset_11:      {opset: 11}
      opset_12:      {opset: 12, constants: {from: {data: [0]}}, nodes: {a: null}}
      opset_18:      {opset: 18}
      only_slices:   {constants: {from: {data: [0]}}, nodes: {a: null}}
      gather_last:   {constants: {i: {data: [-1]}, from: {data: [0]}, to2: {data: [-1]}}}
      negative:      {constants: {from: {data: [-4]}, to: {data: [-2]}, from2: {data: [-2]}}}
      far_before:    {constants: {from: {data: [-99]}}, nodes: {a: null}}
      overlap:       {constants: {from2: {data: [2]}}}
      overlap_and_gap: {constants: {from2: {data: [2]}, to2: {data: [4]}}}
      strided:       {constants: {step: {data: [2]}}}
      fed_step:      {inputs: {step: {data: [2]}}}
      strided_default_axes: {inputs: {x: {shape: [5]}}, constants: {step: {data: [2]}}, nodes: {c: {in: [m, from2, to2, "", step]}}}
      default_axes:  {inputs: {x: {shape: [5]}}, nodes: {b: {in: [m, from, to]}, c: {in: [m, from2, to2]}}}
      other_axis:    {constants: {axis: {data: [1]}}}
      fed_axis:      {inputs: {axis: {data: [1]}}}
      one_is_empty:  {constants: {to: {data: [1]}, from2: {data: [1]}}}
      ends_before_start: {nodes: {d: {op: Slice, in: [m, to, from, axis]}}}
      cuts_two_axes: {constants: {from: {data: [1, 1]}, to: {data: [3, 4]}}, nodes: {b: {in: [m, from, to]}}}

  - name: by_range
    doc: The limit is fed, so that folding cannot take the Range away first.
    inputs: {x: {<<: *x, shape: [2, 6]}, limit: {dtype: i64, data: 5}}
    constants: {start: {dtype: i64, data: 1}, delta: {dtype: i64, data: 1}}
    graph:
      - {op: Range, in: [start, limit, delta], out: at}
      - {op: Gather, in: [x, at], out: y, attrs: {axis: 1}}
    variants:
      opset_11:       {opset: 11}
      strided:        {constants: {delta: {data: 3}}}
      all_negative:   {inputs: {limit: {data: -1}}, constants: {start: {data: -4}}}
      up_to_zero:     {inputs: {limit: {data: 0}}, constants: {start: {data: -3}}}
      across_zero:    {inputs: {limit: {data: 2}}, constants: {start: {data: -2}}}
      downwards:      {inputs: {limit: {data: 1}}, constants: {start: {data: 4}, delta: {data: -1}}}
      down_to_first:  {inputs: {limit: {data: -1}}, constants: {start: {data: 5}, delta: {data: -1}}}
      negative_limit: {inputs: {limit: {data: -1}}}
      fed_negative_start: {inputs: {start: {data: -2}}, constants: {limit: {data: 3}}}
      constant_across_zero: {constants: {start: {data: -2}, limit: {data: 2}}}
      i32:            {inputs: {limit: {dtype: i32}}, constants: {start: {dtype: i32}, delta: {dtype: i32}}}
      default_axis:   {inputs: {x: {shape: [6, 2]}}, nodes: {y: {attrs: {axis: null}}}}
      range_is_output: {outputs: [y, at]}
      range_read_again: {nodes: {z: {op: Neg, in: at}}}
      range_is_data:  {constants: {k: {dtype: i64, data: [2, -1]}}, nodes: {y: {in: [at, k], attrs: {axis: 0}}}}

  - name: by_constant
    each:
      every_index: {at: [0, 1, 2]}
      permuted:    {at: [0, 2, 1]}
      prefix:      {at: [0, 1]}
      ends_agree:  {at: [0, 0, 2]}
      to_the_last: {at: [-2, -1]}
      across_zero: {at: [-1, 0, 1]}
      reversed:    {at: [2, 1, 0]}
      as_a_matrix: {at: [[0, 1, 2]]}
    constants: {at: {dtype: i64, data: $at}}
    graph: [{op: Gather, in: [x, at], out: m, attrs: {axis: 1}}, {op: Neg, in: m, out: y}]

  - name: twice
    constants: {i: {dtype: i64, data: [2, 0, 1]}, j: {dtype: i64, data: [1, 1, 0]}}
    graph: [{op: Gather, in: [x, i], out: m}, {op: Gather, in: [m, j], out: y}]
    variants:
      negative:     {constants: {i: {data: [-1, 0]}, j: {data: [-1, -2]}}}
      other_axis:   {nodes: {y: {attrs: {axis: 1}}}}
      scalar_first: {constants: {i: {data: 2}}}
      matrix_first: {constants: {i: {data: [[2, 0], [1, 2]]}}, nodes: {y: {attrs: {axis: 1}}}}
      same_indices: {nodes: {y: {in: [m, i]}}}
      only_element: {constants: {i: {data: [2]}, j: {data: 0}}}
      only_element_twice: {constants: {i: {data: [2]}, j: {data: [0, 0]}}}
