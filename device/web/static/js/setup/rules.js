// The edition and the house rules, for the next game.

import { load } from "../core/connection.js";
import { button, buttons, form, note, once, panel, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { change, whenPaired } from "../core/pairing.js";
import { app, changing, inGame, toast } from "../core/store.js";
import { editionName, t } from "../core/words.js";

// The settings that households change most come first.
const FIRST = [
  "turn_seconds",
  "seat_seconds",
  "opening_points",
  "joker_in_opening",
  "table_in_opening",
  "locked_jokers",
  "draw_after_no_play",
  "draw_after_failed_turn",
  "joker_on_rack",
  "unopened_charge",
  "scoring",
  "blocked_winner",
  "blocked_losers_pay",
  "match_winner",
  "direction",
  "tiles_dealt",
];
const BLANKS = { turn_seconds: "page.no_limit", joker_in_opening: "page_setup.blank.tile" };

let draft = null; // house rules that have been edited and not saved

export function rulesPanel({ next_rules }) {
  const show = (book) => [
    h(
      "div.buttons.editions",
      { role: "group", "aria-label": t("page_setup.edition") },
      Object.keys(book.editions).map((name) => editionButton(name, book)),
    ),
    inGame() && note(t("page_setup.rules.next_game")),
    h("details", h("summary", t("page_setup.house_rules"), changedCount(book)), houseRules(book)),
    h("details", h("summary", t("page_setup.rules.read")), Object.entries(book.sentences).map(recital)),
  ];
  return panel(
    t("page_setup.rules"),
    { class: "rules" },
    once(load("/api/rules", JSON.stringify(next_rules)), show),
  );
}

function changedCount({ house_rules }) {
  const count = Object.keys(house_rules).length;
  return count > 0 && h("span.flag", t("page_setup.rules.changed", { count }));
}

const recital = ([heading, lines]) => [
  h("h3", heading),
  h(
    "ul.recital",
    lines.map((line) => h("li", line)),
  ),
];

function editionButton(name, book) {
  const choose = () => save(name, book.house_rules);
  return button(editionName(name), choose, { "aria-pressed": name === book.edition });
}

/** `wanted` is every house rule that should hold. */
async function save(edition, wanted, usual = {}) {
  let held = await change("PUT", "/api/rules", { edition, house_rules: wanted });
  // A house rule in the config shows through unless the page gives the edition's own value.
  const unwanted = Object.keys(held?.house_rules ?? {}).filter((key) => !(key in wanted) && key in usual);
  if (unwanted.length) {
    const restored = Object.fromEntries(unwanted.map((key) => [key, usual[key]]));
    held = await change("PUT", "/api/rules", { edition, house_rules: { ...wanted, ...restored } });
  }
  if (!held) return;
  draft = null;
  if (held.edition === edition) toast(t("page_setup.rules.saved"));
  else toast(t("page_setup.rules.flag", { edition: held.edition }), "bad");
}

function houseRules({ edition, editions, settings, house_rules }) {
  const usual = editions[edition];
  const chosen = draft ?? house_rules;
  const edit = (key) => (value) => {
    draft = { ...chosen, [key]: value };
    if (JSON.stringify(value) === JSON.stringify(usual[key])) delete draft[key];
  };
  const keys = [...new Set([...FIRST, ...Object.keys(settings)])].filter((key) => key in settings);
  return form(
    () => save(edition, chosen, usual),
    keys.map((key) => fields(key, settings[key], chosen[key] ?? usual[key], edit(key), key in chosen)),
    buttons(
      primary(t("page_setup.rules.save"), null, { type: "submit", disabled: !draft }),
      button(
        t("page_setup.rules.clear"),
        whenPaired(() => save(edition, {}, usual)),
        { disabled: !Object.keys(chosen).length },
      ),
    ),
  );
}

function fields(key, setting, value, edit, changed) {
  const label = t(`page_setup.setting.${key}`);
  const line = (words, control, marked = changed) =>
    h("label.setting", { class: marked && "changed" }, h("span", words), control);
  const on = (read) => changing(({ target }) => edit(read(target)));
  switch (setting.kind) {
    case "switch":
      return line(
        label,
        h("input", { type: "checkbox", checked: value, onchange: on((box) => box.checked) }),
      );
    case "choice": {
      const option = (word) => h("option", { value: word }, t(`page_setup.choice.${word}`));
      return line(
        label,
        h("select", { value, onchange: on((list) => list.value) }, setting.words.map(option)),
      );
    }
    case "byseat":
      return app.state.seats.map(({ seat, name }) => {
        const { [seat + 1]: own, ...others } = value;
        const oninput = on((box) =>
          box.value === "" ? others : { ...others, [seat + 1]: Number(box.value) },
        );
        const field = {
          type: "number",
          min: 0,
          max: setting.each.highest,
          placeholder: t("page_setup.blank.same"),
          oninput,
        };
        return line(
          [t(`page_setup.setting.${key}`, { name }), h("small.note", t("page_setup.zero_no_limit"))],
          h("input", { ...field, value: own === "none" ? 0 : own }),
          own !== undefined,
        );
      });
    default: {
      const { lowest, highest, none } = setting;
      const oninput = on((box) => (box.value === "" ? (none ?? "") : Number(box.value)));
      const field = {
        type: "number",
        min: lowest,
        max: highest,
        required: !none,
        placeholder: none && t(BLANKS[key] ?? "page_setup.blank.none"),
        oninput,
      };
      return line(label, h("input", { ...field, value: value === none ? "" : value }));
    }
  }
}
