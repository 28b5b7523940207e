// The table's rows: drawing them, opening them, and moving between them.

const table = document.getElementById("kernels");
const body = table.tBodies[0];
const entryOfRow = new WeakMap();

// Rows are drawn a page at a time, which keeps a large build quick. An open
// kernel is drawn wherever it is in the order.
const pageSize = 200;
let matching = [];
let shown = 0;

function rowOf(entry) {
  if (entry.row) return entry.row;
  entry.row = html("tr", { class: "kernel" }, columns.map((column) => cellOf(column, entry)));
  entryOfRow.set(entry.row, entry);
  // A click that ends a selection is for copying.
  entry.row.onclick = (event) => (event.target.closest(".opener") || getSelection().isCollapsed) && toggle(entry);
  return entry.row;
}

const openerOf = (entry) => rowOf(entry).querySelector(".opener");
const wideRow = (name, ...content) => html("tr", { class: name }, html("td", { colspan: columns.length }, content));

// The entry's row, and its panel if it is open.
function rowsOf(entry) {
  const isOpen = view.open.has(entry);
  rowOf(entry).classList.toggle("open", isOpen);
  openerOf(entry).setAttribute("aria-expanded", isOpen);
  if (!isOpen) return [entry.row];
  entry.detail ??= wideRow("detail", detailPanel(entry, (other) => switchChip(entry, other)));
  entryOfRow.set(entry.detail, entry);
  return [entry.row, entry.detail];
}

// The next page of rows, the button for more, and the open kernels after it.
function addPage() {
  const page = matching.slice(shown, shown + pageSize);
  shown += page.length;
  const rest = matching.slice(shown);
  const open = rest.filter((entry) => view.open.has(entry));
  const left = rest.length - open.length;
  const gap = body.querySelector(".gap-row");
  while (gap?.nextSibling) gap.nextSibling.remove();
  gap?.remove();
  body.append(...page.flatMap(rowsOf));
  if (rest.length) {
    const more = button({ id: "more" }, showMore, "Show more");
    const words = `${counted(left, "more row")} not shown${open.length ? ". Open kernels from further down follow." : ""}`;
    body.append(wideRow("gap-row", more, html("span", { class: "quiet" }, words)), ...open.flatMap(rowsOf));
  }
  fitTable();
}

function showMore() {
  const next = matching[shown];
  addPage();
  openerOf(next).focus();
}

function drawRows(chosen) {
  matching = chosen;
  shown = 0;
  body.replaceChildren();
  addPage();
}

// The table never scrolls sideways, which would hide columns and free its
// header. Where it is too wide, it loses its extras, and then its rows wrap.
function fitTable() {
  const narrower = { roomy: "tight", tight: "stacked" };
  while (table.dataset.layout in narrower && table.offsetWidth > table.parentNode.offsetWidth)
    table.dataset.layout = narrower[table.dataset.layout];
}

// Only a wider window goes back to a wider layout, so that the table keeps still during a search.
let windowWidth = innerWidth;
function onResize() {
  if (innerWidth > windowWidth) table.dataset.layout = "roomy";
  windowWidth = innerWidth;
  fitTable();
}

function toggle(entry) {
  if (view.open.delete(entry)) entry.detail.remove();
  else view.open.add(entry);
  entry.row.after(...rowsOf(entry).slice(1));
  openerOf(entry).focus();
  writeAddress("opening");
}

function scrollToEntry(entry) {
  entry.row.scrollIntoView();
  openerOf(entry).focus();
}

function switchChip(entry, other) {
  view.open.delete(entry);
  view.open.add(other);
  uncover(other);
  choose();
  scrollToEntry(other);
}

// Moves down by one row if `step` is 1, and up if it is -1. The search is above the first.
function moveFrom(entry, step) {
  if (step > 0 && entry === matching[shown - 1] && shown < matching.length) return showMore();
  const stops = [search, ...body.querySelectorAll(".opener")];
  stops[(entry ? stops.indexOf(openerOf(entry)) : 0) + step]?.focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const entry = entryOfRow.get(event.target.closest(".kernel, .detail"));
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && event.target !== search) search.focus();
  else if (event.key === "Escape" && view.open.has(entry)) toggle(entry);
  else if (step && (entry || event.target === search)) moveFrom(entry, step);
  else return;
  event.preventDefault();
}
