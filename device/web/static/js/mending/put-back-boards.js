// The table now and the last legal one, in one frame so that the eye can compare them.

import { setApart } from "../core/direction.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { badge, lying } from "../drawing/board.js";
import { atLeast, bounds, closedUp, placesOf, usualWidth, viewBox } from "../drawing/places.js";
import { tidied } from "./tidy.js";

const RACK_PITCH = 1.15; // tile widths
const LEAST_WIDTH = 11; // tile widths
const MOST_ARROWS = 3; // more would be a tangle
const CROWDED = 24; // tiles

export const isCrowded = ({ present }) => present.flat().length > CROWDED;

const tilesOf = (steps) => steps.flatMap((step) => step.tiles);

function placesIn({ steps, present, target }) {
  return [
    ...placesOf(present),
    ...placesOf(target),
    ...tilesOf(steps)
      .map(({ to }) => to)
      .filter(Boolean),
  ];
}

/** `asItLies` draws every tile where it is. Otherwise the melds are tidied, and few are drawn. */
export function boards(all, { asItLies, chosen, playing, player, titles, stepMs }) {
  const steps = all.steps.filter(({ number }) => chosen === null || number === chosen);
  const everything = asItLies || (chosen === null && !isCrowded(all));
  const tables = { ...all, steps, ...(!everything && concerned(all, steps)) };
  const scene = stage(tables, asItLies ? closedUp(placesIn(tables)) : tidied(tables));
  const board = (title, tiles) => {
    const props = { viewBox: viewBox(scene.box), role: "img", "aria-label": title };
    return h(
      "figure.board",
      { class: playing && "playing" },
      h("figcaption", title),
      h("svg", props, shelf(scene, player), tiles),
    );
  };
  return h(
    "div.boards",
    board(titles[0], tableNow(tables, scene, playing, stepMs)),
    board(titles[1], tableThen(tables, scene)),
  );
}

/** The rows of either table that these steps take from or add to. */
function concerned({ present, target, rests }, steps) {
  const moving = tilesOf(steps).flatMap(({ now, was }) => [now, was]);
  const holds = (tiles) => (row) => row.some((placed) => tiles.includes(placed));
  const sources = present.filter(holds(moving)).flat();
  const old = target.filter((row) => holds(moving)(row) || holds(sources)(rests.get(row).flat()));
  return {
    target: old,
    present: present.filter(holds([...moving, ...old.flatMap((row) => rests.get(row).flat())])),
  };
}

/** `at` takes a place onto the boards, and `slot` gives a tile its place on the rack along their foot. */
function stage(tables, at) {
  const places = placesIn(tables).map(at);
  const unit = usualWidth(places);
  const racked = tilesOf(tables.steps.filter((step) => step.kind !== "move"));
  const span = racked.length * RACK_PITCH;
  const table = atLeast(bounds(places, 0.7), Math.max(LEAST_WIDTH, span + 2) * unit, 3 * unit);
  const foot = { x: table.x + table.width / 2, y: table.y + table.height + 1.1 * unit };
  const slot = (one) => {
    const x = foot.x + (racked.indexOf(one) - (racked.length - 1) / 2) * RACK_PITCH * unit;
    return { x, y: foot.y, width: unit, height: 1.4 * unit, angle: 0 };
  };
  const rack = racked.length > 0 && { ...foot, tiles: Math.max(8, span + 1) };
  return { unit, at, slot, rack, box: { ...table, height: table.height + (rack ? 2.8 * unit : 0) } };
}

function shelf({ rack, unit }, player) {
  if (!rack) return null;
  return h(
    "g.rack-shelf",
    { transform: `translate(${rack.x} ${rack.y}) scale(${unit / 40})` },
    h("rect", { x: -20 * rack.tiles, y: -36, width: 40 * rack.tiles, height: 98, rx: 10 }),
    h("text", { y: 52 }, setApart(t("page.rack_of", { name: player }))),
  );
}

function marked({ now, was }, place, step, style) {
  const { tile } = now ?? was;
  const ring = h("rect.ring", { x: -21, y: -29.5, width: 42, height: 59, rx: 7 });
  return lying(
    tile,
    place,
    { class: step.kind, "data-tile": tile, style },
    ring,
    badge(step.number, -12, -35, 11),
  );
}

function bystanders(rows, involved, at) {
  const still = rows.flat().filter((placed) => !involved.includes(placed));
  return h(
    "g",
    still.map((placed) => lying(placed.tile, at(placed.place), { class: "stays" })),
  );
}

function tableNow({ steps, present }, { at, slot, unit }, playing, stepMs) {
  const each = (show) => steps.flatMap((step, order) => step.tiles.map((one) => show(one, step, order)));
  const tiles = each((one, step, order) => {
    const onTable = playing ? one.to : one.now?.place;
    return marked(one, onTable ? at(onTable) : slot(one), step, `--wait: ${order * stepMs}ms`);
  });
  const moves = tilesOf(steps).filter(({ now, to }) => now && to);
  return [
    bystanders(
      present,
      each(({ now }) => now),
      at,
    ),
    h(
      "g",
      each(({ was, to }, step) => to && lying(was.tile, at(to), { class: ["gap", step.kind] })),
    ),
    h("g", moves.length <= MOST_ARROWS && moves.map(({ now, to }) => arrow(at(now.place), at(to), unit))),
    h("g", tiles),
  ];
}

function tableThen({ steps, target }, { at, slot }) {
  const tiles = steps.map((step) =>
    step.tiles.map((one) => marked(one, one.was ? at(one.was.place) : slot(one), step)),
  );
  return [
    bystanders(
      target,
      tilesOf(steps).map(({ was }) => was),
      at,
    ),
    h("g", tiles),
  ];
}

/** A bow between two places that stops short of both numerals. Along a line it passes beneath the tiles. */
function arrow(from, to, unit) {
  const [across, down] = [(to.x - from.x) / unit, (to.y - from.y) / unit];
  const far = Math.hypot(across, down);
  const beneath = Math.abs(down) < 0.3 && far > 2.5;
  const edge = beneath ? 0 : far * Math.min(0.5 / Math.abs(across), 0.68 / Math.abs(down));
  const length = far - 2 * edge;
  if (!(length > 0.4)) return null;
  const degrees = (rise, run) => (Math.atan2(rise, run) * 180) / Math.PI;
  const bow = (beneath ? -0.65 : Math.min(0.25 * length, 1.6)) * (across < 0 ? 1 : -1);
  const shaft = `M0 0Q${length / 2} ${bow} ${length} 0`;
  const start = `translate(${from.x} ${from.y + (beneath ? 0.68 * unit : 0)})`;
  const tip = `translate(${length} 0) rotate(${degrees(-bow, length / 2)})`;
  return h(
    "g.arrow",
    { transform: `${start} rotate(${degrees(down, across)}) scale(${unit}) translate(${edge})` },
    h("path.casing", { d: shaft }),
    h("path.shaft", { d: shaft }),
    h("path.head", { d: "M.15 0l-.45-.24v.48z", transform: tip }),
  );
}
