defaults:
  tolerance: exact
  graph: [{op: Unique, in: x, out: [y, first, inverse, counts], attrs: $attrs}]
cases:
  - name: every_dtype
    doc: a < b < c
    each:
      i8:   {opset: 21, t: i8,   a: -128, b: -1, c: 127}
      i16:  {opset: 21, t: i16,  a: -32768, b: 32766, c: 32767}
      i32:  {opset: 21, t: i32,  a: -2147483648, b: 2147483646, c: 2147483647}
      i64:  {opset: 21, t: i64,  a: -1, b: 9007199254740992, c: 9007199254740993}
      u8:   {opset: 21, t: u8,   a: 0, b: 127, c: 255}
      u16:  {opset: 21, t: u16,  a: 0, b: 32767, c: 65535}
      u32:  {opset: 21, t: u32,  a: 0, b: 4294967294, c: 4294967295}
      u64:  {opset: 21, t: u64,  a: 0, b: 18446744073709551614, c: 18446744073709551615}
      f16:  {opset: 21, t: f16,  a: -2, b: -1, c: 65504}
      bf16: {opset: 28, t: bf16, a: -2, b: -1, c: 1.0e+38}
      f32:  {opset: 21, t: f32,  a: -2, b: 1, c: 1.0000001}
      f64:  {opset: 21, t: f64,  a: -2, b: 1, c: 1.0000000000000002}
      inf:  {opset: 21, t: f32,  a: -.inf, b: -1, c: .inf}
    opset: $opset
    inputs: {x: {dtype: $t, data: [$c, $a, $c, $b, $a, $c]}}
    graph: [{op: Unique, in: x, out: [y, first, inverse, counts]}]
    expect:
      outputs:
        y: {dtype: $t, data: [$a, $b, $c]}
        first: {dtype: i64, data: [1, 3, 0]}
        inverse: {dtype: i64, data: [2, 0, 2, 1, 0, 2]}
        counts: {dtype: i64, data: [2, 1, 3]}

  - name: only_the_values
    inputs: {x: {dtype: bool, data: [true, false, true]}}
    graph: [{op: Unique, in: x, out: y}]
    expect: {outputs: {y: {dtype: bool, data: [false, true]}}}

  - name: forms
    each:
      flattened:     {x: [[3, 1], [2, 3]], attrs: null, y: [1, 2, 3], first: [1, 2, 0], inverse: [2, 0, 1, 2], counts: [1, 1, 2]}
      as_they_come:  {x: [3, 1, 1, 2, 3, 1], attrs: {sorted: 0}, y: [3, 1, 2], first: [0, 1, 3], inverse: [0, 1, 1, 2, 0, 1], counts: [2, 3, 1]}
      rows:          {x: &rows [[2, 1], [1, 9], [2, 1], [1, -3]], attrs: {axis: 0}, y: [[1, -3], [1, 9], [2, 1]], first: [3, 1, 0], inverse: [2, 1, 2, 0], counts: [1, 1, 2]}
      unsorted_rows: {x: *rows, attrs: {axis: 0, sorted: 0}, y: [[2, 1], [1, 9], [1, -3]], first: [0, 1, 3], inverse: [0, 1, 0, 2], counts: [2, 1, 1]}
      columns:       {x: [[2, 1, 2], [0, 5, 0]], attrs: {axis: -1}, y: [[1, 2], [5, 0]], first: [1, 0], inverse: [1, 0, 1], counts: [1, 2]}
      empty:         {x: [], attrs: null, y: [], first: [], inverse: [], counts: []}
    matrix: {t: [f32, i64]}
    inputs: {x: {dtype: $t, data: $x}}
    expect:
      outputs:
        y: {dtype: $t, data: $y}
        first: {dtype: i64, data: $first}
        inverse: {dtype: i64, data: $inverse}
        counts: {dtype: i64, data: $counts}

  - name: long
    doc: An unstable sort loses the first occurrences.
    each: {sorted: {attrs: null}}
    inputs: {x: {dtype: i64, shape: [131], random: {seed: 1, low: -9, high: 9}}}
    expect:
      outputs:
        y: {npz: ops/unique.npz, key: y}
        first: {npz: ops/unique.npz, key: first}
        inverse: {npz: ops/unique.npz, key: inverse}
        counts: {npz: ops/unique.npz, key: counts}

  - name: refused
    each: {no_such_axis: {attrs: {axis: 1}}}
    inputs: {x: {dtype: f32, shape: [3]}}
    control: {graph: [{op: Unique, in: x, out: [y, first, inverse, counts], attrs: {axis: 0}}]}
    expect: {error: {stage: compile, contains: out of range}}
