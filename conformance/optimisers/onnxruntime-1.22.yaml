# The cases that onnxruntime 1.22 passes with `--optimise none`, and not at its default level.
# scripts/compare-optimisers.sh checks this list. Its sorting by cause is model-labelled.

'bug: its optimiser leaves a dangling name in (1 / x) * y, then refuses its own graph and gives no product. Mul-14 says "Performs element-wise binary multiplication"':
  - field::known_faults::reciprocal_fusion_after_removed_identity

'bug: its optimiser turns (1 / x) * y into y / x for integers. Div-14 says "For integer inputs, the result is computed using truncating division"':
  - field::known_faults::reciprocal_fusion_is_wrong_for_integers

'bug: its optimiser removes a Dropout that is in training mode. Dropout-13 says "If `training_mode` is true then the output Y will be a random dropout"':
  - ops::random::dropout_keeps_the_mean

'bug: its optimiser turns (1 / x) * y into y / x and loses the axes of the 1. Div-14 says "This operator supports **multidirectional (i.e., Numpy-style) broadcasting**"':
  - patterns::algebra_chains::times_a_reciprocal::higher_rank
  - patterns::algebra_chains::times_a_reciprocal::scalars

'bug: its optimiser turns (1 / x) * y into y / x for integers. Div-14 says "For integer inputs, the result is computed using truncating division (rounding toward zero)"':
  - patterns::algebra_chains::times_a_reciprocal::i32
  - patterns::algebra_chains::times_a_reciprocal::i64

'bug: its optimiser fuses attention and reads the mask in (1 - mask) * -10000 as if it held only 0 and 1. Mul-7 says "Performs element-wise binary multiplication (with Numpy-style broadcasting support)"':
  - patterns::attention::bert::fractional_mask::opset_12
  - patterns::attention::bert::mask_holds_two::opset_12

'bug: its optimiser fuses attention, then refuses a mask that broadcasts over the batch. Add-7 says "Performs element-wise binary addition (with Numpy-style broadcasting support)"':
  - patterns::attention::bert::mask_of_one_batch::opset_12

'bug: its optimiser fuses attention and removes the queries, which another node reads, then refuses its own graph. Add-7 says "Performs element-wise binary addition (with Numpy-style broadcasting support)"':
  - patterns::attention::bert::query_read_again::opset_12

'bug: its optimiser fuses attention and removes the scores, which another node reads, then refuses its own graph. MatMul-9 says "Matrix product that behaves like"':
  - patterns::attention::bert::scores_read_again::opset_12

'bug: its optimiser folds BatchNormalization into a MatMul although a value between them is an output, which then comes out normalised. MatMul-13 says "Matrix product that behaves like [numpy.matmul]"':
  - patterns::batch_norm::after_moved_product::moved_is_output

'bug: its optimiser folds BatchNormalization into a MatMul''s columns although a Reshape or Transpose has made another axis the channels. BatchNormalization-15 says "Y = (X - input_mean) / sqrt(input_var + epsilon) * scale + B"':
  - patterns::batch_norm::after_moved_product::only_reshaped
  - patterns::batch_norm::after_moved_product::only_transposed
  - patterns::batch_norm::after_moved_product::rows_as_channels

'bug: its optimiser removes a Relu that makes a Clip''s upper bound. Relu-14 says "the rectified linear function, y = max(0, x), is applied to the tensor elementwise"':
  - patterns::clip_chains::relu_gives_a_bound::high

'bug: its optimiser throws on a Relu before a Clip of f64 or integers. Clip-13 says "limits the given input within an interval"':
  - patterns::clip_chains::relu_then_clip::f64::across_zero
  - patterns::clip_chains::relu_then_clip::f64::positive
  - patterns::clip_chains::relu_then_clip::i32::across_zero
  - patterns::clip_chains::relu_then_clip::i32::positive
  - patterns::clip_chains::relu_then_clip::i8::across_zero
  - patterns::clip_chains::relu_then_clip::i8::positive

'bug: its optimiser fuses embeddings and counts positions along the sequence, whichever axis Unsqueeze adds. Unsqueeze-11 says "Insert single-dimensional entries to the shape of an input tensor"':
  - patterns::embedding::before_attention::along_batch

'bug: its optimiser fuses embeddings, then refuses a negative index. Gather-11 says "All index values are expected to be within bounds [-s, s-1] along axis of size s"':
  - patterns::embedding::before_attention::negative_ids

