//! Loads case files and looks at what they became.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::case::*;
use crate::compare::Tolerance;
use crate::ir::Attr;
use crate::tensor::{DType, Tensor, Wide, npy};

fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(path)
}

fn load_path(path: &Path) -> Vec<LoadedCase> {
    load_file(path, None, &LoadOptions::default(), &|_| true)
}

fn load(text: &str) -> Vec<LoadedCase> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("f.yaml");
    fs::write(&path, text).unwrap();
    load_path(&path)
}

fn valid(entry: &LoadedCase) -> &Case {
    entry.case.as_ref().unwrap_or_else(|mistake| panic!("{}: {mistake}", entry.id))
}

fn graph(entry: &LoadedCase) -> &GraphCase {
    match &valid(entry).subject {
        Subject::Graph(case) => case,
        other => panic!("not a graph case: {other:?}"),
    }
}

fn valid_ids(text: &str) -> Vec<String> {
    load(text).into_iter().inspect(|entry| _ = valid(entry)).map(|entry| entry.id).collect()
}

fn case_with_input(tensor: &str) -> String {
    format!(
        "cases: [{{name: a, inputs: {{x: {tensor}}}, graph: [], expect: {{outputs: {{x: reference}}}}}}]"
    )
}

fn tensor(written: &str) -> Tensor {
    graph(&load(&case_with_input(written))[0]).inputs[0].1.load().unwrap()
}

#[test]
fn each_marked_line_is_the_mistake_of_one_case() {
    let path = data("loader/mistakes.yaml");
    let text = fs::read_to_string(&path).unwrap();
    let marks =
        text.lines().zip(1..).filter_map(|(line, n)| Some((n, line.split_once(" # ! ")?.1)));
    let mut marks: std::collections::BTreeMap<_, _> = marks.collect();
    let mut wrong = Vec::new();
    for entry in load_path(&path) {
        match (&entry.case, marks.remove(&entry.line)) {
            (Err(mistake), Some(words)) if mistake.message.contains(words) => {}
            (case, words) => {
                wrong.push(format!("{} {words:?}: {:?}", entry.id, case.as_ref().err()))
            }
        }
    }
    assert!(wrong.is_empty() && marks.is_empty(), "{wrong:#?}\nnot reported: {marks:?}");
}

#[test]
fn a_mistake_in_the_frame_of_a_file_is_one_entry() {
    for (text, line, words) in [
        ("cases: []", 1, "'cases' is empty"),
        ("defaults: {}", 1, "needs 'cases'"),
        ("- name: a", 1, "a mapping with 'cases'"),
        ("x-a: 1\ncase: []", 2, "did you mean 'cases'"),
        ("novelty: 1\nformat: 2", 2, "needs a newer tensorcase"),
        ("cases: [a]\ncases: [b]", 2, "repeated"),
    ] {
        let [entry] = &load(text)[..] else { panic!("{text}: not one entry") };
        let mistake = entry.case.as_ref().unwrap_err();
        assert_eq!((&*entry.id, entry.line), ("f", line), "{text}");
        assert!(mistake.message.contains(words), "{mistake}");
    }
}

#[test]
fn a_mistake_is_shown_with_a_caret_and_spares_its_neighbours() {
    let entries = load(
        "defaults: {broadcast: {shapes: [[1], [2]]}}\ncases:\n\
         - {name: é, expct: {shape: [2]}}\n- {name: b, expect: {shape: [2]}}\n",
    );
    let mistake = entries[0].case.as_ref().unwrap_err();
    assert_eq!(mistake.at, Location { line: 3, column: 13 });
    assert_eq!(mistake.excerpt, "3 | - {name: é, expct: {shape: [2]}}\n  |             ^");
    assert_eq!((&*entries[0].id, &*entries[1].id, entries[1].line), ("f::é", "f::b", 4));
    valid(&entries[1]);
}

#[test]
fn shape_cases_are_named_from_their_shapes() {
    let ids = valid_ids(
        "defaults: {expect: {error: e}}
cases:
- {broadcast: {shapes: [[1, 3], [4]]}}
- {broadcast: {shapes: [[1, 3], [4]], label: ''}}
- {broadcast: {shapes: [[1, 3], [4]]}}
- {broadcast: {shapes: [[1, 3], [4], []], label: foo}}
- {reduction_axes: {input: [], output: [2, 3]}}",
    );
    let names = [
        "1x3_with_4",
        "1x3_with_4_2",
        "1x3_with_4_3",
        "1x3_with_4_with_scalar_on_foo",
        "scalar_to_2x3",
    ];
    assert_eq!(ids, names.map(|name| format!("f::{name}")));
}

