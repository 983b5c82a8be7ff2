//! The `tensorcase` program.

fn main() -> std::process::ExitCode {
    tensorcase::cli_main()
}
