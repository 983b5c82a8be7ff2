# Ops that only move elements must keep every bit of the small dtypes. Most tensors have an odd length,
# so that a packed one ends inside a byte. Each dtype runs at an opset in which all these ops take it.
x-dtypes: &dtypes
  f8e4m3fn:   {t: f8e4m3fn,   v: 21, a: 448,   b: -0.0,    c: 0.015625, d: -1.125}
  f8e4m3fnuz: {t: f8e4m3fnuz, v: 21, a: 240,   b: -240,    c: 0.015625, d: -1.125}
  f8e5m2:     {t: f8e5m2,     v: 21, a: 57344, b: -0.0,    c: -.inf,    d: -1.25}
  f8e5m2fnuz: {t: f8e5m2fnuz, v: 21, a: 57344, b: -32768,  c: 0.015625, d: -1.25}
  f8e8m0: {t: f8e8m0, v: 24, a: 1.7014118346046923e+38, b: 1.1754943508222875e-38, c: 1, d: 0.5}
  f4e2m1: {t: f4e2m1, v: 23, a: 6,  b: -0.0, c: 0.5, d: -3}
  i4:     {t: i4,     v: 21, a: -8, b: 7,    c: -1,  d: 2}
  u4:     {t: u4,     v: 21, a: 15, b: 8,    c: 7,   d: 1}
  i2:     {t: i2,     v: 25, a: -2, b: 1,    c: -1,  d: 0}
  u2:     {t: u2,     v: 25, a: 3,  b: 2,    c: 1,   d: 0}
defaults:
  opset: $v
  tolerance: bits
  each: *dtypes
  inputs: {x: &square {dtype: $t, data: [[$a, $b, $c], [$d, $a, $b], [$c, $d, $a]]}}
