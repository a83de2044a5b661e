// Giving a rack on the page: tile by tile, from a phone's photo, or as a total.
// `game` is the id of a game that waits for the rack. Left out, it is the game on the table.

import { button, buttons, field, fileButton, form, note, primary, submit } from "../core/controls.js";
import { changeWithCare, finish, unchanged } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, isTooLarge, offerPairing, whenPaired } from "../core/pairing.js";
import { app, changing, openDialog } from "../core/store.js";
import { REPEATS } from "../core/taps.js";
import { sentence, t } from "../core/words.js";
import { inRackOrder, meld, picker, tileButton, tileName } from "../drawing/tiles.js";
import { about, endingOf, playerOf } from "../game/endings.js";

const onTable = () => app.state.ending.id;

/** The dialog closes, and the referee refuses its rack, once another phone has given that rack. */
function rackDialog(seat, game) {
  const { entries } = endingOf(game);
  const url = about(game, `/api/seats/${seat}/rack`);
  const title = t("page.rack_of", { name: playerOf(game, seat).name });
  const holds = unchanged(() => playerOf(game, seat)?.given);
  return {
    open: (body) => openDialog(title, body, holds),
    save: (rack) => finish(changeWithCare("PUT", url, { ...rack, entries }), t("page_mend.rack.done")),
  };
}

/** `read` is what the referee made of an uploaded photo, with `shown`, its address on this phone. */
export function typeRack(seat, known = [], game = onTable(), read = null) {
  const codes = inRackOrder(known);
  const dialog = rackDialog(seat, game);
  const save = () => dialog.save({ tiles: codes.join(" "), photo: read?.photo });
  const removable = (code, at) =>
    tileButton(
      code,
      changing(() => codes.splice(at, 1)),
      { "aria-label": t("page_mend.rack.remove", { tile: tileName(code) }) },
    );
  dialog.open(() => [
    read
      ? [
          h("img.photo.own", { src: read.shown, alt: t("page.the_rack") }),
          read.doubts.map((doubt) => h("p.hint", sentence(doubt))),
          note(t("page_mend.photo.check")),
        ]
      : buttons(photoButton(seat, game), totalButton(seat, game)),
    h("div.shelf.typed", codes.length ? h("span.meld", codes.map(removable)) : t("page_mend.rack.how")),
    picker(
      changing((code) => codes.push(code)),
      REPEATS,
    ),
    h(
      "div.buttons.sticky",
      primary(t("page_mend.rack.save", { count: codes.length }), save, { disabled: !codes.length }),
      codes.length > 0 &&
        button(
          t("page_mend.rack.clear"),
          changing(() => codes.splice(0)),
        ),
    ),
  ]);
}

/** Tiles that the camera saw face up, but not as many as it counted, or not clearly. One tap accepts them. */
export function seenRack(seat) {
  const { seen } = app.state.seats[seat];
  const accept = () => rackDialog(seat, onTable()).save({ tiles: seen.join(" ") });
  return [
    h("p", t("page_end.seen")),
    h("div.shelf", meld(inRackOrder(seen))),
    buttons(primary(t("page_game.show.accept", { count: seen.length }), whenPaired(accept))),
  ];
}

let lastPhoto = null;

export function photoButton(seat, game = onTable()) {
  const label = t("page_mend.photo");
  if (!app.phone.paired) return button(label, offerPairing);
  return fileButton(label, (file) => readPhoto(seat, game, file), { accept: "image/*" });
}

async function readPhoto(seat, game, file) {
  if (isTooLarge(file)) return;
  const earlier = app.dialog;
  rackDialog(seat, game).open(() => h("p.empty", { role: "status" }, t("page_mend.photo.reading")));
  const waiting = app.dialog;
  const read = await change("POST", about(game, `/api/seats/${seat}/rack-photo`), file);
  if (app.dialog !== waiting) return;
  if (!read) return changing(() => (app.dialog = earlier))();
  URL.revokeObjectURL(lastPhoto);
  lastPhoto = URL.createObjectURL(file);
  typeRack(seat, read.tiles, game, { ...read, shown: lastPhoto });
}

export const totalButton = (seat, game = onTable()) =>
  button(
    t("page_mend.total"),
    whenPaired(() => typeTotal(seat, game)),
  );

export function typeTotal(seat, game = onTable()) {
  const dialog = rackDialog(seat, game);
  const total = h("input", {
    name: "total",
    type: "number",
    inputmode: "numeric",
    min: 1,
    required: true,
    autofocus: true,
    value: playerOf(game, seat).total,
  });
  dialog.open(() =>
    form(
      ({ elements }) => dialog.save({ total: Number(elements.total.value) }),
      field(t("page_mend.total.field"), total),
      buttons(
        submit(t("page_mend.total.save")),
        button(t("page_game.show.type"), () => typeRack(seat, [], game)),
      ),
    ),
  );
}
