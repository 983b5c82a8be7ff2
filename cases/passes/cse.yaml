defaults:
  tags: [house-rule]
  tolerance: exact
cases:
  - name: cse_tells_attributes_apart
    tags: [program-rule]
    inputs: {x: {dtype: f32, data: [-8, 8]}}
    graph:
      - {op: LeakyRelu, in: x, out: a, attrs: {alpha: 0.5}}
      - {op: LeakyRelu, in: x, out: b, attrs: {alpha: 0.5}}
      - {op: LeakyRelu, in: x, out: c, attrs: {alpha: 0.25}}
      - {op: Concat, in: [a, b, c], out: y, attrs: {axis: 0}}
    compile: {passes: [cse, dce]}
    expect: {outputs: {y: {dtype: f32, data: [-4, 8, -4, 8, -2, 8]}}, ops: {LeakyRelu: 2}}

  - name: merges_whole_chains
    tags: [program-rule]
    inputs: {x: {dtype: f32, data: [-8, 8]}}
    graph:
      - {op: Neg, in: x, out: a}
      - {op: Neg, in: x, out: b}
      - {op: Relu, in: a, out: y}
      - {op: Relu, in: b, out: z}
    compile: {passes: [cse, dce]}
    expect: {outputs: {y: {dtype: f32, data: [8, 0]}, z: {dtype: f32, data: [8, 0]}}, ops: {Neg: 1, Relu: 1}}

  - name: tells_operand_order_apart
    tags: [program-rule]
    inputs: {a: {dtype: f32, data: [5]}, b: {dtype: f32, data: [3]}}
    graph: [{op: Sub, in: [a, b], out: y}, {op: Sub, in: [b, a], out: z}]
    compile: {passes: [cse, dce]}
    expect: {outputs: {y: {dtype: f32, data: [2]}, z: {dtype: f32, data: [-2]}}, ops: {Sub: 2}}

  - name: tells_the_zeros_apart
    inputs: {x: {dtype: f32, data: 1}}
    graph:
      - {op: Constant, out: plus, attrs: {value_float: 0.0}}
      - {op: Constant, out: minus, attrs: {value_float: -0.0}}
      - {op: Div, in: [x, plus], out: y}
      - {op: Div, in: [x, minus], out: z}
    compile: {passes: [cse, dce]}
    expect: {outputs: {y: {dtype: f32, data: .inf}, z: {dtype: f32, data: -.inf}}}

  - name: keeps_copies
    tags: [program-rule]
    inputs: {x: {dtype: f32, data: [1]}}
    graph: [{op: Copy, in: x, out: a}, {op: Copy, in: x, out: b}, {op: Add, in: [a, b], out: y}]
    compile: {passes: [cse, dce]}
    expect: {outputs: {y: {dtype: f32, data: [2]}}, ops: {Copy: 2}}

  - name: one_branch_cannot_serve_the_other
    tags: [program-rule]
    inputs: {c: {dtype: bool, data: false}, x: {dtype: f32, data: [3]}}
    graph:
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Neg, in: x, out: a}], outputs: [a]}
          else_branch: {graph: [{op: Neg, in: x, out: b}, {op: Mul, in: [b, x], out: d}], outputs: [d]}
      - {op: Neg, in: x, out: z}
    compile: {passes: [cse, dce]}
    expect: {outputs: {y: {dtype: f32, data: [-9]}, z: {dtype: f32, data: [-3]}}}

  - name: tells_every_kind_of_attribute_apart
    tags: [program-rule]
    each:
      integer:
        op: ArgMax
        one: {axis: 0, keepdims: 0}
        other: {axis: 1, keepdims: 0}
        a: {dtype: i64, data: [1, 1]}
        b: {dtype: i64, data: [1, 0]}
      integers:
        op: Transpose
        one: {perm: [0, 1]}
        other: {perm: [1, 0]}
        a: {dtype: f32, data: [[1, 2], [4, 3]]}
        b: {dtype: f32, data: [[1, 4], [2, 3]]}
      dtype:
        op: Cast
        one: {to: i8}
        other: {to: u8}
        a: {dtype: i8, data: [[1, 2], [4, 3]]}
        b: {dtype: u8, data: [[1, 2], [4, 3]]}
    inputs: {x: {dtype: f32, data: [[1, 2], [4, 3]]}}
    graph: [{op: $op, in: x, out: a, attrs: $one}, {op: $op, in: x, out: b, attrs: $other}]
    expect: {outputs: {a: $a, b: $b}}
