# Transpose around MatMul, which engines turn into a flag of the product. Extents are equal, so that
# a wrong permutation gives wrong values rather than a wrong shape.
# Terms are a few units and sums are short, so the tolerance allows any order of summing, constants
# folded into weights, and f16 kept in f32 between ops.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 5e-5, f16: {rtol: 0.01, atol: 0.04}, f64: {rtol: 1e-9, atol: 1e-9}}
  expect: {every_output: {npz: patterns/matmul_transpose.npz, key: $case}}
cases:
  - name: operand
    each: {left: {operands: [t, w]}, right: {operands: [w, t]}}
    inputs: {x: {dtype: f32, shape: [2, 2, 2], random: {seed: 1, low: -2, high: 2}}, w: {dtype: f32, shape: [2, 2, 2], random: {seed: 2, low: -1, high: 1}}}
    graph:
      - {op: Transpose, in: x, out: t, attrs: {perm: [0, 2, 1]}}
      - {op: MatMul, in: $operands, out: y}
    variants:
      batch_with_rows:  {nodes: {t: {attrs: {perm: [1, 0, 2]}}}}
      rotated_left:     {nodes: {t: {attrs: {perm: [1, 2, 0]}}}}
      rotated_right:    {nodes: {t: {attrs: {perm: [2, 0, 1]}}}}
      no_perm:          {nodes: {t: {attrs: {perm: null}}}}
      matrix:           {inputs: {x: {shape: [2, 2]}}, nodes: {t: {attrs: {perm: null}}}}
      matrix_unmoved:   {inputs: {x: {shape: [2, 2]}}, nodes: {t: {attrs: {perm: [0, 1]}}}}
      vector_moved:     {inputs: {x: {shape: [2]}}, nodes: {t: {attrs: {perm: null}}}}
      other_is_vector:  {inputs: {w: {shape: [2]}}}
      matrix_and_vector: {inputs: {x: {shape: [3, 3]}, w: {shape: [3]}}, nodes: {t: {attrs: {perm: [1, 0]}}}}
      rotated_and_matrix: {inputs: {w: {shape: [2, 2]}}, nodes: {t: {attrs: {perm: [1, 2, 0]}}}}
      rank_4:           {inputs: {x: {shape: [2, 2, 2, 2]}}, nodes: {t: {attrs: {perm: [0, 1, 3, 2]}}}}
      batches_swapped:  {inputs: {x: {shape: [2, 2, 2, 2]}, w: {shape: [2, 2, 2, 2]}}, nodes: {t: {attrs: {perm: [1, 0, 3, 2]}}}}
      heads:            {inputs: {x: {shape: [2, 2, 2, 2]}, w: {shape: [2, 2, 2, 2]}}, nodes: {t: {attrs: {perm: [0, 2, 3, 1]}}}}
      rank_4_rotated:   {inputs: {x: {shape: [2, 2, 2, 2]}, w: {shape: [2, 2, 2, 2]}}, nodes: {t: {attrs: {perm: [1, 2, 0, 3]}}}}
      batch_stretches:  {inputs: {x: {shape: [2, 1, 2]}, w: {shape: [3, 2, 2]}}, nodes: {t: {attrs: {perm: [1, 0, 2]}}}}
      constant_other:   {constants: {w: {shape: [2, 2]}}}
      moved_is_output:  {outputs: [y, t]}
      moved_read_again: {nodes: {z: {op: Sub, in: [y, t]}}}
      scaled:           {constants: {k: {dtype: f32, data: -1.7}}, nodes: {z: {op: Mul, in: [y, k]}}}
      double:           {inputs: {x: {dtype: f64}, w: {dtype: f64}}}
      double_scaled:    {inputs: {x: {dtype: f64}, w: {dtype: f64}}, constants: {k: {dtype: f64, data: -1.7}}, nodes: {z: {op: Mul, in: [y, k]}}}
      scaled_between:   {constants: {k: {dtype: f32, data: -1.7}}, nodes: {s: {op: Transpose, in: x, attrs: {perm: [0, 2, 1]}}, t: {op: Div, in: [s, k]}}}
      rotated_constant: {constants: {w: {}}, nodes: {t: {attrs: {perm: [1, 2, 0]}}}}
      integers:         {inputs: {x: {dtype: i32, random: {seed: 1, low: -9, high: 9}}, w: {dtype: i32, random: {seed: 2, low: -9, high: 9}}}}

  - name: both
    inputs: {x: {dtype: f32, shape: [2, 3, 4], random: {seed: 1, low: -2, high: 2}}, w: {dtype: f32, shape: [2, 2, 3], random: {seed: 2, low: -1, high: 1}}}
    graph:
      - {op: Transpose, in: x, out: t, attrs: {perm: [0, 2, 1]}}
      - {op: Transpose, in: w, out: u, attrs: {perm: [0, 2, 1]}}
      - {op: MatMul, in: [t, u], out: y}
    variants:
      and_result:   {nodes: {z: {op: Transpose, in: y, attrs: {perm: [0, 2, 1]}}}}
      result_batch: {nodes: {z: {op: Transpose, in: y, attrs: {perm: [2, 1, 0]}}}}
      gram:         {nodes: {u: null, y: {in: [t, x]}}}
      squared:      {inputs: {x: {shape: [2, 3, 3]}}, nodes: {u: null, y: {in: [t, t]}}}
      moved_twice:  {nodes: {u: {in: t}}}
      perms_differ: {inputs: {w: {shape: [3, 2, 2]}}, nodes: {u: {attrs: {perm: [1, 0, 2]}}}}

  - name: cast_between
    inputs: {x: {dtype: f16, shape: [3, 3], random: {seed: 1, low: -2, high: 2}}, w: {dtype: f32, shape: [3, 3], random: {seed: 2, low: -1, high: 1}}}
    graph:
      - {op: Transpose, in: x, out: t, attrs: {perm: [1, 0]}}
      - {op: Cast, in: t, out: c, attrs: {to: f32}}
      - {op: MatMul, in: [c, w], out: y}
    variants:
      right:           {nodes: {y: {in: [w, c]}}}
      both:            {nodes: {y: {in: [c, c]}}}
      from_integers:   {inputs: {x: {dtype: i32, random: {seed: 1, low: -9, high: 9}}}}
      cast_is_output:  {outputs: [y, c]}
      cast_read_again: {nodes: {z: {op: Sub, in: [y, c]}}}
      moved_is_output: {outputs: [y, t]}
