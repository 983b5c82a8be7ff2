#!/usr/bin/env bash
# Fuzzes each of our readers for SECONDS (default 600). With 0, only replays the known inputs.
# Installs cargo-fuzz if it is missing, and needs a C++ compiler for libFuzzer.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-600}
budget=-max_total_time=$seconds profile=--release
# A replay takes seconds, so optimising for it would be minutes lost.
if [ "$seconds" = 0 ]; then budget=-runs=0 profile=--dev; fi
cargo fuzz --version >/dev/null 2>&1 || cargo install --quiet --locked --debug cargo-fuzz
cp Cargo.lock fuzz/

for target in case_file data_set npy onnx reply safetensors; do
    mkdir -p "fuzz/corpus/$target"
    # The library has no unsafe code, so a sanitizer, and with it nightly Rust, would add nothing.
    cargo fuzz run "$profile" --sanitizer none --codegen-units 16 "$target" \
        "fuzz/corpus/$target" "tests/data/fuzz/$target" -- \
        "$budget" -max_len=4096 -timeout=40 -rss_limit_mb=2048
done
