x-y: &y {npz: ops/non_zero.npz, key: $case}
defaults:
  tolerance: exact
  graph: [{op: NonZero, in: x, out: y}]
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[0, 3, 1], [2, 0, 0]]}}
    expect: {outputs: {y: {dtype: i64, data: [[0, 0, 1], [1, 2, 0]]}}}

  - &edges
    name: edges
    each:
      bool:    {x: {dtype: bool, data: [false, true]}, shape: [1, 1], want: [1]}
      none:    {x: {dtype: f32, data: [[0, 0]]}, shape: [2, 0], want: []}
      scalar:  {x: {dtype: f32, data: 5}, shape: [0, 1], want: []}
    inputs: {x: $x}
    expect: {outputs: {y: {dtype: i64, shape: $shape, data: $want}}}

  - <<: *edges
    tags: [subnormal]
    each:
      special: {x: {dtype: f32, data: [-0.0, .nan, 1.0e-45]}, shape: [1, 2], want: [1, 2]}

  - name: shape_changes_between_runs
    doc: The shape comes from computed data, and later nodes depend on it.
    inputs: {x: {dtype: f32, shape: [4]}}
    graph:
      - {op: Relu, in: x, out: positive}
      - {op: NonZero, in: positive, out: at}
      - {op: Neg, in: at, out: y}
    runs:
      - {inputs: {x: {dtype: f32, data: [-1, 2, -3, 4]}}, expect: {outputs: {y: {dtype: i64, data: [[-1, -3]]}}}}
      - {inputs: {x: {dtype: f32, data: [-1, -2, -3, -4]}}, expect: {outputs: {y: {dtype: i64, data: [[]]}}}}
      - {inputs: {x: {dtype: f32, data: [1, -2, 3, -4]}}, expect: {outputs: {y: {dtype: i64, data: [[0, -2]]}}}}

  - &barely_not_zero
    name: barely_not_zero
    doc: The middle two become zero in a narrower type.
    each:
      negative:   {t: f32, x: [0, -1, -.inf, 0]}
      fractions:  {t: f32, x: [0, 0.25, -1.0e-30, 0]}
      nan:        {t: f32, x: [0, .nan, .inf, 0]}
      minus_zero: {t: f32, x: [-0.0, 1, 1, -0.0]}
      i32:        {t: i32, x: [0, 65536, -2147483648, 0]}
      i64:        {t: i64, x: [0, 4294967296, -9223372036854775808, 0]}
    inputs: {x: {dtype: $t, data: $x}}
    expect: {outputs: {y: {dtype: i64, data: [[1, 2]]}}}

  - <<: *barely_not_zero
    tags: [subnormal]
    each:
      subnormals: {t: f32, x: [0, 1.0e-45, -1.0e-45, 0]}
      f16:        {t: f16, x: [-0.0, 6.0e-8, .nan, 0]}
      bf16:       {t: bf16, x: [-0.0, 1.0e-40, -1, 0]}
      f64:        {t: f64, x: [-0.0, 5.0e-324, -1.0e-300, 0]}

  - name: row_major_order
    each: {rank_3: {shape: [2, 3, 4]}, rank_5: {shape: [2, 1, 3, 2, 3]}, long: {shape: [3, 131]}, empty: {shape: [2, 0, 3]}}
    matrix: {t: [bool, i32]}
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 1, high: 2}}}
    expect: {outputs: {y: *y}}

  - name: of_two_is_refused
    inputs: {x: {dtype: f32, shape: [2]}}
    graph: [{op: NonZero, in: [x, x], out: y}]
    control: {graph: [{op: NonZero, in: x, out: y}]}
    expect: {error: {stage: compile, contains: at most 1}}
