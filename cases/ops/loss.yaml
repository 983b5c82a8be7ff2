# A bound is what a correct kernel may lose at that element; scripts/oracles/ops/softmax.py derives it.
x-bounded: &bounded
  {dtype: $t, npz: ops/loss.npz, key: $case, tolerance: {atol: {npz: ops/loss.npz, key: "${case}::atol"}}}
defaults:
  tags: [loss]
cases:
  - name: label_out_of_range
    tags: [house-rule]
    matrix:
      op: [NegativeLogLikelihoodLoss, SoftmaxCrossEntropyLoss]
      label: [-1, 2]
    inputs:
      scores: {dtype: f32, data: [[1, 2]]}
      labels: {dtype: i64, data: [$label]}
    graph: [{op: $op, in: [scores, labels], out: y}]
    control: {inputs: {labels: {dtype: i64, data: [1]}}}
    expect: {error: {contains: out of range for 2 classes, stage: run}}

  - name: every_dtype
    each:
      i32: {index: i32}
      i64: {index: i64}
    matrix: {op: &ops [NegativeLogLikelihoodLoss, SoftmaxCrossEntropyLoss], t: [f16, f32, f64]}
    inputs: &batch
      scores: {dtype: $t, shape: [5, 4], random: {seed: 1, low: -3, high: 1}}
      labels: {dtype: $index, data: [3, 0, 1, 1, 2]}
      weights: {dtype: $t, data: [0.5, 2, 0, 1.25]}
    graph: &weighted [{op: $op, in: [scores, labels, weights], out: y}]
    expect: &y {outputs: {y: *bounded}}

  - {name: newer_dtype, opset: 22, matrix: {op: *ops, t: [bf16], index: [i64]}, inputs: *batch, graph: *weighted, expect: *y}

  - name: reductions
    doc: A mean divides by the weights of the labels that count.
    each:
      plain:            {in: [scores, labels], ignore: null, odd: 2}
      weighted:         {in: [scores, labels, weights], ignore: null, odd: 2}
      ignores_class_0:  {in: [scores, labels], ignore: 0, odd: 2}
      ignores_weighted: {in: [scores, labels, weights], ignore: 1, odd: 2}
      ignores_negative: {in: [scores, labels, weights], ignore: -1, odd: -1}
      ignores_no_class: {in: [scores, labels], ignore: 255, odd: 255}
    matrix: {op: *ops, reduction: [none, sum, mean], t: [f32]}
    inputs:
      scores: {dtype: $t, shape: [2, 3, 3], random: {seed: 2, low: -3, high: 1}}
      labels: {dtype: i64, data: [[0, $odd, 1], [1, 2, $odd]]}
      weights: {dtype: $t, data: [0.5, 2, 1.25]}
    graph: [{op: $op, in: $in, out: y, attrs: {reduction: $reduction, ignore_index: $ignore}}]
    expect: *y

  - &shapes
    name: shapes
    each:
      rank_5:     {t: f32, scores: [2, 3, 2, 1, 4], labels: [2, 2, 1, 4], classes: 3, reduction: none}
      one_class:  {t: f32, scores: [3, 1], labels: [3], classes: 1, reduction: none}
      many_classes: {t: f32, scores: [3, 1031], labels: [3], classes: 1031, reduction: none}
      no_samples: &no_samples {t: f32, scores: [0, 3], labels: [0], classes: 3, reduction: sum}
    matrix: {op: *ops}
    exclude: [{each: no_samples, op: SoftmaxCrossEntropyLoss}]
    inputs:
      scores: {dtype: $t, shape: $scores, random: {seed: 3, low: -3, high: 0}}
      labels: {dtype: i64, shape: $labels, random: {seed: 4, high: $classes}}
    graph: [{op: $op, in: [scores, labels], out: y, attrs: {reduction: $reduction}}]
    expect: *y

  - <<: *shapes
    tags: [house-rule]
    each:
      long_half:  {t: f16, scores: [4099, 2], labels: [4099], classes: 2, reduction: mean}
      no_samples: *no_samples
    exclude: [{each: no_samples, op: NegativeLogLikelihoodLoss}]

  - name: log_probabilities
    doc: They are neither weighted nor ignored.
    matrix: {t: [f16, bf16, f32, f64]}
    inputs:
      scores: {dtype: $t, shape: [2, 3, 2], random: {seed: 5, low: -3, high: 3}}
      labels: {dtype: i64, data: [[0, 1], [2, 1]]}
      weights: {dtype: $t, data: [0.5, 2, 1.25]}
    graph: [{op: SoftmaxCrossEntropyLoss, in: [scores, labels, weights], out: [y, log], attrs: {ignore_index: 2}}]
    expect:
      outputs:
        y: *bounded
        log: {dtype: $t, npz: ops/loss.npz, key: "${case}::log", tolerance: {atol: {npz: ops/loss.npz, key: "${case}::log::atol"}}}

  - name: edges
    doc: The labels are 0 and 1, and the third sample is ignored.
    each:
      far_apart:     {op: SoftmaxCrossEntropyLoss, scores: [[-1000, 1000], [-1000, 1000], [1, 2]], want: [2000, 0, 0]}
      masked:        {op: SoftmaxCrossEntropyLoss, scores: [[1, -.inf], [1, -.inf], [1, 2]], want: [0, .inf, 0]}
      nan:           {op: SoftmaxCrossEntropyLoss, scores: [[1, .nan], [-1000, 0], [1, 2]], want: [.nan, 0, 0]}
      other_classes: {op: NegativeLogLikelihoodLoss, scores: [[-1, -.inf], [.nan, -2], [1, 2]], want: [1, 2, 0]}
      ignored_nan:   {op: NegativeLogLikelihoodLoss, scores: [[-1, 0], [0, -.inf], [.nan, .nan]], want: [1, .inf, 0]}
    inputs: {scores: {dtype: f32, data: $scores}, labels: {dtype: i64, data: [0, 1, -100]}}
    graph: [{op: $op, in: [scores, labels], out: y, attrs: {reduction: none, ignore_index: -100}}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: all_ignored
    each:
      sum:  {reduction: sum, want: 0, tags: []}
      mean: {reduction: mean, want: .nan, tags: [house-rule]}
    matrix: {op: *ops}
    tags: $tags
    inputs: {scores: {dtype: f32, data: [[1, 2]]}, labels: {dtype: i64, data: [1]}}
    graph: [{op: $op, in: [scores, labels], out: y, attrs: {reduction: $reduction, ignore_index: 1}}]
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: refused
    each:
      labels:    {labels: [3], weights: [3], reduction: sum, why: must have shape}
      weights:   {labels: [2], weights: [2], reduction: sum, why: must have shape}
      reduction: {labels: [2], weights: [3], reduction: median, why: median}
    matrix: {op: *ops}
    inputs: {scores: {dtype: f32, shape: [2, 3]}, labels: {dtype: i64, shape: $labels}, weights: {dtype: f32, shape: $weights}}
    graph: [{op: $op, in: [scores, labels, weights], out: y, attrs: {reduction: $reduction}}]
    control:
      inputs: {labels: {dtype: i64, shape: [2]}, weights: {dtype: f32, shape: [3]}}
      graph: [{op: $op, in: [scores, labels, weights], out: y, attrs: {reduction: sum}}]
    expect: {error: {stage: compile, contains: $why}}
