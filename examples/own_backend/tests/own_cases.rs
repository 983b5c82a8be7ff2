//! This crate's own cases, on the toy.

fn main() -> std::process::ExitCode {
    tensorcase::Suite::new("cases").backend(own_backend::Toy).main()
}
