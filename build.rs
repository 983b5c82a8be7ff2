//! Packs the standard suite into the program, for `tensorcase init --standard`.
//!
//! A copy of the source that cargo unpacked or fetched may be deleted once the program is
//! installed, so its suite is packed, and packed again if it changes. In a checkout, editing a case
//! must rebuild nothing. There the program reads the checkout's own files, which cannot be stale,
//! and only a release build packs a spare copy, in case it outlives the checkout.

#[path = "src/cli/standard/listing.rs"]
mod listing;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A checkout may hold fixtures of any size, which must not end up in the program.
const MOST_SPARE_BYTES: usize = 32 << 20;

fn main() -> io::Result<()> {
    let variable = |name| env::var_os(name).expect("cargo sets it");
    let (root, out) = (PathBuf::from(variable("CARGO_MANIFEST_DIR")), variable("OUT_DIR"));
    // `cargo package` leaves the first of these, and cargo's own checkouts have the second.
    let is_checkout = !["Cargo.toml.orig", ".cargo-ok"].iter().any(|mark| root.join(mark).exists());

    let (watched, packed): (&[&str], _) = if !is_checkout {
        (&listing::PARTS, pack(&root, usize::MAX)?)
    } else if variable("PROFILE") == "release" {
        // The spare copy is taken whenever the program has to be compiled anyway.
        (&["src"], pack(&root, MOST_SPARE_BYTES).unwrap_or_default())
    } else {
        (&["build.rs"], Packed::default())
    };
    for path in watched {
        println!("cargo::rerun-if-changed={path}");
    }
    if is_checkout {
        println!("cargo::rustc-env=TENSORCASE_CHECKOUT={}", root.display());
    }
    fs::write(Path::new(&out).join("standard.bin"), packed.bytes)?;
    fs::write(Path::new(&out).join("standard.rs"), format!("&{:?}", packed.index))
}

#[derive(Default)]
struct Packed {
    /// Each file's name, and its range of `bytes`.
    index: Vec<(String, std::ops::Range<usize>)>,
    bytes: Vec<u8>,
}

fn pack(root: &Path, most_bytes: usize) -> io::Result<Packed> {
    let mut packed = Packed::default();
    for name in listing::files(root)? {
        let (path, start) = (root.join(&name), packed.bytes.len());
        if fs::metadata(&path)?.len() > most_bytes.saturating_sub(start) as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        packed.bytes.extend(fs::read(path)?);
        packed.index.push((name, start..packed.bytes.len()));
    }
    Ok(packed)
}
