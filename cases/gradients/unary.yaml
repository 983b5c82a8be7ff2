# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  x: &dx {npz: gradients/unary.npz, key: "${case}::x", tolerance: {atol: {npz: gradients/unary.npz, key: "${case}::x::atol"}}}
defaults:
  inputs: {x: {dtype: f32, shape: [3, 4], random: {seed: 1, low: $low, high: $high}}}
  backward: {y: {dtype: f32, shape: [3, 4], random: {seed: 9, low: -1}}}
  expect: {gradients: {x: *dx}}
cases:
  - name: function
    each:
      abs:        {op: Abs, low: -2, high: 2}
      acos:       {op: Acos, low: -0.9, high: 0.9}
      acosh:      {op: Acosh, low: 1.2, high: 4}
      asin:       {op: Asin, low: -0.9, high: 0.9}
      asinh:      {op: Asinh, low: -3, high: 3}
      atan:       {op: Atan, low: -3, high: 3}
      atanh:      {op: Atanh, low: -0.9, high: 0.9}
      cos:        {op: Cos, low: -4, high: 4}
      cosh:       {op: Cosh, low: -2, high: 2}
      erf:        {op: Erf, low: -2, high: 2}
      exp:        {op: Exp, low: -2, high: 2}
      log:        {op: Log, low: 0.25, high: 4}
      neg:        {op: Neg, low: -2, high: 2}
      reciprocal: {op: Reciprocal, low: -3, high: -0.5}
      sin:        {op: Sin, low: -4, high: 4}
      sinh:       {op: Sinh, low: -2, high: 2}
      sqrt:       {op: Sqrt, low: 0.25, high: 4}
      tan:        {op: Tan, low: -1.2, high: 1.2}
      tanh:       {op: Tanh, low: -2, high: 2}
    graph: [{op: $op, in: x, out: y}]

  - name: activation
    each:
      celu:             {op: Celu, attrs: {}}
      celu_wide:        {op: Celu, attrs: {alpha: 2.5}}
      elu:              {op: Elu, attrs: {}}
      elu_scaled:       {op: Elu, attrs: {alpha: 2.5}}
      gelu:             {op: Gelu, attrs: {}}
      gelu_tanh:        {op: Gelu, attrs: {approximate: tanh}}
      hard_sigmoid:     {op: HardSigmoid, attrs: {}}
      hard_sigmoid_set: {op: HardSigmoid, attrs: {alpha: 0.375, beta: 0.25}}
      hard_swish:       {op: HardSwish, attrs: {}}
      leaky_relu:       {op: LeakyRelu, attrs: {}}
      leaky_relu_steep: {op: LeakyRelu, attrs: {alpha: 1.5}}
      mish:             {op: Mish, attrs: {}}
      relu:             {op: Relu, attrs: {}}
      selu:             {op: Selu, attrs: {}}
      selu_set:         {op: Selu, attrs: {alpha: 0.5, gamma: 3}}
      sigmoid:          {op: Sigmoid, attrs: {}}
      softplus:         {op: Softplus, attrs: {}}
      softsign:         {op: Softsign, attrs: {}}
      thresholded_relu: {op: ThresholdedRelu, attrs: {}}
      threshold_below:  {op: ThresholdedRelu, attrs: {alpha: -1.5}}
    inputs: &across {x: {dtype: f32, data: [[-4.5, -2.75, -1.75, -1.25], [-0.5, -0.125, 0.25, 0.75], [1.25, 2.25, 2.75, 3.5]]}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]

  - name: negative_slope
    doc: The result is positive on both sides, so its sign does not tell which side x is on.
    matrix: {op: [LeakyRelu, Elu]}
    inputs: *across
    graph: [{op: $op, in: x, out: y, attrs: {alpha: -0.5}}]

  - name: recent
    each:
      expm1:       {op: Expm1, version: 29, attrs: {}, low: -2, high: 2}
      log1p:       {op: Log1p, version: 29, attrs: {}, low: -0.75, high: 3}
      swish:       {op: Swish, version: 24, attrs: {}, low: -4, high: 4}
      swish_steep: {op: Swish, version: 24, attrs: {alpha: 1.75}, low: -3, high: 3}
    opset: $version
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]

  - name: steps
    doc: Flat between its jumps.
    matrix: {op: [Ceil, Floor, Round, Sign, Hardmax]}
    inputs: {x: {dtype: f32, shape: [3, 4], random: {seed: 1, low: -3, high: 3}}}
    graph: [{op: $op, in: x, out: y}]
    tolerance: exact
    expect: {gradients: {x: {dtype: f32, shape: [3, 4], fill: 0}}}

  - name: only_the_shape_counts
    matrix: {op: [EyeLike, RandomNormalLike, RandomUniformLike]}
    inputs: *across
    graph: [{op: $op, in: x, out: y}]
    tolerance: exact
    expect: {gradients: {x: {dtype: f32, shape: [3, 4], fill: 0}}}

  - name: shrink
    doc: The bias moves the result and not its slope.
    each:
      defaults: {attrs: {}, want: [1, 2, 0, 0, 5, 6]}
      set:      {attrs: {lambd: 1.5, bias: 2}, want: [1, 0, 0, 0, 0, 6]}
    inputs: {x: {dtype: f32, data: [-2, -1, -0.25, 0.25, 1, 2]}}
    graph: [{op: Shrink, in: x, out: y, attrs: $attrs}]
    backward: {y: {dtype: f32, data: [1, 2, 3, 4, 5, 6]}}
    tolerance: exact
    expect: {gradients: {x: {dtype: f32, data: $want}}}

  - &saturated
    name: saturated
    doc: exp(100) overflows f32, and a formula that forms it gives NaN.
    each:
      sigmoid: {op: Sigmoid, want: [0, 0]}
      tanh:    {op: Tanh, want: [0, 0]}
      gelu:    {op: Gelu, want: [0, 3]}
    inputs: {x: {dtype: f32, data: [-100, 100]}}
    graph: [{op: $op, in: x, out: y}]
    backward: {y: {dtype: f32, data: [2, 3]}}
    tolerance: {atol: 6.0e-6} # 32 roundoffs of 3.
    expect: {gradients: {x: {dtype: f32, data: $want}}}

  - <<: *saturated
    doc: ONNX's function bodies form exp(100), so their own gradients are NaN.
    tags: [function-body]
    each:
      softplus: {op: Softplus, want: [0, 3]}
      mish:     {op: Mish, want: [0, 3]}
      elu:      {op: Elu, want: [0, 3]}

  - name: dropout
    doc: It drops nothing unless it trains with a ratio above 0.
    each:
      inference: {ratio: 0.5, training: false}
      no_ratio:  {ratio: 0, training: true}
    inputs: {x: {dtype: f32, data: [1, -2, 3]}}
    constants: {ratio: {dtype: f32, data: $ratio}, training: {dtype: bool, data: $training}}
    graph: [{op: Dropout, in: [x, ratio, training], out: y}]
    backward: {y: {dtype: f32, data: [4, 5, -6]}}
    tolerance: exact
    expect: {gradients: {x: {dtype: f32, data: [4, 5, -6]}}}

  - name: dropout_reuses_its_mask
    doc: Whatever the draws, y is 4 x where the mask is true, so z is x and its gradient is what arrives.
    inputs: {x: {dtype: f32, shape: [16], random: {seed: 1, low: -1}}}
    constants:
      ratio: {dtype: f32, data: 0.75}
      training: {dtype: bool, data: true}
      four: {dtype: f32, data: 4}
      zero: {dtype: f32, data: 0}
    graph:
      - {op: Dropout, in: [x, ratio, training], out: [y, mask], attrs: {seed: 3}}
      - {op: Div, in: [y, four], out: kept}
      - {op: Where, in: [mask, zero, x], out: dropped}
      - {op: Add, in: [kept, dropped], out: z}
    backward: {z: &arrives {dtype: f32, shape: [16], random: {seed: 9, low: -1}}}
    tolerance: exact
    expect: {gradients: {x: *arrives}}
