defaults:
  tags: [house-rule]
  tolerance: exact
cases:
  - name: linspace
    tags: [program-rule]
    each:
      two:       {start: 11, stop: 42,  count: 2, want: [11, 42]}
      small:     {start: -1, stop: 1,   count: 3, want: [-1, 0, 1]}
      backwards: {start: 10, stop: -10, count: 5, want: [10, 5, 0, -5, -10]}
    graph:
      - {op: Linspace, out: line, attrs: {start: $start, stop: $stop, count: $count, dtype: f32}}
      - {op: Copy, in: line, out: y}
    mapping: {y: {tile: 0}}
    expect:
      outputs: {y: {dtype: f32, data: $want}}
      tiles: {y: [0]}
      ops: {Copy: 1}

  - name: every_dtype
    tags: [program-rule]
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    graph: [{op: Linspace, out: y, attrs: {start: 1, stop: 10, count: 4, dtype: $t}}]
    expect: {outputs: {y: {dtype: $t, data: [1, 4, 7, 10]}}}

  - name: edges
    each:
      none: {attrs: {start: 1, stop: 2, count: 0}, want: {dtype: f32, shape: [0], data: []}}
      one:  {attrs: {start: 1, stop: 2, count: 1}, want: {dtype: f32, data: [1]}}
      # Three steps of 0.3 come to 0.8999999999999999.
      exact_end: {attrs: {start: 0, stop: 0.9, count: 4, dtype: f64}, want: {dtype: f64, data: [0, 0.3, 0.6, 0.9]}}
      integers_round_down: {attrs: {start: -3, stop: 3, count: 5, dtype: i32}, want: {dtype: i32, data: [-3, -2, 0, 1, 3]}}
    graph: [{op: Linspace, out: y, attrs: $attrs}]
    expect: {outputs: {y: $want}}

  - name: negative_count
    graph: [{op: Linspace, out: y, attrs: {start: 0, stop: 1, count: -1}}]
    control: {graph: [{op: Linspace, out: y, attrs: {start: 0, stop: 1, count: 2}}]}
    expect: {error: {stage: compile, contains: negative}}
