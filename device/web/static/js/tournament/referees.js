// Tables that have a referee of their own: the host's code for them, and such a table's view of its host.

import { load } from "../core/connection.js";
import { button, buttons, field, form, note, panel, submit } from "../core/controls.js";
import { askFirst, finish } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, whenPaired } from "../core/pairing.js";
import { app, inGame, openDialog, redraw, toast } from "../core/store.js";
import { listed, t } from "../core/words.js";
import { TOURNAMENT } from "./words.js";

const HOST = `${TOURNAMENT}/host`;
const POLL_MS = 15_000; // the host tells a table of no new round, so an open page asks

setInterval(() => location.hash === "#scores/tournament" && redraw(), POLL_MS);

export async function offerCode() {
  const offer = await change("POST", `${TOURNAMENT}/codes`);
  if (!offer) return;
  const shown = (label, value) => h("p", label, h("br"), h("strong.club-code", { dir: "ltr" }, value));
  const forget = () => finish(change("DELETE", `${TOURNAMENT}/tables`), t("page_tournament.forgotten"));
  openDialog(t("page_tournament.pair"), () => [
    h("p", t("page_tournament.pair.how", { count: offer.minutes })),
    shown(t("page_tournament.address"), offer.address),
    shown(t("page_tournament.code"), offer.code),
    h("div.buttons.apart", button(t("page_tournament.forget_tables"), forget)),
  ]);
}

export function seatButton(table) {
  const seat = async () => {
    if (await change("POST", `${TOURNAMENT}/seats`, { table })) location.hash = "now";
  };
  const label = t("page_tournament.seat_here_of", { table });
  return (
    !inGame() &&
    button(t("page_tournament.seat_here"), whenPaired(seat), { class: "slight", "aria-label": label })
  );
}

export function hostPanel() {
  const status = app.phone.paired && load(HOST, Math.floor(Date.now() / POLL_MS)).data;
  const title = t("page_tournament.host");
  if (!status?.address) {
    return panel(
      title,
      {},
      h("p", t("page_tournament.host.about")),
      buttons(button(t("page_tournament.join"), whenPaired(join))),
    );
  }
  const { address, trouble, waiting, sent, unplaced, tournament } = status;
  const table = ({ names }, at) =>
    h(
      "li",
      h("span", t("page_tournament.table", { table: at + 1 }), h("br"), listed(names)),
      seatButton(at + 1),
    );
  const again = (game) => async () =>
    (await change("POST", `${HOST}/games/${game}`)) && toast(t("page_tournament.queued"));
  const unsent = (game) =>
    h(
      "li",
      t("page_tournament.unplaced", { number: game }),
      button(t("page_tournament.send_again"), again(game), { class: "slight" }),
    );
  const leave = () =>
    askFirst(t("page_tournament.leave"), t("page_tournament.leave.note"), t("page_tournament.leave"), () =>
      change("DELETE", HOST),
    );
  return panel(
    title,
    {},
    h(
      "p",
      t("page_tournament.paired_with", { address }),
      " ",
      t("page_tournament.sent", { count: sent.length }),
    ),
    trouble && h("p.hint", trouble),
    waiting.length > 0 && h("p.hint", t("page_tournament.waiting", { count: waiting.length })),
    unplaced.length > 0 && h("ul.rows", unplaced.slice(-3).map(unsent)),
    tournament &&
      !tournament.over && [
        h("p.lead", t("page_tournament.round", tournament)),
        h("ul.rows", tournament.tables.map(table)),
      ],
    buttons(button(t("page_tournament.join_again"), join), button(t("page_tournament.leave"), leave)),
  );
}

function join() {
  const send = ({ elements: { address, code } }) =>
    finish(change("PUT", HOST, { address: address.value, code: code.value }), t("page_tournament.joined"));
  const input = (name, autocapitalize) =>
    h("input", {
      name,
      required: true,
      dir: "ltr",
      autocomplete: "off",
      autocapitalize,
      spellcheck: "false",
    });
  openDialog(t("page_tournament.join"), () =>
    form(
      send,
      note(t("page_tournament.join.how")),
      field(t("page_tournament.address"), input("address", "none")),
      field(t("page_tournament.code"), input("code", "characters")),
      buttons(submit(t("page.pair"))),
    ),
  );
}
