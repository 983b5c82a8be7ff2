//! Our own readers, as entry points for `cargo fuzz`. Any bytes may give an error, and none may
//! panic, hang or exhaust memory. This is no part of the library's API.

use std::path::PathBuf;

use tempfile::TempDir;

use crate::case::{LoadOptions, Subject, load_all, load_file, load_onnx_test};
use crate::infer::Facts;
use crate::limits::Limits;
use crate::onnx::{self, Model};
use crate::tensor::safetensors::Safetensors;
use crate::tensor::{DType, npy};

/// Low enough that a legal tensor does not look like a leak.
const MAX_TENSOR_BYTES: usize = 1 << 20;

thread_local! {
    static SCRATCH: TempDir = TempDir::new().expect("a temporary directory");
}

fn limits() -> Limits {
    Limits { max_tensor_bytes: MAX_TENSOR_BYTES, ..Limits::default() }
}

fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    let path = SCRATCH.with(|scratch| scratch.path().join(name));
    std::fs::write(&path, bytes).expect("a writable temporary directory");
    path
}

/// Loads a case file, and infers the types of its first few graphs.
pub fn case_file(bytes: &[u8]) {
    let options = LoadOptions { limits: limits(), ..LoadOptions::default() };
    for entry in load_file(&saved("a.yaml", bytes), None, &options, &|_| true).iter().take(8) {
        match entry.case.as_ref().map(|case| &case.subject) {
            Ok(Subject::Graph(case)) => _ = case.graph.build().map(|graph| Facts::of_graph(&graph)),
            Ok(_) => {}
            Err(mistake) => _ = mistake.to_string(),
        }
    }
}

/// Reads the bytes as an `.npy`, and as an `.npz`.
pub fn npy(bytes: &[u8]) {
    let path = &saved("a.npy", bytes);
    for (key, dtype) in [(None, None), (None, Some(DType::BF16)), (Some("second"), None)] {
        let (source, reader) = (npy::Source { path, key, dtype }, npy::Reader::default());
        if let Ok(tensor) = reader.read(source, MAX_TENSOR_BYTES) {
            assert_eq!(reader.read_type(source).as_ref(), Ok(tensor.ty()));
        }
    }
}

/// Reads every tensor of a `.safetensors` file.
pub fn safetensors(bytes: &[u8]) {
    let Ok(file) = Safetensors::open(&saved("a.safetensors", bytes)) else { return };
    for key in file.keys() {
        if let Ok(tensor) = file.read(&key, MAX_TENSOR_BYTES) {
            assert_eq!(file.read_type(&key).as_ref(), Ok(tensor.ty()));
        }
    }
}

/// Reads the bytes as the `.npz` data set of a test whose model has one input and one output.
pub fn data_set(bytes: &[u8]) {
    let model = include_bytes!("../tests/data/case_file/fixtures/neg.onnx");
    let parts = [saved("model.onnx", model), saved("test_data_0.npz", bytes)];
    let options = LoadOptions { limits: limits(), ..LoadOptions::default() };
    let test = load_onnx_test(parts[0].parent().expect("a directory"), &parts, &options);
    if let Ok(Subject::Graph(case)) = test.map(|test| test.subject) {
        _ = load_all(&case.runs[0].inputs);
    }
}

/// Imports the bytes as a model and infers its types, and reads them as a tensor, a sequence and
/// an optional.
pub fn onnx(bytes: &[u8]) {
    let path = saved("model.onnx", bytes);
    _ = onnx::read_tensor(&path, limits());
    for name in ["seq(f32)", "optional(string)", "optional(seq(i4))"] {
        _ = onnx::read_container(&path, DType::from_name(name).expect("a dtype"), limits());
    }
    let Ok(model) = Model::read(&path, limits()) else { return };
    let Ok(outline) = model.outline_even_if_opaque() else { return };
    let streams: Vec<_> = outline.inputs.into_iter().map(|input| (input.name, input.ty)).collect();
    _ = model.graph(&streams, &outline.outputs).map(|graph| Facts::of_graph(&graph));
}

/// Takes the first line as a backend's reply, and the rest as the file `0.npy` that it may name.
pub fn reply(bytes: &[u8]) {
    let (line, file) =
        bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len()));
    let path = saved("0.npy", file.get(1..).unwrap_or_default());
    crate::backend::read_reply(line, path.parent().expect("a directory"), &limits());
}

#[cfg(test)]
mod tests {
    /// Seeds and findings are kept under `tests/data/fuzz`, in a folder named after its target.
    #[test]
    fn no_seed_or_finding_breaks_a_reader() {
        type Reader = fn(&[u8]);
        let readers: [(_, Reader); 6] = [
            ("case_file", super::case_file),
            ("data_set", super::data_set),
            ("npy", super::npy),
            ("onnx", super::onnx),
            ("reply", super::reply),
            ("safetensors", super::safetensors),
        ];
        for (target, read) in readers {
            let files: Vec<_> =
                std::fs::read_dir(format!("tests/data/fuzz/{target}")).unwrap().collect();
            assert!(!files.is_empty());
            files.into_iter().for_each(|file| read(&std::fs::read(file.unwrap().path()).unwrap()));
        }
    }
}
