//! One case costs one case, however much time or memory it asks for.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::project::{PASSES, Project};

/// Together the slow cases below would take hours if they were not stopped.
const HANG: Duration = Duration::from_secs(120);

/// What the command printed. It must end by itself, with this exit status.
#[track_caller]
fn printed(mut command: Command, exit: i32) -> String {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut child = command.stdin(Stdio::null()).stdout(log.reopen().unwrap()).spawn().unwrap();
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if start.elapsed() > HANG {
            child.kill().unwrap();
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    let text = std::fs::read_to_string(log.path()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(exit), "{text}");
    text
}

fn ones(dtype: &str, shape: &[usize]) -> String {
    format!("{{dtype: {dtype}, shape: {shape:?}, fill: 1}}")
}

/// A case whose `y` is wanted as a scalar, which none of these gets far enough to compare.
fn case(tensors: &str, nodes: &str) -> String {
    format!("{tensors}, graph: [{nodes}], expect: {{outputs: {{y: {{dtype: f32, data: 0}}}}}}")
}

/// One node, fed tensors of ones.
fn node(op: &str, dtype: &str, shapes: &[&[usize]], attrs: &str) -> String {
    let names = &["a", "b", "c"][..shapes.len()];
    let fed =
        names.iter().zip(shapes).map(|(name, shape)| format!("{name}: {}", ones(dtype, shape)));
    case(
        &format!("inputs: {{{}}}", Vec::from_iter(fed).join(", ")),
        &format!("{{op: {op}, in: {names:?}, out: y, attrs: {{{attrs}}}}}"),
    )
}

fn slow_cases() -> Vec<(&'static str, String)> {
    let (image, tokens) = (&[1, 1, 512, 512][..], &[1, 1, 100_000, 1][..]);
    let window = "kernel_shape: [256, 256]";
    let wide_pool = "{op: MaxPool, in: a, out: p, attrs: {kernel_shape: [256, 256]}}";
    let constant = format!("constants: {{a: {}}}", ones("i8", image));
    let boxes = format!(
        "constants: {{a: {}, b: {}, c: {{dtype: i64, data: [200000]}}}}",
        ones("f32", &[1, 200_000, 4]),
        ones("f32", &[1, 1, 200_000])
    );
    let rois = format!(
        "inputs: {{a: {}, b: {}, c: {{dtype: i64, shape: [1000], fill: 0}}}}",
        ones("f32", &[1, 1, 2, 2]),
        ones("f32", &[1000, 4])
    );
    let lattice = "attrs: {sampling_ratio: 60000, output_height: 100}";
    let signal =
        format!("inputs: {{a: {}, n: {{dtype: i64, data: 9999991}}}}", ones("f32", &[1, 4, 1]));
    let matrix = "inputs: {a: {dtype: f32, shape: [1000, 1000], random: {seed: 1}}}";
    vec![
        ("average_pool", node("AveragePool", "f32", &[image], window)),
        ("max_pool", node("MaxPool", "f32", &[image], window)),
        ("conv", node("Conv", "f32", &[image, &[1, 1, 256, 256]], "")),
        ("conv_transpose", node("ConvTranspose", "f32", &[image, &[1, 1, 256, 256]], "")),
        ("matmul", node("MatMul", "i32", &[&[2048, 256], &[4, 256, 512]], "")),
        ("einsum", node("Einsum", "f32", &[&[2048, 256], &[256, 2048]], "equation: 'ij,jk'")),
        ("attention", node("Attention", "f32", &[tokens; 3], "") + ", opset: 23"),
        ("rnn", node("RNN", "f32", &[&[20_000, 1, 1], &[1, 700, 1], &[1, 700, 700]], "")),
        ("lrn", node("LRN", "f32", &[&[1, 200_000, 1, 1]], "size: 200000")),
        ("det", case(matrix, "{op: Det, in: a, out: y}")),
        ("dft", case(&signal, "{op: DFT, in: [a, n], out: y}")),
        ("roi_align", case(&rois, &format!("{{op: RoiAlign, in: [a, b, c], out: y, {lattice}}}"))),
        ("folded", case(&constant, &format!("{wide_pool}, {{op: Neg, in: p, out: y}}"))),
        ("inferred", case(&constant, &format!("{wide_pool}, {{op: NonZero, in: p, out: y}}"))),
        ("suppression", case(&boxes, "{op: NonMaxSuppression, in: [a, b, c], out: y}")),
    ]
}

/// `case`s beside one that passes.
fn project(cases: &[(&str, String)]) -> Project {
    let cases = cases.iter().map(|(name, keys)| (*name, keys.as_str()));
    Project::new().cases("cases/a.yaml", &Vec::from_iter(cases.chain([("small", PASSES)])))
}

#[test]
fn the_time_limit_stops_any_one_kernel() {
    let cases = slow_cases();
    for backend in ["embedded", "reference"] {
        let project = project(&cases);
        let text = printed(project.command(&["--timeout", "0.4", "--backend", backend]), 1);
        assert!(text.contains(&format!("1 passed, {} time", cases.len())), "{text}");
    }
}

/// `count` values of 1 MiB that are all live at once, and their sum.
fn many_live(count: usize) -> String {
    let parts = Vec::from_iter((0..count).map(|i| format!("p{i}")));
    let make = |part| format!("{{op: Expand, in: [a, s], out: {part}}}, ");
    format!(
        "inputs: {{a: {}}}, constants: {{s: {{dtype: i64, data: [131072]}}}}, \
         graph: [{}{{op: Sum, in: {parts:?}, out: t}}, {{op: ReduceMax, in: t, out: y}}], \
         expect: {{outputs: {{y: {{dtype: f64, data: [{count}]}}}}}}",
        ones("f64", &[1]),
        String::from_iter(parts.iter().map(make)),
    )
}

#[test]
fn each_way_to_exhaust_memory_is_refused_by_name() {
    let names = Vec::from_iter((0..12).map(|i| format!("x{i}")));
    let tensors = names.iter().map(|name| format!("{name}: {}", ones("f64", &[1 << 17])));
    let (tensors, sum) =
        (Vec::from_iter(tensors).join(", "), format!("{{op: Sum, in: {names:?}, out: y}}"));
    let endless = "{op: Loop, in: [n, c], out: y, attrs: {body: {params: [i, going], \
        graph: [{op: Identity, in: going, out: on}, {op: Neg, in: a, out: s}], outputs: [on, s]}}}";
    let looped = format!(
        "inputs: {{a: {}, n: {{dtype: i64, data: 1000000}}, c: {{dtype: bool, data: true}}}}",
        ones("f64", &[1 << 12])
    );
    let cases = [
        ("inputs", case(&format!("inputs: {{{tensors}}}"), &sum)),
        ("constants", case(&format!("constants: {{{tensors}}}"), &sum)),
        ("live", many_live(12)),
        ("scanned", case(&looped, endless)),
        // Its tensors hold 2 MiB, and its operand as f64 holds 8.
        ("scratch", node("MatMul", "f16", &[&[1 << 19], &[1 << 19]], "")),
    ];
    let ran = project(&cases).run(&["--max-case-bytes", "8MiB"]);
    let invalid =
        ["constants", "inputs", "live", "scanned", "scratch"].map(|it| format!("a::{it} invalid"));
    ran.is(2, &Vec::from_iter(invalid.iter().map(String::as_str).chain(["a::small passed"])));
    for refused in &ran.cases()[..cases.len()] {
        let message = refused["message"].as_str().unwrap();
        assert!(message.contains("over the limit of 8 MiB for one case"), "{message}");
        assert!(message.contains("needs at least") && message.contains("--max-case-bytes"));
    }
}

#[test]
fn cases_that_fit_alone_pass_together() {
    let cases = ["a", "b", "c", "d"].map(|name| (name, many_live(4)));
    let flags = ["--max-case-bytes", "8MiB", "--jobs", "4", "--backend", "reference"];
    let project = project(&cases);
    assert!(printed(project.command(&flags), 0).contains("5 passed"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_limit_follows_ulimit() {
    // Each tensor is legal, and together the device's tiles would hold 3 GiB.
    let parts = Vec::from_iter((0..48).map(|i| format!("p{i}")));
    let make = |part| format!("{{op: RandomUniform, out: {part}, attrs: {{shape: [16777216]}}}}, ");
    let nodes =
        format!("{}{{op: Sum, in: {parts:?}, out: y}}", String::from_iter(parts.iter().map(make)));
    let project = project(&[("greedy", case("device: {tiles: 4, tile_memory: 2GiB}", &nodes))]);
    let mut shell = Command::new("sh");
    let script = "ulimit -v 1048576 && exec \"$0\" run --timeout 1";
    shell.current_dir(project.path("")).args(["-c", script, env!("CARGO_BIN_EXE_tensorcase")]);
    let text = printed(shell, 2);
    assert!(text.contains("limit of 576 MiB for one case") && text.contains("1 passed"), "{text}");
}
