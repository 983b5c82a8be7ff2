# Small dtypes, strings, sequences and optionals. Later releases must give these cases the same ids
# and verdicts. Never edit this file; add another beside it.
format: 1
defaults: {opset: 25}
cases:
  - name: small
    each:
      float8: {t: float8_e4m3fn, bits: [0x7e, 0xb8, 0x01], data: [448, -1, 0.001953125]}
      float4: {t: f4e2m1, bits: [0x7, 0xa, 0x1], data: [6, -1, 0.5]}
      packed: {t: i4, bits: [0x7, 0x8, 0xf], data: [7, -8, -1]}
    inputs: {x: {dtype: $t, bits: $bits}}
    graph: [{op: Cast, in: x, out: y, attrs: {to: f32}}]
    expect: {outputs: {y: {dtype: f32, data: $data}}}

  - name: strings
    inputs: {x: {dtype: string, data: [é, "", "1"]}}
    graph: [{op: StringConcat, in: [x, x], out: y}]
    expect: {outputs: {y: {dtype: string, data: [éé, "", "11"]}}}

  - name: containers
    inputs:
      s: {dtype: seq(f32), data: [[1, 2], {dtype: f32, shape: [1, 1], data: [3]}]}
      none: {dtype: optional(f32), data: []}
    graph:
      - {op: SequenceErase, in: s, out: rest}
      - {op: Optional, in: rest, out: some}
      - {op: OptionalHasElement, in: none, out: has}
    expect:
      outputs:
        some: {dtype: optional(seq(f32)), data: [[[1, 2]]]}
        has: {dtype: bool, data: false}
