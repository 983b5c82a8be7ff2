# Written by scripts/onnx-suite.sh --update. 1696 of 2228 tests pass.
test_affine_grid_2d: {status: unsupported, reason: "the op AffineGrid is not implemented"}
test_affine_grid_2d_align_corners: {status: unsupported, reason: "the op AffineGrid is not implemented"}
test_affine_grid_2d_align_corners_expanded: {status: failed, reason: "refused at the run stage: Unsqueeze making 'AffineGrid_test_affine_grid_2d_align_corners_expanded_function_grid_w_usqzed': axes must have rank 1, but is i64[]"}
test_affine_grid_2d_expanded: {status: failed, reason: "refused at the run stage: Unsqueeze making 'AffineGrid_test_affine_grid_2d_expanded_function_grid_w_usqzed': axes must have rank 1, but is i64[]"}
test_affine_grid_3d: {status: unsupported, reason: "the op AffineGrid is not implemented"}
test_affine_grid_3d_align_corners: {status: unsupported, reason: "the op AffineGrid is not implemented"}
test_affine_grid_3d_align_corners_expanded: {status: failed, reason: "refused at the compile stage: Split making 'AffineGrid_test_affine_grid_3d_align_corners_expanded_function_N_then': 5 elements do not make 4 parts of which only the last is short"}
test_affine_grid_3d_expanded: {status: failed, reason: "refused at the compile stage: Split making 'AffineGrid_test_affine_grid_3d_expanded_function_N_then': 5 elements do not make 4 parts of which only the last is short"}
test_ai_onnx_ml_label_encoder_string_int: {status: unsupported, reason: "the input 'X': the dtype string is not implemented"}
test_ai_onnx_ml_label_encoder_string_int_no_default: {status: unsupported, reason: "the input 'X': the dtype string is not implemented"}
test_ai_onnx_ml_label_encoder_tensor_mapping: {status: unsupported, reason: "the input 'X': the dtype string is not implemented"}
test_ai_onnx_ml_label_encoder_tensor_value_only_mapping: {status: unsupported, reason: "the input 'X': the dtype string is not implemented"}
test_argmax_default_axis_example: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_default_axis_example_select_last_index: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_default_axis_random: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_default_axis_random_select_last_index: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_keepdims_example: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_keepdims_example_select_last_index: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_keepdims_random: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_keepdims_random_select_last_index: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_negative_axis_keepdims_example: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_negative_axis_keepdims_example_select_last_index: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_negative_axis_keepdims_random: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_negative_axis_keepdims_random_select_last_index: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_no_keepdims_example: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_no_keepdims_example_select_last_index: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_no_keepdims_random: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmax_no_keepdims_random_select_last_index: {status: unsupported, reason: "the op ArgMax is not implemented"}
test_argmin_default_axis_example: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_default_axis_example_select_last_index: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_default_axis_random: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_default_axis_random_select_last_index: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_keepdims_example: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_keepdims_example_select_last_index: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_keepdims_random: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_keepdims_random_select_last_index: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_negative_axis_keepdims_example: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_negative_axis_keepdims_example_select_last_index: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_negative_axis_keepdims_random: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_negative_axis_keepdims_random_select_last_index: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_no_keepdims_example: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_no_keepdims_example_select_last_index: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_no_keepdims_random: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_argmin_no_keepdims_random_select_last_index: {status: unsupported, reason: "the op ArgMin is not implemented"}
test_attention_4d_causal_fp16_expanded: {status: failed, reason: "2 of 192 elements differ (f16[2, 3, 4, 8], tolerance: rtol 0.001, atol 1e-7)"}
test_averagepool_3d_dilations_large_count_include_pad_is_1_ceil_mode_is_True: {status: failed, reason: "217 of 729 elements differ (f32[1, 1, 9, 9, 9], tolerance: rtol 0.001, atol 1e-7)"}
test_basic_deform_conv_with_padding: {status: unsupported, reason: "the op DeformConv is not implemented"}
test_basic_deform_conv_without_padding: {status: unsupported, reason: "the op DeformConv is not implemented"}
test_bernoulli: {status: failed, reason: "3 of 10 elements differ (f64[10], tolerance: rtol 0.001, atol 1e-7)"}
test_bernoulli_double: {status: failed, reason: "3 of 10 elements differ (f64[10], tolerance: rtol 0.001, atol 1e-7)"}
test_bernoulli_double_expanded: {status: failed, reason: "7 of 10 elements differ (f64[10], tolerance: rtol 0.001, atol 1e-7)"}
test_bernoulli_expanded: {status: failed, reason: "7 of 10 elements differ (f64[10], tolerance: rtol 0.001, atol 1e-7)"}
test_bernoulli_seed: {status: failed, reason: "3 of 10 elements differ (f32[10], tolerance: rtol 0.001, atol 1e-7)"}
test_bernoulli_seed_expanded: {status: failed, reason: "7 of 10 elements differ (f32[10], tolerance: rtol 0.001, atol 1e-7)"}
test_cast_FLOAT16_to_FLOAT4E2M1: {status: unsupported, reason: "the output 'output': the dtype float4e2m1 is not implemented"}
test_cast_FLOAT16_to_FLOAT8E4M3FN: {status: unsupported, reason: "the output 'output': the dtype float8e4m3fn is not implemented"}
test_cast_FLOAT16_to_FLOAT8E4M3FNUZ: {status: unsupported, reason: "the output 'output': the dtype float8e4m3fnuz is not implemented"}
test_cast_FLOAT16_to_FLOAT8E5M2: {status: unsupported, reason: "the output 'output': the dtype float8e5m2 is not implemented"}
test_cast_FLOAT16_to_FLOAT8E5M2FNUZ: {status: unsupported, reason: "the output 'output': the dtype float8e5m2fnuz is not implemented"}
test_cast_FLOAT16_to_INT2: {status: unsupported, reason: "the output 'output': the dtype int2 is not implemented"}
test_cast_FLOAT16_to_INT4: {status: unsupported, reason: "the output 'output': the dtype int4 is not implemented"}
test_cast_FLOAT16_to_UINT2: {status: unsupported, reason: "the output 'output': the dtype uint2 is not implemented"}
test_cast_FLOAT16_to_UINT4: {status: unsupported, reason: "the output 'output': the dtype uint4 is not implemented"}
test_cast_FLOAT4E2M1_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float4e2m1 is not implemented"}
test_cast_FLOAT4E2M1_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float4e2m1 is not implemented"}
test_cast_FLOAT8E4M3FNUZ_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fnuz is not implemented"}
test_cast_FLOAT8E4M3FNUZ_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fnuz is not implemented"}
test_cast_FLOAT8E4M3FN_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fn is not implemented"}
test_cast_FLOAT8E4M3FN_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fn is not implemented"}
test_cast_FLOAT8E5M2FNUZ_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float8e5m2fnuz is not implemented"}
test_cast_FLOAT8E5M2FNUZ_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float8e5m2fnuz is not implemented"}
test_cast_FLOAT8E5M2_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float8e5m2 is not implemented"}
test_cast_FLOAT8E5M2_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float8e5m2 is not implemented"}
test_cast_FLOAT_to_FLOAT4E2M1: {status: unsupported, reason: "the output 'output': the dtype float4e2m1 is not implemented"}
test_cast_FLOAT_to_FLOAT8E4M3FN: {status: unsupported, reason: "the output 'output': the dtype float8e4m3fn is not implemented"}
test_cast_FLOAT_to_FLOAT8E4M3FNUZ: {status: unsupported, reason: "the output 'output': the dtype float8e4m3fnuz is not implemented"}
test_cast_FLOAT_to_FLOAT8E5M2: {status: unsupported, reason: "the output 'output': the dtype float8e5m2 is not implemented"}
test_cast_FLOAT_to_FLOAT8E5M2FNUZ: {status: unsupported, reason: "the output 'output': the dtype float8e5m2fnuz is not implemented"}
test_cast_FLOAT_to_INT2: {status: unsupported, reason: "the output 'output': the dtype int2 is not implemented"}
test_cast_FLOAT_to_INT4: {status: unsupported, reason: "the output 'output': the dtype int4 is not implemented"}
test_cast_FLOAT_to_UINT2: {status: unsupported, reason: "the output 'output': the dtype uint2 is not implemented"}
test_cast_FLOAT_to_UINT4: {status: unsupported, reason: "the output 'output': the dtype uint4 is not implemented"}
test_cast_INT2_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype int2 is not implemented"}
test_cast_INT2_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype int2 is not implemented"}
test_cast_INT2_to_INT8: {status: unsupported, reason: "the input 'input': the dtype int2 is not implemented"}
test_cast_INT4_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype int4 is not implemented"}
test_cast_INT4_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype int4 is not implemented"}
test_cast_INT4_to_INT8: {status: unsupported, reason: "the input 'input': the dtype int4 is not implemented"}
test_cast_UINT2_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype uint2 is not implemented"}
test_cast_UINT2_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype uint2 is not implemented"}
test_cast_UINT2_to_UINT8: {status: unsupported, reason: "the input 'input': the dtype uint2 is not implemented"}
test_cast_UINT4_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype uint4 is not implemented"}
test_cast_UINT4_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype uint4 is not implemented"}
test_cast_UINT4_to_UINT8: {status: unsupported, reason: "the input 'input': the dtype uint4 is not implemented"}
test_cast_e8m0_FLOAT16_to_FLOAT8E8M0: {status: unsupported, reason: "the output 'output': the dtype float8e8m0 is not implemented"}
test_cast_e8m0_FLOAT8E8M0_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float8e8m0 is not implemented"}
test_cast_e8m0_FLOAT8E8M0_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float8e8m0 is not implemented"}
test_cast_e8m0_FLOAT_to_FLOAT8E8M0: {status: unsupported, reason: "the output 'output': the dtype float8e8m0 is not implemented"}
test_cast_no_saturate_FLOAT16_to_FLOAT8E4M3FN: {status: unsupported, reason: "the output 'output': the dtype float8e4m3fn is not implemented"}
test_cast_no_saturate_FLOAT16_to_FLOAT8E4M3FNUZ: {status: unsupported, reason: "the output 'output': the dtype float8e4m3fnuz is not implemented"}
test_cast_no_saturate_FLOAT16_to_FLOAT8E5M2: {status: unsupported, reason: "the output 'output': the dtype float8e5m2 is not implemented"}
test_cast_no_saturate_FLOAT16_to_FLOAT8E5M2FNUZ: {status: unsupported, reason: "the output 'output': the dtype float8e5m2fnuz is not implemented"}
test_cast_no_saturate_FLOAT_to_FLOAT8E4M3FN: {status: unsupported, reason: "the output 'output': the dtype float8e4m3fn is not implemented"}
test_cast_no_saturate_FLOAT_to_FLOAT8E4M3FNUZ: {status: unsupported, reason: "the output 'output': the dtype float8e4m3fnuz is not implemented"}
test_cast_no_saturate_FLOAT_to_FLOAT8E5M2: {status: unsupported, reason: "the output 'output': the dtype float8e5m2 is not implemented"}
test_cast_no_saturate_FLOAT_to_FLOAT8E5M2FNUZ: {status: unsupported, reason: "the output 'output': the dtype float8e5m2fnuz is not implemented"}
test_castlike_FLOAT16_to_FLOAT4E2M1: {status: unsupported, reason: "the input 'like': the dtype float4e2m1 is not implemented"}
test_castlike_FLOAT16_to_FLOAT4E2M1_expanded: {status: unsupported, reason: "the input 'like': the dtype float4e2m1 is not implemented"}
test_castlike_FLOAT16_to_FLOAT8E4M3FN: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fn is not implemented"}
test_castlike_FLOAT16_to_FLOAT8E4M3FNUZ: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fnuz is not implemented"}
test_castlike_FLOAT16_to_FLOAT8E4M3FNUZ_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fnuz is not implemented"}
test_castlike_FLOAT16_to_FLOAT8E4M3FN_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fn is not implemented"}
test_castlike_FLOAT16_to_FLOAT8E5M2: {status: unsupported, reason: "the input 'like': the dtype float8e5m2 is not implemented"}
test_castlike_FLOAT16_to_FLOAT8E5M2FNUZ: {status: unsupported, reason: "the input 'like': the dtype float8e5m2fnuz is not implemented"}
test_castlike_FLOAT16_to_FLOAT8E5M2FNUZ_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e5m2fnuz is not implemented"}
test_castlike_FLOAT16_to_FLOAT8E5M2_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e5m2 is not implemented"}
test_castlike_FLOAT16_to_INT2: {status: unsupported, reason: "the input 'like': the dtype int2 is not implemented"}
test_castlike_FLOAT16_to_INT2_expanded: {status: unsupported, reason: "the input 'like': the dtype int2 is not implemented"}
test_castlike_FLOAT16_to_INT4: {status: unsupported, reason: "the input 'like': the dtype int4 is not implemented"}
test_castlike_FLOAT16_to_INT4_expanded: {status: unsupported, reason: "the input 'like': the dtype int4 is not implemented"}
test_castlike_FLOAT16_to_UINT2: {status: unsupported, reason: "the input 'like': the dtype uint2 is not implemented"}
test_castlike_FLOAT16_to_UINT2_expanded: {status: unsupported, reason: "the input 'like': the dtype uint2 is not implemented"}
test_castlike_FLOAT16_to_UINT4: {status: unsupported, reason: "the input 'like': the dtype uint4 is not implemented"}
test_castlike_FLOAT16_to_UINT4_expanded: {status: unsupported, reason: "the input 'like': the dtype uint4 is not implemented"}
test_castlike_FLOAT4E2M1_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float4e2m1 is not implemented"}
test_castlike_FLOAT4E2M1_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float4e2m1 is not implemented"}
test_castlike_FLOAT4E2M1_to_FLOAT16_expanded: {status: unsupported, reason: "the input 'input': the dtype float4e2m1 is not implemented"}
test_castlike_FLOAT4E2M1_to_FLOAT_expanded: {status: unsupported, reason: "the input 'input': the dtype float4e2m1 is not implemented"}
test_castlike_FLOAT8E4M3FNUZ_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fnuz is not implemented"}
test_castlike_FLOAT8E4M3FNUZ_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fnuz is not implemented"}
test_castlike_FLOAT8E4M3FNUZ_to_FLOAT16_expanded: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fnuz is not implemented"}
test_castlike_FLOAT8E4M3FNUZ_to_FLOAT_expanded: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fnuz is not implemented"}
test_castlike_FLOAT8E4M3FN_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fn is not implemented"}
test_castlike_FLOAT8E4M3FN_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fn is not implemented"}
test_castlike_FLOAT8E4M3FN_to_FLOAT16_expanded: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fn is not implemented"}
test_castlike_FLOAT8E4M3FN_to_FLOAT_expanded: {status: unsupported, reason: "the input 'input': the dtype float8e4m3fn is not implemented"}
test_castlike_FLOAT8E5M2FNUZ_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float8e5m2fnuz is not implemented"}
test_castlike_FLOAT8E5M2FNUZ_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float8e5m2fnuz is not implemented"}
test_castlike_FLOAT8E5M2FNUZ_to_FLOAT16_expanded: {status: unsupported, reason: "the input 'input': the dtype float8e5m2fnuz is not implemented"}
test_castlike_FLOAT8E5M2FNUZ_to_FLOAT_expanded: {status: unsupported, reason: "the input 'input': the dtype float8e5m2fnuz is not implemented"}
test_castlike_FLOAT8E5M2_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype float8e5m2 is not implemented"}
test_castlike_FLOAT8E5M2_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype float8e5m2 is not implemented"}
test_castlike_FLOAT8E5M2_to_FLOAT16_expanded: {status: unsupported, reason: "the input 'input': the dtype float8e5m2 is not implemented"}
test_castlike_FLOAT8E5M2_to_FLOAT_expanded: {status: unsupported, reason: "the input 'input': the dtype float8e5m2 is not implemented"}
test_castlike_FLOAT_to_FLOAT4E2M1: {status: unsupported, reason: "the input 'like': the dtype float4e2m1 is not implemented"}
test_castlike_FLOAT_to_FLOAT4E2M1_expanded: {status: unsupported, reason: "the input 'like': the dtype float4e2m1 is not implemented"}
test_castlike_FLOAT_to_FLOAT8E4M3FN: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fn is not implemented"}
test_castlike_FLOAT_to_FLOAT8E4M3FNUZ: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fnuz is not implemented"}
test_castlike_FLOAT_to_FLOAT8E4M3FNUZ_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fnuz is not implemented"}
test_castlike_FLOAT_to_FLOAT8E4M3FN_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fn is not implemented"}
test_castlike_FLOAT_to_FLOAT8E5M2: {status: unsupported, reason: "the input 'like': the dtype float8e5m2 is not implemented"}
test_castlike_FLOAT_to_FLOAT8E5M2FNUZ: {status: unsupported, reason: "the input 'like': the dtype float8e5m2fnuz is not implemented"}
test_castlike_FLOAT_to_FLOAT8E5M2FNUZ_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e5m2fnuz is not implemented"}
test_castlike_FLOAT_to_FLOAT8E5M2_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e5m2 is not implemented"}
test_castlike_FLOAT_to_INT2: {status: unsupported, reason: "the input 'like': the dtype int2 is not implemented"}
test_castlike_FLOAT_to_INT2_expanded: {status: unsupported, reason: "the input 'like': the dtype int2 is not implemented"}
test_castlike_FLOAT_to_INT4: {status: unsupported, reason: "the input 'like': the dtype int4 is not implemented"}
test_castlike_FLOAT_to_INT4_expanded: {status: unsupported, reason: "the input 'like': the dtype int4 is not implemented"}
test_castlike_FLOAT_to_UINT2: {status: unsupported, reason: "the input 'like': the dtype uint2 is not implemented"}
test_castlike_FLOAT_to_UINT2_expanded: {status: unsupported, reason: "the input 'like': the dtype uint2 is not implemented"}
test_castlike_FLOAT_to_UINT4: {status: unsupported, reason: "the input 'like': the dtype uint4 is not implemented"}
test_castlike_FLOAT_to_UINT4_expanded: {status: unsupported, reason: "the input 'like': the dtype uint4 is not implemented"}
test_castlike_INT2_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype int2 is not implemented"}
test_castlike_INT2_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype int2 is not implemented"}
test_castlike_INT2_to_FLOAT16_expanded: {status: unsupported, reason: "the input 'input': the dtype int2 is not implemented"}
test_castlike_INT2_to_FLOAT_expanded: {status: unsupported, reason: "the input 'input': the dtype int2 is not implemented"}
test_castlike_INT2_to_INT8: {status: unsupported, reason: "the input 'input': the dtype int2 is not implemented"}
test_castlike_INT2_to_INT8_expanded: {status: unsupported, reason: "the input 'input': the dtype int2 is not implemented"}
test_castlike_INT4_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype int4 is not implemented"}
test_castlike_INT4_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype int4 is not implemented"}
test_castlike_INT4_to_FLOAT16_expanded: {status: unsupported, reason: "the input 'input': the dtype int4 is not implemented"}
test_castlike_INT4_to_FLOAT_expanded: {status: unsupported, reason: "the input 'input': the dtype int4 is not implemented"}
test_castlike_INT4_to_INT8: {status: unsupported, reason: "the input 'input': the dtype int4 is not implemented"}
test_castlike_INT4_to_INT8_expanded: {status: unsupported, reason: "the input 'input': the dtype int4 is not implemented"}
test_castlike_UINT2_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype uint2 is not implemented"}
test_castlike_UINT2_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype uint2 is not implemented"}
test_castlike_UINT2_to_FLOAT16_expanded: {status: unsupported, reason: "the input 'input': the dtype uint2 is not implemented"}
test_castlike_UINT2_to_FLOAT_expanded: {status: unsupported, reason: "the input 'input': the dtype uint2 is not implemented"}
test_castlike_UINT2_to_UINT8: {status: unsupported, reason: "the input 'input': the dtype uint2 is not implemented"}
test_castlike_UINT2_to_UINT8_expanded: {status: unsupported, reason: "the input 'input': the dtype uint2 is not implemented"}
test_castlike_UINT4_to_FLOAT: {status: unsupported, reason: "the input 'input': the dtype uint4 is not implemented"}
test_castlike_UINT4_to_FLOAT16: {status: unsupported, reason: "the input 'input': the dtype uint4 is not implemented"}
test_castlike_UINT4_to_FLOAT16_expanded: {status: unsupported, reason: "the input 'input': the dtype uint4 is not implemented"}
test_castlike_UINT4_to_FLOAT_expanded: {status: unsupported, reason: "the input 'input': the dtype uint4 is not implemented"}
test_castlike_UINT4_to_UINT8: {status: unsupported, reason: "the input 'input': the dtype uint4 is not implemented"}
test_castlike_UINT4_to_UINT8_expanded: {status: unsupported, reason: "the input 'input': the dtype uint4 is not implemented"}
test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FN: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fn is not implemented"}
test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FNUZ: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fnuz is not implemented"}
test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FNUZ_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fnuz is not implemented"}
test_castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FN_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fn is not implemented"}
test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2: {status: unsupported, reason: "the input 'like': the dtype float8e5m2 is not implemented"}
test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2FNUZ: {status: unsupported, reason: "the input 'like': the dtype float8e5m2fnuz is not implemented"}
test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2FNUZ_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e5m2fnuz is not implemented"}
test_castlike_no_saturate_FLOAT16_to_FLOAT8E5M2_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e5m2 is not implemented"}
test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FN: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fn is not implemented"}
test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FNUZ: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fnuz is not implemented"}
test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FNUZ_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fnuz is not implemented"}
test_castlike_no_saturate_FLOAT_to_FLOAT8E4M3FN_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e4m3fn is not implemented"}
test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2: {status: unsupported, reason: "the input 'like': the dtype float8e5m2 is not implemented"}
test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2FNUZ: {status: unsupported, reason: "the input 'like': the dtype float8e5m2fnuz is not implemented"}
test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2FNUZ_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e5m2fnuz is not implemented"}
test_castlike_no_saturate_FLOAT_to_FLOAT8E5M2_expanded: {status: unsupported, reason: "the input 'like': the dtype float8e5m2 is not implemented"}
test_causal_conv_with_state_b1_c1_degenerate: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_basic: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_decode_step: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_dilated_d2_l0_k3: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_dilated_d2_l7_k3: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_dilated_d3_l1_k4: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_dilated_d3_l2_k1: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_fp16: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_kernel_size_one: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_short_input_no_past_state: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_silu: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_silu_fp16: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_silu_with_past_state: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_swish_alias: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_with_bias: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_with_bias_and_past_state: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_causal_conv_with_state_with_past_state: {status: unsupported, reason: "the op CausalConvWithState is not implemented"}
test_col2im: {status: unsupported, reason: "the op Col2Im is not implemented"}
test_col2im_5d: {status: unsupported, reason: "the op Col2Im is not implemented"}
test_col2im_dilations: {status: unsupported, reason: "the op Col2Im is not implemented"}
test_col2im_pads: {status: unsupported, reason: "the op Col2Im is not implemented"}
test_col2im_strides: {status: unsupported, reason: "the op Col2Im is not implemented"}
test_convinteger_with_padding: {status: unsupported, reason: "the op ConvInteger is not implemented"}
test_convinteger_without_padding: {status: unsupported, reason: "the op ConvInteger is not implemented"}
test_convtranspose: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_convtranspose_1d: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_convtranspose_3d: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_convtranspose_autopad_same: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_convtranspose_dilations: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_convtranspose_group_2: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_convtranspose_group_2_image_3: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_convtranspose_kernel_shape: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_convtranspose_output_shape: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_convtranspose_pad: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_convtranspose_pads: {status: unsupported, reason: "the op ConvTranspose is not implemented"}
test_cumprod_1d: {status: unsupported, reason: "the op CumProd is not implemented"}
test_cumprod_1d_exclusive: {status: unsupported, reason: "the op CumProd is not implemented"}
test_cumprod_1d_int32_exclusive: {status: unsupported, reason: "the op CumProd is not implemented"}
test_cumprod_1d_reverse: {status: unsupported, reason: "the op CumProd is not implemented"}
test_cumprod_1d_reverse_exclusive: {status: unsupported, reason: "the op CumProd is not implemented"}
test_cumprod_2d_axis_0: {status: unsupported, reason: "the op CumProd is not implemented"}
test_cumprod_2d_axis_1: {status: unsupported, reason: "the op CumProd is not implemented"}
test_cumprod_2d_int32: {status: unsupported, reason: "the op CumProd is not implemented"}
test_cumprod_2d_negative_axis: {status: unsupported, reason: "the op CumProd is not implemented"}
test_cumsum_1d: {status: unsupported, reason: "the op CumSum is not implemented"}
test_cumsum_1d_exclusive: {status: unsupported, reason: "the op CumSum is not implemented"}
test_cumsum_1d_int32_exclusive: {status: unsupported, reason: "the op CumSum is not implemented"}
test_cumsum_1d_reverse: {status: unsupported, reason: "the op CumSum is not implemented"}
test_cumsum_1d_reverse_exclusive: {status: unsupported, reason: "the op CumSum is not implemented"}
test_cumsum_2d_axis_0: {status: unsupported, reason: "the op CumSum is not implemented"}
test_cumsum_2d_axis_1: {status: unsupported, reason: "the op CumSum is not implemented"}
test_cumsum_2d_int32: {status: unsupported, reason: "the op CumSum is not implemented"}
test_cumsum_2d_negative_axis: {status: unsupported, reason: "the op CumSum is not implemented"}
test_deform_conv_with_mask_bias: {status: unsupported, reason: "the op DeformConv is not implemented"}
test_deform_conv_with_multiple_offset_groups: {status: unsupported, reason: "the op DeformConv is not implemented"}
test_dequantizelinear: {status: unsupported, reason: "the op DequantizeLinear is not implemented"}
test_dequantizelinear_axis: {status: unsupported, reason: "the op DequantizeLinear is not implemented"}
test_dequantizelinear_blocked: {status: unsupported, reason: "the op DequantizeLinear is not implemented"}
test_dequantizelinear_e4m3fn: {status: unsupported, reason: "the input 'x': the dtype float8e4m3fn is not implemented"}
test_dequantizelinear_e4m3fn_float16: {status: unsupported, reason: "the input 'x': the dtype float8e4m3fn is not implemented"}
test_dequantizelinear_e4m3fn_zero_point: {status: unsupported, reason: "the input 'x': the dtype float8e4m3fn is not implemented"}
test_dequantizelinear_e5m2: {status: unsupported, reason: "the input 'x': the dtype float8e5m2 is not implemented"}
test_dequantizelinear_float4e2m1: {status: unsupported, reason: "the input 'x': the dtype float4e2m1 is not implemented"}
test_dequantizelinear_int16: {status: unsupported, reason: "the op DequantizeLinear is not implemented"}
test_dequantizelinear_int2: {status: unsupported, reason: "the input 'x': the dtype int2 is not implemented"}
test_dequantizelinear_int4: {status: unsupported, reason: "the input 'x': the dtype int4 is not implemented"}
test_dequantizelinear_uint16: {status: unsupported, reason: "the op DequantizeLinear is not implemented"}
test_dequantizelinear_uint2: {status: unsupported, reason: "the input 'x': the dtype uint2 is not implemented"}
test_dequantizelinear_uint4: {status: unsupported, reason: "the input 'x': the dtype uint4 is not implemented"}
test_dequantizepacked_empty: {status: unsupported, reason: "the op DequantizePacked is not implemented"}
test_dequantizepacked_iq4_nl_float16: {status: unsupported, reason: "the op DequantizePacked is not implemented"}
test_dequantizepacked_mxfp4: {status: unsupported, reason: "the op DequantizePacked is not implemented"}
test_dequantizepacked_q4_0: {status: unsupported, reason: "the op DequantizePacked is not implemented"}
test_dequantizepacked_q5_1: {status: unsupported, reason: "the op DequantizePacked is not implemented"}
test_dft_inverse: {status: failed, reason: "10 of 200 elements differ (f32[1, 10, 10, 2], tolerance: rtol 0.001, atol 1e-7)"}
test_dft_inverse_opset19: {status: failed, reason: "10 of 200 elements differ (f32[1, 10, 10, 2], tolerance: rtol 0.001, atol 1e-7)"}
test_dynamicquantizelinear: {status: unsupported, reason: "the op DynamicQuantizeLinear is not implemented"}
test_dynamicquantizelinear_expanded: {status: unsupported, reason: "the op QuantizeLinear is not implemented"}
test_dynamicquantizelinear_max_adjusted: {status: unsupported, reason: "the op DynamicQuantizeLinear is not implemented"}
test_dynamicquantizelinear_max_adjusted_expanded: {status: unsupported, reason: "the op QuantizeLinear is not implemented"}
test_dynamicquantizelinear_min_adjusted: {status: unsupported, reason: "the op DynamicQuantizeLinear is not implemented"}
test_dynamicquantizelinear_min_adjusted_expanded: {status: unsupported, reason: "the op QuantizeLinear is not implemented"}
test_dynamicquantizelinear_zero_input: {status: unsupported, reason: "the op DynamicQuantizeLinear is not implemented"}
test_dynamicquantizelinear_zero_input_expanded: {status: unsupported, reason: "the op QuantizeLinear is not implemented"}
test_equal_string: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_equal_string_broadcast: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_gridsample: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_aligncorners_true: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_bicubic: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_bicubic_align_corners_0_additional_1: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_bicubic_align_corners_1_additional_1: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_bilinear: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_bilinear_align_corners_0_additional_1: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_bilinear_align_corners_1_additional_1: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_border_padding: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_nearest: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_nearest_align_corners_0_additional_1: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_nearest_align_corners_1_additional_1: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_reflection_padding: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_volumetric_bilinear_align_corners_0: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_volumetric_bilinear_align_corners_1: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_volumetric_nearest_align_corners_0: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_volumetric_nearest_align_corners_1: {status: unsupported, reason: "the op GridSample is not implemented"}
test_gridsample_zeros_padding: {status: unsupported, reason: "the op GridSample is not implemented"}
test_identity_opt: {status: unsupported, reason: "the input 'opt_in': optionals are not implemented"}
test_identity_sequence: {status: unsupported, reason: "the input 'x': sequences are not implemented"}
test_if_opt: {status: unsupported, reason: "the output 'sequence': optionals are not implemented"}
test_if_seq: {status: unsupported, reason: "the output 'res': sequences are not implemented"}
test_image_decoder_decode_bmp_rgb: {status: unsupported, reason: "the op ImageDecoder is not implemented"}
test_image_decoder_decode_jpeg2k_rgb: {status: unsupported, reason: "the op ImageDecoder is not implemented"}
test_image_decoder_decode_jpeg_bgr: {status: unsupported, reason: "the op ImageDecoder is not implemented"}
test_image_decoder_decode_jpeg_grayscale: {status: unsupported, reason: "the op ImageDecoder is not implemented"}
test_image_decoder_decode_jpeg_rgb: {status: unsupported, reason: "the op ImageDecoder is not implemented"}
test_image_decoder_decode_png_rgb: {status: unsupported, reason: "the op ImageDecoder is not implemented"}
test_image_decoder_decode_pnm_rgb: {status: unsupported, reason: "the op ImageDecoder is not implemented"}
test_image_decoder_decode_tiff_rgb: {status: unsupported, reason: "the op ImageDecoder is not implemented"}
test_image_decoder_decode_webp_rgb: {status: unsupported, reason: "the op ImageDecoder is not implemented"}
test_logcumsumexp_axis_-1: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logcumsumexp_axis_-3: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logcumsumexp_axis_0: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logcumsumexp_axis_1: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logcumsumexp_axis_2: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logcumsumexp_bfloat16: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logcumsumexp_dynamic_range: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logcumsumexp_empty_axis_-1: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logcumsumexp_empty_axis_1: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logcumsumexp_float16: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logcumsumexp_special_values: {status: unsupported, reason: "the op LogCumSumExp is not implemented"}
test_logsoftmax_small_log_probability_float16_axis_-1_expanded: {status: failed, reason: "6 of 18 elements differ (f16[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float16_axis_-1_expanded_ver18: {status: failed, reason: "6 of 18 elements differ (f16[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float16_axis_0_expanded: {status: failed, reason: "6 of 18 elements differ (f16[3, 2, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float16_axis_0_expanded_ver18: {status: failed, reason: "6 of 18 elements differ (f16[3, 2, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float16_axis_1_expanded: {status: failed, reason: "6 of 18 elements differ (f16[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float16_axis_1_expanded_ver18: {status: failed, reason: "6 of 18 elements differ (f16[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float32_axis_-1_expanded: {status: failed, reason: "6 of 18 elements differ (f32[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float32_axis_-1_expanded_ver18: {status: failed, reason: "6 of 18 elements differ (f32[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float32_axis_0_expanded: {status: failed, reason: "6 of 18 elements differ (f32[3, 2, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float32_axis_0_expanded_ver18: {status: failed, reason: "6 of 18 elements differ (f32[3, 2, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float32_axis_1_expanded: {status: failed, reason: "6 of 18 elements differ (f32[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float32_axis_1_expanded_ver18: {status: failed, reason: "6 of 18 elements differ (f32[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float64_axis_-1_expanded: {status: failed, reason: "6 of 18 elements differ (f64[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float64_axis_-1_expanded_ver18: {status: failed, reason: "6 of 18 elements differ (f64[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float64_axis_0_expanded: {status: failed, reason: "6 of 18 elements differ (f64[3, 2, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float64_axis_0_expanded_ver18: {status: failed, reason: "6 of 18 elements differ (f64[3, 2, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float64_axis_1_expanded: {status: failed, reason: "6 of 18 elements differ (f64[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_logsoftmax_small_log_probability_float64_axis_1_expanded_ver18: {status: failed, reason: "6 of 18 elements differ (f64[2, 3, 3], tolerance: rtol 0.001, atol 0.0)"}
test_loop13_seq: {status: unsupported, reason: "the input 'seq_empty': sequences are not implemented"}
test_loop16_seq_none: {status: unsupported, reason: "the input 'opt_seq': optionals are not implemented"}
test_matmulinteger: {status: unsupported, reason: "the op MatMulInteger is not implemented"}
test_nonmaxsuppression_center_point_box_format: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_nonmaxsuppression_flipped_coordinates: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_nonmaxsuppression_identical_boxes: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_nonmaxsuppression_iou_threshold_boundary: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_nonmaxsuppression_limit_output_size: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_nonmaxsuppression_scalar_inputs: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_nonmaxsuppression_single_box: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_nonmaxsuppression_suppress_by_IOU: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_nonmaxsuppression_suppress_by_IOU_and_scores: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_nonmaxsuppression_two_batches: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_nonmaxsuppression_two_classes: {status: unsupported, reason: "the op NonMaxSuppression is not implemented"}
test_optional_get_element_optional_sequence: {status: unsupported, reason: "the input 'optional_input': optionals are not implemented"}
test_optional_get_element_optional_tensor: {status: unsupported, reason: "the input 'optional_input': optionals are not implemented"}
test_optional_get_element_sequence: {status: unsupported, reason: "the input 'optional_input': sequences are not implemented"}
test_optional_has_element_empty_optional_input: {status: unsupported, reason: "the input 'optional_input': optionals are not implemented"}
test_optional_has_element_optional_input: {status: unsupported, reason: "the input 'optional_input': optionals are not implemented"}
test_optional_has_element_tensor_input: {status: unsupported, reason: "the input 'optional_input': optionals are not implemented"}
test_pack_3bit: {status: unsupported, reason: "the op Pack is not implemented"}
test_pack_empty: {status: unsupported, reason: "the op Pack is not implemented"}
test_pack_empty_rows: {status: unsupported, reason: "the op Pack is not implemented"}
test_pack_rows_5bit: {status: unsupported, reason: "the op Pack is not implemented"}
test_pack_ternary: {status: unsupported, reason: "the op Pack is not implemented"}
test_pack_uint32_axis: {status: unsupported, reason: "the op Pack is not implemented"}
test_qlinearconv: {status: unsupported, reason: "the op QLinearConv is not implemented"}
test_qlinearmatmul_2D_int8_float16: {status: unsupported, reason: "the op QLinearMatMul is not implemented"}
test_qlinearmatmul_2D_int8_float32: {status: unsupported, reason: "the op QLinearMatMul is not implemented"}
test_qlinearmatmul_2D_uint8_float16: {status: unsupported, reason: "the op QLinearMatMul is not implemented"}
test_qlinearmatmul_2D_uint8_float32: {status: unsupported, reason: "the op QLinearMatMul is not implemented"}
test_qlinearmatmul_3D_int8_float16: {status: unsupported, reason: "the op QLinearMatMul is not implemented"}
test_qlinearmatmul_3D_int8_float32: {status: unsupported, reason: "the op QLinearMatMul is not implemented"}
test_qlinearmatmul_3D_uint8_float16: {status: unsupported, reason: "the op QLinearMatMul is not implemented"}
test_qlinearmatmul_3D_uint8_float32: {status: unsupported, reason: "the op QLinearMatMul is not implemented"}
test_quantizelinear: {status: unsupported, reason: "the op QuantizeLinear is not implemented"}
test_quantizelinear_axis: {status: unsupported, reason: "the op QuantizeLinear is not implemented"}
test_quantizelinear_blocked_asymmetric: {status: unsupported, reason: "the op QuantizeLinear is not implemented"}
test_quantizelinear_blocked_symmetric: {status: unsupported, reason: "the op QuantizeLinear is not implemented"}
test_quantizelinear_e4m3fn: {status: unsupported, reason: "the input 'y_zero_point': the dtype float8e4m3fn is not implemented"}
test_quantizelinear_e5m2: {status: unsupported, reason: "the input 'y_zero_point': the dtype float8e5m2 is not implemented"}
test_quantizelinear_float4e2m1: {status: unsupported, reason: "the input 'y_zero_point': the dtype float4e2m1 is not implemented"}
test_quantizelinear_int16: {status: unsupported, reason: "the op QuantizeLinear is not implemented"}
test_quantizelinear_int2: {status: unsupported, reason: "the input 'y_zero_point': the dtype int2 is not implemented"}
test_quantizelinear_int4: {status: unsupported, reason: "the input 'y_zero_point': the dtype int4 is not implemented"}
test_quantizelinear_uint16: {status: unsupported, reason: "the op QuantizeLinear is not implemented"}
test_quantizelinear_uint2: {status: unsupported, reason: "the input 'y_zero_point': the dtype uint2 is not implemented"}
test_quantizelinear_uint4: {status: unsupported, reason: "the input 'y_zero_point': the dtype uint4 is not implemented"}
test_reduce_l1_default_axes_keepdims_example: {status: unsupported, reason: "the op ReduceL1 is not implemented"}
test_reduce_l1_default_axes_keepdims_random: {status: unsupported, reason: "the op ReduceL1 is not implemented"}
test_reduce_l1_do_not_keepdims_example: {status: unsupported, reason: "the op ReduceL1 is not implemented"}
test_reduce_l1_do_not_keepdims_random: {status: unsupported, reason: "the op ReduceL1 is not implemented"}
test_reduce_l1_empty_set: {status: unsupported, reason: "the op ReduceL1 is not implemented"}
test_reduce_l1_keep_dims_example: {status: unsupported, reason: "the op ReduceL1 is not implemented"}
test_reduce_l1_keep_dims_random: {status: unsupported, reason: "the op ReduceL1 is not implemented"}
test_reduce_l1_negative_axes_keep_dims_example: {status: unsupported, reason: "the op ReduceL1 is not implemented"}
test_reduce_l1_negative_axes_keep_dims_random: {status: unsupported, reason: "the op ReduceL1 is not implemented"}
test_reduce_l2_default_axes_keepdims_example: {status: unsupported, reason: "the op ReduceL2 is not implemented"}
test_reduce_l2_default_axes_keepdims_random: {status: unsupported, reason: "the op ReduceL2 is not implemented"}
test_reduce_l2_do_not_keepdims_example: {status: unsupported, reason: "the op ReduceL2 is not implemented"}
test_reduce_l2_do_not_keepdims_random: {status: unsupported, reason: "the op ReduceL2 is not implemented"}
test_reduce_l2_empty_set: {status: unsupported, reason: "the op ReduceL2 is not implemented"}
test_reduce_l2_keep_dims_example: {status: unsupported, reason: "the op ReduceL2 is not implemented"}
test_reduce_l2_keep_dims_random: {status: unsupported, reason: "the op ReduceL2 is not implemented"}
test_reduce_l2_negative_axes_keep_dims_example: {status: unsupported, reason: "the op ReduceL2 is not implemented"}
test_reduce_l2_negative_axes_keep_dims_random: {status: unsupported, reason: "the op ReduceL2 is not implemented"}
test_reduce_log_sum_asc_axes: {status: unsupported, reason: "the op ReduceLogSum is not implemented"}
test_reduce_log_sum_default: {status: unsupported, reason: "the op ReduceLogSum is not implemented"}
test_reduce_log_sum_desc_axes: {status: unsupported, reason: "the op ReduceLogSum is not implemented"}
test_reduce_log_sum_empty_set: {status: unsupported, reason: "the op ReduceLogSum is not implemented"}
test_reduce_log_sum_exp_default_axes_keepdims_example: {status: unsupported, reason: "the op ReduceLogSumExp is not implemented"}
test_reduce_log_sum_exp_default_axes_keepdims_random: {status: unsupported, reason: "the op ReduceLogSumExp is not implemented"}
test_reduce_log_sum_exp_do_not_keepdims_example: {status: unsupported, reason: "the op ReduceLogSumExp is not implemented"}
test_reduce_log_sum_exp_do_not_keepdims_random: {status: unsupported, reason: "the op ReduceLogSumExp is not implemented"}
test_reduce_log_sum_exp_empty_set: {status: unsupported, reason: "the op ReduceLogSumExp is not implemented"}
test_reduce_log_sum_exp_float16_large_sum: {status: unsupported, reason: "the op ReduceLogSumExp is not implemented"}
test_reduce_log_sum_exp_keepdims_example: {status: unsupported, reason: "the op ReduceLogSumExp is not implemented"}
test_reduce_log_sum_exp_keepdims_random: {status: unsupported, reason: "the op ReduceLogSumExp is not implemented"}
test_reduce_log_sum_exp_negative_axes_keepdims_example: {status: unsupported, reason: "the op ReduceLogSumExp is not implemented"}
test_reduce_log_sum_exp_negative_axes_keepdims_random: {status: unsupported, reason: "the op ReduceLogSumExp is not implemented"}
test_reduce_log_sum_negative_axes: {status: unsupported, reason: "the op ReduceLogSum is not implemented"}
test_reduce_sum_square_default_axes_keepdims_example: {status: unsupported, reason: "the op ReduceSumSquare is not implemented"}
test_reduce_sum_square_default_axes_keepdims_random: {status: unsupported, reason: "the op ReduceSumSquare is not implemented"}
test_reduce_sum_square_do_not_keepdims_example: {status: unsupported, reason: "the op ReduceSumSquare is not implemented"}
test_reduce_sum_square_do_not_keepdims_random: {status: unsupported, reason: "the op ReduceSumSquare is not implemented"}
test_reduce_sum_square_empty_set: {status: unsupported, reason: "the op ReduceSumSquare is not implemented"}
test_reduce_sum_square_keepdims_example: {status: unsupported, reason: "the op ReduceSumSquare is not implemented"}
test_reduce_sum_square_keepdims_random: {status: unsupported, reason: "the op ReduceSumSquare is not implemented"}
test_reduce_sum_square_negative_axes_keepdims_example: {status: unsupported, reason: "the op ReduceSumSquare is not implemented"}
test_reduce_sum_square_negative_axes_keepdims_random: {status: unsupported, reason: "the op ReduceSumSquare is not implemented"}
test_regex_full_match_basic: {status: unsupported, reason: "the input 'X': the dtype string is not implemented"}
test_regex_full_match_email_domain: {status: unsupported, reason: "the input 'X': the dtype string is not implemented"}
test_regex_full_match_empty: {status: unsupported, reason: "the input 'X': the dtype string is not implemented"}
test_resize_downsample_scales_cubic: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_scales_cubic_A_n0p5_exclude_outside: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_scales_cubic_align_corners: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_scales_cubic_antialias: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_scales_linear: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_scales_linear_align_corners: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_scales_linear_antialias: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_scales_linear_half_pixel_symmetric: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_scales_nearest: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_sizes_cubic: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_sizes_cubic_antialias: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_sizes_linear_antialias: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_sizes_linear_pytorch_half_pixel: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_sizes_nearest: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_sizes_nearest_not_larger: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_downsample_sizes_nearest_not_smaller: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_tf_crop_and_resize: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_tf_crop_and_resize_axes_2_3: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_tf_crop_and_resize_axes_3_2: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_tf_crop_and_resize_extrapolation_value: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_scales_cubic: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_scales_cubic_A_n0p5_exclude_outside: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_scales_cubic_align_corners: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_scales_cubic_asymmetric: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_scales_linear: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_scales_linear_align_corners: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_scales_linear_half_pixel_symmetric: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_scales_nearest: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_scales_nearest_axes_2_3: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_scales_nearest_axes_3_2: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_sizes_cubic: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_sizes_nearest: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_sizes_nearest_axes_2_3: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_sizes_nearest_axes_3_2: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_sizes_nearest_ceil_half_pixel: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_sizes_nearest_floor_align_corners: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_sizes_nearest_not_larger: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_sizes_nearest_not_smaller: {status: unsupported, reason: "the op Resize is not implemented"}
test_resize_upsample_sizes_nearest_round_prefer_ceil_asymmetric: {status: unsupported, reason: "the op Resize is not implemented"}
test_roialign_aligned_false: {status: unsupported, reason: "the op RoiAlign is not implemented"}
test_roialign_aligned_true: {status: unsupported, reason: "the op RoiAlign is not implemented"}
test_roialign_mode_max: {status: unsupported, reason: "the op RoiAlign is not implemented"}
test_scan9_multi_state: {status: unsupported, reason: "Scan is not implemented in opset 9, only from opset 11"}
test_scan9_scalar: {status: unsupported, reason: "Scan is not implemented in opset 9, only from opset 11"}
test_scan9_sum: {status: unsupported, reason: "Scan is not implemented in opset 9, only from opset 11"}
test_scan_sum: {status: unsupported, reason: "Scan is not implemented in opset 8, only from opset 11"}
test_sequence_insert_at_back: {status: unsupported, reason: "the input 'sequence': sequences are not implemented"}
test_sequence_insert_at_front: {status: unsupported, reason: "the input 'sequence': sequences are not implemented"}
test_sequence_map_add_1_sequence_1_tensor: {status: unsupported, reason: "the input 'x0': sequences are not implemented"}
test_sequence_map_add_1_sequence_1_tensor_expanded: {status: unsupported, reason: "the input 'x0': sequences are not implemented"}
test_sequence_map_add_2_sequences: {status: unsupported, reason: "the input 'x0': sequences are not implemented"}
test_sequence_map_add_2_sequences_expanded: {status: unsupported, reason: "the input 'x0': sequences are not implemented"}
test_sequence_map_extract_shapes: {status: unsupported, reason: "the input 'in_seq': sequences are not implemented"}
test_sequence_map_extract_shapes_expanded: {status: unsupported, reason: "the input 'in_seq': sequences are not implemented"}
test_sequence_map_identity_1_sequence: {status: unsupported, reason: "the input 'x': sequences are not implemented"}
test_sequence_map_identity_1_sequence_1_tensor: {status: unsupported, reason: "the input 'x0': sequences are not implemented"}
test_sequence_map_identity_1_sequence_1_tensor_expanded: {status: unsupported, reason: "the input 'x0': sequences are not implemented"}
test_sequence_map_identity_1_sequence_expanded: {status: unsupported, reason: "the input 'x': sequences are not implemented"}
test_sequence_map_identity_2_sequences: {status: unsupported, reason: "the input 'x0': sequences are not implemented"}
test_sequence_map_identity_2_sequences_expanded: {status: unsupported, reason: "the input 'x0': sequences are not implemented"}
test_split_to_sequence_1: {status: unsupported, reason: "the output 'seq': sequences are not implemented"}
test_split_to_sequence_2: {status: unsupported, reason: "the output 'seq': sequences are not implemented"}
test_split_to_sequence_nokeepdims: {status: unsupported, reason: "the output 'seq': sequences are not implemented"}
test_string_concat: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_string_concat_broadcasting: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_string_concat_empty_string: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_string_concat_utf8: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_string_concat_zero_dimensional: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_string_split_basic: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_string_split_consecutive_delimiters: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_string_split_empty_string_delimiter: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_string_split_empty_tensor: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_string_split_maxsplit: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_string_split_no_delimiter: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_strnormalizer_export_monday_casesensintive_lower: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_strnormalizer_export_monday_casesensintive_nochangecase: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_strnormalizer_export_monday_casesensintive_upper: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_strnormalizer_export_monday_empty_output: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_strnormalizer_export_monday_insensintive_upper_twodim: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_strnormalizer_nostopwords_nochangecase: {status: unsupported, reason: "the input 'x': the dtype string is not implemented"}
test_training_dropout: {status: failed, reason: "26 of 60 elements differ (f32[3, 4, 5], tolerance: rtol 0.001, atol 1e-7)"}
test_training_dropout_default: {status: failed, reason: "33 of 60 elements differ (f32[3, 4, 5], tolerance: rtol 0.001, atol 1e-7)"}
test_training_dropout_default_mask: {status: failed, reason: "33 of 60 elements differ (f32[3, 4, 5], tolerance: rtol 0.001, atol 1e-7)"}
test_training_dropout_mask: {status: failed, reason: "26 of 60 elements differ (f32[3, 4, 5], tolerance: rtol 0.001, atol 1e-7)"}
test_unpack_3bit: {status: unsupported, reason: "the op Unpack is not implemented"}
test_unpack_empty: {status: unsupported, reason: "the op Unpack is not implemented"}
test_unpack_empty_rows: {status: unsupported, reason: "the op Unpack is not implemented"}
test_unpack_rows_5bit: {status: unsupported, reason: "the op Unpack is not implemented"}
test_unpack_ternary: {status: unsupported, reason: "the op Unpack is not implemented"}
test_unpack_uint32_axis: {status: unsupported, reason: "the op Unpack is not implemented"}
test_upsample_nearest: {status: unsupported, reason: "the op Upsample is not implemented"}
