x-ops: &ops [Sigmoid, Gelu, LeakyRelu, Elu, Selu, HardSigmoid, HardSwish, Mish, Softplus, Softsign, ThresholdedRelu]
x-floats: &floats [f16, bf16, f32, f64]
# A chain of a few roundings, of which one may be an exponential's.
x-relative: &relative {ulp: 8, f16: {ulp: 1}, bf16: {ulp: 1}}
x-drawn: &drawn {x: {dtype: $t, shape: [1, 3, 1, 1, 23], random: {seed: 1, low: -5, high: 5}}}
x-with-attrs: &with_attrs [{op: $op, in: x, out: y, attrs: $attrs}]
x-wide-range: &wide_range
  f16: &f16 {t: f16, x: [12, -12, 50, -50, 300, -300, 60000, -60000]}
  f32: &f32 {t: f32, x: [20, -20, 89, -89, 200, -200, 1.0e+4, -1.0e+4, 1.0e+20, -1.0e+20]}
  f32_largest: &f32_largest {t: f32, x: [3.0e+38, -3.0e+38]}
  f64: &f64 {t: f64, x: [40, -40, 710, -710, 1.0e+4, -1.0e+4, 1.0e+200, -1.0e+200]}
# Mish is x times a Tanh, which may be 12 ULP off.
x-mish: &mish {ulp: 13, atol: 6.0e-7}
defaults:
  tags: [activation]
  # ONNX's formulas, such as 1 + erf(x) and exp(x) - 1, cancel. That costs a few roundoffs of 1,
  # times an operand of up to 5, however small the result is.
  tolerance:
    ulp: 8
    atol: 6.0e-7
    f16: {ulp: 1, atol: 6.0e-7}
    bf16: {ulp: 1, atol: 6.0e-7}
    f64: {ulp: 8, atol: 1.2e-15}
  inputs: {x: {dtype: $t, data: $x}}
  graph: [{op: $op, in: x, out: y}]
  expect: {outputs: {y: {dtype: $t, npz: ops/activations.npz, key: $case}}}
