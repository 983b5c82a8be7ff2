"""Drives the HTML report in headless Chromium. Run it through scripts/check-browser.sh."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

MARKUP = "</script><!--<script><img src=x onerror=\"document.title='run'\">`|@someone"

CASES = """\
cases:
  - name: last_column
    tags: [edge]
    inputs: {a: {dtype: f32, data: [[1, 2, 3], [4, 5, 6]]}}
    graph: [{op: Neg, in: a, out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[-1, -2, 3], [-4, -5, 6]]}}}
  - name: near
    inputs: {a: {dtype: f16, data: [1024]}}
    graph: [{op: Neg, in: a, out: y}]
    expect: {outputs: {y: {dtype: f16, data: [-1025]}}}
"""


def program(*names: str) -> str:
    found = next(filter(None, map(shutil.which, names)), None)
    return found or sys.exit(f"{names[0]} is not on the PATH")


def start_browser() -> WebDriver:
    options = Options()
    options.binary_location = program("chromium", "chromium-browser", "google-chrome")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync window-size=1400,900"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"
    for flag in flags.split():
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return WebDriver(options=options, service=Service(program("chromedriver")))


class Page:
    def __init__(self, browser: WebDriver, tensorcase: Path, directory: Path) -> None:
        self.browser, self.tensorcase, self.directory = browser, tensorcase, directory

    def open(self, *arguments: str) -> None:
        """Every report here has a failure or a regression."""
        command = [str(self.tensorcase), *arguments, "--html", "out.html"]
        ran = subprocess.run(command, cwd=self.directory, capture_output=True, text=True)
        assert ran.returncode == 1, ran.stderr
        self.browser.get((self.directory / "out.html").as_uri())

    def store(self, name: str, cases: list[dict[str, Any]], backend: str = "engine") -> str:
        report = {"format": 1, "backend": {"name": backend, "version": "1"}, "summary": {}}
        (self.directory / name).write_text(json.dumps(report | {"cases": cases}))
        return name

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector: str) -> WebElement:
        return WebDriverWait(self.browser, 60).until(lambda _: self.all(selector))[0]

    def texts(self, selector: str) -> list[str]:
        return [found.text for found in self.all(selector)]


def check_a_real_run(page: Page) -> list[dict[str, Any]]:
    (page.directory / "a.yaml").write_text(CASES)
    page.open("run", "a.yaml", "--json", "a.json")
    direct = (page.directory / "out.html").read_text()
    page.open("report", "a.json")
    assert (page.directory / "out.html").read_text() == direct

    assert page.texts("#totals button") == ["1 passed", "1 failed"]
    assert page.one(".source").text.split() == CASES.split("- name: near")[0].split()[1:]
    assert "[1, 2] -6.0 6.0" in page.one(".mismatch table").text
    cells = [(c.get_dom_attribute("x"), c.get_dom_attribute("y")) for c in page.all("rect")]
    assert cells == [("2", "0"), ("2", "1")]

    assert page.one("[title='Neg f64: untested']") and not page.all("[title^='Neg u8']")
    page.one("[title='Neg f16: 1 passed, worst 1 ULP']").click()
    assert page.texts("summary code") == ["a::near"]
    page.one("#clear").click()
    page.one("option[value=edge]").click()
    assert page.texts("summary code") == ["a::last_column"]
    page.one("#all-ops").click()
    assert page.one("[title='Conv f32: untested']")
    cases: list[dict[str, Any]] = json.loads((page.directory / "a.json").read_text())["cases"]
    return cases


def check_that_text_stays_text(page: Page, failed: dict[str, Any]) -> None:
    text = MARKUP + "\x1b\u202e"
    case = failed | dict.fromkeys(["id", "file", "message", "source", "doc", "rerun"], text)
    ops = [text, "constructor", "__proto__"]
    case |= {"tags": [text], "ops": ops, "exercises": {op: [text] for op in ops}}
    page.open("report", page.store("text.json", [case], backend=text))
    shown = MARKUP + r"\u{1b}\u{202e}"
    assert page.one(".source").text == page.one("summary code").text == shown
    assert page.browser.title == f"tensorcase on {shown} 1"
    assert not page.all("img") and len(page.all("script")) == 2


def check_many_cases(page: Page, failed: dict[str, Any], passed: dict[str, Any]) -> None:
    cases = [(passed if i % 10 else failed) | {"id": f"c::n{i:05}"} for i in range(20_000)]
    page.open("report", page.store("many.json", cases))
    assert page.texts("#totals button") == ["18,000 passed", "2,000 failed"]
    assert len(page.all("details")) == 100
    page.one("#more").click()
    assert len(page.all("details")) == 200
    page.one("#search").send_keys("N1999")
    assert page.one("#matches").text == "10 of 20,000"
    page.one("#totals .bad").click()
    assert page.texts("summary code") == ["c::n19990"]


def check_a_comparison(page: Page, failed: dict[str, Any], passed: dict[str, Any]) -> None:
    old = [passed | {"id": "broken"}, failed | {"id": "fixed"}, passed | {"id": "gone"}]
    new = [failed | {"id": "broken"}, passed | {"id": "fixed"}]
    page.open("report", page.store("old.json", old), page.store("new.json", new))
    assert page.texts("#changes button") == ["1 newly failing", "1 vanished", "1 newly passing"]
    assert page.texts("summary code") == ["broken", "gone", "fixed"]
    page.one("#changes .good").click()
    assert page.texts("summary .quiet") == ["failed → passed"]


def main() -> None:
    with tempfile.TemporaryDirectory() as directory, start_browser() as browser:
        page = Page(browser, Path(sys.argv[1]).resolve(), Path(directory))
        failed, passed = check_a_real_run(page)
        check_that_text_stays_text(page, failed)
        check_many_cases(page, failed, passed)
        check_a_comparison(page, failed, passed)
        # A script's error would be here, and so would a request that the page's policy refused.
        errors = browser.execute("getLog", {"type": "browser"})["value"]
        assert not errors, errors
    print("the HTML report works in Chromium")


if __name__ == "__main__":
    main()
