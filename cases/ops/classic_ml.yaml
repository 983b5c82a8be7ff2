# The ops of the domain ai.onnx.ml.
defaults:
  opset: {ai.onnx: 21, ai.onnx.ml: 5}
  tolerance: exact
cases:
  - name: features
    matrix: &numbers {t: [i32, i64, f32, f64]}
    inputs: {x: {dtype: $t, data: [[[1, 2, 3]], [[4, 5, 16777217]]]}, i: {dtype: i64, data: [2, 0, 2, 1]}}
    graph: &extract [{op: ai.onnx.ml.ArrayFeatureExtractor, in: [x, i], out: y}]
    expect: {outputs: {y: {dtype: $t, data: [[[3, 1, 3, 2]], [[16777217, 4, 16777217, 5]]]}}}

  - name: features_of_a_vector
    tags: [house-rule, shape-rule]
    inputs: {x: {dtype: f32, data: [1, 2, 3]}, i: {dtype: i64, data: [2, 0]}}
    graph: *extract
    expect: {outputs: {y: {dtype: f32, data: [[3, 1]]}}}

  - name: feature_out_of_range
    tags: [house-rule]
    inputs: {x: {dtype: f32, data: [[1, 2, 3]]}, i: {dtype: i64, data: [3]}}
    graph: *extract
    control: {inputs: {i: {dtype: i64, data: [2]}}}
    expect: {error: {stage: run, contains: "3"}}

  - name: binarizer
    each:
      default:  {threshold: null, want: [[0, 0, 0], [1, 1, 1]]}
      equal:    {threshold: 2, want: [[0, 0, 0], [0, 0, 1]]}
      fraction: {threshold: -0.5, want: [[0, 0, 1], [1, 1, 1]]}
    matrix: *numbers
    inputs: {x: {dtype: $t, data: [[-2, -1, 0], [1, 2, 3]]}}
    graph: [{op: ai.onnx.ml.Binarizer, in: x, out: y, attrs: {threshold: $threshold}}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: binarizer_edges
    tags: [subnormal]
    inputs: {x: {dtype: f32, data: [-.inf, -0.0, 1.0e-45, .inf]}}
    graph: &binarize [{op: ai.onnx.ml.Binarizer, in: x, out: y}]
    expect: {outputs: {y: {dtype: f32, data: [0, 0, 1, 1]}}}

  - name: binarizer_of_bools_is_refused
    inputs: {x: {dtype: bool, shape: [2]}}
    graph: *binarize
    control: {inputs: {x: {dtype: f32, shape: [2]}}}
    expect: {error: {stage: compile, contains: cannot be bool}}

  - name: tree_test
    doc: One node tests the second feature against 2, and gives 1 if that holds and 0 if not.
    each:
      at_most:     {mode: 0, members: null, missing: null, last: 4, want: [[1], [1], [0], [0]]}
      below:       {mode: 1, members: null, missing: null, last: 4, want: [[1], [0], [0], [0]]}
      at_least:    {mode: 2, members: null, missing: null, last: 4, want: [[0], [1], [1], [1]]}
      above:       {mode: 3, members: null, missing: null, last: 4, want: [[0], [0], [1], [1]]}
      equal:       {mode: 4, members: null, missing: null, last: 4, want: [[0], [1], [0], [0]]}
      unequal:     {mode: 5, members: null, missing: null, last: 4, want: [[1], [0], [1], [1]]}
      member:      {mode: 6, members: {dtype: $t, data: [3, 1, .nan]}, missing: null, last: 4, want: [[1], [0], [1], [0]]}
      nan_false:   {mode: 0, members: null, missing: [0], last: .nan, want: [[1], [1], [0], [0]]}
      nan_true:    {mode: 0, members: null, missing: [1], last: .nan, want: [[1], [1], [0], [1]]}
    matrix: {t: [f16, f32, f64]}
    inputs: {x: {dtype: $t, data: [[9, 1], [0, 2], [2, 3], [1, $last]]}}
    graph:
      - op: ai.onnx.ml.TreeEnsemble
        in: x
        out: y
        attrs:
          n_targets: 1
          tree_roots: [0]
          nodes_featureids: [1]
          nodes_modes: {dtype: u8, data: [$mode]}
          nodes_splits: {dtype: $t, data: [2]}
          nodes_trueleafs: [1]
          nodes_truenodeids: [1]
          nodes_falseleafs: [1]
          nodes_falsenodeids: [0]
          nodes_missing_value_tracks_true: $missing
          membership_values: $members
          leaf_targetids: [0, 0]
          leaf_weights: {dtype: $t, data: [0, 1]}
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - &forest_case
    name: forest
    doc: The first row gets -1 and -3 for target 0; the second gets 2 and 4 for target 1.
    tags: [house-rule]
    each:
      average:        {aggregate: 0, post: 0, want: [[-2, 0], [0, 3]]}
      min:            {aggregate: 2, post: 0, want: [[-3, 0], [0, 2]]}
      max:            {aggregate: 3, post: 0, want: [[-1, 0], [0, 4]]}
      # 1 / (1 + e^-s) for s of -4, 4 and 6.
      softmax:        &softmax {aggregate: 1, post: 1, want: [[0.01798620996, 0.98201379], [0.002472623157, 0.9975273768]]}
    exclude: [{each: softmax}]
    tolerance: {ulp: 4}
    inputs: {x: {dtype: f32, data: [[0, 0], [1, 1]]}}
    graph: &forest
      - op: ai.onnx.ml.TreeEnsemble
        in: x
        out: y
        attrs: &trees
          n_targets: 2
          aggregate_function: $aggregate
          post_transform: $post
          tree_roots: [0, 2]
          nodes_featureids: [0, 1, 1]
          nodes_modes: {dtype: u8, data: [0, 0, 0]}
          nodes_splits: {dtype: f32, data: [0.5, 0.5, 0.5]}
          nodes_trueleafs: [1, 1, 1]
          nodes_truenodeids: [0, 1, 3]
          nodes_falseleafs: [0, 1, 1]
          nodes_falsenodeids: [1, 2, 4]
          leaf_targetids: [0, 0, 1, 0, 1]
          leaf_weights: {dtype: f32, data: [-1, 99, 2, -3, 4]}
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - <<: *forest_case
    tags: []
    each:
      sum_by_default: {aggregate: null, post: null, want: [[-4, 0], [0, 6]]}
      softmax: *softmax
      logistic:       {aggregate: 1, post: 2, want: [[0.01798620996, 0.5], [0.5, 0.9975273768]]}
    exclude: null

  - name: forest_refused
    each:
      unknown_aggregate: {aggregate: 4, post: 0, why: aggregate_function}
      unknown_transform: {aggregate: 1, post: 5, why: post_transform}
    inputs: {x: {dtype: f32, shape: [2, 2]}}
    graph: *forest
    control:
      graph: [{op: ai.onnx.ml.TreeEnsemble, in: x, out: y, attrs: {<<: *trees, aggregate_function: 1, post_transform: 0}}]
    expect: {error: {stage: compile, contains: $why}}
