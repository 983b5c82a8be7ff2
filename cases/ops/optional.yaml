# movement_dtypes.yaml gives these ops a tensor of each dtype.
cases:
  - name: no_operand_has_no_element
    graph: [{op: OptionalHasElement, out: y}]
    expect: {outputs: {y: {dtype: bool, data: false}}}

  - name: an_empty_tensor_is_an_element
    inputs: {x: &empty {dtype: f32, shape: [0, 2], data: []}}
    graph: [{op: OptionalHasElement, in: x, out: has}, {op: OptionalGetElement, in: x, out: y}]
    expect: {outputs: {has: {dtype: bool, data: true}, y: *empty}}

  - name: of_two_is_refused
    matrix: {op: [OptionalGetElement, OptionalHasElement]}
    inputs: {x: {dtype: f32, shape: [2]}}
    graph: [{op: $op, in: [x, x], out: y}]
    control: {graph: [{op: $op, in: x, out: y}]}
    expect: {error: {stage: compile, contains: at most 1}}
