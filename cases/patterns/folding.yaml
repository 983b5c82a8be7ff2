# Elementwise ops and reductions of constants, which an optimiser may evaluate with code of its own.
# The folded value then meets a fed scalar, in a way that rounds nothing. The tolerance allows f32
# library functions; integers are exact.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 1e-6}
  expect: {every_output: {npz: patterns/folding.npz, key: $case}}
cases:
  - name: unary
    matrix:
      op: [Abs, Asinh, Atan, Ceil, Cos, Cosh, Erf, Exp, Floor, HardSwish, Identity, Neg, Reciprocal,
           Relu, Round, Sigmoid, Sign, Sin, Sinh, Softplus, Softsign, Tan, Tanh]
    inputs: &two {fed: {dtype: f32, data: 2}}
    constants: {a: {dtype: f32, data: [-2.5, -1.5, -0.5, 0.5, 1.25, 2.5, 3.5]}}
    graph: &unary [{op: $op, in: a, out: k}, {op: Mul, in: [k, fed], out: y}]

  - name: unary_below_one
    matrix: {op: [Acos, Asin, Atanh, Log, Sqrt]}
    inputs: *two
    constants: {a: {dtype: f32, data: [0.125, 0.5, 0.875]}}
    graph: *unary

  - name: with_attributes
    each:
      acosh:        {op: Acosh, attrs: null, opset: 17, a: [1.5, 7]}
      celu:         {op: Celu, attrs: {alpha: 2}, opset: 17, a: &a [[-2.5, 0.5, 1.25], [3, -0.75, 1.75]]}
      elu:          {op: Elu, attrs: {alpha: 2}, opset: 17, a: *a}
      gelu:         {op: Gelu, attrs: {approximate: tanh}, opset: 20, a: [-1.5, 0.5, 2.5]}
      hard_sigmoid: {op: HardSigmoid, attrs: {alpha: 0.3, beta: 0.4}, opset: 17, a: *a}
      leaky_relu:   {op: LeakyRelu, attrs: {alpha: 0.3}, opset: 17, a: *a}
      mish:         {op: Mish, attrs: null, opset: 18, a: *a}
      selu:         {op: Selu, attrs: {alpha: 2, gamma: 3}, opset: 17, a: *a}
      shrink:       {op: Shrink, attrs: {bias: 0.5, lambd: 1.5}, opset: 17, a: *a}
      swish:        {op: Swish, attrs: {alpha: 2}, opset: 24, a: *a}
      thresholded:  {op: ThresholdedRelu, attrs: {alpha: 1.25}, opset: 17, a: *a}
      softmax:      {op: Softmax, attrs: {axis: 0}, opset: 17, a: *a}
      softmax_11:   {op: Softmax, attrs: {axis: 0}, opset: 11, a: *a}
      log_softmax:  {op: LogSoftmax, attrs: {axis: 0}, opset: 17, a: *a}
      hardmax:      {op: Hardmax, attrs: {axis: 0}, opset: 17, a: *a}
      lp_norm:      {op: LpNormalization, attrs: {axis: 0, p: 1}, opset: 17, a: *a}
      mean_variance: {op: MeanVarianceNormalization, attrs: {axes: [1]}, opset: 17, a: *a}
      det:          {op: Det, attrs: null, opset: 17, a: [[2, 7], [3, -5]]}
    opset: $opset
    inputs: *two
    constants: {a: {dtype: f32, data: $a}}
    graph: [{op: $op, in: a, out: k, attrs: $attrs}, {op: Mul, in: [k, fed], out: y}]

  - &binary
    name: binary
    each:
      div_truncates:  {op: Div, t: i32, attrs: null, a: &mixed [7, -7, 7, -7], b: &by [2, 2, -2, -2]}
      div_i64:        {op: Div, t: i64, attrs: null, a: [9007199254740995, -7, -1], b: [1, 2, 3]}
      div_f32:        {op: Div, t: f32, attrs: null, a: *mixed, b: *by}
      mod:            {op: Mod, t: i32, attrs: null, a: *mixed, b: *by}
      mod_i64:        {op: Mod, t: i64, attrs: null, a: [9007199254740993, -7], b: [10, 3]}
      fmod_f32:       {op: Mod, t: f32, attrs: {fmod: 1}, a: [7.5, -7.5, 7.5, -7.5], b: *by}
      add_i64:        {op: Add, t: i64, attrs: null, a: [9007199254740993, 2147483647], b: 2}
      sub_broadcasts: {op: Sub, t: f32, attrs: null, a: [[1], [5]], b: [2, -7]}
      sub_i64:        {op: Sub, t: i64, attrs: null, a: 3, b: [9007199254740996, -4294967296]}
      mul_i64:        {op: Mul, t: i64, attrs: null, a: [94906267, -65536], b: [94906267, 65537]}
      mul_higher_rank: {op: Mul, t: f32, attrs: null, a: [[[3]]], b: -2}
      mul_empty:      {op: Mul, t: f32, attrs: null, a: [], b: [[2], [3]]}
      mul_f16:        {op: Mul, t: f16, attrs: null, a: [1.5, -2.25], b: 3}
      pow:            {op: Pow, t: f32, attrs: null, a: [-2, 9, 4], b: [3, 0.5, -1]}
      pow_i32:        {op: Pow, t: i32, attrs: null, a: [-3, 7], b: [3, 9]}
      max_i64:        {op: Max, t: i64, attrs: null, a: [9007199254740993, -3], b: [9007199254740992, -5]}
      min:            {op: Min, t: f32, attrs: null, a: [[1], [5]], b: [2, -7]}
      sum:            {op: Sum, t: f32, attrs: null, a: [[1], [5]], b: [2, -7]}
      mean:           {op: Mean, t: f32, attrs: null, a: [[1], [5]], b: [2, -7]}
      prelu:          {op: PRelu, t: f32, attrs: null, a: [[-1, 2], [-3, -4]], b: [0.5, 3]}
      shift_left:     {op: BitShift, t: u64, attrs: {direction: LEFT}, a: [3, 5], b: [40, 1]}
      shift_right:    {op: BitShift, t: u64, attrs: {direction: RIGHT}, a: [18446744073709551615, 5], b: [4, 1]}
      bitwise_and:    {op: BitwiseAnd, t: i32, attrs: null, a: *mixed, b: *by}
      bitwise_or:     {op: BitwiseOr, t: i32, attrs: null, a: *mixed, b: *by}
      bitwise_xor:    {op: BitwiseXor, t: i32, attrs: null, a: *mixed, b: *by}
      and:            {op: And, t: bool, attrs: null, a: [0, 1], b: [[0], [1]]}
      or:             {op: Or, t: bool, attrs: null, a: [0, 1], b: [[0], [1]]}
      xor:            {op: Xor, t: bool, attrs: null, a: [0, 1], b: [[0], [1]]}
    opset: 18
    inputs: {fed: {dtype: i64, data: [1]}}
    constants: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    graph: [{op: $op, in: [a, b], out: k, attrs: $attrs}, {op: Expand, in: [k, fed], out: y}]

  - <<: *binary
    tags: [house-rule]
    each:
      fmod: {op: Mod, t: i32, attrs: {fmod: 1}, a: *mixed, b: *by}

  - name: f64_keeps_its_digits
    matrix: {op: [Add, Mul, Div]}
    tolerance: {ulp: 4}
    inputs: {fed: {dtype: f64, data: 2}}
    constants: {a: {dtype: f64, data: [0.1, 1e100]}, b: {dtype: f64, data: [1.00000001, 3]}}
    graph: [{op: $op, in: [a, b], out: k}, {op: Mul, in: [k, fed], out: y}]

  - name: comparison
    matrix: {op: [Equal, Less, LessOrEqual, Greater, GreaterOrEqual]}
    inputs: &flag {fed: {dtype: bool, data: true}}
    constants:
      a: {dtype: i64, data: [9007199254740993, 9007199254740992, -1, 5]}
      b: {dtype: i64, data: [9007199254740992, 9007199254740993, 1, 5]}
    graph: [{op: $op, in: [a, b], out: k}, {op: And, in: [k, fed], out: y}]

  - name: other_dtypes
    opset: 18
    each:
      is_nan:       {op: IsNaN, t: f32, attrs: null, a: [1, nan, inf]}
      is_inf:       {op: IsInf, t: f32, attrs: {detect_negative: 0}, a: [-inf, nan, inf]}
      not:          {op: Not, t: bool, attrs: null, a: [true, false]}
      bitwise_not:  {op: BitwiseNot, t: i32, attrs: null, a: [0, -7, 5]}
      abs_i64:      {op: Abs, t: i64, attrs: null, a: [-9007199254740993, 3]}
      neg_i64:      {op: Neg, t: i64, attrs: null, a: [-9007199254740993, 3]}
      sign_i32:     {op: Sign, t: i32, attrs: null, a: [-7, 0, 3]}
      to_bool:      {op: Cast, t: f32, attrs: {to: bool}, a: [0.25, 0, -2, 256]}
      to_i8:        {op: Cast, t: i32, attrs: {to: i8}, a: [200, -200, 5]}
      to_i32:       {op: Cast, t: f32, attrs: {to: i32}, a: [-2.25, 2.25, -0.25]}
      to_f16:       {op: Cast, t: f32, attrs: {to: f16}, a: [2049.5, 70000, -0.1]}
      from_u8:      {op: Cast, t: u8, attrs: {to: i64}, a: [255, 128]}
      arg_max:      {op: ArgMax, t: f32, attrs: {axis: 1, keepdims: 0}, a: &ties [[3, 1, 3], [2, 5, 2]]}
      arg_max_last: {op: ArgMax, t: f32, attrs: {axis: -1, select_last_index: 1}, a: *ties}
      arg_min_last: {op: ArgMin, t: f32, attrs: {axis: 1, select_last_index: 1}, a: *ties}
      non_zero:     {op: NonZero, t: f32, attrs: null, a: [[0, 2], [-1, 3]]}
      mean_i32:     {op: ReduceMean, t: i32, attrs: {keepdims: 0}, a: [[-3, -5], [-4, -8]]}
      sum_i32:      {op: ReduceSum, t: i32, attrs: null, a: [16777217, 2]}
      sum_of_none:  {op: ReduceSum, t: f32, attrs: {noop_with_empty_axes: 1}, a: *ties}
    inputs: {fed: {dtype: i64, data: [1]}}
    constants: {a: {dtype: $t, data: $a}}
    graph: [{op: $op, in: a, out: k, attrs: $attrs}, {op: Expand, in: [k, fed], out: y}]

  - name: float_to_integer_truncates
    tags: [house-rule]
    inputs: {fed: {dtype: i32, data: 2}}
    constants: {a: {dtype: f32, data: [-2.75, -1.5, -0.75, 0.75, 1.5, 2.75]}}
    graph: [{op: Cast, in: a, out: k, attrs: {to: i32}}, {op: Mul, in: [k, fed], out: y}]
    variants:
      there_and_back: {inputs: {a: {}}, nodes: {y: {op: Cast, in: k, attrs: {to: f32}}}}

  - name: reduction
    matrix:
      op: [ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp, ReduceMax, ReduceMean, ReduceMin, ReduceProd,
           ReduceSum, ReduceSumSquare]
    opset: 18
    inputs: *two
    constants: {a: {dtype: f32, data: [[3, -0.5], [-1.5, 4]]}, axes: {dtype: i64, data: [-1]}}
    graph: [{op: $op, in: [a, axes], out: k, attrs: {keepdims: 0}}, {op: Mul, in: [k, fed], out: y}]
    variants:
      opset_11: {opset: 11, constants: {axes: null}, nodes: {k: {in: a, attrs: {axes: [1], keepdims: null}}}}

  - name: around_the_fold
    inputs: {fed: {dtype: f32, data: [2, -3]}}
    constants: {a: {dtype: f32, data: [1.5, -4]}, b: {dtype: f32, data: [5, 7]}}
    graph:
      - {op: Sub, in: [a, b], out: m}
      - {op: Neg, in: m, out: k}
      - {op: Mul, in: [k, fed], out: y}
    variants:
      both_returned:   {outputs: [m, k, y]}
      operand_read:    {nodes: {z: {op: Add, in: [a, fed]}}}
      middle_read:     {nodes: {z: {op: Add, in: [m, fed]}}}
      one_operand_fed: {inputs: {b: {}}}
      nothing_fed:     {constants: {fed: {}}}
      optional_is_fed: {inputs: {high: {dtype: f32, data: -5}}, nodes: {k: {op: Clip, in: [m, "", high]}}}
      from_floats:     {nodes: {a: {op: Constant, attrs: {value_floats: [0.5, -8]}}, b: {op: Constant, attrs: {value_float: 3}}}}
