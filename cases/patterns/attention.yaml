# Scaled dot-product attention, which optimisers fuse into one node. Extents are equal, so that a
# wrong axis gives wrong values. Results are a few units, from sums of three terms.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 2e-5, f16: {rtol: 1e-2, atol: 1e-2}}
  expect: {every_output: {npz: patterns/attention.npz, key: $case}}
cases:
  - name: scaled_dot_product
    inputs:
      q: {dtype: f32, shape: [1, 3, 3, 3], random: {seed: 1, low: -2, high: 2}}
      k: {dtype: f32, shape: [1, 3, 3, 3], random: {seed: 2, low: -2, high: 2}}
      v: {dtype: f32, shape: [1, 3, 3, 3], random: {seed: 3, low: -2, high: 2}}
    constants:
      scale: {dtype: f32, data: 1.7320508}
      mask: {dtype: f32, shape: [3, 3], random: {seed: 4, low: -2, high: 0}}
    graph:
      - {op: Transpose, in: k, out: kt, attrs: {perm: [0, 1, 3, 2]}}
      - {op: MatMul, in: [q, kt], out: scores}
      - {op: Div, in: [scores, scale], out: scaled}
      - {op: Add, in: [scaled, mask], out: masked}
      - {op: Softmax, in: masked, out: p, attrs: {axis: -1}}
      - {op: MatMul, in: [p, v], out: y}
    variants:
      opset_23:            {opset: 23}
      f16:
        inputs: {q: {dtype: f16}, k: {dtype: f16}, v: {dtype: f16}}
        constants: {scale: {dtype: f16}, mask: {dtype: f16}}
      times_inverse:       {constants: {scale: {data: 0.57735027}}, nodes: {scaled: {op: Mul, in: [scale, scores]}}}
      times_root:          {nodes: {scaled: {op: Mul}}}
      scale_far_off:       {constants: {scale: {data: 3}}}
      scale_a_little_off:  {constants: {scale: {data: 1.78}}}
      scale_negative:      {constants: {scale: {data: -1.7320508}}}
      scale_zero:          {constants: {scale: {data: 0}}, nodes: {scaled: {op: Mul}}}
      scale_per_head:      {constants: {scale: {data: [[[1.7320508]], [[3]], [[0.8]]]}}}
      scale_per_key:       {constants: {scale: {data: [1.7320508, 3, 0.8]}}}
      scale_fed:           {inputs: {scale: {data: 3}}}
      no_scale:            {constants: {scale: null}, nodes: {scaled: null, masked: {in: [scores, mask]}}}
      scale_on_query:      {nodes: {qs: {op: Div, in: [q, scale]}, scores: {in: [qs, kt]}, scaled: null, masked: {in: [scores, mask]}}}
      scale_on_all_three:  {nodes: {qs: {op: Div, in: [q, scale]}, ks: {op: Mul, in: [kt, scale]}, scores: {in: [qs, ks]}}}
      scale_after_mask:    {nodes: {scaled: {op: Add, in: [scores, mask]}, masked: {op: Div, in: [scaled, scale]}}}
      no_mask:             {constants: {mask: null}, nodes: {masked: null, p: {in: scaled}}}
      mask_first:          {nodes: {masked: {in: [mask, scaled]}}}
      mask_subtracted:     {nodes: {masked: {op: Sub}}}
      mask_multiplies:     {nodes: {masked: {op: Mul}}}
      mask_per_head:       {inputs: {mask: {shape: [3, 1, 3]}}}
      mask_grows_batch:    {inputs: {mask: {shape: [2, 1, 1, 3]}}}
      causal:              {constants: {mask: {data: [[0, -.inf, -.inf], [0, 0, -.inf], [0, 0, 0]]}}}
      anticausal:          {constants: {mask: {data: [[0, 0, 0], [-.inf, 0, 0], [-.inf, -.inf, 0]]}}}
      sliding_window:      {constants: {mask: {data: [[0, -.inf, -.inf], [0, 0, -.inf], [-.inf, 0, 0]]}}}
      mildly_causal:       {constants: {mask: {data: [[0, -2, -2], [0, 0, -2], [0, 0, 0]]}}}
      causal_with_a_past:  {inputs: {q: {shape: [1, 3, 2, 3]}}, constants: {mask: {data: [[0, 0, -.inf], [0, 0, 0]]}}}
      capped_scores:       {nodes: {t: {op: Tanh, in: scaled}, masked: {in: [t, mask]}}}
      softmax_over_queries: {nodes: {p: {attrs: {axis: 2}}}}
      softmax_over_heads:  {nodes: {p: {attrs: {axis: 1}}}}
      opset_12_default_axis: {opset: 12, nodes: {p: {attrs: {axis: null}}}}
      keys_untransposed:   {nodes: {kt: null, scores: {in: [q, k]}}}
      keys_heads_second:   {nodes: {kt: {attrs: {perm: [0, 2, 3, 1]}}}}
      keys_first:          {nodes: {scores: {in: [kt, q]}}}
      values_first:        {nodes: {y: {in: [v, p]}}}
      one_key_head:        {inputs: {k: {shape: [1, 1, 3, 3]}, v: {shape: [1, 1, 3, 3]}}}
      one_query_head:      {inputs: {q: {shape: [1, 1, 3, 3]}}}
      narrow_values:       {inputs: {v: {shape: [1, 3, 3, 2]}}}
      weights_are_output:  {outputs: [y, p]}
      scores_read_again:   {nodes: {z: {op: Neg, in: scores}}}

  - name: grouped_heads
    doc: Each of two key heads is repeated for two neighbouring query heads.
    inputs:
      q: {dtype: f32, shape: [1, 4, 3, 2], random: {seed: 1, low: -2, high: 2}}
      k: {dtype: f32, shape: [1, 2, 3, 2], random: {seed: 2, low: -2, high: 2}}
      v: {dtype: f32, shape: [1, 2, 3, 2], random: {seed: 3, low: -2, high: 2}}
    constants:
      k_axis: {dtype: i64, data: [2]}
      v_axis: {dtype: i64, data: [2]}
      repeated: {dtype: i64, data: [1, 2, 2, 3, 2]}
      merged: {dtype: i64, data: [1, 4, 3, 2]}
      scale: {dtype: f32, data: 0.70710678}
    graph:
      - {op: Unsqueeze, in: [k, k_axis], out: ku}
      - {op: Expand, in: [ku, repeated], out: ke}
      - {op: Reshape, in: [ke, merged], out: keys}
      - {op: Unsqueeze, in: [v, v_axis], out: vu}
      - {op: Expand, in: [vu, repeated], out: ve}
      - {op: Reshape, in: [ve, merged], out: values}
      - {op: Transpose, in: keys, out: kt, attrs: {perm: [0, 1, 3, 2]}}
      - {op: MatMul, in: [q, kt], out: scores}
      - {op: Mul, in: [scores, scale], out: scaled}
      - {op: Softmax, in: scaled, out: p}
      - {op: MatMul, in: [p, values], out: y}
    variants:
      opset_23:          {opset: 23}
      heads_tiled:       {constants: {k_axis: {data: [1]}, v_axis: {data: [1]}}}
      only_values_tiled: {constants: {v_axis: {data: [1]}}}
      keys_are_output:   {outputs: [y, keys]}

  - name: bert
    doc: >
      A normalisation, three projections, a padding mask, an output projection and a residual.
      With fixed extents the projections would become Gemms first, which hides the pattern.
    each:
      opset_12: {opset: 12, mask_1: mask, mask_2: u1, attrs_1: {axes: [1]}, attrs_2: {axes: [2]}}
      opset_17: {opset: 17, mask_1: [mask, axis_1], mask_2: [u1, axis_2], attrs_1: {}, attrs_2: {}}
    opset: $opset
    tolerance: {rtol: 1e-4, atol: 1e-4}  # Four products in a row, three of them of nine terms.
    inputs:
      x: {dtype: f32, shape: [batch, length, 9]}
      mask: {dtype: i64, data: [[1, 1, 1], [1, 1, 0]]}
    expect: null
    runs:
      - inputs: {x: {dtype: f32, shape: [2, 3, 9], random: {seed: 1, low: -2, high: 2}}}
        expect: {every_output: {npz: patterns/attention.npz, key: $case}}
    constants:
      two: {dtype: f32, data: 2}
      eps: {dtype: f32, data: 0.25}
      gamma: {dtype: f32, shape: [9], random: {seed: 2, low: 0.5, high: 1.5}}
      beta: {dtype: f32, shape: [9], random: {seed: 3, low: -1, high: 1}}
      wq: {dtype: f32, shape: [9, 9], random: {seed: 4, low: -0.5, high: 0.5}}
      wk: {dtype: f32, shape: [9, 9], random: {seed: 5, low: -0.5, high: 0.5}}
      wv: {dtype: f32, shape: [9, 9], random: {seed: 6, low: -0.5, high: 0.5}}
      wo: {dtype: f32, shape: [9, 9], random: {seed: 7, low: -0.5, high: 0.5}}
      bq: {dtype: f32, shape: [9], random: {seed: 8, low: -1, high: 1}}
      bk: {dtype: f32, shape: [9], random: {seed: 9, low: -1, high: 1}}
      bv: {dtype: f32, shape: [9], random: {seed: 10, low: -1, high: 1}}
      bo: {dtype: f32, shape: [9], random: {seed: 11, low: -1, high: 1}}
      heads: {dtype: i64, data: [0, 0, 3, 3]}
      hidden: {dtype: i64, data: [0, 0, 9]}
      scale: {dtype: f32, data: 1.7320508}
      axis_1: {dtype: i64, data: [1]}
      axis_2: {dtype: i64, data: [2]}
      one: {dtype: f32, data: 1}
      fill: {dtype: f32, data: -10000}
    graph:
      - {op: ReduceMean, in: x, out: mean, attrs: {axes: [-1]}}
      - {op: Sub, in: [x, mean], out: d}
      - {op: Pow, in: [d, two], out: square}
      - {op: ReduceMean, in: square, out: var, attrs: {axes: [-1]}}
      - {op: Add, in: [var, eps], out: e}
      - {op: Sqrt, in: e, out: sd}
      - {op: Div, in: [d, sd], out: unit}
      - {op: Mul, in: [unit, gamma], out: weighted}
      - {op: Add, in: [weighted, beta], out: n}
      - {op: MatMul, in: [n, wq], out: qm}
      - {op: Add, in: [qm, bq], out: qa}
      - {op: Reshape, in: [qa, heads], out: qr}
      - {op: Transpose, in: qr, out: q, attrs: {perm: [0, 2, 1, 3]}}
      - {op: MatMul, in: [n, wk], out: km}
      - {op: Add, in: [km, bk], out: ka}
      - {op: Reshape, in: [ka, heads], out: kr}
      - {op: Transpose, in: kr, out: k, attrs: {perm: [0, 2, 3, 1]}}
      - {op: MatMul, in: [n, wv], out: vm}
      - {op: Add, in: [vm, bv], out: va}
      - {op: Reshape, in: [va, heads], out: vr}
      - {op: Transpose, in: vr, out: v, attrs: {perm: [0, 2, 1, 3]}}
      - {op: Unsqueeze, in: $mask_1, out: u1, attrs: $attrs_1}
      - {op: Unsqueeze, in: $mask_2, out: u2, attrs: $attrs_2}
      - {op: Cast, in: u2, out: kept, attrs: {to: f32}}
      - {op: Sub, in: [one, kept], out: dropped}
      - {op: Mul, in: [dropped, fill], out: penalty}
      - {op: MatMul, in: [q, k], out: scores}
      - {op: Div, in: [scores, scale], out: scaled}
      - {op: Add, in: [scaled, penalty], out: masked}
      - {op: Softmax, in: masked, out: p, attrs: {axis: 3}}
      - {op: MatMul, in: [p, v], out: context}
      - {op: Transpose, in: context, out: ct, attrs: {perm: [0, 2, 1, 3]}}
      - {op: Reshape, in: [ct, hidden], out: cr}
      - {op: MatMul, in: [cr, wo], out: om}
      - {op: Add, in: [om, bo], out: oa}
      - {op: Add, in: [oa, n], out: y}
    variants:
      mask_with_holes:      {inputs: {mask: {data: [[0, 1, 1], [1, 0, 1]]}}}
      mask_of_one_batch:    {inputs: {mask: {data: [[1, 0, 1]]}}}
      mask_holds_two:       {inputs: {mask: {data: [[1, 2, 1], [1, 1, 0]]}}}
      fractional_mask:      {inputs: {mask: {dtype: f32, data: [[1, 0.5, 1], [0.25, 0.75, 0]]}}}
      whole_row_masked:
        doc: Scores that are added to -10000 keep three decimals.
        inputs: {mask: {data: [[1, 1, 0], [0, 0, 0]]}}
        tolerance: {atol: 1e-2}
      mild_fill:            {constants: {fill: {data: -1.5}}}
      positive_fill:        {constants: {fill: {data: 1.5}}}
      mask_reversed:        {nodes: {dropped: {in: [kept, one]}}}
      scale_far_off:        {constants: {scale: {data: 3}}}
      scale_a_little_off:   {constants: {scale: {data: 1.78}}}
      scale_multiplies:     {nodes: {scaled: {op: Mul}}}
      softmax_over_queries: {inputs: {mask: {data: [[1, 1, 1], [1, 1, 1]]}}, nodes: {p: {attrs: {axis: 2}}}}
      query_permutation:    {nodes: {q: {attrs: {perm: [0, 2, 3, 1]}}}}
      key_permutation:      {nodes: {k: {attrs: {perm: [0, 2, 1, 3]}}}}
      value_permutation:    {nodes: {v: {attrs: {perm: [0, 3, 1, 2]}}}}
      context_permutation:  {nodes: {ct: {attrs: {perm: [0, 2, 3, 1]}}}}
      one_head:             {constants: {heads: {data: [0, 0, 1, 9]}, scale: {data: 3}}}
      keys_of_another:      {nodes: {km: {in: [x, wk]}}}
      shared_weight:        {constants: {wk: null}, nodes: {km: {in: [n, wq]}}}
      weight_fed:           {inputs: {wv: {}}}
      bias_per_position:    {constants: {bq: {shape: [3, 9]}}}
      weights_are_output:   {outputs: [y, p]}
      keys_are_output:      {outputs: [y, k, v]}
      scores_read_again:    {nodes: {z: {op: Neg, in: scores}}}
      query_read_again:     {nodes: {z: {op: Neg, in: qa}}}
      penalty_is_output:    {outputs: [y, penalty]}
