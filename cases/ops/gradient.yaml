# Every value is a small whole number, so any order of arithmetic is exact.
defaults:
  opset: {ai.onnx: 21, ai.onnx.preview.training: 1}
  tolerance: exact
  inputs:
    a: &a {dtype: f32, data: [1, 2, -3]}
    b: &b {dtype: f32, data: [4, -5, 6]}
x-nodes:
  - &square {op: Mul, in: [a, a], out: square}
  - &terms {op: Mul, in: [square, b], out: terms}
  - &total {op: ReduceSum, in: terms, out: y, attrs: {keepdims: 0}}
cases:
  - name: dtypes
    doc: y is the sum of a^2 b, so the gradients are 2 a b and a^2.
    matrix: {t: [f16, f32, f64]}
    inputs: {a: {dtype: $t, data: [1, 2, -3]}, b: {dtype: $t, data: [4, -5, 6]}}
    graph:
      - *square
      - *terms
      - *total
      - {op: ai.onnx.preview.training.Gradient, in: [a, b], out: [da, db], attrs: {xs: [a, b], y: y}}
    expect:
      outputs:
        y: {dtype: $t, data: 38}
        da: {dtype: $t, data: [8, -20, -36]}
        db: {dtype: $t, data: [1, 4, 9]}

  - name: of_one
    doc: An intermediate value may be one of xs. The operands are the values at which to differentiate.
    each:
      other_is_in_zs: {in: [a, b], xs: [a], zs: [b], want: [8, -20, -36]}
      second_operand: {in: [b, a], xs: [b], zs: [a], want: [1, 4, 9]}
      intermediate:   {in: [square, b], xs: [square], zs: [b], want: [4, -5, 6]}
      substituted_xs: {in: [c, b], xs: [a], zs: [b], want: [56, 10, 24]}
      substituted_zs: {in: [a, c], xs: [a], zs: [b], want: [14, -4, -12]}
      swapped:        {in: [a, b], xs: [b], zs: [a], want: [16, 25, 36]}
    inputs: {a: *a, b: *b, c: {dtype: f32, data: [7, -1, 2]}}
    graph:
      - *square
      - *terms
      - *total
      - {op: ai.onnx.preview.training.Gradient, in: $in, out: d, attrs: {xs: $xs, zs: $zs, y: y}}
    expect: {outputs: {y: {dtype: f32, data: 38}, d: {dtype: f32, data: $want}}}

  - name: first_output_left_out
    graph:
      - *square
      - *terms
      - *total
      - {op: ai.onnx.preview.training.Gradient, in: [a, b], out: ["", db], attrs: {xs: [a, b], y: y}}
    expect: {outputs: {db: {dtype: f32, data: [1, 4, 9]}}}

  - name: integers_in_zs
    inputs: {a: *a, rows: {dtype: i64, data: [2, 0, 2]}}
    graph:
      - {op: Gather, in: [a, rows], out: picked}
      - {op: ReduceSumSquare, in: picked, out: y, attrs: {keepdims: 0}}
      - {op: ai.onnx.preview.training.Gradient, in: [a, rows], out: da, attrs: {xs: [a], zs: [rows], y: y}}
    expect: {outputs: {da: {dtype: f32, data: [2, 0, -12]}}}

  - name: any_dtype_in_zs
    each:
      bool: {t: bool, z: [true, false, true]}
      string: {t: string, z: ["1", "0", "1"]}
      i8: {t: i8, z: &digits [1, 0, 1]}
      i16: {t: i16, z: *digits}
      i32: {t: i32, z: *digits}
      u8: {t: u8, z: *digits}
      u16: {t: u16, z: *digits}
      u32: {t: u32, z: *digits}
      u64: {t: u64, z: *digits}
    inputs: {a: *a, z: {dtype: $t, data: $z}}
    graph:
      - *square
      - {op: Cast, in: z, out: b, attrs: {to: f32}}
      - *terms
      - *total
      - {op: ai.onnx.preview.training.Gradient, in: [a, z], out: da, attrs: {xs: [a], zs: [z], y: y}}
    expect: {outputs: {da: {dtype: f32, data: [2, 0, -6]}}}

  - name: second_derivative
    doc: y is a^3 b. Its slope in a is 3 a^2 b, whose slopes are 6 a b and 3 a^2.
    inputs: {a: {dtype: f32, data: 3}, b: {dtype: f32, data: -5}}
    graph:
      - *square
      - *terms
      - {op: Mul, in: [terms, a], out: y}
      - {op: ai.onnx.preview.training.Gradient, in: [a, b], out: da, attrs: {xs: [a], zs: [b], y: y}}
      - {op: ai.onnx.preview.training.Gradient, in: [a, b], out: [daa, dab], attrs: {xs: [a, b], y: da}}
    expect: {outputs: {da: {dtype: f32, data: -135}, daa: {dtype: f32, data: -90}, dab: {dtype: f32, data: 27}}}

  - name: more_outputs_than_xs
    graph:
      - *square
      - *terms
      - *total
      - {op: ai.onnx.preview.training.Gradient, in: [a, b], out: [da, db], attrs: {xs: [a], zs: [b], y: y}}
    control:
      graph:
        - *square
        - *terms
        - *total
        - {op: ai.onnx.preview.training.Gradient, in: [a, b], out: [da, db], attrs: {xs: [a, b], y: y}}
    expect: {error: {stage: compile, contains: xs}}
