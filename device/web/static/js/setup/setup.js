// The "Set up" tab.

import { button, buttons, note, panel, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { change, checkStanding, offerPairing } from "../core/pairing.js";
import { app } from "../core/store.js";
import { t } from "../core/words.js";
import { invitation, nameField } from "../game/lobby.js";
import { askFirst } from "../mending/corrections.js";
import { cameraPanel, tileSetsPanel } from "./camera.js";
import { rulesPanel } from "./rules.js";

export function setup(state) {
  const names = state.seats.map((seat) => h("div", { class: `seat-${seat.seat}` }, nameField(seat)));
  return [
    h("h1.title", t("page.tab.setup")),
    h(
      "div.pair",
      h("div.stack", panel(t("page_setup.names"), {}, h("div.names", names)), rulesPanel(state)),
      h("div.stack", cameraPanel(), tileSetsPanel(), phonePanel(), invitation()),
    ),
  ];
}

function phonePanel() {
  const forget = () =>
    askFirst(t("page_setup.unpair.title"), t("page_setup.unpair.note"), t("page_setup.unpair.yes"), () =>
      change("DELETE", "/api/phones").finally(checkStanding),
    );
  return panel(
    t("page_setup.phone"),
    {},
    note(t(app.phone.paired ? "page_setup.phone.paired" : "page_setup.phone.unpaired")),
    buttons(
      app.phone.paired
        ? button(t("page_setup.unpair"), forget)
        : primary(t("page_setup.pair.title"), offerPairing),
    ),
  );
}
