"use strict";
// Users' text reaches the page through `element` alone, which makes text nodes and never markup.

const PAGE_SIZE = 100;
// From best to worst. A cell of the grid takes the worst of its cases.
const TONES = ["idle", "good", "known", "bad"];

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { report, groups } = data;
const changeKinds = new Map(data.changes);
const noFilter = () => ({ group: null, change: null, op: null, dtype: null });
let filter = noFilter();
let matching = [];

const number = (value) => value.toLocaleString("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
const shortUlp = (steps) => (steps < 1000 ? `${steps}` : steps < 1e12 ? compact.format(steps) : ">1T");
// A name such as `constructor` must not find what every object inherits.
const own = (object, key) => (object && Object.hasOwn(object, key) ? object[key] : undefined);

function printable(text) {
  const unseen = /[\0-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
  return text.replace(unseen, (c) => `\\u{${c.codePointAt(0).toString(16)}}`);
}

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) {
    if (child) node.append(typeof child === "string" ? printable(child) : child);
  }
  return node;
}

function fillTable(table, heading, rows) {
  const line = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, `${cell}`)));
  table.append(line("th", heading), ...rows.map((cells) => line("td", cells)));
  return table;
}

// The report's cases and those that vanished from it, the most urgent first.
function readCases() {
  const changes = new Map((report.comparison?.changes ?? []).map((row) => [row.id, row]));
  const cases = report.cases.map((entry, i) => ({ ...entry, group: data.group_of[i] }));
  const present = new Set(cases.map((entry) => entry.id));
  for (const id of changes.keys()) {
    if (!present.has(id)) cases.push({ id, group: -1, tags: [], ops: [] });
  }
  const kinds = [...changeKinds.keys()].reverse();
  for (const entry of cases) {
    Object.assign(entry, groups[entry.group] ?? { label: "absent", tone: "idle" });
    entry.changed = changes.get(entry.id);
    const wrong = entry.tone === "bad" && entry.mismatches ? 1 : 0;
    entry.urgency = 1000 * kinds.indexOf(entry.changed?.change) + 100 * wrong + entry.group;
    entry.text = [entry.id, entry.file, entry.message, ...entry.ops].join("\n").toLowerCase();
  }
  return cases.sort((a, b) => b.urgency - a.urgency);
}

const cases = readCases();

// A case counts under the dtypes that its op was given, and under those whose error it measured.
function dtypesOf(entry, op) {
  const measured = entry.ops.length === 1 && entry.ops[0] === op ? entry.ulp_by_dtype : null;
  return new Set([...(own(entry.exercises, op) ?? []), ...Object.keys(measured ?? {})]);
}

// A button that sets these fields of the filter, or clears them if they are set already.
function toggle(fields, properties, ...children) {
  const button = element("button", properties, ...children);
  const keys = Object.keys(fields);
  button.isChosen = () => keys.every((key) => filter[key] === fields[key]);
  button.onclick = () => {
    const wasChosen = button.isChosen();
    for (const key of keys) filter[key] = wasChosen ? null : fields[key];
    refresh();
  };
  return button;
}

function chip(fields, className, count, label) {
  return toggle(fields, { className }, element("b", {}, number(count)), ` ${label}`);
}

function showTotals() {
  const backend = printable(`on ${report.backend.name} ${report.backend.version}`);
  byId("backend").textContent = backend;
  document.title = `tensorcase ${backend}`;
  const total = `${number(report.cases.length)} cases in ${report.seconds.toFixed(2)} s`;
  byId("facts").textContent = [total, ...data.caveats].join(" · ");
  groups.forEach(({ label, tone }, group) => {
    const count = data.group_of.filter((other) => other === group).length;
    byId("totals").append(chip({ group }, tone, count, label));
    byId("bar").append(element("div", { className: tone, style: `flex: ${count}` }));
  });
  for (const tag of [...new Set(cases.flatMap((entry) => entry.tags))].sort()) {
    byId("tag").append(element("option", { value: tag }, tag));
  }
}

