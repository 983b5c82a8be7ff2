// Ties the controls to the view.

// A button that adds a value to one of the view's lists, or takes it out.
function makeToggle(button, key, value) {
  button.disabled = false;
  button.isChosen = () => view[key].includes(value);
  button.onclick = () => go({ [key]: toggled(view[key], value) });
  return button;
}

function makeLink(link, fields) {
  link.href = addressOf(fields);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({ ...NO_FILTER, ...fields });
    revealList();
    byId("list").focus({ preventScroll: true });
  };
}

function wireOverview() {
  for (const button of all("[data-status]")) makeToggle(button, "status", button.dataset.status);
  for (const link of all("[data-cause]")) makeLink(link, { cause: link.dataset.cause });
  for (const link of all("[data-op]")) makeLink(link, { op: JSON.parse(link.dataset.op) });
  for (const group of all("#totals, #causes ol, #worst table")) roving(group, "a, button");
}

function showComparison({ runs, changes }) {
  byId("comparison").hidden = false;
  const statuses = Object.keys(report.summary).filter((s) => runs.some((run) => run.summary[s]));
  const row = ({ backend, files, summary }) => [
    `${backend.name} ${backend.version} (${files.join(", ")})`,
    ...statuses.map((status) => number(summary[status])),
  ];
  fillTable(byId("runs"), ["run", ...statuses], runs.map(row));
  for (const [change, className] of changeTones) {
    const count = changes.filter((other) => other.change === change).length;
    const chip = element("button", { className }, element("b", {}, number(count)), ` ${change}`);
    byId("changes").append(makeToggle(chip, "change", change));
  }
  if (!changes.length) byId("changes").append("No case changed its status.");
  roving(byId("changes"), "button");
}

function wireControls() {
  // One search is one step of the history, however many keys it takes.
  byId("search").oninput = ({ target }) => go({ q: target.value }, { replace: Boolean(view.q && target.value) });
  const tags = [...new Set(cases.flatMap((entry) => entry.tags))].sort();
  for (const tag of tags) byId("tag").append(element("option", { value: tag }, tag));
  byId("tags").hidden = !tags.length;
  const moveTag = (to, from) => () => {
    const tag = byId("tag").value;
    if (!tag) return byId("tag").focus();
    byId("tag").value = "";
    go({ [to]: [...new Set([...view[to], tag])], [from]: view[from].filter((other) => other !== tag) });
  };
  byId("only").onclick = moveTag("tag", "without");
  byId("exclude").onclick = moveTag("without", "tag");
  byId("clear").onclick = () => go(NO_FILTER);
  byId("all-ops").onchange = ({ target }) => go({ ops: target.checked ? "all" : "", case: view.case });
  byId("ulp").onchange = ({ target }) => go({ cells: target.checked ? "ulp" : "", case: view.case });
  byId("more").onclick = () => addRows(stretch.end, stretch.end + PAGE_SIZE)[0].firstChild.focus();
  byId("earlier").onclick = () => addRows(stretch.start - PAGE_SIZE, stretch.start).at(-1).firstChild.focus();
  // The list is up to a hundred stops for Tab, and the grid comes after it.
  byId("to-grid").onclick = () => byId("grid").querySelector("[tabindex='0']")?.focus();
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.target === byId("search") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    byId("search").focus();
  };
}

// Each filter in force, as a button that lifts it.
function drawFilters() {
  const lifter = (words, changes) => {
    const onclick = () => {
      go(changes);
      byId("clear").focus();
    };
    return element("button", { onclick, ariaLabel: printable(`Lift the filter: ${words}`) }, `${words} ✕`);
  };
  const each = (key, prefix) => view[key].map((it) => lifter(prefix + it, { [key]: toggled(view[key], it) }));
  byId("filters").replaceChildren(...[
    view.cause && lifter(`cause: ${causes[view.cause - 1]?.title ?? view.cause}`, { cause: "" }),
    view.op && lifter(`${view.op} ${view.dtype}`.trim(), { op: "", dtype: "" }),
    ...each("status", ""), ...each("change", ""), ...each("tag", "tag: "), ...each("without", "without: "),
  ].filter(Boolean));
}

function draw() {
  if (byId("search").value !== view.q) byId("search").value = view.q;
  byId("all-ops").checked = view.ops === "all";
  byId("ulp").checked = view.cells === "ulp";
  drawGrid();
  drawFilters();
  drawList();
  for (const button of all("button")) {
    if (button.isChosen) button.ariaPressed = button.isChosen();
  }
}

function followAddress() {
  view = viewAt(location.hash);
  draw();
  if (view.case || view.cause || view.op || view.q) revealList();
}

document.querySelector("main").hidden = false;
byId("blocked").remove();
wireOverview();
wireControls();
if (report.comparison) showComparison(report.comparison);
followAddress();
addEventListener("hashchange", followAddress);
