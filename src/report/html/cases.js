// The report's cases, and where each belongs in the grid.

// Parsing would round an ULP count past 2^53, so a long integer under a key is put in quotes.
const data = JSON.parse(byId("data").textContent.replace(/(\w":)(\d{16,})(?=[,}])/g, '$1"$2"'));
const { report, groups } = data;
const causes = report.causes ?? [];
const changeTones = new Map(data.changes);
// The row and the column for a case that has no other, so that every failure has a cell.
const NO_OP = "(no op)";
const NO_DTYPE = "other";

// The report's cases and those that vanished from it, the most urgent first.
function readCases() {
  const changes = new Map((report.comparison?.changes ?? []).map((row) => [row.id, row]));
  const cases = report.cases.map((entry, i) => Object.assign(entry, { group: data.group_of[i] }));
  const present = new Set(cases.map((entry) => entry.id));
  for (const id of changes.keys()) {
    if (!present.has(id)) cases.push({ id, group: -1, tags: [], ops: [] });
  }
  const kinds = [...changeTones.keys()].reverse();
  for (const entry of cases) {
    Object.assign(entry, groups[entry.group] ?? { label: "absent", tone: "idle" });
    entry.changed = changes.get(entry.id);
    const wrong = entry.tone === "bad" && entry.mismatches ? 1 : 0;
    entry.urgency = 1000 * kinds.indexOf(entry.changed?.change) + 100 * wrong + entry.group;
  }
  return cases.sort((a, b) => b.urgency - a.urgency);
}

const cases = readCases();
const casesById = new Map(cases.map((entry) => [entry.id, entry]));

const opsOf = (entry) => (entry.ops.length || entry.group < 0 ? entry.ops : [NO_OP]);

// Those that the op was given as data, and those whose error the case measured.
function dtypesOf(entry, op) {
  const steering = own(entry.steering, op) ?? [];
  const dtypes = (own(entry.exercises, op) ?? []).filter((dtype) => !steering.includes(dtype));
  const measured = Object.keys((entry.ops.length === 1 && entry.ulp_by_dtype) || {});
  dtypes.push(...measured.filter((dtype) => !dtypes.includes(dtype)));
  return dtypes.length ? dtypes : [NO_DTYPE];
}

function searchText(entry) {
  return (entry.text ??= [entry.id, entry.file, entry.message, ...entry.ops].join("\n").toLowerCase());
}

function casesIn({ q, status, change, tag, without, op, dtype, cause }) {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const among = cause ? (causes[cause - 1]?.cases ?? []).map((id) => casesById.get(id)) : cases;
  return among.filter((entry) =>
    (!status.length || status.includes(entry.label)) &&
    (!change.length || change.includes(entry.changed?.change)) &&
    (!op || (opsOf(entry).includes(op) && (!dtype || dtypesOf(entry, op).includes(dtype)))) &&
    tag.every((name) => entry.tags.includes(name)) &&
    !without.some((name) => entry.tags.includes(name)) &&
    words.every((word) => searchText(entry).includes(word)));
}
