cases:
  - name: every_dtype
    matrix: {t: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, shape: [2, 0, 3], data: []}}
    graph: [{op: Shape, in: x, out: y}]
    expect: {outputs: {y: {dtype: i64, data: [2, 0, 3]}}}

  - name: part
    each:
      from_the_back: {attrs: {start: -2}, want: [3, 4]}
      middle:        {attrs: {start: 1, end: -1}, want: [3]}
      clamped:       {attrs: {start: -9223372036854775808, end: 9223372036854775807}, want: [2, 3, 4]}
      crossed:       {attrs: {start: 2, end: 1}, want: []}
    inputs: {x: {dtype: f32, shape: [2, 3, 4], fill: 0}}
    graph: [{op: Shape, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: i64, data: $want}}}

  - name: scalar
    inputs: {x: {dtype: f32, data: 1}}
    graph: [{op: Shape, in: x, out: y}]
    expect: {outputs: {y: {dtype: i64, shape: [0], data: []}}}
