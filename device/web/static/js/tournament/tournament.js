// The "Tournament" section: this round's tables, the standings, and what an organiser does with them.

import { load } from "../core/connection.js";
import { button, buttons, field, figures, form, note, panel, primary, submit } from "../core/controls.js";
import { askFirst, changeWithCare } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, whenPaired } from "../core/pairing.js";
import { openDialog } from "../core/store.js";
import { signed, t } from "../core/words.js";
import { nameInput } from "../people/seating.js";
import { enterSheet, startTournament } from "./forms.js";
import { hostPanel, offerCode, seatButton } from "./referees.js";
import { TOURNAMENT, tournamentTitle } from "./words.js";

export function tournamentScreen() {
  const { data, error } = load(TOURNAMENT);
  if (!data && !error) return note(t("page.loading"));
  const start = (label) => primary(label, whenPaired(startTournament));
  if (error) {
    const offer = [h("p", t("page_tournament.about")), buttons(start(t("page_tournament.start")))];
    return [hostPanel(), panel(t("page_tournament.tournament"), {}, offer)];
  }
  const earlier = data.earlier.map((round, at) =>
    h("details", h("summary", t("page_tournament.round", { round: at + 1 })), tables(round, at + 1, data)),
  );
  return [
    h(
      "div.pair",
      panel(
        t("page_tournament.tables"),
        {},
        h("p.lead", tournamentTitle(data)),
        tables(data, data.round, data),
        data.over ? buttons(start(t("page_tournament.start_another"))) : roundButtons(data),
        earlier,
      ),
      standings(data),
    ),
    panel(t("page_tournament.tournament"), {}, tools(data)),
    hostPanel(),
  ];
}

function tables({ tables: all, bye }, round, tournament) {
  const table = ({ names, scores }, at) => {
    const values = { round, table: at + 1 };
    const line = (name, place) =>
      h("li", h("bdi", name), scores && h("b", scores[place].won && "★ ", signed(scores[place].score)));
    return h(
      "li.club-table",
      h("h3", t("page_tournament.table", values)),
      h("ul", names.map(line)),
      buttons(
        button(
          t(scores ? "page_scores.correct" : "page_tournament.enter"),
          whenPaired(() => enterSheet(round, at + 1, tournament)),
          {
            class: "slight",
            "aria-label": t(scores ? "page_tournament.mend_of" : "page_tournament.enter_of", values),
          },
        ),
        !scores && round === tournament.round && !tournament.over && seatButton(at + 1),
      ),
    );
  };
  return [h("ul.club-tables", all.map(table)), bye && h("p", t("page_tournament.bye", { name: bye }))];
}

function roundButtons({ round, rounds, tables: all }) {
  const label = t(round < rounds ? "page_tournament.next" : "page_tournament.end");
  const close = () => changeWithCare("POST", `${TOURNAMENT}/next`, { round }, label, () => {});
  const again = () => change("POST", `${TOURNAMENT}/seat-again`);
  return buttons(
    primary(label, whenPaired(close)),
    all.every(({ scores }) => !scores) && button(t("page_tournament.seat_again"), whenPaired(again)),
  );
}

function standings(tournament) {
  const row = ({ place, name, wins, points, away }) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        `${place}. `,
        h("bdi", name),
        away && [" ", h("span.flag", t("page_game.status.left"))],
      ),
      h("td", wins),
      h("td.total", signed(points)),
    );
  const headings = [t("page_scores.player"), t("page_scores.games_won"), t("page_scores.total")];
  return panel(
    t("page_people.standings"),
    {},
    figures(headings, tournament.standings.map(row)),
    !tournament.over && buttons(button(t("page_tournament.come_and_go"), whenPaired(comeAndGo))),
  );
}

function comeAndGo() {
  const arrive = (name) => change("POST", `${TOURNAMENT}/people`, { name });
  const add = async (sent) => (await arrive(sent.elements.name.value)) && sent.reset();
  const line = ({ person, name, away }) =>
    h(
      "li",
      h("bdi", name),
      button(
        t(away ? "page_tournament.is_back" : "page_tournament.goes"),
        () => (away ? arrive(name) : change("DELETE", `${TOURNAMENT}/people/${person}`)),
        { class: "slight" },
      ),
    );
  const byName = (one, other) => one.name.localeCompare(other.name);
  openDialog(t("page_tournament.come_and_go"), () => [
    note(t("page_tournament.come_and_go.note")),
    form(add, field(t("page_people.sit.new"), nameInput()), buttons(submit(t("page_tournament.add")))),
    h("ul.rows", [...load(TOURNAMENT).data.standings].sort(byName).map(line)),
  ]);
}

function tools({ round, rounds, over }) {
  const asking = (label, consequence, act) =>
    button(
      label,
      whenPaired(() => askFirst(label, consequence, label, act)),
    );
  const end = () => change("POST", `${TOURNAMENT}/next`, { round, last: true, confirmed: true });
  return buttons(
    h("a.button", { href: "/screen#tournament" }, t("page_screen.open")),
    h("a.button", { href: "/tournament/print" }, t("page_tournament.print")),
    h("a.button", { href: `${TOURNAMENT}/export`, download: "" }, t("page_scores.export.csv")),
    button(t("page_tournament.pair"), whenPaired(offerCode)),
    !over &&
      round < rounds &&
      asking(t("page_tournament.end_early"), t("page_tournament.end_early.note"), end),
    asking(t("page_tournament.dismiss"), t("page_tournament.dismiss.note"), () =>
      change("DELETE", TOURNAMENT),
    ),
  );
}
