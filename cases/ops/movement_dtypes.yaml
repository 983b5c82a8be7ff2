# Ops that only move elements must keep every bit of every dtype. Each row holds four values that a
# detour through another type would change: extremes, odd values past 2^24 and 2^53, subnormals and -0.
x-dtypes: &dtypes
  bool: {t: bool, a: true, b: false, c: true, d: true, tags: []}
  i8:   {t: i8,   a: -128, b: 127, c: -1, d: 5, tags: []}
  i16:  {t: i16,  a: -32768, b: 32767, c: -1, d: 2049, tags: []}
  i32:  {t: i32,  a: -2147483648, b: 2147483647, c: -1, d: 16777217, tags: []}
  i64:  {t: i64,  a: -9223372036854775808, b: 9223372036854775807, c: -4294967297, d: 9007199254740993, tags: []}
  u8:   {t: u8,   a: 255, b: 128, c: 127, d: 1, tags: []}
  u16:  {t: u16,  a: 65535, b: 32768, c: 2049, d: 1, tags: []}
  u32:  {t: u32,  a: 4294967295, b: 2147483648, c: 16777217, d: 1, tags: []}
  u64:  {t: u64,  a: 18446744073709551615, b: 9223372036854775809, c: 4294967297, d: 9007199254740993, tags: []}
  f16:  {t: f16,  a: 65504, b: -0.0, c: 6.0e-8, d: -1.001, tags: [subnormal]}
  bf16: {t: bf16, a: 3.38e+38, b: -0.0, c: 1.0e-40, d: -1.008, tags: [subnormal]}
  f32:  {t: f32,  a: 3.4028234e+38, b: -1.0000001, c: 0.1, d: 7, tags: []}
  f64:  {t: f64,  a: 1.7976931348623157e+308, b: -0.0, c: 5.0e-324, d: -1.0000000000000002, tags: [subnormal]}
  f32_tiny:      {t: f32, a: -1.0e-45, b: -0.0, c: 1.0e-39, d: -0.0, tags: [subnormal]}
  f32_nonfinite: {t: f32, a: .inf, b: .nan, c: -.inf, d: 2, tags: []}
  f16_nonfinite: {t: f16, a: .nan, b: -.inf, c: 2, d: .inf, tags: []}
x-not-bf16: &not_bf16 [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64, f32_tiny, f32_nonfinite, f16_nonfinite]
# Some ops take bf16 only from opset 28. The other dtypes stay at 21, which more backends know.
x-late-bf16: &late_bf16 [{each: bf16, opset: 21}, {each: *not_bf16, opset: 28}]
defaults:
  tags: $tags
  tolerance: bits
  each: *dtypes
  inputs: {x: &square {dtype: $t, data: [[$a, $b], [$c, $d]]}}
