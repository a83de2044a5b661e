// Games from elsewhere: one scored on paper, and those of other tables.

import { button, buttons, field, fileButton, form, note, panel, primary, submit } from "../core/controls.js";
import { askFirst, finish } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, isTooLarge, offerPairing } from "../core/pairing.js";
import { app, changing, closeDialog, openDialog, players } from "../core/store.js";
import { sentence, t, today } from "../core/words.js";
import { loadPeople, nameInput } from "../people/seating.js";
import { editionOptions } from "./standings.js";

const FEWEST_PLAYERS = 2;
const MOST_PLAYERS = 6;

export function clubPanel() {
  const file = (format, code) =>
    h("a.button", { href: `/api/club/export?format=${format}`, download: "" }, t(code));
  const bringIn = t("page_people.import");
  return panel(
    t("page_people.club"),
    {},
    note(t("page_people.club.note", { megabytes: app.state.largest_upload / 1e6 })),
    buttons(
      file("json", "page_people.export"),
      file("csv", "page_scores.export.csv"),
      app.phone.paired ? fileButton(bringIn, importGames, {}) : button(bringIn, offerPairing),
    ),
  );
}

async function importGames(file) {
  const unclear = !isTooLarge(file) && (await change("POST", "/api/club/questions", file));
  if (!unclear) return;
  const takeIn = async (answers) => {
    const done = await change(
      "POST",
      `/api/club/import?answers=${encodeURIComponent(JSON.stringify(answers))}`,
      file,
    );
    if (done)
      openDialog(t("page_people.import"), () => [
        h("p.lead", sentence(done.summary)),
        buttons(primary(t("page.close"), closeDialog)),
      ]);
  };
  const { questions } = unclear;
  if (!questions.length) return takeIn({});
  const question = ({ name, candidates }) =>
    field(
      t("page_people.import.who", { name }),
      h(
        "select",
        { required: true },
        h("option", { value: "" }),
        candidates.map(({ id, name: known }) => h("option", { value: id }, known)),
        h("option", { value: "new" }, t("page_people.sit.new")),
      ),
    );
  const answer = ({ elements }) =>
    takeIn(
      Object.fromEntries(
        questions.map(({ name }, at) => [name, elements[at].value === "new" ? null : elements[at].value]),
      ),
    );
  openDialog(t("page_people.import"), () =>
    form(
      answer,
      note(t("page_people.import.unclear")),
      questions.map(question),
      buttons(submit(t("page_people.import"))),
    ),
  );
}

export function enterPaperGame() {
  const seated = players().map(({ person }) => person?.name ?? "");
  let rows = Math.max(FEWEST_PLAYERS, seated.length);
  const save = (sent) => {
    const typed = new FormData(sent);
    const lines = typed
      .getAll("name")
      .map((name, at) => ({ name, score: typed.getAll("score")[at] }))
      .filter(({ name, score }) => name.trim() && score !== "");
    const game = {
      scores: lines.map(({ name, score }) => ({ name, score: Number(score) })),
      day: typed.get("day"),
      edition: typed.get("edition"),
    };
    finish(change("POST", "/api/games", game), t("page.saved"));
  };
  // A row counts when it has both parts, and one with only one of them must be finished or emptied.
  const needBoth = ({ currentTarget }) => {
    const inputs = [...currentTarget.querySelectorAll("input")];
    for (const input of inputs) input.required = inputs.some(({ value }) => value !== "");
  };
  const row = (_, at) =>
    h(
      "div.paper-row",
      { oninput: needBoth },
      nameInput({
        list: "people",
        required: Boolean(seated[at]),
        value: seated[at],
        placeholder: t("page_scores.player"),
        "aria-label": t("page_people.paper.name", { number: at + 1 }),
      }),
      h("input", {
        name: "score",
        type: "number",
        dir: "ltr",
        required: Boolean(seated[at]),
        placeholder: t("page_people.points"),
        "aria-label": t("page_people.paper.score", { number: at + 1 }),
      }),
    );
  const [day, edition] = [today(), app.state.next_rules.edition];
  const body = () =>
    form(
      save,
      note(t("page_people.paper.note")),
      h("div.stack", Array.from({ length: rows }, row)),
      h(
        "datalist",
        { id: "people" },
        loadPeople().data?.people.map(({ name }) => h("option", { value: name })),
      ),
      buttons(
        button(
          t("page_people.paper.more"),
          changing(() => rows++),
          { class: "slight", disabled: rows >= MOST_PLAYERS },
        ),
      ),
      field(
        t("page_people.paper.day"),
        h("input", { name: "day", type: "date", required: true, value: day, max: day }),
      ),
      field(t("page_setup.edition"), h("select", { name: "edition", value: edition }, editionOptions())),
      buttons(submit(t("page_people.paper.save"))),
    );
  openDialog(t("page_people.paper"), body);
}

export function removeGame(id) {
  askFirst(t("page_people.remove.title"), t("page_people.remove.note"), t("page.delete"), () =>
    change("DELETE", `/api/games/${id}`),
  );
}
