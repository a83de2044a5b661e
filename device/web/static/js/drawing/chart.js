// A line for each player. Each has its own marker as well as its colour, and ends in the player's name.

import { setApart } from "../core/direction.js";
import { h } from "../core/dom.js";
import { COLOURS } from "./tiles.js";

const [WIDTH, HEIGHT] = [440, 250];
const PLOT = { left: 46, right: 330, top: 16, bottom: 220 };
const LABEL_GAP = 18;
const LABEL_LETTERS = 9;
const MOST_MARKERS = 16; // on one line; with more points, only the last has one
const MARKERS = [
  ...Object.values(COLOURS).map(({ shape }) => shape),
  "M0-7l7 7-7 7-7-7z",
  "M-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z",
];

export const MOST_LINES = MARKERS.length;

/**
 * `lines` are `{ name, colour, points }`, with `colour` a seat's number and each point `[step, value]`.
 * A line's first point is where it starts, and has no marker. `steps` are `[step, words]`, for the axis.
 */
export function chart({ label, lines, steps, write }) {
  const all = lines.flatMap((line) => line.points);
  const ticks = roundSteps(all.map(([, value]) => value));
  const last = Math.max(1, ...all.map(([step]) => step));
  const x = (step) => PLOT.left + ((PLOT.right - PLOT.left) * step) / last;
  const y = (value) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (value - ticks[0])) / (ticks.at(-1) - ticks[0]);
  const labels = spread(lines.map((line) => y(line.points.at(-1)[1])));

  const level = (value) => [
    h("line", { class: value === 0 && "zero", x1: PLOT.left, x2: PLOT.right, y1: y(value), y2: y(value) }),
    h("text.level", { x: PLOT.left - 8, y: y(value) + 4 }, write(value)),
  ];
  const series = ({ name, colour, points }, at) => {
    const spots = points.map(([step, value]) => [x(step), y(value)]);
    const marked = spots.slice(points.length > MOST_MARKERS ? -1 : 1);
    const marker = (spot) =>
      h("path", { d: MARKERS[colour % MOST_LINES], transform: `translate(${spot}) scale(.85)` });
    const letters = [...name];
    const short = letters.length > LABEL_LETTERS ? `${letters.slice(0, LABEL_LETTERS - 1).join("")}…` : name;
    return h(
      "g.series",
      { class: `seat-${colour % MOST_LINES}` },
      h("polyline", { points: spots.join(" ") }),
      [...marked, [PLOT.right + 20, labels[at]]].map(marker),
      h("text", { x: PLOT.right + 31, y: labels[at] + 5 }, short),
    );
  };
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    h(
      "g.axes",
      ticks.map(level),
      steps.map(([step, words]) => h("text", { x: x(step), y: HEIGHT - 8 }, setApart(words))),
    ),
    lines.map(series),
  );
}

/** A few round numbers that span the values. */
function roundSteps(values) {
  const low = Math.min(...values);
  const high = Math.max(low + 1, ...values);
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
