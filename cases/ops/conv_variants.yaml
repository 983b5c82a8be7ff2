x-floats: &floats
  f16:  {t: f16, opset: 21}
  bf16: {t: bf16, opset: 22}
  f32:  {t: f32, opset: 21}
  f64:  {t: f64, opset: 21}
x-y: &y {dtype: $t, npz: ops/conv_variants.npz, key: $case}
x-state: &state {dtype: $t, npz: ops/conv_variants.npz, key: "${case}::state", tolerance: bits}
defaults:
  # Sums of a dozen terms below 1.
  tolerance: {atol: 3.0e-6, f16: {atol: 4.0e-3}, bf16: {atol: 3.0e-2}}
cases:
  - name: causal
    matrix: {t: [f16, bf16, f32]}
    each:
      plain:              {opset: 27, length: 17, kernel: 4, kept: 3, in: [x, w], attrs: {}}
      with_past:          {opset: 27, length: 5, kernel: 4, kept: 3, in: [x, w, b, past], attrs: {activation: silu}}
      one_token:          {opset: 27, length: 1, kernel: 4, kept: 3, in: [x, w, "", past], attrs: {activation: swish}}
      shorter_than_state: {opset: 27, length: 2, kernel: 4, kept: 3, in: [x, w, b], attrs: {}}
      one_tap:            {opset: 27, length: 3, kernel: 1, kept: 0, in: [x, w, b], attrs: {}}
      no_tokens:          {opset: 29, length: 0, kernel: 3, kept: 2, in: [x, w, b, past], attrs: {}}
      dilated:            {opset: 29, length: 5, kernel: 3, kept: 4, in: [x, w, b, past], attrs: {dilation: 2}}
    exclude: [{t: [f16, bf16], each: [one_token, shorter_than_state, one_tap, no_tokens, dilated]}]
    opset: $opset
    inputs: {x: {dtype: $t, shape: [2, 3, $length], random: {seed: 1, low: -1, high: 1}}}
    constants:
      w: {dtype: $t, shape: [3, 1, $kernel], random: {seed: 2, low: -1, high: 1}}
      b: {dtype: $t, shape: [3], random: {seed: 3, low: -1, high: 1}}
      past: {dtype: $t, shape: [2, 3, $kept], random: {seed: 4, low: -1, high: 1}}
    graph: [{op: CausalConvWithState, in: $in, out: [y, state], attrs: $attrs}]
    expect: {outputs: {y: *y, state: *state}}

  - name: deform_every_dtype
    doc: The one tap moves down by a half and right by a quarter. Beyond the image lie zeros.
    each: *floats
    opset: $opset
    inputs:
      x: {dtype: $t, data: [[[[8, 16], [32, 64]]]]}
      w: {dtype: $t, data: [[[[1]]]]}
      offsets: {dtype: $t, data: [[[[0.5, 0.5], [0.5, 0.5]], [[0.25, 0.25], [0.25, 0.25]]]]}
    graph: [{op: DeformConv, in: [x, w, offsets], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[[[25, 30], [20, 24]]]]}}}
    tolerance: exact

  - name: deform
    matrix: {t: [f32]}
    each:
      plain:         {w: [2, 4, 2, 3], offsets: [2, 12, 3, 3], mask: [1], in: [x, w, offsets], attrs: {}}
      masked:        {w: [2, 4, 2, 3], offsets: [2, 12, 3, 3], mask: [2, 6, 3, 3], in: [x, w, offsets, b, mask], attrs: {kernel_shape: [2, 3]}}
      groups:        {w: [2, 2, 2, 3], offsets: [2, 12, 3, 3], mask: [1], in: [x, w, offsets, b], attrs: {group: 2}}
      offset_groups: {w: [2, 4, 2, 3], offsets: [2, 24, 3, 3], mask: [2, 12, 3, 3], in: [x, w, offsets, "", mask], attrs: {offset_group: 2}}
      geometry:      {w: [2, 4, 2, 2], offsets: [2, 8, 3, 5], mask: [1], in: [x, w, offsets], attrs: {strides: [2, 1], dilations: [1, 2], pads: [1, 1, 1, 1]}}
    inputs:
      x: {dtype: $t, shape: [2, 4, 4, 5], random: {seed: 1, low: -1, high: 1}}
      offsets: {dtype: $t, shape: $offsets, random: {seed: 2, low: -2, high: 2}}
    constants:
      w: {dtype: $t, shape: $w, random: {seed: 3, low: -1, high: 1}}
      b: {dtype: $t, data: [0.5, -1]}
      mask: {dtype: $t, shape: $mask, random: {seed: 4}}
    graph: [{op: DeformConv, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - name: col2im_every_dtype
    doc: Three blocks of two overlap on a line of four, and overlaps add.
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[[1, 2, 3], [10, 20, 30]]]}}
    constants: &line {image: {dtype: i64, data: [4]}, block: {dtype: i64, data: [2]}}
    graph: [{op: Col2Im, in: [x, image, block], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[[1, 12, 23, 30]]]}}}
    tolerance: exact

  - &col2im_extremes
    name: col2im_extremes
    each:
      i64:  {t: i64, x: [[-1, 9007199254740992, 0], [1, 0, 0]], y: [-1, 9007199254740993, 0, 0]}
    inputs: {x: {dtype: $t, data: [$x]}}
    constants: *line
    graph: [{op: Col2Im, in: [x, image, block], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[$y]]}}}
    tolerance: exact

  - <<: *col2im_extremes
    tags: [house-rule]
    each:
      bool: {t: bool, x: [[true, false, false], [false, true, false]], y: [true, false, true, false]}

  - <<: *col2im_extremes
    tags: [subnormal]
    each:
      f32: {t: f32, x: [[.nan, .inf, 1], [-.inf, 2, 1.0e-45]], y: [.nan, .nan, 3, 1.0e-45]}

  - name: col2im
    matrix: {t: [f32]}
    each:
      plain:     {x: [2, 12, 9], image: [4, 5], block: [2, 3], attrs: {}}
      strides:   {x: [1, 12, 4], image: [6, 5], block: [2, 3], attrs: {strides: [3, 2]}}
      dilations: {x: [1, 12, 3], image: [4, 5], block: [2, 3], attrs: {dilations: [1, 2]}}
      pads:      {x: [1, 6, 35], image: [4, 5], block: [2, 3], attrs: {pads: [0, 1, 2, 3]}}
      volume:    {x: [1, 12, 8], image: [2, 3, 4], block: [1, 2, 3], attrs: {}}
    inputs:
      x: {dtype: $t, shape: $x, random: {seed: 1, low: -1, high: 1}}
      image: {dtype: i64, data: $image}
      block: {dtype: i64, data: $block}
    graph: [{op: Col2Im, in: [x, image, block], out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - name: refused
    each:
      col2im_block_count: {opset: 21, op: Col2Im, in: [z, image, block], out: y, x: [], z: [1, 2, 4], fits: [1, 2, 3], why: blocks}
      causal_channels:    {opset: 27, op: CausalConvWithState, in: [x, z], out: [y, state], x: [1, 2, 4], z: [3, 1, 4], fits: [2, 1, 4], why: weight must}
      deform_offsets:     {opset: 21, op: DeformConv, in: [x, x, z], out: y, x: [1, 1, 2, 2], z: [1, 4, 1, 1], fits: [1, 8, 1, 1], why: offset must}
    opset: $opset
    inputs: {x: {dtype: f32, shape: $x, fill: 1}, z: {dtype: f32, shape: $z, fill: 1}}
    constants: *line
    graph: [{op: $op, in: $in, out: $out}]
    control: {inputs: {z: {dtype: f32, shape: $fits, fill: 1}}}
    expect: {error: {contains: $why}}
