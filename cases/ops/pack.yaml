x-layouts: &layouts
  one_bit:       {codes: [1, 0, 1, 1, 0, 0, 0, 0, 1], count: 9, t: u8, words: [0x0d, 0x01], bits: 1, radix: null, group: null, axis: null}
  nibbles:       {codes: [1, 2, 15], count: 3, t: u8, words: [0x21, 0x0f], bits: 4, radix: null, group: null, axis: null}
  rows_restart:  {codes: [[7, 0, 7], [1, 1, 4]], count: 3, t: u8, words: [[0xc7, 0x01], [0x09, 0x01]], bits: 3, radix: null, group: null, axis: -1}
  first_axis:    {codes: [[1, 2], [3, 4], [5, 6]], count: 3, t: u8, words: [[0x31, 0x42], [0x05, 0x06]], bits: 4, radix: null, group: null, axis: 0}
  whole_bytes:   {codes: [1, 2, 3, 255, 5], count: 5, t: u32, words: [0xff030201, 5], bits: 8, radix: null, group: null, axis: null}
  across_words:  {codes: [0, 0, 0, 0, 127], count: 5, t: u32, words: [0xf0000000, 7], bits: 7, radix: null, group: null, axis: null}
  ternary:       {codes: [2, 1, 0, 0, 1, 1, 1], count: 7, t: u8, words: [86, 4], bits: null, radix: 3, group: 5, axis: null}
  groups_of_7_bits: {codes: [9, 9, 3, 0], count: 4, t: u8, words: [0xe3, 0x01], bits: null, radix: 10, group: 2, axis: null}
  empty:         {codes: [[], []], count: 0, t: u8, words: [[], []], bits: 3, radix: null, group: null, axis: null}
defaults:
  tags: [quantise]
  opset: 29
  tolerance: exact
