// The table: its rows, their order, the search and the keys.

const data = JSON.parse(document.getElementById("data").textContent);
const kernels = data.kernels.map((numbers) => {
  const kernel = {};
  data.fields.forEach((field, i) => (kernel[field] = data.values[numbers[i]]));
  return kernel;
});
const isDiff = Boolean(data.changes);
const collator = new Intl.Collator("en", { numeric: true });

// Worst first, as they come.
const entries = isDiff
  ? data.changes.map(([status, old, now]) => ({
      status,
      kernel: kernels[now ?? old],
      old: now === null ? null : kernels[old],
    }))
  : kernels.map((kernel) => ({ kernel }));

// A kernel's targets share its id, and its file where that is known.
const byId = new Map();
entries.forEach((entry, order) => {
  const k = entry.kernel;
  entry.order = order;
  entry.words = [k.name, k.symbol, placeOf(k), k.arch, k.limiter, k.basis, entry.status].join("\n").toLowerCase();
  if (!byId.has(k.id || k.name)) byId.set(k.id || k.name, []);
  byId.get(k.id || k.name).push(k);
});

function targetsOf(kernel) {
  const byArch = new Map();
  for (const k of byId.get(kernel.id || kernel.name))
    if (k.file === kernel.file || ((!k.file || !kernel.file) && !byArch.has(k.arch))) byArch.set(k.arch, k);
  byArch.set(kernel.arch, kernel);
  return isDiff ? [kernel] : [...byArch.values()].sort((a, b) => collator.compare(a.arch, b.arch));
}

const fails = (kernel) => kernel.findings.some((finding) => finding.fails);

function kernelCell({ kernel }) {
  return [
    html("button", { class: "opener", type: "button", "aria-expanded": "false", title: kernel.name }, kernel.name || kernel.id || kernel.symbol),
    html("span", { class: "place", title: placeOf(kernel) }, placeOf(kernel)),
  ];
}

function occupancyCell({ kernel, old }) {
  const meter = (k, more) =>
    html("span", { class: `meter ${more}` }, k.waves > 0 && occupancyBar(k), (more === "before" ? "was " : "") + occupancyText(k));
  return [
    meter(kernel, kernel.waves ? "" : kernel.waves === 0 ? "bad" : "warning"),
    old && old.occupancy !== kernel.occupancy && meter(old, "before"),
  ];
}

function nextCell({ kernel: { next, near } }) {
  if (!next) return null;
  if (near) return html("span", { class: "near", title: next.needs }, `−${near} reg${near > 1 ? "s" : ""} → ${next.gives}`);
  return html("span", { class: "quiet" }, `${next.needs} → ${next.gives}`);
}

function basisCell({ kernel }) {
  const notes = kernel.notes.length + kernel.findings.length;
  if (fails(kernel) && !isDiff) return [kernel.basis, html("b", { class: "small bad" }, "✕ fails budget")];
  return [kernel.basis, notes > 0 && html("span", { class: "small" }, notes === 1 ? "1 note" : `${notes} notes`)];
}

function targetsCell({ kernel }) {
  const target = (k) =>
    html("span", { class: k === kernel && "own" }, k.arch, html("br"), occupancyText(k), k.waves > 0 && occupancyBar(k));
  const all = targetsOf(kernel);
  return all.length > 1 && html("span", { class: "targets" }, all.map(target));
}

function statusCell({ status, kernel }) {
  const tone = fails(kernel) ? "bad" : { improved: "good", unchanged: "quiet" }[status];
  return html("span", { class: `status ${tone ?? ""}` }, status);
}

// A cell such as "64+" or "?" sorts by its number, and an unknown one as -1.
function countColumn(title, field) {
  const text = (k) => String(k[field] ?? "?");
  return {
    title,
    style: "number",
    descends: true,
    key: ({ kernel }) => (text(kernel) === "?" ? -1 : parseInt(text(kernel))),
    cell: ({ kernel, old }) => [
      html("span", { class: text(kernel) === "0" && "quiet" }, text(kernel)),
      old && text(old) !== text(kernel) && html("span", { class: "small" }, `was ${text(old)}`),
    ],
  };
}

function textColumn(title, field, style) {
  return { title, style, key: ({ kernel }) => kernel[field], cell: ({ kernel }) => kernel[field] };
}

function profileColumn(title, field) {
  return { ...textColumn(title, field, "number"), descends: true, key: ({ kernel }) => parseFloat(kernel[field]) || 0 };
}

