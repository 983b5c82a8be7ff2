cases:
  - name: range_with_no_step
    constants: {zero: {dtype: i32, data: 0}, limit: {dtype: i32, data: 3}}
    graph: [{op: Range, in: [zero, limit, zero], out: y}]
    expect: {error: {contains: delta must not be 0, stage: compile}}

  - name: range_wider_than_its_dtype
    doc: The distance, 60000, does not fit an i16.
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
