#!/usr/bin/env bash
# Builds and runs the example backend crate, on the dependencies that are built already.
set -euo pipefail
cd "$(dirname "$0")/.."

export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}"
cp Cargo.lock examples/own_backend/
cargo fmt --check --manifest-path examples/own_backend/Cargo.toml
cargo test --quiet --manifest-path examples/own_backend/Cargo.toml
