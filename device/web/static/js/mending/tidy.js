// Lays both tables out in neat lines, each old meld in the same spot on both, for large upright tiles.

import { TILE } from "../drawing/tiles.js";

const PITCH = 1.1 * TILE.width;
const LINE = 1.5 * TILE.height;
const LEAST_COLUMNS = 10;

/** A move of every place in these tables, and of each step's goals, to its spot in the lines. */
export function tidied({ steps, present, target, rests }) {
  const goals = new Map(steps.flatMap((step) => step.tiles).map(({ was, to }) => [was, to]));
  const unpaired = new Set(present);
  const lanes = target.map((row) => {
    const rest = rests.get(row);
    const lying = [...unpaired].find((there) => there.includes(rest[0]?.[1])) ?? [];
    unpaired.delete(lying);
    return [row.map((placed) => placed.place), withGaps(row, lying, new Map(rest), goals)];
  });
  lanes.push(...[...unpaired].map((row) => [[], row.map((placed) => placed.place)]));

  const widths = lanes.map((lane) => Math.max(...lane.map((places) => places.length)));
  const cells = widths.reduce((sum, width) => sum + width + 1, 0);
  const columns = Math.max(LEAST_COLUMNS, Math.sqrt(3.5 * cells), ...widths);
  const lines = [];
  const spots = new Map();
  lanes.forEach((lane, at) => {
    let line = lines.findIndex((used) => used + widths[at] <= columns);
    if (line < 0) line = lines.push(0) - 1;
    const spot = (column) => ({ ...TILE, x: (lines[line] + column) * PITCH, y: line * LINE, angle: 0 });
    for (const places of lane) places.forEach((place, column) => spots.set(place, spot(column)));
    lines[line] += widths[at] + 1;
  });
  return (place) => spots.get(place);
}

/** The places of a row as it lies, with room made for each tile that comes back to it. */
function withGaps(old, lying, staying, goals) {
  const places = lying.map((placed) => placed.place);
  const kept = [...staying.values()].map((placed) => placed.place);
  if (places.indexOf(kept[0]) > places.indexOf(kept.at(-1))) places.reverse();
  let next = Math.max(0, places.indexOf(kept[0]));
  for (const was of old) {
    if (goals.has(was)) places.splice(next++, 0, goals.get(was));
    else if (staying.has(was)) next = places.indexOf(staying.get(was).place) + 1;
  }
  return places;
}
