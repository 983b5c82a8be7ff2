//! How much memory the system lets this process use.

use std::fs::read_to_string;
use std::path::Path;
use std::sync::LazyLock;

/// The cap that `ulimit -v` puts on this process, in bytes.
pub(crate) fn address_space() -> usize {
    #[cfg(unix)]
    if let Some(cap) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return cap.try_into().unwrap_or(usize::MAX);
    }
    usize::MAX
}

/// The least of what `ulimit -v`, the control group and the machine allow.
pub(super) fn usable_memory() -> usize {
    static BYTES: LazyLock<usize> = LazyLock::new(|| {
        let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
        let group = control_group_limit(&groups, Path::new("/sys/fs/cgroup"));
        // Threads may take a quarter of the address space.
        group.into_iter().chain(physical_memory()).fold(address_space() / 4 * 3, usize::min)
    });
    *BYTES
}

fn physical_memory() -> Option<usize> {
    if cfg!(target_os = "macos") {
        let mut sysctl = std::process::Command::new("/usr/sbin/sysctl");
        let printed = sysctl.args(["-n", "hw.memsize"]).output().ok()?.stdout;
        return String::from_utf8(printed).ok()?.trim().parse().ok();
    }
    let table = read_to_string("/proc/meminfo").ok()?;
    let total = table.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
    total.split_whitespace().next()?.parse::<usize>().ok()?.checked_mul(1 << 10)
}

/// The lowest limit on the process's group or one above it, in either version of control groups.
/// A container sees its own group at `root`, whatever path `groups` gives.
fn control_group_limit(groups: &str, root: &Path) -> Option<usize> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|it| it == "memory") => {
                (root.join(controllers), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let read = |group| read_to_string(mount.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(read).min()
    };
    groups.lines().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_above_a_group_holds() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("a/memory.max", "3000\n"),
            ("a/b/memory.max", "max\n"),
            ("a/b/c/memory.max", "5000\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let limit = |groups| control_group_limit(groups, root.path());
        assert_eq!(limit("0::/a/b/c\n"), Some(3000));
        assert_eq!(limit("4:memory:/docker/1\n3:cpu:/a\n0::/\n"), Some(7000));
        assert_eq!(limit("0::/other\n"), None);
    }
}
