defaults:
  tags: [house-rule, program-rule]
  tolerance: {ulp: 4} # Pow need not be exact.
  graph:
    - {op: Pow, in: [a, b], out: y}
cases:
  - name: over_lhs
    each:
      same_shape:     {b: [[2, 3], [4, 5]], want: [[1, 8], [81, 1024]]}
      rhs_row:        {b: [[2, 3]],         want: [[1, 8], [9, 64]]}
      rhs_lower_rank: {b: [2, 3],           want: [[1, 8], [9, 64]]}
    inputs:
      a: {dtype: f32, data: [[1, 2], [3, 4]]}
      b: {dtype: f32, data: $b}
    expect:
      outputs: {y: {dtype: f32, data: $want}}
      inplace: {y: lhs}
      ops: {Pow: 0, PowLhsInplace: 1}

  - name: lhs_too_small
    doc: Pow has no rhs variant, so a broadcast lhs leaves it out of place.
    each:
      lhs_row:        {a: [[2, 3]]}
      lhs_lower_rank: {a: [2, 3]}
    inputs:
      a: {dtype: f32, data: $a}
      b: {dtype: f32, data: [[1, 2], [3, 4]]}
    expect:
      outputs: {y: {dtype: f32, data: [[2, 9], [8, 81]]}}
      inplace: {y: false}
      ops: {Pow: 1, PowLhsInplace: 0}
