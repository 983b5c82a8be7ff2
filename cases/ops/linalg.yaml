# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/products.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/linalg.npz, key: $case, tolerance: {atol: {npz: ops/linalg.npz, key: "${case}::atol"}}}
cases:
  - &det_neither_overflows_nor_cancels
    name: det_neither_overflows_nor_cancels
    tags: [house-rule]
    each:
      range: {x: [[1.0e+200, 0, 0], [0, 1.0e+200, 0], [0, 0, 1.0e-300]], want: 1.0e+100}
      close_rows: {x: [[1000001, 1000000], [1000000, 999999]], want: -1}
    inputs: {x: {dtype: f64, data: $x}}
    graph: [{op: Det, in: [x], out: y}]
    expect: {outputs: {y: {dtype: f64, data: $want}}}

  - <<: *det_neither_overflows_nor_cancels
    tags: []
    each:
      swapped_rows: {x: [[0, 2], [3, 0]], want: -6}

  - name: group_index_out_of_range
    tags: [house-rule]
    opset: 29
    matrix: {index: [-1, 1]}
    inputs:
      x: {dtype: f32, data: [[1]]}
      w: {dtype: f32, data: [[[1]]]}
      groups: {dtype: i64, data: [[$index]]}
    graph: [{op: GroupedMatMul, in: [x, w, groups], out: y}]
    control: {inputs: {groups: {dtype: i64, data: [[0]]}}}
    expect: {error: {stage: run, contains: out of range for 1 groups}}

  - name: det
    each:
      one:     {shape: [1, 1]}
      two:     {shape: [3, 2, 2]}
      three:   {shape: [2, 1, 2, 3, 3]}
      four:    {shape: [5, 4, 4]}
      nine:    {shape: [9, 9]}
      no_matrices: {shape: [0, 2, 2]}
    matrix: {t: [f16, f32, f64]}
    inputs: {x: {dtype: $t, shape: $shape, random: {seed: 1, low: -1}}}
    graph: &det [{op: Det, in: x, out: y}]
    expect: {outputs: {y: *bounded}}

  - name: det_of_bf16
    opset: 22
    inputs: {x: {dtype: bf16, data: [[1, 2], [4, 3]]}}
    graph: *det
    expect: {outputs: {y: {dtype: bf16, data: -5}}}

  - name: det_pivots
    each:
      even_permutation: {x: [[0, 2, 0], [0, 0, 3], [4, 0, 0]], want: 24}
      odd_permutation:  {x: [[0, 1, 0, 0], [0, 0, 2, 0], [0, 0, 0, 3], [4, 0, 0, 0]], want: -24}
      tiny_corner:      {x: [[1.0e-20, 1, 1], [1, 1, 0], [1, 0, 1]], want: -2}
      equal_rows:       {x: [[1, 2, 4], [2, 1, 1], [1, 2, 4]], want: 0}
      zero_column:      {x: [[0, 2, 4], [0, 1, 1], [0, 3, 4]], want: 0}
      nan:              {x: [[1, 2], [3, .nan]], want: .nan}
    inputs: {x: {dtype: f32, data: $x}}
    graph: *det
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: det_refused
    each:
      vector: {shape: [3], why: no matrix}
      oblong: {shape: [2, 3], why: not square}
    inputs: {x: {dtype: f32, shape: $shape}}
    graph: *det
    control: {inputs: {x: {dtype: f32, shape: [3, 3]}}}
    expect: {error: {stage: compile, contains: $why}}

  - &grouped
    name: grouped
    opset: 29
    each:
      plain:       {index: i64, in: [x, w, groups], w: [4, 17, 5], transB: null}
      biased:      &biased {index: i32, in: [x, w, groups, bias], w: [4, 17, 5], transB: 0}
      transposed:  &transposed {index: i64, in: [x, w, groups, bias], w: [4, 5, 17], transB: 1}
    matrix: {t: [f16, bf16, f32, f64]}
    exclude: [{each: [biased, transposed], t: [f16, bf16]}]
    inputs:
      x: {dtype: $t, shape: [3, 17], random: {seed: 2, low: -1}}
      w: {dtype: $t, shape: $w, random: {seed: 3, low: -1}}
      groups: {dtype: $index, data: [[3, 0], [1, 1], [0, 3]]}
      bias: {dtype: $t, shape: [4, 5], random: {seed: 4, low: -1}}
    graph: [{op: GroupedMatMul, in: $in, out: y, attrs: {transB: $transB}}]
    expect: {outputs: {y: *bounded}}

  - <<: *grouped
    tags: [function-body]
    each: {biased: *biased, transposed: *transposed}
    matrix: {t: [f16, bf16]}
    exclude: null

  - &grouped_shapes
    name: grouped_shapes
    opset: 29
    each:
      no_rows:       {rows: 0, picks: 2, depth: 3}
      no_selections: {rows: 2, picks: 0, depth: 3}
      no_depth:      {rows: 2, picks: 2, depth: 0}
      long:          &long {rows: 2, picks: 1, depth: 4099}
    matrix: {t: [f16, f32]}
    exclude: [{each: long, t: f16}]
    inputs:
      x: {dtype: $t, shape: [$rows, $depth], random: {seed: 2}}
      w: {dtype: $t, shape: [3, $depth, 2], random: {seed: 3}}
      groups: {dtype: i64, shape: [$rows, $picks], random: {seed: 4, high: 3}}
      bias: {dtype: $t, shape: [3, 2], random: {seed: 5}}
    graph: [{op: GroupedMatMul, in: [x, w, groups, bias], out: y}]
    expect: {outputs: {y: *bounded}}

  - <<: *grouped_shapes
    tags: [house-rule]
    each: {long: *long}
    matrix: {t: [f16]}
    exclude: null

  - name: an_unselected_group_is_not_read
    opset: 29
    inputs:
      x: {dtype: f32, data: [[2]]}
      w: {dtype: f32, data: [[[.nan]], [[3]]]}
      groups: {dtype: i64, data: [[1]]}
    graph: [{op: GroupedMatMul, in: [x, w, groups], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[[6]]]}}}

  - name: grouped_refused
    opset: 29
    each:
      depth: {w: [2, 4, 5], groups: [2, 1], why: inner extents}
      rows:  {w: [2, 3, 5], groups: [3, 1], why: has 2 rows}
      rank:  {w: [3, 5], groups: [2, 1], why: must have ranks}
    inputs: {x: {dtype: f32, shape: [2, 3]}, w: {dtype: f32, shape: $w}, groups: {dtype: i64, shape: $groups}}
    graph: [{op: GroupedMatMul, in: [x, w, groups], out: y}]
    control: {inputs: {w: {dtype: f32, shape: [2, 3, 5]}, groups: {dtype: i64, shape: [2, 1]}}}
    expect: {error: {stage: compile, contains: $why}}
