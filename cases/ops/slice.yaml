defaults:
  tolerance: bits
  constants:
    starts: {dtype: i64, data: $starts}
    ends: {dtype: i64, data: $ends}
    axes: {dtype: i64, data: $axes}
    steps: {dtype: i64, data: $steps}
  graph: [{op: Slice, in: [x, starts, ends, axes, steps], out: y}]
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[1, 2, 3], [4, 5, 6]]}}
    constants: {starts: {dtype: i32, data: [1, 1]}, ends: {dtype: i32, data: [2, 9]}}
    graph: [{op: Slice, in: [x, starts, ends], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[5, 6]]}}}

  - name: bools
    inputs: {x: {dtype: bool, data: [true, false, false]}}
    constants: {starts: {dtype: i64, data: [0]}, ends: {dtype: i64, data: [3]}, steps: {dtype: i64, data: [2]}}
    graph: [{op: Slice, in: [x, starts, ends, "", steps], out: y}]
    expect: {outputs: {y: {dtype: bool, data: [true, false]}}}

  - name: bounds
    each:
      from_the_back: {starts: [-3], ends: [-1], axes: [-1], steps: [1], want: [[2, 3], [6, 7]]}
      two_axes:      {starts: [3, 1], ends: [0, 2], axes: [1, 0], steps: [-2, 1], want: [[8, 6]]}
      reversed:      {starts: [9223372036854775807], ends: [-9223372036854775808], axes: [0], steps: [-1], want: [[5, 6, 7, 8], [1, 2, 3, 4]]}
      largest_step:  {starts: [1], ends: [2], axes: [0], steps: [9223372036854775807], want: [[5, 6, 7, 8]]}
      lowest_step:   {starts: [-1], ends: [-9], axes: [0], steps: [-9223372036854775808], want: [[5, 6, 7, 8]]}
      crossed:       {starts: [3], ends: [1], axes: [1], steps: [1], want: [[], []]}
      past_the_end:  {starts: [9], ends: [10], axes: [1], steps: [1], want: [[], []]}
      # ONNX clamps this start to 0, where NumPy would give nothing.
      back_from_before_the_front: {starts: [-9], ends: [-9], axes: [1], steps: [-1], want: [[1], [5]]}
    inputs: {x: {dtype: f32, data: [[1, 2, 3, 4], [5, 6, 7, 8]]}}
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: empty_axis
    each: {backwards: {starts: [-1], ends: [-9], axes: [0], steps: [-1]}}
    inputs: {x: {dtype: f32, shape: [0, 2], data: []}}
    expect: {outputs: {y: {dtype: f32, shape: [0, 2], data: []}}}

  - name: refused
    each:
      zero_step:     {starts: [0], ends: [1], axes: [0], steps: [0], why: step of 0}
      repeated_axis: {starts: [0, 0], ends: [1, 1], axes: [1, -1], steps: [1, 1], why: twice}
      no_such_axis:  {starts: [0], ends: [1], axes: [2], steps: [1], why: out of range}
      uneven_lists:  {starts: [0], ends: [1, 1], axes: [0], steps: [1], why: ends has 2}
    inputs: {x: {dtype: f32, shape: [2, 4]}}
    expect: {error: {stage: compile, contains: $why}}
