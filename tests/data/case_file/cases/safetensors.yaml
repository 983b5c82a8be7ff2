# Fixtures that the safetensors library wrote. Later releases must give these cases the same ids and
# verdicts. Never edit this file; add another beside it.
format: 1
cases:
  - name: read
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {safetensors: all.safetensors, key: $t}}
    graph: [{op: Identity, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[1, 2, 3], [4, 5, 100]]}}}

  - name: expected
    each:
      bool: {key: bool, x: {dtype: bool, data: [true, false]}}
      scalar: {key: scalar, x: {dtype: i32, data: 7}}
      empty: {key: empty, x: {dtype: f32, shape: [0, 2], fill: 0}}
    inputs: {x: $x}
    graph: [{op: Identity, in: x, out: y}]
    expect: {outputs: {y: {safetensors: all.safetensors, key: $key}}}

  - name: every
    constants: {x: {safetensors: all.safetensors, key: x, dtype: f32, shape: [2]}}
    graph: [{op: Neg, in: x, out: y}]
    expect: {every_output: {safetensors: all.safetensors, key: $case}}