cases:
  - name: both_ways
    doc: Codes fill each word from its low end. A group is a number whose first digit is the lowest.
    each: *layouts
    inputs: {codes: {dtype: u8, data: $codes}, words: {dtype: $t, data: $words}}
    constants: {count: {dtype: i64, data: $count}}
    graph:
      - {op: Pack, in: codes, out: packed, attrs: {bits: $bits, radix: $radix, group_size: $group, axis: $axis, output_type: $t}}
      - {op: Unpack, in: [words, count], out: unpacked, attrs: {bits: $bits, radix: $radix, group_size: $group, axis: $axis}}
    expect: {outputs: {packed: {dtype: $t, data: $words}, unpacked: {dtype: u8, data: $codes}}}

  - name: padding_is_ignored
    inputs: {words: {dtype: u8, data: [0xf9]}, count: {dtype: i64, data: 2}}
    graph: [{op: Unpack, in: [words, count], out: y, attrs: {bits: 2}}]
    expect: {outputs: {y: {dtype: u8, data: [1, 2]}}}

  - name: refused
    each:
      too_many_bits:  {attrs: {bits: 9}, valid: {bits: 8}, why: bits}
      both_spellings: {attrs: {bits: 2, radix: 4, group_size: 1}, valid: {bits: 2}, why: either}
      group_overflow: {attrs: {radix: 256, group_size: 8}, valid: {radix: 256, group_size: 1}, why: group_size}
    inputs: {x: {dtype: u8, shape: [2]}}
    graph: [{op: Pack, in: x, out: y, attrs: $attrs}]
    control: {graph: [{op: Pack, in: x, out: y, attrs: $valid}]}
    expect: {error: {stage: compile, contains: $why}}

  - name: count_must_fit_the_words
    inputs: {words: {dtype: u8, shape: [2]}}
    constants: {count: {dtype: i64, data: 5}}
    graph: [{op: Unpack, in: [words, count], out: y, attrs: {bits: 4}}]
    control: {constants: {count: {dtype: i64, data: 4}}}
    expect: {error: {stage: compile, contains: words}}

  - name: gguf
    doc: A block starts with an f16 scale, here 0.5. Q4's low nibbles come before its high ones.
    each:
      q4_0:
        format: "gguf:q4_0"
        x: [0x00, 0x38, 0xf0, 0x19, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0x88, 0xa7]
        want: [-4, 0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -0.5, 3.5, -3.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]
      q8_0:
        format: "gguf:q8_0"
        x: [0x00, 0x38, 0x80, 0x7f, 0xff, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6]
        want: [-64, 63.5, -0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3]
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {x: {dtype: u8, data: $x}}
    graph: [{op: DequantizePacked, in: x, out: y, attrs: {format: $format, shape: [1, 32], output_dtype: $t}}]
    expect: {outputs: {y: {dtype: $t, shape: [1, 32], data: $want}}}

  - name: gguf_random_blocks
    doc: >
      Every byte is random. Each seed is one that gives the blocks moderate scales, of both signs
      where they have a sign, so that every result is finite in f16.
    each:
      iq1_m:   {format: iq1_m,   shape: [3, 256], bytes: 168, seed: 74}
      iq1_s:   {format: iq1_s,   shape: [3, 256], bytes: 150, seed: 24}
      iq2_s:   {format: iq2_s,   shape: [3, 256], bytes: 246, seed: 3}
      iq2_xs:  {format: iq2_xs,  shape: [3, 256], bytes: 222, seed: 2}
      iq2_xxs: {format: iq2_xxs, shape: [3, 256], bytes: 198, seed: 2}
      iq3_s:   {format: iq3_s,   shape: [3, 256], bytes: 330, seed: 18}
      iq3_xxs: {format: iq3_xxs, shape: [3, 256], bytes: 294, seed: 18}
      iq4_nl:  {format: iq4_nl,  shape: [2, 64],  bytes: 72, seed: 229}
      iq4_xs:  {format: iq4_xs,  shape: [3, 256], bytes: 408, seed: 28}
      mxfp4:   {format: mxfp4,   shape: [2, 64],  bytes: 68, seed: 12310}
      nvfp4:   {format: nvfp4,   shape: [2, 128], bytes: 144, seed: 51843}
      q1_0:    {format: q1_0,    shape: [3, 128], bytes: 54, seed: 31}
      q2_0:    {format: q2_0,    shape: [2, 128], bytes: 72, seed: 229}
      q2_k:    {format: q2_k,    shape: [3, 256], bytes: 252, seed: 12010}
      q3_k:    {format: q3_k,    shape: [3, 256], bytes: 330, seed: 97}
      q4_0:    {format: q4_0,    shape: [2, 64],  bytes: 72, seed: 229}
      q4_1:    {format: q4_1,    shape: [2, 64],  bytes: 80, seed: 48928}
      q4_k:    {format: q4_k,    shape: [3, 256], bytes: 432, seed: 12059}
      q5_0:    {format: q5_0,    shape: [2, 64],  bytes: 88, seed: 62}
      q5_1:    {format: q5_1,    shape: [2, 64],  bytes: 96, seed: 236652}
      q5_k:    {format: q5_k,    shape: [3, 256], bytes: 528, seed: 4108}
      q6_k:    {format: q6_k,    shape: [3, 256], bytes: 630, seed: 7}
      q8_0:    {format: q8_0,    shape: [2, 64],  bytes: 136, seed: 370}
      q8_1:    {format: q8_1,    shape: [2, 64],  bytes: 144, seed: 27}
      q8_k:    {format: q8_k,    shape: [3, 256], bytes: 876, seed: 3547}
      tq1_0:   {format: tq1_0,   shape: [3, 256], bytes: 162, seed: 27}
      tq2_0:   {format: tq2_0,   shape: [3, 256], bytes: 198, seed: 6}
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {x: {dtype: u8, shape: [$bytes], random: {seed: $seed, low: 0, high: 256}}}
    graph: [{op: DequantizePacked, in: x, out: y, attrs: {format: "gguf:${format}", shape: $shape, output_dtype: $t}}]
    tolerance: bits
    expect: {outputs: {y: {dtype: $t, npz: ops/pack.npz, key: $case}}}

  - name: gguf_whole_codebook
    doc: The blocks name each entry of the codebook in turn. IQ1_M has the same one as IQ1_S.
    each:
      iq1_s:   {format: iq1_s,   blocks: 64}
      iq2_s:   {format: iq2_s,   blocks: 32}
      iq2_xs:  {format: iq2_xs,  blocks: 16}
      iq2_xxs: {format: iq2_xxs, blocks: 8}
      iq3_s:   {format: iq3_s,   blocks: 8}
      iq3_xxs: {format: iq3_xxs, blocks: 4}
    inputs: {x: {npy: "codebooks/${format}_blocks.npy"}}
    graph: [{op: DequantizePacked, in: x, out: y, attrs: {format: "gguf:${format}", shape: [$blocks, 256], output_dtype: f16}}]
    tolerance: bits
    expect: {outputs: {y: {npy: "codebooks/${format}_values.npy"}}}

  - name: gguf_extreme_scales
    doc: Every code meets each scale. The arithmetic is in f32, so it overflows there even for an f64 result.
    tags: [subnormal]
    each:
      q4_0:  # The smallest f16, -0, the largest, and infinity.
        format: q4_0
        shape: [4, 32]
        x: [
          0x01, 0x00, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0x78, 0x69, 0x5a, 0x4b, 0x3c, 0x2d, 0x1e, 0x0f,
          0x00, 0x80, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0x78, 0x69, 0x5a, 0x4b, 0x3c, 0x2d, 0x1e, 0x0f,
          0xff, 0x7b, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0x78, 0x69, 0x5a, 0x4b, 0x3c, 0x2d, 0x1e, 0x0f,
          0x00, 0x7c, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0x78, 0x69, 0x5a, 0x4b, 0x3c, 0x2d, 0x1e, 0x0f]
      mxfp4:  # 0xff is a power of two like the others, not NaN.
        format: mxfp4
        shape: [4, 32]
        x: [
          0x00, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0x78, 0x69, 0x5a, 0x4b, 0x3c, 0x2d, 0x1e, 0x0f,
          0x01, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0x78, 0x69, 0x5a, 0x4b, 0x3c, 0x2d, 0x1e, 0x0f,
          0xfe, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0x78, 0x69, 0x5a, 0x4b, 0x3c, 0x2d, 0x1e, 0x0f,
          0xff, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0x78, 0x69, 0x5a, 0x4b, 0x3c, 0x2d, 0x1e, 0x0f]
      nvfp4:  # Eight scales. The top bit is ignored, except that 0x7f is zero and 0xff is not.
        format: nvfp4
        shape: [2, 64]
        x: [
          0x00, 0x01, 0x07, 0x08, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87,
          0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87,
          0x7e, 0x7f, 0xb8, 0xff, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87,
          0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87, 0xf0, 0xe1, 0xd2, 0xc3, 0xb4, 0xa5, 0x96, 0x87]
    matrix: {t: [f16, f64]}
    inputs: {x: {dtype: u8, data: $x}}
    graph: [{op: DequantizePacked, in: x, out: y, attrs: {format: "gguf:${format}", shape: $shape, output_dtype: $t}}]
    expect: {outputs: {y: {dtype: $t, npz: ops/pack.npz, key: $case}}}

  - name: gguf_empty
    doc: Without `output_dtype`, the result is f32.
    each: {no_rows: {shape: [0, 256]}, empty_rows: {shape: [2, 0]}}
    inputs: {x: {dtype: u8, shape: [0], data: []}}
    graph: [{op: DequantizePacked, in: x, out: y, attrs: {format: "gguf:iq2_xs", shape: $shape}}]
    expect: {outputs: {y: {dtype: f32, shape: $shape, data: []}}}

  - name: gguf_is_refused
    each:
      unknown_format: {format: q4_0, shape: [32], why: format}
      partial_block:  {format: "gguf:q4_0", shape: [2, 16], why: multiple}
      short_payload:  {format: "gguf:q4_0", shape: [64], why: "u8[36]"}
    inputs: {x: {dtype: u8, shape: [18]}}
    graph: [{op: DequantizePacked, in: x, out: y, attrs: {format: $format, shape: $shape}}]
    control: {graph: [{op: DequantizePacked, in: x, out: y, attrs: {format: "gguf:q4_0", shape: [32]}}]}
    expect: {error: {stage: compile, contains: $why}}
