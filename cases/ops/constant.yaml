defaults:
  tolerance: bits
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    graph: [{op: Constant, out: y, attrs: {value: {dtype: $t, data: [[1], [2]]}}}]
    expect: {outputs: {y: {dtype: $t, data: [[1], [2]]}}}

  - name: forms
    each:
      bool:   {attrs: {value: {dtype: bool, data: true}}, want: {dtype: bool, data: true}}
      float:  {attrs: {value_float: 0.1}, want: {dtype: f32, data: 0.1}}
      floats: {attrs: {value_floats: [1, 2.5]}, want: {dtype: f32, data: [1, 2.5]}}
      int:    {attrs: {value_int: 9007199254740993}, want: {dtype: i64, data: 9007199254740993}}
      ints:   {attrs: {value_ints: [-1, 2]}, want: {dtype: i64, data: [-1, 2]}}
    graph: [{op: Constant, out: y, attrs: $attrs}]
    expect: {outputs: {y: $want}}

  - name: needs_exactly_one_value
    each:
      none: {attrs: {}}
      two:  {attrs: {value_int: 1, value_float: 1}}
    graph: [{op: Constant, out: y, attrs: $attrs}]
    expect: {error: {stage: compile, contains: exactly one}}
