// The table of ops by dtype.

// From best to worst. A cell takes the worst of its cases.
const TONES = ["idle", "good", "known", "bad"];

function tally() {
  const ops = new Map();
  for (const entry of cases) {
    const fails = entry.tone === "bad" ? 1 : 0;
    for (const op of opsOf(entry)) {
      if (!ops.has(op)) ops.set(op, { alone: 0, failing: 0, cells: new Map(), steering: new Set() });
      const row = ops.get(op);
      row.failing += fails;
      if (entry.ops.length <= 1) row.alone += fails;
      for (const dtype of own(entry.steering, op) ?? []) row.steering.add(dtype);
      for (const dtype of dtypesOf(entry, op)) {
        if (!row.cells.has(dtype)) row.cells.set(dtype, { tone: 0, tones: [0, 0, 0, 0], labels: new Map() });
        const cell = row.cells.get(dtype);
        const tone = TONES.indexOf(entry.tone);
        cell.tone = Math.max(cell.tone, tone);
        cell.tones[tone] += 1;
        cell.labels.set(entry.label, (cell.labels.get(entry.label) ?? 0) + 1);
      }
    }
  }
  return ops;
}

const tested = tally();

function shortUlp(steps) {
  return steps < 10000 ? `${steps} ULP` : `≈${Number(steps).toExponential(0).replace("+", "")} ULP`;
}

// The cases of the cell's colour, out of all if there are others.
function shortCount({ tone, tones }) {
  const total = tones.reduce((a, b) => a + b);
  return tones[tone] === total && TONES[tone] !== "bad" ? `${total}` : `${tones[tone]}/${total}`;
}

function gridButton(op, dtype, properties, text) {
  const button = element("button", properties, text);
  button.isChosen = () => view.op === op && view.dtype === dtype;
  button.onclick = () => {
    go(button.isChosen() ? { op: "", dtype: "" } : { op, dtype, cause: "" });
    revealList();
  };
  return button;
}

function gridCell(op, dtype) {
  const cell = tested.get(op)?.cells.get(dtype);
  const button = (className, facts, text) => {
    const title = printable(`${op} ${dtype}: ${facts}`);
    return gridButton(op, dtype, { className, title, ariaLabel: title }, text);
  };
  if (!cell) {
    if (tested.get(op)?.steering.has(dtype)) return button("steering", "only as shapes, axes, indices or scales", "·");
    return own(data.legal, op)?.includes(dtype) && button("untested", "untested");
  }
  const ulp = own(own(report.worst_ulp, op), dtype);
  const facts = [...cell.labels].map(([label, count]) => `${number(count)} ${label}`);
  if (ulp !== undefined) facts.push(`worst ${number(ulp)} ULP`);
  const text = view.cells !== "ulp" ? shortCount(cell) : ulp === undefined ? "–" : shortUlp(ulp);
  return button(TONES[cell.tone], facts.join(", "), text);
}

let gridDrawn;

function drawGrid() {
  const wanted = addressOf({ cells: view.cells, ops: view.ops });
  if (gridDrawn === wanted) return;
  gridDrawn = wanted;
  const names = [...new Set([...tested.keys(), ...(view.ops === "all" ? Object.keys(data.legal) : [])])];
  const seen = new Set([...tested.values()].flatMap((row) => [...row.cells.keys()]));
  // The columns with most failures come first, where they show without scrolling.
  const red = (dtype) => [...tested.values()].filter((row) => TONES[row.cells.get(dtype)?.tone] === "bad").length;
  const dtypes = [...new Set([...data.dtypes, ...seen])].sort((a, b) => red(b) - red(a));
  const by = (count, a, b) => (tested.get(b)?.[count] ?? 0) - (tested.get(a)?.[count] ?? 0);
  const row = (op) =>
    element("tr", {},
      element("th", { scope: "row" }, gridButton(op, "", { title: printable(op) }, op)),
      dtypes.map((dtype) => element("td", {}, gridCell(op, dtype))));
  byId("grid").replaceChildren(
    element("thead", {}, element("tr", {}, ["op", ...dtypes].map((name) => element("th", { scope: "col" }, name)))),
    element("tbody", {}, names.sort().sort((a, b) => by("alone", a, b) || by("failing", a, b)).map(row)));
  roving(byId("grid"), "button", inTable);

  byId("reading").textContent = view.cells === "ulp"
    ? "The worst error of a case with one op. ≈ marks a rounded number; the cell's tooltip has the exact one."
    : "Numbers count cases: a red 2/9 is two failing of nine. A dot is a dtype used only for shapes, axes, indices or scales.";
  const hasCase = (op, dtype) => tested.get(op)?.cells.has(dtype) || tested.get(op)?.steering.has(dtype);
  const legal = Object.entries(data.legal).flatMap(([op, dtypes]) => dtypes.map((dtype) => hasCase(op, dtype)));
  byId("covered").textContent = `${number(legal.filter(Boolean).length)} of ${number(legal.length)} legal pairs have a case`;
}
