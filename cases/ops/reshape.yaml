# The ops that keep their elements in order: Identity, Reshape, Flatten, Squeeze and Unsqueeze.
defaults:
  tolerance: bits
cases:
  - name: every_dtype
    each:
      bool: {t: bool, data: [true, false, false, true, true, false]}
      i8:   {t: i8,   data: &counting [1, 2, 3, 4, 5, 6]}
      i16:  {t: i16,  data: *counting}
      i32:  {t: i32,  data: *counting}
      i64:  {t: i64,  data: *counting}
      u8:   {t: u8,   data: *counting}
      u16:  {t: u16,  data: *counting}
      u32:  {t: u32,  data: *counting}
      u64:  {t: u64,  data: *counting}
      f16:  {t: f16,  data: &special [1, -0.0, .inf, .nan, 5, 6]}
      bf16: {t: bf16, data: *special}
      f32:  {t: f32,  data: *special}
      f64:  {t: f64,  data: *special}
    inputs: {x: {dtype: $t, shape: [2, 1, 3], data: $data}}
    constants: {shape: {dtype: i64, data: [3, 2]}, axes: {dtype: i64, data: [-1, 0]}}
    graph:
      - {op: Identity, in: x, out: same}
      - {op: Reshape, in: [x, shape], out: reshaped}
      - {op: Flatten, in: x, out: flat}
      - {op: Squeeze, in: x, out: squeezed}
      - {op: Unsqueeze, in: [x, axes], out: unsqueezed}
    expect:
      outputs:
        same: {dtype: $t, shape: [2, 1, 3], data: $data}
        reshaped: {dtype: $t, shape: [3, 2], data: $data}
        flat: {dtype: $t, shape: [2, 3], data: $data}
        squeezed: {dtype: $t, shape: [2, 3], data: $data}
        unsqueezed: {dtype: $t, shape: [1, 2, 1, 3, 1], data: $data}

  - name: by_a_list
    each:
      inferred:        {op: Reshape, from: [2, 3, 4], list: [-1, 6], to: [4, 6]}
      copied:          {op: Reshape, from: [2, 3, 4], list: [0, -1, 0], to: [2, 3, 4]}
      to_scalar:       {op: Reshape, from: [1, 1], list: [], to: []}
      inferred_zero:   {op: Reshape, from: [0, 4], list: [2, -1], to: [2, 0]}
      squeeze_some:    {op: Squeeze, from: [1, 2, 1], list: [-1], to: [1, 2]}
      unsqueeze_scalar: {op: Unsqueeze, from: [], list: [1, 0], to: [1, 1]}
    inputs: {x: {dtype: f32, shape: $from, fill: 7}}
    constants: {list: {dtype: i64, data: $list}}
    graph: [{op: $op, in: [x, list], out: y}]
    expect: {outputs: {y: {dtype: f32, shape: $to, fill: 7}}}

  - name: allow_zero
    inputs: {x: {dtype: f32, shape: [0, 3], data: []}}
    constants: {shape: {dtype: i64, data: [3, 0]}}
    graph: [{op: Reshape, in: [x, shape], out: y, attrs: {allowzero: 1}}]
    expect: {outputs: {y: {dtype: f32, shape: [3, 0], data: []}}}

  - name: fed_shape
    inputs: {x: {dtype: f32, data: [1, 2, 3, 4]}, shape: {dtype: i64, shape: [2]}}
    graph: [{op: Reshape, in: [x, shape], out: y}]
    runs:
      - {inputs: {shape: {dtype: i64, data: [2, 2]}}, expect: {outputs: {y: {dtype: f32, data: [[1, 2], [3, 4]]}}}}
      - {inputs: {shape: {dtype: i64, data: [3, 1]}}, expect: {error: {stage: run, contains: "[3, 1]"}}}
      - {inputs: {shape: {dtype: i64, data: [1, 4]}}, expect: {outputs: {y: {dtype: f32, data: [[1, 2, 3, 4]]}}}}

  - name: flatten_axis
    each:
      first:    {axis: 0, to: [1, 24]}
      rank:     {axis: 3, to: [24, 1]}
      negative: {axis: -1, to: [6, 4]}
    inputs: {x: {dtype: f32, shape: [2, 3, 4], fill: 7}}
    graph: [{op: Flatten, in: x, out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: {dtype: f32, shape: $to, fill: 7}}}

  - name: flatten_axis_out_of_range
    matrix: {axis: [3, -3]}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    graph: [{op: Flatten, in: x, out: y, attrs: {axis: $axis}}]
    expect: {error: {stage: compile, contains: out of range}}

  - name: refused
    each:
      wrong_count:     {op: Reshape, list: [4, 2], why: cannot take}
      indivisible:     {op: Reshape, list: [4, -1], why: cannot take}
      count_overflows: {op: Reshape, list: [4611686018427387904, 4, -1], why: cannot take}
      two_inferred:    {op: Reshape, list: [-1, -1], why: more than one}
      negative:        {op: Reshape, list: [-2, -3], why: below -1}
      nothing_to_copy: {op: Reshape, list: [2, 3, 0], why: copies axis 2}
      squeeze_wide:    {op: Squeeze, list: [0], why: extent 1}
      unsqueeze_twice: {op: Unsqueeze, list: [0, -4], why: twice}
      unsqueeze_far:   {op: Unsqueeze, list: [-9223372036854775808], why: out of range}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    constants: {list: {dtype: i64, data: $list}}
    graph: [{op: $op, in: [x, list], out: y}]
    expect: {error: {stage: compile, contains: $why}}
