# The cases that an unoptimised onnxruntime 1.32 passes, but not behind onnxsim 0.8.1.
# scripts/compare-optimisers.sh checks this list. Its sorting by cause is model-labelled.

'bug: it removes a pair of Casts of a constant through a narrower type. Cast-13 says "fixed point: when OOR, discard higher bits and reinterpret"':
  - patterns::cast_chains::round_trip::constant::via_bool
  - patterns::cast_chains::round_trip::constant::via_u8

'bug: it folds a Mul that broadcasts the image or the result into a Conv''s weights. Mul-14 says "Numpy-style broadcasting support"':
  - patterns::conv_affine::before::grows_channels::Mul
  - patterns::conv_affine::then::one_of_rank_5::Mul

'bug: it crashes on a Transpose without perm beside a Gemm. Transpose-21 says "By default, reverse the dimensions"':
  - patterns::gemm_fusions::transposed_operand::no_perm
  - patterns::gemm_fusions::transposed_result::and_operand
  - patterns::gemm_fusions::transposed_result::operand_and_c
  - patterns::quantised_products::gemm::weights_transposed

'bug: it fuses a spelt-out LayerNormalization whose constants raise the rank. Add-14 says "Numpy-style broadcasting support"':
  - patterns::layer_norm::with_pow::eps_higher_rank
  - patterns::layer_norm::with_pow::power_higher_rank

'bug: it puts Reshapes that fail around a biased MatMul with no rows. MatMul-13 says "Matrix product that behaves like"':
  - patterns::matmul_affine::bias::batched_no_rows

'bug: it merges a Pad into a window and ignores its axes. Pad-18 says "1-D tensor of axes that `pads` apply to"':
  - patterns::pad_windows::average_pool::axes_swapped
  - patterns::pad_windows::conv::axes_swapped
  - patterns::pad_windows::conv::axes_three

'bug: it merges a Pad into a pool with ceil_mode, which changes the last window. Pad-13 says "pads with a given constant value as specified by `constant_value`"':
  - patterns::pad_windows::average_pool::ceiling_in_pad

'bug: it merges two ReduceSums that differ in keepdims. ReduceSum-13 says "If `keepdims` equals 0, then the resulting tensor has the reduced dimension pruned"':
  - patterns::reduction_chains::twice_by_operand::same_axis_shifted
  - patterns::reduction_chains::twice_by_operand::second_drops

'bug: it merges two ReduceSums of which the second has no axes to reduce. ReduceSum-13 says "If true, reduction happens over an empty set of axes"':
  - patterns::reduction_chains::twice_by_operand::second_of_none

'bug: it turns the result of a Loop that never starts into an input. Loop-21 says "This is an input to the op that determines whether to run the first iteration"':
  - patterns::scopes::counted_loop::fed_count::never_starts
  - patterns::scopes::counted_loop::never_starts

'bug: it inlines a branch and loses a value that an inner branch captures. If-21 says "Graph to run if condition is true"':
  - patterns::scopes::inlined_branch::nested_captures

'bug: it crashes on the Log of a Softmax without axis. Softmax-11 says "defaults to one because the 0th axis most likely describes the batch_size"':
  - patterns::softmax::log_of_softmax
  - patterns::softmax::log_of_softmax::opset_12_default_axis

'unsettled: it removes an OptionalGetElement by giving the graph''s input the output''s name. No op''s text speaks of names':
  - ops::optionals::wrapped::bool
  - ops::optionals::wrapped::f16
  - ops::optionals::wrapped::f32
  - ops::optionals::wrapped::f64
  - ops::optionals::wrapped::i16
  - ops::optionals::wrapped::i32
  - ops::optionals::wrapped::i64
  - ops::optionals::wrapped::i8
  - ops::optionals::wrapped::no_items
  - ops::optionals::wrapped::no_values
  - ops::optionals::wrapped::sequence
  - ops::optionals::wrapped::string
  - ops::optionals::wrapped::u16
  - ops::optionals::wrapped::u32
  - ops::optionals::wrapped::u64
  - ops::optionals::wrapped::u8

'limit: it takes Reshape-1 to have a second operand, and fails an assertion':
  - ops::old_opsets::attributes::reshape_1

'limit: it merges a Pad into a pool, which onnxruntime refuses with an empty operand or padding as wide as the kernel':
  - patterns::pad_windows::average_pool::only_padding
  - patterns::pad_windows::average_pool::wider_than_kernel
