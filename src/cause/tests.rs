use super::*;

const OPS: [&str; 6] = ["Abs", "Add", "Conv", "Exp", "Pad", "Relu"];

fn traits(ops: &[&str], dtype: &str) -> Traits {
    ops.iter().map(|op| Trait::Op(op.to_string())).chain([Trait::DType(dtype.into())]).collect()
}

fn failing<'a>(symptom: Symptom, ops: &[&str], dtype: &str, said: &[&'a str]) -> Failing<'a> {
    let (kind, traits) = (Kind::Symptom(symptom), traits(ops, dtype));
    Failing { kind, traits, said: said.to_vec(), family: "fused".into(), size: (ops.len(), 0) }
}

/// Beside ten passes of each op on f32.
fn titles(failures: &[Failing]) -> Vec<String> {
    let mut passes = Passes::default();
    OPS.iter().cycle().take(60).for_each(|op| passes.add(traits(&[op], "f32")));
    let causes = causes(failures, &passes);
    causes.iter().map(|cause| format!("{} {}", cause.members.len(), cause.title())).collect()
}

#[test]
fn a_dtype_that_fails_in_many_ops_is_one_cause_and_an_op_that_fails_alone_is_another() {
    let wrong = |ops: &[&str], dtype| failing(Symptom::WrongValues, ops, dtype, &[]);
    let mut failures = Vec::from_iter(OPS.map(|op| wrong(&[op], "f64")));
    failures
        .extend([&["Conv", "Relu"][..], &["Conv"], &["Add", "Relu"]].map(|it| wrong(it, "f32")));
    let want = [
        "6 wrong values in Abs, Add, Conv and 3 more on f64",
        "2 wrong values in Conv on f32",
        "1 wrong values in fused on f32",
    ];
    assert_eq!(titles(&failures), want);
    assert_eq!(causes(&failures[6..8], &Passes::default())[0].members, [1, 0]);
}

#[test]
fn scattered_faults_in_a_dtype_that_mostly_passes_stay_apart() {
    assert_eq!(titles(&OPS.map(|op| failing(Symptom::WrongValues, &[op], "f32", &[]))).len(), 6);
}

#[test]
fn a_title_keeps_the_reason_of_a_panic_and_both_ends_of_a_long_line() {
    let title = |said| titles(&[failing(Symptom::Crashed, &["Pad"], "f32", &[said])]).remove(0);
    let panic = title("it said: thread 'main' (7) panicked at src/pad.rs:6:3: no axes");
    assert_eq!(panic, "1 crashed in Pad on f32: no axes");
    let dump = format!("cannot patch {} at last", "é".repeat(200));
    let long = title(&dump);
    assert!(long.contains(": cannot patch") && long.ends_with("at last") && long.len() < 200);
}

#[test]
fn accepted_graphs_are_one_cause() {
    assert_eq!(titles(&OPS.map(|op| failing(Symptom::Accepted, &[op], "f32", &[]))).len(), 1);
}

#[test]
fn refusals_go_by_their_words_and_come_after_wrong_values() {
    let refused =
        |op, reason| failing(Symptom::Refused, &[op], "f32", &["cannot load the model", reason]);
    let failures = [
        refused("Pad", "Pad 'p' has rank 5 [1, 2]"),
        refused("Conv", "Conv \"first\" has rank 6 [3]"),
        refused("Pad", "negative pads"),
        failing(Symptom::WrongValues, &["Exp"], "f32", &[]),
    ];
    let want = [
        "1 wrong values in Exp on f32",
        "2 refused in Conv, Pad on f32: Pad 'p' has rank 5 [1, 2]",
        "1 refused in Pad on f32: negative pads",
    ];
    assert_eq!(titles(&failures), want);
}
