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