#[test]
fn ids_grow_by_the_row_and_then_the_matrix_as_written() {
    let entries = load(
        "cases:
- name: n
  each: {p: {text: '${t}/$$t/${v}$'}, q: {text: $$t}}
  matrix: {t: [b, a], v: [1.10, 0x2]}
  doc: $text
  broadcast: {shapes: [[1], [1]]}
  expect: {shape: [1]}",
    );
    let ids: Vec<_> = entries.iter().map(|entry| &entry.id["f::n::".len()..]).collect();
    let rows =
        ["p", "q"].map(|r| ["b::1.10", "b::0x2", "a::1.10", "a::0x2"].map(|m| format!("{r}::{m}")));
    assert_eq!(ids, rows.concat());
    assert_eq!(valid(&entries[0]).doc.as_deref(), Some("b/$t/1.10$"));
    assert_eq!(valid(&entries[7]).doc.as_deref(), Some("$t"));
}

#[test]
fn defaults_are_replaced_unset_added_to_and_left_out() {
    let entries = load(
        "defaults:
  tags: [a]
  skip: later
  tolerance: exact
  inputs: {x: {dtype: f32, data: 1}}
  graph: [{op: Relu, in: x, out: y}]
  expect: {ops: {HostLoad: 1}, tiles: {y: [0]}}
cases:
- {name: adds, tags: [b, a], tolerance: bits, expect: {outputs: {y: reference}, tiles: null}}
- {name: unsets, tags: null, skip: null}
- {name: shape, broadcast: {shapes: [[1], [1]]}, expect: {shape: [1]}}
- {name: runs, expect: {ops: null, tiles: null}, runs: [{expect: {error: e}}]}",
    );
    let [adds, unsets, shape, runs] = &entries[..] else { panic!("{entries:?}") };
    assert_eq!(adds.tags, ["a", "b"]);
    assert!(matches!(
        graph(adds).properties[..],
        [Located { value: Property::OpCount { .. }, .. }]
    ));
    let RunAnswer::Outputs(outputs) = &graph(adds).runs[0].expect else { panic!("no outputs") };
    assert_eq!(outputs[0].value.tolerance.of(DType::F32).tolerance, Tolerance::Bits);
    assert!(unsets.tags.is_empty() && valid(unsets).skip.is_none());
    assert_eq!((graph(unsets).properties.len(), graph(unsets).runs.len()), (2, 0));
    assert_eq!(valid(shape).skip.as_deref(), Some("later"));
    assert_eq!((graph(runs).properties.len(), graph(runs).runs[0].inputs.len()), (0, 1));
}

#[test]
fn tensors_take_each_form() {
    let f32s = |shape: &[usize], values: &[f32]| Tensor::new(shape, values).unwrap();
    for (written, expected) in [
        ("{dtype: f32, data: [[1, 2], [3, 4]]}", f32s(&[2, 2], &[1.0, 2.0, 3.0, 4.0])),
        ("{dtype: f32, shape: [2, 1], data: [1, -0]}", f32s(&[2, 1], &[1.0, -0.0])),
        ("{dtype: f32, shape: [], data: [5]}", f32s(&[], &[5.0])),
        ("{dtype: f32, shape: [2, 0, 3], data: [[], []]}", f32s(&[2, 0, 3], &[])),
        ("{dtype: f32, shape: [2], fill: -inf}", f32s(&[2], &[f32::NEG_INFINITY; 2])),
        ("{dtype: f32, bits: [0x3f800000]}", f32s(&[1], &[1.0])),
        (
            "{dtype: i64, data: [-9007199254740993]}",
            Tensor::new([1], &[-9007199254740993i64]).unwrap(),
        ),
        (
            "{dtype: f64, shape: [2], random: {seed: 7, low: -1, high: 1}}",
            Tensor::new([2], &[-0.22034050321745702, -0.9664234109436878]).unwrap(),
        ),
        (
            "{dtype: i8, shape: [2], random: {seed: 7, low: -100, high: 100}}",
            Tensor::new([2], &[-23i8, -97]).unwrap(),
        ),
    ] {
        assert_eq!(tensor(written), expected, "{written}");
    }
}

#[test]
fn random_values_that_round_up_to_high_stay_below_it() {
    // Each range holds two f16 steps, so a quarter of the draws round up to `high`.
    for (low, high) in [(2048.0, 2052.0), (-2052.0, -2048.0), (-(2f64.powi(-23)), 0.0)] {
        let random = format!("{{seed: 1, low: {low:e}, high: {high:e}}}");
        let values = tensor(&format!("{{dtype: f16, shape: [200], random: {random}}}"));
        let largest = values.widen::<f64>().into_iter().fold(f64::MIN, f64::max);
        assert_eq!(largest, ((low + high) / 2.0).rounded(DType::F16));
    }
}

#[test]
fn attributes_and_outputs_follow_from_the_graph() {
    let entries = load(
        "cases:
- name: a
  inputs: {x: {dtype: f32, shape: [1]}}
  graph:
  - {op: LeakyRelu, in: x, out: a, attrs: {alpha: 1}}
  - {op: Cast, in: a, out: b, attrs: {to: f16, saturate: null}}
  - {op: my.Op, in: [b, ''], out: ['', c], attrs: {f: 1e3, i: 0x1e, l: [1, 2.5], s: '1'}}
  expect: {outputs: {a: {dtype: f32, shape: [1]}}, ops: {my.Op: 1}}",
    );
    let case = graph(&entries[0]);
    let built = case.graph.build().unwrap();
    let attrs: Vec<&Attr> = built.body.nodes.iter().flat_map(|node| node.attrs.values()).collect();
    let expected =
        r#"[Float(1.0), Int(10), Float(1000.0), Int(30), Floats([1.0, 2.5]), String("1")]"#;
    assert_eq!(format!("{attrs:?}"), expected);
    let outputs: Vec<_> = built.body.outputs.iter().map(|&value| &built.names[value]).collect();
    assert_eq!(outputs, ["a", "c"]);
    assert!(!case.runnable);
}

