defaults:
  tolerance: exact
cases:
  - name: range_with_no_step
    tags: [house-rule]
    constants: {start: {dtype: i32, data: 0}, limit: {dtype: i32, data: 3}, delta: {dtype: i32, data: 0}}
    graph: [{op: Range, in: [start, limit, delta], out: y}]
    control: {constants: {delta: {dtype: i32, data: 1}}}
    expect: {error: {contains: delta must not be 0, stage: compile}}

  - name: range_wider_than_its_dtype
    doc: The distance, 60000, does not fit an i16.
    tags: [function-body]
    inputs:
      start: {dtype: i16, data: -30000}
      limit: {dtype: i16, data: 30000}
      delta: {dtype: i16, data: 25000}
    graph: [{op: Range, in: [start, limit, delta], out: y}]
    expect: {outputs: {y: {dtype: i16, data: [-30000, -5000, 20000]}}}

  - name: range_follows_its_inputs_between_runs
    constants: {one: {dtype: i64, data: 1}}
    inputs: {start: {dtype: i64, data: 0}, limit: {dtype: i64, data: 2}}
    graph: [{op: Range, in: [start, limit, one], out: y}]
    runs:
      - expect: {outputs: {y: {dtype: i64, data: [0, 1]}}}
      - inputs: {start: {dtype: i64, data: 5}, limit: {dtype: i64, data: 7}}
        expect: {outputs: {y: {dtype: i64, data: [5, 6]}}}

  - name: lengths
    each: &lengths
      divides:        {start: 1, limit: 10, delta: 3, want: [1, 4, 7]}
      remainder:      {start: 1, limit: 8, delta: 3, want: [1, 4, 7]}
      one_long_step:  {start: 1, limit: 2, delta: 9, want: [1]}
      across_zero:    {start: -5, limit: 2, delta: 3, want: [-5, -2, 1]}
      down:           {start: 4, limit: -2, delta: -2, want: [4, 2, 0]}
      down_remainder: {start: 4, limit: -3, delta: -3, want: [4, 1, -2]}
      down_by_one:    {start: 2, limit: -1, delta: -1, want: [2, 1, 0]}
      equal_ends:     {start: 3, limit: 3, delta: 2, want: []}
      wrong_way:      {start: 5, limit: 1, delta: 1, want: []}
      barely_wrong:   {start: 1, limit: 2, delta: -3, want: []}
    matrix: {t: [i16, i32, i64, f32, f64]}
    inputs: &operands {start: {dtype: $t, data: $start}, limit: {dtype: $t, data: $limit}, delta: {dtype: $t, data: $delta}}
    graph: &range [{op: Range, in: [start, limit, delta], out: y}]
    expect: &wanted {outputs: {y: {dtype: $t, data: $want}}}

  - name: of_constants
    each: *lengths
    matrix: {t: [i64, f32]}
    constants: *operands
    graph: *range
    expect: *wanted

  - name: halves
    opset: 27
    each:
      fractions:       {start: 1, limit: -0.1, delta: -0.25, want: [1, 0.75, 0.5, 0.25, 0]}
      # The dtype cannot count by ones here, so a running sum would stay at the start.
      finer_than_f16:  {start: 2048, limit: 2052, delta: 1, want: [2048, 2049, 2050, 2051]}
      finer_than_bf16: {start: 256, limit: 260, delta: 1, want: [256, 257, 258, 259]}
    matrix: {t: [f16, bf16]}
    exclude: [{each: finer_than_f16, t: bf16}]
    inputs: *operands
    graph: *range
    expect: *wanted

  - &edges
    name: edges
    each:
      fractions:     {t: f32, start: -0.5, limit: 0.8, delta: 0.375, want: [-0.5, -0.125, 0.25, 0.625]}
      fine_f64:      {t: f64, start: 1099511627776, limit: 1099511627777, delta: 0.5, want: [1099511627776, 1099511627776.5]}
      past_24_bits:  {t: i32, start: 16777217, limit: 16777220, delta: 1, want: [16777217, 16777218, 16777219]}
      top_of_i32:    {t: i32, start: 2147483640, limit: 2147483647, delta: 5, want: [2147483640, 2147483645]}
      past_53_bits:  {t: i64, start: 9007199254740993, limit: 9007199254740996, delta: 1, want: [9007199254740993, 9007199254740994, 9007199254740995]}
      wide_and_odd:  {t: i64, start: 9007199254740993, limit: 9007199254742992, delta: 1001, want: [9007199254740993, 9007199254741994]}
    inputs: *operands
    graph: *range
    expect: *wanted

  - <<: *edges
    tags: [function-body]
    each:
      all_of_i32:    {t: i32, start: -2000000000, limit: 2000000000, delta: 1500000000, want: [-2000000000, -500000000, 1000000000]}
      past_32_bits:  {t: i64, start: 1, limit: 8589934594, delta: 4294967296, want: [1, 4294967297, 8589934593]}

  - &long
    name: long
    each:
      counting: {t: i32, start: -7, limit: 3085, delta: 3}
    inputs: *operands
    graph: *range
    # One rounding of the product, and one of the sum. A running sum drifts by far more.
    tolerance: {ulp: 1}
    expect: {outputs: {y: {npz: ops/range.npz, key: $case}}}

  - <<: *long
    tags: [function-body]
    each:
      tenths: {t: f32, start: 0, limit: 103.05, delta: 0.1}
