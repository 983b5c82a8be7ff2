x-ops: &ops [Sqrt, Reciprocal, Exp, Log, Erf, Tanh, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Asinh, Acosh, Atanh]
x-common: &common [Sqrt, Reciprocal, Exp, Log, Erf, Tanh, Sin, Cos]
x-domains: &domains
  sqrt:       {op: Sqrt, low: 0, high: 100}
  reciprocal: {op: Reciprocal, low: -9, high: 9}
  exp:        &exp_row {op: Exp, low: -9, high: 9}
  log:        {op: Log, low: 0, high: 20}
  erf:        &erf_row {op: Erf, low: -4, high: 4}
  tanh:       &tanh_row {op: Tanh, low: -6, high: 6}
  sin:        &sin {op: Sin, low: -7, high: 7}
  cos:        &cos {op: Cos, low: -7, high: 7}
  tan:        {op: Tan, low: -7, high: 7}
  asin:       {op: Asin, low: -1, high: 1}
  acos:       {op: Acos, low: -1, high: 1}
  atan:       {op: Atan, low: -9, high: 9}
  sinh:       {op: Sinh, low: -9, high: 9}
  cosh:       {op: Cosh, low: -9, high: 9}
  asinh:      {op: Asinh, low: -9, high: 9}
  acosh:      {op: Acosh, low: 1, high: 9}
  atanh:      {op: Atanh, low: -1, high: 1}
x-drawn: &drawn {x: {dtype: $t, shape: [1, 3, 1, 1, 23], random: {seed: 1, low: $low, high: $high}}}
# TOSA's bounds in f32, which are tighter than WebNN's. An Erf that is accurate only in absolute
# terms meets WebNN's alone, and fails here: near 0 it is off by more than one part in 10,000.
x-erf: &erf {ulp: 5}
x-tanh: &tanh {ulp: 12}
# Near a root, WebNN and TOSA bound only the absolute error of Sin and Cos.
# Neither covers f64, where taking off a rounded 2 pi already costs 2.4e-16.
x-periodic: &periodic {ulp: 4, atol: 6.0e-8, f64: {ulp: 4, atol: 4.4e-16}}
defaults:
  tags: [elementary]
  # What good maths libraries promise. Halves are computed in f32 and rounded again.
  tolerance: {ulp: 4, f16: {ulp: 1}, bf16: {ulp: 1}}
  inputs: {x: {dtype: $t, data: $x}}
  graph: [{op: $op, in: x, out: y}]
  expect: {outputs: {y: {dtype: $t, npz: ops/elementary.npz, key: $case}}}
