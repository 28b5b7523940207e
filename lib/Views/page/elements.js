// Building blocks. Text only ever becomes a text node or an attribute's value.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value) node.setAttribute(name, value);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function percentOf(waves, kernel) {
  return `${Math.round((1000 * waves) / kernel.maxWaves) / 10}%`;
}

function bar(share, atMost) {
  const filled = html("span", { style: `width: ${100 * share}%` });
  return html("span", { class: atMost ? "bar at-most" : "bar", "aria-hidden": "true" }, filled);
}

function occupancyBar(kernel) {
  return bar(kernel.waves / kernel.maxWaves, kernel.atMost);
}

function occupancyText(kernel) {
  const assumed = kernel.waves !== null && kernel.blockFrom === "assumed";
  return kernel.occupancy.replace("<=", "≤ ") + (assumed ? "*" : "");
}

function placeOf(kernel) {
  if (!kernel.line) return kernel.file;
  return kernel.file ? `${kernel.file}:${kernel.line}` : `line ${kernel.line}`;
}

function withArrows(text) {
  return text.replaceAll(" -> ", " → ");
}
