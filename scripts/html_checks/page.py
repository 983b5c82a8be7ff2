"""The browser, and a report that is open in it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait


def case(id: str, status: str, op: str = "Neg", **fields: Any) -> dict[str, Any]:
    """With only the fields that the first release wrote, unless more are given."""
    message = None if status == "passed" else f"it {status}"
    entry = {"id": id, "file": "a.yaml", "line": 1, "status": status, "message": message}
    return entry | {"seconds": 0, "tags": [], "ops": [op], "exercises": {op: ["f32"]}} | fields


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
        self.visit("")

    def visit(self, fragment: str) -> None:
        """Loads the page afresh, as someone would who was sent its address."""
        self.browser.get("about:blank")
        self.browser.get((self.directory / "out.html").as_uri() + fragment)

    def show(self, cases: list[dict[str, Any]], **fields: Any) -> None:
        self.open("report", self.store("stored.json", cases, **fields))

    def store(
        self, name: str, cases: list[dict[str, Any]], backend: str = "engine", **fields: Any
    ) -> str:
        report = {"format": 1, "backend": {"name": backend, "version": "1"}, "summary": {}}
        (self.directory / name).write_text(json.dumps(report | fields | {"cases": cases}))
        return name

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector: str) -> WebElement:
        return WebDriverWait(self.browser, 60).until(lambda _: self.all(selector))[0]

    def texts(self, selector: str) -> list[str]:
        return [found.text for found in self.all(selector)]

    def listed(self) -> list[str]:
        return self.texts("#cases summary code")

    def cell(self, pair: str) -> WebElement:
        return self.one(f"#grid td [title^='{pair}:']")

    def fragment(self) -> str:
        return "#" + urlsplit(self.browser.current_url).fragment

    def press(self, *keys: str) -> WebElement:
        """Returns what has the focus afterwards."""
        ActionChains(self.browser).send_keys(*keys).perform()
        return self.browser.switch_to.active_element

    def script(self, code: str, *arguments: Any) -> Any:
        return self.browser.execute_script(code, *arguments)

    def devtools(self, command: str, **parameters: Any) -> None:
        self.browser.execute("executeCdpCommand", {"cmd": command, "params": parameters})

    def is_in_sight(self, found: WebElement) -> bool:
        """Whether its middle is in the window, with nothing over it."""
        code = """const box = arguments[0].getBoundingClientRect();
            const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return arguments[0].contains(top)"""
        return bool(self.script(code, found))