cases:
  - &sweep
    name: sweep
    each: *domains
    matrix: {t: [f16, f32, f64]}
    exclude: [{each: [erf, exp, tanh], t: f32}, {each: [sin, cos], t: f64}]
    inputs: *drawn

  - <<: *sweep
    doc: &exp_doc As a power of 2, Exp rounds x * log2(e), and the error grows with x. TOSA allows 3 + 2|x| ULP.
    tolerance: {ulp: 21}
    each: {exp: *exp_row}
    matrix: {t: [f32]}
    exclude: null

  - <<: *sweep
    tolerance: *erf
    each: {erf: *erf_row}
    matrix: {t: [f32]}
    exclude: null

  - <<: *sweep
    tolerance: *tanh
    each: {tanh: *tanh_row}
    matrix: {t: [f32]}
    exclude: null

  - <<: *sweep
    tolerance: *periodic
    each: {sin: *sin, cos: *cos}
    matrix: {t: [f64]}
    exclude: null

  - name: sweep
    opset: 22
    each: *domains
    matrix: {t: [bf16]}
    inputs: *drawn

  - &special
    name: special
    each:
      nan:        &nan {x: [.nan, 1, 1, 1, .nan, 1, 1, 1, .nan]}
      infinities: &infinities {x: [.inf, -.inf]}
      rank_0:     &rank_0 {x: 0.75}
      empty:      {x: [[], []]}
    matrix: {op: *ops, t: [f32]}
    exclude: [{each: [nan, rank_0], op: [Erf, Tanh]}, {each: [nan, infinities, rank_0], op: Tanh}]

  - <<: *special
    tolerance: *erf
    each: {nan: *nan, rank_0: *rank_0}
    matrix: {op: [Erf], t: [f32]}
    exclude: null

  - <<: *special
    tolerance: *tanh
    each: {nan: *nan, infinities: *infinities, rank_0: *rank_0}
    matrix: {op: [Tanh], t: [f32]}
    exclude: null

  - <<: *special
    tags: [subnormal]
    each:
      subnormals: {x: [1.4e-45, -1.0e-40, 1.0e-38]}
    exclude: null

  - name: special
    each: {together: {x: [.nan, .inf, -.inf, 0, 1, -1, -2]}}
    matrix: {op: *ops, t: [f16, f64]}

  - name: subnormals
    tags: [subnormal]
    each: {f16: {t: f16, x: [6.0e-8, -3.0e-5, 5.0e-5]}, f64: {t: f64, x: [5.0e-324, -1.0e-310, 1.0e-308]}}
    matrix: {op: *common}

  - name: odd_functions_keep_zeros
    tags: [house-rule]
    matrix: {op: [Erf, Tanh, Sin, Tan, Asin, Atan, Sinh, Asinh, Atanh], t: [f32, f64]}
    tolerance: bits
    inputs: &zeros {x: {dtype: $t, data: [0.0, -0.0]}}
    expect: &same_zeros {outputs: {y: {dtype: $t, data: [0.0, -0.0]}}}

  - &near_zero
    name: near_zero
    doc: Formulas made of exp and log cancel here.
    each: {small: {x: [1.0e-20, -1.0e-9, 1.0e-6, -1.0e-4, 0.003, -0.02]}}
    matrix: {op: [Exp, Erf, Tanh, Sin, Cos, Tan, Asin, Atan, Sinh, Asinh, Atanh], t: [f32, f64]}
    exclude: [{op: [Erf, Tanh], t: f32}]

  - <<: *near_zero
    tolerance: *erf
    matrix: {op: [Erf], t: [f32]}
    exclude: null

  - <<: *near_zero
    tolerance: *tanh
    matrix: {op: [Tanh], t: [f32]}
    exclude: null

  - name: domain_edges
    each:
      sqrt:  {op: Sqrt, x: [-1.0e-30, -4, 0, 4]}
      log:   {op: Log, x: [-1.0e-30, -4, 0, -0.0, 1]}
      log_near_1: {op: Log, x: [0.99999994, 1.0000001, 0.999, 1.001]}
      asin:  {op: Asin, x: [-1.0000001, -1, 0.99999994, 1, 2]}
      acos:  {op: Acos, x: [-1.0000001, -1, 0, 0.99999994, 1, 2]}
      acosh: {op: Acosh, x: [-1.0e+30, 0.99999994, 1, 1.0000001, 1.001]}
      atanh: {op: Atanh, x: [-1.0000001, -1, -0.99999994, 0.99999994, 1, 2]}
    matrix: {t: [f32, f64]}

  - name: acosh_far_below_its_domain
    doc: Acosh is undefined below 1, even where x + sqrt(x * x - 1) cancels and changes its sign.
    matrix: {t: [f16, f32, f64]}
    inputs: {x: {dtype: $t, data: [-65504, -60000, -40000, -20000, -2]}}
    graph: [{op: Acosh, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, shape: [5], fill: .nan}}}

  - &large
    name: large
    doc: Squaring or exponentiating the operand would overflow, though the result fits.
    each:
      f16: {t: f16, x: [6, 12, -12, 300, -300, 65504]}
      f32: &f32 {t: f32, x: [10, 45, -45, 100, -100, 1.0e+20, -1.0e+20, 3.0e+38]}
      f64: {t: f64, x: [20, 400, -400, 800, -800, 1.0e+200, -1.0e+200, 1.7e+308]}
    matrix: {op: [Sqrt, Reciprocal, Log, Erf, Tanh, Atan, Asinh, Acosh]}
    exclude: [{op: Reciprocal}, {each: f32, op: [Reciprocal, Erf, Tanh]}]

  - <<: *large
    tags: [subnormal]
    matrix: {op: [Reciprocal]}
    exclude: null

  - <<: *large
    tolerance: *erf
    each: {f32: *f32}
    matrix: {op: [Erf]}
    exclude: null

  - <<: *large
    tolerance: *tanh
    each: {f32: *f32}
    matrix: {op: [Tanh]}
    exclude: null

  - &exponential_range
    name: exponential_range
    each:
      last_finite_f16: {t: f16, x: [11.08, -9.7]}
      last_finite_f32: &last_finite_f32 {t: f32, x: [50, 80, 88.5, 88.72, -50, -87]}
      last_finite_f64: {t: f64, x: [100, 700, 709.78, -100, -708]}
      halved_f16:      &halved_f16 {t: f16, x: [11.5, -11.5]}
      halved_f32:      &halved_f32 {t: f32, x: [89.4, -89.4, -100]}
      halved_f64:      &halved_f64 {t: f64, x: [710.4, -710.4, -740]}
      overflow_f16:    {t: f16, x: [12, -20, 60000]}
      overflow_f32:    {t: f32, x: [90, -110, 1.0e+10, -1.0e+10]}
      overflow_f64:    {t: f64, x: [711, -750, 1.0e+10, -1.0e+10]}
    matrix: {op: [Exp, Sinh, Cosh]}
    exclude: [{each: [last_finite_f32, halved_f16, halved_f32, halved_f64], op: Exp}]

  - <<: *exponential_range
    doc: *exp_doc
    tolerance: {ulp: 180}
    each: {last_finite_f32: *last_finite_f32}
    matrix: {op: [Exp]}
    exclude: null

  - <<: *exponential_range
    tags: [subnormal]
    each: {halved_f16: *halved_f16, halved_f32: *halved_f32, halved_f64: *halved_f64}
    matrix: {op: [Exp]}
    exclude: null

  - &argument_reduction
    name: argument_reduction
    each:
      positions:  {x: [100, -1000, 4095, 32767, 131071]}
    matrix: {op: [Sin, Cos, Tan], t: [f32, f64]}

  - <<: *argument_reduction
    tags: [house-rule]
    each:
      near_roots: {x: [1.5707964, 3.1415927, -4.712389, 6.2831855, 355]}
      huge:       {x: [1.0e+7, -1.0e+10, 1.0e+22, 3.0e+38]}

  - name: near_roots
    matrix: {op: [Sin, Cos], t: [f32, f64]}
    tolerance: *periodic
    inputs: {x: {dtype: $t, data: [1.5707964, 3.1415927, -4.712389, 6.2831855]}}

  - name: away_from_roots
    doc: The error of a plain argument reduction does not show here, but a detour through f32 does.
    each: {sin: {op: Sin, x: [0.1, -0.7, 1.3, 2.1]}, cos: {op: Cos, x: [0.1, -0.7, 2.9, 3.3]}}
    matrix: {t: [f64]}

  - name: exact_roots
    tags: [house-rule]
    matrix: {t: [f16, f32, f64]}
    tolerance: bits
    inputs: {x: {dtype: $t, data: [0.0625, 1, 9, 49, 1849]}}
    graph: [{op: Sqrt, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, data: [0.25, 1, 3, 7, 43]}}}

  - &long
    name: long
    matrix: {op: [Sqrt, Exp, Log, Erf, Tanh], t: [f32]}
    exclude: [{op: [Erf, Tanh]}]
    inputs: {x: {dtype: $t, shape: [1031], random: {seed: 2, high: 4}}}

  - <<: *long
    tolerance: *erf
    matrix: {op: [Erf], t: [f32]}
    exclude: null

  - <<: *long
    tolerance: *tanh
    matrix: {op: [Tanh], t: [f32]}
    exclude: null

  - &shifted_by_one
    name: shifted_by_one
    opset: 29
    each:
      ordinary:  {x: [-0.999, -0.5, 0.25, 1, 3, 10]}
      near_zero: &near_zero_row {x: [1.0e-40, 1.0e-20, -1.0e-9, 1.0e-6, -1.0e-4, 0.003]}
      special:   {x: [.nan, .inf, -.inf, -1, -2, 1000]}
    matrix: {op: [Expm1, Log1p], t: [f16, bf16, f32, f64]}
    exclude: [{each: near_zero, t: [f16, bf16, f32]}]

  - <<: *shifted_by_one
    tags: [subnormal]
    each: {near_zero: *near_zero_row}
    matrix: {op: [Expm1, Log1p], t: [f16, bf16, f32]}
    exclude: null

  - name: shifted_by_one_keeps_zeros
    tags: [house-rule]
    opset: 29
    matrix: {op: [Expm1, Log1p], t: [f32]}
    tolerance: bits
    inputs: *zeros
    expect: *same_zeros

  - name: integer_erf
    doc: Legal before opset 13. The value is computed in f64, where erf(100) is 1, and then truncated.
    opset: 12
    matrix: {op: [Erf], t: [i8, i16, i32, i64, u8, u16, u32, u64]}
    inputs: {x: {dtype: $t, data: [0, 100]}}
    tags: [house-rule]
    expect: {outputs: {y: {dtype: $t, data: [0, 1]}}}

  - name: integers_are_refused
    matrix: {op: *ops}
    inputs: &integers {x: {dtype: i32, shape: [2]}}
    control: {inputs: {x: {dtype: f32, shape: [2]}}}
    expect: &refused {outputs: null, error: {stage: compile, contains: i32}}

  - name: integers_are_refused
    opset: 29
    matrix: {op: [Expm1, Log1p]}
    inputs: *integers
    control: {inputs: {x: {dtype: f32, shape: [2]}}}
    expect: *refused
