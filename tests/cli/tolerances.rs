//! Tolerances by dtype and by element, and `exclude`.

use super::project::Project;

const CASES: &str = "
defaults:
  matrix: {t: [f16, f32]}
  inputs: {x: {dtype: $t, data: [1, 2]}}
  graph: [{op: Identity, in: x, out: y}]
  expect: {outputs: {y: {dtype: $t, data: [1.25, 2.5]}}}
cases:
  - {name: by_dtype, tolerance: {atol: 1, f32: exact}}
  - {name: by_dtype_alone, tolerance: {f32: {atol: 1}}}
  - name: by_element
    each: {enough: {a: [0.25, 0.5]}, swapped: {a: [0.5, 0.25]}, short: {a: [1]}, nan: {a: [1, .nan]}}
    exclude: [{t: f16}]
    tolerance: {atol: {dtype: f64, data: $a}}
  - {name: excludes_all, exclude: [{t: [f16, f32]}]}
  - {name: excludes_nothing, exclude: [{t: f64}]}
";

#[test]
fn each_form_can_pass_fail_or_be_refused() {
    let expected = [
        "a::by_dtype::f16 passed",
        "a::by_dtype::f32 failed",
        "a::by_dtype_alone::f16 failed",
        "a::by_dtype_alone::f32 passed",
        "a::by_element::enough::f32 passed",
        "a::by_element::nan::f32 invalid",
        "a::by_element::short::f32 invalid",
        "a::by_element::swapped::f32 failed",
        "a::excludes_all invalid",
        "a::excludes_nothing invalid",
    ];
    let ran = Project::new().file("cases/a.yaml", CASES).run(&[]);
    ran.is(2, &expected)
        .says("'exclude' leaves no case")
        .says("'t' is never 'f64'")
        .says("an atol for each element");
}
