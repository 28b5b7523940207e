// What opens under a kernel's row.

const inBytes = (cell) => (cell === "?" ? cell : `${cell} B`);

// `columns` are [title, kernel]: the targets of one kernel, or before and after.
function factsTable(columns, markDifferences) {
  const kernels = columns.map(([, kernel]) => kernel);
  const word = (amd, nvidia, both) =>
    kernels.every((k) => k.nvidia) ? nvidia : kernels.some((k) => k.nvidia) ? both : amd;
  const facts = [
    ["Occupancy", occupancyText],
    ["Resident", (k) => k.wavesText],
    ["Limiter", (k) => k.limiter],
    ["Block size", (k) => k.block + (k.blockFrom === "assumed" ? " (assumed)" : "")],
    ["Launches", (k) => k.launches.join("; ")],
    ["Kernel time", (k) => k.share],
    ["Achieved", (k) => k.achieved],
    [word("VGPRs", "Registers", "Registers"), (k) => k.registers ?? "?"],
    ["AGPRs in them", (k) => k.agprs || ""],
    ["SGPRs", (k) => k.sgprs ?? ""],
    [word("LDS", "Shared", "LDS, shared"), (k) => inBytes(k.shared)],
    [word("Scratch", "Stack", "Scratch, stack"), (k) => inBytes(k.scratch)],
    ["Spills", (k) => k.spillsText || "?"],
    ["Basis", (k) => k.basis],
    ["Compiler", (k) => k.compiler],
  ];
  const rows = facts.map(([title, valueOf]) => {
    const values = kernels.map(valueOf);
    if (values.every((value) => value === "")) return null;
    const differs = markDifferences && new Set(values).size > 1;
    return html(
      "tr",
      { class: differs && "differs" },
      html("th", { scope: "row" }, title),
      values.map((value) => html("td", {}, value)),
    );
  });
  const titles = columns.map(([title]) => html("th", { scope: "col" }, title));
  return html("table", { class: "facts" }, html("thead", {}, html("tr", {}, html("td"), titles)), html("tbody", {}, rows));
}

function spillsAt({ stores, loads }) {
  const counted = (count, noun) => count && `${count} ${noun}${count === 1 ? "" : "s"}`;
  return [counted(stores, "store"), counted(loads, "load")].filter(Boolean).join(", ");
}

function listingTable(lines) {
  const mostHeld = Math.max(...lines.map((line) => line.held));
  const mostLive = Math.max(...lines.map((line) => line.live));
  const hasSpills = lines.some(spillsAt);
  const titles = ["Line", mostLive > 0 && "Live here", "Registers held", hasSpills && "Spills", " ", "Source"].filter(Boolean);
  const meter = (count, most) => html("td", {}, count > 0 && html("span", { class: "meter" }, count, bar(count / most)));
  const rows = lines.flatMap((line, i) => {
    const sameFile = i > 0 && lines[i - 1].file === line.file;
    const follows = sameFile && lines[i - 1].number + 1 === line.number;
    const heading = html("th", { colspan: titles.length, scope: "colgroup" }, line.file || "unknown file");
    return [
      !sameFile && html("tr", { class: "file" }, heading),
      html(
        "tr",
        { class: [line.isPeak && "peak", line.holdsMost && "holds", sameFile && !follows && "gap"].filter(Boolean).join(" ") },
        html("td", { class: "number quiet" }, line.number || "?"),
        mostLive > 0 && meter(line.live, mostLive),
        meter(line.held, mostHeld),
        hasSpills && html("td", { class: "bad" }, spillsAt(line)),
        html("td", { class: "status" }, [line.isPeak && "peak", line.holdsMost && "holds most"].filter(Boolean).join(", ")),
        line.text === null
          ? html("td", { class: "source quiet" }, "(source not at hand)")
          : html("td", { class: "source" }, line.text),
      ),
    ];
  });
  const head = html("tr", {}, titles.map((title) => html("th", { scope: "col" }, title)));
  return html("div", { class: "frame" }, html("table", { class: "listing" }, html("thead", {}, head), html("tbody", {}, rows)));
}

// The lines of a listing and of an explanation refer to `values` by number.
function explanation(kernel, values) {
  const lines = kernel.listing.map(([file, number, text, held, stores, loads, isPeak, live, holdsMost]) => ({
    file: values[file], number, text: values[text], held, stores, loads, isPeak, live, holdsMost,
  }));
  if (!lines.length && !kernel.explanation.length) return [];
  return [
    html("h2", {}, "Where the resources go"),
    lines.length > 0 && listingTable(lines),
    html("ul", { class: "notes" }, kernel.explanation.map((note) => html("li", {}, values[note]))),
  ];
}

function detailPanel({ kernel, old, targets }, values) {
  const columns = old ? [["Before", old], ["After", kernel]] : targets.map((k) => [k.arch, k]);
  const findings = kernel.findings.map(({ fails, text }) =>
    html("li", { class: fails ? "bad" : "warning" }, html("b", {}, fails ? "Fails: " : "Warning: "), withArrows(text)),
  );
  return html(
    "div",
    { class: "panel" },
    html("ul", { class: "notes" }, findings, kernel.notes.map((note) => html("li", {}, note))),
    html("div", { class: "overview" }, factsTable(columns, Boolean(old)), charts(kernel, old)),
    explanation(kernel, values),
    html("p", { class: "symbol small" }, kernel.name, kernel.symbol && kernel.symbol !== kernel.name && `, symbol ${kernel.symbol}`),
  );
}
