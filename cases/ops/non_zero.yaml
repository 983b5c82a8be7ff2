defaults:
  tolerance: exact
  graph: [{op: NonZero, in: x, out: y}]
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[0, 3, 1], [2, 0, 0]]}}
    expect: {outputs: {y: {dtype: i64, data: [[0, 0, 1], [1, 2, 0]]}}}

  - name: edges
    each:
      bool:    {x: {dtype: bool, data: [false, true]}, shape: [1, 1], want: [1]}
      special: {x: {dtype: f32, data: [-0.0, .nan, 1.0e-45]}, shape: [1, 2], want: [1, 2]}
      none:    {x: {dtype: f32, data: [[0, 0]]}, shape: [2, 0], want: []}
      scalar:  {x: {dtype: f32, data: 5}, shape: [0, 1], want: []}
    inputs: {x: $x}
    expect: {outputs: {y: {dtype: i64, shape: $shape, data: $want}}}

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
