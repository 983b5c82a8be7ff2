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
    control: {graph: [{op: Flatten, in: x, out: y, attrs: {axis: 1}}]}
    expect: {error: {stage: compile, contains: out of range}}

  - name: refused
    each:
      wrong_count:     {op: Reshape, list: [4, 2], valid: [3, 2], why: cannot take}
      indivisible:     {op: Reshape, list: [4, -1], valid: [3, -1], why: cannot take}
      count_overflows: {op: Reshape, list: [4611686018427387904, 4, -1], valid: [1, 3, -1], why: cannot take}
      two_inferred:    {op: Reshape, list: [-1, -1], valid: [-1, 3], why: more than one}
      negative:        {op: Reshape, list: [-2, -3], valid: [2, 3], why: below -1}
      nothing_to_copy: {op: Reshape, list: [2, 3, 0], valid: [2, 3, 1], why: copies axis 2}
      squeeze_wide:    {op: Squeeze, list: [0], valid: [1], why: extent 1}
      unsqueeze_twice: {op: Unsqueeze, list: [0, -4], valid: [0, -1], why: twice}
      unsqueeze_far:   {op: Unsqueeze, list: [-9223372036854775808], valid: [-1], why: out of range}
    inputs: {x: {dtype: f32, shape: [6, 1]}}
    constants: {list: {dtype: i64, data: $list}}
    graph: [{op: $op, in: [x, list], out: y}]
    control: {constants: {list: {dtype: i64, data: $valid}}}
    expect: {error: {stage: compile, contains: $why}}

  - name: keeps_the_order
    each: &lists
      regrouped:           {op: Reshape, from: [2, 3, 2], list: [3, 4], to: [3, 4]}
      swapped_extents:     {op: Reshape, from: [3, 4], list: [4, 3], to: [4, 3]}
      inferred_in_middle:  {op: Reshape, from: [12], list: [2, -1, 3], to: [2, 2, 3]}
      inferred_one:        {op: Reshape, from: [3, 4], list: [12, -1], to: [12, 1]}
      copied_and_inferred: {op: Reshape, from: [2, 3, 2], list: [-1, 0], to: [4, 3]}
      copied_by_position:  {op: Reshape, from: [3, 2, 2], list: [0, 0, 1, -1, 1], to: [3, 2, 1, 2, 1]}
      squeeze_one_of_many: {op: Squeeze, from: [1, 3, 1, 4, 1], list: [2], to: [1, 3, 4, 1]}
      squeeze_sorted:      {op: Squeeze, from: [1, 1, 3, 1, 4], list: [0, 1], to: [3, 1, 4]}
      squeeze_unsorted:    {op: Squeeze, from: [1, 3, 1, 4, 1], list: [4, 0], to: [3, 1, 4]}
      squeeze_negative:    {op: Squeeze, from: [1, 3, 1, 4, 1], list: [-1, -3], to: [1, 3, 4]}
      squeeze_mixed:       {op: Squeeze, from: [1, 3, 1, 4, 1], list: [2, -5], to: [3, 4, 1]}
      unsqueeze_last:      {op: Unsqueeze, from: [3, 4], list: [2], to: [3, 4, 1]}
      unsqueeze_minus_one: {op: Unsqueeze, from: [3, 4], list: [-1], to: [3, 4, 1]}
      unsqueeze_lowest:    {op: Unsqueeze, from: [3, 4], list: [-3], to: [1, 3, 4]}
      unsqueeze_unsorted:  {op: Unsqueeze, from: [3, 4], list: [2, 0], to: [1, 3, 1, 4]}
      unsqueeze_negative:  {op: Unsqueeze, from: [3, 4], list: [-2, -4], to: [1, 3, 1, 4]}
      unsqueeze_mixed:     {op: Unsqueeze, from: [3, 4], list: [-1, 1, -3], to: [3, 1, 1, 4, 1]}
    inputs: {x: &before {dtype: f32, shape: $from, data: &twelve [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}}
    constants: {list: {dtype: i64, data: $list}}
    graph: [{op: $op, in: [x, list], out: y}]
    expect: &after {outputs: {y: {dtype: f32, shape: $to, data: *twelve}}}

  - name: fed_list
    each: *lists
    inputs: {x: *before, list: {dtype: i64, data: $list}}
    graph: [{op: $op, in: [x, list], out: y}]
    expect: *after

  - name: by_attributes
    each:
      flatten_default:       {op: Flatten, opset: 21, from: [2, 3, 1, 2], attrs: null, to: [2, 6]}
      flatten_rank_5:        {op: Flatten, opset: 21, from: [2, 1, 3, 2, 1], attrs: {axis: 3}, to: [6, 2]}
      flatten_minus_rank:    {op: Flatten, opset: 11, from: [2, 3, 2], attrs: {axis: -3}, to: [1, 12]}
      flatten_vector:        {op: Flatten, opset: 21, from: [12], attrs: null, to: [12, 1]}
      flatten_matrix:        {op: Flatten, opset: 21, from: [3, 4], attrs: {axis: 0}, to: [1, 12]}
      squeeze_every_one:     {op: Squeeze, opset: 21, from: [1, 3, 1, 1, 4, 1], attrs: null, to: [3, 4]}
      squeeze_finds_none:    {op: Squeeze, opset: 21, from: [3, 4], attrs: null, to: [3, 4]}
      old_squeeze:           {op: Squeeze, opset: 11, from: [1, 3, 1, 4, 1], attrs: {axes: [-1, 0]}, to: [3, 1, 4]}
      old_squeeze_every_one: {op: Squeeze, opset: 11, from: [1, 12, 1], attrs: null, to: [12]}
      old_unsqueeze:         {op: Unsqueeze, opset: 11, from: [3, 4], attrs: {axes: [-2, 0]}, to: [1, 3, 1, 4]}
      old_identity:          {op: Identity, opset: 11, from: [2, 1, 3, 2, 1], attrs: null, to: [2, 1, 3, 2, 1]}
    opset: $opset
    inputs: {x: *before}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: *after

  - name: no_elements_or_no_axes
    each:
      zero_copies_a_zero:    {op: Reshape, from: [2, 0, 3], in: [x, list], list: [6, 0], attrs: null, to: [6, 0]}
      zero_copies_an_extent: {op: Reshape, from: [2, 0], in: [x, list], list: [0, 0, 5], attrs: null, to: [2, 0, 5]}
      zero_is_zero:          {op: Reshape, from: [2, 0], in: [x, list], list: [0, 0, 5], attrs: {allowzero: 1}, to: [0, 0, 5]}
      from_a_scalar:         {op: Reshape, from: [], in: [x, list], list: [1, -1], attrs: null, to: [1, 1]}
      squeeze_to_scalar:     {op: Squeeze, from: [1, 1], in: [x, list], list: [1, 0], attrs: null, to: []}
      squeeze_all_to_scalar: {op: Squeeze, from: [1, 1, 1], in: x, list: [], attrs: null, to: []}
      squeeze_keeps_a_zero:  {op: Squeeze, from: [1, 0, 2], in: x, list: [], attrs: null, to: [0, 2]}
      unsqueeze_empty:       {op: Unsqueeze, from: [0, 2], in: [x, list], list: [1], attrs: null, to: [0, 1, 2]}
      flatten_no_rows:       {op: Flatten, from: [0, 2, 3], in: x, list: [], attrs: null, to: [0, 6]}
      flatten_no_columns:    {op: Flatten, from: [2, 3, 0], in: x, list: [], attrs: null, to: [2, 0]}
      flatten_scalar:        {op: Flatten, from: [], in: x, list: [], attrs: {axis: 0}, to: [1, 1]}
      identity_scalar:       {op: Identity, from: [], in: x, list: [], attrs: null, to: []}
      identity_empty:        {op: Identity, from: [3, 0], in: x, list: [], attrs: null, to: [3, 0]}
    inputs: {x: {dtype: f32, shape: $from, fill: 7}}
    constants: {list: {dtype: i64, data: $list}}
    graph: [{op: $op, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, shape: $to, fill: 7}}}

  - name: after_a_transpose
    doc: The order is that of the elements, not of the storage behind them.
    inputs: {x: {dtype: f32, data: [[1, 2, 3], [4, 5, 6]]}}
    constants: {shape: {dtype: i64, data: [2, 3]}}
    graph: [{op: Transpose, in: x, out: turned}, {op: Reshape, in: [turned, shape], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[1, 4, 2], [5, 3, 6]]}}}

  - name: identity_of_two_is_refused
    inputs: {x: {dtype: f32, shape: [2]}}
    graph: [{op: Identity, in: [x, x], out: y}]
    control: {graph: [{op: Identity, in: x, out: y}]}
    expect: {error: {stage: compile, contains: at most 1}}
