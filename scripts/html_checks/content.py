"""What the page says."""

from .page import Page, case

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


TABLE = """\
x-graph: &negate [{op: Neg, in: a, out: y}]
cases:
  - name: table
    each:
ROWS
    inputs: {a: {dtype: i32, shape: [70], fill: $x}}
    graph: *negate
    expect: {outputs: {y: {dtype: i32, shape: [70], fill: $y}}}
"""


def check_a_real_run(page: Page) -> None:
    (page.directory / "a.yaml").write_text(CASES)
    page.open("run", "a.yaml", "--json", "a.json")
    direct = (page.directory / "out.html").read_text()
    page.open("report", "a.json")
    assert (page.directory / "out.html").read_text() == direct

    assert page.texts("#totals button") == ["1 passed", "1 failed"]
    assert page.one(".source").text.split() == CASES.split("- name: near")[0].split()[1:]
    assert page.texts(".given > *") == ["a: f32[2, 3]", "1.0, 2.0, 3.0, 4.0, 5.0, 6.0"]
    assert "Neg" in page.one(".graph").text
    assert "[1, 2] -6.0 6.0" in page.one(".mismatch table").text
    cells = [(c.get_dom_attribute("x"), c.get_dom_attribute("y")) for c in page.all("rect")]
    assert cells == [("2", "0"), ("2", "1")]

    assert page.one("[title='Neg f64: untested']") and not page.all("[title^='Neg u8']")
    page.one("[title='Neg f16: 1 passed, worst 1 ULP']").click()
    assert page.listed() == ["a::near"]
    page.one("#all-ops").click()
    assert page.one("[title='Conv f32: untested']")


def check_a_row_of_a_long_table(page: Page) -> None:
    rows = [f"      r{i}: {{x: {i}, y: {i if i == 80 else -i}}}" for i in range(99)]
    (page.directory / "t.yaml").write_text(TABLE.replace("ROWS", "\n".join(rows)))
    page.open("run", "t.yaml", "--forms", "dynamic")
    for id in ["t::table::r80", "t::table::r80@dynamic"]:
        page.visit(f"#case={id}")
        assert [it.strip() for it in page.texts("mark")] == [
            "r80: {x: 80, y: 80}  # <- this case: r80"
        ]
        source = page.one(".source").text
        assert source.index("&negate [{op: Neg") < source.index("graph: *negate")
        assert page.one(".given dt").text == "a: i32[70], the first 64 of 70"


def check_the_overview_without_scripts(page: Page) -> None:
    cases = [case(f"p{i}", "passed") for i in range(5)] + [case("s", "skipped")]
    cases += [case("a", "timeout", "Abs"), case("x", "crashed", "Exp"), case("y", "crashed", "Exp")]
    page.devtools("Emulation.setScriptExecutionDisabled", value=True)
    page.show(cases, shards=["2/6"], profile={"dtypes": ["f32"]})
    assert page.one("#blocked").is_displayed()
    assert page.one("h1").text == page.browser.title == "tensorcase on engine 1, shard 2/6"
    assert page.texts("#totals button") == ["5 passed", "1 skipped", "1 timeout", "2 crashed"]
    assert page.one("#rate").text.startswith("62.5% passed 5 of 8 cases inside the profile")
    assert "f32" in page.one("#profile").text
    assert sorted(page.texts("#causes b")) == ["1", "2"]
    assert sorted(page.texts("#causes code")) == ["a", "x"]
    assert page.texts("#worst tr")[1:] == ["Exp 2 2 2", "Abs 1 1 1"]
    page.devtools("Emulation.setScriptExecutionDisabled", value=False)
    page.visit("")
    assert not page.all("#blocked")
    assert all(page.is_in_sight(page.one(it)) for it in ["#rate b", "#causes a", "#worst a"])


def check_that_a_common_op_is_not_the_worst(page: Page) -> None:
    graphs = [case(op, "failed", ops=["Mul", op]) for op in ["Abs", "Exp"]]
    page.show([*graphs, case("alone", "failed", "Resize")])
    assert (
        page.texts("#worst a") == page.texts("#grid th button") == ["Resize", "Mul", "Abs", "Exp"]
    )


