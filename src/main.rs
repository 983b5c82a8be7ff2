//! The `tensorcase` program.

// glibc's allocator slows down as a long run's outcomes fragment its heap. mimalloc is written in C,
// and on this target Rust needs a C compiler anyway, to link.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tensorcase::cli_main()
}