#[test]
fn ids_and_fixtures_follow_the_nearest_cases_directory() {
    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    };
    for (value, path) in (0u8..).zip(["fixtures", "cases/ops", "cases", "other", "loose"]) {
        let file = fs::File::create(at(&format!("{path}/t.npy"))).unwrap();
        npy::write(&Tensor::new([], &[value]).unwrap(), file).unwrap();
    }
    for (file, written, fixtures, id, value) in [
        ("cases/ops/v1.2.YML", "t.npy", None, "ops::v1.2::a", 0u8),
        ("cases/ops/../ops/f.yaml", "./t.npy", None, "ops::f::a", 1),
        ("cases/ops/f.yaml", "..\\t.npy", None, "ops::f::a", 2),
        ("cases/ops/f.yaml", "t.npy", Some("other"), "ops::f::a", 3),
        ("cases/../loose/f.yaml", "t.npy", None, "f::a", 4),
    ] {
        fs::write(at(file), case_with_input(&format!("{{npy: {written}}}"))).unwrap();
        let options = LoadOptions { fixtures: fixtures.map(at), ..LoadOptions::default() };
        let entries = load_file(&at(file), None, &options, &|_| true);
        let tensor = graph(&entries[0]).inputs[0].1.load().unwrap();
        assert_eq!((&*entries[0].id, tensor.to_vec().unwrap()), (id, vec![value]));
    }
    assert_eq!(file_id(&at("loose/f.yaml"), Some(root.path())), "loose::f");
}

#[test]
fn a_filter_neither_renames_cases_nor_hides_a_repeated_id() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("f.yaml");
    let text = "defaults: {broadcast: {shapes: [[1], [2]]}, expect: {shape: [2]}}
cases: [{}, {}, {name: a}, {name: a}, {name: broken, expect: 1}]";
    fs::write(&path, text).unwrap();
    let only = |id: &str| load_file(&path, None, &LoadOptions::default(), &|other| other == id);
    assert!(matches!(only("f::1_with_2_2")[..], [LoadedCase { case: Ok(_), .. }]));
    assert!(matches!(only("f::a")[..], [LoadedCase { case: Err(_), .. }]));
}

#[test]
fn a_long_graph_and_a_wide_matrix_load_without_making_their_tensors() {
    let nodes: String =
        (0..50_000).map(|i| format!("  - {{op: Neg, in: v{i}, out: v{}}}\n", i + 1)).collect();
    let axis = format!("{:?}", (0..150).collect::<Vec<_>>());
    let entries = load(&format!(
        "defaults: {{expect: {{ops: {{Neg: 1}}}}}}
cases:
- name: wide
  matrix: {{a: {axis}, b: {axis}}}
  inputs: {{x: {{dtype: f32, shape: [250000000], fill: '${{a}}.${{b}}'}}}}
  graph: [{{op: Neg, in: x, out: y}}]
- name: long
  inputs: {{v0: {{dtype: f32, data: 1}}}}
  graph:\n{nodes}"
    ));
    assert_eq!(entries.iter().map(graph).count(), 150 * 150 + 1);
    assert_eq!(graph(entries.last().unwrap()).graph.build().unwrap().body.nodes.len(), 50_000);
}

#[test]
fn a_case_that_expands_past_the_budget_is_one_invalid_entry() {
    let entries = load(&format!(
        "defaults: {{broadcast: {{shapes: [[1], [2]]}}, expect: {{shape: [2]}}}}
cases:
- {{name: bomb, each: {{r: {{a: {}}}}}, doc: ['{}', {}]}}
- {{name: neighbour}}",
        "x".repeat(1 << 20),
        "${a}",
        ["$a"; 1000].join(", "),
    ));
    assert!(entries[0].case.as_ref().unwrap_err().message.contains("limit"));
    valid(&entries[1]);
}

#[test]
fn each_invalid_file_is_refused_as_its_first_line_says() {
    let files =
        fs::read_dir(data("loader/cases/invalid")).unwrap().map(|file| file.unwrap().path());
    let files: Vec<_> = files.collect();
    assert_eq!(files.len(), 30);
    for path in files {
        let text = fs::read_to_string(&path).unwrap();
        let claim = text.lines().next().unwrap().strip_prefix("# invalid at line ").unwrap();
        let (line, word) = claim.split_once(", naming: ").unwrap();
        let entries = load_path(&path);
        assert!(!entries.is_empty());
        for entry in entries {
            let mistake = entry.case.unwrap_err();
            assert!(entry.line.to_string() == line && mistake.message.contains(word), "{mistake}");
        }
    }
}
