# Only what the spec fixes is checked, so any generator passes.
defaults:
  tags: [random]
cases:
  - &mean_and_mean_square
    name: mean_and_mean_square
    doc: The tolerance is more than five standard errors of 100,000 draws, so any generator will do.
    each:
      uniform: {op: RandomUniformLike, attrs: {low: -1.0, high: 2.0}, mean: 0.5, square: 1}
      normal: {op: RandomNormalLike, attrs: {mean: 0.5, scale: 0.5}, mean: 0.5, square: 0.5}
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

  - <<: *mean_and_mean_square
    tags: [function-body]
    each:
      bernoulli: {op: Bernoulli, attrs: {seed: 1.0}, mean: 0.25, square: 0.25}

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

  - name: no_spread
    doc: A spread of 1e-30 is lost when it is added to the mean.
    each:
      uniform:      {op: RandomUniform, in: [], attrs: {dtype: $t, shape: [2, 1, 3], low: -1.5, high: -1.5}}
      normal:       {op: RandomNormal, in: [], attrs: {dtype: $t, shape: [2, 1, 3], mean: -1.5, scale: 1.0e-30}}
      uniform_like: {op: RandomUniformLike, in: x, attrs: {low: -1.5, high: -1.5}}
      normal_like:  {op: RandomNormalLike, in: x, attrs: {mean: -1.5, scale: 1.0e-30}}
    matrix: &floats {t: [f16, bf16, f32, f64], opset: [21, 22]}
    exclude: &late_float [{t: bf16, opset: 21}, {t: [f16, f32, f64], opset: 22}]
    opset: $opset
    tolerance: exact
    inputs: {x: {dtype: $t, shape: [2, 1, 3], fill: .nan}}
    graph: [{op: $op, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: $t, shape: [2, 1, 3], fill: -1.5}}}

  - name: normal_of_scale_zero
    doc: ONNX does not say whether a standard deviation may be 0.
    tags: [house-rule]
    tolerance: exact
    graph: [{op: RandomNormal, out: y, attrs: {shape: [3], mean: -1.5, scale: 0}}]
    expect: {outputs: {y: {dtype: f32, shape: [3], fill: -1.5}}}

  - name: like_any_dtype
    each:
      uniform: {op: RandomUniformLike, attrs: {dtype: f32, low: 2, high: 2}}
      normal:  {op: RandomNormalLike, attrs: {dtype: f32, mean: 2, scale: 1.0e-30}}
    matrix: {t: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f64]}
    tolerance: exact
    inputs: {x: {dtype: $t, shape: [3, 2], fill: 1}}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, shape: [3, 2], fill: 2}}}

  - name: moments
    doc: >-
      Each tolerance is more than six standard errors of 100,000 draws. The mean distance from the
      centre is a quarter of a uniform's width, and sqrt(2 / pi) of a normal's scale.
    each:
      uniform_default: {op: RandomUniform, attrs: {shape: [100000]}, mean: 0.5, distance: 0.25, atol: 0.006}
      uniform:         {op: RandomUniform, attrs: {shape: [250, 400], low: 3, high: 7, seed: 5}, mean: 5, distance: 1, atol: 0.024}
      normal_default:  {op: RandomNormal, attrs: {shape: [100000]}, mean: 0, distance: 0.7979, atol: 0.02}
      normal:          {op: RandomNormal, attrs: {shape: [250, 400], mean: -3, scale: 2, seed: 5}, mean: -3, distance: 1.5958, atol: 0.04}
    tolerance: {atol: $atol}
    constants: {centre: {dtype: f32, data: $mean}}
    graph:
      - {op: $op, out: y, attrs: $attrs}
      - {op: Sub, in: [y, centre], out: offset}
      - {op: Abs, in: offset, out: away}
      - {op: ReduceMean, in: y, out: mean, attrs: {keepdims: 0}}
      - {op: ReduceMean, in: away, out: distance, attrs: {keepdims: 0}}
    expect: {outputs: {mean: {dtype: f32, data: $mean}, distance: {dtype: f32, data: $distance}}}

  - name: uniform_stays_in_bounds
    matrix: {t: [f32, f64]}
    graph: [{op: RandomUniform, out: y, attrs: {dtype: $t, shape: [1031], low: -5, high: -3}}]
    expect: {outputs: {y: {dtype: $t, shape: [1031], fill: -4, tolerance: {atol: 1}}}}

  - name: certain_bernoulli
    tags: [function-body]
    matrix: *floats
    exclude: *late_float
    opset: $opset
    tolerance: exact
    inputs: {p: &certain {dtype: $t, data: [[0, 1, 1], [1, 0, 0]]}}
    graph: [{op: Bernoulli, in: p, out: y}]
    expect: {outputs: {y: *certain}}

  - name: bernoulli_to_any_dtype
    tags: [function-body]
    matrix: {t: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    tolerance: exact
    inputs: {p: {dtype: f32, data: [[0, 1, 1], [1, 0, 0]]}}
    graph: [{op: Bernoulli, in: p, out: y, attrs: {dtype: $t}}]
    expect: {outputs: {y: *certain}}

  - name: dropout_that_drops_nothing
    each:
      no_ratio:     {in: x, ratio: 0.5, training: true}
      no_mode:      {in: [x, ratio], ratio: 0.75, training: true}
      not_training: {in: [x, ratio, training], ratio: 0.75, training: false}
      ratio_zero:   {in: [x, ratio, training], ratio: 0, training: true}
    matrix: *floats
    exclude: *late_float
    opset: $opset
    tolerance: bits
    inputs:
      x: &kept {dtype: $t, data: [[1.5, -0.0, 0], [-.inf, .nan, -3]]}
      ratio: {dtype: $t, data: $ratio}
      training: {dtype: bool, data: $training}
    graph: [{op: Dropout, in: $in, out: [y, mask]}]
    expect: {outputs: {y: *kept, mask: {dtype: bool, shape: [2, 3], fill: true}}}

  - name: dropout_in_opset_11
    opset: 11
    matrix: {t: [f32]}
    tolerance: bits
    inputs: {x: *kept}
    graph: [{op: Dropout, in: x, out: y, attrs: {ratio: 0.75}}]
    expect: {outputs: {y: *kept}}

  - name: dropout_follows_its_mask
    each:
      default_ratio:  {in: [x, "", training], scale: 2}
      three_quarters: {in: [x, ratio, training], scale: 4}
    matrix: {t: [f16, f32, f64]}
    tolerance: exact
    inputs: {x: {dtype: $t, shape: [3, 67], random: {seed: 1, low: 1, high: 2}}, training: {dtype: bool, data: true}}
    constants: {ratio: {dtype: f32, data: 0.75}, scale: {dtype: $t, data: $scale}, zero: {dtype: $t, data: 0}}
    graph:
      - {op: Dropout, in: $in, out: [y, mask], attrs: {seed: 3}}
      - {op: Mul, in: [x, scale], out: scaled}
      - {op: Where, in: [mask, scaled, zero], out: masked}
      - {op: Sub, in: [y, masked], out: difference}
    expect: {outputs: {difference: {dtype: $t, shape: [3, 67], fill: 0}}}

  - name: refused
    each:
      uniform:      {op: RandomUniform, in: [], t: f32, attrs: {shape: [-1]}, valid: {shape: [1]}, why: negative}
      normal:       {op: RandomNormal, in: [], t: f32, attrs: {shape: [-1]}, valid: {shape: [1]}, why: negative}
      uniform_like: {op: RandomUniformLike, in: x, t: i32, attrs: null, valid: null, why: i32}
      normal_like:  {op: RandomNormalLike, in: x, t: i32, attrs: null, valid: null, why: i32}
      bernoulli:    {op: Bernoulli, in: x, t: i32, attrs: null, valid: null, why: cannot be i32}
      dropout:      {op: Dropout, in: x, t: i32, attrs: null, valid: null, why: cannot be i32}
    inputs: {x: {dtype: $t, shape: [2]}}
    graph: [{op: $op, in: $in, out: y, attrs: $attrs}]
    control: {inputs: {x: {dtype: f32, shape: [2]}}, graph: [{op: $op, in: $in, out: y, attrs: $valid}]}
    expect: {error: {stage: compile, contains: $why}}

  - name: dropout_of_everything_is_refused
    inputs: {x: {dtype: f32, data: [1]}, ratio: {dtype: f32, data: 1}, training: {dtype: bool, data: true}}
    graph: [{op: Dropout, in: [x, ratio, training], out: y}]
    control: {inputs: {ratio: {dtype: f32, data: 0.5}}}
    expect: {error: {stage: run, contains: the ratio}}
