// Giving a rack on the page: tile by tile, from a phone's photo, or as a total.

import { button, buttons, field, fileButton, form, note, primary, submit } from "../core/controls.js";
import { changeWithCare, finish, unchanged } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, isTooLarge, offerPairing, whenPaired } from "../core/pairing.js";
import { app, changing, nameOf, openDialog } from "../core/store.js";
import { REPEATS } from "../core/taps.js";
import { sentence, t } from "../core/words.js";
import { inRackOrder, picker, tileButton, tileName } from "../drawing/tiles.js";

const rackUrl = (seat) => `/api/seats/${seat}/rack`;
const sameGame = () => unchanged((state) => state.game?.id);

/** `read` is what the referee made of an uploaded photo, with `shown`, its address on this phone. */
export function typeRack(seat, known = [], read = null) {
  const codes = inRackOrder(known);
  const save = () =>
    finish(
      changeWithCare("PUT", rackUrl(seat), { tiles: codes.join(" "), photo: read?.photo }),
      t("page_mend.rack.done"),
    );
  const removable = (code, at) =>
    tileButton(
      code,
      changing(() => codes.splice(at, 1)),
      { "aria-label": t("page_mend.rack.remove", { tile: tileName(code) }) },
    );
  const body = () => [
    read
      ? [
          h("img.photo.own", { src: read.shown, alt: t("page.the_rack") }),
          read.doubts.map((doubt) => h("p.hint", sentence(doubt))),
          note(t("page_mend.photo.check")),
        ]
      : buttons(photoButton(seat), totalButton(seat)),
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
  ];
  openDialog(t("page.rack_of", { name: nameOf(seat) }), body, sameGame());
}

let lastPhoto = null;

export function photoButton(seat, props = {}) {
  const label = t("page_mend.photo");
  if (!app.phone.paired) return button(label, offerPairing, props);
  return fileButton(label, (file) => readPhoto(seat, file), { accept: "image/*", ...props });
}

async function readPhoto(seat, file) {
  if (isTooLarge(file)) return;
  const earlier = app.dialog;
  openDialog(t("page.rack_of", { name: nameOf(seat) }), () =>
    h("p.empty", { role: "status" }, t("page_mend.photo.reading")),
  );
  const waiting = app.dialog;
  const read = await change("POST", `/api/seats/${seat}/rack-photo`, file);
  if (app.dialog !== waiting) return;
  if (!read) return changing(() => (app.dialog = earlier))();
  URL.revokeObjectURL(lastPhoto);
  lastPhoto = URL.createObjectURL(file);
  typeRack(seat, read.tiles, { ...read, shown: lastPhoto });
}

export const totalButton = (seat) =>
  button(
    t("page_mend.total"),
    whenPaired(() => typeTotal(seat)),
  );

export function typeTotal(seat) {
  const save = (sent) =>
    finish(
      changeWithCare("PUT", rackUrl(seat), { total: Number(sent.elements.total.value) }),
      t("page_mend.rack.done"),
    );
  const total = h("input", {
    name: "total",
    type: "number",
    inputmode: "numeric",
    min: 0,
    required: true,
    autofocus: true,
    value: app.state.seats[seat].total,
  });
  const body = () =>
    form(
      save,
      field(t("page_mend.total.field"), total),
      buttons(
        submit(t("page_mend.total.save")),
        button(t("page_game.show.type"), () => typeRack(seat)),
      ),
    );
  openDialog(t("page.rack_of", { name: nameOf(seat) }), body, sameGame());
}
