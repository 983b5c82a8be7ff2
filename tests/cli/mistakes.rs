//! Files as people save them, the mistakes in them, the limits and the schema.

use crate::project::{FAILS, PASSES, Project, text};

const LOADER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/loader/cases");

#[test]
fn files_pass_however_they_were_saved() {
    let ran = Project::new().run(&[&format!("{LOADER}/as_saved")]);
    assert_eq!((ran.exit, ran.cases().len()), (0, 29), "{}", ran.stdout);
    ran.says("29 passed");
}

#[test]
fn each_invalid_file_exits_2_as_its_first_line_says() {
    let files: Vec<_> = std::fs::read_dir(format!("{LOADER}/invalid")).unwrap().collect();
    assert_eq!(files.len(), 30);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let source = std::fs::read_to_string(&path).unwrap();
        let claim = source.lines().next().unwrap().strip_prefix("# invalid at line ").unwrap();
        let (line, word) = claim.split_once(", naming: ").unwrap();
        let ran = Project::new().run(&[path.to_str().unwrap()]);
        let case = &ran.cases()[0];
        assert_eq!((ran.exit, text(&case["status"])), (2, "invalid"), "{}", ran.stdout);
        assert_eq!(case["line"].to_string(), line, "{}", ran.stdout);
        assert!(text(&case["message"]).contains(word), "{}", ran.stdout);
    }
}

#[test]
fn independent_mistakes_come_together() {
    let keys = "inputs: {a: {dtype: double, data: 1}}, \
        graph: [{op: Rleu, in: a, out: b}, {op: Elu, in: b, out: y, attrs: {alpah: 1}}], \
        expect: {outputs: {y: refrence}}";
    let ran = Project::new().cases("cases/f.yaml", &[("a", keys)]).run(&[]);
    for name in ["f64", "Relu", "alpha", "reference"] {
        ran.says(&format!("did you mean '{name}'?"));
    }
    assert_eq!(ran.stdout.matches('^').count(), 4, "{}", ran.stdout);
}

#[test]
fn a_mistake_of_many_cases_is_shown_once() {
    let keys =
        "matrix: {d: [a, b, c, d, e, f]}, doc: $d, broadcast: {shaps: []}, expect: {shape: []}";
    let ran = Project::new().cases("cases/f.yaml", &[("m", keys)]).run(&[]);
    ran.says("also spoils f::m::b, f::m::c, f::m::d and 2 more").says("6 invalid");
    assert_eq!(ran.stdout.matches('^').count(), 1);
}

#[test]
fn the_caret_allows_for_utf16_and_wide_characters() {
    let source = "\u{feff}cases:\r\n- {name: 日本, expct: 1}\r\n";
    let bytes: Vec<_> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ran = Project::new().file("cases/f.yaml", bytes).run(&[]);
    let excerpt = format!("2 | - {{name: 日本, expct: 1}}\n  | {}^", " ".repeat(15));
    assert_eq!(text(&ran.cases()[0]["excerpt"]), excerpt);
}

#[test]
fn a_utf16_case_keeps_its_source_but_needs_its_byte_order_mark() {
    let yaml = format!("cases:\r\n- {{name: é, {FAILS}}}\r\n");
    let run = |mark: &str| {
        let bytes: Vec<_> =
            (mark.to_owned() + &yaml).encode_utf16().flat_map(u16::to_be_bytes).collect();
        Project::new().file("cases/f.yaml", bytes).run(&[])
    };
    assert_eq!(text(&run("\u{feff}").cases()[0]["source"]), format!("- {{name: é, {FAILS}}}"));
    run("").is(2, &["f invalid"]).says("UTF-16 without a byte-order mark");
}

#[test]
fn a_refusal_names_the_flag_that_moves_its_limit() {
    let keys = "inputs: {x: {dtype: u8, shape: [2048], fill: 1}}, \
        graph: [{op: Identity, in: x, out: y}], expect: {outputs: {y: reference}}";
    let project = Project::new().cases("cases/f.yaml", &[("a", keys), ("b", PASSES)]);
    let ran = project.run(&["--max-tensor-bytes", "1KiB"]);
    ran.is(2, &["f::a invalid", "f::b passed"]).says("--max-tensor-bytes");
    project.run(&["--max-tensor-bytes", "2KiB"]).is(0, &["f::a passed", "f::b passed"]);
    project.run(&["--max-file-bytes", "100"]).is(2, &["f invalid"]).says("--max-file-bytes");
}

#[test]
fn the_committed_schema_is_current() {
    let printed = Project::new().prints(&["schema"]).1;
    let committed = include_str!("../../schema/case.schema.json");
    assert!(printed == committed, "run `cargo run -- schema > schema/case.schema.json`");
}
