# Gemm with the sums, scales, transposes, reshapes and activations that optimisers merge into it.
# Terms are a few units and sums are short, so the tolerance allows any order of summing, constants
# folded into weights, and f16 kept in f32 between ops.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 5e-5, f16: {rtol: 0.01, atol: 0.04}, f64: {rtol: 1e-9, atol: 1e-9}}
  expect: {every_output: {npz: patterns/gemm_fusions.npz, key: $case}}
x-parts:
  - &rows {x: {dtype: f32, shape: [3, 3], random: {seed: 1, low: -2, high: 2}}}
  - &weights {w: {dtype: f32, shape: [3, 3], random: {seed: 2, low: -1, high: 1}}, b: {dtype: f32, shape: [3], random: {seed: 3, low: -2, high: 2}}, k: {dtype: f32, shape: [3], random: {seed: 4, low: 0.5, high: 2}}}
cases:
  - name: activated
    each:
      relu:          {op: Relu, attrs: {}}
      leaky:         {op: LeakyRelu, attrs: {alpha: 0.3}}
      leaky_default: {op: LeakyRelu, attrs: {}}
      sigmoid:       {op: Sigmoid, attrs: {}}
      hard_sigmoid:  {op: HardSigmoid, attrs: {alpha: 0.4, beta: 0.3}}
      hard_default:  {op: HardSigmoid, attrs: {}}
      tanh:          {op: Tanh, attrs: {}}
      elu:           {op: Elu, attrs: {alpha: 0.6}}
      selu:          {op: Selu, attrs: {alpha: 1.25, gamma: 0.75}}
      selu_default:  {op: Selu, attrs: {}}
      celu:          {op: Celu, attrs: {alpha: 2}}
      softplus:      {op: Softplus, attrs: {}}
      softsign:      {op: Softsign, attrs: {}}
      thresholded:   {op: ThresholdedRelu, attrs: {alpha: 0.4}}
    inputs: *rows
    constants: *weights
    graph:
      - {op: Gemm, in: [x, w, b], out: g, attrs: {alpha: 1.5, beta: -0.5, transB: 1}}
      - {op: $op, in: g, out: y, attrs: $attrs}

  - name: relu
    inputs: *rows
    constants: *weights
    graph:
      - {op: Gemm, in: [x, w, b], out: g, attrs: {transB: 1}}
      - {op: Relu, in: g, out: y}
    variants:
      no_c:           {nodes: {g: {in: [x, w], attrs: {transA: 1}}}}
      also_an_output: &is_output {outputs: [y, g]}
      read_again:     &read_again {nodes: {z: {op: Sub, in: [y, g]}}}
      two_in_a_row:   {nodes: {z: {op: Sigmoid, in: y}}}
      clipped:        {constants: {high: {dtype: f32, data: 0.75}}, nodes: {y: {op: Clip, in: [g, "", high]}}}
      no_depth:       {inputs: {x: {shape: [3, 0]}}, constants: {w: {shape: [3, 0]}, b: {data: [-1, 2, -3]}}}
      half:           {inputs: {x: {dtype: f16}}, constants: {w: {dtype: f16}, b: {dtype: f16}}}
      double:         {inputs: {x: {dtype: f64}}, constants: {w: {dtype: f64}, b: {dtype: f64}}}

  - name: then
    matrix: {op: [Sum, Add, Mul]}
    inputs: *rows
    constants: *weights
    graph:
      - {op: Gemm, in: [x, w], out: g, attrs: {transB: 1}}
      - {op: $op, in: [g, k], out: y}
    variants:
      idle_beta:      {nodes: {g: {attrs: {alpha: 1.5, beta: 0.5}}}}
      zero_beta:      {nodes: {g: {in: [x, w, b], attrs: {beta: 0}}}}
      has_c:          {nodes: {g: {in: [x, w, b], attrs: {alpha: 1.5, beta: -0.5}}}}
      scalar:         {constants: {k: {shape: []}}, nodes: {g: {in: [x, w, b]}}}
      column:         {constants: {k: {shape: [3, 1]}}}
      rank_3:         {constants: {k: {shape: [1, 3, 3]}}}
      grows_rows:     {inputs: {x: {shape: [1, 3]}}, constants: {k: {shape: [3, 3]}}}
      grows_columns:  {constants: {w: {shape: [1, 3]}}}
      with_itself:    {nodes: {y: {in: [g, g]}}}
      also_an_output: *is_output

  - name: sum
    inputs: {x: {dtype: f32, shape: [3, 2], random: {seed: 1, low: -2, high: 2}}, k: {dtype: f32, shape: [2, 4], random: {seed: 4, low: -2, high: 2}}}
    constants: {w: {dtype: f32, shape: [3, 4], random: {seed: 2, low: -1, high: 1}}}
    graph:
      - {op: Gemm, in: [x, w], out: g, attrs: {transA: 1}}
      - {op: Sum, in: [k, g], out: y}
    variants:
      of_three:   {nodes: {y: {in: [k, g, k]}}}
      of_one:     {nodes: {y: {in: g}}}
      c_left_out: {nodes: {g: {in: [x, w, ""]}}}
      two_sums:   {nodes: {z: {op: Sum, in: [y, k]}}}
      read_again: *read_again

  - name: transposed_operand
    inputs: {x: {dtype: f32, shape: [3, 3], random: {seed: 1, low: -2, high: 2}}, w: {dtype: f32, shape: [3, 3], random: {seed: 2, low: -1, high: 1}}}
    constants: {b: {dtype: f32, shape: [3], random: {seed: 3, low: -2, high: 2}}}
    graph:
      - {op: Transpose, in: x, out: t, attrs: {perm: [1, 0]}}
      - {op: Gemm, in: [t, w, b], out: y, attrs: {alpha: 1.5, beta: -0.5}}
    variants:
      not_square:      {inputs: {x: {shape: [4, 2]}, w: {shape: [4, 3]}}}
      already_flagged: {nodes: {y: {attrs: {transA: 1}}}}
      no_perm:         {nodes: {t: {attrs: {perm: null}}}}
      unmoved:         {nodes: {t: {attrs: {perm: [0, 1]}}}}
      b:               {nodes: {y: {in: [w, t, b]}}}
      b_flagged:       {nodes: {y: {in: [w, t, b], attrs: {transB: 1}}}}
      b_unmoved:       {nodes: {t: {attrs: {perm: [0, 1]}}, y: {in: [w, t, b]}}}
      c:               {nodes: {y: {in: [w, w, t]}}}
      a_and_b:         {nodes: {y: {in: [t, t, b]}}}
      a_and_c:         {nodes: {y: {in: [t, w, t]}}}
      moved_is_output: {outputs: [y, t]}
      two_gemms:       {nodes: {z: {op: Gemm, in: [w, t]}}}
      other_reader:    {nodes: {z: {op: Sub, in: [y, t]}}}
      spelt_unmoved:   {nodes: {t: {attrs: {perm: [0, 1]}}, y: {op: MatMul, in: [t, w]}, z: {op: Add, in: [y, b]}}}

  - name: transposed_result
    inputs: *rows
    constants: *weights
    graph:
      - {op: Gemm, in: [x, w], out: g, attrs: {alpha: 1.5}}
      - {op: Transpose, in: g, out: y, attrs: {perm: [1, 0]}}
    variants:
      not_square:     {inputs: {x: {shape: [2, 3]}}, constants: {w: {shape: [3, 4]}}}
      trans_a:        {nodes: {g: {attrs: {transA: 1}}}}
      trans_b:        {nodes: {g: {attrs: {transB: 1}}}}
      trans_both:     {nodes: {g: {attrs: {transA: 1, transB: 1}}}}
      has_c:          {nodes: {g: {in: [x, w, b]}}}
      unmoved:        {nodes: {y: {attrs: {perm: [0, 1]}}}}
      and_operand:    {nodes: {t: {op: Transpose, in: x}, g: {in: [t, w]}}}
      operand_and_c:  {nodes: {t: {op: Transpose, in: x}, g: {in: [t, w, b]}}}
      also_an_output: *is_output
      read_again:     *read_again

  - name: between_reshapes
    inputs: {x: {dtype: f32, shape: [2, 2, 3], random: {seed: 1, low: -2, high: 2}}}
    constants:
      w: {dtype: f32, shape: [3, 2], random: {seed: 2, low: -1, high: 1}}
      b: {dtype: f32, shape: [2], random: {seed: 3, low: -2, high: 2}}
      k: {dtype: f32, shape: [2], random: {seed: 4, low: -2, high: 2}}
      flat: {dtype: i64, data: [-1, 3]}
      back: {dtype: i64, data: [2, 2, 2]}
    graph:
      - {op: Reshape, in: [x, flat], out: f}
      - {op: Gemm, in: [f, w, b], out: g}
      - {op: Reshape, in: [g, back], out: r}
      - {op: Add, in: [r, k], out: y}
    variants:
      matmul:          {nodes: {g: {op: MatMul, in: [f, w]}}}
      scaled:          {nodes: {g: {attrs: {alpha: 1.5, beta: -0.5}}}}
      trans_b:         {constants: {w: {shape: [2, 3]}}, nodes: {g: {attrs: {transB: 1}}}}
      rows_recut:      {inputs: {x: {shape: [2, 3, 2]}}, nodes: {g: {op: MatMul, in: [f, w]}}}
      columns_recut:   {constants: {back: {data: [2, 4]}, k: {shape: [4]}}}
      other_batches:   {constants: {back: {data: [1, 4, 2]}}, nodes: {g: {op: MatMul, in: [f, w]}}}
      bias_along_rows: {constants: {k: {shape: [2, 1]}}}
      column_c:        {constants: {b: {shape: [4, 1]}}}
      flattened:       {nodes: {f: {op: Flatten, in: x, attrs: {axis: 2}}}}
      relu:            {nodes: {y: {op: Relu, in: r}}}
      also_an_output:  *is_output
