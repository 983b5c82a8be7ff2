# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  x: &dx {npz: gradients/normalisation.npz, key: "${case}::x", tolerance: {atol: {npz: gradients/normalisation.npz, key: "${case}::x::atol"}}}
  scale: &dscale {npz: gradients/normalisation.npz, key: "${case}::scale", tolerance: {atol: {npz: gradients/normalisation.npz, key: "${case}::scale::atol"}}}
  bias: &dbias {npz: gradients/normalisation.npz, key: "${case}::bias", tolerance: {atol: {npz: gradients/normalisation.npz, key: "${case}::bias::atol"}}}
  mean: &dmean {npz: gradients/normalisation.npz, key: "${case}::mean", tolerance: {atol: {npz: gradients/normalisation.npz, key: "${case}::mean::atol"}}}
  variance: &dvariance {npz: gradients/normalisation.npz, key: "${case}::variance", tolerance: {atol: {npz: gradients/normalisation.npz, key: "${case}::variance::atol"}}}
x-operands:
  - &x {dtype: f32, shape: $x, random: {seed: 1, low: -2, high: 2}}
  - &scale {dtype: f32, shape: $weights, random: {seed: 2, low: -2, high: 2}}
  - &bias {dtype: f32, shape: $weights, random: {seed: 3, low: -1}}
defaults:
  inputs: {x: *x, scale: *scale, bias: *bias}
  backward: {y: &arrives {dtype: f32, shape: $x, random: {seed: 9, low: -1}}}
  expect: {gradients: {x: *dx, scale: *dscale, bias: *dbias}}
cases:
  - name: affine
    doc: A large epsilon shows a formula that takes the normalised values to have a variance of 1.
    each:
      layer:            {op: LayerNormalization, x: [3, 5], weights: [5], attrs: {}}
      layer_two_axes:   {op: LayerNormalization, x: [2, 3, 3], weights: [3, 3], attrs: {axis: 1, epsilon: 0.5}}
      layer_stretched:  {op: LayerNormalization, x: [2, 3, 3], weights: [3], attrs: {axis: -2}}
      instance:         {op: InstanceNormalization, x: [2, 2, 2, 3], weights: [2], attrs: {}}
      instance_epsilon: {op: InstanceNormalization, x: [1, 3, 4], weights: [3], attrs: {epsilon: 0.5}}
      group:            {op: GroupNormalization, x: [2, 4, 3], weights: [4], attrs: {num_groups: 2}}
      group_of_three:   {op: GroupNormalization, x: [1, 6, 1, 2], weights: [6], attrs: {num_groups: 2, epsilon: 0.5}}
    graph: [{op: $op, in: [x, scale, bias], out: y, attrs: $attrs}]

  - name: scaled
    each:
      layer:        {op: LayerNormalization, version: 21, x: [3, 5], weights: [5], attrs: {}}
      rms:          {op: RMSNormalization, version: 23, x: [3, 5], weights: [5], attrs: {}}
      rms_two_axes: {op: RMSNormalization, version: 23, x: [2, 3, 3], weights: [3, 3], attrs: {axis: 1, epsilon: 0.5}}
    opset: $version
    inputs: {x: *x, scale: *scale}
    graph: [{op: $op, in: [x, scale], out: y, attrs: $attrs}]
    expect: {gradients: {x: *dx, scale: *dscale}}

  - name: layer_with_statistics
    each: {returned: {x: [3, 5], weights: [5]}}
    graph: [{op: LayerNormalization, in: [x, scale, bias], out: [y, centre, inverse]}]
    backward: {y: *arrives, centre: none, inverse: none}

  - name: batch_inference
    each:
      image: {x: [2, 2, 2, 3], weights: [2], attrs: {}}
      flat:  {x: [4, 3], weights: [3], attrs: {epsilon: 0.5}}
    inputs: &statistics
      x: *x
      scale: *scale
      bias: *bias
      mean: {dtype: f32, shape: $weights, random: {seed: 4, low: -1}}
      variance: {dtype: f32, shape: $weights, random: {seed: 5, low: 0.5, high: 2}}
    graph: [{op: BatchNormalization, in: [x, scale, bias, mean, variance], out: y, attrs: $attrs}]
    expect: &all_five {gradients: {x: *dx, scale: *dscale, bias: *dbias, mean: *dmean, variance: *dvariance}}

  - name: batch_training
    doc: The statistics are the batch's own, so x acts through them and the running ones get zeros.
    each:
      image: {x: [2, 2, 2, 3], weights: [2], epsilon: 1.0e-5}
      flat:  {x: [4, 3], weights: [3], epsilon: 0.5}
    inputs: *statistics
    graph:
      - op: BatchNormalization
        in: [x, scale, bias, mean, variance]
        out: [y, new_mean, new_variance]
        attrs: {training_mode: 1, epsilon: $epsilon}
    backward: {y: *arrives, new_mean: none, new_variance: none}
    expect: *all_five

  - name: plain
    each:
      l2:            {op: LpNormalization, x: [3, 4], attrs: {}}
      l2_first:      {op: LpNormalization, x: [3, 3], attrs: {axis: 0}}
      l1:            {op: LpNormalization, x: [2, 3, 3], attrs: {p: 1, axis: 1}}
      mean_variance: {op: MeanVarianceNormalization, x: [2, 2, 2, 2], attrs: {}}
      mean_by_rows:  {op: MeanVarianceNormalization, x: [3, 5], attrs: {axes: [1]}}
      lrn:           {op: LRN, x: [1, 5, 1, 2], attrs: {size: 3, alpha: 0.75}}
      lrn_even:      {op: LRN, x: [1, 5, 2, 1], attrs: {size: 4, alpha: 1.5, beta: 0.5, bias: 2}}
    inputs: {x: *x}
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    expect: {gradients: {x: *dx}}
