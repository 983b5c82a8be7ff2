//! The exit statuses of `fuzz`. What it finds is tested in src/fuzz.

use std::process::Command;

#[test]
fn a_fuzz_run_succeeds_only_if_it_compared_something() {
    let directory = tempfile::tempdir().unwrap();
    for (arguments, exit, fragment) in [
        ("--op Add,Neg --dtype i32", 0, "5 agreed, 0 failed"),
        ("--op Sin --dtype i32", 2, "nothing was compared"),
        ("--op Sine", 2, "no op 'Sine'"),
        ("--backend reference", 2, "compared with itself"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tensorcase"));
        command.current_dir(directory.path()).args(["fuzz", "--count", "5"]);
        let output = command.args(arguments.split(' ')).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(exit) && text.contains(fragment), "{text}");
    }
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}