function showComparison({ runs, changes }) {
  byId("comparison").hidden = false;
  const statuses = Object.keys(report.summary).filter((s) => runs.some((run) => run.summary[s]));
  const row = ({ backend, files, summary }) => [
    `${backend.name} ${backend.version} (${files.join(", ")})`,
    ...statuses.map((status) => number(summary[status])),
  ];
  fillTable(byId("runs"), ["run", ...statuses], runs.map(row));
  for (const [change, isWorse] of changeKinds) {
    const count = changes.filter((other) => other.change === change).length;
    byId("changes").append(chip({ change }, isWorse ? "bad" : "good", count, change));
  }
  if (!changes.length) byId("changes").append("No case changed its status.");
}

// For each op and dtype, how many cases have each label, and the worst of their tones.
function tally() {
  const ops = new Map();
  for (const entry of cases) {
    for (const op of entry.ops) {
      if (!ops.has(op)) ops.set(op, new Map());
      for (const dtype of dtypesOf(entry, op)) {
        const cell = ops.get(op).get(dtype) ?? { tone: 0, labels: new Map() };
        cell.tone = Math.max(cell.tone, TONES.indexOf(entry.tone));
        cell.labels.set(entry.label, (cell.labels.get(entry.label) ?? 0) + 1);
        ops.get(op).set(dtype, cell);
      }
    }
  }
  return ops;
}

function gridCell(op, dtype, cell) {
  if (!cell && !own(data.legal, op)?.includes(dtype)) return null;
  const ulp = own(own(report.worst_ulp, op), dtype);
  const facts = cell ? [...cell.labels].map(([label, count]) => `${count} ${label}`) : ["untested"];
  if (ulp !== undefined) facts.push(`worst ${number(ulp)} ULP`);
  const title = printable(`${op} ${dtype}: ${facts.join(", ")}`);
  const className = cell ? TONES[cell.tone] : "untested";
  const mark = ulp === undefined ? { good: "✓", bad: "✗", known: "~", idle: "–" }[className] : shortUlp(ulp);
  return toggle({ op, dtype }, { className, title, ariaLabel: title }, mark);
}

function showGrid() {
  const tested = tally();
  const names = [...new Set([...tested.keys(), ...(byId("all-ops").checked ? Object.keys(data.legal) : [])])];
  const seen = [...tested.values()].flatMap((cells) => [...cells.keys()]);
  const dtypes = [...new Set([...data.dtypes, ...seen])];
  const fails = (op) => [...(tested.get(op)?.values() ?? [])].some((cell) => TONES[cell.tone] === "bad");
  const row = (op) =>
    element("tr", {},
      element("th", { scope: "row" }, toggle({ op, dtype: null }, { title: printable(op) }, op)),
      dtypes.map((dtype) => element("td", {}, gridCell(op, dtype, tested.get(op)?.get(dtype)))));
  byId("grid").replaceChildren(
    element("thead", {}, element("tr", {}, ["", ...dtypes].map((name) => element("th", {}, name)))),
    element("tbody", {}, names.sort().sort((a, b) => fails(b) - fails(a)).map(row)));

  const legal = Object.entries(data.legal).flatMap(([op, all]) => all.map((d) => tested.get(op)?.get(d)));
  byId("covered").textContent = `${number(legal.filter(Boolean).length)} of ${number(legal.length)} legal pairs have a case`;
}

function errorMap({ map, shape }) {
  const svg = (tag, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  };
  const [rows, columns] = [map.length || 1, map[0]?.length || 1];
  const side = Math.max(5, Math.min(22, Math.floor(Math.min(288 / columns, 120 / rows))));
  const [width, height] = [side * columns, Math.max(side * rows, 22)];
  const picture = svg("svg", {
    width, height, viewBox: `0 0 ${columns} ${rows}`, preserveAspectRatio: "none",
    "shape-rendering": "crispEdges", role: "img", "aria-label": "Where the wrong elements lie",
  });
  map.forEach((line, y) => [...line].forEach((ninths, x) => {
    if (ninths > 0) picture.append(svg("rect", { x, y, width: 1, height: 1, opacity: 0.4 + ninths / 15 }));
  }));
  const down = shape.length > 1 ? `, ${shape.slice(0, -1).join(" × ")} down` : "";
  const caption = `${shape.at(-1) ?? 1} across${down}`;
  return element("figure", {}, picture, element("figcaption", { className: "quiet" }, caption));
}