def check_that_every_failure_has_a_red_cell(page: Page) -> None:
    steered = {"exercises": {"ReduceMax": ["f32", "i64"]}, "steering": {"ReduceMax": ["i64"]}}
    cases = [
        case("axes", "failed", "ReduceMax", **steered),
        case("data", "passed", "ReduceMax", exercises={"ReduceMax": ["i64"]}),
        case("refused", "failed", "PRelu", exercises={}),
        case("shapes", "failed", ops=[], exercises={}),
    ]
    page.show(cases)
    assert page.cell("ReduceMax i64").get_dom_attribute("class") == "good"
    reached = []
    for cell in page.all("#grid .bad"):
        cell.click()
        reached += page.listed()
    assert sorted(reached) == ["axes", "refused", "shapes"]


def check_counts_and_ulp(page: Page) -> None:
    far = case("far", "failed", ulp_by_dtype={"f32": 2**63 + 1})
    near = case("near", "passed", "Abs", ulp_by_dtype={"f32": 4})
    page.show([far, case("p", "passed"), case("q", "passed"), near])
    assert [page.cell(it).text for it in ["Neg f32", "Abs f32"]] == ["1/3", "1"]
    page.one("#ulp").click()
    assert [page.cell(it).text for it in ["Neg f32", "Abs f32"]] == ["≈9e18 ULP", "4 ULP"]
    exact = f"{2**63 + 1:,}"
    assert page.cell("Neg f32").accessible_name.endswith(f"worst {exact} ULP")
    assert exact in page.one(".detail").text


def check_that_text_stays_text(page: Page) -> None:
    text = MARKUP + '/* script */"data goes here"<!-- overview -->##[x]'
    shown, text = text + r"\u{1b}\u{202e}", text + "\x1b\u202e"
    fields = dict.fromkeys(["file", "message", "source", "doc", "rerun"], text)
    ops = [text, "constructor", "__proto__"]
    given = {"name": text, "dtype": text, "shape": [1], "is_constant": True, "values": text}
    entry = case(text, "failed", **fields) | {
        "tags": [text],
        "ops": ops,
        "exercises": {op: [text] for op in ops},
        "given": {"nodes": 1, "graph": text, "inputs": [given]},
    }
    page.show([entry], backend=text, notes=[text])
    assert page.texts(".source, .graph, .given dd") + page.listed() == [shown] * 4
    inert = shown.replace("##[", "##\\[")
    assert page.browser.title == f"tensorcase on {inert} 1"
    assert page.one("#causes code").text == inert
    assert not page.all("img") and len(page.all("script")) == 2
    page.one("#worst a").click()
    page.one(".address").click()
    page.visit(page.fragment())
    assert page.listed() == [shown] and not page.one("#notice").is_displayed()


def check_a_comparison(page: Page) -> None:
    changes = {
        "broken": ("passed", "failed"),
        "fixed": ("failed", "passed"),
        "hidden": ("failed", "skipped"),
        "worse": ("failed", "crashed"),
    }
    old, new = ([case(id, pair[side]) for id, pair in changes.items()] for side in (0, 1))
    old.append(case("gone", "passed"))
    page.open("report", page.store("old.json", old), page.store("new.json", new))
    assert page.texts("#changes .bad") == ["1 newly failing", "1 vanished", "1 changed"]
    assert page.listed() == ["broken", "gone", "worse", "fixed", "hidden"]
    assert "failed → crashed" in page.texts(".history.bad")
    assert page.texts("#changes .good") == ["1 newly passing"]
    page.one("#changes .good").click()
    assert page.texts(".history") == ["failed → passed"]


def check_both_themes(page: Page) -> None:
    def lightness(selector: str, part: str) -> int:
        red, green, blue = page.one(selector).value_of_css_property(part)[5:].split(",")[:3]
        return (int(red) + int(green) + int(blue)) // 3

    page.show([case("a", "failed")])
    for theme, sign in [("dark", 1), ("light", -1)]:
        features = [{"name": "prefers-color-scheme", "value": theme}]
        page.devtools("Emulation.setEmulatedMedia", features=features)
        for it in ["body", "#totals .bad", "#grid .bad"]:
            assert sign * (lightness(it, "color") - lightness(it, "background-color")) > 100, it