'bug: its optimiser fuses embeddings and removes their sum, which is an output, then refuses its own graph. Add-7 says "Performs element-wise binary addition (with Numpy-style broadcasting support)"':
  - patterns::embedding::before_attention::sum_is_output

'bug: its optimiser fuses Add into LayerNormalization and loses Mean and InvStdDev. LayerNormalization-17 says "the shape of `Mean` and `InvStdDev` is"':
  - patterns::embedding::bert::statistics_wanted
  - patterns::embedding::without_segments::statistics_wanted
  - patterns::layer_norm_skip::bias_and_skip::statistics_wanted
  - patterns::layer_norm_skip::skip::statistics_wanted

'bug: its optimiser fuses Add into LayerNormalization, then refuses a scale of more than one axis. LayerNormalization-17 says "tensors `Scale` and `B` should be unidirectional broadcastable to tensor `X`"':
  - patterns::embedding::bert::two_axes
  - patterns::embedding::without_segments::two_axes
  - patterns::layer_norm_skip::bias_and_skip::two_axes
  - patterns::layer_norm_skip::skip::all_axes
  - patterns::layer_norm_skip::skip::two_axes
  - patterns::layer_norm_skip::skip::weights_of_rank_3
  - patterns::layer_norm_skip::skip::weights_per_batch

'bug: its optimiser removes an Expand that takes an extent of 1 to 0. Expand-13 says "The broadcast rule is similar to numpy.array(input) * numpy.ones(shape)"':
  - patterns::expand_chains::between_ops::last_to_zero
  - patterns::expand_chains::between_ops::one_to_zero

'bug: its optimiser turns a Gather by a Range into a Slice, which reads negative bounds differently. Gather-13 says "Each entry in `indices` produces a `r-1` dimensional slice of the input tensor"':
  - patterns::gather_chains::by_range::across_zero
  - patterns::gather_chains::by_range::down_to_first
  - patterns::gather_chains::by_range::fed_negative_start
  - patterns::gather_chains::by_range::negative_limit
  - patterns::gather_chains::by_range::up_to_zero
  - patterns::shape_arithmetic::positions::flipped
  - patterns::shape_arithmetic::positions::last_rows

'bug: its optimiser fuses a Range that is an output into a Slice, and returns nothing for it. Range-11 says "Generate a tensor containing a sequence of numbers"':
  - patterns::gather_chains::by_range::range_is_output

'bug: its optimiser aborts while removing an Add of an empty constant. Add-14 says "Performs element-wise binary addition (with Numpy-style broadcasting support)"':
  - patterns::gelu::bias_then_erf::no_columns
  - patterns::gelu::bias_then_gelu::no_columns

'bug: its optimiser fuses a Gelu by Tanh and removes 0.5 * x, which another node reads, then refuses its own graph. Mul-14 says "Performs element-wise binary multiplication (with Numpy-style broadcasting support)"':
  - patterns::gelu::tanh_with_mul::half_x_read_again
  - patterns::gelu::tanh_with_pow::half_x_read_again

'bug: its optimiser fuses a Gelu by Tanh and loses the cube, which is an output. Pow-15 says "the function `f(x) = x^exponent`, is applied to the data tensor elementwise"':
  - patterns::gelu::tanh_with_pow::cube_is_output

'bug: its optimiser takes a Transpose that moves nothing, beside a Gemm, for one that swaps the axes. Transpose-13 says "Axis `i` of the output tensor corresponds to axis `perm[i]` of the input tensor"':
  - patterns::gemm_fusions::transposed_operand::b_unmoved
  - patterns::gemm_fusions::transposed_operand::spelt_unmoved
  - patterns::gemm_fusions::transposed_operand::unmoved
  - patterns::gemm_fusions::transposed_result::unmoved

'bug: its optimiser removes arithmetic with an f64 constant that is 0 or 1 only once rounded to f32. Mul-14 says "Performs element-wise binary multiplication"':
  - patterns::identities::neutral::nearly_in_f64::0_plus_x
  - patterns::identities::neutral::nearly_in_f64::1_times_x
  - patterns::identities::neutral::nearly_in_f64::x_minus_0
  - patterns::identities::neutral::nearly_in_f64::x_over_1
  - patterns::identities::neutral::nearly_in_f64::x_plus_0
  - patterns::identities::neutral::nearly_in_f64::x_times_1

