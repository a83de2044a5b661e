// A hint for a child, a little at a time: that there is a play, then one tile, then the moves.
// The rack stays in this phone's memory, so that the next hint starts from it.

import { button, buttons, field, fileButton, note, primary } from "../core/controls.js";
import { unchanged } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, isTooLarge, whenPaired } from "../core/pairing.js";
import { app, changing, inPlay, openDialog, redraw, stillPlaying } from "../core/store.js";
import { REPEATS } from "../core/taps.js";
import { sentence, t } from "../core/words.js";
import { inRackOrder, picker, tile, tileButton, tileName } from "../drawing/tiles.js";
import { stepByStep } from "./steps.js";

let kept = {};

export function hintButtons({ phase }) {
  const offer = ({ seat, name }) => {
    const label = t("page_hint.for", { name });
    return button(
      label,
      whenPaired(() => askForRack(seat, label)),
    );
  };
  const children = stillPlaying().filter(({ person }) => person?.hints);
  return phase === "turn" && children.length > 0 && buttons(children.map(offer));
}

/** A game's history says who had help. */
export function hintsTaken({ hints, players }) {
  const line = ({ seat, name }) => {
    const count = hints.filter((hint) => hint.seat === seat).length;
    return count > 0 && note(t("page_hint.taken", { name, count }));
  };
  return players.map(line);
}

function askForRack(seat, title) {
  const { game, has_camera: seen, rules } = app.state;
  if (kept.of !== `${game.id} ${seat}`)
    kept = { of: `${game.id} ${seat}`, codes: [], opened: false, table: "" };
  const url = `/api/seats/${seat}/hint`;
  let doubts = [];
  let reading = false;
  const photograph = async (file) => {
    if (isTooLarge(file)) return;
    changing(() => (reading = true))();
    const read = await change("POST", `${url}-photo`, file);
    if (read) [kept.codes, doubts] = [inRackOrder(read.tiles), read.doubts];
    reading = false;
    redraw();
  };
  const send = async () => {
    const asking = app.dialog;
    const told = !seen && { opened: kept.opened, table: kept.table };
    const hint = await change("POST", url, { tiles: kept.codes.join(" "), ...told });
    if (hint && app.dialog === asking) reveal(title, hint);
  };
  const removable = (code, at) =>
    tileButton(
      code,
      changing(() => kept.codes.splice(at, 1)),
      { "aria-label": t("page_mend.rack.remove", { tile: tileName(code) }) },
    );
  const unseen = () => [
    field(
      t("page_hint.opened"),
      h("input", {
        type: "checkbox",
        checked: kept.opened,
        onchange: ({ target }) => (kept.opened = target.checked),
      }),
    ),
    field(
      t("page_hint.table"),
      h("input", {
        dir: "ltr",
        placeholder: "R5 R6 R7 / K9 B9 O9",
        value: kept.table,
        oninput: ({ target }) => (kept.table = target.value),
      }),
    ),
  ];
  const body = () => [
    note(t("page_hint.private")),
    buttons(
      fileButton(t(reading ? "page_mend.photo.reading" : "page_mend.photo"), photograph, {
        accept: "image/*",
      }),
    ),
    doubts.map((doubt) => h("p.hint", sentence(doubt))),
    h(
      "div.shelf.typed",
      kept.codes.length ? h("span.meld", kept.codes.map(removable)) : t("page_mend.rack.how"),
    ),
    h("div", REPEATS, picker(changing((code) => kept.codes.push(code)))),
    !seen && !rules.shows_hand && unseen(),
    h("div.buttons.sticky", primary(t("page_hint.ask"), send, { disabled: !kept.codes.length || reading })),
  ];
  openDialog(title, body, inPlay);
}

function reveal(title, { message, tile: first, steps }) {
  const reached = { told: 0, step: 0 };
  const more = (label) =>
    buttons(
      primary(
        label,
        changing(() => (reached.told += 1)),
      ),
    );
  const stages = [
    () => [h("p.lead", message), steps.length > 0 && more(t("page_hint.which"))],
    () => [
      h("p.lead", t("page_hint.tile", { tile: tileName(first) })),
      tile(first),
      more(t("page_hint.how")),
    ],
    () => stepByStep(steps, reached),
  ];
  openDialog(
    title,
    () => stages[reached.told](),
    unchanged(({ table }) => table.map((row) => row.map(({ id }) => id))),
  );
}
