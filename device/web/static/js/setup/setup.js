// The "Set up" tab.

import { buttons, linkButton, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { sitterButton } from "../people/seating.js";
import { cameraPanel } from "./camera.js";
import { devicePage } from "./device.js";
import { guide } from "./guide.js";
import { languagePanel } from "./languages.js";
import { card } from "./network.js";
import { invitation, phonePanel } from "./phones.js";
import { rulesPanel } from "./rules.js";
import { tileSetsPanel } from "./tile-sets.js";

export function setup(state, section, step) {
  if (section === "guide") return guide(state, step);
  if (section === "device") return devicePage();
  if (section === "card") return card();
  const names = state.seats.map((seat) => h("div", { class: `seat-${seat.seat}` }, sitterButton(seat)));
  return [
    h("h1.title", t("page.tab.setup")),
    buttons(linkButton(t("page_box.device.open"), "#setup/device")),
    section === "learn" && tileSetsPanel(state, true),
    h(
      "div.pair",
      h(
        "div.stack",
        panel(t("page_people.seats"), {}, h("div.names", names)),
        rulesPanel(state),
        languagePanel(),
      ),
      h(
        "div.stack",
        state.has_camera && cameraPanel(),
        section !== "learn" && tileSetsPanel(state),
        phonePanel(),
        invitation(),
      ),
    ),
  ];
}
