// Games from elsewhere: those of other tables, and those of a spreadsheet.

import { button, buttons, field, fileButton, form, note, panel, primary, submit } from "../core/controls.js";
import { askFirst } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, isTooLarge, offerPairing } from "../core/pairing.js";
import { app, closeDialog, openDialog } from "../core/store.js";
import { sentence, t } from "../core/words.js";
import { editionOptions } from "./standings.js";

export function clubPanel() {
  const file = (format, code) =>
    h("a.button", { href: `/api/club/export?format=${format}`, download: "" }, t(code));
  const bringIn = t("page_people.import");
  return panel(
    t("page_people.club"),
    {},
    note(t("page_people.club.note", { megabytes: app.state.largest_upload / 1e6 })),
    note(t("page_results.spreadsheet.note")),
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
  const takeIn = async (answers, edition, confirmed = false) => {
    const asked = new URLSearchParams({ answers: JSON.stringify(answers), edition, confirmed });
    const query = (doubt) =>
      askFirst(t("page_people.import"), doubt, t("page_results.import_anyway"), () =>
        takeIn(answers, edition, true),
      );
    const done = await change("POST", `/api/club/import?${asked}`, file, query);
    if (done)
      openDialog(t("page_people.import"), () => [
        h("p.lead", sentence(done.summary)),
        buttons(primary(t("page.close"), closeDialog)),
      ]);
  };
  const [{ questions }, { edition }] = [unclear, app.state.next_rules];
  const isSheet = !/^\s*\{/.test(await file.slice(0, 100).text());
  if (!questions.length && !isSheet) return takeIn({}, edition);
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
      elements.edition?.value ?? edition,
    );
  openDialog(t("page_people.import"), () =>
    form(
      answer,
      questions.length > 0 && note(t("page_people.import.unclear")),
      questions.map(question),
      isSheet &&
        field(
          t("page_results.spreadsheet.edition"),
          h("select", { name: "edition", value: edition }, editionOptions()),
        ),
      buttons(submit(t("page_people.import"))),
    ),
  );
}
