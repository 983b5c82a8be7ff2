#!/usr/bin/env bash
# Tests the HTML report in headless Chromium, which must be on the PATH with its chromedriver.
# With --install, gets both from apt if either is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "${1:-}" = --install ] && ! type chromium chromedriver >/dev/null 2>&1; then
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends chromium chromium-driver
fi
source scripts/python-env.sh

cargo build --locked
"$python" scripts/check_html_report.py "${CARGO_TARGET_DIR:-target}/debug/tensorcase"
