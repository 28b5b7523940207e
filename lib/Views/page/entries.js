// The data as entries. An entry is one kernel on one chip, and becomes a row.

const data = JSON.parse(document.getElementById("data").textContent);
const kernels = data.kernels.map((numbers) =>
  Object.fromEntries(data.fields.map((field, i) => [field, data.values[numbers[i]]])),
);
const isDiff = Boolean(data.page.changes);
const collator = new Intl.Collator("en", { numeric: true });

// Worst first, as they come.
const entries = isDiff
  ? data.page.changes.map(([status, old, now, differences]) => ({
      status,
      differences,
      kernel: kernels[now ?? old],
      old: now === null ? null : kernels[old],
    }))
  : kernels.map((kernel) => ({ kernel }));

// For each kernel, its entries on every chip.
const families = [];
// An entry's key names it in the address: its id, its chip, and a number if those are taken.
const byKey = new Map();
const timesSeen = new Map();
entries.forEach((entry, order) => {
  const k = entry.kernel;
  entry.order = order;
  entry.family = families[data.page.kernelNumbers[order]] ??= [];
  entry.family.push(entry);
  const key = `${k.id || k.name} ${k.arch}`;
  const times = (timesSeen.get(key) ?? 0) + 1;
  timesSeen.set(key, times);
  entry.key = times > 1 ? `${key} ${times}` : key;
  byKey.set(entry.key, entry);
});
for (const family of families) family.sort((a, b) => collator.compare(a.kernel.arch, b.kernel.arch));

const chips = [...new Set(entries.map(({ kernel }) => kernel.arch))].sort(collator.compare);

const fails = (kernel) => kernel.findings.some((finding) => finding.fails);

// What the search looks through.
function wordsOf(entry) {
  const { kernel: k, old, status } = entry;
  return (entry.words ??= [k.label, k.name, k.symbol, old?.label, old?.name, placeOf(k), k.arch, k.limiter, k.basis, k.reason, status]
    .concat(k.causes.map((cause) => cause.kind))
    .join("\n")
    .toLowerCase());
}
