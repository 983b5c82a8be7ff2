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

  - name: gguf_is_refused
    each:
      unknown_format: {format: q4_0, shape: [32], why: format}
      partial_block:  {format: "gguf:q4_0", shape: [2, 16], why: multiple}
      short_payload:  {format: "gguf:q4_0", shape: [64], why: "u8[36]"}
    inputs: {x: {dtype: u8, shape: [18]}}
    graph: [{op: DequantizePacked, in: x, out: y, attrs: {format: $format, shape: $shape}}]
    control: {graph: [{op: DequantizePacked, in: x, out: y, attrs: {format: "gguf:q4_0", shape: [32]}}]}
    expect: {error: {stage: compile, contains: $why}}
