// The dialogs in which people tell the referee what it got wrong.

import { load } from "../core/connection.js";
import { button, buttons, form, note, once, primary } from "../core/controls.js";
import { askFirst, finish, unchanged } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, command } from "../core/pairing.js";
import { app, changing, closeDialog, nameOf, openDialog } from "../core/store.js";
import { t } from "../core/words.js";
import { inRackOrder, meld, picker, tile, tileButton, tileName } from "../drawing/tiles.js";

const RECENT_TURNS = 6;

function chooseFace(choose) {
  return [picker(choose), buttons(button(t("page_mend.tile.none"), () => choose(null)))];
}

export function correctTile(placed) {
  const choose = (code) =>
    finish(change("PUT", `/api/tiles/${placed.id}`, { tile: code }), t("page_mend.corrected"));
  // Until a tile is accepted, the next look may give its id to another.
  const accepted = !(app.state.queried ?? app.state.present?.flat() ?? []).includes(placed);
  const lying = (state) => [state.queried ?? state.present ?? [], state.table].flat(2);
  const face = (state) => accepted || lying(state).find(({ id }) => id === placed.id)?.tile;
  openDialog(
    t("page_mend.tile.title"),
    () => [
      h("p.read-as", tile(placed.tile), t("page_mend.tile.read_as", { tile: tileName(placed.tile) })),
      chooseFace(choose),
    ],
    unchanged((state) => [state.game?.id, face(state)]),
  );
}

export function settle({ place }, code) {
  return change("POST", "/api/settle", { x: place.x, y: place.y, tile: code });
}

export function settleOtherwise(doubt) {
  openDialog(
    t("page_mend.settle.title"),
    () => chooseFace((code) => finish(settle(doubt, code))),
    () => app.state.doubts.length > 0,
  );
}

export function correctCount(seat) {
  let count = app.state.seats[seat].count;
  const by = (step) => changing(() => (count = Math.max(0, count + step)));
  const save = () => finish(change("PUT", `/api/seats/${seat}/count`, { count }), t("page_mend.count.done"));
  const field = { type: "number", min: 0, required: true, "aria-label": t("page_mend.count.field") };
  const body = () =>
    form(
      save,
      h(
        "div.stepper",
        button("−", by(-1), { "aria-label": t("page_mend.count.fewer") }),
        h("input", {
          ...field,
          value: count,
          oninput: changing(({ target }) => (count = Number(target.value))),
        }),
        button("+", by(1), { "aria-label": t("page_mend.count.more") }),
      ),
      note(t(count === 0 ? "page_mend.count.empty" : "page_mend.count.note")),
      buttons(primary(t("page_mend.count.save"), null, { type: "submit" })),
    );
  openDialog(
    t("page_mend.count.title", { name: nameOf(seat) }),
    body,
    unchanged((state) => state.game?.id),
  );
}

export function typeRack(seat, known = []) {
  const codes = inRackOrder(known);
  const save = () =>
    finish(change("PUT", `/api/seats/${seat}/rack`, { tiles: codes.join(" ") }), t("page_mend.rack.done"));
  const removable = (code, at) =>
    tileButton(
      code,
      changing(() => codes.splice(at, 1)),
      { "aria-label": t("page_mend.rack.remove", { tile: tileName(code) }) },
    );
  const body = () => [
    h("div.shelf.typed", codes.length ? h("span.meld", codes.map(removable)) : t("page_mend.rack.how")),
    picker(changing((code) => codes.push(code))),
    h(
      "div.buttons.sticky",
      primary(t("page_mend.rack.save", { count: codes.length }), save, { disabled: !codes.length }),
      codes.length > 0 &&
        button(
          t("page_mend.rack.clear"),
          changing(() => codes.splice(0)),
        ),
    ),
  ];
  openDialog(
    t("page.rack_of", { name: nameOf(seat) }),
    body,
    unchanged((state) => [state.game?.id, state.game?.ended]),
  );
}

export function giveTiles() {
  const chosen = new Set();
  const give = ({ seat, name }) =>
    finish(
      change("POST", `/api/seats/${seat}/played`, { ids: [...chosen] }),
      t("page_mend.give.done", { name }),
    );
  const choice = ({ id, tile: code }) =>
    tileButton(
      code,
      changing(() => chosen.delete(id) || chosen.add(id)),
      { "aria-pressed": chosen.has(id) },
    );
  const show = (game) => {
    const turns = game.turns
      .filter((turn) => turn.played.length)
      .slice(-RECENT_TURNS)
      .reverse();
    if (!turns.length) return note(t("page_mend.give.none"));
    const line = (turn) =>
      h(
        "li",
        h("span", t("page_mend.give.counted_for", { name: nameOf(turn.seat) })),
        h("span.meld", turn.played.map(choice)),
      );
    return [
      note(t("page_mend.give.how")),
      h("ul.laid", turns.map(line)),
      h(
        "div.buttons.sticky",
        game.players.map((one) =>
          primary(t("page_mend.give.to", { name: one.name }), () => give(one), { disabled: !chosen.size }),
        ),
      ),
    ];
  };
  const body = () => once(load(`/api/games/${app.state.game.id}`, app.state.game.entries), show);
  openDialog(
    t("page_mend.give.title"),
    body,
    unchanged((state) => state.game?.id),
  );
}

export function undo() {
  const { game, phase, table } = app.state;
  const laid = table.flat().filter(({ id }) => game.last_played.includes(id));
  const turn = [
    t("page_mend.undo.turn"),
    laid.length > 0 && [" ", t("page_mend.undo.laid"), meld(laid.map((one) => one.tile))],
  ];
  const consequence = game.ended
    ? t(phase === "racks" ? "page_mend.undo.rack_or_ending" : "page_mend.undo.rack")
    : game.turns
      ? turn
      : t("page_mend.undo.game");
  askFirst(t("page_mend.undo.title"), consequence, t("page_mend.undo.yes"), () =>
    change("POST", "/api/undo", { entries: game.entries }),
  );
}

export function overrule() {
  const consequence = t("page_mend.overrule.note");
  const sameTurn = unchanged((state) => [state.game?.id, state.game?.turns]);
  askFirst(
    t("page_mend.overrule.title"),
    consequence,
    t("page_mend.overrule.yes"),
    () => command("overrule"),
    sameTurn,
  );
}

export function endEarly() {
  const body = () => [
    h("p", t("page_mend.end.note")),
    buttons(
      !app.state.game?.ended && primary(t("page_mend.end.blocked"), () => finish(command("end-blocked"))),
      button(t("page_mend.end.give_up"), () => finish(command("give-up"))),
      button(t("page.play_on"), closeDialog),
    ),
  ];
  openDialog(
    t("page_mend.end.title"),
    body,
    unchanged((state) => state.game?.id),
  );
}
