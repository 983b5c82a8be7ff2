#!/usr/bin/env bash
# Lints and type-checks the Python in this repository, and checks that what it generates is current.
# Needs Python 3.11 or later; set PYTHON to choose one.
set -euo pipefail
cd "$(dirname "$0")/.."

venv=target/venv
# The copy is made last, so an install that was cut short is done again.
if ! cmp -s scripts/requirements.txt "$venv/requirements.txt" || [ ! -x "$venv/bin/python" ]; then
    "${PYTHON:-python3}" -m venv --clear "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
        --requirement scripts/requirements.txt
    cp scripts/requirements.txt "$venv/requirements.txt"
fi

python=$venv/bin/python
"$python" -m ruff check .
"$python" -m ruff format --check .
"$python" -m mypy --strict .
"$python" scripts/write_signatures.py --check
"$python" scripts/write_fixtures.py --check
