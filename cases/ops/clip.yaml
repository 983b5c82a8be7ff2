x-floats: &floats [f16, bf16, f32, f64]
defaults:
  tolerance: exact
  inputs: {x: {dtype: $t, data: $x}, min: {dtype: $t, data: $min}, max: {dtype: $t, data: $max}}
  graph: [{op: Clip, in: [x, min, max], out: y}]
  expect: {outputs: {y: {dtype: $t, data: $want}}}
cases:
  - name: every_dtype
    each: {both: {x: [0, 2, 3, 5, 9], min: 2, max: 5, want: [2, 2, 3, 5, 5]}}
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}

  - name: bounds
    each:
      negative: {x: [-9, -3, 0, 4], min: -5, max: -2, want: [-5, -3, -2, -2]}
      zero_min: {x: [-9, 0, 4, 7], min: 0, max: 6, want: [0, 0, 4, 6]}
      zero_max: {x: [-9, -3, 4], min: -5, max: 0, want: [-5, -3, 0]}
      equal:    {x: [-9, 3, 4], min: 3, max: 3, want: [3, 3, 3]}
      crossed:  {x: [-9, 3, 9], min: 5, max: 1, want: [1, 1, 1]}
      rank_0:   {x: 7, min: 1, max: 5, want: 5}
      empty:    {x: [[], []], min: 1, max: 5, want: [[], []]}
    matrix: {t: [i32, i64, f16, f32]}

  - name: omitted
    each:
      max:  {in: [x, min], want: [-2, 0, 100]}
      min:  {in: [x, "", max], want: [-100, 0, 3]}
      both: {in: [x], want: [-100, 0, 100]}
    matrix: {t: [i8, i32, i64, f16, f32, f64]}
    constants: {min: {dtype: $t, data: -2}, max: {dtype: $t, data: 3}}
    inputs: {x: {dtype: $t, data: [-100, 0, 100]}}
    graph: [{op: Clip, in: $in, out: y}]

  - name: omitted_bounds_are_the_dtypes_own
    each:
      i32: {t: i32, want: [-2147483648, 2147483647]}
      i64: {t: i64, want: [-9223372036854775808, 9223372036854775807]}
      u8:  {t: u8, want: [0, 255]}
      u64: {t: u64, want: [0, 18446744073709551615]}
      f32: {t: f32, want: [-3.4028235e+38, 0, 3.4028235e+38]}
      f64: {t: f64, want: [-1.0e+308, 0, 1.0e+308]}
    inputs: {x: {dtype: $t, data: $want}}
    graph: [{op: Clip, in: x, out: y}]

  - &edges
    name: edges
    each:
      above_24_bits: {t: i32, x: [16777216, 16777219, 2147483647], min: 16777217, max: 2147483645, want: [16777217, 16777219, 2147483645]}
      above_32_bits: {t: i64, x: [-4294967296, 2147483648, 4294967297], min: -1, max: 4294967295, want: [-1, 2147483648, 4294967295]}
      above_53_bits: {t: i64, x: [0, 9007199254740995, 9007199254740999], min: 9007199254740993, max: 9007199254740997, want: [9007199254740993, 9007199254740995, 9007199254740997]}
      top_bit_u8:    {t: u8, x: [0, 128, 255], min: 100, max: 200, want: [100, 128, 200]}
      top_bit_u32:   {t: u32, x: [0, 2147483648, 4294967295], min: 1, max: 4294967294, want: [1, 2147483648, 4294967294]}
      top_bit_u64:   {t: u64, x: [0, 18446744073709551615], min: 1, max: 9223372036854775809, want: [1, 9223372036854775809]}
      f64_bounds:    {t: f64, x: [0, 0.2, 1], min: 0.1, max: 0.3, want: [0.1, 0.2, 0.3]}

  - <<: *edges
    tags: [subnormal]
    each:
      subnormals: {t: f32, x: [0, 2.0e-40, 1], min: 1.0e-40, max: 3.0e-40, want: [1.0e-40, 2.0e-40, 3.0e-40]}

  - name: infinite
    each:
      values: {x: [-.inf, 0.5, .inf], min: -1, max: 1, want: [-1, 0.5, 1]}
      bounds: {x: [-.inf, 0.5, .inf], min: -.inf, max: .inf, want: [-.inf, 0.5, .inf]}
    matrix: {t: *floats}

  - name: nan_stays
    tags: [house-rule]
    each: {values: {x: [.nan, -3, .nan, 3, .nan], min: 0, max: 1, want: [.nan, 0, .nan, 1, .nan]}}
    matrix: {t: *floats}

  - name: long
    matrix: {opset: [11, 21]}
    opset: $opset
    constants: {min: {dtype: f32, data: 0}, max: {dtype: f32, data: 6}}
    inputs: {x: {dtype: f32, shape: [1, 3, 1, 5, 69], random: {seed: 1, low: -6, high: 12}}}
    expect: {outputs: {y: {npz: ops/clip.npz, key: long}}}

  - name: refused
    each:
      vector_bound: {t: f32, x: [1, 2], min: [0, 1], max: 3, why: scalar}
      bools:        {t: bool, x: [1], min: 0, max: 1, why: bool}
    control: {inputs: {x: {dtype: f32, data: $x}, min: {dtype: f32, data: 0}, max: {dtype: f32, data: $max}}}
    expect: {outputs: null, error: {stage: compile, contains: $why}}