function mismatch(wrong) {
  const { subject, dtype, shape, differing, worst } = wrong;
  const total = shape.reduce((a, b) => a * b, 1);
  const rows = worst.map(({ index, got, want, ulp }) =>
    [`[${index.join(", ")}]`, got, want, ulp === null ? "" : number(ulp)]);
  const table = fillTable(element("table", { className: "plain" }), ["at", "got", "want", "ULP"], rows);
  return [
    element("h3", {}, `${subject}: ${number(differing)} of ${number(total)} wrong in ${dtype}[${shape.join(", ")}]`),
    element("div", { className: "mismatch" }, table, errorMap(wrong)),
  ];
}

function detail(entry) {
  const part = (title, text, className = "wrapped") =>
    text ? [element("h3", {}, title), element("pre", { className }, text)] : [];
  const listed = (title, items) => items?.length && `${title}: ${items.join(", ")}`;
  const { baseline } = entry;
  const facts = [
    entry.file && entry.file + (entry.line ? `:${entry.line}` : ""),
    listed("ops", entry.ops),
    listed("tags", entry.tags),
    listed("worst ULP", Object.entries(entry.ulp_by_dtype ?? {}).map(([d, ulp]) => `${number(ulp)} in ${d}`)),
    listed("against the reference interpreter", entry.against_reference),
    listed("unchecked", entry.unchecked),
    entry.seconds !== undefined && `${(1000 * entry.seconds).toFixed(1)} ms`,
  ];
  return element("div", { className: "detail" },
    element("p", { className: "quiet" }, facts.filter(Boolean).join(" · ")),
    entry.doc && element("p", {}, entry.doc),
    part(`The baseline expects: ${baseline?.expected}`, baseline?.reason),
    part("Changed since the baseline", baseline?.changed),
    (entry.mismatches ?? []).flatMap(mismatch),
    part("Case", entry.source ?? entry.excerpt, "source"),
    part("Message", entry.message),
    part("The backend refused it with", entry.status === "passed" && entry.refusal),
    part("Rerun", entry.rerun));
}

function caseRow(entry) {
  const history = entry.changed?.statuses.map((status) => status ?? "absent").join(" → ");
  const row = element("details", {},
    element("summary", {},
      element("span", { className: `badge ${entry.tone}` }, entry.label),
      element("code", {}, entry.id),
      history && element("span", { className: "quiet" }, history)));
  row.addEventListener("toggle", () => row.append(detail(entry)), { once: true });
  return row;
}

function showMore() {
  const list = byId("cases");
  const shown = list.childElementCount;
  list.append(...matching.slice(shown, shown + PAGE_SIZE).map(caseRow));
  byId("more").hidden = list.childElementCount === matching.length;
}

function refresh() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [tag, { group, change, op, dtype }] = [byId("tag").value, filter];
  matching = cases.filter((entry) =>
    (group === null || entry.group === group) &&
    (change === null || entry.changed?.change === change) &&
    (op === null || entry.ops.includes(op)) &&
    (dtype === null || dtypesOf(entry, op).has(dtype)) &&
    (!tag || entry.tags.includes(tag)) &&
    words.every((word) => entry.text.includes(word)));
  byId("matches").textContent = `${number(matching.length)} of ${number(cases.length)}`;
  byId("pair").hidden = op === null;
  byId("pair").textContent = printable(`${op} ${dtype ?? ""} ✕`);
  for (const button of document.querySelectorAll("button")) {
    if (button.isChosen) button.ariaPressed = button.isChosen();
  }
  byId("cases").replaceChildren();
  showMore();
  if (matching[0]?.tone === "bad") byId("cases").firstChild.open = true;
}

byId("search").oninput = byId("tag").onchange = refresh;
byId("all-ops").onchange = () => {
  showGrid();
  refresh();
};
byId("pair").onclick = () => {
  filter.op = filter.dtype = null;
  refresh();
};
byId("clear").onclick = () => {
  filter = noFilter();
  byId("search").value = byId("tag").value = "";
  refresh();
};
byId("more").onclick = showMore;

showTotals();
if (report.comparison) showComparison(report.comparison);
showGrid();
refresh();
