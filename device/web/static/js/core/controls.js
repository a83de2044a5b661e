// Buttons, panels and forms.

import { h } from "./dom.js";
import { t } from "./words.js";

export function button(label, onclick, props = {}) {
  return h("button.button", { type: "button", onclick, ...props }, label);
}

export const primary = (label, onclick, props = {}) => button(label, onclick, { class: "primary", ...props });

export const buttons = (...children) => h("div.buttons", children);

export function panel(title, props, ...children) {
  return h("section.panel", { "aria-label": title, key: title, ...props }, h("h2", title), children);
}

export const note = (...words) => h("p.note", words);

/** What `show` makes of a loaded document, or else why there is none. */
export function once({ data, error }, show) {
  return data ? show(data) : note(error ?? t("page.loading"));
}

export function form(onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit(event.target);
  };
  return h("form", { onsubmit: submit }, children);
}
