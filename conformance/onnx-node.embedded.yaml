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

  - status: unsupported
    reason: float8 types are not implemented
    cases:
      - test_cast_FLOAT16_to_FLOAT8E4M3FN
      - test_cast_FLOAT16_to_FLOAT8E4M3FNUZ
      - test_cast_FLOAT16_to_FLOAT8E5M2
      - test_cast_FLOAT16_to_FLOAT8E5M2FNUZ
      - test_cast_FLOAT8E4M3FNUZ_to_FLOAT
      - test_cast_FLOAT8E4M3FNUZ_to_FLOAT16
      - test_cast_FLOAT8E4M3FN_to_FLOAT
      - test_cast_FLOAT8E4M3FN_to_FLOAT16
      - test_cast_FLOAT8E5M2FNUZ_to_FLOAT
      - test_cast_FLOAT8E5M2FNUZ_to_FLOAT16
      - test_cast_FLOAT8E5M2_to_FLOAT
      - test_cast_FLOAT8E5M2_to_FLOAT16
      - test_cast_FLOAT_to_FLOAT8E4M3FN
      - test_cast_FLOAT_to_FLOAT8E4M3FNUZ
      - test_cast_FLOAT_to_FLOAT8E5M2
      - test_cast_FLOAT_to_FLOAT8E5M2FNUZ
      - test_cast_e8m0_FLOAT16_to_FLOAT8E8M0
      - test_cast_e8m0_FLOAT8E8M0_to_FLOAT
      - test_cast_e8m0_FLOAT8E8M0_to_FLOAT16
      - test_cast_e8m0_FLOAT_to_FLOAT8E8M0
      - test_cast_no_saturate_FLOAT16_to_FLOAT8E4M3FN
      - test_cast_no_saturate_FLOAT16_to_FLOAT8E4M3FNUZ
      - test_cast_no_saturate_FLOAT16_to_FLOAT8E5M2
      - test_cast_no_saturate_FLOAT16_to_FLOAT8E5M2FNUZ
      - test_cast_no_saturate_FLOAT_to_FLOAT8E4M3FN
      - test_cast_no_saturate_FLOAT_to_FLOAT8E4M3FNUZ
      - test_cast_no_saturate_FLOAT_to_FLOAT8E5M2
      - test_cast_no_saturate_FLOAT_to_FLOAT8E5M2FNUZ
      - test_castlike_FLOAT16_to_FLOAT8E4M3FN
      - test_castlike_FLOAT16_to_FLOAT8E4M3FNUZ
      - test_castlike_FLOAT16_to_FLOAT8E4M3FNUZ_expanded
      - test_castlike_FLOAT16_to_FLOAT8E4M3FN_expanded
      - test_castlike_FLOAT16_to_FLOAT8E5M2
      - test_castlike_FLOAT16_to_FLOAT8E5M2FNUZ
      - test_castlike_FLOAT16_to_FLOAT8E5M2FNUZ_expanded
      - test_castlike_FLOAT16_to_FLOAT8E5M2_expanded
      - test_castlike_FLOAT8E4M3FNUZ_to_FLOAT
      - test_castlike_FLOAT8E4M3FNUZ_to_FLOAT16
      - test_castlike_FLOAT8E4M3FNUZ_to_FLOAT16_expanded
      - test_castlike_FLOAT8E4M3FNUZ_to_FLOAT_expanded
      - test_castlike_FLOAT8E4M3FN_to_FLOAT
      - test_castlike_FLOAT8E4M3FN_to_FLOAT16
      - test_castlike_FLOAT8E4M3FN_to_FLOAT16_expanded
      - test_castlike_FLOAT8E4M3FN_to_FLOAT_expanded
      - test_castlike_FLOAT8E5M2FNUZ_to_FLOAT
      - test_castlike_FLOAT8E5M2FNUZ_to_FLOAT16
      - test_castlike_FLOAT8E5M2FNUZ_to_FLOAT16_expanded
      - test_castlike_FLOAT8E5M2FNUZ_to_FLOAT_expanded
      - test_castlike_FLOAT8E5M2_to_FLOAT
      - test_castlike_FLOAT8E5M2_to_FLOAT16
      - test_castlike_FLOAT8E5M2_to_FLOAT16_expanded
      - test_castlike_FLOAT8E5M2_to_FLOAT_expanded
      - test_castlike_FLOAT_to_FLOAT8E4M3FN
      - test_castlike_FLOAT_to_FLOAT8E4M3FNUZ
      - test_castlike_FLOAT_to_FLOAT8E4M3FNUZ_expanded
      - test_castlike_FLOAT_to_FLOAT8E4M3FN_expanded
      - test_castlike_FLOAT_to_FLOAT8E5M2
      - test_castlike_FLOAT_to_FLOAT8E5M2FNUZ
      - test_castlike_FLOAT_to_FLOAT8E5M2FNUZ_expanded
      - test_castlike_FLOAT_to_FLOAT8E5M2_expanded
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FN
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FNUZ
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FNUZ_expanded
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FN_expanded
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2FNUZ
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2FNUZ_expanded
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2_expanded
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FN
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FNUZ
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FNUZ_expanded
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FN_expanded
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2FNUZ
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2FNUZ_expanded
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2_expanded
      - test_dequantizelinear_e4m3fn
      - test_dequantizelinear_e4m3fn_float16
      - test_dequantizelinear_e4m3fn_zero_point
      - test_dequantizelinear_e5m2
      - test_quantizelinear_e4m3fn
      - test_quantizelinear_e5m2

  - status: unsupported
    reason: optionals are not implemented
    cases:
      - test_identity_opt
      - test_if_opt
      - test_loop16_seq_none
      - test_optional_get_element_optional_sequence
      - test_optional_get_element_optional_tensor
      - test_optional_get_element_sequence
      - test_optional_has_element_empty_optional_input
      - test_optional_has_element_optional_input
      - test_optional_has_element_tensor_input

  - status: unsupported
    reason: sequences are not implemented
    cases:
      - test_identity_sequence
      - test_if_seq
      - test_loop13_seq
      - test_sequence_insert_at_back
      - test_sequence_insert_at_front
      - test_sequence_map_add_1_sequence_1_tensor
      - test_sequence_map_add_1_sequence_1_tensor_expanded
      - test_sequence_map_add_2_sequences
      - test_sequence_map_add_2_sequences_expanded
      - test_sequence_map_extract_shapes
      - test_sequence_map_extract_shapes_expanded
      - test_sequence_map_identity_1_sequence
      - test_sequence_map_identity_1_sequence_1_tensor
      - test_sequence_map_identity_1_sequence_1_tensor_expanded
      - test_sequence_map_identity_1_sequence_expanded
      - test_sequence_map_identity_2_sequences
      - test_sequence_map_identity_2_sequences_expanded
      - test_split_to_sequence_1
      - test_split_to_sequence_2
      - test_split_to_sequence_nokeepdims

  - status: unsupported
    reason: strings are not implemented
    cases:
      - test_ai_onnx_ml_label_encoder_string_int
      - test_ai_onnx_ml_label_encoder_string_int_no_default
      - test_ai_onnx_ml_label_encoder_tensor_mapping
      - test_ai_onnx_ml_label_encoder_tensor_value_only_mapping
      - test_equal_string
      - test_equal_string_broadcast
      - test_regex_full_match_basic
      - test_regex_full_match_email_domain
      - test_regex_full_match_empty
      - test_string_concat
      - test_string_concat_broadcasting
      - test_string_concat_empty_string
      - test_string_concat_utf8
      - test_string_concat_zero_dimensional
      - test_string_split_basic
      - test_string_split_consecutive_delimiters
      - test_string_split_empty_string_delimiter
      - test_string_split_empty_tensor
      - test_string_split_maxsplit
      - test_string_split_no_delimiter
      - test_strnormalizer_export_monday_casesensintive_lower
      - test_strnormalizer_export_monday_casesensintive_nochangecase
      - test_strnormalizer_export_monday_casesensintive_upper
      - test_strnormalizer_export_monday_empty_output
      - test_strnormalizer_export_monday_insensintive_upper_twodim
      - test_strnormalizer_nostopwords_nochangecase

  - status: unsupported
    reason: sub-byte types are not implemented
    cases:
      - test_cast_FLOAT16_to_FLOAT4E2M1
      - test_cast_FLOAT16_to_INT2
      - test_cast_FLOAT16_to_INT4
      - test_cast_FLOAT16_to_UINT2
      - test_cast_FLOAT16_to_UINT4
      - test_cast_FLOAT4E2M1_to_FLOAT
      - test_cast_FLOAT4E2M1_to_FLOAT16
      - test_cast_FLOAT_to_FLOAT4E2M1
      - test_cast_FLOAT_to_INT2
      - test_cast_FLOAT_to_INT4
      - test_cast_FLOAT_to_UINT2
      - test_cast_FLOAT_to_UINT4
      - test_cast_INT2_to_FLOAT
      - test_cast_INT2_to_FLOAT16
      - test_cast_INT2_to_INT8
      - test_cast_INT4_to_FLOAT
      - test_cast_INT4_to_FLOAT16
      - test_cast_INT4_to_INT8
      - test_cast_UINT2_to_FLOAT
      - test_cast_UINT2_to_FLOAT16
      - test_cast_UINT2_to_UINT8
      - test_cast_UINT4_to_FLOAT
      - test_cast_UINT4_to_FLOAT16
      - test_cast_UINT4_to_UINT8
      - test_castlike_FLOAT16_to_FLOAT4E2M1
      - test_castlike_FLOAT16_to_FLOAT4E2M1_expanded
      - test_castlike_FLOAT16_to_INT2
      - test_castlike_FLOAT16_to_INT2_expanded
      - test_castlike_FLOAT16_to_INT4
      - test_castlike_FLOAT16_to_INT4_expanded
      - test_castlike_FLOAT16_to_UINT2
      - test_castlike_FLOAT16_to_UINT2_expanded
      - test_castlike_FLOAT16_to_UINT4
      - test_castlike_FLOAT16_to_UINT4_expanded
      - test_castlike_FLOAT4E2M1_to_FLOAT
      - test_castlike_FLOAT4E2M1_to_FLOAT16
      - test_castlike_FLOAT4E2M1_to_FLOAT16_expanded
      - test_castlike_FLOAT4E2M1_to_FLOAT_expanded
      - test_castlike_FLOAT_to_FLOAT4E2M1
      - test_castlike_FLOAT_to_FLOAT4E2M1_expanded
      - test_castlike_FLOAT_to_INT2
      - test_castlike_FLOAT_to_INT2_expanded
      - test_castlike_FLOAT_to_INT4
      - test_castlike_FLOAT_to_INT4_expanded
      - test_castlike_FLOAT_to_UINT2
      - test_castlike_FLOAT_to_UINT2_expanded
      - test_castlike_FLOAT_to_UINT4
      - test_castlike_FLOAT_to_UINT4_expanded
      - test_castlike_INT2_to_FLOAT
      - test_castlike_INT2_to_FLOAT16
      - test_castlike_INT2_to_FLOAT16_expanded
      - test_castlike_INT2_to_FLOAT_expanded
      - test_castlike_INT2_to_INT8
      - test_castlike_INT2_to_INT8_expanded
      - test_castlike_INT4_to_FLOAT
      - test_castlike_INT4_to_FLOAT16
      - test_castlike_INT4_to_FLOAT16_expanded
      - test_castlike_INT4_to_FLOAT_expanded
      - test_castlike_INT4_to_INT8
      - test_castlike_INT4_to_INT8_expanded
      - test_castlike_UINT2_to_FLOAT
      - test_castlike_UINT2_to_FLOAT16
      - test_castlike_UINT2_to_FLOAT16_expanded
      - test_castlike_UINT2_to_FLOAT_expanded
      - test_castlike_UINT2_to_UINT8
      - test_castlike_UINT2_to_UINT8_expanded
      - test_castlike_UINT4_to_FLOAT
      - test_castlike_UINT4_to_FLOAT16
      - test_castlike_UINT4_to_FLOAT16_expanded
      - test_castlike_UINT4_to_FLOAT_expanded
      - test_castlike_UINT4_to_UINT8
      - test_castlike_UINT4_to_UINT8_expanded
      - test_dequantizelinear_float4e2m1
      - test_dequantizelinear_int2
      - test_dequantizelinear_int4
      - test_dequantizelinear_uint2
      - test_dequantizelinear_uint4
      - test_quantizelinear_float4e2m1
      - test_quantizelinear_int2
      - test_quantizelinear_int4
      - test_quantizelinear_uint2
      - test_quantizelinear_uint4