'bug: its optimiser removes arithmetic with an empty constant, which stretches the other operand to no elements. Add-14 says "This operator supports **multidirectional (i.e., Numpy-style) broadcasting**"':
  - patterns::identities::neutral::no_elements::x_minus_0
  - patterns::identities::neutral::no_elements::x_over_1
  - patterns::identities::neutral::no_elements::x_plus_0
  - patterns::identities::neutral::no_elements::x_times_0
  - patterns::identities::neutral::no_elements::x_times_1

'bug: its optimiser removes a copy that (1 / x) * y still reads, then refuses its own graph. Mul-14 says "Performs element-wise binary multiplication"':
  - patterns::identities::passed_through::before_a_quotient::cast
  - patterns::identities::passed_through::before_a_quotient::dropout
  - patterns::identities::passed_through::before_a_quotient::identity
  - patterns::identities::passed_through::times_folded_1::cast
  - patterns::identities::passed_through::times_folded_1::dropout
  - patterns::identities::passed_through::times_folded_1::identity

'bug: its optimiser fuses a spelt-out LayerNormalization whatever the operands of its Pow. Pow-15 says "the function `f(x) = x^exponent`, is applied to the data tensor elementwise"':
  - patterns::layer_norm::axes_as_inputs::fourth_power
  - patterns::layer_norm::before_the_op_existed::fourth_power
  - patterns::layer_norm::with_pow::fourth_power
  - patterns::layer_norm::with_pow::power_fed
  - patterns::layer_norm::with_pow::power_per_column
  - patterns::layer_norm::with_pow::two_to_the_difference
  - patterns::layer_norm::with_pow::zeroth_power

'bug: its optimiser fuses a spelt-out LayerNormalization that has mean - x for x - mean. Sub-14 says "Performs element-wise binary subtraction"':
  - patterns::layer_norm::before_the_op_existed::difference_reversed
  - patterns::layer_norm::with_pow::difference_reversed
  - patterns::layer_norm::with_pow::second_difference_reversed

'bug: its optimiser fuses a spelt-out normalisation with the default epsilon or one element of it, unless epsilon is one f32 constant on the right. Add-14 says "Performs element-wise binary addition (with Numpy-style broadcasting support)"':
  - patterns::layer_norm::before_the_op_existed::eps_fed
  - patterns::layer_norm::before_the_op_existed::eps_first
  - patterns::layer_norm::before_the_op_existed::eps_per_row
  - patterns::layer_norm::before_the_op_existed::f64
  - patterns::layer_norm::with_pow::eps_fed
  - patterns::layer_norm::with_pow::eps_first
  - patterns::layer_norm::with_pow::eps_per_column
  - patterns::layer_norm::with_pow::eps_per_row
  - patterns::layer_norm::with_pow::f16
  - patterns::layer_norm::with_pow::f64
  - patterns::rms_norm::divided::eps_fed
  - patterns::rms_norm::divided::eps_first
  - patterns::rms_norm::divided::eps_per_row
  - patterns::rms_norm::divided::f64
  - patterns::rms_norm::times_reciprocal::eps_first
  - patterns::rms_norm::times_reciprocal::eps_per_row

'bug: its optimiser fuses a spelt-out normalisation, then refuses a scale of one element. Mul-14 says "Performs element-wise binary multiplication (with Numpy-style broadcasting support)"':
  - patterns::layer_norm::before_the_op_existed::gamma_of_one
  - patterns::layer_norm::with_pow::gamma_of_one
  - patterns::rms_norm::divided::gamma_of_one

'bug: its optimiser fuses a Mul that stretches the normalised value, then refuses its scale. Mul-14 says "Performs element-wise binary multiplication (with Numpy-style broadcasting support)"':
  - patterns::layer_norm::before_the_op_existed::gamma_stretches_x
  - patterns::layer_norm::with_pow::gamma_stretches_x
  - patterns::rms_norm::divided::gamma_stretches_x

