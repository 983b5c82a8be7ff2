//! Fixtures in `.safetensors` files.

use crate::project::{Project, text};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/case_file");
const HEADER: &str = r#"{"x":{"dtype":"F32","shape":[2],"data_offsets":[0,8]}}"#;

fn file(header: &str, data: &[u8]) -> Vec<u8> {
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), data].concat()
}

/// A case that feeds `x` from the file, with these other keys, and expects it to be two zeros.
fn reading(bytes: &[u8], keys: &str) -> Project {
    let case = format!(
        "inputs: {{x: {{safetensors: a.safetensors, {keys}}}}}, graph: [{{op: Abs, in: x, out: y}}], \
         expect: {{outputs: {{y: {{dtype: f32, data: [0, 0]}}}}}}"
    );
    Project::new().file("a.safetensors", bytes).cases("c.yaml", &[("a", &case)])
}

#[track_caller]
fn invalid(bytes: &[u8], keys: &str, why: &str) {
    let ran = reading(bytes, keys).run(&["."]);
    let message = text(&ran.is(2, &["c::a invalid"]).cases()[0]["message"]);
    assert!(message.contains("c.yaml:2:") && message.contains(why), "{message}");
}

#[test]
fn the_librarys_own_file_is_read_in_every_dtype() {
    let ran = Project::new().run(&[&format!("{DATA}/cases/safetensors.yaml")]);
    let passed = ran.cases().iter().filter(|case| case["status"] == "passed");
    assert_eq!((ran.exit, passed.count()), (0, 16), "{}", ran.stdout);
}

#[test]
fn a_header_may_be_padded_and_the_values_count() {
    reading(&file(&format!(" {HEADER}  "), &[0; 8]), "key: x").run(&["."]).is(0, &["c::a passed"]);
    reading(&file(HEADER, &[64; 8]), "key: x").run(&["."]).is(1, &["c::a failed"]);
}

#[test]
fn small_floats_are_read_and_the_first_of_a_packed_pair_is_the_low_half() {
    for (dtype, count, bytes, values) in [
        ("F8_E4M3", 2, &[0x7e, 0xb8][..], "[448, -1]"),
        ("F8_E5M2", 2, &[0x7b, 0xbc], "[57344, -1]"),
        ("F8_E4M3FNUZ", 2, &[0x7f, 0xc0], "[240, -1]"),
        ("F8_E5M2FNUZ", 2, &[0x7f, 0xc0], "[57344, -1]"),
        ("F8_E8M0", 2, &[127, 130], "[1, 8]"),
        ("F4", 4, &[0x71, 0x0a], "[0.5, 6, -1, 0]"),
    ] {
        let header =
            format!(r#"{{"x":{{"dtype":"{dtype}","shape":[{count}],"data_offsets":[0,2]}}}}"#);
        let case = format!(
            "opset: 25, inputs: {{x: {{safetensors: a.safetensors, key: x}}}}, \
             graph: [{{op: Cast, in: x, out: y, attrs: {{to: f32}}}}], \
             expect: {{outputs: {{y: {{dtype: f32, data: {values}}}}}}}"
        );
        let project = Project::new().file("a.safetensors", file(&header, bytes));
        project.cases("c.yaml", &[("a", &case)]).run(&["."]).is(0, &["c::a passed"]);
    }
}

#[test]
fn every_truncation_is_named() {
    let whole = file(HEADER, &[0; 8]);
    for len in 0..whole.len() {
        let why = if len == 0 { "empty" } else { "truncated" };
        invalid(&whole[..len], "key: x", &format!("a.safetensors: the file is {why}"));
    }
}

#[test]
fn a_broken_file_or_a_wrong_description_says_what_is_wrong() {
    let changed = |from: &str, to: &str| file(&HEADER.replace(from, to), &[0; 8]);
    let huge = HEADER.replace("[2]", "[1099511627776]").replace(",8]", ",4398046511104]");
    let overflowing = HEADER.replace("[2]", "[0,4611686018427387904,16]").replace(",8]", ",0]");
    for (bytes, why) in [
        (b"version https://git-lfs.github.com/spec/v1".to_vec(), "Git LFS"),
        (b"PK\x03\x04 and so on".to_vec(), "zip archive"),
        (b"{\n      \"weight_map\": {}}".to_vec(), "name its shard"),
        ([&u64::MAX.to_le_bytes(), HEADER.as_bytes()].concat(), "truncated"),
        (file(&huge, &[0; 8]), "truncated"),
        (file(&overflowing, &[]), "over the limit"),
        (file(&format!("{HEADER}{}", " ".repeat(16 << 20)), &[0; 8]), "over the limit"),
        (changed("[2]", &format!("[{}2]", "1,".repeat(64))), "rank is over the limit"),
        (file(HEADER, &[0; 9]), "1 trailing bytes"),
        (changed("[2]", "[3]"), "header is malformed"),
        (changed(r#"F32","shape":[2]"#, r#"C64","shape":[1]"#), "C64, is not supported"),
    ] {
        invalid(&bytes, "key: x", why);
    }
    for (keys, why) in [
        ("key: z", "there is no key 'z'; the keys are 'x'"),
        ("key: x, dtype: i32", "holds f32[2], not i32"),
        ("key: x, shape: [1, 2]", "not shape [1, 2]"),
        ("dtype: f32", "'key'"),
    ] {
        invalid(&file(HEADER, &[0; 8]), keys, why);
    }
}

#[test]
fn the_tools_read_them_too() {
    let all = std::fs::read(format!("{DATA}/fixtures/all.safetensors")).unwrap();
    let project = reading(&all, "key: x").file("spare.safetensors", &all);
    let says = |words: &[&str], exit, fragments: &[&str]| {
        let (status, printed) = project.prints(words);
        assert!(status == exit && fragments.iter().all(|it| printed.contains(it)), "{printed}");
        printed
    };
    says(&["show", "a.safetensors"], 0, &["bf16: bf16[2, 3]", "scalar: i32[]"]);
    says(&["show", "a.safetensors", "x"], 0, &["f32[2], 2 elements, from -2.0 to 1.0"]);
    says(&["show", "a.safetensors", "x", "--max-tensor-bytes", "4"], 2, &["over the limit"]);
    let notes = says(&["check", "."], 0, &["spare.safetensors", "scalar"]);
    assert!(!notes.contains("'x'"), "{notes}");
    let model = format!("{DATA}/fixtures/neg.onnx");
    let printed = says(&["diagnose", &model, "--input", "x=a.safetensors", "--out", "d"], 0, &[]);
    assert!(!printed.contains("made up"), "{printed}");
}
