// A game in progress: whose turn, the racks, whatever is in dispute, and the table.

import { button, buttons, note, panel, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { command, whenPaired } from "../core/pairing.js";
import { inPlay, nameOf, players } from "../core/store.js";
import { sentence, t } from "../core/words.js";
import { foulPhoto, photo, tablePhoto } from "../drawing/board.js";
import { bounds, outline } from "../drawing/places.js";
import { inRackOrder, inTableOrder, tileButton, tileName } from "../drawing/tiles.js";
import {
  correctCount,
  correctTile,
  endEarly,
  giveTiles,
  overrule,
  settle,
  settleOtherwise,
  typeRack,
  undo,
} from "../mending/corrections.js";
import { putBack } from "../mending/put-back.js";
import { clock } from "./clock.js";

const MOST_BACKS = 30;
const MOST_DOUBTS = 4;

export function now(state) {
  const foul =
    state.fouls.length > 0 && panel(t("page_game.foul"), { class: "foul" }, foulPhoto(state, state.table));
  const way = state.put_back && state.present && putBack(state);
  const disputed = foul || way || state.doubts.length > 0;
  const table = tablePanel(state);
  return [
    h("div.top", { class: disputed && "disputed" }, banner(state), racks(state)),
    state.doubts.length > 0 && doubts(state),
    state.phase === "racks" && rackPanel(state),
    state.phase === "foul" ? h("div.pair.fouled", foul, way) : way,
    state.phase === "foul" ? table : h("div.pair", foul, table),
    tools(state),
  ];
}

function banner(state) {
  const name = nameOf(state.current);
  const titles = {
    turn: t("page_game.title.turn", { name }),
    foul: t("page_game.title.foul", { name }),
    unsure: t("page_game.title.unsure", { name }),
    put_back: t("page_game.title.put_back", { name }),
    racks: t("page.rack_of", { name }),
  };
  const mood = state.paused ? "paused" : state.looking ? "looking" : state.phase;
  // Where the panels below spell it all out, the banner only says what to do.
  const advice = {
    foul: state.fouls.length > 0 && t("page_game.advice.foul"),
    put_back: state.put_back?.steps.length > 0 && !state.doubts.length && t("page_game.advice.put_back"),
    unsure: state.doubts.length > 0 && t("page_game.advice.unsure"),
  }[mood];
  return h(
    "section.banner",
    { class: [mood, `seat-${state.current}`], "aria-label": t("page.tab.now") },
    inPlay() && clock(),
    h(
      "div.banner-words",
      h("h1", state.paused ? t("page_game.title.paused") : titles[state.phase]),
      h("p.headline", { role: "status", class: advice && "unseen" }, state.headline),
      advice && h("p.headline", advice),
    ),
    answers(state),
  );
}

function answers({ phase, paused, looking }) {
  if (paused) return buttons(primary(t("page.play_on"), () => command("resume")));
  if (phase === "turn" || phase === "racks") return null;
  return buttons(
    primary(t("page_game.look_again"), () => command("look-again"), { disabled: looking }),
    button(t("page_game.overrule"), whenPaired(overrule), { disabled: looking }),
  );
}

function racks(state) {
  const pool = h(
    "li.pool",
    h("span.pile", h("i"), h("i"), h("i")),
    h("strong.count", state.pool),
    h("span", t("page_game.pool")),
  );
  return h(
    "ul.racks",
    { "aria-label": t("page_game.racks") },
    players().map((seat) => rack(seat, state)),
    pool,
  );
}

function rack({ seat, name, count, opened, rack: shown }, { current, game }) {
  const out = game.ended?.out === seat;
  const mend = () => (game.ended ? typeRack(seat, shown ?? []) : correctCount(seat));
  const status = t(
    out
      ? "page_game.status.out"
      : shown
        ? "page_game.status.shown"
        : opened
          ? "page_game.status.opened"
          : "page_game.status.unopened",
  );
  const backs = Array.from({ length: Math.min(count, MOST_BACKS) }, () => h("i"));
  return h(
    "li",
    h(
      "button.rack",
      {
        type: "button",
        class: `seat-${seat}`,
        "aria-current": seat === current,
        disabled: out,
        onclick: whenPaired(mend),
      },
      h("span.rack-words", h("bdi.name", name), h("span.status", { class: opened && "opened" }, status)),
      h("strong.count", count, h("span.unseen", " ", t("page_game.rack.tiles", { count }))),
      h("span.backs", backs),
    ),
  );
}

const correctable = (placed, props) =>
  tileButton(
    placed.tile,
    whenPaired(() => correctTile(placed)),
    props,
  );

function tablePanel({ table, present, missing, fouls, game, hints }) {
  const rows = present ?? table;
  const old = new Set(table.flat().map(({ id }) => id));
  const fresh = ({ id }) => (present ? !old.has(id) : game.last_played.includes(id));
  const melds = inTableOrder(rows).map(({ row, at }) =>
    h(
      "li.meld",
      { class: fouls.some((foul) => foul.row === at) && "faulty" },
      row.map((placed) => correctable(placed, { class: fresh(placed) && "fresh" })),
    ),
  );
  const crowded = rows.flat().length > 50 || fouls.length > 0;
  return panel(
    t(present ? "page_game.table.read" : "page_game.table"),
    { class: "table" },
    rows.length
      ? h("ul.melds", { class: crowded && "crowded" }, melds)
      : h("p.empty", t("page_game.table.empty")),
    missing.length > 0 &&
      h(
        "p.read-as",
        t("page_game.table.gone"),
        h(
          "span.meld",
          missing.map((placed) => correctable(placed)),
        ),
      ),
    hints.map((hint) => h("p.hint", sentence(hint))),
    rows.length > 0 && note(t("page_game.table.note")),
  );
}

function doubts({ doubts: all, picture, present, queried, looking }) {
  const tiles = queried ?? present?.flat() ?? [];
  const card = (doubt) => {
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
      t("page_game.doubt.note"),
    ),
  );
}

function rackPanel({ current, queried, picture, looking }) {
  const read = inRackOrder(queried ?? [], (placed) => placed.tile);
  const type = whenPaired(() =>
    typeRack(
      current,
      read.map((placed) => placed.tile),
    ),
  );
  return panel(
    t("page_game.show.title"),
    { class: "showing" },
    read.length > 0
      ? [
          h(
            "div.shelf",
            h(
              "span.meld",
              read.map((placed) => correctable(placed)),
            ),
          ),
          tablePhoto(picture, read, t("page.the_rack")),
        ]
      : h("p", t("page_game.show.how")),
    buttons(
      read.length > 0 &&
        primary(t("page_game.show.accept", { count: read.length }), () => command("overrule"), {
          disabled: looking,
        }),
      button(t("page_game.show.look"), () => command("look-again"), { disabled: looking }),
      button(t("page_game.show.type"), type),
    ),
  );
}

function tools({ paused }) {
  return h(
    "div.buttons.tools",
    inPlay() && !paused && button(t("page_game.pause"), () => command("pause")),
    button(t("page_mend.undo"), whenPaired(undo)),
    button(t("page_mend.give"), whenPaired(giveTiles)),
    button(t("page_mend.end"), whenPaired(endEarly)),
  );
}
