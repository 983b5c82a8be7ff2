// The list of cases. Only a stretch of it is in the page, however long it is.

const PAGE_SIZE = 100;
let matching = [];
let stretch = { start: 0, end: 0 };

function caseRow(entry) {
  const statuses = entry.changed?.statuses.map((status) => status ?? "absent").join(" → ");
  const summary = element("summary", {},
    element("span", { className: `badge ${entry.tone}` }, entry.label),
    element("code", {}, entry.id),
    statuses && element("span", { className: `history ${changeTones.get(entry.changed.change)}` }, statuses));
  const row = element("details", {}, summary);
  row.fill = () => {
    if (row.childElementCount === 1) row.append(detail(entry));
  };
  summary.onclick = () => {
    row.fill();
    if (!row.open) remember({ case: entry.id }, { replace: true });
    else if (view.case === entry.id) remember({ case: "" }, { replace: true });
  };
  row.ontoggle = () => {
    row.fill();
    const mark = row.querySelector("mark");
    if (mark) mark.parentElement.scrollTop = mark.offsetTop - mark.parentElement.clientHeight / 2;
  };
  return row;
}

// Adds the rows from `start` to `end` before or after those that are there, and returns them.
function addRows(start, end) {
  const rows = matching.slice(start, end).map(caseRow);
  byId("cases")[start < stretch.start ? "prepend" : "append"](...rows);
  stretch = { start: Math.min(start, stretch.start), end: Math.max(end, stretch.end) };
  byId("earlier").hidden = stretch.start === 0;
  byId("more").hidden = stretch.end >= matching.length;
  return rows;
}

function drawList() {
  matching = casesIn(view);
  const chosen = view.case ? matching.findIndex((entry) => entry.id === view.case) : -1;
  const at = Math.max(chosen, 0);
  const start = at - (at % PAGE_SIZE);
  stretch = { start, end: start };
  byId("cases").replaceChildren();
  const row = addRows(start, start + PAGE_SIZE)[at - start];
  if (chosen >= 0 || (!view.case && matching[0]?.tone === "bad")) {
    row.fill();
    row.open = true;
  }
  byId("matches").textContent = `${number(matching.length)} of ${number(cases.length)}`;
  const isMissing = view.case && chosen < 0;
  byId("notice").textContent = isMissing ? printable(`This view has no case ${view.case}.`) : "No case matches.";
  byId("notice").hidden = !isMissing && matching.length > 0;
}

function revealList() {
  const row = view.case && byId("cases").querySelector("details[open]");
  (row || byId("list")).scrollIntoView();
  if (row) row.firstChild.focus({ preventScroll: true });
}
