x-y: &y {npz: ops/tile.npz, key: $case}
defaults:
  tolerance: bits
  constants: {repeats: &repeats {dtype: i64, data: $repeats}}
  graph: [{op: Tile, in: [x, repeats], out: y}]
cases:
  - name: repeats
    each: &rows
      vector:       {shape: [3], repeats: [5]}
      once:         {shape: [2, 3], repeats: [1, 1]}
      first_axis:   {shape: [2, 3], repeats: [3, 1]}
      middle_axis:  {shape: [2, 3, 2], repeats: [1, 3, 1]}
      every_axis:   {shape: [2, 3, 2], repeats: [2, 1, 3]}
      unit_extents: {shape: [1, 3, 1], repeats: [2, 2, 3]}
      rank_5:       {shape: [2, 1, 2, 3, 2], repeats: [1, 2, 2, 1, 2]}
      odd_sizes:    {shape: [2, 17], repeats: [2, 7]}
      zero_times:   {shape: [2, 3], repeats: [2, 0]}
      empty:        {shape: [0, 3], repeats: [2, 2]}
    inputs: {x: {dtype: f32, shape: $shape, random: {seed: 1}}}
    expect: {outputs: {y: *y}}

  - name: fed_repeats
    each: *rows
    constants: null
    inputs: {x: {dtype: i32, shape: $shape, random: {seed: 1, high: 999}}, repeats: *repeats}
    expect: {outputs: {y: *y}}

  - name: scalar
    each: {no_repeats: {repeats: []}}
    inputs: {x: {dtype: f32, data: 3}}
    expect: {outputs: {y: {dtype: f32, data: 3}}}

  - name: refused
    each:
      too_few:  {repeats: [2], why: one entry for each axis}
      negative: {repeats: [1, -1], why: negative}
    inputs: {x: {dtype: f32, shape: [2, 3]}}
    control: {constants: {repeats: {dtype: i64, data: [1, 2]}}}
    expect: {error: {stage: compile, contains: $why}}
