x-add: &add
  - {op: Add, in: [a, b], out: y}
cases:
  - name: named_node_fails_to_broadcast
    inputs: {a: {dtype: f32, shape: [4, 3]}, b: {dtype: f32, shape: [4]}}
    graph: [{op: Add, in: [a, b], out: y, name: foo}]
    control: {inputs: {b: {dtype: f32, shape: [3]}}}
    expect: {error: "np broadcasting failed on 'foo', frames [4, 3] and [4] are not aligned"}

  - name: no_silent_promotion
    inputs: {a: {dtype: f32, shape: [2]}, b: {dtype: i32, shape: [2]}}
    graph: *add
    control: {inputs: {b: {dtype: f32, shape: [2]}}}
    expect: {error: {stage: compile, matches: "f32.*i32"}}

  - name: unnamed_node_fails_to_broadcast
    inputs: {a: {dtype: f32, shape: [2]}, b: {dtype: f32, shape: [2, 3]}}
    graph: *add
    control: {inputs: {a: {dtype: f32, shape: [3]}}}
    expect: {error: "np broadcasting failed, frames [2] and [2, 3] are not aligned"}

  - name: dtype_of_a_later_opset
    doc: Add took 8-bit integers only from opset 14.
    opset: 13
    inputs: {a: {dtype: i8, shape: [2]}, b: {dtype: i8, shape: [2]}}
    graph: *add
    control: {opset: 14}
    expect: {error: {stage: compile, contains: i8}}
