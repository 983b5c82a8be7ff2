defaults:
  tags: [loss]
cases:
  - name: label_out_of_range
    matrix:
      op: [NegativeLogLikelihoodLoss, SoftmaxCrossEntropyLoss]
      label: [-1, 2]
    inputs:
      scores: {dtype: f32, data: [[1, 2]]}
      labels: {dtype: i64, data: [$label]}
    graph: [{op: $op, in: [scores, labels], out: y}]
    expect: {error: {contains: out of range for 2 classes, stage: run}}
