#!/usr/bin/env bash
# Checks the last commit as its users get it: as a package, installed from that package and from
# git, and as another crate's dependency. Uncommitted changes are not seen.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD

# Every build below shares one set of dependencies, and none is optimised.
mkdir -p "${CARGO_TARGET_DIR:=target}"
CARGO_TARGET_DIR=$(cd "$CARGO_TARGET_DIR" && pwd)/check-release
export CARGO_TARGET_DIR CARGO_INCREMENTAL=0
export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off
export CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 CARGO_PROFILE_RELEASE_DEBUG=false
unset GITHUB_ACTIONS

work=$(mktemp -d)
# Cargo names its own copies of a repository after it, so this name finds ours and no others.
clone=$work/tensorcase-$(basename "$work" | tr -cd '[:alnum:]')
forget_clone() { rm -rf "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$(basename "$clone")"-*; }
trap 'forget_clone; rm -rf "$work"' EXIT

step() { echo "check-release: $*"; }
fail() { echo "check-release: $*" >&2 && exit 1; }

# Tries the program under $work/$1 in an empty directory, as the README tells its users to.
try_installed() (
    mkdir "$work/$1/home"
    cd "$work/$1/home"
    PATH=$work/$1/bin:$PATH
    awk '/^## /{here = $0 == "## Installed"} here && /^```/{code = !code; next} here && code' \
        "$clone/README.md" >readme.sh
    bash -e readme.sh >log 2>errors || fail "the README's commands failed: $(tail log errors)"
    # A program that had looked for its source would have said so.
    ! grep '^note:' errors || fail "the program does not carry its own suite"

    for part in cases fixtures adapters/protocol.py adapters/onnxruntime_backend.py; do
        diff -r "$clone/$part" "standard/$part" || fail "$part is not the commit's"
    done
    count=$(tensorcase list "$clone/cases" | wc -l)
    grep -q "^$((count)) passed" <(tr -d , <log) || fail "the README's commands skip the suite"

    tensorcase run mine/cases --json r.json --junit r.xml --markdown r.md --html r.html >log
    for report in r.json r.xml r.html; do
        grep -q starter::add_a_row "$report" || fail "$report lacks the starter's cases"
    done
    grep -q passed r.md || fail "r.md has no result"
)

step "packaging"
git -c advice.detachedHead=false clone --quiet "$root" "$clone"
cd "$clone"
# Each run builds from new paths, so what the last one left of this crate is of no use.
rm -rf "$CARGO_TARGET_DIR/package"
cargo clean --quiet --release --package tensorcase
cargo package --quiet --locked --no-verify
package=$(echo "$CARGO_TARGET_DIR"/package/tensorcase-*.crate)
(($(wc -c <"$package") < 10000000)) || fail "the package is too large for crates.io"
source=$work/source
mkdir "$source"
# With -m, since the package's fixed dates would make an earlier build look current.
tar -xzmf "$package" -C "$source" --strip-components 1
for part in cases fixtures tests LICENSE-MIT LICENSE-APACHE; do
    diff -r "$clone/$part" "$source/$part" || fail "the package lacks some of $part"
done

step "installing from the package"
cargo install --quiet --locked --path "$source" --root "$work/packaged"

step "building the package's tests, and following the links of its docs"
cargo test --quiet --locked --release --tests --manifest-path "$source/Cargo.toml" docs:: \
    >"$work/log" 2>&1 || fail "the package's tests failed: $(tail -n 60 "$work/log")"

step "depending on the package"
example=$source/examples/own_backend
cp -R "$clone/examples/own_backend" "$example"
cp "$source/Cargo.lock" "$example"
cargo test --quiet --release --manifest-path "$example/Cargo.toml" >"$work/log" ||
    fail "the example crate failed: $(tail -n 40 "$work/log")"

step "running the packaged program, without its source"
rm -rf "$source"
try_installed packaged

step "installing from git"
cargo install --quiet --locked --git "file://$clone" --root "$work/git" tensorcase
forget_clone
try_installed git

step "passed"
