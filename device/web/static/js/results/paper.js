// A result that someone types: a game from paper, or any finished game's corrected. Also removing a game.

import { button, buttons, field, form, note, submit } from "../core/controls.js";
import { askFirst, finish } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, whenPaired } from "../core/pairing.js";
import { app, changing, openDialog, players } from "../core/store.js";
import { t, today } from "../core/words.js";
import { loadPeople, nameInput } from "../people/seating.js";
import { editionOptions } from "./standings.js";

const FEWEST_PLAYERS = 2;
const MOST_PLAYERS = 6;

export function enterPaperGame() {
  const lines = players().map(({ person }) => ({ name: person?.name ?? "" }));
  const game = { lines, day: today(), edition: app.state.next_rules.edition };
  resultDialog(t("page_people.paper"), game, (body, warn) => change("POST", "/api/games", body, warn));
}

/** "Correct" and "Delete", for a game as the list of games gives it. */
export function resultButtons({ id, players: seated, scores, day, edition, turns }, removed) {
  const lines = seated.map(({ seat, name, person }, at) => ({
    name: person ? name : "",
    nobody: !person && { shown: name, sent: `Player ${seat + 1}` },
    score: scores[at],
  }));
  const send = (body, warn) => change("PUT", `/api/games/${id}`, body, warn);
  const mend = () => resultDialog(t("page_results.mend"), { lines, day, edition, fixed: turns > 0 }, send);
  const remove = () =>
    askFirst(t("page_people.remove.title"), t("page_people.remove.note"), t("page.delete"), async () => {
      const done = await change("DELETE", `/api/games/${id}`);
      if (done) removed?.();
      return done;
    });
  return buttons(
    scores.length > 0 && button(t("page_results.mend"), whenPaired(mend), { class: "slight" }),
    button(t("page.delete"), whenPaired(remove), { class: "slight" }),
  );
}

/** A query shows in the form, so that nothing typed is lost, and holds only until something is changed. */
function resultDialog(title, { lines, day, edition, fixed }, send) {
  let rows = Math.max(FEWEST_PLAYERS, lines.length);
  let query = null;
  const save = (sent, confirmed = false) => {
    const typed = new FormData(sent);
    const scores = typed
      .getAll("name")
      .map((name, at) => ({ name: name.trim() || lines[at]?.nobody?.sent, score: typed.getAll("score")[at] }))
      .filter(({ name, score }) => name && score !== "")
      .map(({ name, score }) => ({ name, score: Number(score) }));
    const game = { scores, day: typed.get("day"), edition: typed.get("edition"), confirmed };
    const warn = changing((detail) => (query = detail));
    finish(send(game, warn), t("page.saved"));
  };
  const row = (_, at) => {
    const { name, score, nobody } = lines[at] ?? {};
    // A row counts when it has both parts, and one with only one of them must be finished or emptied.
    const needBoth = ({ currentTarget }) => {
      const inputs = [...currentTarget.querySelectorAll("input")];
      if (!nobody) for (const input of inputs) input.required = inputs.some(({ value }) => value !== "");
    };
    return h(
      "div.paper-row",
      { oninput: needBoth },
      nameInput({
        list: "people",
        required: Boolean(name),
        value: name,
        placeholder: nobody?.shown ?? t("page_scores.player"),
        "aria-label": t("page_people.paper.name", { number: at + 1 }),
      }),
      h("input", {
        name: "score",
        type: "number",
        dir: "ltr",
        required: Boolean(name || nobody),
        value: score?.toString(),
        placeholder: t("page_people.points"),
        "aria-label": t("page_people.paper.score", { number: at + 1 }),
      }),
    );
  };
  const more = () =>
    button(
      t("page_people.paper.more"),
      changing(() => rows++),
      { class: "slight", disabled: rows >= MOST_PLAYERS },
    );
  const body = () =>
    form(
      save,
      h(
        "div.stack",
        { oninput: () => query && changing(() => (query = null))() },
        note(t("page_people.paper.note")),
        Array.from({ length: rows }, row),
        h(
          "datalist",
          { id: "people" },
          loadPeople().data?.people.map(({ name }) => h("option", { value: name })),
        ),
        !fixed && buttons(more()),
        field(t("page_people.paper.day"), h("input", { name: "day", type: "date", required: true, value: day })),
        field(t("page_setup.edition"), h("select", { name: "edition", value: edition }, editionOptions())),
      ),
      query && h("p.lead", { role: "alert" }, query),
      buttons(
        query
          ? button(t("page_results.save_anyway"), ({ target }) => save(target.form, true))
          : submit(t("page_people.paper.save")),
      ),
    );
  openDialog(title, body);
}