'bug: its optimiser fuses a spelt-out normalisation whose ReduceMean drops its axis. ReduceMean-13 says "If `keepdims` equals 0, then the resulting tensor has the reduced dimension pruned"':
  - patterns::layer_norm::before_the_op_existed::mean_drops_axis
  - patterns::layer_norm::before_the_op_existed::variance_drops_axis
  - patterns::layer_norm::with_pow::mean_drops_axis
  - patterns::layer_norm::with_pow::variance_drops_axis
  - patterns::rms_norm::divided::mean_drops_axis
  - patterns::rms_norm::times_reciprocal::mean_drops_axis

'bug: its optimiser drops the Casts around a spelt-out LayerNormalization, then refuses the dtypes of its own graph. Cast-13 says "returns an output tensor of the same size in the converted type"':
  - patterns::layer_norm::between_casts::cast_is_output
  - patterns::layer_norm::between_casts::from_f32
  - patterns::layer_norm::between_casts::from_integers

'bug: its optimiser fuses a spelt-out normalisation and loses the axes that a one-element constant adds. Add-14 says "Performs element-wise binary addition (with Numpy-style broadcasting support)"':
  - patterns::layer_norm::with_pow::eps_higher_rank
  - patterns::layer_norm::with_pow::power_higher_rank
  - patterns::rms_norm::divided::eps_higher_rank
  - patterns::rms_norm::divided::power_higher_rank

'bug: its optimiser fuses a spelt-out LayerNormalization into a kernel whose variance cancels far from zero. LayerNormalization-17 says "D = Sub(X, Mean) DD = Mul(D, D)"':
  - patterns::layer_norm::with_pow::far_from_zero

'bug: its optimiser fuses a spelt-out LayerNormalization whose Div has its operands reversed. Div-14 says "Performs element-wise binary division"':
  - patterns::layer_norm::with_pow::ratio_reversed

'bug: its optimiser takes a normalised vector for its own scale, then refuses its own graph. Mul-14 says "Performs element-wise binary multiplication (with Numpy-style broadcasting support)"':
  - patterns::layer_norm::with_pow::vector_weights_first
  - patterns::rms_norm::divided::vector_gamma_first

'bug: its optimiser crashes on Add before a LayerNormalization whose optional B has an empty name. LayerNormalization-17 says "This is layer normalization defined in ONNX as function"':
  - patterns::layer_norm_skip::skip::beta_left_blank

'bug: its optimiser reshapes an empty batch of matrices for a Gemm, and that Reshape fails. MatMul-13 says "Matrix product that behaves like [numpy.matmul]"':
  - patterns::matmul_affine::bias::batched_no_rows

'bug: its optimiser folds a scale of one element into a MatMul, and loses the axes that it adds. Mul-14 says "This operator supports **multidirectional (i.e., Numpy-style) broadcasting**"':
  - patterns::matmul_affine::scale_after::rank_4::Div
  - patterns::matmul_affine::scale_after::rank_4::Mul
  - patterns::matmul_affine::scale_after::two_vectors::Div
  - patterns::matmul_affine::scale_after::two_vectors::Mul
  - patterns::matmul_affine::scale_after::vector_left::Div
  - patterns::matmul_affine::scale_after::vector_left::Mul
  - patterns::matmul_affine::scale_before::rank_4::Div
  - patterns::matmul_affine::scale_before::rank_4::Mul
  - patterns::matmul_affine::scale_before::vector_left::Div
  - patterns::matmul_affine::scale_before::vector_left::Mul
  - patterns::matmul_affine::scale_before::vector_to_row::Div
  - patterns::matmul_affine::scale_before::vector_to_row::Mul

'bug: its optimiser moves a Transpose past a Cast into a MatMul, and loses the Cast that is an output. Cast-13 says "returns an output tensor of the same size in the converted type"':
  - patterns::matmul_transpose::cast_between::cast_is_output

'bug: its optimiser fuses a Transpose into a MatMul whose second operand is a vector, and the product is wrong. MatMul-13 says "Matrix product that behaves like [numpy.matmul]"':
  - patterns::matmul_transpose::operand::matrix_and_vector::left
  - patterns::matmul_transpose::operand::other_is_vector::left

'bug: its optimiser merges a Pad into a pool with ceil_mode, which changes the last window. Pad-13 says "pads with a given constant value as specified by `constant_value`"':
  - patterns::pad_windows::average_pool::ceiling
  - patterns::pad_windows::average_pool::ceiling_in_pad
  - patterns::pad_windows::max_pool::ceiling

