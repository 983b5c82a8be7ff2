# Where an activation's result is tiny, an absolute allowance hides any relative error. So these
# bounds are relative. In a tail, one roundoff of the exponent becomes up to a few hundred of the
# result, which is what 5e-5 allows in f32, and 1e-12 in f64. No result in f32 or f64 is subnormal.
x-tanh: &tanh {approximate: tanh}
# Mish is x times a Tanh, which may be 12 ULP off.
x-mish: &mish {ulp: 13, atol: 6.0e-7}
defaults:
  tags: [activation]
  opset: $opset
  tolerance: {rtol: 5.0e-5, f64: {rtol: 1.0e-12}, f16: {ulp: 2}, bf16: {ulp: 2}}
  inputs: {x: {dtype: $t, data: $x}}
  graph: [{op: $op, in: x, out: y, attrs: $attrs}]
  expect: {outputs: {y: {dtype: $t, npz: ops/activation_tails.npz, key: $case}}}
cases:
  - &formula_holds
    name: formula_holds
    doc: ONNX's formula does not cancel here, so any engine can keep the digits.
    each:
      sigmoid:        {op: Sigmoid, attrs: {}, opset: 17, x: &tail [-6, -9, -13, -16.5, -19, -25, -45, -80]}
      swish:          {op: Swish, attrs: {}, opset: 24, x: *tail}
      swish_steep:    {op: Swish, attrs: {alpha: 1.702}, opset: 24, x: [-4, -8, -12, -25, -45]}
      swish_mirrored: {op: Swish, attrs: {alpha: -1}, opset: 24, x: [6, 13, 19, 45, 80]}
      swish_small:    {op: Swish, attrs: {}, opset: 24, x: &small [1.0e-30, -1.0e-20, 1.0e-9, -1.0e-6, 3.0e-4, -0.002]}
      tanh_small:     {op: Tanh, attrs: {}, opset: 17, x: *small}
      tanh_gelu_small: &tanh_gelu_small {op: Gelu, attrs: *tanh, opset: 20, x: *small}
      log_softmax:    {op: LogSoftmax, attrs: {}, opset: 17, x: [0, 0, -17, -40, -80]}
    matrix: {t: [f32, f64]}
    exclude: [{each: tanh_gelu_small, t: f64}]

  - <<: *formula_holds
    tags: [function-body]
    each: {tanh_gelu_small: *tanh_gelu_small}
    matrix: {t: [f64]}
    exclude: null

  - name: formula_cancels
    doc: As written, the formula subtracts from 1, or adds to it, and loses these results.
    tags: [house-rule]
    each:
      gelu:       {op: Gelu, attrs: {}, opset: 20, x: [-4, -4.5, -5, -5.5, -6, -8, -10, -12]}
      tanh_gelu:  {op: Gelu, attrs: *tanh, opset: 20, x: [-4, -4.5, -5, -5.5, -6, -8, -9.5]}
      softplus:   {op: Softplus, attrs: {}, opset: 17, x: *tail}
      mish:       {op: Mish, attrs: {}, opset: 18, x: *tail}
      elu:        {op: Elu, attrs: {alpha: 2}, opset: 17, x: &below_zero [-1.0e-30, -1.0e-12, -3.0e-8, -1.0e-6, -1.0e-4]}
      selu:       {op: Selu, attrs: {}, opset: 17, x: *below_zero}
      celu:       {op: Celu, attrs: {}, opset: 17, x: *below_zero}
      celu_wide:  {op: Celu, attrs: {alpha: 1.0e+6}, opset: 17, x: [-0.01, -0.5, -3, -100]}
      hard_swish: {op: HardSwish, attrs: {}, opset: 17, x: [-2.9999998, -2.99999, -2.9999, -2.999]}
    matrix: {t: [f32, f64]}
    exclude: [{each: [celu, celu_wide], t: f64}]

  - name: formula_cancels
    doc: The largest element of a lane has a result just below 0, which the logarithm of a sum near 1 loses.
    tags: [house-rule]
    each: {log_softmax: {op: LogSoftmax, attrs: {}, opset: 17, x: [[0, -9], [-13, 0], [3, -14], [0, -20]]}}
    matrix: {t: [f32]}

  - name: formula_cancels_in_halves
    tags: [house-rule]
    each:
      gelu:      {op: Gelu, attrs: {}, opset: 22, x: &half_tail [-2.5, -3, -3.5, -4]}
      tanh_gelu: {op: Gelu, attrs: *tanh, opset: 22, x: *half_tail}
      softplus:  {op: Softplus, attrs: {}, opset: 22, x: [-5, -7, -9]}
      mish:      {op: Mish, attrs: {}, opset: 22, x: [-5, -7, -9, -11]}
      elu:       {op: Elu, attrs: {}, opset: 22, x: [-1.0e-4, -0.001, -0.01]}
    matrix: {t: [f16, bf16]}

  - name: leading_digits
    doc: What is left after cancelling is above 5e-5, so four roundoffs of 1 are under 1% of it.
    each:
      gelu:        {op: Gelu, attrs: {}, opset: 20, x: [-3, -3.25, -3.5, -3.75, -4]}
      tanh_gelu:   {op: Gelu, attrs: *tanh, opset: 20, x: [-3, -3.25, -3.5, -3.75]}
      softplus:    {op: Softplus, attrs: {}, opset: 17, x: &near [-6, -7, -8, -9.5]}
      mish:        {op: Mish, attrs: {}, opset: 18, x: *near}
      elu:         {op: Elu, attrs: {}, opset: 17, x: &slight [-6.0e-5, -3.0e-4, -0.002]}
      selu:        {op: Selu, attrs: {}, opset: 17, x: *slight}
      celu:        {op: Celu, attrs: {}, opset: 17, x: *slight}
      hard_swish:  {op: HardSwish, attrs: {}, opset: 17, x: [-2.9995, -2.998, -2.99]}
      log_softmax: {op: LogSoftmax, attrs: {}, opset: 17, x: [[0, -6], [-8, 0], [0, -9.5]]}
    matrix: {t: [f32]}
    tolerance: {rtol: 0.01}

  - name: sign_and_magnitude
    doc: What is left is above 1e-6, so four roundoffs of 1 are under half of it.
    each:
      gelu:        {op: Gelu, attrs: {}, opset: 20, x: [-4.25, -4.5, -4.75]}
      tanh_gelu:   {op: Gelu, attrs: *tanh, opset: 20, x: [-4, -4.25, -4.5]}
      softplus:    {op: Softplus, attrs: {}, opset: 17, x: &further [-10.5, -12, -13.5]}
      mish:        {op: Mish, attrs: {}, opset: 18, x: *further}
      sigmoid:     {op: Sigmoid, attrs: {}, opset: 17, x: *further}
      swish:       {op: Swish, attrs: {}, opset: 24, x: *further}
      elu:         {op: Elu, attrs: {}, opset: 17, x: &slighter [-1.5e-6, -1.0e-5]}
      selu:        {op: Selu, attrs: {}, opset: 17, x: *slighter}
      celu:        {op: Celu, attrs: {}, opset: 17, x: *slighter}
      log_softmax: {op: LogSoftmax, attrs: {}, opset: 17, x: [[0, -10.5], [-12, 0], [0, -13.5]]}
    matrix: {t: [f32]}
    tolerance: {rtol: 0.5}

  - &limits
    name: limits
    doc: Far out, a result is its limit. A gate that stops just short of 0 would grow with the operand.
    each:
      gelu:       {op: Gelu, attrs: {}, opset: 20}
      tanh_gelu:  {op: Gelu, attrs: *tanh, opset: 20}
      elu:        {op: Elu, attrs: {alpha: 2}, opset: 17}
      selu:       {op: Selu, attrs: {}, opset: 17}
      celu:       {op: Celu, attrs: {alpha: 0.5}, opset: 17}
      sigmoid:    {op: Sigmoid, attrs: {}, opset: 17}
      tanh:       {op: Tanh, attrs: {}, opset: 17}
      swish:      {op: Swish, attrs: {alpha: 1.702}, opset: 24}
      hard_swish: {op: HardSwish, attrs: {}, opset: 17}
    inputs: {x: {dtype: $t, data: [30, -30, 45, -45, 88.5, -88.5, 104, -104, 1000, -1000, 1.0e+7, -1.0e+7, 1.0e+13, -1.0e+13, 1.0e+30, -1.0e+30]}}
    matrix: {t: [f32]}
    tolerance: {ulp: 8, atol: 6.0e-7}

  - <<: *limits
    tags: [function-body]
    each:
      softplus: {op: Softplus, attrs: {}, opset: 17}

  - <<: *limits
    tolerance: *mish
    each:
      mish: {op: Mish, attrs: {}, opset: 18}

  - name: limits
    doc: The exponential of the gap underflows, though its logarithm fits.
    each: {log_softmax: {op: LogSoftmax, attrs: {}, opset: 17, x: [[0, -110], [-1000, 0], [500, -500], [1.0e+30, -1.0e+30]]}}
    matrix: {t: [f32, f64]}
    tolerance: {ulp: 8, atol: 6.0e-7}

  - name: stays_in_range
    doc: However it cancels, the formula never crosses this bound. An approximation that overshoots does.
    tags: [house-rule]
    each:
      gelu:           {op: Gelu, attrs: {}, opset: 20, low: -12, high: -4, beyond: Greater, bound: 0}
      tanh_gelu:      {op: Gelu, attrs: *tanh, opset: 20, low: -12, high: -4, beyond: Greater, bound: 0}
      softplus:       {op: Softplus, attrs: {}, opset: 17, low: -30, high: -12, beyond: Less, bound: 0}
      mish:           {op: Mish, attrs: {}, opset: 18, low: -30, high: -12, beyond: Greater, bound: 0}
      swish:          {op: Swish, attrs: {}, opset: 24, low: -22, high: -14, beyond: Greater, bound: 0}
      sigmoid_bottom: {op: Sigmoid, attrs: {}, opset: 17, low: -22, high: -14, beyond: Less, bound: 0}
      sigmoid_top:    {op: Sigmoid, attrs: {}, opset: 17, low: 14, high: 22, beyond: Greater, bound: 1}
      tanh_bottom:    {op: Tanh, attrs: {}, opset: 17, low: -11, high: -7, beyond: Less, bound: -1}
      tanh_top:       {op: Tanh, attrs: {}, opset: 17, low: 7, high: 11, beyond: Greater, bound: 1}
      elu:            {op: Elu, attrs: {}, opset: 17, low: -30, high: -12, beyond: Less, bound: -1}
    inputs: {x: {dtype: f32, shape: [1031], random: {seed: 1, low: $low, high: $high}}}
    constants: {bound: {dtype: f32, data: $bound}}
    graph: [{op: $op, in: x, out: a, attrs: $attrs}, {op: $beyond, in: [a, bound], out: y}]
    expect: {outputs: {y: {dtype: bool, shape: [1031], fill: false}}}
