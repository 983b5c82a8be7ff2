defaults:
  tags: [random]
cases:
  - name: mean_and_mean_square
    doc: The tolerance is more than five standard errors of 100,000 draws, so any generator will do.
    each:
      uniform: {op: RandomUniformLike, attrs: {low: -1.0, high: 2.0}, mean: 0.5, square: 1}
      normal: {op: RandomNormalLike, attrs: {mean: 0.5, scale: 0.5}, mean: 0.5, square: 0.5}
      bernoulli: {op: Bernoulli, attrs: {seed: 1.0}, mean: 0.25, square: 0.25}
    tolerance: {atol: 0.02}
    inputs: {p: {dtype: f32, data: 0.25}}
    constants: {shape: {dtype: i64, data: [100000]}}
    graph:
      - {op: Expand, in: [p, shape], out: x}
      - {op: $op, in: [x], out: y, attrs: $attrs}
      - {op: Mul, in: [y, y], out: yy}
      - {op: ReduceMean, in: [y], out: mean, attrs: {keepdims: 0}}
      - {op: ReduceMean, in: [yy], out: square, attrs: {keepdims: 0}}
    expect: {outputs: {mean: {dtype: f32, data: $mean}, square: {dtype: f32, data: $square}}}

  - name: dropout_keeps_the_mean
    doc: A fifth of the ones are dropped, and the rest become 1.25.
    tolerance: {atol: 0.02}
    inputs:
      one: {dtype: f32, data: 1}
      ratio: {dtype: f32, data: 0.2}
      training: {dtype: bool, data: true}
    constants: {shape: {dtype: i64, data: [100000]}}
    graph:
      - {op: Expand, in: [one, shape], out: x}
      - {op: Dropout, in: [x, ratio, training], out: y}
      - {op: ReduceMean, in: [y], out: mean, attrs: {keepdims: 0}}
      - {op: ReduceMax, in: [y], out: kept, attrs: {keepdims: 0}}
    expect: {outputs: {mean: {dtype: f32, data: 1}, kept: {dtype: f32, data: 1.25}}}
