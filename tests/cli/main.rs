//! The `tensorcase` program, tried as a user would try it.

mod backends;
mod baseline;
mod case_files;
mod children;
mod cost;
mod docs;
mod explain;
mod export;
mod finding;
mod fuzz;
mod incomplete;
mod mistakes;
mod must_fail;
mod onnx;
mod project;
mod refusals;
mod report_paths;
mod reports;
mod statuses;
mod stored;
mod symptoms;
mod tolerances;
mod vacuous;
mod writing;
