"""Drives the HTML report in headless Chromium. Run it through scripts/check-browser.sh.

Its arguments are the tensorcase program and, to run only some checks, parts of their names.
"""

import sys
import tempfile
from pathlib import Path

from html_checks import content, navigation
from html_checks.page import Page, start_browser


def main() -> None:
    tensorcase, *parts = sys.argv[1:]
    checks = {
        name: check
        for name, check in (vars(content) | vars(navigation)).items()
        if name.startswith("check_") and any(part in name for part in parts or [""])
    }
    if not checks:
        sys.exit("no check has such a name")
    with tempfile.TemporaryDirectory() as directory, start_browser() as browser:
        page = Page(browser, Path(tensorcase).resolve(), Path(directory))
        for name, check in checks.items():
            print(name, flush=True)
            check(page)
            # A script's error would be here, and so would a request that the page's policy refused.
            errors = browser.execute("getLog", {"type": "browser"})["value"]
            assert not errors, errors
    print("the HTML report works in Chromium")


if __name__ == "__main__":
    main()
