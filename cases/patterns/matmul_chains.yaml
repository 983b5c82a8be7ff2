# Products in a row or side by side, which optimisers merge, reorder or drop.
# Terms are a few units and sums are short, so the tolerance allows any order of summing, constants
# folded into weights, and f16 kept in f32 between ops.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 5e-5, f16: {rtol: 0.01, atol: 0.04}, f64: {rtol: 1e-9, atol: 1e-9}}
  expect: {every_output: {npz: patterns/matmul_chains.npz, key: $case}}
cases:
  - name: in_a_row
    inputs: &rows {x: {dtype: f32, shape: [3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: &weights {w: {dtype: f32, shape: [3, 3], random: {seed: 2, low: -1, high: 1}}, v: {dtype: f32, shape: [3, 3], random: {seed: 3, low: -1, high: 1}}, b: {dtype: f32, shape: [3], random: {seed: 4, low: -2, high: 2}}}
    graph:
      - {op: MatMul, in: [x, w], out: m}
      - {op: MatMul, in: [m, v], out: y}
    variants:
      second_from_left: {nodes: {y: {in: [v, m]}}}
      both_from_left:   {nodes: {m: {in: [w, x]}, y: {in: [v, m]}}}
      vector_between:   {constants: {w: {shape: [3]}}}
      batched_weights:  {constants: {v: {shape: [2, 3, 3]}}}
      bias_between:     {nodes: {s: {op: Add, in: [m, b]}, y: {in: [s, v]}}}
      relu_between:     {nodes: {r: {op: Relu, in: m}, y: {in: [r, v]}}}
      first_is_output:  {outputs: [y, m]}
      tied_weights:     {nodes: {v: {op: Transpose, in: w}}}
      gemms:            {nodes: {m: {op: Gemm, in: [x, w, b], attrs: {transB: 1, beta: 0.5}}, y: {op: Gemm, in: [m, w, b], attrs: {alpha: -1.5}}}}

  - name: side_by_side
    inputs: *rows
    constants: *weights
    graph:
      - {op: MatMul, in: [x, w], out: m}
      - {op: MatMul, in: [x, v], out: p}
      - {op: Add, in: [p, m], out: y}
    variants:
      subtracted:     {nodes: {y: {op: Sub}}}
      multiplied:     {nodes: {y: {op: Mul}}}
      other_side:     {nodes: {p: {in: [v, x]}}}
      commuted:       {nodes: {p: {in: [w, x]}, y: {op: Sub}}}
      one_vector:     {constants: {v: {shape: [3]}}}
      apart:          {constants: {v: {shape: [3, 2]}}, nodes: {y: null}}
      concat_columns: {nodes: {y: {op: Concat, attrs: {axis: 1}}}}
      concat_rows:    {nodes: {y: {op: Concat, attrs: {axis: 0}}}}
      flags_differ:   {nodes: {m: {op: Gemm, in: [x, w, b]}, p: {op: Gemm, in: [x, w, b], attrs: {transB: 1}}}}
      alphas_differ:  {nodes: {m: {op: Gemm, in: [x, w, b]}, p: {op: Gemm, in: [x, w, b], attrs: {alpha: 1.5}}}}

  - name: special_weights
    inputs: *rows
    constants: {w: {dtype: f32, data: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}}
    graph: [{op: MatMul, in: [x, w], out: m}, {op: Neg, in: m, out: y}]
    variants:
      nearly_unit:  {constants: {w: {data: [[1, 0, 0.002], [0, 1, 0], [0, 0, 1]]}}}
      unit_batched: {constants: {w: {data: [[[1, 0, 0], [0, 1, 0], [0, 0, 1]]]}}}
      unit_narrow:  {constants: {w: {data: [[1, 0], [0, 1], [0, 0]]}}}
      permutation:  {constants: {w: {data: [[0, 1, 0], [0, 0, 1], [1, 0, 0]]}}}
      diagonal:     {constants: {w: {data: [[2, 0, 0], [0, -3, 0], [0, 0, 0.5]]}}, nodes: {m: {in: [w, x]}}}
      ones:         {constants: {w: {shape: [3, 3], fill: 1}}}
      zeros:        {constants: {w: {shape: [3, 2], fill: 0}}}
      depth_of_one: {inputs: {x: {shape: [3, 1]}}, constants: {w: {data: [2]}}}
