# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/sums.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/sum_to.npz, key: $case, tolerance: {atol: {npz: ops/sum_to.npz, key: "${case}::atol"}}}
defaults:
  tags: [house-rule]
  tolerance: exact
cases:
  - name: sum_to
    tags: [program-rule]
    each:
      column:  {shape: [2, 1], want: [[6], [15]]}
      row:     {shape: [3],    want: [5, 7, 9]}
      scalar:  {shape: [],     want: 21}
      nothing: {shape: [2, 3], want: [[1, 2, 3], [4, 5, 6]]}
    inputs: {x: {dtype: f32, data: [[1, 2, 3], [4, 5, 6]]}}
    graph: [{op: SumTo, in: x, out: y, attrs: {shape: $shape}}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: every_dtype
    doc: The leading axis goes, and the stretched one stays with extent 1.
    tags: [program-rule]
    matrix: {t: [i32, i64, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}}
    graph: [{op: SumTo, in: x, out: y, attrs: {shape: [2, 1]}}]
    expect: {outputs: {y: {dtype: $t, data: [[14], [22]]}}}

  - name: refused
    each:
      misaligned: {shape: [2], valid: [3], why: not aligned}
      higher_rank: {shape: [1, 2, 3], valid: [2, 3], why: not aligned}
      negative: {shape: [-1], valid: [1], why: negative}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    graph: [{op: SumTo, in: x, out: y, attrs: {shape: $shape}}]
    control: {graph: [{op: SumTo, in: x, out: y, attrs: {shape: $valid}}]}
    expect: {error: {stage: compile, contains: $why}}

  - &layouts
    name: layouts
    each:
      long:    &long {from: [4099, 3], to: [1, 3]}
    matrix: {t: [f16, f32]}
    exclude: [{t: f32}]
    inputs: {x: {dtype: $t, shape: $from, random: {seed: 1}}}
    graph: [{op: SumTo, in: x, out: y, attrs: {shape: $to}}]
    expect: {outputs: {y: *bounded}}

  - <<: *layouts
    tags: [program-rule]
    each:
      rank_5:  {from: [2, 3, 2, 4, 3], to: [3, 1, 4, 1]}
      ones:    {from: [1, 1, 3], to: [3]}
      long: *long
      no_terms: {from: [0, 3], to: [3]}
      empty:   {from: [3, 0], to: [1, 0]}
      rank_0:  {from: [], to: []}
    exclude: [{each: long, t: f16}]

  - &edges
    name: edges
    each:
      wraps:          {t: u32, x: [[4294967295, 0, 1], [2, 0, 1]], want: [[1, 0, 2]]}
    inputs: {x: {dtype: $t, data: $x}}
    graph: [{op: SumTo, in: x, out: y, attrs: {shape: [1, 3]}}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - <<: *edges
    tags: [program-rule]
    each:
      special:        {t: f32, x: [[.nan, .inf, .inf], [1, 1, -.inf]], want: [[.nan, .inf, .nan]]}
      beyond_53_bits: {t: i64, x: [[9007199254740993, 0, 1], [2, 0, -1]], want: [[9007199254740995, 0, 0]]}
