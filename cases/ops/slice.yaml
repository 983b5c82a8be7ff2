x-y: &y {npz: ops/slice.npz, key: $case}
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

  - &refused
    name: refused
    each:
      zero_step:     {starts: [0, 0], ends: [1, 1], axes: [0, 1], steps: [0, 1], why: step of 0}
      no_such_axis:  {starts: [0, 0], ends: [1, 1], axes: [0, 2], steps: [1, 1], why: out of range}
      uneven_lists:  {starts: [0, 0], ends: [1, 1, 1], axes: [0, 1], steps: [1, 1], why: ends has 3}
    inputs: {x: {dtype: f32, shape: [2, 4]}}
    control:
      constants: {ends: {dtype: i64, data: [1, 1]}, axes: {dtype: i64, data: [0, 1]}, steps: {dtype: i64, data: [1, 1]}}
    expect: {error: {stage: compile, contains: $why}}

  - <<: *refused
    tags: [house-rule]
    each:
      repeated_axis: {starts: [0, 0], ends: [1, 1], axes: [1, -1], steps: [1, 1], why: twice}

  - name: line
    each: &lines
      whole:                    {start: 0, end: 7, step: 1, want: [0, 1, 2, 3, 4, 5, 6]}
      end_past_the_back:        {start: 5, end: 100, step: 1, want: [5, 6]}
      start_before_the_front:   {start: -100, end: 2, step: 1, want: [0, 1]}
      start_just_before_front:  {start: -8, end: 2, step: 1, want: [0, 1]}
      start_at_minus_length:    {start: -7, end: -5, step: 1, want: [0, 1]}
      end_before_the_front:     {start: 0, end: -9, step: 1, want: []}
      end_zero:                 {start: 0, end: 0, step: 1, want: []}
      end_minus_one:            {start: 4, end: -1, step: 1, want: [4, 5]}
      last:                     {start: -1, end: 2147483647, step: 1, want: [6]}
      start_at_length:          {start: 7, end: 9, step: 1, want: []}
      step_divides:             {start: 0, end: 6, step: 3, want: [0, 3]}
      step_leaves_a_remainder:  {start: 0, end: 7, step: 3, want: [0, 3, 6]}
      step_from_clamped_start:  {start: -9, end: 7, step: 3, want: [0, 3, 6]}
      step_past_the_end:        {start: 2, end: 7, step: 9, want: [2]}
      step_on_nothing:          {start: 3, end: 3, step: 2, want: []}
      step_on_crossed_bounds:   {start: 4, end: 3, step: 3, want: []}
      back_stops_before_zero:   {start: 3, end: 0, step: -1, want: [3, 2, 1]}
      back_to_minus_length:     {start: 3, end: -7, step: -1, want: [3, 2, 1]}
      back_through_zero:        {start: 3, end: -8, step: -1, want: [3, 2, 1, 0]}
      back_to_lowest_i32:       {start: -1, end: -2147483648, step: -1, want: [6, 5, 4, 3, 2, 1, 0]}
      back_to_minus_one:        {start: 3, end: -1, step: -1, want: []}
      back_from_length:         {start: 7, end: 3, step: -1, want: [6, 5, 4]}
      back_from_far:            {start: 100, end: -100, step: -2, want: [6, 4, 2, 0]}
      back_from_zero:           {start: 0, end: -8, step: -1, want: [0]}
      back_with_a_remainder:    {start: 5, end: 0, step: -3, want: [5, 2]}
      back_without_a_remainder: {start: 6, end: 0, step: -3, want: [6, 3]}
      back_on_crossed_bounds:   {start: 2, end: 3, step: -2, want: []}
    inputs: {x: &seven {dtype: f32, data: [0, 1, 2, 3, 4, 5, 6]}}
    constants: &one_axis
      starts: {dtype: i64, data: [$start]}
      ends: {dtype: i64, data: [$end]}
      axes: {dtype: i64, data: [0]}
      steps: {dtype: i64, data: [$step]}
    expect: &wanted {outputs: {y: {dtype: f32, data: $want}}}

  - name: line_by_fed_i32
    each: *lines
    constants: null
    inputs:
      x: *seven
      starts: {dtype: i32, data: [$start]}
      ends: {dtype: i32, data: [$end]}
      axes: {dtype: i32, data: [-1]}
      steps: {dtype: i32, data: [$step]}
    expect: *wanted

  - name: bounds_past_32_bits
    each:
      end:          {start: 4, end: 4294967297, step: 1, want: [4, 5, 6]}
      largest_end:  {start: 1, end: 9223372036854775807, step: 2, want: [1, 3, 5]}
      start:        {start: 4294967297, end: 7, step: 1, want: []}
      lowest_start: {start: -9223372036854775808, end: 2, step: 1, want: [0, 1]}
      lowest_end:   {start: 5, end: -9223372036854775808, step: -2, want: [5, 3, 1]}
      step:         {start: 1, end: 7, step: 4294967297, want: [1]}
    inputs: {x: *seven}
    constants: *one_axis
    expect: *wanted

  - name: axes
    each:
      unsorted:       {shape: [4, 5, 6], starts: [1, 2, 0], ends: [6, 4, 3], axes: [2, 0, 1], steps: [2, 1, 1]}
      negative:       {shape: [4, 5, 6], starts: [-4, -3], ends: [-1, 9], axes: [-1, -3], steps: [1, 2]}
      middle:         {shape: [4, 5, 6], starts: [1], ends: [4], axes: [1], steps: [1]}
      all_reversed:   {shape: [2, 3, 4], starts: [-1, -1, -1], ends: [-9, -9, -9], axes: [0, 1, 2], steps: [-1, -1, -1]}
      whole_by_twos:  {shape: [2, 3, 5, 6], starts: [0, 0], ends: [99, 99], axes: [2, 3], steps: [2, 2]}
      rank_5:         {shape: [3, 2, 4, 3, 5], starts: [4, 1, 0, 2], ends: [0, 3, 4, 0], axes: [4, 0, 2, -2], steps: [-2, 1, 3, -1]}
      long_rows:      {shape: [3, 131], starts: [1, 3], ends: [3, 130], axes: [0, 1], steps: [1, 1]}
      long_backwards: {shape: [1031], starts: [-2], ends: [2], axes: [0], steps: [-7]}
      beside_nothing: {shape: [0, 5], starts: [1], ends: [4], axes: [1], steps: [2]}
    inputs: {x: {dtype: f32, shape: $shape, random: {seed: 1}}}
    expect: {outputs: {y: *y}}

  - name: optional_operands
    doc: Without axes, the lists name the leading axes.
    each:
      neither:    {in: [x, starts, ends], tags: [house-rule]}
      only_axes:  {in: [x, starts, ends, axes], tags: []}
      only_steps: {in: [x, starts, ends, "", steps], tags: [house-rule]}
    tags: $tags
    matrix: {opset: [11, 21]}
    opset: $opset
    inputs: {x: {dtype: i32, shape: [4, 5, 4], random: {seed: 2, low: -999, high: 999}}}
    constants:
      starts: {dtype: i64, data: [1, 0]}
      ends: {dtype: i64, data: [4, 3]}
      axes: {dtype: i64, data: [2, 0]}
      steps: {dtype: i64, data: [1, 2]}
    graph: [{op: Slice, in: $in, out: y}]
    expect: {outputs: {y: *y}}
