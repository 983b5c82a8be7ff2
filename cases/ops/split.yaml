defaults:
  tolerance: bits
  expect:
    outputs:
      a: {npz: ops/split.npz, key: "${case}::a"}
      b: {npz: ops/split.npz, key: "${case}::b"}
      c: {npz: ops/split.npz, key: "${case}::c"}
  inputs: {x: &x {dtype: f32, shape: $shape, random: {seed: 1}}}
cases:
  - name: given_sizes
    each: &sizes
      default_axis: {shape: [6, 6], axis: null, split: [1, 3, 2]}
      middle_axis:  {shape: [2, 7, 3], axis: 1, split: [4, 1, 2]}
      negative:     {shape: [2, 3, 6], axis: -1, split: [3, 1, 2]}
      rank_5:       {shape: [2, 1, 2, 4, 3], axis: -2, split: [1, 2, 1]}
      odd_rows:     {shape: [2, 117], axis: 1, split: [33, 17, 67]}
      empty_first:  {shape: [2, 3], axis: 1, split: [0, 1, 2]}
      empty_middle: {shape: [2, 3], axis: 1, split: [2, 0, 1]}
      empty_last:   {shape: [3, 2], axis: 0, split: [2, 1, 0]}
      no_rows:      {shape: [0, 4], axis: 1, split: [1, 2, 1]}
    constants: {split: {dtype: i64, data: $split}}
    graph: &by_operand [{op: Split, in: [x, split], out: [a, b, c], attrs: {axis: $axis}}]

  - name: fed_sizes
    each: *sizes
    opset: 13
    inputs: {x: *x, split: {dtype: i64, data: $split}}
    graph: *by_operand

  - name: sizes_as_an_attribute
    each: *sizes
    opset: 11
    graph: [{op: Split, in: x, out: [a, b, c], attrs: {axis: $axis, split: $split}}]

  - name: equal_parts
    each:
      opset_11:     {opset: 11, shape: [2, 6], attrs: {axis: 1}}
      opset_13:     {opset: 13, shape: [6, 3], attrs: null}
      counted:      {opset: 21, shape: [2, 9, 2], attrs: {axis: 1, num_outputs: 3}}
      short_by_one: {opset: 21, shape: [2, 8], attrs: {axis: -1, num_outputs: 3}}
      short_by_two: {opset: 21, shape: [7, 2], attrs: {num_outputs: 3}}
    opset: $opset
    graph: [{op: Split, in: x, out: [a, b, c], attrs: $attrs}]

  - name: one_part
    inputs: {x: &row {dtype: i32, data: [[1, 2, 3]]}}
    graph: [{op: Split, in: x, out: a, attrs: {axis: 1, num_outputs: 1}}]
    expect: {outputs: {a: *row}}

  - name: only_the_last_of_six_is_short
    inputs: {x: {dtype: i64, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}}
    graph: [{op: Split, in: x, out: [a, b, c, d, e, f], attrs: {num_outputs: 6}}]
    expect:
      outputs:
        a: {dtype: i64, data: [0, 1, 2]}
        b: {dtype: i64, data: [3, 4, 5]}
        c: {dtype: i64, data: [6, 7, 8]}
        d: {dtype: i64, data: [9, 10, 11]}
        e: {dtype: i64, data: [12, 13, 14]}
        f: {dtype: i64, data: [15]}

  - name: refused
    each:
      wrong_total:  {in: [x, split], split: [2, 2], attrs: null, valid: null, why: does not add up}
      negative:     {in: [x, split], split: [6, -1], attrs: null, valid: null, why: "[6, -1]"}
      wrong_count:  {in: [x, split], split: [1, 2, 2], attrs: null, valid: null, why: has 2 outputs}
      both_forms:   {in: [x, split], split: [2, 3], attrs: {num_outputs: 2}, valid: null, why: not both}
      neither_form: {in: x, split: [2, 3], attrs: null, valid: {num_outputs: 2}, why: needs split or num_outputs}
      no_such_axis: {in: x, split: [2, 3], attrs: {axis: 1, num_outputs: 2}, valid: {axis: 0, num_outputs: 2}, why: out of range}
    inputs: {x: {dtype: f32, shape: [5]}}
    constants: {split: {dtype: i64, data: $split}}
    graph: [{op: Split, in: $in, out: [a, b], attrs: $attrs}]
    control:
      constants: {split: {dtype: i64, data: [2, 3]}}
      graph: [{op: Split, in: $in, out: [a, b], attrs: $valid}]
    expect: {outputs: null, error: {stage: compile, contains: $why}}

  - name: refused
    each: {uneven: {shape: [5]}}
    opset: 13
    graph: [{op: Split, in: x, out: [a, b]}]
    control: {inputs: {x: {dtype: f32, shape: [4]}}}
    expect: {outputs: null, error: {stage: compile, contains: equal parts}}
