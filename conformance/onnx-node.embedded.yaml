# What the embedded backend does not pass of ONNX's node tests. See scripts/onnx-suite.sh.
format: 1
known:
  - status: unsupported
    reason: "the input 'X': the dtype string is not implemented"
    cases:
      - test_ai_onnx_ml_label_encoder_string_int
      - test_ai_onnx_ml_label_encoder_string_int_no_default
      - test_ai_onnx_ml_label_encoder_tensor_mapping
      - test_ai_onnx_ml_label_encoder_tensor_value_only_mapping
      - test_regex_full_match_basic
      - test_regex_full_match_email_domain
      - test_regex_full_match_empty

  - status: failed
    reason: "2 of 192 elements differ (f16[2, 3, 4, 8], tolerance: rtol 0.001, atol 1e-7)"
    cases:
      - test_attention_4d_causal_fp16_expanded

  - status: failed
    reason: "3 of 10 elements differ (f64[10], tolerance: rtol 0.001, atol 1e-7)"
    cases:
      - test_bernoulli
      - test_bernoulli_double

  - status: failed
    reason: "7 of 10 elements differ (f64[10], tolerance: rtol 0.001, atol 1e-7)"
    cases:
      - test_bernoulli_double_expanded
      - test_bernoulli_expanded

  - status: failed
    reason: "3 of 10 elements differ (f32[10], tolerance: rtol 0.001, atol 1e-7)"
    cases:
      - test_bernoulli_seed

  - status: failed
    reason: "7 of 10 elements differ (f32[10], tolerance: rtol 0.001, atol 1e-7)"
    cases:
      - test_bernoulli_seed_expanded

  - status: unsupported
    reason: "the output 'output': the dtype float4e2m1 is not implemented"
    cases:
      - test_cast_FLOAT16_to_FLOAT4E2M1
      - test_cast_FLOAT_to_FLOAT4E2M1

  - status: unsupported
    reason: "the output 'output': the dtype float8e4m3fn is not implemented"
    cases:
      - test_cast_FLOAT16_to_FLOAT8E4M3FN
      - test_cast_FLOAT_to_FLOAT8E4M3FN
      - test_cast_no_saturate_FLOAT16_to_FLOAT8E4M3FN
      - test_cast_no_saturate_FLOAT_to_FLOAT8E4M3FN

  - status: unsupported
    reason: "the output 'output': the dtype float8e4m3fnuz is not implemented"
    cases:
      - test_cast_FLOAT16_to_FLOAT8E4M3FNUZ
      - test_cast_FLOAT_to_FLOAT8E4M3FNUZ
      - test_cast_no_saturate_FLOAT16_to_FLOAT8E4M3FNUZ
      - test_cast_no_saturate_FLOAT_to_FLOAT8E4M3FNUZ

  - status: unsupported
    reason: "the output 'output': the dtype float8e5m2 is not implemented"
    cases:
      - test_cast_FLOAT16_to_FLOAT8E5M2
      - test_cast_FLOAT_to_FLOAT8E5M2
      - test_cast_no_saturate_FLOAT16_to_FLOAT8E5M2
      - test_cast_no_saturate_FLOAT_to_FLOAT8E5M2

  - status: unsupported
    reason: "the output 'output': the dtype float8e5m2fnuz is not implemented"
    cases:
      - test_cast_FLOAT16_to_FLOAT8E5M2FNUZ
      - test_cast_FLOAT_to_FLOAT8E5M2FNUZ
      - test_cast_no_saturate_FLOAT16_to_FLOAT8E5M2FNUZ
      - test_cast_no_saturate_FLOAT_to_FLOAT8E5M2FNUZ

  - status: unsupported
    reason: "the output 'output': the dtype int2 is not implemented"
    cases:
      - test_cast_FLOAT16_to_INT2
      - test_cast_FLOAT_to_INT2

  - status: unsupported
    reason: "the output 'output': the dtype int4 is not implemented"
    cases:
      - test_cast_FLOAT16_to_INT4
      - test_cast_FLOAT_to_INT4

  - status: unsupported
    reason: "the output 'output': the dtype uint2 is not implemented"
    cases:
      - test_cast_FLOAT16_to_UINT2
      - test_cast_FLOAT_to_UINT2

  - status: unsupported
    reason: "the output 'output': the dtype uint4 is not implemented"
    cases:
      - test_cast_FLOAT16_to_UINT4
      - test_cast_FLOAT_to_UINT4

  - status: unsupported
    reason: "the input 'input': the dtype float4e2m1 is not implemented"
    cases:
      - test_cast_FLOAT4E2M1_to_FLOAT
      - test_cast_FLOAT4E2M1_to_FLOAT16
      - test_castlike_FLOAT4E2M1_to_FLOAT
      - test_castlike_FLOAT4E2M1_to_FLOAT16
      - test_castlike_FLOAT4E2M1_to_FLOAT16_expanded
      - test_castlike_FLOAT4E2M1_to_FLOAT_expanded

  - status: unsupported
    reason: "the input 'input': the dtype float8e4m3fnuz is not implemented"
    cases:
      - test_cast_FLOAT8E4M3FNUZ_to_FLOAT
      - test_cast_FLOAT8E4M3FNUZ_to_FLOAT16
      - test_castlike_FLOAT8E4M3FNUZ_to_FLOAT
      - test_castlike_FLOAT8E4M3FNUZ_to_FLOAT16
      - test_castlike_FLOAT8E4M3FNUZ_to_FLOAT16_expanded
      - test_castlike_FLOAT8E4M3FNUZ_to_FLOAT_expanded

  - status: unsupported
    reason: "the input 'input': the dtype float8e4m3fn is not implemented"
    cases:
      - test_cast_FLOAT8E4M3FN_to_FLOAT
      - test_cast_FLOAT8E4M3FN_to_FLOAT16
      - test_castlike_FLOAT8E4M3FN_to_FLOAT
      - test_castlike_FLOAT8E4M3FN_to_FLOAT16
      - test_castlike_FLOAT8E4M3FN_to_FLOAT16_expanded
      - test_castlike_FLOAT8E4M3FN_to_FLOAT_expanded

  - status: unsupported
    reason: "the input 'input': the dtype float8e5m2fnuz is not implemented"
    cases:
      - test_cast_FLOAT8E5M2FNUZ_to_FLOAT
      - test_cast_FLOAT8E5M2FNUZ_to_FLOAT16
      - test_castlike_FLOAT8E5M2FNUZ_to_FLOAT
      - test_castlike_FLOAT8E5M2FNUZ_to_FLOAT16
      - test_castlike_FLOAT8E5M2FNUZ_to_FLOAT16_expanded
      - test_castlike_FLOAT8E5M2FNUZ_to_FLOAT_expanded

  - status: unsupported
    reason: "the input 'input': the dtype float8e5m2 is not implemented"
    cases:
      - test_cast_FLOAT8E5M2_to_FLOAT
      - test_cast_FLOAT8E5M2_to_FLOAT16
      - test_castlike_FLOAT8E5M2_to_FLOAT
      - test_castlike_FLOAT8E5M2_to_FLOAT16
      - test_castlike_FLOAT8E5M2_to_FLOAT16_expanded
      - test_castlike_FLOAT8E5M2_to_FLOAT_expanded

  - status: unsupported
    reason: "the input 'input': the dtype int2 is not implemented"
    cases:
      - test_cast_INT2_to_FLOAT
      - test_cast_INT2_to_FLOAT16
      - test_cast_INT2_to_INT8
      - test_castlike_INT2_to_FLOAT
      - test_castlike_INT2_to_FLOAT16
      - test_castlike_INT2_to_FLOAT16_expanded
      - test_castlike_INT2_to_FLOAT_expanded
      - test_castlike_INT2_to_INT8
      - test_castlike_INT2_to_INT8_expanded

  - status: unsupported
    reason: "the input 'input': the dtype int4 is not implemented"
    cases:
      - test_cast_INT4_to_FLOAT
      - test_cast_INT4_to_FLOAT16
      - test_cast_INT4_to_INT8
      - test_castlike_INT4_to_FLOAT
      - test_castlike_INT4_to_FLOAT16
      - test_castlike_INT4_to_FLOAT16_expanded
      - test_castlike_INT4_to_FLOAT_expanded
      - test_castlike_INT4_to_INT8
      - test_castlike_INT4_to_INT8_expanded

  - status: unsupported
    reason: "the input 'input': the dtype uint2 is not implemented"
    cases:
      - test_cast_UINT2_to_FLOAT
      - test_cast_UINT2_to_FLOAT16
      - test_cast_UINT2_to_UINT8
      - test_castlike_UINT2_to_FLOAT
      - test_castlike_UINT2_to_FLOAT16
      - test_castlike_UINT2_to_FLOAT16_expanded
      - test_castlike_UINT2_to_FLOAT_expanded
      - test_castlike_UINT2_to_UINT8
      - test_castlike_UINT2_to_UINT8_expanded

  - status: unsupported
    reason: "the input 'input': the dtype uint4 is not implemented"
    cases:
      - test_cast_UINT4_to_FLOAT
      - test_cast_UINT4_to_FLOAT16
      - test_cast_UINT4_to_UINT8
      - test_castlike_UINT4_to_FLOAT
      - test_castlike_UINT4_to_FLOAT16
      - test_castlike_UINT4_to_FLOAT16_expanded
      - test_castlike_UINT4_to_FLOAT_expanded
      - test_castlike_UINT4_to_UINT8
      - test_castlike_UINT4_to_UINT8_expanded

  - status: unsupported
    reason: "the output 'output': the dtype float8e8m0 is not implemented"
    cases:
      - test_cast_e8m0_FLOAT16_to_FLOAT8E8M0
      - test_cast_e8m0_FLOAT_to_FLOAT8E8M0

  - status: unsupported
    reason: "the input 'input': the dtype float8e8m0 is not implemented"
    cases:
      - test_cast_e8m0_FLOAT8E8M0_to_FLOAT
      - test_cast_e8m0_FLOAT8E8M0_to_FLOAT16

  - status: unsupported
    reason: "the input 'like': the dtype float4e2m1 is not implemented"
    cases:
      - test_castlike_FLOAT16_to_FLOAT4E2M1
      - test_castlike_FLOAT16_to_FLOAT4E2M1_expanded
      - test_castlike_FLOAT_to_FLOAT4E2M1
      - test_castlike_FLOAT_to_FLOAT4E2M1_expanded

  - status: unsupported
    reason: "the input 'like': the dtype float8e4m3fn is not implemented"
    cases:
      - test_castlike_FLOAT16_to_FLOAT8E4M3FN
      - test_castlike_FLOAT16_to_FLOAT8E4M3FN_expanded
      - test_castlike_FLOAT_to_FLOAT8E4M3FN
      - test_castlike_FLOAT_to_FLOAT8E4M3FN_expanded
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FN
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FN_expanded
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FN
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FN_expanded

  - status: unsupported
    reason: "the input 'like': the dtype float8e4m3fnuz is not implemented"
    cases:
      - test_castlike_FLOAT16_to_FLOAT8E4M3FNUZ
      - test_castlike_FLOAT16_to_FLOAT8E4M3FNUZ_expanded
      - test_castlike_FLOAT_to_FLOAT8E4M3FNUZ
      - test_castlike_FLOAT_to_FLOAT8E4M3FNUZ_expanded
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FNUZ
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FNUZ_expanded
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FNUZ
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FNUZ_expanded

  - status: unsupported
    reason: "the input 'like': the dtype float8e5m2 is not implemented"
    cases:
      - test_castlike_FLOAT16_to_FLOAT8E5M2
      - test_castlike_FLOAT16_to_FLOAT8E5M2_expanded
      - test_castlike_FLOAT_to_FLOAT8E5M2
      - test_castlike_FLOAT_to_FLOAT8E5M2_expanded
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2_expanded
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2_expanded

  - status: unsupported
    reason: "the input 'like': the dtype float8e5m2fnuz is not implemented"
    cases:
      - test_castlike_FLOAT16_to_FLOAT8E5M2FNUZ
      - test_castlike_FLOAT16_to_FLOAT8E5M2FNUZ_expanded
      - test_castlike_FLOAT_to_FLOAT8E5M2FNUZ
      - test_castlike_FLOAT_to_FLOAT8E5M2FNUZ_expanded
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2FNUZ
      - test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2FNUZ_expanded
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2FNUZ
      - test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2FNUZ_expanded

  - status: unsupported
    reason: "the input 'like': the dtype int2 is not implemented"
    cases:
      - test_castlike_FLOAT16_to_INT2
      - test_castlike_FLOAT16_to_INT2_expanded
      - test_castlike_FLOAT_to_INT2
      - test_castlike_FLOAT_to_INT2_expanded

  - status: unsupported
    reason: "the input 'like': the dtype int4 is not implemented"
    cases:
      - test_castlike_FLOAT16_to_INT4
      - test_castlike_FLOAT16_to_INT4_expanded
      - test_castlike_FLOAT_to_INT4
      - test_castlike_FLOAT_to_INT4_expanded

  - status: unsupported
    reason: "the input 'like': the dtype uint2 is not implemented"
    cases:
      - test_castlike_FLOAT16_to_UINT2
      - test_castlike_FLOAT16_to_UINT2_expanded
      - test_castlike_FLOAT_to_UINT2
      - test_castlike_FLOAT_to_UINT2_expanded

  - status: unsupported
    reason: "the input 'like': the dtype uint4 is not implemented"
    cases:
      - test_castlike_FLOAT16_to_UINT4
      - test_castlike_FLOAT16_to_UINT4_expanded
      - test_castlike_FLOAT_to_UINT4
      - test_castlike_FLOAT_to_UINT4_expanded

  - status: unsupported
    reason: "the input 'x': the dtype float8e4m3fn is not implemented"
    cases:
      - test_dequantizelinear_e4m3fn
      - test_dequantizelinear_e4m3fn_float16
      - test_dequantizelinear_e4m3fn_zero_point

  - status: unsupported
    reason: "the input 'x': the dtype float8e5m2 is not implemented"
    cases:
      - test_dequantizelinear_e5m2

  - status: unsupported
    reason: "the input 'x': the dtype float4e2m1 is not implemented"
    cases:
      - test_dequantizelinear_float4e2m1

  - status: unsupported
    reason: "the input 'x': the dtype int2 is not implemented"
    cases:
      - test_dequantizelinear_int2

  - status: unsupported
    reason: "the input 'x': the dtype int4 is not implemented"
    cases:
      - test_dequantizelinear_int4

  - status: unsupported
    reason: "the input 'x': the dtype uint2 is not implemented"
    cases:
      - test_dequantizelinear_uint2

  - status: unsupported
    reason: "the input 'x': the dtype uint4 is not implemented"
    cases:
      - test_dequantizelinear_uint4

  - status: failed
    reason: "10 of 200 elements differ (f32[1, 10, 10, 2], tolerance: rtol 0.001, atol 1e-7)"
    cases:
      - test_dft_inverse
      - test_dft_inverse_opset19

  - status: unsupported
    reason: "the input 'x': the dtype string is not implemented"
    cases:
      - test_equal_string
      - test_equal_string_broadcast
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
    reason: "the input 'opt_in': optionals are not implemented"
    cases:
      - test_identity_opt

  - status: unsupported
    reason: "the input 'x': sequences are not implemented"
    cases:
      - test_identity_sequence
      - test_sequence_map_identity_1_sequence
      - test_sequence_map_identity_1_sequence_expanded

  - status: unsupported
    reason: "the output 'sequence': optionals are not implemented"
    cases:
      - test_if_opt

  - status: unsupported
    reason: "the output 'res': sequences are not implemented"
    cases:
      - test_if_seq

  - status: unsupported
    reason: "ImageDecoder making 'output': JPEG 2000 is not implemented"
    cases:
      - test_image_decoder_decode_jpeg2k_rgb

  - status: failed
    reason: "6 of 18 elements differ (f16[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"
    cases:
      - test_logsoftmax_small_log_probability_float16_axis_-1_expanded
      - test_logsoftmax_small_log_probability_float16_axis_-1_expanded_ver18
      - test_logsoftmax_small_log_probability_float16_axis_1_expanded
      - test_logsoftmax_small_log_probability_float16_axis_1_expanded_ver18

  - status: failed
    reason: "6 of 18 elements differ (f16[3, 2, 3], tolerance: rtol 0.001, atol 0.0)"
    cases:
      - test_logsoftmax_small_log_probability_float16_axis_0_expanded
      - test_logsoftmax_small_log_probability_float16_axis_0_expanded_ver18

  - status: failed
    reason: "6 of 18 elements differ (f32[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"
    cases:
      - test_logsoftmax_small_log_probability_float32_axis_-1_expanded
      - test_logsoftmax_small_log_probability_float32_axis_-1_expanded_ver18
      - test_logsoftmax_small_log_probability_float32_axis_1_expanded
      - test_logsoftmax_small_log_probability_float32_axis_1_expanded_ver18

  - status: failed
    reason: "6 of 18 elements differ (f32[3, 2, 3], tolerance: rtol 0.001, atol 0.0)"
    cases:
      - test_logsoftmax_small_log_probability_float32_axis_0_expanded
      - test_logsoftmax_small_log_probability_float32_axis_0_expanded_ver18

  - status: failed
    reason: "6 of 18 elements differ (f64[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"
    cases:
      - test_logsoftmax_small_log_probability_float64_axis_-1_expanded
      - test_logsoftmax_small_log_probability_float64_axis_-1_expanded_ver18
      - test_logsoftmax_small_log_probability_float64_axis_1_expanded
      - test_logsoftmax_small_log_probability_float64_axis_1_expanded_ver18

  - status: failed
    reason: "6 of 18 elements differ (f64[3, 2, 3], tolerance: rtol 0.001, atol 0.0)"
    cases:
      - test_logsoftmax_small_log_probability_float64_axis_0_expanded
      - test_logsoftmax_small_log_probability_float64_axis_0_expanded_ver18

  - status: unsupported
    reason: "the input 'seq_empty': sequences are not implemented"
    cases:
      - test_loop13_seq

  - status: unsupported
    reason: "the input 'opt_seq': optionals are not implemented"
    cases:
      - test_loop16_seq_none

  - status: unsupported
    reason: "the input 'optional_input': optionals are not implemented"
    cases:
      - test_optional_get_element_optional_sequence
      - test_optional_get_element_optional_tensor
      - test_optional_has_element_empty_optional_input
      - test_optional_has_element_optional_input
      - test_optional_has_element_tensor_input

  - status: unsupported
    reason: "the input 'optional_input': sequences are not implemented"
    cases:
      - test_optional_get_element_sequence

  - status: unsupported
    reason: "the input 'y_zero_point': the dtype float8e4m3fn is not implemented"
    cases:
      - test_quantizelinear_e4m3fn

  - status: unsupported
    reason: "the input 'y_zero_point': the dtype float8e5m2 is not implemented"
    cases:
      - test_quantizelinear_e5m2

  - status: unsupported
    reason: "the input 'y_zero_point': the dtype float4e2m1 is not implemented"
    cases:
      - test_quantizelinear_float4e2m1

  - status: unsupported
    reason: "the input 'y_zero_point': the dtype int2 is not implemented"
    cases:
      - test_quantizelinear_int2

  - status: unsupported
    reason: "the input 'y_zero_point': the dtype int4 is not implemented"
    cases:
      - test_quantizelinear_int4

  - status: unsupported
    reason: "the input 'y_zero_point': the dtype uint2 is not implemented"
    cases:
      - test_quantizelinear_uint2

  - status: unsupported
    reason: "the input 'y_zero_point': the dtype uint4 is not implemented"
    cases:
      - test_quantizelinear_uint4

  - status: unsupported
    reason: Scan is not implemented in opset 8, only from opset 11
    cases:
      - test_scan_sum

  - status: unsupported
    reason: "the input 'sequence': sequences are not implemented"
    cases:
      - test_sequence_insert_at_back
      - test_sequence_insert_at_front

  - status: unsupported
    reason: "the input 'x0': sequences are not implemented"
    cases:
      - test_sequence_map_add_1_sequence_1_tensor
      - test_sequence_map_add_1_sequence_1_tensor_expanded
      - test_sequence_map_add_2_sequences
      - test_sequence_map_add_2_sequences_expanded
      - test_sequence_map_identity_1_sequence_1_tensor
      - test_sequence_map_identity_1_sequence_1_tensor_expanded
      - test_sequence_map_identity_2_sequences
      - test_sequence_map_identity_2_sequences_expanded

  - status: unsupported
    reason: "the input 'in_seq': sequences are not implemented"
    cases:
      - test_sequence_map_extract_shapes
      - test_sequence_map_extract_shapes_expanded

  - status: unsupported
    reason: "the output 'seq': sequences are not implemented"
    cases:
      - test_split_to_sequence_1
      - test_split_to_sequence_2
      - test_split_to_sequence_nokeepdims

  - status: failed
    reason: "26 of 60 elements differ (f32[3, 4, 5], tolerance: rtol 0.001, atol 1e-7)"
    cases:
      - test_training_dropout
      - test_training_dropout_mask

  - status: failed
    reason: "33 of 60 elements differ (f32[3, 4, 5], tolerance: rtol 0.001, atol 1e-7)"
    cases:
      - test_training_dropout_default
      - test_training_dropout_default_mask
