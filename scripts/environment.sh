# shellcheck shell=bash
# usage: environment DIRECTORY PIP_ARGUMENT...
# Prints the path of an interpreter that has these packages. Set PYTHON to choose its base.
environment() {
    local directory=$1
    shift
    if [ "$(cat "$directory/packages" 2>/dev/null)" != "$*" ] || [ ! -x "$directory/bin/python" ]; then
        # `set -e` does not reach into $(...), and an install that failed must not be recorded.
        "${PYTHON:-python3}" -m venv --clear "$directory" >&2 || return
        "$directory/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
            "$@" >&2 || return
        echo "$*" > "$directory/packages"
    fi
    echo "$directory/bin/python"
}
