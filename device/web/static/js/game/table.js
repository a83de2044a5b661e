// The table as tiles that can be tapped, and the places on it that the referee is unsure of.

import { button, buttons, note, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { whenPaired } from "../core/pairing.js";
import { sentence, t } from "../core/words.js";
import { photo } from "../drawing/board.js";
import { bounds, outline } from "../drawing/places.js";
import { inTableOrder, tile, tileButton, tileName } from "../drawing/tiles.js";
import { correctableTile, settle, settleOtherwise } from "../mending/corrections.js";

const MOST_DOUBTS = 4;
const CROWDED_TILES = 50;

/** It shows the table of a verdict while there is one, else the one last seen at rest, else the accepted. */
export function tablePanel({ table, present, live, opening, missing, fouls, game, hints, rules }) {
  const rows = present ?? live ?? table;
  const old = new Set(table.flat().map(({ id }) => id));
  const unjudged = rows.flat().some(({ id }) => !old.has(id));
  const fresh = ({ id }) => (present || unjudged ? !old.has(id) : game.last_played.includes(id));
  // A tile that no verdict has seen yet has nothing to correct.
  const face = (placed) =>
    present || old.has(placed.id)
      ? correctableTile(placed, {
          class: [fresh(placed) && "fresh", placed.tile === rules.wild_tile && "wild"],
        })
      : h("span.tile-button.fresh", tile(placed.tile));
  const melds = inTableOrder(rows).map(({ row, at }) =>
    h("li.meld", { class: fouls.some((foul) => foul.row === at) && "faulty" }, row.map(face)),
  );
  const crowded = rows.flat().length > CROWDED_TILES || fouls.length > 0;
  return panel(
    t(present ? "page_game.table.read" : "page_game.table"),
    { class: "table" },
    opening && towardsOpening(opening),
    rows.length
      ? h("ul.melds", { class: crowded && "crowded" }, melds)
      : h("p.empty", t("page_game.table.empty")),
    missing.length > 0 &&
      h(
        "p.read-as",
        t("page_game.table.gone"),
        h(
          "span.meld",
          missing.map((placed) => correctableTile(placed)),
        ),
      ),
    hints.map((hint) => h("p.hint", sentence(hint))),
    rows.length > 0 && note(t("page_game.table.note")),
  );
}

function towardsOpening({ points, needed }) {
  const words = t(points < needed ? "page_game.opening.short" : "page_game.opening.enough", {
    points,
    needed,
  });
  return h(
    "p.opening",
    { role: "status", class: points >= needed && "enough" },
    h(
      "span.bar",
      { "aria-hidden": true },
      h("i", { style: `width: ${Math.min(100, (100 * points) / needed)}%` }),
    ),
    words,
  );
}

export function doubts({ doubts: all, picture, present, queried, looking }) {
  const tiles = queried ?? present?.flat() ?? [];
  const card = (doubt) => {
    if (!doubt.choices.length) return h("li", h("p.lead", sentence(doubt.message))); // about the whole picture
    const answer = (code) => () => settle(doubt, code);
    const choice = (code) =>
      code === null
        ? button(t("page_game.doubt.none"), answer(null), { disabled: looking })
        : tileButton(code, answer(code), {
            "aria-label": t("page_game.doubt.is", { tile: tileName(code) }),
            disabled: looking,
          });
    const ring = h("polygon.doubt-mark", { points: outline([doubt.place], 0.15) });
    return h(
      "li.doubt",
      photo(picture, tiles, bounds([doubt.place], 1.2), t("page_game.doubt.photo"), ring),
      h(
        "div",
        h("p.lead", sentence(doubt.message)),
        buttons(
          doubt.choices.map(choice),
          button(
            t("page_game.doubt.another"),
            whenPaired(() => settleOtherwise(doubt)),
          ),
        ),
      ),
    );
  };
  return panel(
    t("page_game.doubt.title"),
    { class: "unsure" },
    h("ul.doubts", all.slice(0, MOST_DOUBTS).map(card)),
    note(
      all.length > MOST_DOUBTS && [t("page_game.doubt.more", { count: all.length - MOST_DOUBTS }), " "],
      t(all.some(({ choices }) => choices.length) ? "page_game.doubt.note" : "page_game.doubt.free"),
    ),
  );
}