const hasAny = (field) => !isDiff && kernels.some((k) => k[field]);
const allAmd = kernels.every((k) => !k.nvidia);
const allNvidia = kernels.every((k) => k.nvidia);
const hasTargets = !isDiff && [...byId.values()].some((same) => same.some((k) => k.arch !== same[0].arch));
const columns = [
  isDiff && { title: "Status", key: (entry) => entry.order, cell: statusCell },
  { ...textColumn("Kernel", "name"), cell: kernelCell },
  textColumn("Arch", "arch"),
  // With a profile, the kernels come with the costliest first.
  hasAny("share") && { ...textColumn("Time", "share", "number"), descends: true, key: (entry) => -entry.order },
  hasAny("calls") && profileColumn("Calls", "calls"),
  { title: "Occupancy", key: ({ kernel }) => kernel.rank, cell: occupancyCell },
  hasAny("achieved") && profileColumn("Achieved", "achieved"),
  textColumn("Limiter", "limiter", "wrap"),
  countColumn(allAmd ? "VGPRs" : "Regs", "registers"),
  countColumn(allAmd ? "LDS" : "Shared", "shared"),
  countColumn(allNvidia ? "Stack" : "Scratch", "scratch"),
  countColumn("Spills", "spills"),
  { ...textColumn("Basis", "basis"), cell: basisCell },
  { title: "Next level", style: "wrap", key: ({ kernel }) => kernel.near ?? (kernel.next ? 1e6 : 2e6), cell: nextCell },
  hasTargets && { title: "All targets", cell: targetsCell },
].filter(Boolean);

const filters = [
  isDiff && { label: "Hide unchanged", keeps: (entry) => entry.status !== "unchanged", on: !data.showAll },
  { label: `Within ${data.fewRegisters} registers of the next level`, keeps: ({ kernel }) => kernel.near },
  { label: "Spilling", keeps: ({ kernel }) => parseInt(kernel.spills) > 0 },
  !isDiff && { label: "Failing a budget", keeps: ({ kernel }) => fails(kernel) },
].filter((filter) => filter && entries.some(filter.keeps));

// Rows are made a page at a time, which keeps a large build quick.
const pageSize = 200;
const body = document.querySelector("#kernels > tbody");
const search = document.getElementById("search");
const more = document.getElementById("more");
let matching = [];
let shown = 0;

function toggle(row, entry) {
  const open = row.classList.toggle("open");
  row.querySelector(".opener").setAttribute("aria-expanded", open);
  if (!open) return row.nextElementSibling.remove();
  const panel = detailPanel({ ...entry, targets: targetsOf(entry.kernel) }, data.values);
  row.after(html("tr", { class: "detail" }, html("td", { colspan: columns.length }, panel)));
}

function showMore() {
  const rows = matching.slice(shown, shown + pageSize).map((entry) => {
    const row = html("tr", { class: "kernel" }, columns.map((column) => html("td", { class: column.style }, column.cell(entry))));
    // A click that ends a selection is for copying.
    row.onclick = (event) => (event.target.matches(".opener") || getSelection().isCollapsed) && toggle(row, entry);
    return row;
  });
  body.append(...rows);
  shown += rows.length;
  more.hidden = shown === matching.length;
  more.textContent = `Show more (${matching.length - shown} left)`;
  return rows;
}

function refresh() {
  const words = search.value.toLowerCase().split(/\s+/);
  matching = entries.filter(
    (entry) => words.every((word) => entry.words.includes(word)) && filters.every((f) => !f.on || f.keeps(entry)),
  );
  document.getElementById("count").textContent = matching.length
    ? `${matching.length} of ${entries.length}`
    : "No kernel matches";
  body.replaceChildren();
  shown = 0;
  showMore();
}

function sortBy(column) {
  const was = column.heading.getAttribute("aria-sort");
  const descends = was ? was === "ascending" : Boolean(column.descends);
  for (const other of columns) other.heading.removeAttribute("aria-sort");
  column.heading.setAttribute("aria-sort", descends ? "descending" : "ascending");
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  entries.sort((a, b) => (descends ? -1 : 1) * compare(column.key(a), column.key(b)) || a.order - b.order);
  refresh();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const row = event.target.closest(".kernel");
  if (event.key === "/" && event.target !== search) {
    search.focus();
  } else if (event.key === "Escape" && row?.matches(".open")) {
    event.target.click();
  } else if ((event.key === "ArrowDown" || event.key === "ArrowUp") && (row || event.target === search)) {
    const stops = [search, ...body.querySelectorAll(".opener")];
    stops[stops.indexOf(event.target) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  } else {
    return;
  }
  event.preventDefault();
}

if (isDiff) document.title = document.querySelector("h1").textContent = "Kernel occupancy, before and after";
document.getElementById("summary").textContent = data.summary;
document.getElementById("notes").append(...(data.notes ?? []).map((note) => html("li", {}, withArrows(note))));
for (const column of columns) {
  const button = column.key && html("button", { type: "button" }, column.title);
  if (button) button.onclick = () => sortBy(column);
  column.heading = html("th", { scope: "col", class: column.style }, button || column.title);
  document.querySelector("#kernels > thead > tr").append(column.heading);
}
for (const filter of filters) {
  const box = html("input", { type: "checkbox", checked: filter.on, autocomplete: "off" });
  box.onchange = () => {
    filter.on = box.checked;
    refresh();
  };
  document.getElementById("filters").append(html("label", {}, box, filter.label));
}
search.oninput = refresh;
more.onclick = () => showMore()[0].querySelector(".opener").focus();
document.addEventListener("keydown", onKey);
sortBy(columns.find((column) => ["Status", "Time", "Calls", "Occupancy"].includes(column.title)));
