// The camera and the panel, as far as the page can choose them. A change holds from the referee's next start.

import { load } from "../core/connection.js";
import { button, buttons, field, form, note, once, panel, submit } from "../core/controls.js";
import { cancelButton, finish } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change } from "../core/pairing.js";
import { inGame, openDialog, toast } from "../core/store.js";
import { t } from "../core/words.js";

const ADDRESS = "address"; // stands for any source but the three named ones
const CHOICES = {
  source: ["pi", "webcam", ADDRESS, "none"],
  resolution: ["half", "full"],
  mains_hz: [50, 60, 0],
  seats: [2, 3, 4, 5, 6],
  buzzer_type: ["active", "passive"],
};
const PI_ONLY = ["resolution", "mains_hz"];
const WIRED = ["shared_button", "buzzer_type", "common_anode"];

export function hardwarePanel() {
  const fields = (hardware, keys) => keys.map((key) => hardwareField(hardware, key));
  return panel(
    t("page_box.hardware"),
    {},
    once(load("/api/device/hardware"), (hardware) => [
      fields(hardware, ["source", ...(hardware.source === "pi" ? PI_ONLY : []), "seats", "quiet"]),
      h("details", h("summary", t("page_box.hardware.wired")), h("div.stack", fields(hardware, WIRED))),
      hardware.awaits_restart && h("p.hint", t("page_box.hardware.next_start")),
      inGame() && note(t("page_box.hardware.between")),
    ]),
  );
}

export function hardwareField(hardware, key) {
  const label = t(`page_box.hardware.${key}`);
  const [now, choices, disabled] = [hardware[key], CHOICES[key], inGame()];
  if (!choices) {
    const tick = async ({ target }) => (await choose({ [key]: target.checked })) || (target.checked = now);
    return field(label, h("input", { type: "checkbox", checked: now, disabled, onchange: tick }));
  }
  const shown = choices.includes(now) ? now : ADDRESS;
  const pick = async ({ target }) => {
    const value = choices[target.selectedIndex];
    if (value === ADDRESS) askForAddress();
    if (value === ADDRESS || !(await choose({ [key]: value }))) target.value = shown;
  };
  const named = (value) => (key === "seats" ? value : t(`page_box.hardware.${key}.${value}`));
  const options = choices.map((value) => h("option", { value }, named(value)));
  return [
    field(label, h("select", { value: shown, disabled, onchange: pick }, options)),
    shown === ADDRESS && buttons(button(t("page_box.hardware.new_address"), askForAddress, { disabled })),
  ];
}

async function choose(values) {
  const answer = await change("PATCH", "/api/device/hardware", values);
  if (answer) toast(t(answer.restarting ? "page_box.hardware.restarting" : "page_box.hardware.next_start"));
  return answer;
}

function askForAddress() {
  const input = { name: "source", type: "url", required: true, dir: "ltr", autocomplete: "off" };
  openDialog(t("page_box.hardware.source.address"), () =>
    form(
      ({ elements }) => finish(choose({ source: elements.source.value.trim() })),
      h("p", t("page_box.hardware.address_how")),
      h("input", { ...input, "aria-label": t("page_box.hardware.address") }),
      buttons(submit(t("page_box.hardware.use")), cancelButton()),
    ),
  );
}
