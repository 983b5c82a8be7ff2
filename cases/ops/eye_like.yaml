defaults:
  tolerance: bits
cases:
  - name: every_dtype
    each: {as_the_input: {from: $t, to: null}, as_asked: {from: i32, to: $t}}
    matrix: {t: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64], opset: [21, 22]}
    exclude: [{t: bf16, opset: 21}, {t: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64], opset: 22}]
    opset: $opset
    inputs: {x: {dtype: $from, shape: [2, 3], fill: 1}}
    graph: [{op: EyeLike, in: x, out: y, attrs: {dtype: $to}}]
    expect: {outputs: {y: {dtype: $t, data: [[1, 0, 0], [0, 1, 0]]}}}

  - name: diagonals
    each:
      tall:       {shape: [4, 2], k: 0, want: [[1, 0], [0, 1], [0, 0], [0, 0]]}
      tall_above: {shape: [4, 2], k: 1, want: [[0, 1], [0, 0], [0, 0], [0, 0]]}
      tall_below: {shape: [4, 2], k: -2, want: [[0, 0], [0, 0], [1, 0], [0, 1]]}
      wide_above: {shape: [2, 4], k: 3, want: [[0, 0, 0, 1], [0, 0, 0, 0]]}
      wide_below: {shape: [2, 4], k: -1, want: [[0, 0, 0, 0], [1, 0, 0, 0]]}
      outside:    {shape: [2, 2], k: 2, want: [[0, 0], [0, 0]]}
      far_below:  {shape: [2, 2], k: -4294967296, want: [[0, 0], [0, 0]]}
      empty:      {shape: [2, 0], k: 0, want: [[], []]}
    inputs: {x: {dtype: f32, shape: $shape, fill: .nan}}
    graph: [{op: EyeLike, in: x, out: y, attrs: {k: $k}}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: rank_3_is_refused
    inputs: {x: {dtype: f32, shape: [1, 2, 2]}}
    graph: [{op: EyeLike, in: x, out: y}]
    control: {inputs: {x: {dtype: f32, shape: [2, 2]}}}
    expect: {error: {stage: compile, contains: rank 2}}
