# A pair that optimisers fuse, whose middle value m is also read inside an If. A rewrite that counts
# only the readers in its own graph drops m or overwrites it. Values are small and exact; the
# tolerance allows a normalisation folded into weights.
x-parts:
  - &conv {op: Conv, in: [x, w], out: m}
  - &product {op: MatMul, in: [x, matrix], out: m}
  - &transpose {op: Transpose, in: x, out: m, attrs: {perm: [0, 1, 3, 2]}}
  - &tripled [[3, -6], [-9, 12]]
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 1e-5, atol: 1e-5}
cases:
  - name: fusable_pair
    doc: The outputs are copies of m, by way of the branch, and of r.
    each:
      conv_add:  {first: *conv, second: {op: Add, in: [m, channel], out: r}, m: *tripled, r: [[5, -4], [-7, 14]]}
      conv_mul:  {first: *conv, second: {op: Mul, in: [m, channel], out: r}, m: *tripled, r: [[6, -12], [-18, 24]]}
      conv_relu: {first: *conv, second: {op: Relu, in: m, out: r}, m: *tripled, r: [[3, 0], [0, 12]]}
      conv_residual: {first: *conv, second: {op: Add, in: [m, x], out: r}, m: *tripled, r: [[4, -8], [-12, 16]]}
      conv_norm:
        first: *conv
        second: {op: BatchNormalization, in: [m, four, three, three, three], out: r, attrs: {epsilon: 1}}
        m: *tripled
        r: [[3, -15], [-21, 21]]
      product_scale: {first: *product, second: {op: Mul, in: [m, two], out: r}, m: [[-5, -6], [9, 10]], r: [[-10, -12], [18, 20]]}
      transposes:
        first: *transpose
        second: {op: Transpose, in: m, out: r, attrs: {perm: [0, 1, 3, 2]}}
        m: [[1, -3], [-2, 4]]
        r: [[1, -2], [-3, 4]]
      transpose_product: {first: *transpose, second: {op: MatMul, in: [m, matrix], out: r}, m: [[1, -3], [-2, 4]], r: [[-8, -10], [10, 12]]}
      pad_conv:
        first: {op: Pad, in: [x, pads], out: m}
        second: {op: Conv, in: [m, w], out: r}
        m: [[0, 1, -2], [0, -3, 4]]
        r: [[0, 3, -6], [0, -9, 12]]
    inputs: {x: {dtype: f32, data: [[[[1, -2], [-3, 4]]]]}, c: {dtype: bool, data: true}}
    constants:
      w: {dtype: f32, data: [[[[3]]]]}
      matrix: {dtype: f32, data: [[1, 2], [3, 4]]}
      channel: {dtype: f32, data: [[[2]]]}
      two: {dtype: f32, data: 2}
      three: {dtype: f32, data: [3]}
      four: {dtype: f32, data: [4]}
      pads: {dtype: i64, data: [0, 0, 0, 1, 0, 0, 0, 0]}
    graph:
      - $first
      - $second
      - {op: Squeeze, in: r, out: z}
      - op: If
        in: c
        out: y
        attrs:
          then_branch: {graph: [{op: Squeeze, in: m, out: t}], outputs: [t]}
          else_branch: {graph: [{op: Neg, in: m, out: n}, {op: Squeeze, in: n, out: t}], outputs: [t]}
    expect: {outputs: {y: {dtype: f32, data: $m}, z: {dtype: f32, data: $r}}}
