// Step charts. A curve is a list of [largest value, waves], made by the model.

const plot = { width: 280, height: 200, left: 40, right: 268, top: 10, bottom: 178 };

function ticksUpTo(most, unit) {
  let step = unit;
  while (most / step > 5) step *= 2;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, i) => i * step);
}

const markShapes = {
  was: { sign: "○", draw: (x, y) => svg("circle", { class: "was", cx: x, cy: y, r: 4.5 }) },
  next: { sign: "◆", draw: (x, y) => svg("path", { class: "next", d: `M${x} ${y - 7}l7 7l-7 7l-7 -7z` }) },
  now: { sign: "●", draw: (x, y) => svg("circle", { class: "now", cx: x, cy: y, r: 5 }) },
};

// `marks` are {kind, value, waves, text}, and are drawn in their order.
function stepChart(kernel, { title, curve, marks, unit, note, tickText = String, valueText = String }) {
  const most = Math.max(curve.at(-1)[0], ...marks.map((mark) => mark.value));
  const x = (value) => plot.left + ((plot.right - plot.left) * value) / most;
  const y = (waves) => plot.bottom - ((plot.bottom - plot.top) * waves) / kernel.maxWaves;

  const parts = [];
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    const at = y(share * kernel.maxWaves);
    parts.push(
      svg("line", { class: "rule", x1: plot.left, x2: plot.right, y1: at, y2: at }),
      svg("text", { x: plot.left - 9, y: at + 4, "text-anchor": "end" }, `${share * 100}%`),
    );
  }
  for (const value of ticksUpTo(most, unit))
    parts.push(svg("text", { x: x(value), y: plot.bottom + 16, "text-anchor": "middle" }, tickText(value)));

  const steps = curve.map(([upTo, waves]) => `V${y(waves)}H${x(upTo)}`).join("");
  const line = `M${x(0)} ${y(curve[0][1])}${steps}`;
  parts.push(
    svg("path", { class: "area", d: `${line}V${plot.bottom}H${x(0)}z` }),
    svg("path", { class: "curve", d: line }),
  );
  const levels = curve.map(
    ([upTo, waves]) => `up to ${valueText(upTo)}: ${waves ? percentOf(waves, kernel) : "cannot launch"}`,
  );
  curve.forEach(([upTo], i) => {
    const from = x(i ? curve[i - 1][0] : 0);
    const box = { class: "step", x: from, y: plot.top, width: x(upTo) - from, height: plot.bottom - plot.top };
    parts.push(svg("rect", box, svg("title", {}, levels[i])));
  });
  for (const mark of marks) parts.push(markShapes[mark.kind].draw(x(mark.value), y(mark.waves)));

  const label = `Occupancy against ${title}: ${levels.join(", ")}`;
  return html(
    "figure",
    {},
    html("figcaption", {}, `${title} on ${kernel.arch}`),
    svg("svg", { viewBox: `0 0 ${plot.width} ${plot.height}`, role: "img", "aria-label": label }, parts),
    [...marks].reverse().map((mark) =>
      html(
        "p",
        { class: { was: "quiet", next: "good" }[mark.kind] },
        `${markShapes[mark.kind].sign} ${mark.text ?? `${mark.kind} ${valueText(mark.value)}`}`,
      ),
    ),
    note && html("p", { class: "quiet" }, note),
  );
}

// The marks for one value of a kernel: what it was, what it needs, what it is.
function marksFor(kernel, old, valueOf, next) {
  const marks = [];
  const mark = (kind, k) => ({ kind, value: valueOf(k), waves: (k.waves * kernel.maxWaves) / k.maxWaves });
  if (old?.maxWaves && Number.isFinite(valueOf(old)) && valueOf(old) !== valueOf(kernel))
    marks.push(mark("was", old));
  if (next) marks.push({ kind: "next", ...next });
  if (Number.isFinite(valueOf(kernel))) marks.push(mark("now", kernel));
  return marks;
}

function nextMark(kernel, key) {
  const next = kernel.next;
  if (!next || next[key] === null) return null;
  return { value: next[key], waves: next.waves, text: `${next.needs} would give ${next.gives}` };
}

// Of the block sizes that do best, the one nearest to the kernel's own.
function betterBlockMark(kernel) {
  const away = ([size]) => Math.abs(size - kernel.block);
  const [value, waves] = [...kernel.blockCurve].sort((a, b) => b[1] - a[1] || away(a) - away(b))[0];
  if (waves <= kernel.waves) return null;
  return { value, waves, text: `${value} would give ${percentOf(waves, kernel)}` };
}

function charts(kernel, old) {
  if (!kernel.registerCurve) return null;
  return html(
    "div",
    { class: "charts" },
    stepChart(kernel, {
      title: kernel.nvidia ? "Registers" : "VGPRs",
      curve: kernel.registerCurve,
      marks: marksFor(kernel, old, (k) => k.registers, nextMark(kernel, "registers")),
      unit: 32,
    }),
    stepChart(kernel, {
      title: kernel.nvidia ? "Shared memory" : "LDS",
      curve: kernel.sharedCurve,
      marks: marksFor(kernel, old, (k) => parseInt(k.shared), nextMark(kernel, "shared")),
      unit: 8192,
      tickText: (bytes) => (bytes ? `${bytes / 1024}K` : "0"),
      valueText: (bytes) => `${bytes} B`,
    }),
    stepChart(kernel, {
      title: "Block size",
      curve: kernel.blockCurve,
      marks: marksFor(kernel, old, (k) => k.block, betterBlockMark(kernel)),
      note: kernel.blockBound,
      unit: 32,
    }),
  );
}
