x-y: &y {npz: ops/expand.npz, key: $case}
defaults:
  tolerance: bits
  graph: [{op: Expand, in: [x, shape], out: y}]
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1], [2]]}}
    constants: {shape: {dtype: i64, data: [2, 1, 2]}}
    expect: {outputs: {y: {dtype: $t, data: [[[1, 1], [2, 2]], [[1, 1], [2, 2]]]}}}

  - name: shapes
    each:
      scalar:       {x: true, shape: [2], want: [true, true]}
      shorter:      {x: [[true], [false]], shape: [], want: [[true], [false]]}
      leading_ones: {x: [true, false], shape: [1, 1], want: [[true, false]]}
      to_nothing:   {x: [[true], [false]], shape: [0], want: [[], []]}
    inputs: {x: {dtype: bool, data: $x}}
    constants: {shape: {dtype: i64, data: $shape}}
    expect: {outputs: {y: {dtype: bool, data: $want}}}

  - name: refused
    each:
      misaligned: {shape: [3, 3], why: not aligned}
      negative:   {shape: [-1, 2], why: negative}
    inputs: {x: {dtype: f32, shape: [2]}}
    constants: {shape: {dtype: i64, data: $shape}}
    control: {constants: {shape: {dtype: i64, data: [3, 2]}}}
    expect: {error: {stage: compile, contains: $why}}

  - name: stretches
    each: &stretches
      scalar_to_scalar: {from: [], to: []}
      scalar:           {from: [], to: [2, 3]}
      row:              {from: [3], to: [3, 3]}
      column:           {from: [3, 1], to: [3, 3]}
      middle:           {from: [2, 1, 3], to: [2, 4, 3]}
      both_ways:        {from: [3, 1], to: [2, 1, 4]}
      ones_keep:        {from: [2, 3], to: [1, 1]}
      shorter_shape:    {from: [2, 3, 1], to: [4]}
      only_adds_axes:   {from: [2, 3], to: [1, 1, 2, 3]}
      alternating:      {from: [2, 1, 3, 1, 2], to: [1, 3, 1, 2, 1]}
      odd_count:        {from: [2, 1], to: [2, 67]}
      odd_rows:         {from: [1, 17], to: [7, 17]}
      one_to_zero:      {from: [1, 3], to: [0, 3]}
      zero_against_one: {from: [0, 1], to: [1, 3]}
    inputs: {x: &x {dtype: f32, shape: $from, random: {seed: 1}}}
    constants: {shape: {dtype: i64, data: $to}}
    expect: {outputs: {y: *y}}

  - name: fed_shape
    each: *stretches
    inputs: {x: *x, shape: {dtype: i64, data: $to}}
    expect: {outputs: {y: *y}}
