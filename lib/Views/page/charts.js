// Step charts. A curve is a list of [largest value, waves], made by the model.

const plot = { width: 280, height: 170, left: 40, right: 264, top: 10, bottom: 148 };

function ticksWithin(least, most) {
  let step = 1;
  while ((most - least) / step > 5) step *= 2;
  const ticks = [];
  for (let tick = Math.ceil(least / step) * step; tick <= most; tick += step) ticks.push(tick);
  return ticks;
}

// The part of a falling curve that matters: the marks, and a few steps on each side.
function rangeAround(curve, marks) {
  const values = marks.map((mark) => mark.value);
  const low = Math.min(...values);
  const high = Math.max(...values);
  const end = curve.at(-1)[0];
  if (!marks.length || high > end) return [0, Math.max(end, high)];
  const first = curve.findIndex(([upTo]) => low <= upTo);
  const last = curve.findIndex(([upTo]) => high <= upTo);
  const least = first ? Math.max(0.6 * curve[first - 1][0], curve[first - 4]?.[0] ?? 0) : 0;
  return [Math.floor(least), Math.ceil(Math.min(1.4 * curve[last][0], curve[last + 3]?.[0] ?? end))];
}

// Every step of a curve in words, for those who cannot point at the chart.
function levelList(kernel, curve, now, suffix) {
  const items = curve.map(([upTo, waves], i) => {
    const isOwn = now <= upTo && (i === 0 || now > curve[i - 1][0]);
    return html(
      "li",
      { "aria-current": isOwn && "true" },
      html("span", {}, `to ${upTo}${suffix}`),
      html("span", {}, percentOf(waves, kernel)),
    );
  });
  const isLong = suffix || curve.some(([, waves]) => !waves);
  return html("ul", { class: isLong ? "levels long" : "levels", "aria-label": "Levels" }, items);
}

const markShapes = {
  was: { sign: "○", draw: (x, y) => svg("circle", { class: "was", cx: x, cy: y, r: 8 }) },
  next: { sign: "◆", draw: (x, y) => svg("path", { class: "next", d: `M${x} ${y - 7}l7 7l-7 7l-7 -7z` }) },
  now: { sign: "●", draw: (x, y) => svg("circle", { class: "now", cx: x, cy: y, r: 5 }) },
};

// `marks` are {kind, value, waves, text}, and are drawn in their order.
function stepChart(kernel, { title, unit, curve, marks, range, note, tickText = String, suffix = "" }) {
  const [least, most] = range ?? rangeAround(curve, marks);
  const within = (value) => Math.min(Math.max(value, least), most);
  const x = (value) => plot.left + ((plot.right - plot.left) * (within(value) - least)) / (most - least);
  const y = (waves) => plot.bottom - ((plot.bottom - plot.top) * waves) / kernel.maxWaves;

  const parts = [];
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    const at = y(share * kernel.maxWaves);
    parts.push(
      svg("line", { class: "rule", x1: plot.left, x2: plot.right, y1: at, y2: at }),
      svg("text", { x: plot.left - 9, y: at + 4, "text-anchor": "end" }, `${share * 100}%`),
    );
  }
  for (const value of ticksWithin(least, most))
    parts.push(svg("text", { x: x(value), y: plot.bottom + 16, "text-anchor": "middle" }, tickText(value)));

  const steps = curve
    .map(([upTo, waves], i) => ({ from: x(i ? curve[i - 1][0] : 0), to: x(upTo), upTo, waves }))
    .filter(({ from, to }) => from < to);
  const line = `M${plot.left} ${y(steps[0].waves)}${steps.map(({ to, waves }) => `V${y(waves)}H${to}`).join("")}`;
  parts.push(
    svg("path", { class: "area", d: `${line}V${plot.bottom}H${plot.left}z` }),
    svg("path", { class: "curve", d: line }),
  );
  for (const { from, to, upTo, waves } of steps) {
    const box = { class: "step", x: from, y: plot.top, width: to - from, height: plot.bottom - plot.top };
    parts.push(svg("rect", box, svg("title", {}, `up to ${upTo}${suffix}: ${percentOf(waves, kernel)}`)));
  }
  for (const mark of marks) parts.push(markShapes[mark.kind].draw(x(mark.value), y(mark.waves)));

  const label = `Occupancy against ${title}. The levels are listed below.`;
  return html(
    "figure",
    {},
    html("figcaption", {}, `${title} on ${kernel.arch}`, html("span", { class: "small" }, unit)),
    svg("svg", { viewBox: `0 0 ${plot.width} ${plot.height}`, role: "img", "aria-label": label }, parts),
    [...marks].reverse().map((mark) =>
      html(
        "p",
        { class: { was: "quiet", next: "good" }[mark.kind] },
        `${markShapes[mark.kind].sign} ${mark.text ?? `${mark.kind} ${mark.value}${mark.orMore ? "+" : ""}${suffix}`}`,
      ),
    ),
    note && html("p", { class: "quiet" }, note),
    levelList(kernel, curve, marks.find((mark) => mark.kind === "now")?.value, suffix),
  );
}

// The marks for one value of a kernel: what it was, what it needs, what it is.
function marksFor(kernel, old, field, next) {
  const marks = [];
  const valueOf = (k) => parseInt(k[field]);
  const mark = (kind, k) => ({
    kind,
    value: valueOf(k),
    orMore: String(k[field]).endsWith("+"),
    waves: (k.waves * kernel.maxWaves) / k.maxWaves,
  });
  if (old?.maxWaves && Number.isFinite(valueOf(old)) && valueOf(old) !== valueOf(kernel))
    marks.push(mark("was", old));
  if (next) marks.push({ kind: "next", ...next });
  if (Number.isFinite(valueOf(kernel))) marks.push(mark("now", kernel));
  return marks;
}

function nextMark(kernel, key) {
  const next = kernel.next;
  if (!next || next[key] === null) return null;
  return { value: next[key], waves: next.waves, text: `${next.needs} would give ${withSigns(next.gives)}` };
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
  const blockMarks = marksFor(kernel, old, "block", betterBlockMark(kernel));
  const largestMark = Math.max(...blockMarks.map((mark) => mark.value));
  return html(
    "div",
    { class: "charts" },
    stepChart(kernel, {
      title: kernel.nvidia ? "Registers" : "VGPRs",
      curve: kernel.registerCurve,
      marks: marksFor(kernel, old, "registers", nextMark(kernel, "registers")),
      unit: "per thread",
    }),
    stepChart(kernel, {
      title: kernel.nvidia ? "Shared memory" : "LDS",
      curve: kernel.sharedCurve,
      marks: marksFor(kernel, old, "shared", nextMark(kernel, "shared")),
      unit: "bytes per block",
      tickText: (bytes) => (bytes && bytes % 512 === 0 ? `${bytes / 1024}K` : String(bytes)),
      suffix: " B",
    }),
    stepChart(kernel, {
      title: "Block size",
      curve: kernel.blockCurve,
      marks: blockMarks,
      range: [0, Math.max(largestMark, Math.min(kernel.blockCurve.at(-1)[0], Math.max(512, 2 * largestMark)))],
      note: kernel.blockBound,
      unit: "threads",
    }),
  );
}
