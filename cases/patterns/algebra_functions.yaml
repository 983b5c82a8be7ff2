# Functions that cancel, absorb or pass through each other, on operands where some such rules do
# not hold. The tolerance allows two library functions in a row, or neither.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 1e-5}
  expect: {every_output: {npz: patterns/algebra_functions.npz, key: $case}}
cases:
  - name: pair
    each:
      neg_neg:               {f: Neg, g: Neg}
      abs_abs:               {f: Abs, g: Abs}
      neg_abs:               {f: Neg, g: Abs}
      abs_neg:               {f: Abs, g: Neg}
      relu_relu:             {f: Relu, g: Relu}
      neg_relu:              {f: Neg, g: Relu}
      relu_neg:              {f: Relu, g: Neg}
      abs_relu:              {f: Abs, g: Relu}
      relu_abs:              {f: Relu, g: Abs}
      exp_log:               {f: Exp, g: Log}
      exp_sqrt:              {f: Exp, g: Sqrt}
      exp_reciprocal:        {f: Exp, g: Reciprocal}
      reciprocal_reciprocal: {f: Reciprocal, g: Reciprocal}
      floor_ceil:            {f: Floor, g: Ceil}
      ceil_round:            {f: Ceil, g: Round}
      neg_floor:             {f: Neg, g: Floor}
      sign_abs:              {f: Sign, g: Abs}
      neg_cos:               {f: Neg, g: Cos}
      neg_sin:               {f: Neg, g: Sin}
      neg_sigmoid:           {f: Neg, g: Sigmoid}
      sin_asin:              {f: Sin, g: Asin}
      tan_atan:              {f: Tan, g: Atan}
      cosh_acosh:            {f: Cosh, g: Acosh}
      tanh_tanh:             {f: Tanh, g: Tanh}
      tanh_relu:             {f: Tanh, g: Relu}
      sigmoid_sigmoid:       {f: Sigmoid, g: Sigmoid}
      leaky_leaky:           {f: LeakyRelu, g: LeakyRelu}
      leaky_relu:            {f: LeakyRelu, g: Relu}
      elu_elu:               {f: Elu, g: Elu}
      softmax_softmax:       {f: Softmax, g: Softmax}
    inputs: &signed {x: {dtype: f32, data: [[2.5, -2.25, 0.75], [-0.5, 4, -3.5]]}}
    graph: [{op: $f, in: x, out: m}, {op: $g, in: m, out: y}]

  - name: cancelling
    each: {neg: {f: Neg, g: Neg}, reciprocal: {f: Reciprocal, g: Reciprocal}, log_exp: {f: Log, g: Exp}, sqrt: {f: Sqrt, g: Reciprocal}}
    inputs: {x: {dtype: f32, data: [2.5, 0.25, 7]}}
    graph: [{op: $f, in: x, out: m}, {op: $g, in: m, out: r}, {op: Add, in: [r, x], out: y}]
    variants:
      middle_returned: {outputs: [m, y]}
      middle_read:     {nodes: {y: {in: [r, m]}}}
      three_times:     {nodes: {y: {op: $f, in: r}}}

  - name: power_of_a_square
    doc: The square has lost x's sign, so the exponents do not multiply.
    inputs: *signed
    constants: {two: {dtype: f32, data: 2}, k: {dtype: f32, data: 0.5}}
    graph: [{op: Pow, in: [x, two], out: m}, {op: Pow, in: [m, k], out: y}]
    variants:
      sqrt:            {nodes: {y: {op: Sqrt, in: m}}}
      sqrt_of_product: {nodes: {m: {op: Mul, in: [x, x]}, y: {op: Sqrt, in: m}}}
      three_halves:    {constants: {k: {data: 1.5}}}
      cubed:           {constants: {k: {data: 3}}}
      log:             {nodes: {y: {op: Log, in: m}}}
      times_x:         {nodes: {y: {op: Mul, in: [m, x]}}}
      abs_cubed:       {constants: {k: {data: 3}}, nodes: {m: {op: Abs, in: x}}}
      neg_cubed:       {constants: {k: {data: 3}}, nodes: {m: {op: Neg, in: x}}}
      neg_squared:     {constants: {k: {data: 2}}, nodes: {m: {op: Neg, in: x}}}

  - name: of_both_operands
    matrix: {f: [Neg, Abs, Exp, Relu], op: [Add, Sub, Mul, Max]}
    inputs: {x: {dtype: f32, data: [2.5, -2.25, 0.75, -1]}, z: {dtype: f32, data: [-1.5, 3, 2, -0.5]}}
    graph: [{op: $f, in: x, out: p}, {op: $f, in: z, out: q}, {op: $op, in: [p, q], out: y}]
    exclude: [{variants: [left_only, right_only], f: [Abs, Exp, Relu]}]
    variants:
      left_only:  {nodes: {q: null, y: {in: [p, z]}}}
      right_only: {nodes: {p: null, y: {in: [x, q]}}}

  - name: of_two_negatives
    doc: The function of each operand alone would be NaN, or have another sign.
    matrix: {f: [Log, Sqrt, Neg, Reciprocal], op: [Mul, Div]}
    inputs: {x: {dtype: f32, data: [-2.5, 3]}, z: {dtype: f32, data: [-1.5, 7]}}
    graph: [{op: $op, in: [x, z], out: m}, {op: $f, in: m, out: y}]

  - name: before_a_search
    doc: Only a strictly increasing function keeps the index; Relu and Floor make ties.
    matrix: {f: [Exp, Neg, Abs, Relu, Floor, Reciprocal, Softmax, LogSoftmax], op: [ArgMax, ArgMin]}
    inputs: &ranked {x: {dtype: f32, data: [[-1.25, -0.5, -3.5], [2.25, 2.75, -4], [0.5, 3, 0.25]]}}
    graph: [{op: $f, in: x, out: m}, {op: $op, in: m, out: y, attrs: {axis: 1, keepdims: 0}}]
    exclude:
      - {variants: other_axis, f: [Exp, Neg, Abs, Relu, Floor, Reciprocal]}
      - {variants: last_index, f: [Exp, Neg, Abs, Reciprocal, Softmax, LogSoftmax]}
    variants:
      other_axis: {inputs: {x: {data: [[1, 0, -1], [2, 6, 3], [0, -3, 2]]}}, nodes: {y: {attrs: {axis: 0}}}}
      last_index: {nodes: {y: {attrs: {select_last_index: 1}}}}

  - name: before_a_reduction
    matrix: {f: [Exp, Neg, Abs, Relu, Reciprocal], op: [ReduceMax, ReduceMin, ReduceMean, ReduceProd]}
    inputs: *ranked
    graph: [{op: $f, in: x, out: m}, {op: $op, in: m, out: y, attrs: {axes: [1]}}]

  - name: constant_before_a_reduction
    matrix: {f: [Mul, Add], op: [ReduceMax, ReduceSum, ReduceL2, ArgMax]}
    opset: 11
    inputs: *ranked
    constants: {k: {dtype: f32, data: -2}}
    graph: [{op: $f, in: [x, k], out: m}, {op: $op, in: m, out: y}]
    variants:
      by_row: {constants: {k: {data: [[2], [0.25], [7]]}}}
