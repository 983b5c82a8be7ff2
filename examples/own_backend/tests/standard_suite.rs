//! The cases that come with tensorcase, on the toy.

fn main() -> std::process::ExitCode {
    tensorcase::Suite::new(tensorcase::standard_suite()).backend(own_backend::Toy).main()
}
