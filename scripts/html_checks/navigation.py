"""How a reader gets about the page."""

from typing import Any

from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from .page import Page, case

RERUN = "tensorcase run a.yaml --exact --filter 'wrong'"


def mixed() -> list[dict[str, Any]]:
    return [
        case("crash", "crashed", "Exp", tags=["edge"]),
        case("fine", "passed", tags=["edge"]),
        case("wrong", "failed", rerun=RERUN),
        *(case(f"z{i:03}", "passed", f"Op{i % 40}") for i in range(250)),
    ]


def check_that_filters_combine_and_have_addresses(page: Page) -> None:
    def state() -> tuple[object, ...]:
        chosen = page.texts("#totals [aria-pressed=true], #filters button")
        return page.one("#matches").text, page.one("#search").get_property("value"), chosen

    def reach(wanted: tuple[object, ...]) -> None:
        WebDriverWait(page.browser, 60, 0.05).until(lambda _: state() == wanted)

    page.show(mixed())
    states = [state()]
    for status in ["failed", "crashed"]:
        page.one(f"[data-status={status}]").click()
        states.append(state())
    assert page.listed() == ["crash", "wrong"]
    for button, left in [("#only", "crash"), ("#exclude", "wrong")]:
        Select(page.one("#tag")).select_by_value("edge")
        page.one(button).click()
        assert page.listed() == [left]
        states.append(state())
    page.one("#search").send_keys("nothing")
    assert page.listed() == []
    states.append(state())

    for earlier in reversed(states[:-1]):
        page.browser.back()
        reach(earlier)
    for later in states[1:]:
        page.browser.forward()
        reach(later)
    page.visit(page.fragment())
    assert state() == states[-1]
    page.one("#clear").click()
    assert state() == states[0]


def check_the_addresses_of_causes_and_cases(page: Page) -> None:
    page.show(mixed())
    for position, smallest in enumerate(page.texts("#causes code")):
        page.all("#causes a")[position].click()
        page.visit(page.fragment())
        assert page.listed() == [smallest] and page.is_in_sight(page.one("#cases summary"))

    page.visit("#case=z220")
    opened = page.one("#cases [open] summary code")
    assert opened.text == "z220" and page.is_in_sight(opened)
    page.one("#earlier").click()
    page.press(Keys.ENTER)
    assert page.fragment() == "#case=z196"
    page.visit("#case=lost&cause=99")
    assert page.one("#notice").text == "This view has no case lost."


def check_that_a_red_cell_shows_its_failure(page: Page) -> None:
    page.show(mixed())
    page.script("scrollTo(0, 2500)")
    page.cell("Neg f32").click()
    assert page.listed() == ["wrong", "fine"]
    assert page.is_in_sight(page.one("#cases [open] summary"))


def check_the_keyboard(page: Page) -> None:
    page.show(mixed())
    page.press(Keys.TAB, Keys.ARROW_RIGHT, Keys.SPACE)
    assert page.listed() == ["wrong"]
    assert page.press(Keys.TAB * 3) == page.one("#search")
    assert page.press(Keys.TAB * 4, Keys.ENTER, Keys.TAB, Keys.ENTER).text == "Exp"
    below = page.press(Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.ENTER)
    assert below == page.cell("Neg f32") and page.listed() == ["wrong", "fine"]
    assert page.all("#grid button:not([tabindex='-1'])") == [below]
    assert page.press("/") == page.one("#search") and page.fragment() == "#op=Neg&dtype=f32"


def check_copying_the_rerun_command(page: Page) -> None:
    for has_clipboard in [True, False]:
        command = f"{RERUN} # {has_clipboard}"
        page.show([case("wrong", "failed", rerun=command)])
        if not has_clipboard:
            page.script("delete Navigator.prototype.clipboard")
        page.one(".copy").click()
        WebDriverWait(page.browser, 60).until(lambda _: page.one(".copy").text == "Copied")
        page.one("#search").click()
        paste = ActionChains(page.browser).key_down(Keys.CONTROL).send_keys("v")
        paste.key_up(Keys.CONTROL).perform()
        assert page.one("#search").get_property("value") == command


def check_a_narrow_window(page: Page) -> None:
    long = "long_" * 30
    statuses = ["passed", "skipped", "unsupported", "xfailed", "failed", "timeout", "crashed"]
    old = [case(long + status, "passed") for status in statuses]
    new = [case(long + it, it, message=long, source=long, rerun=long) for it in statuses]
    size = {"width": 420, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    page.devtools("Emulation.setDeviceMetricsOverride", **size)
    page.open("report", page.store("old.json", old), page.store("new.json", new))
    assert page.script("return document.documentElement.scrollWidth") <= 420
    grid = page.one(".scroll")
    page.script("arguments[0].scrollIntoView(); arguments[0].scrollLeft = 9999", grid)
    assert page.script("return arguments[0].scrollLeft", grid) > 0
    assert page.is_in_sight(page.one("#grid th button"))
    page.devtools("Emulation.clearDeviceMetricsOverride")


def check_many_cases(page: Page) -> None:
    page.show([case(f"c::n{i:05}", "passed" if i % 10 else "failed") for i in range(90_000)])
    assert page.texts("#totals button") == ["81,000 passed", "9,000 failed"]
    assert len(page.all("#cases details")) == 100
    page.one("#more").click()
    assert len(page.all("#cases details")) == 200
    page.one("#search").send_keys("N8999")
    assert page.one("#matches").text == "10 of 90,000"
    page.one("#totals .bad").click()
    assert page.listed() == ["c::n89990"]
    page.visit("#case=c::n77777")
    assert page.texts("#cases [open] code") == ["c::n77777"]
    assert len(page.all("#cases details")) == 100