cases:
  - name: identity
    graph: [{op: Identity, in: x, out: y}]
    expect: {outputs: {y: *square}}

  - name: constants
    inputs: {shape: {dtype: i64, data: [3]}}
    constants: {k: &line {dtype: $t, data: [$d, $c, $b, $a, $c]}}
    graph:
      - {op: Constant, out: y, attrs: {value: *square}}
      - {op: ConstantOfShape, in: shape, out: filled, attrs: {value: {dtype: $t, data: [$a]}}}
      - {op: Identity, in: k, out: kept}
    expect: {outputs: {y: *square, filled: {dtype: $t, data: [$a, $a, $a]}, kept: *line}}

  - name: reshapes
    constants: {shape: {dtype: i64, data: [9, 1]}, last: {dtype: i64, data: [-1]}}
    graph:
      - {op: Reshape, in: [x, shape], out: column}
      - {op: Squeeze, in: [column, last], out: line}
      - {op: Unsqueeze, in: [x, last], out: cube}
      - {op: Flatten, in: x, out: row, attrs: {axis: 0}}
    expect:
      outputs:
        line: {dtype: $t, data: &flat [$a, $b, $c, $d, $a, $b, $c, $d, $a]}
        cube: {dtype: $t, shape: [3, 3, 1], data: *flat}
        row:  {dtype: $t, shape: [1, 9], data: *flat}

  - name: measured
    doc: Elements are counted, not bytes.
    graph: [{op: Shape, in: x, out: shape}, {op: Size, in: x, out: size}]
    expect: {outputs: {shape: {dtype: i64, data: [3, 3]}, size: {dtype: i64, data: 9}}}

  - name: transpose
    graph: [{op: Transpose, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[$a, $d, $c], [$b, $a, $d], [$c, $b, $a]]}}}

  - name: pad
    inputs: {x: *line, value: {dtype: $t, data: $a}}
    constants: {pads: {dtype: i64, data: [1, 1]}}
    graph:
      - {op: Pad, in: [x, pads, value], out: filled}
      - {op: Pad, in: [x, pads], out: wrapped, attrs: {mode: wrap}}
    expect:
      outputs:
        filled:  {dtype: $t, data: [$a, $d, $c, $b, $a, $c, $a]}
        wrapped: {dtype: $t, data: [$c, $d, $c, $b, $a, $c, $d]}

  - name: tensor_scatter
    opset: 24
    each:
      f8e4m3fn:   {t: f8e4m3fn,   a: 448,   b: -0.0,   c: -1.125}
      f8e4m3fnuz: {t: f8e4m3fnuz, a: 240,   b: -240,   c: -1.125}
      f8e5m2:     {t: f8e5m2,     a: 57344, b: -.inf,  c: -1.25}
      f8e5m2fnuz: {t: f8e5m2fnuz, a: 57344, b: -32768, c: -1.25}
      f8e8m0:     {t: f8e8m0,     a: 65536, b: 1,      c: 0.5}
      f4e2m1:     {t: f4e2m1,     a: 6,     b: -0.0,   c: 0.5}
      i4:         {t: i4,         a: -8,    b: 7,      c: -1}
      u4:         {t: u4,         a: 15,    b: 8,      c: 7}
    inputs:
      cache:  {dtype: $t, shape: [1, 3, 3], fill: $a}
      update: {dtype: $t, data: [[[$b, $c, $b]]]}
      at:     {dtype: i64, data: [1]}
    graph: [{op: TensorScatter, in: [cache, update, at], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[[$a, $a, $a], [$b, $c, $b], [$a, $a, $a]]]}}}

  - name: if
    inputs: {x: *square, flag: {dtype: bool, shape: []}}
    graph:
      - op: If
        in: flag
        out: y
        attrs:
          then_branch: {graph: [{op: Identity, in: x, out: captured}], outputs: [captured]}
          else_branch: {graph: [{op: Constant, out: own, attrs: {value: &other {dtype: $t, shape: [3, 3], fill: $b}}}], outputs: [own]}
    runs:
      - {inputs: {flag: {dtype: bool, data: true}}, expect: {outputs: {y: *square}}}
      - {inputs: {flag: {dtype: bool, data: false}}, expect: {outputs: {y: *other}}}

  - name: loop
    doc: Two values swap places on each trip. The second row of the scan output starts inside a byte.
    inputs:
      trips: {dtype: i64, data: 3}
      p: &first {dtype: $t, data: [$a, $b, $c]}
      q: &second {dtype: $t, data: [$d, $a, $b]}
    constants: {go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, p, q]
        out: [last_p, last_q, seen]
        attrs:
          body:
            params: [trip, going, old_p, old_q]
            graph:
              - {op: Identity, in: going, out: still}
              - {op: Identity, in: old_q, out: new_p}
              - {op: Identity, in: old_p, out: new_q}
              - {op: Identity, in: old_p, out: row}
            outputs: [still, new_p, new_q, row]
    expect: {outputs: {last_p: *second, last_q: *first, seen: {dtype: $t, data: [[$a, $b, $c], [$d, $a, $b], [$a, $b, $c]]}}}

  - name: scan
    doc: Each row comes out one trip late.
    inputs: {start: {dtype: $t, data: [$b, $b, $d]}, x: *square}
    graph:
      - op: Scan
        in: [start, x]
        out: [last, y]
        attrs:
          num_scan_inputs: 1
          body:
            params: [held, row]
            graph: [{op: Identity, in: row, out: next}, {op: Identity, in: held, out: late}]
            outputs: [next, late]
    expect:
      outputs:
        last: {dtype: $t, data: [$c, $d, $a]}
        y: {dtype: $t, data: [[$b, $b, $d], [$a, $b, $c], [$d, $a, $b]]}

  - name: dropout
    doc: Outside training nothing is dropped, whatever the ratio.
    opset: 22
    each: null
    matrix: {t: [f8e4m3fn, f8e4m3fnuz, f8e5m2, f8e5m2fnuz]}
    inputs: {x: &kept {dtype: $t, data: [224, -1.25, 0.015625]}, ratio: {dtype: $t, data: 0.5}}
    graph: [{op: Dropout, in: [x, ratio], out: [y, mask]}]
    expect: {outputs: {y: *kept, mask: {dtype: bool, shape: [3], fill: true}}}

  - name: bit_cast
    doc: The same patterns, read as another dtype of that width and back.
    opset: 26
    each:
      f8e4m3fn:   {t: f8e4m3fn,   x: [448, -0.0, 1],    other: u8, y: [0x7e, 0x80, 0x38]}
      f8e4m3fnuz: {t: f8e4m3fnuz, x: [240, -240, 1],    other: u8, y: [0x7f, 0xff, 0x40]}
      f8e5m2:     {t: f8e5m2,     x: [57344, -.inf, 1], other: u8, y: [0x7b, 0xfc, 0x3c]}
      f8e5m2fnuz: {t: f8e5m2fnuz, x: [57344, -1, 1],    other: i8, y: [127, -64, 64]}
      f8e8m0:     {t: f8e8m0,     x: [0.5, 1, 2],       other: u8, y: [126, 127, 128]}
      f4e2m1:     {t: f4e2m1,     x: [6, -0.0, -0.5],   other: u4, y: [7, 8, 9]}
      i4:         {t: i4,         x: [-8, 7, -1],       other: u4, y: [8, 7, 15]}
      i2:         {t: i2,         x: [-2, 1, -1, 0, 1], other: u2, y: [2, 1, 3, 0, 1]}
    inputs: {x: &these {dtype: $t, data: $x}, w: &those {dtype: $other, data: $y}}
    graph:
      - {op: BitCast, in: x, out: y, attrs: {to: $other}}
      - {op: BitCast, in: w, out: back, attrs: {to: $t}}
    expect: {outputs: {y: *those, back: *these}}

  - name: bit_cast_to_a_byte
    doc: Four bits are not eight, though an engine may store them in a byte.
    opset: 26
    each: null
    tolerance: null
    inputs: {x: {dtype: u4, data: [1, 2]}}
    graph: [{op: BitCast, in: x, out: y, attrs: {to: u8}}]
    control: {graph: [{op: BitCast, in: x, out: y, attrs: {to: i4}}]}
    expect: {error: {stage: compile}}

  - name: classified
    doc: The patterns that are NaN or infinite in one float8 format are numbers in another.
    opset: 20
    each:
      f8e4m3fn:   {t: f8e4m3fn,   nan: [0, 0, 0, 1, 0, 0, 1], inf: &none [0, 0, 0, 0, 0, 0, 0], below: *none}
      f8e4m3fnuz: {t: f8e4m3fnuz, nan: [0, 0, 0, 0, 1, 0, 0], inf: *none, below: *none}
      f8e5m2:     {t: f8e5m2,     nan: [0, 0, 1, 1, 0, 0, 1], inf: [0, 1, 0, 0, 0, 1, 0], below: [0, 0, 0, 0, 0, 1, 0]}
      f8e5m2fnuz: {t: f8e5m2fnuz, nan: [0, 0, 0, 0, 1, 0, 0], inf: *none, below: *none}
    inputs: {x: {dtype: $t, bits: [0x78, 0x7c, 0x7d, 0x7f, 0x80, 0xfc, 0xff]}}
    graph:
      - {op: IsNaN, in: x, out: is_nan}
      - {op: IsInf, in: x, out: is_inf}
      - {op: IsInf, in: x, out: is_below, attrs: {detect_positive: 0}}
    expect: {outputs: {is_nan: {dtype: bool, data: $nan}, is_inf: {dtype: bool, data: $inf}, is_below: {dtype: bool, data: $below}}}

  - name: pad_by_default
    each:
      f8e4m3fnuz: {t: f8e4m3fnuz, v: 21, tags: []}
      i4:         {t: i4,         v: 21, tags: []}
      f8e8m0:     {t: f8e8m0,     v: 24, tags: [house-rule]}
    tags: $tags
    inputs: {x: {dtype: $t, bits: [9, 7]}}
    constants: {pads: {dtype: i64, data: [1, 2]}}
    graph: [{op: Pad, in: [x, pads], out: y}]
    expect: {outputs: {y: {dtype: $t, bits: [0, 9, 7, 0, 0]}}}
