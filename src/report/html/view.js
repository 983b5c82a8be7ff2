// The view lives in the URL's fragment, and the page is drawn from it alone. So every view has an
// address, and Back cannot leave a control out of step with the list.

const NO_FILTER = { q: "", status: [], change: [], tag: [], without: [], op: "", dtype: "", cause: "", case: "" };
const FIRST_VIEW = { ...NO_FILTER, cells: "", ops: "" };

function viewAt(address) {
  const fields = new URLSearchParams(address.slice(1));
  const read = ([key, empty]) => [key, Array.isArray(empty) ? fields.getAll(key) : fields.get(key) ?? ""];
  return Object.fromEntries(Object.entries(FIRST_VIEW).map(read));
}

function addressOf(fields) {
  const pairs = Object.entries(fields).flatMap(([key, values]) => [values].flat().map((value) => [key, value]));
  return `#${new URLSearchParams(pairs.filter(([, value]) => value))}`.replaceAll("%3A", ":");
}

let view = viewAt(location.hash);

function remember(changes, { replace = false } = {}) {
  const before = addressOf(view);
  view = { ...view, ...changes };
  const address = addressOf(view);
  if (address !== before) history[replace ? "replaceState" : "pushState"](null, "", address);
}

function go(changes, options) {
  remember({ case: "", ...changes }, options);
  draw();
}

const toggled = (list, item) => (list.includes(item) ? list.filter((it) => it !== item) : [...list, item]);