'bug: its optimiser merges a Pad into a pool, then refuses the empty operand. Pad-13 says "pads with a given constant value as specified by `constant_value`"':
  - patterns::pad_windows::average_pool::only_padding

'bug: its optimiser merges a Pad into a pool, then refuses padding as wide as the kernel. Pad-13 says "pads with a given constant value as specified by `constant_value`"':
  - patterns::pad_windows::average_pool::wider_than_kernel
  - patterns::pad_windows::max_pool::wider_than_kernel

'bug: its optimiser takes a Pad of a Conv''s weights for a Pad of its image, then refuses its own graph. Pad-13 says "pads with a given constant value as specified by `constant_value`"':
  - patterns::pad_windows::conv::pads_weights

'bug: its optimiser merges a Pad of zeros into MaxPool, whose own padding never wins. Pad-13 says "pads with a given constant value as specified by `constant_value`"':
  - patterns::pad_windows::max_pool
  - patterns::pad_windows::max_pool::bytes
  - patterns::pad_windows::max_pool::no_value
  - patterns::pad_windows::max_pool::opset_11
  - patterns::pad_windows::max_pool::own_pads

'bug: its optimiser fuses per-axis parameters into a kernel that cannot take them, and refuses the model. DequantizeLinear-13 says "a 1-D tensor for per-axis quantization"':
  - patterns::quantised_arithmetic::binary::input_per_axis::Add
  - patterns::quantised_arithmetic::binary::input_per_axis::Mul
  - patterns::quantised_arithmetic::binary::output_per_axis::Add
  - patterns::quantised_arithmetic::binary::output_per_axis::Mul
  - patterns::quantised_arithmetic::concat::one_per_axis
  - patterns::quantised_arithmetic::unary::input_per_axis::average_pool
  - patterns::quantised_arithmetic::unary::input_per_axis::global_average
  - patterns::quantised_arithmetic::unary::input_per_axis::leaky_relu
  - patterns::quantised_arithmetic::unary::input_per_axis::sigmoid
  - patterns::quantised_arithmetic::unary::input_per_axis::softmax
  - patterns::quantised_arithmetic::where::one_per_axis
  - patterns::quantised_conv::conv::input_per_axis
  - patterns::quantised_conv::conv::output_per_axis
  - patterns::quantised_conv::conv::zero_point_per_filter
  - patterns::quantised_products::gemm::input_per_axis
  - patterns::quantised_products::gemm::input_per_row
  - patterns::quantised_products::gemm::output_per_axis
  - patterns::quantised_products::matmul::batched_per_column
  - patterns::quantised_products::matmul::output_per_axis
  - patterns::quantised_products::matmul::per_batch

'bug: its optimiser hands dilations to a quantised AveragePool that lacks them, and refuses the model. AveragePool-19 says "Dilation value along each spatial axis of filter"':
  - patterns::quantised_arithmetic::by_opset::pool_dilated
  - patterns::quantised_arithmetic::by_opset::pool_dilations_of_1

'bug: its optimiser fuses into a quantised Softmax that is wrong for a negative scale, and for results at or near 1. Softmax-13 says "Softmax(input, axis) = Exp(input) / ReduceSum(Exp(input), axis=axis, keepdims=1)"':
  - patterns::quantised_arithmetic::by_opset::softmax_of_one
  - patterns::quantised_arithmetic::unary::negative_input_scale::softmax
  - patterns::quantised_arithmetic::unary::signed::softmax

'bug: its optimiser fuses a negative scale into a GlobalAveragePool that refuses it. DequantizeLinear-13 says "y = (x - x_zero_point) * x_scale"':
  - patterns::quantised_arithmetic::unary::negative_input_scale::global_average
  - patterns::quantised_arithmetic::unary::negative_output_scale::global_average

'bug: its optimiser takes a bias''s scale for the product of the other two where it is not. DequantizeLinear-13 says "y = (x - x_zero_point) * x_scale"':
  - patterns::quantised_conv::conv::bias_cancels_large_sum
  - patterns::quantised_conv::conv::bias_per_axis
  - patterns::quantised_conv::conv::bias_scale_among_tiny_ones
  - patterns::quantised_conv::conv::bias_scale_larger
  - patterns::quantised_conv::conv::bias_scale_negative
  - patterns::quantised_conv::conv::negative_input_scale
  - patterns::quantised_conv::conv::one_bias_scale
  - patterns::quantised_products::gemm_terms::bias_scale_in_float
  - patterns::quantised_products::gemm_terms::bias_scale_larger
  - patterns::quantised_products::gemm_terms::one_bias_scale

