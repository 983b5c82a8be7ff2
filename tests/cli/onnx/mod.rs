//! ONNX models and test directories.

#[cfg(unix)]
mod delivery;
mod model_files;
mod proto;
mod test_directories;

use crate::project::{Project, text};
use proto::{Message, tensor};

/// A test `t` that feeds x = [1, -2].
fn test(model: Message, want: &[f32]) -> Project {
    Project::new()
        .file("t/model.onnx", model)
        .file("t/test_data_set_0/input_0.pb", tensor("", &[1.0, -2.0]))
        .file("t/test_data_set_0/output_0.pb", tensor("", want))
}

#[track_caller]
fn passes(project: &Project) {
    project.run(&["t"]).is(0, &["t passed"]);
}

#[track_caller]
fn refused(project: &Project, status: &str, why: &str) {
    let ran = project.run(&["t"]);
    let message = text(&ran.is(2, &[&format!("t {status}")]).cases()[0]["message"]);
    assert!(message.contains(why), "{message}");
}
