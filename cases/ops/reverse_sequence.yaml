x-y: &y {npz: ops/reverse_sequence.npz, key: $case}
defaults:
  tolerance: bits
  inputs: {x: {dtype: f32, shape: $shape, random: {seed: 1}}, lengths: {dtype: i64, data: $lengths}}
  graph: [{op: ReverseSequence, in: [x, lengths], out: y, attrs: $attrs}]
cases:
  - name: layouts
    each:
      time_first:  {shape: [5, 3, 2], lengths: [5, 2, 3], attrs: null}
      square:      {shape: [3, 3], lengths: [2, 3, 1], attrs: null}
      batch_first: {shape: [3, 5, 2], lengths: [4, 1, 5], attrs: &batch_first {batch_axis: 0, time_axis: 1}}
      rank_5:      {shape: [2, 3, 2, 1, 3], lengths: [2, 3], attrs: *batch_first}
      length_zero: {shape: [2, 3], lengths: [0, 2], attrs: *batch_first}
      long:        {shape: [67, 2], lengths: [33, 67], attrs: null}
    expect: {outputs: {y: *y}}

  - name: refused
    each:
      one_axis_twice:  {shape: [2, 2], lengths: [1, 1], attrs: {batch_axis: 0}, why: are both 0}
      too_few_lengths: {shape: [2, 3], lengths: [1, 1], attrs: {batch_axis: 1}, why: "shape [3]"}
    control:
      inputs: {x: {dtype: f32, shape: [2, 2]}}
      graph: [{op: ReverseSequence, in: [x, lengths], out: y, attrs: {batch_axis: 1}}]
    expect: {error: {stage: compile, contains: $why}}

  - name: length_out_of_range
    tags: [house-rule]
    each:
      too_long: {shape: [2, 1], lengths: [3], attrs: null}
      negative: {shape: [2, 1], lengths: [-1], attrs: null}
    control: {inputs: {lengths: {dtype: i64, data: [2]}}}
    expect: {error: {stage: run, contains: a sequence has length}}
