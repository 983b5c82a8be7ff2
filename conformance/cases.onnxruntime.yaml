# What onnxruntime 1.32 does not pass of cases/ on x86-64. See scripts/onnxruntime-suite.sh.
# A reason starts with its kind, which tensorcase's docs/suite.md explains: bug, ONNX agrees,
# unsettled, house rule or limit. The sorting is model-labelled.
format: 1
known:
  - status: failed
    reason: "bug: its optimiser turns (1 / x) * y into y / x for integers. Div-14 says \"For integer inputs, the result is computed using truncating division\""
    cases:
      - field::known_faults::reciprocal_fusion_is_wrong_for_integers: {symptom: wrong values, elements: 2, worst: 4}

  - status: failed
    reason: "bug: its optimiser leaves a dangling name in (1 / x) * y, then refuses its own graph and gives no product. Mul-14 says \"Performs element-wise binary multiplication\""
    cases:
      - field::known_faults::reciprocal_fusion_after_removed_identity: refused

  - status: failed
    reason: "bug: its optimiser removes a Dropout that is in training mode. Dropout-13 says \"If `training_mode` is true then the output Y will be a random dropout\""
    cases:
      - ops::random::dropout_keeps_the_mean: {symptom: wrong values, elements: 1, worst: 12}

  - status: failed
    reason: "bug: i64 Pow goes through f64, and loses the digits beyond 53 bits. Pow-15 says \"f(x) = x^exponent\""
    cases:
      - field::known_faults::pow_i64_exact_beyond_53_bits: {symptom: wrong values, elements: 2, worst: 25}
      - ops::pow::integer_base::above_53_bits: {symptom: wrong values, elements: 4, worst: 240}
      - ops::pow::integers::beyond_53_bits: {symptom: wrong values, elements: 1, worst: 11}
      - ops::pow::integers::whole_float: {symptom: wrong values, elements: 1, worst: 11}

  - status: failed
    reason: "bug: an i64 reduction goes through f64, and loses the digits beyond 53 bits. ReduceSum-13 says \"Computes the sum of the input tensor's elements\""
    cases:
      - ops::reduce_edges::every_digit::sum_i64: {symptom: wrong values, elements: 2, worst: 1}
      - ops::sum_to::edges::beyond_53_bits: {symptom: wrong values, elements: 1, worst: 1}

  - status: failed
    reason: "bug: an i64 reduction goes through f64, and loses the digits beyond 53 bits. ReduceMean-18 says \"Computes the mean of the input tensor's elements\""
    cases:
      - ops::reduce_edges::every_digit::mean_i64: {symptom: wrong values, elements: 1, worst: 1}

  - status: failed
    reason: "bug: an i64 reduction goes through f64, and loses the digits beyond 53 bits. ReduceProd-18 says \"Computes the product of the input tensor's elements\""
    cases:
      - ops::reduce_edges::every_digit::prod_i64: {symptom: wrong values, elements: 1, worst: 41}

  - status: failed
    reason: "bug: an i64 reduction goes through f64, and loses the digits beyond 53 bits. ReduceL1-18 says \"Computes the L1 norm of the input tensor's elements\""
    cases:
      - ops::reduce_edges::every_digit::l1_i64: {symptom: wrong values, elements: 1, worst: 1}

  - status: failed
    reason: "bug: an i64 reduction goes through f64, and loses the digits beyond 53 bits. ReduceSumSquare-18 says \"Computes the sum square of the input tensor's elements\""
    cases:
      - ops::reduce_edges::every_digit::squares_i64: {symptom: wrong values, elements: 1, worst: 45}

  - status: failed
    reason: "bug: it refuses the maximum of no bools. ReduceMax-20 says \"Reduction over an empty set of values yields minus infinity (if supported by the datatype) or the minimum value of the data type otherwise\""
    cases:
      - ops::reduce::of_no_elements::bool_max: refused

  - status: failed
    reason: "bug: it refuses the minimum of no bools. ReduceMin-20 says \"Reduction over an empty set of values yields plus infinity (if supported by the datatype) or the maximum value of the data type otherwise\""
    cases:
      - ops::reduce::of_no_elements::bool_min: refused

  - status: failed
    reason: "bug: a chosen -0 becomes +0. Where-16 says \"Return elements, either from X or Y\""
    cases:
      - ops::where::negative_zero_from_one_side::first: {symptom: wrong values, elements: 1, worst: 0}
      - ops::where::special::zeros::f16: {symptom: wrong values, elements: 1, worst: 0}
      - ops::where::special::zeros::f32: {symptom: wrong values, elements: 1, worst: 0}
      - ops::where::special::zeros::f64: {symptom: wrong values, elements: 1, worst: 0}

  - status: failed
    reason: "bug: the maximum of nothing but -inf is the lowest finite value. MaxPool-12 says \"computing the max on all values of a subset of the input tensor\""
    cases:
      - ops::pool::max_extremes::only_minus_infinity: {symptom: wrong values, elements: 3, not_finite: 3, worst: 0}

  - status: failed
    reason: "bug: the maximum of nothing but -inf is the lowest finite value. GlobalMaxPool-1 says \"applies max pooling across the values in the same channel\""
    cases:
      - ops::pool::global_special_values::max_minus_infinity: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}

  - status: failed
    reason: "bug: at a coordinate of 1e20 it reads inside the image, or from the wrong border. GridSample-20 says \"use 0 for out-of-bound grid locations, border: use border values for out-of-bound grid locations\""
    cases:
      - ops::sampling::grid_sample_far_outside::border: {symptom: wrong values, elements: 1, worst: 6.7e5}
      - ops::sampling::grid_sample_far_outside::zeros: {symptom: wrong values, elements: 2, worst: 5e5}
      - ops::sampling::grid_sample_far_outside::*

  - status: failed
    reason: "bug: it slides its sum by subtracting, so a NaN or a large value spoils channels outside its window. LRN-13 says \"where `max(0, c - floor((size - 1) / 2)) <= i <= min(C - 1, c + ceil((size - 1) / 2))`\""
    cases:
      - ops::normalisation::lrn_forgets_what_leaves_its_window::f32::.nan: {symptom: wrong values, elements: 3, not_finite: 3, worst: 0}
      - ops::normalisation::lrn_forgets_what_leaves_its_window::f32::1.0e+5: {symptom: wrong values, elements: 3, not_finite: 1, worst: 8.7e5}
      - ops::normalisation::lrn_forgets_what_leaves_its_window::f32::*

  - status: failed
    reason: "bug: it adds no epsilon, so a constant lane is NaN. MeanVarianceNormalization-13 says \"Y = (X - mean) / (sqrt(variance) + 1e-9)\""
    cases:
      - ops::normalisation::mean_variance_lanes::constant: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}

  - status: failed
    reason: "bug: the result for a scalar has one row. NonZero-13 says \"for scalar input, NonZero produces output shape (0, N) instead of (1, N)\""
    cases:
      - ops::non_zero::edges::scalar: wrong type

  - status: failed
    reason: "bug: it swaps two transforms. ai.onnx.ml.TreeEnsemble-5 says \"'SOFTMAX' (1), 'LOGISTIC' (2)\""
    cases:
      - ops::classic_ml::forest::logistic: {symptom: wrong values, elements: 2, worst: 2.1e6}
      - ops::classic_ml::forest::softmax: {symptom: wrong values, elements: 3, worst: 4.2e8}

  - status: failed
    reason: "bug: without VNNI, pairs of u8 by i8 products saturate at 16 bits. ConvInteger-10 says \"The accumulation may overflow if and only if in 32 bits\""
    cases:
      - ops::conv_quantised::integer_signs::i8_u8

  - status: failed
    reason: "bug: a product of depth 0 is left unwritten, where NumPy's is 0. MatMulInteger-10 says \"Matrix product that behaves like [numpy.matmul]\""
    cases:
      - ops::matmul_quantised::integer_shapes::no_depth: {symptom: wrong values, elements: 6, worst: 1.5e9}

  - status: failed
    reason: "bug: a product of depth 0 is left unwritten, where NumPy's is 0. QLinearMatMul-21 says \"Matrix product that behaves like [numpy.matmul]\""
    cases:
      - ops::matmul_quantised::qlinear_shapes::no_depth: {symptom: wrong values, elements: 6, worst: 30}

  - status: failed
    reason: "bug: without VNNI, pairs of u8 by i8 products saturate at 16 bits. MatMulInteger-10 says \"The accumulation may overflow if and only if in 32 bits\""
    cases:
      - ops::matmul_quantised::integer::u8_i8
      - ops::matmul_quantised::integer_extremes::u8_i8
      - ops::matmul_quantised::integer_without_zero_points::u8_i8

  - status: failed
    reason: "bug: without VNNI, pairs of u8 by i8 products saturate at 16 bits. QLinearMatMul-21 says \"accumulation may overflow if and only if in 32 bits\""
    cases:
      - ops::matmul_quantised::qlinear::u8_i8::u8::f16
      - ops::matmul_quantised::qlinear::u8_i8::u8::f32

  - status: failed
    reason: "bug: it refuses a mask that stretches over the queries. Attention-24 says \"Shape must be broadcastable to `(batch_size, q_num_heads, q_sequence_length, total_sequence_length)`\""
    cases:
      - ops::attention::mask::keys_only::f32::bool: refused
      - ops::attention::mask::keys_only::f32::f32: refused
      - ops::attention::mask::keys_only::f32::*

  - status: failed
    reason: "bug: it refuses a mask that is shorter than the keys. Attention-24 says \"The last dimension can also be shorter than `total_sequence_length`\""
    cases:
      - ops::attention::mask::short::f32::bool: refused
      - ops::attention::mask::short::f32::f32: refused
      - ops::attention::mask::short::f32::*

  - status: failed
    reason: "bug: it refuses a capital label in an equation without an arrow. Einsum-12 says \"all upper case letters precede all lower case letters\""
    cases:
      - ops::einsum::one_operand::capitals_first::f32: refused
      - ops::einsum::one_operand::capitals_first::i64: refused
      - ops::einsum::one_operand::capitals_first::*

  - status: failed
    reason: "bug: it refuses a result of extent 0. ConvTranspose-11 says \"output_shape[i] = stride[i] * (input_size[i] - 1) + output_padding[i] + ((kernel_shape[i] - 1) * dilations[i] + 1) - pads[start_i] - pads[end_i]\""
    cases:
      - spec::empty_windows::conv_transpose: refused

  - status: failed
    reason: "bug: it refuses a signal of no frames. STFT-17 says \"frames = floor((signal_length - frame_length) / frame_step) + 1\""
    cases:
      - spec::empty_windows::stft::by_a_step: refused
      - spec::empty_windows::stft::by_one: refused

  - status: failed
    reason: "bug: it does not cast to a narrower stash_type. LayerNormalization-17 says \"the actual computation must happen in different floating-point precision\""
    cases:
      - spec::working_precision::normalised_operand::layer_bf16: {symptom: wrong values, elements: 2, worst: 1000}
      - spec::working_precision::normalised_operand::layer_default: {symptom: wrong values, elements: 2, worst: 1000}

  - status: failed
    reason: "bug: it does not cast to a narrower stash_type. RMSNormalization-23 says \"the actual computation must happen in different floating-point precision\""
    cases:
      - spec::working_precision::rms_operand: {symptom: wrong values, elements: 2, worst: 20}
      - spec::working_precision::rms_result: {symptom: wrong values, elements: 2, worst: 200}

  - status: failed
    reason: "bug: it does not cast to a narrower softmax_precision. Attention-25 says \"the attention weights will be cast to this type before softmax\""
    cases:
      - spec::working_precision::attention_scores::f16: {symptom: wrong values, elements: 1, worst: 180}
      - spec::working_precision::attention_weights::Attention: {symptom: wrong values, elements: 1, worst: 33}

  - status: failed
    reason: "bug: its optimiser turns (1 / x) * y into y / x and loses the axes of the 1. Div-14 says \"This operator supports **multidirectional (i.e., Numpy-style) broadcasting**\""
    cases:
      - patterns::algebra_chains::times_a_reciprocal::higher_rank: wrong type
      - patterns::algebra_chains::times_a_reciprocal::scalars: wrong type

  - status: failed
    reason: "bug: its optimiser turns (1 / x) * y into y / x for integers. Div-14 says \"For integer inputs, the result is computed using truncating division (rounding toward zero)\""
    cases:
      - patterns::algebra_chains::times_a_reciprocal::i32: {symptom: wrong values, elements: 2, worst: 4}
      - patterns::algebra_chains::times_a_reciprocal::i64: {symptom: wrong values, elements: 2, worst: 4}

  - status: failed
    reason: "bug: its optimiser removes a Relu that makes a Clip's upper bound. Relu-14 says \"the rectified linear function, y = max(0, x), is applied to the tensor elementwise\""
    cases:
      - patterns::clip_chains::relu_gives_a_bound::high: {symptom: wrong values, elements: 8, worst: 2.1e45}

  - status: crashed
    reason: "bug: its optimiser throws on a Relu before a Clip of f64 or integers. Clip-13 says \"limits the given input within an interval\""
    cases:
      - patterns::clip_chains::relu_then_clip::f64::across_zero
      - patterns::clip_chains::relu_then_clip::f64::positive
      - patterns::clip_chains::relu_then_clip::i32::across_zero
      - patterns::clip_chains::relu_then_clip::i32::positive
      - patterns::clip_chains::relu_then_clip::i64::across_zero
      - patterns::clip_chains::relu_then_clip::i64::positive
      - patterns::clip_chains::relu_then_clip::i8::across_zero
      - patterns::clip_chains::relu_then_clip::i8::positive

  - status: failed
    reason: "bug: its optimiser removes arithmetic with an f64 constant that is 0 or 1 only once rounded to f32. Mul-14 says \"Performs element-wise binary multiplication\""
    cases:
      - patterns::identities::neutral::nearly_in_f64::0_plus_x: {symptom: wrong values, elements: 1, worst: 2.8e14}
      - patterns::identities::neutral::nearly_in_f64::1_times_x: {symptom: wrong values, elements: 2, worst: 1.1e7}
      - patterns::identities::neutral::nearly_in_f64::x_minus_0: {symptom: wrong values, elements: 1, worst: 5.6e14}
      - patterns::identities::neutral::nearly_in_f64::x_over_1: {symptom: wrong values, elements: 2, worst: 1.1e7}
      - patterns::identities::neutral::nearly_in_f64::x_plus_0: {symptom: wrong values, elements: 1, worst: 2.8e14}
      - patterns::identities::neutral::nearly_in_f64::x_times_1: {symptom: wrong values, elements: 2, worst: 1.1e7}

  - status: failed
    reason: "bug: its optimiser removes a copy that (1 / x) * y still reads, then refuses its own graph. Mul-14 says \"Performs element-wise binary multiplication\""
    cases:
      - patterns::identities::passed_through::before_a_quotient::cast: refused
      - patterns::identities::passed_through::before_a_quotient::dropout: refused
      - patterns::identities::passed_through::before_a_quotient::identity: refused
      - patterns::identities::passed_through::times_folded_1::cast: refused
      - patterns::identities::passed_through::times_folded_1::dropout: refused
      - patterns::identities::passed_through::times_folded_1::identity: refused

  - status: failed
    reason: "bug: its optimiser merges two Splits with different numbers of results. Split-13 says \"Otherwise, the tensor is split to equal sized parts\""
    cases:
      - patterns::subexpressions::which_result::fewer_parts: wrong type
      - patterns::subexpressions::which_result::more_parts: wrong type

  - status: failed
    reason: "bug: its optimiser removes a Not that a Where also reads as a branch, then refuses its own graph. Where-16 says \"Return elements, either from X or Y, depending on condition\""
    cases:
      - patterns::logic::where_not::not_is_both: refused

  - status: failed
    reason: "bug: its optimiser removes an Expand that takes an extent of 1 to 0. Expand-13 says \"The broadcast rule is similar to numpy.array(input) * numpy.ones(shape)\""
    cases:
      - patterns::expand_chains::between_ops::last_to_zero: wrong type
      - patterns::expand_chains::between_ops::one_to_zero: wrong type

  - status: failed
    reason: "bug: its optimiser turns a Gather by a Range into a Slice, which reads negative bounds differently. Gather-13 says \"Each entry in `indices` produces a `r-1` dimensional slice of the input tensor\""
    cases:
      - patterns::gather_chains::by_range::across_zero: wrong type
      - patterns::gather_chains::by_range::down_to_first: wrong type
      - patterns::gather_chains::by_range::fed_negative_start: wrong type
      - patterns::gather_chains::by_range::negative_limit: wrong type
      - patterns::gather_chains::by_range::up_to_zero: wrong type
      - patterns::shape_arithmetic::positions::flipped: wrong type
      - patterns::shape_arithmetic::positions::last_rows: wrong type

  - status: failed
    reason: "bug: its optimiser overlooks the steps of a Slice without axes, and removes it. Slice-13 says \"Slice uses the `starts`, `ends`, `axes` and `steps` inputs to select a sub-tensor\""
    cases:
      - patterns::slice_chains::looks_whole::step_two_default_axes: wrong type

  - status: failed
    reason: "bug: its optimiser moves a Transpose through Resize without regard to `axes`. Resize-18 says \"it specifies a subset of axes that 'roi', 'scales' and 'sizes' refer to\""
    cases:
      - patterns::transpose_axes::channels_last::all_axes_reordered: wrong type
      - patterns::transpose_axes::channels_last::axes: refused

  - status: failed
    reason: "bug: its optimiser moves a Transpose through Pad as if `pads` covered every axis. Pad-18 says \"`pads` should be a 1D tensor of shape [2 * num_axes]\""
    cases:
      - patterns::transpose_axes::pad_with_axes: refused
      - patterns::transpose_axes::pad_with_axes::fed_axes: refused
      - patterns::transpose_axes::pad_with_axes::fed_pads: refused
      - patterns::transpose_axes::pad_with_axes::last: refused
      - patterns::transpose_axes::pad_with_axes::two: refused

  - status: failed
    reason: "bug: its optimiser folds BatchNormalization into a MatMul although a value between them is an output, which then comes out normalised. MatMul-13 says \"Matrix product that behaves like [numpy.matmul]\""
    cases:
      - patterns::batch_norm::after_moved_product::moved_is_output: {symptom: wrong values, elements: 8, worst: 3.7e4}

  - status: failed
    reason: "bug: its optimiser ignores the axes of a Resize after a Conv. Resize-18 says \"it specifies a subset of axes that 'roi', 'scales' and 'sizes' refer to\""
    cases:
      - patterns::conv_blocked::resized::axes_swapped: wrong type

  - status: failed
    reason: "bug: its optimiser fuses a Transpose into a MatMul whose second operand is a vector, and the product is wrong. MatMul-13 says \"Matrix product that behaves like [numpy.matmul]\""
    cases:
      - patterns::matmul_transpose::operand::matrix_and_vector::left: {symptom: wrong values, elements: 3, worst: 1.2e4}
      - patterns::matmul_transpose::operand::other_is_vector::left: {symptom: wrong values, elements: 4, worst: 6400}

  - status: failed
    reason: "bug: its optimiser takes a Pad of a Conv's weights for a Pad of its image, then refuses its own graph. Pad-13 says \"pads with a given constant value as specified by `constant_value`\""
    cases:
      - patterns::pad_windows::conv::pads_weights: refused

  - status: failed
    reason: "bug: its optimiser merges a Pad into a pool, then refuses the empty operand. Pad-13 says \"pads with a given constant value as specified by `constant_value`\""
    cases:
      - patterns::pad_windows::average_pool::only_padding: refused

  - status: failed
    reason: "bug: it rounds the scale to f32, so a coordinate that is exactly whole picks a neighbour. Resize-13 says \"scale = length_resized / length_original\""
    cases:
      - ops::resize_nearest::both_axes::f32::asymmetric::floor: {symptom: wrong values, elements: 6, worst: 7.6e6}
      - ops::resize_nearest::both_axes::u8::asymmetric::floor: {symptom: wrong values, elements: 6, worst: 190}
      - ops::resize_nearest::whole::10_to_6::half_pixel::floor: {symptom: wrong values, elements: 1, worst: 5.7e6}
      - ops::resize_nearest::whole::10_to_6::half_pixel_symmetric::floor: {symptom: wrong values, elements: 2, worst: 5.7e6}
      - ops::resize_nearest::whole::10_to_6::pytorch_half_pixel::floor: {symptom: wrong values, elements: 1, worst: 5.7e6}
      - ops::resize_nearest::whole::11_to_13::half_pixel_symmetric::floor: {symptom: wrong values, elements: 1, worst: 3.5e6}
      - ops::resize_nearest::whole::11_to_13::pytorch_half_pixel::ceil: {symptom: wrong values, elements: 1, worst: 1.3e6}
      - ops::resize_nearest::whole::14_to_16::asymmetric::floor: {symptom: wrong values, elements: 1, worst: 5.7e6}
      - ops::resize_nearest::whole::14_to_19::tf_half_pixel_for_nn::ceil: {symptom: wrong values, elements: 1, worst: 3.8e6}
      - ops::resize_nearest::whole::14_to_2::asymmetric::floor: {symptom: wrong values, elements: 1, worst: 5.7e6}
      - ops::resize_nearest::whole::14_to_39::tf_half_pixel_for_nn::floor: {symptom: wrong values, elements: 1, worst: 5.7e6}
      - ops::resize_nearest::whole::20_to_6::tf_half_pixel_for_nn::floor: {symptom: wrong values, elements: 1, worst: 1.4e7}
      - ops::resize_nearest::whole::22_to_13::tf_half_pixel_for_nn::ceil: {symptom: wrong values, elements: 1, worst: 2.1e6}
      - ops::resize_nearest::whole::22_to_26::asymmetric::ceil: {symptom: wrong values, elements: 1, worst: 2.1e6}
      - ops::resize_nearest::whole::23_to_7::half_pixel_symmetric::floor: {symptom: wrong values, elements: 1, worst: 2.8e6}
      - ops::resize_nearest::whole::23_to_7::pytorch_half_pixel::ceil: {symptom: wrong values, elements: 1, worst: 2.1e6}
      - ops::resize_nearest::whole::29_to_15::half_pixel::ceil: {symptom: wrong values, elements: 1, worst: 5.2e6}
      - ops::resize_nearest::whole::7_to_39::half_pixel_symmetric::floor: {symptom: wrong values, elements: 1, worst: 9.9e6}
      - ops::resize_nearest::whole::7_to_39::pytorch_half_pixel::floor: {symptom: wrong values, elements: 1, worst: 9.9e6}
      - ops::resize_nearest::whole::9_to_21::half_pixel::ceil: {symptom: wrong values, elements: 1, worst: 3.8e6}
      - ops::resize_nearest::whole::9_to_39::half_pixel::floor: {symptom: wrong values, elements: 1, worst: 5.7e6}

  - status: failed
    reason: "bug: its optimiser hands dilations to a quantised AveragePool that lacks them, and refuses the model. AveragePool-19 says \"Dilation value along each spatial axis of filter\""
    cases:
      - patterns::quantised_arithmetic::by_opset::pool_dilated: refused
      - patterns::quantised_arithmetic::by_opset::pool_dilations_of_1: refused

  - status: failed
    reason: "bug: its optimiser fuses per-axis parameters into a kernel that cannot take them, and refuses the model. DequantizeLinear-13 says \"a 1-D tensor for per-axis quantization\""
    cases:
      - patterns::quantised_arithmetic::unary::input_per_axis::average_pool: refused
      - patterns::quantised_arithmetic::unary::input_per_axis::global_average: refused
      - patterns::quantised_arithmetic::unary::input_per_axis::leaky_relu: refused
      - patterns::quantised_arithmetic::unary::input_per_axis::sigmoid: refused
      - patterns::quantised_arithmetic::where::one_per_axis: refused
      - patterns::quantised_conv::conv::output_per_axis: refused

  - status: failed
    reason: "bug: its optimiser fuses a negative scale into a GlobalAveragePool that refuses it. DequantizeLinear-13 says \"y = (x - x_zero_point) * x_scale\""
    cases:
      - patterns::quantised_arithmetic::unary::negative_input_scale::global_average: refused
      - patterns::quantised_arithmetic::unary::negative_output_scale::global_average: refused

  - status: failed
    reason: "bug: its optimiser takes a bias's scale for the product of the other two where it is not. DequantizeLinear-13 says \"y = (x - x_zero_point) * x_scale\""
    cases:
      - patterns::quantised_conv::conv::bias_cancels_large_sum: {symptom: wrong values, elements: 6, worst: 11}
      - patterns::quantised_conv::conv::bias_scale_among_tiny_ones: {symptom: wrong values, elements: 36, worst: 48}
      - patterns::quantised_products::gemm_terms::bias_scale_in_float: {symptom: wrong values, elements: 9, worst: 6.5e4}
      - patterns::quantised_products::gemm_terms::bias_scale_larger: {symptom: wrong values, elements: 9, worst: 48}
      - patterns::quantised_products::gemm_terms::one_bias_scale: {symptom: wrong values, elements: 6, worst: 18}

  - status: failed
    reason: "bug: its optimiser applies the weights' scales along the output channels, whatever their axis. DequantizeLinear-13 says \"The axis of the dequantizing dimension of the input tensor\""
    cases:
      - patterns::quantised_conv::conv::filters_on_axis_1: {symptom: wrong values, elements: 33, worst: 46}
      - patterns::quantised_conv::conv::filters_on_axis_2: {symptom: wrong values, elements: 34, worst: 45}
      - patterns::quantised_conv::conv::filters_on_last_axis: {symptom: wrong values, elements: 33, worst: 49}
      - patterns::quantised_products::gemm::per_row: {symptom: wrong values, elements: 8, worst: 41}
      - patterns::quantised_products::gemm::per_row_from_end: {symptom: wrong values, elements: 8, worst: 41}
      - patterns::quantised_products::gemm::weights_transposed: {symptom: wrong values, elements: 9, worst: 25}
      - patterns::quantised_products::gemm_terms::per_depth: {symptom: wrong values, elements: 7, worst: 41}
      - patterns::quantised_products::gemm_terms::trans_b_per_depth: {symptom: wrong values, elements: 9, worst: 25}
      - patterns::quantised_products::matmul::per_row_in_float: {symptom: wrong values, elements: 9, worst: 5.2e4}

  - status: failed
    reason: "bug: its optimiser turns a float bias into an i32 that cannot hold it. Conv-11 says \"Optional 1D bias to be added to the convolution\""
    cases:
      - patterns::quantised_conv::conv::float_bias_beyond_i32: {symptom: wrong values, elements: 36, worst: 31}

  - status: failed
    reason: "bug: its optimiser moves a Dequantize of i32 by adding a Quantize to i32, and refuses the model. DequantizeLinear-13 says \"In the case of dequantizing int32\""
    cases:
      - patterns::quantised_movement::after_dequantize::i32::max_pool: refused
      - patterns::quantised_movement::after_dequantize::i32::reshape: refused
      - patterns::quantised_movement::after_dequantize::i32::slice: refused
      - patterns::quantised_movement::after_dequantize::i32::transpose: refused
      - patterns::quantised_movement::after_dequantize::i32::unsqueeze: refused

  - status: failed
    reason: "bug: its optimiser moves a Dequantize of i8 with no zero point by adding a Quantize to u8, which loses negative values. DequantizeLinear-13 says \"y = (x - x_zero_point) * x_scale\""
    cases:
      - patterns::quantised_movement::after_dequantize::signed_no_zero::max_pool: {symptom: wrong values, elements: 3, worst: 8.4e6}
      - patterns::quantised_movement::after_dequantize::signed_no_zero::reshape: {symptom: wrong values, elements: 13, worst: 8.4e6}
      - patterns::quantised_movement::after_dequantize::signed_no_zero::slice: {symptom: wrong values, elements: 10, worst: 8.4e6}
      - patterns::quantised_movement::after_dequantize::signed_no_zero::transpose: {symptom: wrong values, elements: 13, worst: 8.4e6}
      - patterns::quantised_movement::after_dequantize::signed_no_zero::unsqueeze: {symptom: wrong values, elements: 13, worst: 8.4e6}

  - status: failed
    reason: "bug: its optimiser takes ArgMax of the bytes under a negative scale. DequantizeLinear-13 says \"y = (x - x_zero_point) * x_scale\""
    cases:
      - patterns::quantised_movement::ranked::negative_scale::arg_max: {symptom: wrong values, elements: 9, worst: 2}

  - status: failed
    reason: "bug: its optimiser gives a Split's second part to the second Quantize of its first. QuantizeLinear-13 says \"It has same shape as input 'x'\""
    cases:
      - patterns::quantised_movement::split::one_part_twice: wrong type

  - status: failed
    reason: "bug: its optimiser moves a Transpose across blocked scales without transposing them, and refuses the model. DequantizeLinear-21 says \"have a rank identical to the input for blocked quantization\""
    cases:
      - patterns::quantised_movement::transposes_around_pair::blocked: refused

  - status: failed
    reason: "bug: its optimiser merges two different Quantize-Dequantize pairs into one with a new scale. QuantizeLinear-13 says \"y = saturate ((x / y_scale) + y_zero_point)\""
    cases:
      - patterns::quantised_pairs::double_pair::coarse_then_fine: {symptom: wrong values, elements: 20, worst: 1.1e45}
      - patterns::quantised_pairs::double_pair::fine_then_coarse: {symptom: wrong values, elements: 26, worst: 1.4e45}
      - patterns::quantised_pairs::double_pair::negative_scale: {symptom: wrong values, elements: 4, worst: 1e6}
      - patterns::quantised_pairs::double_pair::signed_zeros_differ: {symptom: wrong values, elements: 27, worst: 3.8e6}
      - patterns::quantised_pairs::double_pair::zeros_differ: {symptom: wrong values, elements: 27, worst: 3.1e6}

  - status: failed
    reason: "bug: its optimiser makes a zero point u8 but leaves output_dtype i8, and refuses the model. QuantizeLinear-21 says \"The output data type\""
    cases:
      - patterns::quantised_pairs::pair::signed_by_attribute: refused

  - status: failed
    reason: "bug: its optimiser drops a Relu or Clip before a Quantize whose scale is negative. QuantizeLinear-13 says \"y = saturate ((x / y_scale) + y_zero_point)\""
    cases:
      - patterns::quantised_pairs::clip::negative_scale: {symptom: wrong values, elements: 8, worst: 160}
      - patterns::quantised_pairs::relu::negative_scale: {symptom: wrong values, elements: 13, worst: 160}

  - status: failed
    reason: "bug: its optimiser drops a Clip whose bound is within f32's epsilon of a tiny quantised range. Clip-13 says \"Clip operator limits the given input within an interval\""
    cases:
      - patterns::quantised_pairs::clip::tiny_range: {symptom: wrong values, elements: 2, worst: 120}

  - status: failed
    reason: "bug: its optimiser fuses a bias into MatMulInteger without regard to how it broadcasts. Add-14 says \"This operator supports **multidirectional (i.e., Numpy-style) broadcasting**\""
    cases:
      - patterns::quantised_products::dynamic::bias_adds_axes: wrong type
      - patterns::quantised_products::dynamic::bias_grows_result: refused
      - patterns::quantised_products::dynamic::vector_weights: refused
      - patterns::quantised_products::integer_to_float::bias_adds_axes: wrong type
      - patterns::quantised_products::integer_to_float::bias_grows_result: refused
      - patterns::quantised_products::integer_to_float::vector_weights: refused

  - status: failed
    reason: "bug: its optimiser fuses a scale into MatMulInteger without regard to how it broadcasts. Mul-14 says \"This operator supports **multidirectional (i.e., Numpy-style) broadcasting**\""
    cases:
      - patterns::quantised_products::dynamic::scale_adds_axes: wrong type
      - patterns::quantised_products::dynamic::scale_per_element: {symptom: wrong values, elements: 9, worst: 4.2e4}
      - patterns::quantised_products::dynamic::scale_per_row: {symptom: wrong values, elements: 9, worst: 4.2e4}
      - patterns::quantised_products::integer_to_float::input_scale_per_row: {symptom: wrong values, elements: 9, worst: 4.7e4}
      - patterns::quantised_products::integer_to_float::scale_adds_axes: wrong type
      - patterns::quantised_products::integer_to_float::scale_per_element: {symptom: wrong values, elements: 9, worst: 4.9e4}
      - patterns::quantised_products::integer_to_float::scale_per_row: {symptom: wrong values, elements: 9, worst: 4.8e4}

  - status: failed
    reason: "bug: its optimiser fuses a Cast to f64 into a MatMulInteger kernel that lacks f64, and refuses the model. Cast-13 says \"The data type to which the elements of the input tensor are cast\""
    cases:
      - patterns::quantised_products::integer_to_float::in_f64: refused

  - status: failed
    reason: "bug: its optimiser fuses a spelt-out LayerNormalization whatever the operands of its Pow. Pow-15 says \"the function `f(x) = x^exponent`, is applied to the data tensor elementwise\""
    cases:
      - patterns::layer_norm::axes_as_inputs::fourth_power: {symptom: wrong values, elements: 27, worst: 5.2e4}
      - patterns::layer_norm::before_the_op_existed::fourth_power: {symptom: wrong values, elements: 27, worst: 5.2e4}
      - patterns::layer_norm::with_pow::fourth_power: {symptom: wrong values, elements: 27, worst: 5.2e4}
      - patterns::layer_norm::with_pow::power_fed: {symptom: wrong values, elements: 27, worst: 5.2e4}
      - patterns::layer_norm::with_pow::power_per_column: {symptom: wrong values, elements: 27, worst: 1.9e4}
      - patterns::layer_norm::with_pow::two_to_the_difference: {symptom: wrong values, elements: 27, worst: 1.4e4}
      - patterns::layer_norm::with_pow::zeroth_power: {symptom: wrong values, elements: 27, worst: 2.4e4}

  - status: failed
    reason: "bug: its optimiser fuses a spelt-out LayerNormalization that has mean - x for x - mean. Sub-14 says \"Performs element-wise binary subtraction\""
    cases:
      - patterns::layer_norm::before_the_op_existed::difference_reversed: {symptom: wrong values, elements: 27, worst: 1.4e5}
      - patterns::layer_norm::with_pow::difference_reversed: {symptom: wrong values, elements: 27, worst: 1.4e5}
      - patterns::layer_norm::with_pow::second_difference_reversed: {symptom: wrong values, elements: 27, worst: 1.4e5}

  - status: failed
    reason: "bug: its optimiser fuses a spelt-out LayerNormalization whose Div has its operands reversed. Div-14 says \"Performs element-wise binary division\""
    cases:
      - patterns::layer_norm::with_pow::ratio_reversed: {symptom: wrong values, elements: 6, worst: 5.2e4}

  - status: failed
    reason: "bug: its optimiser fuses a spelt-out normalisation whose ReduceMean drops its axis. ReduceMean-13 says \"If `keepdims` equals 0, then the resulting tensor has the reduced dimension pruned\""
    cases:
      - patterns::layer_norm::before_the_op_existed::mean_drops_axis: {symptom: wrong values, elements: 27, worst: 5.4e4}
      - patterns::layer_norm::before_the_op_existed::variance_drops_axis: {symptom: wrong values, elements: 24, worst: 2.3e4}
      - patterns::layer_norm::with_pow::mean_drops_axis: {symptom: wrong values, elements: 27, worst: 5.4e4}
      - patterns::layer_norm::with_pow::variance_drops_axis: {symptom: wrong values, elements: 24, worst: 2.3e4}
      - patterns::rms_norm::divided::mean_drops_axis: {symptom: wrong values, elements: 24, worst: 3.6e4}
      - patterns::rms_norm::times_reciprocal::mean_drops_axis: {symptom: wrong values, elements: 24, worst: 3.6e4}

  - status: failed
    reason: "bug: its optimiser fuses a spelt-out normalisation and loses the axes that a one-element constant adds. Add-14 says \"Performs element-wise binary addition (with Numpy-style broadcasting support)\""
    cases:
      - patterns::layer_norm::with_pow::eps_higher_rank: wrong type
      - patterns::layer_norm::with_pow::power_higher_rank: wrong type
      - patterns::rms_norm::divided::eps_higher_rank: wrong type
      - patterns::rms_norm::divided::power_higher_rank: wrong type

  - status: failed
    reason: "bug: its optimiser fuses a Mul that stretches the normalised value, then refuses its scale. Mul-14 says \"Performs element-wise binary multiplication (with Numpy-style broadcasting support)\""
    cases:
      - patterns::layer_norm::before_the_op_existed::gamma_stretches_x: refused
      - patterns::layer_norm::with_pow::gamma_stretches_x: refused
      - patterns::rms_norm::divided::gamma_stretches_x: refused

  - status: failed
    reason: "bug: its optimiser takes a normalised vector for its own scale, then refuses its own graph. Mul-14 says \"Performs element-wise binary multiplication (with Numpy-style broadcasting support)\""
    cases:
      - patterns::layer_norm::with_pow::vector_weights_first: refused
      - patterns::rms_norm::divided::vector_gamma_first: refused

  - status: failed
    reason: "bug: its optimiser drops the Casts around a spelt-out LayerNormalization, then refuses the dtypes of its own graph. Cast-13 says \"returns an output tensor of the same size in the converted type\""
    cases:
      - patterns::layer_norm::between_casts::cast_is_output: refused
      - patterns::layer_norm::between_casts::from_f32: refused
      - patterns::layer_norm::between_casts::from_integers: refused

  - status: failed
    reason: "bug: its optimiser fuses Add into LayerNormalization and normalises the last axis alone, whatever `axis` is. LayerNormalization-17 says \"Mean = ReduceMean<axes=normalized_axes>(X)\""
    cases:
      - patterns::embedding::bert::two_axes_short_gamma: {symptom: wrong values, elements: 24, worst: 5.1e4}
      - patterns::embedding::without_segments::two_axes_short_gamma: {symptom: wrong values, elements: 24, worst: 5.3e4}
      - patterns::layer_norm_skip::bias_and_skip::two_axes_short_gamma: {symptom: wrong values, elements: 27, worst: 5e4}
      - patterns::layer_norm_skip::skip::two_axes_short_gamma: {symptom: wrong values, elements: 27, worst: 4.7e4}

  - status: failed
    reason: "bug: its optimiser fuses Add into LayerNormalization, then refuses a scale that broadcasts. LayerNormalization-17 says \"tensors `Scale` and `B` should be unidirectional broadcastable to tensor `X`\""
    cases:
      - patterns::layer_norm_skip::skip::weights_of_one: refused

  - status: crashed
    reason: "bug: its optimiser crashes on Add before a LayerNormalization whose optional B has an empty name. LayerNormalization-17 says \"This is layer normalization defined in ONNX as function\""
    cases:
      - patterns::layer_norm_skip::skip::beta_left_blank

  - status: failed
    reason: "bug: its optimiser fuses a bias that stretches its operand into LayerNormalization, then refuses the shapes. Add-14 says \"Performs element-wise binary addition (with Numpy-style broadcasting support)\""
    cases:
      - patterns::layer_norm_skip::projection_and_skip::batched_one_column: refused
      - patterns::layer_norm_skip::projection_and_skip::one_column: refused

  - status: failed
    reason: "bug: its optimiser fuses x * Sigmoid(alpha * x) and loses the axis that alpha adds to a scalar. Mul-14 says \"Performs element-wise binary multiplication (with Numpy-style broadcasting support)\""
    cases:
      - patterns::swish::quick_gelu::alpha_lifts_scalar: wrong type

  - status: failed
    reason: "bug: its optimiser fuses a Gelu by Tanh and removes 0.5 * x, which another node reads, then refuses its own graph. Mul-14 says \"Performs element-wise binary multiplication (with Numpy-style broadcasting support)\""
    cases:
      - patterns::gelu::tanh_with_mul::half_x_read_again: refused
      - patterns::gelu::tanh_with_pow::half_x_read_again: refused

  - status: failed
    reason: "bug: its optimiser fuses attention and reads the mask in (1 - mask) * -10000 as if it held only 0 and 1. Mul-7 says \"Performs element-wise binary multiplication (with Numpy-style broadcasting support)\""
    cases:
      - patterns::attention::bert::fractional_mask::opset_12: {symptom: wrong values, elements: 27, worst: 6300}
      - patterns::attention::bert::mask_holds_two::opset_12: {symptom: wrong values, elements: 27, worst: 1.2e4}

  - status: failed
    reason: "bug: its optimiser fuses attention, then refuses a mask that broadcasts over the batch. Add-7 says \"Performs element-wise binary addition (with Numpy-style broadcasting support)\""
    cases:
      - patterns::attention::bert::mask_of_one_batch::opset_12: refused

  - status: failed
    reason: "bug: its optimiser fuses attention and removes the scores, which another node reads, then refuses its own graph. MatMul-9 says \"Matrix product that behaves like\""
    cases:
      - patterns::attention::bert::scores_read_again::opset_12: refused

  - status: failed
    reason: "bug: its optimiser fuses embeddings and counts positions along the sequence, whichever axis Unsqueeze adds. Unsqueeze-11 says \"Insert single-dimensional entries to the shape of an input tensor\""
    cases:
      - patterns::embedding::before_attention::along_batch: {symptom: wrong values, elements: 36, worst: 9900}

  - status: failed
    reason: "bug: its optimiser fuses embeddings, then refuses a negative index. Gather-11 says \"All index values are expected to be within bounds [-s, s-1] along axis of size s\""
    cases:
      - patterns::embedding::before_attention::negative_ids: refused

  - status: crashed
    reason: "bug: its optimiser fuses embeddings and removes their sum, which is an output, then refuses its own graph. Add-7 says \"Performs element-wise binary addition (with Numpy-style broadcasting support)\""
    cases:
      - patterns::embedding::before_attention::sum_is_output

  - status: failed
    reason: "bug: it drops the axis although the lengths are given. SplitToSequence-11 says \"If input 'split' is specified, this attribute is ignored\""
    cases:
      - ops::sequences::split_by::ones_keep_axis: wrong type

  - status: failed
    reason: "bug: a float8 -0 becomes true. Cast-21 says \"bool: +/- 0.0 to False; all else to True\""
    cases:
      - ops::small_cast::between::float8_to_bool: {symptom: wrong values, elements: 1, worst: 1}

  - status: failed
    reason: "bug: an f64 goes through f32, and so is rounded twice on its way to float8. Cast-19 says \"| else | RNE | RNE | RNE | RNE |\""
    cases:
      - ops::small_cast::every_tie::f8e4m3fn::f64: {symptom: wrong values, elements: 504, worst: 1}
      - ops::small_cast::every_tie::f8e4m3fnuz::f64: {symptom: wrong values, elements: 508, worst: 1}
      - ops::small_cast::every_tie::f8e5m2::f64: {symptom: wrong values, elements: 492, worst: 1}
      - ops::small_cast::every_tie::f8e5m2fnuz::f64: {symptom: wrong values, elements: 508, worst: 1}

  - status: failed
    reason: "bug: before opset 24 too, an infinity saturates in the fnuz formats. Cast-19 says \"| Inf | FLT_MAX | NaN | FLT_MAX | NaN |\""
    cases:
      - ops::small_cast::infinity_before_opset_24::f8e4m3fnuz::19: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}
      - ops::small_cast::infinity_before_opset_24::f8e4m3fnuz::23: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}
      - ops::small_cast::infinity_before_opset_24::f8e5m2fnuz::19: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}
      - ops::small_cast::infinity_before_opset_24::f8e5m2fnuz::23: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}

  - status: failed
    reason: "bug: without saturation, a value that rounds up past the largest f8e5m2 becomes NaN. Cast-24 says \"| \\[x\\] > FLT_MAX | NaN | NaN | Inf | NaN |\""
    cases:
      - ops::small_cast::out_of_range::f8e5m2: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}

  - status: failed
    reason: "bug: an f64 or an i64 goes through f32, and so is rounded twice on its way to f8e8m0. Cast-24 says \"`up`: round to nearest value away from zero\""
    cases:
      - ops::small_cast::power_of_a_long_integer::down: {symptom: wrong values, elements: 1, worst: 1}
      - ops::small_cast::power_of_a_long_integer::nearest: {symptom: wrong values, elements: 1, worst: 1}
      - ops::small_cast::power_of_a_long_integer::up: {symptom: wrong values, elements: 1, worst: 0.5}
      - ops::small_cast::round_mode::default::f64: {symptom: wrong values, elements: 506, worst: 0.5}
      - ops::small_cast::round_mode::down::f64: {symptom: wrong values, elements: 506, worst: 1}
      - ops::small_cast::round_mode::nearest::f64: {symptom: wrong values, elements: 506, worst: 1}
      - ops::small_cast::round_mode::up::f64: {symptom: wrong values, elements: 506, worst: 0.5}

  - status: failed
    reason: "bug: CastLike ignores round_mode. CastLike-24 says \"`down`: round to nearest value towards zero\""
    cases:
      - ops::small_cast::like_with_attributes::down: {symptom: wrong values, elements: 2, worst: 1}

  - status: failed
    reason: "bug: the first of two equal keys wins. ai.onnx.ml.LabelEncoder-4 says \"If a key is repeated, the last key takes precedence\""
    cases:
      - ops::strings::labels_from_lists::last_key_wins: {symptom: wrong values, elements: 1, worst: 1}

  - status: failed
    reason: "bug: only a space separates words. StringSplit-20 says \"consecutive whitespace characters are regarded as a single separator\""
    cases:
      - ops::strings::split::tabs_and_lines: {symptom: [wrong values, wrong type], elements: 1, worst: 1}

  - status: failed
    reason: "bug: its optimiser scrambles 2-bit weights whose rows do not fill whole bytes. DequantizeLinear-25 says \"y = (x - x_zero_point) * x_scale\""
    cases:
      - patterns::small_weights::matmul::two_bits: {symptom: wrong values, elements: 6, worst: 1.4e4}

  - status: failed
    reason: "bug: its optimiser fuses f16 scales into an f32 product, and refuses the model. DequantizeLinear-23 says \"The output type is determined by the attribute `output_dtype`\""
    cases:
      - patterns::small_weights::matmul::half_scales: refused

  - status: failed
    reason: "ONNX agrees: Bernoulli gives a one with probability 1 - p, as its function body does. The text says p"
    cases:
      - ops::random::bernoulli_to_any_dtype::bf16: {symptom: wrong values, elements: 6, worst: 1.1e40}
      - ops::random::bernoulli_to_any_dtype::bool: {symptom: wrong values, elements: 6, worst: 1}
      - ops::random::bernoulli_to_any_dtype::f16: {symptom: wrong values, elements: 6, worst: 1.7e7}
      - ops::random::bernoulli_to_any_dtype::f32: {symptom: wrong values, elements: 6, worst: 7.1e44}
      - ops::random::bernoulli_to_any_dtype::f64: {symptom: wrong values, elements: 6, worst: 1e300}
      - ops::random::bernoulli_to_any_dtype::i16: {symptom: wrong values, elements: 6, worst: 1}
      - ops::random::bernoulli_to_any_dtype::i32: {symptom: wrong values, elements: 6, worst: 1}
      - ops::random::bernoulli_to_any_dtype::i64: {symptom: wrong values, elements: 6, worst: 1}
      - ops::random::bernoulli_to_any_dtype::i8: {symptom: wrong values, elements: 6, worst: 1}
      - ops::random::bernoulli_to_any_dtype::u16: {symptom: wrong values, elements: 6, worst: 1}
      - ops::random::bernoulli_to_any_dtype::u32: {symptom: wrong values, elements: 6, worst: 1}
      - ops::random::bernoulli_to_any_dtype::u64: {symptom: wrong values, elements: 6, worst: 1}
      - ops::random::bernoulli_to_any_dtype::u8: {symptom: wrong values, elements: 6, worst: 1}
      - ops::random::bernoulli_to_any_dtype::*
      - ops::random::certain_bernoulli::f16::21: {symptom: wrong values, elements: 6, worst: 1.7e7}
      - ops::random::certain_bernoulli::f32::21: {symptom: wrong values, elements: 6, worst: 7.1e44}
      - ops::random::certain_bernoulli::f64::21: {symptom: wrong values, elements: 6, worst: 1e300}
      - ops::random::certain_bernoulli::*::21
      - ops::random::mean_and_mean_square::bernoulli: {symptom: wrong values, elements: 2, worst: 25}

  - status: failed
    reason: "ONNX agrees: Range adds delta again and again, as its function body does, and drifts from the text's start + i * delta"
    cases:
      - field::known_faults::range_f32_does_not_accumulate_error: {symptom: wrong values, elements: 2, worst: 410}
      - ops::range::long::tenths: {symptom: wrong values, elements: 995, worst: 82}

  - status: failed
    reason: "ONNX agrees: Pad refuses i32 axes, as its shape inference does. Its signature allows them"
    cases:
      - ops::pad::named_axes::*::i32::*
      - ops::pad::named_axes::negative::i32::constant: refused
      - ops::pad::named_axes::negative::i32::reflect: refused
      - ops::pad::named_axes::one::i32::constant: refused
      - ops::pad::named_axes::one::i32::reflect: refused
      - ops::pad::named_axes::unsorted::i32::constant: refused
      - ops::pad::named_axes::unsorted::i32::reflect: refused
      - patterns::transpose_axes::pad_with_axes::i32_axes: refused

  - status: failed
    reason: "ONNX agrees: CenterCropPad refuses an i32 shape, which its function body mixes with i64. Its signature allows one"
    cases:
      - ops::pad::center_crop_pad::crop_to_even::i32: refused
      - ops::pad::center_crop_pad::even_crop::i32: refused
      - ops::pad::center_crop_pad::mixed::i32: refused
      - ops::pad::center_crop_pad::negative::i32: refused
      - ops::pad::center_crop_pad::odd_crop::i32: refused
      - ops::pad::center_crop_pad::odd_pad::i32: refused
      - ops::pad::center_crop_pad::pad_to_odd::i32: refused
      - ops::pad::center_crop_pad::unsorted::i32: refused
      - ops::pad::center_crop_pad::*::i32

  - status: failed
    reason: "ONNX agrees: it refuses an empty batch, which the op's function body reshapes to [0, 0, -1]"
    cases:
      - ops::channel_norm::no_images::group::f32: refused
      - ops::loss::shapes::no_samples::SoftmaxCrossEntropyLoss: refused

  - status: failed
    reason: "ONNX agrees: a pool has one window where the text's formula gives none, as in its shape inference"
    cases:
      - spec::empty_windows::pool::rounds_down::AveragePool: wrong type
      - spec::empty_windows::pool::rounds_down::LpPool: wrong type
      - spec::empty_windows::pool::rounds_down::MaxPool: wrong type
      - spec::empty_windows::pool::valid::AveragePool: wrong type
      - spec::empty_windows::pool::valid::LpPool: wrong type
      - spec::empty_windows::pool::valid::MaxPool: wrong type
      - spec::empty_windows::pool::valid_ceil::AveragePool: wrong type
      - spec::empty_windows::pool::valid_ceil::LpPool: wrong type
      - spec::empty_windows::pool::valid_ceil::MaxPool: wrong type

  - status: timeout
    reason: "unsettled: it never returns from an Einsum equation with a stray dot. The text does not say what an invalid equation does"
    cases:
      - ops::einsum::refuses_a_bad_equation::stray

  - status: crashed
    reason: "unsettled: the lowest integer divided by -1 ends the process with SIGFPE. The text gives no result for it"
    cases:
      - ops::arithmetic::integers_wrap::div

  - status: crashed
    reason: "unsettled: a scale of 0 aborts the process. The text does not say whether a standard deviation may be 0"
    cases:
      - ops::random::normal_of_scale_zero

  - status: failed
    reason: "unsettled: its optimiser removes x + 0, which in IEEE 754 turns -0 into +0. Add's text does not speak of a zero's sign"
    cases:
      - field::known_faults::add_zero_clears_negative_zero: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}

  - status: failed
    reason: "unsettled: it keeps f16 values in f32 between ops, so they neither round nor overflow. No op's text forbids that"
    cases:
      - field::known_faults::f16_intermediate_overflows_between_ops: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - passes::fold::rounds_after_each_op: {symptom: [wrong values, wrong program], elements: 1, worst: 1}
      - patterns::cast_chains::halves::narrowed_before: {symptom: wrong values, elements: 2, worst: 6.7e6}

  - status: failed
    reason: "unsettled: Resize copies its operand when the scales keep every extent. The text's scale is both the operand and length_resized / length_original"
    cases:
      - ops::resize::by_scales::same_extent::f32::cubic::asymmetric: {symptom: wrong values, elements: 54, worst: 3.4e5}
      - ops::resize::by_scales::same_extent::f32::cubic::half_pixel: {symptom: wrong values, elements: 56, worst: 3.6e5}
      - ops::resize::by_scales::same_extent::f32::*::asymmetric
      - ops::resize::by_scales::same_extent::f32::*::half_pixel
      - ops::resize::by_scales::same_extent::f32::cubic::half_pixel_symmetric: {symptom: wrong values, elements: 56, worst: 2.5e5}
      - ops::resize::by_scales::same_extent::f32::linear::asymmetric: {symptom: wrong values, elements: 54, worst: 3.4e5}
      - ops::resize::by_scales::same_extent::f32::linear::half_pixel: {symptom: wrong values, elements: 54, worst: 3.4e5}
      - ops::resize::by_scales::same_extent::f32::linear::half_pixel_symmetric: {symptom: wrong values, elements: 56, worst: 2.5e5}
      - ops::resize::by_scales::same_extent::f32::nearest::asymmetric: {symptom: wrong values, elements: 26, worst: 5.5e5}
      - ops::resize::by_scales::same_extent::f32::nearest::half_pixel: {symptom: wrong values, elements: 32, worst: 5.5e5}

  - status: failed
    reason: "unsettled: without VNNI, pairs of u8 by i8 products saturate at 16 bits. QLinearConv's text, unlike ConvInteger's, does not speak of overflow"
    cases:
      - ops::conv_quantised::linear_signs::u8_i8

  - status: failed
    reason: "unsettled: it refuses an integer divisor of 0 though no element is divided. The text does not speak of a zero divisor"
    cases:
      - ops::arithmetic::empty: refused

  - status: failed
    reason: "unsettled: it accepts an operand of a rank or shape that the text forbids. The text does not say that an engine must refuse one"
    cases:
      - ops::activations::prelu_does_not_stretch_x: accepted
      - ops::compress::refused::matrix_condition: accepted
      - ops::constant::of_shape_refused::matrix: accepted
      - ops::loss::refused::weights::*
      - ops::loss::refused::weights::NegativeLogLikelihoodLoss: accepted
      - ops::loss::refused::weights::SoftmaxCrossEntropyLoss: accepted
      - ops::sequences::split_refused::matrix: accepted

  - status: failed
    reason: "unsettled: it accepts attributes that the text does not allow. The text does not say that an engine must refuse them"
    cases:
      - ops::constant::needs_exactly_one_value::two: accepted
      - ops::loss::refused::reduction::NegativeLogLikelihoodLoss: accepted
      - ops::loss::refused::reduction::SoftmaxCrossEntropyLoss: accepted
      - ops::loss::refused::reduction::*
      - ops::normalisation::refused::default_axes_need_rank_4: accepted
      - ops::scatter::refused::max_too_early: accepted
      - ops::scatter::refused::unknown_reduction: accepted

  - status: crashed
    reason: "unsettled: it fails on an invalid model with an empty message. The text does not say how an engine must refuse one"
    cases:
      - ops::arg_max::empty_axis_is_refused::ArgMax
      - ops::arg_max::empty_axis_is_refused::ArgMin

  - status: crashed
    reason: "unsettled: a negative extent is caught only by its allocator. The text does not say how an engine must refuse one"
    cases:
      - ops::expand::refused::negative
      - ops::pad::pad_crops_more_than_there_is
      - ops::signal::refused::mel_bins

  - status: crashed
    reason: "unsettled: it fails on a Scan of no slices. The text does not give the shape of such a Scan's outputs"
    cases:
      - control_flow::scan::scan_of_no_slices

  - status: crashed
    reason: "unsettled: RNN demands hidden_size. The attribute is optional, but the text gives it no default"
    cases:
      - ops::recurrent::each_direction_stays_within_a_sequences_length

  - status: failed
    reason: "unsettled: its optimiser merges two Bernoulli nodes without a seed. The text does not say that their seeds differ"
    cases:
      - patterns::subexpressions::random_twins::bernoulli: {symptom: wrong values, elements: 1, worst: 1}
      - patterns::subexpressions::random_twins::of_a_constant::bernoulli: {symptom: wrong values, elements: 1, worst: 1}
      - spec::unseeded_draws::two_nodes::bernoulli: {symptom: wrong values, elements: 1, worst: 10}

  - status: failed
    reason: "unsettled: its optimiser rounds float weights to bytes when their neighbours are quantised. The text sets no precision for a product"
    cases:
      - patterns::quantised_conv::float_weights::one_large_weight::Conv: {symptom: wrong values, elements: 8, worst: 27}
      - patterns::quantised_conv::float_weights::one_large_weight::ConvTranspose: {symptom: wrong values, elements: 8, worst: 27}
      - patterns::quantised_products::gemm_terms::one_large_float_weight: {symptom: wrong values, elements: 6, worst: 24}

  - status: failed
    reason: "unsettled: its optimiser rounds a float operand to bytes when the weights are quantised. The text sets no precision for a product"
    cases:
      - patterns::quantised_products::weights_only::any_operand: {symptom: wrong values, elements: 8, worst: 270}
      - patterns::small_weights::gemm: {symptom: wrong values, elements: 6, worst: 48}
      - patterns::small_weights::matmul: {symptom: wrong values, elements: 6, worst: 71}
      - patterns::small_weights::matmul::batched_input: {symptom: wrong values, elements: 6, worst: 71}
      - patterns::small_weights::matmul::negative_scales: {symptom: wrong values, elements: 6, worst: 130}
      - patterns::small_weights::matmul::odd_block_count: {symptom: wrong values, elements: 6, worst: 87}
      - patterns::small_weights::matmul::odd_depth: {symptom: wrong values, elements: 6, worst: 110}
      - patterns::small_weights::matmul::one_block: {symptom: wrong values, elements: 6, worst: 100}
      - patterns::small_weights::matmul::per_column: {symptom: wrong values, elements: 6, worst: 160}
      - patterns::small_weights::matmul::per_column_zeros: {symptom: wrong values, elements: 6, worst: 100}
      - patterns::small_weights::matmul::per_tensor: {symptom: wrong values, elements: 6, worst: 210}
      - patterns::small_weights::matmul::unsigned: {symptom: wrong values, elements: 6, worst: 220}
      - patterns::small_weights::matmul::unsigned_zeros: {symptom: wrong values, elements: 6, worst: 46}
      - patterns::small_weights::matmul::vector_input: {symptom: wrong values, elements: 3, worst: 71}
      - patterns::small_weights::matmul::zero_points: {symptom: wrong values, elements: 6, worst: 46}

  - status: failed
    reason: "house rule: a maximum or minimum passes over NaN, where ours gives it"
    cases:
      - device::splitting::nan_on_the_last_tile::ReduceMax: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - device::splitting::nan_on_the_last_tile::ReduceMin: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - device::splitting::nan_on_the_last_tile::*
      - ops::arg_max::nan_wins::at_the_end: {symptom: wrong values, elements: 2, worst: 2}
      - ops::arg_max::nan_wins::last_of_two: {symptom: wrong values, elements: 2, worst: 2}
      - ops::arg_max::nan_wins::middle: {symptom: wrong values, elements: 2, worst: 2}
      - ops::arg_max::nan_wins::two: {symptom: wrong values, elements: 2, worst: 2}
      - ops::pool::global_max_of_nan::first::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::pool::global_max_of_nan::last::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::pool::global_max_of_nan::middle::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::pool::global_max_of_nan::*::f32
      - ops::pool::max_of_nan::first::f16: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::pool::max_of_nan::first::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::pool::max_of_nan::last::f16: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::pool::max_of_nan::last::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::pool::max_of_nan::middle::f16: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::pool::max_of_nan::middle::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::pool::max_of_nan::*
      - ops::reduce::house_rules::max_of_nan_and_zeros: {symptom: wrong values, elements: 2, not_finite: 1, worst: 0}
      - ops::reduce::house_rules::min_of_nan_and_zeros: {symptom: wrong values, elements: 2, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::last::ReduceMax::f16: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::last::ReduceMax::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::last::ReduceMax::f64: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::last::ReduceMin::f16: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::last::ReduceMin::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::last::ReduceMin::f64: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::last::*::f16
      - ops::reduce_edges::nan_wins::last::*::f32
      - ops::reduce_edges::nan_wins::last::*::f64
      - ops::reduce_edges::nan_wins::long::ReduceMax::f16: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::long::ReduceMax::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::long::ReduceMax::f64: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::long::ReduceMin::f16: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::long::ReduceMin::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::long::ReduceMin::f64: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::long::*::f16
      - ops::reduce_edges::nan_wins::long::*::f32
      - ops::reduce_edges::nan_wins::long::*::f64
      - ops::reduce_edges::nan_wins::middle::ReduceMax::f16: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::middle::ReduceMax::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::middle::ReduceMax::f64: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::middle::ReduceMin::f16: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::middle::ReduceMin::f32: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::middle::ReduceMin::f64: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::nan_wins::middle::*::f16
      - ops::reduce_edges::nan_wins::middle::*::f32
      - ops::reduce_edges::nan_wins::middle::*::f64
      - ops::reduce_edges::nan_wins_down_columns::ReduceMax::f32: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}
      - ops::reduce_edges::nan_wins_down_columns::ReduceMax::f64: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}
      - ops::reduce_edges::nan_wins_down_columns::ReduceMin::f32: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}
      - ops::reduce_edges::nan_wins_down_columns::ReduceMin::f64: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}
      - ops::reduce_edges::nan_wins_down_columns::*
      - ops::scatter::reduction_by_house_rules::nan_max: {symptom: wrong values, elements: 4, not_finite: 4, worst: 0}
      - ops::scatter::reduction_by_house_rules::nan_min: {symptom: wrong values, elements: 4, not_finite: 4, worst: 0}
      - ops::softmax::hardmax_ranks_nan_first: {symptom: wrong values, elements: 2, worst: 1.8e44}

  - status: failed
    reason: "house rule: Sign of an f16 NaN is 0, and Unique merges NaN with other values"
    cases:
      - ops::indexing::unique_joins_nans_and_zeros: {symptom: [wrong values, wrong type], elements: 3, worst: 2}
      - ops::unary::nan_stays::Sign::f16: {symptom: wrong values, elements: 3, not_finite: 3, worst: 0}

  - status: failed
    reason: "house rule: Max, Min, Relu and a sum choose the other zero"
    cases:
      - ops::max_min::nan_and_zeros_in_either_order::max::f16: {symptom: wrong values, elements: 1, worst: 0}
      - ops::max_min::nan_and_zeros_in_either_order::max::f32: {symptom: wrong values, elements: 1, worst: 0}
      - ops::max_min::nan_and_zeros_in_either_order::max::f64: {symptom: wrong values, elements: 1, worst: 0}
      - ops::max_min::nan_and_zeros_in_either_order::min::f16: {symptom: wrong values, elements: 1, worst: 0}
      - ops::max_min::nan_and_zeros_in_either_order::min::f32: {symptom: wrong values, elements: 1, worst: 0}
      - ops::max_min::nan_and_zeros_in_either_order::min::f64: {symptom: wrong values, elements: 1, worst: 0}
      - ops::max_min::nan_and_zeros_in_either_order::*::f16
      - ops::max_min::nan_and_zeros_in_either_order::*::f32
      - ops::max_min::nan_and_zeros_in_either_order::*::f64
      - ops::reduce::house_rules::sum_of_negative_zeros: {symptom: wrong values, elements: 1, worst: 0}
      - ops::unary::relu_is_max_with_zero::f16: {symptom: wrong values, elements: 1, worst: 0}
      - ops::unary::relu_is_max_with_zero::f32: {symptom: wrong values, elements: 1, worst: 0}
      - ops::unary::relu_is_max_with_zero::f64: {symptom: wrong values, elements: 1, worst: 0}

  - status: failed
    reason: "house rule: an integer result that is out of range or undefined neither wraps nor converts as ours does"
    cases:
      - ops::cast::float_to_integer::i64: {symptom: wrong values, elements: 2, worst: 1.8e19}
      - ops::cast::float_to_integer::i8: {symptom: wrong values, elements: 2, worst: 130}
      - ops::cast::float_to_integer::u8: {symptom: wrong values, elements: 2, worst: 260}
      - ops::cast::float_to_integer::*
      - ops::pow::integers::fraction: {symptom: wrong values, elements: 1, worst: 9.2e18}
      - ops::pow::integers::wraps: {symptom: wrong values, elements: 1, worst: 9.2e18}
      - ops::reduce::house_rules::mean_does_not_wrap: {symptom: wrong values, elements: 1, worst: 1}
      - ops::reduce::house_rules::sum_wraps: {symptom: wrong values, elements: 1, worst: 4.3e9}
      - ops::reduce_edges::integer_overflow::prod_i32: {symptom: wrong values, elements: 1, worst: 2.1e9}
      - ops::reduce_edges::integer_overflow::prod_i64: {symptom: wrong values, elements: 1, worst: 9.2e18}
      - ops::reduce_edges::integer_overflow::squares: {symptom: wrong values, elements: 1, worst: 2.1e9}
      - ops::reduce_edges::integer_overflow::sum_i64: {symptom: wrong values, elements: 1, worst: 1.8e19}

  - status: failed
    reason: "house rule: it rounds on the way, from f64 to f16 through f32 and an i64 exponent to f64"
    cases:
      - ops::cast::rounds_once::f64_to_f16: {symptom: wrong values, elements: 1, worst: 1}
      - ops::pow::odd_exponent_beyond_53_bits: {symptom: wrong values, elements: 1, worst: 9e15}

  - status: failed
    reason: "house rule: it computes the formula as written, which cancels, overflows or underflows where ours does not"
    cases:
      - ops::activation_tails::formula_cancels::celu::f32: {symptom: wrong values, elements: 5, worst: 2e4}
      - ops::activation_tails::formula_cancels::celu_wide::f32: {symptom: wrong values, elements: 4, worst: 2e4}
      - ops::activation_tails::formula_cancels::elu::f32: {symptom: wrong values, elements: 5, worst: 2e4}
      - ops::activation_tails::formula_cancels::gelu::f32: {symptom: wrong values, elements: 8, worst: 2e4}
      - ops::activation_tails::formula_cancels::hard_swish::f32: {symptom: wrong values, elements: 2, worst: 5000}
      - ops::activation_tails::formula_cancels::log_softmax::f32: {symptom: wrong values, elements: 4, worst: 2e4}
      - ops::activation_tails::formula_cancels::mish::f64: {symptom: wrong values, elements: 6, worst: 1e12}
      - ops::activation_tails::formula_cancels::selu::f32: {symptom: wrong values, elements: 5, worst: 2e4}
      - ops::activation_tails::formula_cancels::tanh_gelu::f32: {symptom: wrong values, elements: 7, worst: 2e4}
      - ops::activation_tails::formula_cancels::tanh_gelu::f64: {symptom: wrong values, elements: 7, worst: 1e12}
      - ops::activations::no_cancellation::elu::f32: {symptom: wrong values, elements: 4, worst: 1e6}
      - ops::activations::no_cancellation::selu::f32: {symptom: wrong values, elements: 4, worst: 1e6}
      - ops::channel_norm::group_large_mean::*
      - ops::channel_norm::group_large_mean::f16: {symptom: wrong values, elements: 31, worst: 35}
      - ops::channel_norm::group_large_mean::f32: {symptom: wrong values, elements: 35, worst: 160}
      - ops::layer_norm::statistics_neither_overflow_nor_cancel::*
      - ops::layer_norm::statistics_neither_overflow_nor_cancel::close: {symptom: wrong values, elements: 2, worst: 1.1e15}
      - ops::layer_norm::statistics_neither_overflow_nor_cancel::large: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}
      - ops::layer_norm::statistics_neither_overflow_nor_cancel::subnormal: {symptom: wrong values, elements: 2, not_finite: 2, worst: 0}
      - ops::normalisation::lp_norm_stays_in_range::large: {symptom: wrong values, elements: 2, worst: 1.1e15}
      - ops::normalisation::lp_norm_stays_in_range::small: {symptom: wrong values, elements: 2, worst: 1.1e15}
      - ops::reduce_edges::wider_range_inside::*
      - ops::reduce_edges::wider_range_inside::double_l2: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::wider_range_inside::large_l2: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::wider_range_inside::large_mean: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce_edges::wider_range_inside::small_l2: {symptom: wrong values, elements: 1, worst: 2.1e6}
      - ops::softmax::log_softmax_keeps_a_result_near_zero: {symptom: wrong values, elements: 1, worst: 1.1e15}

  - status: failed
    reason: "house rule: it gives a result where ours is an error or NaN, and the spec says nothing"
    cases:
      - ops::attention::valid_length_out_of_range::-1: accepted
      - ops::attention::valid_length_out_of_range::2: accepted
      - ops::attention::valid_length_out_of_range::*
      - ops::loss::label_out_of_range::NegativeLogLikelihoodLoss::-1: accepted
      - ops::loss::label_out_of_range::SoftmaxCrossEntropyLoss::-1: accepted
      - ops::loss::label_out_of_range::*::-1
      - ops::pow::integer_zero_to_a_negative_power::f32: accepted
      - ops::pow::integer_zero_to_a_negative_power::i32: accepted
      - ops::pow::integer_zero_to_a_negative_power::*
      - ops::reduce::house_rules::mean_of_no_floats: {symptom: wrong values, elements: 1, not_finite: 1, worst: 0}
      - ops::reduce::mean_of_no_integers::ReduceMean: accepted
      - ops::reduce::refused::repeated: accepted

  - status: failed
    reason: "house rule: it refuses a scalar OneHot index, and runs a faulty node that feeds no output"
    cases:
      - ops::one_hot::scalar_index: refused
      - passes::dce::fault_that_feeds_no_output: refused
      - passes::faults::merging_wakes_no_dead_node: refused
      - passes::faults::read_only_for_a_fixed_shape_in_a_later_stage: refused

  - status: failed
    reason: "house rule: AveragePool does not count the taps that ceil_mode puts beyond the padding"
    cases:
      - ops::pool::average_of_an_overhanging_window: {symptom: wrong values, elements: 1, worst: 4.2e6}

  - status: failed
    reason: "house rule: LSTM applies clip otherwise"
    cases:
      - ops::recurrent::lstm_cell::clip::f32::16::32: {symptom: wrong values, elements: 133, worst: 1.2e5}

  - status: failed
    reason: "house rule: TopK leaves its results unsorted when it may"
    cases:
      - ops::top_k::sorted_even_if_not_asked: {symptom: wrong values, elements: 4, worst: 2.8e6}

  - status: crashed
    reason: "house rule: it refuses a convolution or a Col2Im that has no windows"
    cases:
      - spec::empty_windows::col2im

  - status: failed
    reason: "house rule: it refuses a convolution or a Col2Im that has no windows"
    cases:
      - spec::empty_windows::convolution::conv::1: refused
      - spec::empty_windows::convolution::conv::2: refused
      - spec::empty_windows::convolution::deformed::2: refused
      - spec::empty_windows::convolution::integer::1: refused
      - spec::empty_windows::convolution::integer::2: refused
      - spec::empty_windows::convolution::quantised::1: refused
      - spec::empty_windows::convolution::quantised::2: refused

  - status: failed
    reason: "house rule: f32 Tanh overshoots 1 and -1, so Gelu of a negative operand can be positive"
    cases:
      - ops::activation_tails::stays_in_range::tanh_bottom: {symptom: wrong values, elements: 9, worst: 1}
      - ops::activation_tails::stays_in_range::tanh_gelu: {symptom: wrong values, elements: 4, worst: 1}
      - ops::activation_tails::stays_in_range::tanh_top: {symptom: wrong values, elements: 22, worst: 1}

  - status: xfailed
    reason: "house rule: its optimised graph has other ops than the embedded compiler's program"
    cases:
      - inplacing::elementwise::lhs_is_preferred: wrong program
      - inplacing::elementwise::two_writers: wrong program
      - inplacing::pow::over_lhs::rhs_lower_rank: wrong program
      - inplacing::pow::over_lhs::rhs_row: wrong program
      - inplacing::pow::over_lhs::same_shape: wrong program
      - inplacing::scatter::legal::elements: wrong program
      - inplacing::scatter::legal::nd: wrong program
      - inplacing::scatter::legal::scatter: wrong program
      - inplacing::scatter::legal::tensor_scatter: wrong program
      - ops::copy::of_a_constant_is_not_folded: wrong program
      - ops::linspace::linspace::backwards: wrong program
      - ops::linspace::linspace::small: wrong program
      - ops::linspace::linspace::two: wrong program
      - passes::cse::keeps_copies: wrong program
      - passes::cse::merges_whole_chains: wrong program
      - passes::dce::dce: wrong program
      - passes::dce::inside_a_branch: wrong program
      - passes::fold::only_what_every_kernel_agrees_on: wrong program
      - state::kv_cache::scatter_nd::in_place: wrong program
      - state::kv_cache::tensor_scatter::in_place: wrong program

  - status: xfailed
    reason: "house rule: ConvTranspose-1 crops as version 11 does"
    cases:
      - ops::old_opsets::conv_transpose_crops_the_other_end::opset_10: {symptom: wrong values, elements: 3, worst: 9.2e7}

  - status: xfailed
    reason: "house rule: an old Dropout's mask is all zeros when it is not training"
    cases:
      - ops::old_opsets::dropout_mask_has_the_datas_dtype::before_opset_10: {symptom: wrong values, elements: 6, worst: 8.4e6}
      - ops::old_opsets::dropout_mask_has_the_datas_dtype::in_opset_10: {symptom: wrong values, elements: 6, worst: 1}

  - status: xfailed
    reason: "house rule: Scan-8 refuses a length of 0"
    cases:
      - ops::old_opsets_control_flow::scan_pads_with_zeros::empty: refused

  - status: xfailed
    reason: "house rule: a Cast to a small dtype that ONNX leaves undefined gives another value"
    cases:
      - ops::small_cast::float_to_packed::i4: {symptom: wrong values, elements: 5, worst: 15}
      - ops::small_cast::float_to_packed::u2: {symptom: wrong values, elements: 5, worst: 3}
      - ops::small_cast::power_left_open::down: {symptom: wrong values, elements: 2, not_finite: 1, worst: 1}
      - ops::small_cast::power_left_open::nearest: {symptom: wrong values, elements: 2, not_finite: 1, worst: 1}
      - ops::small_cast::power_left_open::up: {symptom: wrong values, elements: 2, not_finite: 1, worst: 1}

  - status: xfailed
    reason: "house rule: it spells floats, changes case and splits strings otherwise"
    cases:
      - ops::strings::cast_to_by_house_rule::f32: {symptom: wrong values, elements: 1, worst: 1}
      - ops::strings::cast_to_by_house_rule::f64: {symptom: wrong values, elements: 2, worst: 1}
      - ops::strings::normalise_by_house_rule::final_sigma: {symptom: wrong values, elements: 1, worst: 1}
      - ops::strings::normalise_by_house_rule::longer_in_upper: {symptom: wrong values, elements: 1, worst: 1}
      - ops::strings::split_by_house_rule::empty_string: {symptom: [wrong values, wrong type], elements: 1, worst: 1}
      - ops::strings::split_by_house_rule::unicode_spaces: {symptom: [wrong values, wrong type], elements: 1, worst: 2}

  - status: crashed
    reason: "house rule: SequenceErase of an empty sequence overflows an integer, where ours is a refusal"
    cases:
      - ops::sequences::needs_an_item::erase

  - status: failed
    reason: "limit: it has no f16 TreeEnsemble, so it casts the operand to f32, then refuses the f16 attributes"
    cases:
      - ops::classic_ml::tree_test::above::f16: refused
      - ops::classic_ml::tree_test::at_least::f16: refused
      - ops::classic_ml::tree_test::at_most::f16: refused
      - ops::classic_ml::tree_test::below::f16: refused
      - ops::classic_ml::tree_test::equal::f16: refused
      - ops::classic_ml::tree_test::member::f16: refused
      - ops::classic_ml::tree_test::nan_false::f16: refused
      - ops::classic_ml::tree_test::nan_true::f16: refused
      - ops::classic_ml::tree_test::unequal::f16: refused
      - ops::classic_ml::tree_test::*::f16

  - status: failed
    reason: "limit: Sigmoid has a small absolute error but not a small relative one, so its tail is lost"
    cases:
      - ops::activation_tails::formula_holds::sigmoid::f32: {symptom: wrong values, elements: 7, worst: 2e4}
      - ops::activation_tails::formula_holds::sigmoid::f64: {symptom: wrong values, elements: 6, worst: 1e12}
      - ops::activation_tails::formula_holds::swish::f32: {symptom: wrong values, elements: 7, worst: 2e4}
      - ops::activation_tails::formula_holds::swish::f64: {symptom: wrong values, elements: 6, worst: 1e12}
      - ops::activation_tails::formula_holds::swish_mirrored::f32: {symptom: wrong values, elements: 4, worst: 2e4}
      - ops::activation_tails::formula_holds::swish_mirrored::f64: {symptom: wrong values, elements: 4, worst: 1e12}
      - ops::activation_tails::formula_holds::swish_steep::f32: {symptom: wrong values, elements: 4, worst: 2e4}
      - ops::activation_tails::formula_holds::swish_steep::f64: {symptom: wrong values, elements: 4, worst: 1e12}
      - ops::activations::small_results::sigmoid_tail::*
      - ops::activations::small_results::sigmoid_tail::f32: {symptom: wrong values, elements: 5, worst: 1.2e6}
      - ops::activations::small_results::sigmoid_tail::f64: {symptom: wrong values, elements: 5, worst: 5.6e14}

  - status: failed
    reason: "limit: f32 Tanh loses digits of a subnormal"
    cases:
      - ops::elementary::special::subnormals::Tanh::f32: {symptom: wrong values, elements: 2, worst: 18}

  - status: failed
    reason: "limit: f64 Sin and Cos lose relative accuracy near their roots"
    cases:
      - ops::elementary::argument_reduction::near_roots::Cos::f64: {symptom: wrong values, elements: 2, worst: 1.1e7}
      - ops::elementary::argument_reduction::near_roots::Sin::f64: {symptom: wrong values, elements: 2, worst: 3e6}

  - status: failed
    reason: "limit: f64 results have only f32's accuracy, as in ONNX's function bodies, whose constants are f32"
    cases:
      - ops::activation_tails::formula_holds::tanh_gelu_small::f64: {symptom: wrong values, elements: 2, worst: 32}
      - ops::activations::sweep::tanh_gelu::f64: {symptom: wrong values, elements: 69, worst: 4.4e6}
      - ops::attention::every_dtype::attention::f64: {symptom: wrong values, elements: 32, worst: 2.3e6}

  - status: failed
    reason: "limit: an f32 DFT of prime length is off by about 1e-5"
    cases:
      - ops::signal::long_inverse_dft::f32: {symptom: wrong values, elements: 1588, worst: 24}

  - status: crashed
    reason: "limit: it cannot infer the result of Cast-1, so the control does not load"
    cases:
      - ops::old_opsets::attributes_refused::cast_name

  - status: unsupported
    reason: "limit: the opset is newer than it reads"
    cases:
      - ops::activations::gated::geglu::*
      - ops::activations::gated::geglu_tanh::*
      - ops::activations::gated_special::geglu::f32
      - ops::activations::gates_do_not_broadcast::geglu
      - ops::attention::linear_value_heads_and_states::f32::*
      - ops::conv_variants::causal::dilated::f32
      - ops::conv_variants::causal::no_tokens::f32
      - ops::cumulative::log_sum_exp::*
      - ops::cumulative::log_sum_exp_edges::*
      - ops::cumulative::log_sum_exp_of_a_scalar
      - ops::elementary::integers_are_refused::Expm1
      - ops::elementary::integers_are_refused::Log1p
      - ops::elementary::shifted_by_one::*
      - ops::elementary::shifted_by_one_keeps_zeros::*::f32
      - ops::gather::nd_by_i32::*
      - ops::gemm::beta_zero_ignores_c
      - ops::gemm::other_ranks::*::f32
      - ops::indexing::scatter_mean_of_huge_floats_is_finite
      - ops::linalg::an_unselected_group_is_not_read
      - ops::linalg::group_index_out_of_range::*
      - ops::linalg::grouped::*
      - ops::linalg::grouped_refused::*
      - ops::linalg::grouped_shapes::*
      - ops::normalisation::mean_variance_values::*
      - ops::pack::*
      - ops::scatter::mean::*
      - ops::scatter::nd_by_i32::*
      - ops::signal::hamming_coefficients::*

  - status: unsupported
    reason: "limit: it has no ops of the preview domains"
    cases:
      - ops::attention::every_dtype::flex::*
      - ops::attention::every_dtype::flex_scale::*
      - ops::attention::flex_modifier_must_keep_the_type
      - ops::attention::flex_runs_each_of_two_modifiers
      - ops::attention::refused::*::ai.onnx.preview.FlexAttention
      - ops::gradient::*
      - ops::optimisers::*
      - spec::working_precision::attention_weights::ai.onnx.preview.FlexAttention
      - spec::working_precision::flex_attention_scores::f16
      - spec::working_precision::flex_attention_scores::f32
      - state::training::*

  - status: unsupported
    reason: "limit: it has no kernel for this op, or for this dtype of it"
    cases:
      - control_flow::loop::every_dtype::bf16
      - ops::activation_tails::formula_cancels::elu::f64
      - ops::activation_tails::formula_cancels::gelu::f64
      - ops::activation_tails::formula_cancels::hard_swish::f64
      - ops::activation_tails::formula_cancels::selu::f64
      - ops::activation_tails::formula_cancels::softplus::f64
      - ops::activation_tails::formula_cancels_in_halves::elu::bf16
      - ops::activation_tails::formula_cancels_in_halves::gelu::bf16
      - ops::activation_tails::formula_cancels_in_halves::mish::bf16
      - ops::activation_tails::formula_cancels_in_halves::softplus::bf16
      - ops::activation_tails::formula_cancels_in_halves::tanh_gelu::bf16
      - ops::activations::gated::swiglu::*
      - ops::activations::gated::swiglu_alpha::*
      - ops::activations::gated_special::swiglu::f32
      - ops::activations::gates_do_not_broadcast::swiglu
      - ops::activations::large::f64::Elu
      - ops::activations::large::f64::Gelu
      - ops::activations::large::f64::HardSigmoid
      - ops::activations::large::f64::HardSwish
      - ops::activations::large::f64::LeakyRelu
      - ops::activations::large::f64::Mish
      - ops::activations::large::f64::Selu
      - ops::activations::large::f64::Softplus
      - ops::activations::large::f64::Softsign
      - ops::activations::large::f64::ThresholdedRelu
      - ops::activations::nan::spread::Elu::f64
      - ops::activations::nan::spread::Gelu::f64
      - ops::activations::nan::spread::HardSwish::f64
      - ops::activations::nan::spread::LeakyRelu::f64
      - ops::activations::nan::spread::Mish::f64
      - ops::activations::nan::spread::Selu::f64
      - ops::activations::nan::spread::Softplus::f64
      - ops::activations::nan::spread::Softsign::f64
      - ops::activations::nan::spread::ThresholdedRelu::f64
      - ops::activations::no_cancellation::*::f64
      - ops::activations::prelu_every_dtype::signed::bf16
      - ops::activations::prelu_every_dtype::signed::f64
      - ops::activations::prelu_every_dtype::signed::i32
      - ops::activations::prelu_every_dtype::signed::i64
      - ops::activations::prelu_every_dtype::unsigned::*
      - ops::activations::prelu_special::above_53_bits
      - ops::activations::small_results::gelu::f64
      - ops::activations::small_results::hard_swish::f64
      - ops::activations::small_results::leaky_relu::f64
      - ops::activations::small_results::leaky_subnormal::f64
      - ops::activations::small_results::mish::f64
      - ops::activations::small_results::softsign::f64
      - ops::activations::sweep::*::bf16::22
      - ops::activations::sweep::Elu::f64::21
      - ops::activations::sweep::Gelu::f64::21
      - ops::activations::sweep::HardSigmoid::f64::21
      - ops::activations::sweep::HardSwish::f64::21
      - ops::activations::sweep::LeakyRelu::f64::21
      - ops::activations::sweep::Mish::f64::21
      - ops::activations::sweep::Selu::f64::21
      - ops::activations::sweep::Softplus::f64::21
      - ops::activations::sweep::Softsign::f64::21
      - ops::activations::sweep::ThresholdedRelu::f64::21
      - ops::activations::sweep::swish::bf16
      - ops::activations::sweep::tanh_gelu::bf16
      - ops::arg_max::every_dtype::bf16::*
      - ops::arg_max::every_dtype::i16::*
      - ops::arg_max::every_dtype::u16::*
      - ops::arg_max::every_dtype::u32::*
      - ops::arg_max::every_dtype::u64::*
      - ops::arithmetic::*::bf16
      - ops::arithmetic::*::bf16::*
      - ops::attention::every_dtype::attention::bf16
      - ops::attention::mask_of_another_dtype::i16
      - ops::attention::mask_of_another_dtype::u16
      - ops::attention::rotary::*::bf16::*
      - ops::cast::bit_cast::bool
      - ops::cast::bit_cast::i8
      - ops::channel_norm::*::bf16
      - ops::channel_norm::batch_mixed_dtypes::double
      - ops::channel_norm::batch_mixed_dtypes::half_parameters
      - ops::channel_norm::every_dtype::instance::f64
      - ops::classic_ml::binarizer::*::f64
      - ops::classic_ml::binarizer::*::i32
      - ops::classic_ml::binarizer::*::i64
      - ops::clip::*::bf16
      - ops::clip::every_dtype::both::i16
      - ops::clip::every_dtype::both::u16
      - ops::compare::*::bf16
      - ops::compare::every_pair::bf16::*
      - ops::conv::*::bf16
      - ops::conv::*::f64
      - ops::conv::range_and_precision::f64_keeps_53_bits
      - ops::conv_quantised::linear_signs::i8_u8
      - ops::conv_transpose::long_sum::bf16
      - ops::conv_transpose::long_sum::f64
      - ops::conv_variants::*::bf16
      - ops::conv_variants::*::i64
      - ops::conv_variants::col2im_every_dtype::f64
      - ops::conv_variants::col2im_every_dtype::i16
      - ops::conv_variants::col2im_every_dtype::i32
      - ops::conv_variants::col2im_every_dtype::i8
      - ops::conv_variants::col2im_every_dtype::u16
      - ops::conv_variants::col2im_every_dtype::u32
      - ops::conv_variants::col2im_every_dtype::u64
      - ops::conv_variants::col2im_every_dtype::u8
      - ops::conv_variants::col2im_extremes::bool
      - ops::cumulative::directions::*::bf16
      - ops::cumulative::directions::sum::u32
      - ops::cumulative::directions::sum::u64
      - ops::cumulative::directions::sum_exclusive::u32
      - ops::cumulative::directions::sum_exclusive::u64
      - ops::cumulative::directions::sum_exclusive_reverse::u32
      - ops::cumulative::directions::sum_exclusive_reverse::u64
      - ops::cumulative::directions::sum_reverse::u32
      - ops::cumulative::directions::sum_reverse::u64
      - ops::cumulative::long::bf16
      - ops::cumulative::sum_edges::unsigned
      - ops::einsum::every_dtype::i16
      - ops::einsum::every_dtype::i8
      - ops::einsum::every_dtype::u16
      - ops::einsum::every_dtype::u32
      - ops::einsum::every_dtype::u64
      - ops::einsum::every_dtype::u8
      - ops::elementary::acosh_far_below_its_domain::f64
      - ops::elementary::argument_reduction::*::Tan::f64
      - ops::elementary::domain_edges::acos::f64
      - ops::elementary::domain_edges::acosh::f64
      - ops::elementary::domain_edges::asin::f64
      - ops::elementary::domain_edges::atanh::f64
      - ops::elementary::exponential_range::halved_f64::Cosh
      - ops::elementary::exponential_range::halved_f64::Sinh
      - ops::elementary::exponential_range::last_finite_f64::Cosh
      - ops::elementary::exponential_range::last_finite_f64::Sinh
      - ops::elementary::exponential_range::overflow_f64::Cosh
      - ops::elementary::exponential_range::overflow_f64::Sinh
      - ops::elementary::integer_erf::Erf::*
      - ops::elementary::large::f64::Acosh
      - ops::elementary::large::f64::Asinh
      - ops::elementary::large::f64::Atan
      - ops::elementary::large::f64::Erf
      - ops::elementary::near_zero::small::Asin::f64
      - ops::elementary::near_zero::small::Asinh::f64
      - ops::elementary::near_zero::small::Atan::f64
      - ops::elementary::near_zero::small::Atanh::f64
      - ops::elementary::near_zero::small::Erf::f64
      - ops::elementary::near_zero::small::Sinh::f64
      - ops::elementary::near_zero::small::Tan::f64
      - ops::elementary::odd_functions_keep_zeros::Asin::f64
      - ops::elementary::odd_functions_keep_zeros::Asinh::f64
      - ops::elementary::odd_functions_keep_zeros::Atan::f64
      - ops::elementary::odd_functions_keep_zeros::Atanh::f64
      - ops::elementary::odd_functions_keep_zeros::Erf::f64
      - ops::elementary::odd_functions_keep_zeros::Sinh::f64
      - ops::elementary::odd_functions_keep_zeros::Tan::f64
      - ops::elementary::special::together::Acos::f64
      - ops::elementary::special::together::Acosh::f64
      - ops::elementary::special::together::Asin::f64
      - ops::elementary::special::together::Asinh::f64
      - ops::elementary::special::together::Atan::f64
      - ops::elementary::special::together::Atanh::f64
      - ops::elementary::special::together::Cosh::f64
      - ops::elementary::special::together::Erf::f64
      - ops::elementary::special::together::Sinh::f64
      - ops::elementary::special::together::Tan::f64
      - ops::elementary::subnormals::f64::Erf
      - ops::elementary::sweep::*::bf16
      - ops::elementary::sweep::acos::f64
      - ops::elementary::sweep::acosh::f64
      - ops::elementary::sweep::asin::f64
      - ops::elementary::sweep::asinh::f64
      - ops::elementary::sweep::atan::f64
      - ops::elementary::sweep::atanh::f64
      - ops::elementary::sweep::cosh::f64
      - ops::elementary::sweep::erf::f64
      - ops::elementary::sweep::sinh::f64
      - ops::elementary::sweep::tan::f64
      - ops::expand::every_dtype::bf16
      - ops::eye_like::every_dtype::*::bf16::22
      - ops::eye_like::every_dtype::*::bool::21
      - ops::eye_like::every_dtype::*::i16::21
      - ops::eye_like::every_dtype::*::i8::21
      - ops::eye_like::every_dtype::*::u16::21
      - ops::eye_like::every_dtype::*::u32::21
      - ops::eye_like::every_dtype::*::u8::21
      - ops::eye_like::every_dtype::as_asked::f16::21
      - ops::gemm::floats::*::bf16
      - ops::gemm::integers::*
      - ops::gemm::integers_never_pass_through_a_float
      - ops::image::nearest_keeps_integers_beyond_53_bits
      - ops::image_decoder::lossless_formats::*
      - ops::image_decoder::pixel_formats::*
      - ops::image_decoder::refused::matrix
      - ops::image_decoder::refused::unknown_format
      - ops::image_decoder::truncated_file_gives_an_empty_image
      - ops::indexing::scatter_add_rounds_once
      - ops::layer_norm::every_dtype::rms::bf16
      - ops::layer_norm::inverse_deviation_alone::bf16
      - ops::layer_norm::long_half_precision::bf16
      - ops::linalg::det::*::f64
      - ops::linalg::det_neither_overflows_nor_cancels::*
      - ops::linalg::det_of_bf16
      - ops::loss::log_probabilities::bf16
      - ops::loss::newer_dtype::*::bf16::i64
      - ops::matmul::*::bf16
      - ops::matmul_quantised::qlinear::*::bf16
      - ops::matmul_quantised::qlinear::i8_i8::u8::*
      - ops::matmul_quantised::qlinear::i8_u8::*
      - ops::matmul_quantised::qlinear::u8_i8::i8::*
      - ops::matmul_quantised::qlinear::u8_u8::i8::*
      - ops::max_min::*::bf16
      - ops::max_min::every_dtype::*::i16
      - ops::max_min::every_dtype::*::u16
      - ops::max_min::every_pair::bf16::*
      - ops::max_min::every_pair::i16::*
      - ops::max_min::every_pair::u16::*
      - ops::mesh_grid::every_dtype::bf16
      - ops::mod::*::bf16::*
      - ops::movement_dtypes::center_crop_pad::i16
      - ops::movement_dtypes::center_crop_pad::u16
      - ops::movement_dtypes::depth_to_space::bf16
      - ops::movement_dtypes::depth_to_space::bool
      - ops::movement_dtypes::depth_to_space::i16
      - ops::movement_dtypes::depth_to_space::i32
      - ops::movement_dtypes::depth_to_space::i64
      - ops::movement_dtypes::depth_to_space::u16
      - ops::movement_dtypes::depth_to_space::u32
      - ops::movement_dtypes::depth_to_space::u64
      - ops::movement_dtypes::expand::bf16
      - ops::movement_dtypes::one_hot::bool::21
      - ops::movement_dtypes::one_hot::f64::21
      - ops::movement_dtypes::one_hot::i16::21
      - ops::movement_dtypes::one_hot::i32::21
      - ops::movement_dtypes::one_hot::i8::21
      - ops::movement_dtypes::one_hot::u16::21
      - ops::movement_dtypes::one_hot::u32::21
      - ops::movement_dtypes::one_hot::u64::21
      - ops::movement_dtypes::one_hot::u8::21
      - ops::movement_dtypes::optional_get_element::bf16::28
      - ops::movement_dtypes::optional_has_element::bf16::28
      - ops::movement_dtypes::pad_with_a_value::i16
      - ops::movement_dtypes::pad_with_a_value::u16
      - ops::movement_dtypes::pad_with_zeros::i16
      - ops::movement_dtypes::pad_with_zeros::u16
      - ops::movement_dtypes::space_to_depth::bf16
      - ops::movement_dtypes::space_to_depth::bool
      - ops::movement_dtypes::space_to_depth::i16
      - ops::movement_dtypes::space_to_depth::i32
      - ops::movement_dtypes::space_to_depth::i64
      - ops::movement_dtypes::space_to_depth::u16
      - ops::movement_dtypes::space_to_depth::u32
      - ops::movement_dtypes::space_to_depth::u64
      - ops::movement_dtypes::tile::bf16
      - ops::movement_dtypes::trilu::bf16
      - ops::movement_dtypes::trilu::i16
      - ops::movement_dtypes::trilu::i8
      - ops::movement_dtypes::trilu::u16
      - ops::movement_dtypes::trilu::u32
      - ops::movement_dtypes::trilu::u64
      - ops::movement_dtypes::trilu::u8
      - ops::non_zero::*::bf16
      - ops::non_zero::*::f64
      - ops::non_zero::every_dtype::i16
      - ops::non_zero::every_dtype::i8
      - ops::non_zero::every_dtype::u16
      - ops::non_zero::every_dtype::u32
      - ops::non_zero::every_dtype::u64
      - ops::normalisation::*::bf16
      - ops::normalisation::lrn_defaults::f64
      - ops::normalisation::mean_variance::*::f64
      - ops::old_opsets::attributes::clip_1
      - ops::old_opsets::attributes::consumed_inputs
      - ops::old_opsets::attributes::dropout_is_test
      - ops::old_opsets::attributes::pad_1
      - ops::old_opsets::attributes_refused::pad_count
      - ops::old_opsets::batch_norm_is_test::testing_1
      - ops::old_opsets::batch_norm_is_test::testing_6
      - ops::old_opsets::batch_norm_is_test::training_6
      - ops::old_opsets::batch_norm_not_spatial::training
      - ops::old_opsets::cast_by_name::bool
      - ops::old_opsets::cast_by_name::f16
      - ops::old_opsets::cast_by_name::f32
      - ops::old_opsets::cast_by_name::f64
      - ops::old_opsets::cast_by_name::i16
      - ops::old_opsets::cast_by_name::i32
      - ops::old_opsets::cast_by_name::i64
      - ops::old_opsets::cast_by_name::i8
      - ops::old_opsets::cast_by_name::u16
      - ops::old_opsets::cast_by_name::u32
      - ops::old_opsets::cast_by_name::u64
      - ops::old_opsets::cast_by_name::u8
      - ops::old_opsets::concat_defaults_to_axis_1
      - ops::old_opsets::dropout_trains_unless_is_test
      - ops::old_opsets::output_sequence_needs_y
      - ops::old_opsets::pool_with_a_float_p::global
      - ops::old_opsets::pool_with_a_float_p::sliding
      - ops::old_opsets::rnn_output_sequence
      - ops::old_opsets::selu_has_shorter_defaults
      - ops::old_opsets::split_by_floats
      - ops::old_opsets::tile_along_one_axis
      - ops::old_opsets::tile_count_must_be_whole
      - ops::old_opsets::upsample_linear::opset_1
      - ops::old_opsets::upsample_nearest::opset_1
      - ops::old_opsets_broadcasting::down_the_rows::And
      - ops::old_opsets_broadcasting::down_the_rows::Div
      - ops::old_opsets_broadcasting::down_the_rows::Equal
      - ops::old_opsets_broadcasting::down_the_rows::Greater
      - ops::old_opsets_broadcasting::down_the_rows::Less
      - ops::old_opsets_broadcasting::down_the_rows::Mul
      - ops::old_opsets_broadcasting::down_the_rows::Or
      - ops::old_opsets_broadcasting::down_the_rows::Pow
      - ops::old_opsets_broadcasting::down_the_rows::Sub
      - ops::old_opsets_broadcasting::down_the_rows::Xor
      - ops::old_opsets_broadcasting::extent_of_one_stretches
      - ops::old_opsets_broadcasting::first_operand_never_stretches
      - ops::old_opsets_broadcasting::gemm
      - ops::old_opsets_broadcasting::gemm_broadcasts_only_if_asked
      - ops::old_opsets_broadcasting::lines_up::first_axis::1
      - ops::old_opsets_broadcasting::lines_up::first_axis::6
      - ops::old_opsets_broadcasting::lines_up::from_the_back::1
      - ops::old_opsets_broadcasting::lines_up::from_the_back::6
      - ops::old_opsets_broadcasting::lines_up::last_axis::1
      - ops::old_opsets_broadcasting::lines_up::last_axis::6
      - ops::old_opsets_broadcasting::lines_up::leading_axes::1
      - ops::old_opsets_broadcasting::lines_up::leading_axes::6
      - ops::old_opsets_broadcasting::lines_up::middle_axis::1
      - ops::old_opsets_broadcasting::lines_up::middle_axis::6
      - ops::old_opsets_broadcasting::lines_up::one_element::1
      - ops::old_opsets_broadcasting::lines_up::one_element::6
      - ops::old_opsets_broadcasting::lines_up::scalar::1
      - ops::old_opsets_broadcasting::lines_up::scalar::6
      - ops::old_opsets_broadcasting::nodes_that_differ_only_in_axis
      - ops::old_opsets_broadcasting::prelu_needs_a_slope_for_each_channel
      - ops::old_opsets_broadcasting::prelu_slopes::by_channel
      - ops::old_opsets_broadcasting::prelu_slopes::shared
      - ops::old_opsets_broadcasting::refused::axis_too_late
      - ops::old_opsets_broadcasting::refused::more_axes
      - ops::old_opsets_broadcasting::refused::not_asked
      - ops::old_opsets_broadcasting::refused::other_extent
      - ops::one_hot::*::f64
      - ops::one_hot::*::i16
      - ops::one_hot::*::i8
      - ops::one_hot::*::u16
      - ops::one_hot::*::u32
      - ops::one_hot::*::u64
      - ops::one_hot::*::u8
      - ops::one_hot::index_dtypes::f16
      - ops::one_hot::index_dtypes::f32
      - ops::one_hot::index_dtypes::i32
      - ops::one_hot::indices::fractions
      - ops::one_hot::indices::large_unsigned
      - ops::optionals::wrapped::bf16
      - ops::optionals::wrapped::f4e2m1
      - ops::optionals::wrapped::f8e4m3fn
      - ops::optionals::wrapped::f8e4m3fnuz
      - ops::optionals::wrapped::f8e5m2
      - ops::optionals::wrapped::f8e5m2fnuz
      - ops::optionals::wrapped::f8e8m0
      - ops::optionals::wrapped::i2
      - ops::optionals::wrapped::i4
      - ops::optionals::wrapped::u2
      - ops::optionals::wrapped::u4
      - ops::pool::*::bf16
      - ops::pool::*::bf16::*
      - ops::pool::*::f64::*
      - ops::pool::average_of_a_long_window::f64
      - ops::pool::global_max_every_dtype::f64
      - ops::pool::unpool_every_dtype::f64
      - ops::pow::*::bf16
      - ops::pow::every_base_dtype::bf16::*
      - ops::pow::every_exponent_dtype::i16
      - ops::pow::every_exponent_dtype::i8
      - ops::pow::every_exponent_dtype::u16
      - ops::pow::every_exponent_dtype::u32
      - ops::pow::every_exponent_dtype::u64
      - ops::pow::every_exponent_dtype::u8
      - ops::pow::integers::huge_exponent
      - ops::pow::representable_results_are_exact::bf16::f32
      - ops::pow::representable_results_are_exact::bf16::i32
      - ops::quantise::dequantize_extremes::*::bf16
      - ops::quantise::ties_to_even::odd_zero::bf16::*
      - ops::quantise::ties_to_even::odd_zero::i32::*
      - ops::random::*::bf16::*
      - ops::random::no_spread::normal::f16::21
      - ops::random::no_spread::uniform::f16::21
      - ops::random::refused::normal_like
      - ops::random::refused::uniform_like
      - ops::recurrent::every_dtype::*::bf16::22
      - ops::recurrent::every_dtype::*::f64::21
      - ops::reduce::*::bf16
      - ops::reduce::*::u32
      - ops::reduce::*::u64
      - ops::reduce::floats::*::bf16::*
      - ops::reduce::integers::u32::*
      - ops::reduce::integers::u64::*
      - ops::reduce::of_no_elements::integer_min
      - ops::reduce_edges::*::bf16
      - ops::reduce_edges::every_digit::l1_u32
      - ops::reduce_edges::every_digit::mean_u32
      - ops::reduce_edges::every_digit::mean_u64
      - ops::reduce_edges::every_digit::prod_u64
      - ops::reduce_edges::every_digit::sum_u32
      - ops::reduce_edges::every_digit::sum_u64
      - ops::reduce_edges::integer_overflow::sum_u32
      - ops::reduce_edges::integer_overflow::sum_u64
      - ops::reduce_edges::neighbours::u32::*
      - ops::reduce_edges::neighbours::u64::*
      - ops::resize::*::bool
      - ops::resize::*::f64
      - ops::resize::*::i16
      - ops::resize::*::i64
      - ops::resize::*::u16
      - ops::resize::*::u32
      - ops::resize::*::u64
      - ops::resize::crop::reversed::f32::*
      - ops::resize::crop::zero_fill::f32::*
      - ops::resize::interpolated_floats::bf16::*
      - ops::resize::interpolated_floats::f64::*
      - ops::resize::nearest_every_dtype::bf16
      - ops::sampling::*::bf16
      - ops::sampling::grid_sample_nearest_ties_go_to_even::bool
      - ops::sampling::grid_sample_nearest_ties_go_to_even::f64
      - ops::sampling::grid_sample_nearest_ties_go_to_even::i16
      - ops::sampling::grid_sample_nearest_ties_go_to_even::i32
      - ops::sampling::grid_sample_nearest_ties_go_to_even::i64
      - ops::sampling::grid_sample_nearest_ties_go_to_even::i8
      - ops::sampling::grid_sample_nearest_ties_go_to_even::u16
      - ops::sampling::grid_sample_nearest_ties_go_to_even::u32
      - ops::sampling::grid_sample_nearest_ties_go_to_even::u64
      - ops::sampling::grid_sample_nearest_ties_go_to_even::u8
      - ops::scatter::reduction::*::bf16
      - ops::scatter::reduction::elements::add::f16
      - ops::scatter::reduction::elements::mul::f16
      - ops::scatter::reduction::nd::*::f16
      - ops::sequences::cut::i16
      - ops::sequences::cut::i8
      - ops::sequences::cut::u16
      - ops::sequences::cut::u32
      - ops::sequences::cut::u64
      - ops::sequences::cut::u8
      - ops::sequences::cut_from_opset_24::bf16
      - ops::shape::size_of_every_dtype::bf16
      - ops::signal::*::bf16
      - ops::signal::dft_in_opset_17::bf16::*
      - ops::signal::mel_weights::f64
      - ops::signal::mel_weights_every_dtype::f16
      - ops::signal::window::*::f16
      - ops::signal::window_of_a_constant_size::*::f16
      - ops::small_cast::between::bf16_to_float4
      - ops::small_cast::between::bool_to_float4
      - ops::small_cast::every_pattern::f4e2m1
      - ops::small_cast::every_tie::f4e2m1::f32
      - ops::small_cast::every_tie::f4e2m1::f64
      - ops::small_cast::like::f4e2m1
      - ops::small_cast::nothing_but_numbers::f4e2m1
      - ops::small_movement::bit_cast::f4e2m1
      - ops::small_movement::bit_cast::f8e4m3fn
      - ops::small_movement::bit_cast::f8e4m3fnuz
      - ops::small_movement::bit_cast::f8e5m2
      - ops::small_movement::bit_cast::f8e5m2fnuz
      - ops::small_movement::bit_cast::f8e8m0
      - ops::small_movement::bit_cast::i2
      - ops::small_movement::bit_cast::i4
      - ops::small_movement::bit_cast_to_a_byte
      - ops::small_movement::constants::f4e2m1
      - ops::small_movement::constants::f8e4m3fn
      - ops::small_movement::constants::f8e4m3fnuz
      - ops::small_movement::constants::f8e5m2
      - ops::small_movement::constants::f8e5m2fnuz
      - ops::small_movement::constants::f8e8m0
      - ops::small_movement::constants::i2
      - ops::small_movement::constants::i4
      - ops::small_movement::constants::u2
      - ops::small_movement::constants::u4
      - ops::small_movement::dropout::f8e4m3fn
      - ops::small_movement::dropout::f8e4m3fnuz
      - ops::small_movement::dropout::f8e5m2
      - ops::small_movement::dropout::f8e5m2fnuz
      - ops::small_movement::identity::f4e2m1
      - ops::small_movement::identity::f8e8m0
      - ops::small_movement::identity::i2
      - ops::small_movement::identity::i4
      - ops::small_movement::identity::u2
      - ops::small_movement::identity::u4
      - ops::small_movement::if::f4e2m1
      - ops::small_movement::if::f8e8m0
      - ops::small_movement::if::i2
      - ops::small_movement::if::i4
      - ops::small_movement::if::u2
      - ops::small_movement::if::u4
      - ops::small_movement::loop::f4e2m1
      - ops::small_movement::loop::f8e8m0
      - ops::small_movement::loop::i2
      - ops::small_movement::loop::i4
      - ops::small_movement::loop::u2
      - ops::small_movement::loop::u4
      - ops::small_movement::measured::f4e2m1
      - ops::small_movement::measured::f8e4m3fn
      - ops::small_movement::measured::f8e4m3fnuz
      - ops::small_movement::measured::f8e5m2
      - ops::small_movement::measured::f8e5m2fnuz
      - ops::small_movement::measured::f8e8m0
      - ops::small_movement::measured::i2
      - ops::small_movement::measured::i4
      - ops::small_movement::measured::u2
      - ops::small_movement::measured::u4
      - ops::small_movement::pad::f4e2m1
      - ops::small_movement::pad::f8e4m3fn
      - ops::small_movement::pad::f8e4m3fnuz
      - ops::small_movement::pad::f8e5m2
      - ops::small_movement::pad::f8e5m2fnuz
      - ops::small_movement::pad::f8e8m0
      - ops::small_movement::pad::i2
      - ops::small_movement::pad::i4
      - ops::small_movement::pad::u2
      - ops::small_movement::pad::u4
      - ops::small_movement::pad_by_default::f8e4m3fnuz
      - ops::small_movement::pad_by_default::f8e8m0
      - ops::small_movement::pad_by_default::i4
      - ops::small_movement::reshapes::f4e2m1
      - ops::small_movement::reshapes::f8e4m3fn
      - ops::small_movement::reshapes::f8e4m3fnuz
      - ops::small_movement::reshapes::f8e5m2
      - ops::small_movement::reshapes::f8e5m2fnuz
      - ops::small_movement::reshapes::f8e8m0
      - ops::small_movement::reshapes::i2
      - ops::small_movement::reshapes::i4
      - ops::small_movement::reshapes::u2
      - ops::small_movement::reshapes::u4
      - ops::small_movement::scan::f4e2m1
      - ops::small_movement::scan::f8e8m0
      - ops::small_movement::scan::i2
      - ops::small_movement::scan::i4
      - ops::small_movement::scan::u2
      - ops::small_movement::scan::u4
      - ops::small_movement::tensor_scatter::f4e2m1
      - ops::small_movement::tensor_scatter::f8e4m3fn
      - ops::small_movement::tensor_scatter::f8e4m3fnuz
      - ops::small_movement::tensor_scatter::f8e5m2
      - ops::small_movement::tensor_scatter::f8e5m2fnuz
      - ops::small_movement::tensor_scatter::f8e8m0
      - ops::small_movement::tensor_scatter::i4
      - ops::small_movement::tensor_scatter::u4
      - ops::small_movement::transpose::f4e2m1
      - ops::small_movement::transpose::f8e8m0
      - ops::small_quantise::dequantised_to::f8e4m3fn::f16::bf16
      - ops::small_quantise::dequantised_to::f8e4m3fn::f32::bf16
      - ops::small_quantise::dequantised_to::i4::f16::bf16
      - ops::small_quantise::dequantised_to::i4::f32::bf16
      - ops::small_quantise::dequantised_to::u4::f16::bf16
      - ops::small_quantise::dequantised_to::u4::f32::bf16
      - ops::small_quantise::divided_by_a_power
      - ops::small_quantise::every_pattern_dequantised::f4e2m1
      - ops::small_quantise::float_ties::f4e2m1
      - ops::small_quantise::floats_dequantised::f4e2m1
      - ops::small_quantise::floats_quantised::f4e2m1
      - ops::small_quantise::matmul::f8e4m3fn
      - ops::small_quantise::matmul::f8e4m3fnuz
      - ops::small_quantise::matmul::f8e5m2
      - ops::small_quantise::matmul::f8e5m2fnuz
      - ops::small_quantise::matmul::mixed
      - ops::small_quantise::microscaling::f4e2m1
      - ops::small_quantise::microscaling::f8e4m3fn
      - ops::small_quantise::microscaling::i8
      - ops::small_quantise::saturate::f4e2m1
      - ops::softmax::*::bf16
      - ops::softmax::ends_of_the_range::hard_neighbours
      - ops::softmax::lanes::*::Hardmax::f64
      - ops::string_movement::alone::depth_to_space
      - ops::string_movement::alone::space_to_depth
      - ops::string_movement::by_integers::crop
      - ops::string_movement::by_integers::pad
      - ops::string_movement::grid_sample
      - ops::string_movement::nearest::resize
      - ops::string_movement::nearest::upsample
      - ops::string_movement::non_zero
      - ops::string_movement::pad_with_a_value
      - ops::string_movement::tensor_scatter
      - ops::string_movement::zero_is_the_empty_string::center_crop_pad
      - ops::string_movement::zero_is_the_empty_string::trilu
      - ops::strings::labels::i16
      - ops::strings::labels::i32
      - ops::sum_mean::every_dtype::*::bf16
      - ops::sum_mean::every_dtype::mean::f64
      - ops::sum_mean::halves_accumulate_in_f32::small_bf16
      - ops::sum_mean::operand_counts::mean_17::f64
      - ops::sum_mean::operand_counts::mean_1::f64
      - ops::sum_mean::operand_counts::mean_3::f64
      - ops::sum_mean::random::Mean::f64
      - ops::sum_mean::special::*::Mean::f64
      - ops::sum_to::edges::wraps
      - ops::sum_to::every_dtype::bf16
      - ops::sum_to::every_dtype::u32
      - ops::sum_to::every_dtype::u64
      - ops::top_k::*::u16
      - ops::top_k::*::u32
      - ops::top_k::*::u64
      - ops::top_k::smallest_of_each_column
      - ops::unary::*::bf16
      - ops::unary::float_extremes::bf16::Abs
      - ops::unary::float_extremes::bf16::Ceil
      - ops::unary::float_extremes::bf16::Floor
      - ops::unary::float_extremes::bf16::Neg
      - ops::unary::float_extremes::bf16::Relu
      - ops::unary::integer_extremes::i16::Relu
      - ops::unary::integer_extremes::i64::Relu
      - ops::unary::signed::relu::i16
      - ops::unary::signed::relu::i64
      - ops::unary::special_values::leaky_relu::f64
      - ops::unary::to_whole_numbers::*::bf16::22
      - ops::unique::every_dtype::i16
      - ops::unique::every_dtype::i32
      - ops::unique::every_dtype::u16
      - ops::unique::every_dtype::u32
      - ops::unique::every_dtype::u64
      - ops::unique::every_dtype::u8
      - ops::unique::only_the_values
      - ops::where::*::bf16
      - ops::where::every_dtype::bool
      - ops::where::every_dtype::i16
      - ops::where::every_dtype::u16
      - ops::where::every_dtype::u64
      - ops::window::lp_norm_does_not_overflow
      - patterns::logic::where_not::not_is_a_branch
      - patterns::small_weights::float_weights::f4e2m1
      - patterns::small_weights::float_weights::microscaling
      - spec::working_precision::attention_scores::bf16

  - status: unsupported
    reason: "limit: LRN needs rank 4 and an odd size"
    cases:
      - ops::normalisation::lrn_even_window_leans_forward
      - ops::normalisation::lrn_windows::even::f32
      - ops::normalisation::lrn_windows::rank_3::f32
      - ops::normalisation::lrn_windows::rank_5::f32

  - status: unsupported
    reason: "limit: Pad reflects only once"
    cases:
      - ops::pad::line::long_reflect::*
      - ops::pad::pad_reflects_more_than_once

  - status: unsupported
    reason: "limit: MatMulInteger and QLinearMatMul take one zero point for their first operand, and ConvInteger one for its weights"
    cases:
      - ops::conv_quantised::integer_zero_point_for_each_filter
      - ops::matmul_quantised::integer_shapes::per_batch
      - ops::matmul_quantised::integer_shapes::per_row
      - ops::matmul_quantised::qlinear_shapes::per_batch
      - ops::matmul_quantised::qlinear_shapes::per_row

  - status: unsupported
    reason: "limit: Resize interpolates only certain ranks and axes"
    cases:
      - ops::image::infinity_does_not_spread_at_weight_zero
      - ops::resize::integers_round_to_even_and_saturate::*
      - ops::resize::ranks::every_axis::f32::linear
      - ops::resize::ranks::vector::f32::linear

  - status: unsupported
    reason: "limit: recurrent ops lack layout 1"
    cases:
      - ops::recurrent::batch_first::*::f32

  - status: unsupported
    reason: "limit: Conv lacks dilations with SAME padding"
    cases:
      - ops::conv::geometry::same_dilated::f32

  - status: unsupported
    reason: "limit: ONNX cannot express the case"
    cases:
      - ops::copy::of_two_is_refused
      - ops::linspace::negative_count
      - ops::mesh_grid::matrix_is_refused
      - ops::sum_to::refused::*
      - shapes::reduction_axes::*

  - status: unsupported
    reason: "limit: the protocol does not report what the case expects of the compiled program"
    cases:
      - device::mapping::everything_on_one_tile: partly checked
      - device::mapping::operands_on_two_tiles: partly checked
      - device::memory::dead_storage_is_reused: partly checked
      - device::memory::does_not_fit_out_of_place
      - device::memory::fits_in_place: partly checked
      - device::memory::fits_when_spread: partly checked
      - device::memory::mapped_value_overfills_its_tile
      - device::presets::fills_a_tile_exactly::mk1: partly checked
      - device::presets::fills_a_tile_exactly::mk2: partly checked
      - device::presets::last_tile::mk1: partly checked
      - device::presets::last_tile::mk2: partly checked
      - device::presets::one_element_too_many::*
      - device::splitting::transpose: partly checked
      - inplacing::elementwise::both_operands_stretch: partly checked
      - inplacing::elementwise::cast_keeps_its_dtype_or_its_own_storage: partly checked
      - inplacing::elementwise::chain: partly checked
      - inplacing::elementwise::constants_are_never_written: partly checked
      - inplacing::elementwise::dtype_changes: partly checked
      - inplacing::elementwise::input_is_also_an_output: partly checked
      - inplacing::elementwise::later_reader_needs_both: partly checked
      - inplacing::elementwise::many_readers_in_a_chain: partly checked
      - inplacing::elementwise::many_readers_side_by_side: partly checked
      - inplacing::elementwise::matmul: partly checked
      - inplacing::elementwise::output_survives: partly checked
      - inplacing::elementwise::readers_run_first: partly checked
      - inplacing::elementwise::rhs_keeps_operand_order: partly checked
      - inplacing::elementwise::same_count_lower_rank: partly checked
      - inplacing::elementwise::schedule_changes: partly checked
      - inplacing::mapping::mapped_view_is_a_copy: partly checked
      - inplacing::mapping::result_tile_picks_the_variant::lhs: partly checked
      - inplacing::mapping::result_tile_picks_the_variant::neither: partly checked
      - inplacing::mapping::result_tile_picks_the_variant::rhs: partly checked
      - inplacing::mapping::unmapped_result_follows_its_storage: partly checked
      - inplacing::pow::lhs_too_small::lhs_lower_rank: partly checked
      - inplacing::pow::lhs_too_small::lhs_row: partly checked
      - inplacing::priority::each_reads_what_the_other_writes::earlier: partly checked
      - inplacing::priority::each_reads_what_the_other_writes::later: partly checked
      - inplacing::priority::forbidden_in_a_chain: partly checked
      - inplacing::priority::in_a_branch::forbidden: partly checked
      - inplacing::priority::in_a_branch::later: partly checked
      - inplacing::priority::loser_takes_its_other_side::allowed: partly checked
      - inplacing::priority::loser_takes_its_other_side::forbidden: partly checked
      - inplacing::priority::never_makes_it_legal: partly checked
      - inplacing::priority::outlives_the_other_passes: partly checked
      - inplacing::priority::overlapping_slices::earlier: partly checked
      - inplacing::priority::overlapping_slices::later: partly checked
      - inplacing::priority::returned_view_against_a_writer::view_first: partly checked
      - inplacing::priority::returned_view_against_a_writer::writer_first: partly checked
      - inplacing::priority::sides::forbidden: partly checked
      - inplacing::priority::sides::lhs_first: partly checked
      - inplacing::priority::sides::lhs_forbidden: partly checked
      - inplacing::priority::sides::one_number: partly checked
      - inplacing::priority::sides::rhs_first: partly checked
      - inplacing::priority::sides::tie: partly checked
      - inplacing::priority::three_rivals::last: partly checked
      - inplacing::priority::three_rivals::middle: partly checked
      - inplacing::priority::three_rivals::tie_for_top: partly checked
      - inplacing::priority::two_rivals::above_the_default: partly checked
      - inplacing::priority::two_rivals::at_the_default: partly checked
      - inplacing::priority::two_rivals::both_forbidden: partly checked
      - inplacing::priority::two_rivals::default_ties: partly checked
      - inplacing::priority::two_rivals::earlier_forbidden: partly checked
      - inplacing::priority::two_rivals::earlier_is_higher: partly checked
      - inplacing::priority::two_rivals::later_is_higher: partly checked
      - inplacing::priority::two_rivals::tie: partly checked
      - inplacing::priority::view_against_its_writer::view_first: partly checked
      - inplacing::priority::view_against_its_writer::view_forbidden: partly checked
      - inplacing::priority::view_against_its_writer::writer_first: partly checked
      - inplacing::priority::winner_leaves_its_other_side: partly checked
      - inplacing::scatter::adding_twice: partly checked
      - inplacing::scatter::data_is_the_indices: partly checked
      - inplacing::scatter::data_is_the_updates::elements: partly checked
      - inplacing::scatter::data_is_the_updates::nd: partly checked
      - inplacing::scatter::data_is_the_updates::tensor_scatter: partly checked
      - inplacing::scatter::legal::other_reader_runs_first::elements: partly checked
      - inplacing::scatter::legal::other_reader_runs_first::nd: partly checked
      - inplacing::scatter::legal::other_reader_runs_first::scatter: partly checked
      - inplacing::scatter::legal::other_reader_runs_first::tensor_scatter: partly checked
      - inplacing::scatter::over_a_view::expanded: partly checked
      - inplacing::scatter::over_a_view::transposed: partly checked
      - inplacing::scatter::refused::constant::elements: partly checked
      - inplacing::scatter::refused::constant::nd: partly checked
      - inplacing::scatter::refused::constant::scatter: partly checked
      - inplacing::scatter::refused::constant::tensor_scatter: partly checked
      - inplacing::scatter::refused::elements: partly checked
      - inplacing::scatter::refused::nd: partly checked
      - inplacing::scatter::refused::output::elements: partly checked
      - inplacing::scatter::refused::output::nd: partly checked
      - inplacing::scatter::refused::output::scatter: partly checked
      - inplacing::scatter::refused::output::tensor_scatter: partly checked
      - inplacing::scatter::refused::scatter: partly checked
      - inplacing::scatter::refused::tensor_scatter: partly checked
      - inplacing::scatter::tiles::both_on_one: partly checked
      - inplacing::scatter::tiles::on_one: partly checked
      - inplacing::scatter::tiles::result_apart: partly checked
      - inplacing::scatter::tiles::spread: partly checked
      - inplacing::scatter::updates_are_a_view_of_the_data: partly checked
      - inplacing::subgraphs::branch_takes_a_dead_capture::else: partly checked
      - inplacing::subgraphs::branch_takes_a_dead_capture::then: partly checked
      - inplacing::subgraphs::branch_writes_its_own_values: partly checked
      - inplacing::subgraphs::loop_writes_its_carried_value: partly checked
      - inplacing::views::chain_of_views: partly checked
      - inplacing::views::disjoint_slices: partly checked
      - inplacing::views::empty_slice: partly checked
      - inplacing::views::interleaved_slices: partly checked
      - ops::copy::every_dtype::bf16: partly checked
      - ops::copy::every_dtype::f16: partly checked
      - ops::copy::every_dtype::f32: partly checked
      - ops::copy::every_dtype::f64: partly checked
      - ops::copy::every_dtype::i16: partly checked
      - ops::copy::every_dtype::i32: partly checked
      - ops::copy::every_dtype::i64: partly checked
      - ops::copy::every_dtype::i8: partly checked
      - ops::copy::every_dtype::u16: partly checked
      - ops::copy::every_dtype::u32: partly checked
      - ops::copy::every_dtype::u64: partly checked
      - ops::copy::every_dtype::u8: partly checked
      - ops::greater::same_shape: partly checked
      - ops::mesh_grid::meshgrid: partly checked
      - regions::elementwise::*
      - regions::movement::*
      - regions::reduce::*
      - state::kv_cache::scatter_nd::copied: partly checked
      - state::kv_cache::tensor_scatter::copied: partly checked

  - status: unsupported
    reason: "limit: it has no f64 Erf"
    cases:
      - patterns::gelu::bias_then_gelu::f64
      - patterns::gelu::erf::f64

  - status: unsupported
    reason: "limit: DequantizeLinear of float8 takes no zero point but 0"
    cases:
      - ops::small_quantise::float_zero_point::f4e2m1
      - ops::small_quantise::float_zero_point::f6e2m3
      - ops::small_quantise::float_zero_point::f8e4m3fn
      - ops::small_quantise::float_zero_point::f8e5m2fnuz

  - status: unsupported
    reason: "limit: it has no 6-bit floats"
    cases:
      - ops::optionals::wrapped::f6e2m3
      - ops::optionals::wrapped::f6e3m2
      - ops::small_cast::every_pattern::f6e2m3
      - ops::small_cast::every_pattern::f6e3m2
      - ops::small_cast::every_tie::f6e2m3::f32
      - ops::small_cast::every_tie::f6e2m3::f64
      - ops::small_cast::every_tie::f6e3m2::f32
      - ops::small_cast::every_tie::f6e3m2::f64
      - ops::small_cast::nothing_but_numbers::f6e2m3
      - ops::small_cast::nothing_but_numbers::f6e3m2
      - ops::small_quantise::float_ties::f6e2m3
      - ops::small_quantise::float_ties::f6e3m2
      - ops::small_quantise::floats_dequantised::f6e2m3
      - ops::small_quantise::floats_dequantised::f6e3m2
      - ops::small_quantise::floats_quantised::f6e2m3
      - ops::small_quantise::floats_quantised::f6e3m2
      - ops::small_quantise::saturate::f6e2m3
      - ops::small_quantise::saturate::f6e3m2

  - status: unsupported
    reason: "limit: it gives no gradients"
    cases:
      - gradients::attention::*
      - gradients::binary::*
      - gradients::dtypes::*
      - gradients::graphs::both_operands::*
      - gradients::graphs::concatenated_with_itself
      - gradients::graphs::each_run_has_its_own
      - gradients::graphs::empty::*
      - gradients::graphs::if::*
      - gradients::graphs::if_guards_a_root
      - gradients::graphs::if_reads_a_pole_in_vain
      - gradients::graphs::nested_if::*
      - gradients::graphs::ones_by_default: partly checked
      - gradients::graphs::reaches_nothing
      - gradients::graphs::reaches_nothing::*
      - gradients::graphs::read_twice
      - gradients::graphs::read_twice::*
      - gradients::graphs::symbolic_extent
      - gradients::indexing::*
      - gradients::kinks::*
      - gradients::movement::*
      - gradients::networks::*
      - gradients::normalisation::*
      - gradients::numeric::beside_stored_values: partly checked
      - gradients::numeric::chain::*
      - gradients::numeric::one_node::*
      - gradients::products::*
      - gradients::reduce::*
      - gradients::resize::*
      - gradients::softmax::*
      - gradients::unary::*
      - gradients::windows::*
      - inplacing::backward::add_needs_nothing: partly checked
      - inplacing::backward::gradient_is_in_place
      - inplacing::backward::gradient_is_mapped
      - inplacing::backward::keeps_its_operand
      - inplacing::backward::keeps_its_result::*
      - inplacing::backward::mul: partly checked
      - inplacing::backward::mul::only_a
      - inplacing::backward::mul::only_b
      - inplacing::backward::mul::whatever_its_priority: partly checked
      - inplacing::backward::slope_comes_first::*
      - inplacing::backward::through_a_view: partly checked

  - status: unsupported
    reason: "limit: it has no tiles that fill"
    cases:
      - device::blocks::a_lane_is_never_cut
      - device::blocks::an_op_that_is_not_split_says_so

  - status: unsupported
    reason: "limit: it does not report memory"
    cases:
      - device::blocks::gather: partly checked
      - device::blocks::lanes_that_lie_on_one_tile_stay_there: partly checked

  - status: unsupported
    reason: "limit: it does not report regions"
    cases:
      - regions::layers::conv
      - regions::layers::gather
      - regions::layers::pool_with_gaps
      - regions::layers::softmax
