// Pieces of a table drawn as it lies, and of its photo.

import { h } from "../core/dom.js";
import { changing } from "../core/store.js";
import { sentence, t } from "../core/words.js";
import {
  atLeast,
  bounds,
  outline,
  placesOf,
  readable,
  shaped,
  usualWidth,
  viewBox,
  within,
} from "./places.js";
import { TILE, tileShapes } from "./tiles.js";

const unkept = new Set();

function position({ x, y, width, angle }) {
  return `transform: translate(${x}px, ${y}px) rotate(${readable(angle)}rad) scale(${width / TILE.width});`;
}

export function lying(code, place, props = {}, ...marks) {
  return h("g.lying", { ...props, style: position(place) + (props.style ?? "") }, tileShapes(code), marks);
}

export function badge(number, x, y, radius) {
  return h(
    "g.badge",
    { transform: `translate(${x} ${y}) scale(${radius / 10})` },
    h("circle", { r: 10 }),
    h("text", { y: 5 }, number),
  );
}

/** The picture of a press, zoomed to `box`. Where it was not kept, the tiles are drawn in its place. */
export function photo(picture, tiles, box, label, ...marks) {
  const kept = picture && !unkept.has(picture.name);
  const seen = kept
    ? h("image", {
        href: `/api/pictures/${encodeURIComponent(picture.name)}`,
        width: picture.width,
        height: picture.height,
        preserveAspectRatio: "none",
        onerror: changing(() => unkept.add(picture.name)),
      })
    : h(
        "g",
        tiles.map((placed) => lying(placed.tile, placed.place)),
      );
  const shown = viewBox(kept ? within(box, picture) : box);
  return h("svg.photo", { viewBox: shown, role: "img", "aria-label": label }, seen, marks);
}

/** A box round these places that a few tiles do not fill. */
function framing(places) {
  const unit = usualWidth(places);
  const box = atLeast(bounds(places, 1.4), 12 * unit, 7 * unit);
  return shaped(box, Math.min(Math.max(box.width / box.height, 1.3), 2.2));
}

export function tablePhoto(picture, tiles, label) {
  const whole = picture && { x: 0, y: 0, width: picture.width, height: picture.height };
  const box = tiles.length ? framing(placesOf(tiles)) : whole;
  return box && photo(picture, tiles, box, label);
}

/** Each foul outlined and numbered on the photo, with its reason below. */
export function foulPhoto({ fouls, present, missing, picture }, before) {
  const rows = present ?? [];
  const marked = fouls.map((foul) => culprits(foul, rows, missing, before).map(placesOf));
  const places = marked.flat(2).length ? marked.flat(2) : placesOf(rows);
  const taken = [];
  const marks = fouls.map((foul, at) =>
    marked[at].map((group) =>
      h(
        "g.foul-mark",
        { class: foul.kind === "tile_removed" && "gone" },
        h("polygon.halo", { points: outline(group, 0.2) }),
        h("polygon", { points: outline(group, 0.2) }),
      ),
    ),
  );
  const numbers = marked.flatMap((groups, at) =>
    groups.map((group) => {
      const radius = 0.45 * usualWidth(places);
      const { x, y } = freeSpot(bounds(group, 0.2), radius, taken);
      return badge(at + 1, x, y, radius);
    }),
  );
  const reasons = fouls.map((foul, at) => h("li", h("span.number", at + 1), sentence(foul.message)));
  return [
    h("ol.reasons", reasons),
    places.length > 0 &&
      photo(picture, rows.flat(), framing(places), t("page_game.foul.photo"), marks, numbers),
  ];
}

/** The first spot, from this one rightwards, where a badge covers none of those `taken`. It joins them. */
function freeSpot({ x, y }, radius, taken) {
  const spot = { x, y };
  const covers = (other) => Math.max(Math.abs(other.x - spot.x), Math.abs(other.y - spot.y)) < 2.2 * radius;
  while (taken.some(covers)) spot.x += radius / 2;
  taken.push(spot);
  return spot;
}

/** The tiles that a foul is about, in groups that lie together. */
export function culprits(foul, rows, missing, before) {
  if (foul.kind === "tile_removed") return missing.map((placed) => [placed]);
  if (rows[foul.row]) return [rows[foul.row]];
  const old = new Set(before.flat().map((placed) => placed.id));
  const newestFirst = rows.flat().sort((a, b) => old.has(a.id) - old.has(b.id));
  const named = new Set();
  for (const code of foul.tiles) named.add(newestFirst.find((one) => one.tile === code && !named.has(one)));
  return rows.map((row) => row.filter((placed) => named.has(placed))).filter((row) => row.length);
}
