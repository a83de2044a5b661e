// The score sheet with its arithmetic, and the "Scores" tab.

import { button, buttons, note, panel, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { command, whenPaired } from "../core/pairing.js";
import { app } from "../core/store.js";
import { listed, signed, t } from "../core/words.js";
import { inRackOrder, meld } from "../drawing/tiles.js";
import { dealPanel } from "../game/deal.js";
import { changeButton, questions, waitsFor } from "../game/questions.js";
import { correctionsPanel } from "../mending/corrections.js";
import { tools } from "../mending/interventions.js";
import { typeRack, typeTotal } from "../mending/rack-entry.js";
import { peopleScreen } from "../people/people.js";
import { tournamentScreen } from "../tournament/tournament.js";
import { matchPanel } from "./match.js";
import { standingsScreen } from "./standings.js";

const SECTIONS = {
  match: { label: t("page_scores.section.match"), show: thisMatch },
  standings: { label: t("page_people.standings"), show: standingsScreen },
  people: { label: t("page_people.people"), show: peopleScreen },
  tournament: { label: t("page_tournament.tournament"), show: tournamentScreen },
};

/** What "Now" shows once a game is over. */
export function finale(state) {
  const { sheet } = state;
  return [
    h(
      "section.banner.won",
      { "aria-label": t("page.tab.now") },
      h("span.fan", { "aria-hidden": true }, meld(["O1", "J", "R1"])),
      h("div.banner-words", h("h1", outcome(sheet)), h("p.headline", { role: "status" }, state.headline)),
      buttons((sheet ? primary : button)(t("page_scores.next"), () => command("lobby"))),
    ),
    questions(state.ending),
    h("div.pair", currentSheet(state), matchPanel(state)),
    state.rules.discards && dealPanel(state),
    sheet && state.has_camera && missedLink(state.game.id),
    tools(state),
    correctionsPanel(state),
  ];
}

function outcome(sheet) {
  if (!sheet) return t("page_scores.nearly");
  if (!sheet.winners.length) return t("page_scores.no_winner");
  return t("page_scores.wins", { names: listed(sheet.winners), count: sheet.winners.length });
}

export const missedLink = (id) =>
  h("div.buttons.tools", h("a.button", { href: `#games/${id}/missed` }, t("page_scores.missed")));

export function scores(state, asked) {
  const section = Object.hasOwn(SECTIONS, asked) ? asked : "match";
  const link = ([name, { label }]) =>
    h("a.button", { href: `#scores/${name}`, "aria-current": name === section && "page" }, label);
  return [
    h("h1.title", t("page.tab.scores")),
    h("div.buttons.sections", Object.entries(SECTIONS).map(link)),
    SECTIONS[section].show(state),
  ];
}

function thisMatch(state) {
  const [sheet, match] = [currentSheet(state), matchPanel(state)];
  return sheet || match ? h("div.pair", sheet, match) : h("p.empty", t("page_scores.none"));
}

function currentSheet({ sheet, game }) {
  return sheet && sheetPanel(sheet, game.players, true);
}

/** The earlier games that wait for an answer, and the scores of those that have just had it. */
export const waitingPanels = ({ waiting }) =>
  waiting.map((ending) =>
    h(
      "div.waiting",
      { key: ending.id, class: !ending.sheet && "unanswered" },
      ending.sheet
        ? sheetPanel(ending.sheet, ending.players, true, ending, t("page_end.earlier.sheet"))
        : questions(ending, t("page_end.earlier")),
    ),
  );

/** It leads to those panels, which stand below the game that is being played. */
export function waitingNotice({ waiting }) {
  const ending = waiting.find(({ sheet }) => !sheet);
  const names = ending && waitsFor(ending);
  const onclick = () => document.querySelector(".unanswered").scrollIntoView();
  const words = names ? t("page_end.waits_for", { names }) : t("page_end.waits");
  return ending && h("button.notice", { type: "button", onclick }, words);
}

/** Its lines are in the order of `seated`. If it is `correctable`, then as that `ending`. */
export function sheetPanel(
  sheet,
  seated,
  correctable,
  ending = app.state.ending,
  title = t("page_scores.sheet"),
) {
  const line = ({ name, rack, terms, score }, at) => {
    const { seat } = seated[at];
    const byTotal = correctable && ending.players[at].total !== null;
    const mend = whenPaired(() => (byTotal ? typeTotal(seat, ending.id) : typeRack(seat, rack, ending.id)));
    return h(
      "li.score-line",
      { class: `seat-${seat}` },
      h(
        "h3",
        h("bdi.name", name),
        sheet.winners.includes(name) && [" ", h("span.winner", t("page_scores.winner"))],
      ),
      h("strong.score", signed(score)),
      h(
        "p.terms",
        terms.map(([points, why]) => h("span", h("b", signed(points)), ` ${why}`)),
      ),
      (rack.length > 0 || byTotal) &&
        h(
          "div.left-over",
          meld(inRackOrder(rack), "small"),
          correctable &&
            button(t("page_scores.correct"), mend, {
              class: "slight",
              "aria-label": t("page_scores.correct_named", { name }),
            }),
        ),
      correctable && changeButton(ending, ending.players[at]),
    );
  };
  return panel(
    title,
    { class: "sheet" },
    sheet.blocked && note(t("page_scores.blocked")),
    h("ul", sheet.lines.map(line)),
  );
}
