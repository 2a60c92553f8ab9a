"use strict";

// Strings among the children become text nodes: nothing on this page is parsed as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function link(text, action) {
  const button = element("button", "link", text);
  button.addEventListener("click", action);
  return button;
}

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

function duration(seconds) {
  const parts = [[Math.floor(seconds / 3600), "h"], [Math.floor(seconds / 60) % 60, "m"], [seconds % 60, "s"]];
  return parts.filter(([n]) => n).map(([n, unit]) => n + unit).join(" ") || "0s";
}

// An item that names no cluster concerns them all.
const inCluster = (item, index) => index === "" || !item.dataset.clusters || item.dataset.clusters.split(" ").includes(index);

