# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  x: &dx {npz: gradients/softmax.npz, key: "${case}::x", tolerance: {atol: {npz: gradients/softmax.npz, key: "${case}::x::atol"}}}
  w: &dw {npz: gradients/softmax.npz, key: "${case}::w", tolerance: {atol: {npz: gradients/softmax.npz, key: "${case}::w::atol"}}}
defaults:
  inputs: {x: &x {dtype: f32, shape: [2, 3, 3], random: {seed: 1, low: -2, high: 2}}}
  backward: {y: {dtype: f32, shape: $y, random: {seed: 9, low: -1}}}
  expect: {gradients: {x: *dx}}
cases:
  - name: lanes
    doc: Before opset 13, the axis and all those after it form one lane.
    each:
      last:        {version: 21, attrs: {}}
      middle:      {version: 21, attrs: {axis: 1}}
      old_default: {version: 11, attrs: {}}
      old_first:   {version: 11, attrs: {axis: 0}}
    matrix: {op: [Softmax, LogSoftmax]}
    opset: $version
    graph: [{op: $op, in: x, out: y, attrs: $attrs}]
    backward: {y: {dtype: f32, shape: [2, 3, 3], random: {seed: 9, low: -1}}}

  - name: large_operands
    doc: exp(x) overflows, and the last weight underflows.
    matrix: {op: [Softmax, LogSoftmax]}
    inputs: {x: {dtype: f32, data: [200, 201, 199.5, 0]}}
    graph: [{op: $op, in: x, out: y}]
    backward: {y: {dtype: f32, shape: [4], random: {seed: 9, low: -1}}}

  - name: loss
    each:
      mean: {reduction: mean, y: []}
      sum:  {reduction: sum, y: []}
      none: {reduction: none, y: [5]}
    matrix: {op: [NegativeLogLikelihoodLoss, SoftmaxCrossEntropyLoss]}
    inputs:
      x: {dtype: f32, shape: [5, 3], random: {seed: 1, low: -2, high: 2}}
      labels: {dtype: i64, data: [2, 0, 1, 2, 0]}
    graph: [{op: $op, in: [x, labels], out: y, attrs: {reduction: $reduction}}]
    variants:
      weighted_and_ignored:
        doc: A mean divides by the weights of the labels that count.
        constants: {w: {dtype: f32, data: [0.5, 3, 1.25]}}
        nodes: {y: {in: [x, labels, w], attrs: {ignore_index: 1}}}

  - name: loss_of_images
    doc: The ignored label is no class.
    each:
      mean: {reduction: mean, y: []}
      none: {reduction: none, y: [2, 3]}
    matrix: {op: [NegativeLogLikelihoodLoss, SoftmaxCrossEntropyLoss]}
    inputs: {x: *x, labels: {dtype: i32, data: [[2, -100, 1], [0, 0, -100]]}}
    graph: [{op: $op, in: [x, labels], out: y, attrs: {reduction: $reduction, ignore_index: -100}}]

  - name: class_weights
    doc: ONNX calls them non-differentiable. In a mean they are in the divisor too.
    tags: [house-rule]
    each:
      mean: {op: SoftmaxCrossEntropyLoss, reduction: mean, y: []}
      none: {op: NegativeLogLikelihoodLoss, reduction: none, y: [2, 3]}
    inputs:
      x: *x
      labels: {dtype: i64, data: [[2, 0, 1], [0, 0, 2]]}
      w: {dtype: f32, data: [0.5, 3, 1.25]}
    graph: [{op: $op, in: [x, labels, w], out: y, attrs: {reduction: $reduction}}]
    expect: {gradients: {x: *dx, w: *dw}}

  - name: log_prob
    each:
      and_loss: {loss: {dtype: f32, data: -1.5}}
      alone:    {loss: none}
    inputs: {x: *x, labels: {dtype: i64, data: [[2, 0, 1], [0, 0, 2]]}}
    graph: [{op: SoftmaxCrossEntropyLoss, in: [x, labels], out: [y, log_prob]}]
    backward: {y: $loss, log_prob: {dtype: f32, shape: [2, 3, 3], random: {seed: 9, low: -1}}}
