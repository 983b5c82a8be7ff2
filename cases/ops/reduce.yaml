defaults:
  tags: [reduce]
  tolerance: exact
  constants: {axes: {dtype: i64, data: [-1]}}
  graph: [{op: $op, in: [x, axes], out: y, attrs: {keepdims: 0}}]
cases:
  - name: every_dtype
    each:
      sum:  {op: ReduceSum,  want: [9, 12]}
      mean: {op: ReduceMean, want: [3, 4]}
      prod: {op: ReduceProd, want: [12, 60]}
      max:  {op: ReduceMax,  want: [6, 5]}
      min:  {op: ReduceMin,  want: [1, 3]}
    matrix: {t: [i32, i64, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1, 6, 2], [5, 4, 3]]}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: extremes_of_narrow_dtypes
    each:
      i8:   {t: i8, x: [[-128, -3], [5, 127]], max: [-3, 127], min: [-128, 5]}
      u8:   {t: u8, x: [[0, 255], [200, 128]], max: [255, 200], min: [0, 128]}
      bool: {t: bool, x: [[false, false], [false, true], [true, true]], max: [false, true, true], min: [false, false, true]}
    inputs: {x: {dtype: $t, data: $x}}
    graph:
      - {op: ReduceMax, in: [x, axes], out: max, attrs: {keepdims: 0}}
      - {op: ReduceMin, in: [x, axes], out: min, attrs: {keepdims: 0}}
    expect: {outputs: {max: {dtype: $t, data: $max}, min: {dtype: $t, data: $min}}}

  - name: axes
    each:
      middle:   {axes: [1], attrs: {}, want: [[[4, 6]], [[12, 14]]]}
      unsorted: {axes: [2, 0], attrs: {keepdims: 0}, want: [14, 22]}
      all:      {axes: [], attrs: {}, want: [[[36]]]}
      noop:     {axes: [], attrs: {noop_with_empty_axes: 1}, want: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
    inputs: {x: {dtype: f32, data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}}
    constants: {axes: {dtype: i64, data: $axes}}
    graph: [{op: ReduceSum, in: [x, axes], out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: axes_as_an_attribute
    opset: 17
    inputs: {x: {dtype: f32, data: [[1, 6], [5, 4]]}}
    constants: null
    graph: [{op: ReduceMax, in: x, out: y, attrs: {axes: [0]}}]
    expect: {outputs: {y: {dtype: f32, data: [[5, 6]]}}}

  - name: scalar
    matrix: {op: [ReduceSum, ReduceMean, ReduceProd, ReduceMax, ReduceMin]}
    inputs: {x: {dtype: f32, data: -3}}
    constants: null
    graph: [{op: $op, in: x, out: y}]
    expect: {outputs: {y: {dtype: f32, data: -3}}}

  - name: of_no_elements
    each:
      sum:         {op: ReduceSum, t: f32, want: 0}
      prod:        {op: ReduceProd, t: f32, want: 1}
      max:         {op: ReduceMax, t: f32, want: -.inf}
      min:         {op: ReduceMin, t: f16, want: .inf}
      integer_max: {op: ReduceMax, t: i8, want: -128}
      integer_min: {op: ReduceMin, t: u64, want: 18446744073709551615}
      bool_max:    {op: ReduceMax, t: bool, want: false}
      bool_min:    {op: ReduceMin, t: bool, want: true}
    inputs: {x: {dtype: $t, shape: [2, 0], data: []}}
    expect: {outputs: {y: {dtype: $t, shape: [2], fill: $want}}}

  - name: infinities
    inputs: {x: {dtype: f32, data: [[1, .inf, 1], [-.inf, 1, -.inf], [.inf, 1, -.inf]]}}
    matrix: {op: [ReduceSum, ReduceMean]}
    expect: {outputs: {y: {dtype: f32, data: [.inf, -.inf, .nan]}}}

  - name: house_rules
    tags: [house-rule]
    tolerance: bits
    each:
      max_of_nan_and_zeros: {op: ReduceMax, t: f32, x: &awkward [[.nan, 1], [1, .nan], [0.0, -0.0], [-0.0, 0.0]], want: [.nan, .nan, 0.0, 0.0]}
      min_of_nan_and_zeros: {op: ReduceMin, t: f32, x: *awkward, want: [.nan, .nan, -0.0, -0.0]}
      sum_of_negative_zeros: {op: ReduceSum, t: f32, x: [-0.0, -0.0], want: 0.0}
      sum_wraps:         {op: ReduceSum, t: i32, x: [2147483647, 1], want: -2147483648}
      sum_of_halves:     {op: ReduceSum, t: f16, x: [2048, 1, 1], want: 2050}
      mean_of_halves:    {op: ReduceMean, t: f16, x: [60000, 60000], want: 60000}
      mean_truncates:    {op: ReduceMean, t: i32, x: [[1, 2], [-1, -2]], want: [1, -1]}
      mean_does_not_wrap: {op: ReduceMean, t: i64, x: [9223372036854775807, 9223372036854775805], want: 9223372036854775806}
      mean_of_no_floats: {op: ReduceMean, t: f32, x: [], want: .nan}
    inputs: {x: {dtype: $t, data: $x}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: mean_of_no_integers
    tags: [house-rule]
    matrix: {op: [ReduceMean]}
    inputs: {x: {dtype: i32, shape: [2, 0], data: []}}
    expect: {error: {stage: run, contains: division by zero}}

  - name: refused
    each:
      no_such_axis: {axes: [2], why: out of range}
      repeated:     {axes: [1, -1], why: twice}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    constants: {axes: {dtype: i64, data: $axes}}
    graph: [{op: ReduceSum, in: [x, axes], out: y}]
    expect: {error: {stage: compile, contains: $why}}
