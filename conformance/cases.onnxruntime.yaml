# What onnxruntime 1.32 does not pass of cases/ on x86-64. See scripts/onnxruntime-suite.sh.
# Reasons are by kind. Where ONNX is silent, a case may hold a house rule of docs/numerics.md.
format: 1
known:
  - status: crashed
    reason: dividing the lowest integer by -1 raises SIGFPE
    cases:
      - ops::arithmetic::integers_wrap::div

  - status: failed
    reason: NaN or the sign of a zero is treated otherwise
    cases:
      - device::splitting::nan_on_the_last_tile::*
      - ops::indexing::unique_joins_nans_and_zeros
      - ops::max_min::nan_and_zeros_in_either_order::max::f16
      - ops::max_min::nan_and_zeros_in_either_order::max::f32
      - ops::max_min::nan_and_zeros_in_either_order::max::f64
      - ops::max_min::nan_and_zeros_in_either_order::min::f16
      - ops::max_min::nan_and_zeros_in_either_order::min::f32
      - ops::max_min::nan_and_zeros_in_either_order::min::f64
      - ops::non_zero::edges::scalar
      - ops::pool::global_max_of_nan::*
      - ops::pool::max_of_nan::*
      - ops::reduce::house_rules::max_of_nan_and_zeros
      - ops::reduce::house_rules::min_of_nan_and_zeros
      - ops::reduce::house_rules::sum_of_negative_zeros
      - ops::unary::relu_is_max_with_zero::f16
      - ops::unary::relu_is_max_with_zero::f32
      - ops::unary::relu_is_max_with_zero::f64

  - status: failed
    reason: a fault in onnxruntime, of the kind that the case's doc describes
    cases:
      - field::known_faults::add_zero_clears_negative_zero
      - field::known_faults::f16_intermediate_overflows_between_ops
      - field::known_faults::pow_i64_exact_beyond_53_bits
      - field::known_faults::range_f32_does_not_accumulate_error
      - field::known_faults::reciprocal_fusion_after_removed_identity
      - field::known_faults::reciprocal_fusion_is_wrong_for_integers

  - status: failed
    reason: onnxruntime accepts a graph or an input that the case holds to be wrong
    cases:
      - ops::attention::valid_length_out_of_range::*
      - ops::constant::needs_exactly_one_value::two
      - ops::loss::label_out_of_range::NegativeLogLikelihoodLoss::-1
      - ops::loss::label_out_of_range::SoftmaxCrossEntropyLoss::-1
      - ops::pow::integer_zero_to_a_negative_power::*
      - ops::reduce::mean_of_no_integers::ReduceMean
      - ops::reduce::refused::repeated

  - status: failed
    reason: onnxruntime refuses a graph or an input that the case holds to be valid
    cases:
      - control_flow::scan::scan_of_no_slices
      - ops::arithmetic::empty
      - ops::normalisation::lrn_even_window_leans_forward
      - ops::pad::pad_reflects_more_than_once
      - ops::recurrent::each_direction_stays_within_a_sequences_length
      - ops::reduce::of_no_elements::bool_max
      - ops::reduce::of_no_elements::bool_min
      - ops::resize::crop::reversed::*
      - ops::resize::crop::zero_fill::*
      - passes::dce::fault_that_feeds_no_output

  - status: failed
    reason: "the result differs at an edge: rounding, overflow or an empty operand"
    cases:
      - ops::cast::float_to_integer::*
      - ops::cast::rounds_once::f64_to_f16
      - ops::normalisation::log_softmax_keeps_a_result_near_zero
      - ops::normalisation::lp_norm_stays_in_range::large
      - ops::normalisation::lp_norm_stays_in_range::small
      - ops::normalisation::statistics_neither_overflow_nor_cancel::*
      - ops::pool::average_of_an_overhanging_window
      - ops::pool::global_special_values::max_minus_infinity
      - ops::pool::max_extremes::only_minus_infinity
      - ops::pow::integers::beyond_53_bits
      - ops::pow::integers::fraction
      - ops::pow::integers::whole_float
      - ops::pow::integers::wraps
      - ops::pow::odd_exponent_beyond_53_bits
      - ops::reduce::house_rules::mean_does_not_wrap
      - ops::reduce::house_rules::mean_of_no_floats
      - ops::reduce::house_rules::sum_wraps
      - ops::resize::by_scales::fractional::f32::nearest::half_pixel
      - ops::resize::by_scales::same_extent::f32::cubic::*
      - ops::resize::by_scales::same_extent::f32::linear::*
      - ops::resize::by_scales::same_extent::f32::nearest::asymmetric
      - ops::resize::by_scales::same_extent::f32::nearest::half_pixel
      - passes::fold::rounds_after_each_op

  - status: failed
    reason: Dropout drops nothing in training mode here, and Bernoulli draws a one with probability 1 - p
    cases:
      - ops::random::dropout_keeps_the_mean
      - ops::random::mean_and_mean_square::bernoulli

  - status: timeout
    reason: onnxruntime does not return from this equation
    cases:
      - ops::linalg::einsum_refuses_a_bad_equation::stray

  - status: unsupported
    reason: no ONNX op gives reduction axes
    cases:
      - shapes::reduction_axes::*

  - status: unsupported
    reason: onnxruntime has no kernel for this op, dtype or mode
    cases:
      - control_flow::loop::every_dtype::bf16
      - ops::arithmetic::every_dtype::add::bf16
      - ops::arithmetic::every_dtype::div::bf16
      - ops::arithmetic::every_dtype::mul::bf16
      - ops::arithmetic::every_dtype::sub::bf16
      - ops::arithmetic::zeros_and_infinities::add::bf16
      - ops::arithmetic::zeros_and_infinities::div::bf16
      - ops::arithmetic::zeros_and_infinities::mul::bf16
      - ops::arithmetic::zeros_and_infinities::sub::bf16
      - ops::attention::flex_modifier_must_keep_the_type
      - ops::attention::flex_runs_each_of_two_modifiers
      - ops::compare::every_dtype::bf16
      - ops::conv::every_dtype::bf16
      - ops::conv::every_dtype::f64
      - ops::conv::geometry::same_dilated::f32
      - ops::conv::geometry_in_other_dtypes::grouped::bf16
      - ops::conv::geometry_in_other_dtypes::grouped::f64
      - ops::conv::geometry_in_other_dtypes::plain::bf16
      - ops::conv::geometry_in_other_dtypes::plain::f64
      - ops::conv::long_sum::bf16
      - ops::conv::long_sum::f64
      - ops::conv::range_and_precision::f64_keeps_53_bits
      - ops::conv_transpose::long_sum::bf16
      - ops::conv_transpose::long_sum::f64
      - ops::expand::every_dtype::bf16
      - ops::image::infinity_does_not_spread_at_weight_zero
      - ops::image::nearest_keeps_integers_beyond_53_bits
      - ops::image_decoder::truncated_file_gives_an_empty_image
      - ops::indexing::scatter_add_rounds_once
      - ops::linalg::det_neither_overflows_nor_cancels::*
      - ops::linalg::gemm_integers_never_pass_through_a_float
      - ops::matmul::every_dtype::bf16
      - ops::max_min::every_dtype::max::bf16
      - ops::max_min::every_dtype::max::i16
      - ops::max_min::every_dtype::max::u16
      - ops::max_min::every_dtype::min::bf16
      - ops::max_min::every_dtype::min::i16
      - ops::max_min::every_dtype::min::u16
      - ops::max_min::nan_and_zeros_in_either_order::max::bf16
      - ops::max_min::nan_and_zeros_in_either_order::min::bf16
      - ops::mesh_grid::every_dtype::bf16
      - ops::non_zero::every_dtype::bf16
      - ops::non_zero::every_dtype::f64
      - ops::non_zero::every_dtype::i16
      - ops::non_zero::every_dtype::i8
      - ops::non_zero::every_dtype::u16
      - ops::non_zero::every_dtype::u32
      - ops::non_zero::every_dtype::u64
      - ops::pool::average_of_a_long_window::bf16
      - ops::pool::average_of_a_long_window::f64
      - ops::pool::global_long_sums::bf16::*
      - ops::pool::global_long_sums::f64::*
      - ops::pool::global_max_every_dtype::bf16
      - ops::pool::global_max_every_dtype::f64
      - ops::pool::max_every_dtype::bf16
      - ops::pool::sums_in_every_dtype::bf16::*
      - ops::pool::sums_in_every_dtype::f64::*
      - ops::pool::unpool_every_dtype::bf16
      - ops::pool::unpool_every_dtype::f64
      - ops::pow::every_base_dtype::bf16::*
      - ops::pow::every_exponent_dtype::bf16
      - ops::pow::every_exponent_dtype::i16
      - ops::pow::every_exponent_dtype::i8
      - ops::pow::every_exponent_dtype::u16
      - ops::pow::every_exponent_dtype::u32
      - ops::pow::every_exponent_dtype::u64
      - ops::pow::every_exponent_dtype::u8
      - ops::pow::integers::huge_exponent
      - ops::pow::special_values::bf16
      - ops::reduce::every_dtype::max::bf16
      - ops::reduce::every_dtype::max::u32
      - ops::reduce::every_dtype::max::u64
      - ops::reduce::every_dtype::mean::bf16
      - ops::reduce::every_dtype::mean::u32
      - ops::reduce::every_dtype::mean::u64
      - ops::reduce::every_dtype::min::bf16
      - ops::reduce::every_dtype::min::u32
      - ops::reduce::every_dtype::min::u64
      - ops::reduce::every_dtype::prod::bf16
      - ops::reduce::every_dtype::prod::u32
      - ops::reduce::every_dtype::prod::u64
      - ops::reduce::every_dtype::sum::bf16
      - ops::reduce::every_dtype::sum::u32
      - ops::reduce::every_dtype::sum::u64
      - ops::reduce::of_no_elements::integer_min
      - ops::resize::integers_round_to_even_and_saturate::*
      - ops::resize::interpolated_floats::bf16::*
      - ops::resize::interpolated_floats::f64::*
      - ops::resize::nearest_every_dtype::bf16
      - ops::resize::nearest_every_dtype::bool
      - ops::resize::nearest_every_dtype::f64
      - ops::resize::nearest_every_dtype::i16
      - ops::resize::nearest_every_dtype::i64
      - ops::resize::nearest_every_dtype::u16
      - ops::resize::nearest_every_dtype::u32
      - ops::resize::nearest_every_dtype::u64
      - ops::resize::ranks::every_axis::f32::linear
      - ops::resize::ranks::vector::f32::linear
      - ops::resize::refused::nearest_mode
      - ops::resize::upsample_every_dtype::bool
      - ops::resize::upsample_every_dtype::f64
      - ops::resize::upsample_every_dtype::i16
      - ops::resize::upsample_every_dtype::i64
      - ops::resize::upsample_every_dtype::u16
      - ops::resize::upsample_every_dtype::u32
      - ops::resize::upsample_every_dtype::u64
      - ops::softmax::every_dtype::bf16
      - ops::sum_to::every_dtype::bf16
      - ops::sum_to::every_dtype::u32
      - ops::sum_to::every_dtype::u64
      - ops::top_k::every_dtype::u16
      - ops::top_k::every_dtype::u32
      - ops::top_k::every_dtype::u64
      - ops::top_k::smallest_of_each_column
      - ops::unary::elementary::exp::bf16
      - ops::unary::elementary::sqrt::bf16
      - ops::unary::relu_is_max_with_zero::bf16
      - ops::unary::signed::abs::bf16
      - ops::unary::signed::neg::bf16
      - ops::unary::signed::relu::bf16
      - ops::unary::signed::relu::i16
      - ops::unary::signed::relu::i64
      - ops::unary::special_values::abs::bf16
      - ops::unary::special_values::exp::bf16
      - ops::unary::special_values::leaky_relu::bf16
      - ops::unary::special_values::leaky_relu::f64
      - ops::unary::special_values::neg::bf16
      - ops::unary::special_values::sqrt::bf16
      - ops::window::lp_norm_does_not_overflow

  - status: unsupported
    reason: the case cannot be written as standard ONNX
    cases:
      - ops::linspace::negative_count
      - ops::mesh_grid::matrix_is_refused
      - ops::sum_to::refused::*

  - status: unsupported
    reason: the opset is newer than onnxruntime reads
    cases:
      - ops::indexing::scatter_mean_of_huge_floats_is_finite
      - ops::linalg::gemm_beta_zero_ignores_c
      - ops::linalg::group_index_out_of_range::*

  - status: unsupported
    reason: the protocol does not report what the case expects
    cases:
      - device::memory::does_not_fit_out_of_place
      - device::memory::mapped_value_overfills_its_tile
      - device::presets::one_element_too_many::*
      - regions::*
