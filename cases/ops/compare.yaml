x-comparisons: &comparisons
  - {op: Greater, in: [a, b], out: gt}
  - {op: GreaterOrEqual, in: [a, b], out: ge}
  - {op: Less, in: [a, b], out: lt}
  - {op: LessOrEqual, in: [a, b], out: le}
  - {op: Equal, in: [a, b], out: eq}
x-below-equal-above: &below_equal_above
  gt: {dtype: bool, data: [false, false, true]}
  ge: {dtype: bool, data: [false, true, true]}
  lt: {dtype: bool, data: [true, false, false]}
  le: {dtype: bool, data: [true, true, false]}
  eq: {dtype: bool, data: [false, true, false]}
defaults:
  tags: [compare]
  graph: *comparisons
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {a: {dtype: $t, data: [1, 2, 3]}, b: {dtype: $t, data: 2}}
    expect: {outputs: *below_equal_above}

  - name: edges
    each:
      zeros_and_infinities: {t: f32, a: [-.inf, -0.0, .inf], b: 0.0}
      beyond_53_bits: {t: i64, a: [9007199254740992, 9007199254740993, 9007199254740994], b: 9007199254740993}
      top_bit: {t: u64, a: [1, 9223372036854775808, 18446744073709551615], b: 9223372036854775808}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    expect: {outputs: *below_equal_above}

  - name: nan_is_unordered
    matrix: {op: [Greater, GreaterOrEqual, Less, LessOrEqual, Equal]}
    inputs: {a: {dtype: f32, data: [.nan, 1, .nan]}, b: {dtype: f32, data: [1, .nan, .nan]}}
    graph: [{op: $op, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: bool, data: [false, false, false]}}}

  - name: bools
    inputs: {a: {dtype: bool, data: [[false], [true]]}, b: {dtype: bool, data: [false, true]}}
    graph:
      - {op: Equal, in: [a, b], out: same}
      - {op: Not, in: same, out: differ}
    expect:
      outputs:
        same: {dtype: bool, data: [[true, false], [false, true]]}
        differ: {dtype: bool, data: [[false, true], [true, false]]}

  - name: bools_have_no_order
    inputs: {a: {dtype: bool, shape: [2]}, b: {dtype: bool, shape: [2]}}
    expect: {error: {stage: compile, contains: bool}}
