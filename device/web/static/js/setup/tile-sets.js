// Learning a tile set, choosing one and deleting one.

import { load } from "../core/connection.js";
import { button, buttons, field, form, note, once, panel, submit } from "../core/controls.js";
import { askFirst } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, whenPaired } from "../core/pairing.js";
import { app, closeDialog, inGame, redraw } from "../core/store.js";
import { sameName, t } from "../core/words.js";
import { COLOURS, NUMBERS, meld } from "../drawing/tiles.js";

const LONGEST_NAME = 40;

const learning = { busy: false, summary: null };

export function tileSetsPanel({ has_camera }, unfolded = false) {
  const sets = load("/api/tile-sets");
  if (!has_camera && !sets.data?.names.length) return null;
  return panel(
    t("page_setup.sets"),
    {},
    note(t("page_setup.sets.note")),
    h("div", once(sets, choice)),
    has_camera &&
      h("details", { open: unfolded }, h("summary", t("page_setup.learn")), lesson(sets.data?.names ?? [])),
  );
}

function choice({ names, in_use }) {
  const use = (name) =>
    button(name ?? t("page_setup.sets.any"), () => change("PUT", "/api/tile-sets/in-use", { name }), {
      "aria-pressed": name === in_use,
    });
  const remove = (name) =>
    button(
      t("page.delete"),
      whenPaired(() => deleteSet(name)),
      { class: "slight", "aria-label": t("page.delete_named", { name }) },
    );
  return (
    names.length > 0 &&
    h(
      "ul.rows",
      { "aria-label": t("page_setup.sets.in_use") },
      [null, ...names].map((name) => h("li", use(name), name && remove(name))),
    )
  );
}

function deleteSet(name) {
  askFirst(t("page.delete_title", { name }), t("page_setup.sets.delete_note"), t("page.delete"), () =>
    change("DELETE", `/api/tile-sets?name=${encodeURIComponent(name)}`),
  );
}

function lesson(names) {
  const runs = Object.keys(COLOURS).map((letter) => NUMBERS.map((number) => `${letter}${number}`));
  return form(
    (sent) => learnUnlessTaken(sent.elements.set.value, names),
    h("p", t("page_setup.learn.how")),
    h(
      "div.layout",
      { "aria-hidden": true },
      [...runs, ["J", "J"]].map((codes) => meld(codes)),
    ),
    field(
      t("page_setup.learn.name"),
      h("input", { name: "set", required: true, maxlength: LONGEST_NAME, dir: "auto" }),
    ),
    buttons(
      submit(t(learning.busy ? "page_setup.learn.busy" : "page_setup.learn.go"), {
        disabled: learning.busy || inGame(),
      }),
    ),
    inGame() && note(t("page_setup.learn.between")),
    h("p", { role: "status" }, learning.summary),
  );
}

function learnUnlessTaken(typed, names) {
  const name = names.find((known) => sameName(known, typed));
  if (!name) return learn(typed);
  askFirst(
    t("page_setup.learn.replace_title", { name }),
    t("page_setup.learn.replace_note"),
    t("page_setup.learn.replace"),
    () => {
      closeDialog();
      learn(typed);
    },
  );
}

async function learn(name) {
  Object.assign(learning, { busy: true, summary: null });
  redraw();
  const learned = await change("POST", "/api/tile-sets", { name });
  // How to mend a wrong layout takes longer to act on than a toast stays.
  Object.assign(learning, { busy: false, summary: learned?.summary ?? app.toast?.message });
  redraw();
}
