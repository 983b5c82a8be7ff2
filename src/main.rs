//! The `tensorcase` program.

// glibc's allocator slows down as a long run's outcomes fragment its heap. mimalloc is written in C,
// and on this target Rust needs a C compiler anyway, to link.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    restart_with_small_arenas();
    tensorcase::cli_main()
}

/// mimalloc reserves a gibibyte before `main` and never gives back address space, which `ulimit -v`
/// counts. Only the environment can tell it otherwise in time.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn restart_with_small_arenas() {
    use rustix::process::{Resource, getrlimit};
    use std::os::unix::process::CommandExt;

    const RESERVE: &str = "MIMALLOC_ARENA_RESERVE";
    if getrlimit(Resource::As).current.is_some()
        && std::env::var_os(RESERVE).is_none()
        && let (Ok(program), Some(name)) = (std::env::current_exe(), std::env::args_os().next())
    {
        // If this fails, the run goes on with less room.
        _ = std::process::Command::new(program)
            .arg0(name)
            .args(std::env::args_os().skip(1))
            .envs([(RESERVE, "32MiB"), ("MIMALLOC_ARENA_MAX_OBJECT_SIZE", "4MiB")])
            .exec();
    }
}
