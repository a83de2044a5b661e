// Earning the right to make changes, and making them.

import { request } from "./connection.js";
import { button, buttons, note, primary } from "./controls.js";
import { h } from "./dom.js";
import { app, closeDialog, openDialog, redraw, toast } from "./store.js";
import { t } from "./words.js";

const sending = new Set();
let checked = "";
let checks = 0;
let asked = false;

/** Call at each new state: a restart, or a press of the referee button, may have changed the answer. */
export function keepStanding() {
  const occasion = JSON.stringify([app.visit, app.state.revision, app.state.pairing]);
  if (occasion !== checked) checkStanding();
  checked = occasion;
}

export async function checkStanding() {
  const check = ++checks;
  const { ok, data } = await request("GET", "/api/pair");
  if (!ok || check !== checks) return;
  if (data.paired && !app.phone.paired) {
    if (data.unsaved) toast(t("page_setup.pair.unsaved"), "bad");
    else if (asked) toast(t("page_setup.pair.done"));
    asked = false;
  }
  app.phone = data;
  redraw();
}

/** Gives the referee's answer, or null once the page has said why not. A double tap sends once. */
export async function change(method, url, body, onWarning) {
  const what = JSON.stringify([method, url, body]);
  if (sending.has(what)) return null;
  sending.add(what);
  const { ok, status, data } = await request(method, url, body);
  sending.delete(what);
  if (ok) return data;
  if (status === 401) {
    app.phone.paired = false;
    offerPairing();
  } else if (data.confirm && onWarning) onWarning(data.detail);
  else toast(data.detail, "bad");
  return null;
}

export const command = (name) => change("POST", `/api/commands/${name}`);

/** A handler that explains pairing at once, rather than after someone has filled in a dialog. */
export const whenPaired = (act) => (event) => (app.phone.paired ? act(event) : offerPairing());

export function offerPairing() {
  asked = false;
  openDialog(t("page_setup.pair.title"), explain, () => !app.phone.paired);
}

async function ask() {
  const { ok, data } = await request("POST", "/api/pair");
  if (!ok) return toast(data.detail, "bad");
  await checkStanding();
  asked = !app.phone.paired;
  redraw();
}

function explain() {
  const { waiting, by_link } = app.phone;
  const ready = app.state.may_pair;
  const byLink = t("page_setup.pair.by_link");
  if (waiting) {
    return h(
      "div.pairing",
      { role: "status" },
      h("span.referee-button"),
      h("p.lead", t("page_setup.pair.press")),
      note(t("page_setup.pair.signalling")),
    );
  }
  const first =
    app.state.phase === "scores"
      ? t("page_setup.pair.first_lobby")
      : app.state.phase === "racks"
        ? t("page_setup.pair.first_racks")
        : t("page_setup.pair.first_pause");
  return [
    h("p", t("page_setup.pair.why")),
    by_link && h("p.lead", t("page_setup.pair.demo")),
    !by_link && !ready && h("p.lead", first),
    asked && h("p.lead", t("page_setup.pair.lapsed")),
    !by_link && note(byLink),
    buttons(
      primary(t("page_setup.pair.ask"), ask, { disabled: !ready }),
      button(t("page_setup.pair.watch"), closeDialog),
    ),
  ];
}

/** Says so if the referee would refuse the file, which spares sending it. */
export function isTooLarge(file) {
  const most = app.state.largest_upload;
  if (file.size > most) toast(t("page_server.file_too_large", { megabytes: most / 1e6 }), "bad");
  return file.size > most;
}
