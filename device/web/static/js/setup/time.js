// The referee's date, time and zone, which it takes from this phone.

import { load, request } from "../core/connection.js";
import { button, buttons, note, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { change } from "../core/pairing.js";
import { app, toast } from "../core/store.js";
import { catalog, t } from "../core/words.js";

const TIME = "/api/device/time";
const SLACK_SECONDS = 120;

let checked = 0; // the visit at which the clock was last compared

/** With no internet a Pi wakes with a stale clock, and would date its games wrongly. */
export async function keepTime() {
  if (!app.phone.paired || checked === app.visit) return;
  checked = app.visit;
  const { data } = await request("GET", TIME);
  const now = Date.now() / 1000;
  if (data.synchronised === false && Math.abs(now - data.now) > SLACK_SECONDS) request("PUT", TIME, { now });
}

/** Nothing where the clock is not the referee's to set. */
export function timePanel() {
  const { data } = load(TIME, Math.floor(Date.now() / 60_000));
  if (!data?.zone) return null;
  const set = async () => {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (await change("PUT", TIME, { now: Date.now() / 1000, zone })) toast(t("page.saved"));
  };
  const style = { dateStyle: "medium", timeStyle: "short", timeZone: data.zone };
  return panel(
    t("page_box.time"),
    {},
    h("p.lead", new Date(1000 * data.now).toLocaleString(catalog.locale, style)),
    note(t(data.synchronised ? "page_box.time.network" : "page_box.time.own", data)),
    buttons(button(t("page_box.time.set"), set)),
  );
}
