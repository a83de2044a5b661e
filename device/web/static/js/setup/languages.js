// Choosing this phone's language, and the one that the referee itself speaks.

import { load } from "../core/connection.js";
import { button, buttons, field, note, once, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { change } from "../core/pairing.js";
import { speechSwitch } from "../core/speech.js";
import { openDialog, toast } from "../core/store.js";
import { catalog, chooseLanguage, languageName, t } from "../core/words.js";

/** A globe, so that it can be found by someone who cannot read the page. */
export function languageButton() {
  const globe = h(
    "svg.icon",
    { viewBox: "-12 -12 24 24", "aria-hidden": true },
    h("circle", { r: 9.5 }),
    h("ellipse", { rx: 4.2, ry: 9.5 }),
    h("path", { d: "M-9.5 0h19" }),
  );
  return button(globe, offerLanguages, { class: "slight", "aria-label": t("page_setup.language") });
}

function offerLanguages() {
  const choice = (language) =>
    button(languageName(language), () => chooseLanguage(language), {
      lang: language,
      "aria-pressed": language === catalog.language,
    });
  openDialog(t("page_setup.language"), () => [
    h("div.choices", catalog.languages.map(choice)),
    buttons(button(t("page_setup.language.browser"), () => chooseLanguage(null))),
    note(t("page_setup.language.note")),
    speechSwitch(),
  ]);
}

export function languagePanel() {
  const speak = async ({ target }) => {
    if (await change("PUT", "/api/language", { language: target.value })) toast(t("page.saved"));
    else target.value = load("/api/language").data.language;
  };
  const options = catalog.languages.map((language) =>
    h("option", { value: language, lang: language }, languageName(language)),
  );
  return panel(
    t("page_setup.language"),
    {},
    once(load("/api/language"), ({ language }) =>
      field(t("page_setup.language.referee"), h("select", { value: language, onchange: speak }, options)),
    ),
    buttons(button(t("page_setup.language.phone"), offerLanguages)),
    speechSwitch(),
  );
}
