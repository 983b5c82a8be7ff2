# Every elementwise op of two operands, on the shapes for which kernels have separate paths.
x-shapes: &shapes
  scalars:        {a: [], b: []}
  scalar_left:    {a: [], b: [17]}
  scalar_right:   {a: [17], b: []}
  both_stretch:   {a: [3, 1], b: [1, 4]}
  rank_5:         {a: [2, 1, 3, 1, 2], b: [2, 1, 3, 2]}
  empty:          {a: [3, 1], b: [0]}
  odd_length:     {a: [131], b: [131]}
x-more-shapes: &more_shapes
  row:            {a: [3, 3], b: [3]}
  column_left:    {a: [3, 1], b: [3, 3]}
  channel:        {a: [2, 3, 2, 3], b: [3, 1, 1]}
  middle:         {a: [2, 1, 3], b: [2, 4, 3]}
  same_count:     {a: [4], b: [4, 1]}
  one_adds_rank:  {a: [3], b: [1, 1, 1]}
  empty_inside:   {a: [2, 0, 3], b: [1, 3]}
  rank_7:         {a: [2, 1, 2, 1, 2, 1, 2], b: [2, 1, 2, 1, 2, 1]}
x-bools: &bools
  a: {dtype: bool, shape: $a, random: {seed: 3}}
  b: {dtype: bool, shape: $b, random: {seed: 4}}
# A quotient may be a product with a rounded reciprocal. WebNN allows 2 ULP too.
x-quotient: &quotient {ulp: 2, f16: {ulp: 1}, bf16: {ulp: 1}}
defaults:
  tags: [broadcast]
  tolerance: bits
  inputs:
    a: {dtype: $t, shape: $a, random: {seed: 1, low: 1, high: 12}}
    b: {dtype: $t, shape: $b, random: {seed: 2, low: 1, high: 6}}
  graph: [{op: $op, in: [a, b], out: y}]
  expect: {outputs: {y: {npz: ops/broadcasting.npz, key: $case}}}
cases:
  - &floats
    name: floats
    each: *shapes
    matrix: {op: [Add, Sub, Mul, Div, Max, Min, Sum, Mean, Greater, Less], t: [f32]}
    exclude: [{op: Div}]

  - <<: *floats
    tolerance: *quotient
    matrix: {op: [Div], t: [f32]}
    exclude: null

  - &floats_case
    name: floats
    each: *more_shapes
    matrix: {op: [Add, Sub, Mul, Div, Max, Min, Greater], t: [f32]}
    exclude: [{op: Div}]

  - <<: *floats_case
    tolerance: *quotient
    matrix: {op: [Div], t: [f32]}
    exclude: null

  - name: integers
    each: *shapes
    matrix: {op: [Add, Sub, Mul, Div, Mod, Equal, GreaterOrEqual, LessOrEqual, BitwiseAnd, BitwiseOr, BitwiseXor], t: [i32]}

  - name: integers
    each: *more_shapes
    matrix: {op: [Sub, Equal, Less], t: [i64]}

  - name: pow
    each: *shapes
    matrix: {op: [Pow], t: [f32]}
    doc: &pow_doc exp(b * log(a)) loses about an ULP for each unit of b * log(a). WebNN allows 32.
    tolerance: {ulp: 32}

  - name: pow
    each: *more_shapes
    matrix: {op: [Pow], t: [f32]}
    doc: *pow_doc
    tolerance: {ulp: 32}

  - name: shift
    each: *shapes
    matrix: {t: [u32]}
    graph: [{op: BitShift, in: [a, b], out: y, attrs: {direction: LEFT}}]

  - name: bools
    each: *shapes
    matrix: {op: [And, Or, Xor]}
    inputs: *bools

  - &long
    name: long
    doc: Past the size at which kernels split their work, with a remainder.
    each:
      same_shape: {a: [4099], b: [4099]}
      rows:       {a: [33, 67], b: [67]}
    matrix: {op: [Add, Sub, Mul, Div], t: [f32]}
    exclude: [{op: Div}]

  - <<: *long
    tolerance: *quotient
    matrix: {op: [Div], t: [f32]}
    exclude: null

  - name: past_16_bit_indices
    each:
      add: {op: Add, want: 8}
      mul: {op: Mul, want: 12}
      max: {op: Max, want: 6}
    inputs: {a: {dtype: f32, shape: [257, 257], fill: 2}, b: {dtype: f32, shape: [257], fill: 6}}
    expect: {outputs: {y: {dtype: f32, shape: [257, 257], fill: $want}}}

  - name: constant_keeps_its_shape
    doc: The constant changes no value, but it stretches the result.
    each:
      add: {op: Add, c: 0}
      sub: {op: Sub, c: 0}
      mul: {op: Mul, c: 1}
      div: {op: Div, c: 1}
      pow: {op: Pow, c: 1}
    constants: {b: {dtype: f32, shape: [2, 1], fill: $c}}
    inputs: {a: {dtype: f32, data: [1, 2, 4]}}
    expect: {outputs: {y: {dtype: f32, data: [[1, 2, 4], [1, 2, 4]]}}}

  - name: misaligned
    matrix: {op: [Add, Sub, Mul, Div, Mod, Pow, Max, Min, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, BitwiseAnd, BitwiseOr, BitwiseXor]}
    inputs: {a: {dtype: i32, shape: [2, 3], fill: 1}, b: {dtype: i32, shape: [2], fill: 1}}
    control: {inputs: {b: {dtype: i32, shape: [3], fill: 1}}}
    expect: {outputs: null, error: {stage: compile, contains: not aligned}}

  - name: only_1_stretches
    each:
      multiple: {a: [4], b: [2]}
      empty:    {a: [0], b: [2]}
      reshaped: {a: [2, 3], b: [3, 2]}
    matrix: {op: [Add, Sum], t: [f32]}
    control: {inputs: {b: {dtype: $t, shape: $a, fill: 1}}}
    expect: {outputs: null, error: {stage: compile, contains: not aligned}}

  - name: dtypes_are_not_promoted
    matrix: {op: [Add, Sub, Mul, Div, Max, Min, Sum, Mean, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, PRelu]}
    inputs: {a: {dtype: f32, data: [1]}, b: {dtype: f64, data: [1]}}
    control: {inputs: {b: {dtype: f32, data: [1]}}}
    expect: {outputs: null, error: {stage: compile, contains: f64}}
