# Word, position and segment embeddings summed into LayerNormalization, which optimisers fuse.
# Epsilon is large, so that losing it shows. Results are a few units, after ten roundings or so.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 2e-5, f16: {rtol: 1e-2, atol: 1e-2}}
  expect: {every_output: {npz: patterns/embedding.npz, key: $case}}
cases:
  - name: bert
    inputs:
      ids: &ids {dtype: i64, data: [[3, 0, 2], [1, 3, 1]]}
      segment_ids: {dtype: i64, data: [[0, 0, 1], [1, 0, 1]]}
    constants:
      <<: &tables
        words: {dtype: f32, shape: [4, 4], random: {seed: 1, low: -2, high: 2}}
        positions: {dtype: f32, shape: [5, 4], random: {seed: 2, low: -2, high: 2}}
        gamma: {dtype: f32, shape: [4], random: {seed: 4, low: 0.5, high: 2}}
        beta: {dtype: f32, shape: [4], random: {seed: 5, low: -2, high: 2}}
      segments: {dtype: f32, shape: [2, 4], random: {seed: 3, low: -2, high: 2}}
      position_ids: &range {dtype: i64, data: [[0, 1, 2], [0, 1, 2]]}
    graph:
      - {op: Gather, in: [words, ids], out: w}
      - {op: Gather, in: [positions, position_ids], out: p}
      - {op: Gather, in: [segments, segment_ids], out: s}
      - {op: Add, in: [w, p], out: wp}
      - {op: Add, in: [wp, s], out: sum}
      - {op: LayerNormalization, in: [sum, gamma, beta], out: y, attrs: {epsilon: 0.25}}
    variants:
      <<: &near_misses
        i32_ids:             {inputs: {ids: {dtype: i32}}}
        negative_ids:        {inputs: {ids: {data: [[-1, 0, 2], [1, -4, -2]]}}}
        positions_from_two:  {constants: {position_ids: {data: [[2, 3, 4], [2, 3, 4]]}}}
        positions_reversed:  {constants: {position_ids: {data: [[2, 1, 0], [2, 1, 0]]}}}
        positions_per_batch: {constants: {position_ids: {data: [[0, 1, 2], [0, 0, 1]]}}}
        positions_shared:    {constants: {position_ids: {data: [[0, 1, 2]]}}}
        positions_fed:       {inputs: {position_ids: {data: [[4, 1, 0], [2, 2, 3]]}}}
        two_axes:            {constants: {gamma: {shape: [3, 4]}, beta: {shape: [3, 4]}}, nodes: {y: {attrs: {axis: 1}}}}
        two_axes_short_gamma: {nodes: {y: {attrs: {axis: 1}}}}
        no_beta:             {constants: {beta: null}, nodes: {y: {in: [sum, gamma]}}}
        statistics_wanted:   {nodes: {y: {out: [y, mean, inverse]}}}
        sum_is_output:       {outputs: [y, sum]}
        sum_read_again:      {nodes: {z: {op: Add, in: [y, sum]}}}
        words_are_output:    {outputs: [y, w]}
      segments_first:        {nodes: {wp: {in: [w, s]}, sum: {in: [wp, p]}}}
      segments_shared:       {inputs: {segment_ids: {data: [[0, 1, 1]]}}}
      negative_segment_ids:  {inputs: {segment_ids: {data: [[0, -1, -2], [1, 0, -1]]}}}
      words_scaled:          {constants: {k: {dtype: f32, data: 2}}, nodes: {z: {op: Mul, in: [w, k]}, wp: {in: [z, p]}}}
      default_epsilon:
        constants:
          words: {random: {seed: 1, low: -0.002, high: 0.002}}
          positions: {random: {seed: 2, low: -0.002, high: 0.002}}
          segments: {random: {seed: 3, low: -0.002, high: 0.002}}
        nodes: {y: {attrs: {epsilon: null}}}
      words_by_column:
        inputs:
          ids: {shape: [4, 4], random: {seed: 6, high: 4}}
          segment_ids: {shape: [4, 4], random: {seed: 7, high: 2}}
        constants: {position_ids: {data: [[0, 1, 2, 3], [0, 1, 2, 3], [0, 1, 2, 3], [0, 1, 2, 3]]}}
        nodes: {w: {attrs: {axis: 1}}}

  - name: without_segments
    doc: The table of positions is fed, so its Gather cannot be folded away.
    inputs: {ids: *ids, positions: {dtype: f32, shape: [5, 4], random: {seed: 2, low: -2, high: 2}}}
    constants:
      words: {dtype: f32, shape: [4, 4], random: {seed: 1, low: -2, high: 2}}
      gamma: {dtype: f32, shape: [4], random: {seed: 4, low: 0.5, high: 2}}
      beta: {dtype: f32, shape: [4], random: {seed: 5, low: -2, high: 2}}
      position_ids: *range
    graph:
      - {op: Gather, in: [words, ids], out: w}
      - {op: Gather, in: [positions, position_ids], out: p}
      - {op: Add, in: [w, p], out: sum}
      - {op: LayerNormalization, in: [sum, gamma, beta], out: y, attrs: {epsilon: 0.25}}
    variants: *near_misses

  - name: positions_by_range
    doc: The extents are symbolic, so the positions are counted out on each run.
    inputs: {ids: {dtype: i64, shape: [batch, length]}}
    constants:
      <<: *tables
      axis: {dtype: i64, data: 1}
      start: {dtype: i64, data: 0}
      step: {dtype: i64, data: 1}
      front: {dtype: i64, data: [0]}
    graph:
      - {op: Shape, in: ids, out: shape}
      - {op: Gather, in: [shape, axis], out: count}
      - {op: Cast, in: count, out: limit, attrs: {to: i64}}
      - {op: Range, in: [start, limit, step], out: range}
      - {op: Unsqueeze, in: [range, front], out: row}
      - {op: Shape, in: ids, out: whole}
      - {op: Expand, in: [row, whole], out: position_ids}
      - {op: Gather, in: [words, ids], out: w}
      - {op: Gather, in: [positions, position_ids], out: p}
      - {op: Add, in: [w, p], out: sum}
      - {op: LayerNormalization, in: [sum, gamma, beta], out: y, attrs: {epsilon: 0.25}}
    expect: null
    runs:
      - inputs: {ids: {dtype: i64, data: [[3, 0, 2], [1, 3, 1], [2, 2, 0]]}}
        expect: {every_output: {npz: patterns/embedding.npz, key: $case}}
    variants:
      only_the_last:  {constants: {start: {data: 2}}}
      only_the_first: {constants: {step: {data: 3}}}
      along_batch:    {constants: {front: {data: [1]}}}

  - name: before_attention
    doc: BERT's first layer, since some optimisers fuse embeddings only where attention follows.
    opset: 12
    tolerance: {rtol: 1e-4, atol: 1e-4}  # Four products in a row follow the normalisation.
    inputs:
      ids: {dtype: i64, shape: [batch, length]}
      segment_ids: {dtype: i64, shape: [batch, length]}
      mask: {dtype: i64, shape: [batch, length]}
    constants:
      <<: *tables
      segments: {dtype: f32, shape: [2, 4], random: {seed: 3, low: -2, high: 2}}
      axis: {dtype: i64, data: 1}
      start: {dtype: i64, data: 0}
      step: {dtype: i64, data: 1}
      two: {dtype: f32, data: 2}
      eps: {dtype: f32, data: 0.25}
      wq: {dtype: f32, shape: [4, 4], random: {seed: 6, low: -0.5, high: 0.5}}
      wk: {dtype: f32, shape: [4, 4], random: {seed: 7, low: -0.5, high: 0.5}}
      wv: {dtype: f32, shape: [4, 4], random: {seed: 8, low: -0.5, high: 0.5}}
      wo: {dtype: f32, shape: [4, 4], random: {seed: 9, low: -0.5, high: 0.5}}
      bias: {dtype: f32, shape: [4], random: {seed: 10, low: -1, high: 1}}
      heads: {dtype: i64, data: [0, 0, 2, 2]}
      hidden: {dtype: i64, data: [0, 0, 4]}
      scale: {dtype: f32, data: 1.4142135}
      one: {dtype: f32, data: 1}
      fill: {dtype: f32, data: -10000}
    graph:
      - {op: Shape, in: ids, out: shape}
      - {op: Gather, in: [shape, axis], out: count}
      - {op: Range, in: [start, count, step], out: range}
      - {op: Unsqueeze, in: range, out: row, attrs: {axes: [0]}}
      - {op: Expand, in: [row, shape], out: position_ids}
      - {op: Gather, in: [words, ids], out: w}
      - {op: Gather, in: [positions, position_ids], out: p}
      - {op: Gather, in: [segments, segment_ids], out: s}
      - {op: Add, in: [w, p], out: wp}
      - {op: Add, in: [wp, s], out: sum}
      - {op: ReduceMean, in: sum, out: mean, attrs: {axes: [-1]}}
      - {op: Sub, in: [sum, mean], out: d}
      - {op: Pow, in: [d, two], out: square}
      - {op: ReduceMean, in: square, out: var, attrs: {axes: [-1]}}
      - {op: Add, in: [var, eps], out: e}
      - {op: Sqrt, in: e, out: sd}
      - {op: Div, in: [d, sd], out: unit}
      - {op: Mul, in: [unit, gamma], out: weighted}
      - {op: Add, in: [weighted, beta], out: n}
      - {op: MatMul, in: [n, wq], out: qm}
      - {op: Add, in: [qm, bias], out: qa}
      - {op: Reshape, in: [qa, heads], out: qr}
      - {op: Transpose, in: qr, out: q, attrs: {perm: [0, 2, 1, 3]}}
      - {op: MatMul, in: [n, wk], out: km}
      - {op: Add, in: [km, bias], out: ka}
      - {op: Reshape, in: [ka, heads], out: kr}
      - {op: Transpose, in: kr, out: k, attrs: {perm: [0, 2, 3, 1]}}
      - {op: MatMul, in: [n, wv], out: vm}
      - {op: Add, in: [vm, bias], out: va}
      - {op: Reshape, in: [va, heads], out: vr}
      - {op: Transpose, in: vr, out: v, attrs: {perm: [0, 2, 1, 3]}}
      - {op: Unsqueeze, in: mask, out: u1, attrs: {axes: [1]}}
      - {op: Unsqueeze, in: u1, out: u2, attrs: {axes: [2]}}
      - {op: Cast, in: u2, out: kept, attrs: {to: f32}}
      - {op: Sub, in: [one, kept], out: dropped}
      - {op: Mul, in: [dropped, fill], out: penalty}
      - {op: MatMul, in: [q, k], out: scores}
      - {op: Div, in: [scores, scale], out: scaled}
      - {op: Add, in: [scaled, penalty], out: masked}
      - {op: Softmax, in: masked, out: weights, attrs: {axis: 3}}
      - {op: MatMul, in: [weights, v], out: context}
      - {op: Transpose, in: context, out: ct, attrs: {perm: [0, 2, 1, 3]}}
      - {op: Reshape, in: [ct, hidden], out: cr}
      - {op: MatMul, in: [cr, wo], out: om}
      - {op: Add, in: [om, bias], out: oa}
      - {op: Add, in: [oa, n], out: y}
    expect: null
    runs:
      - inputs: &sentences
          ids: {dtype: i64, data: [[3, 0, 2], [1, 3, 1], [2, 2, 0]]}
          segment_ids: {dtype: i64, data: [[0, 0, 1], [1, 0, 1], [0, 1, 1]]}
          mask: {dtype: i64, data: [[1, 1, 1], [1, 1, 0], [1, 0, 1]]}
        expect: &stored {every_output: {npz: patterns/embedding.npz, key: $case}}
    variants:
      only_the_last:      {constants: {start: {data: 2}}}
      only_the_first:     {constants: {step: {data: 3}}}
      along_batch:        {nodes: {row: {attrs: {axes: [1]}}}}
      positions_constant: {nodes: {shape: null, count: null, range: null, row: null}, constants: {position_ids: {dtype: i64, data: [[2, 3, 4]]}}}
      segments_first:     {nodes: {wp: {in: [w, s]}, sum: {in: [wp, p]}}}
      sum_is_output:      {outputs: [y, sum]}
      words_are_output:   {outputs: [y, w]}
      negative_ids:
        runs:
          - inputs: {<<: *sentences, ids: {dtype: i64, data: [[-1, 0, 2], [1, -4, 1], [2, -2, 0]]}}
            expect: *stored
