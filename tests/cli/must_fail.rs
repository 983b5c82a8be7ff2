//! Each kind of expectation can fail, and says why.

use crate::project::{Project, text};

/// Each case of `tests/data/must_fail`, in order of id, and what its message must hold.
const WRONG_EXPECTATIONS: &[(&str, &str)] = &[
    ("claims_inplace_without_the_pass", "in storage of its own; want it in place"),
    ("claims_not_inplace", "written over the lhs; want it in storage of its own"),
    ("declared_shape", "got f32[2, 2], want f32[2, 2, 1]"),
    ("empty_of_other_shape", "got f32[0, 3], want f32[3, 0]"),
    ("error_at_other_stage", "at the compile stage\n  want an error at the run stage"),
    ("error_is_only_a_prefix", "want an error that reads \"np broadcasting failed\""),
    ("error_lacks_label", "got  an error that reads \"np broadcasting failed on 'foo'"),
    ("error_of_aligned", "got  [3]\n  want an error that contains \"aligned\""),
    ("flat_shape", "got f32[2, 2], want f32[4]"),
    // One step of f32 between 32 and 64 is 2^-18.
    ("last_element", "at [1, 1]: got 44.0, want 45.0 (262144 ULP)"),
    ("missing_axis", "got [0, 2], want [0]"),
    ("no_axes", "got [0], want []"),
    ("no_error", "got  no error"),
    ("op_count", "got 2, want 3"),
    ("other_dtype", "got f32[2, 2], want f64[2, 2]"),
    ("other_tile", "got [1], want [0]"),
    ("peak_memory", "want at most 8"),
    ("region_too_small", "not wanted: [{lower: [0, 1], upper: [1, 7]}]"),
    ("second_run", "run 2, output 'y'"),
    ("shape_of_misaligned", "frames [3] and [4] are not aligned"),
    ("tiny_value_at_default_tolerance", "got 1e-20, want 2e-20 (8388608 ULP)"),
    ("unexpected_error", "refused at the compile stage: np broadcasting failed"),
    ("value::beyond_f64", "got 9007199254740993, want 9007199254740992"),
    ("value::integer_near_miss", "got 1000, want 1001"),
    ("value::largest_for_infinity", "got 65504.0, want inf"),
    ("value::nan_for_number", "got NaN, want 1.0"),
    ("value::number_for_infinity", "got 1.0, want inf"),
    ("value::number_for_nan", "got 1.0, want NaN"),
    ("value::one_ulp", "(1 ULP)"),
    ("value::other_infinity", "got -inf, want inf"),
    ("value::other_sign", "got -1.0, want 1.0 (2130706432 ULP)"),
    ("value::rtol_scales_want", "tolerance: rtol 0.6, atol 0.0"),
    ("value::three_half_ulps", "(3 ULP)"),
    ("value::top_of_u64", "got 18446744073709551615, want 18446744073709551614"),
    ("value::zero_sign", "got 0.0, want -0.0"),
    ("wrong_shape", "got [2, 3], want [3, 2]"),
];

const MORE_KINDS: &[(&str, &str)] = &[
    ("axes_of_misaligned", "frames [3] and [4] are not aligned"),
    ("error_lacks_text", "want an error that contains \"dtype\""),
    ("error_meets_one_of_two", "that contains \"aligned\" and that matches /5/"),
    ("error_of_good_axes", "got  [0]"),
    ("error_of_other_pattern", "want an error that matches /^frames/"),
    ("full_tile", "the outputs, on the device with the case's passes:\n  refused at the compile"),
    ("good_run_expects_error", "run 2, the expected error"),
    ("never_run::no_error", "got  no error"),
    ("never_run::other_dtype", "got f32[3], want f16[3]"),
    ("never_run::other_shape", "got f32[3], want f32[4]"),
    ("nothing_exchanged", "got 0, want at least 1"),
    ("one_bool", "at [1, 0]: got false, want true"),
    ("ops_of_refused_graph", "refused at the compile stage"),
    ("other_operand", "written over the lhs; want it written over the rhs"),
    ("own_tolerance_is_tighter", "1 of 4 elements differs (f32[2, 2], tolerance: exact)"),
    ("reference_is_refused", "refused at the run stage"),
    ("refused_variant", "want it written over the lhs\n  refused: "),
    ("region_of_other_rank", "the ranks differ"),
    ("region_too_large", "not reached: [{lower: [1], upper: [2]}]"),
    ("right_values_wrong_count", "the count of HostLoad"),
    ("second_output", "at [1]: got 20.0, want 21.0"),
    ("something_exchanged", "want 0"),
    ("storage_of_removed_value", "a pass removed this value"),
    ("third_shape", "got [3], want [1]"),
    ("tile_is_not_full", "got  no error"),
    ("tiles_of_removed_value", "a pass removed this value"),
    ("too_few_ops", "got 1, want at least 2"),
    ("too_little_memory", "want at least 1000000"),
    ("too_many_ops", "got 2, want at most 1"),
    ("too_many_tiles", "got [1], want [0, 1]"),
    ("view_is_shared", "it is a view of its input"),
];

fn all_fail(file: &str, reasons: &[(&str, &str)]) {
    let path = format!("{}/tests/data/must_fail/{file}.yaml", env!("CARGO_MANIFEST_DIR"));
    let ran = Project::new().run(&[&path]);
    assert_eq!((ran.exit, ran.cases().len()), (1, reasons.len()), "{}", ran.stdout);
    for (case, (name, reason)) in ran.cases().iter().zip(reasons) {
        let message = text(&case["message"]);
        assert!(text(&case["id"]).ends_with(&format!("{file}::{name}")), "{name}: {case}");
        assert_eq!(case["status"], "failed", "{name}: {message}");
        assert!(message.starts_with(&path) && message.contains(reason), "{name}: {message}");
    }
}

#[test]
fn wrong_expectations_fail_and_say_why() {
    all_fail("wrong_expectations", WRONG_EXPECTATIONS);
}

#[test]
fn so_do_the_rarer_kinds() {
    all_fail("more_kinds", MORE_KINDS);
}
