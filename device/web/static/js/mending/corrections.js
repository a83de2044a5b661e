// The dialogs in which people tell the referee what it got wrong.

import { load } from "../core/connection.js";
import { button, buttons, form, note, once, panel, primary, submit } from "../core/controls.js";
import { askFirst, changeWithCare, finish, unchanged } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, whenPaired } from "../core/pairing.js";
import { app, changing, nameOf, openDialog, toast } from "../core/store.js";
import { REPEATS } from "../core/taps.js";
import { sentence, t } from "../core/words.js";
import { picker, tile, tileButton, tileName } from "../drawing/tiles.js";
import { typeRack } from "./rack-entry.js";

const RECENT_TURNS = 6;

const sameGame = () => unchanged((state) => state.game?.id);

function chooseFace(choose) {
  return [picker(choose), buttons(button(t("page_mend.tile.none"), () => choose(null)))];
}

function correctTile(placed) {
  const choose = (code) =>
    finish(changeWithCare("PUT", `/api/tiles/${placed.id}`, { tile: code }), t("page_mend.corrected"));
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

export const correctableTile = (placed, props) =>
  tileButton(
    placed.tile,
    whenPaired(() => correctTile(placed)),
    props,
  );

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
  const save = () =>
    finish(
      change("PUT", `/api/seats/${seat}/count`, { count, entries: app.state.game.entries }),
      t("page_mend.count.done"),
    );
  const range = { type: "number", min: 0, required: true, "aria-label": t("page_mend.count.field") };
  const body = () => [
    form(
      save,
      h(
        "div.stepper",
        button("−", by(-1), { "aria-label": t("page_mend.count.fewer"), ...REPEATS }),
        h("input", {
          ...range,
          value: count,
          oninput: changing(({ target }) => (count = Number(target.value))),
        }),
        button("+", by(1), { "aria-label": t("page_mend.count.more"), ...REPEATS }),
      ),
      seat === app.state.current && h("p.hint", t("page_mend.count.mid_turn")),
      note(t(count === 0 ? "page_mend.count.empty" : "page_mend.count.note")),
      buttons(submit(t("page_mend.count.save"))),
    ),
    otherwiseAbout(app.state.seats[seat]),
  ];
  openDialog(
    t("page_mend.count.title", { name: nameOf(seat) }),
    body,
    unchanged((state) => [state.game?.id, state.seats[seat].count]),
  );
}

function otherwiseAbout({ seat, name, opened }) {
  const correct = () =>
    finish(change("PUT", `/api/seats/${seat}/opened`, { opened: !opened }), t("page_mend.corrected"));
  return h(
    "div.buttons.apart",
    !app.state.rules.shows_hand &&
      button(t(opened ? "page_mend.unopened" : "page_mend.opened", { name }), correct),
    button(t("page_mend.leave", { name }), () => leave(seat)),
  );
}

export function leave(seat) {
  const name = nameOf(seat);
  askFirst(
    t("page_mend.leave.title", { name }),
    t("page_mend.leave.note", { name }),
    t("page_mend.leave", { name }),
    async () => (await change("POST", `/api/seats/${seat}/leave`)) && typeRack(seat),
    sameGame(),
  );
}

export function giveTiles() {
  const chosen = new Set();
  const give = ({ seat, name }) =>
    finish(
      changeWithCare("POST", `/api/seats/${seat}/played`, { ids: [...chosen] }),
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
  openDialog(t("page_mend.give.title"), body, sameGame());
}

/** The corrections that stand, the latest first, each with a button that takes back that one alone. */
export function correctionsPanel({ corrections }) {
  const line = ({ number, message }) =>
    h(
      "li",
      { key: number },
      h("span", sentence(message)),
      button(t("page_mend.retract"), () => retract(number), {
        class: "slight",
        "aria-label": t("page_mend.retract_named", { correction: message }),
      }),
    );
  return (
    corrections.length > 0 &&
    panel(t("page_mend.corrections"), {}, h("ul.rows", [...corrections].reverse().map(line)))
  );
}

async function retract(number) {
  if (await change("DELETE", `/api/corrections/${number}`)) toast(t("page_mend.retracted"));
}
