"use strict";
// Users' text reaches the page through `element` alone, which makes text nodes and never markup.

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const grouped = new Intl.NumberFormat("en");
// An integer too large for a double comes as its digits.
const number = (value) => grouped.format(typeof value === "string" ? BigInt(value) : value);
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
