# Rotary embeddings as exporters spell them out, which optimisers fuse into one node.
# Each result is a sum of two products below 2, so it is rounded three times at most.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-5, f16: {rtol: 1e-2, atol: 1e-2}}
  expect: {every_output: {npz: patterns/rotary.npz, key: $case}}
  inputs:
    x: {dtype: f32, shape: [1, 3, 3, 4], random: {seed: 1, low: -2, high: 2}}
    position_ids: {dtype: i64, data: [[3, 0, 2]]}
cases:
  - name: halves
    doc: x * cos + rotate_half(x) * sin, as Llama writes it.
    constants:
      <<: &shared
        angles: {dtype: f32, shape: [4, 2], random: {seed: 2, low: -3, high: 3}}
        zero: {dtype: i64, data: [0]}
        end: {dtype: i64, data: [9223372036854775807]}
        last: {dtype: i64, data: [-1]}
        head_axis: {dtype: i64, data: [1]}
      middle: {dtype: i64, data: [2]}
    graph:
      - {op: Gather, in: [angles, position_ids], out: a}
      - {op: Concat, in: [a, a], out: doubled, attrs: {axis: -1}}
      - {op: Unsqueeze, in: [doubled, head_axis], out: u}
      - {op: Cos, in: u, out: cos}
      - {op: Sin, in: u, out: sin}
      - {op: Slice, in: [x, zero, middle, last], out: front}
      - {op: Slice, in: [x, middle, end, last], out: back}
      - {op: Neg, in: back, out: negated}
      - {op: Concat, in: [negated, front], out: turned, attrs: {axis: -1}}
      - {op: Mul, in: [x, cos], out: xc}
      - {op: Mul, in: [turned, sin], out: ts}
      - {op: Add, in: [xc, ts], out: y}
    variants:
      opset_23:             {opset: 23}
      positions_constant:   {constants: {position_ids: {}}}
      negative_positions:   {inputs: {position_ids: {data: [[-1, 0, -3]]}}}
      positions_shared:     {inputs: {x: {shape: [2, 3, 3, 4]}}}
      heads_after_sequence: {constants: {head_axis: {data: [2]}}}
      uneven_halves:        {constants: {middle: {data: [1]}}}
      front_negated:        {nodes: {negated: {in: front}, turned: {in: [back, negated]}}}
      halves_not_swapped:   {nodes: {turned: {in: [front, negated]}}}
      not_negated:          {nodes: {negated: null, turned: {in: [back, front]}}}
      sin_and_cos_swapped:  {nodes: {xc: {in: [x, sin]}, ts: {in: [turned, cos]}}}
      subtracted:           {nodes: {y: {op: Sub}}}
      angles_differ_by_half: {nodes: {b: {op: Add, in: [a, a]}, doubled: {in: [a, b]}}}
      turned_is_output:     {outputs: [y, turned]}

  - name: interleaved
    doc: Neighbouring elements make a pair, as in GPT-J.
    constants:
      <<: *shared
      one: {dtype: i64, data: [1]}
      two: {dtype: i64, data: [2]}
      merged: {dtype: i64, data: [0, 0, 0, 4]}
    graph:
      - {op: Gather, in: [angles, position_ids], out: a}
      - {op: Unsqueeze, in: [a, head_axis], out: u}
      - {op: Cos, in: u, out: cos}
      - {op: Sin, in: u, out: sin}
      - {op: Slice, in: [x, zero, end, last, two], out: even}
      - {op: Slice, in: [x, one, end, last, two], out: odd}
      - {op: Mul, in: [even, cos], out: ec}
      - {op: Mul, in: [odd, sin], out: os}
      - {op: Mul, in: [even, sin], out: es}
      - {op: Mul, in: [odd, cos], out: oc}
      - {op: Sub, in: [ec, os], out: real}
      - {op: Add, in: [es, oc], out: imaginary}
      - {op: Unsqueeze, in: [real, last], out: ru}
      - {op: Unsqueeze, in: [imaginary, last], out: iu}
      - {op: Concat, in: [ru, iu], out: pairs, attrs: {axis: -1}}
      - {op: Reshape, in: [pairs, merged], out: y}
    variants:
      opset_23:         {opset: 23}
      joined_as_halves: {nodes: {pairs: {attrs: {axis: -2}}}}
      taken_as_halves:  {nodes: {even: {in: [x, zero, two, last]}, odd: {in: [x, two, end, last]}}}
      pair_swapped:     {nodes: {pairs: {in: [iu, ru]}}}
      real_reversed:    {nodes: {real: {in: [os, ec]}}}
