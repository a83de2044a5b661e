// Starting a tournament, and typing a table's sheet.

import { button, buttons, field, form, note, submit } from "../core/controls.js";
import { finish } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change } from "../core/pairing.js";
import { app, changing, openDialog } from "../core/store.js";
import { rulesName, sameName, t } from "../core/words.js";
import { loadPeople } from "../people/seating.js";
import { TOURNAMENT } from "./words.js";

const MOST_ROUNDS = 20;
const USUAL_ROUNDS = 4;

/** A dialog whose query shows in its form, so that nothing typed is lost. Saving again, unchanged, insists. */
function formDialog(title, method, url, bodyOf, fields, label) {
  let query = null;
  const save = (sent) => {
    const body = bodyOf(sent);
    const typed = JSON.stringify(body);
    const warn = changing((detail) => (query = { detail, typed }));
    finish(change(method, url, { ...body, confirmed: query?.typed === typed }, warn));
  };
  openDialog(title, () =>
    form(
      save,
      h("div.stack", { oninput: changing(() => (query = null)) }, fields()),
      query && h("p.hint", { role: "alert" }, query.detail),
      buttons(submit(query ? t("page_tournament.anyway") : label)),
    ),
  );
}

export function startTournament() {
  let typed = "";
  const names = () =>
    typed
      .split("\n")
      .map((name) => name.trim())
      .filter(Boolean);
  const isIn = (name) => names().some((other) => sameName(other, name));
  const flip = (name) =>
    changing(() => {
      const others = names().filter((other) => !sameName(other, name));
      typed = (isIn(name) ? others : [...others, name]).map((one) => `${one}\n`).join("");
    });
  const choice = (name, options) =>
    h(
      "select",
      { name },
      options.map(([value, words]) => h("option", { value }, words)),
    );
  const fields = () => [
    h(
      "label.club-names",
      t("page_tournament.names", { count: names().length }),
      h("textarea", {
        rows: 6,
        required: true,
        value: typed,
        oninput: ({ target }) => (typed = target.value),
      }),
    ),
    h(
      "div.choices",
      (loadPeople().data?.people ?? []).map(({ name }) =>
        button(name, flip(name), { "aria-pressed": isIn(name) }),
      ),
    ),
    field(
      t("page_tournament.rounds"),
      h("input", {
        name: "rounds",
        type: "number",
        min: 1,
        max: MOST_ROUNDS,
        value: USUAL_ROUNDS,
        required: true,
      }),
    ),
    field(
      t("page_tournament.table_size"),
      choice(
        "table_size",
        [4, 2].map((size) => [size, size]),
      ),
    ),
    field(
      t("page_tournament.seating"),
      choice("seating", [
        ["mixed", t("page_tournament.mixed")],
        ["swiss", t("page_tournament.swiss")],
      ]),
    ),
    note(t("page_tournament.seating.note")),
    note(rulesName(app.state.next_rules)),
  ];
  const bodyOf = ({ elements }) => ({
    names: names(),
    rounds: Number(elements.rounds.value),
    table_size: Number(elements.table_size.value),
    seating: elements.seating.value,
  });
  formDialog(t("page_tournament.start"), "POST", TOURNAMENT, bodyOf, fields, t("page_tournament.seat_first"));
}

/** It has a line for each of the table's people, and for whoever has come and has no table in that round. */
export function enterSheet(round, table, tournament) {
  const { tables, bye } = tournament.earlier[round - 1] ?? tournament;
  const { names, scores } = tables[table - 1];
  const seated = [bye, ...tables.flatMap((one) => one.names)];
  const late = tournament.standings.filter(({ name, away }) => !away && !seated.includes(name));
  const everyone = [...names, ...late.map(({ name }) => name)];
  const line = (name, at) =>
    field(
      h("bdi", name),
      h("input", { name: "score", type: "number", dir: "ltr", value: scores?.[at]?.score }),
    );
  const bodyOf = (sent) => ({
    scores: new FormData(sent)
      .getAll("score")
      .flatMap((score, at) => (score === "" ? [] : [{ name: everyone[at], score: Number(score) }])),
  });
  formDialog(
    t("page_tournament.sheet_of", { round, table }),
    "PUT",
    `${TOURNAMENT}/rounds/${round}/tables/${table}`,
    bodyOf,
    () => [everyone.map(line), note(t("page_tournament.sheet.note"))],
    t("page.save"),
  );
}
