// The edition and the house rules, for the next game.

import { load } from "../core/connection.js";
import { button, field, form, note, once, panel, submit } from "../core/controls.js";
import { changeWithCare } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { whenPaired } from "../core/pairing.js";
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

let draft = {}; // what has been edited and not saved; null clears a house rule
let draftEdition = null; // which it was made for

const edited = () => Object.keys(draft).length > 0;

export function rulesPanel({ next_rules }) {
  const show = (book) => [
    h(
      "div.choices",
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

const standing = ({ house_rules, kept }) => ({ ...kept, ...house_rules });

function changedCount(book) {
  const count = Object.keys(standing(book)).length;
  return count > 0 && h("span.flag", t("page_setup.rules.changed", { count }));
}

const recital = ([heading, lines]) => [
  h("h3", heading),
  h(
    "ul.recital",
    lines.map((line) => h("li", line)),
  ),
];

const editionButton = (name, book) =>
  button(editionName(name), () => choose(name), { "aria-pressed": name === book.edition });

/** House rules stay with the edition that they were made for. */
async function choose(edition) {
  if (edited()) await save(draft);
  if (!edited()) await save({}, edition);
}

/** Sends only what was changed here, so that what another phone has saved meanwhile stays. */
async function save(changes, edition) {
  const saved = (held) => {
    Object.assign(load("/api/rules", JSON.stringify(app.state.next_rules)).data, held);
    draft = {};
    if (!edition || held.edition === edition) toast(t("page_setup.rules.saved"));
    else toast(t("page_setup.rules.flag", { edition: held.edition }), "bad");
  };
  const held = await changeWithCare(
    "PATCH",
    "/api/rules",
    { edition, house_rules: changes },
    t("page_setup.rules.anyway"),
    saved,
  );
  if (held) saved(held);
}

function houseRules(book) {
  const { edition, editions, settings } = book;
  const usual = editions[edition];
  if (edition !== draftEdition) [draft, draftEdition] = [{}, edition];
  const chosen = { ...standing(book), ...draft };
  if (draft.seat_seconds) chosen.seat_seconds = { ...standing(book).seat_seconds, ...draft.seat_seconds };
  const isSet = (key) => (chosen[key] ?? null) !== null;
  const edit = (key) => (value) =>
    (draft[key] = JSON.stringify(value) === JSON.stringify(usual[key]) ? null : value);
  const keys = [...new Set([...FIRST, ...Object.keys(settings)])].filter(
    (key) => book.applying.includes(key) || key in chosen,
  );
  const clear = () => save(Object.fromEntries(Object.keys(chosen).map((key) => [key, null])));
  const unconfirmed = (key) => book.unconfirmed.includes(key);
  const label = (key, values) => [t(`page_setup.setting.${key}`, values), unconfirmed(key) && " †"];
  return form(
    () => save(draft),
    keys.map((key) => fields(key, label, settings[key], chosen[key] ?? usual[key], edit(key), isSet(key))),
    keys.some(unconfirmed) && note(t("page_setup.rules.unconfirmed")),
    h(
      "div.buttons",
      { class: edited() && "floating" },
      submit(t("page_setup.rules.save"), { disabled: !edited() }),
      edited()
        ? button(
            t("page.cancel"),
            changing(() => (draft = {})),
          )
        : button(t("page_setup.rules.clear"), whenPaired(clear), { disabled: !Object.keys(chosen).length }),
    ),
  );
}

function fields(key, label, setting, value, edit, changed) {
  const line = (words, control, marked = changed) => field(words, control, { class: marked && "changed" });
  const on = (read) => changing(({ target }) => edit(read(target)));
  switch (setting.kind) {
    case "switch":
      return line(
        label(key),
        h("input", { type: "checkbox", checked: value, onchange: on((box) => box.checked) }),
      );
    case "choice": {
      const option = (word) => h("option", { value: word }, t(`page_setup.choice.${word}`));
      return line(
        label(key),
        h("select", { value, onchange: on((list) => list.value) }, setting.words.map(option)),
      );
    }
    case "byseat":
      return app.state.seats.map(({ seat, name }) => {
        const own = value[seat + 1] ?? undefined;
        const oninput = on((box) => ({
          ...draft[key],
          [seat + 1]: box.value === "" ? null : Number(box.value),
        }));
        const range = {
          type: "number",
          min: 0,
          max: setting.each.highest,
          placeholder: t("page_setup.blank.same"),
          oninput,
        };
        return line(
          [label(key, { name }), h("small.note", t("page_setup.zero_no_limit"))],
          h("input", { ...range, value: own === "none" ? 0 : own }),
          own !== undefined,
        );
      });
    default: {
      const { lowest, highest, none } = setting;
      const oninput = on((box) => (box.value === "" ? (none ?? "") : Number(box.value)));
      const range = {
        type: "number",
        min: lowest,
        max: highest,
        required: !none,
        placeholder: none && t(BLANKS[key] ?? "page_setup.blank.none"),
        oninput,
      };
      return line(label(key), h("input", { ...range, value: value === none ? "" : value }));
    }
  }
}