'bug: its optimiser fuses blocked weights into a kernel that cannot take them, and refuses the model. DequantizeLinear-21 says "have a rank identical to the input for blocked quantization"':
  - patterns::quantised_conv::conv::blocked_channels
  - patterns::quantised_conv::conv::blocked_filters
  - patterns::quantised_products::gemm::blocked_columns
  - patterns::quantised_products::gemm::blocked_rows
  - patterns::quantised_products::matmul::blocked_columns
  - patterns::quantised_products::matmul::blocked_rows

'bug: its optimiser applies the weights'' scales along the output channels, whatever their axis. DequantizeLinear-13 says "The axis of the dequantizing dimension of the input tensor"':
  - patterns::quantised_conv::conv::filters_on_axis_1
  - patterns::quantised_conv::conv::filters_on_axis_2
  - patterns::quantised_conv::conv::filters_on_last_axis
  - patterns::quantised_products::gemm::per_row
  - patterns::quantised_products::gemm::per_row_from_end
  - patterns::quantised_products::gemm::weights_transposed
  - patterns::quantised_products::gemm_terms::per_depth
  - patterns::quantised_products::gemm_terms::trans_b_per_depth
  - patterns::quantised_products::matmul::per_row
  - patterns::quantised_products::matmul::per_row_from_end
  - patterns::quantised_products::matmul::per_row_in_float

'bug: its optimiser turns a float bias into an i32 that cannot hold it. Conv-11 says "Optional 1D bias to be added to the convolution"':
  - patterns::quantised_conv::conv::float_bias_beyond_i32

'bug: its optimiser moves a Dequantize of i32 by adding a Quantize to i32, and refuses the model. DequantizeLinear-13 says "In the case of dequantizing int32"':
  - patterns::quantised_movement::after_dequantize::i32::max_pool
  - patterns::quantised_movement::after_dequantize::i32::reshape
  - patterns::quantised_movement::after_dequantize::i32::slice
  - patterns::quantised_movement::after_dequantize::i32::transpose
  - patterns::quantised_movement::after_dequantize::i32::unsqueeze

'bug: its optimiser moves a Dequantize of i8 with no zero point by adding a Quantize to u8, which loses negative values. DequantizeLinear-13 says "y = (x - x_zero_point) * x_scale"':
  - patterns::quantised_movement::after_dequantize::signed_constant::max_pool
  - patterns::quantised_movement::after_dequantize::signed_constant::reshape
  - patterns::quantised_movement::after_dequantize::signed_constant::slice
  - patterns::quantised_movement::after_dequantize::signed_constant::transpose
  - patterns::quantised_movement::after_dequantize::signed_constant::unsqueeze
  - patterns::quantised_movement::after_dequantize::signed_constant_21::max_pool
  - patterns::quantised_movement::after_dequantize::signed_constant_21::reshape
  - patterns::quantised_movement::after_dequantize::signed_constant_21::slice
  - patterns::quantised_movement::after_dequantize::signed_constant_21::transpose
  - patterns::quantised_movement::after_dequantize::signed_constant_21::unsqueeze
  - patterns::quantised_movement::after_dequantize::signed_no_zero::max_pool
  - patterns::quantised_movement::after_dequantize::signed_no_zero::reshape
  - patterns::quantised_movement::after_dequantize::signed_no_zero::slice
  - patterns::quantised_movement::after_dequantize::signed_no_zero::transpose
  - patterns::quantised_movement::after_dequantize::signed_no_zero::unsqueeze
  - patterns::quantised_movement::after_dequantize::signed_no_zero_21::max_pool
  - patterns::quantised_movement::after_dequantize::signed_no_zero_21::reshape
  - patterns::quantised_movement::after_dequantize::signed_no_zero_21::slice
  - patterns::quantised_movement::after_dequantize::signed_no_zero_21::transpose
  - patterns::quantised_movement::after_dequantize::signed_no_zero_21::unsqueeze

'bug: its optimiser resizes the bytes, which truncates, takes extrapolation_value for a byte, or is refused. QuantizeLinear-13 says "it''s rounding to the nearest even"':
  - patterns::quantised_movement::interpolated
  - patterns::quantised_movement::interpolated::between_pairs
  - patterns::quantised_movement::interpolated::extrapolated
  - patterns::quantised_movement::interpolated::signed

