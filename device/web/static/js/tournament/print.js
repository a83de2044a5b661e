// /tournament/print: the round's tables with boxes for their scores, the standings, and the earlier rounds.

import { request } from "../core/connection.js";
import { button, figures } from "../core/controls.js";
import { draw, h } from "../core/dom.js";
import { catalog, editionName, signed, t } from "../core/words.js";
import { TOURNAMENT, tournamentTitle } from "./words.js";

function round({ tables, bye }, number) {
  const table = ({ names, scores }, at) =>
    figures(
      [t("page_tournament.table", { table: at + 1 }), t("page_tournament.score")],
      names.map((name, place) =>
        h("tr", h("td", h("bdi", name)), h("td", scores && signed(scores[place].score))),
      ),
    );
  return h(
    "section",
    h("h2", t("page_tournament.round", { round: number })),
    h("div.tables", tables.map(table)),
    bye && h("p", t("page_tournament.bye", { name: bye })),
  );
}

function printout(tournament) {
  const row = ({ place, name, wins, points }) =>
    h("tr", h("td", `${place}. `, h("bdi", name)), h("td", wins), h("td", signed(points)));
  const headings = [t("page_scores.player"), t("page_scores.games_won"), t("page_scores.total")];
  const present = round(tournament, tournament.round);
  return [
    button(t("page_tournament.print"), () => print()),
    h("h1", tournamentTitle(tournament)),
    h("p", editionName(tournament.edition)),
    !tournament.over && present,
    h("section", h("h2", t("page_people.standings")), figures(headings, tournament.standings.map(row))),
    tournament.earlier.map((one, at) => round(one, at + 1)),
    tournament.over && present,
  ];
}

Object.assign(document.documentElement, { lang: catalog.locale, dir: catalog.direction });
const { ok, data } = await request("GET", TOURNAMENT);
draw(document.getElementById("printout"), ok ? printout(data) : h("h1", data.detail));
