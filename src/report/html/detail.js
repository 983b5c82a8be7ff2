// What an opened case shows.

// Ends the line of a table's row that made the case.
const ROW_MARK = "  # <- this case: ";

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
    element("div", { className: "mismatch" }, element("div", { className: "wide" }, table), errorMap(wrong)),
  ];
}

function givenTensor({ name, dtype, shape, is_constant, values }) {
  const total = shape.reduce((a, b) => a * b, 1);
  const shown = values ? values.split(", ").length : 0;
  const notes = [is_constant && "constant", shown < total && `the first ${shown} of ${number(total)}`];
  return [
    element("dt", {}, [`${name}: ${dtype}[${shape.join(", ")}]`, ...notes].filter(Boolean).join(", ")),
    element("dd", {}, values || "no elements"),
  ];
}

function sourceLines(text) {
  const line = (words) => element(words.includes(ROW_MARK) ? "mark" : "span", {}, `${words}\n`);
  return text.split("\n").map(line);
}

function rerun(command) {
  const text = element("pre", { className: "wrapped rerun" }, command);
  const button = element("button", { className: "copy", ariaLive: "polite" }, "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      // A page served over HTTP, or in a frame, may not use the clipboard.
      getSelection().selectAllChildren(text);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it by hand";
    }
  };
  return [element("h3", {}, "Rerun ", button), text];
}

function detail(entry) {
  const part = (title, text, className = "wrapped") =>
    text ? [element("h3", {}, title), element("pre", { className }, text)] : [];
  const listed = (title, items) => items?.length && `${title}: ${items.join(", ")}`;
  const { baseline, given } = entry;
  const source = entry.source ?? entry.excerpt;
  const link = element("a", { className: "address", href: addressOf({ case: entry.id }) }, "link to this case");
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
    element("p", { className: "quiet" }, facts.filter(Boolean).map((fact) => `${fact} · `), link),
    entry.excused && element("p", {}, "Excused by a tag: it does not count against the pass rate."),
    entry.breaks_claim && element("p", {}, "The profile claims this, so it fails the run."),
    entry.doc && element("p", {}, entry.doc),
    part(`The baseline expects: ${baseline?.expected}`, baseline?.reason),
    part("Changed since the baseline", baseline?.changed),
    (entry.mismatches ?? []).flatMap(mismatch),
    part("Message", entry.message),
    given?.inputs.length && [element("h3", {}, "Inputs"), element("dl", { className: "given" }, given.inputs.flatMap(givenTensor))],
    part("Graph", given?.graph, "wrapped graph"),
    source && [element("h3", {}, "Case"), element("pre", { className: "source" }, sourceLines(source))],
    part("The backend refused it with", entry.status === "passed" && entry.refusal),
    entry.rerun && rerun(entry.rerun));
}