'bug: its optimiser takes ArgMax of the bytes under a negative scale. DequantizeLinear-13 says "y = (x - x_zero_point) * x_scale"':
  - patterns::quantised_movement::ranked::negative_scale::arg_max

'bug: its optimiser gives a Split''s second part to the second Quantize of its first. QuantizeLinear-13 says "It has same shape as input ''x''"':
  - patterns::quantised_movement::split::one_part_twice

'bug: its optimiser moves a Transpose across blocked scales without transposing them, and refuses the model. DequantizeLinear-21 says "have a rank identical to the input for blocked quantization"':
  - patterns::quantised_movement::transposes_around_pair::blocked

'bug: its optimiser drops a Relu or Clip before a Quantize whose scale is negative. QuantizeLinear-13 says "y = saturate ((x / y_scale) + y_zero_point)"':
  - patterns::quantised_pairs::clip::negative_scale
  - patterns::quantised_pairs::relu::negative_scale

'bug: its optimiser aborts when it drops a Clip of a graph input before a Quantize. Clip-13 says "Clip operator limits the given input within an interval"':
  - patterns::quantised_pairs::clip::of_an_input

'bug: its optimiser drops a Clip whose bound is within f32''s epsilon of a tiny quantised range. Clip-13 says "Clip operator limits the given input within an interval"':
  - patterns::quantised_pairs::clip::tiny_range

'bug: its optimiser merges two different Quantize-Dequantize pairs into one with a new scale. QuantizeLinear-13 says "y = saturate ((x / y_scale) + y_zero_point)"':
  - patterns::quantised_pairs::double_pair::coarse_then_fine
  - patterns::quantised_pairs::double_pair::fine_then_coarse
  - patterns::quantised_pairs::double_pair::negative_scale
  - patterns::quantised_pairs::double_pair::signed_zeros_differ
  - patterns::quantised_pairs::double_pair::zeros_differ

'bug: its optimiser makes a zero point u8 but leaves output_dtype i8, and refuses the model. QuantizeLinear-21 says "The output data type"':
  - patterns::quantised_pairs::pair::signed_by_attribute

'bug: its optimiser fuses a bias into MatMulInteger without regard to how it broadcasts. Add-14 says "This operator supports **multidirectional (i.e., Numpy-style) broadcasting**"':
  - patterns::quantised_products::dynamic::bias_adds_axes
  - patterns::quantised_products::dynamic::bias_grows_result
  - patterns::quantised_products::dynamic::vector_weights
  - patterns::quantised_products::integer_to_float::bias_adds_axes
  - patterns::quantised_products::integer_to_float::bias_grows_result
  - patterns::quantised_products::integer_to_float::vector_weights

'bug: its optimiser fuses a scale into MatMulInteger without regard to how it broadcasts. Mul-14 says "This operator supports **multidirectional (i.e., Numpy-style) broadcasting**"':
  - patterns::quantised_products::dynamic::scale_adds_axes
  - patterns::quantised_products::dynamic::scale_per_element
  - patterns::quantised_products::dynamic::scale_per_row
  - patterns::quantised_products::integer_to_float::input_scale_per_row
  - patterns::quantised_products::integer_to_float::scale_adds_axes
  - patterns::quantised_products::integer_to_float::scale_per_element
  - patterns::quantised_products::integer_to_float::scale_per_row

'bug: its optimiser multiplies a quantised Gemm''s bias by alpha. Gemm-13 says "Compute Y = alpha * A'' * B'' + beta * C"':
  - patterns::quantised_products::gemm_terms::alpha
  - patterns::quantised_products::gemm_terms::alpha_in_float
  - patterns::quantised_products::gemm_terms::float_bias_alpha

'bug: its optimiser fuses a Cast to f64 into a MatMulInteger kernel that lacks f64, and refuses the model. Cast-13 says "The data type to which the elements of the input tensor are cast"':
  - patterns::quantised_products::integer_to_float::in_f64

'bug: its optimiser aborts on a Transpose with no perm after a per-axis Dequantize. Transpose-13 says "By default, reverse the dimensions"':
  - patterns::quantised_products::matmul::weights_transposed

