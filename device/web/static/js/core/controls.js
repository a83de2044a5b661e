// Buttons, panels and forms.

import { h } from "./dom.js";
import { t } from "./words.js";

export function button(label, onclick, props = {}) {
  return h("button.button", { type: "button", onclick, ...props }, label);
}

export const primary = (label, onclick, props = {}) => button(label, onclick, { class: "primary", ...props });

export const linkButton = (label, href, kind) => h("a.button", { href, class: kind }, label);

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
  const send = (event) => {
    event.preventDefault();
    onsubmit(event.target);
  };
  return h("form", { onsubmit: send }, children);
}

/** A control with its label beside it. */
export const field = (label, control, props = {}) => h("label.setting", props, h("span", label), control);

export const submit = (label, props = {}) => primary(label, null, { type: "submit", ...props });

/** A button that opens the phone's camera or its files, and gives `use` the one chosen. */
export function fileButton(label, use, { class: kind, ...props }) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // or the same file could not be chosen again
    if (file) use(file);
  };
  return h("label.button", { class: kind }, label, h("input.unseen", { type: "file", onchange, ...props }));
}

/** A table of numbers, whose first column names the rows. */
export const figures = (headings, rows) =>
  h(
    "table",
    h(
      "thead",
      h(
        "tr",
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", rows),
  );
