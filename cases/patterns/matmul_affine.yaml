# Biases and scales around MatMul, which become a Gemm or the factor of a fused product. Matrices are
# square, so that a constant along the wrong axis still broadcasts.
# Terms are a few units and sums are short, so the tolerance allows any order of summing, constants
# folded into weights, and f16 kept in f32 between ops.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 5e-5, f16: {rtol: 0.01, atol: 0.04}, f64: {rtol: 1e-9, atol: 1e-9}}
  expect: {every_output: {npz: patterns/matmul_affine.npz, key: $case}}
x-types:
  - &half {inputs: {x: {dtype: f16}}, constants: {w: {dtype: f16}, k: {dtype: f16}}}
  - &double {inputs: {x: {dtype: f64}}, constants: {w: {dtype: f64}, k: {dtype: f64}}}
  - &whole {inputs: {x: {dtype: i32, random: {seed: 1, low: -9, high: 9}}}, constants: {w: {dtype: i32, random: {seed: 2, low: -9, high: 9}}, k: {dtype: i32, data: 4}}}
cases:
  - name: bias
    inputs: &rows {x: {dtype: f32, shape: [3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: {w: &w {dtype: f32, shape: [3, 3], random: {seed: 2, low: -1, high: 1}}, k: {dtype: f32, shape: [3], random: {seed: 3, low: -2, high: 2}}}
    graph:
      - {op: MatMul, in: [x, w], out: m}
      - {op: Add, in: [m, k], out: y}
    variants:
      not_square:      {inputs: {x: {shape: [2, 4]}}, constants: {w: {shape: [4, 3]}}}
      reversed:        &reversed {nodes: {y: {in: [k, m]}}}
      subtracted:      {nodes: {y: {op: Sub}}}
      taken_from:      {nodes: {y: {op: Sub, in: [k, m]}}}
      scalar:          {constants: {k: {data: 1.5}}}
      one_element:     {constants: {k: {shape: [1]}}}
      column:          {constants: {k: {shape: [3, 1]}}}
      matrix:          {constants: {k: {shape: [3, 3]}}}
      rank_3:          {constants: {k: {shape: [1, 1, 3]}}}
      grows_batch:     {constants: {k: {shape: [2, 3, 3]}}}
      grows_rows:      {inputs: {x: {shape: [1, 3]}}, constants: {k: {shape: [3, 3]}}}
      grows_columns:   {constants: {w: {shape: [3, 1]}}}
      vector_left:     {inputs: {x: {shape: [3]}}}
      vector_left_row: {inputs: {x: {shape: [3]}}, constants: {k: {shape: [1, 3]}}}
      vector_right:    {constants: {w: {shape: [3]}}}
      two_vectors:     {inputs: {x: {shape: [3]}}, constants: {w: {shape: [3]}}}
      batched:         &batched {inputs: {x: {shape: [2, 3, 3]}}}
      batched_twice:   {inputs: {x: {shape: [2, 1, 2, 3]}}}
      batched_column:  {inputs: {x: {shape: [3, 3, 3]}}, constants: {k: {shape: [3, 1]}}}
      batched_matrix:  {inputs: {x: {shape: [2, 3, 3]}}, constants: {k: {shape: [3, 3]}}}
      batched_rank_4:  {inputs: {x: {shape: [2, 3, 3]}}, constants: {k: {shape: [1, 1, 1, 3]}}}
      batched_grows:   {inputs: {x: {shape: [2, 3, 3]}}, constants: {w: {shape: [3, 1]}}}
      batched_weights: {constants: {w: {shape: [2, 3, 3]}}}
      batched_relu:    {inputs: {x: {shape: [2, 3, 3]}}, nodes: {z: {op: Relu, in: y}}}
      batched_no_rows: {inputs: {x: {shape: [2, 0, 3]}}}
      no_rows:         {inputs: {x: {shape: [0, 3]}}}
      no_depth:        {inputs: {x: {shape: [3, 0]}}, constants: {w: {shape: [0, 3]}}}
      weights_first:   {nodes: {m: {in: [w, x]}}}
      doubled:         {nodes: {y: {in: [m, m]}}}
      residual:        {nodes: {y: {in: [m, x]}}}
      two_biases:      {nodes: {z: {op: Add, in: [y, k]}}}
      bias_before:     {nodes: {s: {op: Add, in: [x, k]}, m: {in: [s, w]}}}
      all_fed:         {inputs: {w: {}, k: {}}}
      also_an_output:  &is_output {outputs: [y, m]}
      read_again:      &read_again {nodes: {z: {op: Mul, in: [y, m]}}}
      half:            *half
      double:          *double
      integers:        {inputs: {x: {dtype: i32, random: {seed: 1, low: -9, high: 9}}}, constants: {w: {dtype: i32, random: {seed: 2, low: -9, high: 9}}, k: {dtype: i32, random: {seed: 3, low: -9, high: 9}}}}

  - name: bias_of_any_batch
    inputs: {x: {dtype: f32, shape: [n, 3]}, k: {dtype: f32, shape: [m, 3]}}
    constants: {w: *w}
    graph: [{op: MatMul, in: [x, w], out: p}, {op: Add, in: [p, k], out: y}]
    expect: null
    runs:
      - inputs: {x: {dtype: f32, shape: [2, 3], random: {seed: 1, low: -2, high: 2}}, k: {dtype: f32, shape: [2, 3], random: {seed: 3, low: -2, high: 2}}}
        expect: {every_output: {npz: patterns/matmul_affine.npz, key: "${case}::equal"}}
      - inputs: {x: {dtype: f32, shape: [1, 3], random: {seed: 1, low: -2, high: 2}}, k: {dtype: f32, shape: [4, 3], random: {seed: 3, low: -2, high: 2}}}
        expect: {every_output: {npz: patterns/matmul_affine.npz, key: "${case}::stretched"}}

  - name: scale_after
    doc: The operands are positive, so that the product is safe to divide by.
    matrix: {op: [Mul, Div]}
    inputs: &positive {x: {dtype: f32, shape: [3, 3], random: {seed: 1, low: 0.5, high: 2}}}
    constants: &scale {w: {dtype: f32, shape: [3, 3], random: {seed: 2, low: 0.5, high: 2}}, k: {dtype: f32, data: -1.7}}
    graph:
      - {op: MatMul, in: [x, w], out: m}
      - {op: $op, in: [m, k], out: y}
      - {op: Neg, in: y, out: last}
    variants:
      reversed:       *reversed
      nearly_one:     {constants: {k: {data: 1.0005}}}
      rank_4:         &rank_4 {constants: {k: {data: [[[[-1.7]]]]}}}
      per_column:     &per_column {constants: {k: {data: [2, -0.5, 3]}}}
      per_row:        &per_row {constants: {k: {data: [[2], [-0.5], [3]]}}}
      two_vectors:    {inputs: {x: {shape: [3]}}, constants: {w: {shape: [3]}, k: {data: [-1.7]}}}
      vector_left:    &vector_left {inputs: {x: {shape: [3]}}, constants: {k: {data: [[-1.7]]}}}
      batched:        *batched
      fed_scale:      {inputs: {k: {}}}
      twice:          {nodes: {last: {op: Div, in: [y, k]}}}
      also_an_output: {outputs: [last, m]}
      read_again:     *read_again
      shared_weights: {nodes: {z: {op: MatMul, in: [w, x]}}}
      half:           *half
      double:         *double
      integers:       *whole

  - name: scale_before
    matrix: {op: [Mul, Div]}
    inputs: *positive
    constants: *scale
    graph:
      - {op: $op, in: [x, k], out: s}
      - {op: MatMul, in: [s, w], out: y}
    variants:
      reversed:         {nodes: {s: {in: [k, x]}}}
      second_operand:   {nodes: {y: {in: [w, s]}}}
      both_operands:    {nodes: {y: {in: [s, s]}}}
      and_after:        {nodes: {z: {op: Mul, in: [y, k]}}}
      rank_4:           *rank_4
      per_column:       *per_column
      per_row:          *per_row
      vector_left:      *vector_left
      scalar_operand:   {inputs: {x: {shape: []}}, constants: {k: {data: [-1.7]}, w: {shape: [1, 3]}}}
      vector_to_row:    {inputs: {x: {shape: [3]}}, constants: {k: {data: [[-1.7]]}, w: {shape: [3, 1]}}, nodes: {y: {in: [w, s]}}}
      scaled_is_output: {outputs: [y, s]}
      scaled_read_again: {nodes: {z: {op: Sub, in: [y, s]}}}
      two_products:     {nodes: {z: {op: MatMul, in: [w, s]}}}
      integers:         *whole

  - name: activated
    each:
      relu:    {op: Relu, attrs: {}}
      leaky:   {op: LeakyRelu, attrs: {alpha: 0.3}}
      softmax: {op: Softmax, attrs: {axis: 0}}
      softmax_last: {op: Softmax, attrs: {}}
    inputs: {x: {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: {w: *w, k: {dtype: f32, data: -0.7}}
    graph:
      - {op: MatMul, in: [x, w], out: m}
      - {op: Mul, in: [m, k], out: s}
      - {op: $op, in: s, out: y, attrs: $attrs}
    variants:
      scaled_is_output: {outputs: [y, s]}
      opset_11:         {opset: 11}
