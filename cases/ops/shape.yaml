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

  - name: bounds
    each:
      end_zero:       {attrs: {end: 0}, want: []}
      end_only:       {attrs: {end: 2}, want: [2, 1]}
      end_negative:   {attrs: {end: -1}, want: [2, 1, 3, 5]}
      end_too_low:    {attrs: {end: -7}, want: []}
      start_too_low:  {attrs: {start: -7}, want: [2, 1, 3, 5, 4]}
      start_at_rank:  {attrs: {start: 5}, want: []}
      end_past_rank:  {attrs: {start: 3, end: 6}, want: [5, 4]}
    inputs: {x: {dtype: f32, shape: [2, 1, 3, 5, 4], fill: 0}}
    graph: [{op: Shape, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: i64, data: $want}}}

  - name: size_of_every_dtype
    matrix: {t: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, shape: [2, 5, 3], fill: 0}}
    graph: [{op: Size, in: x, out: y}]
    expect: {outputs: {y: {dtype: i64, data: 30}}}

  - name: size
    each: {scalar: {shape: [], want: 1}, empty: {shape: [3, 0], want: 0}, rank_5: {shape: [7, 1, 33, 17, 19], want: 74613}}
    inputs: {x: {dtype: f32, shape: $shape, fill: 0}}
    graph: [{op: Size, in: x, out: y}]
    expect: {outputs: {y: {dtype: i64, data: $want}}}

  - name: of_two_is_refused
    matrix: {op: [Shape, Size]}
    inputs: {x: {dtype: f32, shape: [2]}}
    graph: [{op: $op, in: [x, x], out: y}]
    control: {graph: [{op: $op, in: x, out: y}]}
    expect: {error: {stage: compile, contains: at most 1}}
