// The match: each person's running total, and who leads or has won.

import { button, buttons, figures, note, panel } from "../core/controls.js";
import { askFirst } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { command, whenPaired } from "../core/pairing.js";
import { players } from "../core/store.js";
import { listed, signed, t } from "../core/words.js";
import { MOST_LINES, chart } from "../drawing/chart.js";

/** Whoever is seated has their seat's colour, and those who have gone take the colours that are left. */
function coloured(lines) {
  const seatOf = ({ name }) => players().find((seat) => seat.name === name)?.seat;
  const free = [...Array(MOST_LINES).keys()].filter((colour) => !lines.map(seatOf).includes(colour));
  return lines.map((line, at) => ({ ...line, colour: seatOf(line) ?? free.shift() ?? at % MOST_LINES }));
}

function totalsChart(lines, start) {
  const count = lines[0].running_totals.length;
  const numbers = Array.from({ length: count }, (_, at) => at + 1).filter(
    (number) => number % Math.ceil(count / 10) === 0,
  );
  return chart({
    label: t("page_scores.chart"),
    lines: lines.map((line) => ({ ...line, points: [...[start, ...line.running_totals].entries()] })),
    steps: numbers.map((number) => [number, count > 4 ? number : t("page_scores.chart.game", { number })]),
    write: signed,
  });
}

export function matchPanel({ match, phase }) {
  if (!match.players.length) return null;
  const lines = coloured(match.players);
  const star = t(match.over ? "page_scores.winner" : "page_scores.leads");
  const row = ({ name, colour, running_totals: totals, games_won }) =>
    h(
      "tr",
      { class: `seat-${colour}` },
      h(
        "th",
        { scope: "row" },
        h("bdi.name", name),
        match.leaders.includes(name) && [" ", h("span.winner", star)],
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
    t("page_scores.match", { count: lines[0].running_totals.length }),
    { class: "match" },
    match.over
      ? h(
          "p.lead.done",
          t("page_scores.match.won", { names: listed(match.leaders), count: match.leaders.length }),
        )
      : ends(match).map((words) => note(words)),
    totalsChart(lines, match.start),
    figures([t("page_scores.player"), t("page_scores.games_won"), t("page_scores.total")], lines.map(row)),
    phase === "lobby" && buttons(button(t("page_scores.match.new"), whenPaired(afresh))),
  );
}

function ends({ games: count, points }) {
  return [
    count && t("page_scores.match.ends_games", { count }),
    points && t("page_scores.match.ends_points", { count: points }),
  ].filter(Boolean);
}
