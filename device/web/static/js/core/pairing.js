// Earning the right to make changes, and making them.

import { code } from "./codes.js";
import { request } from "./connection.js";
import { button, buttons, note, primary } from "./controls.js";
import { h } from "./dom.js";
import { app, closeDialog, openDialog, redraw, toast } from "./store.js";
import { t } from "./words.js";

const sending = new Set();
let checked = "";
let checks = 0;
let asked = null; // once this phone has asked to pair; with `tags` if by the camera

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
    asked = null;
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
  asked = null;
  openDialog(t("page_setup.pair.title"), explain, () => !app.phone.paired);
}

async function ask() {
  const { ok, data } = await request("POST", "/api/pair");
  if (!ok) return toast(data.detail, "bad");
  await checkStanding();
  asked = app.phone.paired ? null : {};
  redraw();
}

async function askForCode() {
  const { ok, data } = await request("POST", "/api/pairing-code");
  if (!ok) return toast(data.detail, "bad");
  [asked, app.phone.showing] = [data, true];
  checkStanding(); // whose answer takes the place of any that is on its way
  redraw();
}

function explain() {
  const { waiting, showing, by_link, no_pins } = app.phone;
  const { has_camera } = app.state;
  if (showing && asked?.tags) {
    return [
      h("p.lead", { role: "status" }, t("page_box.pair.lay")),
      h(
        "div.tags",
        asked.tags.map((rows) => code("tag", rows, t("page_box.pair.code"), 1)),
      ),
    ];
  }
  if (waiting) {
    return h(
      "div.pairing",
      { role: "status" },
      h("span.referee-button"),
      h("p.lead", t("page_setup.pair.press")),
      note(t("page_setup.pair.signalling")),
    );
  }
  return [
    h("p", t("page_setup.pair.why")),
    by_link && h("p.lead", t("page_setup.pair.demo")),
    asked && h("p.lead", t(asked.tags ? "page_box.pair.unseen" : "page_setup.pair.lapsed")),
    buttons(
      has_camera && !by_link && primary(t("page_box.pair.show"), askForCode),
      button(t("page_setup.pair.watch"), closeDialog),
    ),
    !by_link && note(t("page_box.pair.by_link")),
    !no_pins && h("details", h("summary", t("page_box.pair.wired")), h("div.stack", byButton())),
  ];
}

/** Pins cannot tell whether anything is wired to them, so this way is only offered. */
function byButton() {
  const { may_pair, phase } = app.state;
  const first = { scores: "page_setup.pair.first_lobby", racks: "page_setup.pair.first_racks" }[phase];
  return [
    !may_pair && h("p", t(first ?? "page_setup.pair.first_pause")),
    buttons(button(t("page_setup.pair.ask"), ask, { disabled: !may_pair })),
  ];
}

/** Says so if the referee would refuse the file, which spares sending it. */
export function isTooLarge(file) {
  const most = app.state.largest_upload;
  if (file.size > most) toast(t("page_server.file_too_large", { megabytes: most / 1e6 }), "bad");
  return file.size > most;
}
