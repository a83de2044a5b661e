// Tiles. Each colour has a shape of its own, so that nobody needs to see colour.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";

export const TILE = { width: 40, height: 56 };
export const COLOURS = {
  K: { word: "black", shape: "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z" },
  B: { word: "blue", shape: "M-5.5-5.5h11v11h-11z" },
  O: { word: "orange", shape: "M0-6.5l7.5 12.5h-15z" },
  R: { word: "red", shape: "M0 7L-6.3 .5A3.9 3.9 0 1 1 0-4A3.9 3.9 0 1 1 6.3 .5z" },
};
export const NUMBERS = Array.from({ length: 13 }, (_, at) => at + 1);

export function tileName(code) {
  return code === "J"
    ? t("phrase.joker")
    : t("phrase.tile", { colour: t(`phrase.colour.${COLOURS[code[0]].word}`), number: code.slice(1) });
}

/** SVG shapes centred on the origin, TILE large. */
export function tileShapes(code) {
  return [
    h("rect.tile-edge", { x: -19.5, y: -25, width: 39, height: 53, rx: 6 }),
    h("rect.tile-body", { x: -19.5, y: -28, width: 39, height: 53, rx: 6 }),
    code === "J" ? joker() : numeral(code),
  ];
}

function numeral(code) {
  const number = code.slice(1);
  const fitted = number.length > 1 && { textLength: 32, lengthAdjust: "spacingAndGlyphs" };
  return h(
    "g",
    { class: `ink-${code[0]}` },
    h("text.numeral", { y: 2, ...fitted }, number),
    h("path.suit", { d: COLOURS[code[0]].shape, transform: "translate(0 14)" }),
  );
}

export function joker() {
  return h(
    "g.joker",
    h("path.cap", { d: "M-12-6l-3-15 9 7 6-10 6 10 9-7-3 15z" }),
    h("circle", { cy: 6, r: 12.5 }),
    h("path", { d: "M-6 9q6 7 12 0M-4.5 1.5v2M4.5 1.5v2" }),
  );
}

export function tile(code, props = {}) {
  const named = { role: "img", "aria-label": tileName(code), "data-tile": code };
  return h("svg.tile", { viewBox: "-20 -28 40 56", ...named, ...props }, tileShapes(code));
}

export function tileButton(code, onclick, props = {}) {
  const face = tile(code, { "aria-hidden": true });
  return h("button.tile-button", { type: "button", "aria-label": tileName(code), onclick, ...props }, face);
}

export const meld = (codes, size) =>
  h(
    "span.meld",
    { class: size },
    codes.map((code) => tile(code)),
  );

/** Every face, to choose from. */
export function picker(choose, props = {}) {
  const colour = (letter) => NUMBERS.map((number) => `${letter}${number}`);
  const sets = Object.keys(COLOURS).map(colour);
  sets.at(-1).push("J");
  return h(
    "div.picker",
    { role: "group", "aria-label": t("page.all_tiles") },
    sets.map((codes) =>
      h(
        "div",
        codes.map((code) => tileButton(code, () => choose(code), props)),
      ),
    ),
  );
}

const JOKER_RANK = 1000;
const rank = (code) =>
  code === "J" ? JOKER_RANK : 100 * Object.keys(COLOURS).indexOf(code[0]) + Number(code.slice(1));

/** As people keep a rack: by colour and number, with the jokers last. `codeOf` finds an item's tile. */
export const inRackOrder = (items, codeOf = (code) => code) =>
  [...items].sort((one, other) => rank(codeOf(one)) - rank(codeOf(other)));

/**
 * The rows in an order that holds from turn to turn, wherever the camera finds them: by the age of their
 * oldest tile, and each turned so that it counts upwards. Each comes with its place in `rows`.
 */
export function inTableOrder(rows) {
  const oldest = (row) => Math.min(...row.map(({ id }) => id));
  const upwards = (row) => {
    const ranks = row.map((placed) => rank(placed.tile)).filter((one) => one < JOKER_RANK);
    const falls = ranks.length > 1 && ranks.slice(1).every((next, at) => next < ranks[at]);
    return falls ? [...row].reverse() : row;
  };
  return rows.map((row, at) => ({ row: upwards(row), at })).sort((a, b) => oldest(a.row) - oldest(b.row));
}
