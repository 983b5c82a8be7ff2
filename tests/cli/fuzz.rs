//! The exit statuses of `fuzz`. What it finds is tested in src/fuzz.

use crate::project::Project;

#[test]
fn a_fuzz_run_succeeds_only_if_it_compared_something() {
    let project = Project::new();
    for (arguments, exit, fragment) in [
        ("--op Add,Neg --dtype i32", 0, "5 agreed, 0 failed"),
        ("--time 1000 --opset 13 --op Neg", 0, "5 graphs"),
        ("--time 0", 2, "--time"),
        ("--op Sin --dtype i32", 2, "nothing was compared"),
        ("--op Sine", 2, "no op 'Sine'"),
        ("--backend reference", 2, "compared with itself"),
    ] {
        let words: Vec<_> = "fuzz --count 5".split(' ').chain(arguments.split(' ')).collect();
        let (status, text) = project.prints(&words);
        assert!(status == exit && text.contains(fragment), "{text}");
    }
    assert_eq!(project.path("").read_dir().unwrap().count(), 0);
}
