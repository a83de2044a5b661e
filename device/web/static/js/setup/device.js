// The Device page: the box's checks, sound and power, with its Wi-Fi, clock, hardware and backup.

import { load, request } from "../core/connection.js";
import { button, buttons, field, linkButton, note, once, panel, primary } from "../core/controls.js";
import { askFirst } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, offerPairing } from "../core/pairing.js";
import { app, redraw, toast } from "../core/store.js";
import { decimal, t } from "../core/words.js";
import { backupPanel } from "../results/backup.js";
import { hardwarePanel } from "./hardware.js";
import { networkPanel } from "./network.js";
import { timePanel } from "./time.js";

const WORST_FIRST = ["failed", "warning", "ok"];

const checkup = { running: false, checks: null };

export function devicePage() {
  const title = h("h1.title", t("page_box.device"));
  if (!app.phone.paired) {
    const pair = buttons(primary(t("page_setup.pair.title"), offerPairing));
    return [title, h("section.panel", h("p", t("page_box.device.unpaired")), pair)];
  }
  const panels = (device) =>
    h(
      "div.pair",
      h("div.stack", checksPanel(device), networkPanel(), timePanel()),
      h("div.stack", soundPanel(device), hardwarePanel(), backupPanel(), powerPanel(device)),
    );
  return [title, once(load("/api/device"), panels)];
}

function checksPanel({ version, board, storage }) {
  const gigabytes = { free: decimal(storage.free / 1e9), total: decimal(storage.total / 1e9) };
  const rank = ({ result }) => WORST_FIRST.indexOf(result);
  const { running, checks } = checkup;
  return panel(
    t("page_box.checks"),
    {},
    h("p", t("page_box.version", { version }), board && ` · ${board}`),
    h("p", t("page_box.storage", gigabytes)),
    h("ul.checks", { "aria-live": "polite" }, checks?.sort((one, other) => rank(one) - rank(other)).map(finding)),
    buttons(
      primary(t(running ? "page_box.checks.running" : "page_box.checks.run"), runChecks, { disabled: running }),
      checks && linkButton(t("page_box.checks.report"), "/api/device/report"),
    ),
    checks && note(t("page_box.checks.note")),
  );
}

function finding({ check, result, detail, remedy }) {
  return h(
    "li",
    h("span.flag", { class: result }, t(`page_box.checks.${result}`)),
    h("div", { lang: "en", dir: "ltr" }, h("strong", check), note(detail), remedy && h("p.hint", remedy)),
  );
}

async function runChecks() {
  checkup.running = true;
  redraw();
  const { ok, data } = await request("GET", "/api/device/checks");
  Object.assign(checkup, { running: false, checks: ok ? data.checks : null });
  if (ok) redraw();
  else toast(data.detail, "bad");
}

function soundPanel({ sound }) {
  if (!sound) return null;
  const set = async (target, key, value) => {
    if (!(await change("PATCH", "/api/device/sound", { [key]: value }))) target.value = sound[key] ?? "";
  };
  const speakers = Object.entries({ "": t("page_box.sound.usual"), ...sound.speakers });
  const slide = ({ target }) => set(target, "volume", Number(target.value));
  const pick = ({ target }) => set(target, "speaker", target.value || null);
  const options = speakers.map(([value, label]) => h("option", { value }, label));
  return panel(
    t("page_box.sound"),
    {},
    field(
      t("page_box.sound.volume"),
      h("input", { type: "range", min: 0, max: 200, step: 10, value: sound.volume, onchange: slide }),
    ),
    field(t("page_box.sound.speaker"), h("select", { value: sound.speaker, onchange: pick }, options)),
  );
}

function powerPanel({ can_switch }) {
  const offer = (route, words, done) => {
    const act = async () => {
      const answer = await change("POST", `/api/device/${route}`);
      if (answer) toast(t(done));
      return answer;
    };
    return button(t(words), () => askFirst(t(words), t("page_box.power.kept"), t(words), act));
  };
  const offers = [
    offer("restart", "page_box.power.restart", "page_box.power.restart.done"),
    offer("shut-down", "page_box.power.off", "page_box.power.off.done"),
  ];
  return can_switch && panel(t("page_box.power"), {}, buttons(offers));
}
