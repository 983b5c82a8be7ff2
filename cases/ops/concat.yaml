x-y: &y {npz: ops/concat.npz, key: $case}
defaults:
  tolerance: bits
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {a: {dtype: $t, data: [[1], [2]]}, b: {dtype: $t, data: [[3, 4], [5, 6]]}}
    graph: [{op: Concat, in: [a, b, a], out: y, attrs: {axis: -1}}]
    expect: {outputs: {y: {dtype: $t, data: [[1, 3, 4, 1], [2, 5, 6, 2]]}}}

  - name: empty_operands
    inputs: {a: {dtype: bool, shape: [0, 2], data: []}, b: {dtype: bool, data: [[true, false]]}}
    graph:
      - {op: Concat, in: [a, b, a, b], out: some, attrs: {axis: 0}}
      - {op: Concat, in: [a, a], out: none, attrs: {axis: 1}}
      - {op: Concat, in: b, out: alone, attrs: {axis: 0}}
    expect:
      outputs:
        some: {dtype: bool, data: [[true, false], [true, false]]}
        none: {dtype: bool, shape: [0, 4], data: []}
        alone: {dtype: bool, data: [[true, false]]}

  - name: refused
    each:
      other_extent: {b: [4, 3], axis: 1, why: must agree}
      other_rank:   {b: [2], axis: 1, why: must agree}
      no_such_axis: {b: [2, 3], axis: 2, why: out of range}
    inputs: {a: {dtype: f32, shape: [2, 3]}, b: {dtype: f32, shape: $b}}
    graph: [{op: Concat, in: [a, b], out: y, attrs: {axis: $axis}}]
    control:
      inputs: {b: {dtype: f32, shape: [2, 3]}}
      graph: [{op: Concat, in: [a, b], out: y, attrs: {axis: 1}}]
    expect: {error: {stage: compile, contains: $why}}

  - name: three_operands
    each:
      vectors:      {axis: 0, a: [17], b: [1], c: [131]}
      first_axis:   {axis: 0, a: [1, 3, 2], b: [3, 3, 2], c: [2, 3, 2]}
      middle_axis:  {axis: 1, a: [2, 1, 3], b: [2, 4, 3], c: [2, 2, 3]}
      last_axis:    {axis: 2, a: [2, 3, 4], b: [2, 3, 1], c: [2, 3, 2]}
      negative:     {axis: -2, a: [2, 3, 2], b: [2, 1, 2], c: [2, 2, 2]}
      minus_rank:   {axis: -3, a: [2, 2, 2], b: [2, 2, 2], c: [2, 2, 2]}
      rank_5:       {axis: 3, a: [2, 1, 3, 2, 2], b: [2, 1, 3, 1, 2], c: [2, 1, 3, 3, 2]}
      odd_rows:     {axis: 1, a: [3, 33], b: [3, 17], c: [3, 67]}
      empty_first:  {axis: 1, a: [2, 0], b: [2, 3], c: [2, 1]}
      empty_middle: {axis: 1, a: [2, 2], b: [2, 0], c: [2, 3]}
      empty_last:   {axis: 0, a: [2, 2], b: [1, 2], c: [0, 2]}
      all_empty:    {axis: 0, a: [0, 2], b: [0, 2], c: [0, 2]}
      no_rows:      {axis: 1, a: [0, 2], b: [0, 3], c: [0, 1]}
    matrix: {t: [f32, i64]}
    inputs:
      a: {dtype: $t, shape: $a, random: {seed: 1, high: 999}}
      b: {dtype: $t, shape: $b, random: {seed: 2, high: 999}}
      c: {dtype: $t, shape: $c, random: {seed: 3, high: 999}}
    graph: [{op: Concat, in: [a, b, c], out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: *y}}

  - name: operand_counts
    each:
      one:          {in: [b]}
      same_twice:   {in: [b, b]}
      five:         {in: [a, b, c, b, a]}
      nine:         {in: [a, b, c, c, b, a, b, a, c]}
      thirty_three: {in: [a, b, c, c, b, a, b, a, c, a, a, b, c, b, b, c, a, c, c, a, b, a, c, b, a, b, b, c, a, c, b, a, c]}
    inputs: {a: {dtype: f32, data: [[1], [2]]}, b: {dtype: f32, data: [[3, 4], [5, 6]]}}
    constants: {c: {dtype: f32, data: [[7], [8]]}}
    graph: [{op: Concat, in: $in, out: y, attrs: {axis: 1}}]
    expect: {outputs: {y: *y}}

  - name: mixed_dtypes_are_refused
    inputs: {a: {dtype: f32, shape: [2]}, b: {dtype: i32, shape: [2]}}
    graph: [{op: Concat, in: [a, b], out: y, attrs: {axis: 0}}]
    control: {inputs: {b: {dtype: f32, shape: [2]}}}
    expect: {error: {stage: compile, contains: never promoted}}
