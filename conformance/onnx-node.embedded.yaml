# What the embedded backend does not pass of ONNX's node tests. See scripts/onnx-suite.sh.
format: 1
known:
  - status: failed
    reason: "a fault in the test: rtol 1e-3 is under 2 ULP of f16 here. At [0, 0, 1, 4] the exact result is 0.46919; we give 0.46899, and the test wants 0.46948, which is further off"
    cases:
      - test_attention_4d_causal_fp16_expanded: {symptom: wrong values, elements: 2, worst: 1.2}

  - status: failed
    reason: "a fault in the test: the expanded graph takes Log of a sum that rounds to 1, giving 0, but the test wants the unexpanded op's tiny result with atol 0. onnx.reference fails these too"
    cases:
      - test_logsoftmax_small_log_probability_float16_axis_-1_expanded: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float16_axis_-1_expanded_ver18: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float16_axis_0_expanded: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float16_axis_0_expanded_ver18: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float16_axis_1_expanded: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float16_axis_1_expanded_ver18: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float32_axis_-1_expanded: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float32_axis_-1_expanded_ver18: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float32_axis_0_expanded: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float32_axis_0_expanded_ver18: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float32_axis_1_expanded: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float32_axis_1_expanded_ver18: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float64_axis_-1_expanded: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float64_axis_-1_expanded_ver18: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float64_axis_0_expanded: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float64_axis_0_expanded_ver18: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float64_axis_1_expanded: {symptom: wrong values, elements: 6, worst: 1000}
      - test_logsoftmax_small_log_probability_float64_axis_1_expanded_ver18: {symptom: wrong values, elements: 6, worst: 1000}

  - status: failed
    reason: "a fault in the test: the imaginary part at the middle bin of a real input is exactly 0 (7e-16 by NumPy in f64), but the test wants its own f32 noise of 1.9e-7 with atol 1e-7"
    cases:
      - test_dft_inverse: {symptom: wrong values, elements: 10, worst: 1.9}
      - test_dft_inverse_opset19: {symptom: wrong values, elements: 10, worst: 1.9}

  - status: failed
    reason: "randomness: the expected values are draws of NumPy's generator, which the spec does not prescribe"
    cases:
      - test_bernoulli: {symptom: wrong values, elements: 3, worst: 1e7}
      - test_bernoulli_double: {symptom: wrong values, elements: 3, worst: 1e7}
      - test_bernoulli_double_expanded: {symptom: wrong values, elements: 7, worst: 1e7}
      - test_bernoulli_expanded: {symptom: wrong values, elements: 7, worst: 1e7}
      - test_bernoulli_seed: {symptom: wrong values, elements: 3, worst: 1e7}
      - test_bernoulli_seed_expanded: {symptom: wrong values, elements: 7, worst: 1e7}
      - test_training_dropout: {symptom: wrong values, elements: 26, worst: 9.1e7}
      - test_training_dropout_default: {symptom: wrong values, elements: 33, worst: 4.5e7}
      - test_training_dropout_default_mask: {symptom: wrong values, elements: 66, worst: 4.5e7}
      - test_training_dropout_mask: {symptom: wrong values, elements: 52, worst: 9.1e7}

  - status: unsupported
    reason: JPEG 2000 is not implemented
    cases:
      - test_image_decoder_decode_jpeg2k_rgb
