# shellcheck shell=bash
# Source this from the repository's root. It sets $python to an interpreter that has
# scripts/requirements.txt installed. Needs Python 3.11 or later; set PYTHON to choose one.
venv=target/venv
# The copy is made last, so an install that was cut short is done again.
if ! cmp -s scripts/requirements.txt "$venv/requirements.txt" || [ ! -x "$venv/bin/python" ]; then
    "${PYTHON:-python3}" -m venv --clear "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
        --requirement scripts/requirements.txt
    cp scripts/requirements.txt "$venv/requirements.txt"
fi

python=$venv/bin/python
