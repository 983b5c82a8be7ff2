# What the embedded backend does not pass of ONNX's model tests. See scripts/onnx-suite.sh.
format: 1
known:
  - status: unsupported
    reason: the op ai.onnx.preview.training.Gradient is not implemented
    cases:
      - simple::test_gradient_of_add
      - simple::test_gradient_of_add_and_mul

  - status: unsupported
    reason: sequences are not implemented
    cases:
      - simple::test_sequence_model1
      - simple::test_sequence_model2
      - simple::test_sequence_model3
      - simple::test_sequence_model4
      - simple::test_sequence_model5
      - simple::test_sequence_model6
      - simple::test_sequence_model7
      - simple::test_sequence_model8

  - status: unsupported
    reason: strings are not implemented
    cases:
      - simple::test_strnorm_model_monday_casesensintive_lower
      - simple::test_strnorm_model_monday_casesensintive_nochangecase
      - simple::test_strnorm_model_monday_casesensintive_upper
      - simple::test_strnorm_model_monday_empty_output
      - simple::test_strnorm_model_monday_insensintive_upper_twodim
      - simple::test_strnorm_model_nostopwords_nochangecase
