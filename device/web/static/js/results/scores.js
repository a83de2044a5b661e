// The score sheet with its arithmetic, and the match.

import { button, buttons, note, panel, primary } from "../core/controls.js";
import { askFirst } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { command, whenPaired } from "../core/pairing.js";
import { nameOf, players } from "../core/store.js";
import { listed, signed, t } from "../core/words.js";
import { chart } from "../drawing/chart.js";
import { inRackOrder, meld } from "../drawing/tiles.js";
import { giveTiles, typeRack, undo } from "../mending/corrections.js";

/** What "Now" shows once a game is over. */
export function finale(state) {
  const { sheet, game } = state;
  const title = sheet
    ? t("page_scores.wins", { names: listed(sheet.winners), count: sheet.winners.length })
    : t("page_scores.nearly");
  const wanting = players().filter((seat) => seat.rack === null);
  const type = ({ seat, name }) =>
    primary(
      t("page_scores.type_rack", { name }),
      whenPaired(() => typeRack(seat)),
    );
  return [
    h(
      "section.banner.won",
      { "aria-label": t("page.tab.now") },
      h("span.fan", { "aria-hidden": true }, meld(["O1", "J", "R1"])),
      h("div.banner-words", h("h1", title), h("p.headline", { role: "status" }, state.headline)),
      buttons(
        wanting.map(type),
        (sheet ? primary : button)(t("page_scores.next"), () => command("lobby")),
      ),
    ),
    h("div.pair", currentSheet(state), matchPanel(state)),
    h(
      "div.buttons.tools",
      button(t("page_mend.undo"), whenPaired(undo)),
      button(t("page_mend.give"), whenPaired(giveTiles)),
      h("a.button", { href: `#games/${game.id}` }, t("page_scores.turn_by_turn")),
    ),
  ];
}

export function scores(state) {
  const [sheet, match] = [currentSheet(state), matchPanel(state)];
  const nothing = h("p.empty", t("page_scores.none"));
  return [h("h1.title", t("page.tab.scores")), sheet || match ? h("div.pair", sheet, match) : nothing];
}

function currentSheet({ sheet, game }) {
  return sheet && sheetPanel(sheet, game.players, true);
}

/** Its lines are in the order of `seated`. */
export function sheetPanel(sheet, seated, correctable) {
  const line = ({ name, rack, terms, score }, at) => {
    const { seat } = seated[at];
    const mend = whenPaired(() => typeRack(seat, rack));
    return h(
      "li.score-line",
      { class: `seat-${seat}` },
      h("h3", h("bdi.name", name), sheet.winners.includes(name) && h("span.winner", t("page_scores.winner"))),
      h("strong.score", signed(score)),
      h(
        "p.terms",
        terms.map(([points, why]) => h("span", h("b", signed(points)), ` ${why}`)),
      ),
      rack.length > 0 &&
        h(
          "div.left-over",
          meld(inRackOrder(rack), "small"),
          correctable &&
            button(t("page_scores.correct"), mend, {
              class: "slight",
              "aria-label": t("page_scores.correct_named", { name: nameOf(seat) }),
            }),
        ),
    );
  };
  return panel(
    t("page_scores.sheet"),
    { class: "sheet" },
    sheet.blocked && note(t("page_scores.blocked")),
    h("ul", sheet.lines.map(line)),
  );
}

export function matchPanel({ match, game, phase }) {
  if (!match.players.length) return null;
  const lines = match.players.map((line, at) => ({ ...line, seat: game.players[at].seat }));
  const games = lines[0].running_totals.length;
  const row = ({ name, seat, running_totals: totals, games_won }) =>
    h(
      "tr",
      { class: `seat-${seat}` },
      h(
        "th",
        { scope: "row" },
        h("bdi.name", name),
        match.leaders.includes(name) && h("span.winner", t("page_scores.leads")),
      ),
      h("td", games_won),
      h("td.total", signed(totals.at(-1))),
    );
  const afresh = () =>
    askFirst(
      t("page_scores.match.new_title"),
      t("page_scores.match.new_note"),
      t("page_scores.match.new"),
      () => command("new-match"),
    );
  return panel(
    t("page_scores.match", { count: games }),
    { class: "match" },
    chart(lines),
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          [t("page_scores.player"), t("page_scores.games_won"), t("page_scores.total")].map((heading) =>
            h("th", { scope: "col" }, heading),
          ),
        ),
      ),
      h("tbody", lines.map(row)),
    ),
    phase === "lobby" && buttons(button(t("page_scores.match.new"), whenPaired(afresh))),
  );
}