cases:
  - &sweep
    name: sweep
    matrix: {op: *ops, t: *floats, opset: [21, 22]}
    exclude:
      - {t: bf16, opset: 21}
      - {t: [f16, f32, f64], opset: 22}
      - {op: [Gelu, Elu, Selu, HardSigmoid, Mish, Softplus], t: [f16, bf16]}
      - {op: HardSwish, t: [bf16, f64], opset: 21}
      - {op: Gelu, t: f32}
    opset: $opset
    inputs: *drawn

  - <<: *sweep
    doc: &erf_doc An Erf near -1 may be 5 ULP off, which is 3e-7, and Gelu multiplies that by up to 2.5.
    tolerance: &erf {ulp: 8, atol: 7.5e-7}
    matrix: {op: [Gelu], t: [f32], opset: [21]}
    exclude: null

  - <<: *sweep
    tags: [function-body]
    matrix: {op: [Gelu, Elu, Selu, HardSigmoid, HardSwish, Mish, Softplus], t: [f16, bf16, f64], opset: [21, 22]}
    exclude:
      - {t: [f16, f64], opset: 22}
      - {op: [Gelu, Elu, Selu, HardSigmoid, Mish, Softplus], t: [bf16, f64], opset: 21}
      - {op: HardSwish, t: [f16, bf16]}

  - &sweep_case
    name: sweep
    each:
      celu:      {op: Celu, attrs: {}, opset: 28}
      swish:     {op: Swish, attrs: {}, opset: 24}
      tanh_gelu: &tanh_gelu {op: Gelu, attrs: {approximate: tanh}, opset: 21}
    matrix: {t: *floats}
    exclude: [{each: tanh_gelu, t: [f16, bf16, f64]}]
    opset: $opset
    inputs: *drawn
    graph: *with_attrs

  - <<: *sweep_case
    tags: [function-body]
    each: {tanh_gelu: *tanh_gelu}
    matrix: {t: [f16, bf16, f64]}
    exclude: null

  - &attributes
    name: attributes
    each:
      celu_default:       {op: Celu, attrs: {}}
      celu:               {op: Celu, attrs: {alpha: 2}}
      elu:                {op: Elu, attrs: {alpha: 2}}
      elu_negative:       {op: Elu, attrs: {alpha: -0.5}}
      hard_sigmoid_alpha: {op: HardSigmoid, attrs: {alpha: -0.3}}
      hard_sigmoid_beta:  {op: HardSigmoid, attrs: {beta: 0}}
      leaky_relu_zero:    {op: LeakyRelu, attrs: {alpha: 0}}
      leaky_relu_steep:   {op: LeakyRelu, attrs: {alpha: 1.7}}
      selu_alpha:         {op: Selu, attrs: {alpha: 0.5}}
      selu_gamma:         {op: Selu, attrs: {gamma: 2}}
      threshold_negative: {op: ThresholdedRelu, attrs: {alpha: -2}}
      threshold_zero:     {op: ThresholdedRelu, attrs: {alpha: 0}}
    matrix: {t: [f32]}
    inputs: *drawn
    graph: *with_attrs

  - <<: *attributes
    doc: *erf_doc
    tolerance: *erf
    each: {gelu_none: {op: Gelu, attrs: {approximate: none}}}

  - name: special
    each:
      corners:  {x: [-3, -2.5, -1, -0.0, 0, 1, 1.0000001, 2.5, 3]}
      infinity: {x: [.inf]}
      minus_infinity: {x: [-.inf]}
      rank_0:   {x: -0.75}
      empty:    {x: [[], []]}
    matrix: {op: *ops, t: [f32]}
    exclude: # Their formulas give NaN, but their limits do not.
      - {each: minus_infinity, op: [Gelu, HardSwish, Mish, Softsign]}
      - {each: infinity, op: Softsign}

  - &nan
    name: nan
    each: {spread: {x: [.nan, 1, -1, 2, .nan, 1, -1, 2, .nan]}}
    matrix: {op: *ops, t: [f16, f32, f64]}
    exclude: [{op: HardSigmoid}, {op: [HardSigmoid, HardSwish], t: f64}]

  - <<: *nan
    tags: [function-body]
    matrix: {op: [HardSwish], t: [f64]}
    exclude: null

  - name: nan_passes_a_clamp
    tags: [house-rule]
    each: {spread: {x: [.nan, 1, .nan]}}
    matrix: {op: [HardSigmoid], t: [f32]}

  - &large
    name: large
    doc: An exponential or a power of the operand overflows, though the result fits.
    each: *wide_range
    matrix: {op: *ops}
    exclude:
      - {each: f16, op: [Sigmoid, Softplus]}
      - {each: [f16, f32, f32_largest], op: [Mish, Softplus]}
      - {each: f32_largest, op: [Mish, Softplus, Softsign]}
      - {op: Softplus}

  - <<: *large
    tags: [subnormal]
    each: {f16: *f16, f32_largest: *f32_largest}
    matrix: {op: [Sigmoid, Softsign]}
    exclude: [{each: f16, op: Softsign}, {each: f32_largest, op: Sigmoid}]

  - <<: *large
    tags: [function-body, subnormal]
    each: {f16: *f16}
    matrix: {op: [Softplus]}
    exclude: null

  - <<: *large
    tags: [function-body]
    doc: >-
      At -12, ONNX's ln(1 + exp(x)) loses a roundoff of 1 to the sum, and Mish multiplies that by 12,
      which is 7.2e-7 in f32. The bound is two of those. The function body sums in f16, and gives 0.
    tolerance: {ulp: 1, atol: 1.5e-6}
    each: {f16: *f16}
    matrix: {op: [Mish]}
    exclude: null

  - <<: *large
    tolerance: *mish
    each: {f32: *f32, f32_largest: *f32_largest}
    matrix: {op: [Mish]}
    exclude: null

  - <<: *large
    tags: [function-body]
    each: {f32: *f32, f32_largest: *f32_largest, f64: *f64}
    matrix: {op: [Softplus]}
    exclude: null

  - name: large_tanh_gelu
    each: *wide_range
    graph: [{op: Gelu, in: x, out: y, attrs: {approximate: tanh}}]

  - &others
    name: others
    each:
      swish:      {op: Swish, attrs: {}, opset: 24, x: [.nan, .inf, 200, -200, 3.0e+38, 0]}
      swish_1.7:  {op: Swish, attrs: {alpha: 1.702}, opset: 24, x: [-3, -0.5, 0.5, 3]}
      tanh_gelu:  {op: Gelu, attrs: {approximate: tanh}, opset: 21, x: [.nan, .inf, 0]}
    matrix: {t: [f32]}
    opset: $opset
    graph: *with_attrs

  - <<: *others
    tags: [house-rule]
    each:
      celu: {op: Celu, attrs: {}, opset: 21, x: [.nan, .inf, -.inf, 200, -200, 0]}

  - &long
    name: long
    matrix: {op: [Sigmoid, LeakyRelu, HardSwish, Softplus], t: [f32]}
    inputs: {x: {dtype: $t, shape: [1031], random: {seed: 2, low: -5, high: 12}}}

  - <<: *long
    doc: *erf_doc
    tolerance: *erf
    matrix: {op: [Gelu], t: [f32]}

  - &small_results
    name: small_results
    doc: These formulas do not cancel here, so the results keep their relative accuracy.
    each:
      sigmoid_tail:    &sigmoid_tail {op: Sigmoid, x: [-8, -12, -17, -30, -80]}
      gelu:            {op: Gelu, x: &small [1.0e-30, -1.0e-9, 1.0e-4, -0.01]}
      hard_swish:      &hard_swish {op: HardSwish, x: *small}
      mish:            {op: Mish, x: *small}
      softsign:        {op: Softsign, x: *small}
      leaky_relu:      {op: LeakyRelu, x: *small}
      leaky_subnormal: &leaky_subnormal {op: LeakyRelu, x: [1.0e-40, -1.0e-40, -1.0e-37]}
    matrix: {t: [f32, f64]}
    exclude: [{each: hard_swish, t: f64}, {each: [sigmoid_tail, leaky_subnormal], t: f32}]
    tolerance: *relative

  - <<: *small_results
    doc: The formula does not cancel here, but its exponential's error grows with the operand. WebNN allows 34 ULP.
    tolerance: {ulp: 34}
    each: {sigmoid_tail: *sigmoid_tail}
    matrix: {t: [f32]}
    exclude: null

  - <<: *small_results
    tags: [function-body]
    each: {hard_swish: *hard_swish}
    matrix: {t: [f64]}
    exclude: null

  - <<: *small_results
    tags: [subnormal]
    each: {leaky_subnormal: *leaky_subnormal}
    matrix: {t: [f32]}
    exclude: null

  - name: no_cancellation
    doc: ONNX's formulas lose these results, which expm1 and log1p keep.
    tags: [house-rule]
    each:
      elu:      {op: Elu, x: &below_zero [-1.0e-20, -1.0e-8, -1.0e-5, -0.001]}
      selu:     {op: Selu, x: *below_zero}
      softplus: {op: Softplus, x: &tail [-8, -17, -30, -80]}
      mish:     {op: Mish, x: *tail}
    matrix: {t: [f32, f64]}
    tolerance: *relative

  - name: prelu_every_dtype
    each:
      signed:   {x: [[-3, 4, -5], [6, -7, 0]], want: [[-6, 4, 0], [6, -21, 0]]}
      unsigned: {x: [[3, 4, 5], [4294967295, 7, 0]], want: [[3, 4, 5], [4294967295, 7, 0]]}
    matrix: {t: [i32, i64, u32, u64, f16, bf16, f32, f64]}
    exclude: [{each: signed, t: [u32, u64]}, {each: unsigned, t: [i32, i64, f16, bf16, f32, f64]}]
    tolerance: exact
    inputs: {x: {dtype: $t, data: $x}, slope: {dtype: $t, data: [2, 3, 0]}}
    graph: &prelu [{op: PRelu, in: [x, slope], out: y}]
    expect: &given {outputs: {y: {dtype: $t, data: $want}}}

  - name: prelu_slopes
    doc: A slope of rank 1 lies along the last axis, even where it would fit the channels.
    each:
      scalar:    {x: [17], slope: []}
      rank_0:    {x: [], slope: []}
      channel:   {x: [2, 3, 2, 3], slope: [3, 1, 1]}
      last_axis: {x: [2, 3, 2, 3], slope: [3]}
      full:      {x: [67], slope: [67]}
      empty:     {x: [0, 3], slope: [3]}
    matrix: {t: [f32]}
    tolerance: exact
    constants: {slope: {dtype: $t, shape: $slope, random: {seed: 2, low: -2, high: 2}}}
    inputs: {x: {dtype: $t, shape: $x, random: {seed: 7, low: -5, high: 5}}}
    graph: *prelu

  - name: prelu_special
    each:
      nan:           {t: f32, x: [.nan, -1], slope: [2, .nan], want: [.nan, .nan]}
      unused_slope:  {t: f32, x: [1, 1, 0], slope: [.nan, .inf, .inf], want: [1, 1, 0]}
      infinities:    {t: f32, x: [.inf, -.inf], slope: [0, -2], want: [.inf, .inf]}
      above_53_bits: {t: i64, x: [9007199254740993, -9007199254740993], slope: [3], want: [9007199254740993, -27021597764222979]}
    tolerance: exact
    inputs: {x: {dtype: $t, data: $x}, slope: {dtype: $t, data: $slope}}
    graph: *prelu
    expect: *given

  - name: prelu_does_not_stretch_x
    inputs: {x: {dtype: f32, shape: [3]}, slope: {dtype: f32, shape: [2, 3]}}
    graph: *prelu
    control: {inputs: {x: {dtype: f32, shape: [2, 3]}}}
    expect: {outputs: null, error: {stage: compile, contains: slope}}

  - name: shrink
    each:
      signed:   {attrs: {lambd: 2, bias: 1}, x: [-5, -2, 0, 2, 3], want: [-4, 0, 0, 0, 2]}
      unsigned: {attrs: {lambd: 2, bias: 1}, x: [0, 2, 3, 255], want: [0, 0, 2, 254]}
      default:  {attrs: {}, x: [-.inf, -0.75, -0.5, 0.5, 0.75, .inf], want: [-.inf, -0.75, 0, 0, 0.75, .inf]}
    matrix: {op: [Shrink], t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64]}
    exclude:
      - {each: [signed, default], t: [u8, u16, u32, u64]}
      - {each: [unsigned, default], t: [i8, i16, i32, i64]}
      - {each: unsigned, t: [f16, f32, f64]}
    tolerance: exact
    graph: *with_attrs
    expect: *given

  - name: gated
    each:
      swiglu:       {op: SwiGLU, attrs: {}, opset: 28}
      swiglu_alpha: {op: SwiGLU, attrs: {alpha: 0.5}, opset: 28}
      geglu:        {op: GeGLU, attrs: {}, opset: 29}
      geglu_tanh:   {op: GeGLU, attrs: {approximate: tanh}, opset: 29}
    matrix: {t: *floats}
    opset: $opset
    inputs:
      a: {dtype: $t, shape: [3, 11], random: {seed: 1, low: -5, high: 5}}
      b: {dtype: $t, shape: [3, 11], random: {seed: 2, low: -1}}
    graph: [{op: $op, in: [a, b], out: y, attrs: $attrs}]

  - name: gated_special
    each: &gates {swiglu: {op: SwiGLU, opset: 28}, geglu: {op: GeGLU, opset: 29}}
    matrix: {t: [f32]}
    opset: $opset
    inputs: {a: {dtype: $t, data: [.nan, 1, .inf, 200, -200]}, b: {dtype: $t, data: [1, .nan, -2, 2, 2]}}
    graph: &gate [{op: $op, in: [a, b], out: y}]

  - name: gates_do_not_broadcast
    each: *gates
    opset: $opset
    inputs: {a: {dtype: f32, shape: [2, 3]}, b: {dtype: f32, shape: [3]}}
    graph: *gate
    control: {inputs: {b: {dtype: f32, shape: [2, 3]}}}
    expect: {outputs: null, error: {stage: compile, contains: same shape}}

  - name: integers_are_refused
    matrix: {op: *ops}
    inputs: {x: {dtype: i32, shape: [2]}}
    control: {inputs: {x: {dtype: f32, shape: [2]}}}
    expect: {outputs: null, error: {stage: compile, contains: i32}}

  - name: refused
    each:
      celu:      {op: Celu, attrs: {}, t: f64, valid: {}, why: f64}
      swish:     {op: Swish, attrs: {}, t: i32, valid: {}, why: i32}
      shrink:    {op: Shrink, attrs: {}, t: bool, valid: {}, why: bool}
      gelu_form: {op: Gelu, attrs: {approximate: fast}, t: f32, valid: {approximate: tanh}, why: approximate}
    opset: 24
    inputs: {x: {dtype: $t, shape: [2]}}
    graph: *with_attrs
    control: {inputs: {x: {dtype: f32, shape: [2]}}, graph: [{op: $op, in: x, out: y, attrs: $valid}]}
    expect: {outputs: null, error: {stage: compile, contains: $why}}
