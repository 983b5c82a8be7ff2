# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/products.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/matmul.npz, key: $case, tolerance: {atol: {npz: ops/matmul.npz, key: "${case}::atol"}}}
x-exact: &exact {dtype: $t, npz: ops/matmul.npz, key: $case, tolerance: exact}
defaults:
  tolerance: exact
  graph: [{op: MatMul, in: [a, b], out: y}]
cases:
  - name: every_dtype
    matrix: {t: [i32, i64, u32, u64, f16, bf16, f32, f64]}
    inputs:
      a: {dtype: $t, data: [[1, 2, 3], [4, 5, 6]]}
      b: {dtype: $t, data: [[1, 0], [2, 1], [0, 3]]}
    expect: {outputs: {y: {dtype: $t, data: [[5, 11], [14, 23]]}}}

  - name: ranks
    each:
      two_vectors:   {a: [1, 2, 3, 4, 5], b: [5, 4, 3, 2, 1], want: 35}
      vector_left:   {a: [1, 2], b: [[1, 2, 3], [4, 5, 6]], want: [9, 12, 15]}
      vector_right:  {a: [[[1, 2]], [[3, 4]]], b: [1, 10], want: [[21], [43]]}
      vector_batch:  {a: [1, 10], b: [[[1], [2]], [[3], [4]]], want: [[21], [43]]}
      both_batches_stretch: {a: [[[[1, 2]]], [[[3, 4]]]], b: [[[1], [0]], [[0], [1]]], want: [[[[1]], [[2]]], [[[3]], [[4]]]]}
    inputs: {a: {dtype: f32, data: $a}, b: {dtype: f32, data: $b}}
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: empty
    each:
      depth: {a: [2, 0], b: [0, 3], y: [2, 3]}
      rows:  {a: [0, 2], b: [2, 3], y: [0, 3]}
    inputs: {a: {dtype: f32, shape: $a, fill: 1}, b: {dtype: f32, shape: $b, fill: 1}}
    expect: {outputs: {y: {dtype: f32, shape: $y, fill: 0}}}

  - &accumulation
    name: accumulation
    tags: [house-rule]
    each:
      halves_in_a_wider_type: {t: f16, a: [60000, 60000, -60000], b: [2, 2, 3], want: 60000}
      integers_wrap:  {t: i32, a: [65536, 3], b: [65536, 1], want: 3}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - <<: *accumulation
    tags: []
    each:
      beyond_53_bits: {t: i64, a: [9007199254740992, 1], b: [1, 1], want: 9007199254740993}

  - name: refused
    each:
      depth:  {a: [2, 3], b: [2, 3], fits: [2, 2], why: inner extents}
      scalar: {a: [], b: [1], fits: [1], why: rank 0}
      batch:  {a: [2, 1, 1], b: [3, 1, 1], fits: [3, 1, 1], why: not aligned}
    inputs: {a: {dtype: f32, shape: $a}, b: {dtype: f32, shape: $b}}
    control: {inputs: {a: {dtype: f32, shape: $fits}}}
    expect: {error: {stage: compile, contains: $why}}

  - name: shapes
    each:
      one_element:       {a: [1, 1], b: [1, 1]}
      outer:             {a: [4, 1], b: [1, 3]}
      square:            {a: [4, 4], b: [4, 4]}
      two_vectors:       {a: [19], b: [19]}
      vector_left:       {a: [5], b: [2, 3, 5, 2]}
      vector_right:      {a: [2, 3, 2, 5], b: [5]}
      one_row_stays:     {a: [1, 5], b: [5]}
      one_column_stays:  {a: [5], b: [5, 1]}
      batches:           {a: [2, 3, 2, 4], b: [2, 3, 4, 3]}
      shared_right:      {a: [3, 2, 5], b: [5, 4]}
      shared_left:       {a: [2, 5], b: [3, 5, 4]}
      left_stretches:    {a: [1, 2, 5], b: [3, 5, 4]}
      right_stretches:   {a: [3, 2, 5], b: [1, 5, 4]}
      inner_batch_stretches: {a: [2, 3, 2, 4], b: [2, 1, 4, 3]}
      both_stretch:      {a: [3, 1, 2, 4], b: [1, 3, 4, 2]}
      ranks_differ:      {a: [2, 1, 2, 2, 3], b: [3, 1, 3, 2]}
      leading_ones:      {a: [2, 3], b: [1, 1, 3, 2]}
      no_columns:        {a: [2, 3], b: [3, 0]}
      no_batches:        {a: [0, 2, 3], b: [1, 3, 2]}
      no_depth_batched:  {a: [2, 2, 0], b: [0, 3]}
      empty_vectors:     {a: [0], b: [0]}
    matrix: {t: [i32, f32]}
    inputs: &operands
      a: {dtype: $t, shape: $a, random: {seed: 1, low: -9, high: 9}}
      b: {dtype: $t, shape: $b, random: {seed: 2, low: -9, high: 9}}
    expect: {outputs: {y: *bounded}}

  - &past_tile_edges
    name: past_tile_edges
    each:
      all:     {a: [17, 33], b: [33, 19]}
      rows:    {a: [67, 5], b: [5, 2]}
      columns: {a: [2, 5], b: [5, 67]}
      depth:   &depth {a: [3, 1031], b: [1031, 2]}
    matrix: {t: [i32, i64, f16, bf16, f32, f64]}
    exclude: [{each: depth, t: [f16, bf16]}]
    inputs: *operands
    expect: {outputs: {y: *bounded}}

  - <<: *past_tile_edges
    tags: [house-rule]
    each: {depth: *depth}
    matrix: {t: [f16, bf16]}
    exclude: null

  - name: constant_operand
    doc: A weight that is known at compile time is often packed ahead.
    each:
      right:   {fed: a, known: b, first: [2, 3, 33], second: [33, 17]}
      batched: {fed: a, known: b, first: [3, 7], second: [2, 7, 5]}
      left:    {fed: b, known: a, first: [33, 5], second: [7, 33]}
    matrix: {t: [f16, f32]}
    inputs: {$fed: {dtype: $t, shape: $first, random: {seed: 3, low: -1}}}
    constants: {$known: {dtype: $t, shape: $second, random: {seed: 4, low: -1}}}
    expect: {outputs: {y: *bounded}}

  - name: one_value_on_both_sides
    inputs: {a: {dtype: f32, data: [[1, 2], [3, 4]]}}
    graph: [{op: MatMul, in: [a, a], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[7, 10], [15, 22]]}}}

  - &long_positive
    name: long_positive
    doc: Nothing cancels, so a narrow accumulator stalls and a dropped term shows.
    each:
      vectors:  {a: [8209], b: [8209]}
      matrices: {a: [2, 4099], b: [4099, 3]}
    matrix: {t: [f16, bf16, f32, f64]}
    exclude: [{t: [f16, bf16]}]
    inputs:
      a: {dtype: $t, shape: $a, random: {seed: 5, low: 0.5}}
      b: {dtype: $t, shape: $b, random: {seed: 6, low: 0.5}}
    expect: {outputs: {y: *bounded}}

  - <<: *long_positive
    tags: [house-rule]
    matrix: {t: [f16, bf16]}
    exclude: null

  - &large
    name: large
    doc: Above 2^22 multiplications, where kernels block and thread. Sums along each axis stand for the product.
    # All terms are positive, so 4 * (sqrt(263) + sqrt(137)) roundoffs bound the relative error.
    tolerance: {rtol: 7.0e-6, f16: {ulp: 1}, f64: {rtol: 1.3e-14}}
    each:
      i32: {t: i32, high: 99}
      f32: {t: f32, high: 1}
      f64: {t: f64, high: 1}
    inputs:
      a: {dtype: $t, shape: [131, 263], random: {seed: 7, high: $high}}
      b: {dtype: $t, shape: [263, 137], random: {seed: 8, high: $high}}
    constants: {down: {dtype: i64, data: [0]}, across: {dtype: i64, data: [1]}}
    graph:
      - {op: MatMul, in: [a, b], out: y}
      - {op: ReduceSum, in: [y, across], out: rows}
      - {op: ReduceSum, in: [y, down], out: columns}
    expect:
      outputs:
        rows: {npz: ops/matmul.npz, key: "${case}::rows"}
        columns: {npz: ops/matmul.npz, key: "${case}::columns"}

  - <<: *large
    tags: [house-rule]
    each:
      f16: {t: f16, high: 1}

  - name: special_values
    doc: A kernel that skips zeros loses the NaN of a zero times an infinity.
    each:
      nan_left:   {a: [[.nan, 1], [1, 1], [1, .nan]], b: [[1, 2], [3, 4]], want: [[.nan, .nan], [4, 6], [.nan, .nan]]}
      nan_right:  {a: [[1, 2], [3, 4]], b: [[1, 1], [1, .nan]], want: [[3, .nan], [7, .nan]]}
      infinities: {a: [[.inf, 1], [1, 1]], b: [[1, -1, 2], [1, 1, 2]], want: [[.inf, -.inf, .inf], [2, 0, 4]]}
      opposed:    {a: [[.inf, .inf]], b: [[1, 1], [-1, 1]], want: [[.nan, .inf]]}
      zero_left:  {a: [[0, 1]], b: [[.inf, .nan, 2], [1, 1, 1]], want: [[.nan, .nan, 1]]}
      zero_right: {a: [[.inf, 1], [.nan, 1], [2, 1]], b: [[0], [1]], want: [[.nan], [.nan], [1]]}
    matrix: {t: [f16, f32, f64]}
    inputs: {a: {dtype: $t, data: $a}, b: {dtype: $t, data: $b}}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - &every_digit
    name: every_digit
    doc: Each result is exact, unless operands or sums pass through a narrower type.
    each:
      f32: {t: f32, a: [8388609, 2], b: [1, 1], want: 8388611}
      f64: {t: f64, a: [4503599627370497, 2], b: [1, 1], want: 4503599627370499}
      i32: {t: i32, a: [46339, 1], b: [-46339, 2], want: -2147302919}
      i64: {t: i64, a: [3037000499, 1], b: [-3037000499, 2], want: -9223372030926248999}
      u32: {t: u32, a: [2147483649, 2], b: [1, 3], want: 2147483655}
      u64: {t: u64, a: [4294967295, 1], b: [4294967295, 2], want: 18446744065119617027}
      half_result_overflows:  {t: f16, a: [256, 256], b: [200, 200], want: .inf}
    inputs: {a: {dtype: $t, data: [$a]}, b: {dtype: $t, shape: [2, 1], data: $b}}
    expect: {outputs: {y: {dtype: $t, data: [[$want]]}}}

  - <<: *every_digit
    tags: [subnormal]
    each:
      subnormal_operand: {t: f32, a: [1.4e-45, 2.8e-45], b: [16777216, 16777216], want: 7.052966104933725e-38}
      subnormal_result:  {t: f32, a: [1.4e-45, 2.8e-45], b: [1, 1], want: 4.2e-45}
      subnormal_halves:  {t: f16, a: [6.0e-8, 1.2e-7], b: [1, 1], want: 1.8e-7}

  - <<: *every_digit
    tags: [house-rule]
    each:
      half_products_overflow: {t: f16, a: [512, 512], b: [512, -511], want: 512}

  - name: depth_does_not_stretch
    each:
      left:    {a: [2, 1], b: [3, 2], fits: [2, 3]}
      right:   {a: [2, 3], b: [1, 2], fits: [2, 1]}
      vectors: {a: [3], b: [1], fits: [1]}
    inputs: {a: {dtype: f32, shape: $a}, b: {dtype: f32, shape: $b}}
    control: {inputs: {a: {dtype: f32, shape: $fits}}}
    expect: {error: {stage: compile, contains: inner extents}}

  - name: mixed_dtypes
    inputs: {a: {dtype: f32, shape: [2, 2]}, b: {dtype: f16, shape: [2, 2]}}
    control: {inputs: {b: {dtype: f32, shape: [2, 2]}}}
    expect: {error: {stage: compile, contains: f16}}

  - name: tall_by_wide
    matrix: {t: [f16, f32, f64]}
    inputs:
      a: {dtype: $t, shape: [33, 5], random: {seed: 1, low: -1, high: 1}}
      b: {dtype: $t, shape: [5, 17], random: {seed: 2, low: -1, high: 1}}
    graph: [{op: MatMul, in: [a, b], out: y}]
    expect:
      outputs:
        y:
          dtype: $t
          npz: ops/matmul.npz
          key: $case
          tolerance: {atol: {npz: ops/matmul.npz, key: "${case}::atol"}}
