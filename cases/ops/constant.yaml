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
    control: {graph: [{op: Constant, out: y, attrs: {value_float: 1}}]}
    expect: {error: {stage: compile, contains: exactly one}}

  - name: of_shape
    each: &filled
      default: {shape: [2, 3], value: null, t: f32, fill: 0}
      scalar:  {shape: [], value: {dtype: i64, data: [-7]}, t: i64, fill: -7}
      empty:   {shape: [2, 0], value: {dtype: i32, data: [1]}, t: i32, fill: 1}
      rank_5:  {shape: [2, 1, 3, 1, 2], value: {dtype: f32, data: [0.1]}, t: f32, fill: 0.1}
      odd:     {shape: [1031], value: {dtype: f16, data: [-2.5]}, t: f16, fill: -2.5}
    constants: {shape: {dtype: i64, data: $shape}}
    graph: &fill [{op: ConstantOfShape, in: shape, out: y, attrs: {value: $value}}]
    expect: &full {outputs: {y: {dtype: $t, shape: $shape, fill: $fill}}}

  - name: of_a_fed_shape
    each: *filled
    inputs: {shape: {dtype: i64, data: $shape}}
    graph: *fill
    expect: *full

  - name: of_shape_in_other_dtypes
    each:
      bool: {t: bool, fill: true}
      i8:   {t: i8, fill: -128}
      i16:  {t: i16, fill: -32768}
      u8:   {t: u8, fill: 255}
      u16:  {t: u16, fill: 65535}
      u32:  {t: u32, fill: 4294967295}
      u64:  {t: u64, fill: 18446744073709551615}
      bf16: {t: bf16, fill: -0.0}
      f64:  {t: f64, fill: 0.1}
    constants: {shape: {dtype: i64, data: [3, 17]}}
    graph: [{op: ConstantOfShape, in: shape, out: y, attrs: {value: {dtype: $t, data: [$fill]}}}]
    expect: {outputs: {y: {dtype: $t, shape: [3, 17], fill: $fill}}}

  - name: of_shape_refused
    each:
      negative:   {shape: [2, -1], value: {dtype: f32, data: [1]}, why: negative}
      matrix:     {shape: [[2, 1]], value: {dtype: f32, data: [1]}, why: rank 1}
      two_values: {shape: [2, 1], value: {dtype: f32, data: [1, 2]}, why: one element}
    constants: {shape: {dtype: i64, data: $shape}}
    graph: *fill
    control:
      constants: {shape: {dtype: i64, data: [2, 1]}}
      graph: [{op: ConstantOfShape, in: shape, out: y, attrs: {value: {dtype: f32, data: [1]}}}]
    expect: {error: {stage: compile, contains: $why}}

  - name: lookalikes_stay_apart
    doc: Equal values or equal bytes do not make two constants the same.
    graph:
      - {op: Constant, out: zero, attrs: {value: &zero {dtype: f32, data: [0.0]}}}
      - {op: Constant, out: minus_zero, attrs: {value: &minus_zero {dtype: f32, data: [-0.0]}}}
      - {op: Constant, out: integer, attrs: {value: &integer {dtype: i32, data: [0]}}}
      - {op: Constant, out: scalar, attrs: {value: &scalar {dtype: f32, data: 0.0}}}
    expect: {outputs: {zero: *zero, minus_zero: *minus_zero, integer: *integer, scalar: *scalar}}