'bug: its optimiser drops allowzero when it merges Reshapes. Reshape-14 says "If ''allowzero'' is set, and the new shape includes 0, the dimension will be set explicitly to zero"':
  - patterns::reshape_chains::two_reshapes::allowzero_looks_like_copy
  - patterns::reshape_chains::two_reshapes::empty_allowzero
  - patterns::reshape_chains::two_reshapes::empty_allowzero_moves

'bug: its optimiser merges Reshapes of an empty tensor, so that a 0 copies from the wrong operand. Reshape-14 says "the actual dimension value is unchanged (i.e. taken from the input tensor)"':
  - patterns::reshape_chains::two_reshapes::empty_copies

'bug: its optimiser merges a Reshape with one that reads it as its shape, then cannot load its own graph. Reshape-14 says "First input is the data tensor, second input is a shape tensor"':
  - patterns::reshape_chains::two_reshapes::first_makes_the_shape_in_a_chain

'bug: its optimiser fuses a spelt-out RMS normalisation whatever the exponent of its Pow. Pow-15 says "the function `f(x) = x^exponent`, is applied to the data tensor elementwise"':
  - patterns::rms_norm::divided::fourth_power
  - patterns::rms_norm::divided::power_a_little_off
  - patterns::rms_norm::divided::power_fed
  - patterns::rms_norm::divided::power_per_column
  - patterns::rms_norm::times_reciprocal::fourth_power
  - patterns::rms_norm::times_reciprocal::power_a_little_off

'bug: its optimiser aborts on a spelt-out RMS normalisation whose exponent comes from a node. Pow-15 says "the function `f(x) = x^exponent`, is applied to the data tensor elementwise"':
  - patterns::rms_norm::divided::power_computed

'bug: its optimiser overlooks the steps of a Slice without axes, and removes it. Slice-13 says "Slice uses the `starts`, `ends`, `axes` and `steps` inputs to select a sub-tensor"':
  - patterns::slice_chains::looks_whole::step_two_default_axes

'bug: its optimiser merges two Splits with different numbers of results. Split-13 says "Otherwise, the tensor is split to equal sized parts"':
  - patterns::subexpressions::which_result::fewer_parts
  - patterns::subexpressions::which_result::more_parts

'bug: its optimiser fuses x * Sigmoid(alpha * x) and loses the axis that alpha adds to a scalar. Mul-14 says "Performs element-wise binary multiplication (with Numpy-style broadcasting support)"':
  - patterns::swish::quick_gelu::alpha_lifts_scalar

'bug: its optimiser moves a Transpose through Resize without regard to `axes`. Resize-18 says "it specifies a subset of axes that ''roi'', ''scales'' and ''sizes'' refer to"':
  - patterns::transpose_axes::channels_last::all_axes_reordered
  - patterns::transpose_axes::channels_last::axes

'bug: its optimiser moves a Transpose through Pad as if `pads` covered every axis. Pad-18 says "`pads` should be a 1D tensor of shape [2 * num_axes]"':
  - patterns::transpose_axes::pad_with_axes
  - patterns::transpose_axes::pad_with_axes::fed_axes
  - patterns::transpose_axes::pad_with_axes::fed_pads
  - patterns::transpose_axes::pad_with_axes::last
  - patterns::transpose_axes::pad_with_axes::two

'unsettled: its optimiser rounds float weights to bytes when their neighbours are quantised. The text sets no precision for a product':
  - patterns::quantised_conv::float_weights::one_large_weight::Conv
  - patterns::quantised_conv::float_weights::one_large_weight::ConvTranspose
  - patterns::quantised_products::gemm_terms::one_large_float_weight

'unsettled: its optimiser rounds a float operand to bytes when the weights are quantised. The text sets no precision for a product':
  - patterns::small_weights::matmul
  - patterns::small_weights::matmul::batched_input
  - patterns::small_weights::matmul::negative_scales
  - patterns::small_weights::matmul::odd_block_count
  - patterns::small_weights::matmul::odd_depth
  - patterns::small_weights::matmul::one_block
  - patterns::small_weights::matmul::unsigned
  - patterns::small_weights::matmul::unsigned_zeros
  - patterns::small_weights::matmul::vector_input
  - patterns::small_weights::matmul::weights_returned
  - patterns::small_weights::matmul::weights_shared
  - patterns::small_weights::matmul::zero_points
