// Makes a group of controls one stop for Tab, with the arrow keys to move inside it.

function roving(root, selector, neighbour = inLine) {
  const items = all(selector, root);
  let stop = items[0];
  for (const item of items) item.tabIndex = item === stop ? 0 : -1;
  for (const item of items) {
    item.onfocus = () => {
      stop.tabIndex = -1;
      (stop = item).tabIndex = 0;
    };
  }
  root.onkeydown = (event) => {
    // Alt with an arrow is the browser's Back or Forward.
    if (event.altKey || event.metaKey || !/^(Arrow|Home|End)/.test(event.key)) return;
    event.preventDefault();
    neighbour(event.target, event.key, items)?.focus();
  };
}

function inLine(item, key, items) {
  const at = items.indexOf(item);
  const to = { Home: 0, End: items.length - 1, ArrowLeft: at - 1, ArrowUp: at - 1 }[key];
  return items[to ?? at + 1];
}

function inTable(item, key) {
  const cell = item.parentElement;
  if (key !== "ArrowUp" && key !== "ArrowDown") return inLine(item, key, all("button", cell.parentElement));
  const row = cell.parentElement[key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling"];
  const distance = (button) => Math.abs(button.parentElement.cellIndex - cell.cellIndex);
  return row && all("button", row).sort((a, b) => distance(a) - distance(b))[0];
}
