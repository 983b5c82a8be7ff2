#!/usr/bin/env bash
# Lints and type-checks the Python in this repository, and checks that what it generates is current.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/python-env.sh

"$python" -m ruff check .
"$python" -m ruff format --check .
"$python" -m mypy --strict .
"$python" scripts/write_signatures.py --check
"$python" scripts/write_codebooks.py --check
"$python" scripts/write_fixtures.py --check
"$python" scripts/check_schema.py
"$python" scripts/check_bug_quotes.py
