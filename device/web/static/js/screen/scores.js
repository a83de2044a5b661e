// Between games on /screen: the sheet, the match, and how to open the page.

import { h } from "../core/dom.js";
import { players } from "../core/store.js";
import { listed, rulesName, signed, t } from "../core/words.js";
import { listPanel } from "./fitting.js";

const seatOf = (name) => `seat-${players().find((seat) => seat.name === name)?.seat}`;
const star = (leads) => leads && h("span.leads", " ★");

export function lobbyView(state) {
  const seated = players().map(({ seat, name }) =>
    h("li.line", { class: `seat-${seat}` }, h("bdi.name", name)),
  );
  return [
    h("header", h("div", h("h1", rulesName(state.next_rules)), h("p", { role: "status" }, state.headline))),
    h(
      "div.columns",
      matchList(state.match) ?? listPanel(t("page_screen.players"), seated),
      h("section.panel", h("div.address", h("img", { src: "/api/qr.svg", alt: "" }), t("page_screen.scan"))),
    ),
  ];
}

export function scoresView({ sheet, match, headline }) {
  const names = (all) => ({ names: listed(all), count: all.length });
  const won = sheet?.winners.length
    ? t("page_scores.wins", names(sheet.winners))
    : t("page_scores.no_winner");
  const line = ({ name, score }) =>
    h(
      "li.line",
      { class: seatOf(name) },
      h("span.grows", h("bdi.name", name), star(sheet.winners.includes(name))),
      h("b.points", signed(score)),
    );
  const below = sheet
    ? (match.over && t("page_scores.match.won", names(match.leaders))) ||
      (sheet.blocked && t("page_scores.blocked"))
    : headline;
  return [
    h("header", h("div", h("h1", sheet ? won : t("page_scores.nearly")), below && h("p", below))),
    h("div.columns", sheet && listPanel(t("page_scores.sheet"), sheet.lines.map(line)), matchList(match)),
  ];
}

function matchList({ players: all, leaders }) {
  if (!all.length) return null;
  const line = ({ name, running_totals: totals }) =>
    h(
      "li.line",
      { class: seatOf(name) },
      h("span.grows", h("bdi.name", name), star(leaders.includes(name))),
      h("b.points", signed(totals.at(-1))),
    );
  return listPanel(t("page_scores.match", { count: all[0].running_totals.length }), all.map(line));
}
