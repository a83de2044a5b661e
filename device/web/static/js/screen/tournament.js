// A tournament on /screen: this round's tables, and the standings.

import { h } from "../core/dom.js";
import { signed, t } from "../core/words.js";
import { tournamentTitle } from "../tournament/words.js";
import { listPanel } from "./fitting.js";

const ONE_COLUMN = 16; // people

export function tournamentView(tournament) {
  const { tables, bye, standings, over } = tournament;
  const table = ({ names, scores }, at) =>
    h(
      "li.line",
      h("b.leads", at + 1),
      h(
        "span.grows",
        names.map((name, place) => [place > 0 && " · ", h("bdi", name)]),
      ),
      scores && h("b.leads", "✓"),
    );
  const standing = ({ place, name, wins, points }) =>
    h(
      "li.line",
      { class: place === 1 && wins > 0 && "leads" },
      h("b", place),
      h("span.grows", h("bdi", name)),
      h("b", wins),
      h("b.points", signed(points)),
    );
  const seating = [tables.map(table), bye && h("li.line", t("page_tournament.bye", { name: bye }))];
  const many = standings.length > ONE_COLUMN;
  return [
    h("header", h("h1", tournamentTitle(tournament))),
    h(
      "div.columns",
      !over && listPanel(t("page_tournament.tables"), seating),
      listPanel(
        t("page_screen.standings"),
        standings.map(standing),
        many ? { list: "two", panel: "wide" } : {},
      ),
    ),
  ];
}
