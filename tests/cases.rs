//! Every case under `cases/`, one test each.

fn main() -> std::process::ExitCode {
    tensorcase::Suite::new("cases").main()
}
