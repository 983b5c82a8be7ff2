# DepthToSpace and SpaceToDepth. The two orders differ only where several channels remain.
x-y: &y {npz: ops/blocks.npz, key: $case}
defaults:
  tolerance: bits
  inputs: {x: {dtype: f32, shape: $shape, random: {seed: 1}}}
cases:
  - name: depth_to_space
    each:
      ones:   {shape: [2, 3, 2, 1], block: 1}
      twos:   {shape: [2, 12, 2, 3], block: 2}
      threes: {shape: [2, 18, 3, 2], block: 3}
      fours:  {shape: [1, 32, 1, 3], block: 4}
      empty:  {shape: [0, 8, 2, 3], block: 2}
    matrix: {mode: [null, DCR, CRD]}
    graph: [{op: DepthToSpace, in: x, out: y, attrs: {blocksize: $block, mode: $mode}}]
    expect: {outputs: {y: *y}}

  - name: space_to_depth
    each: &spaces
      ones:   {shape: [2, 3, 2, 1], block: 1}
      twos:   {shape: [2, 3, 4, 6], block: 2}
      threes: {shape: [2, 2, 9, 6], block: 3}
      empty:  {shape: [0, 2, 4, 6], block: 2}
    graph: [{op: SpaceToDepth, in: x, out: y, attrs: {blocksize: $block}}]
    expect: {outputs: {y: *y}}

  - name: space_to_depth_by_mode
    opset: 28
    each: *spaces
    matrix: {mode: [DCR, CRD]}
    graph: [{op: SpaceToDepth, in: x, out: y, attrs: {blocksize: $block, mode: $mode}}]
    expect: {outputs: {y: *y}}

  - name: refused
    each:
      indivisible: {shape: [1, 6, 2, 3], block: 2, why: do not divide}
      rank_3:      {shape: [4, 2, 2], block: 2, why: rank 4}
      no_block:    {shape: [1, 4, 2, 2], block: 0, why: must be positive}
    matrix: {op: [DepthToSpace, SpaceToDepth]}
    graph: [{op: $op, in: x, out: y, attrs: {blocksize: $block}}]
    control:
      inputs: {x: {dtype: f32, shape: [1, 4, 2, 2]}}
      graph: [{op: $op, in: x, out: y, attrs: {blocksize: 2}}]
    expect: {error: {stage: compile, contains: $why}}