cases:
  - name: identity
    graph: [{op: Identity, in: x, out: y}]
    expect: {outputs: {y: *square}}

  - name: copy
    tags: [house-rule, program-rule]
    graph: [{op: Copy, in: x, out: y}]
    expect: {outputs: {y: *square}}

  - name: constant
    inputs: null
    graph: [{op: Constant, out: y, attrs: {value: *square}}]
    expect: {outputs: {y: *square}}

  - name: constant_of_shape
    inputs: {shape: {dtype: i64, data: [2]}}
    graph:
      - {op: ConstantOfShape, in: shape, out: p, attrs: {value: {dtype: $t, data: [$a]}}}
      - {op: ConstantOfShape, in: shape, out: q, attrs: {value: {dtype: $t, data: [$b]}}}
      - {op: ConstantOfShape, in: shape, out: r, attrs: {value: {dtype: $t, data: [$c]}}}
      - {op: ConstantOfShape, in: shape, out: s, attrs: {value: {dtype: $t, data: [$d]}}}
    expect:
      outputs:
        p: {dtype: $t, data: [$a, $a]}
        q: {dtype: $t, data: [$b, $b]}
        r: {dtype: $t, data: [$c, $c]}
        s: {dtype: $t, data: [$d, $d]}

  - name: reshape
    constants: {shape: {dtype: i64, data: [-1]}}
    graph: [{op: Reshape, in: [x, shape], out: y}]
    expect: {outputs: {y: &line {dtype: $t, data: [$a, $b, $c, $d]}}}

  - name: transpose
    graph: [{op: Transpose, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[$a, $c], [$b, $d]]}}}

  - name: slice
    inputs: {x: *line}
    constants: {starts: {dtype: i64, data: [3]}, ends: {dtype: i64, data: [-5]}, back: {dtype: i64, data: [-1]}}
    graph: [{op: Slice, in: [x, starts, ends, back, back], out: y}]
    expect: {outputs: {y: &reversed {dtype: $t, data: [$d, $c, $b, $a]}}}

  - name: expand
    constants: {shape: {dtype: i64, data: [2, 1, 1]}}
    graph: [{op: Expand, in: [x, shape], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[[$a, $b], [$c, $d]], [[$a, $b], [$c, $d]]]}}}

  - name: concat
    inputs: {x: *square, w: {dtype: $t, data: [[$d], [$a]]}}
    graph: [{op: Concat, in: [x, w], out: y, attrs: {axis: 1}}]
    expect: {outputs: {y: {dtype: $t, data: [[$a, $b, $d], [$c, $d, $a]]}}}

  - name: split
    graph: [{op: Split, in: x, out: [y, z], attrs: {axis: 1, num_outputs: 2}}]
    expect: {outputs: {y: {dtype: $t, data: [[$a], [$c]]}, z: {dtype: $t, data: [[$b], [$d]]}}}

  - name: tile
    constants: {repeats: {dtype: i64, data: [1, 2]}}
    graph: [{op: Tile, in: [x, repeats], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[$a, $b, $a, $b], [$c, $d, $c, $d]]}}}

  - name: pad_with_zeros
    inputs: {x: *line}
    constants: {pads: {dtype: i64, data: [1, 2]}}
    graph: [{op: Pad, in: [x, pads], out: y}]
    expect: {outputs: {y: &padded {dtype: $t, data: [0, $a, $b, $c, $d, 0, 0]}}}

  - name: pad_with_a_value
    inputs: {x: {dtype: $t, data: [$a, $c]}, first: {dtype: $t, data: $b}, second: {dtype: $t, data: $d}}
    constants: {pads: {dtype: i64, data: [1, 1]}}
    graph: [{op: Pad, in: [x, pads, first], out: y}, {op: Pad, in: [x, pads, second], out: z}]
    expect: {outputs: {y: {dtype: $t, data: [$b, $a, $c, $b]}, z: {dtype: $t, data: [$d, $a, $c, $d]}}}

  - name: center_crop_pad
    inputs: {x: *line}
    constants: {shape: {dtype: i64, data: [7]}}
    graph: [{op: CenterCropPad, in: [x, shape], out: y}]
    expect: {outputs: {y: *padded}}

  - name: depth_to_space
    inputs: {x: &deep {dtype: $t, shape: [1, 4, 1, 1], data: [$a, $b, $c, $d]}}
    graph: [{op: DepthToSpace, in: x, out: y, attrs: {blocksize: 2}}]
    expect: {outputs: {y: &wide {dtype: $t, shape: [1, 1, 2, 2], data: [$a, $b, $c, $d]}}}

  - name: space_to_depth
    inputs: {x: *wide}
    graph: [{op: SpaceToDepth, in: x, out: y, attrs: {blocksize: 2}}]
    expect: {outputs: {y: *deep}}

  - name: trilu
    doc: Multiplying by a mask would leave NaN or -0 where zeros belong.
    graph: [{op: Trilu, in: x, out: y}, {op: Trilu, in: x, out: z, attrs: {upper: 0}}]
    expect: {outputs: {y: {dtype: $t, data: [[$a, $b], [0, $d]]}, z: {dtype: $t, data: [[$a, 0], [$c, $d]]}}}

  - name: reverse_sequence
    matrix: &opsets {opset: [21, 28]}
    exclude: *late_bf16
    opset: $opset
    constants: {lengths: {dtype: i64, data: [2, 1]}}
    graph: [{op: ReverseSequence, in: [x, lengths], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[$c, $b], [$a, $d]]}}}

  - name: gather
    inputs: {x: *line, i: &backwards {dtype: i64, data: [3, 2, 1, 0]}}
    graph: [{op: Gather, in: [x, i], out: y}]
    expect: {outputs: {y: *reversed}}

  - name: gather_elements
    inputs: {x: *line, i: *backwards}
    graph: [{op: GatherElements, in: [x, i], out: y}]
    expect: {outputs: {y: *reversed}}

  - name: gather_nd
    inputs: {x: *square, i: {dtype: i64, data: [[1, 1], [1, 0], [0, 1], [0, 0]]}}
    graph: [{op: GatherND, in: [x, i], out: y}]
    expect: {outputs: {y: *reversed}}

  - name: scatter
    opset: 10
    exclude: [{each: bf16}]
    inputs: &scattering {x: *square, i: {dtype: i64, data: [[1, 0]]}, u: {dtype: $t, data: [[$b, $c]]}}
    graph: [{op: Scatter, in: [x, i, u], out: y}]
    expect: &scattered {outputs: {y: {dtype: $t, data: [[$a, $c], [$b, $d]]}}}

  - name: scatter_elements
    inputs: *scattering
    graph: [{op: ScatterElements, in: [x, i, u], out: y}]
    expect: *scattered

  - name: scatter_nd
    inputs: {x: *square, i: {dtype: i64, data: [[1, 0], [0, 1]]}, u: {dtype: $t, data: [$b, $c]}}
    graph: [{op: ScatterND, in: [x, i, u], out: y}]
    expect: *scattered

  - name: tensor_scatter
    opset: 24
    inputs: {x: *square, u: {dtype: $t, data: [[$c], [$b]]}, at: {dtype: i64, data: [1, 0]}}
    graph: [{op: TensorScatter, in: [x, u, at], out: y, attrs: {axis: 1}}]
    expect: *scattered

  - name: one_hot
    doc: Computing `off + hit * (on - off)` would overflow, round or give NaN.
    matrix: *opsets
    exclude: *late_bf16
    opset: $opset
    inputs: {i: {dtype: i64, data: [1]}, first: {dtype: $t, data: [$a, $b]}, second: {dtype: $t, data: [$c, $d]}}
    constants: {depth: {dtype: i64, data: 3}}
    graph: [{op: OneHot, in: [i, depth, first], out: y}, {op: OneHot, in: [i, depth, second], out: z}]
    expect: {outputs: {y: {dtype: $t, data: [[$a, $b, $a]]}, z: {dtype: $t, data: [[$c, $d, $c]]}}}

  - name: compress
    matrix: *opsets
    exclude: *late_bf16
    opset: $opset
    inputs: {x: {dtype: $t, data: [$a, $a, $b, $c, $b, $d]}, keep: {dtype: bool, data: [1, 0, 1, 1, 0, 1]}}
    graph: [{op: Compress, in: [x, keep], out: y}]
    expect: {outputs: {y: *line}}

  - name: optional_get_element
    matrix: *opsets
    exclude: *late_bf16
    opset: $opset
    graph: [{op: OptionalGetElement, in: x, out: y}]
    expect: {outputs: {y: *square}}

  - name: optional_has_element
    matrix: *opsets
    exclude: *late_bf16
    opset: $opset
    graph: [{op: OptionalHasElement, in: x, out: y}]
    expect: {outputs: {y: {dtype: bool, data: true}}}

  - name: if
    inputs: {x: *square, cond: {dtype: bool, data: false}}
    graph:
      - op: If
        in: cond
        out: y
        attrs:
          then_branch: {graph: [{op: Transpose, in: x, out: p}], outputs: [p]}
          else_branch: {graph: [{op: Identity, in: x, out: q}], outputs: [q]}
    expect: {outputs: {y: *square}}

  - name: loop
    constants: {trips: {dtype: i64, data: 1}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: [y, rows]
        attrs:
          body:
            params: [i, cond, carried]
            graph:
              - {op: Identity, in: cond, out: again}
              - {op: Transpose, in: carried, out: next}
              - {op: Identity, in: carried, out: row}
            outputs: [again, next, row]
    expect: {outputs: {y: {dtype: $t, data: [[$a, $c], [$b, $d]]}, rows: {dtype: $t, data: [[[$a, $b], [$c, $d]]]}}}

  - name: scan
    doc: Each step gives out the state and keeps the slice, so the rows come out one step late.
    inputs: {x: *square, start: {dtype: $t, data: [$d, $c]}}
    graph:
      - op: Scan
        in: [start, x]
        out: [last, y]
        attrs:
          num_scan_inputs: 1
          body:
            params: [state, slice]
            graph: [{op: Identity, in: slice, out: next}, {op: Identity, in: state, out: row}]
            outputs: [next, row]
    expect: {outputs: {last: {dtype: $t, data: [$c, $d]}, y: {dtype: $t, data: [[$d, $c], [$a, $b]]}}}
