x-add: &add
  - {op: Add, in: [a, b], out: y}
defaults:
  tags: [house-rule]
  tolerance: exact
cases:
  - name: one_program_many_runs
    inputs: {a: {dtype: f32, shape: [2]}}
    constants: {b: {dtype: f32, data: [10, 20]}}
    graph: *add
    runs:
      - {inputs: {a: {dtype: f32, data: [1, 2]}}, expect: {outputs: {y: {dtype: f32, data: [11, 22]}}}}
      - {inputs: {a: {dtype: f32, data: [1, 2, 3]}}, expect: {error: {stage: run, contains: "[3]"}}}
      - {inputs: {a: {dtype: f16, data: [1, 2]}}, expect: {error: {stage: run, contains: f16}}}
      - {inputs: {a: {dtype: f32, data: [3, 4]}}, expect: {outputs: {y: {dtype: f32, data: [13, 24]}}}}

  - name: session_survives_a_kernel_fault
    doc: The failed run stops partway through writing over a.
    inputs: {a: {dtype: i32, data: [8, 6, 4, 2]}, b: {dtype: i32, shape: [4]}}
    graph: [{op: Div, in: [a, b], out: y}]
    runs:
      - {inputs: {b: {dtype: i32, data: [2, 2, 0, 2]}}, expect: {error: {stage: run, contains: division by zero}}}
      - {inputs: {b: {dtype: i32, data: [2, 2, 2, 2]}}, expect: {outputs: {y: {dtype: i32, data: [4, 3, 2, 1]}}}}
