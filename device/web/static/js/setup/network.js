// The box's Wi-Fi: where it is, joining another, and the card that leads to its own hotspot.

import { qrCode } from "../core/codes.js";
import { load } from "../core/connection.js";
import { button, buttons, form, linkButton, note, once, panel, primary, submit } from "../core/controls.js";
import { cancelButton } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change } from "../core/pairing.js";
import { openDialog, redraw } from "../core/store.js";
import { t } from "../core/words.js";

const AS_TYPED = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

let scanning = false;

/** Nothing where the network is not the referee's to look after. */
export function networkPanel() {
  const { data } = load("/api/network");
  if (!data) return null;
  const { mode, name, address, joining, failure, trouble, mid_game, networks } = data;
  const disabled = mid_game || scanning || joining !== null;
  const row = (network) =>
    h(
      "li",
      h("span", network.name),
      h("meter", { max: 100, value: network.strength, "aria-label": t("page_box.wifi.strength") }),
      button(t("page_box.wifi.join"), () => offerJoining(network), {
        class: "slight",
        disabled,
        "aria-label": t("page_box.wifi.join_named", network),
      }),
    );
  return panel(
    t("page_box.wifi"),
    {},
    h("p.lead", t(`page_box.wifi.mode.${mode}`, { name, address })),
    [failure, trouble].map((words) => words && h("p.hint", { role: "alert" }, words)),
    joining && h("p", t("page_box.wifi.trying", { name: joining })),
    mid_game && note(t("page_box.wifi.mid_game")),
    h("ul.rows", networks.filter((one) => one.name !== name).map(row)),
    buttons(
      button(t(scanning ? "page_box.wifi.scanning" : "page_box.wifi.scan"), scan, { disabled }),
      button(t("page_box.wifi.other"), () => offerJoining({}), { disabled }),
    ),
    note(t("page_box.card.why")),
    buttons(linkButton(t("page_box.card"), "#setup/card")),
  );
}

async function scan() {
  scanning = true;
  redraw();
  await change("POST", "/api/network/scan");
  scanning = false;
  redraw();
}

function offerJoining({ name, security, known }) {
  const typed = (key, label) => h("label.entry", label, h("input", { name: key, ...AS_TYPED }));
  const join = async ({ elements }) => {
    const body = { name: name ?? elements.network.value, password: elements.password?.value ?? "" };
    const answer = await change("POST", "/api/network/join", body);
    if (answer) sayWhatNext(body.name, answer);
  };
  openDialog(name ? t("page_box.wifi.join_named", { name }) : t("page_box.wifi.other"), () =>
    form(
      join,
      !name && typed("network", t("page_box.wifi.name")),
      security !== "open" && typed("password", t("page_box.wifi.password")),
      known && note(t("page_box.wifi.known")),
      buttons(submit(t("page_box.wifi.join")), cancelButton()),
    ),
  );
}

/** It stays up while the referee is away, and closes if that comes back with a reason. */
function sayWhatNext(name, { links, minutes, hotspot }) {
  const earlier = load("/api/network").data;
  const holds = () => load("/api/network").data === earlier || !load("/api/network").data.failure;
  const open = (link) => h("a.button.primary", { href: link, dir: "ltr" }, new URL(link).host);
  openDialog(
    t("page_box.wifi.trying", { name }),
    () => [
      h("p.lead", t("page_box.wifi.follow", { name, minutes })),
      buttons(links.map(open)),
      note(t("page_box.wifi.otherwise", { hotspot })),
    ],
    holds,
  );
}

export function card() {
  const shown = ({ name, key, page, wifi_qr, link_qr }) => [
    h(
      "section.card",
      h("h2", t("page_box.card.title")),
      h(
        "div",
        h("h3", t("page_box.card.join")),
        qrCode(wifi_qr, t("page_box.card.join")),
        h("p", t("page_box.card.network", { name })),
        h("p", t("page_box.card.key", { key })),
      ),
      h(
        "div",
        h("h3", t("page_box.card.open")),
        qrCode(link_qr, t("page_box.card.open")),
        h("p", { dir: "ltr" }, page),
      ),
      h("p", t("page_box.card.tips")),
    ),
    buttons(primary(t("page_box.card.print"), () => print())),
    note(t("page_box.card.care")),
  ];
  return [h("h1.title", t("page_box.card")), once(load("/api/network/card"), shown)];
}
