// This phone's pairing, and bringing other phones to the page.

import { qrCode } from "../core/codes.js";
import { button, buttons, note, panel, primary } from "../core/controls.js";
import { askFirst } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, offerPairing } from "../core/pairing.js";
import { app, openDialog } from "../core/store.js";
import { t } from "../core/words.js";

const ONLY_THIS_MACHINE = /^(localhost|127\.|\[::1\])/;

export function phonePanel() {
  const forget = () =>
    askFirst(t("page_setup.unpair.title"), t("page_setup.unpair.note"), t("page_setup.unpair.yes"), () =>
      change("DELETE", "/api/phones"),
    );
  return panel(
    t("page_setup.phone"),
    {},
    note(t(app.phone.paired ? "page_setup.phone.paired" : "page_setup.phone.unpaired")),
    app.phone.unsaved && h("p.hint", t("page_setup.pair.unsaved")),
    buttons(
      app.phone.paired
        ? [button(t("page_setup.link"), showLink), button(t("page_setup.unpair"), forget)]
        : primary(t("page_setup.pair.title"), offerPairing),
    ),
  );
}

async function showLink() {
  const link = await change("POST", "/api/pairing-links");
  if (!link) return;
  openDialog(t("page_setup.link"), () =>
    h(
      "div.pairing",
      qrCode(link.qr, t("page_setup.link.address")),
      h("p", t("page_setup.link.how", { count: link.hours })),
      h("input.link", {
        value: link.url,
        readonly: true,
        dir: "ltr",
        "aria-label": t("page_setup.link.address"),
      }),
    ),
  );
}

export function invitation() {
  if (ONLY_THIS_MACHINE.test(location.host)) return null;
  return panel(
    t("page_setup.invite.title"),
    { class: "invitation" },
    h("img", { src: "/api/qr.svg", alt: t("page_setup.invite.qr"), width: 160, height: 160 }),
    note(t("page_setup.invite.how", { address: location.host })),
  );
}
