defaults:
  tolerance: bits
  graph: [{op: Where, in: [c, a, b], out: y}]
cases:
  - &every_dtype
    name: every_dtype
    doc: The values are those that arithmetic or a detour through another dtype would change.
    each:
      bool: {t: bool, p: true, q: false}
      i8:   {t: i8, p: -128, q: 127}
      i16:  {t: i16, p: -32768, q: 32767}
      i32:  {t: i32, p: -2147483647, q: 2147483647}
      i64:  {t: i64, p: -9007199254740993, q: 9223372036854775807}
      u8:   {t: u8, p: 1, q: 255}
      u16:  {t: u16, p: 1, q: 65535}
      u32:  {t: u32, p: 1, q: 4294967295}
      u64:  {t: u64, p: 9007199254740993, q: 18446744073709551615}
      f16:  {t: f16, p: 0.1, q: -65504}
      bf16: {t: bf16, p: 0.1, q: -3.0e+38}
      f32:  {t: f32, p: 0.1, q: -3.0e+38}
      f64:  {t: f64, p: 0.1, q: -1.0e+308}
    inputs: &crossed
      c: {dtype: bool, data: [true, true, false, false]}
      a: {dtype: $t, data: [$p, $q, $p, $q]}
      b: {dtype: $t, data: [$q, $p, $q, $p]}
    expect: &picked {outputs: {y: {dtype: $t, data: [$p, $q, $q, $p]}}}

  - <<: *every_dtype
    tags: [subnormal]
    each:
      f32_subnormal: {t: f32, p: 1.4e-45, q: -1.0e-40}

  - name: special
    doc: What is not chosen must not leak, as it would from c * a + (1 - c) * b.
    each:
      nan:        {p: .nan, q: 2}
      infinities: {p: -.inf, q: 2}
      zeros:      {p: -0.0, q: 0.0}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: *crossed
    expect: *picked

  - name: negative_zero_from_one_side
    each:
      first:  {c: true, a: -0.0, b: 1}
      second: {c: false, a: 1, b: -0.0}
    inputs: {c: {dtype: bool, data: [$c]}, a: {dtype: f32, data: [$a]}, b: {dtype: f32, data: [$b]}}
    expect: {outputs: {y: {dtype: f32, data: [-0.0]}}}

  - name: broadcast
    each:
      scalars:          {c: [], a: [], b: []}
      scalar_condition: {c: [], a: [3], b: [2, 1]}
      scalar_values:    {c: [2, 5], a: [], b: []}
      mask_fill:        {c: [2, 1, 1, 5], a: [2, 3, 2, 5], b: []}
      scalar_first:     {c: [3, 3], a: [], b: [3, 3]}
      row_condition:    {c: [4], a: [4, 4], b: [4, 4]}
      column_condition: {c: [4, 1], a: [4, 4], b: [4]}
      all_stretch:      {c: [4, 1, 1], a: [3, 1], b: [2]}
      last_is_largest:  {c: [5], a: [1], b: [2, 3, 5]}
      rank_5:           {c: [2, 1, 3, 1, 2], a: [2, 1, 3, 1], b: [3, 1, 2]}
      empty:            {c: [0], a: [2, 1], b: []}
      empty_value:      {c: [2, 1], a: [1], b: [0]}
      odd_length:       {c: [259], a: [259], b: [259]}
    matrix: {t: [i64, f32]}
    inputs:
      c: {dtype: bool, shape: $c, random: {seed: 3}}
      a: {dtype: $t, shape: $a, random: {seed: 1, low: 1, high: 100}}
      b: {dtype: $t, shape: $b, random: {seed: 2, low: -100, high: 0}}
    expect: {outputs: {y: {npz: ops/where.npz, key: $case}}}

  - name: constant_condition
    doc: The operand that is never chosen still shapes the result.
    each:
      always: {c: true, want: [[1, 2], [1, 2]]}
      never:  {c: false, want: [[3, 3], [4, 4]]}
    constants: {c: {dtype: bool, data: $c}}
    inputs: {a: {dtype: f32, data: [1, 2]}, b: {dtype: f32, data: [[3], [4]]}}
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: refused
    each:
      integer_condition: {c: i32, b: f32, length: 2, why: i32}
      mixed_values:      {c: bool, b: f64, length: 2, why: f64}
      misaligned:        {c: bool, b: f32, length: 3, why: not aligned}
    inputs: {c: {dtype: $c, shape: [$length]}, a: {dtype: f32, shape: [2]}, b: {dtype: $b, shape: [2]}}
    control: {inputs: {c: {dtype: bool, shape: [2]}, b: {dtype: f32, shape: [2]}}}
    expect: {error: {stage: compile, contains: $why}}
