// The match's running totals. Each line has its own marker, and ends in its player's name.

import { h } from "../core/dom.js";
import { signed, t } from "../core/words.js";
import { COLOURS } from "./tiles.js";

const [WIDTH, HEIGHT] = [440, 250];
const PLOT = { left: 46, right: 330, top: 16, bottom: 220 };
const LABEL_GAP = 18;
const LABEL_LETTERS = 9;
const MARKERS = [
  ...Object.values(COLOURS).map(({ shape }) => shape),
  "M0-7l7 7-7 7-7-7z",
  "M-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z",
];

/** `lines` are `{ name, seat, running_totals }`. */
export function chart(lines) {
  const games = lines[0].running_totals.length;
  const ticks = roundSteps(lines.flatMap((line) => line.running_totals));
  const x = (game) => PLOT.left + ((PLOT.right - PLOT.left) * game) / games;
  const y = (total) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (total - ticks[0])) / (ticks.at(-1) - ticks[0]);
  const labels = spread(lines.map((line) => y(line.running_totals.at(-1))));
  const numbered = Array.from({ length: games }, (_, at) => at + 1).filter(
    (game) => game % Math.ceil(games / 10) === 0,
  );

  const level = (total) => [
    h("line", { class: total === 0 && "zero", x1: PLOT.left, x2: PLOT.right, y1: y(total), y2: y(total) }),
    h("text.level", { x: PLOT.left - 8, y: y(total) + 4 }, signed(total)),
  ];
  const series = ({ name, seat, running_totals: totals }, at) => {
    const points = [0, ...totals].map((total, game) => [x(game), y(total)]);
    const marker = (point) => h("path", { d: MARKERS[seat], transform: `translate(${point}) scale(.85)` });
    const letters = [...name];
    const label = letters.length > LABEL_LETTERS ? `${letters.slice(0, LABEL_LETTERS - 1).join("")}…` : name;
    return h(
      "g.series",
      { class: `seat-${seat}` },
      h("polyline", { points: points.join(" ") }),
      [...points.slice(1), [PLOT.right + 20, labels[at]]].map(marker),
      h("text", { x: PLOT.right + 31, y: labels[at] + 5 }, label),
    );
  };
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("page_scores.chart") },
    h(
      "g.axes",
      ticks.map(level),
      numbered.map((game) =>
        h(
          "text",
          { x: x(game), y: HEIGHT - 8 },
          games > 4 ? game : t("page_scores.chart.game", { number: game }),
        ),
      ),
    ),
    lines.map(series),
  );
}

/** A few round numbers that span the values and zero. */
function roundSteps(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
  const rough = Math.max(1, (high - low) / 5);
  const step = [1, 2, 5, 10]
    .map((lead) => lead * 10 ** Math.floor(Math.log10(rough)))
    .find((one) => one >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, at) => (first + at) * step);
}

/** Heights as near as may be to those wanted, with room for a label at each. */
function spread(wanted) {
  const order = wanted.map((_, at) => at).sort((a, b) => wanted[a] - wanted[b]);
  const heights = [];
  let last = -Infinity;
  order.forEach((at, rank) => {
    const lowest = PLOT.bottom - (order.length - 1 - rank) * LABEL_GAP;
    last = heights[at] = Math.min(Math.max(wanted[at], last + LABEL_GAP), lowest);
  });
  return heights;
}
